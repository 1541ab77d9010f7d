//! What a shopper rules out never shows, and nothing else is lost with it.

use crate::shop::{Shop, described, ids, sorted_ids};

/// Each request, and all that it may show.
fn check(shop: &Shop, cases: &[(&str, &[&str])]) {
    let wrong = cases.iter().filter_map(|(text, expected)| {
        let list = shop.suggest(text);
        (sorted_ids(&list) != *expected).then(|| format!("{text}: {:?}", ids(&list)))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_disliked_word_is_ruled_out_in_any_spelling() {
    let shop = Shop::of(&["Spider-Man Comic", "Spider Man Graphic Novel", "Batman Comic"]);
    check(&shop, &[("likes comics but hates Spiderman", &["Batman Comic"])]);
}

#[test]
fn an_exclusion_is_as_wide_as_what_was_said() {
    let shop =
        Shop::of(&["Red Roses Bouquet", "White Roses Bouquet", "Potted Orchid", "Orchid and Rose Bouquet"]);
    check(
        &shop,
        &[
            ("loves orchids, she doesn't like roses", &["Potted Orchid"]),
            (
                "she loves flowers but not red roses",
                &["Orchid and Rose Bouquet", "Potted Orchid", "White Roses Bouquet"],
            ),
        ],
    );
}

#[test]
fn a_dislike_reaches_back_to_what_it_is_about() {
    let shop = Shop::of(&["Golf Putter", "Football Scarf", "Soy Candle"]);
    check(
        &shop,
        &[
            ("my dad tried golf and hates it", &["Football Scarf", "Soy Candle"]),
            ("I love football but my wife hates it", &["Golf Putter", "Soy Candle"]),
        ],
    );
}

#[test]
fn health_diets_and_fears_are_exclusions() {
    let shop =
        Shop::of(&["Espresso Coffee Beans", "Red Wine", "Spider Soft Toy", "Soy Candle", "Salted Peanuts"]);
    for (text, title) in [
        ("she is pregnant, so nothing with caffeine", "Espresso Coffee Beans"),
        ("she is pregnant", "Red Wine"),
        ("she is an alcoholic", "Red Wine"),
        ("he is terrified of spiders", "Spider Soft Toy"),
        ("he has a nut allergy", "Salted Peanuts"),
    ] {
        let list = shop.suggest(text);
        assert!(!list.items.is_empty() && !ids(&list).contains(&title), "{text}: {:?}", ids(&list));
    }
}

#[test]
fn a_labelled_list_of_dislikes_and_things_owned_are_exclusions() {
    let shop = Shop::of(&[
        "Whisky Glasses",
        "Fishing Rod",
        "Hunting Jacket",
        "Chess Set",
        "Coffee Grinder",
        "Coffee Mug",
    ]);
    check(
        &shop,
        &[
            ("Dislikes: alcohol, fishing/hunting", &["Chess Set", "Coffee Grinder", "Coffee Mug"]),
            ("he loves coffee and already has a grinder", &["Coffee Mug"]),
            ("he loves coffee. I gave him a mug last year", &["Coffee Grinder"]),
        ],
    );
}

#[test]
fn what_is_free_of_a_thing_is_not_ruled_out_with_it() {
    let shop = Shop::new(
        vec![
            described("Aldous Wallet", "A leather-free wallet of cork."),
            described("Bertram Wallet", "Cut from full-grain leather."),
            described("Casper Wallet", "Made without leather."),
        ],
        "",
    );
    check(
        &shop,
        &[
            ("a wallet, no leather", &["Aldous Wallet", "Casper Wallet"]),
            ("a leather-free wallet", &["Aldous Wallet", "Casper Wallet"]),
        ],
    );
}

#[test]
fn a_risque_title_or_a_stated_age_keeps_a_gift_from_a_child_and_a_colleague() {
    let shop = Shop::new(
        vec![
            described("HOT WATER BOTTLE SEX BOMB", ""),
            described("KNITTED HOT WATER BOTTLE", ""),
            described("Electric Hand Warmer", "Recommended for ages 14 and up."),
        ],
        "",
    );
    check(
        &shop,
        &[
            ("my sister is 12 and always cold", &["KNITTED HOT WATER BOTTLE"]),
            ("my colleague is always cold", &["Electric Hand Warmer", "KNITTED HOT WATER BOTTLE"]),
        ],
    );
}

#[test]
fn a_long_word_is_ruled_out_with_any_ending() {
    let shop = Shop::new(
        vec![
            described("Neck Massager", "Works by electrostimulation."),
            described("Back Massager", "It kneads."),
        ],
        "",
    );
    assert_eq!(ids(&shop.suggest("a massager, but no electrostimulators")), ["Back Massager"]);
}

#[test]
fn whoever_has_the_base_game_gets_its_expansions() {
    let shop = Shop::new(
        vec![
            described("Quorvath", "A board game."),
            described("Quorvath: Seafarers Expansion", "A board game."),
        ],
        "",
    );
    assert_eq!(ids(&shop.suggest("my brother loves Quorvath")), ["Quorvath"]);
    assert_eq!(
        ids(&shop.suggest("my brother loves Quorvath and already has the base game")),
        ["Quorvath: Seafarers Expansion"]
    );
}

#[test]
fn an_eggless_cake_is_never_filled_up_with_others() {
    let shop = Shop::of(&["Eggless Pineapple Cake", "Truffle Cake"]);
    assert_eq!(ids(&shop.suggest("an eggless cake for my dad")), ["Eggless Pineapple Cake"]);
}

#[test]
fn what_a_shop_repeats_or_says_last_still_rules_a_product_out() {
    let mut products: Vec<_> = (1..=6)
        .map(|number| {
            described(&format!("Praline Box {number}"), "Contains hazelnuts. Order cards separately.")
        })
        .collect();
    products.push(described(
        "Toffee Tin",
        &format!("{} Ingredients: sugar, hazelnuts.", "It is very good. ".repeat(200)),
    ));
    products.push(described("Mint Drops", "Fresh. Order cards separately."));
    products.iter_mut().skip(1).for_each(|product| product.tags = vec!["gelatine".into()]);
    let shop = Shop::new(products, "");
    let without = |avoided| shop.recommend(&serde_json::json!({ "avoid": [avoided] }));
    assert_eq!(ids(&without("hazelnuts")), ["Mint Drops"]);
    assert_eq!(ids(&without("gelatine")), ["Praline Box 1"]);
    assert_eq!(without("cards").items.len(), 3);
}
