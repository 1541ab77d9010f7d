//! `profile_to_segments`

use giftgenius_contract::input::ProfileInput;
use giftgenius_contract::output::Profile;
use giftgenius_contract::{Budget, Occasion, Recipient, Relationship, ToolError, ToolResult, limits};
use giftgenius_language::{Locale, SegmentId, Taxonomy};
use serde_json::json;

use crate::keywords::search_all;
use crate::rank::stated_segments;
use crate::request::{Person, PriceRange, Session, locale_or_shop_s, parse_locale, push_new, rate_of};
use crate::store::{Halt, Store};
use crate::understand::{Interests, Keyword, Kind, StatedBudget, Understanding, understand};

/// More interests than this say nothing more, and their parents must still fit into `recommend_gifts`.
const MOST_INTERESTS: usize = 16;
const MOST_FOLLOW_UPS: usize = 2;

pub(crate) fn profile(store: &Store, input: &ProfileInput) -> Result<ToolResult, Halt> {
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
    let assumed = locale_or_shop_s(input.locale.as_deref(), &store.manifest)?;
    let description = input.description.as_deref().filter(|_| !is_blank(&input.description));
    // With no description, the interests are read together only to detect their language.
    let text = description.map_or_else(|| input.interests.join(", "), str::to_owned);
    let preferred = [assumed.language.as_str(), &store.manifest.languages[0]];
    let read =
        understand(store, store.index()?, &text, Kind::Description, &preferred, assumed.region.as_deref())?;
    let detected =
        if read.language == assumed.language { assumed.clone() } else { Locale::of(&read.language) };
    let mut session = Session::new(store, given_locale.unwrap_or(detected))?;
    let mut read = if description.is_some() { read } else { Understanding::default() };

    for interest in &input.interests {
        match session.taxonomy().find(interest) {
            Some(segment) => read.interests.liked.push(segment),
            None => read.interests.merge(session.read(interest, Kind::Interest)?.interests),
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
    let profile = assemble(&session, &read, person)?;
    Ok(ToolResult::new(describe(&profile), &profile))
}

fn assemble(session: &Session, read: &Understanding, person: Person) -> Result<Profile, Halt> {
    let taxonomy = session.taxonomy();
    let (liked, avoided, avoided_words) = reconcile(&read.interests, taxonomy);
    let keywords = useful_keywords(session, &read.interests.keywords, &avoided_words)?;
    let knows_nothing = liked.is_empty() && keywords.is_empty();
    let implied = match person.age {
        Some(0..=1) => taxonomy.find("baby"),
        Some(2..=11) => taxonomy.find("toys"),
        _ if read.occasion == Some(Occasion::NewBaby) => taxonomy.find("baby"),
        _ => None,
    };
    let implied = implied.filter(|segment| !avoided.contains(segment) && keywords.is_empty());
    let interests = if liked.is_empty() { Vec::from_iter(implied) } else { liked };
    let general = [Taxonomy::GENERAL];
    let mut segments = taxonomy.ids_with_ancestors(if interests.is_empty() { &general } else { &interests });
    segments.truncate(limits::TERMS);
    let avoid = session.labelled_all(&avoided, &avoided_words);
    let open_budget = PriceRange { min: 0, max: session.store.price_level().dearest }
        .budget(&session.store.manifest.currency);
    Ok(Profile {
        segments,
        avoid: avoid.iter().map(|avoided| avoided.id.clone()).collect(),
        keywords,
        recipient: person.into(),
        budget: read.budget.as_ref().map(|stated| complete_budget(session, stated, &open_budget)),
        open_budget,
        occasion: read.occasion.map(|occasion| occasion.id().to_owned()),
        delivery: read.delivery,
        locale: session.locale.to_string(),
        follow_ups: follow_ups(session, read, person, &interests, knows_nothing),
        interests: session.labelled_all(&interests, &[]),
        avoided: avoid,
    })
}

/// Settles likes against dislikes: the liked segments, the avoided ones, and the avoided words.
fn reconcile(interests: &Interests, taxonomy: &Taxonomy) -> (Vec<SegmentId>, Vec<SegmentId>, Vec<String>) {
    let (mut liked, mut avoided, mut words) = (Vec::new(), Vec::new(), Vec::new());
    for &segment in &interests.liked {
        // A parent goes before its child, which is how `recommend_gifts` knows that it was stated.
        let first_child =
            liked.iter().position(|&other: &SegmentId| taxonomy[other].ancestors.contains(&segment));
        if !liked.contains(&segment) && liked.len() < MOST_INTERESTS {
            liked.insert(first_child.unwrap_or(liked.len()), segment);
        }
    }
    for (segment, named_by) in &interests.disliked {
        // Someone who loves coffee and hates espresso has not ruled out the segment.
        if liked.iter().any(|&other| taxonomy.is_within(other, *segment)) {
            words.extend(named_by.clone());
        } else {
            push_new(&mut avoided, *segment);
        }
    }
    let mut unique_words = Vec::new();
    for word in
        words.iter().chain(&interests.disliked_words).filter(|word| word.chars().count() <= limits::TERM)
    {
        push_new(&mut unique_words, word.clone());
    }
    avoided.truncate(limits::TERMS / 2);
    unique_words.truncate(limits::TERMS / 2);
    (stated_segments(&liked, taxonomy), avoided, unique_words)
}

/// Names, and those ordinary words that this shop has in a title.
fn useful_keywords(session: &Session, keywords: &[Keyword], avoided: &[String]) -> Result<Vec<String>, Halt> {
    let usable = |keyword: &&Keyword| {
        keyword.words.chars().count() <= limits::TERM && !avoided.contains(&keyword.words)
    };
    let keywords: Vec<_> = keywords.iter().filter(usable).take(MOST_INTERESTS).collect();
    let ordinary = keywords.iter().map(|keyword| if keyword.is_name { "" } else { keyword.words.as_str() });
    let found = search_all(&ordinary.collect::<Vec<_>>(), session)?;
    let mut useful = Vec::new();
    for (keyword, found) in keywords.into_iter().zip(found) {
        if keyword.is_name || found.hits.iter().any(|hit| hit.prominent) {
            push_new(&mut useful, keyword.words.clone());
        }
    }
    Ok(useful)
}

fn complete_budget(session: &Session, stated: &StatedBudget, open: &Budget) -> Budget {
    let currency = stated.currency.clone().unwrap_or_else(|| open.currency.clone());
    let dearest = match rate_of(&session.store.manifest, &currency) {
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
            taxonomy[*child].parents.contains(&broad) && !session.index.tagged(*child).is_empty()
        };
        let mut children: Vec<_> = taxonomy.ids().filter(stocked).collect();
        giftgenius_language::sort_by_key(&mut children, |&child| {
            std::cmp::Reverse(session.index.tagged(child).len())
        });
        let examples: Vec<_> =
            children.iter().take(3).map(|&child| messages.quote(session.label(child))).collect();
        (taxonomy[broad].apart && examples.len() > 1).then(|| {
            messages.say("ask_which", &[("label", session.label(broad)), ("examples", &examples.join(", "))])
        })
    };
    let ask = |is_open: bool, key| is_open.then(|| messages.say(key, &[]));
    let questions = [
        ask(knows_nothing, "ask_interests"),
        ask(may_be_child && person.age.is_none(), "ask_age"),
        interests.iter().find_map(narrow_down),
        ask(read.budget.is_none(), "ask_budget"),
        ask(knows_nothing && read.occasion.is_none(), "ask_occasion"),
    ];
    questions.into_iter().flatten().take(MOST_FOLLOW_UPS).collect()
}

/// The next call's arguments, ready to send.
fn describe(profile: &Profile) -> String {
    let mut arguments = json!({
        "segments": profile.segments,
        "avoid": profile.avoid,
        "keywords": profile.keywords,
        "recipient": profile.recipient,
        "budget": profile.budget.as_ref().unwrap_or(&profile.open_budget),
        "occasion": profile.occasion.as_deref().unwrap_or("other"),
        "locale": profile.locale,
    });
    if let Some(delivery) = profile.delivery {
        arguments["delivery"] = json!(delivery);
    }
    let mut text = format!("Call recommend_gifts with: {arguments}");
    if !profile.follow_ups.is_empty() {
        text = format!("{text}\nYou could also ask: {}", profile.follow_ups.join(" "));
    }
    text
}
