//! Collects where each word of the products' text stands.

use std::collections::BTreeMap;
use std::ops::Range;

use giftgenius_catalog::{
    Index, Occurrence, Place, WordShard, age_key, is_indexed, key_of, word_key, word_shard_of,
};
use giftgenius_language::{
    LanguageSketch, Role, Stemmer, Token, Tolerance, fold, is_cyrillic, is_glued, tokenize,
};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::reader::Passage;
use crate::vocabulary::{FALLBACK_LANGUAGE, Language};

/// At about two bytes each, this many occurrences make a shard of some 2 kB. A request needs up to ten.
const OCCURRENCES_PER_SHARD: usize = 800;
/// Drag-and-drop hosts limit the number of files.
const MOST_SHARDS: usize = 208;
/// How many of a word's consonants choose its shard.
const KEY_LENGTH: u32 = 3;

/// The stems that one spelling is filed under, by position in [`WordIndex::stems`].
#[derive(Default)]
struct Filing {
    stems: Vec<usize>,
    /// What the word itself denies, as "eggless" does.
    denied: Vec<usize>,
}

pub(crate) struct WordIndex<'v> {
    /// Absent in an English shop, whose own words are more exact than a guess from their translation.
    english: Option<&'v LanguageSketch>,
    /// By language, then by spelling.
    filings: FxHashMap<&'v str, FxHashMap<String, Filing>>,
    stems: Stems,
    product: u32,
    /// Where the product's next text starts. A gap between texts keeps a phrase from spanning two.
    position: usize,
}

#[derive(Default)]
struct Stems {
    positions: FxHashMap<String, usize>,
    entries: Vec<(String, Vec<Occurrence>)>,
}

impl Stems {
    fn position(&mut self, stem: String) -> usize {
        *self.positions.entry(stem).or_insert_with_key(|stem| {
            self.entries.push((stem.clone(), Vec::new()));
            self.entries.len() - 1
        })
    }

    fn record(&mut self, filing: &Filing, occurrence: Occurrence) {
        for &stem in &filing.stems {
            self.entries[stem].1.push(occurrence);
        }
        for &stem in &filing.denied {
            self.entries[stem].1.push(Occurrence { is_denied: true, ..occurrence });
        }
    }
}

impl<'v> WordIndex<'v> {
    pub fn new(english: Option<&'v LanguageSketch>) -> Self {
        Self { english, filings: FxHashMap::default(), stems: Stems::default(), product: 0, position: 0 }
    }

    /// An empty index for another thread.
    pub fn fork(&self) -> Self {
        Self::new(self.english)
    }

    /// Takes in what a fork has recorded.
    pub fn join(&mut self, fork: Self) {
        let mut positions = Vec::new();
        for (stem, mut occurrences) in fork.stems.entries {
            let at = self.stems.position(stem);
            self.stems.entries[at].1.append(&mut occurrences);
            positions.push(at);
        }
        for (language, mut filings) in fork.filings {
            let stems =
                filings.values_mut().flat_map(|filing| filing.stems.iter_mut().chain(&mut filing.denied));
            stems.for_each(|stem| *stem = positions[*stem]);
            self.filings.entry(language).or_default().extend(filings);
        }
    }

    /// Starts on the texts of the next product.
    pub fn start(&mut self, product: u32) {
        (self.product, self.position) = (product, 0);
    }

    /// Records a title. The noun in the bytes `head` says what the product is.
    pub fn add_title(&mut self, title: &Passage, head: Option<&Range<usize>>, language: &'v Language) {
        let is_head = |token: &Token| head.is_some_and(|head| head.contains(&token.span.start));
        self.record(title, &|token| if is_head(token) { Place::Head } else { Place::Title }, language);
    }

    /// Records any other text.
    pub fn add(&mut self, passage: &Passage, place: Place, language: &'v Language) {
        self.record(passage, &|_| place, language);
    }

    fn record(&mut self, passage: &Passage, place_of: &dyn Fn(&Token) -> Place, language: &'v Language) {
        let Passage { text, tokens, matches, denied } = passage;
        let (product, start) = (self.product, self.position);
        let occurrence = |at: usize| Occurrence {
            product,
            position: ((start + at) % Occurrence::POSITIONS) as u8,
            place: place_of(&tokens[at]),
            is_denied: denied[at],
        };
        for (at, token) in tokens.iter().enumerate() {
            self.file(&token.spelling, occurrence(at), language);
            if let Some(next) = tokens.get(at + 1).filter(|next| is_glued(text, token, next)) {
                let whole = Occurrence { is_denied: false, ..occurrence(at) };
                self.file(&[&token.spelling[..], &next.spelling].concat(), whole, language);
            }
            // The letter of an initial necklace.
            let is_letter = token.is_word() && token.spelling.chars().count() == 1 && token.capitalised;
            if is_letter && matches!(place_of(token), Place::Title | Place::Variant) {
                self.file_as(token.spelling.clone(), occurrence(at));
            }
        }
        for found in matches {
            let first = occurrence(found.tokens.start);
            let is_name = || found.segments(None).iter().any(|(_, role)| *role == Role::Name);
            if found.tokens.len() > 1 && is_name() {
                self.file(&joined(&tokens[found.tokens.clone()]), first, language);
            }
            if let Some(alias) = found.alias() {
                self.file(&joined(&tokenize(alias)), first, language);
            }
            // A description lists every relative that might buy the thing.
            let person = [found.relationship().map(key_of), found.age().and_then(age_key)];
            let person = person.into_iter().filter(|_| first.place != Place::Description);
            for key in person.chain([found.occasion().map(key_of)]).flatten() {
                self.file_as(key, first);
            }
        }
        self.position += tokens.len() + 1;
    }

