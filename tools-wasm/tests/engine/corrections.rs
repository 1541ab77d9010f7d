//! Prices and stock that the shop reports after the import.

use giftgenius_compiler::Product;
use giftgenius_tools::{Offer, Step};
use serde_json::json;

use crate::shop::{NOW, Shop, product, sorted_ids, variant};

fn offer(id: &str, price: Option<u64>, is_available: bool) -> Offer {
    Offer { variant_id: id.into(), price, is_available }
}

fn shop() -> Shop {
    let board =
        Product { variants: vec![variant("s", 2000), variant("l", 4000)], ..product("Chess Board", 1) };
    let shop = Shop::new(vec![board, product("Chess Clock", 25), product("Chess Book", 15)], "");
    assert_eq!(shop.recommend(&json!({"segments": ["chess"]})).items.len(), 3);
    shop
}

#[test]
fn what_sold_out_or_left_the_budget_is_no_longer_recommended() {
    let mut shop = shop();
    assert!(shop.engine.correct("Chess Clock", &[offer("only", Some(5001), true)], NOW));
    assert!(shop.engine.correct("Chess Board", &[offer("s", None, false)], NOW));
    let list = shop.recommend(&json!({"segments": ["chess"]}));
    assert_eq!(sorted_ids(&list), ["Chess Board", "Chess Book"]);
    let prices: Vec<_> =
        list.items.iter().map(|item| (item.variant_id.as_str(), item.price.to_minor())).collect();
    assert!(prices.contains(&("l", 4000)) && prices.contains(&("only", 1500)), "{prices:?}");
}

#[test]
fn a_quote_has_the_corrected_price_and_a_repeated_offer_changes_nothing() {
    let mut shop = shop();
    let offers = [offer("only", Some(1750), true)];
    assert!(shop.engine.correct("Chess Book", &offers, NOW));
    assert!(!shop.engine.correct("Chess Book", &offers, NOW));
    let order = json!({"giftId": "Chess Book", "quantity": 2, "deliveryEmail": "sam@example.com"});
    let Step::Confirm(quote) = shop.step_at("create_gift_order", &order, NOW).0 else { panic!("no quote") };
    assert_eq!(quote.total.to_minor(), 3500);
}

#[test]
fn a_sold_out_gift_keeps_its_price_cannot_be_ordered_and_can_come_back() {
    let mut shop = shop();
    shop.engine.correct("Chess Book", &[offer("only", None, false)], NOW);
    assert_eq!(shop.call("get_gift", &json!({"giftId": "Chess Book"}))["gift"]["price"]["amount"], 15.0);
    let order = json!({"giftId": "Chess Book", "deliveryEmail": "sam@example.com"});
    assert!(shop.refusal("create_gift_order", &order).contains("is sold out"));
    shop.engine.correct("Chess Book", &[offer("only", None, true)], NOW);
    assert_eq!(shop.recommend(&json!({"segments": ["chess"]})).items.len(), 3);
}
