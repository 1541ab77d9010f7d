//! Chooses gifts: hard rules first, then a score for each product, then a varied list.

#![expect(clippy::inline_always, reason = "a build for size inlines nothing, and these run for each product")]

mod bits;
mod interest;
mod rules;
mod score;
mod select;
mod shelves;
mod survey;
mod weights;

use giftgenius_catalog::{Index, Tag};
use giftgenius_contract::Occasion;
use giftgenius_contract::output::Fit;

pub(crate) use self::interest::{Interest, Link, Target, stated_segments};
pub(crate) use self::rules::Rules;
use self::select::Pool;
pub(crate) use self::shelves::Shelves;
use self::survey::{Survey, Tally};
pub(crate) use self::weights::WEIGHTS;
use crate::request::{Person, PriceRange};

/// Everything that a ranking depends on.
pub(crate) struct Query {
    /// At most 128.
    pub interests: Vec<Interest>,
    /// Whether general gifts may fill the list.
    pub allows_general: bool,
    pub rules: Rules,
    pub person: Person,
    pub occasion: Occasion,
    pub budget: PriceRange,
    /// The price that a gift should be near.
    pub anchor: Anchor,
    pub limit: usize,
    pub now: i64,
}

/// What a good price is.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Anchor {
    /// The shopper means to spend up to this much.
    Budget(u64),
    /// Alternatives should cost about this much.
    Gift(u64),
    /// No limit was set, so gifts should not be far dearer than this typical price.
    Typical(u64),
}

/// How a product answers one interest.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Answer {
    /// The interest's position in the query.
    pub interest: usize,
    /// From 0 to 1.
    pub strength: f32,
    pub link: Link,
    /// The product's tag that answers a segment.
    pub tag: Option<Tag>,
}

impl Answer {
    pub fn is_match(self) -> bool {
        self.link != Link::Loose && self.strength >= WEIGHTS.direct_match
    }
}

/// A product that may be offered.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Candidate {
    pub product: u32,
    pub price: u64,
    pub score: f32,
    /// The score with the shop's boost and pin.
    pub rank: f32,
    /// Its best answer; none for a general gift.
    pub best: Option<Answer>,
    /// Its best firm answer to another interest.
    pub second: Option<Answer>,
    /// A bit for each interest that it stands for in a list.
    pub serves: u128,
    pub suits_occasion: bool,
}

impl Candidate {
    pub fn fit(&self) -> Fit {
        match self.best {
            None => Fit::General,
            Some(answer) if answer.is_match() => Fit::Direct,
            Some(_) => Fit::Related,
        }
    }

    /// With nothing to go on, a shop's least likely gifts are still better than none.
    fn lowest_score(&self) -> f32 {
        WEIGHTS.lowest_score * if self.best.is_none() { WEIGHTS.general / 2.0 } else { 1.0 }
    }
}

/// The chosen gifts, and what was left out and why.
#[derive(Debug, Default)]
pub(crate) struct Ranking {
    /// Best first.
    pub picks: Vec<Candidate>,
    /// How many gifts could be offered, counting near-duplicates once.
    pub candidates: usize,
    /// A bit for each interest that some candidate matches directly.
    pub matched: u128,
    /// The prices of the direct matches above the budget.
    pub too_dear: Vec<u64>,
    /// How many direct matches are below the budget.
    pub too_cheap: usize,
    /// How many direct matches a hard rule removed.
    pub ruled_out: usize,
    /// How many matches were removed because the caller has seen them.
    pub seen: usize,
}

impl Ranking {
    /// How many more direct matches a budget up to this price would bring.
    pub fn affordable_at(&self, max: u64) -> usize {
        self.too_dear.iter().filter(|price| **price <= max).count()
    }
}

pub(crate) fn rank(index: &Index, shelves: &Shelves, query: &Query) -> Ranking {
    let survey = Survey::new(index, shelves, query);
    let (mut tally, mut pool) = (Tally::new(index), Pool::new(query, shelves.firsts.count()));
    survey.each_shelf(&mut |shelf| {
        if let Some(best) = survey.best_of(shelf, &[], &mut tally) {
            pool.add(shelf, &best);
        }
    });
    Ranking { picks: pool.choose(index, &survey, query.limit), ..tally.ranking }
}
