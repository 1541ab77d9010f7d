//! The gift cards on show.

use giftgenius_contract::output::{Fit, Gift, GiftDetails, Meta};
use giftgenius_contract::{Delivery, ErrorCode, Money, Tool, ToolError, ToolResult, limits};
use serde_json::{Value, json};

use super::{Brief, Call, Model, Notice, Purpose, Target, error_of, parse, read, set};

/// A gift as a card shows it. Only the id is certain; `get_gift` fills in a missing title or price.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Card {
    pub id: String,
    pub title: String,
    pub reason: String,
    pub price: Option<Money>,
    pub variant_id: Option<String>,
    pub image_url: Option<String>,
    pub fit: Option<Fit>,
    pub delivery: Option<Delivery>,
    /// The shop no longer sells it.
    pub is_gone: bool,
}

impl Card {
    pub(super) fn from_item(item: &Value) -> Option<Self> {
        let text = |name: &str| item[name].as_str().map(str::to_owned);
        Some(Self {
            id: text("id")?,
            title: text("title").unwrap_or_default(),
            reason: text("reason").unwrap_or_default(),
            price: parse(&item["price"]),
            variant_id: text("variantId"),
            image_url: text("imageUrl"),
            fit: parse(&item["fit"]),
            delivery: parse(&item["delivery"]),
            is_gone: false,
        })
    }

    /// What to call it, even before its title is known.
    pub fn name(&self) -> &str {
        if self.title.is_empty() { &self.id } else { &self.title }
    }

    pub(super) fn fill_from(&mut self, gift: &Gift) {
        self.title.clone_from(&gift.title);
        self.price = Some(gift.price.clone());
        self.image_url = gift.media.first().map(|media| media.url.clone());
        self.delivery = Some(gift.delivery);
        self.is_gone = !gift.variants.iter().any(|variant| variant.available);
    }

    fn is_complete(&self) -> bool {
        !self.title.is_empty() && self.price.is_some()
    }
}

/// The answer to one request, with any further pages.
#[derive(Debug, Clone)]
pub struct List {
    pub(super) tool: Tool,
    pub(super) arguments: Value,
    pub cards: Vec<Card>,
    pub meta: Option<Meta>,
    /// The gift that these are alternatives to.
    pub origin: Option<Card>,
    pub is_from_agent: bool,
    pub is_extending: bool,
}

impl List {
    pub(super) fn is_similar(&self) -> bool {
        self.tool == Tool::SimilarGifts
    }

    /// Whether asking again would bring other gifts.
    pub fn has_more(&self) -> bool {
        self.meta.as_ref().is_some_and(|meta| meta.has_more) && self.cards.len() < limits::EXCLUDED_IDS / 2
    }
}

/// The part of the widget under the form.
#[derive(Debug, Clone, Default)]
pub enum Results {
    #[default]
    Unasked,
    Loading,
    Ready(Box<List>),
    Failed(Call, ToolError),
}

impl Model {
    /// The cards on show: the shortlist while it is open, or else the results.
    pub fn cards(&self) -> &[Card] {
        match &self.results {
            _ if self.shortlist.is_open => self.shortlist.shared.as_ref().unwrap_or(&self.shortlist.cards),
            Results::Ready(list) => &list.cards,
            _ => &[],
        }
    }

    pub(super) fn ask_for_list(&mut self, tool: Tool, mut arguments: Value) {
        self.start_turn();
        self.results = Results::Loading;
        exclude(&mut arguments, &self.dismissed, &[]);
        self.ask(Purpose::List, tool, arguments);
    }

    pub(super) fn ask_for_similar(&mut self, id: &str) {
        let mut arguments = self.brief.as_ref().map_or_else(|| json!({}), Brief::limits);
        arguments["giftId"] = id.into();
        self.ask_for_list(Tool::SimilarGifts, arguments);
        self.focus(Target::Results);
    }

    pub(super) fn reload_list(&mut self) {
        if let Some(brief) = &mut self.brief {
            brief.follow_up = None;
        }
        if let Results::Ready(list) = &self.results {
            let (tool, arguments) = (list.tool, list.arguments.clone());
            self.turn += 1;
            self.ask(Purpose::List, tool, arguments);
        }
    }

    pub(super) fn show_list(&mut self, call: Call, result: &ToolResult) {
        let Some((cards, meta)) = self.read_list(result) else {
            return self.results = Results::Failed(call, error_of(result));
        };
        let origin =
            (call.tool == Tool::SimilarGifts).then(|| Card { id: call.gift_id().into(), ..Card::default() });
        if let Some(origin) = &origin {
            self.ask_for_gift(Purpose::Completion, &origin.id);
        }
        if let (Some(brief), Some(meta)) = (&mut self.brief, &meta) {
            brief.relabel(meta);
        }
        let Call { tool, arguments, .. } = call;
        let list = List { tool, arguments, cards, meta, origin, is_from_agent: false, is_extending: false };
        self.results = Results::Ready(Box::new(list));
    }

