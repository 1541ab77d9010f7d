//! One language's vocabulary: its stored form, and the tables that look-ups use.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{Meaning, SegmentId, Stemmer, fold};

/// How a language builds its words and titles.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Syntax {
    /// Its stemmer.
    pub stemmer: Stemmer,
    /// Whether the last noun of a title says what the product is, and not the first.
    pub head_last: bool,
    /// Whether it writes compounds as one word.
    pub compounds: bool,
    /// Whether an object may stand before its verb: "Kerzen mag sie nicht".
    pub fronts_objects: bool,
    /// The endings by which forms of one noun differ. Empty allows all that the stemmer strips.
    pub noun_endings: Vec<String>,
}

/// A segment's names in one language.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SegmentText {
    /// Its short name.
    pub label: String,
    /// The phrase that completes "a good choice for …".
    pub fan: String,
}

/// A vocabulary as it is stored: in columns, which compress well and need no sorting when loaded.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct PackedLexicon {
    syntax: Syntax,
    texts: Vec<SegmentText>,
    meanings: Vec<Meaning>,
    /// For each word, the bytes it shares with the one before; `word_rests` has the rest, a line each.
    shared_bytes: Vec<u8>,
    word_rests: String,
    /// For each word, how many terms start with it.
    term_counts: Vec<u32>,
    /// For each term, its meaning and the number of its further words, which are in `tails`.
    term_meanings: Vec<u32>,
    tail_lengths: Vec<u8>,
    tails: Vec<u32>,
}

impl PackedLexicon {
    /// Packs terms, each given as its tokens' spellings. Equal input gives equal output, in any order.
    pub fn new(syntax: Syntax, texts: Vec<SegmentText>, terms: &[(Vec<String>, Meaning)]) -> Self {
        let spellings: BTreeSet<&str> =
            terms.iter().flat_map(|(words, _)| words).map(String::as_str).collect();
        let mut words: Vec<&str> = spellings.into_iter().collect();
        words.sort_by_cached_key(|word| fold(word));
        let word_ids: BTreeMap<&str, u32> = words.iter().copied().zip(0..).collect();
        let meanings: BTreeSet<&Meaning> = terms.iter().map(|(_, meaning)| meaning).collect();
        let meaning_ids: BTreeMap<&Meaning, u32> = meanings.iter().copied().zip(0..).collect();
        let rows: BTreeSet<(Vec<u32>, u32)> = terms
            .iter()
            .filter(|(words, _)| (1..=usize::from(u8::MAX)).contains(&words.len()))
            .map(|(words, meaning)| {
                (words.iter().map(|word| word_ids[word.as_str()]).collect(), meaning_ids[meaning])
            })
            .collect();

        let mut packed = Self {
            syntax,
            texts,
            meanings: meanings.into_iter().cloned().collect(),
            shared_bytes: Vec::new(),
            word_rests: String::new(),
            term_counts: vec![0; words.len()],
            term_meanings: Vec::new(),
            tail_lengths: Vec::new(),
            tails: Vec::new(),
        };
        let mut previous = "";
        for word in words {
            let shared = u8::try_from(shared_prefix(previous, word)).unwrap_or(0);
            packed.shared_bytes.push(shared);
            packed.word_rests.push_str(&word[usize::from(shared)..]);
            packed.word_rests.push('\n');
            previous = word;
        }
        for (words, meaning) in rows {
            packed.term_counts[words[0] as usize] += 1;
            packed.term_meanings.push(meaning);
            packed.tail_lengths.push((words.len() - 1) as u8);
            packed.tails.extend(&words[1..]);
        }
        packed
    }
}

/// The length in bytes of the whole characters that both start with.
pub(crate) fn shared_prefix(a: &str, b: &str) -> usize {
    a.chars().zip(b.chars()).take_while(|(x, y)| x == y).map(|(x, _)| x.len_utf8()).sum()
}

#[derive(Debug)]
pub(crate) struct Word {
    pub spelling: String,
    pub plain: String,
    pub terms: Range<usize>,
}

#[derive(Debug)]
pub(crate) struct Term {
    pub tail: Range<usize>,
    pub meaning: usize,
}

/// A vocabulary, ready for look-ups.
#[derive(Debug)]
pub struct Lexicon {
    /// How its language builds words and titles.
    pub syntax: Syntax,
    texts: Vec<SegmentText>,
    pub(crate) meanings: Vec<Meaning>,
    /// Sorted by `plain`.
    pub(crate) words: Vec<Word>,
    pub(crate) terms: Vec<Term>,
    pub(crate) tails: Vec<u32>,
}

impl Lexicon {
    /// Unpacks a vocabulary, or gives `None` if it does not hold together.
    pub fn unpack(packed: PackedLexicon) -> Option<Self> {
        let segment_count = packed.texts.len();
        let mut words: Vec<Word> = Vec::with_capacity(packed.shared_bytes.len());
        let mut term_end = 0_usize;
        for ((shared, rest), count) in
            packed.shared_bytes.iter().zip(packed.word_rests.lines()).zip(&packed.term_counts)
        {
            let previous = words.last().map_or("", |word| &word.spelling);
            let spelling = [previous.get(..usize::from(*shared))?, rest].concat();
            let terms = term_end..term_end.checked_add(*count as usize)?;
            term_end = terms.end;
            words.push(Word { plain: fold(&spelling), spelling, terms });
        }
        let mut tail_end = 0;
        let mut terms = Vec::with_capacity(packed.term_meanings.len());
        for (&meaning, &length) in packed.term_meanings.iter().zip(&packed.tail_lengths) {
            terms.push(Term { tail: tail_end..tail_end + usize::from(length), meaning: meaning as usize });
            tail_end += usize::from(length);
        }
        let is_stray = |meaning: &Meaning| matches!(meaning, Meaning::Segment { id, .. } if usize::from(*id) >= segment_count);
        let is_whole = term_end == terms.len()
            && tail_end == packed.tails.len()
            && terms.iter().all(|term| term.meaning < packed.meanings.len())
            && !packed.meanings.iter().any(is_stray);
        let PackedLexicon { syntax, texts, meanings, tails, .. } = packed;
        is_whole.then_some(Self { syntax, texts, meanings, words, terms, tails })
    }

    /// How many segments its taxonomy has.
    pub fn segment_count(&self) -> usize {
        self.texts.len()
    }

    /// A segment's names.
    pub fn text(&self, segment: SegmentId) -> &SegmentText {
        &self.texts[usize::from(segment)]
    }

    /// The words whose folded form starts with `prefix`, with their positions.
    pub(crate) fn words_from<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = (u32, &'a Word)> {
        let start = self.words.partition_point(|word| word.plain.as_str() < prefix);
        (start as u32..).zip(&self.words[start..]).take_while(move |(_, word)| word.plain.starts_with(prefix))
    }
}
