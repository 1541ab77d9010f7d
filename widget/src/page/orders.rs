//! `create_gift_order` on a page: check, ask the person, then carry out exactly what they saw.

use giftgenius_contract::output::{OrderOutcome, OrderStatus, Quote};
use giftgenius_contract::{ErrorCode, OrderMode, Tool, ToolError, ToolResult};
use giftgenius_tools::desk::Desk;
use giftgenius_tools::{Step, order_result};
use serde_json::{Value, json};
use web_sys::AbortSignal;

use super::dialog::Question;
use super::{Caller, Page, catalog, now};

impl Page {
    pub(super) async fn order(
        &self,
        arguments: &Value,
        caller: Caller,
        signal: Option<&AbortSignal>,
    ) -> ToolResult {
        let per_minute = self.catalog.engine().manifest().orders.per_minute;
        if let Err(error) = self.edit_desk(|desk| desk.admit(now(), per_minute)) {
            return error.into();
        }
        match self.catalog.call(Tool::CreateGiftOrder.name(), arguments).await {
            Step::Confirm(quote) => match self.settle(&quote, caller, signal).await {
                Ok(outcome) => order_result(&outcome, &quote),
                Err(error) => error.into(),
            },
            Step::Done(result) => result,
            Step::Needs(_) => catalog::unavailable("The engine gave no result.").into(),
        }
    }

    async fn settle(
        &self,
        quote: &Quote,
        caller: Caller,
        signal: Option<&AbortSignal>,
    ) -> Result<OrderOutcome, ToolError> {
        let earlier = || self.desk().repeat_of(quote, now()).filter(|_| caller != Caller::PersonAgain);
        if let Some(outcome) = earlier() {
            return Ok(outcome);
        }
        let mode = self.catalog.engine().manifest().orders.mode;
        // Whatever can fail comes before the question, so that a "yes" is always carried out.
        let checkout_url = if mode == OrderMode::Demo { None } else { Some(self.shop_link(quote).await?) };
        let locale = self.widgets.borrow().first().map(|widget| widget.locale());
        let question = Question { quote, mode, locale, is_from_agent: !caller.is_widget() };
        if !self.dialog.ask(question, signal).await? {
            return Ok(OrderOutcome::new(OrderStatus::Declined, quote.total.clone()));
        }
        // Another tab may have placed the same order while this one was asking.
        Ok(earlier().unwrap_or_else(|| self.edit_desk(|desk| carry_out(desk, quote, checkout_url))))
    }

    /// Where the gift can be bought: its own page, or else the shop's.
    async fn shop_link(&self, quote: &Quote) -> Result<String, ToolError> {
        let details = self.look_up(Tool::GetGift.name(), &json!({ "giftId": quote.gift_id })).await;
        let own = details.structured_content["gift"]["url"].as_str().map(str::to_owned);
        own.or_else(|| self.catalog.engine().manifest().shop.url.clone()).ok_or_else(|| {
            let message = "The catalog has no link to this gift or to the shop, so nothing was ordered. \
                           The shop must import it again with --shop-url.";
            ToolError::new(ErrorCode::CatalogUnavailable, message)
        })
    }

    /// Read afresh each time, since other tabs share it.
    pub(super) fn desk(&self) -> Desk {
        Desk::restore(&self.storage.read(Desk::STORAGE_KEY))
    }

    pub(super) fn edit_desk<T>(&self, edit: impl FnOnce(&mut Desk) -> T) -> T {
        let mut desk = self.desk();
        let outcome = edit(&mut desk);
        self.storage.write(Desk::STORAGE_KEY, &desk.stored());
        outcome
    }
}

fn carry_out(desk: &mut Desk, quote: &Quote, checkout_url: Option<String>) -> OrderOutcome {
    if checkout_url.is_none() {
        return desk.place_demo(quote, now(), (js_sys::Math::random() * f64::from(u32::MAX)) as u32);
    }
    let mut outcome = OrderOutcome::new(OrderStatus::CheckoutRequired, quote.total.clone());
    outcome.checkout_url = checkout_url;
    desk.record(quote, &outcome, now());
    outcome
}
