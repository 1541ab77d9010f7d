//! Takes one product's measures for a query.

use giftgenius_catalog::{Index, LAST_TOY_AGE, Row, Traits};
use giftgenius_contract::{Gender, Occasion};
use giftgenius_language::{Segment, SegmentId};

use super::features::{Measures, Standing};
use super::query::{Anchor, Query};
use super::suitability::{self, Meant};
use crate::search::{Met, Wish, WishKind};

/// From this strength on, a product stands for a wish in a list.
const SERVES: f32 = 0.42;
/// A wish that is less rare than this leaves the choice open, as "tea" does in a tea shop.
const TELLING_RARITY: f32 = 0.4;
/// What is left of being the wanted sort of thing, where nearly everything is.
const LEAST_WANTED_SHARE: f32 = 0.3;
/// Goods with this appeal or less are supplies.
const SUPPLIES_APPEAL: u8 = 1;
/// The share of the budget from which a gift uses it well.
const GOOD_SHARE: f32 = 0.45;

/// One product's measures.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Judgement {
    pub measures: Measures,
    /// All but `lead`, which depends on the other products.
    pub standing: Standing,
    /// From 0 to 1: the most that it meets any wish or hint by.
    pub evidence: f32,
    /// A bit for each of the first 64 wishes that it stands for.
    pub serves: u64,
    /// Whether it is made for another occasion, person or age, or for a pet that nobody mentioned.
    pub is_for_another: bool,
}

impl Judgement {
    /// Whether it is offered only for want of any other answer: a man's blazer for a woman, or a wedding frame with no wedding.
    pub fn is_last_resort(&self) -> bool {
        let measures = &self.measures;
        let is_hinted = measures.context_words + measures.context_known + measures.context_segment > 0.0;
        measures.other_gender > 0.0 || (measures.made_for_unnamed_event >= 1.0 && !is_hinted)
    }
}

/// How a segment's goods stand to the occasion.
#[derive(Clone, Copy, PartialEq)]
enum Timing {
    Any,
    Suits,
    OutOfSeason,
}

pub(super) struct Judge<'a> {
    index: &'a Index,
    query: &'a Query,
    /// By segment.
    timings: Vec<Timing>,
    /// By wish, its part in the request, from 0 to 1.
    shares: Vec<f32>,
    /// Which of a wanted thing, a liking and a quality the request has.
    asked: [bool; 3],
    /// From 0 to 1: how far the request leaves the choice open.
    pub openness: f32,
    /// From 0 to 1: how far the words of a wanted thing tell products apart.
    wanted_rarity: f32,
    asked_for_childrens: bool,
    /// Whether the request or the shop is about babies.
    is_for_babies: bool,
    /// 1 in a shop with notes, and otherwise 0.
    notes: f32,
    /// The segment of pets, unless the request or the shop is about them.
    unasked_pets: Option<SegmentId>,
}

/// The wish of one kind that a product meets best.
#[derive(Default)]
struct Best {
    met: Met,
    share: f32,
    strength: f32,
}

impl Best {
    /// Gives the strength of whichever is not the best.
    fn offer(&mut self, met: Met, share: f32, strength: f32) -> f32 {
        let mut other = Self { met, share, strength };
        if strength * share > self.strength * self.share {
            std::mem::swap(self, &mut other);
        }
        other.strength * other.share
    }
}

