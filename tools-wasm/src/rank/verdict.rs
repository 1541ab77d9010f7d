//! Why a ranking did or did not pick one product.

use giftgenius_catalog::Traits;
use serde::Serialize;

use super::candidate::Ranking;
use super::query::Query;
use super::survey::{Obstacle, survey};
use crate::loaded::{Halt, LoadedCatalog};

/// Where a product stands for one request.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[expect(missing_docs, reason = "`Display` describes each")]
pub enum Verdict {
    Shown { place: usize, reason: String },
    NotInCatalog,
    NoGift,
    Spare,
    Over,
    Unrelated,
    ForAnother,
    NotForMinors,
    Intimate,
    Undeliverable,
    Avoided,
    Seen,
    TooDear,
    TooCheap,
    OtherGender,
    Unlikely,
    NearDuplicate { of: String },
    Outranked { place: usize, candidates: usize },
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(match self {
            Self::Shown { place, reason } => return write!(out, "It is in place {place}. {reason}"),
            Self::NearDuplicate { of } => {
                return write!(out, "It is nearly the same as {of:?}, which is shown.");
            }
            Self::Outranked { place, candidates } => {
                return write!(out, "It could be offered, and comes in place {place} of {candidates}.");
            }
            Self::NotInCatalog => {
                "It is not in the catalog: it was left out at the import, or has another id."
            }
            Self::NoGift => "It was taken for a fee or a service, which nobody gives. A pin brings it back.",
            Self::Spare => {
                "It was taken for a spare part or an expansion, which is offered only when asked for."
            }
            Self::Over => "It is an event that is over.",
            Self::Unrelated => "Neither its words nor its interests answer the request.",
            Self::ForAnother => "It is made for another occasion, person or age.",
            Self::NotForMinors => "The recipient is too young for it.",
            Self::Intimate => "It is intimate or adult goods, which this request does not allow.",
            Self::Undeliverable => "It does not arrive in the way that was asked for.",
            Self::Avoided => "The request rules it out.",
            Self::Seen => "The shopper has seen or dismissed it.",
            Self::TooDear => "It costs more than the budget.",
            Self::TooCheap => "It costs less than the budget's minimum.",
            Self::OtherGender => "It is made for another gender, and the shop has gifts that are not.",
            Self::Unlikely => "It touches the request too faintly to be shown.",
        })
    }
}

/// Why a product is not among the ranking's picks.
pub(crate) fn why_missing(
    catalog: &LoadedCatalog,
    query: &Query,
    ranking: &Ranking,
    product: u32,
) -> Result<Verdict, Halt> {
    let row = catalog.row(product)?;
    if query.rules.ignores(product, &row, query.now) {
        return Ok(match () {
            () if row.ends.is_some_and(|ends| ends <= query.now) => Verdict::Over,
            () if row.entry.traits.any(Traits::NO_GIFT) => Verdict::NoGift,
            () => Verdict::Spare,
        });
    }
    if let Some(own) = ranking.pool.iter().find(|candidate| candidate.product == product) {
        if let Some(twin) = ranking.picks.iter().find(|pick| own.family != 0 && pick.family == own.family) {
            let title = catalog.show(&[twin.product], "")?.pop().map(|shown| shown.record.title);
            return Ok(Verdict::NearDuplicate { of: title.unwrap_or_default() });
        }
        let is_picked = |other: u32| ranking.picks.iter().any(|pick| pick.product == other);
        let ahead = ranking.pool.iter().filter(|other| other.rank > own.rank || is_picked(other.product));
        return Ok(Verdict::Outranked { place: ahead.count() + 1, candidates: ranking.pool.len() });
    }
    let mut verdict = Verdict::Unrelated;
    survey(catalog, query, &mut |reached| {
        if reached.product == product {
            verdict = match reached.obstacle {
                Some(Obstacle::RuledOut) => {
                    query.rules.objection(product, reached.row).unwrap_or(Verdict::ForAnother)
                }
                Some(Obstacle::Seen) => Verdict::Seen,
                Some(Obstacle::TooDear) => Verdict::TooDear,
                Some(Obstacle::TooCheap) => Verdict::TooCheap,
                None if reached.judgement.measures.other_gender > 0.0 => Verdict::OtherGender,
                None if reached.judgement.is_last_resort() => Verdict::ForAnother,
                None => Verdict::Unlikely,
            };
        }
    })?;
    Ok(verdict)
}
