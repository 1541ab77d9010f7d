//! Turns a query of `recommend_gifts` or `similar_gifts` into its result.

use giftgenius_catalog::{Source, VariantRecord};
use giftgenius_contract::output::{Fit, Item, Meta, Recommendations};
use giftgenius_contract::{ToolResult, limits};
use giftgenius_language::{SegmentId, Taxonomy};

use super::filters::Applied;
use super::variant;
use super::wording::{delivery_of, literal, priced};
use crate::explain::{Fallback, Quoter, Setting, advise, nearest_terms, questions, reason};
use crate::loaded::{Halt, Shown};
use crate::rank::{Candidate, Model, Query, Ranking, rank};
use crate::search::WishKind;
use crate::session::Session;

/// How often a list is made again because a gift's only variants within the budget were ruled out.
const MOST_RETRIES: usize = 3;

/// A call that is ready to be ranked.
pub(crate) struct Search<'a> {
    pub session: Session<'a>,
    pub query: Query,
    pub applied: Applied,
    /// The segments that were asked for.
    pub segments: Vec<SegmentId>,
    /// The title of the gift that alternatives were asked for.
    pub original: Option<String>,
    /// Whether the request may be relaxed when nothing matches.
    pub may_fall_back: bool,
}

impl Search<'_> {
    /// Ranks, as often as it takes. Gives the last ranking, how the query was relaxed for it, and its picks' text.
    pub(crate) fn settle(&mut self, model: &Model) -> Result<(Ranking, Option<Fallback>, Vec<Shown>), Halt> {
        let mut ranking = rank(self.session.catalog, &self.query, model)?;
        let fallback = self.fall_back(&ranking);
        if fallback.is_some() {
            ranking = rank(self.session.catalog, &self.query, model)?;
        }
        let records = self.show(&mut ranking, model)?;
        Ok((ranking, fallback, records))
    }

    pub(super) fn answer(mut self, model: &Model) -> Result<ToolResult, Halt> {
        let (ranking, fallback, records) = self.settle(model)?;
        let quoter = Quoter::new(&self.session);
        let mut items = Vec::new();
        for (pick, record) in ranking.picks.iter().zip(&records) {
            if let Some(variant) = variant::choose(record, &self.query, &quoter, 1) {
                items.push(self.item(pick, record, variant, &quoter)?);
            }
        }
        let mut meta = self.meta(&ranking, fallback, items.len());
        if self.original.is_none() {
            meta.questions = questions(&self.session, &self.query, &ranking, &self.segments)?;
        }
        let result = Recommendations { items, meta };
        Ok(ToolResult::new(describe(&result), &result))
    }

    pub(super) fn item(
        &self,
        pick: &Candidate,
        record: &Shown,
        variant: &VariantRecord,
        quoter: &Quoter,
    ) -> Result<Item, Halt> {
        let Self { session, query, .. } = self;
        let (catalog, row) = (session.catalog, session.catalog.row(pick.product)?);
        let (original, delivery) = (self.original.as_deref(), self.applied.delivery);
        let is_chosen = variant.price.at(query.now) != pick.price || record.variants.first() != Some(variant);
        let picture =
            variant.image.as_ref().filter(|_| is_chosen).or(record.images.first()).or(variant.image.as_ref());
        let kind = record.evidence.iter().find(|it| it.source == Source::Kind && !it.words.is_empty());
        Ok(Item {
            id: record.id.clone(),
            score: (f64::from(pick.score()) * 100.0).floor() / 100.0,
            reason: reason(
                &Setting { session, query, quoter, original, delivery },
                pick,
                &row,
                record,
                variant,
            ),
            title: record.title.clone(),
            price: catalog.money(variant.price.at(query.now)),
            variant_id: variant.id.clone(),
            variant_title: Some(variant.title.clone())
                .filter(|title| !title.is_empty() && record.variants.len() > 1),
            kind: kind.map(|kind| kind.words.chars().take(limits::TERM).collect()),
            image_url: picture.map(|picture| catalog.picture(picture)),
            fit: pick.fit,
            delivery: delivery_of(&row),
        })
    }

    /// Relaxes the query, if that is allowed and needed. Matches that cost too much are no reason to: the advice names them.
    fn fall_back(&mut self, ranking: &Ranking) -> Option<Fallback> {
        if !self.may_fall_back || ranking.matches > 0 || ranking.seen > 0 {
            None
        } else if ranking.too_cheap > 0 {
            self.query.budget.min = 0;
            Some(Fallback::Cheaper)
        } else if ranking.picks.is_empty() && ranking.too_dear.is_empty() && !self.query.allows_general {
            self.query.allows_general = true;
            Some(Fallback::General)
        } else {
            None
        }
    }

    /// The picks' text. Only that shows their titles and variants, so a pick may yet turn out to be ruled out.
    fn show(&mut self, ranking: &mut Ranking, model: &Model) -> Result<Vec<Shown>, Halt> {
        let (catalog, quoter) = (self.session.catalog, Quoter::new(&self.session));
        let mut retries = 0;
        loop {
            let products: Vec<u32> = ranking.picks.iter().map(|pick| pick.product).collect();
            let records = catalog.show(&products, &self.session.locale.language)?;
            let is_ruled_out = |record: &&Shown| {
                self.query.is_owned(&record.title)
                    || variant::choose(record, &self.query, &quoter, 1).is_none()
            };
            let vetoed: Vec<u32> = records.iter().filter(is_ruled_out).map(|record| record.product).collect();
            if vetoed.is_empty() || retries == MOST_RETRIES {
                return Ok(records);
            }
            self.query.rules.vetoed.extend(vetoed);
            *ranking = rank(catalog, &self.query, model)?;
            retries += 1;
        }
    }

    fn meta(&self, ranking: &Ranking, fallback: Option<Fallback>, returned: usize) -> Meta {
        let Self { session, query, applied, segments, .. } = self;
        let currency = &session.catalog.manifest.currency;
        let (mut advice, suggested) = advise(session, query, ranking, fallback, self.original.is_some());
        if let Some(country) = &applied.unserved_country {
            advice.insert(0, session.messages.say("advice_no_shipping", &[("country", country)]));
        }
        if let Some(arrival) = applied.arrival {
            advice.insert(0, session.messages.say(arrival.advice(), &[]));
        }
        let searched =
            if segments.is_empty() && query.allows_general { &[Taxonomy::GENERAL] } else { &segments[..] };
        let words_of = |kind| {
            let worded = query.wishes.iter().filter(|wish| wish.kind == kind && !wish.words.is_empty());
            worded.filter(|_| self.original.is_none()).map(|wish| wish.words.clone()).collect()
        };
        let is_weak = !ranking.has(Fit::Direct) && ranking.seen == 0 && self.original.is_none();
        Meta {
            total_candidates: ranking.candidates as u32,
            returned: returned as u32,
            has_more: ranking.candidates > ranking.picks.len(),
            segments_used: session.taxonomy().ids_with_ancestors(searched),
            budget: query.budget.budget(currency),
            advice: advice.join(" "),
            suggested_budget: suggested.map(|range| range.budget(currency)),
            notes: session.notes.clone(),
            interests: session.labelled_all(segments, &[]),
            avoided: session.labelled_all(&applied.segments, &applied.words),
            keywords: words_of(WishKind::Liked),
            wanted: words_of(WishKind::Wanted),
            qualities: words_of(WishKind::Quality),
            shop_terms: if is_weak { nearest_terms(session.index, query, ranking) } else { Vec::new() },
            questions: Vec::new(),
            recipient: query.person.into(),
            occasion: query.occasion.id().to_owned(),
        }
    }
}

