//! Groups the products that a ranking can tell apart only by price, so that it judges each group once.

use giftgenius_catalog::{Entry, Index};

use super::bits::Bits;

/// Products that are judged together.
#[derive(Debug, Clone, Copy)]
pub(super) enum Shelf {
    /// This product and those that follow it on its shelf, apart from any with a keyword.
    Alike(u32),
    /// A product that has one of the query's keywords.
    Alone(u32),
}

#[derive(Debug)]
pub(crate) struct Shelves {
    /// The first product of each shelf.
    pub(super) firsts: Bits,
    /// For each product, the next on its shelf, or 0.
    next: Vec<u32>,
    /// The products that are also about something other than what they are, as a football mug is.
    pub(super) themed: Bits,
}

impl Shelves {
    pub fn new(index: &Index) -> Self {
        let count = index.entries.len();
        let mut shelves = Self { firsts: Bits::new(count), next: vec![0; count], themed: Bits::new(count) };
        // A collision only starts another shelf, so the table keeps one product a slot.
        let mut last_in_slot = vec![u32::MAX; count * 2];
        for product in 0..count as u32 {
            let slot = &mut last_in_slot[fingerprint(index, product) as usize % (count * 2)];
            let last = std::mem::replace(slot, product);
            let is_themed = if last != u32::MAX && are_alike(index, last, product) {
                shelves.next[last as usize] = product;
                shelves.themed.has(last)
            } else {
                shelves.firsts.insert(product);
                is_themed(index, product)
            };
            if is_themed {
                shelves.themed.insert(product);
            }
        }
        shelves
    }

    pub(super) fn after(&self, product: u32) -> Option<u32> {
        Some(self.next[product as usize]).filter(|next| *next != 0)
    }
}

fn fingerprint(index: &Index, product: u32) -> u32 {
    let Entry { ages, appeal, kind, .. } = index.entries[product as usize];
    let mut hash = u32::from_le_bytes([ages.0, ages.1, appeal, kind]);
    for tag in index.tags(product) {
        hash = hash.wrapping_mul(0x9e37_79b1).rotate_left(15)
            ^ (u32::from(tag.segment) << 8 | u32::from(tag.grade));
    }
    hash
}

fn are_alike(index: &Index, one: u32, other: u32) -> bool {
    let entry = |product: u32| Entry { family: 0, ..index.entries[product as usize] };
    entry(one) == entry(other) && index.tags(one) == index.tags(other)
}

fn is_themed(index: &Index, product: u32) -> bool {
    let Some((main, others)) = index.tags(product).split_first() else { return false };
    others.iter().any(|tag| tag.is_firm() && !index.taxonomy.are_kin(tag.segment, main.segment))
}
