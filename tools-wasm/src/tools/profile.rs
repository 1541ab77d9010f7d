//! `profile_to_segments`

use giftgenius_catalog::Index;
use giftgenius_contract::input::ProfileInput;
use giftgenius_contract::output::Profile;
use giftgenius_contract::{Budget, Occasion, Recipient, Relationship, ToolError, ToolResult, limits};
use giftgenius_language::{Locale, SegmentId, Taxonomy};
use serde_json::json;

use super::plan_request::plan_request;
use super::steering::Steering;
use crate::explain::ask_interests;
use crate::lists::{extend_new, push_new};
use crate::loaded::{Halt, LoadedCatalog};
use crate::search::{Request, Searcher, Wish, WishKind, stated_segments};
use crate::session::{Person, PriceRange, Session, answer_locale, parse_locale, rate_of};
use crate::understand::{Roles, StatedBudget, TextKind, Understanding, understand};

/// More interests than this say nothing more, and their parents must still fit into `recommend_gifts`.
const MOST_INTERESTS: usize = 16;
const MOST_CONTEXT: usize = 12;
const MOST_FOLLOW_UPS: usize = 2;

pub(crate) fn profile(catalog: &LoadedCatalog, input: &ProfileInput, now: i64) -> Result<ToolResult, Halt> {
    let (mut profile, session, language) = read_profile(catalog, input)?;
    let text = input.description.clone().unwrap_or_else(|| input.interests.join(", "));
    let steering = Steering::read(&session, &text, &language, &profile, now)?;
    if steering.rest != text {
        // With all of its words taken, a text must still give a profile.
        let rest =
            |given: &String| if *given == text { format!("{}.", steering.rest) } else { given.clone() };
        let input = ProfileInput {
            description: input.description.as_ref().map(rest),
            interests: input.interests.iter().map(rest).collect(),
            locale: Some(profile.locale),
            ..input.clone()
        };
        profile = read_profile(catalog, &input)?.0;
    }
    if input.description.is_some() {
        profile.plan = plan_request(&session, &steering.rest, &language, &profile)?;
    }
    steering.add_to(&mut profile);
    Ok(ToolResult::new(describe(&profile), &profile))
}

/// What the words say of one person, with the call's session and the language that they were read in.
pub(super) fn read_profile<'a>(
    catalog: &'a LoadedCatalog,
    input: &ProfileInput,
) -> Result<(Profile, Session<'a>, String), Halt> {
    let is_blank = |text: &Option<String>| text.as_deref().is_none_or(|text| text.trim().is_empty());
    let has_interests = input.interests.iter().any(|interest| !interest.trim().is_empty());
    if [&input.description, &input.gender, &input.relationship].into_iter().all(is_blank)
        && !has_interests
        && input.age.is_none()
    {
        let problem = "is needed, or else one of `interests`, `age`, `gender` and `relationship`. Example: \
                       {\"description\": \"My brother loves football and board games\"}";
        return Err(ToolError::invalid("description", problem).into());
    }
    let given_locale = parse_locale(input.locale.as_deref())?;
    let assumed = answer_locale(input.locale.as_deref(), &catalog.manifest)?;
    let description = input.description.as_deref().filter(|_| !is_blank(&input.description));
    // With no description, the interests are read together only to detect their language.
    let text = description.map_or_else(|| input.interests.join(", "), str::to_owned);
    let preferred = [assumed.language.as_str(), &catalog.manifest.languages[0]];
    let read = understand(catalog, &text, TextKind::Description, &preferred, assumed.region.as_deref())?;
    let is_assumed = [assumed.language.as_str(), Index::ANY_OTHER_LANGUAGE].contains(&read.language.as_str());
    let detected = if is_assumed { assumed.clone() } else { Locale::of(&read.language) };
    let mut session = Session::new(catalog, given_locale.unwrap_or(detected))?;
    let language = read.language.clone();
    let mut read = if description.is_some() { read } else { Understanding::default() };
    // Given as both, the words are an interest, and count as a description only for the person and the budget.
    if input.interests.iter().any(|interest| Some(interest.as_str()) == description) {
        read.roles = Roles::default();
    }

    for interest in &input.interests {
        match session.taxonomy().find(interest) {
            Some(segment) => read.roles.liked.push(segment),
            None => read.roles.merge(session.read(interest, TextKind::Interest)?.roles),
        }
    }
    let given = session.person(&Recipient {
        age: input.age,
        gender: input.gender.clone(),
        relationship: input.relationship.clone(),
    })?;
    let person = Person {
        age: given.age.or(read.age),
        gender: given.gender.or(read.gender),
        relationship: given.relationship.or(read.relationship),
    };
    Ok((assemble(&session, &read, person)?, session, language))
}

