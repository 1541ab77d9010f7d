//! tools-wasm
