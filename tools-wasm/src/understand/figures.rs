//! Tells which numbers are ages, which are money, and which are neither.

use std::ops::Range;

use giftgenius_catalog::Manifest;
use giftgenius_contract::{Occasion, Relationship, limits};
use giftgenius_language::{Cue, Gap, Role};

use super::amounts::{self, Amount};
use super::sentence::Sentence;

/// "About 50" allows this much more.
const ABOUT_FACTOR: f64 = 1.2;
/// How many small words may stand between a cue and its number, as in "budget is only 50".
const CUE_REACH: usize = 3;
/// With no currency, a smaller number counts something else.
const SMALLEST_BUDGET: f64 = 5.0;
const OLDEST_CHILD: u8 = 17;
const YEAR_NUMBERS: Range<f64> = 1900.0..2100.0;

/// A budget as typed, in major units.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct StatedBudget {
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub currency: Option<String>,
}

#[derive(Debug)]
pub(super) struct StatedAge {
    pub years: u8,
    pub at: usize,
    /// "10 years old" can be nothing but an age, unlike "10 years".
    pub is_certain: bool,
    /// "Turns 60" and "her 60th" announce a birthday.
    pub is_turning: bool,
}

#[derive(Debug, Default)]
pub(super) struct Figures {
    pub ages: Vec<StatedAge>,
    pub budget: Option<StatedBudget>,
    /// The matches that spell these figures, and so mean nothing else.
    pub used: Vec<Range<usize>>,
}

/// A number, or a range such as "20 to 40".
struct Figure<'a> {
    low: Option<f64>,
    value: f64,
    currency: Option<String>,
    in_digits: bool,
    matches: Range<usize>,
    sentence: &'a Sentence<'a>,
}

pub(super) fn read(sentence: &Sentence, manifest: &Manifest) -> Figures {
    let mut figures = Figures::default();
    // A price with a cue outranks one with only a currency, and that a bare number.
    let [mut cued, mut priced, mut bare]: [Option<StatedBudget>; 3] = Default::default();
    let (mut lone_minimum, mut last_money) = (None, None);
    for figure in pair_ranges(sentence, amounts::find(sentence, manifest)) {
        if figure.currency.is_none() && figure.counts_something_else() {
            continue;
        }
        let Range { start: at, end } = figure.matches;
        let is_certain = figure.has_age_unit()
            && (sentence.matches[end].tokens.len() > 1 || sentence.gap(end) == Gap::Hyphen);
        let age = figure.age().filter(|_| figure.currency.is_none());
        let is_own_age = at > 0
            && sentence.is(at - 1, Cue::OwnAge)
            && figure.currency.is_none()
            && figure.value <= f64::from(limits::AGE);
        if is_own_age {
            // It is the giver's, and says nothing about the gift.
        } else if figure.ends_text_and_is_no_age() {
            figure.add_to(bare.get_or_insert_default());
        } else if let Some(years) =
            age.filter(|_| figure.has_age_unit() || figure.is_turning() || figures.ages.is_empty())
        {
            figures.ages.push(StatedAge { years, at, is_certain, is_turning: figure.is_turning() });
        } else if figure.is_money() {
            let budget = if figure.has_price_cue() { &mut cued } else { &mut priced }.get_or_insert_default();
            // In a story, an amount with its currency is surer than an earlier number without.
            if sentence.is_story()
                && figure.currency.is_some()
                && budget.currency.is_none()
                && last_money.is_some_and(|earlier| earlier < sentence.stretch(at, Gap::Stop).start)
            {
                *budget = StatedBudget::default();
            }
            last_money = Some(at);
            // In a story, a minimum from an earlier sentence was the price of something else.
            if lone_minimum.take().is_some_and(|earlier| earlier < sentence.stretch(at, Gap::Stop).start) {
                budget.min = None;
            }
            figure.add_to(budget);
            lone_minimum = (budget.max.is_none() && sentence.is_story()).then_some(at);
        } else if figure.stands_alone() && figures.ages.is_empty() && figure.could_be_bare_age() {
            figures.ages.push(StatedAge { years: figure.value as u8, at, is_certain, is_turning: false });
        } else if (figure.stands_alone() || figure.trails_interest())
            && end == sentence.len()
            && figure.value >= SMALLEST_BUDGET
            && !YEAR_NUMBERS.contains(&figure.value)
        {
            figure.add_to(bare.get_or_insert_default());
        } else {
            continue;
        }
        figures.used.push(figure.matches);
    }
    figures.budget = cued.or(priced).or(bare);
    figures
}

