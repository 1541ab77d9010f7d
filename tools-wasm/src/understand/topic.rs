//! Works out whom each part of a text is about. What the giver or a bystander likes is noise.

use giftgenius_contract::{Gender, Relationship};
use giftgenius_language::{Cue, Gap};

use super::recipient::is_bystander;
use super::sentence::Sentence;

/// A text with fewer terms than this is a list of notes, in which each comma starts afresh.
const SHORT_TEXT: usize = 16;
/// In "the son of my sister, who…" the remark is still about the son.
const OWNER_REACH: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    Recipient,
    Giver,
    /// Another person, or another time.
    Other,
}

struct Tracker<'a> {
    sentence: &'a Sentence<'a>,
    recipient: Option<(usize, Relationship)>,
    topic: Topic,
    /// Whether only small words have come since the clause began, so that a person named now is its subject.
    is_opening: bool,
    /// The gender of the bystander that this sentence is about, if it is about one.
    bystander: Option<Gender>,
    has_had_bystander: bool,
    /// While a "who" speaks of a bystander, the topic that it broke into, and where.
    before_remark: Option<(Topic, usize)>,
    /// The topic that returns when a bracket closes.
    before_brackets: Option<Topic>,
}

/// Each match's topic.
pub(super) fn topics(sentence: &Sentence, recipient: Option<(usize, Relationship)>) -> Vec<Topic> {
    let mut tracker = Tracker {
        sentence,
        recipient,
        topic: Topic::Recipient,
        is_opening: true,
        bystander: None,
        has_had_bystander: false,
        before_remark: None,
        before_brackets: None,
    };
    // With nobody else in the text, "I love tea" is about the person who gets the gift.
    let names_someone = recipient.is_some_and(|(_, relationship)| relationship != Relationship::Oneself)
        || (0..sentence.len()).any(|at| sentence.pronoun(at).is_some() || sentence.is(at, Cue::Want));
    (0..sentence.len()).map(|at| if names_someone { tracker.step(at) } else { Topic::Recipient }).collect()
}

