//! What a term can mean. These enums are stored in catalogs by position: only add at the end.

use serde::{Deserialize, Serialize};

use crate::SegmentId;

/// One meaning of a term.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Meaning {
    /// It points to a segment.
    Segment {
        /// Which one.
        id: SegmentId,
        /// How it does.
        role: Role,
        /// The only region where this holds, such as `US`.
        region: Option<String>,
        /// A name's international spelling.
        alias: Option<String>,
    },
    /// It shapes how its neighbours are read.
    Cue(Cue),
    /// A number in words.
    Number(u32),
    /// It implies this age.
    Age(u8),
    /// A currency, by ISO code.
    Currency(String),
    /// A relationship, by id.
    Relationship(String),
    /// An occasion, by id.
    Occasion(String),
    /// The English word for it. Unlike the others, this never decides which term a text holds.
    English(String),
    /// A diet or condition, and one word for what it rules out.
    RulesOut(String),
    /// An entry of the knowledge, by position. Only the compiler's own look-ups hold these.
    Concept(u16),
}

impl Meaning {
    /// The code of slang that means whichever currency the shop has, as "balles" does.
    pub const LOCAL_CURRENCY: &str = "local";
}

/// How a term points to its segment: the fields of `docs/vocabulary.md`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Role {
    /// It names the interest.
    Like,
    /// It names a product.
    Thing,
    /// It has other senses too.
    Hint,
    /// A brand, franchise, team or author.
    Name,
    /// It rules the segment out.
    Shun,
}

/// The word classes of a `grammar.toml`, where the English file explains each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Cue {
    Filler,
    Like,
    Negation,
    Dislike,
    Enough,
    NotNegative,
    Contrast,
    And,
    Giver,
    Companion,
    WantsDigital,
    WantsPhysical,
    Male,
    Female,
    BeforeAge,
    Years,
    Months,
    NotAge,
    Duration,
    Max,
    Min,
    About,
    Between,
    To,
    Budget,
    Thousand,
    Tail,
    Ignore,
    Variety,
    Motif,
    Spare,
    Accessory,
    Gift,
    Toy,
    ForMen,
    ForWomen,
    ForBoys,
    ForGirls,
    ForKids,
    ForBabies,
    AdultsOnly,
    Digital,
    Recipient,
    OwnAge,
    /// Counts as [`Self::Filler`] too.
    Small,
    Want,
    Speaker,
    Aside,
    Anaphor,
    Given,
    Free,
    Fan,
    Turns,
    Ordinal,
    Funds,
    Each,
    NoGift,
    Expansion,
    Event,
    Resumes,
    Of,
    /// A word whose meaning the shop has taught. No `grammar.toml` has this class.
    Taught,
    Original,
    Give,
    Intent,
    Mine,
    Present,
    Supplies,
    Who,
    But,
}
