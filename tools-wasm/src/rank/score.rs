//! One product's score: how well it answers the interests, times how good a gift it is for this person.

use giftgenius_catalog::{Entry, Index, Tag, Traits};
use giftgenius_contract::{Gender, Occasion};
use giftgenius_language::Segment;

use super::bits::Bits;
use super::{Anchor, Answer, Candidate, Link, Query, Target, WEIGHTS};

/// Up to this age a person wants things made for children.
const LAST_CHILD_AGE: u8 = 11;
/// Things whose age range ends here or below are children's things.
const LAST_TOY_AGE: u8 = 16;
/// Goods with this appeal or less are supplies, and no gifts.
const SUPPLIES_APPEAL: u8 = 1;
/// Enough to put a pinned match before every other gift.
const PIN_LEAD: f32 = 100.0;

/// How a segment's goods stand to the occasion.
#[derive(Clone, Copy, PartialEq)]
enum Timing {
    Any,
    Suits,
    OutOfSeason,
}

pub(super) struct Scorer<'a> {
    index: &'a Index,
    themed: &'a Bits,
    query: &'a Query,
    /// By segment.
    timings: Vec<Timing>,
    /// A bit for each interest that a keyword with hits narrows down.
    sharpened: u128,
}

impl<'a> Scorer<'a> {
    pub fn new(index: &'a Index, themed: &'a Bits, query: &'a Query) -> Self {
        let taxonomy = &index.taxonomy;
        let lists = |occasions: &[String]| occasions.iter().any(|id| id == query.occasion.id());
        let timing = |segment| {
            let is_asked = query.interests.iter().any(|interest| interest.answers_with(segment));
            match &taxonomy[segment] {
                goods if !goods.seasons.is_empty() && !is_asked && !lists(&goods.seasons) => {
                    Timing::OutOfSeason
                }
                goods if lists(&goods.suits) => Timing::Suits,
                _ => Timing::Any,
            }
        };
        let sharpened = query.interests.iter().fold(0, |bits, interest| match &interest.target {
            Target::Keyword { sharpens, is_decisive: true, .. } => bits | sharpens,
            _ => bits,
        });
        Self { index, themed, query, timings: taxonomy.ids().map(timing).collect(), sharpened }
    }

    /// The product as a candidate at an ideal price, unless it scores too low to be shown. It has no rank yet.
    pub fn judge(&self, product: u32, counts_keywords: bool) -> Option<Candidate> {
        let entry = &self.index.entries[product as usize];
        let (best, second, serves) = self.answers(product, counts_keywords);
        let best = best.filter(|best| !self.query.allows_general || best.strength >= WEIGHTS.direct_match);
        let (strength, no_appeal, any_occasion) = match best {
            Some(best) => (self.strength(best, second), WEIGHTS.no_appeal, WEIGHTS.any_occasion),
            None if !self.query.allows_general => return None,
            None => (WEIGHTS.general, WEIGHTS.no_appeal_general, WEIGHTS.any_occasion_general),
        };
        let (mut suits_occasion, mut is_out_of_season) = (false, false);
        for tag in self.index.tags(product) {
            match self.timings[usize::from(tag.segment)] {
                Timing::Suits => suits_occasion |= tag.is_firm(),
                Timing::OutOfSeason => is_out_of_season |= tag.is_firm(),
                Timing::Any => {}
            }
        }
        let is_plain_day = matches!(self.query.occasion, Occasion::Other | Occasion::Birthday);
        let score = strength
            * between(no_appeal, f32::from(entry.appeal) / 15.0)
            * self.age_factor(entry, best)
            * self.gender_factor(entry, best)
            * self.theme_factor(product, best)
            * if entry.traits.any(Traits::SPARE) { WEIGHTS.spare } else { 1.0 }
            * if is_out_of_season { WEIGHTS.out_of_season } else { 1.0 }
            * if suits_occasion || is_plain_day { 1.0 } else { any_occasion };
        let candidate =
            Candidate { product, price: 0, score, rank: 0.0, best, second, serves, suits_occasion };
        (score >= candidate.lowest_score()).then_some(candidate)
    }

