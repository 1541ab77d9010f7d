//! Picks a list from the candidates, one gift at a time, so that each wish shows and an open request gets variety.
//!
//! The numbers here are in the units of [`Candidate::rank`], where 1 makes a gift about three times as likely.

use giftgenius_contract::output::Fit;

use super::candidate::Candidate;
use super::query::Query;
use super::slots::Slots;
use crate::search::WishKind;

/// Enough to put a promoted match before every other gift, while its promotion has a place left.
const PROMOTED_LEAD: f32 = 100.0;
/// The lead of a gift for a wish that the list does not show yet.
const UNSHOWN_WISH: f32 = 4.0;
/// What a wish's claim loses with each gift shown for it.
const WISH_FADE: f32 = 0.45;
/// The lead of a match over a gift that is none, so that variety never displaces one.
const MATCH_LEAD: f32 = 1.0;
/// What a gift loses for each earlier one of the same department, segment and kind, when the request is open.
const SAMENESS: [f32; 3] = [0.08, 0.15, 0.15];
/// The share of that for a liking. A wanted thing has none: five hoodies are right when a hoodie was asked for.
const SAMENESS_FOR_LIKING: f32 = 0.2;
/// What another colour or size of a gift in the list loses. It then follows the other matches, and precedes the rest.
const REPEAT: f32 = 0.9;
/// A wish this much less rare than another has no claim to a place of its own.
const LEAST_CLAIM: f32 = 0.5;

/// Best first.
pub(super) fn select(
    candidates: &[Candidate],
    query: &Query,
    openness: f32,
    mut slots: Slots,
) -> Vec<Candidate> {
    let claiming = if query.has(WishKind::Wanted) { WishKind::Wanted } else { WishKind::Liked };
    let rivals = || query.wishes.iter().take(64).enumerate().filter(|(_, wish)| wish.kind == claiming);
    let rarest = rivals().map(|(_, wish)| wish.rarity()).fold(0.0, f32::max);
    let claims: Vec<usize> =
        rivals().filter(|(_, wish)| wish.rarity() >= rarest * LEAST_CLAIM).map(|(at, _)| at).collect();
    let variety = if claiming == WishKind::Wanted { 0.0 } else { openness.max(SAMENESS_FOR_LIKING) };

    let mut picks: Vec<Candidate> = Vec::with_capacity(query.limit);
    while picks.len() < query.limit {
        let shown_for = |wish: usize| picks.iter().filter(|pick| pick.serves >> wish & 1 == 1).count();
        let shown: Vec<(usize, usize)> = claims.iter().map(|&wish| (wish, shown_for(wish))).collect();
        let (mut best, mut highest) = (None, f32::MIN);
        let has_unshown = shown.len() > 1 && shown.iter().any(|(_, count)| *count == 0);
        let highest_claim = if has_unshown { UNSHOWN_WISH } else { 0.0 };
        for candidate in candidates {
            let highest_claim = highest_claim + if candidate.fit == Fit::Direct { MATCH_LEAD } else { 0.0 };
            if candidate.promotions == 0 && candidate.rank + highest_claim <= highest {
                continue;
            }
            let promotion = slots.free(candidate.promotions);
            let lead = if promotion.is_some() { PROMOTED_LEAD } else { 0.0 };
            let ceiling = candidate.rank + lead + claim(candidate, &shown, picks.len());
            if ceiling <= highest {
                continue;
            }
            let mut repeated = picks.iter().filter(|pick| are_duplicates(pick, candidate)).peekable();
            let is_repeat = repeated.peek().is_some();
            if repeated.any(|pick| {
                pick.product == candidate.product
                    || !(pick.may_repeat && candidate.may_repeat)
                    || candidate.fit == Fit::General
            }) {
                continue;
            }
            let standing = ceiling
                - if is_repeat { REPEAT + lead } else { 0.0 }
                - variety * picks.iter().map(|pick| sameness(pick, candidate)).sum::<f32>();
            if standing > highest {
                (best, highest) = (Some((*candidate, promotion.filter(|_| !is_repeat))), standing);
            }
        }
        let Some((mut pick, promotion)) = best else { break };
        if let Some(promotion) = promotion {
            slots.take(promotion);
            (pick.is_pinned, pick.rank) = (true, pick.rank + PROMOTED_LEAD);
        }
        picks.insert(picks.partition_point(|earlier| earlier.rank >= pick.rank), pick);
    }
    picks
}

/// How much the list still wants this candidate. `shown` has each claiming wish, and how many gifts it has.
fn claim(candidate: &Candidate, shown: &[(usize, usize)], picks: usize) -> f32 {
    let own =
        shown.iter().filter(|(wish, _)| candidate.serves >> wish & 1 == 1).map(|(_, count)| *count).min();
    let by_wish = match own {
        _ if shown.len() < 2 => 0.0,
        Some(0) => UNSHOWN_WISH,
        count => -WISH_FADE * count.unwrap_or(picks) as f32,
    };
    by_wish + if candidate.fit == Fit::Direct { MATCH_LEAD } else { 0.0 }
}

fn sameness(one: &Candidate, other: &Candidate) -> f32 {
    let shared = one.sort.iter().zip(other.sort).take_while(|(own, other)| *own == other).count();
    SAMENESS[..shared].iter().sum()
}

fn are_duplicates(one: &Candidate, other: &Candidate) -> bool {
    one.product == other.product || (one.family != 0 && one.family == other.family)
}
