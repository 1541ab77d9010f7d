//! Everything that a ranking depends on.

use giftgenius_contract::Occasion;
use giftgenius_language::{fold, tokenize};

use super::rules::Rules;
use crate::search::{Wish, WishKind};
use crate::session::{Person, PriceRange};

pub(crate) struct Query {
    pub wishes: Vec<Wish>,
    /// Whether general gifts may fill the list.
    pub allows_general: bool,
    /// Whether other colours and sizes of a gift may fill it.
    pub allows_repeats: bool,
    pub rules: Rules,
    pub person: Person,
    pub occasion: Occasion,
    /// The vocabulary's id for it, when it is none of the tools' occasions.
    pub ceremony: Option<String>,
    /// Which birthday or anniversary it is.
    pub milestone: Option<u8>,
    pub budget: PriceRange,
    /// The price that a gift should be near.
    pub anchor: Anchor,
    pub limit: usize,
    pub now: i64,
}

/// What a good price is.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Anchor {
    /// The shopper means to spend up to this much.
    Budget(u64),
    /// Alternatives should cost about this much.
    Gift(u64),
    /// No limit was set, so gifts should not be far from this typical price.
    Typical(u64),
}

impl Query {
    /// The wishes that the shopper put into words as wishes, each with its position.
    pub fn stated(&self) -> impl Iterator<Item = (usize, &Wish)> {
        let is_stated = |kind| matches!(kind, WishKind::Wanted | WishKind::Liked | WishKind::Quality);
        self.wishes.iter().enumerate().filter(move |(_, wish)| is_stated(wish.kind))
    }

    /// Whether this is the base game that they have: its whole title is what they like.
    pub fn is_owned(&self, title: &str) -> bool {
        let plain = |text: &str| tokenize(text).iter().map(|token| fold(&token.spelling)).collect::<Vec<_>>();
        self.rules.owns_original && self.stated().any(|(_, wish)| plain(&wish.words) == plain(title))
    }

    pub fn has(&self, kind: WishKind) -> bool {
        self.wishes.iter().any(|wish| wish.kind == kind)
    }
}