    /// A candidate's score with the shop's boost and pin.
    pub fn rank(&self, candidate: &Candidate) -> f32 {
        let entry = &self.index.entries[candidate.product as usize];
        let is_wanted = candidate.best.map_or(self.query.interests.is_empty(), Answer::is_match);
        let lead = if entry.traits.any(Traits::PINNED) && is_wanted { PIN_LEAD } else { 0.0 };
        candidate.score * f32::from(entry.boost) / 10.0 + lead
    }

    /// The best answer, the best firm one to another interest, and the interests that the product stands for.
    fn answers(&self, product: u32, counts_keywords: bool) -> (Option<Answer>, Option<Answer>, u128) {
        let (mut best, mut second, mut firm): (Option<Answer>, Option<Answer>, u128) = (None, None, 0);
        for (at, interest) in self.query.interests.iter().enumerate() {
            if !counts_keywords && interest.segment_id().is_none() {
                continue;
            }
            let Some(mut answer) = interest.answer(at, self.index, product) else { continue };
            // Segments come first, so `best` is by now the best of them.
            let mut leads = best.is_none_or(|best| answer.strength > best.strength);
            let mut stands_for_it = answer.is_match();
            if let Target::Keyword { sharpens, is_name, .. } = interest.target {
                if firm & sharpens != 0 {
                    (leads, stands_for_it) = (false, false);
                } else if sharpens != 0 && !is_name {
                    continue;
                } else if sharpens != 0 {
                    answer.strength *= WEIGHTS.keyword_astray;
                    leads = best.is_none_or(|best| answer.strength > best.strength);
                    stands_for_it = false;
                }
            }
            firm |= u128::from(stands_for_it) << at;
            let other = if leads { best.replace(answer) } else { Some(answer) };
            // One tag that answers two interests is one reason, not two.
            let is_new_reason =
                |other: &Answer| other.tag.is_none() || other.tag != best.and_then(|best| best.tag);
            if let Some(other) = other
                .filter(|other| {
                    other.is_match() || (other.tag.is_none() && other.strength >= WEIGHTS.direct_match)
                })
                .filter(is_new_reason)
            {
                second = second.filter(|second| second.strength >= other.strength).or(Some(other));
            }
        }
        let stand_in = |best: Answer| match self.query.interests[best.interest].target {
            Target::Keyword { sharpens, .. } if sharpens != 0 => sharpens,
            _ => 1 << best.interest,
        };
        // A mug with a guitar on it answers two interests, but does not stand for the guitar in a list.
        let also =
            second.filter(|second| second.link == Link::Own && second.strength >= WEIGHTS.stands_for_second);
        (best, second, best.map_or(0, stand_in) | also.map_or(0, |also| firm & 1 << also.interest))
    }

    fn strength(&self, best: Answer, second: Option<Answer>) -> f32 {
        let has_keyword = second.is_some_and(|second| second.tag.is_none() && second.link == Link::Own);
        let lacks_keyword = self.sharpened >> best.interest & 1 == 1 && !has_keyword;
        let alone =
            best.strength * WEIGHTS.single_interest * if lacks_keyword { WEIGHTS.unsharpened } else { 1.0 };
        alone
            + (1.0 - alone)
                * WEIGHTS.second_interest
                * second.map_or(0.0, |second| second.strength * best.strength)
    }

    /// The stated segment that a product answers as one of its own.
    fn asked_segment(&self, best: Option<Answer>) -> Option<&Segment> {
        let id = self.query.interests[best.filter(|best| best.link == Link::Own)?.interest].segment_id()?;
        Some(&self.index.taxonomy[id])
    }

