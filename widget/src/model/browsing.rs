//! Asking for a list of gifts, extending it, and turning a gift down.

use giftgenius_contract::output::{GiftDetails, Meta};
use giftgenius_contract::{ErrorCode, Tool, ToolResult, limits};
use serde_json::{Value, json};

use super::brief::Brief;
use super::card::{Card, ids_of};
use super::list::{List, Results, exclude};
use super::message::{Call, Effect, Purpose, Target};
use super::state::{Model, Notice, Search};
use super::values::{error_of, parse, read, set};

/// How many more gifts than it had are looked through when a list is brought back.
const RECALL_SLACK: usize = 10;

impl Model {
    /// The cards on show: the shortlist while it is open, or else the results.
    pub fn cards(&self) -> &[Card] {
        match &self.results {
            _ if self.shortlist.is_open => self.shortlist.shared.as_ref().unwrap_or(&self.shortlist.cards),
            Results::Ready(list) => &list.cards,
            _ => &[],
        }
    }

    /// Searches anew, after the brief has changed.
    pub(super) fn search(&mut self) {
        if let Some(words) = self.worded_budget.take() {
            return self.ask_about_budget(&words);
        }
        let kept = std::mem::take(&mut self.kept);
        self.keep(&kept);
        if self.search.similar_to.is_none() {
            (self.search.ideas, self.search.is_from_list) = (Vec::new(), false);
        }
        self.show_search(Vec::new());
    }

    /// Asks for what the brief and the search describe. `recalled` are the gifts that it showed before, if any.
    pub(super) fn show_search(&mut self, recalled: Vec<String>) {
        self.start_turn();
        self.tidy_budget_field();
        let (tool, mut arguments) = match (&self.search.similar_to, &self.brief) {
            (Some(id), brief) => {
                let mut arguments = brief.as_ref().map_or_else(|| json!({}), Brief::limits);
                // A plan's budget is for all of its gifts.
                arguments["budget"] =
                    if self.is_planning() { Value::Null } else { arguments["budget"].take() };
                arguments["giftId"] = id.as_str().into();
                (Tool::SimilarGifts, arguments)
            }
            _ if self.is_planning() => (Tool::PlanGifts, self.plan_arguments()),
            (_, Some(brief)) => (Tool::RecommendGifts, brief.arguments(&self.currency)),
            (None, None) => return self.results = Results::Unasked,
        };
        self.shortlist.shared.take_if(|_| !(self.search.is_from_list && tool == Tool::SimilarGifts));
        exclude(&mut arguments, &self.search.dismissed, &[]);
        (self.results, self.recalled) = (Results::Loading, recalled);
        self.ask(Purpose::List, tool, arguments);
    }

    pub(super) fn turn_to_similar(&mut self, id: &str, shown: &[Card]) {
        if self.search.similar_to.replace(id.to_owned()).is_none() {
            self.search.is_from_list = self.shortlist.is_open;
            self.search.ideas = match &self.results {
                Results::Ready(list) => ids_of(&list.cards),
                _ => ids_of(shown),
            };
        }
    }

    pub(super) fn ask_for_similar(&mut self, id: &str) {
        self.turn_to_similar(id, &[]);
        self.show_search(Vec::new());
        self.focus(Target::Results);
    }

    /// Whether alternatives to a gift are on show, and something came before them.
    pub fn can_leave_similar(&self) -> bool {
        self.search.similar_to.is_some() && (self.brief.is_some() || self.search.is_from_list)
    }

    pub(super) fn leave_similar(&mut self) {
        let (ideas, shared) = (std::mem::take(&mut self.search.ideas), self.shortlist.shared.take());
        self.search.similar_to = None;
        self.show_search(ideas);
        if std::mem::take(&mut self.search.is_from_list) {
            (self.shortlist.is_open, self.shortlist.shared) = (true, shared);
            self.refresh_shortlist();
        }
        self.focus(Target::Results);
    }

    /// Asks for the gifts on show again, for their words in another language or their present prices.
    pub(super) fn reload_list(&mut self) {
        let Results::Ready(list) = &mut self.results else { return };
        (list.is_extending, self.trail.is_amending) = (true, true);
        let (tool, mut arguments) = (list.tool, list.arguments.clone());
        self.recalled = ids_of(&list.cards);
        if tool == Tool::PlanGifts {
            arguments = self.plan_arguments();
        }
        exclude(&mut arguments, &self.search.dismissed, &[]);
        self.turn += 1;
        self.ask(Purpose::List, tool, arguments);
    }

    pub(super) fn show_list(&mut self, call: Call, result: &ToolResult) {
        if call.tool == Tool::PlanGifts {
            self.show_plan_later(call, result);
        } else {
            self.show_ideas(call, result);
            self.recall();
        }
        if std::mem::take(&mut self.reveals) {
            self.effects.push(Effect::Reveal);
        }
    }

