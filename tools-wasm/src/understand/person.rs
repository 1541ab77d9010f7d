//! Who the gift is for, and why.

use giftgenius_contract::{Gender, Occasion, Relationship};
use giftgenius_language::{Cue, Gap, Meaning, sort_by_key};

use super::Sentence;
use super::figures::StatedAge;

/// How far a "for" reaches: "for our lovely 10 year old son".
const RECIPIENT_REACH: usize = 6;

#[derive(Debug)]
pub(super) struct Person {
    pub relationship: Option<Relationship>,
    pub gender: Option<Gender>,
    pub age: Option<u8>,
    pub occasion: Option<Occasion>,
}

/// `stated` are the ages in figures, none of them the giver's.
pub(super) fn read(sentence: &Sentence, stated: &[StatedAge]) -> Person {
    let mut named = recipient(sentence);
    // "Mum of a 10 year old" is the giver speaking. "For the mum of a 10 year old" is not.
    let is_outlived = |(at, relationship): (usize, Relationship)| {
        let is_too_young = |age: &StatedAge| age.is_certain && age.years < relationship.youngest_age();
        !stated.is_empty()
            && stated.iter().all(is_too_young)
            && !is_addressed(sentence, at)
            && !owns_next(sentence, at, stated)
    };
    let giver = named.take_if(|named| is_outlived(*named)).map(|(at, _)| at);
    let own_word = named.map(|(at, _)| at);
    let about_them = || (0..sentence.len()).filter(|&at| !is_bystander(sentence, at) && Some(at) != giver);

    // "My friend has a toddler" and "loves kids" say nothing of the friend's age.
    let is_someone_else = |at: usize| {
        let is_liked = at > 0 && sentence.is(at - 1, Cue::Like);
        is_liked
            || own_word.is_some_and(|own| at > own && sentence.relationship(at).is_some())
            || sentence.is(at, Cue::NotAge)
    };
    let mut worded: Vec<_> = about_them()
        .filter(|&at| !is_someone_else(at))
        .filter_map(|at| Some((at, sentence.age(at)?)))
        .collect();
    sort_by_key(&mut worded, |(at, _)| sentence.relationship(*at).is_some());
    let mut figures: Vec<_> = stated.iter().map(|age| (age.at, age.years)).collect();
    sort_by_key(&mut figures, |(at, _)| own_word.map_or(0, |own| own.abs_diff(*at)));
    let is_plausible = |age: &u8| named.is_none_or(|(_, relationship)| *age >= relationship.youngest_age());

    let own_gender = own_word.and_then(|at| sentence.relationship(at)?.gender().or(gender_at(sentence, at)));
    Person {
        relationship: named.map(|(_, relationship)| relationship),
        gender: own_gender.or_else(|| about_them().find_map(|at| gender_at(sentence, at))),
        age: figures.into_iter().chain(worded).map(|(_, age)| age).find(is_plausible),
        occasion: occasion(sentence),
    }
}

/// The word that names the recipient, and what they are to the giver.
fn recipient(sentence: &Sentence) -> Option<(usize, Relationship)> {
    let at_each = (0..sentence.len()).filter(|&at| !is_bystander(sentence, at));
    let named: Vec<(usize, Relationship)> =
        at_each.filter_map(|at| Some((at, sentence.relationship(at)?))).collect();
    // "He is a teacher" gives a job, when someone else is named too.
    let is_job = |(at, relationship): (usize, Relationship)| {
        relationship == Relationship::Teacher
            && (at.saturating_sub(3)..at).any(|earlier| sentence.is_person(earlier))
    };
    let addressed = named.iter().position(|(at, _)| is_addressed(sentence, *at));
    let first = addressed.or_else(|| named.iter().position(|word| !is_job(*word))).unwrap_or(0);
    let (at, relationship) = *named.get(first)?;
    let Some(&(next_at, next)) = named.get(first + 1) else { return Some((at, relationship)) };
    let is_joined = (at + 1..=next_at)
        .all(|between| sentence.gap(between) <= Gap::Space && !sentence.is(between, Cue::And));
    let is_small = |between| sentence.is(between, Cue::Filler) && !sentence.is(between, Cue::Like);
    Some(if is_joined && sentence.gap(at + 1) == Gap::Apostrophe && next_at <= at + 5 {
        // "My sister's son"
        (next_at, through(relationship, next))
    } else if is_joined && (at + 2..=at + 3).contains(&next_at) && (at + 1..next_at).all(is_small) {
        // "The wife of my boss"
        (at, through(next, relationship))
    } else {
        (at, relationship)
    })
}

