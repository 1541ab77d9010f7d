//! What every call needs: the segments, what the shop has of each, and which files hold what.

use giftgenius_language::{LanguageSketch, SectionWriter, Sections, SegmentId, Taxonomy};
use serde::{Deserialize, Serialize};

use crate::entry::Tag;
use crate::part::Part;
use crate::promotions::Promotions;
use crate::rows::{Listing, Rows};
use crate::showcase::Showcase;
use crate::words::{word_key, word_shard_of};

/// How much a shop has of one segment or concept, and where.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stock {
    /// How many products firmly have it. For a segment, those of its children count too.
    pub products: u32,
    /// A bit for each block with a product that has it at all.
    pub blocks: u64,
}

/// The span of a catalog's regular prices, in minor units.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PriceLevel {
    /// The middle one.
    pub median: u64,
    /// The highest.
    pub dearest: u64,
}

/// A word by which the shop itself sorts its goods.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShopTerm {
    /// As the shop writes it.
    pub words: String,
    /// The segment that most of those goods are in.
    pub segment: Option<SegmentId>,
}

/// A catalog's table of contents. Products are numbered from 0, and a block is a run of them.
#[derive(Debug)]
pub struct Index {
    /// The segments.
    pub taxonomy: Taxonomy,
    /// The manifest's languages, and then those that have a lexicon and no vocabulary: any such language of the
    /// shop's text, and [`Self::ANY_OTHER_LANGUAGE`].
    pub languages: Vec<LanguageSketch>,
    /// How many products there are.
    pub products: u32,
    /// How many products a block has, apart from the last.
    pub block_size: u32,
    /// By segment.
    pub segments: Vec<Stock>,
    /// By concept.
    pub concepts: Vec<Stock>,
    /// By segment, a bit for each block with a product that is mainly in it. Empty unless it [is large](Self::is_large).
    pub homes: Vec<u64>,
    /// A bit for each block with a product that the shop pins, boosts or has in a campaign.
    pub promoted: u64,
    /// Its prices.
    pub prices: PriceLevel,
    /// How many word files there are.
    pub word_shards: u32,
    /// How many of a word's consonants choose its file.
    pub word_key_length: u32,
    /// The keys of the words that have a file to themselves.
    pub frequent_words: Vec<u64>,
    /// By language, how many knowledge files there are.
    pub knowledge_shards: Vec<u32>,
    /// How many text files each language has.
    pub text_shards: u32,
    /// By text file, the number from which it counts its products. A missing one is 0.
    pub text_offsets: Vec<u32>,
    /// By product, its position among the manifest's shelves, from 1. Empty unless those are categories.
    pub shelved: Vec<u8>,
    /// The commonest first.
    pub shop_terms: Vec<ShopTerm>,
    /// The shop's pins and campaigns.
    pub promotions: Promotions,
    /// How many products have notes.
    pub noted: u32,
}

impl Index {
    /// A block has a bit in [`Stock::blocks`].
    pub const MOST_BLOCKS: usize = 64;
    /// Up to this many products, a query ranks all that it reaches. The short cuts would save little, and can miss a good gift.
    const FEW_PRODUCTS: usize = 16_384;
    /// The code of the lexicon that tells when a text is in none of the catalog's languages.
    pub const ANY_OTHER_LANGUAGE: &str = "und";

    /// An index of these products, with their stock counted, one file of each kind and no knowledge.
    pub fn new(
        taxonomy: Taxonomy,
        languages: Vec<LanguageSketch>,
        listings: &[Listing],
        block_size: usize,
    ) -> Self {
        let mut segments = vec![Stock::default(); taxonomy.segments.len()];
        let mut concepts: Vec<Stock> = Vec::new();
        let is_large = listings.len() > Self::FEW_PRODUCTS.max(block_size);
        let (mut homes, mut promoted) = (vec![0; if is_large { segments.len() } else { 0 }], 0);
        for (product, listing) in listings.iter().enumerate() {
            let (block, entry) = (1 << (product / block_size), &listing.entry);
            if let Some(home) = listing.tags.first().and_then(|main| homes.get_mut(usize::from(main.segment)))
            {
                *home |= block;
            }
            if entry.is_promoted() {
                promoted |= block;
            }
            for tag in &listing.tags {
                segments[usize::from(tag.segment)].blocks |= block;
            }
            for segment in firm_lineage(&listing.tags, &taxonomy) {
                segments[usize::from(segment)].products += 1;
            }
            for tag in &listing.concepts {
                let at = usize::from(tag.concept);
                concepts.resize(concepts.len().max(at + 1), Stock::default());
                concepts[at].blocks |= block;
                concepts[at].products += u32::from(tag.is_firm);
            }
        }
        let mut prices: Vec<u64> =
            listings.iter().flat_map(|listing| &listing.prices).map(|price| price.regular).collect();
        prices.sort_unstable();
        let price_at = |at: usize| prices.get(at).copied().unwrap_or(0);
        Self {
            taxonomy,
            languages,
            products: listings.len() as u32,
            block_size: block_size as u32,
            segments,
            concepts,
            homes,
            promoted,
            prices: PriceLevel {
                median: price_at(prices.len() / 2),
                dearest: price_at(prices.len().max(1) - 1),
            },
            word_shards: 1,
            word_key_length: u32::MAX,
            frequent_words: Vec::new(),
            knowledge_shards: Vec::new(),
            text_shards: 1,
            text_offsets: Vec::new(),
            shelved: Vec::new(),
            shop_terms: Vec::new(),
            promotions: Promotions::default(),
            noted: 0,
        }
    }