    fn show_ideas(&mut self, call: Call, result: &ToolResult) {
        let Some((cards, meta)) = self.read_list(result) else {
            self.questions.clear();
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
        self.questions = meta.as_ref().map(|meta| meta.questions.clone()).unwrap_or_default();
        let Call { tool, arguments, .. } = call;
        let list = List {
            tool,
            arguments,
            cards,
            meta,
            plan: None,
            origin,
            is_from_agent: false,
            is_extending: false,
        };
        self.results = Results::Ready(Box::new(list));
    }

    /// Asks for further pages until the list has the gifts that it had before, and then puts them in their order.
    fn recall(&mut self) {
        let (Results::Ready(list), false) = (&mut self.results, self.recalled.is_empty()) else { return };
        self.recalled.retain(|id| !self.search.dismissed.contains(id));
        let place = |card: &Card| self.recalled.iter().position(|id| *id == card.id);
        let found = list.cards.iter().filter_map(place).count();
        if found < self.recalled.len()
            && list.has_more()
            && list.cards.len() < self.recalled.len() + RECALL_SLACK
        {
            return self.ask_for_others(Purpose::Recall, limits::DEFAULT_ITEMS);
        }
        list.cards.sort_by_key(|card| place(card).unwrap_or(usize::MAX));
        let length = std::mem::take(&mut self.recalled).len().max(limits::DEFAULT_ITEMS.into());
        if let Some(meta) = list.meta.as_mut().filter(|_| list.cards.len() > length) {
            meta.has_more = true;
        }
        list.cards.truncate(length);
    }

    pub(super) fn show_agent_list(&mut self, tool: Tool, arguments: Value, result: &ToolResult) {
        if tool == Tool::SimilarGifts {
            self.turn_to_similar(arguments["giftId"].as_str().unwrap_or_default(), &[]);
        }
        self.start_turn();
        self.show_ideas(self.call(Purpose::List, tool, arguments), result);
        let Results::Ready(list) = &mut self.results else { return };
        list.is_from_agent = true;
        let Some(meta) = list.meta.as_ref().filter(|_| !list.is_similar() || self.brief.is_none()) else {
            return;
        };
        let (brief, dismissed) = (
            Brief::from_call(&list.arguments, meta, self.brief.as_ref()),
            parse(&list.arguments["excludeIds"]),
        );
        if list.is_similar() {
            // So that its dislikes and its budget outlast a change.
            self.search.described = Some(brief.clone());
            return self.brief = Some(brief);
        }
        if self.brief.as_ref().is_some_and(|earlier| earlier.recipient != brief.recipient) {
            self.forget_person();
        }
        let description = std::mem::take(&mut self.search.description);
        self.search = Search {
            description,
            described: Some(brief.clone()),
            dismissed: dismissed.unwrap_or_default(),
            ..Search::default()
        };
        (self.brief, self.form.is_budget_waiting, self.form.occasion) = (Some(brief), false, None);
        self.tidy_budget_field();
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
        exclude(&mut arguments, &self.search.dismissed, &list.cards);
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
        cards.retain(|new| {
            !self.search.dismissed.contains(&new.id) && list.cards.iter().all(|old| old.id != new.id)
        });
        // The advice counts the gifts that are left, so only the latest is true.
        if let (Some(held), Some(latest)) = (&mut list.meta, meta) {
            (held.advice, held.suggested_budget) = (latest.advice, latest.suggested_budget);
            held.has_more = latest.has_more && !cards.is_empty();
        }
        let end = list.cards.len();
        let position = if let Purpose::Replacement(position) = purpose { position.min(end) } else { end };
        list.cards.splice(position..position, cards);
        let position = position.min(list.cards.len().saturating_sub(1));
        if purpose == Purpose::Recall { self.recall() } else { self.focus(Target::Card(position)) }
    }

    pub(super) fn dismiss(&mut self, id: &str) {
        let Results::Ready(list) = &mut self.results else { return };
        if list.plan.is_some() {
            return self.swap(id);
        }
        let Some(position) = list.cards.iter().position(|card| card.id == id) else { return };
        self.notice = Some(Notice::Dismissed(position, Box::new(list.cards.remove(position))));
        self.search.dismissed.push(id.to_owned());
        self.ask_for_others(Purpose::Replacement(position), 1);
    }

    pub(super) fn undo_dismissal(&mut self) {
        if let (Some(Notice::Dismissed(position, card)), Results::Ready(list)) =
            (self.notice.take(), &mut self.results)
        {
            self.search.dismissed.retain(|id| *id != card.id);
            let position = position.min(list.cards.len());
            list.cards.insert(position, *card);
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
        self.wrap_price =
            answer.as_ref().ok().and_then(|details| details.gift_wrap.clone()).or(self.wrap_price.take());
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
