//! The catalog parts that the host has supplied so far.

mod corrections;

use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use giftgenius_catalog::{
    CatalogError, Index, Manifest, Part, Record, TextShard, WordEntry, decode, decode_with, text_shard_of,
};
use giftgenius_contract::validate::quoted;
use giftgenius_contract::{ErrorCode, Money, ToolError};
use giftgenius_language::Lexicon;

use crate::rank::Shelves;

/// Why a call stops short.
#[derive(Debug)]
pub(crate) enum Halt {
    Needs(Vec<Part>),
    Failed(ToolError),
}

impl From<ToolError> for Halt {
    fn from(error: ToolError) -> Self {
        Self::Failed(error)
    }
}

#[derive(Debug, Clone)]
enum Loaded {
    Lexicon(Arc<Lexicon>),
    Text(Arc<TextShard>),
    Words(Arc<Vec<WordEntry>>),
}

/// The span of a catalog's regular prices, in minor units.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct PriceLevel {
    pub median: u64,
    pub dearest: u64,
}

/// A product's display text.
pub(crate) struct Shown {
    pub product: u32,
    record: Record,
}

impl std::ops::Deref for Shown {
    type Target = Record;

    fn deref(&self) -> &Record {
        &self.record
    }
}

#[derive(Debug)]
pub(crate) struct Store {
    pub manifest: Manifest,
    pub base_url: String,
    index: OnceLock<(Index, PriceLevel, Shelves)>,
    /// Sorted.
    parts: RwLock<Vec<(Part, Loaded)>>,
    /// The gifts whose prices or stock the shop has corrected.
    corrected: Vec<Record>,
}

impl Store {
    pub fn new(manifest: Manifest) -> Self {
        Self {
            manifest,
            base_url: String::new(),
            index: OnceLock::new(),
            parts: RwLock::default(),
            corrected: Vec::new(),
        }
    }

    pub fn supply(&self, file: &str, bytes: &[u8]) -> Result<(), CatalogError> {
        let part = self
            .manifest
            .part_named(file)
            .ok_or_else(|| CatalogError::damaged(file, "it is not part of this catalog"))?;
        let loaded = match &part {
            Part::Index => {
                let index = decode_with(file, bytes, Index::unpack)?;
                let (level, shelves) = (price_level(&index), Shelves::new(&index));
                self.index.get_or_init(|| (index, level, shelves));
                return Ok(());
            }
            Part::Lexicon(_) => Loaded::Lexicon(Arc::new(decode_with(file, bytes, Lexicon::unpack)?)),
            Part::Text(..) => Loaded::Text(Arc::new(TextShard::read(file, bytes)?)),
            Part::Words(_) => Loaded::Words(Arc::new(decode(file, bytes)?)),
        };
        let mut parts = self.parts.write().unwrap_or_else(PoisonError::into_inner);
        match place_of(&parts, &part) {
            Ok(at) => parts[at].1 = loaded,
            Err(at) => parts.insert(at, (part, loaded)),
        }
        Ok(())
    }

    pub fn forget_text_over(&self, most_bytes: usize) {
        let mut parts = self.parts.write().unwrap_or_else(PoisonError::into_inner);
        let size =
            |(_, loaded): &(Part, Loaded)| if let Loaded::Text(shard) = loaded { shard.size() } else { 0 };
        if parts.iter().map(size).sum::<usize>() > most_bytes {
            parts.retain(|held| size(held) == 0);
        }
    }

    /// Stops the call unless all these are there, so that the host can fetch them in one go.
    pub fn require(&self, parts: impl IntoIterator<Item = Part>) -> Result<(), Halt> {
        let mut missing = Vec::new();
        for part in parts {
            let is_there =
                if part == Part::Index { self.index.get().is_some() } else { self.get(&part).is_some() };
            if !is_there && !missing.contains(&part) {
                missing.push(part);
            }
        }
        if missing.is_empty() { Ok(()) } else { Err(Halt::Needs(missing)) }
    }

    pub fn index(&self) -> Result<&Index, Halt> {
        self.index.get().map(|(index, ..)| index).ok_or_else(|| Halt::Needs(vec![Part::Index]))
    }

    pub fn shelves(&self) -> Result<&Shelves, Halt> {
        self.index.get().map(|(.., shelves)| shelves).ok_or_else(|| Halt::Needs(vec![Part::Index]))
    }

    pub fn price_level(&self) -> PriceLevel {
        self.index.get().map(|(_, level, _)| *level).unwrap_or_default()
    }

    pub fn lexicon(&self, language: &str) -> Result<Arc<Lexicon>, Halt> {
        let part = Part::Lexicon(language.to_owned());
        let segments = self.index()?.taxonomy.segments.len();
        match self.get(&part) {
            Some(Loaded::Lexicon(lexicon)) if lexicon.segment_count() == segments => Ok(lexicon),
            Some(_) => Err(self.mismatch(&part)),
            None => Err(Halt::Needs(vec![part])),
        }
    }

