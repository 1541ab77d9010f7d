use giftgenius_compiler::{Price, Product, Sale, Variant};
use giftgenius_contract::output::{Fit, Recommendations};
use giftgenius_tools::Step;
use serde::Deserialize;
use serde_json::json;

use crate::shop::{NOW, Shop, described, ids, product, request, sorted_ids, variant};

const FISHING: [&str; 6] = [
    "Spinning Reel",
    "Tackle Box",
    "Fishing Rod",
    "Fly Fishing Vest",
    "Landing Net for Fishing",
    "Crankbait Kit",
];

#[test]
fn each_interest_shows_even_when_one_has_weaker_gifts() {
    let shop = Shop::of(&[&FISHING[..], &["Chess Piece Socks"]].concat());
    let list = shop.recommend(&json!({"segments": ["fishing", "chess"]}));
    assert!(list.items.len() == 5 && ids(&list).contains(&"Chess Piece Socks"), "{:?}", ids(&list));
}

#[test]
fn the_most_specific_segment_wins_over_the_parents_it_brings() {
    let shop = Shop::of(&["Tennis Racket", "Golf Putter", "Baseball Bat"]);
    assert_eq!(
        ids(&shop.recommend(&json!({"segments": ["tennis", "racket_sports", "sports"]}))),
        ["Tennis Racket"]
    );
    assert_eq!(shop.recommend(&json!({"segments": ["sports"]})).items.len(), 3);
}

#[test]
fn a_list_is_never_padded_and_a_related_idea_says_so() {
    let list = Shop::of(&["Fishing Rod", "Camping Tent", "Silk Scarf", "Teapot"])
        .recommend(&json!({"segments": ["fishing"]}));
    assert_eq!(ids(&list), ["Fishing Rod", "Camping Tent"]);
    let related = &list.items[1];
    assert!(
        related.fit == Fit::Related
            && related.score < 0.5
            && related.reason.starts_with("Not an exact match")
    );
}

#[test]
fn colours_and_sizes_of_one_gift_appear_once() {
    let shop = Shop::of(&[
        "Alpine Wool Scarf - Red",
        "Alpine Wool Scarf - Navy",
        "Alpine Wool Scarf (Large, Green)",
        "Silk Scarf",
    ]);
    let list = shop.recommend(&json!({"segments": ["scarves"]}));
    assert_eq!((list.items.len(), list.meta.total_candidates, list.meta.has_more), (2, 2, false));
    assert_eq!(
        ids(&shop.recommend(&json!({"segments": ["scarves"], "excludeIds": ["Alpine Wool Scarf - Red"]}))),
        ["Silk Scarf"]
    );
    let similar = Recommendations::deserialize(
        shop.call("similar_gifts", &json!({"giftId": "Alpine Wool Scarf - Red"})),
    )
    .unwrap();
    assert_eq!(ids(&similar), ["Silk Scarf"]);
}

#[test]
fn spare_parts_and_trifles_come_after_real_gifts() {
    let shop = Shop::new(
        vec![
            product("Replacement Filter for Espresso Machine", 40),
            product("Coffee Scoop", 2),
            product("Coffee Grinder", 40),
        ],
        "",
    );
    assert_eq!(
        ids(&shop.recommend(&json!({"segments": ["coffee"]})))[..2],
        ["Coffee Grinder", "Coffee Scoop"]
    );
}

#[test]
fn age_gender_and_season_decide_between_equal_matches() {
    let first = |titles: &[&str], text| Shop::of(titles).suggest(text).items[0].id.clone();
    let puzzles = ["Jigsaw Puzzle, Ages 3-5", "Harbour Jigsaw Puzzle, Ages 12+"];
    assert_eq!(
        [first(&puzzles, "likes jigsaws, 4 years old"), first(&puzzles, "likes jigsaws, 40 years old")],
        puzzles
    );
    let shoes = ["Men's Trail Running Shoes", "Women's Road Running Shoes"];
    assert_eq!([first(&shoes, "my brother is a runner"), first(&shoes, "my sister is a runner")], shoes);
    assert_eq!(
        first(&["Christmas Candle", "Beeswax Candle"], "likes candles, for her birthday"),
        "Beeswax Candle"
    );
}

#[test]
fn a_name_is_found_across_scripts_and_inflections_and_whole_before_in_pieces() {
    let shop = Shop::of(&["Torvald Kvestrin Poster", "Kvestrin Mug with Torvald Lid", "Кружка с Морвенной"]);
    let matches = |keyword| {
        let list = shop.recommend(&json!({ "keywords": [keyword] }));
        list.items.into_iter().filter(|item| item.fit == Fit::Direct).map(|item| item.id).collect::<Vec<_>>()
    };
    assert_eq!(matches("torvald kvestrin")[0], "Torvald Kvestrin Poster");
    assert_eq!(matches("Торвальда Квестрина")[0], "Torvald Kvestrin Poster");
    assert_eq!(matches("Морвенна"), ["Кружка с Морвенной"]);
    assert_eq!(matches("Morvenna"), ["Кружка с Морвенной"]);
}

#[test]
fn a_known_name_leads_its_segment() {
    let shop = Shop::of(&["Star Trek Poster", "Star Wars Poster", "Alien Spaceship Sci-Fi Lamp"]);
    assert_eq!(shop.suggest("he loves Star Wars").items[0].id, "Star Wars Poster");
    assert_eq!(shop.suggest("он обожает Звёздные войны").items[0].id, "Star Wars Poster");
}

