//! Reads what a shopper typed: who the gift is for, what they like, and what it may cost.

mod amounts;
mod figures;
mod interests;
mod mentions;
mod person;
mod scope;

use std::sync::Arc;

use giftgenius_catalog::Index;
use giftgenius_contract::{Delivery, Gender, Occasion, Relationship};
use giftgenius_language::{
    Analysis, Cue, Gap, Lexicon, Match, Meaning, Token, Tolerance, is_cyrillic, rank_languages, tokenize,
};

pub(crate) use self::figures::StatedBudget;
pub(crate) use self::interests::{Interests, Keyword};
use crate::store::{Halt, Store};

/// Beyond this many unknown words, a description is not mistyped but in another language.
const MOST_TYPOS: usize = 24;

/// Everything that one text says.
#[derive(Debug, Default)]
pub(crate) struct Understanding {
    /// The language it was read in.
    pub language: String,
    pub interests: Interests,
    pub age: Option<u8>,
    pub gender: Option<Gender>,
    pub relationship: Option<Relationship>,
    pub occasion: Option<Occasion>,
    pub delivery: Option<Delivery>,
    pub budget: Option<StatedBudget>,
}

/// What kind of text it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Free text about a person.
    Description,
    /// One thing that they like, so that even an unknown or doubtful word counts.
    Interest,
}

/// A text with one language's terms found in it.
struct Sentence<'a> {
    text: &'a str,
    tokens: &'a [Token],
    analyses: Vec<Analysis>,
    matches: Vec<Match<'a>>,
    lexicon: &'a Lexicon,
}

impl<'a> Sentence<'a> {
    /// Corrects at most `typos` words, which is slow.
    fn new(text: &'a str, tokens: &'a [Token], lexicon: &'a Lexicon, mut typos: usize) -> Self {
        let analyse = |token: &Token| {
            let analysis =
                lexicon.analyse(&token.spelling, if typos > 0 { Tolerance::Typos } else { Tolerance::Stems });
            typos = typos.saturating_sub(usize::from(token.is_word() && !analysis.is_known()));
            analysis
        };
        let analyses: Vec<_> = tokens.iter().map(analyse).collect();
        Self { text, tokens, matches: lexicon.scan(tokens, &analyses), analyses, lexicon }
    }

    fn len(&self) -> usize {
        self.matches.len()
    }

    /// The first token of a match.
    fn token(&self, at: usize) -> &'a Token {
        &self.tokens[self.matches[at].tokens.start]
    }

    /// What precedes a match. After the last one stands a full stop.
    fn gap(&self, at: usize) -> Gap {
        match self.matches.get(at) {
            None => Gap::Stop,
            Some(found) if at > 0 && self.matches[at - 1].tokens == found.tokens => Gap::None,
            Some(_) => self.token(at).gap,
        }
    }

    fn is(&self, at: usize, cue: Cue) -> bool {
        self.matches.get(at).is_some_and(|found| found.is(cue))
    }

    /// The first of a match's meanings that `pick` takes.
    fn meaning<T>(&self, at: usize, pick: impl Fn(&'a Meaning) -> Option<T>) -> Option<T> {
        self.matches.get(at)?.meanings.iter().find_map(|meaning| pick(meaning))
    }

    fn relationship(&self, at: usize) -> Option<Relationship> {
        self.meaning(at, |meaning| {
            if let Meaning::Relationship(id) = meaning { Relationship::from_id(id) } else { None }
        })
    }

    fn occasion(&self, at: usize) -> Option<Occasion> {
        self.meaning(
            at,
            |meaning| if let Meaning::Occasion(id) = meaning { Occasion::from_id(id) } else { None },
        )
    }

    fn age(&self, at: usize) -> Option<u8> {
        self.matches.get(at)?.age()
    }

    fn is_number(&self, at: usize) -> bool {
        self.token(at).is_number()
            || self.meaning(at, |meaning| matches!(meaning, Meaning::Number(_)).then_some(())).is_some()
    }

    /// "My niece Ruby" names the niece.
    fn is_own_name(&self, at: usize) -> bool {
        let follows_relationship =
            at > 0 && self.relationship(at - 1).is_some() && self.gap(at) == Gap::Space;
        follows_relationship
            && self.matches[at].tokens.len() == 1
            && self.looks_like_name(at)
            && !self.token(at - 1).capitalised
    }

    fn is_person(&self, at: usize) -> bool {
        self.relationship(at).is_some() || self.is(at, Cue::Male) || self.is(at, Cue::Female)
    }

    fn has_segment(&self, at: usize) -> bool {
        self.meaning(at, |meaning| matches!(meaning, Meaning::Segment { .. }).then_some(())).is_some()
    }

    /// The matches `first..=last` as they were typed.
    fn words(&self, first: usize, last: usize) -> &'a str {
        &self.text[self.token(first).span.start..self.tokens[self.matches[last].tokens.end - 1].span.end]
    }

    /// How much of the text the vocabulary knows as typed.
    fn known_words(&self) -> usize {
        let known = self.matches.iter().filter(|found| !found.meanings.is_empty() && !found.corrected);
        known
            .flat_map(|found| found.tokens.clone())
            .filter(|&at| self.analyses[at].is_known() || self.lexicon.syntax.compounds)
            .count()
    }
}

