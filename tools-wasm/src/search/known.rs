//! Finds a request's words among the knowledge's phrases.

use giftgenius_catalog::{KnownPhrase, Relation};

use crate::lists::push_new;
use crate::loaded::{Halt, LoadedCatalog};

/// How a term leads to one concept.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Known {
    pub concept: u16,
    pub relation: Relation,
    /// Whether the phrase has all of the term's words.
    pub is_whole: bool,
}

impl Known {
    /// From 0 to 1: how well such a product answers the term.
    pub fn strength(self) -> f32 {
        let strength = match self.relation {
            Relation::Name => 1.0,
            Relation::Sort | Relation::Suits => 0.8,
            Relation::Also => 0.7,
            Relation::Contains => 0.5,
            Relation::MaySuit => 0.45,
            Relation::Fragment => 0.3,
            Relation::Lacks => 0.0,
        };
        strength * if self.is_whole { 1.0 } else { 0.4 }
    }

    /// Whether the term says what such a product is.
    pub fn is_name(self) -> bool {
        self.is_whole && self.relation <= Relation::Also
    }
}

/// The phrases all of whose words are among these stems, in any order.
pub(super) fn phrases_among(
    stems: &[&String],
    language: &str,
    catalog: &LoadedCatalog,
) -> Result<Vec<KnownPhrase>, Halt> {
    let mut found = Vec::new();
    for stem in stems {
        let phrases = catalog.knowledge(language, stem)?.map(|shard| shard.starting_with(stem));
        for phrase in phrases.into_iter().flatten() {
            if phrase.stems.split(' ').all(|word| stems.iter().any(|own| *own == word)) {
                push_new(&mut found, phrase);
            }
        }
    }
    Ok(found)
}

/// What those phrases say of one term. A part of an idiom says nothing: a green thumb is not green.
pub(super) fn known_of(
    stems: &[String],
    phrases: &[KnownPhrase],
    is_idiom: bool,
    concepts: usize,
) -> Vec<Known> {
    let mut known = Vec::new();
    for phrase in phrases {
        let shared = stems.iter().filter(|stem| phrase.stems.split(' ').any(|word| word == *stem)).count();
        let is_whole = shared == stems.len();
        if shared > 0 && (is_whole || !is_idiom) {
            let links = phrase.concepts.iter().filter(|(concept, _)| usize::from(*concept) < concepts);
            known.extend(links.map(|&(concept, relation)| Known { concept, relation, is_whole }));
        }
    }
    known
}
