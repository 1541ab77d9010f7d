//! Hands each event to the step that deals with it.

use giftgenius_contract::{ErrorCode, Tool, ToolResult, limits};
use serde_json::Value;

use super::list::Results;
use super::message::{Call, Effect, Event, Field, Purpose, Target};
use super::state::{Form, Model, Notice};
use super::values::error_of;

impl Event {
    /// Whether a first search can bring it. The code for all other events may not have been downloaded yet.
    pub fn is_early(&self) -> bool {
        match self {
            Self::Answered(call, _) => {
                call.purpose == Purpose::Profile
                    || (call.purpose, call.tool) == (Purpose::List, Tool::RecommendGifts)
            }
            Self::Typed(..)
            | Self::BudgetEntered
            | Self::Submitted
            | Self::Started
            | Self::ExampleChosen(_)
            | Self::Chosen(_)
            | Self::Restored(_) => true,
            _ => false,
        }
    }
}

impl Model {
    /// Applies an event, and returns what the host should do next.
    pub fn update(&mut self, event: Event) -> Vec<Effect> {
        let is_early = event.is_early();
        match event {
            Event::Typed(field, text) => self.type_into(field, text),
            Event::BudgetEntered if self.is_description_read() => self.commit_budget(),
            Event::Submitted | Event::BudgetEntered => {
                self.reveals = true;
                self.submit();
            }
            Event::Started => {
                self.trail.is_amending = true;
                self.submit();
            }
            Event::ExampleChosen(description) => {
                (self.form, self.reveals) = (Form { description, ..Form::default() }, true);
                self.submit();
                self.focus(Target::Results);
            }
            Event::Chosen(chip) => self.choose(chip),
            Event::Restored(stored) => self.restore_shortlist(&stored),
            Event::Answered(call, result) if is_early => self.answer_search(call, &result),
            other => self.update_later(other),
        }
        self.note_step();
        std::mem::take(&mut self.effects)
    }

    #[inline(never)]
    fn update_later(&mut self, event: Event) {
        match event {
            Event::StartedOver => {
                self.start_over();
                self.focus(Target::Questions);
            }
            Event::Changed(change) => self.change_now(change, None),
            Event::Explained(change) => {
                if let Some(Notice::Dismissed(_, card)) = self.notice.take() {
                    self.change_now(change, Some(&card));
                }
            }
            Event::Said(words) => self.say(&words),
            Event::InterestSubmitted => self.say(&self.form.interest.clone()),
            Event::LimitsEntered => self.take_limits(),
            Event::OneGiftRequested => self.ask_for_one_gift(),
            Event::SteppedBack => {
                self.go_to_step(self.trail.number().saturating_sub(1));
                self.focus(Target::Results);
            }
            Event::Began => self.trail.forget_earlier_steps(),
            Event::WentTo(number) => self.go_to_step(number),
            Event::Resumed(written, number) => self.resume(&written, number),
            Event::BudgetCommitted => self.commit_budget(),
            Event::BudgetChosen(budget) => self.choose_budget(budget),
            Event::ChipRemoved(chip) => self.remove_chip(&chip),
            Event::MoreRequested => self.ask_for_more(),
            Event::SimilarRequested(id) => self.ask_for_similar(&id),
            Event::SimilarLeft => self.leave_similar(),
            Event::Dismissed(id) => self.dismiss(&id),
            Event::DismissalUndone => self.undo_dismissal(),
            Event::Retried(call) => self.retry(call),
            Event::Opened(id) => self.open(&id),
            Event::Closed => self.close(),
            Event::PictureChosen(url) => self.order_form.picture = Some(url),
            Event::WrapToggled => self.order_form.is_wrapped ^= true,
            Event::OrderRequested => self.order(),
            Event::ListOrderRequested => self.order_list(),
            Event::AllSaved => self.save_all(),
            Event::OrderRepeated => self.order_again(),
            Event::OrderRetried => self.retry_order(),
            Event::ReceiptClosed => self.close_receipt(),
            Event::SaveToggled(id) => self.toggle_saved(&id),
            Event::ShortlistToggled => self.toggle_shortlist(),
            Event::SharedOpened(written) => self.open_shared(&written),
            Event::LocaleChanged(locale) => self.change_locale(locale),
            Event::Answered(call, result) => self.answer(call, &result),
            Event::AgentCalled(tool, arguments, result) => self.follow_agent(tool, arguments, &result),
            Event::OrderAnswered(arguments, result) => {
                self.show_order(self.call(Purpose::Order, Tool::CreateGiftOrder, arguments), &result);
            }
            Event::ConfirmedRestored(orders) => self.confirmed = orders,
            Event::Typed(..)
            | Event::BudgetEntered
            | Event::Submitted
            | Event::Started
            | Event::ExampleChosen(_)
            | Event::Chosen(_)
            | Event::Restored(_) => {}
        }
    }

