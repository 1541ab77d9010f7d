//! The ranking data of a block of products: about a dozen bytes each, in columns, and no text.

use std::collections::BTreeSet;
use std::ops::Range;

use giftgenius_language::{SectionWriter, Sections, SegmentId};

use crate::entry::{ConceptTag, Dedication, Entry, Tag, Traits};
use crate::price::{Price, Sale};

/// One product's ranking data, as it is written.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Listing {
    /// Its facts.
    pub entry: Entry,
    /// Its segments, the main one first.
    pub tags: Vec<Tag>,
    /// What the knowledge applies to it.
    pub concepts: Vec<ConceptTag>,
    /// The prices at which it can be bought.
    pub prices: Vec<Price>,
    /// Whom or what it is made for.
    pub dedication: Option<Dedication>,
    /// For an event, the Unix time from which it is over.
    pub ends: Option<i64>,
    /// The numbers of the products that are often bought with it.
    pub companions: Vec<u32>,
}

/// One product's ranking data, as it is read. The fields are those of [`Listing`].
#[derive(Debug, Clone, Copy)]
#[allow(missing_docs)]
pub struct Row<'a> {
    pub entry: &'a Entry,
    pub tags: &'a [Tag],
    pub concepts: &'a [ConceptTag],
    pub prices: &'a [Price],
    pub dedication: Option<&'a Dedication>,
    pub ends: Option<i64>,
    pub companions: &'a [u32],
}

impl Row<'_> {
    fn is_like(&self, other: &Self) -> bool {
        let facts = |row: &Self| (row.entry.traits, row.entry.ages, row.entry.appeal);
        facts(self) == facts(other)
            && self.concepts == other.concepts
            && self.tags == other.tags
            && self.dedication == other.dedication
    }
}

/// A list for each product, one after the other.
#[derive(Debug)]
struct Lists<T> {
    items: Vec<T>,
    /// Where each starts, and then where the last ends.
    bounds: Vec<usize>,
}

impl<T> Lists<T> {
    fn new(lengths: &[u64], items: Vec<T>) -> Option<Self> {
        let mut bounds = vec![0_usize; lengths.len() + 1];
        for (at, &length) in lengths.iter().enumerate() {
            bounds[at + 1] = bounds[at].checked_add(length as usize)?;
        }
        (bounds[lengths.len()] == items.len()).then_some(Self { items, bounds })
    }

    /// A product beyond the column has an empty list.
    #[inline]
    fn of(&self, at: usize) -> &[T] {
        if at + 1 < self.bounds.len() { &self.items[self.bounds[at]..self.bounds[at + 1]] } else { &[] }
    }
}

/// A block, ready for ranking.
#[derive(Debug)]
pub struct Rows {
    entries: Vec<Entry>,
    tags: Lists<Tag>,
    concepts: Lists<ConceptTag>,
    prices: Lists<Price>,
    companions: Lists<u32>,
    dedications: Vec<Dedication>,
    /// By product, a position in `dedications` plus one.
    dedicated: Box<[u64]>,
    /// Sorted by product.
    ends: Vec<(u32, i64)>,
    /// Where each run of like products ends.
    run_ends: Vec<usize>,
    /// The highest segment and concept that it names.
    highest: (SegmentId, Option<u16>),
}

