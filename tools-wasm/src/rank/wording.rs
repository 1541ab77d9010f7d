//! Tells which products have the same hits for a query's terms, and so can share a judgement.

use super::query::Query;
use crate::search::{Exclusion, Hit, Term};

/// The terms of the wishes and of the exclusions.
pub(super) fn all_terms(query: &Query) -> impl Iterator<Item = &Term> {
    let wished = query.wishes.iter().flat_map(|wish| &wish.terms);
    wished.chain(query.rules.exclusions.iter().flat_map(Exclusion::terms))
}

/// Walks through each term's hits, beside products that come in the order of their numbers.
pub(super) struct Wording<'a> {
    /// By term, the hits that are still ahead, and that of the present product.
    terms: Vec<(&'a [Hit], Option<&'a Hit>)>,
    /// Whether the present product has any hit.
    pub has_text: bool,
}

impl<'a> Wording<'a> {
    pub fn new(query: &'a Query) -> Self {
        let hits = all_terms(query).map(|term| &term.text.hits[..]).filter(|hits| !hits.is_empty());
        Self { terms: hits.map(|hits| (hits, None)).collect(), has_text: false }
    }

    /// Moves on to a product. Gives whether its hits are those of the one before.
    pub fn move_to(&mut self, product: u32) -> bool {
        let mut is_same = true;
        self.has_text = false;
        for (ahead, present) in &mut self.terms {
            while let [passed, rest @ ..] = *ahead
                && passed.product < product
            {
                *ahead = rest;
            }
            let own = ahead.first().filter(|hit| hit.product == product);
            is_same &= match (own, *present) {
                (Some(own), Some(last)) => own.is_like(last),
                (own, last) => own.is_none() && last.is_none(),
            };
            (*present, self.has_text) = (own, self.has_text || own.is_some());
        }
        is_same
    }
}