impl Tracker<'_> {
    fn step(&mut self, at: usize) -> Topic {
        let sentence = self.sentence;
        self.cross_gap(at);
        let owns_person = sentence.relationship(at + 1).is_some() && sentence.gap(at + 1) <= Gap::Space;
        if self.topic == Topic::Giver && self.resumes(at) {
            self.topic = Topic::Recipient;
        } else if let Some(relationship) = sentence.relationship(at) {
            self.name_person(at, relationship);
        } else if sentence.is(at, Cue::Aside) && sentence.is_story() {
            self.topic = Topic::Other;
        } else if self.topic != Topic::Other
            && (sentence.is(at, Cue::Want) || (sentence.is_story() && sentence.states_intent(at)))
        {
            self.topic = Topic::Recipient;
        } else if sentence.first_word(at).is(Cue::Speaker) || sentence.is(at, Cue::Speaker) {
            let is_joint = at > 1 && sentence.is(at - 1, Cue::And) && self.is_recipient(at - 2);
            let is_seeking = sentence.is(at, Cue::Want) || sentence.is(at, Cue::Funds);
            (self.topic, self.bystander) =
                (if is_joint || is_seeking { Topic::Recipient } else { Topic::Giver }, None);
        } else if let Some(gender) = sentence.pronoun(at).filter(|_| !owns_person && self.is_opening) {
            self.refer_to(gender);
        } else if sentence.is(at, Cue::Aside) && self.is_opening {
            self.topic = Topic::Other;
        }
        let is_subject = sentence.relationship(at).is_some() && sentence.gap(at + 1) != Gap::Apostrophe
            || (sentence.pronoun(at).is_some() && !owns_person);
        let is_small = sentence.is(at, Cue::Small) || sentence.is(at, Cue::Aside);
        let joins = sentence.is(at, Cue::And) || sentence.is(at, Cue::Contrast);
        // "I know she…" and "the one thing I know is that he…" go on to another subject.
        let is_speaker = sentence.first_word(at).is(Cue::Speaker);
        self.is_opening = joins
            || is_speaker
            || (self.is_opening && is_small && !is_subject && !sentence.is(at, Cue::Like));
        self.topic
    }

    /// Whether a clause opens with a word that can only be about someone else, as "le gusta" and "lui" are.
    fn resumes(&self, at: usize) -> bool {
        let sentence = self.sentence;
        let is_speakers = sentence.is(at, Cue::Speaker) || sentence.relationship(at).is_some();
        let start =
            at - usize::from(at > 0 && sentence.is(at - 1, Cue::Negation) && sentence.gap(at) == Gap::Space);
        let opens_clause = sentence.gap(start) > Gap::Space
            || [Cue::Contrast, Cue::And].into_iter().any(|cue| sentence.is(start - 1, cue));
        opens_clause
            && !is_speakers
            && (sentence.is(at, Cue::Resumes) || sentence.first_word(at).is(Cue::Resumes))
    }

    fn cross_gap(&mut self, at: usize) {
        let (sentence, gap) = (self.sentence, self.sentence.gap(at));
        let follows_break = gap > Gap::Space || sentence.is(at.saturating_sub(1), Cue::Contrast);
        let mut rest = (at + 1..sentence.len()).take_while(|&next| sentence.gap(next) <= Gap::Space);
        let is_instruction = sentence.is(at, Cue::Negation)
            && !sentence.is(at + 1, Cue::Like)
            && rest.any(|next| sentence.is_telling(next));
        let marks = sentence.marks_before(at);
        if let Some(topic) = self.before_brackets.take_if(|_| marks.contains(')')) {
            self.topic = topic;
        }
        if marks.contains('(') {
            self.before_brackets = Some(self.topic);
        }
        if let Some((topic, _)) = self.before_remark.take_if(|(_, start)| at > *start && gap > Gap::Space) {
            self.topic = topic;
        }
        // "Wein trinkt sie nicht"
        let is_resumed = || {
            let clause = (at..sentence.stretch(at, Gap::Dash).end).take(4);
            let mut subjects = clause.take_while(|&word| {
                sentence.relationship(word).is_none() && !sentence.first_word(word).is(Cue::Speaker)
            });
            let gender = subjects.find_map(|word| sentence.pronoun(word));
            sentence.has_segment(at)
                && gender.is_some()
                && gender == self.own_gender()
                && gender != self.bystander
        };
        if gap == Gap::Comma && sentence.lexicon.syntax.fronts_objects && is_resumed() {
            self.topic = Topic::Recipient;
        } else if gap == Gap::Stop {
            (self.topic, self.bystander) =
                (if self.is_preamble(at) { Topic::Giver } else { Topic::Recipient }, None);
        } else if (follows_break && is_instruction)
            || (gap > Gap::Space && sentence.len() < SHORT_TEXT && self.before_remark.is_none())
        {
            self.topic = Topic::Recipient;
        }
        self.is_opening |= gap > Gap::Space;
    }

    /// Whether a story has yet to come to its recipient when this sentence ends.
    fn is_preamble(&self, at: usize) -> bool {
        let sentence = self.sentence;
        sentence.is_story()
            && self.recipient.is_some()
            && !(0..sentence.stretch(at, Gap::Stop).end).any(|word| self.is_recipient(word))
    }

    fn is_recipient(&self, at: usize) -> bool {
        let own = self.sentence.relationship(at);
        self.recipient.is_some_and(|(named_at, theirs)| {
            named_at == at || own == Some(theirs) || (own == Some(Relationship::Child) && theirs.is_younger())
        })
    }

    fn name_person(&mut self, at: usize, relationship: Relationship) {
        let sentence = self.sentence;
        // "My brother and his wife"
        let is_joint = (at.saturating_sub(3)..at)
            .any(|earlier| self.is_recipient(earlier) && sentence.is(earlier + 1, Cue::And));
        let has_predicate = sentence.gap(at + 1) <= Gap::Space && !sentence.is(at + 1, Cue::And);
        if self.is_recipient(at) || is_joint {
            (self.topic, self.bystander) = (Topic::Recipient, None);
            return;
        }
        self.has_had_bystander = true;
        // In a story, "…while the whole time my uncle is bringing" turns to someone else too.
        let has_verb =
            sentence.is(at + 1, Cue::Given) || (sentence.is_story() && sentence.is(at + 1, Cue::Small));
        let is_subject = self.is_opening || (has_verb && !is_bystander(sentence, at));
        let has_remark = sentence.gap(at + 1) < Gap::Stop
            && at + 1 < sentence.len()
            && sentence.first_word(at + 1).is(Cue::Who);
        if has_remark && self.recipient.is_some_and(|(named_at, _)| named_at.abs_diff(at) > OWNER_REACH) {
            self.before_remark = Some((self.topic, at + 1));
            self.topic = Topic::Other;
            self.bystander = relationship.gender().or(Some(Gender::Other));
        } else if is_subject && has_predicate {
            self.topic = Topic::Other;
            self.bystander = relationship.gender().or_else(|| sentence.gender(at)).or(Some(Gender::Other));
        }
    }

    fn own_gender(&self) -> Option<Gender> {
        self.recipient
            .and_then(|(at, relationship)| relationship.gender().or_else(|| self.sentence.gender(at)))
    }

    fn refer_to(&mut self, gender: Gender) {
        let may_be_recipient = self.own_gender().is_none_or(|own| own == gender);
        let is_other = match self.bystander {
            Some(theirs) if self.topic == Topic::Other => theirs == gender || !may_be_recipient,
            _ => !may_be_recipient && self.has_had_bystander,
        };
        self.topic = if is_other { Topic::Other } else { Topic::Recipient };
    }
}
