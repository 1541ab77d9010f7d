//! Chooses gifts: hard rules first, then a score for each product, then a varied list.

mod interest;
mod rules;
mod score;
mod select;
mod weights;

use giftgenius_catalog::{Index, Tag};
use giftgenius_contract::Occasion;
use giftgenius_contract::output::Fit;

pub(crate) use self::interest::{Interest, Link, Target, stated_segments};
pub(crate) use self::rules::Rules;
use self::score::Scorer;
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
    /// The prices of the direct matches above the budget, in rising order.
    pub too_dear: Vec<u64>,
    /// How many direct matches are below the budget.
    pub too_cheap: usize,
    /// How many direct matches a hard rule removed.
    pub ruled_out: usize,
    /// How many matches were removed because the caller has seen them.
    pub seen: usize,
}

pub(crate) fn rank(index: &Index, query: &Query) -> Ranking {
    let scorer = Scorer::new(index, query);
    let mut ranking = Ranking::default();
    let mut pool = Vec::new();
    let mut families = Families::default();
    let mut dear_families = Families::default();
    for product in reachable(index, query).filter(|&product| !query.rules.is_original(index, product)) {
        let in_budget = index.prices(product, query.now).filter(|price| query.budget.holds(*price)).min();
        let above = || index.prices(product, query.now).filter(|price| *price > query.budget.max).min();
        let price = in_budget.or_else(above);
        let Some(candidate) = scorer.judge(product, price.unwrap_or(query.budget.min)) else { continue };
        let is_match = candidate.fit() == Fit::Direct || query.interests.is_empty();
        let family = index.entries[product as usize].family;
        if query.rules.was_seen(index, product) {
            ranking.seen += usize::from(is_match);
        } else if !query.rules.allow(index, product) {
            ranking.ruled_out += usize::from(is_match);
        } else if in_budget.is_some() {
            ranking.candidates += usize::from(families.is_new(family));
            ranking.matched |= if is_match { candidate.serves } else { 0 };
            pool.push(candidate);
        } else if is_match && dear_families.is_new(family) {
            match price {
                Some(price) => ranking.too_dear.push(price),
                None => ranking.too_cheap += 1,
            }
        }
    }
    ranking.too_dear.sort_unstable();
    ranking.picks = select::choose(index, query, pool);
    ranking
}

/// The products that some interest can reach, in order.
fn reachable(index: &Index, query: &Query) -> impl Iterator<Item = u32> {
    let mut is_reached = vec![query.allows_general; index.entries.len()];
    for interest in &query.interests {
        interest.each_product(index, &mut |product| is_reached[product as usize] = true);
    }
    (0..).zip(is_reached).filter_map(|(product, is_reached)| is_reached.then_some(product))
}

/// The near-duplicate families met so far.
#[derive(Default)]
struct Families(std::collections::BTreeSet<u32>);

impl Families {
    fn is_new(&mut self, family: u32) -> bool {
        family == 0 || self.0.insert(family)
    }
}
