//! Finds the word that names the recipient, among all the people in a text.

use giftgenius_contract::{Occasion, Relationship};
use giftgenius_language::{Cue, Gap};

use super::figures::StatedAge;
use super::sentence::Sentence;

/// How far a "for" reaches: "for our lovely 10 year old son".
const RECIPIENT_REACH: usize = 6;
/// How far before a person their birthday may be mentioned, and how far after them their gift.
const NEARBY: usize = 4;
/// How far after a person their age may be given.
const AGE_REACH: usize = 16;

pub(super) struct Named {
    /// The word that names the recipient, and what they are to the giver.
    pub word: Option<(usize, Relationship)>,
    /// The "mum" of "mum of a 10 year old", who is the giver.
    pub giver: Option<usize>,
}

/// One mention of a person, which may take several words: "my sister's son".
#[derive(Clone, Copy)]
struct Mention {
    first: usize,
    last: usize,
    /// The word for the person meant.
    at: usize,
    relationship: Relationship,
}

/// `ages` are those in figures, none of them the giver's.
pub(super) fn find(sentence: &Sentence, ages: &[StatedAge]) -> Named {
    let mentions = mentions(sentence);
    let pronouns = count_pronouns(sentence, &mentions);
    let pronouns_of = |mention: &Mention| -> usize {
        let same =
            mentions.iter().zip(&pronouns).filter(|(other, _)| other.relationship == mention.relationship);
        same.map(|(_, count)| count).sum()
    };
    let scored = mentions.iter().enumerate().map(|(place, mention)| {
        let following = mention.last..mentions.get(place + 1).map_or(sentence.len(), |next| next.first);
        let has_age =
            ages.iter().any(|age| following.contains(&age.at) && age.at <= mention.last + AGE_REACH);
        let claim = claim(sentence, *mention, place == 0, pronouns_of(mention));
        (claim + if sentence.is_story() { claim_in_story(sentence, *mention, has_age) } else { 0.0 }, mention)
    });
    let best = scored.rev().max_by(|a, b| a.0.total_cmp(&b.0));
    let mut word = best.map(|(_, mention)| (mention.at, mention.relationship));
    // "Mum of a 10 year old" is the giver speaking. "For the mum of a 10 year old" is not.
    let is_outlived = |(at, relationship): (usize, Relationship)| {
        let is_too_young = |age: &StatedAge| age.is_certain && age.years < relationship.youngest_age();
        !ages.is_empty()
            && (!sentence.is_story() || at <= NEARBY)
            && ages.iter().all(is_too_young)
            && !is_addressed(sentence, at)
            && !owns_next(sentence, at, ages)
    };
    let giver = word.take_if(|word| is_outlived(*word)).map(|(at, _)| at);
    Named { word, giver }
}

fn mentions(sentence: &Sentence) -> Vec<Mention> {
    let mut mentions: Vec<Mention> = Vec::new();
    for at in (0..sentence.len()).filter(|&at| !is_bystander(sentence, at)) {
        let Some(relationship) = sentence.relationship(at) else { continue };
        let is_joined = |owner: &&mut Mention| {
            (owner.last + 1..=at)
                .all(|between| sentence.gap(between) <= Gap::Space && !sentence.is(between, Cue::And))
        };
        let is_small = |between| {
            sentence.is(between, Cue::Small)
                && !sentence.is(between, Cue::Like)
                && !sentence.is(between, Cue::Recipient)
        };
        match mentions.last_mut().filter(is_joined) {
            // "My sister's son"
            Some(owner) if sentence.gap(owner.last + 1) == Gap::Apostrophe && at <= owner.last + 5 => {
                *owner = Mention {
                    last: at,
                    at,
                    relationship: through(owner.relationship, relationship),
                    ..*owner
                };
            }
            // "The wife of my boss"
            Some(owned)
                if (owned.last + 2..=owned.last + 3).contains(&at) && (owned.last + 1..at).all(is_small) =>
            {
                *owned =
                    Mention { last: at, relationship: through(relationship, owned.relationship), ..*owned };
            }
            _ => mentions.push(Mention { first: at, last: at, at, relationship }),
        }
    }
    mentions
}

