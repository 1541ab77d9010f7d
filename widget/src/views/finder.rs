//! The form, the chips, the details and the results, put together.

use leptos::prelude::*;

use super::parts::when;
use super::widget::Ui;
use super::{chips, details, form, questions, receipt, results};

/// The whole finder.
pub(crate) fn finder(ui: Ui) -> AnyView {
    html! {
        <div class="finder" part="finder" lang=ui.text.language>
            {form::form(ui)}
            {chips::chips(ui)}
            {questions::questions(ui)}
            {form::examples(ui)}
            {ui.later(|| details_later(ui))}
            {results::results(ui, ui.later(|| receipt_later(ui, !ui.model.is_order_in_details())))}
            <p class="unseen" role="status">{results::status(ui)}</p>
        </div>
    }
}

#[inline(never)]
fn details_later(ui: Ui) -> AnyView {
    details::details(ui, receipt_later(ui, ui.model.is_order_in_details()))
}

#[inline(never)]
fn receipt_later(ui: Ui, is_here: bool) -> AnyView {
    when(is_here, || receipt::receipt(ui, true))
}
