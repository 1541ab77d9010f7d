//! Shows the model's call, and passes the widget's own calls on to the chat.

use std::pin::Pin;
use std::rc::Rc;

use giftgenius_contract::{ErrorCode, Tool, ToolResult, from_json};
use serde_json::{Value, json};

use super::bridge::Answer;
use super::state::{CONFIRMED, Chat, IS_RECEIPT_SHOWN, SHORTLIST, Screen};
use crate::model::{Call, Event, Model, Purpose};
use crate::views::Host;

impl Chat {
    pub(super) async fn open(self: Rc<Self>, tool: Tool, arguments: Value, first: Answer) {
        self.told.take();
        if first.result.is_error {
            let is_currency = first.error_code() == Some(ErrorCode::UnsupportedCurrency);
            return self.show(Screen::Notice(if is_currency { "error_currency" } else { "call_failed" }));
        }
        self.show(Screen::Finder);
        self.send(Event::Restored(self.kept(SHORTLIST).as_str().unwrap_or_default().to_owned()));
        self.learn_route(&first);
        if tool != Tool::CreateGiftOrder {
            self.send(Event::AgentCalled(tool, arguments.clone(), first.result.clone()));
            self.send(Event::Began);
        }
        for again in [Tool::RecommendGifts, Tool::PlanGifts, Tool::SimilarGifts, Tool::GetGift] {
            let kept = self.kept(again.name());
            let is_shown = again == tool
                && (kept == arguments || (tool == Tool::GetGift && kept["giftId"] == arguments["giftId"]));
            if kept.is_object() && !is_shown {
                let mut kept = kept;
                if again == Tool::GetGift {
                    kept["locale"] = self.with_widget(|widget| widget.locale()).into();
                }
                let result = self.look_up(again, &kept).await;
                self.send(Event::AgentCalled(again, kept, result));
            }
        }
        self.restore_receipt();
        self.told.replace(Some(self.with_widget(|widget| widget.with_model(Model::picks))));
        self.resume_order((tool == Tool::CreateGiftOrder).then_some((arguments, first))).await;
    }

    async fn look_up(&self, tool: Tool, arguments: &Value) -> ToolResult {
        let answer = self.bridge.call(tool.name(), arguments).await;
        self.learn_route(&answer);
        answer.result
    }

    fn learn_route(&self, answer: &Answer) {
        if let Some(id) = answer.result.structured_content["gift"]["id"].as_str() {
            self.noteless_gifts
                .learn(id, answer.meta.get("giftgenius/carries").unwrap_or(&self.shop["carries"]));
        }
    }
}

impl Host for Chat {
    fn call(self: Rc<Self>, call: Call) -> Pin<Box<dyn Future<Output = ToolResult>>> {
        Box::pin(async move {
            if call.tool == Tool::CreateGiftOrder {
                self.order(&call.arguments, None, call.purpose == Purpose::RepeatOrder).await
            } else {
                self.look_up(call.tool, &call.arguments).await
            }
        })
    }

    fn store(&self, state: &str) {
        self.keep(SHORTLIST, state.into());
    }

    fn takes_note(&self, gift_id: &str) -> bool {
        !self.noteless_gifts.holds(gift_id)
    }

    fn observe(&self, model: &Model) {
        let picks = model.picks();
        match &mut *self.told.borrow_mut() {
            Some(told) if *told != picks => told.clone_from(&picks),
            _ => return,
        }
        if let Some((tool, arguments)) = model.list_call() {
            self.keep(Tool::SimilarGifts.name(), Value::Null);
            if tool == Tool::RecommendGifts {
                self.keep(Tool::PlanGifts.name(), Value::Null);
            }
            self.keep(tool.name(), arguments);
        }
        self.keep(Tool::GetGift.name(), json!(model.details.gift_id().map(|id| json!({ "giftId": id }))));
        self.keep(IS_RECEIPT_SHOWN, picks["order"].is_object().into());
        self.keep(CONFIRMED, picks["confirmed"].clone());
        self.bridge.tell_model(&picks.to_string());
    }

    /// Never from the chat's own message box, where the person may be typing.
    fn may_take_focus(&self) -> bool {
        leptos::prelude::document().has_focus().unwrap_or_default()
    }

    fn starters(&self, language: &str) -> Vec<String> {
        from_json(&self.shop["starters"][language]).unwrap_or_default()
    }
}
