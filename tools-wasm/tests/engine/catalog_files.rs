//! The compiled catalog: what is loaded when, and what a bad file does.

use giftgenius_catalog::{Part, seal};
use giftgenius_compiler::{Product, Settings, compile};
use giftgenius_tools::{CatalogError, Engine, Step};
use proptest::prelude::*;
use serde_json::json;

use crate::shop::{NOW, Shop, compiled, product, request, seeded};

/// The magic, the format and the checksum.
const HEADER_BYTES: usize = 14;

fn many(count: u64) -> Vec<Product> {
    let name =
        |at: u64| -> String { at.to_string().bytes().map(|digit| char::from(digit - b'0' + b'k')).collect() };
    (0..count)
        .map(|at| {
            product(&format!("Zo{} {}", name(at), ["Teapot", "Fishing Rod"][at as usize % 2]), 10 + at % 40)
        })
        .collect()
}

#[test]
fn an_answer_loads_one_vocabulary_and_only_the_text_that_it_shows() {
    let shop = Shop::new(many(2000), "");
    let (_, mut fetched) =
        shop.step_at("profile_to_segments", &json!({"description": "my dad loves fishing"}), NOW);
    fetched.extend(shop.step_at("recommend_gifts", &request(&json!({"segments": ["fishing"]})), NOW).1);
    let count = |kind: &str| fetched.iter().filter(|file| file.contains(kind)).count();
    assert!(
        ["-index", "-lexicon-", "-knowledge-"].map(count) == [1; 3]
            && (1..=2).contains(&count("-words-"))
            && (1..=5).contains(&count("-text-")),
        "{fetched:?}"
    );
    assert!(shop.catalog.parts.iter().filter(|(name, _)| name.contains("-text-")).count() > 50);
}

#[test]
fn text_over_the_limit_is_asked_for_again_and_nothing_else_is() {
    let shop = Shop::new(many(200), "");
    let fishing = request(&json!({"segments": ["fishing"]}));
    let fetched = || shop.step_at("recommend_gifts", &fishing, NOW).1;
    let text: Vec<_> = fetched().into_iter().filter(|file| file.contains("-text-")).collect();
    assert!(!text.is_empty());
    shop.engine.forget_text_over(1_000_000);
    assert_eq!(fetched(), [""; 0]);
    shop.engine.forget_text_over(100);
    assert_eq!(fetched(), text);
}

#[test]
fn the_same_products_in_any_order_give_the_same_bytes() {
    let reversed = many(100).into_iter().rev().collect();
    assert!(compiled(many(100), "").parts == compiled(reversed, "").parts);
    assert_ne!(compiled(many(100), "").manifest.version, compiled(many(101), "").manifest.version);
}

#[test]
fn a_damaged_or_newer_file_is_refused_with_its_name_and_the_fix() {
    let shop = Shop::of(&["Teapot"]);
    let name = shop.catalog.manifest.file_name(&Part::Index);
    let whole = shop.file(&name);
    let changed = |at: usize| [&whole[..at], &[whole[at] ^ 2], &whole[at + 1..]].concat();
    let refusal = |bytes: &[u8]| shop.engine.supply(&name, bytes).unwrap_err().to_string();
    let other_version = Shop::of(&["Kettle"]);
    let foreign = other_version.file(&other_version.catalog.manifest.file_name(&Part::Index));
    for damaged in [&whole[..whole.len() - 1], &whole[..5], &changed(100), b"<!doctype html>", foreign] {
        assert!(
            refusal(damaged).contains(&format!("{name} is damaged"))
                && refusal(damaged).contains("giftgenius import")
        );
    }
    assert!(
        refusal(&[&whole[..4], &[3], &whole[5..]].concat())
            .contains("has format 3, and this GiftGenius reads formats up to 2. Update")
    );
    assert!(matches!(Engine::open(br#"{"format": 3}"#), Err(CatalogError::Newer { found: 3, .. })));
    let escaping = String::from_utf8(shop.catalog.manifest.to_bytes())
        .unwrap()
        .replace(&shop.catalog.manifest.version, "../x");
    assert!(matches!(Engine::open(escaping.as_bytes()), Err(CatalogError::Damaged { .. })));
}

#[test]
fn a_mangled_file_with_a_valid_checksum_causes_no_panic() {
    let shop = Shop::new(many(40), "");
    let manifest = shop.catalog.manifest.to_bytes();
    let calls = [
        (
            "recommend_gifts",
            request(&json!({"segments": ["tea", "fishing"], "keywords": ["Zol"], "recipient": {"age": 9}})),
        ),
        ("similar_gifts", json!({"giftId": "Zok Teapot"})),
        ("create_gift_order", json!({"giftId": "Zok Teapot", "deliveryEmail": "sam@example.com"})),
    ];
    let kinds =
        proptest::sample::select(vec!["-index", "-index", "-text-", "-words-", "-lexicon-", "-knowledge-"]);
    proptest!(seeded(200), |(kind in kinds, changes in proptest::collection::vec((0_usize..700, any::<u8>()), 1..4))| {
        let engine = Engine::open(&manifest).unwrap();
        let supply = |file: &String| {
            // A mangled index may name a file that the folder lacks.
            let Some((_, whole)) = shop.catalog.parts.iter().find(|(name, _)| name == file) else { return false };
            let mut payload = whole[HEADER_BYTES..].to_vec();
            for (from_end, byte) in changes.iter().filter(|_| file.contains(kind)) {
                let at = payload.len() - 1 - from_end % payload.len();
                payload[at] = *byte;
            }
            engine.supply(file, &seal(file, &payload)).is_ok()
        };
        for (tool, arguments) in &calls {
            let is_waiting = || matches!(engine.call(tool, arguments, NOW), Step::Needs(files) if files.iter().all(&supply));
            prop_assert!((0..10).any(|_| !is_waiting()), "{tool} never ends");
        }
    });
}

#[test]
fn bad_settings_are_refused_with_the_fix() {
    let cases = [
        ("[shop]\ncurrancy = 'USD'", "unknown field `currancy`"),
        ("rates.EUR = 0", "rates.EUR must be a number above zero"),
        ("shop.ships_to = ['Germany']", "Use a two-letter code"),
        ("shop.url = 'javascript:alert(1)'", "is not a shop address"),
        ("products.boost.Teapot = 50", "must be from 0.1 to 3"),
        ("products.tags.Teapot = ['tee']", "\"tee\" is not a segment. Did you mean \"tea\"?"),
        ("[segments.tea]", "use [words.en.tea]"),
        ("[segments.a]\nin = 'b'\n[segments.b]\nin = 'a'", "leads back to the segment itself"),
        ("[words.ja.tea]", "Use one of: de, en, es, fr, it, nl, pt, ru"),
    ];
    for (toml, expected) in cases {
        let attempt = Settings::parse(toml).and_then(|mut settings| {
            settings.shop.currency = Some("USD".into());
            compile(vec![product("Teapot", 30)], &settings, NOW, &mut |_, _| {})
        });
        let refusal = attempt.unwrap_err().to_string();
        assert!(refusal.contains(expected), "{refusal}");
    }
    assert_eq!(
        compiled(many(1), "products.pin = ['Kettle']").warnings,
        ["The settings name the product \"Kettle\", which is not in this catalog."]
    );
}
