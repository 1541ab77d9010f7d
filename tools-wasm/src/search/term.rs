//! One word or name of a request: how it is written, what it means, and where the shop has it.

use std::ops::Range;

use giftgenius_catalog::{ConceptTag, Index, Tag};
use giftgenius_language::{Analysis, Cue, Match, Role, SegmentId, Taxonomy};

use super::credits::{Link, credits};
use super::known::Known;
use super::phrase::{Found, Leeway, Phrase, rarity};
use super::spelling::{Speller, key};
use crate::understand::Sentence;

/// An everyday word says this much of what a rarer one does.
const EVERYDAY_WEIGHT: f32 = 0.45;
/// A concept counts this much for a product that has it only from a tag or a word in passing.
const LOOSE_CONCEPT: f32 = 0.6;

/// A term before it is looked up.
#[derive(Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "each can hold without the others")]
pub(super) struct Draft {
    pub words: String,
    pub spellings: Vec<Phrase>,
    /// Tried only when the shop has none of `spellings`.
    pub last_resorts: Vec<Phrase>,
    /// The stems of its telling words in the request's language, for the knowledge.
    pub stems: Vec<String>,
    pub segments: Vec<SegmentId>,
    /// Whether it is a name for its segments, and not for one thing or sort among them.
    pub names_segment: bool,
    pub is_idiom: bool,
    pub is_everyday: bool,
    /// Whether its segments come from a doubtful sense.
    pub is_guess: bool,
    /// Whether they come from taking it for a typo.
    pub is_corrected: bool,
}

impl Draft {
    /// An occasion, a relationship or a stage of life.
    pub fn of_key(stem: &str) -> Self {
        Self { spellings: vec![key(stem.to_owned())], stems: vec![stem.to_owned()], ..Self::default() }
    }

    /// The matches `run` of a text. `is_stated` is for words that were chosen, which are worth a closer search.
    pub fn of(
        sentence: &Sentence,
        run: Range<usize>,
        is_stated: bool,
        speller: &Speller,
        taxonomy: &Taxonomy,
        region: Option<&str>,
    ) -> Self {
        let (lexicon, found) = (sentence.lexicon, &sentence.matches[run.start]);
        let covered = found.tokens.start..sentence.matches[run.end - 1].tokens.end;
        let (tokens, analyses) = (&sentence.tokens[covered.clone()], &sentence.analyses[covered]);
        let mut senses: Vec<_> =
            sentence.matches[run.clone()].iter().flat_map(|found| found.segments(region)).collect();
        senses.retain(|(_, role)| *role != Role::Shun);
        if senses.iter().any(|(_, role)| *role != Role::Hint) {
            senses.retain(|(_, role)| *role != Role::Hint);
        }
        let has = |wanted: Role| senses.iter().any(|(_, role)| *role == wanted);
        let is_everyday = senses.is_empty()
            && run.len() == 1
            && found.is(Cue::Filler)
            && !sentence.looks_like_name(run.start);
        let is_idiom = is_everyday || (has(Role::Like) && !has(Role::Thing));
        let is_unknown = senses.is_empty() && !analyses.iter().all(Analysis::is_known);
        let english = if let [word] = analyses { lexicon.english(word) } else { None };
        let is_name = english.is_none() && (has(Role::Name) || is_unknown || found.corrected);

        let leeway = match () {
            () if is_idiom => Leeway::None,
            () if has(Role::Name) => Leeway::AllWords,
            () if has(Role::Thing) && run.len() == 1 => Leeway::Noun { is_last: lexicon.syntax.head_last },
            () => Leeway::AnyWord,
        };
        let mut own = speller.phrase(tokens, 1.0, leeway);
        (own.by_sound, own.forgives_typos) =
            (is_name && found.alias().is_none(), is_stated && is_unknown && !found.corrected);
        let mut spellings = vec![own];
        spellings.extend(speller.joined(tokens).filter(|_| !is_idiom));
        spellings.extend(english.map(|word| speller.english(word)));
        spellings.extend(found.alias().map(|alias| speller.synonym(alias, 1.0)));
        let mut stems = sentence.telling_stems(found.tokens.start..found.tokens.start + tokens.len());
        let mut last_resorts = Vec::new();
        if let ([token], [analysis]) = (tokens, analyses) {
            let parts = lexicon.compound_parts(analysis);
            last_resorts
                .extend(parts.iter().map(|part| speller.synonym(part, 0.9 / parts.len() as f32 + 0.25)));
            if let Some(meant) = lexicon.correction(analysis).filter(|_| found.corrected) {
                last_resorts.push(speller.synonym(meant, 0.9));
                stems = vec![lexicon.stem(meant)];
            }
            if is_stated && (is_name || senses.is_empty()) && !is_everyday {
                spellings.extend(Speller::noun_of_adjective(&token.spelling).filter(|_| !token.capitalised));
                spellings.extend(if is_name { speller.splits(&token.spelling) } else { Vec::new() });
            }
        } else if has(Role::Like) {
            // "Plays golf" is about golf.
            let is_kin = |word: &Match| {
                word.segments(region)
                    .iter()
                    .any(|(own, _)| senses.iter().any(|(whole, _)| taxonomy.is_within(*own, *whole)))
            };
            let inner = tokens.iter().zip(analyses).filter(|(_, word)| is_kin(&lexicon.alone(word)));
            spellings.extend(inner.map(|(token, _)| speller.synonym(&token.spelling, 0.9)));
        }
        Self {
            words: sentence.words(run.start, run.end - 1).to_owned(),
            spellings,
            last_resorts,
            stems,
            names_segment: run.len() == 1
                && senses.iter().any(|&(id, role)| sentence.names(run.start, id, role, taxonomy)),
            segments: senses.iter().map(|(segment, _)| *segment).collect(),
            is_idiom,
            is_everyday,
            is_corrected: found.corrected,
            is_guess: senses.iter().all(|(_, role)| *role == Role::Hint),
        }
    }
}