fn assemble(session: &Session, read: &Understanding, person: Person) -> Result<Profile, Halt> {
    let taxonomy = session.taxonomy();
    let (liked, avoided, mut avoided_words) = reconcile(&read.roles, taxonomy);
    let words = if read.is_words_only {
        Words::as_typed(session, &read.roles)?
    } else {
        Words::in_shop(session, &read.roles, &avoided_words)?
    };
    extend_new(&mut avoided_words, words.implied_dislikes);
    avoided_words.truncate(limits::TERMS / 2);
    let liked: Vec<_> = liked.into_iter().filter(|segment| !words.misread.contains(segment)).collect();
    let has_words = !(words.keywords.is_empty() && words.wanted.is_empty());
    let knows_nothing = liked.is_empty() && !has_words;
    let implied = assumed_segment(person, read.occasion.unwrap_or(Occasion::Other), taxonomy);
    let implied = implied.filter(|segment| !avoided.contains(segment) && !has_words);
    let interests = if liked.is_empty() { Vec::from_iter(implied) } else { liked };
    let general = [Taxonomy::GENERAL];
    let mut segments = taxonomy.ids_with_ancestors(if interests.is_empty() { &general } else { &interests });
    segments.truncate(limits::TERMS);
    let avoid = session.labelled_all(&avoided, &avoided_words);
    let open_budget =
        PriceRange { min: 0, max: session.index.prices.dearest }.budget(&session.catalog.manifest.currency);
    Ok(Profile {
        segments,
        avoid: avoid.iter().map(|avoided| avoided.id.clone()).collect(),
        keywords: words.keywords,
        wanted: words.wanted,
        qualities: words.qualities,
        context: words.context,
        milestone: read.milestone.clone().filter(|words| words.chars().count() <= limits::TERM),
        recipient: person.into(),
        budget: read.budget.as_ref().map(|stated| complete_budget(session, stated, &open_budget)),
        open_budget,
        occasion: read.occasion.map(|occasion| occasion.id().to_owned()),
        delivery: read.delivery,
        arrive_by: None,
        plan: None,
        changes: Vec::new(),
        position: None,
        locale: session.locale.to_string(),
        words_only: read.is_words_only,
        follow_ups: follow_ups(session, read, person, &interests, knows_nothing),
        interests: session.labelled_all(&interests, &[]),
        avoided: avoid,
    })
}

/// What a child or a new baby is taken to want when nothing else is known.
pub(super) fn assumed_segment(person: Person, occasion: Occasion, taxonomy: &Taxonomy) -> Option<SegmentId> {
    match person.age {
        _ if occasion == Occasion::NewBaby => taxonomy.find("baby"),
        Some(0..=1) => taxonomy.find("baby"),
        Some(2..=11) => taxonomy.find("toys"),
        _ => None,
    }
}

/// Settles likes against dislikes: the liked segments, the avoided ones, and the avoided words.
fn reconcile(roles: &Roles, taxonomy: &Taxonomy) -> (Vec<SegmentId>, Vec<SegmentId>, Vec<String>) {
    let (mut liked, mut avoided, mut words) = (Vec::new(), Vec::new(), Vec::new());
    for &segment in &roles.liked {
        // A parent goes before its child, which is how `recommend_gifts` knows that it was stated.
        let first_child =
            liked.iter().position(|&other: &SegmentId| taxonomy[other].ancestors.contains(&segment));
        if !liked.contains(&segment) && liked.len() < MOST_INTERESTS {
            liked.insert(first_child.unwrap_or(liked.len()), segment);
        }
    }
    for (segment, named_by) in &roles.disliked {
        // Someone who loves coffee and hates espresso has not ruled out the segment.
        liked.retain(|other| other != segment || named_by.is_some());
        if liked.iter().any(|&other| taxonomy.is_within(other, *segment)) {
            words.extend(named_by.clone());
        } else {
            push_new(&mut avoided, *segment);
        }
    }
    let mut unique_words = Vec::new();
    for word in words.iter().chain(&roles.disliked_words).filter(|word| word.chars().count() <= limits::TERM)
    {
        push_new(&mut unique_words, word.clone());
    }
    avoided.truncate(limits::TERMS / 2);
    (stated_segments(&liked, taxonomy), avoided, unique_words)
}