impl Rows {
    /// Writes a block.
    pub fn payload(listings: &[Listing]) -> Vec<u8> {
        fn column<T>(listings: &[Listing], cell: impl Fn(&Listing) -> T) -> Vec<T> {
            listings.iter().map(cell).collect()
        }
        let tags = || listings.iter().flat_map(|listing| &listing.tags);
        let prices = || listings.iter().flat_map(|listing| &listing.prices);
        let concepts = listings.iter().flat_map(|listing| &listing.concepts);
        let concepts = concepts.map(|tag| u32::from(tag.concept) << 1 | u32::from(tag.is_firm));
        let sales = prices().zip(0_u32..).filter_map(|(price, at)| Some((at, price.sale?)));
        let ends = listings.iter().zip(0_u32..).filter_map(|(listing, at)| Some((at, listing.ends?)));
        let dedications: BTreeSet<_> =
            listings.iter().filter_map(|listing| listing.dedication.as_ref()).collect();
        let dedications = Vec::from_iter(dedications);
        let dedicated = |listing: &Listing| {
            listing
                .dedication
                .as_ref()
                .and_then(|own| dedications.binary_search(&own).ok())
                .map_or(0, |at| at + 1)
        };
        // A shop that gave no orders pays nothing for this column.
        let paired =
            listings.iter().rposition(|listing| !listing.companions.is_empty()).map_or(0, |last| last + 1);
        let companions = listings.iter().flat_map(|listing| &listing.companions);
        let mut campaigns = column(listings, |listing| listing.entry.campaigns);
        campaigns.truncate(campaigns.iter().rposition(|bits| *bits != 0).map_or(0, |last| last + 1));
        SectionWriter::default()
            .with("traits", &column(listings, |listing| listing.entry.traits))
            .with("ages", &column(listings, |listing| <[u8; 2]>::from(listing.entry.ages)).concat())
            .with("appeals", &column(listings, |listing| listing.entry.appeal))
            .with("boosts", &column(listings, |listing| listing.entry.boost))
            .with("kinds", &column(listings, |listing| listing.entry.kind))
            .with("families", &column(listings, |listing| listing.entry.family))
            .with("text_shards", &column(listings, |listing| listing.entry.text_shard))
            .with("campaigns", &campaigns)
            .with("tag_counts", &column(listings, |listing| listing.tags.len()))
            .with("tag_segments", &tags().map(|tag| tag.segment).collect::<Vec<_>>())
            .with("tag_grades", &tags().map(|tag| tag.grade).collect::<Vec<_>>())
            .with("concept_counts", &column(listings, |listing| listing.concepts.len()))
            .with("concepts", &concepts.collect::<Vec<_>>())
            .with("price_counts", &column(listings, |listing| listing.prices.len()))
            .with("prices", &prices().map(|price| price.regular).collect::<Vec<_>>())
            .with("sales", &sales.collect::<Vec<_>>())
            .with("dedications", &dedications)
            .with("dedicated", &column(listings, dedicated))
            .with("ends", &ends.collect::<Vec<_>>())
            .with("companion_counts", &column(&listings[..paired], |listing| listing.companions.len()))
            .with("companions", &companions.collect::<Vec<_>>())
            .finish()
    }

    /// Reads a block, or gives `None` if it does not hold together.
    pub fn read(payload: &[u8]) -> Option<Self> {
        let sections = Sections::read(payload)?;
        let counts = |name| sections.numbers(name, u32::MAX.into());
        let segments = sections.numbers("tag_segments", SegmentId::MAX.into())?;
        let grades: &[u8] = sections.required("tag_grades")?;
        let tags = segments
            .iter()
            .zip(grades)
            .map(|(&segment, &grade)| Tag { segment: segment as SegmentId, grade });
        let tags = Lists::new(&counts("tag_counts")?, tags.collect())?;
        let concepts = sections.numbers("concepts", u64::from(u16::MAX) << 1 | 1)?;
        let concepts =
            concepts.iter().map(|tag| ConceptTag { concept: (tag >> 1) as u16, is_firm: tag & 1 == 1 });
        let concepts = Lists::new(&counts("concept_counts")?, concepts.collect())?;
        let mut prices: Vec<Price> =
            sections.numbers("prices", u64::MAX)?.iter().map(|&price| price.into()).collect();
        for (at, sale) in sections.optional::<Vec<(usize, Sale)>>("sales")? {
            prices.get_mut(at)?.sale = Some(sale);
        }
        let dedications: Vec<_> = sections.optional("dedications")?;
        let companions = counts("companions")?.iter().map(|&product| product as u32).collect();
        let mut rows = Self {
            run_ends: Vec::new(),
            entries: read_entries(&sections)?,
            highest: (
                tags.items.iter().map(|tag| tag.segment).max().unwrap_or(0),
                concepts.items.iter().map(|tag| tag.concept).max(),
            ),
            tags,
            concepts,
            prices: Lists::new(&counts("price_counts")?, prices)?,
            companions: Lists::new(&counts("companion_counts")?, companions)?,
            dedicated: sections.numbers("dedicated", dedications.len() as u64)?,
            dedications,
            ends: sections.optional("ends")?,
        };
        let ends_run = |end: &usize| *end == rows.count() || !rows.row(*end).is_like(&rows.row(end - 1));
        rows.run_ends = (1..=rows.count()).filter(ends_run).collect();
        Some(rows)
    }

