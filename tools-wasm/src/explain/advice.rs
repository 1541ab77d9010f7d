//! What the shopper could do next.

use giftgenius_contract::output::Fit;

use crate::rank::{Query, Ranking, Target};
use crate::request::{PriceRange, Session};

/// A budget this much larger, in percent, still counts as slightly larger.
const STRETCH_PERCENT: u64 = 20;

/// A few sentences, and the budget that they suggest.
pub(crate) fn advise(
    session: &Session,
    query: &Query,
    ranking: &Ranking,
) -> (Vec<String>, Option<PriceRange>) {
    let messages = session.messages;
    let amount = |minor| messages.money(&session.store.money(minor));
    let has = |fit| ranking.picks.iter().any(|pick| pick.fit() == fit);
    let has_matches = has(Fit::Direct) || (has(Fit::General) && query.interests.is_empty());
    let stretched = round_up(query.budget.max.saturating_add(query.budget.max / 100 * STRETCH_PERCENT));
    let within_stretch = ranking.affordable_at(stretched);
    let more = ranking.candidates - ranking.picks.len();

    let mut sentences = Vec::new();
    let mut suggested = None;
    if has_matches || has(Fit::General) {
        sentences.extend(missing(session, query, ranking));
    }
    if has(Fit::Related) && !has_matches {
        sentences.push(messages.say("advice_related", &[]));
    }
    let next_step = if ranking.too_cheap > 0 && (!has_matches || ranking.picks.len() < query.limit) {
        suggested = Some(PriceRange { min: 0, ..query.budget });
        messages.count("advice_lower", ranking.too_cheap, "")
    } else if let Some(&cheapest) = ranking.too_dear.iter().filter(|_| !has_matches).min() {
        let max = round_up(cheapest);
        suggested = Some(PriceRange { max, ..query.budget });
        match ranking.seen {
            0 => messages.say("advice_cheapest", &[("amount", &amount(cheapest))]),
            _ => messages.count("advice_raise", ranking.affordable_at(max), &amount(max)),
        }
    } else if has(Fit::General) && !has(Fit::Direct) {
        messages.say("advice_general", &[])
    } else if within_stretch > 0 {
        suggested = Some(PriceRange { max: stretched, ..query.budget });
        messages.count("advice_raise", within_stretch, &amount(stretched))
    } else if has_matches && more > 0 {
        messages.count("advice_more", more, "")
    } else {
        let key = match ranking {
            _ if has_matches => "advice_complete",
            Ranking { seen: 1.., .. } if ranking.picks.is_empty() => "advice_exhausted",
            Ranking { ruled_out: 1.., .. } if ranking.picks.is_empty() => "advice_ruled_out",
            _ if ranking.picks.is_empty() => "advice_none",
            _ => return (sentences, None),
        };
        messages.say(key, &[])
    };
    sentences.push(next_step);
    (sentences, suggested)
}

/// Names the interests and names that no gift answers.
fn missing(session: &Session, query: &Query, ranking: &Ranking) -> Option<String> {
    let names = query.interests.iter().enumerate().filter_map(|(at, interest)| match &interest.target {
        Target::Keyword { words, hits, sharpens: 1.., .. } => hits.is_empty().then_some(words.as_str()),
        _ if ranking.matched >> at & 1 == 1 || ranking.seen > 0 => None,
        Target::Keyword { words, .. } => Some(words.as_str()),
        Target::Segment { id, .. } => Some(session.label(*id)),
    });
    let quoted: Vec<_> = names.take(3).map(|name| session.messages.quote(name)).collect();
    (!quoted.is_empty()).then(|| session.messages.say("advice_missing", &[("what", &quoted.join(", "))]))
}

/// The next amount with two significant digits, the second 0 or 5 where that adds little: 57.40 gives 60.
fn round_up(minor: u64) -> u64 {
    let unit = 10_u64.pow(minor.max(1).ilog10().saturating_sub(1));
    let step = if minor / unit >= 20 { unit * 5 } else { unit };
    minor.div_ceil(step).saturating_mul(step)
}
