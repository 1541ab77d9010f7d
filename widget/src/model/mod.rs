//! The widget's state. [`Model::update`] takes an [`Event`] and names the [`Effect`]s to carry out.
//!
//! A search goes from the [`Form`] through `profile_to_segments` to a [`Brief`], shown as chips, and
//! through `recommend_gifts` to [`Results`]. Each change of the brief starts a new turn, and answers to
//! an earlier turn are dropped. An agent's calls arrive as [`Event::AgentCalled`] and land in the same state.

mod brief;
mod details;
mod gate;
mod list;
mod message;
mod recap;
mod search;
mod shortlist;

use giftgenius_contract::{ErrorCode, Tool, ToolError, ToolResult};
use serde::de::DeserializeOwned;
use serde_json::Value;

pub use brief::{Brief, Chip};
pub use details::{Details, OrderForm, Ordering, Receipt};
pub use gate::Gate;
pub use list::{Card, List, Results};
pub use message::{Call, Effect, Event, Field, Purpose, Target};
pub use shortlist::Shortlist;

/// What the person has typed and chosen.
#[derive(Debug, Clone, Default)]
pub struct Form {
    pub description: String,
    pub budget: String,
    pub occasion: String,
    pub interest: String,
    /// A field set since the last search wins over what the description says; an older one gives way.
    is_budget_fresh: bool,
    is_occasion_fresh: bool,
}

/// A word on the last thing that happened.
#[derive(Debug, Clone, PartialEq)]
pub enum Notice {
    /// A card was turned down at this position, and can be brought back.
    Dismissed(usize, Card),
    /// Typed text added nothing to the brief.
    NothingAdded(String),
    /// The shortlist takes no more.
    ShortlistFull,
    /// A step failed, and what was shown before still stands.
    Failed(ToolError),
}

/// Everything that the views show.
#[derive(Debug, Clone, Default)]
pub struct Model {
    pub locale: String,
    /// The shop's currency, which the budget field is in.
    pub currency: String,
    pub form: Form,
    pub brief: Option<Brief>,
    pub results: Results,
    pub details: Details,
    pub order_form: OrderForm,
    pub ordering: Ordering,
    pub shortlist: Shortlist,
    pub notice: Option<Notice>,
    last_order: Option<Call>,
    dismissed: Vec<String>,
    turn: u32,
    effects: Vec<Effect>,
}

impl Model {
    pub fn new(locale: &str, currency: &str) -> Self {
        Self { locale: locale.to_owned(), currency: currency.to_owned(), ..Self::default() }
    }

    /// Applies an event, and returns what the host should do next.
    pub fn update(&mut self, event: Event) -> Vec<Effect> {
        match event {
            Event::Typed(field, text) => self.type_into(field, text),
            Event::Submitted => self.submit(),
            Event::ExampleChosen(description) => {
                self.form = Form { description, ..Form::default() };
                self.submit();
                self.focus(Target::Results);
            }
            Event::BudgetCommitted => self.commit_budget(),
            Event::BudgetChosen(budget) => self.choose_budget(budget),
            Event::InterestSubmitted => self.submit_interest(),
            Event::ChipRemoved(chip) => self.remove_chip(&chip),
            Event::MoreRequested => self.ask_for_more(),
            Event::SimilarRequested(id) => self.ask_for_similar(&id),
            Event::SimilarLeft => {
                self.search();
                self.focus(Target::Results);
            }
            Event::Dismissed(id) => self.dismiss(&id),
            Event::DismissalUndone => self.undo_dismissal(),
            Event::Retried(call) => self.retry(call),
            Event::Opened(id) => self.open(&id),
            Event::Closed => self.close(),
            Event::PictureChosen(url) => self.order_form.picture = Some(url),
            Event::OrderRequested => self.order(),
            Event::OrderRepeated => self.order_again(),
            Event::OrderRetried => self.retry_order(),
            Event::ReceiptClosed => self.close_receipt(),
            Event::SaveToggled(id) => self.toggle_saved(&id),
            Event::ShortlistToggled => self.toggle_shortlist(),
            Event::Restored(stored) => self.restore_shortlist(&stored),
            Event::SharedOpened(ids) => self.open_shared(&ids),
            Event::LocaleChanged(locale) => self.change_locale(locale),
            Event::Answered(call, result) => self.answer(call, &result),
            Event::AgentCalled(tool, arguments, result) => self.follow_agent(tool, arguments, &result),
        }
        std::mem::take(&mut self.effects)
    }

    fn type_into(&mut self, field: Field, text: String) {
        match field {
            Field::Description => self.form.description = text,
            Field::Budget => (self.form.budget, self.form.is_budget_fresh) = (text, true),
            Field::Occasion => self.choose_occasion(text),
            Field::Interest => self.form.interest = text,
            Field::Variant => (self.order_form.variant_id, self.order_form.picture) = (text, None),
            Field::Quantity => self.order_form.quantity = text.parse().unwrap_or(1),
            Field::Email => self.order_form.email = text,
            Field::Note => self.order_form.note = text,
        }
    }

    fn answer(&mut self, call: Call, result: &ToolResult) {
        match call.purpose {
            Purpose::Details => self.show_details(call, result),
            Purpose::Completion => self.complete(&call, result),
            Purpose::Order | Purpose::RepeatOrder => self.show_order(call, result),
            _ if call.turn != self.turn => {}
            Purpose::Profile => self.understand(call, result),
            Purpose::Interest => self.add_interest(result),
            Purpose::List => self.show_list(call, result),
            Purpose::More | Purpose::Replacement(_) => self.extend_list(call.purpose, result),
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
                self.start_turn();
                self.understand(self.call(Purpose::Profile, tool, arguments), result);
            }
            Tool::RecommendGifts | Tool::SimilarGifts => self.show_agent_list(tool, arguments, result),
            Tool::GetGift => self.show_agent_gift(result),
            Tool::CreateGiftOrder => self.show_order(self.call(Purpose::Order, tool, arguments), result),
            _ => {}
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

    fn call(&self, purpose: Purpose, tool: Tool, arguments: Value) -> Call {
        Call { tool, arguments, purpose, turn: self.turn }
    }

    fn ask(&mut self, purpose: Purpose, tool: Tool, mut arguments: Value) {
        set(&mut arguments, "locale", self.locale.as_str().into());
        self.effects.push(Effect::Call(self.call(purpose, tool, arguments)));
    }

    fn focus(&mut self, target: Target) {
        self.effects.push(Effect::Focus(target));
    }
}

/// Sets an argument. Indexing would panic on arguments from a host that are not an object.
fn set(arguments: &mut Value, name: &str, value: Value) {
    if let Some(fields) = arguments.as_object_mut() {
        fields.insert(name.to_owned(), value);
    }
}

fn parse<T: DeserializeOwned>(value: &Value) -> Option<T> {
    giftgenius_contract::from_json(value).ok()
}

/// A result's output, or why it has none.
fn read<T: DeserializeOwned>(result: &ToolResult) -> Result<T, ToolError> {
    parse(&result.structured_content).filter(|_| !result.is_error).ok_or_else(|| error_of(result))
}

fn error_of(result: &ToolResult) -> ToolError {
    parse(&result.structured_content["error"])
        .unwrap_or_else(|| ToolError::new(ErrorCode::CatalogUnavailable, result.text()))
}
