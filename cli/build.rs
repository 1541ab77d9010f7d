//! A release binary carries the web files, so it must never be built without them.

use std::path::Path;

fn main() {
    if std::env::var("PROFILE").is_ok_and(|profile| profile == "release") {
        println!("cargo::rerun-if-changed=../dist");
        if !Path::new("../dist/web/giftgenius.js").exists() {
            println!(
                "cargo::error=The widget is not built yet. Run `make build` in a checkout of GiftGenius."
            );
        }
    } else {
        println!("cargo::rerun-if-changed=build.rs");
    }
}