/// A term that has been looked up.
#[derive(Debug)]
pub(crate) struct Term {
    /// As they were typed.
    pub words: String,
    pub text: Found,
    pub known: Vec<Known>,
    pub segments: Vec<SegmentId>,
    /// Whether it is a name for its segments. Otherwise they only widen it.
    pub names_segment: bool,
    pub is_everyday: bool,
    /// Whether the vocabulary took it for a typo, and the shop has it as it was typed.
    pub was_no_typo: bool,
    /// From 0 to 1: how much it tells this shop's products apart.
    pub weight: f32,
    /// By segment. Empty when it has none.
    credits: Vec<(f32, Link)>,
    /// By concept, the best of `known`, and whether the term names it. Empty when there is none.
    concepts: Vec<(f32, bool)>,
    /// What is left of a segment or concept that the shop has far more of than of the word itself.
    segment_factor: f32,
    concept_factor: f32,
    /// Lifts a word that no title has, since a description is then the best that there is.
    pub text_factor: f32,
    /// From 0 to 1: how far its segments alone could fill a list.
    pub segment_stock: f32,
}

impl Term {
    pub(super) fn new(
        draft: Draft,
        text: Found,
        known: Vec<Known>,
        was_no_typo: bool,
        index: &Index,
    ) -> Self {
        let Draft { words, segments, names_segment, is_everyday, .. } = draft;
        let mut concepts = vec![(0.0_f32, false); if known.is_empty() { 0 } else { index.concepts.len() }];
        for link in &known {
            let (strength, is_name) = &mut concepts[usize::from(link.concept)];
            (*strength, *is_name) = (strength.max(link.strength()), *is_name || link.is_name());
        }
        let by_concept = concepts
            .iter()
            .zip(&index.concepts)
            .map(|((strength, _), stock)| strength * stock.products as f32);
        let by_concept = rarity(by_concept.sum::<f32>().min(index.products as f32), index);
        let in_segment = segments.iter().map(|&id| index.stock(id).products as f32).fold(0.0, f32::max);
        let by_segment = rarity(in_segment, index);
        let frequency = text.frequency();
        let by_text = rarity(frequency, index);
        let weight = match () {
            () if names_segment && !segments.is_empty() => by_text.min(by_segment),
            () if frequency > 0.0 || (known.is_empty() && segments.is_empty()) => by_text,
            () if !known.is_empty() => by_concept,
            () => by_segment,
        };
        let best = text.hits.iter().map(|hit| hit.strength).fold(0.4, f32::max);
        Self {
            words,
            text_factor: 1.0 / best.sqrt(),
            segment_stock: (in_segment / 6.0).min(1.0),
            text,
            known,
            credits: credits(&segments, &index.taxonomy),
            segments,
            names_segment,
            is_everyday,
            was_no_typo,
            weight: weight * if is_everyday { EVERYDAY_WEIGHT } else { 1.0 },
            concepts,
            segment_factor: (by_segment / weight).min(1.0),
            concept_factor: (by_concept / weight).min(1.0),
        }
    }

