//! The GiftGenius engine: the five tools over a compiled catalog.
//!
//! It has no DOM, network, clock or randomness. The host hands it bytes and the time; see [`Engine`].

#[cfg(feature = "bindings")]
mod bindings;
pub mod desk;
mod engine;
mod explain;
mod keywords;
mod messages;
mod rank;
mod request;
mod store;
mod tools;
mod understand;

pub use engine::{Engine, Offer, Step};
pub use giftgenius_catalog::{CatalogError, MANIFEST_FILE, Manifest};
#[doc(hidden)]
pub use messages::written_money;
pub use tools::order_result;
