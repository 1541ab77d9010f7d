//! Joins a model to its views and its host.

use std::any::Any;
use std::cell::RefCell;
use std::pin::Pin;
use std::rc::Rc;

use giftgenius_contract::output::Question;
use giftgenius_contract::{Money, ToolResult};
use leptos::prelude::*;
use send_wrapper::SendWrapper;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlElement;

use super::intl;
use super::parts::{Handler, value_of, when};
use crate::model::{self, Call, Card, Event, Field, Model, Target};
use crate::text::Text;

/// What a widget needs from the place where it runs.
pub(crate) trait Host {
    /// Calls a tool. For an order, the answer comes once the person has confirmed or declined.
    fn call(self: Rc<Self>, call: Call) -> Pin<Box<dyn Future<Output = ToolResult>>>;

    /// Keeps the widget's state for a later [`Event::Restored`].
    fn store(&self, state: &str);

    /// The shop's own example requests; none where it leaves that to the widget.
    fn starters(&self, language: &str) -> Vec<String>;

    /// False when a note could not travel to the shop with this gift.
    fn takes_note(&self, gift_id: &str) -> bool;

    /// Hears that the person opened a gift.
    fn select(&self, _gift_id: &str) {}

    /// Sees the model after each event. It must not send one.
    fn observe(&self, _model: &Model) {}

    fn may_take_focus(&self) -> bool {
        true
    }

    /// When the prices on show were true, in Unix seconds, unless they are the shop's present ones.
    fn price_date(&self) -> Option<i64> {
        None
    }

    /// An address that shows these gifts to someone else; empty where there is none.
    fn share_link(&self, _gifts: &[Card]) -> String {
        String::new()
    }

    /// Whether it has the code of the functions whose names end in `_later`. `scripts/split-wasm.js` says more.
    fn has_rest(&self) -> bool {
        true
    }

    /// Waits until it has.
    fn rest(self: Rc<Self>) -> Pin<Box<dyn Future<Output = ()>>> {
        Box::pin(async {})
    }

    /// What can be tapped before any search.
    fn opening_questions(&self, _language: &str) -> Vec<Question> {
        Vec::new()
    }
}

#[wasm_bindgen]
extern "C" {
    type Scrollable;

    #[wasm_bindgen(method, js_name = scrollIntoView)]
    fn scroll_into_view(this: &Scrollable, options: &JsValue);

    type MediaQuery;

    #[wasm_bindgen(js_name = matchMedia)]
    fn match_media(query: &str) -> MediaQuery;

    #[wasm_bindgen(method, getter)]
    fn matches(this: &MediaQuery) -> bool;
}

/// Hears of the model whenever its trail has changed.
pub(crate) type TrailKeeper = Box<dyn Fn(&Model)>;

/// What a widget is told about its shop.
pub(crate) struct Setup {
    pub currency: String,
    pub needs_email: bool,
    /// Whether the example prompts may name interests.
    pub has_wide_range: bool,
}

/// One finder. Its state outlives its nodes, so it can leave the page and come back.
pub(crate) struct Widget {
    model: RefCell<Model>,
    changed: ArcTrigger,
    setup: Setup,
    pub(super) host: Rc<dyn Host>,
    pub trail_keeper: RefCell<Option<TrailKeeper>>,
    /// The events that wait for the host's [rest](Host::rest), and those that came after them.
    waiting: RefCell<Vec<Event>>,
    mounted: RefCell<Option<(HtmlElement, Box<dyn Any>)>>,
}

impl Widget {
    pub fn new(host: Rc<dyn Host>, setup: Setup, locale: &str) -> Rc<Self> {
        let model = RefCell::new(Model::new(locale, &setup.currency));
        Rc::new(Self {
            model,
            changed: ArcTrigger::new(),
            setup,
            host,
            trail_keeper: RefCell::default(),
            waiting: RefCell::default(),
            mounted: RefCell::default(),
        })
    }

    /// Draws `layout` into `parent`, now and after every change.
    pub fn mount(self: &Rc<Self>, parent: HtmlElement, layout: Box<dyn Fn(Ui) -> AnyView>) {
        self.unmount();
        let widget = Rc::clone(self);
        let draw = move || {
            let model = widget.model.borrow();
            layout(Ui { model: &model, text: &Text::of(&model.locale), widget: &widget })
        };
        let nodes = draw_into(parent.clone(), self.changed.clone(), Box::new(draw));
        self.mounted.replace(Some((parent, nodes)));
    }

    pub fn unmount(&self) {
        self.mounted.take();
    }

    pub fn locale(&self) -> String {
        self.model.borrow().locale.clone()
    }

    pub fn with_model<T>(&self, read: impl FnOnce(&Model) -> T) -> T {
        read(&self.model.borrow())
    }

    /// Moves the focus to something of the host's own, once it is drawn.
    #[cfg(not(feature = "page"))]
    pub fn focus_on(self: &Rc<Self>, selector: &'static str) {
        let widget = Rc::clone(self);
        spawn_local(async move { widget.focus_first(selector, false) });
    }

    /// Draws again, for a layout that shows more than the model.
    pub fn redraw(&self) {
        self.changed.notify();
    }

