//! Tells a wanted thing from its features, from a liking, and from what is only mentioned.

use std::ops::Range;

use giftgenius_language::{Cue, Gap, Role};

use super::phrases::pieces;
use super::{Reader, TextKind};
use crate::understand::scope::Stance;
use crate::understand::sentence::Sentence;

/// How many small words may stand between a "wants" and the thing.
const WANT_REACH: usize = 5;
/// The same for any words in a story.
const INTENT_REACH: usize = 10;
/// The same at the start of a clause that has no verb: "a nice teapot".
const BARE_REACH: usize = 2;

/// What a phrase that is no exclusion is to the gift.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Wanted,
    /// It follows a wanted thing: "a teapot with an infuser".
    Feature,
    Liked,
    Mentioned,
}

impl Reader<'_> {
    /// `previous` is the phrase before this one that is no exclusion.
    pub(super) fn purpose_of(
        &self,
        phrase: &Range<usize>,
        previous: Option<&(Range<usize>, Purpose)>,
        kind: TextKind,
    ) -> Purpose {
        let sentence = self.sentence;
        let has_fan = sentence.is(phrase.end, Cue::Fan) && sentence.gap(phrase.end) <= Gap::Space;
        if has_fan || kind == TextKind::Interest {
            return Purpose::Liked;
        }
        let head = self.head(&pieces(sentence, phrase));
        let is_thing = self.senses(&head).iter().any(|(.., role)| matches!(role, Role::Thing | Role::Hint));
        let is_unknown = !self.has_mention(phrase) && !phrase.clone().any(|at| sentence.is(at, Cue::Variety));
        let lead: Vec<usize> = sentence.leading(phrase.start).collect();
        if let Some((last, Purpose::Wanted | Purpose::Feature)) =
            previous.filter(|(last, _)| lead.contains(&(last.end - 1)))
        {
            let between = || last.end..phrase.start;
            let is_other_matter = between().any(|at| {
                sentence.is(at, Cue::Recipient) || sentence.is_person(at) || sentence.is(at, Cue::Contrast)
            });
            let is_alternative = previous.is_some_and(|(_, purpose)| *purpose == Purpose::Wanted)
                && (between().any(|at| sentence.is(at, Cue::And)) || between().is_empty());
            if !is_other_matter && between().len() <= 3 {
                return match (is_alternative, is_thing) {
                    (true, true) => Purpose::Wanted,
                    (true, false) if !is_unknown => Purpose::Liked,
                    _ => Purpose::Feature,
                };
            }
        }
        // "Les jeux de lettres" are the "word games" of a language whose noun comes first.
        let completes_liking = previous.is_some_and(|(last, purpose)| {
            *purpose == Purpose::Liked
                && last.end + 1 == phrase.start
                && self.has_mention(last)
                && lead.contains(&(last.end - 1))
        });
        if completes_liking
            && is_unknown
            && !sentence.lexicon.syntax.head_last
            && sentence.is(phrase.start - 1, Cue::Of)
        {
            return Purpose::Feature;
        }
        // The verb of "something to brew it with".
        if lead.first().is_some_and(|&at| {
            sentence.is(at, Cue::To) && sentence.is(at, Cue::Small) && !sentence.is(at, Cue::And)
        }) && sentence.lexicon.syntax.head_last
            && self.stances[phrase.start] == Stance::Neutral
        {
            return Purpose::Mentioned;
        }
        let is_small = |at: &&usize| {
            (sentence.is(**at, Cue::Filler) || sentence.is(**at, Cue::ForBabies))
                && !sentence.is(**at, Cue::Want)
                && !sentence.is(**at, Cue::Tail)
                && !sentence.is_person(**at)
        };
        let small = lead.iter().take_while(is_small).count();
        // "I want to get my wife tulips"
        let between =
            lead.iter().take_while(|at| is_small(at) || sentence.relationship(**at).is_some()).count();
        let follows_want =
            lead.get(between).is_some_and(|&at| sentence.is(at, Cue::Want)) && between <= WANT_REACH;
        let is_for_someone =
            phrase.end < sentence.len() && sentence.first_word(phrase.end).is(Cue::Recipient);
        let is_before_figure = phrase.end < sentence.len() && sentence.is_number(phrase.end);
        let opens_sentence = sentence.gap(phrase.start - small) == Gap::Stop;
        let stands_alone = small == lead.len()
            && small <= BARE_REACH
            && (!sentence.is_story() || is_for_someone)
            && (sentence.gap(phrase.end) > Gap::Space
                || is_for_someone
                || is_before_figure
                || [Cue::Tail, Cue::And, Cue::Max].into_iter().any(|cue| sentence.is(phrase.end, cue))
                || sentence.is(phrase.end, Cue::Small) && phrase.start == small);
        // "Something with a world map"
        let describes_gift = !sentence.is_story()
            && lead
                .get(small)
                .is_some_and(|&at| sentence.is(at, Cue::Tail) && sentence.is(at, Cue::Companion))
            && lead.get(small + 1).is_some_and(|&at| sentence.is(at, Cue::Small))
            && !lead.iter().any(|&at| sentence.is_person(at) || sentence.is(at, Cue::Like));
        match self.stances[phrase.start] {
            _ if follows_want && (is_thing || is_unknown) => Purpose::Wanted,
            _ if is_thing && self.is_object_of_intent(phrase.start) => Purpose::Wanted,
            Stance::Liked => Purpose::Liked,
            _ if stands_alone
                && (is_for_someone || opens_sentence)
                && (is_thing || (is_unknown && is_for_someone)) =>
            {
                Purpose::Wanted
            }
            _ if stands_alone && !is_unknown && self.has_mention(phrase) => Purpose::Liked,
            _ if describes_gift || self.is_in_request(phrase.start) => Purpose::Feature,
            _ => Purpose::Mentioned,
        }
    }

    /// "I would dearly love to give her a really soft robe", and not "something to go with her robe".
    fn is_object_of_intent(&self, at: usize) -> bool {
        let sentence = self.sentence;
        let lead: Vec<usize> = sentence.leading(at).take(INTENT_REACH).collect();
        let Some(verb) = lead.iter().position(|&word| sentence.states_intent(word)) else { return false };
        let leads_elsewhere = |&word: &usize| {
            let is_aside = sentence.is_person(word + 1) || sentence.occasion(word + 1).is_some();
            (sentence.is(word, Cue::Tail) && word != lead[verb] + 1 && !is_aside)
                || sentence.has_role(word, Role::Thing)
                || sentence.has_word(word, Cue::Present)
                || (sentence.is(word, Cue::Like)
                    && !sentence.is(word, Cue::Small)
                    && !sentence.has_word(word + 1, Cue::Give)
                    && !sentence.is(word + 1, Cue::To))
                || sentence.is(word, Cue::Contrast)
        };
        sentence.is_story() && !lead[..verb].iter().any(leads_elsewhere)
    }

    /// "I would like something old and elegant": what follows is about the gift, until someone else comes up.
    fn is_in_request(&self, at: usize) -> bool {
        let sentence = self.sentence;
        let is_request = |word: usize| {
            sentence.is(word, Cue::Want)
                && (sentence.has_word(word, Cue::Speaker)
                    || sentence.leading(word).take(3).any(|it| sentence.has_word(it, Cue::Speaker)))
        };
        let earlier = (sentence.stretch(at, Gap::Stop).start..at).rev().take(INTENT_REACH);
        let mut own = earlier.take_while(|&word| {
            is_request(word)
                || !(sentence.is(word, Cue::Contrast) && sentence.gap(word) > Gap::Space
                    || sentence.relationship(word).is_some())
        });
        sentence.is_story() && own.any(is_request)
    }

    /// A story's unknown "wanted" word is often a verb. A short text that opens like a search names its wanted thing there.
    pub(super) fn settle_wanted(&mut self, purposes: &mut [(Range<usize>, Purpose)]) {
        let sentence = self.sentence;
        if sentence.is_story() {
            for (phrase, purpose) in purposes {
                if *purpose == Purpose::Wanted && is_dropped_idea(sentence, phrase.end) {
                    *purpose = Purpose::Mentioned;
                } else if *purpose == Purpose::Wanted && !self.has_mention(phrase) {
                    self.roles.perhaps_wanted.push(self.words(phrase));
                    *purpose = Purpose::Mentioned;
                }
            }
            return;
        }
        let search = search_words(sentence, &self.stances);
        let own: Vec<usize> =
            (0..purposes.len()).filter(|&at| search.contains(&purposes[at].0.start)).collect();
        let main = if sentence.lexicon.syntax.head_last { own.last() } else { own.first() };
        let Some(&main) = main.filter(|_| purposes.iter().all(|(_, purpose)| *purpose != Purpose::Wanted))
        else {
            return;
        };
        let phrase = purposes[main].0.clone();
        let pieces = pieces(sentence, &phrase);
        let noun = if sentence.lexicon.syntax.head_last { &pieces[pieces.len() - 1] } else { &pieces[0] };
        let senses = self.senses(noun);
        if senses.is_empty()
            && ![Cue::Variety, Cue::Gift].into_iter().any(|cue| sentence.is(noun.end - 1, cue))
        {
            self.roles.perhaps_wanted.push(self.words(noun));
            // Whatever a "police set" is, it should have to do with the police.
            let modifiers = pieces.iter().filter(|piece| *piece != noun && !self.has_mention(piece));
            let mut modifiers = modifiers.map(|piece| self.words(piece)).collect();
            self.roles.qualities.append(&mut modifiers);
        } else if senses.iter().any(|(.., role)| *role == Role::Thing) {
            for &at in own.iter().filter(|&&at| purposes[at].1 == Purpose::Mentioned).collect::<Vec<_>>() {
                purposes[at].1 = Purpose::Feature;
            }
            purposes[main].1 = Purpose::Wanted;
        }
    }

    /// The piece that says what a phrase is.
    pub(super) fn head(&self, pieces: &[Range<usize>]) -> Range<usize> {
        let in_order: Vec<_> = if self.sentence.lexicon.syntax.head_last {
            pieces.iter().rev().collect()
        } else {
            pieces.iter().collect()
        };
        let is_thing =
            |piece: &&&Range<usize>| self.senses(piece).iter().any(|(.., role)| *role == Role::Thing);
        let is_accessory = self.sentence.is(in_order[0].start, Cue::Accessory);
        (*in_order.iter().find(is_thing).filter(|_| !is_accessory).unwrap_or(&in_order[0])).clone()
    }
}

