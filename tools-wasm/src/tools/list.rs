//! What `recommend_gifts` and `similar_gifts` share: their filters, and turning a ranking into a result.

use giftgenius_contract::output::{Item, Meta, Recommendations};
use giftgenius_contract::validate::quoted;
use giftgenius_contract::{Delivery, ErrorCode, ToolError, ToolResult};
use giftgenius_language::{SegmentId, Taxonomy};

use super::{delivery_of, literal, priced};
use crate::explain::{Setting, advise, reason};
use crate::keywords::search_all;
use crate::rank::{Candidate, Interest, Query, Rules, Target, rank};
use crate::request::{Person, Session, extend_new, push_new};
use crate::store::{Halt, Shown};

/// The arguments that only remove gifts.
pub(super) struct Filters<'a> {
    pub avoid: &'a [String],
    pub exclude_ids: &'a [String],
    pub delivery: Option<Delivery>,
    pub country: Option<&'a str>,
}

/// What the filters came to, for the result.
pub(super) struct Applied {
    segments: Vec<SegmentId>,
    words: Vec<String>,
    delivery: Option<Delivery>,
    /// A country that the shop does not ship to.
    unserved_country: Option<String>,
}

impl Filters<'_> {
    /// `asked` are the segments wanted. A dislike that would cancel one of them counts as a plain word.
    pub fn apply(
        &self,
        session: &mut Session,
        person: Person,
        asked: &[SegmentId],
    ) -> Result<(Rules, Applied), Halt> {
        let (store, index) = (session.store, session.index);
        let (mut segments, mut words) = (Vec::new(), Vec::new());
        let mut searched = Vec::new();
        for given in self.avoid.iter().filter(|given| !given.trim().is_empty()) {
            let notes_before = session.notes.len();
            let (meant, names) = session.segments("avoid", given)?;
            let cancels =
                |&segment: &SegmentId| asked.iter().any(|&wanted| index.taxonomy.is_within(wanted, segment));
            let is_id = index.taxonomy.find(given).is_some();
            if meant.is_empty() || !names.is_empty() || (meant.iter().any(cancels) && !is_id) {
                session.notes.truncate(notes_before);
                push_new(&mut words, given.clone());
            } else {
                extend_new(&mut segments, meant);
            }
            if !is_id {
                searched.push(given.as_str());
            }
        }
        let found = search_all(&searched, session)?;
        let mut rules = Rules::new(index, person, asked, store.manifest.shop.adult_goods);
        rules.avoid(index, &segments, found.iter().flat_map(|found| &found.hits).map(|hit| hit.product));
        rules.exclude(
            index,
            store.find(self.exclude_ids, &session.locale.language)?.iter().map(|shown| shown.product),
        );
        let unserved_country = self.unserved_country(session)?;
        for delivery in self.delivery.into_iter().chain(unserved_country.as_ref().map(|_| Delivery::Digital))
        {
            rules.only(delivery);
        }
        Ok((rules, Applied { segments, words, delivery: self.delivery, unserved_country }))
    }

    fn unserved_country(&self, session: &mut Session) -> Result<Option<String>, ToolError> {
        let Some(given) = self.country.map(str::trim).filter(|given| !given.is_empty()) else {
            return Ok(None);
        };
        if given.len() != 2 || !given.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            return Err(ToolError::invalid(
                "country",
                &format!("must be a two-letter code such as DE or US, not {}.", quoted(given)),
            ));
        }
        let country = given.to_ascii_uppercase().replace("UK", "GB");
        let served = &session.store.manifest.shop.ships_to;
        if served.is_empty() {
            session.notes.push(format!("It is unknown whether the shop ships to {country}."));
        }
        Ok((!served.is_empty() && !served.contains(&country)).then_some(country))
    }
}

/// Ranks, and describes the outcome. `original` is the title of the gift that alternatives were asked for.
pub(super) fn list(
    session: &Session,
    query: &Query,
    applied: &Applied,
    original: Option<&str>,
) -> Result<ToolResult, Halt> {
    let currency = &session.store.manifest.currency;
    let ranking = rank(session.index, session.store.shelves()?, query);
    let products: Vec<u32> = ranking.picks.iter().map(|pick| pick.product).collect();
    let records = session.store.show(&products, &session.locale.language)?;
    let setting = Setting { session, query, original, delivery: applied.delivery };
    let picks = ranking.picks.iter().zip(&records).enumerate();
    let items: Vec<Item> =
        picks.map(|(turn, (pick, record))| item(&setting, pick, record, turn)).collect::<Result<_, _>>()?;

    let (mut advice, suggested) = advise(session, query, &ranking);
    if let Some(country) = &applied.unserved_country {
        advice.insert(0, session.messages.say("advice_no_shipping", &[("country", country)]));
    }
    let mut segments: Vec<_> = query.interests.iter().filter_map(Interest::segment_id).collect();
    let interests = session.labelled_all(&segments, &[]);
    if segments.is_empty() && query.allows_general {
        segments.push(Taxonomy::GENERAL);
    }
    let keywords = query.interests.iter().filter_map(|interest| match &interest.target {
        Target::Keyword { words, .. } => Some(words.clone()),
        Target::Segment { .. } => None,
    });
    let meta = Meta {
        total_candidates: ranking.candidates as u32,
        returned: items.len() as u32,
        has_more: ranking.candidates > items.len(),
        segments_used: session.taxonomy().ids_with_ancestors(&segments),
        budget: query.budget.budget(currency),
        advice: advice.join(" "),
        suggested_budget: suggested.map(|range| range.budget(currency)),
        notes: session.notes.clone(),
        interests,
        avoided: session.labelled_all(&applied.segments, &applied.words),
        keywords: keywords.collect(),
        recipient: query.person.into(),
        occasion: query.occasion.id().to_owned(),
    };
    let result = Recommendations { items, meta };
    Ok(ToolResult::new(describe(&result), &result))
}

fn item(setting: &Setting, pick: &Candidate, record: &Shown, turn: usize) -> Result<Item, ToolError> {
    let store = setting.session.store;
    let variant = record
        .variants
        .iter()
        .find(|variant| variant.available && variant.price.at(setting.query.now) == pick.price);
    let variant = variant.ok_or_else(|| {
        ToolError::new(
            ErrorCode::CatalogUnavailable,
            "The catalog's prices disagree with each other. Run `giftgenius import` again.",
        )
    })?;
    Ok(Item {
        id: record.id.clone(),
        score: (f64::from(pick.score) * 100.0).round() / 100.0,
        reason: reason(setting, pick, record, turn),
        title: record.title.clone(),
        price: store.money(pick.price),
        variant_id: variant.id.clone(),
        image_url: record.images.first().or(variant.image.as_ref()).map(|picture| store.picture(picture)),
        fit: pick.fit(),
        delivery: delivery_of(setting.session.index, pick.product),
    })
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
    let lines: Vec<_> =
        items.chain(none).chain([result.meta.advice.clone()]).chain(result.meta.notes.clone()).collect();
    lines.join("\n")
}
