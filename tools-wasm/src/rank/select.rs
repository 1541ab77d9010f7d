//! Picks a list from the candidates, one gift at a time, so that each interest shows and no two gifts are alike.

use giftgenius_catalog::Index;
use giftgenius_contract::output::Fit;
use giftgenius_language::SegmentId;

use super::{Candidate, Query, WEIGHTS};

pub(super) fn choose(index: &Index, query: &Query, mut pool: Vec<Candidate>) -> Vec<Candidate> {
    let mut picks: Vec<Candidate> = Vec::with_capacity(query.limit);
    // An interest that only widens another has no claim to a place of its own.
    let mut shown: Vec<u8> = query.interests.iter().map(|interest| u8::from(interest.weight < 1.0)).collect();
    while picks.len() < query.limit {
        let mut best: Option<(usize, f32)> = None;
        for (at, candidate) in pool.iter().enumerate() {
            let claimed = candidate.rank * claim(candidate, &shown);
            // Variety only lowers a value, so most candidates need no closer look.
            if best.is_none_or(|(_, value)| claimed > value) {
                let value = claimed * variety(index, candidate, &picks);
                best = best.filter(|(_, best)| *best >= value).or(Some((at, value)));
            }
        }
        let Some((at, _)) = best else { break };
        let pick = pool.remove(at);
        let family = index.entries[pick.product as usize].family;
        pool.retain(|other| family == 0 || index.entries[other.product as usize].family != family);
        for interest in served(&pick) {
            shown[interest] += 1;
        }
        let place = picks.partition_point(|earlier| earlier.rank >= pick.rank);
        picks.insert(place, pick);
    }
    picks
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
