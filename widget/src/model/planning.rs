//! Asking for a plan of several gifts, and swapping one of them.

use giftgenius_contract::output::{Plan, PlanMeta};
use giftgenius_contract::{Delivery, Tool, ToolResult};
use serde_json::{Value, json};

use super::brief::Brief;
use super::card::{Card, ids_of};
use super::list::{List, Results, exclude};
use super::message::{Call, Purpose, Target};
use super::state::{Model, Notice, Search};
use super::values::{error_of, parse, read};

impl Model {
    pub fn is_planning(&self) -> bool {
        !self.search.recipients.is_empty()
    }

    /// What the gifts that a change speaks of cost together, if they are a plan's.
    pub(super) fn planned_total(&self) -> Option<f64> {
        let costs =
            self.last_shown.0.iter().filter_map(|card| Some(card.price.as_ref()?.times(card.count()).amount));
        (self.is_planning() && self.search.similar_to.is_none()).then(|| costs.sum())
    }

    /// With each recipient's `keep` as it was last noted.
    pub(super) fn plan_arguments(&self) -> Value {
        let mut arguments = self.brief.clone().unwrap_or_default().plan_arguments(&self.currency);
        arguments["recipients"] = json!(self.search.recipients);
        arguments
    }

    /// Notes which gifts are to stay, so that asking again gives the same plan.
    pub(super) fn keep(&mut self, cards: &[Card]) {
        for (party, recipient) in self.search.recipients.iter_mut().enumerate() {
            recipient.keep =
                cards.iter().filter(|card| card.party == party).map(|card| card.id.clone()).collect();
        }
    }

    #[inline(never)]
    pub(super) fn show_plan_later(&mut self, call: Call, result: &ToolResult) {
        let Some((cards, plan)) = read_plan(result) else {
            return self.results = Results::Failed(call, error_of(result));
        };
        // Only a gift's details say whether there is gift wrap.
        if let Some(card) =
            cards.iter().find(|card| card.delivery == Some(Delivery::Physical) && self.wrap_price.is_none())
        {
            self.ask_for_gift(Purpose::Completion, &card.id);
        }
        self.keep(&cards);
        self.questions.clear();
        let (Call { tool, arguments, .. }, plan) = (call, Some(plan));
        let list = List {
            tool,
            arguments,
            cards,
            meta: None,
            plan,
            origin: None,
            is_from_agent: false,
            is_extending: false,
        };
        self.results = Results::Ready(Box::new(list));
    }

    pub(super) fn show_agent_plan(&mut self, arguments: Value, result: &ToolResult) {
        self.start_turn();
        let brief = Brief::from_plan_call(&arguments);
        self.search = Search {
            description: std::mem::take(&mut self.search.description),
            described: Some(brief.clone()),
            recipients: parse(&arguments["recipients"]).unwrap_or_default(),
            dismissed: parse(&arguments["excludeIds"]).unwrap_or_default(),
            ..Search::default()
        };
        self.brief = Some(brief);
        self.show_plan_later(self.call(Purpose::List, Tool::PlanGifts, arguments), result);
        if let Results::Ready(list) = &mut self.results {
            list.is_from_agent = true;
        }
    }

    pub(super) fn swap(&mut self, id: &str) {
        let Results::Ready(list) = &mut self.results else { return };
        let Some(position) = list.cards.iter().position(|card| card.id == id).filter(|_| !list.is_extending)
        else {
            return;
        };
        list.is_extending = true;
        let (mut arguments, mut dismissed) = (self.plan_arguments(), self.search.dismissed.clone());
        for recipient in arguments["recipients"].as_array_mut().into_iter().flatten() {
            recipient["keep"].as_array_mut().into_iter().for_each(|keep| keep.retain(|kept| kept != id));
        }
        dismissed.push(id.to_owned());
        exclude(&mut arguments, &dismissed, &[]);
        self.notice = None;
        self.ask(Purpose::Swap(position), Tool::PlanGifts, arguments);
    }

    pub(super) fn show_swap(&mut self, call: Call, position: usize, result: &ToolResult) {
        let answer = read_plan(result);
        let Results::Ready(list) = &mut self.results else { return };
        list.is_extending = false;
        let Some((cards, plan)) = answer else { return self.notice = Some(Notice::Failed(error_of(result))) };
        let (held, swapped) = (ids_of(&list.cards), list.cards[position].clone());
        let Some(new) =
            cards.into_iter().find(|card| card.party == swapped.party && !held.contains(&card.id))
        else {
            return self.notice = Some(Notice::NothingToSwap);
        };
        (list.cards[position], list.plan, list.arguments) = (new, Some(plan), call.arguments);
        let cards = list.cards.clone();
        self.search.dismissed.push(swapped.id);
        self.keep(&cards);
        self.focus(Target::Card(position));
    }

    /// For a description that was wrongly taken for a list.
    pub(super) fn ask_for_one_gift(&mut self) {
        self.start_turn();
        self.results = Results::Loading;
        self.ask(
            Purpose::OneGift,
            Tool::ProfileToSegments,
            json!({ "description": self.search.description }),
        );
        self.focus(Target::Results);
    }

    /// Whether a plan came from the person's words, which could also be read as being about one gift.
    pub fn may_be_one_gift(&self) -> bool {
        self.is_planning() && !self.search.description.is_empty()
    }
}

fn read_plan(result: &ToolResult) -> Option<(Vec<Card>, PlanMeta)> {
    let (plan, mut cards) = (read::<Plan>(result).ok()?, Vec::new());
    for (party, entry) in plan.plan.into_iter().enumerate() {
        for card in entry.items.iter().filter_map(|item| Card::from_item(&json!(item))) {
            cards.push(Card { recipient: entry.label.clone(), party, quantity: entry.people, ..card });
        }
    }
    Some((cards, plan.meta))
}
