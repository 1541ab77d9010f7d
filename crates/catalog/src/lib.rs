//! The compiled catalog: a small JSON [`Manifest`], and binary [`Part`]s that are fetched on demand.
//!
//! A part is a list of named sections. A new field goes into a new section, which needs no new [`FORMAT`].
//! What an existing section holds never changes, field order included. The crate is internal to
//! GiftGenius: the files are stable, and its items are not.

mod entry;
mod error;
mod gift_services;
mod index;
mod knowledge;
mod manifest;
mod marker;
mod part;
mod price;
mod promotions;
mod rows;
mod showcase;
mod start;
mod text;
mod words;

pub use entry::{ConceptTag, Dedication, Entry, LAST_TOY_AGE, Tag, Traits};
pub use error::{CatalogError, FORMAT};
pub use gift_services::{Cutoff, GiftServices};
pub use index::{Index, PriceLevel, ShopTerm, Stock};
pub use knowledge::{KnowledgeShard, KnownPhrase, Relation};
pub use manifest::{Insights, MANIFEST_FILE, Manifest, Orders, Platform, Shop};
pub use marker::{GIFT_ATTRIBUTE, marked};
pub use part::{Part, content_hash, decode, seal, seal_as, unseal};
pub use price::{Price, Sale};
pub use promotions::{Campaign, Promotions};
pub use rows::{Listing, Row, Rows};
pub use showcase::Showcase;
pub use start::{Audiences, FULL_LIST, Shelf, Start, price_steps};
pub use text::{Evidence, LowStock, Record, Source, TextShard, VariantRecord, text_shard_of};
pub use words::{Occurrence, Place, WordShard, age_key, is_indexed, key_of, word_key, word_shard_of};
