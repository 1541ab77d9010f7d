//! Collects where each word stands, for keywords.

use giftgenius_catalog::{Occurrence, WordEntry, is_indexed, word_shard_of};
use giftgenius_language::{LanguageSketch, Token, fold};
use rustc_hash::FxHashMap;

/// At about two bytes each, this many occurrences make a shard of some 16 kB.
const OCCURRENCES_PER_SHARD: usize = 8_000;
/// Drag-and-drop hosts limit the number of files.
const MOST_SHARDS: usize = 256;

#[derive(Default)]
pub(crate) struct WordIndex {
    /// By language, the position in `stems` of each spelling's stem.
    spellings: FxHashMap<String, FxHashMap<String, Option<usize>>>,
    positions: FxHashMap<String, usize>,
    stems: Vec<(String, Vec<Occurrence>)>,
}

impl WordIndex {
    /// Records one text of a product. Products must come in their order.
    pub fn add(&mut self, product: u32, tokens: &[Token], prominent: bool, language: &LanguageSketch) {
        let spellings = self.spellings.entry(language.code.clone()).or_default();
        for (at, token) in tokens.iter().enumerate() {
            let stem = spellings.get(&token.spelling).copied().unwrap_or_else(|| {
                let stem = is_indexed(token, language).then(|| {
                    *self.positions.entry(language.stemmer.stem(&fold(&token.spelling))).or_insert_with_key(
                        |stem| {
                            self.stems.push((stem.clone(), Vec::new()));
                            self.stems.len() - 1
                        },
                    )
                });
                spellings.insert(token.spelling.clone(), stem);
                stem
            });
            if let Some(stem) = stem {
                let position = (at % Occurrence::POSITIONS) as u8;
                self.stems[stem].1.push(Occurrence { product, position, prominent });
            }
        }
    }

    pub fn into_shards(mut self) -> Vec<Vec<WordEntry>> {
        let total: usize = self.stems.iter().map(|(_, occurrences)| occurrences.len()).sum();
        let mut shards = vec![Vec::new(); total.div_ceil(OCCURRENCES_PER_SHARD).clamp(1, MOST_SHARDS)];
        self.stems.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        for (stem, mut occurrences) in self.stems {
            occurrences.sort_unstable();
            occurrences.dedup();
            let shard = word_shard_of(&stem, shards.len() as u32);
            shards[shard as usize].push(WordEntry::new(stem, &occurrences));
        }
        shards
    }
}