    fn age_factor(&self, entry: &Entry, best: Option<Answer>) -> f32 {
        let (youngest, oldest) = entry.ages;
        let is_childrens = oldest <= LAST_TOY_AGE;
        let person = self.query.person;
        // An adult who is said to like baby things or dolls has a reason to.
        let asked_for_such = self.asked_segment(best).is_some_and(|segment| segment.for_children);
        match person.age {
            Some(age) if age > LAST_TOY_AGE && is_childrens && asked_for_such => 1.0,
            Some(age) if (youngest..=oldest).contains(&age) => {
                let is_made_for_them = is_childrens || entry.traits.any(Traits::AGE_STATED) || asked_for_such;
                match age {
                    ..=LAST_CHILD_AGE if !is_made_for_them && youngest > 3 => WEIGHTS.not_for_child,
                    // Most toys of a kind are too much for the youngest who can play with one.
                    1..=3
                        if age == youngest
                            && oldest - youngest > 5
                            && !entry.traits.any(Traits::AGE_STATED) =>
                    {
                        WEIGHTS.age_near
                    }
                    _ => 1.0,
                }
            }
            // Small parts are a danger below the stated age, so a toddler gets no leeway.
            Some(age)
                if age.abs_diff(age.clamp(youngest, oldest.max(youngest))) <= 2
                    && (age >= 3 || age > oldest) =>
            {
                WEIGHTS.age_near
            }
            Some(_) => WEIGHTS.age_far,
            None if !is_childrens || asked_for_such => 1.0,
            None => match person.relationship {
                Some(relationship) if relationship.is_younger() => 1.0,
                Some(relationship) if relationship.youngest_age() > 0 => WEIGHTS.age_far,
                _ => WEIGHTS.age_unknown,
            },
        }
    }

    fn gender_factor(&self, entry: &Entry, best: Option<Answer>) -> f32 {
        let other = match self.query.person.gender {
            Some(Gender::Female) => Traits::FOR_MALE,
            Some(Gender::Male) => Traits::FOR_FEMALE,
            _ => return 1.0,
        };
        // A man who likes earrings or jewellery is offered earrings; one who likes fashion, less readily.
        let is_asked_by_name = best.is_some_and(|best| {
            let asked = self.query.interests[best.interest].segment_id();
            let is_named = |tag: Tag| {
                asked.is_some_and(|asked| {
                    asked == tag.segment || self.index.taxonomy[tag.segment].parents == [asked]
                })
            };
            best.tag.is_none_or(is_named)
        });
        match entry.traits {
            traits if !traits.any(other) => 1.0,
            traits if traits.any(Traits::GENDER_STATED) => WEIGHTS.other_gender,
            _ if is_asked_by_name => 1.0,
            _ => WEIGHTS.usual_gender,
        }
    }

    fn theme_factor(&self, product: u32, best: Option<Answer>) -> f32 {
        let is_supplies = self.index.entries[product as usize].appeal <= SUPPLIES_APPEAL;
        let is_other =
            |best: Answer| self.index.tags(product).first().is_some_and(|main| best.tag != Some(*main));
        match best {
            Some(best) if is_supplies && is_other(best) => WEIGHTS.mere_supplies,
            None if self.themed.has(product) => WEIGHTS.themed_general,
            _ => 1.0,
        }
    }

    pub fn price_factor(&self, price: u64) -> f32 {
        let share = |of: u64| price as f32 / of.max(1) as f32;
        let fitness = match self.query.anchor {
            Anchor::Budget(max) => (share(max) / WEIGHTS.good_share).sqrt(),
            Anchor::Gift(other) => share(other).min(1.0 / share(other)),
            Anchor::Typical(median) => (2.0 / share(median)).min(share(median) * 3.0),
        };
        between(WEIGHTS.poor_price, fitness)
    }
}

/// From `floor` at a share of 0 to 1 at a share of 1 or more.
fn between(floor: f32, share: f32) -> f32 {
    if share < 1.0 { floor + (1.0 - floor) * share } else { 1.0 }
}
