//! What the loader calls. `web/src/runtime.ts` is the other side.

use std::cell::RefCell;
use std::rc::Rc;

use giftgenius_contract::{OrderMode, ToolResult, validate};
use wasm_bindgen::prelude::*;
use web_sys::{AbortSignal, HtmlElement};

use super::{Caller, Page, catalog, dialog, panel, standalone, storage};
use crate::model::Event;
use crate::text::Text;
use crate::views::parts::{group, when};
use crate::views::{Setup, Ui, Widget, finder};

#[wasm_bindgen]
extern "C" {
    /// What only the loader knows about the page.
    #[derive(Clone)]
    pub type Surroundings;

    /// An empty, styled and visible element for a dialog.
    #[wasm_bindgen(method, js_name = openStage)]
    pub(super) fn open_stage(this: &Surroundings) -> HtmlElement;

    #[wasm_bindgen(method, js_name = closeStage)]
    pub(super) fn close_stage(this: &Surroundings, stage: &HtmlElement);

    /// The page's language tag.
    #[wasm_bindgen(method)]
    pub(super) fn locale(this: &Surroundings) -> String;

    /// A language's tag with the visitor's region, where that is known.
    #[wasm_bindgen(method)]
    pub(super) fn regional(this: &Surroundings, language: &str) -> String;
}

/// The tools of one catalog.
#[wasm_bindgen]
pub struct ToolHost(Rc<Page>);

#[wasm_bindgen]
impl ToolHost {
    /// Throws the reason as text when the manifest is damaged or too new.
    #[wasm_bindgen(constructor)]
    pub fn new(catalog_url: &str, manifest: &str, surroundings: Surroundings) -> Result<Self, String> {
        Ok(Self(Rc::new(Page {
            catalog: catalog::Catalog::open(catalog_url, manifest.as_bytes())?,
            storage: storage::Storage::new(catalog_url),
            dialog: dialog::Dialog::new(surroundings.clone()),
            surroundings,
            panel: panel::Panel::default(),
            widgets: RefCell::default(),
        })))
    }

    /// Calls a tool for an agent. The arguments and the result are JSON text.
    pub fn call(&self, tool: String, arguments: String, signal: Option<AbortSignal>) -> js_sys::Promise {
        let page = Rc::clone(&self.0);
        wasm_bindgen_futures::future_to_promise(async move {
            let result = match validate::parse(&arguments) {
                Ok(arguments) => page.run(&tool, arguments, Caller::Agent, signal).await,
                Err(error) => ToolResult::from(error),
            };
            Ok(serde_json::to_value(result).unwrap_or_default().to_string().into())
        })
    }

    /// Takes in what another tab has stored.
    #[wasm_bindgen(js_name = readStorage)]
    pub fn read_storage(&self) {
        self.0.tell_widgets(&self.0.restored());
    }

    /// Makes a finder, which shows once it is attached. A standalone one remembers its language.
    pub fn finder(&self, locale: &str, is_standalone: bool, has_panel: bool) -> Finder {
        let page = Rc::clone(&self.0);
        let engine = page.catalog.engine();
        let manifest = engine.manifest();
        let setup = Setup {
            currency: manifest.currency.clone(),
            needs_email: manifest.orders.mode != OrderMode::Cart,
            // The manifest does not say what is in stock. The demo catalog covers every interest, and
            // is told from a shop's by taking demo orders with its text in all of the widget's languages.
            has_wide_range: manifest.orders.mode == OrderMode::Demo
                && Text::all().all(|text| manifest.text_languages.iter().any(|held| held == text.language)),
        };
        let locale = if is_standalone { standalone::first_locale(&page, locale) } else { locale.to_owned() };
        if has_panel {
            page.panel.start(manifest);
        }
        Finder { widget: Widget::new(page.clone(), setup, &locale), page, is_standalone, has_panel }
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
        self.page.dialog.decline_if_lost();
    }

    /// Changes its language.
    #[wasm_bindgen(js_name = setLocale)]
    pub fn set_locale(&self, locale: String) {
        self.widget.send(Event::LocaleChanged(locale));
    }
}