/// Reads a text in the language that it is most likely in. `preferred` languages win a tie.
pub(crate) fn understand(
    store: &Store,
    index: &Index,
    text: &str,
    kind: Kind,
    preferred: &[&str],
    region: Option<&str>,
) -> Result<Understanding, Halt> {
    let tokens = tokenize(text);
    let (language, lexicon) = choose_language(store, index, text, &tokens, preferred)?;
    let sentence =
        Sentence::new(text, &tokens, &lexicon, if kind == Kind::Description { MOST_TYPOS } else { 3 });
    let figures = figures::read(&sentence, &store.manifest);
    let person = person::read(&sentence, &figures.ages);
    let delivery = (0..sentence.len()).find_map(|at| {
        let wanted = [(Cue::WantsDigital, Delivery::Digital), (Cue::WantsPhysical, Delivery::Physical)];
        wanted.into_iter().find(|(cue, _)| sentence.is(at, *cue)).map(|(_, delivery)| delivery)
    });
    Ok(Understanding {
        language,
        interests: interests::read(&sentence, &figures.used, kind, &index.taxonomy, region),
        age: person.age,
        gender: person.gender,
        relationship: person.relationship,
        occasion: person.occasion,
        delivery,
        budget: figures.budget,
    })
}

/// Frequent words usually settle it, and then only one vocabulary is loaded. A few bare words
/// are tried in each language of their script until one knows them all.
fn choose_language(
    store: &Store,
    index: &Index,
    text: &str,
    tokens: &[Token],
    preferred: &[&str],
) -> Result<(String, Arc<Lexicon>), Halt> {
    const CLEAR_LEAD: usize = 2;
    let ranked = rank_languages(&index.languages, tokens, preferred);
    let words = tokens.iter().filter(|token| token.is_word()).count();
    let cyrillic = tokens.iter().any(|token| is_cyrillic(&token.spelling));
    let (likeliest, lead) = ranked[0];
    let rivals = ranked
        .iter()
        .filter(|(language, evidence)| language.is_cyrillic() == cyrillic && evidence + CLEAR_LEAD > lead);
    let mut best = (likeliest, 0);
    for (language, evidence) in rivals {
        let lexicon = store.lexicon(&language.code)?;
        let known = Sentence::new(text, tokens, &lexicon, 0).known_words();
        if known + evidence > best.1 {
            best = (language, known + evidence);
        }
        if known >= words || (*evidence > 0 && known * 2 > words) {
            break;
        }
    }
    Ok((best.0.code.clone(), store.lexicon(&best.0.code)?))
}
