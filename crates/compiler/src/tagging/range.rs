//! Tags with the shop in mind. In a tea shop, "Hot Apple Spice" is a tea.

use giftgenius_catalog::{Source, Tag};
use giftgenius_language::{SegmentId, Taxonomy};
use rustc_hash::FxHashMap;

use super::finding::Finding;

/// Fewer products than this say nothing about their neighbours.
const FEWEST_PRODUCTS: usize = 8;
/// From this share on, a segment is what a shop or a category sells.
const DOMINANT_SHARE: f32 = 0.5;
/// A title's word that is less sure than this has no support from the rest of the text.
const DOUBTFUL: f32 = 0.86;

/// How many products there are, and how many of them each segment has any claim to.
#[derive(Default)]
struct Tally {
    products: usize,
    claims: FxHashMap<SegmentId, usize>,
}

impl Tally {
    fn count(&mut self, segments: &[SegmentId]) {
        self.products += 1;
        for &segment in segments {
            *self.claims.entry(segment).or_default() += 1;
        }
    }

    /// The most specific segment that most of the products are in.
    fn dominant(&self, taxonomy: &Taxonomy) -> Option<SegmentId> {
        let needed = self.products as f32 * DOMINANT_SHARE;
        let common = self.claims.iter().filter(|(_, claims)| **claims as f32 >= needed);
        let best = common.max_by_key(|(id, claims)| {
            (!taxonomy[**id].apart, taxonomy[**id].ancestors.len(), **claims, **id)
        });
        best.filter(|_| self.products >= FEWEST_PRODUCTS).map(|(id, _)| *id)
    }
}

/// What a shop mostly sells, as a whole and in each of its categories.
#[derive(Default)]
pub(crate) struct Range {
    shop: Option<SegmentId>,
    categories: FxHashMap<String, Option<SegmentId>>,
}

impl Range {
    /// From some products' first categories and findings.
    pub fn of<'a>(
        sample: impl Iterator<Item = (Option<&'a String>, Vec<Finding>)>,
        taxonomy: &Taxonomy,
    ) -> Self {
        let (mut shop, mut categories) = (Tally::default(), FxHashMap::<String, Tally>::default());
        for (category, findings) in sample {
            let claimed = findings
                .iter()
                .filter(|finding| finding.confidence >= 0.3 && finding.source != Source::Motif);
            let mut segments: Vec<SegmentId> = claimed
                .flat_map(|finding| {
                    taxonomy[finding.segment].ancestors.iter().copied().chain([finding.segment])
                })
                .collect();
            segments.sort_unstable();
            segments.dedup();
            shop.count(&segments);
            if let Some(category) = category {
                categories.entry(category.clone()).or_default().count(&segments);
            }
        }
        let large = categories.into_iter().filter(|(_, tally)| tally.products >= FEWEST_PRODUCTS);
        Self {
            shop: shop.dominant(taxonomy),
            categories: large.map(|(name, tally)| (name, tally.dominant(taxonomy))).collect(),
        }
    }

    /// Lets the product's neighbours outweigh a doubtful word of its title. Gives whether they did.
    pub fn correct(
        &self,
        category: Option<&String>,
        findings: &mut Vec<Finding>,
        taxonomy: &Taxonomy,
    ) -> bool {
        let usual = category.and_then(|name| self.categories.get(name)).unwrap_or(&self.shop);
        let Some(usual) = *usual else { return false };
        let belongs = |finding: &Finding| taxonomy.is_within(finding.segment, usual);
        let main = findings.first().filter(|main| main.confidence >= Tag::FIRM);
        let is_sure = |main: &Finding| {
            taxonomy.are_kin(main.segment, usual)
                || match main.source {
                    Source::Kind => main.confidence >= DOUBTFUL || !findings.iter().any(belongs),
                    source => source == Source::Category,
                }
        };
        if main.is_some_and(is_sure) {
            return false;
        }
        for stray in findings.iter_mut().filter(|finding| finding.source == Source::Kind && !belongs(finding))
        {
            (stray.confidence, stray.source) = (stray.confidence.min(0.45), Source::Motif);
        }
        let main = match findings.iter().position(belongs) {
            Some(at) => {
                let own = findings.remove(at);
                Finding { confidence: own.confidence.max(0.7), ..own }
            }
            None => Finding { segment: usual, confidence: 0.55, source: Source::Range, words: String::new() },
        };
        findings.insert(0, main);
        true
    }
}
