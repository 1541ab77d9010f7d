//! The binary files: `GGCP`, the format (u16), a checksum of name and payload (u64), then a payload of sections.

use std::fmt;

use xxhash_rust::xxh64::xxh64;

use crate::error::{CatalogError, FORMAT};

const MAGIC: &[u8; 4] = b"GGCP";

/// One file of a catalog.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// What every call needs: an [`Index`](crate::Index).
    Index,
    /// The ranking data of one block of products: [`Rows`](crate::Rows).
    Rows(u32),
    /// The ranking data of a large catalog's best gifts: a [`Showcase`](crate::Showcase).
    Showcase,
    /// One language's vocabulary: a `PackedLexicon`.
    Lexicon(String),
    /// Display text of some products in one language: a [`TextShard`](crate::TextShard).
    Text(String, u32),
    /// Where some words occur: a [`WordShard`](crate::WordShard).
    Words(u32),
    /// Some of the knowledge's phrases in one language: a [`KnowledgeShard`](crate::KnowledgeShard).
    Knowledge(String, u32),
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Index => f.write_str("index"),
            Self::Showcase => f.write_str("showcase"),
            Self::Rows(block) => write!(f, "rows-{block}"),
            Self::Knowledge(language, shard) => write!(f, "knowledge-{language}-{shard}"),
            Self::Lexicon(language) => write!(f, "lexicon-{language}"),
            Self::Text(language, shard) => write!(f, "text-{language}-{shard}"),
            Self::Words(shard) => write!(f, "words-{shard}"),
        }
    }
}

impl Part {
    /// Reads what follows the version in a file's name, such as `words-3`.
    pub fn parse(name: &str) -> Option<Self> {
        match name.split('-').collect::<Vec<_>>()[..] {
            ["index"] => Some(Self::Index),
            ["showcase"] => Some(Self::Showcase),
            ["rows", block] => Some(Self::Rows(block.parse().ok()?)),
            ["knowledge", language, shard] => Some(Self::Knowledge(language.to_owned(), shard.parse().ok()?)),
            ["lexicon", language] => Some(Self::Lexicon(language.to_owned())),
            ["text", language, shard] => Some(Self::Text(language.to_owned(), shard.parse().ok()?)),
            ["words", shard] => Some(Self::Words(shard.parse().ok()?)),
            _ => None,
        }
    }
}

/// A hash that is the same on every platform. Chain calls through `seed` to hash several pieces.
pub fn content_hash(bytes: &[u8], seed: u64) -> u64 {
    xxh64(bytes, seed)
}

/// The name is covered too, so that a file of another catalog version cannot pass for this one.
fn checksum(file: &str, payload: &[u8]) -> [u8; 8] {
    content_hash(payload, content_hash(file.as_bytes(), 0)).to_le_bytes()
}

/// The bytes of the file with this name and payload.
pub fn seal(file: &str, payload: &[u8]) -> Vec<u8> {
    seal_as(FORMAT, file, payload)
}

/// As [`seal`], in another format.
pub fn seal_as(format: u16, file: &str, payload: &[u8]) -> Vec<u8> {
    [MAGIC, &format.to_le_bytes()[..], &checksum(file, payload), payload].concat()
}

/// Checks a file of the present format and reads its payload.
///
/// # Errors
/// When it is damaged, or in another format.
pub fn decode<T>(file: &str, bytes: &[u8], read: impl FnOnce(&[u8]) -> Option<T>) -> Result<T, CatalogError> {
    match unseal(file, bytes)? {
        (FORMAT, payload) => read(payload).ok_or_else(|| CatalogError::unreadable(file)),
        _ => Err(CatalogError::damaged(file, "its format is not that of the manifest")),
    }
}

/// Checks a file, and gives its format and payload.
///
/// # Errors
/// When it is damaged, or a later release wrote it.
pub fn unseal<'a>(file: &str, bytes: &'a [u8]) -> Result<(u16, &'a [u8]), CatalogError> {
    let damaged = |cause| CatalogError::damaged(file, cause);
    let rest = bytes.strip_prefix(MAGIC).ok_or_else(|| damaged("it is not a GiftGenius catalog file"))?;
    let (format, rest) = rest.split_first_chunk().ok_or_else(|| damaged("it is cut short"))?;
    let format = u16::from_le_bytes(*format);
    if format > FORMAT {
        return Err(CatalogError::Newer { file: file.to_owned(), found: format.into() });
    }
    let (stored, payload) = rest.split_first_chunk().ok_or_else(|| damaged("it is cut short"))?;
    if *stored != checksum(file, payload) {
        return Err(damaged("its checksum does not match"));
    }
    Ok((format, payload))
}