impl<'a> Judge<'a> {
    pub fn new(index: &'a Index, query: &'a Query) -> Self {
        let lists = |occasions: &[String]| occasions.iter().any(|id| id == query.occasion.id());
        let is_asked =
            |goods: &Segment| goods.seasons.iter().any(|id| query.rules.asked_dedications.contains(id));
        let timing = |goods: &Segment| match () {
            () if lists(&goods.seasons) || lists(&goods.suits) => Timing::Suits,
            () if !goods.seasons.is_empty() && !is_asked(goods) => Timing::OutOfSeason,
            () => Timing::Any,
        };
        let answerable =
            query.stated().filter(|(_, wish)| wish.terms.iter().any(|term| term.reaches_something(index)));
        let rarest = answerable.map(|(_, wish)| wish.rarity()).fold(0.0, f32::max);
        let terms_of =
            |kind| query.wishes.iter().filter(move |wish| wish.kind == kind).flat_map(|wish| &wish.terms);
        let qualities: f32 = terms_of(WishKind::Quality).map(|term| term.weight).sum();
        let context =
            terms_of(WishKind::Context).map(|term| term.weight * term.weight).sum::<f32>().sqrt().max(1.0);
        let share = |wish: &Wish| match wish.kind {
            WishKind::Liked => (wish.rarity() / rarest.max(0.01) * 1.25).min(1.0),
            WishKind::Quality => wish.total() / qualities.max(0.01),
            WishKind::Context => wish.total() / context,
            WishKind::Wanted | WishKind::Occasion | WishKind::Person | WishKind::Avoided => 1.0,
        };
        let mut segments = query
            .wishes
            .iter()
            .filter(|wish| wish.kind != WishKind::Context || wish.words.is_empty())
            .flat_map(|wish| &wish.terms)
            .flat_map(|term| &term.segments);
        let is_asked_for = |family: SegmentId| {
            let mut named = query.wishes.iter().flat_map(|wish| &wish.terms).flat_map(|term| &term.segments);
            named.any(|&segment| index.taxonomy.is_within(segment, family))
        };
        let is_sideline = |family: SegmentId| index.stock(family).products * 3 < index.products;
        Self {
            unasked_pets: index
                .taxonomy
                .find("pets")
                .filter(|&pets| is_sideline(pets) && !is_asked_for(pets)),
            is_for_babies: index
                .taxonomy
                .find("baby")
                .is_some_and(|baby| is_asked_for(baby) || !is_sideline(baby)),
            notes: f32::from(index.noted > 0),
            index,
            query,
            timings: index.taxonomy.segments.iter().map(timing).collect(),
            shares: query.wishes.iter().map(share).collect(),
            asked: [WishKind::Wanted, WishKind::Liked, WishKind::Quality].map(|kind| query.has(kind)),
            openness: (1.0 - rarest / TELLING_RARITY).max(0.0),
            wanted_rarity: terms_of(WishKind::Wanted)
                .map(|term| (term.weight / TELLING_RARITY).min(1.0))
                .fold(0.0, f32::max),
            asked_for_childrens: segments.any(|&segment| index.taxonomy[segment].for_children),
        }
    }

    /// All but the price. `has_text` may be false only if no term has a hit in this product.
    ///
    /// With the same hits, the products of a [run](giftgenius_catalog::Rows::runs) get the same judgement.
    pub fn judge(&self, product: u32, row: &Row, has_text: bool) -> Judgement {
        let mut judgement = Judgement::default();
        self.measure_wishes(product, row, has_text, &mut judgement);
        self.measure_occasion(row, &mut judgement);
        self.measure_person(row, &mut judgement);
        self.measure_appeal(row, &mut judgement);
        let exclusions = &self.query.rules.exclusions;
        judgement.measures.free_of =
            f32::from(exclusions.iter().any(|exclusion| exclusion.is_spared_by(product, row, has_text)));
        judgement
    }

    fn measure_appeal(&self, row: &Row, judgement: &mut Judgement) {
        let (measures, entry) = (&mut judgement.measures, row.entry);
        measures.appeal = (f32::from(entry.appeal) / 15.0).min(1.0);
        measures.supplies = f32::from(entry.appeal <= SUPPLIES_APPEAL && measures.wanted_kind < 0.5);
        measures.appeal_when_open = measures.appeal * self.openness;
        if entry.traits.any(Traits::NICHE) {
            let liked = [measures.liked_words, measures.liked_known, measures.liked_segment];
            let asked = [measures.wanted_kind, measures.quality_words, measures.quality_known];
            let hinted = [measures.context_known, measures.context_segment, measures.made_for_occasion];
            measures.niche =
                (1.0 - 2.0 * [liked, asked, hinted].into_iter().flatten().fold(0.0, f32::max)).max(0.0);
        }
        let main = row.tags.first().filter(|main| main.is_firm() && measures.wanted_kind < 0.5);
        measures.for_pet = f32::from(
            main.zip(self.unasked_pets)
                .is_some_and(|(main, pets)| self.index.taxonomy.is_within(main.segment, pets)),
        );
        judgement.is_for_another |= measures.for_pet > 0.0 && judgement.standing.met <= 0.0;
        measures.sold_as_gift = f32::from(entry.traits.any(Traits::SOLD_AS_GIFT)) * self.openness;
        if let Some((main, others)) = row.tags.split_first().filter(|_| self.openness > 0.0) {
            let is_stray = others
                .iter()
                .any(|tag| tag.is_firm() && !self.index.taxonomy.are_kin(tag.segment, main.segment));
            measures.stray_theme = f32::from(is_stray) * self.openness * (1.0 - judgement.standing.hinted);
        }
    }

