//! What the shop's own orders add to the ranking. They settle only what the request leaves open, and change no score.
//!
//! The numbers here are in the units of [`Candidate::rank`].

use giftgenius_catalog::{Row, Traits};
use giftgenius_contract::output::Fit;

use super::candidate::Candidate;
use super::judge::Judgement;

/// A best-seller's lead when nothing is known. It outweighs a gift's general appeal, and not a price that misses the budget.
const BEST_SELLER_LEAD: f32 = 0.35;
/// The lead of an alternative that is often bought with the gift.
const COMPANION_LEAD: f32 = 0.8;
/// Two gifts answer a request equally well when they differ by less than this.
const AS_GOOD: f32 = 0.05;
/// A gift stays this far behind a better answer, so that a list's wish for variety cannot close the gap.
const DISTANCE: f32 = 0.4;

/// What decides whether sales may move a gift.
#[derive(Debug, Clone, Copy)]
pub(super) struct SalesStanding {
    /// It is a best-seller, and nothing that was said speaks against it.
    pub may_rise: bool,
    /// How well it answers all that was said, from 0 up.
    answer: f32,
}

impl SalesStanding {
    pub fn of(row: &Row, judgement: &Judgement) -> Self {
        let Judgement { measures, standing, evidence, .. } = judgement;
        let against = measures.wrong_age
            + measures.beyond_child
            + measures.other_gender
            + measures.unusual_gender
            + measures.made_for_other_occasion
            + measures.made_for_someone_else
            + measures.supplies;
        let wishes = evidence + standing.met + standing.hinted + measures.further_likings + measures.free_of;
        let dedication = measures.made_for_occasion + measures.made_for_them + measures.made_for_age;
        Self {
            may_rise: row.entry.traits.any(Traits::BEST_SELLER) && against <= 0.0,
            answer: wishes + dedication,
        }
    }
}

/// Moves best-sellers up as far as the request is open, and never past a gift that answers it better.
pub(super) fn lift_best_sellers(candidates: &mut [Candidate], standings: &[SalesStanding], openness: f32) {
    let rising: Vec<usize> = (0..standings.len()).filter(|&at| standings[at].may_rise).collect();
    if rising.is_empty() || openness <= 0.0 {
        return;
    }
    let weakest = rising.iter().map(|&at| standings[at].answer).fold(f32::MAX, f32::min);
    let rivals = candidates.iter().zip(standings).map(|(rival, standing)| (rival.rank, standing.answer));
    let rivals: Vec<(f32, f32)> = rivals.filter(|(_, answer)| *answer > weakest + AS_GOOD).collect();
    for at in rising {
        let (own_rank, own_answer) = (candidates[at].rank, standings[at].answer);
        let better =
            rivals.iter().filter(|(rank, answer)| *rank >= own_rank && *answer > own_answer + AS_GOOD);
        let lifted = own_rank + BEST_SELLER_LEAD * openness;
        candidates[at].rank = better.map(|(rank, _)| rank - DISTANCE).fold(lifted, f32::min).max(own_rank);
    }
}

/// Among the alternatives to a gift, moves up those that are often bought with it. A related idea never passes a match.
pub(super) fn lift_companions(candidates: &mut [Candidate], companions: &[u32]) {
    let matches = candidates.iter().filter(|candidate| candidate.fit == Fit::Direct);
    let weakest_match = matches.map(|candidate| candidate.rank).fold(f32::MAX, f32::min);
    for candidate in candidates.iter_mut().filter(|candidate| companions.contains(&candidate.product)) {
        let ceiling = if candidate.fit == Fit::Direct { f32::MAX } else { weakest_match - DISTANCE };
        candidate.rank = (candidate.rank + COMPANION_LEAD).min(ceiling).max(candidate.rank);
    }
}
