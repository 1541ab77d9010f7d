//! The engine as a page runs it, in a worker where it may. The crate is internal to GiftGenius.
//!
//! It asks the page for a catalog's files and for the shop's present prices, and never touches the DOM.
#![cfg(target_arch = "wasm32")]

mod bindings;
mod catalog;
mod insights;
mod page;
mod prices;
