//! Turns a product's findings into its ranking data: whom it suits, and how good a gift it is.

use giftgenius_catalog::{ConceptTag, Entry, Listing, Platform, Source, Tag, Traits, content_hash};
use giftgenius_contract::{Delivery, Gender, limits};
use giftgenius_language::{Cue, Gap, Match, Token};

use super::audience::ADULT_AGE;
use super::context::root;
use super::finding::Finding;
use super::texts::Texts;
use super::{audience, dedication, event};
use crate::product::{Notes, Product};
use crate::vocabulary::{Concept, Language, Nature, Rule, Vocabulary};

/// How many years a toy marked "3+" is likely to last.
const YEARS_OF_PLAY: u8 = 5;
/// The part of a product's appeal that comes from its kind. The rest is its segment's, in case the kind was mistaken.
const KIND_SHARE: f32 = 0.75;

/// The ranking data that the product's own text settles. `findings` must be all of them, however weak.
pub(crate) fn listing(
    product: &Product,
    texts: &Texts,
    findings: &[Finding],
    concepts: &[ConceptTag],
    vocabulary: &Vocabulary,
    language: &Language,
    platform: Option<Platform>,
) -> Listing {
    let nature_of = |finding: &Finding| &vocabulary.natures[usize::from(finding.segment)];
    let firm = || findings.iter().filter(|finding| finding.confidence >= Tag::FIRM);
    let main = firm().next();
    let known = || {
        let firm = concepts.iter().filter(|tag| tag.is_firm);
        firm.map(|tag| &language.knowledge.concepts[usize::from(tag.concept)])
    };
    let nature = &refined(main.map_or(Nature::UNKNOWN, |main| *nature_of(main)), known().next());

    let worded_ages = audience::worded_ages(texts);
    let is_for_play = worded_ages.is_some()
        || names(texts, Cue::Toy)
        || firm()
            .any(|finding| nature_of(finding).imitates || vocabulary.taxonomy[finding.segment].for_children);
    let is_in = |family| {
        let family = vocabulary.taxonomy.find(family);
        firm().any(|finding| {
            family.is_some_and(|family| vocabulary.taxonomy.is_within(finding.segment, family))
        })
    };
    let is_game = is_in("games");
    let childish =
        firm().find(|finding| finding.confidence >= 0.6 && vocabulary.taxonomy[finding.segment].for_children);
    let usual_ages =
        worded_ages.unwrap_or(childish.filter(|_| !nature.imitates).map_or(nature, nature_of).ages);
    // The "10-12 years" of a whisky are its own.
    let stated_ages = audience::stated_ages(texts, is_for_play || is_game)
        .filter(|(youngest, _)| nature.rule != Some(Rule::Alcohol) || *youngest >= ADULT_AGE);
    let stated_ages = stated_ages.map(|(youngest, oldest)| {
        let outgrown = if is_for_play && youngest < 9 { youngest + YEARS_OF_PLAY } else { limits::AGE };
        (youngest, oldest.unwrap_or(outgrown.max(usual_ages.1.min(youngest + 2 * YEARS_OF_PLAY))))
    });
    // An expansion's title often names only its theme, and its description the ages of its players.
    let games = vocabulary.taxonomy.find("games");
    let mentions_games = findings
        .iter()
        .any(|finding| games.is_some_and(|games| vocabulary.taxonomy.is_within(finding.segment, games)));
    let may_be_game =
        mentions_games || main.is_none_or(|main| main.confidence < Tag::FIRM) || stated_ages.is_some();
    let ages = stated_ages.unwrap_or(usual_ages);
    let stated_gender = audience::stated_gender(texts);
    let gender = stated_gender.or(nature.gender).or_else(|| known().find_map(|concept| concept.gender));

    let falls_under =
        |rule| findings.iter().any(|finding| nature_of(finding).rule == Some(rule) && breaks(rule, finding));
    let is_adult = product.adult || falls_under(Rule::Adult);
    // A hamper's wine is named only in its description. A toy kitchen's knife is of wood.
    let is_mentioned = |rule| {
        !is_for_play
            && findings
                .iter()
                .any(|finding| nature_of(finding).rule == Some(rule) && finding.source == Source::Description)
    };
    let is_restricted = [Rule::Alcohol, Rule::Blade, Rule::Tobacco]
        .into_iter()
        .any(|rule| falls_under(rule) || is_mentioned(rule));
    let is_marked_adult = texts.description.matches.iter().any(|found| found.is(Cue::AdultsOnly))
        || audience::says_18_plus(texts);
    // Print-on-demand shops untick Shopify's "requires shipping" on shirts and mugs, to ship them free.
    let is_surely_physical = platform == Some(Platform::Shopify) && nature.carrier;
    let is_digital = match product.delivery {
        Some(Delivery::Digital) if !is_surely_physical => true,
        Some(Delivery::Physical) => false,
        _ => texts.states(Cue::Digital),
    };
    let traits = Traits::NONE
        .with(Traits::DIGITAL, is_digital)
        .with(Traits::FOR_FEMALE, gender == Some(Gender::Female))
        .with(Traits::FOR_MALE, gender == Some(Gender::Male))
        .with(Traits::GENDER_STATED, stated_gender.is_some())
        .with(Traits::AGE_STATED, stated_ages.or(worded_ages).is_some())
        .with(Traits::SPARE, names(texts, Cue::Spare) || fits_model_years(texts))
        .with(
            Traits::NOT_FOR_MINORS,
            is_restricted
                || is_adult
                || is_marked_adult
                || texts.states(Cue::AdultsOnly)
                || stated_ages.is_some_and(|(youngest, _)| youngest >= ADULT_AGE),
        )
        .with(Traits::INTIMATE, falls_under(Rule::Intimate) || texts.states(Cue::AdultsOnly))
        .with(Traits::ADULT, is_adult)
        .with(Traits::NO_GIFT, is_no_gift(texts, main))
        .with(Traits::EXPANSION, may_be_game && texts.states(Cue::Expansion))
        .with(Traits::ADD_ON, names(texts, Cue::Accessory))
        .with(Traits::NICHE, known().any(|concept| concept.niche))
        .with(Traits::SOLD_AS_GIFT, texts.states(Cue::Gift));

    let is_add_on = main.is_some_and(|main| main.source != Source::Kind) && names(texts, Cue::Accessory);
    let is_filed_as_supplies =
        texts.leaves().flat_map(|leaf| &leaf.matches).any(|found| found.is(Cue::Supplies));
    let appeal = if is_filed_as_supplies { 0.0 } else { nature.appeal } * if is_add_on { 0.6 } else { 1.0 }
        + if texts.states(Cue::Gift) { 0.2 } else { 0.0 };
    let kind = main
        .filter(|main| main.source == Source::Kind)
        .map_or(0, |main| (content_hash(root(&main.words).as_bytes(), 0) % 255) as u8 + 1);
    let appeal = (appeal.min(1.0) * 20.0).round() as u8;
    let entry = Entry { traits, ages, appeal, boost: Entry::NO_BOOST, kind, ..Entry::default() };
    let bears_words = nature.carrier || main.is_none() || is_in("home_decor") || is_in("celebrations");
    Listing {
        entry: product.notes.as_ref().map_or(entry, |notes| with_notes(entry, notes)),
        dedication: dedication::dedication(texts, bears_words),
        ends: event::ends(texts, &language.months),
        ..Listing::default()
    }
}