    fn file_as(&mut self, stem: String, occurrence: Occurrence) {
        let at = self.stems.position(stem);
        self.stems.entries[at].1.push(occurrence);
    }

    fn file(&mut self, spelling: &str, occurrence: Occurrence, language: &'v Language) {
        let filings = self.filings.entry(&language.sketch.code).or_default();
        if let Some(filing) = filings.get(spelling) {
            return self.stems.record(filing, occurrence);
        }
        let mut positions = |word: &str| -> Vec<usize> {
            stems_of(word, language, self.english).into_iter().map(|stem| self.stems.position(stem)).collect()
        };
        let filing = match language.denial.denied_by_ending(spelling) {
            Some(lacking) => Filing {
                denied: positions(lacking),
                stems: vec![self.stems.position(language.lexicon.stem(spelling))],
            },
            None => Filing { stems: positions(spelling), denied: Vec::new() },
        };
        self.stems.record(&filing, occurrence);
        filings.insert(spelling.to_owned(), filing);
    }

    /// What the engine needs to know of a language to find the words that were filed.
    pub fn sketch(&self, language: &Language) -> LanguageSketch {
        let mut sketch = language.sketch.clone();
        if let (Some(snowball), Some(filings)) = (&language.snowball, self.filings.get(sketch.code.as_str()))
        {
            sketch.stemmer = snowball.observed_on(filings.keys().map(String::as_str));
        }
        sketch
    }

    /// The word files' payloads. `numbers` gives each product, by the order it came in, its number in the catalog.
    pub fn into_payloads(self, numbers: &[u32], index: &mut Index) -> Vec<Vec<u8>> {
        let mut entries = self.stems.entries;
        let total: usize = entries.iter().map(|(_, occurrences)| occurrences.len()).sum();
        let mut shards = vec![Vec::new(); total.div_ceil(OCCURRENCES_PER_SHARD).clamp(1, MOST_SHARDS)];
        entries.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        entries.par_iter_mut().for_each(|(_, occurrences)| {
            for occurrence in occurrences.iter_mut() {
                occurrence.product = numbers[occurrence.product as usize];
            }
            occurrences.sort_unstable();
            occurrences.dedup();
        });
        let keys: Vec<u64> = entries.par_iter().map(|(stem, _)| word_key(stem, KEY_LENGTH)).collect();
        let mut sizes = BTreeMap::<u64, usize>::new();
        for (key, (_, occurrences)) in keys.iter().zip(&entries) {
            *sizes.entry(*key).or_default() += occurrences.len();
        }
        // Fewer than half of the files can go to such keys.
        sizes.retain(|_, size| *size * shards.len() > total * 2);
        (index.word_shards, index.word_key_length) = (shards.len() as u32, KEY_LENGTH);
        index.frequent_words = sizes.into_keys().collect();
        for (key, (stem, occurrences)) in keys.into_iter().zip(entries) {
            let shard = word_shard_of(key, index.word_shards, &index.frequent_words);
            shards[shard as usize].push((stem, occurrences));
        }
        shards.into_par_iter().map(|shard| WordShard::payload(&shard)).collect()
    }
}

/// A word is filed under its stem, those of its parts if it is a compound, and that of the English word for it.
fn stems_of(spelling: &str, language: &Language, english: Option<&LanguageSketch>) -> Vec<String> {
    let Language { sketch, lexicon, .. } = language;
    if !tokenize(spelling)
        .first()
        .is_some_and(|token| is_indexed(&Token { spelling: spelling.into(), ..token.clone() }, sketch))
    {
        return Vec::new();
    }
    let mut stems = vec![language.stem(spelling)];
    // A request looks a word up by the stemmer of its script.
    if is_cyrillic(spelling) && !sketch.is_cyrillic() && language.has_vocabulary() {
        stems.push(Stemmer::Russian.stem(spelling));
    }
    if sketch.code != FALLBACK_LANGUAGE {
        let analysis = lexicon.analyse(spelling, Tolerance::Nouns);
        stems.extend(lexicon.compound_parts(&analysis).into_iter().map(|part| lexicon.stem(part)));
        stems.extend(
            lexicon.english(&analysis).zip(english).map(|(word, english)| english.stemmer.stem(&fold(word))),
        );
    }
    stems
}

fn joined(tokens: &[Token]) -> String {
    tokens.iter().map(|token| token.spelling.as_str()).collect()
}
