//! Reads a shop's texts in one language. A catalog repeats its words endlessly, so each is analysed once.

use std::ops::Range;
use std::sync::Arc;

use giftgenius_language::{Analysis, Cue, Lexicon, Match, Meaning, Role, Token, Tolerance, tokenize};
use rustc_hash::FxHashMap;

use crate::vocabulary::Language;

/// A "kids game" is still for kids. "Baby" is left out, for the sake of baby carrots.
const HEARD_IN_PHRASES: [Cue; 7] =
    [Cue::ForKids, Cue::ForBoys, Cue::ForGirls, Cue::ForMen, Cue::ForWomen, Cue::Spare, Cue::Expansion];
/// Further on, a description turns to care instructions and other products.
const TOKENS_READ: usize = 200;

/// A text with the vocabulary's terms found in it.
pub(crate) struct Passage<'t, 'v> {
    pub text: &'t str,
    pub tokens: Vec<Token>,
    pub matches: Vec<Match<'v>>,
    /// By token, whether the text says that the product is without it.
    pub denied: Vec<bool>,
}

impl<'t> Passage<'t, '_> {
    /// The first token of a match.
    pub fn token(&self, found: &Match) -> &Token {
        &self.tokens[found.tokens.start]
    }

    /// A match's bytes.
    pub fn span(&self, found: &Match) -> Range<usize> {
        self.token(found).span.start..self.tokens[found.tokens.end - 1].span.end
    }

    /// A match as the shop wrote it.
    pub fn words(&self, found: &Match) -> &'t str {
        &self.text[self.span(found)]
    }

    /// Whether the vocabulary knows several of its words, and over two thirds of them.
    pub fn is_mostly_known(&self) -> bool {
        let known = self.matches.iter().filter(|found| !found.meanings.is_empty());
        let known = known
            .flat_map(|found| &self.tokens[found.tokens.clone()])
            .filter(|token| token.is_word())
            .count();
        known > 1 && known * 3 > self.tokens.iter().filter(|token| token.is_word()).count() * 2
    }
}

struct Analyser<'v> {
    lexicon: &'v Lexicon,
    analyses: FxHashMap<String, Arc<Analysis>>,
}

impl<'v> Analyser<'v> {
    fn new(lexicon: &'v Lexicon) -> Self {
        Self { lexicon, analyses: FxHashMap::default() }
    }

    fn analyse(&mut self, tokens: &[Token]) -> Vec<Arc<Analysis>> {
        tokens.iter().map(|token| self.analysis(&token.spelling)).collect()
    }

    fn analysis(&mut self, spelling: &str) -> Arc<Analysis> {
        if let Some(known) = self.analyses.get(spelling) {
            return Arc::clone(known);
        }
        let analysis = Arc::new(self.lexicon.analyse(spelling, Tolerance::Nouns));
        self.analyses.insert(spelling.to_owned(), Arc::clone(&analysis));
        analysis
    }

    /// The meanings of a compound's first word.
    fn opening_words(&mut self, spelling: &str) -> Vec<&'v Meaning> {
        let lexicon = self.lexicon;
        let analyses = lexicon.openings(spelling).map(|word| self.analysis(word));
        analyses.filter(|word| word.is_exact()).flat_map(|word| lexicon.alone(&word).meanings).collect()
    }

    /// The terms that a passage has and does not deny.
    fn terms(&mut self, passage: &Passage) -> Vec<Match<'v>> {
        const OPENING: usize = 120;
        let tokens = &passage.tokens[..passage.tokens.len().min(OPENING)];
        let mut matches = self.lexicon.scan(tokens, &self.analyse(tokens));
        matches.retain(|found| !found.meanings.is_empty() && !is_denied(found, &passage.denied));
        matches
    }
}

