//! `create_gift_order` and `confirm_gift_order`: what the model and the widget are told of a ticket.

use giftgenius_contract::{ToolError, validate};
use giftgenius_runner::now;
use giftgenius_tools::written_money;
use serde_json::{Map, Value, json};

use super::calls::{McpCaller, Reply};
use super::ordering::{Decision, Holder, Standing, Ticket, elicitation};
use super::server::McpServer;
use super::tools;

impl McpServer {
    pub(super) fn order(&self, arguments: &Value, caller: &McpCaller) -> Result<Reply, ToolError> {
        let standing = self.confirmations.issue(arguments, &caller.caller, caller.conversation.as_ref())?;
        if let Some(ticket) = standing.unanswered().filter(|_| caller.is_asked_by_host) {
            let state = self.confirmations.token(Holder::Host, &standing.id)?;
            return Ok(Reply::Ask(elicitation::request(ticket), state));
        }
        self.offer(&standing)
    }

    /// The answer to the host's own form.
    pub(super) fn take_elicited(&self, state: &str, responses: &Value) -> Result<Reply, ToolError> {
        let ticket_id = self.confirmations.ticket_id(Holder::Host, state)?;
        let standing = self.confirmations.redeem(ticket_id, elicitation::answer(responses))?;
        let outcome = standing.outcome(now())?;
        Ok(match standing.unanswered() {
            Some(ticket) => Reply::Ask(elicitation::request(ticket), state.to_owned()),
            None => standing.result(&outcome).into(),
        })
    }

    /// The tool that only the widget can call.
    pub(super) fn confirm(&self, arguments: &Value, caller: &McpCaller) -> Result<Reply, ToolError> {
        let arguments = validate::check(&tools::confirm_schema(), arguments)?;
        let token = arguments["token"].as_str().unwrap_or_default();
        let ticket_id = self.confirmations.ticket_id(Holder::Widget, token)?;
        let decision = match ["check", "decline", "again"].map(|flag| arguments[flag] == true) {
            [true, ..] => None,
            [_, true, _] => Some(Decision::No),
            [.., true] => return self.offer(&self.confirmations.issue_again(ticket_id, &caller.caller)?),
            _ => Some(Decision::Yes),
        };
        let standing = self.confirmations.redeem(ticket_id, decision)?;
        Ok(standing.result(&standing.outcome(now())?).into())
    }

    /// A ticket's standing, with its link for the model and its token for the widget.
    fn offer(&self, standing: &Standing) -> Result<Reply, ToolError> {
        let mut outcome = standing.outcome(now())?;
        let Some(ticket) = &standing.ticket else { return Ok(standing.result(&outcome).into()) };
        let link = format!("{}confirm/{}", self.server.access.address, ticket.link_id);
        let advice = if standing.unanswered().is_some() {
            outcome.confirmation_url = Some(link.clone());
            advice_while_open(ticket, &link)
        } else {
            format!(
                "If they want it a second time, they choose to order again on the receipt, here or at {link}"
            )
        };
        let mut result = standing.result(&outcome);
        result.add_line(&advice);
        let mut order = json!({
            "token": self.confirmations.token(Holder::Widget, &standing.id)?,
            "expiresAt": ticket.expires_at,
            "leftOut": ticket.left_out,
            "earlierPrice": ticket.earlier_price,
            "priceDate": ticket.price_date,
            "repeats": ticket.repeats.then_some(true),
        });
        if let Some(fields) = order.as_object_mut() {
            fields.retain(|_, value| !value.is_null());
        }
        Ok(Reply::Done(result, Map::from_iter([("giftgenius/order".into(), order)])))
    }
}

fn advice_while_open(ticket: &Ticket, link: &str) -> String {
    let lines = [
        ticket.repeats.then(|| {
            let who = if ticket.may_be_shared { "Someone on this connection" } else { "The shopper" };
            format!("{who} has confirmed the same order before, so this would be a second one.")
        }),
        ticket.earlier_price.as_ref().map(|earlier| {
            let [earlier, present] = [earlier, ticket.quote.watched_price()].map(|price| written_money("en", price));
            format!("The shop's price has changed from {earlier} to {present}. Tell the shopper.")
        }),
        ticket.price_date.map(|_| "The price is the catalog's, and the shop's checkout has the present one.".into()),
        (!ticket.left_out.is_empty())
            .then(|| format!("These cannot be passed on, and are entered at the shop: {}.", ticket.left_out.join(", "))),
        // Without a conversation, a repeated call cannot be told from another person's.
        ticket.conversation.is_none().then(|| {
            "This is a new quote, and says nothing of an earlier one. To learn what came of a quote, ask the shopper \
             and do not call again."
                .into()
        }),
        Some(format!(
            "If they see no confirmation in this chat, give them this link to open themselves. It works for {} \
             minutes: {link}",
            (ticket.expires_at - now() + 59) / 60
        )),
    ];
    lines.into_iter().flatten().collect::<Vec<String>>().join("\n")
}
