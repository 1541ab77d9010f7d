//! Something that no gift may have, exactly as wide as it was said.

use giftgenius_catalog::{Place, Relation, Row};
use giftgenius_language::{SegmentId, Taxonomy};

use super::phrase::Hit;
use super::term::Term;
use super::wish::Wish;

/// An option is left out, since another variant may do. So are a model's phrases, which also name what a thing is for.
const BINDING_PLACES: [Place; 8] = [
    Place::Head,
    Place::Title,
    Place::Category,
    Place::Brand,
    Place::Tag,
    Place::Description,
    Place::NotedContent,
    Place::SmallPrint,
];

/// One word of an exclusion.
#[derive(Debug)]
struct Part {
    term: Term,
    /// By segment. Empty when the word does not stand for any.
    segments: Vec<bool>,
    /// The concepts that are such a thing, those that contain it, and those that are made without it.
    named: Vec<u16>,
    containing: Vec<u16>,
    lacking: Vec<u16>,
}

/// It rules out the products that have all of its words: "red roses" leaves white ones.
#[derive(Debug)]
pub(crate) struct Exclusion(Vec<Part>);

impl Exclusion {
    /// `spared` says which segments must not be ruled out whole, because something in them was asked for.
    pub fn new(wish: Wish, taxonomy: &Taxonomy, spared: &dyn Fn(SegmentId) -> bool) -> Self {
        let part = |term: Term| {
            let concepts = |wanted: &dyn Fn(Relation) -> bool| -> Vec<u16> {
                term.known
                    .iter()
                    .filter(|link| link.is_whole && wanted(link.relation))
                    .map(|link| link.concept)
                    .collect()
            };
            // "Sencha" is one sort of green tea, unless the shop never says it and so has its own word for it.
            let is_synonym = !term.text.is_prominent();
            let named = concepts(&|relation| {
                matches!(relation, Relation::Name | Relation::Also)
                    || (relation == Relation::Sort && is_synonym)
            });
            let is_otherwise_lost = term.text.hits.is_empty() && named.is_empty();
            let families: Vec<_> = term
                .segments
                .iter()
                .filter(|id| (term.names_segment || is_otherwise_lost) && !spared(**id))
                .collect();
            let is_avoided = |segment| families.iter().any(|family| taxonomy.is_within(segment, **family));
            Part {
                segments: if families.is_empty() {
                    Vec::new()
                } else {
                    taxonomy.ids().map(is_avoided).collect()
                },
                named,
                containing: concepts(&|relation| relation == Relation::Contains),
                lacking: concepts(&|relation| relation == Relation::Lacks),
                term,
            }
        };
        // The "real" of "real leather" narrows nothing.
        let has_telling = wish.terms.iter().any(|term| !term.is_everyday);
        Self(wish.terms.into_iter().filter(|term| !(has_telling && term.is_everyday)).map(part).collect())
    }

    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.0.iter().map(|part| &part.term)
    }

    /// `has_text` may be false only if no term has a hit in this product.
    pub fn rules_out(&self, product: u32, row: &Row, has_text: bool) -> bool {
        !self.0.is_empty() && self.0.iter().all(|part| part.applies_to(product, row, has_text))
    }

    /// Whether the product is expressly without it.
    pub fn is_spared_by(&self, product: u32, row: &Row, has_text: bool) -> bool {
        let is_denied = |part: &Part| has_text && part.term.text.hit(product).is_some_and(Hit::is_denied);
        self.0.iter().any(|part| is_denied(part) || part.is_lacking(row))
    }
}

impl Part {
    fn applies_to(&self, product: u32, row: &Row, has_text: bool) -> bool {
        let hit = if has_text { self.term.text.hit(product) } else { None };
        if hit.is_some_and(|hit| hit.is_in(&BINDING_PLACES) && !hit.is_denied_by_title()) {
            return true;
        }
        // Showing a disliked thing is worse than missing a good one, so even a weak tag counts.
        let is_in_segment =
            row.tags.iter().any(|tag| self.segments.get(usize::from(tag.segment)) == Some(&true));
        let is_such = row.concepts.iter().any(|tag| tag.is_firm && self.named.contains(&tag.concept));
        let contains_it = || row.concepts.iter().any(|tag| self.containing.contains(&tag.concept));
        let is_denied = hit.is_some_and(Hit::is_denied) || self.is_lacking(row);
        is_in_segment || (!is_denied && (is_such || contains_it()))
    }

    fn is_lacking(&self, row: &Row) -> bool {
        row.concepts.iter().any(|tag| tag.is_firm && self.lacking.contains(&tag.concept))
    }
}
