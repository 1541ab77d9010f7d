//! Counts what could be offered, and what was left out and why.

use giftgenius_catalog::Index;

use super::candidate::{Candidate, Ranking};
use super::survey::Obstacle;
use crate::bits::Bits;

/// Counts near-duplicates once.
pub(super) struct Tally {
    ranking: Ranking,
    /// The families among the candidates, the matches, and the matches below the budget.
    families: [Bits; 3],
    /// Each match above the budget, as its family and its price.
    dear: Vec<(u32, u64)>,
}

impl Tally {
    pub fn new(index: &Index) -> Self {
        Self {
            ranking: Ranking::default(),
            families: [(); 3].map(|()| Bits::new(index.products)),
            dear: Vec::new(),
        }
    }

    pub fn count(&mut self, candidate: &Candidate, obstacle: Option<Obstacle>, is_match: bool) {
        let Candidate { family, price, serves, .. } = *candidate;
        let mut is_new = |among: usize| usize::from(family == 0 || self.families[among].insert(family));
        self.ranking.served |= serves;
        match obstacle {
            None if candidate.is_worth_showing() => {
                self.ranking.candidates += is_new(0);
                self.ranking.matches += if is_match { is_new(1) } else { 0 };
            }
            Some(Obstacle::Seen) if is_match => self.ranking.seen += 1,
            Some(Obstacle::RuledOut) if is_match => self.ranking.ruled_out += 1,
            Some(Obstacle::TooCheap) if is_match => self.ranking.too_cheap += is_new(2),
            Some(Obstacle::TooDear) if is_match => self.dear.push((family, price)),
            _ => {}
        }
    }

    pub fn finish(mut self) -> Ranking {
        self.dear.retain(|(family, _)| !self.families[1].has(*family));
        self.dear.sort_unstable();
        self.dear.dedup_by(|next, kept| next.0 != 0 && next.0 == kept.0);
        Ranking { too_dear: self.dear.into_iter().map(|(_, price)| price).collect(), ..self.ranking }
    }
}
