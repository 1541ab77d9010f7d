//! Takes the first decision on each ticket.

use std::sync::Arc;

use giftgenius_catalog::Record;
use giftgenius_contract::output::OrderStatus;
use giftgenius_contract::{ErrorCode, OrderMode, ToolError};
use giftgenius_orders::{NewOrder, Placed};
use giftgenius_runner::now;
use serde_json::json;

use super::cart;
use super::standing::{Standing, Verdict, expired, order_request, unknown};
use super::ticket::Ticket;
use super::token::{Holder, TokenKey};
use crate::orders::price;
use crate::state::ServerState;

/// What the person said to a ticket.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Decision {
    Yes,
    No,
}

/// What a decision leads to, unless another came first.
enum Consequence {
    Settled(Verdict),
    Store(NewOrder),
}

/// All that it knows is in the store, so any server can answer for any other. Its calls block.
#[derive(Debug)]
pub struct Confirmations {
    pub(super) server: Arc<ServerState>,
}

impl Confirmations {
    pub fn new(server: Arc<ServerState>) -> Arc<Self> {
        Arc::new(Self { server })
    }

    pub fn token(&self, holder: Holder, ticket_id: &str) -> Result<String, ToolError> {
        Ok(self.key()?.sign(holder, ticket_id))
    }

    pub fn ticket_id<'a>(&self, holder: Holder, token: &'a str) -> Result<&'a str, ToolError> {
        self.key()?.verify(holder, token).ok_or_else(unknown)
    }

    fn key(&self) -> Result<TokenKey, ToolError> {
        Ok(TokenKey::new(&self.server.orders.database.with(|store| store.secret("tokens"))?))
    }

    /// Takes the person's decision, once. With none it only says where the ticket stands.
    pub fn redeem(&self, ticket_id: &str, decision: Option<Decision>) -> Result<Standing, ToolError> {
        let standing = self.server.orders.database.with(|store| Standing::find(store, ticket_id))?;
        let standing = standing.ok_or_else(unknown)?;
        let consequence = match (standing.unanswered(), decision) {
            (Some(ticket), Some(Decision::No)) => {
                Consequence::Settled(Ok(ticket.outcome(OrderStatus::Declined)))
            }
            (Some(ticket), Some(Decision::Yes)) if now() < ticket.expires_at => {
                match self.carry_out(ticket) {
                    Ok(consequence) => consequence,
                    Err(error) if error.code == ErrorCode::CatalogUnavailable => return Err(error),
                    Err(error) => Consequence::Settled(Err(error)),
                }
            }
            _ => return Ok(Standing { is_repeated: decision.is_some(), ..standing }),
        };
        self.settle(ticket_id, consequence)
    }

    /// The shop may have changed while the person was deciding, so the order is checked and priced again.
    fn carry_out(&self, ticket: &Ticket) -> Result<Consequence, ToolError> {
        let version = self.server.live.current();
        let manifest = version.engine.manifest();
        if manifest.orders.mode != ticket.mode {
            return Err(expired());
        }
        let mut ask_shop = self.server.orders.storefront.for_order(manifest);
        let ask = |gift: &Record| ask_shop(gift).or_else(|| ticket.shop.get(&gift.id).cloned());
        let priced = price(&version, &ticket.arguments(), ask).map_err(|mut error| {
            error.message += " Nothing was ordered.";
            error
        })?;
        let priced = priced.costing(&ticket.quote.total).map_err(|refusal| refusal.error)?;
        Ok(match ticket.mode {
            OrderMode::Server => Consequence::Store(priced.order),
            OrderMode::Demo => {
                let mut outcome = ticket.outcome(OrderStatus::Received);
                outcome.order_id = Some(format!("DEMO-{}", ticket.id()[..8].to_uppercase()));
                outcome.demo = true;
                Consequence::Settled(Ok(outcome))
            }
            _ => Consequence::Settled(cart::hand_over(manifest, &priced)),
        })
    }

    /// The answer and its order are one transaction, so neither can exist without the other.
    fn settle(&self, ticket_id: &str, consequence: Consequence) -> Result<Standing, ToolError> {
        let (orders, mut stored) = (&self.server.orders, None);
        let standing = orders.database.with(|store| {
            store.transaction(|| {
                let standing = match Standing::find(store, ticket_id)? {
                    None => return Ok(Err(unknown())),
                    Some(first) if first.verdict.is_some() => {
                        return Ok(Ok(Standing { is_repeated: true, ..first }));
                    }
                    Some(standing) => standing,
                };
                let verdict = match consequence {
                    Consequence::Settled(verdict) => verdict,
                    Consequence::Store(order) => {
                        match orders.store(store, &order_request(ticket_id), &order, None)? {
                            Ok(Placed::Stored(order) | Placed::Replayed(order)) => {
                                Ok(stored.insert(order).outcome())
                            }
                            Ok(Placed::Conflict) => return Ok(Err(unknown())),
                            Err(refusal) => return Ok(Err(refusal)),
                        }
                    }
                };
                store.answer_quote(ticket_id, &json!(verdict).to_string(), now())?;
                Ok(Ok(Standing { verdict: Some((verdict, now())), ..standing }))
            })
        })??;
        stored.inspect(|order| orders.announce(order));
        Ok(standing)
    }
}

