//! A quote with its confirm and cancel buttons. The host decides what holds it.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use giftgenius_contract::output::Quote;
use giftgenius_contract::{Money, OrderMode};
use leptos::prelude::*;
use web_sys::{KeyboardEvent, MouseEvent, PointerEvent};

use super::intl;
use super::parts::{Handler, group, heading, nothing, paragraph, picture, span, truth, when};
use crate::model::Gate;
use crate::text::Text;

/// A question to the person: shall this be ordered?
pub(crate) struct Confirmation {
    pub quote: Quote,
    pub mode: OrderMode,
    pub locale: String,
    pub is_from_agent: bool,
    pub gate: Cell<Gate>,
    pub changed: ArcTrigger,
    /// Told whether the person confirmed.
    pub on_answer: Box<dyn Fn(bool)>,
}

impl Confirmation {
    /// Starts the delay after which the confirm button works. Call it when the quote appears.
    pub fn start(self: &Rc<Self>) {
        let this = Rc::clone(self);
        let arm = move || {
            this.with_gate(Gate::arm);
            this.changed.notify();
        };
        set_timeout(arm, Duration::from_millis(Gate::DELAY_MILLISECONDS));
    }

    fn with_gate<T>(&self, step: impl FnOnce(&mut Gate) -> T) -> T {
        let mut gate = self.gate.get();
        let outcome = step(&mut gate);
        self.gate.set(gate);
        outcome
    }

    pub fn view(self: &Rc<Self>, text: &Text) -> AnyView {
        let quote = &self.quote;
        let money = |money: &Money| intl::money(&self.locale, money.amount, &money.currency);
        let row = |key: &'static str, value: Option<&str>| {
            value.map_or_else(nothing, |value| {
                html! { <div data-row=key><dt>{text.get(key)}</dt><dd>{value.to_owned()}</dd></div> }
            })
        };
        let rows = vec![
            row("variant", quote.variant_title.as_deref()),
            row("quantity", Some(&format!("{} × {}", quote.quantity, money(&quote.unit_price)))),
            row("email", quote.delivery_email.as_deref()),
            row("note", quote.note.as_deref()),
            row("total", Some(&money(&quote.total))),
        ];
        let is_demo = self.mode == OrderMode::Demo;
        let name =
            vec![paragraph("lead", &quote.title), when(is_demo, || span("tag", text.get("demo_order")))];
        group(
            "quote",
            vec![
                heading("quote-title", text.get("confirm_title")),
                when(self.is_from_agent, || paragraph("agent", text.get("agent_asked"))),
                group("item", vec![picture(&quote.gift_id, quote.image_url.as_deref()), group("", name)]),
                html! { <dl>{rows}</dl> },
                paragraph("hint", text.get("no_charge")),
                paragraph("hint", text.get(if is_demo { "demo_meaning" } else { "cart_meaning" })),
                self.buttons(text),
            ],
        )
    }

    fn buttons(self: &Rc<Self>, text: &Text) -> AnyView {
        let [for_cancel, for_pointer, for_key, for_click] = [(); 4].map(|()| Rc::clone(self));
        let cancel: Handler<MouseEvent> = Box::new(move |_| (for_cancel.on_answer)(false));
        let on_pointer: Handler<PointerEvent> = Box::new(move |press| {
            if press.is_trusted() {
                for_pointer.with_gate(|gate| gate.press(false));
            }
        });
        let on_key: Handler<KeyboardEvent> = Box::new(move |key| {
            if key.is_trusted() && matches!(key.key().as_str(), "Enter" | " ") {
                for_key.with_gate(|gate| gate.press(key.repeat()));
            }
        });
        let on_click: Handler<MouseEvent> = Box::new(move |click| {
            if for_click.with_gate(|gate| gate.click(click.is_trusted())) {
                (for_click.on_answer)(true);
            }
        });
        html! {
            <div class="buttons">
                <button type="button" class="secondary" data-action="cancel" on:click=cancel>
                    {text.get("cancel")}
                </button>
                <button
                    type="button"
                    class="primary"
                    data-action="confirm"
                    aria-disabled=truth(!self.gate.get().is_armed())
                    on:pointerdown=on_pointer
                    on:keydown=on_key
                    on:click=on_click
                >
                    {text.get("confirm")}
                </button>
            </div>
        }
    }
}
