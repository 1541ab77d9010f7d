//! Finds the text that a shop repeats across its products, which says nothing about any one of them.

use giftgenius_catalog::content_hash;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::product::Product;

/// Fewer repeats than this are never boilerplate.
const FEWEST_REPEATS: usize = 4;
/// The share of products, in percent, from which a sentence is boilerplate.
const SENTENCE_PERCENT: usize = 5;
/// From this many repeats on a sentence is boilerplate, however large the shop.
const SENTENCE_REPEATS: usize = 40;
/// The same share for a tag or a piece of a title. It is high, because a shop may well sell mostly one thing.
const LABEL_PERCENT: usize = 60;

pub(crate) struct Boilerplate {
    sentences: FxHashSet<u64>,
    labels: FxHashSet<u64>,
}

impl Boilerplate {
    pub fn of(products: &[Product]) -> Self {
        let share = |percent: usize| (products.len() * percent / 100).max(FEWEST_REPEATS);
        let sentences = repeated(products, share(SENTENCE_PERCENT).min(SENTENCE_REPEATS), |product| {
            let translated = product.translations.values().map(|translation| &translation.description);
            [&product.description].into_iter().chain(translated).flat_map(|text| sentences(text)).collect()
        });
        let labels = repeated(products, share(LABEL_PERCENT), |product| {
            title_pieces(&product.title).chain(product.tags.iter().map(String::as_str)).collect()
        });
        Self { sentences, labels }
    }

    /// A description without the repeated sentences.
    pub fn own_description(&self, description: &str) -> String {
        sentences(description).filter(|sentence| !self.sentences.contains(&key(sentence))).collect()
    }

    /// A title without the repeated pieces, such as the shop's name after a bar.
    pub fn own_title(&self, title: &str) -> String {
        let own: Vec<_> = title_pieces(title).filter(|piece| !self.is_common_label(piece)).collect();
        if own.is_empty() { title.to_owned() } else { own.join(" - ") }
    }

    pub fn is_common_label(&self, label: &str) -> bool {
        self.labels.contains(&key(label))
    }
}

fn repeated<'p>(
    products: &'p [Product],
    fewest: usize,
    pieces: impl Fn(&'p Product) -> Vec<&'p str>,
) -> FxHashSet<u64> {
    let mut counts: FxHashMap<u64, usize> = FxHashMap::default();
    for product in products {
        for piece in pieces(product).into_iter().map(key).collect::<FxHashSet<_>>() {
            *counts.entry(piece).or_default() += 1;
        }
    }
    counts.into_iter().filter(|(_, count)| *count >= fewest).map(|(piece, _)| piece).collect()
}

fn key(piece: &str) -> u64 {
    content_hash(piece.trim().as_bytes(), 0)
}

pub(crate) fn sentences(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive('\n')
        .flat_map(|line| line.split_inclusive(". "))
        .flat_map(|part| part.split_inclusive("! "))
}

fn title_pieces(title: &str) -> impl Iterator<Item = &str> {
    title.split(" | ").flat_map(|piece| piece.split(" - ")).flat_map(|piece| piece.split(" – "))
}
