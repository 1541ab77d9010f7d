//! One recipient of a plan, or several who get the same, with the gifts that they could have.

mod request;

use std::collections::BTreeMap;

use giftgenius_catalog::Traits;
use giftgenius_contract::input::PlanInput;
use giftgenius_contract::output::{Fit, PlanEntry};
use giftgenius_contract::validate::quoted;

use super::solver::{Demand, Pick, shortlist};
use crate::explain::Quoter;
use crate::loaded::{Halt, Shown};
use crate::rank::{Anchor, Candidate, MATCHES_PER_PLACE, Model, Ranking, rank_until};
use crate::session::{PriceRange, Session};
use crate::tools::list::Search;
use crate::tools::recommend::recommendation;
use crate::tools::variant;

/// What a match counts beyond its score, so that no one's match is given up for another's slightly better gift.
const MATCH_WORTH: f64 = 0.5;
/// What a step of rank counts. It carries the shop's boosts, and parts gifts whose scores are both near 1.
const RANK_WORTH: f64 = 0.004;
/// What it counts when a gift uses its share of the budget. A minimum doubles that, and lets two shares count.
const SPENDING_WORTH: f64 = 0.15;
/// Enough that a gift which was to stay never gives way.
const KEPT_WORTH: f64 = 1_000.0;

/// What all parties of a plan share.
pub(super) struct Terms<'a> {
    pub input: &'a PlanInput,
    pub model: &'a Model,
    pub now: i64,
    /// An even share of the budget, for one gift.
    pub share: u64,
    /// For that share.
    pub anchor: Anchor,
    pub excluded: &'a [Shown],
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Goal {
    /// The gifts that fit best, for about what the shopper means to spend.
    Best(PriceRange),
    /// As many gifts and matches as can be, for the least money.
    Cheapest,
}

pub(super) struct Party<'a> {
    pub label: &'a str,
    pub people: u8,
    pub gifts: u8,
    /// The most for one person.
    limit: u64,
    search: Search<'a>,
    /// The products that stay from an earlier plan.
    kept: Vec<u32>,
    /// The cheapest first, those above the limit included.
    pool: Vec<Candidate>,
    /// By product, the price of the variant to offer, if there is one.
    checked: BTreeMap<u32, Option<u64>>,
}

impl<'a> Party<'a> {
    pub fn new(session: &mut Session<'a>, terms: &Terms<'a>, at: usize) -> Result<Self, Halt> {
        let given = &terms.input.recipients[at];
        let within = |halt| request::within(halt, at);
        let (input, limit) = request::read(session, terms.input, given).map_err(within)?;
        let mut search = recommendation(session.catalog, &input, terms.now).map_err(within)?;
        let gifts = given.gifts.unwrap_or(1);
        let own_share = limit.map(|limit| limit / u64::from(gifts));
        search.query.anchor = match (terms.anchor, own_share) {
            (Anchor::Budget(share), Some(own)) => Anchor::Budget(own.min(share.saturating_mul(2))),
            (_, Some(own)) => Anchor::Budget(own),
            (shared, None) => shared,
        };
        let kept = session.catalog.find(&given.keep, &session.locale.language)?;
        let mut party = Self {
            label: &given.label,
            people: given.people.unwrap_or(1),
            limit: limit.unwrap_or(u64::MAX),
            kept: kept.iter().map(|gift| gift.product).collect(),
            pool: Vec::new(),
            checked: BTreeMap::new(),
            gifts,
            search,
        };
        party.fill_pool(terms)?;
        let is_pooled = |party: &Self, product: u32| party.pool.iter().any(|gift| gift.product == product);
        if party.pool.is_empty() || !party.kept.iter().all(|kept| is_pooled(&party, *kept)) {
            party.widen(terms)?;
        }
        for id in &given.keep {
            if !kept.iter().any(|gift| gift.id == *id && is_pooled(&party, gift.product)) {
                party
                    .search
                    .session
                    .notes
                    .push(format!("{} in `keep` can no longer be offered.", quoted(id)));
            }
        }
        Ok(party)
    }

    /// Lets general gifts in. Gives whether that is new.
    pub fn widen(&mut self, terms: &Terms) -> Result<bool, Halt> {
        let is_new = !std::mem::replace(&mut self.search.query.allows_general, true);
        if is_new {
            self.fill_pool(terms)?;
        }
        Ok(is_new)
    }

    /// Whether it could have its gifts for an even share, whatever the others take, and keep what it has.
    fn has_choice(&self, ranking: &Ranking, terms: &Terms) -> bool {
        let share = terms.share.min(self.limit / u64::from(self.gifts));
        let affordable = ranking.pool.iter().filter(|gift| gift.price <= share && self.is_match(gift));
        affordable.count() >= usize::from(self.gifts) * MATCHES_PER_PLACE + terms.input.recipients.len()
            && self.kept.iter().all(|kept| ranking.pool.iter().any(|gift| gift.product == *kept))
    }

