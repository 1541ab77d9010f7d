//! The list of gifts in each of its states, and the shortlist.

use giftgenius_contract::output::Change;
use leptos::prelude::*;

use super::parts::{Button, group, heading, icons, nothing, paragraph, span, when};
use super::widget::Ui;
use super::{cards, checkout, chips, intl, notices};
use crate::model::{Event, List, Notice, Results};

pub(super) fn results(ui: Ui, receipt: AnyView) -> AnyView {
    let model = ui.model;
    let list = match &model.results {
        Results::Ready(list) if !model.shortlist.is_open => Some(&**list),
        _ => None,
    };
    let body = match &model.results {
        _ if !model.cards().is_empty() => cards::cards(ui),
        _ if model.shortlist.is_open => notices::blank(icons::HEART, ui.say("shortlist_empty"), "", vec![]),
        Results::Unasked => nothing(),
        Results::Loading => cards::skeletons(),
        Results::Ready(list) => empty(ui, list),
        Results::Failed(call, error) => notices::failure(ui, call, error),
    };
    let title = title(ui);
    let header = vec![
        when(!title.is_empty(), || heading("results-title", &title)),
        when(!model.cards().is_empty(), || span("tag count", &model.cards().len().to_string())),
        when(list.is_some_and(|list| list.is_from_agent), || span("tag agent", ui.say("from_agent"))),
        group("tools", vec![step_buttons(ui), back_button(ui), shortlist_button(ui)]),
    ];
    group(
        "results",
        vec![
            receipt,
            group("bar", header),
            body,
            notices::notice(ui),
            list.filter(|list| !list.cards.is_empty()).map_or_else(nothing, |list| footer(ui, list)),
            ui.later(|| checkout::checkout_later(ui)),
            when(!model.cards().is_empty() || model.details.gift_id().is_some(), || price_date(ui)),
        ],
    )
}

fn price_date(ui: Ui) -> AnyView {
    ui.widget.host.price_date().map_or_else(nothing, |date| {
        paragraph("hint dated", &ui.text.fill("price_date", &[&intl::day(&ui.model.locale, date)]))
    })
}

fn step_buttons(ui: Ui) -> AnyView {
    let model = ui.model;
    // A hidden gift's message has an undo of its own.
    let can_undo = model.trail.can_go_back() && !matches!(model.notice, Some(Notice::Dismissed(..)));
    let undo = Button::new("quiet", ui.say("undo")).icon(icons::BACK);
    when(model.brief.is_some() && !model.shortlist.is_open, || {
        let anew = Button::new("quiet anew", ui.say("start_over")).on_click(ui.sends(Event::StartedOver));
        group("tools", vec![when(can_undo, || undo.on_click(ui.sends(Event::SteppedBack))), anew])
    })
}

fn title(ui: Ui) -> String {
    let key = match &ui.model.results {
        _ if ui.model.shortlist.is_open && ui.model.shortlist.shared.is_some() => "shared",
        _ if ui.model.shortlist.is_open => "shortlist",
        Results::Unasked => return String::new(),
        Results::Loading => "searching",
        Results::Ready(list) => match &list.origin {
            Some(origin) if !origin.title.is_empty() => return ui.text.fill("similar_to", &[&origin.title]),
            Some(_) => "similar",
            None if list.plan.is_some() => "plan",
            None => "ideas",
        },
        Results::Failed(..) => "ideas",
    };
    ui.say(key).to_owned()
}

/// What a screen reader announces when it changes.
pub(super) fn status(ui: Ui) -> String {
    let cards = ui.model.cards();
    match (&ui.model.notice, &ui.model.results, cards.first()) {
        (Some(Notice::Dismissed(_, card)), ..) => ui.text.fill("dismissed", &[card.name()]),
        (Some(Notice::NothingAdded(typed)), ..) => ui.text.fill("nothing_added", &[typed]),
        (.., Some(first)) => ui.text.fill("found", &[&cards.len().to_string(), first.name()]),
        (_, Results::Loading, _) => ui.say("searching").to_owned(),
        (_, Results::Ready(_), _) if !ui.model.shortlist.is_open => ui.say("empty").to_owned(),
        _ => String::new(),
    }
}

fn back_button(ui: Ui) -> AnyView {
    let event = if ui.model.shortlist.is_open {
        Event::ShortlistToggled
    } else if ui.model.can_leave_similar() {
        Event::SimilarLeft
    } else {
        return nothing();
    };
    Button::new("secondary", ui.say("back")).icon(icons::BACK).on_click(ui.sends(event))
}

fn shortlist_button(ui: Ui) -> AnyView {
    let shortlist = &ui.model.shortlist;
    when(!shortlist.cards.is_empty() && !shortlist.is_open, || {
        let label = format!("{} ({})", ui.say("shortlist"), shortlist.cards.len());
        Button::new("secondary shortlist", &label)
            .icon(icons::HEART)
            .on_click(ui.sends(Event::ShortlistToggled))
    })
}

fn budget_button(ui: Ui, list: &List) -> AnyView {
    let Some(budget) = list.suggested_budget() else {
        return nothing();
    };
    let label = ui.text.fill("try_budget", &[&chips::budget_name(ui, budget)]);
    Button::new("secondary", &label).on_click(ui.sends(Event::BudgetChosen(Some(budget.clone()))))
}

fn empty(ui: Ui, list: &List) -> AnyView {
    let advice = Some(list.advice()).filter(|advice| !advice.is_empty()).unwrap_or(ui.say("empty_hint"));
    notices::blank(icons::SEARCH, ui.say("empty"), advice, vec![budget_button(ui, list)])
}

fn footer(ui: Ui, list: &List) -> AnyView {
    let more = when(list.has_more(), || {
        Button {
            is_disabled: list.is_extending,
            ..Button::new("secondary", ui.say("more")).icon(icons::PLUS)
        }
        .on_click(ui.sends(Event::MoreRequested))
    });
    let change = |key, event| Button::new("answer", ui.say(key)).on_click(ui.sends(event));
    let one_gift = Button::new("quiet", ui.say("one_gift"));
    let changes = vec![
        change("cheaper", Event::Changed(Change::Cheaper)),
        when(list.plan.is_none(), || change("personal", Event::Said(ui.say("personal").to_owned()))),
        when(list.has_more() || list.plan.is_some(), || change("others", Event::Changed(Change::Others))),
        when(list.plan.is_some() && ui.model.may_be_one_gift(), || {
            one_gift.on_click(ui.sends(Event::OneGiftRequested))
        }),
    ];
    let buttons = group("buttons", vec![more, budget_button(ui, list)]);
    group("next", vec![paragraph("hint", list.advice()), buttons, group("buttons changes", changes)])
}