/// "I thought of a dress, but she has plenty. I would rather…"
fn is_dropped_idea(sentence: &Sentence, end: usize) -> bool {
    let stop = sentence.stretch(end - 1, Gap::Stop).end;
    let objects = |at: usize| {
        sentence.first_word(at).is(Cue::But)
            && (at + 1..stop).take(2).any(|word| sentence.is_person(word) || sentence.pronoun(word).is_some())
    };
    (end..stop)
        .find(|&at| objects(at))
        .is_some_and(|but| (but..sentence.len()).any(|at| sentence.states_intent(at)))
}

/// The words that a text opens with, if they are what one types into a search box: "white summer dress for my wife".
fn search_words(sentence: &Sentence, stances: &[Stance]) -> Range<usize> {
    let is_audience = |at: usize| {
        let cues = [Cue::ForMen, Cue::ForWomen, Cue::ForBoys, Cue::ForGirls, Cue::ForKids, Cue::ForBabies];
        cues.into_iter().any(|cue| sentence.is(at, cue))
    };
    let is_part = |at: usize| {
        let is_article = at < BARE_REACH && sentence.is(at, Cue::Small) && !sentence.is_person(at);
        let is_describing =
            stances[at] == Stance::Neutral && (sentence.is_telling(at) || sentence.is(at, Cue::And));
        let is_ending = sentence.gap(at) == Gap::Apostrophe || sentence.gap(at + 1) == Gap::Hyphen;
        let is_model = stances[at] == Stance::Neutral && sentence.is_number(at);
        (at == 0 || sentence.gap(at) <= Gap::Space)
            && !sentence.first_word(at).is(Cue::Speaker)
            && !sentence.is(at, Cue::Tail)
            && (is_article
                || is_describing
                || is_ending
                || is_model
                || is_audience(at)
                || sentence.occasion(at).is_some())
    };
    let end = (0..sentence.len()).find(|&at| !is_part(at)).unwrap_or(sentence.len());
    // Where a noun's case says "for", the person can follow at once.
    let is_addressed = sentence.relationship(end).is_some() && !sentence.lexicon.syntax.head_last;
    let is_age = end > 0
        && sentence.is_number(end - 1)
        && (sentence.is(end, Cue::Years) || sentence.is(end, Cue::Months));
    let leads_on =
        is_age || [Cue::Tail, Cue::Max, Cue::About, Cue::Budget].into_iter().any(|cue| sentence.is(end, cue));
    let is_over = sentence.gap(end) > Gap::Space
        || is_addressed
        || leads_on
        || sentence.first_word(end).is(Cue::Recipient)
        || (stances[end] == Stance::Cue && (sentence.is_number(end) || sentence.occasion(end).is_some()))
        || sentence.occasion(end + 1).is_some();
    if is_over { 0..end } else { 0..0 }
}
