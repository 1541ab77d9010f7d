//! What the built-in knowledge adds to a shop's own words.

use giftgenius_compiler::Product;

use crate::shop::{Shop, described, ids, product};

fn first(shop: &Shop, text: &str) -> String {
    ids(&shop.suggest(text))[0].to_owned()
}

#[test]
fn a_situation_leads_to_goods_that_share_no_word_with_it() {
    let shop = Shop::of(&["Scented Candle", "Silk Scarf", "Alarm Clock", "Japanese Sencha"]);
    assert_eq!(first(&shop, "my brother overslept twice this week"), "Alarm Clock");
    assert_eq!(first(&shop, "Mein Bruder verschläft ständig"), "Alarm Clock");
    assert_eq!(first(&shop, "my aunt misses Kyoto"), "Japanese Sencha");
}

#[test]
fn a_theme_that_only_the_description_names_is_found() {
    let shop = Shop::new(
        vec![
            described("Quorn Board Game", "Grow the best farm."),
            described("Velt Board Game", "Sail with a pirate crew."),
        ],
        "",
    );
    assert_eq!(first(&shop, "he never takes off his eyepatch"), "Velt Board Game");
}

#[test]
fn each_kind_has_its_own_people() {
    let shop = Shop::of(&["Electric Epilator", "Beard Trimmer"]);
    assert_eq!(first(&shop, "for my husband"), "Beard Trimmer");
    assert_eq!(first(&shop, "for my wife"), "Electric Epilator");
    assert_eq!(first(&Shop::of(&["Silver Grillz", "Silver Locket"]), "for my grandmother"), "Silver Locket");
    assert_eq!(first(&Shop::of(&["Skull Necklace", "Wave Necklace"]), "a necklace"), "Wave Necklace");
}

#[test]
fn a_pet_s_things_need_a_pet() {
    let shop = Shop::of(&["Squeaky Rope Toy for Dogs", "Wool Scarf", "Desk Lamp", "Teapot"]);
    assert!(!ids(&shop.suggest("for my nephew, who is 10")).contains(&"Squeaky Rope Toy for Dogs"));
    assert_eq!(first(&shop, "for my nephew, who has a puppy"), "Squeaky Rope Toy for Dogs");
}

#[test]
fn goods_for_an_event_that_nobody_named_give_way() {
    let wreath = Product { tags: vec!["Funeral".into()], ..product("White Lily Bouquet", 30) };
    let shop = Shop::new(vec![wreath, product("Wedding Bouquet", 30), product("Tulip Bouquet", 30)], "");
    assert_eq!(ids(&shop.suggest("a bouquet for my aunt")), ["Tulip Bouquet"]);
    assert!(!ids(&shop.suggest("my aunt loves lilies")).contains(&"White Lily Bouquet"));
    assert_eq!(first(&shop, "a bouquet for a funeral"), "White Lily Bouquet");
}

#[test]
fn parts_and_add_ons_follow_the_real_thing() {
    let part = Product { categories: vec!["Components".into()], ..product("Road Bike Cog", 30) };
    let shop = Shop::new(vec![part, product("Road Bike Bell", 30)], "");
    assert_eq!(first(&shop, "loves cycling"), "Road Bike Bell");
    assert_eq!(
        first(&Shop::of(&["Bike Computer Case", "Vexa Bike Computer"]), "a bike computer"),
        "Vexa Bike Computer"
    );
}
