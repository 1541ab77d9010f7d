//! The reader of older catalogs. It is a program of its own, so that a page on a present catalog never downloads it.

/// A catalog's file in the present format.
///
/// # Errors
/// When it is damaged.
#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn upgrade(file: &str, bytes: &[u8]) -> Result<Vec<u8>, String> {
    giftgenius_format_1::upgrade(file, bytes).map(Into::into).map_err(|error| error.to_string())
}

fn main() {}
