//! How a product stands to the recipient and the occasion, whatever was wished for.

use giftgenius_catalog::{Dedication, Entry, LAST_TOY_AGE, Traits};
use giftgenius_contract::{Gender, Occasion, Relationship};

use super::query::Query;
use crate::session::Person;

/// Up to this age a person wants things made for children.
const LAST_CHILD_AGE: u8 = 11;
const LAST_BABY_AGE: u8 = 3;
/// Up to this age a child who likes cooking wants a toy kitchen, and no pan.
const LAST_PRESCHOOL_AGE: u8 = 5;

/// How a product's dedication stands to the request.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Meant {
    /// It has none of this sort.
    ForAny,
    ForThis,
    /// The request does not say.
    Perhaps,
    ForAnother,
}

pub(super) fn occasion_meant(dedication: &Dedication, query: &Query) -> Meant {
    use Occasion as O;
    let Query { occasion, milestone, .. } = *query;
    let own = query.ceremony.as_deref().unwrap_or(occasion.id());
    // `confirmation` stands for `confirmation_catholic` too.
    let is_own = |id: &String| id.starts_with(own) || own.starts_with(id.as_str());
    let is_kin = |id: &String| {
        matches!(
            (occasion, O::from_id(id)),
            (O::NewYear | O::SecretSanta, Some(O::Christmas))
                | (O::Christmas, Some(O::NewYear | O::SecretSanta))
                | (O::Anniversary, Some(O::Valentines))
                | (O::Retirement, Some(O::Farewell | O::ThankYou))
                | (O::Farewell, Some(O::ThankYou))
        )
    };
    match () {
        () if dedication.occasions.is_empty() => Meant::ForAny,
        () if dedication.number.is_some_and(|own| Some(own) != milestone) => Meant::ForAnother,
        () if dedication.occasions.iter().any(is_own) => Meant::ForThis,
        () if dedication.occasions.iter().all(is_kin) => Meant::ForAny,
        () if own == O::Other.id() && dedication.occasions != [Dedication::MOURNING] => Meant::Perhaps,
        () => Meant::ForAnother,
    }
}

/// Whether it is only for events that a shopper would have mentioned, such as a wedding. Anyone has a birthday.
pub(super) fn is_for_rare_event(dedication: &Dedication) -> bool {
    use Occasion as O;
    let is_common = |id: &String| {
        matches!(O::from_id(id), Some(O::Birthday | O::Christmas | O::NewYear | O::SecretSanta | O::ThankYou))
    };
    !dedication.occasions.iter().any(is_common)
}

/// The recipient's gender, as stated or as the day implies.
pub(super) fn gender(query: &Query) -> Option<Gender> {
    query.person.gender.or(match query.occasion {
        Occasion::MothersDay | Occasion::WomensDay => Some(Gender::Female),
        Occasion::FathersDay => Some(Gender::Male),
        _ => None,
    })
}

pub(super) fn person_meant(dedication: &Dedication, person: Person, occasion: Occasion) -> Meant {
    use Relationship as R;
    let by_occasion = [(Occasion::MothersDay, R::Mother), (Occasion::FathersDay, R::Father)];
    let implied =
        by_occasion.into_iter().find(|(day, _)| *day == occasion).map(|(_, relationship)| relationship);
    let theirs = [person.relationship.filter(|known| *known != R::Other), implied];
    let named = || dedication.relationships.iter().filter_map(|id| R::from_id(id));
    // A wife may well be a mother, and anyone a friend or a teacher.
    let may_be = |named: R| {
        let is_same_gender = named.gender().zip(person.gender).is_none_or(|(own, theirs)| own == theirs);
        let is_parent = matches!(named, R::Mother | R::Father | R::Parent);
        is_same_gender
            && match person.relationship {
                None | Some(R::Other | R::Parent | R::Grandparent | R::Sibling | R::Child | R::Relative) => {
                    true
                }
                Some(theirs) => {
                    named.gender().is_none()
                        || (is_parent && (theirs.is_romantic() || occasion == Occasion::NewBaby))
                }
            }
    };
    match () {
        () if dedication.relationships.is_empty() => Meant::ForAny,
        () if named().any(|named| theirs.contains(&Some(named))) => Meant::ForThis,
        () if named().any(may_be) => Meant::Perhaps,
        () => Meant::ForAnother,
    }
}

/// From 0 to 1: how far the recipient is from the ages that a product is for.
pub(super) fn wrong_age(entry: &Entry, person: Person, asked_for_such: bool) -> f32 {
    let (youngest, oldest) = entry.ages;
    let is_childrens = oldest <= LAST_TOY_AGE;
    match person.age {
        // An adult who is said to like baby things or dolls has a reason to.
        Some(age) if age > LAST_TOY_AGE && is_childrens && asked_for_such => 0.0,
        Some(age) if (youngest..=oldest).contains(&age) => {
            let is_made_for_them = is_childrens || entry.traits.any(Traits::AGE_STATED) || asked_for_such;
            if age <= LAST_CHILD_AGE && youngest > 3 && !is_made_for_them { 0.2 } else { 0.0 }
        }
        Some(age) if age.abs_diff(age.clamp(youngest, oldest.max(youngest))) <= 2 => 0.35,
        Some(age) if age < youngest && !is_childrens => 0.7,
        Some(_) => 1.0,
        None if !is_childrens => {
            0.6 * f32::from(
                person.relationship.is_some_and(|relationship| oldest < likely_youngest(relationship)),
            )
        }
        None if asked_for_such => 0.0,
        None => match person.relationship {
            // Whoever shops for a baby says so.
            Some(relationship) if relationship.is_younger() => 0.5 * f32::from(oldest <= LAST_BABY_AGE),
            Some(relationship) if relationship.youngest_age() > 0 => 1.0,
            _ => 0.3,
        },
    }
}

/// Few who get a gift from such a relative are younger.
fn likely_youngest(relationship: Relationship) -> u8 {
    use Relationship as R;
    match relationship {
        R::Grandmother | R::Grandfather | R::Grandparent => 60,
        R::Mother | R::Father | R::Parent | R::Aunt | R::Uncle => 42,
        other => other.youngest_age(),
    }
}

pub(super) fn is_for_small_children(entry: &Entry) -> bool {
    entry.traits.any(Traits::AGE_STATED) && entry.ages.1 <= LAST_PRESCHOOL_AGE + 2
}

pub(super) fn is_beyond_child(entry: &Entry, person: Person) -> bool {
    let is_for_anyone = entry.ages.1 > LAST_TOY_AGE && !entry.traits.any(Traits::AGE_STATED);
    person.age.is_some_and(|age| {
        (age <= LAST_CHILD_AGE && age + 2 < entry.ages.0) || (age <= LAST_PRESCHOOL_AGE && is_for_anyone)
    })
}

pub(super) fn is_made_for_age(entry: &Entry, person: Person) -> bool {
    let is_theirs = |age: u8| age <= LAST_TOY_AGE && (entry.ages.0..=entry.ages.1).contains(&age);
    person.age.is_some_and(is_theirs)
        && (entry.ages.1 <= LAST_TOY_AGE || entry.traits.any(Traits::AGE_STATED))
}
