//! Where a query's wishes lead, so that the other products are never judged and their blocks never fetched.

use giftgenius_catalog::{ConceptTag, Index, Rows, Tag};
use giftgenius_contract::Occasion;
use giftgenius_language::SegmentId;

use super::query::Query;
use super::wording::all_terms;
use crate::bits::Bits;
use crate::search::{Hit, Term, WishKind};

/// With this many sure hits, a block that only mentions a word is not worth its download.
const ENOUGH_HITS: usize = 200;
/// The same at a first try, which another follows if it falls short.
const LIKELY_ENOUGH_HITS: usize = 60;
const BLOCKS_FOR_HINT: usize = 3;
/// The strength of a tag, or of anything surer. A segment or concept with as much is a sure link too.
const SURE: f32 = 0.6;
/// The same for a title, and for a segment's own goods.
const ITS_OWN: f32 = 0.9;
/// An interest with this many products needs none that it merely uses, or that are said to suit it.
const WELL_STOCKED: u32 = 200;

/// How much of a catalog is ranked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    /// The products with a sure link to the main wishes, in the blocks that are richest in them.
    Likeliest,
    /// Those with a sure link to any wish.
    Sure,
    /// All that anything leads to.
    Whole,
}

pub(super) struct Reach {
    /// A bit for each block that has to be read.
    pub blocks: u64,
    /// The products that are judged for their words alone.
    pub worded: Bits,
    scope: Scope,
    allows_general: bool,
    /// Goods that are made for the occasion may fill a list, where that costs no download.
    takes_dedicated: bool,
    segments: Vec<bool>,
    concepts: Vec<bool>,
}

impl Reach {
    pub fn of(query: &Query, index: &Index, scope: Scope) -> Self {
        let is_whole = scope == Scope::Whole;
        let mut reach = Self {
            blocks: if is_whole && query.allows_general { u64::MAX } else { 0 },
            worded: Bits::new(index.products),
            scope,
            allows_general: query.allows_general,
            takes_dedicated: index.blocks() == 1
                && (query.occasion != Occasion::Other || query.ceremony.is_some()),
            segments: vec![false; index.segments.len()],
            concepts: vec![false; index.concepts.len()],
        };
        for hit in all_terms(query).filter(|_| is_whole).flat_map(|term| &term.text.hits) {
            reach.worded.insert(hit.product);
        }
        let is_answerable =
            query.stated().any(|(_, wish)| wish.terms.iter().any(|term| term.reaches_something(index)));
        let leads = |kind| match kind {
            WishKind::Wanted | WishKind::Liked | WishKind::Quality => true,
            WishKind::Context => !is_answerable || index.blocks() == 1,
            WishKind::Occasion | WishKind::Person | WishKind::Avoided => false,
        };
        // A red thing that is no scarf is no answer to "a red scarf".
        let main = [WishKind::Wanted, WishKind::Liked].into_iter().find(|kind| query.has(*kind));
        let main = main.filter(|_| scope == Scope::Likeliest && is_answerable);
        let mut terms = Vec::new();
        for wish in query.wishes.iter().filter(|wish| leads(wish.kind)) {
            terms.extend(&wish.terms);
            for term in wish.terms.iter().filter(|_| main.is_none_or(|main| wish.kind == main)) {
                reach.follow(term, scope, index);
            }
        }
        // Nearly anything suits a birthday that has no number.
        let is_hint = |kind| match kind {
            WishKind::Occasion => query.occasion != Occasion::Birthday || query.milestone.is_some(),
            kind => kind == WishKind::Context && !leads(kind),
        };
        for term in
            query.wishes.iter().filter(|wish| !is_whole && is_hint(wish.kind)).flat_map(|wish| &wish.terms)
        {
            reach.take_hint(term, index);
        }
        reach.blocks |= match scope {
            Scope::Likeliest => likeliest_blocks(&terms, index),
            Scope::Sure | Scope::Whole => terms.iter().fold(0, |bits, term| bits | all_blocks(term, index)),
        };
        reach
    }

    fn follow(&mut self, term: &Term, scope: Scope, index: &Index) {
        let is_stocked = |segment: &SegmentId| index.stock(*segment).products >= WELL_STOCKED;
        let least = match scope {
            Scope::Whole => f32::MIN_POSITIVE,
            Scope::Likeliest if term.names_segment && term.segments.iter().any(is_stocked) => ITS_OWN,
            Scope::Likeliest | Scope::Sure => SURE,
        };
        term.mark(least, &mut self.segments, &mut self.concepts);
        for hit in
            term.text.hits.iter().filter(|hit| scope != Scope::Whole && hit.strength.max(hit.noted) >= least)
        {
            self.worded.insert(hit.product);
        }
    }