    pub fn measure_price(&self, price: u64, measures: &Measures) -> f32 {
        // A guitarist is glad of a capo, however little of the budget it uses.
        self.price_fitness(price).max(measures.liked_main * (1.0 - self.openness))
    }

    fn measure_wishes(&self, product: u32, row: &Row, has_text: bool, judgement: &mut Judgement) {
        let Judgement { measures, standing, evidence, serves, .. } = judgement;
        let (mut wanted, mut liked) = (Best::default(), Best::default());
        let (mut quality, mut context, mut occasion) = (0.0, 0.0, 0.0);
        for (at, (wish, &share)) in self.query.wishes.iter().zip(&self.shares).enumerate() {
            let met = wish.met_by(product, row, has_text);
            let strength = met.strength();
            if strength <= 0.0 {
                continue;
            }
            *serves |= u64::from(strength >= SERVES).checked_shl(at as u32).unwrap_or(0);
            match wish.kind {
                WishKind::Wanted => measures.further_likings += wanted.offer(met, share, strength) * 0.5,
                WishKind::Liked => measures.further_likings += liked.offer(met, share, strength),
                WishKind::Quality => {
                    measures.quality_words += met.words * share;
                    measures.quality_known += met.known.max(met.segment).max(met.kin * 0.5) * share;
                    quality += strength * share;
                }
                WishKind::Context => {
                    measures.context_words += met.words * share;
                    measures.context_known += met.known * share;
                    measures.context_segment += met.segment.max(met.kin * 0.85) * share;
                    measures.context_noted += met.noted * share * self.notes;
                    context += strength * share;
                }
                WishKind::Occasion => {
                    // Beside a wish, the occasion only decides between good answers.
                    // Nearly anything suits a birthday, and what names one is mostly bunting.
                    let share = (0.4 + 0.6 * self.openness)
                        * if self.query.occasion == Occasion::Birthday { 0.15 } else { 1.0 };
                    (measures.occasion_words, measures.occasion_known) =
                        (met.words * share, met.known * share);
                    measures.occasion_noted += met.noted * share * self.notes;
                    occasion = strength * share;
                }
                WishKind::Person => {
                    measures.suits_person = met.words.max(met.known) * self.openness;
                    measures.occasion_noted += met.noted * self.openness * 0.5 * self.notes;
                }
                WishKind::Avoided => {}
            }
        }
        // In a tea shop, the teas whose name says "tea" are no better than the others.
        let sort = self.wanted_rarity.max(LEAST_WANTED_SHARE);
        (measures.wanted_words, measures.wanted_kind) =
            (wanted.met.words * self.wanted_rarity, wanted.met.kind);
        (measures.wanted_known, measures.wanted_segment) =
            (wanted.met.known * sort, wanted.met.segment * sort);
        (measures.liked_words, measures.liked_kind) =
            (liked.met.words * liked.share, liked.met.kind * liked.share);
        (measures.liked_known, measures.liked_segment) =
            (liked.met.known * liked.share, liked.met.segment * liked.share);
        measures.wish_noted = wanted.met.noted.max(liked.met.noted * liked.share) * self.notes;
        measures.kin = wanted.met.kin.max(liked.met.kin * liked.share);
        measures.astray = wanted.met.astray.max(liked.met.astray * liked.share);
        (measures.liked_repeated, measures.liked_main) =
            (liked.met.repeated * liked.share, liked.met.main * liked.share);
        measures.further_likings = measures.further_likings.min(1.0);
        measures.context_detail = context.min(1.0) * wanted.strength;
        measures.add_on =
            f32::from(row.entry.traits.any(Traits::ADD_ON) && wanted.met.head < 0.5) * wanted.strength;

        let strengths = [wanted.strength, liked.strength * liked.share, quality];
        let asked = || {
            strengths.iter().zip(self.asked).filter(|(_, is_asked)| *is_asked).map(|(strength, _)| *strength)
        };
        let hinted = f32::max(context, occasion * 0.8).min(1.0);
        standing.base = 1.0;
        match asked().count() {
            0 => (standing.open, standing.hinted) = (1.0, hinted),
            count => {
                (standing.met, standing.least_met) =
                    (asked().sum::<f32>() / count as f32, asked().fold(1.0, f32::min));
            }
        }
        *evidence = asked().fold(if self.openness >= 1.0 { hinted } else { context * 0.5 }, f32::max);
    }

