//! Each line of `requests/*.txt` is a request, `=>`, and everything that should be understood from it.

use giftgenius_contract::output::Profile;
use serde::Deserialize;
use serde_json::json;

use crate::language_folders::languages;
use crate::shop::{Shop, product};

fn facts(profile: &Profile) -> Vec<String> {
    let mut facts: Vec<String> = profile.interests.iter().map(|interest| interest.id.clone()).collect();
    facts.extend(profile.keywords.iter().map(|keyword| format!("'{keyword}'")));
    facts.extend(profile.avoid.iter().map(|avoided| format!("-{avoided}")));
    facts.extend(profile.recipient.relationship.iter().map(|relationship| format!("@{relationship}")));
    facts.extend(profile.recipient.age.map(|age| format!("age {age}")));
    facts.extend(profile.occasion.iter().map(|occasion| format!("#{occasion}")));
    facts.extend(
        profile.budget.iter().map(|budget| format!("{}..{} {}", budget.min, budget.max, budget.currency)),
    );
    facts.sort();
    facts
}

fn misread(shop: &Shop, language: &str) -> Vec<String> {
    let file = format!("tests/engine/requests/{language}.txt");
    let Ok(cases) = std::fs::read_to_string(&file) else {
        return vec![format!("tools-wasm/{file} is missing")];
    };
    let mut wrong = Vec::new();
    for (text, expected) in
        cases.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(" =>"))
    {
        let mut expected: Vec<_> =
            expected.split(',').map(str::trim).filter(|fact| !fact.is_empty()).collect();
        expected.sort_unstable();
        let profile =
            Profile::deserialize(shop.call("profile_to_segments", &json!({ "description": text }))).unwrap();
        if facts(&profile) != expected || profile.locale != language {
            wrong.push(format!(
                "{text}\n  expected {}\n  got      {} in {}",
                expected.join(", "),
                facts(&profile).join(", "),
                profile.locale
            ));
        }
    }
    wrong
}

#[test]
fn requests_are_understood_in_every_language() {
    let settings = format!("rates = {{ EUR = 1, RUB = 100 }}\nshop.languages = {:?}", languages());
    let shop = Shop::new(vec![crate::shop::product("Thing", 500)], &settings);
    let wrong: Vec<_> = languages().iter().flat_map(|language| misread(&shop, language)).collect();
    assert!(wrong.is_empty(), "{} wrong:\n{}", wrong.len(), wrong.join("\n"));
}

fn profile(arguments: &serde_json::Value) -> serde_json::Value {
    Shop::of(&["Thing"]).call("profile_to_segments", arguments)
}

#[test]
fn football_follows_the_region() {
    let first = |locale| {
        profile(&json!({"description": "he loves football", "locale": locale}))["segments"][0].clone()
    };
    assert_eq!(
        [first("en"), first("en-GB"), first("en-US")],
        ["football_fan", "football_fan", "american_football"]
    );
}

#[test]
fn american_football_is_football_too() {
    let found = profile(&json!({"description": "he loves football", "locale": "en-US"}));
    assert_eq!(found["segments"], json!(["american_football", "football_fan", "sports"]));
}

#[test]
fn segments_include_their_parents_after_the_matches() {
    assert_eq!(
        profile(&json!({"description": "plays on his PlayStation"}))["segments"],
        json!(["console_gaming", "gamer", "games"])
    );
}

#[test]
fn a_given_locale_sets_the_answer_s_language_and_not_the_text_s() {
    let found = profile(&json!({"description": "Mein Vater angelt sehr gern", "locale": "it"}));
    assert_eq!(
        (&found["interests"][0]["id"], &found["interests"][0]["label"], &found["locale"]),
        (&json!("fishing"), &json!("Pesca"), &json!("it"))
    );
}

#[test]
fn arguments_win_over_the_description_and_near_misses_are_resolved() {
    let found = profile(
        &json!({"description": "my son, 9", "age": 30, "relationship": "Schwester", "interests": ["soccer", "tech", "Zorblax"]}),
    );
    assert_eq!(found["recipient"], json!({"age": 30, "gender": "female", "relationship": "sister"}));
    assert_eq!(
        (&found["segments"], &found["keywords"]),
        (&json!(["football_fan", "tech", "sports"]), &json!(["Zorblax"]))
    );
}

#[test]
fn gender_comes_from_the_person_and_not_from_the_giver() {
    let gender = |text| profile(&json!({ "description": text }))["recipient"]["gender"].clone();
    assert_eq!(
        [
            gender("für meine Kollegin"),
            gender("my cousin, he is shy"),
            gender("I'm a guy buying for my aunt")
        ],
        ["female", "male", "female"]
    );
}

#[test]
fn with_little_to_go_on_it_asks_a_useful_question() {
    let found = profile(&json!({"relationship": "nephew"}));
    assert_eq!(found["segments"], json!(["general"]));
    assert_eq!(found["followUps"][1], "How old are they?");
    assert!(found["followUps"][0].as_str().unwrap().contains("enjoy"));
}

#[test]
fn to_own_the_base_game_rules_out_no_other_game_and_the_list_goes_on() {
    let shop = Shop::of(&["Harbours Board Game", "Harbours Seafarers Game", "Meadow Card Game"]);
    let avoided = |text| shop.call("profile_to_segments", &json!({ "description": text }))["avoid"].clone();
    assert_eq!(avoided("my brother loves Harbours and already owns the base game"), json!(["base game"]));
    assert_eq!(
        avoided("he loves Harbours but already has the base game and Seafarers"),
        json!(["base game", "Seafarers"])
    );
}

#[test]
fn a_pets_age_is_not_its_owners() {
    let shop = Shop::new(vec![product("Dog Bowl", 30)], "shop.languages = ['de', 'es']");
    let age = |description| {
        shop.call("profile_to_segments", &json!({ "description": description }))["recipient"]["age"].as_u64()
    };
    for (description, expected) in [
        ("For my sister, her dog is 14 years old and she adores him", None),
        ("For my friend. Her 14 year old cat just died", None),
        ("para mi amiga, su perrito de 14 años murió", None),
        ("Meine Freundin, ihr Hund ist 14 Jahre alt", None),
        ("my aunt is 61 and her dog is 14", Some(61)),
        ("my niece who loves dogs is 14 years old", Some(14)),
        ("my son has a dog and is 8 years old", Some(8)),
        ("my niece with the dog is 14 years old", Some(14)),
        ("Mein Sohn mit Hund ist 9 Jahre alt", Some(9)),
        ("a 10 year old cat themed gift", Some(10)),
        ("my niece, a cat for 9 year olds", Some(9)),
        ("my daughter with a cat, 9", Some(9)),
        ("a 9 year old cat lover", Some(9)),
        ("my 8 year old dog mad niece", Some(8)),
        ("girl 7 years old cat and unicorn stuff", Some(7)),
        ("boy 7 years old dogs and trains", Some(7)),
    ] {
        assert_eq!(age(description), expected, "{description}");
    }
}
