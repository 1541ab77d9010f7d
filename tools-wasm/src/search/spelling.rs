//! The ways in which a shop may have written a word or a name.

use giftgenius_catalog::is_indexed;
use giftgenius_language::{Gap, LanguageSketch, Token, fold, is_cyrillic, tokenize};

use super::phrase::{Leeway, Phrase, Word};
use crate::lists::{extend_new, push_new};
use crate::session::Session;

/// A longer phrase is searched by its first words.
const MOST_WORDS: usize = 6;
/// Neither half of a word that is split in two has fewer letters.
const SHORTEST_HALF: usize = 3;
const LONGEST_SPLIT_WORD: usize = 14;

/// Turns words into the stems that the catalog may have filed them under.
pub(super) struct Speller<'a> {
    /// The languages of the shop's text that this call reads, then the request's own if notes may be in it.
    languages: Vec<&'a LanguageSketch>,
    /// How many of them are the shop's.
    written: usize,
    all: &'a [LanguageSketch],
    /// Whether the shop's text is in the request's language.
    pub is_shop_language: bool,
}

impl<'a> Speller<'a> {
    pub fn new(session: &Session<'a>, request_language: &str) -> Self {
        let all = &session.index.languages[..];
        let named = |code: &str| all.iter().find(|language| language.code == code).unwrap_or(&all[0]);
        // Other translations are left out, since one language's stem is another's unrelated word.
        let mut languages = vec![named(&session.catalog.manifest.text_languages[0])];
        push_new(&mut languages, named(session.catalog.text_language(&session.locale.language)));
        let written = languages.len();
        let is_shop_language = languages.contains(&named(request_language));
        if session.index.noted > 0 {
            push_new(&mut languages, named(request_language));
        }
        Self { languages, written, all, is_shop_language }
    }

    pub fn phrase(&self, tokens: &[Token], quality: f32, leeway: Leeway) -> Phrase {
        let is_recorded = |token: &Token| {
            let is_letter = token.capitalised && token.span.len() <= 2 && token.spelling.chars().count() == 1;
            (is_letter && tokens.len() == 1)
                || self.languages[..self.written].iter().all(|language| is_indexed(token, language))
        };
        // A script without spaces is filed by each pair of its letters.
        let is_pair = |at: usize| {
            tokens[at].unspaced().is_some()
                && tokens.get(at + 1).is_some_and(|next| next.gap == Gap::None && next.unspaced().is_some())
        };
        let words = tokens.iter().enumerate().filter_map(|(offset, token)| {
            let stems = if is_pair(offset) {
                vec![[&token.spelling[..], &tokens[offset + 1].spelling].concat()]
            } else if is_recorded(token) && !(offset > 0 && is_pair(offset - 1)) {
                self.stems(&token.spelling)
            } else {
                return None;
            };
            Some(Word { offset, stems })
        });
        Phrase {
            words: words.take(MOST_WORDS).collect(),
            quality,
            leeway,
            by_sound: false,
            forgives_typos: false,
            by_root: false,
        }
    }

    /// Another name for the same thing.
    pub fn synonym(&self, text: &str, quality: f32) -> Phrase {
        self.phrase(&tokenize(text), quality, Leeway::None)
    }

    /// The English word for it, which every catalog files its own word under too.
    pub fn english(&self, word: &str) -> Phrase {
        key(self.all[0].stemmer.stem(word))
    }

    /// "Spider-Man" as "spiderman".
    pub fn joined(&self, tokens: &[Token]) -> Option<Phrase> {
        let stems = self.stems(&tokens.iter().map(|token| token.spelling.as_str()).collect::<String>());
        ((2..=3).contains(&tokens.len()) || tokens.iter().any(|token| token.unspaced().is_some()))
            .then(|| Phrase { words: vec![Word { offset: 0, stems }], ..key(String::new()) })
    }

    /// "Spiderman" as "spider man", and in every other way that it can be cut in two.
    pub fn splits(&self, spelling: &str) -> Vec<Phrase> {
        let cuts = SHORTEST_HALF..=spelling.len().saturating_sub(SHORTEST_HALF);
        let halves = cuts
            .filter_map(|at| spelling.split_at_checked(at))
            .filter(|_| spelling.len() <= LONGEST_SPLIT_WORD);
        let phrases = halves.map(|(first, second)| self.synonym(&format!("{first} {second}"), 1.0));
        phrases.filter(|phrase| phrase.words.len() == 2).collect()
    }

    /// "Smoky" as "smoke", and "fruity" as "fruit".
    pub fn noun_of_adjective(spelling: &str) -> Option<Phrase> {
        let root = spelling
            .strip_suffix('y')
            .map(|root| root.trim_end_matches('e'))
            .filter(|root| root.len() >= 4)?;
        let stems = [root.to_owned(), format!("{root}e"), format!("{root}ey"), format!("{root}i")].into();
        Some(Phrase { words: vec![Word { offset: 0, stems }], quality: 0.8, ..key(String::new()) })
    }

    fn stems(&self, spelling: &str) -> Vec<String> {
        // A name is filed under its stem in the text's language, whichever script it is written in.
        let own_script = self.all.iter().find(|language| language.is_cyrillic() == is_cyrillic(spelling));
        let unaccented = spelling.replace('ä', "ae").replace('ö', "oe").replace('ü', "ue");
        let mut stems = Vec::new();
        for plain in [fold(spelling), fold(&unaccented)] {
            for language in self.languages.iter().copied().chain(own_script) {
                extend_new(&mut stems, language.stemmer.candidates(&plain));
            }
            push_new(&mut stems, plain);
        }
        // A catalog of format 1 has Greek and Arabic words with their marks.
        if spelling.starts_with(|letter| letter >= '\u{370}') {
            push_new(&mut stems, spelling.to_owned());
        }
        stems
    }
}

/// A stem as it is filed.
pub(super) fn key(stem: String) -> Phrase {
    let words = vec![Word { offset: 0, stems: vec![stem] }];
    Phrase {
        words,
        quality: 1.0,
        leeway: Leeway::None,
        by_sound: false,
        forgives_typos: false,
        by_root: false,
    }
}
