//! Finds a name or phrase in the products' text, through inflection and across scripts.

use giftgenius_catalog::{Index, Occurrence, Part, is_indexed, word_shard_of};
use giftgenius_language::{
    Meaning, Role, SegmentId, Tolerance, fold, is_cyrillic, sort_by_key, sound_alike, tokenize,
};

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
struct Phrase {
    words: Vec<Word>,
    by_sound: bool,
}

impl Phrase {
    /// `by_sound` also finds it in another script, which suits names and not ordinary words.
    fn new(text: &str, session: &Session, by_sound: bool) -> Self {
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
            if !found.is_sorted() {
                sort_by_key(&mut found, |occurrence| *occurrence);
            }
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

/// A keyword or disliked word, with what the vocabulary knows of it and where the catalog has it.
pub(crate) struct Found {
    pub segments: Vec<SegmentId>,
    /// Whether it is a name, or at least no word of the language.
    pub is_name: bool,
    /// Sorted, and each product once.
    pub hits: Vec<Hit>,
}

/// Searches each text under all its spellings, asking for all their parts at once.
pub(crate) fn search_all(texts: &[&str], session: &Session) -> Result<Vec<Found>, Halt> {
    let (store, index) = (session.store, session.index);
    let prepared: Vec<_> = texts.iter().map(|text| prepare(text, session)).collect::<Result<_, _>>()?;
    store.require(prepared.iter().flat_map(|(_, phrases)| phrases).flat_map(|phrase| phrase.parts(index)))?;
    let search = |(mut found, phrases): (Found, Vec<Phrase>)| {
        for phrase in &phrases {
            found.hits.append(&mut phrase.search(store, index)?);
        }
        if phrases.len() > 1 {
            sort_by_key(&mut found.hits, |hit| (hit.product, !hit.prominent));
            found.hits.dedup_by_key(|hit| hit.product);
        }
        Ok(found)
    };
    prepared.into_iter().map(search).collect()
}

/// The text itself, and its international spelling or the English word for it.
fn prepare(text: &str, session: &Session) -> Result<(Found, Vec<Phrase>), Halt> {
    let tokens = tokenize(text);
    let cyrillic = tokens.iter().any(|token| is_cyrillic(&token.spelling));
    let lexicon = match session.index.languages.iter().find(|language| cyrillic && language.is_cyrillic()) {
        Some(language) => session.store.lexicon(&language.code)?,
        None => session.lexicon.clone(),
    };
    let analyses: Vec<_> =
        tokens.iter().map(|token| lexicon.analyse(&token.spelling, Tolerance::Stems)).collect();
    let mut other_spelling = if let [word] = &analyses[..] { lexicon.english(word) } else { None };
    let mut found = Found { segments: Vec::new(), is_name: other_spelling.is_none(), hits: Vec::new() };
    if let [whole] = &lexicon.scan(&tokens, &analyses)[..] {
        for meaning in &whole.meanings {
            if let Meaning::Segment { id, role, alias, .. } = meaning {
                found.segments.push(*id);
                found.is_name &= matches!(role, Role::Name | Role::Hint);
                other_spelling = alias.as_deref().or(other_spelling);
            }
        }
    }
    let own = Phrase::new(text, session, found.is_name && other_spelling.is_none());
    Ok((
        found,
        [own].into_iter().chain(other_spelling.map(|other| Phrase::new(other, session, false))).collect(),
    ))
}
