//! The ranking data: about a dozen bytes a product, and no text.

use std::ops::Range;

use giftgenius_language::{LanguageSketch, SegmentId, Taxonomy};
use serde::{Deserialize, Serialize};

use crate::{Price, Sale};

/// Yes-or-no facts about a product.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Traits(u16);

#[allow(missing_docs)]
impl Traits {
    pub const NONE: Self = Self(0);
    pub const DIGITAL: Self = Self(1);
    pub const FOR_FEMALE: Self = Self(1 << 1);
    pub const FOR_MALE: Self = Self(1 << 2);
    /// The shop says whom it is for. Otherwise the gender is only what is usual for such things.
    pub const GENDER_STATED: Self = Self(1 << 3);
    /// The shop states the age.
    pub const AGE_STATED: Self = Self(1 << 4);
    /// A spare part or refill.
    pub const SPARE: Self = Self(1 << 5);
    pub const PINNED: Self = Self(1 << 6);
    /// Alcohol, tobacco, a blade, or anything else that is not for minors.
    pub const NOT_FOR_MINORS: Self = Self(1 << 7);
    /// Underwear, or goods with an adult theme.
    pub const INTIMATE: Self = Self(1 << 8);
    pub const ADULT: Self = Self(1 << 9);

    /// Whether any of these is set.
    pub fn any(self, traits: Self) -> bool {
        self.0 & traits.0 != 0
    }

    /// With these set too, if the condition holds.
    #[must_use]
    pub fn with(self, traits: Self, condition: bool) -> Self {
        if condition { Self(self.0 | traits.0) } else { self }
    }
}

/// A segment that a product belongs to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Tag {
    /// The segment.
    pub segment: SegmentId,
    /// How sure that is, in twentieths.
    pub grade: u8,
}

impl Tag {
    /// From this confidence on a product counts as being in the segment, and not as merely touching it.
    pub const FIRM: f32 = 0.5;

    /// A tag with the grade nearest to a confidence from 0 to 1.
    pub fn new(segment: SegmentId, confidence: f32) -> Self {
        Self { segment, grade: (confidence.clamp(0.0, 1.0) * 20.0).round() as u8 }
    }

    /// From 0 to 1.
    pub fn confidence(self) -> f32 {
        f32::from(self.grade.min(20)) / 20.0
    }

    /// Whether its confidence is at least [`Self::FIRM`].
    pub fn is_firm(self) -> bool {
        self.confidence() >= Self::FIRM
    }
}

/// A product's ranking data, apart from its tags and prices.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Entry {
    /// Yes-or-no facts.
    pub traits: Traits,
    /// The youngest and oldest age that it suits.
    pub ages: (u8, u8),
    /// How readily people give such a thing, in twentieths.
    pub appeal: u8,
    /// The shop's factor on its rank, in tenths.
    pub boost: u8,
    /// A hash of the noun that says what it is; 0 when there is none.
    pub kind: u8,
    /// Shared by near-duplicates; 0 when it has none.
    pub family: u32,
}

/// The index as it is stored: in columns, which compress better than rows.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct PackedIndex {
    taxonomy: Taxonomy,
    languages: Vec<LanguageSketch>,
    word_shards: u32,
    text_shard_sizes: Vec<u32>,
    traits: Vec<Traits>,
    ages: Vec<(u8, u8)>,
    appeals: Vec<u8>,
    boosts: Vec<u8>,
    kinds: Vec<u8>,
    families: Vec<u32>,
    tag_counts: Vec<u32>,
    tag_segments: Vec<SegmentId>,
    tag_grades: Vec<u8>,
    price_counts: Vec<u32>,
    prices: Vec<u64>,
    /// By position in `prices`.
    sales: Vec<(u32, Sale)>,
}