/// What is known of a kind of product is more exact than what is usual in its segment.
fn refined(nature: Nature, kind: Option<&Concept>) -> Nature {
    let Some(kind) = kind.filter(|kind| !kind.is.is_empty()) else { return nature };
    Nature {
        appeal: kind
            .appeal
            .map_or(nature.appeal, |own| own * KIND_SHARE + nature.appeal * (1.0 - KIND_SHARE)),
        ages: kind.age.unwrap_or(nature.ages),
        gender: kind.gender.or(nature.gender),
        ..nature
    }
}

/// Notes only ever tighten a rule.
fn with_notes(entry: Entry, notes: &Notes) -> Entry {
    let youngest =
        notes.youngest.filter(|youngest| *youngest > entry.ages.0 && !entry.traits.any(Traits::AGE_STATED));
    let traits = (entry.traits.with(Traits::NOTED, true))
        .with(Traits::NO_GIFT, notes.is_no_gift)
        .with(Traits::NOT_FOR_MINORS, notes.youngest.is_some_and(|youngest| youngest >= ADULT_AGE));
    Entry {
        traits,
        ages: youngest.map_or(entry.ages, |youngest| (youngest, entry.ages.1.max(youngest))),
        ..entry
    }
}

/// "Gift Wrapping" is no gift. "Mug with Gift Wrapping" is one, and so is "Tote | Donation to a Shelter".
fn is_no_gift(texts: &Texts, main: Option<&Finding>) -> bool {
    let title = &texts.title;
    let ends_name = |found: &&Match| found.is(Cue::Tail) || title.token(found).gap >= Gap::Dash;
    let name_end = title
        .matches
        .iter()
        .skip(1)
        .find(ends_name)
        .map_or(title.text.len(), |found| title.span(found).start);
    let noun = main.filter(|main| main.source == Source::Kind).and_then(|main| title.text.find(&main.words));
    let says_so = |found: &Match| {
        let start = title.span(found).start;
        let is_the_noun =
            |noun: usize| if texts.head_last { noun <= start && start < name_end } else { start <= noun };
        found.is(Cue::NoGift) && noun.is_none_or(is_the_noun)
    };
    title.matches.iter().any(says_so)
        || texts.leaves().any(|leaf| matches!(&leaf.matches[..], [only] if only.is(Cue::NoGift)))
}

/// Whether a finding is enough to apply a rule. These err on the side of caution, far below a firm tag.
fn breaks(rule: Rule, finding: &Finding) -> bool {
    match (rule, finding.source) {
        // A picture of an axe cuts nobody, but a beer slogan is still not for a child.
        (Rule::Blade, Source::Motif) => false,
        (Rule::Adult, Source::Description) => finding.confidence >= 0.3,
        (_, Source::Description) => finding.confidence >= 0.42,
        _ => finding.confidence >= 0.3,
    }
}

/// "1998-2011" in a title lists the vehicles or machines that a part fits.
fn fits_model_years(texts: &Texts) -> bool {
    let year = |token: &Token| token.spelling.parse::<u16>().ok().filter(|year| (1970..2100).contains(year));
    // A diary or a football shirt spans two years at most.
    texts.title.tokens.windows(2).any(|pair| {
        pair[1].gap == Gap::Hyphen
            && year(&pair[0]).zip(year(&pair[1])).is_some_and(|(from, to)| to > from + 1)
    }) && texts.title.matches.iter().any(|found| found.is(Cue::Tail))
}

/// Whether the title has such a word, other than in what merely comes with the product.
fn names(texts: &Texts, cue: Cue) -> bool {
    let title = &texts.title;
    let mut in_tail = false;
    title.matches.iter().any(|found| {
        in_tail = found.is(Cue::Tail) || (in_tail && title.token(found).gap < Gap::Dash);
        found.is(cue) && !in_tail
    })
}