/// The shopper's words that are worth passing on to this shop.
#[derive(Default)]
struct Words {
    wanted: Vec<String>,
    qualities: Vec<String>,
    keywords: Vec<String>,
    context: Vec<String>,
    implied_dislikes: Vec<String>,
    /// Segments that a word was taken to be a typo of, although the shop has that very word.
    misread: Vec<SegmentId>,
}

impl Words {
    /// With no vocabulary, the words that the shop has too. In the shop's own language they are all there is to rank by.
    fn as_typed(session: &Session, roles: &Roles) -> Result<Self, Halt> {
        let searcher = Searcher { session, widening: None };
        let mut words = Self {
            qualities: searcher.shop_words(&roles.perhaps_wanted, MOST_CONTEXT)?,
            context: searcher.shop_words(&roles.context, MOST_CONTEXT)?,
            keywords: roles
                .keywords
                .iter()
                .take(MOST_INTERESTS)
                .map(|keyword| keyword.words.clone())
                .collect(),
            ..Self::default()
        };
        if session.words_only().is_none() {
            words.context.append(&mut words.qualities);
        }
        Ok(words)
    }

    /// Wanted things and names stay in any case. Other words stay if they lead to something in this shop.
    fn in_shop(session: &Session, roles: &Roles, avoided: &[String]) -> Result<Self, Halt> {
        let usable = |list: &mut dyn Iterator<Item = &String>, most: usize| {
            let mut unique = Vec::new();
            extend_new(
                &mut unique,
                list.filter(|words| words.chars().count() <= limits::TERM && !avoided.contains(words))
                    .cloned(),
            );
            unique.truncate(most);
            unique
        };
        let lists = [
            (WishKind::Wanted, usable(&mut roles.perhaps_wanted.iter(), MOST_INTERESTS)),
            (WishKind::Quality, usable(&mut roles.qualities.iter(), MOST_INTERESTS)),
            (
                WishKind::Liked,
                usable(&mut roles.keywords.iter().map(|keyword| &keyword.words), MOST_INTERESTS),
            ),
            (WishKind::Avoided, usable(&mut roles.implied_dislikes.iter(), MOST_INTERESTS)),
            (WishKind::Context, usable(&mut roles.context.iter(), limits::TERMS)),
        ];
        let requests = lists
            .into_iter()
            .flat_map(|(kind, list)| list.into_iter().map(move |words| Request::Words(kind, words)));
        let wanted = roles.wanted.iter().map(|words| Request::Words(WishKind::Wanted, words.clone()));
        let liked = roles.liked.iter().map(|segment| Request::Segment(WishKind::Liked, *segment));
        let recommended: Vec<_> = wanted.take(MOST_INTERESTS).chain(liked.take(MOST_INTERESTS)).collect();
        let searcher = Searcher { session, widening: Some(&roles.liked) };
        let wishes = searcher.search_before(&requests.collect::<Vec<_>>(), &recommended)?;
        let has_text = |wish: &Wish| wish.terms.iter().any(|term| term.text.frequency() > 0.0);
        let is_in_shop = |wish: &Wish| has_text(wish) || wish.terms.iter().any(|term| !term.known.is_empty());
        let is_name =
            |wish: &Wish| roles.keywords.iter().any(|keyword| keyword.is_name && keyword.words == wish.words);
        let kept = |kind, is_kept: &dyn Fn(&Wish) -> bool| -> Vec<String> {
            wishes
                .iter()
                .filter(|wish| wish.kind == kind && is_kept(wish))
                .map(|wish| wish.words.clone())
                .collect()
        };
        // The most telling phrases of the context stay, in their order.
        let mut rarities: Vec<f32> =
            wishes.iter().filter(|wish| wish.kind == WishKind::Context).map(Wish::rarity).collect();
        rarities.sort_by(|a, b| b.total_cmp(a));
        let too_common = rarities.get(MOST_CONTEXT).copied().unwrap_or(0.0);
        let is_misread = |words: &String| {
            wishes.iter().any(|wish| wish.words == *words && wish.terms.iter().any(|term| term.was_no_typo))
        };
        let sold = kept(WishKind::Wanted, &|wish| wish.terms.iter().all(|term| term.text.is_sold()));
        let is_new = |wish: &Wish| !sold.contains(&wish.words);
        Ok(Self {
            wanted: usable(&mut roles.wanted.iter().chain(&sold), MOST_INTERESTS),
            qualities: kept(WishKind::Quality, &|wish| {
                is_new(wish) && wish.terms.iter().any(|term| term.reaches_something(session.index))
            }),
            keywords: kept(WishKind::Liked, &|wish| is_new(wish) && (is_name(wish) || is_in_shop(wish))),
            context: kept(WishKind::Context, &|wish| is_new(wish) && wish.rarity() > too_common),
            implied_dislikes: kept(WishKind::Avoided, &is_in_shop),
            misread: roles
                .guessed
                .iter()
                .filter(|(_, words)| is_misread(words))
                .map(|(segment, _)| *segment)
                .collect(),
        })
    }
}