    pub(super) fn show_agent_list(&mut self, tool: Tool, arguments: Value, result: &ToolResult) {
        self.start_turn();
        self.show_list(self.call(Purpose::List, tool, arguments), result);
        let Results::Ready(list) = &mut self.results else { return };
        list.is_from_agent = true;
        if let Some(meta) = list.meta.as_ref().filter(|_| !list.is_similar()) {
            self.brief = Some(Brief::from_call(&list.arguments, meta, self.brief.take()));
            self.form.budget.clear();
            self.form.occasion.clear();
        }
    }

    pub(super) fn ask_for_more(&mut self) {
        self.notice = None;
        if matches!(&self.results, Results::Ready(list) if !list.is_extending) {
            self.ask_for_others(Purpose::More, limits::DEFAULT_ITEMS);
        }
    }

    fn ask_for_others(&mut self, purpose: Purpose, limit: u8) {
        let Results::Ready(list) = &mut self.results else { return };
        list.is_extending = true;
        let (tool, mut arguments) = (list.tool, list.arguments.clone());
        exclude(&mut arguments, &self.dismissed, &list.cards);
        set(&mut arguments, "limit", limit.into());
        self.ask(purpose, tool, arguments);
    }

    pub(super) fn extend_list(&mut self, purpose: Purpose, result: &ToolResult) {
        let answer = self.read_list(result);
        let Results::Ready(list) = &mut self.results else { return };
        list.is_extending = false;
        let Some((mut cards, meta)) = answer else {
            return self.notice = Some(Notice::Failed(error_of(result)));
        };
        cards
            .retain(|new| !self.dismissed.contains(&new.id) && list.cards.iter().all(|old| old.id != new.id));
        if let Some(held) = &mut list.meta {
            held.has_more = meta.is_some_and(|meta| meta.has_more);
        }
        let end = list.cards.len();
        let position = if let Purpose::Replacement(position) = purpose { position.min(end) } else { end };
        for card in cards.into_iter().rev() {
            list.cards.insert(position, card);
        }
        let position = position.min(list.cards.len().saturating_sub(1));
        self.focus(Target::Card(position));
    }

    pub(super) fn dismiss(&mut self, id: &str) {
        let Results::Ready(list) = &mut self.results else { return };
        let Some(position) = list.cards.iter().position(|card| card.id == id) else { return };
        self.notice = Some(Notice::Dismissed(position, list.cards.remove(position)));
        self.dismissed.push(id.to_owned());
        self.ask_for_others(Purpose::Replacement(position), 1);
    }

    pub(super) fn undo_dismissal(&mut self) {
        if let (Some(Notice::Dismissed(position, card)), Results::Ready(list)) =
            (self.notice.take(), &mut self.results)
        {
            self.dismissed.retain(|id| *id != card.id);
            let position = position.min(list.cards.len());
            list.cards.insert(position, card);
            self.focus(Target::Card(position));
        }
    }

    /// Reads a result's cards, and asks for what they lack.
    fn read_list(&mut self, result: &ToolResult) -> Option<(Vec<Card>, Option<Meta>)> {
        let items = result.structured_content["items"].as_array().filter(|_| !result.is_error)?;
        let cards: Vec<_> = items.iter().filter_map(Card::from_item).collect();
        for card in cards.iter().filter(|card| !card.is_complete()) {
            self.ask_for_gift(Purpose::Completion, &card.id);
        }
        Some((cards, parse(&result.structured_content["meta"])))
    }

    pub(super) fn complete(&mut self, call: &Call, result: &ToolResult) {
        let answer = read::<GiftDetails>(result);
        let mut waiting: Vec<&mut Card> = self.shortlist.cards.iter_mut().collect();
        waiting.extend(self.shortlist.shared.iter_mut().flatten());
        if let Results::Ready(list) = &mut self.results {
            // A complete card keeps its price, which is that of a variant within the budget.
            waiting.extend(list.cards.iter_mut().chain(&mut list.origin).filter(|card| !card.is_complete()));
        }
        for card in waiting.into_iter().filter(|card| card.id == call.gift_id()) {
            match &answer {
                Ok(details) => card.fill_from(&details.gift),
                Err(error) if error.code == ErrorCode::NotFound => card.is_gone = true,
                Err(error) => self.notice = Some(Notice::Failed(error.clone())),
            }
        }
    }
}

/// Adds to a call's `excludeIds`. Past the tool's limit the oldest give way, and those on show never do.
pub(super) fn exclude(arguments: &mut Value, dismissed: &[String], shown: &[Card]) {
    let mut ids = arguments["excludeIds"].as_array().cloned().unwrap_or_default();
    for id in dismissed.iter().chain(shown.iter().map(|card| &card.id)) {
        ids.retain(|held| held != id);
        ids.push(id.as_str().into());
    }
    ids.drain(..ids.len().saturating_sub(limits::EXCLUDED_IDS));
    set(arguments, "excludeIds", ids.into());
}
