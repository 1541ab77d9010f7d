//! A shopper's sentence finds what it asks for, in the shop's own text.

use giftgenius_compiler::{Product, Variant};
use giftgenius_contract::output::Fit;
use serde_json::json;

use crate::shop::{Shop, described, ids, matches, product, sorted_ids, variant};

#[test]
fn a_wanted_thing_fills_the_list_and_beats_what_shares_only_its_theme() {
    let hoodies = ["Red", "Tour", "Lyrics", "Cat", "Winter"].map(|it| format!("Marla Quint {it} Hoodie"));
    let others = ["Marla Quint Mug", "Marla Quint Poster", "Plain Hoodie", "Harbour Mug"];
    let titles: Vec<&str> = hoodies.iter().map(String::as_str).chain(others).collect();
    let list = Shop::of(&titles).suggest("a Marla Quint hoodie");
    assert!(
        list.items.len() == 5 && ids(&list).iter().all(|id| hoodies.contains(&(*id).to_owned())),
        "{list:?}"
    );
}

#[test]
fn a_quality_is_found_in_the_description_where_one_segment_covers_the_shop() {
    let shop = Shop::new(
        vec![
            described("Assam Tea", "Malty and strong."),
            described("Caravan Tea", "A smoky cup for cold evenings."),
            described("Darjeeling Tea", "Light and floral."),
            described("Sencha Tea", "Fresh and grassy."),
        ],
        "",
    );
    assert_eq!(ids(&shop.suggest("he likes smoky teas"))[0], "Caravan Tea");
}

#[test]
fn a_liked_material_is_not_widened_to_the_whole_shop() {
    let shop =
        Shop::of(&["Gold Tooth Grillz", "Silver Chain Necklace", "Freshwater Pearl Earrings", "Signet Ring"]);
    assert_eq!(matches(&shop.suggest("she loves pearls")), ["Freshwater Pearl Earrings"]);
}

#[test]
fn a_name_is_found_however_it_is_punctuated() {
    let shop =
        Shop::of(&["AC/DC Poster", "Georgia OKeeffe Print", "Doctor Who Mug", "Soy Candle", "Wool Scarf"]);
    for (text, title) in [
        ("loves ACDC", "AC/DC Poster"),
        ("loves O'Keeffe", "Georgia OKeeffe Print"),
        ("a fan of Dr. Who", "Doctor Who Mug"),
    ] {
        assert_eq!(matches(&shop.suggest(text)), [title], "{text}");
    }
}

#[test]
fn two_wishes_met_beat_one() {
    let shop = Shop::of(&["Cat Poster", "Garden Trowel", "Cat Garden Ornament", "Wool Scarf"]);
    assert_eq!(ids(&shop.suggest("she loves cats and gardening"))[0], "Cat Garden Ornament");
}

#[test]
fn the_variant_that_was_asked_for_is_offered_and_one_ruled_out_is_not() {
    let coloured = |colour: &str, cents| Variant {
        options: vec![("Colour".into(), colour.into())],
        ..variant(colour, cents)
    };
    let scarf = Product {
        variants: vec![coloured("Red", 2000), coloured("Green", 2500)],
        ..product("Wool Scarf", 1)
    };
    let shop = Shop::new(vec![scarf, product("Teapot", 30)], "");
    let offered = |text| shop.suggest(text).items[0].variant_id.clone();
    assert_eq!(["a scarf", "a green scarf", "a scarf, but not red"].map(offered), ["Red", "Green", "Green"]);
}

#[test]
fn politeness_and_the_giver_s_own_life_are_no_wishes() {
    let shop = Shop::of(&["Welcome Sign", "Baby Rattle", "Golf Putter", "Chess Set", "Coffee Grinder"]);
    assert_eq!(matches(&shop.suggest("My brother is into chess. Any ideas welcome!")), ["Chess Set"]);
    assert_eq!(matches(&shop.suggest("my brother is a new dad who loves coffee")), ["Coffee Grinder"]);
    assert_eq!(matches(&shop.suggest("I play golf myself. My sister loves chess.")), ["Chess Set"]);
}

#[test]
fn goods_for_this_occasion_lead_and_those_for_another_never_show() {
    let titles = [
        "Bilderrahmen 18. Geburtstag",
        "Bilderrahmen Hochzeit",
        "Spardose zur Hochzeit",
        "Bilderrahmen 60. Geburtstag",
    ];
    let shop = Shop::new(titles.map(|title| product(title, 30)).into(), "shop.locale = 'de'");
    assert_eq!(
        sorted_ids(&shop.suggest("Geschenk zur Hochzeit")),
        ["Bilderrahmen Hochzeit", "Spardose zur Hochzeit"]
    );
    assert_eq!(ids(&shop.suggest("Mein Vater wird 60")), ["Bilderrahmen 60. Geburtstag"]);
}