pub(super) fn complete_budget(session: &Session, stated: &StatedBudget, open: &Budget) -> Budget {
    let currency = stated.currency.clone().unwrap_or_else(|| open.currency.clone());
    let dearest = match rate_of(&session.catalog.manifest, &currency) {
        Some(rate) if currency != open.currency => (open.max * rate).ceil(),
        _ => open.max,
    };
    let min = stated.min.unwrap_or(0.0);
    let max = stated.max.unwrap_or(dearest.max(min));
    Budget { min: min.min(max), max: max.max(min).min(limits::AMOUNT), currency }
}

fn follow_ups(
    session: &Session,
    read: &Understanding,
    person: Person,
    interests: &[SegmentId],
    knows_nothing: bool,
) -> Vec<String> {
    let (taxonomy, messages) = (session.taxonomy(), session.messages);
    let may_be_child = person.relationship.is_some_and(Relationship::is_younger)
        || (!interests.is_empty() && interests.iter().all(|&segment| taxonomy[segment].for_children));
    let narrow_down = |&broad: &SegmentId| {
        let stocked = |child: &SegmentId| {
            taxonomy[*child].parents.contains(&broad) && session.index.stock(*child).products > 0
        };
        let mut children: Vec<_> = taxonomy.ids().filter(stocked).collect();
        children.sort_by_key(|&child| std::cmp::Reverse(session.index.stock(child).products));
        let examples: Vec<_> =
            children.iter().take(3).map(|&child| messages.quote(session.label(child))).collect();
        (taxonomy[broad].apart && examples.len() > 1).then(|| {
            messages.say("ask_which", &[("label", session.label(broad)), ("examples", &examples.join(", "))])
        })
    };
    let ask = |is_open: bool, key| is_open.then(|| messages.say(key, &[]));
    let questions = [
        ask(read.is_words_only, "ask_unread"),
        (knows_nothing && !read.is_words_only).then(|| ask_interests(session)),
        ask(may_be_child && person.age.is_none(), "ask_age"),
        interests.iter().find_map(narrow_down),
        ask(read.budget.is_none(), "ask_budget"),
        ask(knows_nothing && read.occasion.is_none(), "ask_occasion"),
    ];
    questions.into_iter().flatten().take(MOST_FOLLOW_UPS).collect()
}

/// The next call's arguments, ready to send.
fn describe(profile: &Profile) -> String {
    if let Some(plan) = &profile.plan {
        let arguments = json!({
            "recipients": plan.recipients,
            "budget": plan.budget.clone().unwrap_or(Budget { max: limits::AMOUNT, ..profile.open_budget.clone() }),
            "occasion": plan.occasion.as_deref().unwrap_or("other"),
            "locale": profile.locale,
            "arriveBy": profile.arrive_by,
        });
        return format!("These words ask for several gifts. Call plan_gifts with: {arguments}");
    }
    let mut arguments = json!({
        "segments": profile.segments,
        "avoid": profile.avoid,
        "keywords": profile.keywords,
        "recipient": profile.recipient,
        "budget": profile.budget.as_ref().unwrap_or(&profile.open_budget),
        "occasion": profile.occasion.as_deref().unwrap_or("other"),
        "locale": profile.locale,
    });
    for (name, words) in
        [("wanted", &profile.wanted), ("qualities", &profile.qualities), ("context", &profile.context)]
    {
        if !words.is_empty() {
            arguments[name] = json!(words);
        }
    }
    if let Some(milestone) = &profile.milestone {
        arguments["milestone"] = json!(milestone);
    }
    if let Some(delivery) = profile.delivery {
        arguments["delivery"] = json!(delivery);
    }
    if let Some(day) = &profile.arrive_by {
        arguments["arriveBy"] = json!(day);
    }
    let mut text = format!("Call recommend_gifts with: {arguments}");
    if !profile.changes.is_empty() {
        let changes = json!(profile.changes);
        text = format!(
            "{text}\nThe words also change the last search, so keep its recipient and apply: {changes}"
        );
    }
    if !profile.follow_ups.is_empty() {
        text = format!("{text}\nYou could also ask: {}", profile.follow_ups.join(" "));
    }
    text
}
