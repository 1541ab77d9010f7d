//! The five tools, from checked arguments to a result.

mod gift;
mod list;
mod order;
mod profile;
mod recommend;
mod similar;

pub(crate) use self::gift::get_gift;
pub use self::order::order_result;
pub(crate) use self::order::quote;
pub(crate) use self::profile::profile;
pub(crate) use self::recommend::recommend;
pub(crate) use self::similar::similar;

use giftgenius_catalog::{Index, Traits};
use giftgenius_contract::{Delivery, Money};

use crate::messages::Messages;

fn delivery_of(index: &Index, product: u32) -> Delivery {
    if index.entries[product as usize].traits.any(Traits::DIGITAL) {
        Delivery::Digital
    } else {
        Delivery::Physical
    }
}

/// Money in the text that a model reads.
fn priced(money: &Money) -> String {
    Messages::new("en").money_with_code(money)
}

/// A shop's or shopper's text inside the text that a model reads. As a JSON string it cannot pass for our own lines.
fn literal(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
