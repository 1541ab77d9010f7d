//! Takes an order's steps with the shop, and words what the shop answered. `web/src/storefront/index.ts` is the other side.

use giftgenius_contract::output::{OrderOutcome, Quote};
use giftgenius_contract::{ErrorCode, Money, OrderMode, ToolError, ToolResult, from_json};
use giftgenius_tools::order_result;
use serde_json::{Value, json};

use super::state::Page;

#[derive(Default)]
pub(super) struct ShopAnswer(Value);

impl Page {
    pub(super) async fn hand_over(&self, step: &str, quote: &Quote) -> ShopAnswer {
        ShopAnswer(self.catalog.ask_storefront(step, &quote.gift_id, json!(quote)).await)
    }

    /// Finds out whether a note could travel with a gift, so that the form does not ask for one in vain.
    pub(super) async fn learn_route(&self, result: &ToolResult) {
        let gift = &result.structured_content["gift"];
        let variant =
            gift["variants"].as_array().into_iter().flatten().find(|variant| variant["available"] == true);
        let (Some(id), Some(variant), OrderMode::Cart) = (gift["id"].as_str(), variant, self.mode()) else {
            return;
        };
        let plan = self
            .catalog
            .ask_storefront("plan", id, json!({ "giftId": id, "variantId": variant["id"], "quantity": 1 }))
            .await;
        self.noteless_gifts.learn(id, &plan["carries"]);
    }
}

impl ShopAnswer {
    pub fn is_gone(&self) -> bool {
        self.0["isGone"] == true
    }

    /// The order server's quote, where its price is another.
    pub fn repriced(&self) -> Option<Quote> {
        from_json(&self.0["quote"]).ok()
    }

    pub fn outcome(&self) -> Result<OrderOutcome, ToolResult> {
        from_json(&self.0["outcome"]).map_err(|_| {
            let error = from_json(&self.0["error"]).unwrap_or_else(|_| {
                let message =
                    "The ordering script could not be downloaded, so nothing was ordered. Try again shortly.";
                ToolError::new(ErrorCode::ShopUnavailable, message)
            });
            self.with_cart(error.into())
        })
    }

    /// The outcome with the quantity and the price that the cart has, where it was read.
    pub fn outcome_for(&self, asked: &Quote) -> Result<OrderOutcome, ToolResult> {
        let (mut outcome, mut quote) = (self.outcome()?, asked.clone());
        if let Some(taken) = self.0["taken"].as_u64() {
            quote.quantity = taken.try_into().unwrap_or(u8::MAX);
            quote.unit_price.amount = self.0["otherPrice"].as_f64().unwrap_or(asked.unit_price.amount);
            quote.total = Money::from_minor(quote.unit_price.to_minor() * taken, &asked.total.currency);
            outcome.total = quote.total.clone();
            outcome.quote = Some(quote);
        }
        Ok(outcome)
    }

    /// Says where the outcome differs from what was asked.
    pub fn result(&self, outcome: OrderOutcome, asked: &Quote) -> ToolResult {
        let done = outcome.quote.clone().unwrap_or_else(|| asked.clone());
        let mut result = result_for(outcome, &done);
        if done.quantity != asked.quantity {
            let (taken, asked) = (done.quantity, asked.quantity);
            result.add_line(&format!(
                "The shop's cart took {taken}, not the {asked} asked for. Tell the shopper."
            ));
        }
        if done.unit_price != asked.unit_price && self.0["otherPrice"].is_number() {
            result.add_line(&price_change(&asked.unit_price, &done.unit_price, false));
        }
        self.with_cart(result)
    }

    fn with_cart(&self, mut result: ToolResult) -> ToolResult {
        for name in ["cartQuantity", "mayBeInCart"] {
            if !self.0[name].is_null() {
                result.structured_content[name] = self.0[name].clone();
            }
        }
        result
    }
}

/// The result for an outcome, which then names its order.
pub(super) fn result_for(mut outcome: OrderOutcome, quote: &Quote) -> ToolResult {
    outcome.quote = Some(quote.clone());
    order_result(&outcome, quote)
}

pub(super) fn price_change(old: &Money, new: &Money, is_total: bool) -> String {
    let [from, to] = [old, new].map(|price| Value::from(price.amount));
    let what = if is_total { "total" } else { "price for one" };
    format!("The shop's {what} has changed from {from} to {to} {}.", new.currency)
}