    fn fill_pool(&mut self, terms: &Terms) -> Result<(), Halt> {
        let catalog = self.search.session.catalog;
        // Gifts above the limit are ranked too, so that the advice can say what would do.
        self.search.query.budget.max = u64::MAX;
        let ranked =
            rank_until(catalog, &self.search.query, terms.model, &|ranking| self.has_choice(ranking, terms))?
                .pool;
        let query = &mut self.search.query;
        query.budget.max = self.limit;
        // One gift for many must suit each of them, and pass at work.
        let is_open = query.stated().next().is_none();
        let unfit = Traits::NONE
            .with(Traits::GENDER_STATED, self.people > 1 && query.person.gender.is_none())
            .with(Traits::NOT_FOR_MINORS, self.people > 1 && is_open);
        let family_of = |gift: &Shown| Ok(catalog.row(gift.product)?.entry.family);
        let families = terms.excluded.iter().map(family_of).collect::<Result<Vec<_>, Halt>>()?;
        self.pool.clear();
        for gift in ranked {
            let is_excluded = terms.excluded.iter().any(|excluded| excluded.product == gift.product);
            let is_unwelcome = (gift.family != 0 && families.contains(&gift.family))
                || catalog.row(gift.product)?.entry.traits.any(unfit);
            if !is_excluded && (!is_unwelcome || self.kept.contains(&gift.product)) {
                self.pool.push(gift);
            }
        }
        self.pool.sort_by_key(|gift| gift.price);
        Ok(())
    }

    /// The gifts that are worth weighing in a plan of `slots` gifts.
    pub fn demand(&self, goal: Goal, slots: usize, only_checked: bool) -> Demand {
        let dearest = self.search.session.index.prices.dearest.max(1) as f64;
        let option = |gift: &Candidate| {
            let unchecked = (!only_checked).then_some(gift.price);
            let price = self
                .checked
                .get(&gift.product)
                .copied()
                .unwrap_or(unchecked)
                .filter(|it| *it <= self.limit)?;
            let cost = price.saturating_mul(self.people.into());
            let is_kept = self.kept.contains(&gift.product);
            let standing =
                if self.is_match(gift) { MATCH_WORTH } else { 0.0 } + if is_kept { KEPT_WORTH } else { 0.0 };
            let merit = match goal {
                Goal::Best(budget) => {
                    let shares = cost as f64 / budget.max.max(1) as f64 * slots as f64;
                    let spent = if budget.min > 0 { 2.0 * shares.min(2.0) } else { shares.min(1.0) };
                    f64::from(gift.score())
                        + RANK_WORTH * f64::from(gift.rank.clamp(0.0, 12.0))
                        + SPENDING_WORTH * spent
                }
                // Scaled so that no saving outweighs a match.
                Goal::Cheapest => -(cost as f64) / (dearest * 1e5),
            };
            Some(Pick { gift: *gift, price, cost, worth: standing + merit })
        };
        Demand {
            gifts: self.gifts.into(),
            limit: self.limit,
            options: shortlist(self.pool.iter().filter_map(option), slots, self.gifts > 1),
            weighs_variety: matches!(goal, Goal::Best(_)),
        }
    }

    /// Looks up the variant to offer of each. Gives whether all have the price that was assumed.
    pub fn check(&mut self, picks: &[Pick]) -> Result<bool, Halt> {
        let Search { session, query, .. } = &self.search;
        let products: Vec<u32> = picks.iter().map(|pick| pick.gift.product).collect();
        let (quoter, mut is_true) = (Quoter::new(session), true);
        for (pick, record) in picks.iter().zip(session.catalog.show(&products, &session.locale.language)?) {
            let price = variant::choose(&record, query, &quoter, self.people)
                .map(|variant| variant.price.at(query.now));
            self.checked.insert(record.product, price);
            is_true &= price == Some(pick.price);
        }
        Ok(is_true)
    }

    /// The picks must have been checked.
    pub fn entry(&self, picks: &[Pick]) -> Result<PlanEntry, Halt> {
        let Search { session, query, .. } = &self.search;
        let products: Vec<u32> = picks.iter().map(|pick| pick.gift.product).collect();
        let (quoter, mut items) = (Quoter::new(session), Vec::new());
        for (pick, record) in picks.iter().zip(session.catalog.show(&products, &session.locale.language)?) {
            if let Some(variant) = variant::choose(&record, query, &quoter, self.people) {
                items.push(self.search.item(&pick.gift, &record, variant, &quoter)?);
            }
        }
        let subtotal = session.catalog.money(picks.iter().map(|pick| pick.cost).sum());
        Ok(PlanEntry { label: self.label.to_owned(), people: self.people, items, subtotal })
    }

    /// Where nothing was wished for, every gift counts as one.
    pub fn is_match(&self, gift: &Candidate) -> bool {
        gift.fit == Fit::Direct || self.search.query.stated().next().is_none()
    }

    /// Whether a gift is no match, although the shop has one within this person's limit.
    pub fn could_be_closer(&self, picks: &[Pick]) -> bool {
        picks.iter().any(|pick| !self.is_match(&pick.gift))
            && self.pool.iter().any(|gift| self.is_match(gift) && gift.price <= self.limit)
    }

    /// The limit for one person at which the missing gifts could be had, if the limit is what prevents that.
    pub fn least_limit(&self, picks: &[Pick]) -> Option<u64> {
        let is_free = |gift: &&Candidate| {
            self.checked.get(&gift.product) != Some(&None)
                && picks.iter().all(|pick| pick.gift.product != gift.product)
        };
        let missing = usize::from(self.gifts) - picks.len();
        let further: Vec<u64> =
            self.pool.iter().filter(is_free).take(missing).map(|gift| gift.price).collect();
        let least = picks.iter().map(|pick| pick.price).chain(further.iter().copied()).sum();
        (!further.is_empty() && least > self.limit).then_some(least)
    }

    pub fn arrival_advice(&self) -> Option<String> {
        Some(self.search.session.messages.say(self.search.applied.arrival?.advice(), &[]))
    }

    pub fn notes(&self) -> Vec<String> {
        self.search.session.notes.clone()
    }
}