    /// A hint decides between gifts that answer the wishes equally well, so a few blocks that are rich in it are read too.
    fn take_hint(&mut self, term: &Term, index: &Index) {
        if self.scope == Scope::Likeliest || self.allows_general {
            let mut counts = sure_hits_by_block(term, index);
            for _ in 0..BLOCKS_FOR_HINT {
                let Some(richest) = richest_of(&counts) else { break };
                (self.blocks, counts[richest]) = (self.blocks | 1 << richest, 0);
            }
        }
        for hit in term.text.hits.iter().filter(|hit| self.allows_general && is_sure(hit)) {
            self.worded.insert(hit.product);
        }
    }

    /// Whether the showcase stands in for the general gifts of the blocks.
    pub fn takes_showcase(&self) -> bool {
        self.allows_general && self.scope != Scope::Whole
    }

    /// Whether the query leads to such a product, whatever its words.
    pub fn has_sort(&self, rows: &Rows, at: usize) -> bool {
        let (tags, concepts) = rows.sort_of(at);
        let is_loose = self.scope == Scope::Whole;
        let has_segment = |tag: &Tag| self.segments[usize::from(tag.segment)] && (is_loose || tag.is_firm());
        let has_concept =
            |tag: &ConceptTag| self.concepts[usize::from(tag.concept)] && (is_loose || tag.is_firm);
        (is_loose && self.allows_general)
            || tags.iter().any(has_segment)
            || concepts.iter().any(has_concept)
            || (self.takes_dedicated && rows.row(at).dedication.is_some())
    }
}

fn is_sure(hit: &Hit) -> bool {
    hit.strength >= SURE || hit.noted >= SURE
}

/// The blocks that have plenty for each term. A product that meets two wishes is in the blocks of one of them.
fn likeliest_blocks(terms: &[&Term], index: &Index) -> u64 {
    let mut blocks = terms.iter().fold(0, |blocks, term| blocks | term.homes(index));
    for term in terms.iter().filter(|term| !term.names_segment || term.homes(index) == 0) {
        blocks |= blocks_with_enough_hits(term, index, blocks).unwrap_or_else(|| all_blocks(term, index));
    }
    let reached = terms.iter().filter(|_| index.promoted != 0).map(|term| all_blocks(term, index));
    reached.fold(blocks, |blocks, reached| blocks | (index.promoted & reached))
}

/// Those blocks, and as many of the richest others as it takes. It gives `None` if the whole catalog has too few.
fn blocks_with_enough_hits(term: &Term, index: &Index, mut blocks: u64) -> Option<u64> {
    let mut counts = sure_hits_by_block(term, index);
    let chosen = counts.iter_mut().enumerate().filter(|(block, _)| blocks >> block & 1 == 1);
    let mut hits: usize = chosen.map(|(_, count)| std::mem::take(count)).sum();
    while hits < LIKELY_ENOUGH_HITS {
        let richest = richest_of(&counts)?;
        hits += std::mem::take(&mut counts[richest]);
        blocks |= 1 << richest;
    }
    Some(blocks)
}

fn sure_hits_by_block(term: &Term, index: &Index) -> [usize; Index::MOST_BLOCKS] {
    let mut counts = [0; Index::MOST_BLOCKS];
    for hit in term.text.hits.iter().filter(|hit| is_sure(hit)) {
        counts[(hit.product / index.block_size) as usize] += 1;
    }
    counts
}

fn richest_of(counts: &[usize]) -> Option<usize> {
    (0..counts.len()).filter(|block| counts[*block] > 0).max_by_key(|block| counts[*block])
}

fn all_blocks(term: &Term, index: &Index) -> u64 {
    let (mut sure, mut any, mut count) = (0, 0, 0);
    for hit in &term.text.hits {
        let block = 1 << (hit.product / index.block_size);
        if is_sure(hit) {
            (sure, count) = (sure | block, count + 1);
        }
        if hit.strength + hit.noted > 0.0 {
            any |= block;
        }
    }
    term.blocks_without_text(index) | if count >= ENOUGH_HITS { sure } else { any }
}