    pub fn words(&self, shard: u32) -> Result<Arc<Vec<WordEntry>>, Halt> {
        match self.get(&Part::Words(shard)) {
            Some(Loaded::Words(words)) => Ok(words),
            _ => Err(Halt::Needs(vec![Part::Words(shard)])),
        }
    }

    /// The display text of these products, in that language if the catalog has it.
    pub fn show(&self, products: &[u32], language: &str) -> Result<Vec<Shown>, Halt> {
        let index = self.index()?;
        self.require(
            products.iter().map(|&product| self.text_part(language, index.text_shard_holding(product))),
        )?;
        products.iter().map(|&product| self.shown(product, language)).collect()
    }

    fn shown(&self, product: u32, language: &str) -> Result<Shown, Halt> {
        let index = self.index()?;
        let number = index.text_shard_holding(product);
        let record = self.text(language, number)?.record(product as usize - index.text_shard(number).start);
        let record = record.ok_or_else(|| self.mismatch(&self.text_part(language, number)))?;
        Ok(Shown { product, record: self.with_corrections(record) })
    }

    /// The products with these ids. An id that the catalog lacks is passed over.
    pub fn find(&self, ids: &[String], language: &str) -> Result<Vec<Shown>, Halt> {
        let index = self.index()?;
        let shard_of = |id: &String| text_shard_of(id, index.text_shard_count());
        self.require(ids.iter().map(|id| self.text_part(language, shard_of(id))))?;
        let mut found = Vec::new();
        for id in ids {
            if let Some(at) = self.text(language, shard_of(id))?.position(id) {
                found.push(self.shown((index.text_shard(shard_of(id)).start + at) as u32, language)?);
            }
        }
        Ok(found)
    }

    /// The gift that a `giftId` argument names.
    pub fn gift(&self, id: &str, language: &str) -> Result<Shown, Halt> {
        self.find(&[id.to_owned()], language)?.pop().ok_or_else(|| {
            let problem = format!(
                "{} is not a gift of this shop. Use an item's `id` from recommend_gifts.",
                quoted(id)
            );
            ToolError::in_field(ErrorCode::NotFound, "giftId", &problem).into()
        })
    }

    /// The language of the product text that a reader of this language gets.
    pub fn text_language<'a>(&'a self, language: &'a str) -> &'a str {
        let available = &self.manifest.text_languages;
        if available.iter().any(|known| known == language) { language } else { &available[0] }
    }

    pub fn money(&self, minor: u64) -> Money {
        Money::from_minor(minor, &self.manifest.currency)
    }

    /// A picture's address. One that lies in the catalog's folder is stored as a path.
    pub fn picture(&self, stored: &str) -> String {
        if stored.contains("://") { stored.to_owned() } else { format!("{}{stored}", self.base_url) }
    }

    fn text_part(&self, language: &str, shard: u32) -> Part {
        Part::Text(self.text_language(language).to_owned(), shard)
    }

    fn text(&self, language: &str, shard: u32) -> Result<Arc<TextShard>, Halt> {
        let part = self.text_part(language, shard);
        let expected = self.index()?.text_shard(shard).len();
        match self.get(&part) {
            Some(Loaded::Text(records)) if records.count() == expected => Ok(records),
            Some(_) => Err(self.mismatch(&part)),
            None => Err(Halt::Needs(vec![part])),
        }
    }

    fn get(&self, part: &Part) -> Option<Loaded> {
        let parts = self.parts.read().unwrap_or_else(PoisonError::into_inner);
        Some(parts[place_of(&parts, part).ok()?].1.clone())
    }

    fn mismatch(&self, part: &Part) -> Halt {
        let error = CatalogError::damaged(&self.manifest.file_name(part), "it does not agree with the index");
        ToolError::new(ErrorCode::CatalogUnavailable, error.to_string()).into()
    }
}

fn place_of(parts: &[(Part, Loaded)], part: &Part) -> Result<usize, usize> {
    parts.binary_search_by(|(held, _)| held.cmp(part))
}

fn price_level(index: &Index) -> PriceLevel {
    let prices = index.regular_prices();
    let dearest = prices.iter().copied().max().unwrap_or(0);
    // Halving the span finds the median with no copy, and no sorting routine in the download.
    let (mut low, mut high) = (0, dearest);
    while low < high {
        let middle = low.midpoint(high);
        let mut cheaper = 0;
        for price in prices {
            cheaper += usize::from(*price <= middle);
        }
        if cheaper > prices.len() / 2 {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    PriceLevel { median: low, dearest }
}
