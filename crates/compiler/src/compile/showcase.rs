//! Chooses the gifts that a large catalog offers when no interest is known: its best, for every person and price.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use giftgenius_catalog::{Dedication, Listing, Traits};

/// Besides the products that the shop promotes or sells most of.
const SIZE: usize = 2_000;
/// A second gift of one kind comes after this many first ones of other kinds.
const REPEAT_DELAY: usize = 40;
/// The traits by which the hard rules and the ranking tell whom a gift may go to.
const OF_AUDIENCE: Traits = Traits(
    Traits::DIGITAL.0
        | Traits::FOR_FEMALE.0
        | Traits::FOR_MALE.0
        | Traits::NOT_FOR_MINORS.0
        | Traits::INTIMATE.0
        | Traits::ADULT.0,
);
const NEVER_UNASKED: Traits = Traits(Traits::NO_GIFT.0 | Traits::SPARE.0 | Traits::EXPANSION.0);

/// Gifts that compete for the same requests.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rivals<'a> {
    /// A price's band ends at about twice its start.
    price_band: u32,
    traits: u32,
    ages: (u8, u8),
    dedication: Option<&'a Dedication>,
}

/// The products' numbers, in order.
pub(super) fn choose(listings: &[Listing]) -> Vec<u32> {
    let mut groups = BTreeMap::<Rivals, Vec<usize>>::new();
    let mut chosen = Vec::new();
    for (product, listing) in listings.iter().enumerate() {
        let entry = &listing.entry;
        if entry.is_promoted() || entry.traits.any(Traits::BEST_SELLER) {
            chosen.push(product as u32);
        } else if !entry.traits.any(NEVER_UNASKED) {
            let lowest = listing.prices.iter().map(|price| price.regular).min().unwrap_or(0);
            let rivals = Rivals {
                price_band: lowest.max(1).ilog2(),
                traits: entry.traits.0 & OF_AUDIENCE.0,
                ages: entry.ages,
                dedication: listing.dedication.as_ref(),
            };
            groups.entry(rivals).or_default().push(product);
        }
    }
    let mut turns: Vec<_> = groups.into_values().flat_map(|group| turns_of(group, listings)).collect();
    turns.sort_unstable();
    chosen.extend(turns.iter().take(SIZE).map(|(_, product)| *product as u32));
    chosen.sort_unstable();
    chosen
}

/// When each of some rivals gets a place. A group four times the size gets twice the places.
fn turns_of(mut group: Vec<usize>, listings: &[Listing]) -> Vec<(usize, usize)> {
    group.sort_by_cached_key(|product| Reverse(draw(&listings[*product])));
    let (pace, mut kinds, mut firsts) = (group.len().isqrt(), BTreeMap::new(), 0);
    let turn = |product: usize| {
        let Listing { tags, concepts, .. } = &listings[product];
        let kind = (tags.first().map(|main| main.segment), concepts.first().map(|tag| tag.concept));
        let place = kinds.entry(kind).and_modify(|place| *place += REPEAT_DELAY).or_insert_with(|| {
            firsts += 1;
            firsts
        });
        (*place * 1_000 / pace, product)
    };
    group.into_iter().map(turn).collect()
}

/// How good a gift it is for someone of whom nothing is known. The dearer of equals uses more budgets well.
fn draw(listing: &Listing) -> (i32, u64) {
    let has = |traits| i32::from(listing.entry.traits.any(traits));
    let themes = listing.tags.iter().skip(1).any(|tag| tag.is_firm());
    let appeal = i32::from(listing.entry.appeal) + 3 * has(Traits::SOLD_AS_GIFT)
        - 6 * has(Traits::NICHE)
        - 2 * i32::from(themes);
    (appeal, listing.prices.first().map_or(0, |price| price.regular))
}