impl PackedIndex {
    /// An index with no products yet.
    pub fn new(
        taxonomy: Taxonomy,
        languages: Vec<LanguageSketch>,
        word_shards: u32,
        text_shard_sizes: Vec<u32>,
    ) -> Self {
        Self {
            taxonomy,
            languages,
            word_shards,
            text_shard_sizes,
            traits: Vec::new(),
            ages: Vec::new(),
            appeals: Vec::new(),
            boosts: Vec::new(),
            kinds: Vec::new(),
            families: Vec::new(),
            tag_counts: Vec::new(),
            tag_segments: Vec::new(),
            tag_grades: Vec::new(),
            price_counts: Vec::new(),
            prices: Vec::new(),
            sales: Vec::new(),
        }
    }

    /// Adds the next product: its tags with the main one first, and the prices at which it can be bought.
    pub fn push(&mut self, entry: Entry, tags: &[Tag], prices: &[Price]) {
        self.traits.push(entry.traits);
        self.ages.push(entry.ages);
        self.appeals.push(entry.appeal);
        self.boosts.push(entry.boost);
        self.kinds.push(entry.kind);
        self.families.push(entry.family);
        self.tag_counts.push(tags.len() as u32);
        self.tag_segments.extend(tags.iter().map(|tag| tag.segment));
        self.tag_grades.extend(tags.iter().map(|tag| tag.grade));
        self.price_counts.push(prices.len() as u32);
        for price in prices {
            self.sales.extend(price.sale.map(|sale| (self.prices.len() as u32, sale)));
            self.prices.push(price.regular);
        }
    }
}

/// Where each of a series of lists starts, and where the last one ends.
#[derive(Debug)]
struct Offsets(Vec<u32>);

impl Offsets {
    fn new(counts: &[u32], total: usize) -> Option<Self> {
        let mut offsets = Vec::with_capacity(counts.len() + 1);
        let mut end = 0_u32;
        offsets.push(end);
        for count in counts {
            end = end.checked_add(*count)?;
            offsets.push(end);
        }
        (end as usize == total).then_some(Self(offsets))
    }

    #[inline(always)]
    #[expect(clippy::inline_always, reason = "a build for size would call it for each product")]
    fn range(&self, at: u32) -> Range<usize> {
        self.0[at as usize] as usize..self.0[at as usize + 1] as usize
    }
}

/// The index, ready for ranking. Products are numbered from 0, in the order of the text shards.
#[derive(Debug)]
pub struct Index {
    /// The segments.
    pub taxonomy: Taxonomy,
    /// The languages that requests are understood in.
    pub languages: Vec<LanguageSketch>,
    /// How many word shards there are.
    pub word_shards: u32,
    /// Each product's ranking data.
    pub entries: Vec<Entry>,
    text_shards: Offsets,
    tag_offsets: Offsets,
    tags: Vec<Tag>,
    price_offsets: Offsets,
    prices: Vec<u64>,
    /// For each price, its position in `sales` plus one. Empty when there are no sales.
    sale_of_price: Vec<u32>,
    sales: Vec<Sale>,
    tagged: Vec<Vec<u32>>,
}

impl Index {
    /// Unpacks an index, or gives `None` if it does not hold together.
    pub fn unpack(packed: PackedIndex) -> Option<Self> {
        let count = packed.traits.len();
        let columns = [
            packed.ages.len(),
            packed.appeals.len(),
            packed.boosts.len(),
            packed.kinds.len(),
            packed.families.len(),
            packed.tag_counts.len(),
            packed.price_counts.len(),
        ];
        let is_whole = columns.iter().all(|length| *length == count)
            && packed.taxonomy.is_whole()
            && !packed.languages.is_empty()
            && !packed.text_shard_sizes.is_empty();
        if !is_whole {
            return None;
        }
        let tags: Vec<Tag> = packed
            .tag_segments
            .iter()
            .zip(&packed.tag_grades)
            .map(|(&segment, &grade)| Tag { segment, grade })
            .collect();
        let tag_offsets = Offsets::new(&packed.tag_counts, tags.len())?;
        let mut tagged = vec![Vec::new(); packed.taxonomy.segments.len()];
        for product in 0..count as u32 {
            for tag in &tags[tag_offsets.range(product)] {
                tagged.get_mut(usize::from(tag.segment))?.push(product);
            }
        }
        let mut sale_of_price = vec![0; if packed.sales.is_empty() { 0 } else { packed.prices.len() }];
        for ((price, _), number) in packed.sales.iter().zip(1..) {
            *sale_of_price.get_mut(*price as usize)? = number;
        }
        let entry = |at: usize| Entry {
            traits: packed.traits[at],
            ages: packed.ages[at],
            appeal: packed.appeals[at],
            boost: packed.boosts[at],
            kind: packed.kinds[at],
            family: packed.families[at],
        };
        Some(Self {
            entries: (0..count).map(entry).collect(),
            text_shards: Offsets::new(&packed.text_shard_sizes, count)?,
            price_offsets: Offsets::new(&packed.price_counts, packed.prices.len())?,
            sales: packed.sales.iter().map(|(_, sale)| *sale).collect(),
            taxonomy: packed.taxonomy,
            languages: packed.languages,
            word_shards: packed.word_shards,
            prices: packed.prices,
            tag_offsets,
            tags,
            sale_of_price,
            tagged,
        })
    }

