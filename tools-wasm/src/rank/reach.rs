//! Where a query's wishes lead, so that the other products are never judged and their blocks never fetched.

use giftgenius_catalog::{Index, Row};
use giftgenius_contract::Occasion;

use super::query::Query;
use crate::bits::Bits;
use crate::search::{Exclusion, Term, WishKind};

/// With this many sure hits, a block that only mentions a word is not worth its download.
const ENOUGH_HITS: usize = 200;
/// The strength of a tag, or of anything surer.
const SURE_HIT: f32 = 0.6;

pub(super) struct Reach {
    /// A bit for each block that has to be read.
    pub blocks: u64,
    /// The products in which any term has a hit, those of the exclusions included.
    pub products: Bits,
    /// Goods that are made for the occasion may fill a list, where that costs no download.
    takes_dedicated: bool,
    segments: Vec<bool>,
    concepts: Vec<bool>,
}

impl Reach {
    pub fn of(query: &Query, index: &Index) -> Self {
        let (segments, concepts) = (vec![false; index.segments.len()], vec![false; index.concepts.len()]);
        let takes_dedicated =
            index.blocks() == 1 && (query.occasion != Occasion::Other || query.ceremony.is_some());
        let mut reach = Self {
            blocks: if query.allows_general { u64::MAX } else { 0 },
            products: Bits::new(index.products),
            takes_dedicated,
            segments,
            concepts,
        };
        let terms = query.wishes.iter().flat_map(|wish| &wish.terms);
        for hit in terms
            .chain(query.rules.exclusions.iter().flat_map(Exclusion::terms))
            .flat_map(|term| &term.text.hits)
        {
            reach.products.insert(hit.product);
        }
        let is_answerable =
            query.stated().any(|(_, wish)| wish.terms.iter().any(|term| term.reaches_something(index)));
        for wish in &query.wishes {
            let leads = match wish.kind {
                WishKind::Wanted | WishKind::Liked | WishKind::Quality => true,
                WishKind::Context => !is_answerable || index.blocks() == 1,
                WishKind::Occasion | WishKind::Person | WishKind::Avoided => false,
            };
            for term in wish.terms.iter().filter(|_| leads) {
                term.mark(&mut reach.segments, &mut reach.concepts);
                reach.blocks |= term.blocks_without_text(index) | text_blocks(term, index);
            }
        }
        reach
    }

    /// In a large catalog, the blocks that have plenty for each word that was asked for, if those are fewer than all it reaches.
    ///
    /// A product that meets two wishes is in the blocks of one of them.
    pub fn likeliest_blocks(&self, query: &Query, index: &Index) -> Option<u64> {
        if index.homes.is_empty() || query.allows_general {
            return None;
        }
        let terms = || query.stated().flat_map(|(_, wish)| &wish.terms);
        let mut blocks = terms().fold(index.promoted, |blocks, term| blocks | term.homes(index));
        for term in terms().filter(|term| !term.names_segment || term.homes(index) == 0) {
            blocks |= blocks_with_enough_hits(term, index, blocks)
                .unwrap_or_else(|| term.blocks_without_text(index) | text_blocks(term, index));
        }
        Some(blocks & self.blocks).filter(|blocks| ![0, self.blocks].contains(blocks))
    }

    /// Whether the query leads to such a product, whatever its words.
    pub fn has_sort(&self, row: &Row) -> bool {
        (self.takes_dedicated && row.dedication.is_some())
            || row.tags.iter().any(|tag| self.segments[usize::from(tag.segment)])
            || row.concepts.iter().any(|tag| self.concepts[usize::from(tag.concept)])
    }
}

/// Those blocks, and as many of the richest others as it takes. It gives `None` if the whole catalog has too few.
fn blocks_with_enough_hits(term: &Term, index: &Index, mut blocks: u64) -> Option<u64> {
    let mut counts = [0; Index::MOST_BLOCKS];
    for hit in term.text.hits.iter().filter(|hit| hit.strength.max(hit.noted) >= SURE_HIT) {
        counts[(hit.product / index.block_size) as usize] += 1;
    }
    loop {
        let is_chosen = |block: &usize| blocks >> block & 1 == 1;
        if (0..counts.len()).filter(is_chosen).map(|block| counts[block]).sum::<usize>() >= ENOUGH_HITS {
            return Some(blocks);
        }
        let others = (0..counts.len()).filter(|block| !is_chosen(block) && counts[*block] > 0);
        blocks |= 1 << others.max_by_key(|block| counts[*block])?;
    }
}

fn text_blocks(term: &Term, index: &Index) -> u64 {
    let strengths = || term.text.hits.iter().map(|hit| (hit.product, hit.strength.max(hit.noted)));
    let least = if strengths().filter(|(_, strength)| *strength >= SURE_HIT).count() >= ENOUGH_HITS {
        SURE_HIT
    } else {
        f32::MIN_POSITIVE
    };
    strengths()
        .filter(|(_, strength)| *strength >= least)
        .fold(0, |bits, (product, _)| bits | 1 << (product / index.block_size))
}
