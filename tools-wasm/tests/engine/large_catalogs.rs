//! A large catalog: a query reads and ranks the likeliest part, and the rest only when that falls short.

use std::sync::LazyLock;

use giftgenius_compiler::Compiled;
use serde_json::{Value, json};

use crate::shop::{NOW, Shop, compiled, described, ids, product, request};

const KINDS: [&str; 6] =
    ["Golf Putter", "Teapot", "Wool Scarf", "Desk Lamp", "Silver Necklace", "Golf Lover Mug"];

static CATALOG: LazyLock<Compiled> = LazyLock::new(|| {
    let item = |number: usize| {
        let kind = KINDS[number % KINDS.len()];
        let name: String = format!("{number:o}").bytes().map(|digit| char::from(digit + 49)).collect();
        product(&format!("Q{name} {kind}"), if kind.ends_with("Putter") { 45 } else { 10 })
    };
    let rare = [
        product("Chess Set", 30),
        product("Best Grandpa Keyring", 30),
        product("Wooden Baby Rattle", 30),
        product("Lighthouse Teapot", 10),
        product("Single Malt Whisky", 3),
        product("Pinned Stapler", 30),
        described("Plain Tin", "Sailors keep their matches dry in it."),
    ];
    compiled((0..18_000).map(item).chain(rare).collect(), "products.pin = ['Pinned Stapler']")
});

/// One that has fetched nothing yet.
fn shop() -> Shop {
    Shop::with(CATALOG.clone())
}

fn count(kind: &str, files: &[String]) -> usize {
    files.iter().filter(|file| file.contains(kind)).count()
}

fn up_to(max: u32, more: Value) -> Value {
    let mut arguments = more;
    arguments["budget"] = json!({ "min": 0, "max": max, "currency": "USD" });
    request(&arguments)
}

#[test]
fn a_rare_interest_costs_only_the_blocks_that_hold_its_goods() {
    let (shop, chess) = (shop(), up_to(50, json!({ "segments": ["chess"] })));
    let fetched = shop.step_at("recommend_gifts", &chess, NOW).1;
    let all: Vec<_> = CATALOG.parts.iter().map(|(name, _)| name.clone()).collect();
    assert!(count("-rows-", &fetched) * 3 <= count("-rows-", &all), "{fetched:?}");
    assert_eq!(shop.recommend(&chess).items[0].id, "Chess Set");
}

#[test]
fn further_blocks_are_read_only_when_the_likeliest_fall_short() {
    let shop = shop();
    let ask = |max| {
        let golf = up_to(max, json!({ "segments": ["golf"] }));
        (
            count("-rows-", &shop.step_at("recommend_gifts", &golf, NOW).1),
            shop.recommend(&golf).items.remove(0).title,
        )
    };
    let (blocks, first) = ask(50);
    assert!(blocks <= 2 && first.ends_with("Putter"), "{blocks} {first}");
    let (more_blocks, first) = ask(20);
    assert!(more_blocks > 0 && first.ends_with("Mug"), "{more_blocks} {first}");
}

#[test]
fn a_word_that_one_description_has_is_still_found() {
    assert_eq!(shop().recommend(&up_to(50, json!({ "keywords": ["matches"] }))).items[0].id, "Plain Tin");
}

#[test]
fn a_request_with_no_interest_reads_the_showcase_which_has_the_rare_gifts_for_each_person() {
    let shop = shop();
    let open = |recipient| up_to(50, json!({ "segments": ["general"], "recipient": recipient }));
    let grandfather = open(json!({ "relationship": "grandfather" }));
    let fetched = shop.step_at("recommend_gifts", &grandfather, NOW).1;
    assert_eq!((count("-showcase", &fetched), count("-rows-", &fetched)), (1, 0));
    let list = shop.recommend(&grandfather);
    assert!(
        ["Best Grandpa Keyring", "Pinned Stapler"].iter().all(|id| ids(&list).contains(id)),
        "{:?}",
        ids(&list)
    );
    let gift = shop.call("get_gift", &json!({ "giftId": "Best Grandpa Keyring" }));
    assert_eq!(gift["gift"]["price"]["amount"], 30.0);
}

#[test]
fn the_hard_rules_hold_in_the_showcase() {
    let cheap = |age| up_to(5, json!({ "segments": ["general"], "recipient": { "age": age } }));
    assert_eq!(ids(&shop().recommend(&cheap(40))), ["Single Malt Whisky"]);
    assert_eq!(ids(&shop().recommend(&cheap(15))), [""; 0]);
    let choosy = up_to(50, json!({ "segments": ["general"], "avoid": ["wool", "silver"], "limit": 20 }));
    let list = shop().recommend(&choosy);
    assert!(
        list.items.len() > 5 && !ids(&list).iter().any(|id| id.contains("Wool") || id.contains("Silver"))
    );
}

#[test]
fn a_plan_on_a_tight_budget_finds_the_cheap_gifts_outside_the_likeliest_blocks() {
    let golfer = |label| json!({ "label": label, "segments": ["golf"] });
    let budget = json!({ "min": 0, "max": 25, "currency": "USD" });
    let arguments = json!({ "recipients": [golfer("A"), golfer("B")], "budget": budget, "locale": "en", "occasion": "other" });
    assert_eq!(shop().call("plan_gifts", &arguments)["total"]["amount"], 20.0);
}

#[test]
fn a_word_of_many_products_has_a_file_to_itself() {
    let shop = shop();
    let largest = |keyword| {
        let fetched = shop.step_at("recommend_gifts", &up_to(50, json!({ "wanted": [keyword] })), NOW).1;
        let words = fetched.iter().filter(|file| file.contains("-words-"));
        words.map(|file| shop.file(file).len()).max().unwrap()
    };
    assert!(largest("golf") > 10_000);
    for rare in ["chess", "rattle", "whisky", "stapler"] {
        assert!(largest(rare) < 10_000, "{rare}");
    }
}

#[test]
fn a_profile_that_waits_for_files_brings_those_of_the_search_along() {
    let shop = shop();
    let description = json!({ "description": "My brother loves chess and Quorvax" });
    assert!(count("-words-", &shop.step_at("profile_to_segments", &description, NOW).1) > 0);
    let search = up_to(50, shop.call("profile_to_segments", &description));
    let fetched = shop.step_at("recommend_gifts", &search, NOW).1;
    assert_eq!(count("-words-", &fetched) + count("-knowledge-", &fetched), 0, "{fetched:?}");
}

#[test]
fn a_hint_finds_its_gift_among_thousands_that_answer_the_wish() {
    let teapot = up_to(50, json!({ "wanted": ["teapot"], "context": ["lighthouse"] }));
    assert_eq!(shop().recommend(&teapot).items[0].id, "Lighthouse Teapot");
}
