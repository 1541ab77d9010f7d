//! `similar_gifts`

use giftgenius_catalog::Traits;
use giftgenius_contract::input::SimilarInput;
use giftgenius_contract::{Gender, Occasion, ToolResult, limits};
use giftgenius_language::{sort_by_key, tokenize};

use super::list::{Filters, list};
use crate::keywords::search_all;
use crate::rank::{Anchor, Interest, Query};
use crate::request::{PriceRange, Session, locale_or_shop_s};
use crate::store::{Halt, Store};

/// How many of the gift's segments, or else of its title's words, its alternatives are found by.
const MOST_TRAITS: usize = 3;
/// A shared word says less than a shared segment.
const TITLE_WORD_WEIGHT: f32 = 0.7;
/// Things whose age range ends here or below were chosen for a child.
const LAST_CHILD_AGE: u8 = 16;

pub(crate) fn similar(store: &Store, input: &SimilarInput, now: i64) -> Result<ToolResult, Halt> {
    let mut session = Session::new(store, locale_or_shop_s(input.locale.as_deref(), &store.manifest)?)?;
    let index = session.index;
    let budget = match &input.budget {
        Some(budget) => session.price_range(budget)?,
        None => PriceRange { min: 0, max: store.price_level().dearest },
    };
    let gift = store.gift(&input.gift_id, &session.locale.language)?;
    let entry = index.entries[gift.product as usize];
    let tags: Vec<_> =
        index.tags(gift.product).iter().filter(|tag| tag.is_firm()).take(MOST_TRAITS).collect();
    let segments: Vec<_> = tags.iter().map(|tag| tag.segment).collect();
    let mut interests: Vec<_> = tags
        .iter()
        .map(|tag| Interest {
            weight: tag.confidence().sqrt(),
            ..Interest::segment(tag.segment, &[], &index.taxonomy)
        })
        .collect();
    if interests.is_empty() {
        interests = by_title(&session, &gift.title)?;
    }

    // Whom the gift is for says something of the recipient, where the caller does not.
    let mut person = session.person(&input.recipient)?;
    let stated = |gender| entry.traits.any(Traits::GENDER_STATED) && entry.traits.any(gender);
    let implied_gender = [(Traits::FOR_FEMALE, Gender::Female), (Traits::FOR_MALE, Gender::Male)]
        .into_iter()
        .find(|(mark, _)| stated(*mark));
    person.gender = person.gender.or(implied_gender.map(|(_, gender)| gender));
    person.age = person.age.or((entry.ages.1 <= LAST_CHILD_AGE).then(|| entry.ages.0.midpoint(entry.ages.1)));

    let filters = Filters {
        avoid: &input.avoid,
        exclude_ids: &input.exclude_ids,
        delivery: input.delivery,
        country: input.country.as_deref(),
    };
    let (mut rules, applied) = filters.apply(&mut session, person, &segments)?;
    rules.original = Some(gift.product);
    let price = index.prices(gift.product, now).min().unwrap_or_default();
    let query = Query {
        interests,
        allows_general: false,
        rules,
        person,
        occasion: Occasion::Other,
        budget,
        anchor: Anchor::Gift(price.min(budget.max).max(budget.min)),
        limit: input.limit.unwrap_or(limits::DEFAULT_ITEMS).into(),
        now,
    };
    list(&session, &query, &applied, Some(&gift.title))
}

/// For a gift with no segment: the rarest words of its title that other products share.
fn by_title(session: &Session, title: &str) -> Result<Vec<Interest>, Halt> {
    const WORDS_TRIED: usize = 8;
    let tokens = tokenize(title);
    let long_words = tokens.iter().filter(|token| token.is_word() && token.spelling.chars().count() > 3);
    let words: Vec<&str> = long_words.take(WORDS_TRIED).map(|token| &title[token.span.clone()]).collect();
    let mut shared: Vec<_> =
        words.iter().zip(search_all(&words, session)?).filter(|(_, found)| found.hits.len() > 1).collect();
    sort_by_key(&mut shared, |(_, found)| found.hits.len());
    let interest = |(word, found): (&&str, _)| Interest {
        weight: TITLE_WORD_WEIGHT,
        ..Interest::keyword((*word).to_owned(), found, &[], session.index)
    };
    Ok(shared.into_iter().take(MOST_TRAITS).map(interest).collect())
}
