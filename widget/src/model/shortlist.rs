//! The gifts that the person wants to come back to.

use serde_json::{Value, json};

use super::{Card, Details, Effect, Model, Notice, Purpose, Target};

const CAPACITY: usize = 50;

/// Only ids and titles are stored. Prices and stock are looked up whenever the list is opened.
#[derive(Debug, Clone, Default)]
pub struct Shortlist {
    pub cards: Vec<Card>,
    /// Someone else's list, which is on show in place of the person's own and is never stored.
    pub shared: Option<Vec<Card>>,
    pub is_open: bool,
}

impl Shortlist {
    /// Starts the storage key. A change to the stored shape needs a new number and a reader for this one.
    pub const STORAGE_KEY: &str = "giftgenius:shortlist:v1";

    pub fn holds(&self, id: &str) -> bool {
        self.cards.iter().any(|card| card.id == id)
    }

    fn stored(&self) -> String {
        let entries = self.cards.iter().map(|card| json!({ "id": card.id, "title": card.title }));
        entries.collect::<Value>().to_string()
    }
}

impl Model {
    pub(super) fn toggle_saved(&mut self, id: &str) {
        if let Some(position) = self.shortlist.cards.iter().position(|card| card.id == id) {
            self.shortlist.cards.remove(position);
            if self.shortlist.is_open && self.shortlist.shared.is_none() && self.details.gift_id() != Some(id)
            {
                self.focus(Target::Card(position.min(self.shortlist.cards.len().saturating_sub(1))));
            }
        } else if self.shortlist.cards.len() >= CAPACITY {
            return self.notice = Some(Notice::ShortlistFull);
        } else {
            let mut card = self.cards().iter().find(|card| card.id == id).cloned().unwrap_or_default();
            match &self.details {
                Details::Ready(gift) if gift.id == id => card.fill_from(gift),
                _ => {}
            }
            // The reason, fit and variant belong to one search, and the list outlives it.
            let card = Card { id: id.into(), reason: String::new(), fit: None, variant_id: None, ..card };
            self.shortlist.cards.push(card);
        }
        self.effects.push(Effect::Store(self.shortlist.stored()));
    }

    pub(super) fn open_shared(&mut self, ids: &[String]) {
        let cards = ids.iter().take(CAPACITY).map(|id| Card { id: id.clone(), ..Card::default() });
        self.shortlist.shared = Some(cards.collect());
        self.shortlist.is_open = true;
        self.details = Details::Closed;
        self.refresh_shortlist();
        self.focus(Target::Results);
    }

    pub(super) fn toggle_shortlist(&mut self) {
        self.shortlist.shared = None;
        self.shortlist.is_open = !self.shortlist.is_open;
        self.details = Details::Closed;
        self.notice = None;
        self.forget_order();
        self.refresh_shortlist();
        self.focus(if self.shortlist.is_open { Target::Results } else { Target::Shortlist });
    }

    pub(super) fn restore_shortlist(&mut self, stored: &str) {
        if stored == self.shortlist.stored() {
            return;
        }
        let stored: Value = serde_json::from_str(stored).unwrap_or_default();
        let entries = stored.as_array().into_iter().flatten();
        self.shortlist.cards = entries.filter_map(Card::from_item).take(CAPACITY).collect();
        self.refresh_shortlist();
    }

    pub(super) fn refresh_shortlist(&mut self) {
        if self.shortlist.is_open {
            for card in self.cards().to_owned() {
                self.ask_for_gift(Purpose::Completion, &card.id);
            }
        }
    }
}
