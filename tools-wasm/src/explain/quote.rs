//! Finds the shop's own words for a wish in a product's text.

use std::cell::LazyCell;
use std::ops::Range;

use giftgenius_catalog::key_of;
use giftgenius_language::{Cue, Gap, LanguageSketch, Token, Tolerance, fold, tokenize};

use crate::search::Term;
use crate::session::Session;

/// A shorter stem turns up inside unrelated words.
const SHORTEST_COMPOUND_PART: usize = 4;

pub(crate) struct Quoter<'a> {
    session: &'a Session<'a>,
    /// The language of the product text that this call shows.
    language: &'a LanguageSketch,
}

impl<'a> Quoter<'a> {
    pub fn new(session: &'a Session<'a>) -> Self {
        let (languages, code) =
            (&session.index.languages, session.catalog.text_language(&session.locale.language));
        Self {
            session,
            language: languages.iter().find(|language| language.code == code).unwrap_or(&languages[0]),
        }
    }

    /// The bytes of a text that have the term.
    pub fn find(&self, text: &str, term: &Term) -> Option<Range<usize>> {
        let tokens = tokenize(text);
        self.locate(&tokens, term).map(|found| tokens[found.start].span.start..tokens[found.end - 1].span.end)
    }

    /// The term with up to `reach` words on either side, as far as the clause goes. It never ends on a small word.
    pub fn around<'t>(&self, text: &'t str, term: &Term, reach: usize) -> Option<&'t str> {
        let tokens = tokenize(text);
        Some(self.widen(text, &tokens, self.locate(&tokens, term)?, reach))
    }

    /// As [`Self::around`], for words that are known to stand in the text.
    pub fn around_words<'t>(&self, text: &'t str, words: &'t str, reach: usize) -> &'t str {
        let (tokens, start) = (tokenize(text), text.find(words));
        let inside = |token: &Token| {
            start.is_some_and(|start| (start..start + words.len()).contains(&token.span.start))
        };
        match (tokens.iter().position(inside), tokens.iter().rposition(inside)) {
            (Some(first), Some(last)) => self.widen(text, &tokens, first..last + 1, reach),
            _ => words,
        }
    }

    fn widen<'t>(&self, text: &'t str, tokens: &[Token], found: Range<usize>, reach: usize) -> &'t str {
        let is_telling = |at: &usize| {
            tokens[*at].is_word()
                && tokens[*at].spelling.chars().count() > 2
                && !self.language.is_marker(&tokens[*at].spelling)
        };
        let before = (0..found.start).rev().take_while(|at| tokens[at + 1].gap <= Gap::Space).take(reach);
        let after = (found.end..tokens.len()).take_while(|at| tokens[*at].gap <= Gap::Space).take(reach);
        let mut first = before.filter(is_telling).last().unwrap_or(found.start);
        let mut last = after.filter(is_telling).last().unwrap_or(found.end - 1);
        let is_in_word = |token: &Token| token.gap < Gap::Space && token.unspaced().is_none();
        while first > 0 && is_in_word(&tokens[first]) {
            first -= 1;
        }
        while tokens.get(last + 1).is_some_and(is_in_word) {
            last += 1;
        }
        &text[tokens[first].span.start..tokens[last].span.end]
    }

    /// The longest run of tokens that have the term's stems.
    fn locate(&self, tokens: &[Token], term: &Term) -> Option<Range<usize>> {
        let is_found = |spelling: &str| {
            let plain = fold(spelling);
            let stemmer = &self.language.stemmer;
            let stems = LazyCell::new(|| stemmer.candidates(&plain));
            let is_stem = |own: &String| stemmer.may_give(&plain, own) && stems.contains(own);
            let is_part = |own: &String| own.len() >= SHORTEST_COMPOUND_PART && plain.contains(own.as_str());
            term.text
                .stems
                .iter()
                .any(|own| *own == plain || is_stem(own) || (self.has_compounds() && is_part(own)))
        };
        let mut marked: Vec<bool> = tokens.iter().map(|token| is_found(&token.spelling)).collect();
        for at in 1..tokens.len() {
            if (tokens[at].unspaced().is_some() || !(marked[at - 1] || marked[at]))
                && tokens[at].gap <= Gap::Space
                && is_found(&[&tokens[at - 1].spelling[..], &tokens[at].spelling].concat())
            {
                marked[at - 1..=at].fill(true);
            }
        }
        if term.text.stems.iter().any(|stem| stem.starts_with('#')) {
            self.mark_keys(tokens, term, &mut marked);
        }
        let mut best: Option<Range<usize>> = None;
        for start in (0..tokens.len()).filter(|&at| marked[at] && (at == 0 || !marked[at - 1])) {
            let end = (start + 1..tokens.len())
                .find(|&at| !marked[at] || tokens[at].gap > Gap::Space)
                .unwrap_or(tokens.len());
            if best.as_ref().is_none_or(|best| best.len() < end - start)
                && !self.is_denied(tokens, start..end)
            {
                best = Some(start..end);
            }
        }
        best
    }

    /// Marks the words for the term's occasion or relative.
    fn mark_keys(&self, tokens: &[Token], term: &Term, marked: &mut [bool]) {
        const TOKENS_READ: usize = 200;
        for found in self.session.lexicon.read(&tokens[..tokens.len().min(TOKENS_READ)], Tolerance::Nouns) {
            if found
                .occasion()
                .or(found.relationship())
                .is_some_and(|id| term.text.stems.contains(&key_of(id)))
            {
                marked[found.tokens].fill(true);
            }
        }
    }

    fn is_denied(&self, tokens: &[Token], found: Range<usize>) -> bool {
        let lexicon = &self.session.lexicon;
        let is =
            |at: usize, cue| lexicon.alone(&lexicon.analyse(&tokens[at].spelling, Tolerance::Nouns)).is(cue);
        (found.start > 0 && tokens[found.start].gap <= Gap::Space && is(found.start - 1, Cue::Negation))
            || (tokens.get(found.end).is_some_and(|next| next.gap == Gap::Hyphen) && is(found.end, Cue::Free))
    }

    fn has_compounds(&self) -> bool {
        self.language.code == self.session.language && self.session.lexicon.syntax.compounds
    }
}
