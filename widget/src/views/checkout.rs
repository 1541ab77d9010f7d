//! Under a gift list or a plan: its total, the ways to pass it on, and one order for all of it.

use giftgenius_contract::{Delivery, Money, limits};
use leptos::prelude::*;

use super::parts::{Button, copy_button, group, icon, icons, line_box, nothing, paragraph, span, when};
use super::widget::Ui;
use super::{chips, details};
use crate::model::{Card, Event, Field, Ordering, Results};

#[inline(never)]
pub(super) fn checkout_later(ui: Ui) -> AnyView {
    let model = ui.model;
    let Some(total) = model.list_total().filter(|_| model.is_gift_list()) else { return nothing() };
    let budget = match &model.results {
        Results::Ready(list) if !model.shortlist.is_open => {
            list.budget().filter(|budget| budget.max < limits::AMOUNT)
        }
        _ => None,
    };
    let beside = budget.map(|budget| {
        ui.text.fill(
            if total.amount > budget.max { "over_budget" } else { "within_budget" },
            &[&chips::amount(ui, budget.max, budget)],
        )
    });
    let sum = vec![
        span("", ui.say("total")),
        span("price", &ui.money(&total)),
        span("hint", &beside.unwrap_or_default()),
    ];
    let link = ui.widget.host.share_link(model.cards());
    let keep = Button::new("secondary", ui.say("save_all")).icon(icons::HEART);
    let passing_on = vec![
        when(!model.shortlist.is_editable(), || keep.on_click(ui.sends(Event::AllSaved))),
        when(!link.is_empty(), || copy_button(ui.text, "share", &link)),
        send_link(ui, &total, &link),
    ];
    // The open gift has a form of its own, with the same fields.
    let form = when(model.details.gift_id().is_none(), || order_form(ui));
    html! {
        <section class="checkout" part="checkout" aria-label=ui.say("order_list")>
            {vec![group("sum", sum), form, group("buttons", passing_on)]}
        </section>
    }
}

fn order_form(ui: Ui) -> AnyView {
    let cards = ui.model.cards();
    let note = |(at, card): (usize, &Card)| {
        when(!card.is_gone && ui.widget.host.takes_note(&card.id), || {
            line_box(&named(card), &card.note, limits::NOTE, ui.edits(Field::LineNote(at)))
        })
    };
    let notes: Vec<_> = cards.iter().enumerate().map(note).collect();
    let has_physical = cards.iter().any(|card| !card.is_gone && card.delivery != Some(Delivery::Digital));
    let order = Button {
        is_disabled: ui.model.ordering == Ordering::Waiting,
        ..Button::new("primary", ui.say("order_list"))
    };
    group(
        "whole-order",
        vec![
            when(has_physical, || details::wrap_box(ui)),
            html! { <details><summary>{ui.say("add_notes")}</summary>{group("notes", notes)}</details> },
            details::email_field(ui, "list_email", Event::ListOrderRequested),
            when(cards.iter().any(|card| card.is_gone), || paragraph("hint", ui.say("gone_left_out"))),
            order.icon(icons::GIFT).on_click(ui.sends(Event::ListOrderRequested)),
        ],
    )
}

fn named(card: &Card) -> String {
    if card.recipient.is_empty() {
        card.name().to_owned()
    } else {
        format!("{}: {}", card.recipient, card.name())
    }
}

/// Opens the person's own mail. Where the browser has a share sheet, the host opens that with `data-share` instead.
fn send_link(ui: Ui, total: &Money, link: &str) -> AnyView {
    let line = |card: &Card| {
        let variant = card.variant_title.as_ref().map(|title| format!(" ({title})")).unwrap_or_default();
        format!(
            "{}{variant}, {} × {}",
            named(card),
            card.count(),
            card.price.as_ref().map(|it| ui.money(it)).unwrap_or_default()
        )
    };
    let gifts = ui.model.cards().iter().filter(|card| !card.is_gone).map(line);
    let text: Vec<_> =
        gifts.chain([format!("{}: {}", ui.say("total"), ui.money(total)), link.to_owned()]).collect();
    let text = text.join("\r\n");
    let [subject, body] =
        [ui.say("list_subject"), text.trim_end()].map(|it| String::from(js_sys::encode_uri_component(it)));
    html! {
        <a class="secondary" href=format!("mailto:?subject={subject}&body={body}") data-share=text>
            {vec![icon(icons::OUT), span("label", ui.say("send_list"))]}
        </a>
    }
}
