//! Cuts a text into the phrases that name something, and leaves its noise out.

use std::ops::Range;

use giftgenius_language::{Cue, Gap, Role};

use super::{Reader, TextKind};
use crate::understand::scope::{Stance, stances};
use crate::understand::sentence::Sentence;
use crate::understand::topic::Topic;

/// How far a verb of giving reaches: "is bringing her a big bag of towels".
const GIVING_REACH: usize = 7;

/// Each match's stance, where grammar and whatever is not about the recipient count as cues.
pub(super) fn without_noise(
    sentence: &Sentence,
    figures: &[Range<usize>],
    topics: &[Topic],
    kind: TextKind,
) -> Vec<Stance> {
    let (mut stances, referred) = stances(sentence);
    let mut is_own = false;
    for (at, stance) in stances.iter_mut().enumerate() {
        // In "she is getting her licence" nobody gives anything.
        is_own = match at.checked_sub(1).filter(|&cue| sentence.is(cue, Cue::Given)) {
            Some(cue) => topics[cue] == Topic::Recipient && sentence.ends_in_possessive(cue),
            None => is_own && *stance == Stance::Given,
        };
        if is_own && *stance == Stance::Given {
            *stance = Stance::Neutral;
        }
        if *stance == Stance::Neutral && topics[at] == Topic::Other && is_given(sentence, at, topics) {
            *stance = Stance::Given;
        }
        let is_occasion = sentence.occasion(at).is_some() && !sentence.is_liked_occasion(at);
        let is_grammar = sentence.is_person(at)
            || (sentence.age(at).is_some() && sentence.has_segment(at))
            || sentence.is(at, Cue::Budget);
        // In "I love football but my wife hates it", the football is hers to hate.
        let topic =
            topics[referred.iter().rfind(|(word, _)| *word == at).map_or(at, |(_, anaphor)| *anaphor)];
        if sentence.is_own_name(at)
            || (!stance.is_against() && is_givers_own(sentence, at))
            || figures.iter().any(|figure| figure.contains(&at))
            || (topic != Topic::Recipient && !matches!(stance, Stance::Given | Stance::Forbidden))
            || (kind == TextKind::Description
                && (is_occasion || (is_grammar && !(*stance == Stance::Liked && sentence.has_segment(at)))))
        {
            *stance = Stance::Cue;
        } else if *stance == Stance::Neutral && kind == TextKind::Interest {
            *stance = Stance::Liked;
        }
    }
    stances
}

/// "Her parents have chosen a watch."
fn is_given(sentence: &Sentence, at: usize, topics: &[Topic]) -> bool {
    let clause = sentence.stretch(at, Gap::Dash);
    let is_same_matter = |word: &usize| topics[*word] == Topic::Other && !sentence.is(*word, Cue::Contrast);
    let before =
        (clause.start..at).rev().take_while(is_same_matter).take_while(|&word| !sentence.is(word, Cue::Tail));
    // "Hat ihr eine Uhr geschenkt", "la cuna la han puesto"
    let after = (at + 1..clause.end)
        .take_while(is_same_matter)
        .take(3)
        .filter(|_| sentence.lexicon.syntax.fronts_objects);
    let is_verb = |word: usize| sentence.has_word(word, Cue::Give) && !sentence.is(word, Cue::Aside);
    sentence.has_role(at, Role::Thing) && before.take(GIVING_REACH).chain(after).any(is_verb)
}

/// The guitar of "he puts up with my guitar".
fn is_givers_own(sentence: &Sentence, at: usize) -> bool {
    let mut owner = sentence
        .leading(at)
        .take(2)
        .skip_while(|&word| sentence.is(word, Cue::Filler) && !sentence.is(word, Cue::Mine));
    sentence.is_story()
        && sentence.has_segment(at)
        && owner.next().is_some_and(|word| sentence.is(word, Cue::Mine))
}

impl Reader<'_> {
    /// The runs of words that name something.
    pub(super) fn phrases(&self) -> Vec<Range<usize>> {
        let sentence = self.sentence;
        let is_capital = |at: usize| {
            at < sentence.len() && sentence.token(at).capitalised && !sentence.lexicon.syntax.compounds
        };
        let names_something = |at: usize| {
            let is_beside_capital = (at > 0
                && is_capital(at - 1)
                && sentence.is_joined(at)
                && self.stances[at - 1] != Stance::Cue)
                || (is_capital(at + 1)
                    && sentence.is_joined(at + 1)
                    && sentence.looks_like_name(at + 1)
                    && !sentence.is(at, Cue::Small));
            let is_name = is_capital(at)
                && (is_beside_capital
                    || (sentence.looks_like_name(at) && self.stances[at] != Stance::Neutral));
            let is_glued = at > 0 && sentence.gap(at) == Gap::None && sentence.token(at - 1).is_word();
            let is_initial = sentence.gap(at + 1) == Gap::Apostrophe && is_capital(at) && is_capital(at + 1);
            // The "M" of "letter M" and the "4" of "Jordan 4".
            let is_mark = sentence.token(at).is_number()
                || (is_capital(at) && sentence.token(at).spelling.len() == 1 && sentence.looks_like_name(at));
            let follows_word = at > 0
                && sentence.gap(at) == Gap::Space
                && self.stances[at - 1] != Stance::Cue
                && (sentence.has_segment(at - 1) || sentence.is_plain_word(at - 1));
            let is_model = is_mark
                && follows_word
                && !sentence.is(at + 1, Cue::NotAge)
                && !sentence.is(at + 1, Cue::Years);
            sentence.has_segment(at)
                || sentence.is_plain_word(at)
                || self.stances[at].is_against()
                || is_name
                || is_glued
                || is_initial
                || is_model
        };
        let mut phrases: Vec<Range<usize>> = Vec::new();
        for at in (0..sentence.len()).filter(|&at| self.stances[at] != Stance::Cue && names_something(at)) {
            let goes_on = |last: &&mut Range<usize>| {
                let (before, own) = (self.stances[at - 1], self.stances[at]);
                let is_adjective =
                    before == Stance::Neutral && own.is_against() && !sentence.has_segment(at - 1);
                // "Pas de thé au jasmin" rules out one tea.
                let narrows_exclusion = last.end + 1 == at
                    && !sentence.lexicon.syntax.head_last
                    && own.is_against()
                    && self.stances[last.end - 1] == own
                    && sentence.is_link(last.end)
                    && sentence.is_joined(last.end);
                sentence.is_joined(at)
                    && (narrows_exclusion || last.end == at && (before == own || is_adjective))
            };
            match phrases.last_mut().filter(goes_on) {
                Some(last) => last.end = at + 1,
                None => phrases.push(at..at + 1),
            }
        }
        phrases
    }
}

/// Cuts a phrase into its terms. A name stays whole, and so does a run of words that the vocabulary lacks.
pub(super) fn pieces(sentence: &Sentence, phrase: &Range<usize>) -> Vec<Range<usize>> {
    let mut pieces: Vec<Range<usize>> = Vec::new();
    for at in phrase.clone() {
        match pieces.last_mut().filter(|_| sentence.continues_term(at)) {
            Some(last) => last.end = at + 1,
            None => pieces.push(at..at + 1),
        }
    }
    pieces
}