fn pair_ranges<'a>(sentence: &'a Sentence, amounts: Vec<Amount>) -> Vec<Figure<'a>> {
    let mut figures: Vec<Figure> = Vec::new();
    for Amount { value, currency, matches, in_digits } in amounts {
        let is_lower_end = |last: &&mut Figure| {
            let between = last.matches.end;
            let is_opened =
                last.cue_before(Cue::Between) || last.cue_before(Cue::Min) || last.cue_before(Cue::Budget);
            let by_dash =
                between == matches.start && matches!(sentence.gap(between), Gap::Hyphen | Gap::Dash);
            // "He is 30 and 50 euros is my limit", "брату 30 до 5000" and "Nokia 3310 max 80" are no ranges.
            let is_plain_to = !sentence.is(between, Cue::And) && !sentence.is(between, Cue::Max);
            let is_something_else = last.follows_person() || last.follows_unknown_word();
            let by_word = between + 1 == matches.start
                && (sentence.is(between, Cue::To) || sentence.is(between, Cue::Max))
                && sentence.gap(between) <= Gap::Space
                && (is_plain_to || is_opened || last.currency.is_some() || !is_something_else);
            let is_age_then_price = sentence.gap(between) == Gap::Dash
                && currency.is_some()
                && last.currency.is_none()
                && last.follows_person();
            last.low.is_none() && (by_dash || by_word) && !is_age_then_price
        };
        if let Some(last) = figures.last_mut().filter(is_lower_end) {
            // "3-5k"
            let low = if value >= 1000.0 && last.value < 100.0 && last.value * 1000.0 <= value {
                last.value * 1000.0
            } else {
                last.value
            };
            (last.low, last.value) = (Some(low.min(value)), low.max(value));
            last.currency = currency.or(last.currency.take());
            last.matches.end = matches.end;
        } else {
            figures.push(Figure { low: None, value, currency, in_digits, matches, sentence });
        }
    }
    figures
}

