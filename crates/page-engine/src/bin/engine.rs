//! Links the engine's wasm. Its exports are in the library.

use giftgenius_page_engine as _;

fn main() {}