#[test]
fn goods_for_this_relative_lead_and_those_for_another_never_show() {
    let shop = Shop::of(&["Best Dad Mug", "Best Grandma Mug", "Striped Mug"]);
    assert_eq!(ids(&shop.suggest("something for my grandma")), ["Best Grandma Mug", "Striped Mug"]);
}

#[test]
fn a_small_child_gets_the_toy_of_what_they_love() {
    let shop = Shop::new(vec![product("Wooden Toy Train Set", 46), product("Steam Railways Book", 60)], "");
    assert_eq!(ids(&shop.suggest("my son is 3 and loves trains, up to $50")), ["Wooden Toy Train Set"]);
}

#[test]
fn a_last_minute_gift_need_not_be_digital() {
    assert_eq!(ids(&Shop::of(&["Soy Candle"]).suggest("last minute gift")), ["Soy Candle"]);
}

#[test]
fn with_a_fallback_a_minimum_gives_way_and_says_so_but_a_maximum_never_does() {
    let shop = Shop::new(vec![product("Golf Glove", 20), product("Golf Putter", 90)], "");
    let golf = |min, max, fallback| {
        shop.recommend(&json!({"segments": ["golf"], "budget": {"min": min, "max": max, "currency": "USD"}, "fallback": fallback}))
    };
    assert_eq!(golf(25, 50, false).items, []);
    let cheaper = golf(25, 50, true);
    assert!(ids(&cheaper) == ["Golf Glove"] && cheaper.meta.advice.contains("less"), "{cheaper:?}");
    assert_eq!(golf(5, 10, true).items, []);
}

#[test]
fn fees_spares_donations_and_past_events_are_no_gifts() {
    let titles = [
        "Rush Processing Fee",
        "Gift Wrapping",
        "Donation",
        "Replacement Lid",
        "Pottery Workshop Ticket - 14 March 2021",
        "Soy Candle",
    ];
    let shop = Shop::new(titles.map(|title| product(title, 8)).into(), "");
    assert_eq!(ids(&shop.suggest("secret santa under 10")), ["Soy Candle"]);
}

#[test]
fn an_expansion_shows_only_when_one_is_asked_for() {
    let shop = Shop::of(&["Harbourmaster Board Game", "Harbourmaster Board Game: Storms Expansion"]);
    assert_eq!(ids(&shop.suggest("he loves board games")), ["Harbourmaster Board Game"]);
    assert_eq!(
        ids(&shop.suggest("an expansion for Harbourmaster"))[0],
        "Harbourmaster Board Game: Storms Expansion"
    );
}

#[test]
fn an_agent_passes_plain_words_and_a_weak_answer_names_the_shop_s_terms() {
    let shelved = |title, category: &str| Product { categories: vec![category.into()], ..product(title, 30) };
    let shop = Shop::new(
        vec![
            shelved("Blue Zip Pouch", "Pouches"),
            shelved("Red Zip Pouch", "Pouches"),
            shelved("Blue Tote", "Totes"),
            shelved("Sand Tote", "Totes"),
        ],
        "",
    );
    let found = shop.recommend(&json!({"wanted": ["pouch"], "qualities": ["blue"]}));
    assert_eq!((found.items[0].id.as_str(), found.items[0].fit), ("Blue Zip Pouch", Fit::Direct));
    assert_eq!(found.meta.shop_terms, [""; 0]);
    let weak = shop.recommend(&json!({"wanted": ["telescope"]}));
    assert!(matches(&weak).is_empty() && weak.meta.shop_terms.contains(&"pouches".to_owned()), "{weak:?}");
}

#[test]
fn the_built_in_knowledge_answers_a_need_that_no_text_names() {
    let shop =
        Shop::of(&["Merino Socks", "Anchor Cufflinks", "Lemon Squeezer", "Desk Calendar", "Neck Massager"]);
    for (text, title) in [
        ("my aunt is always cold", "Merino Socks"),
        ("my uncle is a sailor", "Anchor Cufflinks"),
        ("my brother has a stiff neck from his desk job", "Neck Massager"),
    ] {
        assert_eq!(ids(&shop.suggest(text))[0], title, "{text}");
    }
}

#[test]
fn another_initial_is_no_half_of_the_right_one() {
    let shop = Shop::of(&["Letter K Necklace", "Letter B Necklace", "Wave Necklace"]);
    let list = shop.suggest("a necklace with the letter K");
    let score = |id| list.items.iter().find(|item| item.id == id).map(|item| item.score);
    assert_eq!(ids(&list)[0], "Letter K Necklace");
    assert!(score("Letter B Necklace") < Some(list.items[0].score - 0.2), "{list:?}");
}