    /// Whether any product answers it at all.
    pub fn reaches_something(&self, index: &Index) -> bool {
        self.text.hits.iter().any(|hit| hit.strength + hit.noted > 0.0)
            || self.blocks_without_text(index) != 0
    }

    /// A bit for each block that a segment or concept of it is in.
    pub fn blocks_without_text(&self, index: &Index) -> u64 {
        let segments = self.credits.iter().zip(&index.segments).filter(|((credit, _), _)| *credit > 0.0);
        let concepts = self.concepts.iter().zip(&index.concepts).filter(|((strength, _), _)| *strength > 0.0);
        segments
            .map(|(_, stock)| stock)
            .chain(concepts.map(|(_, stock)| stock))
            .fold(0, |bits, stock| bits | stock.blocks)
    }

    /// A bit for each block with a product that is mainly in one of its own segments.
    pub fn homes(&self, index: &Index) -> u64 {
        let own = self
            .credits
            .iter()
            .zip(&index.homes)
            .filter(|((credit, link), _)| *credit > 0.0 && *link == Link::Own);
        own.fold(0, |bits, (_, blocks)| bits | blocks)
    }

    /// Marks the segments and concepts that answer it at least this well.
    pub fn mark(&self, least: f32, segments: &mut [bool], concepts: &mut [bool]) {
        segments.iter_mut().zip(&self.credits).for_each(|(marked, (credit, _))| *marked |= *credit >= least);
        concepts
            .iter_mut()
            .zip(&self.concepts)
            .for_each(|(marked, (strength, _))| *marked |= *strength >= least);
    }

    /// The tag that answers it best, with its strength.
    pub fn best_tag(&self, tags: &[Tag]) -> Option<(f32, Link, Tag)> {
        let mut best: Option<(f32, Link, Tag)> = None;
        for &tag in tags {
            let &(credit, link) = self.credits.get(usize::from(tag.segment))?;
            let strength = credit * tag.confidence() * self.segment_factor;
            if strength > best.map_or(0.0, |(highest, ..)| highest) {
                best = Some((strength, link, tag));
            }
        }
        best
    }

    /// How well a product's concepts answer it, and whether it names one that the product firmly has.
    pub fn best_concept(&self, tags: &[ConceptTag]) -> (f32, bool) {
        let (mut best, mut is_named) = (0.0_f32, false);
        for tag in tags {
            let Some(&(strength, is_name)) = self.concepts.get(usize::from(tag.concept)) else { break };
            best = best.max(if tag.is_firm { strength } else { strength * LOOSE_CONCEPT });
            is_named |= is_name && tag.is_firm;
        }
        (best * self.concept_factor, is_named)
    }
}
