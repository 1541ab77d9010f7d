//! Chooses gifts: the hard rules first, then a fitted score for each product, then a varied list.

mod candidate;
mod features;
mod fitted;
mod judge;
mod model;
mod query;
mod reach;
mod rules;
mod sales;
mod scoring;
mod select;
mod slots;
mod suitability;
mod survey;
mod tally;
mod verdict;
mod wording;

pub(crate) use self::candidate::{Candidate, Ranking};
pub use self::features::{CALIBRATION, FEATURES, Feature};
pub use self::model::Model;
pub(crate) use self::query::{Anchor, Query};
pub(crate) use self::rules::Rules;
pub(crate) use self::scoring::{MATCHES_PER_PLACE, rank, rank_until};
pub(crate) use self::survey::survey;
pub use self::verdict::Verdict;
pub(crate) use self::verdict::why_missing;