    /// Whether it has this many products, and names only that many segments and concepts.
    pub(crate) fn fits(&self, products: usize, segments: usize, concepts: usize) -> bool {
        self.entries.len() == products
            && usize::from(self.highest.0) < segments
            && self.highest.1.is_none_or(|highest| usize::from(highest) < concepts)
    }

    /// How many products it has.
    pub fn count(&self) -> usize {
        self.entries.len()
    }

    /// The product in that position.
    #[inline]
    pub fn row(&self, at: usize) -> Row<'_> {
        let dedicated = self.dedicated.get(at).and_then(|place| place.checked_sub(1));
        Row {
            entry: &self.entries[at],
            tags: self.tags.of(at),
            concepts: self.concepts.of(at),
            prices: self.prices.of(at),
            companions: self.companions.of(at),
            dedication: dedicated.map(|place| &self.dedications[place as usize]),
            ends: self.end_of(at),
        }
    }

    /// The segments and concepts of the product in that position.
    #[inline]
    pub fn sort_of(&self, at: usize) -> (&[Tag], &[ConceptTag]) {
        (self.tags.of(at), self.concepts.of(at))
    }

    /// The stretches of products that are the same sort of gift for the same people, whatever their words and prices.
    pub fn runs(&self) -> impl Iterator<Item = Range<usize>> {
        let starts = [0].into_iter().chain(self.run_ends.iter().copied());
        starts.zip(&self.run_ends).map(|(start, end)| start..*end)
    }

    /// Turns a row into that of another product of its run, which is quicker than reading that whole.
    #[inline]
    pub fn move_within_run<'a>(&'a self, row: &mut Row<'a>, at: usize) {
        (row.entry, row.prices, row.companions) =
            (&self.entries[at], self.prices.of(at), self.companions.of(at));
        if !self.ends.is_empty() {
            row.ends = self.end_of(at);
        }
    }

    fn end_of(&self, at: usize) -> Option<i64> {
        Some(self.ends[self.ends.binary_search_by_key(&(at as u32), |(product, _)| *product).ok()?].1)
    }
}

fn read_entries(sections: &Sections) -> Option<Vec<Entry>> {
    let bytes = |name| sections.required::<&[u8]>(name);
    let traits = sections.numbers("traits", u32::MAX.into())?;
    let (ages, appeals, boosts, kinds) =
        (bytes("ages")?, bytes("appeals")?, bytes("boosts")?, bytes("kinds")?);
    let families = sections.numbers("families", u32::MAX.into())?;
    let text_shards = sections.numbers("text_shards", u16::MAX.into())?;
    let campaigns = sections.numbers("campaigns", u32::MAX.into())?;
    let entry = |at: usize| Entry {
        traits: Traits(traits[at] as u32),
        ages: (ages[at * 2], ages[at * 2 + 1]),
        appeal: appeals[at],
        boost: boosts[at],
        kind: kinds[at],
        family: families[at] as u32,
        text_shard: text_shards[at] as u16,
        campaigns: campaigns.get(at).map_or(0, |bits| *bits as u32),
    };
    let lengths =
        [ages.len() / 2, appeals.len(), boosts.len(), kinds.len(), families.len(), text_shards.len()];
    (lengths == [traits.len(); 6]).then(|| (0..traits.len()).map(entry).collect())
}
