//! Gathers the knowledge's phrases for the concepts that this shop's goods have.

use std::collections::{BTreeMap, BTreeSet};

use giftgenius_catalog::{KnowledgeShard, KnownPhrase, Relation, age_key, key_of, word_key, word_shard_of};
use giftgenius_language::{Cue, Lexicon, Match};

use crate::reader::Reader;
use crate::vocabulary::{Language, entries};

/// Up to this many phrases stay in one file of some 20 kB compressed.
const PHRASES_IN_ONE_FILE: usize = 2_500;
/// Beyond that, a request should fetch only a few small ones.
const PHRASES_PER_SHARD: usize = 250;

/// The payloads of one language's knowledge files. `used` has each of the catalog's concepts, by its position in the knowledge.
pub(crate) fn payloads(language: &Language, used: &[u16], most_files: usize) -> Vec<Vec<u8>> {
    let mut reader = Reader::new(language);
    let mut phrases: BTreeMap<String, BTreeSet<(u16, Relation)>> = BTreeMap::new();
    for (&known, at) in used.iter().zip(0..) {
        let concept = &language.knowledge.concepts[usize::from(known)];
        let names = entries(&concept.is).chain(entries(&concept.has)).enumerate();
        let names = names.map(|(place, name)| {
            (name, if place == 0 && !concept.group { Relation::Name } else { Relation::Sort })
        });
        let lists = [
            (&concept.also, Relation::Also),
            (&concept.suits, Relation::Suits),
            (&concept.answers, Relation::Suits),
            (&concept.occasions, Relation::Suits),
            (&concept.contains, Relation::Contains),
            (&concept.lacks, Relation::Lacks),
        ];
        let others = lists
            .into_iter()
            .flat_map(|(list, relation)| entries(list).map(move |phrase| (phrase, relation)));
        for (phrase, relation) in names.chain(others) {
            for (stems, relation) in keys(phrase, relation, &mut reader) {
                phrases.entry(stems).or_default().insert((at, relation));
            }
        }
    }
    let positions: BTreeMap<u16, u16> = used.iter().copied().zip(0..).collect();
    for situation in &language.knowledge.situations {
        let stocked = |(known, relation): &(u16, Relation)| Some((*positions.get(known)?, *relation));
        let answers: Vec<_> = situation.answers.iter().filter_map(stocked).collect();
        if answers.is_empty() {
            continue;
        }
        let cues = entries(&situation.said).filter_map(|cue| stems_of_cue(cue, &mut reader));
        for stems in cues.chain([key_of(&situation.id)]) {
            phrases.entry(stems).or_default().extend(&answers);
        }
    }
    let count = match phrases.len() {
        0 => 0,
        1..=PHRASES_IN_ONE_FILE => 1,
        many => many.div_ceil(PHRASES_PER_SHARD).min(most_files),
    };
    let mut shards = vec![Vec::new(); count];
    for (stems, concepts) in phrases {
        let shard =
            word_shard_of(word_key(stems.split(' ').next().unwrap_or_default(), u32::MAX), count as u32, &[]);
        let mut concepts = Vec::from_iter(concepts);
        concepts.dedup_by(|next, kept| {
            next.0 == kept.0 && next.1 == Relation::MaySuit && kept.1 <= Relation::Suits
        });
        shards[shard as usize].push(KnownPhrase { stems, concepts });
    }
    shards.iter().map(|shard| KnowledgeShard::payload(shard)).collect()
}

/// Small words are not matched. Without its "new", "new job" would be found by any job, so it is left out.
fn stems_of_cue(cue: &str, reader: &mut Reader) -> Option<String> {
    let (words, lexicon) = (reader.read_each_word(cue), &reader.language.lexicon);
    let (telling, stems) = telling_stems(&words, lexicon);
    let is_lost = match &telling[..] {
        [only] => words.len() > 1 && (only.is(Cue::Filler) || only.relationship().is_some()),
        several => several.is_empty(),
    };
    (!is_lost).then(|| stems.join(" "))
}

fn telling_stems<'w>(
    words: &'w [(String, Match<'w>)],
    lexicon: &Lexicon,
) -> (Vec<&'w Match<'w>>, Vec<String>) {
    let telling = words.iter().filter(|(_, found)| found.is_known_by());
    telling.map(|(spelling, found)| (found, lexicon.stem(spelling))).unzip()
}

/// What one phrase is found by: all its telling words, the occasion or person that it names, and each rare word alone.
fn keys(phrase: &str, relation: Relation, reader: &mut Reader) -> Vec<(String, Relation)> {
    let lexicon = &reader.language.lexicon;
    let words = reader.read_each_word(phrase);
    let is_negative = words.iter().any(|(_, found)| found.is(Cue::Negation) || found.is(Cue::Free));
    let (telling, stems) = telling_stems(&words, lexicon);
    let mut keys = Vec::from_iter((!stems.is_empty()).then(|| (stems.join(" "), relation)));
    if stems.len() > 1 && !is_negative && relation == Relation::Suits {
        let rare =
            telling.iter().zip(&stems).filter(|(found, _)| !found.is(Cue::Filler) && !found.is(Cue::Like));
        keys.extend(rare.map(|(_, stem)| (stem.clone(), Relation::Fragment)));
    }
    if let ([whole], Relation::Suits) = (&reader.read(phrase).matches[..], relation) {
        let named = [whole.occasion().or(whole.relationship()).map(key_of), whole.age().and_then(age_key)];
        keys.extend(named.into_iter().flatten().map(|key| (key, relation)));
    }
    keys
}
