//! What is never offered, whatever its score. The budget and stock are checked with the prices.

use giftgenius_catalog::{Index, Traits};
use giftgenius_contract::{Delivery, Relationship};
use giftgenius_language::SegmentId;

use super::bits::Bits;
use crate::request::Person;

const ADULT_AGE: u8 = 18;

#[derive(Debug, Default)]
pub(crate) struct Rules {
    forbidden: Traits,
    /// By segment.
    avoided_segments: Vec<bool>,
    avoided_products: Bits,
    seen_products: Bits,
    /// Sorted.
    seen_families: Vec<u32>,
    /// The gift that alternatives are sought for.
    pub original: Option<u32>,
    no_digital: bool,
    no_physical: bool,
}

impl Rules {
    /// The rules that follow from who the gift is for and what was asked for.
    pub fn new(index: &Index, person: Person, asked: &[SegmentId], shop_allows_adult_goods: bool) -> Self {
        let taxonomy = &index.taxonomy;
        let was_asked = |id| {
            taxonomy
                .find(id)
                .is_some_and(|family| asked.iter().any(|&segment| taxonomy.is_within(segment, family)))
        };
        // A model may drop the age, and then an interest in toys, or being a niece, is the only sign of a child.
        let is_childlike = asked.iter().any(|&segment| taxonomy[segment].for_children)
            || (asked.is_empty() && person.relationship.is_some_and(Relationship::is_younger));
        let may_be_child = person.relationship.is_none_or(|relationship| relationship.youngest_age() == 0);
        let is_minor = person.age.map_or(is_childlike && may_be_child, |age| age < ADULT_AGE);
        let is_partner = person.relationship.is_some_and(Relationship::is_romantic);
        let is_private = !is_minor
            && (is_partner
                || person.relationship.is_none_or(|relationship| relationship == Relationship::Oneself));
        let allows_intimate = is_private && (is_partner || was_asked("underwear") || was_asked("adult"));
        let allows_adult = is_private && shop_allows_adult_goods && was_asked("adult");
        let forbidden = Traits::NONE
            .with(Traits::NOT_FOR_MINORS, is_minor)
            .with(Traits::INTIMATE, !allows_intimate)
            .with(Traits::ADULT, !allows_adult);
        Self { forbidden, avoided_segments: vec![false; taxonomy.segments.len()], ..Self::default() }
    }

    /// Rules out segments with their children, and single products.
    pub fn avoid(&mut self, index: &Index, segments: &[SegmentId], products: impl Iterator<Item = u32>) {
        let is_avoided = |segment| segments.iter().any(|&family| index.taxonomy.is_within(segment, family));
        self.avoided_segments = index.taxonomy.ids().map(is_avoided).collect();
        self.avoided_products = Bits::new(index.entries.len());
        for product in products {
            self.avoided_products.insert(product);
        }
    }

    /// Rules out products that the caller has seen, with their near-duplicates.
    pub fn exclude(&mut self, index: &Index, products: impl Iterator<Item = u32>) {
        self.seen_products = Bits::new(index.entries.len());
        for product in products {
            self.seen_products.insert(product);
            let family = index.entries[product as usize].family;
            if family != 0 {
                self.seen_families.insert(self.seen_families.partition_point(|seen| *seen < family), family);
            }
        }
    }

    pub fn only(&mut self, delivery: Delivery) {
        self.no_digital |= delivery == Delivery::Physical;
        self.no_physical |= delivery == Delivery::Digital;
    }

    /// Whether any rule names single products.
    pub(super) fn names_products(&self) -> bool {
        self.original.is_some() || self.seen_products.count() + self.avoided_products.count() > 0
    }

    pub(super) fn was_seen(&self, product: u32, family: u32) -> bool {
        if family == 0 {
            self.seen_products.has(product)
        } else {
            self.seen_families.binary_search(&family).is_ok()
        }
    }

    /// Whether its text has a disliked word.
    pub(super) fn avoids(&self, product: u32) -> bool {
        self.avoided_products.has(product)
    }

    /// Whether products with its tags and traits may be offered.
    pub(super) fn allow_such(&self, index: &Index, product: u32) -> bool {
        let traits = index.entries[product as usize].traits;
        let is_undeliverable = if traits.any(Traits::DIGITAL) { self.no_digital } else { self.no_physical };
        // Showing a disliked thing is worse than missing a good one, so even a weak tag counts.
        let is_avoided =
            index.tags(product).iter().any(|tag| self.avoided_segments[usize::from(tag.segment)]);
        !traits.any(self.forbidden) && !is_undeliverable && !is_avoided
    }
}
