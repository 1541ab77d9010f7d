//! The gift finder that people see.
//!
//! [`model`] holds every decision and needs no browser. `views` draws it with Leptos and knows only
//! `structuredContent` and a `Host` that calls tools. `page` is the host for a web page: it calls the
//! engine, carries out orders and asks for confirmations. `chat` is the host for a chat's frame.
//! The crate's items are internal to GiftGenius.

#[doc(hidden)]
pub mod model;
#[doc(hidden)]
pub mod text;

#[cfg(target_arch = "wasm32")]
#[cfg_attr(
    not(feature = "page"),
    allow(dead_code, unused_imports, reason = "a chat uses only some of the views")
)]
#[macro_use]
mod views;
#[cfg(all(target_arch = "wasm32", feature = "chat", not(feature = "page")))]
mod chat;
#[cfg(all(target_arch = "wasm32", feature = "page"))]
mod page;
