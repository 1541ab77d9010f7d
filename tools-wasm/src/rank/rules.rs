//! What is never offered, whatever its score. The budget and stock are checked with the prices.

use giftgenius_catalog::{Index, Traits};
use giftgenius_contract::{Delivery, Relationship};
use giftgenius_language::SegmentId;

use crate::request::Person;

const ADULT_AGE: u8 = 18;

#[derive(Debug, Default)]
pub(crate) struct Rules {
    forbidden: Traits,
    /// By segment.
    avoided_segments: Vec<bool>,
    /// Sorted, as are the next two.
    avoided_products: Vec<u32>,
    seen_products: Vec<u32>,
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
    pub fn avoid(&mut self, index: &Index, segments: &[SegmentId], mut products: Vec<u32>) {
        let is_avoided = |segment| segments.iter().any(|&family| index.taxonomy.is_within(segment, family));
        self.avoided_segments = index.taxonomy.ids().map(is_avoided).collect();
        products.sort_unstable();
        self.avoided_products = products;
    }

    /// Rules out products that the caller has seen, with their near-duplicates.
    pub fn exclude(&mut self, index: &Index, products: impl Iterator<Item = u32>) {
        self.seen_products.extend(products);
        self.seen_products.sort_unstable();
        let families = self.seen_products.iter().map(|&product| index.entries[product as usize].family);
        self.seen_families = families.filter(|family| *family != 0).collect();
        self.seen_families.sort_unstable();
    }

    pub fn only(&mut self, delivery: Delivery) {
        self.no_digital |= delivery == Delivery::Physical;
        self.no_physical |= delivery == Delivery::Digital;
    }

    pub(super) fn is_original(&self, index: &Index, product: u32) -> bool {
        let family = |product: u32| index.entries[product as usize].family;
        self.original.is_some_and(|original| {
            original == product || (family(original) != 0 && family(original) == family(product))
        })
    }

    pub(super) fn was_seen(&self, index: &Index, product: u32) -> bool {
        self.seen_products.binary_search(&product).is_ok()
            || self.seen_families.binary_search(&index.entries[product as usize].family).is_ok()
    }

    pub(super) fn allow(&self, index: &Index, product: u32) -> bool {
        let traits = index.entries[product as usize].traits;
        let is_undeliverable = if traits.any(Traits::DIGITAL) { self.no_digital } else { self.no_physical };
        // Showing a disliked thing is worse than missing a good one, so even a weak tag counts.
        let is_avoided =
            index.tags(product).iter().any(|tag| self.avoided_segments[usize::from(tag.segment)]);
        !traits.any(self.forbidden)
            && !is_undeliverable
            && !is_avoided
            && self.avoided_products.binary_search(&product).is_err()
    }
}
