//! Goes through the products that a query reaches, and judges each.

use giftgenius_catalog::{Part, Row};

use super::features::Measures;
use super::judge::{Judge, Judgement};
use super::query::Query;
use super::reach::Reach;
use crate::loaded::{Halt, LoadedCatalog};

/// With less evidence than this, a gift answers nothing that was said.
pub(super) const LEAST_EVIDENCE: f32 = 0.07;

/// Why a product cannot be offered.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Obstacle {
    Seen,
    RuledOut,
    TooDear,
    TooCheap,
}

/// A product that a query reaches.
pub(crate) struct Reached<'a> {
    pub product: u32,
    pub row: &'a Row<'a>,
    /// Its lowest price from the budget's minimum on, or else its highest.
    pub price: u64,
    /// The one measure that its judgement lacks.
    pub price_fitness: f32,
    pub obstacle: Option<Obstacle>,
    pub judgement: &'a Judgement,
    /// Whether the product visited just before it has the same judgement.
    pub is_like_last: bool,
}

impl Reached<'_> {
    pub fn is_allowed(&self) -> bool {
        self.obstacle != Some(Obstacle::RuledOut)
    }

    pub fn measures(&self) -> Measures {
        Measures { price: self.price_fitness, ..self.judgement.measures }
    }
}

/// Visits each product that the query reaches. Gives how far the query leaves the choice open.
pub(crate) fn survey(
    catalog: &LoadedCatalog,
    query: &Query,
    visit: &mut dyn FnMut(&Reached),
) -> Result<f32, Halt> {
    let reach = Reach::of(query, catalog.index()?);
    survey_within(catalog, query, &reach, reach.blocks, visit)
}

/// The same for some of the blocks, each a bit of `blocks`.
pub(super) fn survey_within(
    catalog: &LoadedCatalog,
    query: &Query,
    reach: &Reach,
    blocks: u64,
    visit: &mut dyn FnMut(&Reached),
) -> Result<f32, Halt> {
    let index = catalog.index()?;
    let blocks = || (0..index.blocks()).filter(|block| blocks >> block & 1 == 1);
    catalog.require(blocks().map(Part::Rows))?;
    let judge = Judge::new(index, query);
    let answers = |judgement: &Judgement| query.allows_general || judgement.evidence >= LEAST_EVIDENCE;
    for block in blocks() {
        let (rows, first) = (catalog.rows(block)?, block * index.block_size);
        // A large catalog has like products side by side, and those with none of the words share one judgement.
        for run in rows.runs() {
            let mut row = rows.row(run.start);
            let shared = (query.allows_general || reach.has_sort(&row))
                .then(|| judge.judge(first + run.start as u32, &row, false));
            let shared = shared.as_ref().filter(|judgement| answers(judgement));
            let is_allowed =
                shared.is_some() && query.rules.allow_such(first + run.start as u32, &row, false);
            let mut was_shared = false;
            for at in run {
                let product = first + at as u32;
                let (has_text, own) = (reach.products.has(product), &mut None);
                if !has_text && shared.is_none() {
                    continue;
                }
                rows.move_within_run(&mut row, at);
                row.prices = catalog.corrections.prices(product, row.prices);
                let Some(price) =
                    price_of(&row, query).filter(|_| !query.rules.ignores(product, &row, query.now))
                else {
                    continue;
                };
                let judgement = match shared {
                    Some(shared) if !has_text => shared,
                    _ => own.insert(judge.judge(product, &row, true)),
                };
                debug_assert_eq!(*judgement, judge.judge(product, &row, has_text), "a run overlooks a fact");
                if !answers(judgement) {
                    continue;
                }
                let is_allowed =
                    if has_text { query.rules.allow_such(product, &row, true) } else { is_allowed };
                let obstacle = match () {
                    () if judgement.is_for_another
                        || !is_allowed
                        || query.rules.vetoed.contains(&product) =>
                    {
                        Some(Obstacle::RuledOut)
                    }
                    () if query.rules.was_seen(product, row.entry.family) => Some(Obstacle::Seen),
                    () if price > query.budget.max => Some(Obstacle::TooDear),
                    () => (price < query.budget.min).then_some(Obstacle::TooCheap),
                };
                let price_fitness = judge.measure_price(price, &judgement.measures);
                let is_like_last = std::mem::replace(&mut was_shared, !has_text) && !has_text;
                visit(&Reached {
                    product,
                    row: &row,
                    price,
                    price_fitness,
                    obstacle,
                    judgement,
                    is_like_last,
                });
            }
        }
    }
    Ok(judge.openness)
}

fn price_of(row: &Row, query: &Query) -> Option<u64> {
    if let [only] = row.prices {
        return Some(only.at(query.now));
    }
    let prices = || row.prices.iter().map(|price| price.at(query.now));
    prices().filter(|price| *price >= query.budget.min).min().or_else(|| prices().max())
}
