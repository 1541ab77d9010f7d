//! Every tuning number of the ranking. All are factors or strengths from 0 to 1, unless stated.

pub(crate) struct Weights {
    /// An answer this strong is a match. Raising it labels more gifts as merely related.
    pub direct_match: f32,
    /// A gift scoring less is never shown. Raising it gives shorter, safer lists.
    pub lowest_score: f32,

    /// Credit for a child of the segment. Lowering it keeps chess out of a list of board games.
    pub child: f32,
    /// Credit for a specialism that the interest does not imply: a drum for "music".
    pub specialism: f32,
    /// Credit for what an interest uses. At 1, a backpack equals a tent for a camper.
    pub uses: f32,
    /// Credit for a product known only as the interest's parent: "pet bowl" for `dogs`.
    pub parent: f32,
    /// Credit for a `near` segment. Keep it below `direct_match`.
    pub near: f32,
    /// Credit for a sibling segment. Keep it below `near`.
    pub sibling: f32,
    /// Strength of a keyword in a title or label.
    pub keyword: f32,
    /// Strength of a keyword found only in a description.
    pub keyword_mentioned: f32,
    /// Factor on a known name's hits outside its segment: a Barcelona chair for a Barcelona fan.
    pub keyword_astray: f32,
    /// The strength of one perfect answer. It is below 1 to leave room for a second.
    pub single_interest: f32,
    /// From this strength on, a gift also counts as showing its second interest.
    pub stands_for_second: f32,
    /// How much of the gap to 1 a second matching interest closes.
    pub second_interest: f32,
    /// Factor on gifts that lack the keyword that sharpens their interest. Lowering it makes a brand decisive.
    pub unsharpened: f32,
    /// Factor on a broad interest that stands beside one of its own children.
    pub broader: f32,
    /// The most that a general gift scores.
    pub general: f32,

    /// Factor on what nobody gives. It rises to 1 with a product's appeal.
    pub no_appeal: f32,
    /// The same for a general gift, where appeal is all there is to go by.
    pub no_appeal_general: f32,
    /// Further factor on goods that nobody gives, when they only bear the interest: a football paper plate.
    pub mere_supplies: f32,
    /// Factor on a general gift that is also about some interest, which the recipient may not share.
    pub themed_general: f32,
    /// Factor on spare parts and refills.
    pub spare: f32,
    /// Factor on a gift within two years of the right age.
    pub age_near: f32,
    /// Factor on a gift for quite another age. At `lowest_score` or below, none is shown.
    pub age_far: f32,
    /// Factor, for a child, on things not made for children.
    pub not_for_child: f32,
    /// Factor on children's things when the recipient's age is unknown.
    pub age_unknown: f32,
    /// Factor on a gift that the shop says is for another gender.
    pub other_gender: f32,
    /// The same when that is only usual for such things, and the interest was not asked for by name.
    pub usual_gender: f32,
    /// Factor on seasonal goods out of their season.
    pub out_of_season: f32,
    /// Factor on gifts that do not especially suit a stated occasion.
    pub any_occasion: f32,
    /// The same for general gifts.
    pub any_occasion_general: f32,
    /// Factor on a gift at a very poor price. It rises to 1 as the price gets right.
    pub poor_price: f32,
    /// The share of the budget from which a gift uses it well.
    pub good_share: f32,

    /// Above 1: the lead of an interest that the list does not show yet.
    pub unshown_interest: f32,
    /// From 0 up: how fast an interest's claim fades with each gift shown for it.
    pub interest_fade: f32,
    /// Factor on the claim of a gift that is no match. Raising it lets related ideas displace matches.
    pub filler: f32,
    /// Factor for each general gift already chosen from the same top-level segment.
    pub same_department: f32,
    /// Factor for each gift already chosen from the same segment.
    pub same_segment: f32,
    /// Further factor for each one that is the same kind of thing.
    pub same_kind: f32,
    /// The least that those two can add up to. Lowering it trades relevance for variety.
    pub variety_floor: f32,
}

pub(crate) const WEIGHTS: Weights = Weights {
    direct_match: 0.5,
    lowest_score: 0.17,

    child: 0.92,
    specialism: 0.66,
    uses: 0.68,
    parent: 0.52,
    near: 0.42,
    sibling: 0.34,
    keyword: 0.9,
    keyword_mentioned: 0.52,
    keyword_astray: 0.5,
    single_interest: 0.95,
    stands_for_second: 0.85,
    second_interest: 0.5,
    unsharpened: 0.8,
    broader: 0.75,
    general: 0.5,

    no_appeal: 0.82,
    no_appeal_general: 0.2,
    mere_supplies: 0.6,
    themed_general: 0.7,
    spare: 0.45,
    age_near: 0.7,
    age_far: 0.17,
    not_for_child: 0.72,
    age_unknown: 0.65,
    other_gender: 0.3,
    usual_gender: 0.6,
    out_of_season: 0.55,
    any_occasion: 0.96,
    any_occasion_general: 0.78,
    poor_price: 0.84,
    good_share: 0.45,

    unshown_interest: 1.5,
    interest_fade: 0.6,
    filler: 0.4,
    same_department: 0.75,
    same_segment: 0.97,
    same_kind: 0.93,
    variety_floor: 0.8,
};
