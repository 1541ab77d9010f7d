//! Reads `data/`, and the shop's additions to it, into a taxonomy and a lexicon for each language.

mod denial;
mod files;
mod grammar;
mod journey;
mod knowledge;
mod other_languages;
mod segments;
mod situations;
mod taught;
mod words;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use giftgenius_language::{LanguageSketch, Lexicon, Meaning, PackedLexicon, SegmentText, Taxonomy};
use rayon::prelude::*;

use self::denial::Denial;
pub(crate) use self::files::{FOLDERS, entries, has_folder, sketch};
use self::files::{Folder, Terms, malformed, parse, spellings};
pub use self::files::{LanguageSource, download_languages_with};
use self::grammar::Grammar;
pub(crate) use self::knowledge::Concept;
use self::knowledge::Knowledge;
use self::other_languages::OtherLanguages;
pub(crate) use self::segments::{Nature, Rule, SegmentSource};
pub(crate) use self::taught::Taught;
pub(crate) use self::words::{SegmentWords, find_segment};
use crate::error::CompileError;
use crate::snowball::Snowball;

/// The language that stands in where another has no word.
pub(crate) const FALLBACK_LANGUAGE: &str = "en";

/// A shop's own segments, by id.
pub(crate) type OwnSegments = BTreeMap<String, SegmentSource>;
/// A shop's own words, by language and then by segment.
pub(crate) type OwnWords = BTreeMap<String, BTreeMap<String, SegmentWords>>;

pub(crate) struct Language {
    pub sketch: LanguageSketch,
    /// The payload of the catalog's lexicon part, which lacks the words that only tag products.
    pub shipped: Vec<u8>,
    pub lexicon: Lexicon,
    pub knowledge: Knowledge,
    pub denial: Denial,
    /// Each month's names.
    pub months: Vec<Vec<String>>,
    /// The stemmer of a language with no vocabulary.
    pub snowball: Option<Snowball>,
}

impl Language {
    /// The stem that a word is filed under.
    pub fn stem(&self, spelling: &str) -> String {
        self.snowball.as_ref().map_or_else(|| self.lexicon.stem(spelling), |snowball| snowball.stem(spelling))
    }

    pub fn has_vocabulary(&self) -> bool {
        has_folder(&self.sketch.code)
    }
}

pub(crate) struct Vocabulary {
    pub taxonomy: Taxonomy,
    /// By segment.
    pub natures: Vec<Nature>,
    /// [`FALLBACK_LANGUAGE`] first.
    pub languages: Vec<Arc<Language>>,
    has_own_segments: bool,
    own_words: OwnWords,
    taught: Taught,
}

impl Vocabulary {
    /// The segments and the English words, with the shop's own.
    pub fn load(segments: &OwnSegments, words: &OwnWords, taught: &Taught) -> Result<Self, CompileError> {
        let built_in = parse("segments.toml", include_str!("../../../data/segments.toml"))?;
        let (taxonomy, natures) = segments::link(built_in, segments)?;
        if let Some(code) = words.keys().find(|code| !has_folder(code)) {
            let problem = format!("words.{code} is not a known language. Use one of: {}.", listed_folders());
            return Err(CompileError::Settings(problem));
        }
        let (has_own_segments, own_words) = (!segments.is_empty(), words.clone());
        let mut vocabulary = Self {
            taxonomy,
            natures,
            languages: Vec::new(),
            has_own_segments,
            own_words,
            taught: taught.clone(),
        };
        vocabulary.add([FALLBACK_LANGUAGE])?;
        Ok(vocabulary)
    }

    /// Loads those of these languages that have a folder and are not loaded, side by side.
    pub fn add<'a>(&mut self, codes: impl IntoIterator<Item = &'a str>) -> Result<(), CompileError> {
        let mut seen = BTreeSet::new();
        let is_missing =
            |code: &&'a str| has_folder(code) && self.language(code).is_none() && seen.insert(*code);
        let missing: Vec<_> = codes.into_iter().filter(is_missing).collect();
        for language in missing.into_par_iter().map(|code| self.build(code)).collect::<Vec<_>>() {
            self.languages.push(language?);
        }
        Ok(())
    }

    /// A language that the shop has not changed is built once in a process.
    fn build(&self, code: &str) -> Result<Arc<Language>, CompileError> {
        static BUILT_IN: [Mutex<Option<Arc<Language>>>; FOLDERS.len()] = [const { Mutex::new(None) }; _];
        let build = || {
            build_language(&Folder::open(code)?, &self.taxonomy, &self.own_words, &self.taught).map(Arc::new)
        };
        let is_changed =
            self.has_own_segments || self.own_words.contains_key(code) || !self.taught.is_empty();
        let Some(at) = FOLDERS.iter().position(|(own, _)| *own == code && !is_changed) else {
            return build();
        };
        let mut built = BUILT_IN[at].lock().unwrap_or_else(PoisonError::into_inner);
        let language = built.take().map_or_else(build, Ok)?;
        Ok(Arc::clone(built.insert(language)))
    }

    /// Holds just English and these languages from now on, those with a vocabulary first. `currency` is the shop's.
    pub fn keep_to(&mut self, codes: &BTreeSet<String>, currency: &str) -> Result<(), CompileError> {
        self.add(codes.iter().map(String::as_str))?;
        let is_english = |language: &Language| language.sketch.code == FALLBACK_LANGUAGE;
        self.languages.retain(|language| is_english(language) || codes.contains(&language.sketch.code));
        self.languages.sort_by_key(|language| (!is_english(language), language.sketch.code.clone()));
        let others = OtherLanguages::read()?;
        for code in codes.iter().filter(|code| !has_folder(code)) {
            self.languages.push(others.language(code, codes, currency, &self.taxonomy)?.into());
        }
        Ok(())
    }

    pub fn language(&self, code: &str) -> Option<&Language> {
        self.languages.iter().map(Arc::as_ref).find(|language| language.sketch.code == code)
    }
}