    pub fn send(self: &Rc<Self>, event: Event) {
        let is_first = self.waiting.borrow().is_empty();
        if is_first && (event.is_early() || self.host.has_rest()) {
            return self.apply(event);
        }
        self.waiting.borrow_mut().push(event);
        if is_first {
            let widget = Rc::clone(self);
            spawn_local(async move {
                Rc::clone(&widget.host).rest().await;
                widget.waiting.take().into_iter().for_each(|event| widget.apply(event));
            });
        }
    }

    fn apply(self: &Rc<Self>, event: Event) {
        let revision = self.model.borrow().trail.revision;
        let effects = self.model.borrow_mut().update(event);
        if let Some(keep) =
            self.trail_keeper.borrow().as_ref().filter(|_| self.model.borrow().trail.revision != revision)
        {
            keep(&self.model.borrow());
        }
        self.host.observe(&self.model.borrow());
        self.redraw();
        for effect in effects {
            // Tasks run in order, so each of these finds the nodes already patched.
            spawn_local(Rc::clone(self).perform(effect));
        }
    }

    async fn perform(self: Rc<Self>, effect: model::Effect) {
        match effect {
            model::Effect::Call(call) => {
                let result = Rc::clone(&self.host).call(call.clone()).await;
                self.send(Event::Answered(call, result));
            }
            model::Effect::Store(state) => self.host.store(&state),
            model::Effect::Select(id) => self.host.select(&id),
            model::Effect::Focus(target) => self.focus(target),
            model::Effect::Reveal => self.reveal(),
        }
    }

    fn reveal(&self) {
        // A phone's keyboard would cover the gifts.
        if match_media("(pointer: coarse)").matches() {
            self.focus(Target::Results);
        }
        let root = self
            .mounted
            .borrow()
            .as_ref()
            .map(|(root, _)| root.clone())
            .filter(|_| self.host.may_take_focus());
        if let Some(Ok(Some(first))) = root.map(|root| root.query_selector(".card, .blank")) {
            let options = js_sys::JSON::parse(r#"{"block":"nearest"}"#).unwrap_or_default();
            first.unchecked_into::<Scrollable>().scroll_into_view(&options);
        }
    }

    fn focus(&self, target: Target) {
        let selector = match target {
            Target::Results => "#results-title".into(),
            Target::Questions => ".questions".into(),
            Target::Card(position) => format!(".cards > :nth-child({}) .open", position + 1),
            Target::Chip(position) => format!(".chips > :nth-child({}) :is(button, input)", position + 1),
            Target::Details => ".details".into(),
            Target::Email => "#email".into(),
            Target::Receipt => ".receipt".into(),
            Target::Shortlist => ".shortlist".into(),
        };
        self.focus_first(&selector, target == Target::Details);
    }

    fn focus_first(&self, selector: &str, is_scrolled_to: bool) {
        let root = self.mounted.borrow().as_ref().map(|(root, _)| root.clone());
        let Some(root) = root.filter(|_| self.host.may_take_focus()) else { return };
        let find = |selector: &str| root.query_selector(selector).ok().flatten();
        if let Some(element) = find(selector).or_else(|| find("#results-title")).or_else(|| find("textarea"))
        {
            if is_scrolled_to {
                element.scroll_into_view();
            }
            _ = element.unchecked_into::<HtmlElement>().focus();
        }
    }
}

/// Keeps `parent` showing what `draw` describes, until the value returned is dropped.
pub(crate) fn draw_into(
    parent: HtmlElement,
    changed: ArcTrigger,
    draw: Box<dyn Fn() -> AnyView>,
) -> Box<dyn Any> {
    let draw = SendWrapper::new(draw);
    let view = move || {
        changed.track();
        draw()
    };
    Box::new(leptos::mount::mount_to(parent, move || view))
}

/// What every view is handed.
#[derive(Clone, Copy)]
pub(crate) struct Ui<'a> {
    pub model: &'a Model,
    pub text: &'a Text,
    pub widget: &'a Rc<Widget>,
}

impl<'a> Ui<'a> {
    pub fn setup(self) -> &'a Setup {
        &self.widget.setup
    }

    /// A view that only later events have anything to show in.
    pub fn later(self, view: impl FnOnce() -> AnyView) -> AnyView {
        when(self.widget.host.has_rest(), view)
    }

    pub fn say(self, key: &str) -> &'static str {
        self.text.get(key)
    }

    pub fn money(self, money: &Money) -> String {
        intl::money(&self.model.locale, money.amount, &money.currency)
    }

    /// A handler that sends this event.
    pub fn sends<E>(self, event: Event) -> Handler<E> {
        let widget = Rc::clone(self.widget);
        Box::new(move |_| widget.send(event.clone()))
    }

    /// A handler that reports a control's value.
    pub fn edits(self, field: Field) -> Handler<web_sys::Event> {
        let widget = Rc::clone(self.widget);
        Box::new(move |input| widget.send(Event::Typed(field, value_of(&input))))
    }

    /// A handler that sends this event on Enter. A sandboxed frame may never fire a form's `submit`.
    pub fn sends_on_enter(self, event: Event) -> Handler<web_sys::KeyboardEvent> {
        let widget = Rc::clone(self.widget);
        Box::new(move |key| {
            if key.key() == "Enter" && !key.shift_key() && !key.is_composing() {
                key.prevent_default();
                widget.send(event.clone());
            }
        })
    }
}
