//! `create_gift_order` on a page: check, ask the person, then carry out exactly what they saw.

use giftgenius_contract::output::{OrderOutcome, OrderStatus, Quote};
use giftgenius_contract::{ErrorCode, Money, OrderMode, ToolError, ToolResult};
use giftgenius_tools::desk::Desk;
use serde_json::{Value, json};
use web_sys::AbortSignal;

use super::call_log::Caller;
use super::clock::now;
use super::dialog::{self, Question};
use super::hand_over::{ShopAnswer, price_change, result_for};
use super::state::Page;
use crate::views::quote::{Proposal, Subject};

/// What came of a confirmed quote.
pub(super) enum Carried {
    Out(ToolResult),
    /// The order server has these prices, so the person must be asked again.
    Back(Quote),
}

impl Page {
    pub(super) async fn order(
        &self,
        arguments: &Value,
        caller: Caller,
        signal: Option<&AbortSignal>,
    ) -> ToolResult {
        let per_minute = self.catalog.manifest().orders.per_minute;
        if let Err(error) = self.edit_desk(|desk| desk.admit(now(), per_minute)) {
            return error.into();
        }
        let held = self.catalog.quote(arguments).await.ok();
        let mut result =
            self.settle(arguments, held.as_ref(), caller, signal).await.unwrap_or_else(|early| early);
        // A failure names its gift too.
        if result.is_error && held.is_some() {
            result.structured_content["quote"] = json!(held);
        }
        result
    }

    /// `held` is the quote from before the shop was asked. Both sides are the call's result; the error side ends it early.
    async fn settle(
        &self,
        arguments: &Value,
        held: Option<&Quote>,
        caller: Caller,
        signal: Option<&AbortSignal>,
    ) -> Result<ToolResult, ToolResult> {
        if let Some(held) = held {
            self.stop_if_repeated(held, caller).await?;
        }
        self.catalog.refresh().await;
        self.refresh_order(arguments, held).await;
        let mut quote = self.catalog.quote(arguments).await?;
        let mut earlier_price =
            held.map(|held| held.watched_price().clone()).filter(|price| price != quote.watched_price());

        let mut result = loop {
            let question = self.question(&quote, earlier_price.clone(), caller).await?;
            if self.is_handing_over.get() {
                return Err(dialog::busy().into());
            }
            self.stop_if_repeated(&quote, caller).await?;
            if !dialog::ask(&self.surroundings, question, signal).await? {
                break result_for(OrderOutcome::new(OrderStatus::Declined, quote.total.clone()), &quote);
            }
            self.is_handing_over.set(true);
            let carried = if self.goes_line_by_line(&quote) {
                self.carry_out_list(&quote, caller).await.map(Carried::Out)
            } else {
                self.carry_out(&quote, caller).await
            };
            self.is_handing_over.set(false);
            match carried? {
                Carried::Out(result) => break result,
                Carried::Back(repriced) => {
                    // The order server has a newer catalog than this page.
                    self.catalog.refresh().await;
                    earlier_price = Some(quote.watched_price().clone());
                    // Its titles may be in another language.
                    (quote.unit_price, quote.total) = (repriced.unit_price, repriced.total);
                    quote
                        .more
                        .iter_mut()
                        .zip(repriced.more)
                        .for_each(|(own, new)| own.unit_price = new.unit_price);
                }
            }
        };
        if let Some(earlier) = earlier_price {
            result.add_line(&price_change(&earlier, quote.watched_price(), quote.is_list()));
        }
        Ok(result)
    }

    /// Asks the shop afresh about each gift of an order. `held` is its quote, if the catalog could make one.
    async fn refresh_order(&self, arguments: &Value, held: Option<&Quote>) {
        let given = held.map_or_else(|| arguments.clone(), Quote::arguments);
        let lines = [&given].into_iter().chain(given["more"].as_array().into_iter().flatten());
        let ids: Vec<_> = lines.filter_map(|line| line["giftId"].as_str()).collect();
        self.catalog.check_prices(&ids, held.map_or("", |held| &held.variant_id)).await;
    }