fn is_addressed(sentence: &Sentence, at: usize) -> bool {
    let is_joined = |&earlier: &usize| {
        sentence.gap(earlier + 1) <= Gap::Space
            && sentence.relationship(earlier).is_none()
            && !sentence.has_segment(earlier)
    };
    let opens_with_for =
        sentence.lexicon.alone(&sentence.analyses[sentence.matches[at].tokens.start]).is(Cue::Recipient);
    opens_with_for
        || (0..at)
            .rev()
            .take(RECIPIENT_REACH)
            .take_while(is_joined)
            .any(|earlier| sentence.is(earlier, Cue::Recipient))
}

/// Whether a person is said to have the one whose age follows: "my wife has a 3 year old".
fn owns_next(sentence: &Sentence, at: usize, stated: &[StatedAge]) -> bool {
    at > 0
        && stated.iter().all(|age| age.at > at)
        && !(at..sentence.len()).any(|later| sentence.is(later, Cue::Recipient))
}

/// Whether a word is about the giver or a third person.
fn is_bystander(sentence: &Sentence, at: usize) -> bool {
    let follows_someone = sentence.relationship(at).is_some()
        && at > 1
        && (0..at - 1).any(|earlier| sentence.is_person(earlier) || sentence.age(earlier).is_some());
    // "A teenager, and his mum says…"
    let is_theirs = || {
        sentence.relationship(at - 1).is_none()
            && sentence.is_person(at - 1)
            && sentence.gap(at) == Gap::Space
    };
    // "She has three kids."
    let is_counted = || sentence.is(at, Cue::NotAge) && sentence.is_number(at - 1);
    let mut before = (0..at).rev().take(2).take_while(|&earlier| sentence.gap(earlier + 1) <= Gap::Space);
    (follows_someone && (is_theirs() || is_counted()))
        || before.any(|earlier| sentence.is(earlier, Cue::Giver) || sentence.is(earlier, Cue::Companion))
}

fn gender_at(sentence: &Sentence, at: usize) -> Option<Gender> {
    let is_any = |cues: [Cue; 3]| cues.into_iter().any(|cue| sentence.is(at, cue));
    match (
        is_any([Cue::Female, Cue::ForWomen, Cue::ForGirls]),
        is_any([Cue::Male, Cue::ForMen, Cue::ForBoys]),
    ) {
        (true, false) => Some(Gender::Female),
        (false, true) => Some(Gender::Male),
        _ => None,
    }
}

/// What somebody's relative is to the giver.
fn through(owner: Relationship, owned: Relationship) -> Relationship {
    use Relationship as R;
    match (owner, owned) {
        (R::Sister | R::Brother | R::Sibling, R::Son) => R::Nephew,
        (R::Sister | R::Brother | R::Sibling, R::Daughter) => R::Niece,
        (R::Son | R::Daughter, R::Son) => R::Grandson,
        (R::Son | R::Daughter, R::Daughter) => R::Granddaughter,
        (_, R::Son | R::Daughter | R::Child) => R::Child,
        (_, owned) if owned.is_romantic() => R::Friend,
        (_, owned) => owned,
    }
}

fn occasion(sentence: &Sentence) -> Option<Occasion> {
    let stated = (0..sentence.len())
        .filter(|&at| !sentence.is_liked_occasion(at))
        .find_map(|at| sentence.occasion(at));
    // A phrase such as "first birthday" means an age, and holds the occasion too.
    let in_phrase = || {
        let phrases = (0..sentence.len()).filter(|&at| !sentence.has_segment(at));
        let words = phrases.flat_map(|at| sentence.matches[at].tokens.clone());
        words.flat_map(|word| sentence.lexicon.alone(&sentence.analyses[word]).meanings).find_map(|meaning| {
            match meaning {
                Meaning::Occasion(id) => Occasion::from_id(id),
                _ => None,
            }
        })
    };
    stated.or_else(in_phrase)
}

impl Sentence<'_> {
    /// "Loves Halloween" names an interest, and "for Halloween" an occasion.
    pub(super) fn is_liked_occasion(&self, at: usize) -> bool {
        let follows_liking = at > 0
            && self.gap(at) <= Gap::Space
            && (self.is(at - 1, Cue::Like) || self.is(at - 1, Cue::Dislike));
        follows_liking && self.has_segment(at) && !self.is(at - 1, Cue::Filler)
    }
}