/// For each mention, how many a "he" or "her" stands for it.
///
/// A person who opens a sentence stays its subject, and that of the next ones. Any other lasts only to its end.
fn count_pronouns(sentence: &Sentence, mentions: &[Mention]) -> Vec<usize> {
    let opens_sentence = |mention: &Mention| {
        let start = sentence.stretch(mention.first, Gap::Stop).start;
        // The "her" of "her mother" is no subject.
        let is_subject = |at: usize| sentence.is_person(at) || sentence.first_word(at).is(Cue::Speaker);
        !(start..mention.first.saturating_sub(1)).any(is_subject) || is_addressed(sentence, mention.first)
    };
    let mut counts = vec![0; mentions.len()];
    for (at, gender) in (0..sentence.len()).filter_map(|at| Some((at, sentence.pronoun(at)?))) {
        let is_possible = |(_, mention): &(usize, &Mention)| {
            let own = mention.relationship.gender().or_else(|| sentence.gender(mention.at));
            // These words nearly always stand for two people.
            let is_couple = matches!(mention.relationship, Relationship::Parent | Relationship::Grandparent);
            mention.last < at && own.is_none_or(|own| own == gender) && !is_couple
        };
        let possible = || mentions.iter().enumerate().filter(is_possible);
        let start = sentence.stretch(at, Gap::Stop).start;
        let lasting = possible().rfind(|(_, mention)| mention.first >= start || opens_sentence(mention));
        if let Some((place, _)) = lasting.or_else(|| possible().next_back()) {
            counts[place] += 1;
        }
    }
    counts
}

/// How likely a person is the recipient. That is whom a gift is "for", and whom the text keeps talking about.
fn claim(sentence: &Sentence, mention: Mention, is_first: bool, pronouns: usize) -> f32 {
    let Mention { first, last, relationship, .. } = mention;
    let mut after =
        (last + 1..sentence.len()).take(NEARBY).take_while(|&next| sentence.gap(next) != Gap::Stop);
    let before = || sentence.leading(first).take(NEARBY);
    let celebrates = |word: usize| sentence.occasion(word).is_some() || sentence.is(word, Cue::Turns);
    // "My boss, who taught me everything, retires"
    let predicate = (last + 1..sentence.stretch(last, Gap::Stop).end)
        .take_while(|&word| sentence.relationship(word).is_none_or(|other| other == Relationship::Oneself));
    let signs = [
        (is_first, if sentence.is_story() { 0.4 } else { 1.0 }),
        (is_addressed(sentence, first), if is_told_in_passing(sentence, mention) { 0.5 } else { 3.0 }),
        (predicate.chain(before()).any(celebrates), 1.5),
        (last + 1 < sentence.len() && sentence.is_own_name(last + 1), 2.5),
        (after.any(|word| sentence.is(word, Cue::Given)), -3.0),
        // "He is a teacher" gives a job, when someone else is named too.
        (relationship == Relationship::Teacher && before().any(|word| sentence.is_person(word)), -4.0),
    ];
    signs.iter().filter(|(holds, _)| *holds).map(|(_, points)| points).sum::<f32>()
        + 0.45 * pronouns.min(6) as f32
}