    fn type_into(&mut self, field: Field, text: String) {
        match field {
            Field::Description => self.form.description = text,
            Field::Budget => (self.form.budget, self.form.is_budget_waiting) = (text, true),
            Field::Occasion => self.choose_occasion(text),
            Field::Interest => self.form.interest = text,
            Field::Dislikes => self.form.dislikes = text,
            Field::Age => self.form.age = text,
            Field::Variant => {
                (self.order_form.variant_id, self.order_form.picture) = (text, None);
                self.forget_order();
                self.list_variant();
            }
            Field::Quantity => self.order_form.quantity = quantity(&text),
            Field::LineName(at) => self.edit_line(at, &|card| card.recipient.clone_from(&text)),
            Field::LineQuantity(at) => self.edit_line(at, &|card| card.quantity = quantity(&text)),
            Field::LineNote(at) => self.edit_line(at, &|card| card.note.clone_from(&text)),
            Field::Email => self.order_form.email = text,
            Field::Note => self.order_form.note = text,
        }
    }

    fn answer_search(&mut self, call: Call, result: &ToolResult) {
        match call.purpose {
            _ if call.turn != self.turn => {}
            Purpose::Profile => self.understand(call, result),
            _ => self.show_list(call, result),
        }
    }

    fn answer(&mut self, call: Call, result: &ToolResult) {
        match call.purpose {
            Purpose::Details => self.show_details(call, result),
            Purpose::Completion => self.complete(&call, result),
            Purpose::Order | Purpose::RepeatOrder => self.show_order(call, result),
            _ if call.turn != self.turn => {}
            Purpose::Profile | Purpose::OneGift => self.understand(call, result),
            Purpose::Reply => self.hear_reply(&call, result),
            Purpose::Budget => self.take_worded_budget(&call, result),
            Purpose::Swap(position) => self.show_swap(call, position, result),
            Purpose::List => self.show_list(call, result),
            Purpose::More | Purpose::Recall | Purpose::Replacement(_) => {
                self.extend_list(call.purpose, result);
            }
        }
    }

    /// A failed call is the agent's to correct, and leaves the person's view alone,
    /// unless the shop turned their order down.
    fn follow_agent(&mut self, tool: Tool, arguments: Value, result: &ToolResult) {
        let is_from_shop = |code| {
            matches!(
                code,
                ErrorCode::SoldOut
                    | ErrorCode::PriceChanged
                    | ErrorCode::ShopUnavailable
                    | ErrorCode::OutcomeUnknown
                    | ErrorCode::StorageUnavailable
                    | ErrorCode::Forbidden
                    | ErrorCode::QuoteExpired
            )
        };
        if result.is_error && !is_from_shop(error_of(result).code) {
            return;
        }
        match tool {
            Tool::ProfileToSegments => {
                let description = arguments["description"].as_str().unwrap_or_default().to_owned();
                self.form = Form { description, ..Form::default() };
                self.note_what_is_shown();
                self.start_turn();
                self.understand(self.call(Purpose::Profile, tool, arguments), result);
            }
            Tool::RecommendGifts | Tool::SimilarGifts => self.show_agent_list(tool, arguments, result),
            Tool::PlanGifts => self.show_agent_plan(arguments, result),
            Tool::GetGift => self.show_agent_gift(result),
            Tool::CreateGiftOrder => self.show_order(self.call(Purpose::Order, tool, arguments), result),
        }
    }

    fn change_locale(&mut self, locale: String) {
        self.locale = locale;
        self.notice = None;
        self.reload_list();
        self.reload_details();
        self.refresh_shortlist();
    }

    fn retry(&mut self, call: Call) {
        if call.purpose == Purpose::Details {
            return self.open(call.gift_id());
        }
        self.start_turn();
        self.results = Results::Loading;
        self.ask(call.purpose, call.tool, call.arguments);
        self.focus(Target::Results);
    }
}

/// 0 for an empty field.
fn quantity(typed: &str) -> u8 {
    typed.trim().parse::<u32>().map_or(0, |count| count.min(limits::QUANTITY.into()) as u8)
}
