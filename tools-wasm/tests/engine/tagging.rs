//! What products are taken for, from their text alone.

use giftgenius_compiler::Product;
use giftgenius_contract::Delivery;
use serde_json::json;

use crate::shop::{Shop, described, ids, matches, product};

/// Each title, a segment that it must be in, and one that it must not.
fn check(locale: &str, cases: &[(&str, &str, &str)]) {
    let shop = Shop::new(
        cases.iter().map(|(title, ..)| product(title, 30)).collect(),
        &format!("shop.locale = '{locale}'"),
    );
    let wrong = cases.iter().filter_map(|(title, right, wrong)| {
        let segments = shop.segments_of(title);
        let is_in = |id: &str| segments.iter().any(|segment| segment == id);
        (!is_in(right) || is_in(wrong))
            .then(|| format!("{title}: {segments:?}, wanted {right} and not {wrong}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn an_english_title_is_what_its_last_noun_says() {
    check(
        "en",
        &[
            ("Oak Coffee Table", "tables", "coffee"),
            ("Silver Tennis Bracelet", "bracelets", "tennis"),
            ("Wine Red Velvet Dress", "dresses", "wine"),
            ("Chocolate Leather Boots", "boots", "chocolate"),
            ("Frying Pan with Spatula", "cookware", "kitchen_tools"),
            ("Organic Cotton Scarf", "scarves", "piano"),
            ("Plush Velvet Sofa", "sofas", "plush_toys"),
            ("Largemouth Bass Crankbait Lure", "fishing", "guitar"),
            ("ZORVEX 12-Pc Wrench Set, Metric - Gift for Men, Dad", "diy", "fashion"),
            ("Dry Dog Food Chicken & Vegetables", "dogs", "vegetables"),
            ("Squeaky Rope Toy for Dogs", "dogs", "toys"),
        ],
    );
}

#[test]
fn other_languages_find_their_own_head_noun() {
    check(
        "de",
        &[
            ("Edelstahlbratpfanne mit Deckel", "cookware", "hardware"),
            ("Schokoladenbrauner Wollschal", "scarves", "chocolate"),
        ],
    );
    check(
        "it",
        &[
            ("Tazza con cucchiaino per caffè", "mugs", "kitchen_tools"),
            ("Canna da pesca telescopica", "fishing", "fruit"),
        ],
    );
    check(
        "ru",
        &[
            ("Сковорода чугунная с лопаткой", "cookware", "kitchen_tools"),
            ("Футболка хлопковая", "shirts", "football_fan"),
        ],
    );
}

#[test]
fn an_english_name_in_a_german_shop_is_still_understood() {
    check("de", &[("Stainless Steel Garlic Press", "kitchen_tools", "hardware")]);
}

#[test]
fn the_real_thing_beats_its_picture_its_toy_and_its_mention() {
    let shop = Shop::new(
        vec![
            product("Guitar Print T-Shirt", 30),
            product("Acoustic Guitar", 30),
            product("Toy Guitar for Toddlers", 30),
            described("Walnut Side Table", "Room for a lamp, or lean your guitar against it."),
        ],
        "",
    );
    let list = shop.suggest("my husband plays guitar");
    assert_eq!(ids(&list), ["Acoustic Guitar", "Guitar Print T-Shirt", "Walnut Side Table"]);
    assert!(!matches(&list).contains(&"Walnut Side Table"));
}

#[test]
fn a_shop_s_category_tags_what_the_title_does_not_name() {
    let shelved = |title, category: &str| Product { categories: vec![category.into()], ..product(title, 30) };
    let shop = Shop::new(
        vec![
            shelved("Harbourmaster", "Toys & Games > Board Games"),
            shelved("Vexel 3", "Clothing, Shoes & Jewelry"),
        ],
        "",
    );
    assert_eq!(shop.segments_of("Harbourmaster"), ["board_games", "games"]);
    assert_eq!(shop.segments_of("Vexel 3"), [""; 0]);
}

#[test]
fn a_description_names_a_product_whose_title_does_not() {
    let shop = Shop::new(vec![described("The Aldous", "A cast iron teapot for loose leaf tea.")], "");
    assert_eq!(shop.segments_of("The Aldous")[0], "tea");
}

#[test]
fn boilerplate_tags_nothing_and_matches_no_keyword() {
    let footer = "We are a family of anglers who love fly fishing and Quorvath.";
    let products = ["Vexel", "Norrin", "Tavish", "Umber", "Ostrel"]
        .map(|name| described(&format!("{name} | Kayak Corner"), &format!("Made in {name}. {footer}")));
    let shop = Shop::new(products.into(), "");
    assert_eq!(shop.segments_of("Vexel | Kayak Corner"), [""; 0]);
    assert_eq!(shop.recommend(&json!({"segments": ["fishing"], "keywords": ["Quorvath"]})).items, []);
}

#[test]
fn a_brand_s_name_is_not_what_it_sells() {
    let branded = Product { brand: Some("Tea Collection".into()), ..product("Tea Collection Wrap", 30) };
    assert!(!Shop::new(vec![branded], "").segments_of("Tea Collection Wrap").contains(&"tea".to_owned()));
}

#[test]
fn a_shirt_that_shopify_does_not_ship_is_still_no_download() {
    let unshipped = |title| Product { delivery: Some(Delivery::Digital), ..product(title, 30) };
    let shop =
        Shop::new(vec![unshipped("Band T-Shirt"), unshipped("Guitar Lessons")], "shop.platform = 'shopify'");
    assert_eq!(
        ids(&shop.recommend(&json!({"segments": ["shirts", "guitar"], "delivery": "digital"}))),
        ["Guitar Lessons"]
    );
}

#[test]
fn girls_in_a_song_s_name_do_not_make_a_child_s_shirt() {
    let shop = Shop::of(&["Vexel Tour Heartsick Girls Sweatshirt", "Rainbow Sweatshirt for Girls"]);
    assert_eq!(ids(&shop.suggest("my wife loves sweatshirts")), ["Vexel Tour Heartsick Girls Sweatshirt"]);
}

#[test]
fn packaging_and_what_a_thing_is_free_of_are_not_what_it_is() {
    check("en", &[("Jasmine Tea, Bag of 50 Sachets", "tea", "bags")]);
    let shop = Shop::new(vec![product("Parfumvrij Handcrème", 30)], "shop.locale = 'nl'");
    assert!(!shop.segments_of("Parfumvrij Handcrème").contains(&"fragrance".to_owned()));
}

#[test]
fn a_compound_says_whom_and_what_day_a_product_is_for() {
    let titles = ["Damenuhr Milano", "Herrenuhr Oslo", "Schiebebox Hochzeit"];
    let shop = Shop::new(titles.iter().map(|title| product(title, 30)).collect(), "shop.locale = 'de'");
    assert_eq!(ids(&shop.suggest("Etwas zum Geburtstag für meinen Opa")), ["Herrenuhr Oslo"]);
    assert_eq!(ids(&shop.suggest("Ich suche eine Damenuhr")), ["Damenuhr Milano"]);
}

#[test]
fn a_product_suits_all_the_ages_of_its_tags() {
    let tagged = |title, tags: &[&str]| Product {
        tags: tags.iter().map(|tag| (*tag).into()).collect(),
        ..product(title, 30)
    };
    let shop = Shop::new(
        vec![
            tagged("Muslin Swaddle", &["12-24 months", "0-3 months"]),
            tagged("Cat Board Game", &["8-10 years", "10-14 years", "over 18 years"]),
        ],
        "",
    );
    assert_eq!(ids(&shop.suggest("a swaddle for a newborn")), ["Muslin Swaddle"]);
    assert_eq!(ids(&shop.suggest("my wife is 30 and loves cats")), ["Cat Board Game"]);
    assert!(!ids(&shop.suggest("my son is 4 and loves cats")).contains(&"Cat Board Game"));
    let cellar = Shop::new(vec![tagged("Single Malt Whisky", &["10-12 years"])], "");
    assert_eq!(ids(&cellar.suggest("for my dad, who is 60")), ["Single Malt Whisky"]);
}
