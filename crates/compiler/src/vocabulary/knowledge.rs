//! `data/<language>/knowledge/`: what a shop assistant knows of each kind of product, motif and material.

use std::collections::BTreeMap;

use giftgenius_contract::Gender;
use giftgenius_language::{Lexicon, Meaning, PackedLexicon, Syntax};
use serde::{Deserialize, Deserializer, de};

use super::files::{Folder, Terms, entries, spellings};
use super::situations::Situation;
use super::taught::Taught;
use crate::error::CompileError;

/// One concept in one language. `docs/vocabulary.md` explains the fields.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Concept {
    pub group: bool,
    pub is: String,
    pub has: String,
    pub also: String,
    pub suits: String,
    pub answers: String,
    pub occasions: String,
    pub contains: String,
    pub lacks: String,
    pub appeal: Option<f32>,
    #[serde(deserialize_with = "gender")]
    pub gender: Option<Gender>,
    pub age: Option<(u8, u8)>,
    pub niche: bool,
}

fn gender<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Gender>, D::Error> {
    let gender = Gender::from_id(&String::deserialize(from)?);
    gender.map(Some).ok_or_else(|| de::Error::custom("`gender` must be female or male"))
}

/// One language's knowledge.
pub(crate) struct Knowledge {
    /// By position among the English ids. What the language lacks is empty.
    pub concepts: Vec<Concept>,
    /// The words that say what a product is.
    pub kinds: Lexicon,
    /// The words for its motifs and materials. They are apart, since a "leather wallet" is both.
    pub traits: Lexicon,
    pub situations: Vec<Situation>,
}

impl Knowledge {
    /// Whom a thing is for and what it contains are the same everywhere, so they come from `english`.
    pub(super) fn new(
        folder: &Folder,
        english: &BTreeMap<String, Concept>,
        glossary: &BTreeMap<String, String>,
        syntax: &Syntax,
        taught: &Taught,
    ) -> Result<Self, CompileError> {
        let mut own: BTreeMap<String, Concept> = folder.read_all("knowledge")?;
        let translated = |list: &str| {
            let words = entries(list).map(|word| glossary.get(word).map_or(word, String::as_str));
            words.collect::<Vec<_>>().join(",")
        };
        let concept = |(id, original): (&String, &Concept)| Concept {
            group: original.group,
            appeal: original.appeal,
            gender: original.gender,
            age: original.age,
            niche: original.niche,
            contains: translated(&original.contains),
            lacks: translated(&original.lacks),
            ..own.remove(id).unwrap_or_default()
        };
        let mut concepts: Vec<Concept> = english.iter().map(concept).collect();
        taught.strike_from(concepts.iter_mut().flat_map(|it| [&mut it.also, &mut it.suits, &mut it.answers]));
        if let Some(id) = own.keys().next() {
            return Err(folder.malformed(
                "knowledge",
                format!("{id} is not in the English knowledge. Add it there first."),
            ));
        }
        let mut situations = Situation::read(folder, english)?;
        taught.strike_from(situations.iter_mut().map(|situation| &mut situation.said));
        Self::of(concepts, syntax, taught)
            .map(|knowledge| Self { situations, ..knowledge })
            .ok_or_else(|| folder.malformed("knowledge", "its words cannot be packed".into()))
    }

    pub(super) fn of(concepts: Vec<Concept>, syntax: &Syntax, taught: &Taught) -> Option<Self> {
        let lexicon = |triggers: fn(&Concept) -> &str| {
            let mut terms: Terms = (concepts.iter().zip(0..))
                .flat_map(|(concept, at)| {
                    entries(triggers(concept)).map(move |entry| (spellings(entry), Meaning::Concept(at)))
                })
                .collect();
            taught.silence(&mut terms);
            Lexicon::unpack(PackedLexicon::new(syntax.clone(), Vec::new(), &terms))
        };
        Some(Self {
            kinds: lexicon(|concept| &concept.is)?,
            traits: lexicon(|concept| &concept.has)?,
            concepts,
            situations: Vec::new(),
        })
    }
}
