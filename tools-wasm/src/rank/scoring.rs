//! Turns the judgements into scores, and those into a ranking.

use giftgenius_catalog::{Entry, Traits};
use giftgenius_contract::output::Fit;

use super::candidate::{Candidate, Ranking};
use super::features::{Measures, Standing};
use super::judge::Judgement;
use super::model::Model;
use super::query::Query;
use super::reach::Scope;
use super::sales::{self, SalesStanding};
use super::select::select;
use super::slots::Slots;
use super::survey::{LEAST_EVIDENCE, Obstacle, Reached, survey_within};
use super::tally::Tally;
use crate::loaded::{Halt, LoadedCatalog};

/// From these odds on, which are a chance of 0.7, a gift with real evidence is a match.
const DIRECT_ODDS: f32 = 0.8474;
/// With less evidence than this, a gift is no match however likely it is to please.
const DIRECT_EVIDENCE: f32 = 0.3;
/// How much a boost of e moves a gift.
const BOOST_WEIGHT: f32 = 2.0;
/// With this many matches for each place in the list, the rest of a large catalog is not worth its download.
pub(crate) const MATCHES_PER_PLACE: usize = 4;

/// What is kept of a judgement until the best product is known.
struct Assessment {
    /// Without the price.
    worth: f32,
    /// Of a product that is the best of the shop.
    odds: f32,
    evidence: f32,
    is_open: bool,
    is_answer: bool,
    is_last_resort: bool,
    sales: SalesStanding,
}

/// The rest of what is kept of each product. Its candidate's rank is its worth until then.
struct Pending {
    assessment: u32,
    obstacle: Option<Obstacle>,
    boost: u8,
}

pub(crate) fn rank(catalog: &LoadedCatalog, query: &Query, model: &Model) -> Result<Ranking, Halt> {
    rank_until(catalog, query, model, &|ranking| ranking.matches >= query.limit * MATCHES_PER_PLACE)
}

/// Ranks ever more of a large catalog, until there is enough to choose from.
pub(crate) fn rank_until(
    catalog: &LoadedCatalog,
    query: &Query,
    model: &Model,
    is_enough: &dyn Fn(&Ranking) -> bool,
) -> Result<Ranking, Halt> {
    if catalog.index()?.is_large() {
        for scope in [Scope::Likeliest, Scope::Sure] {
            let ranking = rank_within(catalog, query, model, scope)?;
            if is_enough(&ranking) && (scope == Scope::Sure || ranking.serves_all(query)) {
                return Ok(ranking);
            }
        }
    }
    rank_within(catalog, query, model, Scope::Whole)
}

fn rank_within(catalog: &LoadedCatalog, query: &Query, model: &Model, scope: Scope) -> Result<Ranking, Halt> {
    let index = catalog.index()?;
    let price_weight = Measures { price: 1.0, ..Measures::default() }.weighted(&model.order);
    let lead_weight = Standing { lead: 1.0, ..Standing::default() }.weighted(&model.chance);
    let slots = Slots::new(&index.promotions, query);
    let (mut assessments, mut candidates, mut pending) = (Vec::<Assessment>::new(), Vec::new(), Vec::new());
    let (mut best, mut has_other_answer, mut sort) = (f32::MIN, false, [0; 2]);
    let openness = survey_within(catalog, query, scope, &mut |reached| {
        let Reached { product, row, price, obstacle, judgement, .. } = *reached;
        if !reached.is_like_last {
            assessments.push(Assessment::of(reached, model));
            let main = row.tags.first().map_or(0, |tag| tag.segment);
            sort = [index.taxonomy[main].ancestors.last().copied().unwrap_or(main), main];
        }
        let assessment = &assessments[assessments.len() - 1];
        let worth = assessment.worth + reached.price_fitness * price_weight;
        if worth > best && reached.is_allowed() {
            best = worth;
        }
        has_other_answer |= obstacle.is_none() && assessment.is_answer && !assessment.is_last_resort;
        pending.push(Pending { assessment: assessments.len() as u32 - 1, obstacle, boost: row.entry.boost });
        candidates.push(Candidate {
            product,
            price,
            rank: worth,
            serves: judgement.serves,
            promotions: slots.promotions_of(row.entry, &judgement.measures),
            family: row.entry.family,
            may_repeat: query.allows_repeats && !row.entry.traits.any(Traits::NAMESAKE),
            sort: [sort[0], sort[1], row.entry.kind.into()],
            ..Candidate::default()
        });
    })?;

    let has_best_sellers = assessments.iter().any(|assessment| assessment.sales.may_rise);
    let (mut tally, mut standings, mut pending) = (Tally::new(index), Vec::new(), pending.iter());
    candidates.retain_mut(|candidate| {
        let Some(&Pending { assessment, obstacle, boost }) = pending.next() else { return false };
        let assessment = &assessments[assessment as usize];
        if assessment.is_last_resort && has_other_answer {
            return false;
        }
        let behind = if candidate.rank < best { candidate.rank - best } else { 0.0 };
        let is_match = assessment.calibrate(candidate, behind * lead_weight, boost);
        tally.count(candidate, obstacle, is_match);
        let is_offered = obstacle.is_none() && candidate.is_worth_showing();
        if is_offered && has_best_sellers {
            standings.push(assessment.sales);
        }
        is_offered
    });
    match query.rules.original {
        Some((original, _)) => sales::lift_companions(&mut candidates, catalog.row(original)?.companions),
        None => sales::lift_best_sellers(&mut candidates, &standings, openness),
    }
    Ok(Ranking { picks: select(&candidates, query, openness, slots), pool: candidates, ..tally.finish() })
}

impl Assessment {
    fn of(reached: &Reached, model: &Model) -> Self {
        let Judgement { measures, standing, evidence, .. } = reached.judgement;
        Self {
            worth: measures.weighted(&model.order),
            odds: standing.weighted(&model.chance),
            evidence: *evidence,
            is_open: standing.open > 0.0,
            is_answer: standing.met >= DIRECT_EVIDENCE || standing.open > 0.0,
            is_last_resort: reached.judgement.is_last_resort(),
            sales: SalesStanding::of(reached.row, reached.judgement),
        }
    }

    /// Sets the candidate's odds, fit and rank. Gives whether it counts as a match.
    fn calibrate(&self, candidate: &mut Candidate, lag: f32, boost: u8) -> bool {
        let odds = self.odds + lag;
        candidate.fit = match () {
            () if self.evidence >= DIRECT_EVIDENCE && odds >= DIRECT_ODDS => Fit::Direct,
            () if self.evidence >= if self.is_open { DIRECT_EVIDENCE / 2.0 } else { LEAST_EVIDENCE } => {
                Fit::Related
            }
            () => Fit::General,
        };
        let is_match = candidate.fit == Fit::Direct || self.is_open;
        candidate.promotions *= u64::from(is_match);
        (candidate.odds, candidate.rank) = (odds, odds);
        if boost != Entry::NO_BOOST {
            candidate.rank += BOOST_WEIGHT * (f32::from(boost.max(1)) / f32::from(Entry::NO_BOOST)).ln();
        }
        is_match
    }
}