/// What else tells the recipient from the many other people of a story.
fn claim_in_story(sentence: &Sentence, mention: Mention, has_age: bool) -> f32 {
    let Mention { first, last, relationship, .. } = mention;
    let is_slight = |word: &usize| sentence.is(*word, Cue::Small) && !sentence.is(*word, Cue::And);
    let nearest = sentence.leading(first).take_while(is_slight).count() + 1;
    let near = || sentence.leading(first).take(nearest.min(NEARBY));
    let is_given_to = near().any(|word| sentence.has_word(word, Cue::Present))
        || (near().any(|word| sentence.has_word(word, Cue::Give))
            && sentence.leading(first).any(|word| sentence.states_intent(word)));
    let predicate = (last + 1..sentence.stretch(last, Gap::Dash).end).take(NEARBY + 1);
    let gives = predicate
        .take_while(|&word| !sentence.states_intent(word))
        .any(|word| sentence.has_word(word, Cue::Give));
    let genders = || (0..sentence.len()).filter_map(|at| sentence.pronoun(at));
    let is_outnumbered = relationship.gender().is_some_and(|own| {
        genders().filter(|other| *other != own).count()
            > 2 * genders().filter(|other| *other == own).count() + 1
    });
    let is_greeted = first <= 2
        && sentence.gap(last + 1) > Gap::Space
        && !sentence.leading(first).any(|word| sentence.has_word(word, Cue::Mine));
    let signs = [
        (is_given_to && !is_addressed(sentence, first), 2.5),
        (has_age, 1.2),
        (gives, -1.2),
        (is_outnumbered, -1.2),
        (is_greeted, -1.0),
        (
            (0..sentence.len()).filter_map(|at| sentence.occasion(at)).any(|it| is_day_of(relationship, it)),
            1.5,
        ),
        (
            matches!(relationship, Relationship::Parent | Relationship::Grandparent | Relationship::Child),
            -0.4,
        ),
    ];
    signs.iter().filter(|(holds, _)| *holds).map(|(_, points)| points).sum()
}

fn is_day_of(relationship: Relationship, occasion: Occasion) -> bool {
    match occasion {
        Occasion::MothersDay => relationship == Relationship::Mother,
        Occasion::FathersDay => relationship == Relationship::Father,
        Occasion::Valentines | Occasion::Anniversary => relationship.is_romantic(),
        Occasion::Retirement => matches!(relationship, Relationship::Boss | Relationship::Colleague),
        _ => false,
    }
}

/// Whether a story's "for" is about something else than this gift: "I once baked a cake for my son".
fn is_told_in_passing(sentence: &Sentence, mention: Mention) -> bool {
    let before = || sentence.stretch(mention.first, Gap::Stop).start..mention.first;
    let is_subject = |word: usize| sentence.first_word(word).is(Cue::Speaker) || sentence.is_person(word);
    sentence.is_story() && before().any(is_subject) && !before().any(|word| sentence.is_about_gift(word))
}

fn is_addressed(sentence: &Sentence, at: usize) -> bool {
    let is_joined = |&earlier: &usize| {
        sentence.gap(earlier + 1) <= Gap::Space
            && sentence.relationship(earlier).is_none()
            && !sentence.has_segment(earlier)
    };
    let opens_with_for = sentence.first_word(at).is(Cue::Recipient);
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
pub(super) fn is_bystander(sentence: &Sentence, at: usize) -> bool {
    let follows_someone = sentence.relationship(at).is_some()
        && at > 1
        && (0..at - 1).any(|earlier| sentence.is_person(earlier) || sentence.age(earlier).is_some());
    // "A teenager, and his mum says…"
    let is_theirs = || {
        // "Her new husband"
        let is_adjective = sentence.is_story()
            && sentence.is(at - 1, Cue::Filler)
            && !sentence.is_person(at - 1)
            && !sentence.is_link(at - 1);
        let owner = at - 1 - usize::from(is_adjective && !sentence.is(at - 1, Cue::Mine));
        sentence.relationship(owner).is_none()
            && sentence.is_person(owner)
            && (owner + 1..=at).all(|word| sentence.gap(word) == Gap::Space)
    };
    // "She has three kids."
    let is_counted = || sentence.is(at, Cue::NotAge) && sentence.is_number(at - 1);
    let mut before = sentence.leading(at).take(2);
    // "I play golf myself."
    let is_emphasis = sentence.is(at, Cue::Speaker) && sentence.len() > 2 && !is_addressed(sentence, at);
    // "For myself I would…"
    let is_remark = sentence.relationship(at) == Some(Relationship::Oneself)
        && sentence.is_story()
        && sentence.is(at + 1, Cue::Speaker);
    is_emphasis
        || is_remark
        || (follows_someone && (is_theirs() || is_counted()))
        || before.any(|earlier| sentence.is(earlier, Cue::Giver) || sentence.is(earlier, Cue::Companion))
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
