//! Why the gift is given.

use giftgenius_contract::Occasion;
use giftgenius_language::{Cue, Gap};

use super::figures::StatedAge;
use super::sentence::Sentence;
use super::topic::Topic;

/// The occasion, and the words that name it unless only an age does.
pub(super) fn read(
    sentence: &Sentence,
    ages: &[StatedAge],
    topics: &[Topic],
    recipient: Option<usize>,
) -> Option<(Occasion, Option<String>)> {
    let about = |topic: Topic| (0..sentence.len()).filter(move |&at| topics[at] == topic);
    let named = |at: usize| {
        let is_refused = at > 0 && sentence.is(at - 1, Cue::Negation);
        let occasion = sentence.occasion(at).filter(|_| !sentence.is_liked_occasion(at) && !is_refused)?;
        Some((occasion, Some(with_number(sentence, at).to_owned())))
    };
    // A phrase such as "first birthday" or "birthday cake" means something else, and holds the occasion too.
    let in_phrase = |at: usize| {
        let mut words = sentence.matches[at].tokens.clone().filter(|_| sentence.matches[at].tokens.len() > 1);
        let id = words.find_map(|word| sentence.lexicon.alone(&sentence.analyses[word]).occasion())?;
        Some((
            Occasion::from_id(id).filter(|it| !sentence.has_segment(at) || *it == Occasion::Birthday)?,
            None,
        ))
    };
    let is_birthday = |age: &StatedAge| age.is_turning && topics[age.at] == Topic::Recipient;
    if sentence.is_story() {
        let turning =
            ages.iter().filter(|age| is_birthday(age)).map(|age| (age.at, (Occasion::Birthday, None)));
        let named = (0..sentence.len()).filter_map(|at| Some((at, named(at).or_else(|| in_phrase(at))?)));
        let claims =
            named.chain(turning).map(|(at, occasion)| (claim(sentence, at, topics, recipient), occasion));
        let claims: Vec<_> = claims.filter(|(claim, _)| *claim >= 0.0).collect();
        return claims.into_iter().rev().max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, occasion)| occasion);
    }
    (about(Topic::Recipient).find_map(named))
        .or_else(|| about(Topic::Recipient).find_map(in_phrase))
        .or_else(|| ages.iter().any(is_birthday).then_some((Occasion::Birthday, None)))
        // "I forgot our anniversary"
        .or_else(|| about(Topic::Giver).find_map(named))
}

/// How likely an occasion in a story is that of this gift. Below 0 it is surely another.
fn claim(sentence: &Sentence, at: usize, topics: &[Topic], recipient: Option<usize>) -> f32 {
    let whole = || sentence.stretch(at, Gap::Stop);
    let is_past_gift =
        sentence.leading(at).any(|word| sentence.is(word, Cue::Given) || sentence.is(word, Cue::Aside));
    let is_for = sentence.leading(at).take(2).any(|word| sentence.is(word, Cue::Recipient));
    let by_topic = match topics[at] {
        Topic::Recipient => 2.0,
        Topic::Giver => 1.0,
        // "Her brother is getting her a bike for Christmas"
        Topic::Other => -0.25 + f32::from(is_for),
    };
    // "In May it was my sister's wedding"
    let nearest =
        whole().filter(|&word| sentence.relationship(word).is_some()).min_by_key(|word| word.abs_diff(at));
    let by_person = nearest.zip(recipient).map_or(0.0, |(nearest, recipient)| {
        if sentence.relationship(nearest) == sentence.relationship(recipient) { 1.0 } else { -0.5 }
    });
    by_topic
        + by_person
        + f32::from(whole().any(|word| sentence.is_about_gift(word)))
        + 0.5 * f32::from(is_for)
        - 2.0 * f32::from(is_past_gift)
}

/// "25th anniversary" and "3 year anniversary" as a whole.
fn with_number<'a>(sentence: &Sentence<'a>, at: usize) -> &'a str {
    let is_between = |word: usize| sentence.is(word, Cue::Ordinal) || sentence.is(word, Cue::Years);
    let number = (at.saturating_sub(2)..at)
        .find(|&word| sentence.token(word).is_number() && (word + 1..at).all(is_between));
    sentence.words(number.filter(|_| sentence.gap(at) != Gap::Comma).unwrap_or(at), at)
}
