//! `recommend_gifts`

use giftgenius_catalog::{Traits, age_key, key_of};
use giftgenius_contract::input::RecommendInput;
use giftgenius_contract::validate::quoted;
use giftgenius_contract::{Occasion, ToolError, ToolResult, limits};
use giftgenius_language::{Cue, Match, SegmentId, Taxonomy, Tolerance, tokenize};

use super::filters::Filters;
use super::list::Search;
use super::profile::assumed_segment;
use crate::lists::extend_new;
use crate::loaded::{Halt, LoadedCatalog};
use crate::rank::{Anchor, Model, Query, Rules};
use crate::search::{Request, Searcher, Wish, WishKind, stated_segments};
use crate::session::{Person, PriceRange, Session, answer_locale};

/// More interests than this say nothing more.
const MOST_SEGMENTS: usize = 24;

pub(crate) fn recommend(
    catalog: &LoadedCatalog,
    model: &Model,
    input: &RecommendInput,
    now: i64,
) -> Result<ToolResult, Halt> {
    recommendation(catalog, input, now)?.answer(model)
}

/// Resolves the arguments and looks their words up.
pub(crate) fn recommendation<'a>(
    catalog: &'a LoadedCatalog,
    input: &RecommendInput,
    now: i64,
) -> Result<Search<'a>, Halt> {
    let mut session = Session::new(catalog, answer_locale(Some(&input.locale), &catalog.manifest)?)?;
    let budget = session.price_range(&input.budget)?;
    let Interests { segments, keywords, unknown } = resolve_segments(&mut session, input)?;
    let mut stated = stated_segments(&segments, session.taxonomy());
    stated.truncate(MOST_SEGMENTS);
    let occasion = session.occasion(&input.occasion)?;
    let ceremony = (occasion == Occasion::Other).then(|| ceremony(&session, input)).flatten();
    let person = session.person(&input.recipient)?;
    let filters = Filters {
        avoid: &input.avoid,
        exclude_ids: &input.exclude_ids,
        delivery: input.delivery,
        country: input.country.as_deref(),
        arrive_by: input.arrive_by.as_deref(),
        now,
    };

    let mut requests = filters.requests(&session);
    requests.extend(worded(WishKind::Wanted, &input.wanted));
    requests.extend(worded(WishKind::Liked, &keywords));
    requests.extend(worded(WishKind::Quality, &input.qualities));
    // Toys for a child are what is assumed when nothing is known, and no wish.
    let assumed =
        assumed_segment(person, occasion, session.taxonomy()).filter(|assumed| stated == [*assumed]);
    let kind = if assumed.is_some() { WishKind::Context } else { WishKind::Liked };
    requests.extend(stated.iter().map(|&segment| Request::Segment(kind, segment)));
    let is_open = keywords.is_empty()
        && input.wanted.is_empty()
        && (stated.is_empty() || assumed.is_some() || !input.context.is_empty());
    requests.extend(occasion_request(input, occasion, ceremony.as_deref(), is_open));
    requests.extend(person_request(person).filter(|_| is_open));
    requests.extend(worded(WishKind::Context, &input.context));
    let wishes = Searcher { session: &session, widening: Some(&stated) }.search(&requests)?;
    let (avoided, mut wishes): (Vec<_>, Vec<_>) =
        wishes.into_iter().partition(|wish| wish.kind == WishKind::Avoided);
    drop_repeats(&mut wishes);
    bind_initials(&mut wishes);
    let is_found = |wish: &Wish| wish.terms.iter().any(|term| term.reaches_something(session.index));
    if let Some(given) = unknown.filter(|_| segments.is_empty() && !wishes.iter().any(is_found)) {
        let problem = format!(
            "has {}, which is neither a segment nor in any product's text. Get ids from profile_to_segments, or use: {}.",
            quoted(given),
            catalog.manifest.segments.join(", ")
        );
        return Err(ToolError::invalid("segments", &problem).into());
    }

    let mut asked = stated.clone();
    let wanted = wishes.iter().filter(|wish| wish.kind == WishKind::Wanted).flat_map(|wish| &wish.terms);
    extend_new(&mut asked, wanted.flat_map(|term| term.segments.clone()));
    let (mut rules, applied) = filters.apply(&mut session, avoided, person, &asked)?;
    admit_what_was_asked(&session, &wishes, &mut rules);
    let is_named_by_shop = wishes
        .iter()
        .filter(|wish| is_stated(wish))
        .flat_map(|wish| &wish.terms)
        .any(|term| term.text.is_prominent());
    let query = Query {
        allows_general: (stated.is_empty() && segments.contains(&Taxonomy::GENERAL) && !is_named_by_shop)
            || (input.fallback && !wishes.iter().any(is_stated)),
        allows_repeats: input.fallback || !input.wanted.is_empty(),
        wishes,
        rules,
        person,
        occasion,
        ceremony,
        milestone: milestone(input, occasion, person),
        budget,
        anchor: anchor(budget, &session),
        limit: input.limit.unwrap_or(limits::DEFAULT_ITEMS).into(),
        now,
    };
    Ok(Search { session, query, applied, segments: stated, original: None, may_fall_back: input.fallback })
}

fn is_stated(wish: &Wish) -> bool {
    matches!(wish.kind, WishKind::Wanted | WishKind::Liked)
}

struct Interests<'i> {
    segments: Vec<SegmentId>,
    /// With any plain words that came in `segments`.
    keywords: Vec<String>,
    /// The first of those that leads to no segment.
    unknown: Option<&'i str>,
}