impl Figure<'_> {
    /// The matches before it, nearest first, as far as only small words intervene.
    fn leading(&self) -> impl Iterator<Item = usize> {
        let sentence = self.sentence;
        let is_small = |at: usize| {
            let cues = [Cue::Filler, Cue::About, Cue::Max, Cue::Min, Cue::Between];
            cues.into_iter().any(|cue| sentence.is(at, cue))
                || sentence.gap(at) == Gap::Apostrophe
                || sentence.is_own_name(at)
        };
        let start = self.matches.start;
        (0..start).rev().take(CUE_REACH + 1).take_while(move |&at| at + 1 == start || is_small(at + 1))
    }

    fn cue_before(&self, cue: Cue) -> bool {
        let sentence = self.sentence;
        // "Budget: 50" and "max. 50" have a mark after the cue, and a sentence that ends in a cue is rare.
        let is_joined = |at: &usize| sentence.gap(at + 1) <= Gap::Space || sentence.is(*at, cue);
        self.leading().take_while(is_joined).any(|at| sentence.is(at, cue))
    }

    /// As in "50 or less". A cue that leads on to more words belongs to those.
    fn cue_after(&self, cue: Cue) -> bool {
        let end = self.matches.end;
        self.sentence.is(end, cue)
            && self.sentence.gap(end) <= Gap::Space
            && self.sentence.gap(end + 1) > Gap::Space
    }

    fn follows_person(&self) -> bool {
        self.leading()
            .take_while(|&at| self.sentence.gap(at + 1) < Gap::Stop)
            .any(|at| self.sentence.is_person(at))
    }

    fn follows_unknown_word(&self) -> bool {
        let start = self.matches.start;
        start > 0 && self.sentence.gap(start) == Gap::Space && self.sentence.is_plain_word(start - 1)
    }

    fn unit(&self, cue: Cue) -> bool {
        self.sentence.is(self.matches.end, cue) && self.sentence.gap(self.matches.end) <= Gap::Space
    }

    fn has_age_unit(&self) -> bool {
        self.unit(Cue::Years)
            || self.unit(Cue::Months)
            || self.sentence.occasion(self.matches.end) == Some(Occasion::Birthday)
    }

    /// As in "3 kids", "for 10 years", "our 2 year anniversary" and "M3".
    fn counts_something_else(&self) -> bool {
        let Range { start, end } = self.matches;
        let sentence = self.sentence;
        let is_anniversary = |at| sentence.occasion(at) == Some(Occasion::Anniversary);
        if !self.has_age_unit() {
            let is_model_name =
                sentence.gap(start) == Gap::None && !sentence.is_person(start - 1) && !self.is_money();
            let counts_people = sentence.relationship(end).is_some()
                && sentence.gap(end) == Gap::Space
                && !self.follows_person()
                && !self.has_price_cue();
            return self.unit(Cue::NotAge)
                || (counts_people
                    && sentence.token(end).spelling != sentence.lexicon.stem(&sentence.token(end).spelling))
                || is_model_name
                || is_anniversary(end + usize::from(sentence.gap(end) == Gap::None));
        }
        // "For 5 year olds" and "für 5-Jährige" are ages, whatever precedes them.
        let is_plain_unit = sentence.matches[end].tokens.len() == 1
            && matches!(sentence.gap(end), Gap::Space | Gap::Apostrophe);
        let is_span = start > 0 && sentence.is(start - 1, Cue::Duration) && !self.follows_person_directly();
        let is_qualified = sentence.gap(end + 1) <= Gap::Space
            && (sentence.is(end + 1, Cue::NotAge) || is_anniversary(end + 1));
        let is_told_in_passing = sentence.is_story()
            && sentence.gap(end + 1) == Gap::Space
            && (!self.follows_person() || sentence.is(start - 1, Cue::Speaker));
        is_plain_unit && (is_span || is_told_in_passing || self.leading().any(is_anniversary))
            || (is_qualified && sentence.matches[end].tokens.len() == 1)
    }

    fn follows_person_directly(&self) -> bool {
        self.matches.start > 0 && self.sentence.is_person(self.matches.start - 1)
    }

    fn age(&self) -> Option<u8> {
        let start = self.matches.start;
        let is_announced = start > 0 && self.sentence.is(start - 1, Cue::BeforeAge);
        // "A boy under 12"
        let is_age_limit = start > 0
            && self.sentence.is(start - 1, Cue::Max)
            && self.sentence.gap(start - 1) <= Gap::Space
            && (1.0..=f64::from(OLDEST_CHILD + 1)).contains(&self.value)
            && self.follows_person()
            && self.is_about_child()
            && !self.cue_before(Cue::Budget);
        if is_age_limit {
            return Some(self.value as u8 - 1);
        }
        let is_price = self.cue_before(Cue::Budget)
            || self.cue_before(Cue::Max)
            || self.cue_after(Cue::Max)
            || self.is_funds();
        // "He is about 50" is an age, and "something for dad about 50" a budget.
        let is_vague_price = (self.cue_before(Cue::About) || self.cue_before(Cue::Min) || self.low.is_some())
            && self.leading().take(2).any(|at| {
                self.sentence.relationship(at).is_some() && self.sentence.gap(at + 1) <= Gap::Space
            });
        let leads_on =
            self.sentence.gap(self.matches.end) <= Gap::Space && self.sentence.has_segment(self.matches.end);
        let is_bare_age = self.follows_person()
            && !is_price
            && !is_vague_price
            && !leads_on
            && self.value.fract() == 0.0
            && (self.in_digits || self.stands_last());
        let youngest = self.low.unwrap_or(self.value);
        let years = if self.unit(Cue::Months) { youngest / 12.0 } else { youngest };
        ((self.has_age_unit() || is_announced || is_bare_age) && years <= f64::from(limits::AGE))
            .then_some(years as u8)
    }

    /// "For my brother 400", "mum, 15" and "a teen 50" end in a budget, since the person cannot be that old.
    fn ends_text_and_is_no_age(&self) -> bool {
        let (sentence, Range { start, end }) = (self.sentence, self.matches.clone());
        let Some(person) = start.checked_sub(1).filter(|_| end == sentence.len() && self.currency.is_none())
        else {
            return false;
        };
        let ages = match (sentence.age(person), sentence.relationship(person)) {
            (Some(age), _) if age <= OLDEST_CHILD && sentence.relationship(person).is_none() => {
                0..=OLDEST_CHILD + 2
            }
            (_, Some(relationship)) => relationship.youngest_age()..=limits::AGE,
            _ => return false,
        };
        let is_amount = (SMALLEST_BUDGET..=limits::AMOUNT).contains(&self.value)
            && (!YEAR_NUMBERS.contains(&self.value) || self.value % 100.0 == 0.0);
        self.in_digits
            && is_amount
            && !(f64::from(*ages.start())..=f64::from(*ages.end())).contains(&self.value)
    }

    /// A number on its own is an age, except at the very end, where only a child's is.
    fn could_be_bare_age(&self) -> bool {
        let sentence = self.sentence;
        let oldest = if self.matches.end < sentence.len() {
            limits::AGE
        } else if self.is_about_child() {
            OLDEST_CHILD
        } else {
            return false;
        };
        self.value.fract() == 0.0 && self.value <= f64::from(oldest)
    }

    fn is_about_child(&self) -> bool {
        let sentence = self.sentence;
        (0..sentence.len()).any(|at| {
            let is_child_word =
                [Cue::ForKids, Cue::ForBoys, Cue::ForGirls].into_iter().any(|cue| sentence.is(at, cue));
            is_child_word || sentence.relationship(at).is_some_and(Relationship::is_younger)
        })
    }

    fn has_price_cue(&self) -> bool {
        let cues = [Cue::Budget, Cue::Max, Cue::Min, Cue::About, Cue::Between];
        cues.into_iter().any(|cue| self.cue_before(cue) || self.cue_after(cue))
            || self.is_funds()
            || self.is_in_slang()
    }

    /// "I only have 30", "30 to spend" and "25 each".
    fn is_funds(&self) -> bool {
        self.unit(Cue::Each) || (self.cue_before(Cue::Funds) && self.stands_last())
    }

    /// "30 smackers max", where the word for the money is one that the vocabulary lacks.
    fn is_in_slang(&self) -> bool {
        let (sentence, end) = (self.sentence, self.matches.end);
        sentence.is(end + 1, Cue::Max)
            && sentence.gap(end + 2) > Gap::Space
            && sentence.gap(end) == Gap::Space
            && !self.has_age_unit()
    }

    /// "Dad likes fishing 50". A number that belongs to a name is rarely round.
    fn trails_interest(&self) -> bool {
        let (sentence, start) = (self.sentence, self.matches.start);
        let follows_interest =
            start > 0 && sentence.has_segment(start - 1) && !sentence.has_role(start - 1, Role::Name);
        self.in_digits
            && follows_interest
            && sentence.gap(start) == Gap::Space
            && self.value >= 10.0
            && self.value % 5.0 == 0.0
    }

    fn is_turning(&self) -> bool {
        let Range { start, end } = self.matches;
        let is_ordinal = self.sentence.is(end, Cue::Ordinal) && self.sentence.gap(end) == Gap::None;
        (start > 0 && self.sentence.is(start - 1, Cue::Turns))
            || (is_ordinal && (self.sentence.gap(end + 1) > Gap::Space || self.is_own_ordinal()))
    }

    /// "For her 30th we want…", and not "her 30th marathon".
    fn is_own_ordinal(&self) -> bool {
        let (sentence, Range { start, end }) = (self.sentence, self.matches.clone());
        start > 0
            && (sentence.is_person(start - 1) || sentence.gap(start - 1) == Gap::Apostrophe)
            && (sentence.is(end + 1, Cue::Speaker)
                || sentence.is(end + 1, Cue::And)
                || sentence.is_link(end + 1))
    }

    fn stands_last(&self) -> bool {
        self.sentence.gap(self.matches.end) > Gap::Space || self.sentence.is(self.matches.end, Cue::And)
    }

    fn stands_alone(&self) -> bool {
        self.in_digits
            && self.sentence.gap(self.matches.start) > Gap::Space
            && self.sentence.gap(self.matches.end) > Gap::Space
    }

    fn is_money(&self) -> bool {
        let is_year = (self.cue_before(Cue::Min)
            || (self.cue_before(Cue::About) && self.sentence.is_story()))
            && self.low.is_none()
            && YEAR_NUMBERS.contains(&self.value)
            && self.value % 100.0 != 0.0;
        let Range { start, end } = self.matches;
        let sentence = self.sentence;
        // "Below twenty degrees"
        let has_own_unit = (sentence.is_story() || !self.in_digits)
            && sentence.gap(end) == Gap::Space
            && sentence.is_telling(end)
            && !self.is_in_slang()
            && !self.is_funds();
        // "Came over at nineteen"
        let is_far_from_cue =
            !self.in_digits && self.cue_before(Cue::Min) && !sentence.is(start - 1, Cue::Min);
        let is_count = self.value < SMALLEST_BUDGET
            || has_own_unit
            || is_far_from_cue
            || is_year
            || self.has_age_unit()
            || (!self.stands_last() && self.sentence.has_segment(self.matches.end) && !self.is_in_slang());
        self.value <= limits::AMOUNT
            && (self.currency.is_some()
                || self.cue_before(Cue::Budget)
                || (!self.in_digits && self.value >= 1000.0 && self.stands_last())
                || (self.has_price_cue() && !is_count))
    }

    fn add_to(&self, budget: &mut StatedBudget) {
        let has = |cue| self.cue_before(cue) || self.cue_after(cue);
        let has_tilde = self.sentence.text[..self.sentence.token(self.matches.start).span.start]
            .trim_end()
            .ends_with(['~', '≈']);
        // "More than 50 I can't spend"
        let following = (self.matches.end..self.sentence.len())
            .take(CUE_REACH)
            .take_while(|&at| self.sentence.gap(at) <= Gap::Space && !self.sentence.is(at, Cue::Contrast));
        let is_negated = self.leading().chain(following).any(|at| self.sentence.is(at, Cue::Negation));
        let (min, max) = if self.low.is_some() {
            (self.low, Some(self.value))
        } else if has(Cue::Min) && !has(Cue::Max) && !has(Cue::About) && !is_negated {
            (Some(self.value), None)
        } else if (has(Cue::About) || has_tilde) && !has(Cue::Max) {
            (None, Some((self.value * ABOUT_FACTOR).round().min(limits::AMOUNT)))
        } else {
            (None, Some(self.value))
        };
        // What was said first stands: a later price is usually that of something else.
        (budget.min, budget.max) = (budget.min.or(min), budget.max.or(max));
        budget.currency = budget.currency.take().or(self.currency.clone());
    }
}