#[cfg(test)]
mod tests {
    use giftgenius_orders::NewQuote;

    use super::*;
    use crate::mcp::ordering::Conversation;
    use crate::orders::{Caller, Person};

    fn quoted(confirmations: &Confirmations, conversation: Option<&str>) -> Standing {
        let caller = Caller { address: [127, 0, 0, 1].into(), person: Person::AtAddress };
        let arguments = json!({ "giftId": "pot", "deliveryEmail": "sam@example.com" });
        confirmations.issue(&arguments, &caller, conversation.map(Conversation::own).as_ref()).unwrap()
    }

    /// Stores a ticket of a conversation as if it was made an hour ago, and perhaps confirmed then.
    fn an_hour_old(is_confirmed: bool) -> (Arc<Confirmations>, String) {
        let confirmations = Confirmations::new(ServerState::for_tests("id,title,price\npot,Teapot,20\n"));
        let then = now() - 3600;
        let ticket = Ticket {
            link_id: "old".into(),
            expires_at: then + Ticket::SECONDS,
            conversation: Some(super::super::ticket::short_hash("chat")),
            ..quoted(&confirmations, None).ticket.unwrap()
        };
        let (id, key, verdict) =
            (ticket.id(), ticket.repeat_key(), Verdict::Ok(ticket.outcome(OrderStatus::Received)));
        let quote =
            NewQuote { id: &id, repeat_key: key.as_deref(), email: None, ticket: &json!(ticket).to_string() };
        let database = &confirmations.server.orders.database;
        database.with(|store| store.add_quote(&quote, then)).unwrap();
        if is_confirmed {
            database.with(|store| store.answer_quote(&id, &json!(verdict).to_string(), then)).unwrap();
        }
        (confirmations, id)
    }

    #[test]
    fn an_expired_ticket_orders_nothing_and_is_not_offered_again() {
        let (confirmations, id) = an_hour_old(false);
        let late = confirmations.redeem(&id, Some(Decision::Yes)).unwrap();
        assert_eq!(late.outcome(now()).unwrap_err().code, ErrorCode::QuoteExpired);
        let next = quoted(&confirmations, Some("chat"));
        assert!(next.id != id && !next.ticket.unwrap().repeats);
    }

    #[test]
    fn an_old_yes_still_replays_and_marks_the_same_order_as_a_repeat() {
        let (confirmations, id) = an_hour_old(true);
        let again = confirmations.redeem(&id, Some(Decision::Yes)).unwrap().outcome(now()).unwrap();
        assert_eq!((again.status, again.duplicate), (OrderStatus::Received, true));
        assert!(quoted(&confirmations, Some("chat")).unanswered().unwrap().repeats);
        assert!(!quoted(&confirmations, Some("another chat")).unanswered().unwrap().repeats);
    }
}
