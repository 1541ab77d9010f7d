//! Finds a word or phrase in the products' text.

use giftgenius_catalog::{Index, Occurrence, Part, Place};
use giftgenius_language::{is_cyrillic, sound_alike};

use crate::lists::push_new;
use crate::loaded::{Halt, LoadedCatalog};

/// A slip of the finger is this likely to have meant the shop's word.
const TYPO_QUALITY: f32 = 0.8;
/// What it is worth that a product has all of a phrase's words, but not side by side.
const SCATTERED_QUALITY: f32 = 0.6;

/// How much a product is about a word that stands in this place.
fn weight(place: Place) -> f32 {
    match place {
        Place::Head | Place::Note | Place::NotedContent => 1.0,
        Place::Title => 0.9,
        Place::Category => 0.8,
        Place::Brand => 0.7,
        Place::Tag => 0.6,
        Place::Variant => 0.55,
        Place::Description => 0.35,
        Place::SmallPrint => 0.0,
    }
}

/// How much a word tells products apart when this many have it: from almost 0 when all do, to almost 1.
pub(crate) fn rarity(products: f32, index: &Index) -> f32 {
    // In a very small shop no word is common.
    let surprise = ((index.products as f32 + 10.0) / (products + 1.0)).ln().max(0.05);
    surprise / (surprise + 2.0) * 1.3
}

#[derive(Debug, Clone)]
pub(super) struct Word {
    /// Its place in the phrase. Words that the catalog does not record leave a gap.
    pub offset: usize,
    /// Its stem in each language that it or the catalog may be in.
    pub stems: Vec<String>,
}

/// What else counts when a product lacks the phrase as it stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Leeway {
    None,
    /// All its words, anywhere in the text.
    AllWords,
    /// Any of its words, each by its rarity.
    AnyWord,
    /// The same, if the noun is among them: an electric kettle is no part of "electric shaver".
    Noun {
        is_last: bool,
    },
}

/// One way to write what was asked for.
#[derive(Debug, Clone)]
pub(super) struct Phrase {
    pub words: Vec<Word>,
    /// From 0 to 1: how surely it means the same.
    pub quality: f32,
    pub leeway: Leeway,
    /// Whether it is also found in another script, which suits names and not ordinary words.
    pub by_sound: bool,
    /// Whether the shop's nearest word may stand in for one that the shop lacks.
    pub forgives_typos: bool,
    /// Whether a long word is found with any ending, as "electrostimulation" is for "electrostimulator".
    pub by_root: bool,
}

/// A product whose text has a phrase.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Hit {
    pub product: u32,
    /// From 0 to 1, by the shop's own text.
    pub strength: f32,
    /// The same, by a model's notes.
    pub noted: f32,
    /// A bit for each [`Place`] that has all of the phrase.
    places: u16,
    /// The same for where the text says that the product is without it.
    denials: u16,
}

impl Hit {
    /// Whether the two differ only in their products.
    pub fn is_like(&self, other: &Self) -> bool {
        let facts = |hit: &Self| (hit.strength.to_bits(), hit.noted.to_bits(), hit.places, hit.denials);
        facts(self) == facts(other)
    }

    pub fn is_in(self, places: &[Place]) -> bool {
        places.iter().any(|place| self.places >> *place as u16 & 1 == 1)
    }

    /// Whether the shop says that the product is without it.
    pub fn is_denied(self) -> bool {
        self.denials & ((1 << Place::Note as u16) - 1) != 0
    }

    /// Whether it is more than small print.
    pub fn is_telling(self) -> bool {
        (self.places | self.denials) & !(1 << Place::SmallPrint as u16) != 0
            || self.strength + self.noted > 0.0
    }

    pub fn is_denied_by_title(self) -> bool {
        self.denials & (1 << Place::Head as u16 | 1 << Place::Title as u16) != 0
    }

    fn of(occurrence: Occurrence, quality: f32) -> Self {
        let Occurrence { product, place, is_denied, .. } = occurrence;
        let (bit, strength) = (1 << place as u16, if is_denied { 0.0 } else { weight(place) * quality });
        let (strength, noted) = if place.is_shop_text() { (strength, 0.0) } else { (0.0, strength) };
        Self {
            product,
            strength,
            noted,
            places: if is_denied { 0 } else { bit },
            denials: if is_denied { bit } else { 0 },
        }
    }
}