/// The codes of the languages that have a vocabulary, for a message.
pub(crate) fn listed_folders() -> String {
    FOLDERS.iter().map(|(code, _)| *code).collect::<Vec<_>>().join(", ")
}

/// Every language's knowledge is numbered by the English one.
fn english_concepts() -> Result<&'static BTreeMap<String, Concept>, CompileError> {
    static CONCEPTS: OnceLock<BTreeMap<String, Concept>> = OnceLock::new();
    if let Some(concepts) = CONCEPTS.get() {
        return Ok(concepts);
    }
    let concepts = Folder::open(FALLBACK_LANGUAGE)?.read_all("knowledge")?;
    Ok(CONCEPTS.get_or_init(|| concepts))
}

fn build_language(
    folder: &Folder,
    taxonomy: &Taxonomy,
    own_words: &OwnWords,
    taught: &Taught,
) -> Result<Language, CompileError> {
    let code = folder.code;
    let grammar: Grammar = folder.read("grammar.toml")?;
    let mut terms = grammar.terms().map_err(|problem| folder.malformed("grammar.toml", problem))?;
    let glossary: BTreeMap<String, String> =
        if folder.has("glossary.toml") { folder.read("glossary.toml")? } else { BTreeMap::new() };
    for (english, own) in &glossary {
        terms.extend(entries(own).map(|entry| (spellings(entry), Meaning::English(english.clone()))));
    }
    let mut texts: Vec<SegmentText> =
        taxonomy.segments.iter().map(|segment| words::text_from_id(&segment.id)).collect();

    let mut read_folder = |subfolder: &str, terms: &mut Terms| {
        folder.files_in(subfolder).try_for_each(|file| {
            words::add(&folder.read(file)?, taxonomy, terms, &mut texts)
                .map_err(|problem| folder.malformed(file, problem))
        })
    };
    let (mut product_terms, mut own_terms) = (Terms::new(), Terms::new());
    read_folder("segments", &mut terms)?;
    read_folder("products", &mut product_terms)?;
    if let Some(table) = own_words.get(code) {
        words::add(table, taxonomy, &mut own_terms, &mut texts)
            .map_err(|problem| CompileError::Settings(format!("in words.{code}, {problem}")))?;
    }
    let redefined: BTreeSet<_> = own_terms.iter().map(|(words, _)| words.clone()).collect();
    for built_in in [&mut terms, &mut product_terms] {
        built_in.retain(|(words, _)| !redefined.contains(words));
    }
    terms.append(&mut own_terms);
    taught.teach(&mut terms);

    let mut shipped = PackedLexicon::new(grammar.syntax(), texts.clone(), &terms);
    shipped.journey = journey::compile(folder.read("journey.toml")?);
    terms.append(&mut product_terms);
    taught.teach(&mut terms);
    let lexicon = Lexicon::unpack(PackedLexicon::new(grammar.syntax(), texts, &terms))
        .ok_or_else(|| malformed(code, "its words cannot be packed".into()))?;
    Ok(Language {
        sketch: grammar.sketch(code),
        shipped: shipped.payload(),
        knowledge: Knowledge::new(folder, english_concepts()?, &glossary, &lexicon.syntax, taught)?,
        denial: grammar.denial(),
        months: grammar.months(),
        snowball: None,
        lexicon,
    })
}

#[cfg(test)]
mod tests {
    use giftgenius_language::{Role, Tolerance, tokenize};

    use super::*;

    #[test]
    fn a_shop_s_word_replaces_the_built_in_senses() {
        let segments = toml::from_str("bonsai.in = 'garden'").unwrap();
        let words = toml::from_str("en.bonsai.things = 'guitar'").unwrap();
        let vocabulary = Vocabulary::load(&segments, &words, &Taught::default()).unwrap();
        let found = vocabulary.languages[0].lexicon.read(&tokenize("guitars"), Tolerance::Nouns);
        assert_eq!(found[0].segments(None), [(vocabulary.taxonomy.find("bonsai").unwrap(), Role::Thing)]);
    }
}
