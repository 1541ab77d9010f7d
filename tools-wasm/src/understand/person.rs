//! The recipient's age and gender.

use giftgenius_contract::Gender;
use giftgenius_language::{Analysis, Cue, Gap, Role, Taxonomy, Tolerance};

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
    taxonomy: &Taxonomy,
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
        .filter(|age| is_theirs(age.at) && !is_givers(age.at) && !is_of_pet(sentence, age.at, taxonomy))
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

/// "Her dog is 14" and "her 14 year old cat died". A child's age guards the hard rules, so only these clear forms count,
/// and not "my niece with the dog is 14" or "a 9 year old cat lover".
fn is_of_pet(sentence: &Sentence, number: usize, taxonomy: &Taxonomy) -> bool {
    let Some(pets) = taxonomy.find("pets") else { return false };
    let is_pet = |at: usize| {
        let names_pet = |&(segment, role): &_| role == Role::Like && taxonomy.is_within(segment, pets);
        let found = sentence.matches.get(at);
        found.is_some_and(|found| found.tokens.len() == 1 && found.segments(None).iter().any(names_pet))
    };
    let is_joined = |from: usize, to: usize| (from + 1..=to).all(|at| sentence.gap(at) <= Gap::Space);
    let is_small = |at: usize| sentence.is(at, Cue::Small);
    let opens_clause = |at: usize| {
        let is_first = at == 0 || sentence.gap(at) > Gap::Space || sentence.is(at - 1, Cue::And);
        is_first && is_small(at) && sentence.relationship(at).is_none()
    };
    let is_before = number.checked_sub(3).is_some_and(|owner| {
        let link = owner + 2;
        let is_link = (is_small(link) || sentence.is(link, Cue::BeforeAge))
            && !(sentence.is(link, Cue::And) || sentence.is(link, Cue::Recipient));
        opens_clause(owner) && is_pet(owner + 1) && is_link && is_joined(owner, number)
    });
    // The number, its unit, and then the animal.
    let is_after = number.checked_sub(1).is_some_and(|owner| {
        let pet = number + 2;
        let goes_on = |at: usize| {
            let is_about_taste =
                [Cue::Like, Cue::Fan, Cue::Motif].into_iter().any(|cue| sentence.is(at, cue));
            is_joined(pet, at) && (is_about_taste || sentence.relationship(at).is_some())
        };
        let is_owned = opens_clause(owner) && sentence.gender(owner).is_some();
        is_owned && is_pet(pet) && is_joined(owner, pet) && !(pet + 1..pet + 3).any(goes_on)
    });
    is_before || is_after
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
