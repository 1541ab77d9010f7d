//! The host for a web page: the engine runs here, and so does the order desk.
//!
//! One [`Page`] serves every element that names the same catalog. A click, an agent and the tool panel
//! all go through [`Page::run`].

mod bindings;
mod catalog;
mod dialog;
mod orders;
mod panel;
mod prices;
mod site_tools;
mod standalone;
mod storage;
mod surroundings;

use std::cell::{Cell, RefCell};
use std::pin::Pin;
use std::rc::Rc;

use giftgenius_contract::{OrderMode, Tool, ToolResult};
use serde_json::{Value, json};
use web_sys::AbortSignal;

use crate::model::{Call, Event, Purpose, Shortlist};
use crate::text::LANGUAGES;
use crate::views::{Host, Widget};

/// With the index of 100,000 products, this keeps the wasm's memory under 64 MB.
const MOST_TEXT_BYTES: usize = 40_000_000;

/// Who made a call.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Caller {
    Person,
    /// The person, through "Order again".
    PersonAgain,
    /// WebMCP, or a script through `GiftGenius.callTool`.
    Agent,
    Panel,
}

impl Caller {
    fn is_widget(self) -> bool {
        matches!(self, Self::Person | Self::PersonAgain)
    }
}

struct Page {
    catalog: catalog::Catalog,
    storage: storage::Storage,
    panel: panel::Panel,
    surroundings: surroundings::Surroundings,
    /// Whether the shop vouched for the prices of the last answer.
    are_prices_live: Cell<bool>,
    /// Whether a confirmed order is on its way to the cart, and so not yet known as a duplicate.
    is_handing_over: Cell<bool>,
    calls_running: Cell<u32>,
    /// The widgets that are on the page now.
    widgets: RefCell<Vec<Rc<Widget>>>,
}

impl Page {
    async fn run(
        &self,
        tool: &str,
        arguments: Value,
        caller: Caller,
        signal: Option<AbortSignal>,
    ) -> ToolResult {
        if self.calls_running.replace(self.calls_running.get() + 1) == 0 {
            self.catalog.engine().forget_text_over(MOST_TEXT_BYTES);
        }
        let result = if tool == Tool::CreateGiftOrder.name() {
            self.order(&arguments, caller, signal.as_ref()).await.unwrap_or_else(|early| early)
        } else {
            self.look_up(tool, &arguments).await
        };
        self.calls_running.set(self.calls_running.get() - 1);
        self.panel.record(caller, tool, &arguments, &result);
        self.redraw();
        // The widget also looks gifts up to fill its cards in. What the person opens comes through `select`.
        if !(caller.is_widget() && tool == Tool::GetGift.name()) {
            let output = result.structured_content.to_string();
            self.surroundings.report(tool, &arguments.to_string(), &output, !caller.is_widget());
        }
        // A cancelled look-up is no longer wanted. A cancelled order still tells the person that it lapsed.
        let is_wanted = |tool: &Tool| !(tool.is_read_only() && signal.is_some_and(|signal| signal.aborted()));
        if let Some(tool) = Tool::from_name(tool).filter(|_| !caller.is_widget()).filter(is_wanted) {
            self.tell_widgets(&Event::AgentCalled(tool, arguments, result.clone()));
        }
        result
    }

    fn mode(&self) -> OrderMode {
        self.catalog.engine().manifest().orders.mode
    }

    /// The demo catalog is told from a shop's by taking demo orders with its text in all of the widget's languages.
    fn is_demo_catalog(&self) -> bool {
        let is_held =
            |code: &str| self.catalog.engine().manifest().text_languages.iter().any(|held| held == code);
        self.mode() == OrderMode::Demo && LANGUAGES.iter().all(|(code, _)| is_held(code))
    }

    /// Changes a widget's language at once, and its own words when they have arrived.
    fn translate(self: &Rc<Self>, widget: &Rc<Widget>, locale: String) {
        let (page, changed) = (Rc::clone(self), Rc::clone(widget));
        widget.send(Event::LocaleChanged(locale.clone()));
        wasm_bindgen_futures::spawn_local(async move {
            page.surroundings.learn(&locale).await;
            changed.redraw();
        });
    }

    fn tell_widgets(&self, event: &Event) {
        for widget in self.widgets.borrow().iter() {
            widget.send(event.clone());
        }
    }

    fn redraw(&self) {
        self.widgets.borrow().iter().for_each(|widget| widget.redraw());
    }

    fn restored(&self) -> Event {
        Event::Restored(self.storage.read(Shortlist::STORAGE_KEY))
    }
}

impl Host for Page {
    fn call(self: Rc<Self>, call: Call) -> Pin<Box<dyn Future<Output = ToolResult>>> {
        let caller = if call.purpose == Purpose::RepeatOrder { Caller::PersonAgain } else { Caller::Person };
        Box::pin(async move { self.run(call.tool.name(), call.arguments, caller, None).await })
    }

    fn store(&self, state: &str) {
        self.storage.write(Shortlist::STORAGE_KEY, state);
        self.tell_widgets(&self.restored());
    }

    fn starters(&self, language: &str) -> Vec<String> {
        self.surroundings.about(language, "starters").lines().map(str::to_owned).collect()
    }

    fn select(&self, gift_id: &str) {
        self.surroundings.report(
            Tool::GetGift.name(),
            &json!({ "giftId": gift_id }).to_string(),
            "{}",
            false,
        );
    }

    fn price_date(&self) -> Option<i64> {
        self.stale_since()
    }

    fn share_link(&self, gift_ids: Vec<String>) -> String {
        self.surroundings.share_link(gift_ids)
    }
}

/// Boxed, so that all callers share one copy of the code.
fn promise(text: Pin<Box<dyn Future<Output = String>>>) -> js_sys::Promise {
    wasm_bindgen_futures::future_to_promise(async move { Ok(text.await.into()) })
}

/// In Unix seconds.
fn now() -> i64 {
    (js_sys::Date::now() / 1000.0) as i64
}
