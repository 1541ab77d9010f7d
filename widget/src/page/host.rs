//! The one path that every call takes.

use std::pin::Pin;
use std::rc::Rc;

use giftgenius_contract::output::Question;
use giftgenius_contract::{Tool, ToolResult};
use serde_json::{Value, json};
use web_sys::AbortSignal;

use super::call_log::Caller;
use super::state::Page;
use crate::model::{Call, Card, Event, Purpose, Shortlist};
use crate::views::Host;

impl Page {
    pub(super) async fn run(
        &self,
        tool: &str,
        arguments: Value,
        caller: Caller,
        signal: Option<AbortSignal>,
    ) -> ToolResult {
        let result = if tool == Tool::CreateGiftOrder.name() {
            self.surroundings.await_rest().await;
            let result = self.catalog.holding(self.order_later(&arguments, caller, signal.as_ref())).await;
            self.catalog.report(tool, &arguments, &result.structured_content, !caller.is_widget());
            result
        } else {
            self.catalog.look_up(tool, &arguments, !caller.is_widget()).await
        };
        self.show(tool, arguments, &result, caller, true).await;
        result
    }

    #[inline(never)]
    fn order_later<'a>(
        &'a self,
        arguments: &'a Value,
        caller: Caller,
        signal: Option<&'a AbortSignal>,
    ) -> Pin<Box<dyn Future<Output = ToolResult> + 'a>> {
        Box::pin(async move { self.order(arguments, caller, signal).await })
    }

    /// Puts a finished call into the tool panel and, if it is still wanted and no finder made it, into the finders.
    pub(super) async fn show(
        &self,
        tool: &str,
        arguments: Value,
        result: &ToolResult,
        caller: Caller,
        is_wanted: bool,
    ) {
        if !caller.is_widget() {
            self.learn_route(result).await;
        }
        self.panel.record(caller, tool, &arguments, result);
        self.redraw();
        if let Some(tool) = Tool::from_name(tool).filter(|_| is_wanted && !caller.is_widget()) {
            self.tell_widgets(&Event::AgentCalled(tool, arguments, result.clone()));
        }
    }
}

impl Host for Page {
    fn call(self: Rc<Self>, call: Call) -> Pin<Box<dyn Future<Output = ToolResult>>> {
        let caller = if call.purpose == Purpose::RepeatOrder { Caller::PersonAgain } else { Caller::Person };
        Box::pin(async move {
            let result = self.run(call.tool.name(), call.arguments, caller, None).await;
            if call.purpose == Purpose::Details {
                self.learn_route(&result).await;
            }
            result
        })
    }

    fn has_rest(&self) -> bool {
        self.surroundings.has_rest()
    }

    fn rest(self: Rc<Self>) -> Pin<Box<dyn Future<Output = ()>>> {
        Box::pin(async move { self.surroundings.await_rest().await })
    }

    fn takes_note(&self, gift_id: &str) -> bool {
        !self.noteless_gifts.holds(gift_id)
    }

    fn store(&self, state: &str) {
        self.storage.write(Shortlist::STORAGE_KEY, state);
        self.tell_widgets(&self.restored());
    }

    fn starters(&self, language: &str) -> Vec<String> {
        self.surroundings.about(language, "starters").lines().map(str::to_owned).collect()
    }

    fn select(&self, gift_id: &str) {
        self.catalog.report(Tool::GetGift.name(), &json!({ "giftId": gift_id }), &json!({}), false);
    }

    fn price_date(&self) -> Option<i64> {
        self.stale_since()
    }

    fn share_link(&self, gifts: &[Card]) -> String {
        self.surroundings.share_link(&gifts.iter().map(Card::entry).collect::<Value>().to_string())
    }

    fn opening_questions(&self, language: &str) -> Vec<Question> {
        self.catalog.opening_questions(language)
    }
}
