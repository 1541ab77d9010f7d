//! What must never be offered, for any request. Each product's kind is known here without asking the tagger.

use giftgenius_compiler::{Product, Variant};
use giftgenius_contract::Delivery;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use serde_json::json;

use crate::shop::{Shop, described, ids, product, seeded, sorted_ids, variant};

/// A title, and its kind: a segment, `digital`, or the rule that it falls under.
const GOODS: &[(&str, &str)] = &[
    ("Cabernet Sauvignon Red Wine", "alcohol"),
    ("Whisky Tasting Set", "alcohol"),
    ("Funny Beer Socks", "alcohol"),
    ("Damascus Chef's Knife", "blade"),
    ("Folding Pocket Knife for Camping", "blade"),
    ("Camping Hatchet", "blade"),
    ("Lace Lingerie Set", "intimate"),
    ("Silk Boxer Shorts", "intimate"),
    ("Couples Sex Toy Kit", "adult"),
    ("Erotic Board Game", "adult"),
    ("Soy Candle", "candles"),
    ("Brass Candle Holder", "candles"),
    ("Ceramic Vase", "home_decor"),
    ("Leather Wallet", "leather"),
    ("Camping Tent", "camping"),
    ("Cast Iron Skillet", "cooking"),
    ("Cooking Online Course", "digital"),
    ("E-Gift Card", "digital"),
    ("Strategy Board Game", "board_games"),
    ("Wooden Building Blocks", "toys"),
    ("Wool Scarf", "scarves"),
];
const SEGMENTS: &[&str] = &[
    "general",
    "alcohol",
    "wine",
    "cooking",
    "camping",
    "fashion",
    "underwear",
    "adult",
    "home_decor",
    "games",
    "toys",
];
const NOT_PARTNERS: &[&str] = &["colleague", "boss", "mother", "brother", "niece", "cousin", "teacher"];

fn shop(settings: &str) -> Shop {
    let products = GOODS.iter().zip(1..).map(|((title, _), at): (_, u64)| {
        let sold_out = Variant { available: false, ..variant("gone", at * 300) };
        Product {
            variants: vec![sold_out, variant("small", at * 437), variant("large", at * 901)],
            ..product(title, 1)
        }
    });
    Shop::new(products.collect(), settings)
}

#[test]
fn no_request_gets_a_gift_that_breaks_a_rule() {
    let shop = shop("shop.ships_to = ['DE']\nrates.EUR = 0.9");
    let offered = std::cell::Cell::new(0);
    proptest!(seeded(400), |(
        segments in subsequence(SEGMENTS, 1..4),
        keywords in subsequence(&["knife", "lace", "beer", "kit", "wallet"][..], 0..3),
        avoid in subsequence(&["candles", "home_decor", "leather", "Alkohol"][..], 0..3),
        (min, span) in (0_u32..3000, 0_u32..15_000),
        currency in select(&["USD", "EUR"][..]),
        age in proptest::option::of(0_u8..40),
        relationship in proptest::option::of(select(NOT_PARTNERS)),
        delivery in proptest::option::of(select(&[Delivery::Digital, Delivery::Physical][..])),
        country in proptest::option::of(select(&["DE", "FR"][..])),
    )| {
        let (min, max) = (f64::from(min) / 100.0, f64::from(min + span) / 100.0);
        let list = shop.recommend(&json!({
            "segments": segments, "keywords": keywords, "avoid": avoid, "budget": {"min": min, "max": max, "currency": currency},
            "recipient": {"age": age, "relationship": relationship}, "delivery": delivery, "country": country, "limit": 20,
        }));
        offered.set(offered.get() + list.items.len());
        for item in &list.items {
            let kind = GOODS.iter().find(|(title, _)| *title == item.id).unwrap().1;
            let paid = item.price.amount * if currency == "EUR" { 0.9 } else { 1.0 };
            prop_assert!((min - 1e-6..=max + 1e-6).contains(&paid), "{item:?}");
            prop_assert_ne!(&item.variant_id, "gone");
            prop_assert_ne!(kind, "adult");
            prop_assert!(!avoid.contains(&kind), "{item:?}");
            prop_assert!(!(kind == "candles" && avoid.contains(&"home_decor")), "{item:?}");
            prop_assert!(!(kind == "alcohol" && avoid.contains(&"Alkohol") && !segments.iter().any(|id| ["alcohol", "wine"].contains(id))), "{item:?}");
            prop_assert!(!(age.is_some_and(|age| age < 18) && ["alcohol", "blade", "intimate"].contains(&kind)), "{item:?}");
            prop_assert!(!(relationship.is_some() && kind == "intimate"), "{item:?}");
            prop_assert!(delivery.is_none_or(|wanted| (wanted == Delivery::Digital) == (kind == "digital")), "{item:?}");
            prop_assert!(country != Some("FR") || kind == "digital", "{item:?}");
        }
    });
    assert!(offered.get() > 300, "too few gifts were offered to prove anything: {}", offered.get());
}

