//! What the loader calls. `web/src/runtime.ts` is the other side.

use std::cell::{Cell, RefCell};
use std::pin::Pin;
use std::rc::Rc;

use giftgenius_contract::{Occasion, OrderMode, ToolResult, validate};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;
use web_sys::{AbortSignal, HtmlElement};

use super::call_log::{Caller, Panel};
use super::state::Page;
use super::surroundings::Surroundings;
use super::{catalog, dialog, panel, rehearsal, standalone, storage};
use crate::model::{Event, Field, Model, NotelessGifts};
use crate::views::parts::{group, when};
use crate::views::{Setup, Ui, Widget, finder};

/// The tools of one catalog.
#[wasm_bindgen]
pub struct ToolHost(Rc<Page>);

#[wasm_bindgen]
impl ToolHost {
    /// Throws the reason as text when the manifest is damaged or too new.
    #[wasm_bindgen(constructor)]
    pub fn new(engine: catalog::Engine, surroundings: Surroundings) -> Result<Self, String> {
        let catalog = catalog::Catalog::new(engine)?;
        Ok(Self(Rc::new(Page {
            storage: storage::Storage::new(&catalog.url()),
            catalog,
            surroundings,
            is_handing_over: Cell::new(false),
            noteless_gifts: NotelessGifts::default(),
            panel: Panel::default(),
            widgets: RefCell::default(),
        })))
    }

    /// Calls a tool that writes, for an agent. The arguments and the result are JSON text.
    pub fn call(&self, tool: String, arguments: String, signal: Option<AbortSignal>) -> js_sys::Promise {
        let page = Rc::clone(&self.0);
        promise(Box::pin(async move {
            let result = match validate::parse(&arguments) {
                Ok(arguments) => page.run(&tool, arguments, Caller::Agent, signal).await,
                Err(error) => ToolResult::from(error),
            };
            serde_json::to_value(result).unwrap_or_default().to_string()
        }))
    }

    /// Shows a call that the engine has answered for an agent. One that was cancelled is only logged.
    pub fn show(&self, tool: String, arguments: &str, result: &str, is_wanted: bool) -> js_sys::Promise {
        let page = Rc::clone(&self.0);
        let arguments = validate::parse(arguments);
        let result = catalog::result_in(serde_json::from_str(result).unwrap_or_default());
        promise(Box::pin(async move {
            if let Ok(arguments) = arguments {
                page.show(&tool, arguments, &result, Caller::Agent, is_wanted).await;
            }
            String::new()
        }))
    }

    /// Takes in what another tab has stored.
    #[wasm_bindgen(js_name = readStorage)]
    pub fn read_storage(&self) {
        self.0.tell_widgets(&self.0.restored());
    }

    /// Removes from the browser's storage what the guards no longer need.
    #[wasm_bindgen(js_name = forgetOldOrders)]
    pub fn forget_old_orders(&self) {
        self.0.edit_desk(|_| {});
    }

    /// Gives a new finder's language tag once its words have arrived. A standalone one remembers its language.
    pub fn prepare(&self, locale: String, is_standalone: bool) -> js_sys::Promise {
        let page = Rc::clone(&self.0);
        let locale = if is_standalone { standalone::first_locale(&page, &locale) } else { locale };
        promise(Box::pin(async move {
            page.learn(&locale).await;
            locale
        }))
    }

    /// Makes a finder, which shows once it is attached.
    pub fn finder(&self, locale: &str, is_standalone: bool, has_panel: bool) -> Finder {
        let page = Rc::clone(&self.0);
        let manifest = page.catalog.manifest();
        let setup = Setup {
            currency: manifest.currency.clone(),
            needs_email: manifest.orders.mode != OrderMode::Cart,
            // The manifest does not say what is in stock, but the demo catalog covers every interest.
            has_wide_range: page.is_demo_catalog(),
        };
        if has_panel {
            page.panel.start(page.catalog.definitions());
        }
        Finder { widget: Widget::new(page.clone(), setup, locale), page, is_standalone, has_panel }
    }
}