    /// The payloads of the index and of the rows. The rows of a single block are inside the index.
    pub fn payloads(&self, listings: &[Listing]) -> Vec<(Part, Vec<u8>)> {
        let varied: Vec<SegmentId> = self.taxonomy.ids().filter(|&id| self.taxonomy[id].varied).collect();
        let sections = SectionWriter::default()
            .with("taxonomy", &self.taxonomy)
            .with("varied", &varied)
            .with("languages", &self.languages)
            .with("products", &(self.products, self.block_size))
            .with("segments", &self.segments)
            .with("concepts", &self.concepts)
            .with("homes", &self.homes)
            .with("promoted", &self.promoted)
            .with("prices", &self.prices)
            .with("words", &(self.word_shards, self.word_key_length))
            .with("frequent", &self.frequent_words)
            .with("knowledge", &self.knowledge_shards)
            .with("text", &(self.text_shards, &self.text_offsets))
            .with("shelved", &self.shelved)
            .with("terms", &self.shop_terms)
            .with("promotions", &self.promotions)
            .with("noted", &self.noted);
        if self.blocks() <= 1 {
            return vec![(Part::Index, sections.with_bytes("rows", Rows::payload(listings)).finish())];
        }
        let blocks = (0..).map(Part::Rows).zip(listings.chunks(self.block_size as usize).map(Rows::payload));
        [(Part::Index, sections.finish())].into_iter().chain(blocks).collect()
    }

    /// Reads the index and any rows inside it, or gives `None` if they do not hold together.
    pub fn read(payload: &[u8]) -> Option<(Self, Option<Rows>)> {
        let sections = Sections::read(payload)?;
        let mut taxonomy = sections.required("taxonomy").filter(Taxonomy::is_whole)?;
        for id in sections.optional::<Vec<SegmentId>>("varied")? {
            taxonomy.segments.get_mut(usize::from(id))?.varied = true;
        }
        let (products, block_size) = sections.required("products")?;
        let (word_shards, word_key_length) = sections.required("words")?;
        let (text_shards, text_offsets) = sections.required("text")?;
        let index = Self {
            taxonomy,
            languages: sections.required("languages")?,
            products,
            block_size,
            segments: sections.required("segments")?,
            concepts: sections.optional("concepts")?,
            homes: sections.optional("homes")?,
            promoted: sections.optional("promoted")?,
            prices: sections.required("prices")?,
            word_shards,
            word_key_length,
            frequent_words: sections.optional("frequent")?,
            knowledge_shards: sections.optional("knowledge")?,
            text_shards,
            text_offsets,
            shelved: sections.optional("shelved")?,
            shop_terms: sections.optional("terms")?,
            promotions: sections.optional("promotions")?,
            noted: sections.optional("noted")?,
        };
        let rows = match sections.bytes("rows") {
            Some(rows) => Some(Rows::read(rows)?),
            None => None,
        };
        index.is_whole().then_some((index, rows))
    }

    fn is_whole(&self) -> bool {
        /// More than any importer accepts. It bounds the memory that a damaged count can ask for.
        const MOST_PRODUCTS: u32 = 1 << 24;
        self.block_size > 0
            && self.products <= MOST_PRODUCTS
            && self.blocks() as usize <= Self::MOST_BLOCKS
            && !self.languages.is_empty()
            && self.segments.len() == self.taxonomy.segments.len()
            && self.shop_terms.iter().filter_map(|term| term.segment).all(|id| self.taxonomy.has(id))
    }

    /// How many blocks there are.
    pub fn blocks(&self) -> u32 {
        self.products.div_ceil(self.block_size)
    }

    /// Whether a query first tries the likeliest products alone. Such a catalog has a [`Showcase`].
    pub fn is_large(&self) -> bool {
        !self.homes.is_empty()
    }

    /// Whether this is its showcase, as far as the references tell.
    pub fn is_showcase(&self, showcase: &Showcase) -> bool {
        showcase.products.last().is_none_or(|last| *last < self.products)
            && showcase.rows.fits(showcase.products.len(), self.segments.len(), self.concepts.len())
    }

    /// Whether these are the rows of that block, as far as their size and references tell.
    pub fn has(&self, block: u32, rows: &Rows) -> bool {
        let count = self.block_size.min(self.products.saturating_sub(block.saturating_mul(self.block_size)));
        rows.fits(count as usize, self.segments.len(), self.concepts.len())
    }

    /// What the shop has of a segment.
    pub fn stock(&self, segment: SegmentId) -> Stock {
        self.segments[usize::from(segment)]
    }

    /// The file that says where a stem occurs.
    pub fn words_part(&self, stem: &str) -> Part {
        Part::Words(word_shard_of(
            word_key(stem, self.word_key_length),
            self.word_shards,
            &self.frequent_words,
        ))
    }

    /// The file with the knowledge's phrases that start with a stem, if there is any in that language.
    pub fn knowledge_part(&self, language: &str, stem: &str) -> Option<Part> {
        let at = self.languages.iter().position(|known| known.code == language)?;
        let shards = self.knowledge_shards.get(at).filter(|shards| **shards > 0)?;
        Some(Part::Knowledge(language.to_owned(), word_shard_of(word_key(stem, u32::MAX), *shards, &[])))
    }

    /// The number from which a text file counts its products.
    pub fn text_offset(&self, shard: u32) -> u32 {
        self.text_offsets.get(shard as usize).copied().unwrap_or(0)
    }
}

/// The segments that these tags firmly put a product in, with their ancestors, each once.
fn firm_lineage(tags: &[Tag], taxonomy: &Taxonomy) -> Vec<SegmentId> {
    let mut segments = Vec::new();
    for tag in tags.iter().filter(|tag| tag.is_firm()) {
        segments.push(tag.segment);
        segments.extend(&taxonomy[tag.segment].ancestors);
    }
    segments.sort_unstable();
    segments.dedup();
    segments
}
