//! `data/segments.toml`, and the `[segments]` table of a shop's settings.

use std::collections::BTreeMap;

use giftgenius_contract::{Gender, Occasion, limits};
use giftgenius_language::{Segment, SegmentId, Taxonomy};
use serde::{Deserialize, Serialize};

use super::files::malformed;
use crate::error::CompileError;

const DEFAULT_APPEAL: f32 = 0.4;
const DEFAULT_AGES: (u8, u8) = (4, limits::AGE);
/// Things whose age range ends here or below are for children only.
const LAST_CHILD_AGE: u8 = 16;

/// One segment as written. `docs/vocabulary.md` explains the fields.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SegmentSource {
    #[serde(rename = "in")]
    parents: String,
    uses: String,
    near: String,
    apart: bool,
    appeal: Option<f32>,
    age: Option<(u8, u8)>,
    gender: Option<String>,
    rule: Option<Rule>,
    season: Option<String>,
    suits: Option<String>,
    everyday: Option<bool>,
    makes: Option<bool>,
    theme: Option<bool>,
    imitates: Option<bool>,
    carrier: Option<bool>,
    /// Not written when unset, so that the hash of a shop's settings stays what it was without this field.
    #[serde(skip_serializing_if = "Option::is_none")]
    varied: Option<bool>,
}

/// Why a segment's goods are not for everyone.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Rule {
    Alcohol,
    Blade,
    Tobacco,
    Intimate,
    Adult,
}

/// What tagging needs to know of a segment, with inheritance applied.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Nature {
    pub appeal: f32,
    pub ages: (u8, u8),
    pub gender: Option<Gender>,
    pub rule: Option<Rule>,
    pub theme: bool,
    pub imitates: bool,
    pub carrier: bool,
}

impl Nature {
    /// Of a product that no segment fits.
    pub const UNKNOWN: Self = Self {
        appeal: 0.3,
        ages: DEFAULT_AGES,
        gender: None,
        rule: None,
        theme: false,
        imitates: false,
        carrier: false,
    };
}

/// Numbers the segments and resolves their references.
pub(super) fn link(
    built_in: BTreeMap<String, SegmentSource>,
    own: &BTreeMap<String, SegmentSource>,
) -> Result<(Taxonomy, Vec<Nature>), CompileError> {
    let is_id = |id: &str| {
        (1..=limits::TERM).contains(&id.len())
            && id.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'))
    };
    if let Some(id) = own.keys().find(|id| !is_id(id) || built_in.contains_key(*id)) {
        return Err(CompileError::Settings(format!(
            "segments.{id} needs a new id made of a-z, 0-9 and _. To add words to a built-in segment, use [words.en.{id}]."
        )));
    }
    let mut sources: Vec<(String, SegmentSource)> = built_in.into_iter().chain(own.clone()).collect();
    sources.sort_by_key(|(id, _)| id != "general");
    if sources.len() >= usize::from(SegmentId::MAX) {
        return Err(CompileError::Settings("there are too many segments. Use fewer than 65,000.".into()));
    }
    let linked = (0..sources.len()).map(|at| {
        let id = &sources[at].0;
        link_one(&sources, at).map_err(|problem| match own.get(id) {
            Some(_) => CompileError::Settings(format!("in segments.{id}, {problem}")),
            None => malformed("segments.toml", format!("in {id}, {problem}")),
        })
    });
    let (segments, natures) = linked.collect::<Result<_, _>>()?;
    Ok((Taxonomy { segments }, natures))
}

fn link_one(sources: &[(String, SegmentSource)], at: usize) -> Result<(Segment, Nature), String> {
    let resolve = |list: &str| -> Result<Vec<SegmentId>, String> {
        let position = |id: &str| sources.iter().position(|(known, _)| known == id).map(|at| at as SegmentId);
        let known = || sources.iter().map(|(id, _)| id.as_str());
        list.split_whitespace().map(|id| position(id).ok_or_else(|| unknown_segment(id, known()))).collect()
    };
    let (id, source) = &sources[at];
    let parents = resolve(&source.parents)?;
    let mut ancestors = parents.clone();
    let mut next = 0;
    while let Some(&ancestor) = ancestors.get(next) {
        if usize::from(ancestor) == at {
            return Err("`in` leads back to the segment itself.".into());
        }
        // A parent's own faulty reference is reported when its turn comes.
        let above = resolve(&sources[usize::from(ancestor)].1.parents).unwrap_or_default();
        let unseen: Vec<_> = above.into_iter().filter(|parent| !ancestors.contains(parent)).collect();
        ancestors.extend(unseen);
        next += 1;
    }
    let lineage =
        || [source].into_iter().chain(ancestors.iter().map(|&ancestor| &sources[usize::from(ancestor)].1));
    let occasions = |list: Option<&String>| -> Result<Vec<String>, String> {
        let check = |id: &str| match Occasion::from_id(id) {
            Some(_) => Ok(id.to_owned()),
            None => Err(format!("{id:?} is not an occasion. Use: {}.", Occasion::listed())),
        };
        list.into_iter().flat_map(|list| list.split_whitespace()).map(check).collect()
    };
    let gender = lineage().find_map(|source| source.gender.as_deref());
    let nature = Nature {
        appeal: lineage().find_map(|source| source.appeal).unwrap_or(DEFAULT_APPEAL),
        ages: lineage().find_map(|source| source.age).unwrap_or(DEFAULT_AGES),
        gender: gender.map(|id| Gender::from_id(id).ok_or("`gender` must be female or male.")).transpose()?,
        rule: lineage().find_map(|source| source.rule),
        theme: lineage().find_map(|source| source.theme).unwrap_or(false),
        imitates: lineage().find_map(|source| source.imitates).unwrap_or(false),
        carrier: lineage().find_map(|source| source.carrier).unwrap_or(false),
    };
    if !(0.0..=1.0).contains(&nature.appeal) || nature.ages.0 > nature.ages.1 {
        return Err("`appeal` must be from 0 to 1, and `age` must be [youngest, oldest].".into());
    }
    let segment = Segment {
        id: id.clone(),
        uses: resolve(&source.uses)?,
        near: resolve(&source.near)?,
        apart: source.apart,
        for_children: nature.ages.1 <= LAST_CHILD_AGE,
        everyday: lineage().find_map(|source| source.everyday).unwrap_or(false),
        makes: lineage().find_map(|source| source.makes).unwrap_or(false),
        seasons: occasions(lineage().find_map(|source| source.season.as_ref()))?,
        suits: occasions(lineage().find_map(|source| source.suits.as_ref()))?,
        varied: source.varied.unwrap_or(false),
        parents,
        ancestors,
    };
    Ok((segment, nature))
}

/// The complaint about an id that is no segment's, with the closest one that is.
pub(crate) fn unknown_segment<'a>(id: &str, known: impl Iterator<Item = &'a str>) -> String {
    let closest = known.min_by_key(|known| strsim::levenshtein(known, id)).unwrap_or_default();
    format!("{id:?} is not a segment. Did you mean {closest:?}?")
}
