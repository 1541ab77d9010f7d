//! Gives products, families and concepts their numbers in a catalog.

use std::collections::BTreeSet;

use giftgenius_catalog::{Listing, Traits, content_hash};
use giftgenius_language::{SegmentId, Taxonomy};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::MOST_IN_ONE_BLOCK;
use crate::product::Product;

/// Puts like products side by side, so that a request needs few blocks. Gives each product's new number.
pub(super) fn order_by_segment(listings: &mut Vec<Listing>, taxonomy: &Taxonomy) -> Vec<u32> {
    let lineage = |segment: SegmentId| taxonomy[segment].ancestors.iter().rev().copied().chain([segment]);
    let mut order: Vec<(usize, Listing)> = listings.drain(..).enumerate().collect();
    let has_blocks = order.len() > MOST_IN_ONE_BLOCK;
    order.par_sort_by_cached_key(|(_, listing)| {
        let segments: Vec<_> = listing.tags.iter().take(2).flat_map(|tag| lineage(tag.segment)).collect();
        (segments, has_blocks.then(|| likeness(listing)))
    });
    let mut numbers = vec![0; order.len()];
    for (arrival, listing) in order {
        numbers[arrival] = listings.len() as u32;
        listings.push(listing);
    }
    numbers
}

/// In this order a block compresses better, and the engine judges a run of equal products once.
fn likeness(listing: &Listing) -> impl Ord + Send + use<> {
    let concepts: Vec<_> = listing.concepts.iter().map(|tag| (tag.concept, tag.is_firm)).collect();
    let tags: Vec<_> = listing.tags.iter().map(|tag| (tag.segment, tag.grade)).collect();
    (concepts, tags, listing.entry.traits.0, listing.entry.ages)
}

/// Numbers the families that have more than one member, from 1.
pub(super) fn number_families(listings: &mut [Listing], keys: &[u64]) {
    let mut members: FxHashMap<u64, u32> = FxHashMap::default();
    for key in keys {
        *members.entry(*key).or_default() += 1;
    }
    let mut numbers: FxHashMap<u64, u32> = FxHashMap::default();
    for (listing, key) in listings.iter_mut().zip(keys).filter(|(_, key)| members[key] > 1) {
        let next = numbers.len() as u32 + 1;
        listing.entry.family = *numbers.entry(*key).or_insert(next);
    }
}

/// Two cards with one title look like a mistake, so a list never has both.
pub(super) fn mark_namesakes(listings: &mut [Listing], products: &[Product]) {
    let key = |product: &Product| content_hash(product.title.to_lowercase().as_bytes(), 0);
    let keys: Vec<u64> = products.par_iter().map(key).collect();
    let mut counts: FxHashMap<u64, u32> = FxHashMap::default();
    for key in &keys {
        *counts.entry(*key).or_default() += 1;
    }
    for (listing, key) in listings.iter_mut().zip(&keys) {
        listing.entry.traits = listing.entry.traits.with(Traits::NAMESAKE, counts[key] > 1);
    }
}

/// Numbers the concepts that some product has. Gives each one's position in the knowledge.
pub(super) fn number_concepts(listings: &mut [Listing]) -> Vec<u16> {
    let tags = listings.iter().flat_map(|listing| &listing.concepts);
    let used = Vec::from_iter(tags.map(|tag| tag.concept).collect::<BTreeSet<_>>());
    for tag in listings.iter_mut().flat_map(|listing| &mut listing.concepts) {
        tag.concept = used.partition_point(|concept| *concept < tag.concept) as u16;
    }
    used
}

/// Puts a value for each product, in the order that they came in, at the product's number.
pub(super) fn in_new_order(values: &[u8], numbers: &[u32]) -> Vec<u8> {
    let mut ordered = vec![0; values.len()];
    for (value, number) in values.iter().zip(numbers) {
        ordered[*number as usize] = *value;
    }
    ordered
}
