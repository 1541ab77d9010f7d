//! The catalog parts that the host has supplied so far.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use giftgenius_catalog::{
    CatalogError, Index, KnowledgeShard, Manifest, Part, Record, Row, Rows, Showcase, TextShard, WordShard,
    decode, text_shard_of,
};
use giftgenius_contract::validate::quoted;
use giftgenius_contract::{ErrorCode, Money, ToolError};
use giftgenius_language::{LanguageSketch, Lexicon, PackedLexicon};

use crate::corrections::Corrections;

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
enum Held {
    Lexicon(Arc<Lexicon>),
    Text(Arc<TextShard>),
    Words(Arc<WordShard>),
    Knowledge(Arc<KnowledgeShard>),
}

/// A product's display text.
pub(crate) struct Shown {
    pub product: u32,
    pub record: Record,
    /// Its categories, tags and brand, a line each.
    pub labels: String,
}

impl std::ops::Deref for Shown {
    type Target = Record;

    fn deref(&self) -> &Record {
        &self.record
    }
}

#[derive(Debug)]
pub(crate) struct LoadedCatalog {
    pub manifest: Manifest,
    pub base_url: String,
    pub corrections: Corrections,
    index: OnceLock<Index>,
    blocks: Box<[OnceLock<Rows>]>,
    showcase: OnceLock<Showcase>,
    parts: RwLock<BTreeMap<Part, Held>>,
}

impl LoadedCatalog {
    pub fn new(manifest: Manifest) -> Self {
        Self {
            manifest,
            base_url: String::new(),
            corrections: Corrections::default(),
            index: OnceLock::new(),
            blocks: (0..Index::MOST_BLOCKS).map(|_| OnceLock::new()).collect(),
            showcase: OnceLock::new(),
            parts: RwLock::default(),
        }
    }

    pub fn supply(&self, file: &str, bytes: &[u8]) -> Result<(), CatalogError> {
        let stray = || CatalogError::damaged(file, "it is not part of this catalog");
        let part = self.manifest.part_named(file).ok_or_else(stray)?;
        let held = match &part {
            Part::Index => {
                let (index, rows) = decode(file, bytes, Index::read)?;
                // Another thread takes the index as the sign that the rows are there too.
                if let Some(rows) = rows {
                    self.blocks[0].get_or_init(|| rows);
                }
                self.index.get_or_init(|| index);
                return Ok(());
            }
            Part::Rows(block) => {
                let rows = decode(file, bytes, Rows::read)?;
                self.blocks.get(*block as usize).ok_or_else(stray)?.get_or_init(|| rows);
                return Ok(());
            }
            Part::Showcase => {
                let showcase = decode(file, bytes, Showcase::read)?;
                self.showcase.get_or_init(|| showcase);
                return Ok(());
            }
            Part::Lexicon(_) => Held::Lexicon(
                decode(file, bytes, |payload| Lexicon::unpack(PackedLexicon::read(payload)?))?.into(),
            ),
            Part::Text(..) => Held::Text(decode(file, bytes, TextShard::read)?.into()),
            Part::Words(_) => Held::Words(decode(file, bytes, WordShard::read)?.into()),
            Part::Knowledge(..) => Held::Knowledge(decode(file, bytes, KnowledgeShard::read)?.into()),
        };
        self.parts.write().unwrap_or_else(PoisonError::into_inner).insert(part, held);
        Ok(())
    }

    pub fn forget_text_over(&self, most_bytes: usize) {
        let mut parts = self.parts.write().unwrap_or_else(PoisonError::into_inner);
        let size = |held: &Held| if let Held::Text(shard) = held { shard.size() } else { 0 };
        if parts.values().map(size).sum::<usize>() > most_bytes {
            parts.retain(|_, held| size(held) == 0);
        }
    }

    /// Stops the call unless all these are there, so that the host can fetch them in one go.
    pub fn require(&self, parts: impl IntoIterator<Item = Part>) -> Result<(), Halt> {
        let mut missing = Vec::new();
        for part in parts {
            let is_there = match part {
                Part::Index => self.index.get().is_some(),
                Part::Rows(block) => self.blocks.get(block as usize).is_some_and(|rows| rows.get().is_some()),
                Part::Showcase => self.showcase.get().is_some(),
                _ => self.get(&part).is_some(),
            };
            if !is_there && !missing.contains(&part) {
                missing.push(part);
            }
        }
        if missing.is_empty() { Ok(()) } else { Err(Halt::Needs(missing)) }
    }

    pub fn index(&self) -> Result<&Index, Halt> {
        self.index.get().ok_or_else(|| Halt::Needs(vec![Part::Index]))
    }

    /// `block` must be one that the index has.
    pub fn rows(&self, block: u32) -> Result<&Rows, Halt> {
        let (index, part) = (self.index()?, Part::Rows(block));
        match self.blocks[block as usize].get() {
            Some(rows) if index.has(block, rows) => Ok(rows),
            Some(_) => Err(self.mismatch(&part)),
            None => Err(Halt::Needs(vec![part])),
        }
    }

    pub fn showcase(&self) -> Result<&Showcase, Halt> {
        match self.showcase.get() {
            Some(showcase) if self.index()?.is_showcase(showcase) => Ok(showcase),
            Some(_) => Err(self.mismatch(&Part::Showcase)),
            None => Err(Halt::Needs(vec![Part::Showcase])),
        }
    }

