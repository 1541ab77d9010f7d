//! What every tool's result words in the same way.

use giftgenius_catalog::{Row, Traits};
use giftgenius_contract::{Delivery, Money};

use crate::messages::Messages;

pub(super) fn delivery_of(row: &Row) -> Delivery {
    if row.entry.traits.any(Traits::DIGITAL) { Delivery::Digital } else { Delivery::Physical }
}

/// Money in the text that a model reads.
pub(super) fn priced(money: &Money) -> String {
    Messages::ENGLISH.money_with_code(money)
}

/// A shop's or shopper's text inside the text that a model reads. As a JSON string it cannot pass for our own lines.
pub(super) fn literal(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
