//! The recipient's age and gender.

use giftgenius_contract::Gender;
use giftgenius_language::{Analysis, Cue, Tolerance};

use super::figures::StatedAge;
use super::recipient::{Named, is_bystander};
use super::sentence::Sentence;
use super::topic::Topic;

/// How far from a person a story may give their age in words.
const NEARBY: usize = 6;

pub(super) struct AgeAndGender {
    pub gender: Option<Gender>,
    pub age: Option<u8>,
}

/// `stated` are the ages in figures, none of them the giver's.
pub(super) fn read(
    sentence: &Sentence,
    named: &Named,
    stated: &[StatedAge],
    topics: &[Topic],
) -> AgeAndGender {
    let own_word = named.word.map(|(at, _)| at);
    let is_theirs = |at: usize| topics[at] != Topic::Other || own_word.is_none();
    let about_them = || {
        (0..sentence.len())
            .filter(|&at| is_theirs(at) && !is_bystander(sentence, at) && Some(at) != named.giver)
    };

    // "My friend has a toddler" and "loves kids" say nothing of the friend's age.
    let is_someone_else = |at: usize| {
        let is_liked = at > 0 && sentence.is(at - 1, Cue::Like);
        // A story also tells of the school where two friends met.
        let is_far = sentence.is_story() && own_word.is_some_and(|own| own.abs_diff(at) > NEARBY);
        is_liked
            || is_far
            || own_word.is_some_and(|own| at > own && sentence.relationship(at).is_some())
            || sentence.is(at, Cue::NotAge)
    };
    let mut worded: Vec<_> = about_them()
        .filter(|&at| !is_someone_else(at))
        .filter_map(|at| Some((at, sentence.age(at)?)))
        .collect();
    worded.sort_by_key(|(at, _)| sentence.relationship(*at).is_some());
    // "I'm a 58 year old plumber"
    let is_givers = |at: usize| at > 0 && sentence.is(at - 1, Cue::Giver);
    let mut figures: Vec<_> = stated
        .iter()
        .filter(|age| is_theirs(age.at) && !is_givers(age.at))
        .map(|age| (age.at, age.years))
        .collect();
    figures.sort_by_key(|(at, _)| own_word.map_or(0, |own| own.abs_diff(*at)));
    let is_plausible =
        |age: &u8| named.word.is_none_or(|(_, relationship)| *age >= relationship.youngest_age());

    let own_gender = own_word.and_then(|at| sentence.relationship(at)?.gender().or(sentence.gender(at)));
    AgeAndGender {
        gender: own_gender
            .or_else(|| about_them().find_map(|at| sentence.gender(at)))
            .or_else(|| about_them().find_map(|at| gender_of_compound(sentence, at))),
        age: figures.into_iter().chain(worded).map(|(_, age)| age).find(is_plausible),
    }
}

/// "Damenuhr"
fn gender_of_compound(sentence: &Sentence, at: usize) -> Option<Gender> {
    let lexicon = sentence.lexicon;
    let openings = lexicon.openings(&sentence.token(at).spelling).filter(|_| sentence.has_segment(at));
    openings.map(|word| lexicon.analyse(word, Tolerance::Nouns)).filter(Analysis::is_exact).find_map(|word| {
        let genders = [(Cue::ForWomen, Gender::Female), (Cue::ForMen, Gender::Male)];
        genders.into_iter().find(|(cue, _)| lexicon.alone(&word).is(*cue)).map(|(_, gender)| gender)
    })
}
