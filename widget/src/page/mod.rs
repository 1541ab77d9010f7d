//! The host for a web page: the engine runs here, and so does the order desk.
//!
//! One [`Page`] serves every element that names the same catalog. A click, an agent and the tool panel
//! all go through [`Page::run`].

mod bindings;
mod catalog;
mod dialog;
mod orders;
mod panel;
mod standalone;
mod storage;

use std::cell::RefCell;
use std::pin::Pin;
use std::rc::Rc;

use giftgenius_contract::{Tool, ToolResult};
use giftgenius_tools::Step;
use serde_json::Value;
use web_sys::AbortSignal;

use crate::model::{Call, Event, Purpose, Shortlist};
use crate::views::{Host, Widget};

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
    dialog: dialog::Dialog,
    panel: panel::Panel,
    surroundings: bindings::Surroundings,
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
        let result = if tool == Tool::CreateGiftOrder.name() {
            self.order(&arguments, caller, signal.as_ref()).await
        } else {
            self.look_up(tool, &arguments).await
        };
        self.panel.record(caller, tool, &arguments, &result);
        self.redraw();
        // A cancelled look-up is no longer wanted. A cancelled order still tells the person that it lapsed.
        let is_wanted = |tool: &Tool| !(tool.is_read_only() && signal.is_some_and(|signal| signal.aborted()));
        if let Some(tool) = Tool::from_name(tool).filter(|_| !caller.is_widget()).filter(is_wanted) {
            self.tell_widgets(&Event::AgentCalled(tool, arguments, result.clone()));
        }
        result
    }

    async fn look_up(&self, tool: &str, arguments: &Value) -> ToolResult {
        match self.catalog.call(tool, arguments).await {
            Step::Done(result) => result,
            _ => catalog::unavailable("The engine gave no result.").into(),
        }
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
}

/// In Unix seconds.
fn now() -> i64 {
    (js_sys::Date::now() / 1000.0) as i64
}
