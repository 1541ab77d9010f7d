//! The gift finder that people see.
//!
//! [`model`] holds every decision and needs no browser. `views` draws it with Leptos and knows only
//! `structuredContent` and a `Host` that calls tools. `page` is the host for a web page: it runs the
//! engine, answers WebMCP and asks for confirmations. The crate's items are internal to GiftGenius.

#[doc(hidden)]
pub mod model;
#[doc(hidden)]
pub mod text;

#[cfg(target_arch = "wasm32")]
#[macro_use]
mod views;
#[cfg(all(target_arch = "wasm32", feature = "page"))]
mod page;
