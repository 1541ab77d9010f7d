//! What the elements of one catalog share.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use giftgenius_contract::OrderMode;

use super::call_log::Panel;
use super::catalog::Catalog;
use super::storage::Storage;
use super::surroundings::Surroundings;
use crate::model::{Event, NotelessGifts, Shortlist};
use crate::text::{LANGUAGES, Text};
use crate::views::Widget;

pub(super) struct Page {
    pub catalog: Catalog,
    pub storage: Storage,
    pub panel: Panel,
    pub surroundings: Surroundings,
    /// Whether a confirmed order is on its way to the cart, and so not yet known as a duplicate.
    pub is_handing_over: Cell<bool>,
    pub noteless_gifts: NotelessGifts,
    /// The widgets that are on the page now.
    pub widgets: RefCell<Vec<Rc<Widget>>>,
}

impl Page {
    pub fn mode(&self) -> OrderMode {
        self.catalog.manifest().orders.mode
    }

    /// The demo catalog is told from a shop's by taking demo orders with its text in all of the widget's languages.
    pub fn is_demo_catalog(&self) -> bool {
        let manifest = self.catalog.manifest();
        let is_held = |code: &str| manifest.text_languages.iter().any(|held| held == code);
        self.mode() == OrderMode::Demo && LANGUAGES.iter().all(|(code, _)| is_held(code))
    }

    /// The time of the import, unless the shop has vouched for the last prices or they are the demo's.
    pub fn stale_since(&self) -> Option<i64> {
        (!self.catalog.are_prices_live() && !self.is_demo_catalog())
            .then(|| self.catalog.manifest().imported_at)
    }

    /// Fetches what a finder says in a language before any search.
    pub async fn learn(&self, locale: &str) {
        self.surroundings.learn(locale).await;
        self.catalog.learn_opening_questions(Text::of(locale).language).await;
    }

    /// Changes a widget's language at once, and its own words when they have arrived.
    pub fn translate(self: &Rc<Self>, widget: &Rc<Widget>, locale: String) {
        let (page, changed) = (Rc::clone(self), Rc::clone(widget));
        widget.send(Event::LocaleChanged(locale.clone()));
        wasm_bindgen_futures::spawn_local(async move {
            page.learn(&locale).await;
            changed.redraw();
        });
    }

    pub fn tell_widgets(&self, event: &Event) {
        for widget in self.widgets.borrow().iter() {
            widget.send(event.clone());
        }
    }

    pub fn redraw(&self) {
        self.widgets.borrow().iter().for_each(|widget| widget.redraw());
    }

    pub fn restored(&self) -> Event {
        Event::Restored(self.storage.read(Shortlist::STORAGE_KEY))
    }
}
