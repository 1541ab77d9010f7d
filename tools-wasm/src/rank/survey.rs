//! Goes through the shelves that a query reaches: finds the best gift of each, and counts the rest.

use giftgenius_catalog::Index;
use giftgenius_contract::output::Fit;

use super::bits::Bits;
use super::score::Scorer;
use super::shelves::{Member, Shelf, Shelves};
use super::{Candidate, Query, Ranking, Target};

pub(super) struct Survey<'a> {
    index: &'a Index,
    shelves: &'a Shelves,
    query: &'a Query,
    scorer: Scorer<'a>,
    with_keyword: Bits,
    /// Without any, the products of a shelf need no checks of their own.
    has_exceptions: bool,
}

/// Counts near-duplicates once. By default it has no room to remember any.
#[derive(Default)]
pub(super) struct Tally {
    pub ranking: Ranking,
    offered_families: Bits,
    cheap_families: Bits,
    /// For each family, its position in `ranking.too_dear` plus one.
    dear_places: Vec<u32>,
}

impl Tally {
    pub fn new(index: &Index) -> Self {
        // Families are numbered from 1, and each has at least two members.
        let end = index.entries.len() / 2 + 1;
        let (offered_families, cheap_families) = (Bits::new(end), Bits::new(end));
        Self { ranking: Ranking::default(), offered_families, cheap_families, dear_places: vec![0; end] }
    }

    fn count_dear(&mut self, family: u32, price: u64) {
        let prices = &mut self.ranking.too_dear;
        match self.dear_places.get_mut(family as usize).filter(|_| family != 0) {
            Some(&mut place @ 1..) => prices[place as usize - 1] = prices[place as usize - 1].min(price),
            Some(place) => {
                prices.push(price);
                *place = prices.len() as u32;
            }
            None => prices.push(price),
        }
    }
}

impl<'a> Survey<'a> {
    pub fn new(index: &'a Index, shelves: &'a Shelves, query: &'a Query) -> Self {
        let mut with_keyword = Bits::new(index.entries.len());
        for interest in query.interests.iter().filter(|it| matches!(it.target, Target::Keyword { .. })) {
            interest.mark_products(index, &mut with_keyword);
        }
        let scorer = Scorer::new(index, &shelves.themed, query);
        Self { index, shelves, query, scorer, with_keyword, has_exceptions: query.rules.names_products() }
    }

    /// Visits each shelf that some interest can reach.
    pub fn each_shelf(&self, visit: &mut dyn FnMut(Shelf)) {
        let firsts = &self.shelves.firsts;
        let mut reached = Bits::new(self.index.entries.len());
        let reached = if self.query.allows_general {
            firsts
        } else {
            for interest in &self.query.interests {
                interest.mark_products(self.index, &mut reached);
            }
            &reached
        };
        firsts.each_shared(reached, &mut |first| visit(Shelf::Alike(first)));
        self.with_keyword.each_shared(&self.with_keyword, &mut |product| visit(Shelf::Alone(product)));
    }

    /// The shelf's best gift that can be offered beside these picks. Among equals it is the first.
    pub fn best_of(&self, shelf: Shelf, picks: &[Candidate], tally: &mut Tally) -> Option<Candidate> {
        let Self { index, query, has_exceptions, .. } = *self;
        let (Shelf::Alike(first) | Shelf::Alone(first)) = shelf;
        let is_alone = matches!(shelf, Shelf::Alone(_));
        let mut best = self.scorer.judge(first, is_alone)?;
        let (worth, lowest) = (std::mem::take(&mut best.score), best.lowest_score());
        let is_match = best.fit() == Fit::Direct || query.interests.is_empty();
        let is_allowed = query.rules.allow_such(index, first);

        let members = if is_alone { &[Member::new(index, first)] } else { self.shelves.headed_by(first) };
        for member in members {
            let Member { product, family, .. } = *member;
            if (!is_alone && self.with_keyword.has(product))
                || query.rules.original.is_some_and(|original| are_duplicates(index, original, product))
                || (!picks.is_empty() && is_taken(index, picks, product))
            {
                continue;
            }
            let price = member.cheapest_from(index, query.budget.min, query.now);
            let score = worth * self.scorer.price_factor(price.unwrap_or(query.budget.min));
            if score < lowest {
                continue;
            }
            match price {
                _ if has_exceptions && query.rules.was_seen(product, family) => {
                    tally.ranking.seen += usize::from(is_match);
                }
                _ if !is_allowed || (has_exceptions && query.rules.avoids(product)) => {
                    tally.ranking.ruled_out += usize::from(is_match);
                }
                Some(price) if price <= query.budget.max => {
                    tally.ranking.candidates +=
                        usize::from(family == 0 || tally.offered_families.insert(family));
                    if score > best.score {
                        (best.product, best.price, best.score) = (product, price, score);
                    }
                }
                _ if !is_match => {}
                Some(price) => tally.count_dear(family, price),
                None => {
                    tally.ranking.too_cheap +=
                        usize::from(family == 0 || tally.cheap_families.insert(family));
                }
            }
        }
        if best.score < lowest {
            return None;
        }
        tally.ranking.matched |= if is_match { best.serves } else { 0 };
        best.rank = self.scorer.rank(&best);
        Some(best)
    }
}

/// Whether the product, or a near-duplicate of it, is among the picks.
pub(super) fn is_taken(index: &Index, picks: &[Candidate], product: u32) -> bool {
    picks.iter().any(|pick| are_duplicates(index, pick.product, product))
}

fn are_duplicates(index: &Index, one: u32, other: u32) -> bool {
    let family = |product: u32| index.entries[product as usize].family;
    one == other || (family(one) != 0 && family(one) == family(other))
}