/// Where a catalog has something, under any of its spellings.
#[derive(Debug, Default)]
pub(crate) struct Found {
    /// Sorted, and each product once.
    pub hits: Vec<Hit>,
    /// The shop's stems that were found, so that a reason can quote them.
    pub stems: Vec<String>,
}

impl Found {
    pub fn hit(&self, product: u32) -> Option<Hit> {
        Some(self.hits[self.hits.binary_search_by_key(&product, |hit| hit.product).ok()?])
    }

    /// How many products have it. One that only mentions it counts for less.
    pub fn frequency(&self) -> f32 {
        self.hits.iter().map(|hit| (hit.strength.max(hit.noted * 0.5) * 2.2).min(1.0)).sum()
    }

    /// Whether a title, category or tag has all of it.
    pub fn is_prominent(&self) -> bool {
        self.hits
            .iter()
            .any(|hit| hit.is_in(&[Place::Head, Place::Title, Place::Category, Place::Brand, Place::Tag]))
    }

    /// Whether a title or category has all of it.
    pub fn is_sold(&self) -> bool {
        self.hits.iter().any(|hit| hit.is_in(&[Place::Head, Place::Title, Place::Category]))
    }

    pub(super) fn search(phrases: &[Phrase], catalog: &LoadedCatalog) -> Result<Self, Halt> {
        let mut found = Self::default();
        for phrase in phrases {
            phrase.search(catalog, &mut found)?;
        }
        found.hits = merged(std::mem::take(&mut found.hits), 0.0);
        Ok(found)
    }
}

/// One hit for each product. Each further one adds `bonus` of its strength to the best.
fn merged(mut hits: Vec<Hit>, bonus: f32) -> Vec<Hit> {
    hits.sort_by_key(|hit| hit.product);
    hits.dedup_by(|next, kept| {
        let is_same = next.product == kept.product;
        if is_same {
            let combined = |a: f32, b: f32| a.max(b) + a.min(b) * bonus * (1.0 - a.max(b));
            (kept.strength, kept.noted) =
                (combined(kept.strength, next.strength), kept.noted.max(next.noted));
            (kept.places, kept.denials) = (kept.places | next.places, kept.denials | next.denials);
        }
        is_same
    });
    hits
}

impl Phrase {
    /// The files that a search reads.
    pub fn parts<'a>(&'a self, index: &'a Index) -> impl Iterator<Item = Part> + 'a {
        self.words.iter().flat_map(|word| &word.stems).map(|stem| index.words_part(stem))
    }

    fn search(&self, catalog: &LoadedCatalog, found: &mut Found) -> Result<(), Halt> {
        /// A word that a text repeats is more than a passing mention.
        const REPEAT_BONUS: f32 = 0.45;
        let (mut quality, mut each_word) = (self.quality, Vec::new());
        for word in &self.words {
            each_word.push(self.occurrences(word, catalog, &mut quality, &mut found.stems)?);
        }
        let Some((first, rest)) = each_word.split_first() else { return Ok(()) };
        let hits_of = |occurrences: &mut dyn Iterator<Item = Occurrence>| {
            merged(occurrences.map(|occurrence| Hit::of(occurrence, quality)).collect(), REPEAT_BONUS)
        };
        let whole = |start: &Occurrence| {
            let mut whole = *start;
            for (word, occurrences) in self.words[1..].iter().zip(rest) {
                let position = (usize::from(start.position) + word.offset - self.words[0].offset)
                    % Occurrence::POSITIONS;
                let at = occurrences
                    .binary_search_by_key(&(start.product, position as u8), |it| (it.product, it.position));
                let next = occurrences[at.ok()?];
                (whole.place, whole.is_denied) =
                    (whole.place.min(next.place), whole.is_denied || next.is_denied);
            }
            Some(whole)
        };
        found.hits.append(&mut hits_of(&mut first.iter().filter_map(whole)));
        if !rest.is_empty() && self.leeway != Leeway::None {
            let words = each_word
                .iter()
                .map(|word| Found { hits: hits_of(&mut word.iter().copied()), stems: Vec::new() });
            found.hits.append(&mut self.scattered(&words.collect::<Vec<_>>(), catalog.index()?));
        }
        Ok(())
    }