#[test]
fn general_gifts_are_varied_and_do_not_pass_for_matches() {
    let shop = Shop::of(&[
        "Soy Candle",
        "Beeswax Candle",
        "Fig Candle",
        "Chocolate Truffles",
        "Wool Scarf",
        "HDMI Cable",
        "Wood Screws",
    ]);
    let list = shop.recommend(&json!({"limit": 3}));
    assert_eq!(sorted_ids(&list).iter().filter(|id| id.contains("Candle")).count(), 1, "{:?}", ids(&list));
    assert!(ids(&list).contains(&"Chocolate Truffles") && ids(&list).contains(&"Wool Scarf"));
    assert!(list.items.iter().all(|item| item.fit == Fit::General && item.score <= 0.5));
}

#[test]
fn the_price_is_that_of_the_cheapest_variant_inside_the_budget() {
    let sold_out = Variant { available: false, ..variant("s", 2200) };
    let rod = Product {
        variants: vec![variant("xs", 1000), sold_out, variant("m", 2500), variant("l", 3000)],
        ..product("Fishing Rod", 1)
    };
    let list = Shop::new(vec![rod], "")
        .recommend(&json!({"segments": ["fishing"], "budget": {"min": 20, "max": 50, "currency": "USD"}}));
    assert_eq!((list.items[0].variant_id.as_str(), list.items[0].price.to_minor()), ("m", 2500));
}

#[test]
fn a_sale_counts_only_while_it_is_on() {
    let price =
        Price { regular: 6000, sale: Some(Sale { price: 4000, from: Some(NOW), until: Some(NOW + 10) }) };
    let shop = Shop::new(
        vec![Product {
            variants: vec![Variant { price, ..variant("only", 0) }],
            ..product("Fishing Rod", 1)
        }],
        "",
    );
    let offered =
        |now| match shop.step_at("recommend_gifts", &request(&json!({"segments": ["fishing"]})), now).0 {
            Step::Done(result) => result.structured_content["items"][0]["price"]["amount"].as_f64(),
            step => panic!("{step:?}"),
        };
    assert_eq!([NOW - 1, NOW, NOW + 9, NOW + 10].map(offered), [None, Some(40.0), Some(40.0), None]);
}

#[test]
fn a_shop_can_pin_boost_exclude_and_retag() {
    let with = |settings: &str| {
        let products = [
            product("Fishing Rod", 40),
            product("Tackle Box", 5),
            product("Teapot", 30),
            product("Vexel", 30),
        ];
        let list = Shop::new(products.into(), settings).recommend(&json!({"segments": ["fishing"]}));
        list.items.into_iter().map(|item| item.id).collect::<Vec<_>>()
    };
    assert_eq!(with(""), ["Fishing Rod", "Tackle Box"]);
    assert_eq!(with("products.pin = ['Tackle Box', 'Teapot']"), ["Tackle Box", "Fishing Rod"]);
    assert_eq!(with("products.boost = { 'Tackle Box' = 2 }"), ["Tackle Box", "Fishing Rod"]);
    assert_eq!(with("products.exclude = ['Fishing Rod']"), ["Tackle Box"]);
    let mut retagged = with("products.tags = { Vexel = ['fishing'], 'Fishing Rod' = ['tea'] }");
    retagged.sort();
    assert_eq!(retagged, ["Tackle Box", "Vexel"]);
}

#[test]
fn a_shop_can_add_its_own_segments_and_words() {
    let settings = "[segments.kubb]\nin = 'games'\n[words.en.kubb]\nlabel = 'Kubb'\nlikes = 'viking chess'\nthings = 'kubb baton'";
    let shop = Shop::new(vec![product("Birch Kubb Batons", 30), product("Chess Set", 30)], settings);
    let list = shop.suggest("she plays viking chess");
    assert_eq!(ids(&list), ["Birch Kubb Batons"]);
    assert_eq!(list.items[0].reason, "For someone who is into Kubb: its name says “Birch Kubb Batons”.");
}

#[test]
fn a_gift_with_no_segment_still_has_alternatives() {
    let shop = Shop::new(
        vec![described("Vexel Norrin", ""), described("Vexel Tavish", ""), described("Umber Ostrel", "")],
        "",
    );
    let similar =
        Recommendations::deserialize(shop.call("similar_gifts", &json!({"giftId": "Vexel Norrin"}))).unwrap();
    assert_eq!(ids(&similar), ["Vexel Tavish"]);
}

#[test]
fn a_dislike_narrower_than_a_segment_holds_across_languages() {
    let english = Shop::of(&["Celluloid Guitar Picks", "Guitar Capo", "Leather Wallet", "Cork Wallet"]);
    assert_eq!(ids(&english.suggest("suona la chitarra, ma ha già troppi plettri")), ["Guitar Capo"]);
    assert_eq!(ids(&english.suggest("Er braucht einen Geldbeutel, aber bitte kein Leder")), ["Cork Wallet"]);
    let german = Shop::new(
        vec![product("Geldbeutel aus Leder", 30), product("Geldbeutel aus Kork", 30)],
        "shop.locale = 'de'",
    );
    assert_eq!(ids(&german.suggest("he needs a wallet, but no leather")), ["Geldbeutel aus Kork"]);
}

#[test]
fn a_number_that_names_a_product_makes_no_near_duplicate() {
    let shop = Shop::of(&[
        "Velora Perfume No. 7",
        "Velora Perfume No. 12",
        "Wool Scarf 150 cm",
        "Wool Scarf 180 cm",
    ]);
    assert_eq!(shop.recommend(&json!({})).items.len(), 3);
}
