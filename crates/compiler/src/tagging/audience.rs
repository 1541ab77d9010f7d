//! Whom the shop says a product is for.

use giftgenius_contract::{Gender, limits};
use giftgenius_language::{Cue, Gap, Match};

use super::texts::Texts;
use crate::reader::Passage;

pub(super) const ADULT_AGE: u8 = 18;
const BABY_AGES: (u8, u8) = (0, 2);
const TODDLER_AGES: (u8, u8) = (1, 5);
const CHILD_AGES: (u8, u8) = (3, 12);
/// A larger number of years in a shop's text is a warranty or a whisky's age.
const OLDEST_STATED_AGE: u8 = 21;

/// An age range whose upper end may be open, as in "3+".
pub(super) type StatedAges = (u8, Option<u8>);

pub(super) fn stated_gender(texts: &Texts) -> Option<Gender> {
    let female = texts.states(Cue::ForWomen) || addresses(texts, Cue::ForGirls);
    let male = texts.states(Cue::ForMen) || addresses(texts, Cue::ForBoys);
    match (female, male) {
        (true, false) => Some(Gender::Female),
        (false, true) => Some(Gender::Male),
        (true, true) => Some(Gender::Other),
        (false, false) => None,
    }
}

/// Whether "boys" or "girls" says whom the product is for. In a song's or a film's name it does not.
fn addresses(texts: &Texts, cue: Cue) -> bool {
    let title = &texts.title;
    let is_about_people = |found: &Match| {
        let cues = [
            Cue::Tail,
            Cue::ForKids,
            Cue::ForBabies,
            Cue::ForBoys,
            Cue::ForGirls,
            Cue::ForMen,
            Cue::ForWomen,
            Cue::Toy,
        ];
        title.token(found).is_number() || cues.into_iter().any(|cue| found.is(cue))
    };
    let is_audience = |(at, found): (usize, &Match)| {
        let neighbours =
            [at.checked_sub(1), Some(at + 1)].into_iter().flatten().filter_map(|at| title.matches.get(at));
        let is_possessive =
            found.tokens.len() > 1 || title.text[title.token(found).span.end..].starts_with(['\'', '’']);
        found.is(cue) && (at <= 1 || is_possessive || { neighbours }.any(is_about_people))
    };
    title.matches.iter().enumerate().any(is_audience)
        || texts.categories.iter().flatten().any(|level| level.matches.iter().any(|found| found.is(cue)))
}

/// The ages that words such as "kids" imply.
pub(super) fn worded_ages(texts: &Texts) -> Option<(u8, u8)> {
    if texts.states(Cue::ForWomen) || texts.states(Cue::ForMen) {
        return None;
    }
    let for_children =
        texts.states(Cue::ForKids) || addresses(texts, Cue::ForBoys) || addresses(texts, Cue::ForGirls);
    let is_for_toddlers = texts
        .title
        .matches
        .iter()
        .any(|found| found.is(Cue::ForKids) && found.age().is_some_and(|age| age <= TODDLER_AGES.1));
    match (texts.states(Cue::ForBabies), for_children) {
        (true, true) => Some((BABY_AGES.0, TODDLER_AGES.1)),
        (false, true) if is_for_toddlers => Some(TODDLER_AGES),
        (true, false) => Some(BABY_AGES),
        (false, true) => Some(CHILD_AGES),
        (false, false) => None,
    }
}

/// Ages in figures: "ages 4-7", "3+ years", "6-12 months". `is_for_play` also admits "from 3 years".
pub(super) fn stated_ages(texts: &Texts, is_for_play: bool) -> Option<StatedAges> {
    let first = |passage: &Passage, is_for_play| {
        (0..passage.matches.len()).find_map(|at| ages_at(passage, at, is_for_play))
    };
    // A tag of nothing but years is an age, and a shop tags a product with each age group that it suits.
    let is_bare = |tag: &Passage| {
        tag.matches.iter().all(|found| found.segments(None).is_empty()) && tag.matches.len() <= 5
    };
    let tagged = texts.tags.iter().filter_map(|tag| first(tag, is_for_play || is_bare(tag)));
    let widest = || {
        let both = |a: StatedAges, b: StatedAges| (a.0.min(b.0), a.1.max(b.1));
        let tagged = tagged.map(|(youngest, oldest)| {
            let reaches_adults = oldest.unwrap_or(youngest) >= ADULT_AGE;
            (youngest, if reaches_adults { Some(limits::AGE) } else { oldest })
        });
        let (youngest, oldest) = tagged.reduce(both)?;
        let is_for_newborns =
            texts.tags.iter().flat_map(|tag| &tag.matches).any(|found| found.is(Cue::ForBabies));
        Some((if is_for_newborns && youngest <= BABY_AGES.1 { 0 } else { youngest }, oldest))
    };
    first(&texts.title, is_for_play).or_else(widest).or_else(|| first(&texts.description, is_for_play))
}