    /// The products that have the words apart.
    fn scattered(&self, words: &[Found], index: &Index) -> Vec<Hit> {
        let rarities: Vec<f32> = words.iter().map(|word| rarity(word.frequency(), index)).collect();
        let total: f32 = rarities.iter().sum();
        let needed = match self.leeway {
            Leeway::Noun { is_last: true } => &words[words.len() - 1..],
            Leeway::Noun { is_last: false } => &words[..1],
            Leeway::None | Leeway::AllWords | Leeway::AnyWord => words,
        };
        let mut products: Vec<u32> =
            needed.iter().flat_map(|word| &word.hits).map(|hit| hit.product).collect();
        products.sort_unstable();
        products.dedup();
        let hit = |product| {
            let mut hit = Hit { product, strength: 0.0, noted: 0.0, places: u16::MAX, denials: 0 };
            let mut share = 0.0;
            for (word, rarity) in words.iter().zip(&rarities) {
                let own = word.hit(product).filter(|own| own.places != 0);
                hit.places &= own.map_or(0, |own| own.places);
                let Some(own) = own else { continue };
                share += rarity / total;
                hit.strength += own.strength * rarity / total;
                hit.noted += own.noted * rarity / total;
            }
            // Half of a name is worth far less than half as much.
            let factor = SCATTERED_QUALITY * share
                + if share > 0.99 && self.leeway != Leeway::AllWords { 0.2 } else { 0.0 };
            (hit.strength, hit.noted) = (hit.strength * factor, hit.noted * factor);
            (share > if self.leeway == Leeway::AllWords { 0.99 } else { 0.4 }).then_some(hit)
        };
        products.into_iter().filter_map(hit).collect()
    }

    /// Sorted. It lowers `quality` if it had to take the word for a typo.
    fn occurrences(
        &self,
        word: &Word,
        catalog: &LoadedCatalog,
        quality: &mut f32,
        stems_found: &mut Vec<String>,
    ) -> Result<Vec<Occurrence>, Halt> {
        let (mut found, mut lists, products) = (Vec::new(), 0, catalog.index()?.products);
        for is_second_try in [false, true] {
            for stem in &word.stems {
                let shard = catalog.words(stem)?;
                let mut stems = vec![stem.as_str()];
                if is_second_try {
                    let first_letter = &stem[..stem.chars().next().map_or(0, char::len_utf8)];
                    stems.extend(shard.stems_from(first_letter).filter(|other| is_typo_of(stem, other)));
                } else if self.by_sound {
                    let is_other_script = |other: &&str| is_cyrillic(other) != is_cyrillic(stem);
                    stems.extend(
                        shard.stems().filter(is_other_script).filter(|other| sound_alike(other, stem)),
                    );
                }
                if let Some(root) = long_root(stem).filter(|_| self.by_root) {
                    stems.extend(shard.stems_from(root));
                }
                for stem in stems {
                    let mut occurrences = shard.occurrences(stem);
                    if !occurrences.is_empty() {
                        push_new(stems_found, stem.to_owned());
                        found.append(&mut occurrences);
                        lists += 1;
                    }
                }
            }
            if !found.is_empty() || !self.forgives_typos {
                *quality *= if is_second_try { TYPO_QUALITY } else { 1.0 };
                break;
            }
        }
        found.retain(|occurrence| occurrence.product < products);
        if lists > 1 {
            found.sort_by_key(|occurrence| (occurrence.product, occurrence.position));
            found.dedup();
        }
        Ok(found)
    }
}

/// A shorter root also starts unrelated words.
fn long_root(stem: &str) -> Option<&str> {
    const SHORTEST_ROOT: usize = 9;
    const LONGEST_ENDING: usize = 3;
    let (end, _) = stem.char_indices().nth_back(LONGEST_ENDING - 1)?;
    Some(&stem[..end]).filter(|root| root.chars().count() >= SHORTEST_ROOT)
}

fn is_typo_of(typed: &str, other: &str) -> bool {
    typed.chars().count().min(other.chars().count()) >= 5 && strsim::osa_distance(typed, other) == 1
}
