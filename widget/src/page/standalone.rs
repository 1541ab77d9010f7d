//! The page around the finder, for when it is a site of its own.

use std::rc::Rc;

use giftgenius_contract::OrderMode;
use giftgenius_tools::desk::{Desk, Order};
use leptos::prelude::*;

use super::state::Page;
use crate::model::Results;
use crate::text::{LANGUAGES, Text};
use crate::views::Ui;
use crate::views::parts::{
    Button, field, group, icon, icons, link, list, paragraph, select, span, value_of, when,
};

const LOCALE_KEY: &str = "giftgenius:locale:v1";
const BRAND: &str = "GiftGenius";

/// The language last chosen here, or else the visitor's if the shop offers it, or else the shop's.
pub(super) fn first_locale(page: &Page, visitor: &str) -> String {
    let choices = [page.storage.read(LOCALE_KEY), visitor.to_owned(), page.catalog.manifest().locale.clone()];
    let is_spoken = |locale: &String| Text::language_of(locale).is_some_and(|code| is_offered(page, code));
    choices.into_iter().find(is_spoken).unwrap_or_else(|| "en".into())
}

fn is_offered(page: &Page, language: &str) -> bool {
    page.catalog.manifest().languages.iter().any(|offered| offered == language)
}

pub(super) fn view(page: &Rc<Page>, ui: Ui, content: AnyView) -> AnyView {
    let manifest = page.catalog.manifest();
    let name = manifest.shop.name.as_deref().unwrap_or(BRAND);
    let about = |key, otherwise| {
        let stated = page.surroundings.about(ui.text.language, key);
        if stated.is_empty() { ui.say(otherwise).to_owned() } else { stated }
    };
    let app = about("name", "finder");
    describe_document(
        ui,
        &if app.starts_with(name) || manifest.shop.name.is_none() { app } else { format!("{name} · {app}") },
    );
    let is_demo = manifest.orders.mode == OrderMode::Demo;
    let shop_link = manifest.shop.url.as_deref().map(|url| manifest.shop.link(url));
    let header = vec![
        group("brand", vec![icon(icons::GIFT), span("", name)]),
        link("quiet", ui.say("to_shop"), shop_link.as_deref()),
        language_switch(page, ui),
    ];
    let footer = vec![
        when(is_demo, || demo_orders(page, ui)),
        paragraph("hint", ui.say(if manifest.insights.is_some() { "private_counted" } else { "private" })),
        when(is_demo, || paragraph("hint", ui.say("demo_shop"))),
        paragraph("hint", concat!("GiftGenius ", env!("CARGO_PKG_VERSION"))),
    ];
    let is_unasked = matches!(ui.model.results, Results::Unasked) && !ui.model.shortlist.is_open;
    html! {
        <header>{header}</header>
        <main data-unasked=is_unasked>
            <h1>{about("heading", "headline")}</h1>
            {vec![paragraph("tagline", &about("tagline", "tagline")), content]}
        </main>
        <footer>{footer}</footer>
    }
}

fn describe_document(ui: Ui, title: &str) {
    if let Some(root) = document().document_element()
        && (root.get_attribute("lang").as_deref() != Some(ui.text.language) || document().title() != title)
    {
        _ = root.set_attribute("lang", ui.text.language);
        document().set_title(title);
        // The demo's banner lies outside the element, so that it shows before anything has loaded.
        for (selector, key) in [("[data-demo-only] span", "have_shop"), ("[data-demo-only] b", "try_yours")] {
            if let Ok(Some(part)) = document().query_selector(selector) {
                part.set_text_content(Some(ui.say(key)));
            }
        }
    }
}

fn language_switch(page: &Rc<Page>, ui: Ui) -> AnyView {
    let languages = LANGUAGES
        .iter()
        .filter(|(code, _)| is_offered(page, code))
        .map(|&(code, name)| (code.to_owned(), name.to_owned()))
        .collect();
    let (page, widget) = (Rc::clone(page), Rc::clone(ui.widget));
    let on_change = Box::new(move |change| {
        let locale = page.surroundings.regional(&value_of(&change));
        page.storage.write(LOCALE_KEY, &locale);
        page.translate(&widget, locale);
    });
    field("language", ui.say("language"), select("language", languages, ui.text.language, on_change))
}

fn demo_orders(page: &Rc<Page>, ui: Ui) -> AnyView {
    let line = |order: &Order| {
        let (id, quote) = (order.outcome.order_id.as_deref().unwrap_or_default(), &order.quote);
        span("", &format!("{id} · {} × {} · {}", quote.quantity, quote.title, ui.money(&quote.total)))
    };
    let lines: Vec<_> = page.desk().demo_orders().map(line).collect();
    when(!lines.is_empty(), || {
        let page = Rc::clone(page);
        let forget = Button::new("secondary", ui.say("forget_orders")).on_click(Box::new(move |_| {
            page.edit_desk(Desk::forget_orders);
            page.redraw();
        }));
        let summary = format!("{} ({})", ui.say("demo_orders"), lines.len());
        super::panel::disclosure("orders", vec![span("", &summary)], vec![list("", lines), forget], false)
    })
}
