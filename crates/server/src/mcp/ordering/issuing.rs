//! Makes tickets, and notices when one conversation asks for the same order again.

use std::collections::BTreeMap;

use giftgenius_contract::output::Quote;
use giftgenius_contract::{OrderMode, ToolError};
use giftgenius_orders::NewQuote;
use giftgenius_runner::now;
use giftgenius_text::Text;
use serde_json::{Value, json};

use super::cart;
use super::confirmations::Confirmations;
use super::standing::{Standing, unknown};
use super::ticket::{Conversation, Ticket, repeat_key};
use crate::orders::{Caller, PricedOrder, price};

/// For this long a confirmed order answers its repeats, as on a page.
const REPEAT_SECONDS: i64 = 10 * 60;

impl Confirmations {
    /// A new ticket for these arguments. Within one person's `conversation`, the same order gives its open ticket, or
    /// else the one that was just confirmed. Orders are never matched across conversations.
    pub fn issue(
        &self,
        arguments: &Value,
        caller: &Caller,
        conversation: Option<&Conversation>,
    ) -> Result<Standing, ToolError> {
        match self.draft(arguments, conversation) {
            Ok(ticket) => self.keep(ticket, caller),
            // The shopper's own order may have taken the last one.
            Err(error) => self.just_confirmed(arguments, conversation).ok_or(error),
        }
    }

    /// A new ticket for what an earlier one ordered. Only the person can ask for it.
    pub fn issue_again(&self, ticket_id: &str, caller: &Caller) -> Result<Standing, ToolError> {
        let earlier = self.redeem(ticket_id, None)?;
        let first = earlier.ticket.as_ref().ok_or_else(unknown)?;
        let ticket = self.draft(&first.arguments(), first.conversation().as_ref())?;
        self.keep(Ticket { repeats: earlier.confirmed_at().is_some(), ..ticket }, caller)
    }

    fn draft(&self, arguments: &Value, conversation: Option<&Conversation>) -> Result<Ticket, ToolError> {
        let version = self.server.live.current();
        let manifest = version.engine.manifest();
        let priced = price(&version, arguments, self.server.orders.storefront.for_order(manifest))?;
        let mode = manifest.orders.mode;
        let left_out =
            if mode == OrderMode::Cart { cart::hand_over(manifest, &priced)?.left_out } else { Vec::new() };
        let PricedOrder { order, gifts, earlier_price } = priced;
        let lines = order.quote.lines();
        let mut shop: BTreeMap<_, _> =
            gifts.into_iter().filter_map(|(gift, answer)| Some((gift.id, answer?))).collect();
        for answer in shop.values_mut() {
            answer.offers.retain(|offer| lines.iter().any(|line| line.variant_id == offer.variant_id));
        }
        let live_price = |line: &Quote| shop.get(&line.gift_id)?.offer(&line.variant_id)?.price;
        let is_live = lines.iter().all(|line| live_price(line).is_some());
        Ok(Ticket {
            link_id: Ticket::new_link_id(),
            expires_at: now() + Ticket::SECONDS,
            quote: order.quote,
            language: Text::of(arguments["locale"].as_str().unwrap_or(&manifest.locale)).language.to_owned(),
            price_date: (mode == OrderMode::Cart && !is_live).then_some(manifest.imported_at),
            repeats: false,
            mode,
            left_out,
            shop,
            earlier_price,
            conversation: conversation.map(|it| it.hash.clone()),
            may_be_shared: conversation.is_some_and(|it| it.may_be_shared),
        })
    }

    /// One transaction, so that the same call on two servers at once makes one ticket.
    fn keep(&self, mut ticket: Ticket, caller: &Caller) -> Result<Standing, ToolError> {
        let (orders, repeat_key) = (&self.server.orders, ticket.repeat_key());
        orders.database.with(|store| {
            store.transaction(|| {
                let stored =
                    repeat_key.as_deref().map(|key| store.repeats(key)).transpose()?.unwrap_or_default();
                let mut earlier = stored.iter().map(Standing::read).collect::<Result<Vec<_>, _>>()?;
                let is_open = |standing: &Standing| {
                    standing.unanswered().is_some_and(|open| {
                        now() < open.expires_at
                            && (&open.quote.total, open.mode) == (&ticket.quote.total, ticket.mode)
                    })
                };
                // A ticket that repeats is the person's own wish, which no earlier yes can answer.
                let answering = earlier.iter().position(|it| !ticket.repeats && is_just_confirmed(it));
                let standing = answering.or_else(|| earlier.iter().position(is_open));
                if let Some(at) = standing.filter(|_| !ticket.may_be_shared) {
                    return Ok(Ok(Standing { is_repeated: true, ..earlier.swap_remove(at) }));
                }
                if let Err(refusal) = orders.admit(store, caller)? {
                    return Ok(Err(refusal));
                }
                ticket.repeats |= earlier.iter().any(|standing| standing.confirmed_at().is_some());
                let quote = NewQuote {
                    id: &ticket.id(),
                    repeat_key: repeat_key.as_deref(),
                    email: ticket.quote.delivery_email.as_deref(),
                    ticket: &json!(ticket).to_string(),
                };
                store.add_quote(&quote, now())?;
                Ok(Ok(Standing::open(ticket)))
            })
        })?
    }

    /// The ticket that these arguments confirmed a moment ago, by the catalog alone.
    fn just_confirmed(&self, arguments: &Value, conversation: Option<&Conversation>) -> Option<Standing> {
        let quote = price(&self.server.live.current(), arguments, |_| None).ok()?.order.quote;
        let key = repeat_key(&conversation.filter(|it| !it.may_be_shared)?.hash, &quote);
        let stored = self.server.orders.database.with(|store| store.repeats(&key)).ok()?;
        let standing = stored.iter().filter_map(|it| Standing::read(it).ok()).find(is_just_confirmed)?;
        Some(Standing { is_repeated: true, ..standing })
    }
}

fn is_just_confirmed(standing: &Standing) -> bool {
    standing.confirmed_at().is_some_and(|at| now() - at < REPEAT_SECONDS)
}
