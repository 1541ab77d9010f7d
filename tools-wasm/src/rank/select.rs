//! Picks a list from the candidates, one gift at a time, so that each interest shows and no two gifts are alike.

use giftgenius_catalog::Index;
use giftgenius_contract::output::Fit;
use giftgenius_language::SegmentId;

use super::shelves::Shelf;
use super::survey::{Survey, Tally, is_taken};
use super::{Candidate, Query, WEIGHTS};

/// The best gift of each shelf.
pub(super) struct Pool {
    gifts: Vec<(Shelf, Candidate)>,
    /// For each, its standing when it was last looked at. A pick only ever lowers a standing.
    ceilings: Vec<u64>,
    /// By interest, how many gifts the list has for it.
    shown: Vec<u8>,
}

impl Pool {
    pub fn new(query: &Query, shelves: usize) -> Self {
        // An interest that only widens another has no claim to a place of its own.
        let shown = query.interests.iter().map(|interest| u8::from(interest.weight < 1.0)).collect();
        Self { gifts: Vec::with_capacity(shelves), ceilings: Vec::with_capacity(shelves), shown }
    }

    pub fn add(&mut self, shelf: Shelf, gift: &Candidate) {
        self.ceilings.push(standing(gift, claim(gift, &self.shown), 1.0));
        self.gifts.push((shelf, *gift));
    }

    /// Best first.
    pub fn choose(mut self, index: &Index, survey: &Survey, limit: usize) -> Vec<Candidate> {
        let mut picks: Vec<Candidate> = Vec::with_capacity(limit);
        while picks.len() < limit {
            let (mut best, mut highest) = (None, 0);
            for (at, ceiling) in self.ceilings.iter_mut().enumerate() {
                if *ceiling <= highest {
                    continue;
                }
                let (shelf, gift) = &mut self.gifts[at];
                let claim = claim(gift, &self.shown);
                *ceiling = standing(gift, claim, 1.0).min(*ceiling);
                if *ceiling <= highest {
                    continue;
                }
                if is_taken(index, &picks, gift.product) {
                    let Some(next) = survey.best_of(*shelf, &picks, &mut Tally::default()) else {
                        *ceiling = 0;
                        continue;
                    };
                    *gift = next;
                }
                *ceiling = standing(gift, claim, variety(index, gift, &picks));
                if *ceiling > highest {
                    (best, highest) = (Some(*gift), *ceiling);
                }
            }
            let Some(pick) = best else { break };
            for interest in served(&pick) {
                self.shown[interest] += 1;
            }
            picks.insert(picks.partition_point(|earlier| earlier.rank >= pick.rank), pick);
        }
        picks
    }
}

/// Orders gifts by their value to the list, and equal ones by position. Positive floats sort as their bits do.
fn standing(gift: &Candidate, claim: f32, variety: f32) -> u64 {
    u64::from((gift.rank * claim * variety).to_bits()) << 32 | u64::from(!gift.product)
}

fn served(candidate: &Candidate) -> impl Iterator<Item = usize> {
    let bits = candidate.serves;
    (0..(u128::BITS - bits.leading_zeros()) as usize).filter(move |at| bits >> at & 1 == 1)
}

/// How much the list still wants a gift for this candidate's interests.
fn claim(candidate: &Candidate, shown: &[u8]) -> f32 {
    let fading = |count: u8| 1.0 / (1.0 + WEIGHTS.interest_fade * f32::from(count));
    match (candidate.fit(), served(candidate).map(|interest| shown[interest]).min()) {
        (Fit::Direct, Some(0)) => WEIGHTS.unshown_interest,
        (Fit::Direct, Some(count)) => fading(count),
        // Anything less than a match waits until the matches have run out.
        (Fit::Related, Some(count)) => fading(count) * WEIGHTS.filler,
        _ => WEIGHTS.filler * WEIGHTS.filler,
    }
}

fn variety(index: &Index, candidate: &Candidate, picks: &[Candidate]) -> f32 {
    // Going by the answering tag keeps a stray product from winning for being different.
    let main = |gift: &Candidate| {
        gift.best
            .and_then(|best| best.tag)
            .or(index.tags(gift.product).first().copied())
            .map(|tag| tag.segment)
    };
    let top = |segment: SegmentId| index.taxonomy[segment].ancestors.last().copied().unwrap_or(segment);
    let kind = |product: u32| index.entries[product as usize].kind;
    let is_itself = |gift: &Candidate| main(gift) == index.tags(gift.product).first().map(|tag| tag.segment);
    let is_general = candidate.best.is_none();
    let likeness = |pick: &Candidate| match (main(pick), main(candidate)) {
        (Some(a), Some(b)) if is_general && top(a) == top(b) => {
            WEIGHTS.same_department.powi(if a == b { 2 } else { 1 })
        }
        (a, b) if a != b => 1.0,
        _ if kind(pick.product) == kind(candidate.product) || !is_itself(candidate) => {
            WEIGHTS.same_segment * WEIGHTS.same_kind
        }
        _ => WEIGHTS.same_segment,
    };
    picks.iter().map(likeness).product::<f32>().max(if is_general { 0.0 } else { WEIGHTS.variety_floor })
}
