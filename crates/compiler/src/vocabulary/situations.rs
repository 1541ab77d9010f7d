//! `data/<language>/situations/`: what a shopper may reveal of someone, and the entries of the knowledge that answer it.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use giftgenius_catalog::Relation;
use serde::Deserialize;

use super::FALLBACK_LANGUAGE;
use super::files::{Folder, entries};
use super::knowledge::Concept;
use crate::error::CompileError;

/// One situation as written. `docs/vocabulary.md` explains the fields.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Source {
    said: String,
    best: String,
    good: String,
}

/// Concepts, by position in the knowledge.
type Answers = Vec<(u16, Relation)>;

/// One situation in one language.
pub(crate) struct Situation {
    /// If it is that of an occasion, a relationship or a stage of life, a request for that finds it with no cue.
    pub id: String,
    pub said: String,
    pub answers: &'static Answers,
}

impl Situation {
    pub(super) fn read(
        folder: &Folder,
        concepts: &BTreeMap<String, Concept>,
    ) -> Result<Vec<Self>, CompileError> {
        let answers = answers(concepts)?;
        let situation = |(id, source): (String, Source)| {
            let unknown = || format!("{id} is not among the English situations. Add it there first.");
            let answers = answers.get(&id).ok_or_else(|| folder.malformed("situations", unknown()))?;
            Ok(Self { id, said: source.said, answers })
        };
        folder.read_all("situations")?.into_iter().map(situation).collect()
    }
}

/// What answers a situation is the same everywhere, so only the English files say it.
fn answers(concepts: &BTreeMap<String, Concept>) -> Result<&'static BTreeMap<String, Answers>, CompileError> {
    static ANSWERS: OnceLock<BTreeMap<String, Answers>> = OnceLock::new();
    if let Some(answers) = ANSWERS.get() {
        return Ok(answers);
    }
    let english = Folder::open(FALLBACK_LANGUAGE)?;
    let positions: BTreeMap<&str, u16> = concepts.keys().map(String::as_str).zip(0..).collect();
    let mut answers = BTreeMap::<String, Answers>::new();
    for (id, Source { best, good, .. }) in english.read_all("situations")? {
        let own = answers.entry(id).or_default();
        for (list, relation) in [(&best, Relation::Suits), (&good, Relation::MaySuit)] {
            for concept in entries(list) {
                let unknown =
                    || english.malformed("situations", format!("{concept} is not in the knowledge."));
                own.push((*positions.get(concept).ok_or_else(unknown)?, relation));
            }
        }
    }
    Ok(ANSWERS.get_or_init(|| answers))
}