    /// `product` must be one that the index has.
    pub fn row(&self, product: u32) -> Result<Row<'_>, Halt> {
        let block_size = self.index()?.block_size;
        let row = match self.rows(product / block_size) {
            Ok(rows) => rows.row((product % block_size) as usize),
            Err(halt) => self.showcase().ok().and_then(|showcase| showcase.row(product)).ok_or(halt)?,
        };
        Ok(Row { prices: self.corrections.prices(product, row.prices), ..row })
    }

    pub fn lexicon(&self, language: &str) -> Result<Arc<Lexicon>, Halt> {
        let part = Part::Lexicon(language.to_owned());
        let segments = self.index()?.taxonomy.segments.len();
        match self.get(&part) {
            Some(Held::Lexicon(lexicon)) if lexicon.segment_count() == segments => Ok(lexicon),
            Some(_) => Err(self.mismatch(&part)),
            None => Err(Halt::Needs(vec![part])),
        }
    }

    /// The file that says where a stem occurs.
    pub fn words(&self, stem: &str) -> Result<Arc<WordShard>, Halt> {
        let part = self.index()?.words_part(stem);
        if let Some(Held::Words(words)) = self.get(&part) { Ok(words) } else { Err(Halt::Needs(vec![part])) }
    }

    /// The file with the knowledge's phrases that start with a stem, if the catalog has any knowledge.
    pub fn knowledge(&self, language: &str, stem: &str) -> Result<Option<Arc<KnowledgeShard>>, Halt> {
        let Some(part) = self.index()?.knowledge_part(language, stem) else { return Ok(None) };
        if let Some(Held::Knowledge(known)) = self.get(&part) {
            Ok(Some(known))
        } else {
            Err(Halt::Needs(vec![part]))
        }
    }

    /// The display text of these products, in that language if the catalog has it.
    pub fn show(&self, products: &[u32], language: &str) -> Result<Vec<Shown>, Halt> {
        let shard_of = |&product: &u32| Ok(u32::from(self.row(product)?.entry.text_shard));
        let shards: Vec<u32> = products.iter().map(shard_of).collect::<Result<_, Halt>>()?;
        self.require(shards.iter().map(|&shard| self.text_part(language, shard)))?;
        let show = |(&product, shard): (&u32, u32)| {
            let (text, offset) = (self.text(language, shard)?, self.index()?.text_offset(shard));
            let at = text.products().iter().position(|own| own.wrapping_add(offset) == product);
            let shown = at.and_then(|at| self.shown(&text, at, product));
            shown.ok_or_else(|| self.mismatch(&self.text_part(language, shard)))
        };
        products.iter().zip(shards).map(show).collect()
    }

    /// The products with these ids, whose rows are then there too. An id that the catalog lacks is passed over.
    pub fn find(&self, ids: &[String], language: &str) -> Result<Vec<Shown>, Halt> {
        let index = self.index()?;
        let shard_of = |id: &String| text_shard_of(id, index.text_shards);
        self.require(ids.iter().map(|id| self.text_part(language, shard_of(id))))?;
        let mut found = Vec::new();
        for id in ids {
            let text = self.text(language, shard_of(id))?;
            let Some(at) = text.position(id) else { continue };
            let product = text.products()[at].wrapping_add(index.text_offset(shard_of(id)));
            let shown = self.shown(&text, at, product).filter(|_| product < index.products);
            found.push(shown.ok_or_else(|| self.mismatch(&self.text_part(language, shard_of(id))))?);
        }
        self.require(found.iter().map(|shown| Part::Rows(shown.product / index.block_size)))?;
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

    /// A gift whose text has been supplied, in any language.
    pub fn supplied_gift(&self, id: &str) -> Option<Shown> {
        self.manifest.text_languages.iter().find_map(|language| self.gift(id, language).ok())
    }

    /// The language of the product text that a reader of this language gets.
    pub fn text_language<'a>(&'a self, language: &'a str) -> &'a str {
        let available = &self.manifest.text_languages;
        if available.iter().any(|known| known == language) { language } else { &available[0] }
    }

    pub fn has_vocabulary(&self, language: &str) -> bool {
        self.manifest.languages.iter().any(|known| known == language)
    }

    /// The languages that it has a vocabulary for.
    pub fn vocabularies(&self) -> Result<&[LanguageSketch], Halt> {
        let all = &self.index()?.languages;
        Ok(&all[..self.manifest.languages.len().min(all.len())])
    }

    /// A language that it has a lexicon and no vocabulary for. A catalog of format 1 has none.
    pub fn words_only(&self, language: &str) -> Option<&LanguageSketch> {
        let found = self.index.get()?.languages.iter().find(|known| known.code == language);
        found.filter(|_| !self.has_vocabulary(language))
    }

    pub fn money(&self, minor: u64) -> Money {
        Money::from_minor(minor, &self.manifest.currency)
    }

    /// A picture's address. One that lies in the catalog's folder is stored as a path.
    pub fn picture(&self, stored: &str) -> String {
        if stored.contains("://") { stored.to_owned() } else { format!("{}{stored}", self.base_url) }
    }

    fn shown(&self, text: &TextShard, at: usize, product: u32) -> Option<Shown> {
        let record = self.corrections.record(product, text.record(at)?);
        Some(Shown { product, record, labels: text.labels(at).to_owned() })
    }

    fn text_part(&self, language: &str, shard: u32) -> Part {
        Part::Text(self.text_language(language).to_owned(), shard)
    }

    fn text(&self, language: &str, shard: u32) -> Result<Arc<TextShard>, Halt> {
        let part = self.text_part(language, shard);
        if let Some(Held::Text(text)) = self.get(&part) { Ok(text) } else { Err(Halt::Needs(vec![part])) }
    }

    fn get(&self, part: &Part) -> Option<Held> {
        self.parts.read().unwrap_or_else(PoisonError::into_inner).get(part).cloned()
    }

    fn mismatch(&self, part: &Part) -> Halt {
        let error = CatalogError::damaged(&self.manifest.file_name(part), "it does not agree with the index");
        ToolError::new(ErrorCode::CatalogUnavailable, error.to_string()).into()
    }
}
