//! The modal dialog that keeps an order call pending until the person answers.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use futures::channel::oneshot;
use giftgenius_contract::output::Quote;
use giftgenius_contract::{ErrorCode, OrderMode, ToolError};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{AbortSignal, HtmlDialogElement, HtmlElement};

use super::bindings::Surroundings;
use crate::text::Text;
use crate::views::draw_into;
use crate::views::parts::Handler;
use crate::views::quote::Confirmation;

/// After this long an unanswered question counts as declined.
const PATIENCE: Duration = Duration::from_secs(5 * 60);

pub(super) struct Question<'a> {
    pub quote: &'a Quote,
    pub mode: OrderMode,
    /// The widget's language, if one is on the page.
    pub locale: Option<String>,
    pub is_from_agent: bool,
}

pub(super) struct Dialog {
    surroundings: Surroundings,
    open: RefCell<Option<(HtmlElement, Rc<Confirmation>)>>,
}

impl Dialog {
    pub fn new(surroundings: Surroundings) -> Self {
        Self { surroundings, open: RefCell::default() }
    }

    /// Whether the person confirmed. Escape, the cancel button, `signal` and the time-out all say no.
    pub async fn ask(&self, question: Question<'_>, signal: Option<&AbortSignal>) -> Result<bool, ToolError> {
        if self.open.borrow().is_some() {
            let message = "Another order is waiting for the shopper's answer, so this one was not shown. \
                           Wait for that call to finish, then try again.";
            return Err(ToolError::new(ErrorCode::Busy, message));
        }
        if signal.is_some_and(AbortSignal::aborted) {
            return Ok(false);
        }
        let (sender, answer) = oneshot::channel();
        let sender = Cell::new(Some(sender));
        let confirmation = Rc::new(Confirmation {
            quote: question.quote.clone(),
            mode: question.mode,
            locale: question.locale.unwrap_or_else(|| self.surroundings.locale()),
            is_from_agent: question.is_from_agent,
            gate: Cell::default(),
            changed: ArcTrigger::new(),
            on_answer: Box::new(move |is_confirmed| _ = sender.take().map(|first| first.send(is_confirmed))),
        });
        let stage = self.surroundings.open_stage();
        let shown = Rc::clone(&confirmation);
        let nodes = draw_into(stage.clone(), confirmation.changed.clone(), Box::new(move || view(&shown)));
        let dialog = show(&stage);
        confirmation.start();

        let on_abort = Closure::<dyn Fn()>::new(decline(&confirmation));
        signal.map(|signal| {
            signal.add_event_listener_with_callback("abort", on_abort.as_ref().unchecked_ref())
        });
        let timer = set_timeout_with_handle(decline(&confirmation), PATIENCE);
        self.open.replace(Some((stage.clone(), confirmation)));

        let is_confirmed = dialog.is_some() && answer.await == Ok(true);

        self.open.take();
        _ = timer.map(|timer| timer.clear());
        signal.map(|signal| {
            signal.remove_event_listener_with_callback("abort", on_abort.as_ref().unchecked_ref())
        });
        // Closing, unlike removing, gives the focus back to where it was.
        dialog.inspect(HtmlDialogElement::close);
        drop(nodes);
        self.surroundings.close_stage(&stage);
        Ok(is_confirmed)
    }

    /// A dialog that left the page with its element fires no event, and nobody can answer it any more.
    pub fn decline_if_lost(&self) {
        if let Some((stage, confirmation)) = &*self.open.borrow()
            && !matches!(stage.query_selector(":modal"), Ok(Some(_)))
        {
            (confirmation.on_answer)(false);
        }
    }
}

fn decline(confirmation: &Rc<Confirmation>) -> impl Fn() + use<> {
    let confirmation = Rc::clone(confirmation);
    move || (confirmation.on_answer)(false)
}

/// The focus starts on the title, so that a key meant for the page neither confirms nor cancels.
fn show(stage: &HtmlElement) -> Option<HtmlDialogElement> {
    let dialog: HtmlDialogElement = stage.query_selector("dialog").ok()??.unchecked_into();
    dialog.show_modal().ok()?;
    _ = dialog.query_selector("h2").ok()??.unchecked_into::<HtmlElement>().focus();
    Some(dialog)
}

fn view(confirmation: &Rc<Confirmation>) -> AnyView {
    let text = Text::of(&confirmation.locale);
    let decline = decline(confirmation);
    let on_close: Handler<web_sys::Event> = Box::new(move |_| decline());
    html! {
        <dialog part="dialog" role="dialog" aria-labelledby="quote-title" lang=text.language on:close=on_close>
            {confirmation.view(&text)}
        </dialog>
    }
}
