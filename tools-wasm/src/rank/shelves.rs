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

/// What differs between the products of a shelf. It is a copy, so that a ranking reads memory in order.
#[derive(Debug, Clone, Copy)]
pub(super) struct Member {
    pub product: u32,
    pub family: u32,
    /// Its lowest price, or 0 when only the index can tell.
    price: u32,
}

impl Member {
    pub fn new(index: &Index, product: u32) -> Self {
        let price = index.lasting_cheapest(product).and_then(|price| price.try_into().ok()).unwrap_or(0);
        Self { product, family: index.entries[product as usize].family, price }
    }

    /// As [`Index::cheapest_from`].
    #[inline(always)]
    pub fn cheapest_from(self, index: &Index, min: u64, now: i64) -> Option<u64> {
        let price = u64::from(self.price);
        if price != 0 && price >= min { Some(price) } else { index.cheapest_from(self.product, min, now) }
    }
}

#[derive(Debug)]
pub(crate) struct Shelves {
    /// The first product of each shelf.
    pub(super) firsts: Bits,
    /// Shelf after shelf.
    members: Vec<Member>,
    /// By product, where the shelf that it heads starts in `members`. The next entry is where it ends.
    starts: Vec<u32>,
    /// The products that are also about something other than what they are, as a football mug is.
    pub(super) themed: Bits,
}

impl Shelves {
    pub fn new(index: &Index) -> Self {
        let count = index.entries.len();
        let (firsts, next) = link_alike(index);
        let (members, starts) = (Vec::with_capacity(count), vec![0; count + 1]);
        let mut shelves = Self { firsts, members, starts, themed: Bits::new(count) };
        for first in 0..count as u32 {
            let mut member = Some(first).filter(|_| shelves.firsts.has(first));
            let is_themed = member.is_some() && is_themed(index, first);
            while let Some(product) = member {
                shelves.members.push(Member::new(index, product));
                if is_themed {
                    shelves.themed.insert(product);
                }
                member = Some(next[product as usize]).filter(|next| *next != 0);
            }
            shelves.starts[first as usize + 1] = shelves.members.len() as u32;
        }
        shelves
    }

    /// Follows [`Index::reprice`].
    pub fn forget_price(&mut self, product: u32) {
        if let Some(member) = self.members.iter_mut().find(|member| member.product == product) {
            member.price = 0;
        }
    }

    /// In rising order.
    pub(super) fn headed_by(&self, first: u32) -> &[Member] {
        &self.members[self.starts[first as usize] as usize..self.starts[first as usize + 1] as usize]
    }
}

/// The first product of each shelf, and for each product the next on its shelf, or 0.
fn link_alike(index: &Index) -> (Bits, Vec<u32>) {
    let count = index.entries.len();
    let (mut firsts, mut next) = (Bits::new(count), vec![0; count]);
    // A collision only starts another shelf, so the table keeps one product a slot.
    let mut last_in_slot = vec![u32::MAX; count * 2];
    for product in 0..count as u32 {
        let slot = &mut last_in_slot[fingerprint(index, product) as usize % (count * 2)];
        let last = std::mem::replace(slot, product);
        if last != u32::MAX && are_alike(index, last, product) {
            next[last as usize] = product;
        } else {
            firsts.insert(product);
        }
    }
    (firsts, next)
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
