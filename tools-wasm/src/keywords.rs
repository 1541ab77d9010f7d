//! Finds a name or phrase in the products' text, through inflection and across scripts.

use giftgenius_catalog::{Index, Occurrence, Part, is_indexed, word_shard_of};
use giftgenius_language::{fold, is_cyrillic, sound_alike, tokenize};

use crate::request::Session;
use crate::store::{Halt, Store};

/// A longer phrase is searched by its first words.
const MOST_WORDS: usize = 6;

/// A product whose text has the phrase.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Hit {
    pub product: u32,
    /// In its title, brand or labels, and not only its description.
    pub prominent: bool,
}

#[derive(Debug)]
struct Word {
    offset: usize,
    /// Its stem in each language that it or the catalog may be in.
    stems: Vec<String>,
}

/// A phrase to search for.
#[derive(Debug)]
pub(crate) struct Phrase {
    words: Vec<Word>,
    by_sound: bool,
}

impl Phrase {
    /// `by_sound` also finds it in another script, which suits names and not ordinary words.
    pub fn new(text: &str, session: &Session, by_sound: bool) -> Self {
        let (store, index) = (session.store, session.index);
        // Other translations are left out, since one language's stem is another's unrelated word.
        let searched =
            [store.manifest.text_languages[0].as_str(), store.text_language(&session.locale.language)];
        let mut written: Vec<_> =
            index.languages.iter().filter(|language| searched.contains(&language.code.as_str())).collect();
        if written.is_empty() {
            written.extend(index.languages.first());
        }
        let words = tokenize(text).into_iter().enumerate().filter_map(|(offset, token)| {
            let cyrillic = is_cyrillic(&token.spelling);
            // A name is filed under its stem in the text's language, whichever script it is written in.
            let own_script = index.languages.iter().find(|language| language.is_cyrillic() == cyrillic);
            let plain = fold(&token.spelling);
            let mut stems: Vec<_> = written
                .iter()
                .copied()
                .chain(own_script)
                .map(|language| language.stemmer.stem(&plain))
                .collect();
            stems.push(plain);
            giftgenius_language::sort_by_key(&mut stems, Clone::clone);
            stems.dedup();
            written.iter().all(|language| is_indexed(&token, language)).then_some(Word { offset, stems })
        });
        Self { words: words.take(MOST_WORDS).collect(), by_sound }
    }

    /// The parts that [`Self::search`] reads.
    fn parts<'a>(&'a self, index: &'a Index) -> impl Iterator<Item = Part> + 'a {
        let stems = self.words.iter().flat_map(|word| &word.stems);
        stems.map(|stem| Part::Words(word_shard_of(stem, index.word_shards)))
    }

    /// The products whose text has these words in this order, sorted and each once.
    fn search(&self, store: &Store, index: &Index) -> Result<Vec<Hit>, Halt> {
        let mut starts: Option<Vec<Occurrence>> = None;
        for word in &self.words {
            let mut found = self.occurrences(word, store, index)?;
            for occurrence in &mut found {
                let shifted = usize::from(occurrence.position) + Occurrence::POSITIONS
                    - word.offset % Occurrence::POSITIONS;
                occurrence.position = (shifted % Occurrence::POSITIONS) as u8;
            }
            found.sort_unstable();
            match &mut starts {
                Some(starts) => starts.retain(|start| found.binary_search(start).is_ok()),
                None => starts = Some(found),
            }
        }
        let mut hits: Vec<Hit> = Vec::new();
        for start in
            starts.into_iter().flatten().filter(|start| (start.product as usize) < index.entries.len())
        {
            match hits.last_mut().filter(|hit| hit.product == start.product) {
                Some(hit) => hit.prominent |= start.prominent,
                None => hits.push(Hit { product: start.product, prominent: start.prominent }),
            }
        }
        Ok(hits)
    }

    fn occurrences(&self, word: &Word, store: &Store, index: &Index) -> Result<Vec<Occurrence>, Halt> {
        let mut found = Vec::new();
        for stem in &word.stems {
            let cyrillic = is_cyrillic(stem);
            for entry in store.words(word_shard_of(stem, index.word_shards))?.iter() {
                let is_other_script = self.by_sound && is_cyrillic(&entry.stem) != cyrillic;
                if entry.stem == *stem || (is_other_script && sound_alike(&entry.stem, stem)) {
                    found.extend(entry.occurrences());
                }
            }
        }
        Ok(found)
    }
}

/// Searches several phrases, asking for all their parts at once.
pub(crate) fn search_all(phrases: &[Phrase], session: &Session) -> Result<Vec<Vec<Hit>>, Halt> {
    let (store, index) = (session.store, session.index);
    store.require(phrases.iter().flat_map(|phrase| phrase.parts(index)))?;
    phrases.iter().map(|phrase| phrase.search(store, index)).collect()
}
