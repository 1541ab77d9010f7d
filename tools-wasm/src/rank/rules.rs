//! What is never offered, whatever its score. The budget and stock are checked with the prices.

use giftgenius_catalog::{Row, Traits};
use giftgenius_contract::{Delivery, Occasion, Relationship};
use giftgenius_language::{SegmentId, Taxonomy};

use super::verdict::Verdict;
use crate::search::Exclusion;
use crate::session::Person;

const ADULT_AGE: u8 = 18;

#[derive(Debug, Default)]
pub(crate) struct Rules {
    forbidden: Traits,
    age: Option<u8>,
    pub exclusions: Vec<Exclusion>,
    /// Products that the caller has seen, each with its family.
    pub seen: Vec<(u32, u32)>,
    /// The gift that alternatives are sought for, and its family.
    pub original: Option<(u32, u32)>,
    /// Products whose only variants within the budget are ruled out.
    pub vetoed: Vec<u32>,
    /// Occasions and relationships that a wish names, by id. Goods made for those are welcome.
    pub asked_dedications: Vec<String>,
    /// Whether they have the very game that a wish names.
    pub owns_original: bool,
    no_digital: bool,
    no_physical: bool,
}

impl Rules {
    /// The rules that follow from who the gift is for and what was asked for.
    pub fn new(
        taxonomy: &Taxonomy,
        person: Person,
        asked: &[SegmentId],
        shop_allows_adult_goods: bool,
    ) -> Self {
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
        let forbidden = Traits::NO_GIFT
            .with(Traits::SPARE, true)
            .with(Traits::EXPANSION, true)
            .with(Traits::NOT_FOR_MINORS, is_minor)
            .with(Traits::INTIMATE, !allows_intimate)
            .with(Traits::ADULT, !allows_adult);
        let seasons = asked.iter().flat_map(|&segment| taxonomy[segment].seasons.clone());
        let birth = was_asked("baby").then(|| Occasion::NewBaby.id().to_owned());
        let asked_dedications = seasons.chain(birth).collect();
        Self { forbidden, age: person.age, asked_dedications, ..Self::default() }
    }

    /// Admits spare parts or expansions, which were asked for.
    pub fn admit(&mut self, traits: Traits) {
        self.forbidden.0 &= !traits.0;
    }

    pub fn only(&mut self, delivery: Delivery) {
        self.no_digital |= delivery == Delivery::Physical;
        self.no_physical |= delivery == Delivery::Digital;
    }

    pub(super) fn was_seen(&self, product: u32, family: u32) -> bool {
        self.seen.iter().any(|seen| is_same(*seen, product, family))
    }

    /// Whether it is no gift for anyone here, so that it is not even counted as ruled out.
    pub(super) fn ignores(&self, product: u32, row: &Row, now: i64) -> bool {
        let no_gifts = Traits(self.forbidden.0 & (Traits::NO_GIFT.0 | Traits::SPARE.0 | Traits::EXPANSION.0));
        // A pin is the shop's word that it is a gift after all.
        (row.entry.traits.any(no_gifts) && !row.entry.traits.any(Traits::PINNED))
            || row.ends.is_some_and(|ends| ends <= now)
            || self.original.is_some_and(|original| is_same(original, product, row.entry.family))
    }

    /// Whether such a product is allowed, vetoes aside. `has_text` may be false only if no exclusion has a hit in it.
    pub(super) fn allow_such(&self, product: u32, row: &Row, has_text: bool) -> bool {
        self.objection_to_such(product, row, has_text).is_none()
    }

    /// The first rule that a product breaks.
    pub(super) fn objection(&self, product: u32, row: &Row) -> Option<Verdict> {
        self.objection_to_such(product, row, true)
            .or(self.vetoed.contains(&product).then_some(Verdict::Avoided))
    }

    fn objection_to_such(&self, product: u32, row: &Row, has_text: bool) -> Option<Verdict> {
        let traits = row.entry.traits;
        let breaks = |restricted: u32| traits.any(Traits(self.forbidden.0 & restricted));
        let is_undeliverable = if traits.any(Traits::DIGITAL) { self.no_digital } else { self.no_physical };
        let is_too_young =
            traits.any(Traits::AGE_STATED) && self.age.is_some_and(|age| age < row.entry.ages.0);
        if breaks(Traits::NOT_FOR_MINORS.0) || is_too_young {
            Some(Verdict::NotForMinors)
        } else if breaks(Traits::INTIMATE.0 | Traits::ADULT.0) {
            Some(Verdict::Intimate)
        } else if is_undeliverable {
            Some(Verdict::Undeliverable)
        } else {
            let is_avoided =
                self.exclusions.iter().any(|exclusion| exclusion.rules_out(product, row, has_text));
            is_avoided.then_some(Verdict::Avoided)
        }
    }
}

fn is_same((one, its_family): (u32, u32), product: u32, family: u32) -> bool {
    one == product || (family != 0 && family == its_family)
}
