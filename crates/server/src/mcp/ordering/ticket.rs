//! A quote that waits for a person, and how it is put to them.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use giftgenius_contract::output::{OrderOutcome, OrderStatus, Quote};
use giftgenius_contract::{Money, OrderMode};
use giftgenius_orders::random;
use giftgenius_text::Text;
use giftgenius_tools::written_money;
use ring::digest::{SHA256, digest};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::storefront::ShopAnswer;

/// The store keeps it as JSON.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Ticket {
    /// Ends the address of its confirmation page.
    pub link_id: String,
    pub expires_at: i64,
    pub quote: Quote,
    pub mode: OrderMode,
    /// The order's arguments that the shop's link cannot carry.
    pub left_out: Vec<String>,
    pub language: String,
    /// By gift, what the shop said of its variants here. It stands if the shop is silent at the confirmation.
    pub shop: BTreeMap<String, ShopAnswer>,
    /// The quote's watched price by the catalog, where the shop's differs.
    pub earlier_price: Option<Money>,
    /// When the price was imported, where the shop did not say it.
    pub price_date: Option<i64>,
    /// A hash of the conversation that it belongs to.
    pub conversation: Option<String>,
    /// Whether that is only a connection.
    #[serde(default)]
    pub may_be_shared: bool,
    /// Whether the same order has been confirmed there before.
    pub repeats: bool,
}

/// The calls among which the same order is a repeat.
#[derive(Debug, Clone)]
pub struct Conversation {
    pub hash: String,
    /// Some hosts serve several people over one connection, and one person's yes must not answer another's call.
    pub may_be_shared: bool,
}

impl Conversation {
    pub fn own(id: &str) -> Self {
        Self { hash: short_hash(id), may_be_shared: false }
    }

    pub fn on_connection(id: &str) -> Self {
        Self { hash: short_hash(&format!("connection {id}")), may_be_shared: true }
    }
}

impl Ticket {
    pub const SECONDS: i64 = 30 * 60;

    pub fn new_link_id() -> String {
        BASE64_URL_SAFE_NO_PAD.encode(random::<16>())
    }

    pub fn id(&self) -> String {
        short_hash(&self.link_id)
    }

    pub fn conversation(&self) -> Option<Conversation> {
        Some(Conversation { hash: self.conversation.clone()?, may_be_shared: self.may_be_shared })
    }

    pub fn repeat_key(&self) -> Option<String> {
        Some(repeat_key(self.conversation.as_ref()?, &self.quote))
    }

    /// Those of `create_gift_order` that would quote the same again.
    pub fn arguments(&self) -> Value {
        let mut arguments = self.quote.arguments();
        arguments["locale"] = self.language.as_str().into();
        arguments
    }

    pub fn outcome(&self, status: OrderStatus) -> OrderOutcome {
        OrderOutcome::new(status, self.quote.total.clone())
    }

    /// What the person must know before they confirm.
    pub fn terms(&self) -> Vec<String> {
        let text = Text::of(&self.language);
        let lacks = |field: &str| self.left_out.iter().any(|name| name == field);
        let meaning = match self.mode {
            OrderMode::Demo => "demo_meaning",
            OrderMode::Server => "server_meaning",
            _ if lacks("quantity") => "cart_meaning",
            _ if self.quote.is_list() => "list_links",
            _ => "cart_links",
        };
        let keys = [
            self.repeats.then_some("repeats_order"),
            Some("no_charge"),
            Some(meaning),
            lacks("note").then_some("note_left_out"),
            lacks("deliveryEmail").then_some("email_left_out"),
        ];
        let change = self.earlier_price.iter().map(|earlier| {
            let [earlier, present] =
                [earlier, self.quote.watched_price()].map(|it| written_money(&self.language, it));
            text.fill("price_differs", &[&earlier, &present])
        });
        change.chain(keys.into_iter().flatten().map(|key| text.get(key).to_owned())).collect()
    }
}

/// Equal for the same order in the same conversation.
pub fn repeat_key(conversation: &str, quote: &Quote) -> String {
    json!([conversation, quote.identity()]).to_string()
}

/// 128 bits, in hex.
pub fn short_hash(text: &str) -> String {
    let hash = digest(&SHA256, text.as_bytes());
    format!("{:032x}", hash.as_ref()[..16].iter().fold(0, |id, byte| id << 8 | u128::from(*byte)))
}

/// A quote as labels and values, in the person's language.
pub fn rows(quote: &Quote, text: &Text) -> Vec<(&'static str, String)> {
    let money = |money: &Money| written_money(text.language, money);
    let mut rows = Vec::new();
    for line in quote.lines() {
        rows.extend([
            ("gift", Some(line.title)),
            ("variant", line.variant_title),
            ("quantity", Some(format!("{} × {}", line.quantity, money(&line.unit_price)))),
            ("note", line.note),
        ]);
    }
    rows.extend([("email", quote.delivery_email.clone()), ("total", Some(money(&quote.total)))]);
    rows.into_iter().filter_map(|(key, value)| Some((text.get(key), value?))).collect()
}