    fn measure_occasion(&self, row: &Row, judgement: &mut Judgement) {
        let (query, measures) = (self.query, &mut judgement.measures);
        for tag in row.tags.iter().filter(|tag| tag.is_firm()) {
            match self.timings[usize::from(tag.segment)] {
                Timing::Suits => {
                    measures.occasion_known = measures.occasion_known.max(0.3 + 0.4 * self.openness);
                }
                Timing::OutOfSeason => measures.made_for_other_occasion = 0.7,
                Timing::Any => {}
            }
        }
        let Some(dedication) = row.dedication else { return };
        let is_asked = |ids: &[String]| ids.iter().any(|id| query.rules.asked_dedications.contains(id));
        let doubt = if dedication.is_exclusive { 1.0 } else { 0.2 };
        match suitability::occasion_meant(dedication, query) {
            Meant::ForThis => {
                let is_plain_birthday = query.occasion == Occasion::Birthday && dedication.number.is_none();
                measures.made_for_occasion =
                    doubt * if is_plain_birthday { 0.3 } else { 1.0 } * (0.4 + 0.6 * self.openness);
                measures.made_for_other_occasion = 0.0;
                // It may fill a list that the wishes leave short.
                judgement.evidence = judgement.evidence.max(measures.made_for_occasion * 0.25);
            }
            Meant::ForAny => {}
            _ if is_asked(&dedication.occasions) => {}
            meant => {
                measures.made_for_other_occasion = measures.made_for_other_occasion.max(doubt);
                measures.made_for_unnamed_event =
                    doubt * f32::from(suitability::is_for_rare_event(dedication));
                judgement.is_for_another |= meant == Meant::ForAnother && dedication.is_exclusive;
            }
        }
        match suitability::person_meant(dedication, query.person, query.occasion) {
            Meant::ForThis => measures.made_for_them = doubt * (0.4 + 0.6 * self.openness),
            Meant::ForAny => {}
            _ if is_asked(&dedication.relationships) => {}
            meant => {
                measures.made_for_someone_else = doubt;
                judgement.is_for_another |= meant == Meant::ForAnother && dedication.is_exclusive;
            }
        }
    }

    fn measure_person(&self, row: &Row, judgement: &mut Judgement) {
        let (person, entry, measures) = (self.query.person, row.entry, &mut judgement.measures);
        let is_asked_by_name = measures.wanted_kind.max(measures.liked_kind) > 0.5;
        let is_asked = self.asked_for_childrens
            || measures.wanted_kind > 0.5
            || self.query.occasion == Occasion::NewBaby;
        measures.wrong_age = suitability::wrong_age(entry, person, is_asked);
        let may_be_small =
            person.age.is_some() || self.query.occasion == Occasion::NewBaby || self.is_for_babies;
        measures.for_toddlers = f32::from(suitability::is_for_small_children(entry) && !may_be_small);
        measures.beyond_child = f32::from(suitability::is_beyond_child(entry, person));
        measures.made_for_age = f32::from(suitability::is_made_for_age(entry, person));
        judgement.is_for_another |= measures.wrong_age >= 1.0 && entry.ages.1 <= LAST_TOY_AGE && !is_asked;
        let (own, other) = match suitability::gender(self.query) {
            Some(Gender::Female) => (Traits::FOR_FEMALE, Traits::FOR_MALE),
            Some(Gender::Male) => (Traits::FOR_MALE, Traits::FOR_FEMALE),
            _ => return,
        };
        measures.own_gender = f32::from(entry.traits.any(own)) * (0.4 + 0.6 * self.openness);
        if entry.traits.any(other) && entry.traits.any(Traits::GENDER_STATED) {
            measures.other_gender = 1.0;
        } else {
            measures.unusual_gender = f32::from(entry.traits.any(other) && !is_asked_by_name);
        }
    }

    fn price_fitness(&self, price: u64) -> f32 {
        let share = |of: u64| price as f32 / of.max(1) as f32;
        let fitness = match self.query.anchor {
            Anchor::Budget(max) => (share(max) / GOOD_SHARE).sqrt(),
            Anchor::Gift(other) => share(other).min(1.0 / share(other)),
            Anchor::Typical(median) => (3.0 / share(median)).min(share(median) * 1.5),
        };
        fitness.min(1.0)
    }
}
