//! Keeps prices and stock true: the shop's storefront corrects the engine, which then answers again.

use giftgenius_catalog::VariantRecord;
use giftgenius_contract::{Money, OrderMode, ToolResult};
use giftgenius_tools::{Offer, Step};
use serde_json::{Value, json};

use crate::catalog::{Catalog, unavailable};

/// Each correction may bring other gifts into an answer, which need checking in turn.
const ROUNDS: usize = 6;

impl Catalog {
    pub async fn look_up(&self, tool: &str, arguments: &Value) -> ToolResult {
        let mut rounds = 0..ROUNDS;
        loop {
            let Step::Done(mut result) = self.call(tool, arguments).await else {
                return unavailable("The engine gave no result.").into();
            };
            let output = &result.structured_content;
            let lists = output["plan"].as_array().into_iter().flatten().chain([output]);
            let gifts = lists.filter_map(|list| list["items"].as_array()).flatten().chain([&output["gift"]]);
            let ids: Vec<_> = gifts.filter_map(|gift| gift["id"].as_str()).collect();
            if ids.is_empty() {
                return result;
            } else if rounds.next().is_none() {
                self.vouch(false);
            } else if self.check_prices(&ids, None).await {
                continue;
            }
            if !self.are_prices_live.get() && self.mode() == OrderMode::Cart {
                let date = self.engine().manifest().imported_at;
                let time = js_sys::Date::new(&(date as f64 * 1000.0).into()).to_json().as_string();
                result.add_line(&format!("Prices and stock are as of {}.", time.unwrap_or_default()));
            }
            return result;
        }
    }

    /// Asks the shop about these gifts, where this is one of its pages. Gives whether anything changed.
    ///
    /// For an order, `ordered_id` names its variant, and no earlier answer of the shop's will do.
    pub async fn check_prices(&self, gift_ids: &[&str], ordered_id: Option<&str>) -> bool {
        // An order server prices from the catalog, so there the storefront's prices would only be refused.
        if self.engine().manifest().shop.platform.is_none() || self.mode() == OrderMode::Server {
            return false;
        }
        let gifts: Value = gift_ids.iter().map(|id| self.listing(id)).filter(Value::is_object).collect();
        let request = json!({ "shop": self.shop(), "gifts": gifts, "orderedId": ordered_id });
        let answer = self.page.ask_offers(&request).await;
        self.vouch(answer["arePricesLive"] == true);
        let currency = self.engine().manifest().currency.clone();
        let offer = |offer: &Value| Offer {
            variant_id: offer["variantId"].as_str().unwrap_or_default().to_owned(),
            price: offer["price"]
                .as_f64()
                .map(|amount| Money { amount, currency: currency.clone() }.to_minor()),
            is_available: offer["isAvailable"] == true,
        };
        let mut is_changed = false;
        for gift in answer["gifts"].as_array().into_iter().flatten() {
            let offers: Vec<_> = gift["offers"].as_array().into_iter().flatten().map(offer).collect();
            is_changed |= self.engine.borrow_mut().correct(
                gift["id"].as_str().unwrap_or_default(),
                &offers,
                self.now.get(),
            );
        }
        is_changed
    }

    fn vouch(&self, are_prices_live: bool) {
        if self.are_prices_live.replace(are_prices_live) != are_prices_live {
            self.page.vouch(are_prices_live);
        }
    }

    fn mode(&self) -> OrderMode {
        self.engine().manifest().orders.mode
    }

    /// The shop, as its storefront adapters need it.
    pub fn shop(&self) -> Value {
        let engine = self.engine();
        let manifest = engine.manifest();
        json!({
            "url": manifest.shop.url,
            "platform": manifest.shop.platform,
            "isMarked": !manifest.shop.unmarked,
            "currency": manifest.currency,
            "cartLink": manifest.orders.cart_link,
            "cartPage": manifest.orders.cart_page,
            "orderServer": (manifest.orders.mode == OrderMode::Server)
                .then(|| manifest.orders.server_url.clone().unwrap_or_else(|| format!("{}..", self.url))),
        })
    }

    /// A gift, as the storefront adapters need it.
    pub fn listing(&self, gift_id: &str) -> Value {
        let Some(record) = self.engine().record(gift_id) else { return Value::Null };
        let currency = self.engine().manifest().currency.clone();
        let variant = |variant: &VariantRecord| {
            let option = |(name, value): &(String, String)| json!({ "name": name, "value": value });
            json!({
                "id": variant.id,
                "sku": variant.sku,
                "cartId": variant.cart_id,
                "url": variant.url,
                "price": Money::from_minor(variant.price.at(self.now.get()), &currency).amount,
                "options": variant.options.iter().map(option).collect::<Value>(),
            })
        };
        json!({ "id": record.id, "url": record.url, "variants": record.variants.iter().map(variant).collect::<Value>() })
    }
}
