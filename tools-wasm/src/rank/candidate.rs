//! What a ranking comes to.

use giftgenius_contract::output::Fit;

use super::query::Query;

/// Below these odds, which are a chance of 0.02, a gift is not shown.
const LOWEST_ODDS: f32 = -3.89;
/// A general gift never passes for a match.
const HIGHEST_GENERAL_SCORE: f32 = 0.49;

/// A product that may be offered.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Candidate {
    pub product: u32,
    pub price: u64,
    /// The odds that it is a good answer, as a logarithm.
    pub odds: f32,
    /// The same with the shop's boost, and the lead of a promoted pick.
    pub rank: f32,
    pub fit: Fit,
    /// A bit for each of the first 64 wishes that it stands for in a list.
    pub serves: u64,
    /// A bit for each campaign, and one for the pins, that may give it a place.
    pub promotions: u64,
    /// Whether one of them has, which makes it the shop's pick.
    pub is_pinned: bool,
    /// Shared by near-duplicates; 0 when it has none.
    pub family: u32,
    /// Whether it may follow a near-duplicate in a list, for want of other matches.
    pub may_repeat: bool,
    /// Its top-level segment, its main segment and its kind, by which two gifts are alike.
    pub sort: [u16; 3],
}

impl Candidate {
    /// From 0 to 1: the chance that it is a good answer.
    pub fn score(&self) -> f32 {
        let chance = 1.0 / (1.0 + (-self.odds).exp());
        if self.fit == Fit::General { chance.min(HIGHEST_GENERAL_SCORE) } else { chance }
    }

    /// With nothing to go on, a shop's least likely gifts are still better than none.
    pub fn is_worth_showing(&self) -> bool {
        self.odds >= LOWEST_ODDS || self.fit == Fit::General
    }
}

/// The chosen gifts, and what was left out and why. Near-duplicates count once.
#[derive(Debug, Default)]
pub(crate) struct Ranking {
    /// Best first.
    pub picks: Vec<Candidate>,
    /// All that could be offered, in no order, near-duplicates included.
    pub pool: Vec<Candidate>,
    /// How many gifts could be offered.
    pub candidates: usize,
    /// How many of them are matches. When nothing was asked for outright, all are.
    pub matches: usize,
    /// A bit for each of the first 64 wishes that some product of the shop stands for.
    pub served: u64,
    /// The prices of the matches above the budget.
    pub too_dear: Vec<u64>,
    /// How many matches are below the budget.
    pub too_cheap: usize,
    /// How many matches a hard rule removed.
    pub ruled_out: usize,
    /// How many matches were removed because the caller has seen them.
    pub seen: usize,
}

impl Ranking {
    /// How many more matches a budget up to this price would bring.
    pub fn affordable_at(&self, max: u64) -> usize {
        self.too_dear.iter().filter(|price| **price <= max).count()
    }

    /// Whether each wish that was put into words has a gift that could be offered.
    pub(super) fn serves_all(&self, query: &Query) -> bool {
        let offered = self.pool.iter().fold(0, |bits, gift| bits | gift.serves);
        query.stated().all(|(at, _)| offered.checked_shr(at as u32).is_none_or(|bits| bits & 1 == 1))
    }

    pub fn has(&self, fit: Fit) -> bool {
        self.picks.iter().any(|pick| pick.fit == fit)
    }
}