/// The bag of "Bag of 50 Sachets" is not what is sold. That of "sac de 20 litres" is.
fn is_packaging(words: &[Match], tokens: &[Token]) -> bool {
    matches!(words, [container, link, count, content] if container.is(Cue::Accessory)
        && link.is(Cue::Small)
        && !link.is(Cue::Recipient)
        && tokens[count.tokens.start].is_number()
        && tokens[content.tokens.start].spelling.len() > 3
        && !content.is(Cue::Variety))
}

/// "Faux leather" and "sugar free" are terms of their own, and say what the product is.
fn is_denied(found: &Match, denied: &[bool]) -> bool {
    found.tokens.len() == 1 && denied[found.tokens.start]
}

pub(crate) struct Reader<'v> {
    pub language: &'v Language,
    words: Analyser<'v>,
    kinds: Analyser<'v>,
    traits: Analyser<'v>,
}

impl<'v> Reader<'v> {
    pub fn new(language: &'v Language) -> Self {
        Self {
            language,
            words: Analyser::new(&language.lexicon),
            kinds: Analyser::new(&language.knowledge.kinds),
            traits: Analyser::new(&language.knowledge.traits),
        }
    }

    pub fn read<'t>(&mut self, text: &'t str) -> Passage<'t, 'v> {
        let tokens = tokenize(text);
        let read = &tokens[..tokens.len().min(TOKENS_READ)];
        let analyses = self.words.analyse(read);
        let lexicon = &self.language.lexicon;
        let denied = self.language.denial.denied(&tokens);
        let mut matches = lexicon.scan(read, &analyses);
        let mut named_in_passing: Vec<usize> = matches
            .windows(4)
            .filter(|words| is_packaging(words, &tokens))
            .map(|words| words[0].tokens.start)
            .collect();
        let compounds = matches
            .windows(2)
            .filter(|parts| parts[0].tokens == parts[1].tokens)
            .map(|parts| parts[0].tokens.start);
        // "Parfumvrij" is no perfume.
        named_in_passing.extend(
            compounds.filter(|&at| self.language.denial.denied_by_ending(&tokens[at].spelling).is_some()),
        );
        for found in &mut matches {
            let is_heard = |meaning: &&Meaning| match meaning {
                Meaning::Cue(cue) => HEARD_IN_PHRASES.contains(cue),
                other => matches!(other, Meaning::Occasion(_)),
            };
            if is_denied(found, &denied) || named_in_passing.contains(&found.tokens.start) {
                found.meanings.retain(|meaning| !matches!(meaning, Meaning::Segment { .. }));
            } else if found.tokens.len() > 1
                && found.segments(None).iter().any(|(_, role)| *role == Role::Thing)
            {
                let inner =
                    analyses[found.tokens.clone()].iter().flat_map(|word| lexicon.alone(word).meanings);
                found.meanings.extend(inner.filter(is_heard));
            } else if lexicon.syntax.compounds && !found.segments(None).is_empty() {
                let opening = self.words.opening_words(&tokens[found.tokens.start].spelling);
                let is_audience =
                    |meaning: &&Meaning| is_heard(meaning) && matches!(meaning, Meaning::Cue(_));
                found.meanings.extend(opening.into_iter().filter(is_audience));
            }
        }
        Passage { text, tokens, matches, denied }
    }

    /// Each word of a text, and what it means by itself.
    pub fn read_each_word(&mut self, text: &str) -> Vec<(String, Match<'v>)> {
        let (tokens, lexicon) = (tokenize(text), self.words.lexicon);
        let analyses = self.words.analyse(&tokens);
        tokens
            .into_iter()
            .zip(analyses)
            .map(|(token, analysis)| (token.spelling, lexicon.alone(&analysis)))
            .collect()
    }

    /// The knowledge's kinds of product that a passage opens with.
    pub fn kinds(&mut self, passage: &Passage) -> Vec<Match<'v>> {
        self.kinds.terms(passage)
    }

    /// The same for motifs and materials.
    pub fn traits(&mut self, passage: &Passage) -> Vec<Match<'v>> {
        self.traits.terms(passage)
    }
}
