//! Where each word of the products' text occurs.

use std::ops::Range;

use giftgenius_language::{LanguageSketch, SectionWriter, Sections, Token, Unspaced, skeleton};

use crate::part::content_hash;

/// The part of a product's text that a word stands in. Stored by position: only add at the end.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    /// The noun of the title that says what the product is.
    Head,
    /// The rest of the title.
    Title,
    /// A category.
    Category,
    /// The brand.
    Brand,
    /// A tag, or an option that every variant has.
    Tag,
    /// An option that only some variants have.
    Variant,
    /// The description.
    Description,
    /// A model's notes.
    Note,
    /// What a model's notes say that it contains.
    NotedContent,
    /// What the shop says of many products alike, or far down a description. It can only rule a product out.
    SmallPrint,
}

impl Place {
    const ALL: [Self; 10] = [
        Self::Head,
        Self::Title,
        Self::Category,
        Self::Brand,
        Self::Tag,
        Self::Variant,
        Self::Description,
        Self::Note,
        Self::NotedContent,
        Self::SmallPrint,
    ];

    /// Whether the shop wrote it, and not a model.
    pub fn is_shop_text(self) -> bool {
        self <= Self::Description
    }
}

/// One place where a word stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Occurrence {
    /// The product's number.
    pub product: u32,
    /// The token's position in the product's text, modulo [`Self::POSITIONS`].
    pub position: u8,
    /// Which text that is.
    pub place: Place,
    /// Whether the text says that the product is without it, as "leather-free" does.
    pub is_denied: bool,
}

impl Occurrence {
    /// Positions wrap around at this number.
    pub const POSITIONS: usize = 128;
}

/// Some stems, in order, and their occurrences.
#[derive(Debug)]
pub struct WordShard {
    stems: Vec<(String, Range<usize>)>,
    product_steps: Box<[u64]>,
    positions: Vec<u8>,
    places: Vec<u8>,
}

impl WordShard {
    /// Writes a file. The stems must be sorted, and so must each one's occurrences.
    pub fn payload(entries: &[(String, Vec<Occurrence>)]) -> Vec<u8> {
        let all = || entries.iter().flat_map(|(_, occurrences)| occurrences);
        let steps = entries.iter().flat_map(|(_, occurrences)| {
            occurrences
                .iter()
                .scan(0, |last, this| Some(this.product.wrapping_sub(std::mem::replace(last, this.product))))
        });
        SectionWriter::default()
            .with("stems", &entries.iter().map(|(stem, _)| stem).collect::<Vec<_>>())
            .with("counts", &entries.iter().map(|(_, occurrences)| occurrences.len()).collect::<Vec<_>>())
            .with("steps", &steps.collect::<Vec<_>>())
            .with("positions", &all().map(|this| this.position).collect::<Vec<_>>())
            .with(
                "places",
                &all().map(|this| (this.place as u8) << 1 | u8::from(this.is_denied)).collect::<Vec<_>>(),
            )
            .finish()
    }

    /// Reads a file, or gives `None` if it does not hold together.
    pub fn read(payload: &[u8]) -> Option<Self> {
        let sections = Sections::read(payload)?;
        let product_steps = sections.numbers("steps", u32::MAX.into())?;
        let (positions, places): (&[u8], &[u8]) =
            (sections.required("positions")?, sections.required("places")?);
        let counts = sections.numbers("counts", u32::MAX.into())?;
        let (mut stems, mut end) = (Vec::with_capacity(counts.len()), 0_usize);
        for (stem, count) in sections.required::<Vec<String>>("stems")?.into_iter().zip(counts) {
            let start = end;
            end = end.checked_add(count as usize)?;
            stems.push((stem, start..end));
        }
        ([product_steps.len(), positions.len(), places.len()] == [end; 3]).then(|| Self {
            stems,
            product_steps,
            positions: positions.to_vec(),
            places: places.to_vec(),
        })
    }

    /// Its stems, in order.
    pub fn stems(&self) -> impl Iterator<Item = &str> {
        self.stems.iter().map(|(stem, _)| stem.as_str())
    }

    /// Those of its stems that start with these letters.
    pub fn stems_from<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = &'a str> {
        let start = self.stems.partition_point(|(stem, _)| stem.as_str() < prefix);
        self.stems[start..]
            .iter()
            .map(|(stem, _)| stem.as_str())
            .take_while(move |stem| stem.starts_with(prefix))
    }

    /// A stem's occurrences, by product. Those in a place that a later release added are passed over.
    pub fn occurrences(&self, stem: &str) -> Vec<Occurrence> {
        let Ok(entry) = self.stems.binary_search_by(|(own, _)| own.as_str().cmp(stem)) else {
            return Vec::new();
        };
        let range = self.stems[entry].1.clone();
        let (mut found, mut product) = (Vec::with_capacity(range.len()), 0_u32);
        for at in range {
            product = product.wrapping_add(self.product_steps[at] as u32);
            if let Some(&place) = Place::ALL.get(usize::from(self.places[at] >> 1)) {
                found.push(Occurrence {
                    product,
                    position: self.positions[at],
                    place,
                    is_denied: self.places[at] & 1 == 1,
                });
            }
        }
        found
    }
}

/// Whether a token is recorded. A language's most frequent words and most single letters are not.
pub fn is_indexed(token: &Token, language: &LanguageSketch) -> bool {
    let is_useful = token.is_number()
        || (token.is_word() && token.spelling.chars().nth(1).is_some())
        || token.unspaced().is_some_and(Unspaced::has_one_letter_words);
    is_useful && token.spelling.len() <= 80 && !language.is_marker(&token.spelling)
}

/// The stem under which every word for an occasion or relationship is filed, in whatever language.
pub fn key_of(id: &str) -> String {
    format!("#{id}")
}

/// As [`key_of`], for the words that name a stage of life.
pub fn age_key(age: u8) -> Option<String> {
    let stage = match age {
        0..=2 => "infant",
        3..=10 => "child",
        11..=17 => "teenager",
        18..=24 => "student",
        25..=64 => return None,
        _ => "senior",
    };
    Some(key_of(stage))
}

/// What decides a stem's file. Its other forms, most of its misspellings and its spelling in another script share it.
pub fn word_key(stem: &str, consonants: u32) -> u64 {
    let key: String = skeleton(stem).chars().take(consonants as usize).collect();
    content_hash(key.as_bytes(), 0)
}

/// The file, of that many, for a key. The last files each hold one of the `frequent` keys, so that a rare word
/// never costs the download of one that every product has.
pub fn word_shard_of(key: u64, shards: u32, frequent: &[u64]) -> u32 {
    let shared = shards.saturating_sub(frequent.len() as u32).max(1);
    let own = frequent.iter().position(|own| *own == key);
    own.map_or((key % u64::from(shared)) as u32, |at| shared + at as u32)
}
