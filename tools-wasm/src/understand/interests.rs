//! Turns a text's liked and disliked words into segments, keywords and words to avoid.

use std::ops::Range;

use giftgenius_language::{Cue, Gap, Role, SegmentId, Taxonomy, fold, tokenize};

use super::mentions::{Mention, sift};
use super::scope::{Stance, stances};
use super::{Kind, Sentence};

/// Words to look for in the products' text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Keyword {
    pub words: String,
    /// A name stays a keyword even when the shop lacks it. An ordinary word only sharpens its segment.
    pub is_name: bool,
}

/// What a text says of likes and dislikes.
#[derive(Debug, Default)]
pub(crate) struct Interests {
    /// What is said to be liked comes before what is merely mentioned.
    pub liked: Vec<SegmentId>,
    pub keywords: Vec<Keyword>,
    /// Segments to avoid, each with the words that named it.
    pub disliked: Vec<(SegmentId, Option<String>)>,
    pub disliked_words: Vec<String>,
}

impl Sentence<'_> {
    /// Whether a match is a word that no segment and no grammar claims, or a colour or material.
    pub(super) fn is_plain_word(&self, at: usize) -> bool {
        let token = self.token(at);
        let found = &self.matches[at];
        let is_part = self.gap(at) <= Gap::Apostrophe
            || self.matches.get(at + 1).is_some_and(|next| next.tokens == found.tokens);
        let is_quality = ((found.is(Cue::Variety) && !found.is(Cue::Filler)) || self.is_glossed(at))
            && !self.has_segment(at);
        token.is_word()
            && token.spelling.chars().count() > 2
            && !is_part
            && (found.meanings.is_empty() || is_quality)
    }

    fn is_glossed(&self, at: usize) -> bool {
        let tokens = &self.matches[at].tokens;
        tokens.len() == 1 && self.lexicon.english(&self.analyses[tokens.start]).is_some()
    }

    /// Whether a capital marks it as a name. In German every noun has one.
    pub(super) fn looks_like_name(&self, at: usize) -> bool {
        self.token(at).capitalised && self.gap(at) != Gap::Stop && !self.lexicon.syntax.compounds
    }

    /// Whether the words are just the segment's own name, and so add nothing as a keyword.
    fn is_label(&self, at: usize, segment: SegmentId) -> bool {
        let stem = |spelling: &str| self.lexicon.syntax.stemmer.stem(&fold(spelling));
        let label: Vec<_> =
            tokenize(&self.lexicon.text(segment).label).iter().map(|token| stem(&token.spelling)).collect();
        self.tokens[self.matches[at].tokens.clone()]
            .iter()
            .any(|token| label.contains(&stem(&token.spelling)))
    }
}

pub(super) fn read(
    sentence: &Sentence,
    figures: &[Range<usize>],
    kind: Kind,
    taxonomy: &Taxonomy,
    region: Option<&str>,
) -> Interests {
    let mut stances = stances(sentence);
    for (at, stance) in stances.iter_mut().enumerate() {
        let is_age = sentence.age(at).is_some();
        let is_occasion = sentence.occasion(at).is_some() && !sentence.is_liked_occasion(at);
        let is_grammar = sentence.is_person(at) || is_age || is_occasion || sentence.is(at, Cue::Budget);
        if sentence.is_own_name(at)
            || figures.iter().any(|figure| figure.contains(&at))
            || (is_grammar && kind == Kind::Description && *stance != Stance::Liked)
            || (is_occasion && kind == Kind::Description)
        {
            *stance = Stance::Cue;
        } else if *stance == Stance::Neutral && kind == Kind::Interest {
            *stance = Stance::Liked;
        }
    }
    let names = unknown_names(sentence, &stances);
    let mut mentions = Vec::new();
    for (at, &stance) in stances.iter().enumerate().filter(|(_, stance)| **stance != Stance::Cue) {
        let mut senses = sentence.matches[at].segments(region);
        // The "Iron" of "Iron Maiden" is no appliance.
        if names.iter().any(|name| name.contains(&at)) {
            senses.retain(|(_, role)| {
                matches!(role, Role::Like | Role::Name) && !sentence.matches[at].corrected
            });
        }
        if sentence.analyses[sentence.matches[at].tokens.start].is_loose_compound()
            && !sentence.token(at).capitalised
        {
            senses = senses.into_iter().map(|(segment, _)| (segment, Role::Hint)).collect();
        }
        if !senses.is_empty() {
            mentions.push(Mention { at, stance, senses });
        }
    }
    sift(&mut mentions, sentence, taxonomy);
    giftgenius_language::sort_by_key(&mut mentions, |mention| mention.stance != Stance::Liked);

    let mut interests = Interests::default();
    for mention in &mentions {
        interests.add(sentence, mention, taxonomy);
    }
    // A disliked word whose sense stays open is still not wanted.
    let is_open = |at: &usize| {
        stances[*at].is_against()
            && sentence.has_segment(*at)
            && mentions.iter().all(|mention| mention.at != *at)
    };
    interests
        .disliked_words
        .extend((0..sentence.len()).filter(is_open).map(|at| sentence.words(at, at).to_owned()));
    let has_no_interest = interests.liked.is_empty();
    for name in names {
        let words = sentence.words(name.start, name.end - 1).to_owned();
        let is_capitalised = sentence.looks_like_name(name.start) || name.len() > 1;
        match stances[name.start] {
            Stance::Disliked | Stance::Owned => interests.disliked_words.push(words),
            Stance::Liked => interests.keywords.push(Keyword { words, is_name: true }),
            _ if has_no_interest || is_capitalised => {
                let is_name =
                    is_capitalised || sentence.token(name.start).capitalised || sentence.tokens.len() <= 3;
                interests.keywords.push(Keyword { words, is_name });
            }
            _ => {}
        }
    }
    interests
}