    async fn stop_if_repeated(&self, quote: &Quote, caller: Caller) -> Result<(), ToolResult> {
        if self.goes_line_by_line(quote) {
            self.stop_if_list_repeated(quote, caller).await
        } else {
            self.stop_if_known(quote, caller).await
        }
    }

    /// Gives an earlier order's result again, unless the person has since taken it out of the cart.
    pub(super) async fn stop_if_known(&self, quote: &Quote, caller: Caller) -> Result<(), ToolResult> {
        let earlier = self.desk().repeat_of(quote, now()).filter(|_| caller != Caller::PersonAgain);
        let Some(mut outcome) = earlier else { return Ok(()) };
        let mut answer = ShopAnswer::default();
        if self.mode() == OrderMode::Cart {
            answer = self.hand_over("recall", outcome.quote.as_ref().unwrap_or(quote)).await;
            let present = if answer.is_gone() { None } else { Some(answer.outcome()?) };
            let Some(present) = present.filter(|present| present.in_cart == outcome.in_cart) else {
                self.edit_desk(|desk| desk.forget(quote));
                return Ok(());
            };
            outcome.checkout_url = outcome.checkout_url.or(present.checkout_url);
        }
        Err(answer.result(outcome, quote))
    }

    /// Finds out how the gift would reach the shop, so that the person knows before they confirm.
    async fn question(
        &self,
        quote: &Quote,
        earlier_price: Option<Money>,
        caller: Caller,
    ) -> Result<Question, ToolResult> {
        let mode = self.mode();
        let (goes_into_cart, left_out) = if mode == OrderMode::Demo {
            (false, Vec::new())
        } else {
            let plan = if self.goes_line_by_line(quote) {
                self.plan_list(quote).await?
            } else {
                self.hand_over("plan", quote).await.outcome()?
            };
            (plan.in_cart, plan.left_out)
        };
        let price_date = self.stale_since();
        let proposal = Proposal {
            quote: quote.clone(),
            mode,
            goes_into_cart,
            left_out,
            earlier_price,
            price_date,
            is_repeat: false,
        };
        let locale = self.widgets.borrow().first().map(|widget| widget.locale());
        Ok(Question {
            subject: Subject::Order(Box::new(proposal)),
            locale: locale.unwrap_or_else(|| self.surroundings.locale()),
            is_from_agent: !caller.is_widget(),
        })
    }

    pub(super) async fn carry_out(&self, quote: &Quote, caller: Caller) -> Result<Carried, ToolResult> {
        // Another tab may have placed the same order while this one was asking.
        self.stop_if_known(quote, caller).await?;
        if self.mode() == OrderMode::Demo {
            let random = (js_sys::Math::random() * f64::from(u32::MAX)) as u32;
            let outcome = self.edit_desk(|desk| desk.place_demo(quote, now(), random));
            return Ok(Carried::Out(result_for(outcome, quote)));
        }
        // The person may have looked at the quote for minutes.
        self.catalog.check_prices(&[&quote.gift_id], &quote.variant_id).await;
        let price = self.catalog.quote(&quote.arguments()).await?.unit_price;
        if price != quote.unit_price && self.mode() == OrderMode::Cart {
            let message = format!(
                "{} This call added nothing. Tell the shopper, and call again if they still want it.",
                price_change(&quote.unit_price, &price, false)
            );
            return Err(ToolError::new(ErrorCode::PriceChanged, message).into());
        }
        let answer = self.hand_over("send", quote).await;
        if let Some(repriced) = answer.repriced() {
            return Ok(Carried::Back(repriced));
        }
        let outcome = answer.outcome_for(quote)?;
        self.edit_desk(|desk| desk.record(quote, &outcome, now()));
        Ok(Carried::Out(answer.result(outcome, quote)))
    }

    /// Read afresh each time, since other tabs share it.
    pub(super) fn desk(&self) -> Desk {
        Desk::restore(&self.storage.read(Desk::STORAGE_KEY), now())
    }

    pub(super) fn edit_desk<T>(&self, edit: impl FnOnce(&mut Desk) -> T) -> T {
        let mut desk = self.desk();
        let outcome = edit(&mut desk);
        self.storage
            .write(Desk::STORAGE_KEY, &if desk == Desk::default() { String::new() } else { desk.stored() });
        outcome
    }
}