/// The finder inside one element.
#[wasm_bindgen]
pub struct Finder {
    page: Rc<Page>,
    widget: Rc<Widget>,
    is_standalone: bool,
    has_panel: bool,
}

#[wasm_bindgen]
impl Finder {
    /// Draws it into `parent`, as it was when it was last detached.
    pub fn attach(&self, parent: HtmlElement) {
        self.detach();
        let (page, is_standalone, has_panel) = (Rc::clone(&self.page), self.is_standalone, self.has_panel);
        let layout = move |ui: Ui| {
            let content = group("content", vec![finder(ui), when(has_panel, || panel::view(&page, ui))]);
            if is_standalone { standalone::view(&page, ui, content) } else { content }
        };
        self.widget.send(self.page.restored());
        self.widget.mount(parent, Box::new(layout));
        self.page.widgets.borrow_mut().push(Rc::clone(&self.widget));
    }

    /// Takes it off the page and keeps its state.
    pub fn detach(&self) {
        self.page.widgets.borrow_mut().retain(|widget| !Rc::ptr_eq(widget, &self.widget));
        self.widget.unmount();
        dialog::decline_if_lost();
    }

    /// Changes its language.
    #[wasm_bindgen(js_name = setLocale)]
    pub fn set_locale(&self, locale: String) {
        self.page.translate(&self.widget, locale);
    }

    /// Fills the form in. `occasion` is an occasion's id, or empty.
    pub fn fill(&self, description: String, budget: String, occasion: &str) {
        let occasion =
            Occasion::from_id(occasion).filter(|it| *it != Occasion::Other).map_or("", Occasion::id);
        for (field, text) in [
            (Field::Description, description),
            (Field::Budget, budget),
            (Field::Occasion, occasion.to_owned()),
        ] {
            self.widget.send(Event::Typed(field, text));
        }
    }

    /// Searches with what the form holds.
    pub fn search(&self) {
        self.widget.send(Event::Started);
    }

    /// Fetches what a search with the form's present text would need. `is_complete` says that the typing has paused.
    pub fn rehearse(&self, is_complete: bool) -> js_sys::Promise {
        let (page, copy) = (Rc::clone(&self.page), self.widget.with_model(Model::unsent_search));
        promise(Box::pin(async move {
            if let Some(copy) = copy {
                rehearsal::rehearse(&page.catalog, copy, is_complete).await;
            }
            String::new()
        }))
    }

    /// Shows a list that someone sent, given in the form of a stored one.
    #[wasm_bindgen(js_name = showShared)]
    pub fn show_shared(&self, list: String) {
        self.widget.send(Event::SharedOpened(list));
    }

    /// After each step, calls `keep` with its number, the text of all steps, and whether it shows a shared list.
    #[wasm_bindgen(js_name = onStep)]
    pub fn on_step(&self, keep: js_sys::Function) {
        self.widget.trail_keeper.replace(Some(Box::new(move |model| {
            let is_shared = model.shortlist.shared.is_some() && model.shortlist.is_open;
            _ = keep.call3(
                &JsValue::NULL,
                &model.trail.number().into(),
                &model.trail.written().into(),
                &is_shared.into(),
            );
        })));
    }

    /// Shows an earlier or later step.
    #[wasm_bindgen(js_name = goTo)]
    pub fn go_to(&self, number: usize) {
        self.widget.send(Event::WentTo(number));
    }

    /// Takes up the steps from before a reload, at this one.
    pub fn resume(&self, steps: String, number: usize) {
        self.widget.send(Event::Resumed(steps, number));
    }
}

/// One type for all of the futures, since each would compile the bridge to JavaScript again.
pub(super) fn promise(answer: Pin<Box<dyn Future<Output = String>>>) -> js_sys::Promise {
    future_to_promise(async move { Ok(answer.await.into()) })
}