impl Interests {
    pub fn merge(&mut self, mut other: Self) {
        self.liked.append(&mut other.liked);
        self.keywords.append(&mut other.keywords);
        self.disliked.append(&mut other.disliked);
        self.disliked_words.append(&mut other.disliked_words);
    }

    fn add(&mut self, sentence: &Sentence, mention: &Mention, taxonomy: &Taxonomy) {
        let found = &sentence.matches[mention.at];
        let words = sentence.words(mention.at, mention.at).to_owned();
        for &(segment, role) in &mention.senses {
            match (mention.stance, role) {
                // "Not vegetarian".
                (Stance::Disliked | Stance::Owned, Role::Shun) => {}
                (_, Role::Shun) => self.disliked.push((segment, None)),
                (Stance::Disliked | Stance::Owned, Role::Name) => self.disliked_words.push(words.clone()),
                // The "mat" that a yoga teacher already has need not be the vocabulary's mat.
                (Stance::Owned | Stance::Disliked, Role::Thing | Role::Hint)
                    if !self.liked.is_empty()
                        && (mention.stance == Stance::Owned
                            || taxonomy[segment].everyday
                            || sentence.is_glossed(mention.at))
                        && !sentence.is_label(mention.at, segment) =>
                {
                    self.disliked.push((segment, None));
                    self.disliked_words.push(words.clone());
                }
                (Stance::Disliked | Stance::Owned, _) => {
                    self.disliked.push((segment, (role != Role::Like).then(|| words.clone())));
                }
                _ => {
                    self.liked.push(segment);
                    // A parent's words are generic, and a doubtful word would find its other senses.
                    let is_broad = taxonomy.segments.iter().any(|other| other.parents.contains(&segment));
                    let is_telling = !(is_broad
                        || role == Role::Hint
                        || found.corrected
                        || sentence.is_label(mention.at, segment));
                    let is_name =
                        role == Role::Name || (role == Role::Hint && sentence.looks_like_name(mention.at));
                    if is_name || is_telling {
                        self.keywords.push(Keyword { words: words.clone(), is_name });
                    }
                }
            }
        }
    }
}

/// Runs of words that the vocabulary lacks, joined with the capitalised words around them.
fn unknown_names(sentence: &Sentence, stances: &[Stance]) -> Vec<Range<usize>> {
    let capitals = sentence.tokens.iter().filter(|token| token.capitalised).count();
    let is_title_case = sentence.tokens.len() > 4 && capitals * 4 > sentence.tokens.len() * 3;
    let is_capital = |at: usize| {
        !is_title_case
            && stances[at] != Stance::Cue
            && sentence.looks_like_name(at)
            && sentence.token(at).spelling.len() > 1
    };
    let is_unknown = |at: usize| {
        stances[at] != Stance::Cue
            && (sentence.is_plain_word(at) || (sentence.matches[at].corrected && is_capital(at)))
    };
    let is_known_name =
        |at: usize| sentence.matches[at].segments(None).iter().any(|(_, role)| *role == Role::Name);
    let mut names = Vec::new();
    let mut at = 0;
    while at < sentence.len() {
        let joins = |next: usize| (is_unknown(next) || is_capital(next)) && !is_known_name(next);
        let end = (at..=sentence.len())
            .find(|&next| {
                next == sentence.len() || !joins(next) || (next > at && sentence.gap(next) > Gap::Space)
            })
            .unwrap_or(at);
        let is_name =
            (at..end).any(is_unknown) || (end - at > 1 && !(at..end).all(|word| sentence.has_segment(word)));
        // "My friend Zora" and "Zora loves golf" name the person.
        let is_their_own =
            at > 0 && sentence.relationship(at - 1).is_some() && sentence.gap(at) <= Gap::Space;
        let is_subject = stances[at] == Stance::Neutral
            && sentence.is(end, Cue::Like)
            && sentence.token(at).capitalised
            && !sentence.lexicon.syntax.compounds;
        // "No scented candles" does not rule out all that is scented.
        let is_adjective = end < sentence.len()
            && sentence.gap(end) <= Gap::Space
            && sentence.has_segment(end)
            && stances[end].is_against();
        if is_name && !is_their_own && !is_subject && !is_adjective {
            names.push(at..end);
        }
        at = end.max(at + 1);
    }
    names
}
