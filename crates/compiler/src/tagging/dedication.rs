//! Finds the occasion or the person that a product is made for.

use giftgenius_catalog::Dedication;
use giftgenius_contract::{Occasion, Relationship, limits};
use giftgenius_language::{Cue, Gap, Match};

use super::texts::Texts;
use crate::reader::Passage;

/// `bears_words` is for a mug, a sign or a frame. On anything else, "for dad" is only there to be found by.
pub(super) fn dedication(texts: &Texts, bears_words: bool) -> Option<Dedication> {
    let title = &texts.title;
    let brand = texts.brand.and_then(|brand| title.text.find(brand).map(|start| start..start + brand.len()));
    let (mut dedication, mut is_in_name) = (Dedication::default(), true);
    for (at, found) in title.matches.iter().enumerate() {
        let token = title.token(found);
        // The full stop of "60. Geburtstag" ends nothing.
        let follows_number =
            found.tokens.start.checked_sub(1).is_some_and(|before| title.tokens[before].is_number());
        let is_compound_part = at > 0 && title.matches[at - 1].tokens == found.tokens;
        let goes_on = token.gap < Gap::Dash || is_compound_part || (token.gap == Gap::Stop && follows_number);
        is_in_name &= at == 0 || (goes_on && (bears_words || !found.is(Cue::Tail)));
        if found.is(Cue::Ignore) || brand.as_ref().is_some_and(|brand| brand.contains(&token.span.start)) {
            continue;
        }
        if let Some(occasion) = found.occasion() {
            dedication.occasions.push(occasion.to_owned());
            dedication.number = dedication.number.or_else(|| milestone(title, at));
            dedication.is_exclusive |= is_in_name;
        } else if let Some(relationship) = relative(found) {
            dedication.relationships.push(relationship.to_owned());
            dedication.is_exclusive |= is_in_name && bears_words;
        }
    }
    let filed_under = texts.leaves().flat_map(|leaf| &leaf.matches).filter_map(Match::occasion);
    if dedication.occasions.is_empty() {
        dedication.occasions.extend(filed_under.map(str::to_owned));
    }
    // A wreath is wrong for every other day, even where only a tag says what it is for.
    let labels =
        || texts.leaves().chain(&texts.tags).flat_map(|label| &label.matches).filter_map(Match::occasion);
    let occasions = || labels().chain(dedication.occasions.iter().map(String::as_str));
    if occasions().next().is_some() && occasions().all(|id| id == Dedication::MOURNING) {
        (dedication.occasions, dedication.is_exclusive) = (vec![Dedication::MOURNING.to_owned()], true);
    }
    for ids in [&mut dedication.occasions, &mut dedication.relationships] {
        ids.sort();
        ids.dedup();
    }
    dedication.is_exclusive &= dedication.occasions.len() <= 2 && dedication.relationships.len() <= 2;
    (dedication != Dedication::default()).then_some(dedication)
}

/// "Kids" and "customer" say nothing of whom the giver is to them.
fn relative<'a>(found: &Match<'a>) -> Option<&'a str> {
    use Relationship as R;
    let is_telling = |id: &&str| {
        !matches!(
            Relationship::from_id(id),
            None | Some(R::Child | R::Client | R::Oneself | R::Relative | R::Partner)
        )
    };
    found.relationship().filter(is_telling)
}

/// The number beside a birthday or anniversary: "18th birthday", "Geburtstag 60".
fn milestone(title: &Passage, at: usize) -> Option<u8> {
    let found = &title.matches[at];
    let occasion = Occasion::from_id(found.occasion()?)?;
    let near = found.tokens.start.saturating_sub(2)..(found.tokens.end + 2).min(title.tokens.len());
    let number = |token: usize| {
        let is_unit =
            |unit: &Match| unit.tokens.start == token + 1 && (unit.is(Cue::NotAge) || unit.is(Cue::Variety));
        let is_count = title.matches.iter().any(is_unit);
        title.tokens[token]
            .spelling
            .parse()
            .ok()
            .filter(|number| (1..=limits::AGE).contains(number) && !is_count)
    };
    matches!(occasion, Occasion::Birthday | Occasion::Anniversary)
        .then(|| near.into_iter().find_map(number))?
}
