//! Finds the entries of the knowledge that apply to a product.

use std::ops::Range;

use giftgenius_catalog::ConceptTag;
use giftgenius_language::{Cue, Gap, Match, Meaning};

use super::texts::Texts;
use crate::reader::{Passage, Reader};

const MOST_CONCEPTS: usize = 12;
/// A description says what the product is within this many words, or not at all.
const OPENING_WORDS: usize = 25;

/// Which noun of the title says what the product is, as far as the segments tell.
pub(crate) enum Head {
    /// The one in these bytes.
    At(Range<usize>),
    /// None does, going by the shop's other products.
    Absent,
    Unknown,
}

/// The product's concepts, the surest first, and the bytes of its title that say what it is.
pub(crate) fn concepts(
    texts: &Texts,
    head: &Head,
    reader: &mut Reader,
) -> (Vec<ConceptTag>, Option<Range<usize>>) {
    let title = &texts.title;
    let kinds = reader.kinds(title);
    let own_kind = own_kind(texts, &kinds, head);
    let mut found: Vec<ConceptTag> = Vec::new();
    let mut add = |matches: &[Match], is_firm| {
        for meaning in matches.iter().flat_map(|found| &found.meanings) {
            if let Meaning::Concept(concept) = **meaning
                && found.iter().all(|tag| tag.concept != concept)
            {
                found.push(ConceptTag { concept, is_firm });
            }
        }
    };
    add(own_kind.cloned().as_slice(), true);
    let filed_under: Vec<Match> = texts.leaves().flat_map(|leaf| reader.kinds(leaf)).collect();
    add(&filed_under, own_kind.is_none() && filed_under.len() == 1);
    add(&reader.traits(title), true);
    // The cups of a game called "Crazy Cups" are only its name.
    if !matches!(head, Head::Absent) {
        add(&kinds, false);
    }
    for label in texts.leaves().chain(&texts.tags) {
        add(&reader.kinds(label), false);
        add(&reader.traits(label), false);
    }
    if own_kind.is_none() && filed_under.is_empty() {
        let opening =
            reader.kinds(&texts.description).into_iter().find(|found| found.tokens.start < OPENING_WORDS);
        add(opening.as_slice(), false);
    }
    // A game called "Harbour" says only there that it is about pirates.
    add(&reader.traits(&texts.description), false);
    found.truncate(MOST_CONCEPTS);
    let span = match head {
        Head::At(span) => Some(span.clone()),
        Head::Absent | Head::Unknown => own_kind.map(|kind| title.span(kind)),
    };
    (found, span)
}

fn own_kind<'m, 'v>(texts: &Texts, kinds: &'m [Match<'v>], head: &Head) -> Option<&'m Match<'v>> {
    let title = &texts.title;
    match head {
        Head::Absent => None,
        Head::At(span) => kinds.iter().rev().find(|kind| {
            let own = title.span(kind);
            own.start < span.end && span.start < own.end
        }),
        Head::Unknown if texts.head_last => {
            let end = clause_end(title, kinds.first()?.tokens.start);
            kinds.iter().rfind(|kind| kind.tokens.start < end)
        }
        Head::Unknown => kinds.first(),
    }
}

/// The token at which the clause that holds this one ends.
fn clause_end(title: &Passage, token: usize) -> usize {
    let starts_clause = |found: &&Match| {
        found.tokens.start > token && (found.is(Cue::Tail) || title.token(found).gap >= Gap::Dash)
    };
    title.matches.iter().find(starts_clause).map_or(title.tokens.len(), |found| found.tokens.start)
}