fn describe(result: &Recommendations) -> String {
    let items = result.items.iter().zip(1..).map(|(item, place): (_, usize)| {
        let reason = item.reason.replace(char::is_control, " ");
        format!(
            "{place}. {}, {} (id {}). {reason}",
            literal(&item.title),
            priced(&item.price),
            literal(&item.id)
        )
    });
    let none = result.items.is_empty().then(|| "No gifts found.".to_owned());
    let terms: Vec<_> = result.meta.shop_terms.iter().map(|term| literal(term)).collect();
    let terms = (!terms.is_empty()).then(|| {
        format!(
            "The shop's own nearest terms are {}. If any would suit, call again with them as `wanted`.",
            terms.join(", ")
        )
    });
    let question = result.meta.questions.first().map(|question| {
        let choices: Vec<_> = question.choices.iter().map(|choice| literal(&choice.value)).collect();
        let topic = serde_json::json!(question.topic);
        format!("To narrow it down, ask: {} Answers for {topic}: {}.", question.text, choices.join(", "))
    });
    let advice = result.meta.advice.replace(char::is_control, " ");
    items
        .chain(none)
        .chain([advice])
        .chain(terms)
        .chain(question)
        .chain(result.meta.notes.clone())
        .collect::<Vec<_>>()
        .join("\n")
}