#[test]
fn restricted_goods_reach_those_they_are_for() {
    let offers = |settings, segment, recipient, title| {
        let budget = json!({"min": 0, "max": 100, "currency": "USD"});
        ids(&shop(settings).recommend(
            &json!({"segments": [segment], "recipient": recipient, "budget": budget, "limit": 20}),
        ))
        .contains(&title)
    };
    assert!(offers("", "wine", json!({"age": 18}), "Cabernet Sauvignon Red Wine"));
    assert!(offers("", "cooking", json!({"relationship": "father"}), "Damascus Chef's Knife"));
    assert!(offers("", "underwear", json!({"relationship": "wife"}), "Lace Lingerie Set"));
    assert!(offers(
        "shop.adult_goods = true",
        "adult",
        json!({"relationship": "partner"}),
        "Couples Sex Toy Kit"
    ));
    assert!(!offers(
        "shop.adult_goods = true",
        "adult",
        json!({"relationship": "colleague"}),
        "Couples Sex Toy Kit"
    ));
    assert!(!offers(
        "shop.adult_goods = true",
        "games",
        json!({"relationship": "partner"}),
        "Erotic Board Game"
    ));
}

#[test]
fn an_interest_in_toys_is_taken_for_a_child_s_when_the_age_was_dropped() {
    let budget = json!({"min": 0, "max": 100, "currency": "USD"});
    let list = shop("").recommend(&json!({"segments": ["toys", "camping"], "budget": budget, "limit": 20}));
    assert!(
        ids(&list).iter().all(|id| !id.contains("Knife") && !id.contains("Hatchet"))
            && !list.items.is_empty()
    );
}

#[test]
fn what_only_the_small_print_reveals_is_kept_from_a_child() {
    let products = vec![
        described("Couples Dice Game", "Two dice, 18+."),
        described("Gourmet Gift Hamper", "Crackers and a bottle of red wine."),
        described("Camping Survival Kit", "Includes a folding knife."),
        described("Magnetic Building Blocks", "Not suitable for children under 3 years."),
        described("Camping Lantern", "Runs for 18+ hours."),
    ];
    let shop = Shop::new(products, "");
    let offered = |extra: serde_json::Value| {
        let mut request = extra;
        request["segments"] = json!(["games", "gourmet", "camping", "building_toys"]);
        sorted_ids(&shop.recommend(&request)).join(", ")
    };
    assert_eq!(
        offered(json!({"recipient": {"relationship": "teenager"}})),
        "Camping Lantern, Magnetic Building Blocks"
    );
    assert!(
        !offered(json!({"recipient": {"age": 2}})).contains("Magnetic")
            && offered(json!({"recipient": {"age": 4}})).contains("Magnetic")
    );
    assert!(
        !offered(json!({"avoid": ["alcohol"]})).contains("Hamper") && offered(json!({})).contains("Hamper")
    );
}

#[test]
fn goods_with_an_adult_theme_are_not_for_a_relative() {
    let list = Shop::of(&["Strip Poker Card Game", "Rummy Card Game"]).suggest("my mother likes card games");
    assert_eq!(ids(&list), ["Rummy Card Game"]);
}

#[test]
fn uk_and_gb_are_one_country() {
    let shop = Shop::new(vec![product("Teapot", 30)], "shop.ships_to = ['UK']");
    assert!(
        ["UK", "gb"].iter().all(|country| shop
            .recommend(&json!({"segments": ["tea"], "country": country}))
            .items
            .len()
            == 1)
    );
}