fn resolve_segments<'i>(session: &mut Session, input: &'i RecommendInput) -> Result<Interests<'i>, Halt> {
    let (mut segments, mut keywords, mut unknown) = (Vec::new(), input.keywords.clone(), None);
    for given in &input.segments {
        let (meant, mut words) = session.segments("segments", given)?;
        if meant.is_empty() {
            session
                .notes
                .push(format!("{} in `segments` is no segment, and was used as a keyword.", quoted(given)));
            words = vec![given.replace('_', " ")];
            unknown = unknown.or(Some(given.as_str()));
        }
        extend_new(&mut segments, meant);
        keywords.append(&mut words);
    }
    Ok(Interests { segments, keywords, unknown })
}

fn worded(kind: WishKind, phrases: &[String]) -> impl Iterator<Item = Request> {
    let mut unique = Vec::new();
    extend_new(
        &mut unique,
        phrases.iter().map(|words| words.trim().to_owned()).filter(|words| !words.is_empty()),
    );
    unique.into_iter().map(move |words| Request::Words(kind, words))
}

/// Nearly anything suits a birthday, so beside a wish it is not worth a download.
fn occasion_request(
    input: &RecommendInput,
    occasion: Occasion,
    ceremony: Option<&str>,
    is_open: bool,
) -> Option<Request> {
    let is_plain_words = Occasion::from_id(&input.occasion).is_none();
    let words = input
        .milestone
        .as_ref()
        .or(Some(&input.occasion).filter(|_| is_plain_words))
        .cloned()
        .unwrap_or_default();
    let keys = Vec::from_iter((occasion != Occasion::Other).then(|| occasion.id()).or(ceremony).map(key_of));
    let is_telling = !(keys.is_empty() && words.is_empty()) && (is_open || occasion != Occasion::Birthday);
    is_telling.then_some(Request::Keys(WishKind::Occasion, keys, words))
}

/// The vocabulary's id for an occasion that the tools have none for, such as a first communion.
fn ceremony(session: &Session, input: &RecommendInput) -> Option<String> {
    let tokens = tokenize(input.milestone.as_deref().unwrap_or(&input.occasion));
    let found = session.lexicon.read(&tokens, Tolerance::Stems);
    found.iter().find_map(Match::occasion).map(str::to_owned)
}

fn person_request(person: Person) -> Option<Request> {
    let keys =
        [person.relationship.map(|relationship| key_of(relationship.id())), person.age.and_then(age_key)];
    let keys: Vec<String> = keys.into_iter().flatten().collect();
    (!keys.is_empty()).then_some(Request::Keys(WishKind::Person, keys, String::new()))
}

/// A segment that the shopper's own words lead to is no wish of its own: it only widens them.
fn drop_repeats(wishes: &mut Vec<Wish>) {
    let worded = wishes
        .iter()
        .filter(|wish| (is_stated(wish) || wish.kind == WishKind::Context) && !wish.words.is_empty());
    let widening: Vec<SegmentId> =
        worded.flat_map(|wish| &wish.terms).flat_map(|term| term.segments.clone()).collect();
    wishes.retain(|wish| {
        let is_bare_segment = wish.kind == WishKind::Liked && wish.words.is_empty();
        !(wish.terms.is_empty()
            || is_bare_segment && wish.terms[0].segments.iter().all(|segment| widening.contains(segment)))
    });
}

/// In a shop that has a "letter M" pendant, the "letter" of a "letter L" one is no half of that wish.
fn bind_initials(wishes: &mut [Wish]) {
    for at in 1..wishes.len() {
        let [label, initial] = &mut wishes[at - 1..=at] else { continue };
        let is_initial =
            initial.words.chars().count() == 1 && [label.kind, initial.kind] == [WishKind::Quality; 2];
        if let ([label], [initial], true) = (&mut label.terms[..], &initial.terms[..], is_initial) {
            let has_initial = |product: u32| initial.text.hit(product).is_some();
            if label.text.hits.iter().any(|hit| has_initial(hit.product)) {
                label.text.hits.retain(|hit| has_initial(hit.product));
            }
        }
    }
}

/// A spare part, an expansion, or a thing made for some day or relative is welcome to whoever asks for one.
fn admit_what_was_asked(session: &Session, wishes: &[Wish], rules: &mut Rules) {
    for wish in wishes.iter().filter(|wish| is_stated(wish) || wish.kind == WishKind::Quality) {
        let tokens = tokenize(&wish.words);
        let words = tokens
            .iter()
            .map(|token| session.lexicon.alone(&session.lexicon.analyse(&token.spelling, Tolerance::Stems)));
        for found in words.chain(session.lexicon.read(&tokens, Tolerance::Stems)) {
            rules.admit(
                Traits::NONE
                    .with(Traits::SPARE, found.is(Cue::Spare))
                    .with(Traits::EXPANSION, found.is(Cue::Expansion)),
            );
            rules.asked_dedications.extend(found.occasion().or(found.relationship()).map(str::to_owned));
        }
    }
}

fn milestone(input: &RecommendInput, occasion: Occasion, person: Person) -> Option<u8> {
    let words = tokenize(input.milestone.as_deref().unwrap_or(&input.occasion));
    let number = words.iter().find_map(|token| token.spelling.parse().ok());
    number.or(person.age.filter(|_| matches!(occasion, Occasion::Birthday | Occasion::Other)))
}

pub(super) fn anchor(budget: PriceRange, session: &Session) -> Anchor {
    let prices = session.index.prices;
    // A limit at the dearest gift is what a caller passes when the shopper set none.
    let is_open = budget.max >= prices.dearest
        && (budget.max - prices.dearest < prices.dearest / 50 + 1 || budget.max / 10 > prices.dearest);
    if is_open { Anchor::Typical(prices.median.max(budget.min)) } else { Anchor::Budget(budget.max) }
}
