//! `recommend_gifts`

use giftgenius_contract::input::RecommendInput;
use giftgenius_contract::validate::quoted;
use giftgenius_contract::{ToolError, ToolResult, limits};
use giftgenius_language::{Meaning, Role, SegmentId, Taxonomy, Tolerance, is_cyrillic, tokenize};

use super::list::{Filters, list};
use crate::keywords::{Hit, Phrase, search_all};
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
    let senses: Vec<_> =
        keywords.iter().map(|keyword| look_up(session, keyword)).collect::<Result<_, _>>()?;
    let mut phrases = Vec::new();
    for (keyword, sense) in keywords.iter().zip(&senses) {
        phrases.push(Phrase::new(keyword, session, !sense.is_ordinary && sense.alias.is_none()));
        phrases.push(Phrase::new(sense.alias.as_deref().unwrap_or_default(), session, false));
    }
    let hits = search_all(&phrases, session)?;
    for ((keyword, sense), spellings) in keywords.into_iter().zip(senses).zip(hits.chunks(2)) {
        let interest = Interest::keyword(
            keyword,
            merge(spellings),
            &sense.segments,
            !sense.is_ordinary,
            interests,
            session.index,
        );
        interests.push(interest);
    }
    Ok(())
}

/// What the vocabulary knows of a keyword.
#[derive(Default)]
struct Sense {
    segments: Vec<SegmentId>,
    alias: Option<String>,
    /// It is a word of the language, and not a name.
    is_ordinary: bool,
}

fn look_up(session: &Session, keyword: &str) -> Result<Sense, Halt> {
    let tokens = tokenize(keyword);
    let cyrillic = tokens.iter().any(|token| is_cyrillic(&token.spelling));
    let languages = &session.index.languages;
    let lexicon = match languages.iter().find(|language| cyrillic && language.is_cyrillic()) {
        Some(language) => session.store.lexicon(&language.code)?,
        None => session.lexicon.clone(),
    };
    let mut sense = Sense::default();
    if let [whole] = &lexicon.read(&tokens, Tolerance::Stems)[..] {
        for meaning in &whole.meanings {
            if let Meaning::Segment { id, role, alias, .. } = meaning {
                sense.segments.push(*id);
                sense.alias = sense.alias.or_else(|| alias.clone());
                sense.is_ordinary |= *role != Role::Name;
            }
        }
    }
    Ok(sense)
}

/// The hits of all of a keyword's spellings, sorted and each product once.
fn merge(spellings: &[Vec<Hit>]) -> Vec<Hit> {
    let mut hits = spellings.concat();
    giftgenius_language::sort_by_key(&mut hits, |hit| (hit.product, !hit.prominent));
    hits.dedup_by_key(|hit| hit.product);
    hits
}
