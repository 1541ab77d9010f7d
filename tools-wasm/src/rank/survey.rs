//! Goes through the products that a query reaches, and judges each.

use std::ops::Range;

use giftgenius_catalog::{Part, Row, Rows, Showcase};

use super::features::Measures;
use super::judge::{Judge, Judgement};
use super::query::Query;
use super::reach::{Reach, Scope};
use super::wording::Wording;
use crate::bits::Bits;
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
    survey_within(catalog, query, Scope::Whole, visit)
}

/// The same for a part of them.
pub(super) fn survey_within(
    catalog: &LoadedCatalog,
    query: &Query,
    scope: Scope,
    visit: &mut dyn FnMut(&Reached),
) -> Result<f32, Halt> {
    let index = catalog.index()?;
    let reach = Reach::of(query, index, scope);
    let blocks = || (0..index.blocks()).filter(|block| reach.blocks >> block & 1 == 1);
    catalog.require(blocks().map(Part::Rows).chain(reach.takes_showcase().then_some(Part::Showcase)))?;
    let mut surveyor =
        Surveyor { catalog, query, judge: Judge::new(index, query), wording: Wording::new(query), visit };
    let mut visited = Bits::default();
    if reach.takes_showcase() {
        let Showcase { rows, products } = catalog.showcase()?;
        visited = Bits::new(index.products);
        for run in rows.runs() {
            surveyor.visit_run(rows, run, &mut |at| {
                visited.insert(products[at]);
                Some(products[at])
            });
        }
        surveyor.wording = Wording::new(query);
    }
    for block in blocks() {
        let (rows, first) = (catalog.rows(block)?, block * index.block_size);
        let mut next_worded = reach.worded.next_from(first);
        for run in rows.runs() {
            let (has_sort, end) = (reach.has_sort(rows, run.start), first + run.end as u32);
            if has_sort || next_worded < end {
                surveyor.visit_run(rows, run, &mut |at| {
                    let product = first + at as u32;
                    ((has_sort || reach.worded.has(product)) && !visited.has(product)).then_some(product)
                });
            }
            if next_worded < end {
                next_worded = reach.worded.next_from(end);
            }
        }
    }
    Ok(surveyor.judge.openness)
}

struct Surveyor<'a> {
    catalog: &'a LoadedCatalog,
    query: &'a Query,
    judge: Judge<'a>,
    wording: Wording<'a>,
    visit: &'a mut dyn FnMut(&Reached),
}

impl Surveyor<'_> {
    /// A large catalog has like products side by side, and those with the same words share one judgement.
    ///
    /// `product_at` gives the number of each that is to be visited.
    fn visit_run(
        &mut self,
        rows: &Rows,
        run: Range<usize>,
        product_at: &mut dyn FnMut(usize) -> Option<u32>,
    ) {
        let Self { query, ref judge, .. } = *self;
        let (mut row, mut judgement, mut is_allowed) = (rows.row(run.start), None, false);
        for at in run {
            let Some(product) = product_at(at) else { continue };
            rows.move_within_run(&mut row, at);
            row.prices = self.catalog.corrections.prices(product, row.prices);
            let Some(price) = price_of(&row, query) else { continue };
            if query.rules.ignores(product, &row, query.now) {
                continue;
            }
            let is_like_last = self.wording.move_to(product) && judgement.is_some();
            let has_text = self.wording.has_text;
            if !is_like_last {
                judgement = Some(judge.judge(product, &row, has_text));
                is_allowed = query.rules.allow_such(product, &row, has_text);
            }
            let Some(judgement) = &judgement else { continue };
            debug_assert_eq!(*judgement, judge.judge(product, &row, has_text), "a run overlooks a fact");
            if !query.allows_general && judgement.evidence < LEAST_EVIDENCE {
                continue;
            }
            let obstacle = match () {
                () if judgement.is_for_another || !is_allowed || query.rules.vetoed.contains(&product) => {
                    Some(Obstacle::RuledOut)
                }
                () if query.rules.was_seen(product, row.entry.family) => Some(Obstacle::Seen),
                () if price > query.budget.max => Some(Obstacle::TooDear),
                () => (price < query.budget.min).then_some(Obstacle::TooCheap),
            };
            let price_fitness = judge.measure_price(price, &judgement.measures);
            (self.visit)(&Reached {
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

fn price_of(row: &Row, query: &Query) -> Option<u64> {
    if let [only] = row.prices {
        return Some(only.at(query.now));
    }
    let prices = || row.prices.iter().map(|price| price.at(query.now));
    prices().filter(|price| *price >= query.budget.min).min().or_else(|| prices().max())
}
