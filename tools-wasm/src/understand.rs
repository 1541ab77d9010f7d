//! Reads what a shopper typed: who the gift is for, what role each phrase has, and what it may cost.

mod amounts;
pub(crate) mod changes;
pub(crate) mod deadline;
mod figures;
pub(crate) mod gift_list;
mod journey;
mod language;
mod mentions;
mod occasion;
mod person;
mod recipient;
mod roles;
mod scope;
mod sentence;
mod topic;
mod words_only;

use giftgenius_contract::{Delivery, Gender, Occasion, Relationship};
use giftgenius_language::{Cue, tokenize};

pub(crate) use self::figures::StatedBudget;
pub(crate) use self::journey::{Journey, blanked};
pub(crate) use self::language::{choose_language, language_of_words, nearest_vocabulary};
pub(crate) use self::roles::{Roles, TextKind};
pub(crate) use self::sentence::Sentence;
use crate::loaded::{Halt, LoadedCatalog};

/// Beyond this many unknown words, a description is not mistyped but in another language.
const MOST_TYPOS: usize = 24;

/// Everything that one text says.
#[derive(Debug, Default)]
pub(crate) struct Understanding {
    /// The language it was read in.
    pub language: String,
    /// Whether that has no vocabulary, so that nothing but its words and a price were read.
    pub is_words_only: bool,
    pub roles: Roles,
    pub age: Option<u8>,
    pub gender: Option<Gender>,
    pub relationship: Option<Relationship>,
    pub occasion: Option<Occasion>,
    /// The occasion in the shopper's words.
    pub milestone: Option<String>,
    pub delivery: Option<Delivery>,
    pub budget: Option<StatedBudget>,
}

/// Reads a text in the language that it is most likely in. `preferred` languages win a tie.
pub(crate) fn understand(
    catalog: &LoadedCatalog,
    text: &str,
    kind: TextKind,
    preferred: &[&str],
    region: Option<&str>,
) -> Result<Understanding, Halt> {
    understand_in(choose_language(catalog, text, preferred)?, catalog, text, kind, region)
}

/// Reads a text in a language that the catalog has a lexicon for.
pub(crate) fn understand_in(
    language: String,
    catalog: &LoadedCatalog,
    text: &str,
    kind: TextKind,
    region: Option<&str>,
) -> Result<Understanding, Halt> {
    let (tokens, lexicon) = (tokenize(text), catalog.lexicon(&language)?);
    if !catalog.has_vocabulary(&language) {
        let (roles, budget) =
            words_only::read(&Sentence::new(text, &tokens, &lexicon, 0), kind, &catalog.manifest);
        return Ok(Understanding {
            language,
            is_words_only: true,
            roles,
            budget,
            ..Understanding::default()
        });
    }
    let sentence =
        Sentence::new(text, &tokens, &lexicon, if kind == TextKind::Description { MOST_TYPOS } else { 3 });
    let figures = figures::read(&sentence, &catalog.manifest);
    let named = recipient::find(&sentence, &figures.ages);
    let topics = topic::topics(&sentence, named.word);
    let taxonomy = &catalog.index()?.taxonomy;
    let person = person::read(&sentence, &named, &figures.ages, &topics, taxonomy);
    let (occasion, milestone) =
        occasion::read(&sentence, &figures.ages, &topics, named.word.map(|(at, _)| at)).unzip();
    let delivery = (0..sentence.len()).find_map(|at| {
        let wanted = [(Cue::WantsDigital, Delivery::Digital), (Cue::WantsPhysical, Delivery::Physical)];
        wanted.into_iter().find(|(cue, _)| sentence.is(at, *cue)).map(|(_, delivery)| delivery)
    });
    Ok(Understanding {
        language,
        is_words_only: false,
        roles: roles::read(&sentence, &figures.used, &topics, kind, taxonomy, region),
        age: person.age,
        gender: person.gender,
        relationship: named.word.map(|(_, relationship)| relationship),
        occasion,
        milestone: milestone.flatten(),
        delivery,
        budget: figures.budget,
    })
}
