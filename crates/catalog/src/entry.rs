//! What the ranking knows of one product.

use giftgenius_language::SegmentId;
use serde::{Deserialize, Serialize};

/// Things whose age range ends here or below are children's things.
pub const LAST_TOY_AGE: u8 = 16;

/// Yes-or-no facts about a product.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct Traits(pub u32);

#[allow(missing_docs)]
impl Traits {
    pub const NONE: Self = Self(0);
    pub const DIGITAL: Self = Self(1);
    pub const FOR_FEMALE: Self = Self(1 << 1);
    pub const FOR_MALE: Self = Self(1 << 2);
    /// The shop says whom it is for. Otherwise the gender is only what is usual for such things.
    pub const GENDER_STATED: Self = Self(1 << 3);
    /// The shop states the age.
    pub const AGE_STATED: Self = Self(1 << 4);
    /// A spare part or refill.
    pub const SPARE: Self = Self(1 << 5);
    pub const PINNED: Self = Self(1 << 6);
    /// Alcohol, tobacco, a blade, or anything else that is not for minors.
    pub const NOT_FOR_MINORS: Self = Self(1 << 7);
    /// Underwear, or goods with an adult theme.
    pub const INTIMATE: Self = Self(1 << 8);
    pub const ADULT: Self = Self(1 << 9);
    /// A fee, a donation or a service that comes with an order.
    pub const NO_GIFT: Self = Self(1 << 10);
    /// It needs a game that the recipient may not have.
    pub const EXPANSION: Self = Self(1 << 11);
    /// The shop sells it as a gift: a set, a hamper or a keepsake.
    pub const SOLD_AS_GIFT: Self = Self(1 << 12);
    /// A model wrote notes on it.
    pub const NOTED: Self = Self(1 << 13);
    /// Another product has the very same title.
    pub const NAMESAKE: Self = Self(1 << 14);
    /// The shop has chosen its segments.
    pub const RETAGGED: Self = Self(1 << 15);
    /// The shop's orders have it more often than most.
    pub const BEST_SELLER: Self = Self(1 << 16);
    /// It is for people with a certain hobby, faith or taste, and strange for anyone else.
    pub const NICHE: Self = Self(1 << 17);
    /// Its title has a word such as "case" or "mount", so it may only go with the thing that it names.
    pub const ADD_ON: Self = Self(1 << 18);

    /// Whether any of these is set.
    #[inline]
    pub fn any(self, traits: Self) -> bool {
        self.0 & traits.0 != 0
    }

    /// With these set too, if the condition holds.
    #[must_use]
    pub fn with(self, traits: Self, condition: bool) -> Self {
        if condition { Self(self.0 | traits.0) } else { self }
    }
}

/// A segment that a product belongs to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Tag {
    /// The segment.
    pub segment: SegmentId,
    /// How sure that is, in twentieths.
    pub grade: u8,
}

impl Tag {
    /// From this confidence on a product counts as being in the segment, and not as merely touching it.
    pub const FIRM: f32 = 0.5;

    /// A tag with the grade nearest to a confidence from 0 to 1.
    pub fn new(segment: SegmentId, confidence: f32) -> Self {
        Self { segment, grade: (confidence.clamp(0.0, 1.0) * 20.0).round() as u8 }
    }

    /// From 0 to 1.
    #[inline]
    pub fn confidence(self) -> f32 {
        f32::from(self.grade.min(20)) / 20.0
    }

    /// Whether its confidence is at least [`Self::FIRM`].
    #[inline]
    pub fn is_firm(self) -> bool {
        self.grade >= (Self::FIRM * 20.0) as u8
    }
}

/// A product's ranking data, apart from its tags and prices.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Entry {
    /// Yes-or-no facts.
    pub traits: Traits,
    /// The youngest and oldest age that it suits.
    pub ages: (u8, u8),
    /// How readily people give such a thing, in twentieths.
    pub appeal: u8,
    /// The shop's factor on its rank, in tenths.
    pub boost: u8,
    /// A hash of the noun that says what it is; 0 when there is none.
    pub kind: u8,
    /// Shared by near-duplicates; 0 when it has none.
    pub family: u32,
    /// The text file that holds it.
    pub text_shard: u16,
    /// A bit for each of the shop's campaigns that it is part of.
    pub campaigns: u32,
}

impl Entry {
    /// The boost that changes nothing.
    pub const NO_BOOST: u8 = 10;

    /// Whether the shop pins it, boosts it or has it in a campaign.
    pub fn is_promoted(&self) -> bool {
        self.traits.any(Traits::PINNED) || self.campaigns != 0 || self.boost > Self::NO_BOOST
    }
}

/// An entry of the knowledge that applies to a product: its kind, or a motif or material of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ConceptTag {
    /// Its position among this catalog's concepts.
    pub concept: u16,
    /// Whether the title or category says so, and not only a tag or a word in passing.
    pub is_firm: bool,
}

/// The occasion or the person that a product's name dedicates it to, as in "Best Dad Mug".
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Dedication {
    /// Occasions, by id.
    pub occasions: Vec<String>,
    /// Relationships, by id.
    pub relationships: Vec<String>,
    /// Which birthday or anniversary.
    pub number: Option<u8>,
    /// Whether it would be wrong for anything else. A title that lists occasions to be found by is not.
    pub is_exclusive: bool,
}

impl Dedication {
    /// The ceremony whose goods are wrong for anyone who has not named it.
    pub const MOURNING: &str = "sympathy";
}
