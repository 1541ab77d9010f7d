//! `recommend_gifts`

use giftgenius_contract::input::RecommendInput;
use giftgenius_contract::validate::quoted;
use giftgenius_contract::{ToolError, ToolResult, limits};
use giftgenius_language::Taxonomy;

use super::list::{Filters, list};
use crate::keywords::search_all;
use crate::rank::{Anchor, Interest, Query, Target, stated_segments};
use crate::request::{Session, extend_new, locale_or_shop_s};
use crate::store::{Halt, Store};

pub(crate) fn recommend(store: &Store, input: &RecommendInput, now: i64) -> Result<ToolResult, Halt> {
    let mut session = Session::new(store, locale_or_shop_s(Some(&input.locale), &store.manifest)?)?;
    let budget = session.price_range(&input.budget)?;
    let (mut segments, mut keywords, mut unknown) = (Vec::new(), Vec::new(), Vec::new());
    let given_keywords = input.keywords.iter().map(|keyword| keyword.trim().to_owned());
    extend_new(&mut keywords, given_keywords.filter(|keyword| !keyword.is_empty()));
    for given in &input.segments {
        let (meant, mut names) = session.segments("segments", given)?;
        if meant.is_empty() {
            session
                .notes
                .push(format!("{} in `segments` is no segment, and was used as a keyword.", quoted(given)));
            names = vec![given.replace('_', " ")];
            unknown.push(given);
        }
        extend_new(&mut segments, meant);
        extend_new(&mut keywords, names);
    }
    // A query has a bit for each interest.
    segments.truncate(limits::TERMS);
    keywords.truncate(limits::TERMS);

    let stated = stated_segments(&segments, session.taxonomy());
    let mut interests: Vec<_> =
        stated.iter().map(|&segment| Interest::segment(segment, &stated, session.taxonomy())).collect();
    add_keywords(&session, keywords, &mut interests)?;
    let has_hits =
        |interest: &Interest| matches!(&interest.target, Target::Keyword { hits, .. } if !hits.is_empty());
    if let Some(given) = unknown.first().filter(|_| segments.is_empty() && !interests.iter().any(has_hits)) {
        let problem = format!(
            "has {}, which is neither a segment nor in any product's text. Get ids from profile_to_segments, or use: {}.",
            quoted(given),
            store.manifest.segments.join(", ")
        );
        return Err(ToolError::invalid("segments", &problem).into());
    }

    let person = session.person(&input.recipient)?;
    let occasion = session.occasion(&input.occasion)?;
    let filters = Filters {
        avoid: &input.avoid,
        exclude_ids: &input.exclude_ids,
        delivery: input.delivery,
        country: input.country.as_deref(),
    };
    let (rules, applied) = filters.apply(&mut session, person, &stated)?;
    let level = store.price_level();
    // A limit at the dearest gift is what a caller passes when the shopper set none.
    let is_open = budget.max >= level.dearest
        && budget.min == 0
        && (budget.max - level.dearest < level.dearest / 50 + 1 || budget.max / 10 > level.dearest);
    let query = Query {
        interests,
        allows_general: stated.is_empty() && segments.contains(&Taxonomy::GENERAL),
        rules,
        person,
        occasion,
        budget,
        anchor: if is_open { Anchor::Typical(level.median) } else { Anchor::Budget(budget.max) },
        limit: input.limit.unwrap_or(limits::DEFAULT_ITEMS).into(),
        now,
    };
    list(&session, &query, &applied, None)
}

fn add_keywords(session: &Session, keywords: Vec<String>, interests: &mut Vec<Interest>) -> Result<(), Halt> {
    let found = search_all(&keywords.iter().map(String::as_str).collect::<Vec<_>>(), session)?;
    for (keyword, found) in keywords.into_iter().zip(found) {
        let interest = Interest::keyword(keyword, found, interests, session.index);
        interests.push(interest);
    }
    Ok(())
}
