//! Long posts, and texts that are typed like a search.

use serde_json::{Value, json};

use crate::shop::{Shop, ids, product};

fn profile(shop: &Shop, description: &str) -> Value {
    shop.call("profile_to_segments", &json!({ "description": description }))
}

const PADDING: &str =
    "I have been going round the shops for a whole week now, and I am none the wiser for any of it.";

#[test]
fn the_recipient_is_whom_the_story_keeps_talking_about() {
    let text = format!(
        "{PADDING} I swim most days and my kids each have a bike. My uncle is the hard one. He has a shed, and my \
         husband once lent him a drill. He loves fishing, and he goes out before dawn."
    );
    let profile = profile(&Shop::of(&["Fishing Rod", "Bike Bell"]), &text);
    assert_eq!(
        (&profile["recipient"]["relationship"], &profile["segments"][0]),
        (&json!("uncle"), &json!("fishing"))
    );
}

#[test]
fn what_comes_before_the_recipient_or_belongs_to_others_is_no_wish() {
    let shop = Shop::of(&["Coffee Grinder", "Chess Set", "Silk Scarf", "Watercolour Paint Set"]);
    let text = format!(
        "Greetings from a coffee drinker. {PADDING} It is for my niece. For her brother we found a chess set and he \
         still loves it. Nadia's mother is giving her scarves. She loves painting."
    );
    let list = shop.suggest(&text);
    assert_eq!(ids(&list), ["Watercolour Paint Set"]);
    assert_eq!(profile(&shop, &text)["avoid"], json!(["scarves"]));
}

#[test]
fn a_story_s_other_numbers_are_no_budget() {
    let shop = Shop::of(&["Wool Blanket"]);
    for remark in [
        "She shivers when it drops below twenty degrees.",
        "She came over at nineteen.",
        "Her husband finds anything over $20 a waste.",
    ] {
        let budget =
            &profile(&shop, &format!("It is for my aunt. {PADDING} {remark} We have $80."))["budget"];
        assert_eq!((&budget["min"], &budget["max"]), (&json!(0.0), &json!(80.0)), "{remark}");
    }
}

#[test]
fn a_text_that_opens_like_a_search_names_the_wanted_thing() {
    let shop = Shop::of(&["White Linen Dress", "Men's Plain T-Shirt", "Walnut Flimbox", "Teapot"]);
    for (text, wanted) in [
        ("white summer dress max 90", json!(["dress"])),
        ("men's t-shirt for my boyfriend", json!(["t-shirt"])),
        ("I want to get my wife a teapot", json!(["teapot"])),
        ("flimbox, under 40", json!(["flimbox"])),
    ] {
        assert_eq!(profile(&shop, text)["wanted"], wanted, "{text}");
    }
    assert!(profile(&shop, "Zora, under 40")["wanted"].as_array().is_none_or(Vec::is_empty));
}

#[test]
fn a_compound_of_everyday_words_can_be_the_wanted_thing() {
    let shop = Shop::new(
        vec![product("Faltbox aus Holz", 20), product("Schild zur Hochzeit", 20)],
        "shop.locale = 'de'",
    );
    assert_eq!(ids(&shop.suggest("Faltbox zur Hochzeit, bis 30"))[0], "Faltbox aus Holz");
}

#[test]
fn a_thing_is_not_found_by_its_adjective_alone() {
    let shop = Shop::of(&["Electric Kettle", "Travel Shaver"]);
    assert_eq!(ids(&shop.suggest("an electric shaver")), ["Travel Shaver"]);
}

#[test]
fn a_hobby_s_word_in_another_sense_finds_nothing() {
    assert_eq!(
        ids(&Shop::of(&["Boxing Gloves", "Jewelry Box"]).suggest("he loves boxing")),
        ["Boxing Gloves"]
    );
}

#[test]
fn the_recipient_is_told_from_those_who_give_or_are_only_mentioned() {
    let shop = Shop::of(&["Teapot"]);
    for (text, relationship, occasion) in [
        ("I once baked a cake for my nephew. My daughter turns six on Sunday.", "daughter", "birthday"),
        (
            "My parents are buying the curtains. I want to give my sister a teapot for her housewarming.",
            "sister",
            "housewarming",
        ),
        (
            "In May it was my sister's wedding. Now my boss, after all those years, is retiring.",
            "boss",
            "retirement",
        ),
        ("My brother has no time. Mother's Day is close, and Mum has been so kind.", "mother", "mothers_day"),
    ] {
        let profile = profile(&shop, &format!("{PADDING} {text}"));
        assert_eq!(
            [&profile["recipient"]["relationship"], &profile["occasion"]],
            [relationship, occasion],
            "{text}"
        );
    }
}

#[test]
fn what_the_giver_comes_to_is_wanted_and_what_others_give_is_ruled_out() {
    let shop = Shop::of(&["Wool Cardigan", "Watch", "Summer Dress"]);
    let read = |text| profile(&shop, &format!("It is for my aunt. {PADDING} {text}"));
    let told = read("My parents have chosen a watch. So I'm thinking a big chunky cardigan.");
    assert_eq!([&told["wanted"], &told["avoid"]], [&json!(["cardigan"]), &json!(["watches"])]);
    let changed = read("I thought of a dress, but she is always cold. I want to get her a cardigan.");
    assert_eq!(changed["wanted"], json!(["cardigan"]));
}

#[test]
fn a_year_is_no_budget_and_the_giver_s_age_is_not_the_recipient_s() {
    let text = format!(
        "I'm a 58 year old plumber, and last shopped in about 1990. It is for my niece. {PADDING} No more than $50."
    );
    let profile = profile(&Shop::of(&["Teapot"]), &text);
    assert_eq!([&profile["budget"]["max"], &profile["recipient"]["age"]], [&json!(50.0), &Value::Null]);
}