    /// A product's tags, the main one first.
    pub fn tags(&self, product: u32) -> &[Tag] {
        &self.tags[self.tag_offsets.range(product)]
    }

    /// The products that have this very tag.
    pub fn tagged(&self, segment: SegmentId) -> &[u32] {
        &self.tagged[usize::from(segment)]
    }

    /// The prices at which a product can be bought at that Unix time.
    pub fn prices(&self, product: u32, now: i64) -> impl Iterator<Item = u64> {
        self.price_offsets.range(product).map(move |at| self.price(at, now))
    }

    /// The lowest of those that is at least `min`.
    pub fn cheapest_from(&self, product: u32, min: u64, now: i64) -> Option<u64> {
        let mut cheapest = None;
        for at in self.price_offsets.range(product) {
            let price = self.price(at, now);
            if price >= min && cheapest.is_none_or(|cheapest| price < cheapest) {
                cheapest = Some(price);
            }
        }
        cheapest
    }

    /// A product's lowest price, unless a sale can change it.
    pub fn lasting_cheapest(&self, product: u32) -> Option<u64> {
        let sales = self.sale_of_price.get(self.price_offsets.range(product)).unwrap_or_default();
        self.cheapest_from(product, 0, 0).filter(|_| sales.iter().all(|sale| *sale == 0))
    }

    fn price(&self, at: usize, now: i64) -> u64 {
        match self.sale_of_price.get(at) {
            None | Some(0) => self.prices[at],
            Some(sale) => {
                Price { regular: self.prices[at], sale: Some(self.sales[*sale as usize - 1]) }.at(now)
            }
        }
    }

    /// Replaces the prices at which a product can be bought. With none, it cannot be.
    pub fn reprice(&mut self, product: u32, prices: &[u64]) {
        let old = self.price_offsets.range(product);
        self.prices = [&self.prices[..old.start], prices, &self.prices[old.end..]].concat();
        if !self.sale_of_price.is_empty() {
            let sales = &self.sale_of_price;
            self.sale_of_price = [&sales[..old.start], &vec![0; prices.len()], &sales[old.end..]].concat();
        }
        for offset in &mut self.price_offsets.0[product as usize + 1..] {
            *offset = *offset - old.len() as u32 + prices.len() as u32;
        }
    }

    /// Every product's regular prices.
    pub fn regular_prices(&self) -> &[u64] {
        &self.prices
    }

    /// How many text shards there are.
    pub fn text_shard_count(&self) -> u32 {
        self.text_shards.0.len() as u32 - 1
    }

    /// The products in a text shard.
    pub fn text_shard(&self, shard: u32) -> Range<usize> {
        self.text_shards.range(shard)
    }

    /// The text shard that holds a product.
    pub fn text_shard_holding(&self, product: u32) -> u32 {
        self.text_shards.0.partition_point(|start| *start <= product) as u32 - 1
    }
}
