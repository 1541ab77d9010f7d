//! One thing that the recipient likes, and how products answer it.

use giftgenius_catalog::Index;
use giftgenius_language::{SegmentId, Taxonomy};

use super::bits::Bits;
use super::{Answer, WEIGHTS};
use crate::keywords::{Found, Hit};

/// How a product is tied to an interest.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Link {
    /// It is in the segment, or has the keyword in a prominent place.
    Own,
    /// The interest uses such things.
    Used,
    /// It is in a neighbouring segment, or its description mentions the keyword.
    Loose,
}

#[derive(Debug)]
pub(crate) enum Target {
    Segment {
        id: SegmentId,
        /// By segment: what a product's tag is worth to this interest.
        credits: Vec<(f32, Link)>,
    },
    Keyword {
        words: String,
        hits: Vec<Hit>,
        /// The interests that it only narrows down, as "Lego" does `building_toys`. A bit for each.
        sharpens: u128,
        /// Whether it has prominent hits inside those interests.
        is_decisive: bool,
        /// Whether it is a name, whose hits outside those interests still count for something.
        is_name: bool,
    },
}

#[derive(Debug)]
pub(crate) struct Interest {
    pub target: Target,
    /// From 0 to 1.
    pub weight: f32,
}

/// The segments that are interests in their own right. A parent that follows its child was only implied by it.
pub(crate) fn stated_segments(segments: &[SegmentId], taxonomy: &Taxonomy) -> Vec<SegmentId> {
    let is_stated = |&(at, &segment): &(usize, &SegmentId)| {
        let children = if taxonomy[segment].apart { segments } else { &segments[..at] };
        segment != Taxonomy::GENERAL
            && !children.iter().any(|&child| taxonomy[child].ancestors.contains(&segment))
    };
    segments.iter().enumerate().filter(is_stated).map(|(_, &segment)| segment).collect()
}

impl Interest {
    /// `stated` are all of the request's segments. What a child among them covers is left to that child.
    pub fn segment(id: SegmentId, stated: &[SegmentId], taxonomy: &Taxonomy) -> Self {
        let own = &taxonomy[id];
        let within_any = |segment, families: &[SegmentId]| {
            families.iter().any(|&family| taxonomy.is_within(segment, family))
        };
        let children: Vec<_> =
            stated.iter().copied().filter(|&other| taxonomy[other].ancestors.contains(&id)).collect();
        let together: Vec<_> =
            own.parents.iter().copied().filter(|&parent| !taxonomy[parent].apart).collect();
        let used_by_parents: Vec<_> =
            own.parents.iter().flat_map(|&parent| taxonomy[parent].uses.clone()).collect();
        let credit = |segment: SegmentId| {
            if within_any(segment, &children) {
                (0.0, Link::Loose)
            } else if taxonomy.is_within(segment, id) && !own.near.contains(&segment) {
                let is_branch =
                    |&above: &SegmentId| taxonomy[above].apart && taxonomy[above].ancestors.contains(&id);
                (
                    if taxonomy[segment].ancestors.iter().any(is_branch) {
                        WEIGHTS.specialism
                    } else if segment == id {
                        1.0
                    } else {
                        WEIGHTS.child
                    },
                    Link::Own,
                )
            } else if within_any(segment, &own.uses) {
                (WEIGHTS.uses, Link::Used)
            } else if own.parents.contains(&segment) {
                (WEIGHTS.parent, Link::Loose)
            } else if within_any(segment, &own.near) {
                (WEIGHTS.near, Link::Loose)
            } else if within_any(segment, &together) || within_any(segment, &used_by_parents) {
                (WEIGHTS.sibling, Link::Loose)
            } else {
                (0.0, Link::Loose)
            }
        };
        let weight = if children.is_empty() { 1.0 } else { WEIGHTS.broader };
        Self { target: Target::Segment { id, credits: taxonomy.ids().map(credit).collect() }, weight }
    }

    /// `others` are the request's interests so far, segments first.
    pub fn keyword(words: String, found: Found, others: &[Self], index: &Index) -> Self {
        let Found { segments: meant, is_name, hits } = found;
        let is_meant = |other: &Self| {
            other
                .segment_id()
                .is_some_and(|id| meant.iter().any(|&segment| index.taxonomy.is_within(segment, id)))
        };
        let sharpens = others
            .iter()
            .enumerate()
            .filter(|(_, other)| is_meant(other))
            .fold(0, |bits, (at, _)| bits | 1 << at);
        let is_inside = |hit: &Hit| {
            let mut answers = others
                .iter()
                .filter(|other| is_meant(other))
                .filter_map(|other| other.answer(0, index, hit.product));
            hit.prominent && answers.any(Answer::is_match)
        };
        let is_decisive = hits.iter().any(is_inside);
        Self { target: Target::Keyword { words, hits, sharpens, is_decisive, is_name }, weight: 1.0 }
    }

    pub fn segment_id(&self) -> Option<SegmentId> {
        if let Target::Segment { id, .. } = self.target { Some(id) } else { None }
    }

    /// Whether products of this segment are a real answer to it.
    pub(super) fn answers_with(&self, segment: SegmentId) -> bool {
        matches!(&self.target, Target::Segment { credits, .. } if credits[usize::from(segment)].1 != Link::Loose)
    }

    /// Adds the products that answer it at all.
    pub(super) fn mark_products(&self, index: &Index, marked: &mut Bits) {
        match &self.target {
            Target::Segment { credits, .. } => {
                for segment in index.taxonomy.ids().filter(|&segment| credits[usize::from(segment)].0 > 0.0) {
                    for &product in index.tagged(segment) {
                        marked.insert(product);
                    }
                }
            }
            Target::Keyword { hits, .. } => {
                for hit in hits {
                    marked.insert(hit.product);
                }
            }
        }
    }

    /// How well a product answers this interest, which stands at position `at` in its query.
    pub(super) fn answer(&self, at: usize, index: &Index, product: u32) -> Option<Answer> {
        let answer =
            |strength: f32, link, tag| Answer { interest: at, strength: strength * self.weight, link, tag };
        match &self.target {
            Target::Segment { credits, .. } => {
                let (mut best, mut highest) = (None, 0.0);
                for tag in index.tags(product) {
                    let (credit, link) = credits[usize::from(tag.segment)];
                    if credit > 0.0 && credit * tag.confidence() > highest {
                        (best, highest) = (Some((link, *tag)), credit * tag.confidence());
                    }
                }
                best.map(|(link, tag)| answer(highest, link, Some(tag)))
            }
            Target::Keyword { hits, .. } => {
                let hit = hits[hits.binary_search_by_key(&product, |hit| hit.product).ok()?];
                Some(if hit.prominent {
                    answer(WEIGHTS.keyword, Link::Own, None)
                } else {
                    answer(WEIGHTS.keyword_mentioned, Link::Loose, None)
                })
            }
        }
    }
}