pub(super) fn says_18_plus(texts: &Texts) -> bool {
    [texts.title.text, texts.description.text].into_iter().any(|text| {
        let starts_number = |(at, _): (usize, &str)| !text[..at].ends_with(|c: char| c.is_ascii_digit());
        // "18+ months" and "21+ pieces" go on to a unit.
        let stands_alone = |(at, mark): &(usize, &str)| {
            !text[at + mark.len()..].trim_start_matches(' ').starts_with(char::is_alphabetic)
        };
        text.match_indices("18+").chain(text.match_indices("21+")).filter(stands_alone).any(starts_number)
    })
}

fn ages_at(passage: &Passage, at: usize, is_for_play: bool) -> Option<StatedAges> {
    let number =
        |found: &Match| passage.token(found).spelling.parse::<u8>().ok().filter(|_| found.tokens.len() == 1);
    let youngest = number(&passage.matches[at])?;
    let mut rest = passage.matches[at + 1..].iter().peekable();
    rest.next_if(|next| next.is(Cue::To) && !next.is(Cue::Min));
    // Marketplaces spell a range out: "3 4 5 6 years".
    let mut oldest = None;
    while let Some(next) =
        rest.next_if(|next| number(next).is_some_and(|age| age > oldest.unwrap_or(youngest)))
    {
        oldest = number(next);
    }
    let unit = rest.next_if(|next| next.is(Cue::Years) || next.is(Cue::Months));
    let after = rest.next();
    let before = at.checked_sub(1).map(|before| &passage.matches[before]);
    let precedes_plus = |found: &Match| passage.text[passage.span(found).end..].trim_start().starts_with('+');
    let has_plus = precedes_plus(&passage.matches[at]);
    // "8 years +", "8 ans et +"
    let ends_in_plus = unit.is_some_and(|unit| {
        precedes_plus(unit) || after.is_some_and(|next| next.is(Cue::And) && precedes_plus(next))
    });
    let is_open = has_plus || ends_in_plus || after.is_some_and(|next| next.is(Cue::Min));
    let announcers = [Cue::BeforeAge, Cue::ForKids, Cue::ForBoys, Cue::ForGirls];
    let is_announced = before.is_some_and(|word| announcers.into_iter().any(|cue| word.is(cue)));
    // "Not suitable for children under 3 years"
    let is_warning = before.is_some_and(|word| word.is(Cue::Max))
        && passage.matches[at.saturating_sub(7)..at]
            .iter()
            .any(|word| word.is(Cue::Negation) || word.is(Cue::AdultsOnly));
    let is_age = match (unit, oldest) {
        (Some(_), None) if is_warning => true,
        _ if after.is_some_and(|next| next.is(Cue::NotAge) && passage.token(next).gap <= Gap::Space) => false,
        (Some(_), _) if is_for_play => {
            oldest.is_some() || is_open || is_announced || before.is_some_and(|word| word.is(Cue::Min))
        }
        (None, _) => {
            (is_announced && (oldest.is_some() || is_open)) || (is_for_play && has_plus && after.is_none())
        }
        (Some(_), _) => ends_in_plus || (is_announced && is_open),
    };
    let years = |count: u8| if unit.is_some_and(|unit| unit.is(Cue::Months)) { count / 12 } else { count };
    (is_age && years(youngest) <= OLDEST_STATED_AGE).then(|| (years(youngest), oldest.map(years)))
}
