//! Who the gift is for, and why.

use giftgenius_contract::{Gender, Occasion, Relationship};
use giftgenius_language::{Cue, Gap, Meaning};

use super::Sentence;

#[derive(Debug)]
pub(super) struct Person {
    pub relationship: Option<Relationship>,
    pub gender: Option<Gender>,
    /// What words such as "toddler" imply, the most telling first.
    pub ages: Vec<u8>,
    pub occasion: Option<Occasion>,
}

pub(super) fn read(sentence: &Sentence) -> Person {
    let is_bystander = |at: usize| {
        let mut before = (0..at).rev().take(2).take_while(|&earlier| sentence.gap(earlier + 1) <= Gap::Space);
        // "A teenager, and his mum says…"
        let is_theirs = at > 1
            && sentence.relationship(at).is_some()
            && sentence.relationship(at - 1).is_none()
            && sentence.is_person(at - 1)
            && sentence.gap(at) == Gap::Space
            && (0..at - 1).any(|earlier| sentence.is_person(earlier) || sentence.age(earlier).is_some());
        // "She has three kids."
        let is_counted = at > 1
            && sentence.is(at, Cue::NotAge)
            && sentence.is_number(at - 1)
            && (0..at - 1).any(|earlier| sentence.is_person(earlier));
        is_theirs
            || is_counted
            || before.any(|earlier| sentence.is(earlier, Cue::Giver) || sentence.is(earlier, Cue::Companion))
    };
    let mut named: Vec<_> =
        (0..sentence.len()).filter(|&at| !is_bystander(at) && sentence.relationship(at).is_some()).collect();
    // "He is a teacher" gives a job, when someone else is named too.
    let is_job = |&at: &usize| {
        sentence.relationship(at) == Some(Relationship::Teacher)
            && (at.saturating_sub(3)..at).any(|earlier| sentence.is_person(earlier))
            && !(at.saturating_sub(3)..at).any(|earlier| {
                sentence.relationship(earlier).is_some() && sentence.gap(earlier + 1) == Gap::Apostrophe
            })
    };
    if !named.iter().all(is_job) {
        named.retain(|at| !is_job(at));
    }
    let mut named = named.into_iter();
    let first = named.next();
    // In "my sister's son" the gift is for the son, who is not the giver's own.
    let possessed = first.filter(|&at| sentence.gap(at + 1) == Gap::Apostrophe).and_then(|owner| {
        named.next().filter(|&at| {
            at <= owner + 5
                && (owner + 1..=at)
                    .all(|between| sentence.gap(between) <= Gap::Space && !sentence.is(between, Cue::And))
        })
    });
    let own_word = possessed.or(first);
    let stated = own_word.and_then(|at| sentence.relationship(at));
    let relationship = match (first.and_then(|at| sentence.relationship(at)), possessed.and(stated)) {
        (Some(owner), Some(owned)) => Some(through(owner, owned)),
        _ => stated,
    };

    let gender_at = |at: usize| {
        let is_any = |cues: [Cue; 3]| cues.into_iter().any(|cue| sentence.is(at, cue));
        match (
            is_any([Cue::Female, Cue::ForWomen, Cue::ForGirls]),
            is_any([Cue::Male, Cue::ForMen, Cue::ForBoys]),
        ) {
            (true, false) => Some(Gender::Female),
            (false, true) => Some(Gender::Male),
            _ => None,
        }
    };
    let about_them = || (0..sentence.len()).filter(|&at| !is_bystander(at));
    // "My friend has a toddler" and "loves kids" say nothing of the friend's age.
    let is_someone_else = |at: usize| {
        let is_liked = at > 0 && sentence.is(at - 1, Cue::Like);
        is_liked
            || own_word.is_some_and(|own| at > own && sentence.relationship(at).is_some())
            || sentence.is(at, Cue::NotAge)
    };
    let mut ages: Vec<_> = about_them()
        .filter(|&at| !is_someone_else(at))
        .filter_map(|at| Some((sentence.relationship(at).is_some(), sentence.age(at)?)))
        .collect();
    giftgenius_language::sort_by_key(&mut ages, |(is_generic, _)| *is_generic);
    Person {
        relationship,
        gender: stated
            .and_then(Relationship::gender)
            .or_else(|| own_word.and_then(gender_at))
            .or_else(|| about_them().find_map(gender_at)),
        ages: ages.into_iter().map(|(_, age)| age).collect(),
        occasion: occasion(sentence),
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
