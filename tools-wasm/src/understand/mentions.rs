//! Decides which of a text's segment words are meant as interests, and in which sense.

use giftgenius_language::{Cue, Gap, Role, SegmentId, Taxonomy};

use super::scope::Stance;
use super::sentence::Sentence;

/// A match that points to segments.
pub(super) struct Mention {
    pub at: usize,
    pub stance: Stance,
    pub senses: Vec<(SegmentId, Role)>,
}

impl Mention {
    fn is_interest(&self) -> bool {
        !self.stance.is_against() && self.senses.iter().any(|(_, role)| *role != Role::Shun)
    }
}

pub(super) fn sift(mentions: &mut Vec<Mention>, sentence: &Sentence, taxonomy: &Taxonomy) {
    settle_senses(mentions, taxonomy);
    drop_things_refused(mentions);
    drop_things_made(mentions, sentence, taxonomy);
    drop_passing_mentions(mentions, sentence, taxonomy);
    drop_narrowed_parents(mentions, sentence, taxonomy);
}

/// Picks among a word's senses by the company it keeps.
fn settle_senses(mentions: &mut Vec<Mention>, taxonomy: &Taxonomy) {
    let is_sure = |role: Role| !matches!(role, Role::Hint | Role::Shun);
    let all: Vec<(usize, SegmentId, Role)> = mentions
        .iter()
        .flat_map(|mention| mention.senses.iter().map(|&(segment, role)| (mention.at, segment, role)))
        .collect();
    let has_sure_liking = mentions
        .iter()
        .any(|mention| !mention.stance.is_against() && mention.senses.iter().any(|(_, role)| is_sure(*role)));
    for mention in mentions.iter_mut() {
        let is_supported = |segment: SegmentId| {
            let supports = |&(at, other, role): &(usize, SegmentId, Role)| {
                at != mention.at
                    && (other == segment && role != Role::Shun
                        || is_sure(role) && taxonomy.are_kin(other, segment))
            };
            all.iter().any(supports)
        };
        let (hints, plain): (Vec<_>, Vec<_>) =
            mention.senses.iter().copied().partition(|(_, role)| *role == Role::Hint);
        let supported: Vec<_> = hints.iter().copied().filter(|(segment, _)| is_supported(*segment)).collect();
        mention.senses = if !plain.is_empty()
            && (supported.is_empty() || plain.iter().any(|(segment, _)| is_supported(*segment)))
        {
            plain
        } else if !supported.is_empty() {
            supported
        } else if (hints.len() == 1 && mention.stance != Stance::Neutral)
            || (!has_sure_liking && mention.stance == Stance::Liked)
        {
            hints
        } else if !has_sure_liking && mention.stance == Stance::Neutral {
            hints.into_iter().filter(|(segment, _)| !taxonomy[*segment].everyday).collect()
        } else {
            Vec::new()
        };
    }
    mentions.retain(|mention| !mention.senses.is_empty());
}

/// Beside a real interest, the sofa of "reads on the sofa" is none, and nor is a stray word that resembles one.
fn drop_passing_mentions(mentions: &mut Vec<Mention>, sentence: &Sentence, taxonomy: &Taxonomy) {
    let is_passing = |mention: &Mention| {
        let is_everyday = |&(segment, role): &(SegmentId, Role)| {
            taxonomy[segment].everyday && matches!(role, Role::Thing | Role::Hint)
        };
        let follows_word =
            mention.at > 0 && sentence.has_segment(mention.at - 1) && sentence.is_joined(mention.at);
        let is_doubtful_typo = sentence.matches[mention.at].corrected
            && !sentence.is(mention.at.saturating_sub(1), Cue::And)
            && !follows_word;
        // The pyjamas of "baby pyjamas" are what the text is about.
        let is_searched = mention.at == 1 && follows_word;
        mention.stance == Stance::Neutral
            && (is_doubtful_typo || (mention.senses.iter().all(is_everyday) && !is_searched))
    };
    if mentions.iter().any(|mention| mention.is_interest() && !is_passing(mention)) {
        mentions.retain(|mention| !is_passing(mention));
    }
    // Among the many words of a story, one that the vocabulary lacks is rarely a typo.
    let is_guess = |mention: &Mention| {
        mention.stance == Stance::Neutral && sentence.matches[mention.at].corrected && sentence.is_story()
    };
    mentions.retain(|mention| !is_guess(mention));
}

/// In "mugs everywhere, so no mugs" the first mention is no liking.
fn drop_things_refused(mentions: &mut Vec<Mention>) {
    let refused: Vec<_> = mentions
        .iter()
        .filter(|mention| mention.stance.is_against())
        .map(|mention| mention.senses.clone())
        .collect();
    mentions.retain(|mention| !(mention.stance == Stance::Neutral && refused.contains(&mention.senses)));
}

/// Someone who "knits scarves and hats" wants yarn.
fn drop_things_made(mentions: &mut Vec<Mention>, sentence: &Sentence, taxonomy: &Taxonomy) {
    let top = |segment: SegmentId| taxonomy[segment].ancestors.last().copied().unwrap_or(segment);
    // The making's segment, where its objects have reached, and the last object's top-level segment.
    let mut making: Option<(SegmentId, usize, Option<SegmentId>)> = None;
    mentions.retain(|mention| {
        let (segment, role) = mention.senses[0];
        let is_object = making.is_some_and(|(craft, end, family)| {
            let is_joined = (end + 1..=mention.at).all(|at| sentence.gap(at) <= Gap::Space);
            let is_listed = (end + 1..mention.at).any(|at| sentence.is(at, Cue::And));
            let follows = if is_listed { family == Some(top(segment)) } else { mention.at - end <= 2 };
            is_joined && follows && role != Role::Like && top(segment) != top(craft)
        });
        making = match making {
            Some((craft, ..)) if is_object => Some((craft, mention.at, Some(top(segment)))),
            _ => (taxonomy[segment].makes && role == Role::Like).then_some((segment, mention.at, None)),
        };
        !is_object
    });
}

/// "Loves music, plays guitar" is about guitars, but "cooking and baking" names two interests.
fn drop_narrowed_parents(mentions: &mut Vec<Mention>, sentence: &Sentence, taxonomy: &Taxonomy) {
    let is_narrowed = |parent: &Mention| {
        let is_child = |other: &&Mention| {
            let is_above = |(above, _): &(SegmentId, Role)| {
                other.senses.iter().any(|(below, _)| taxonomy[*below].ancestors.contains(above))
            };
            other.is_interest() && parent.senses.iter().all(is_above)
        };
        let is_listed_with = |other: &Mention| {
            let (first, last) = (parent.at.min(other.at), parent.at.max(other.at));
            last - first <= 3 && sentence.is(first + 1, Cue::And)
        };
        let mut children = mentions.iter().filter(is_child).peekable();
        parent.is_interest()
            && parent.senses[0].1 != Role::Name
            && children.peek().is_some()
            && !children.any(is_listed_with)
    };
    let narrowed: Vec<usize> = (0..mentions.len()).filter(|&at| is_narrowed(&mentions[at])).collect();
    for at in narrowed.into_iter().rev() {
        mentions.remove(at);
    }
}
