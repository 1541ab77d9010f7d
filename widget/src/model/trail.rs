//! The steps of a search, so that each can be undone and a reload loses none.

use serde::{Deserialize, Serialize};

use super::brief::Brief;
use super::card::ids_of;
use super::list::Results;
use super::message::Purpose;
use super::shortlist;
use super::state::{Form, Model, Search};
use super::values::parse;

const STEPS_KEPT: usize = 30;

/// Enough to show the same again. It names gifts by their ids, so their prices and words are always asked for anew.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
struct Step {
    brief: Option<Brief>,
    search: Search,
    shown: Vec<String>,
    view: View,
}

/// What lies over the results.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
struct View {
    opened: Option<String>,
    is_list_open: bool,
    shared: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Trail {
    steps: Vec<Step>,
    /// The position of the present step.
    at: usize,
    /// How many steps came before those that are kept.
    forgotten: usize,
    /// Whether the next state is the present step again, as after a change of language.
    #[serde(skip)]
    pub(super) is_amending: bool,
    /// It rises whenever a host has something new to keep.
    #[serde(skip)]
    pub revision: u32,
}

impl Default for Trail {
    fn default() -> Self {
        Self { steps: vec![Step::default()], at: 0, forgotten: 0, is_amending: false, revision: 0 }
    }
}

impl Trail {
    /// The present step's number.
    pub fn number(&self) -> usize {
        self.forgotten + self.at
    }

    pub fn can_go_back(&self) -> bool {
        self.at > 0
    }

    /// The text for [`Event::Resumed`](super::Event::Resumed).
    pub fn written(&self) -> String {
        serde_json::to_value(self).unwrap_or_default().to_string()
    }

    pub(super) fn forget_earlier_steps(&mut self) {
        self.forgotten += self.steps.drain(..std::mem::take(&mut self.at)).count();
    }

    fn note(&mut self, step: Step) {
        let present = &self.steps[self.at];
        let is_same_search = Step { view: present.view.clone(), ..step.clone() } == *present;
        let is_other_gift = is_same_search && step.view.opened.is_some() && present.view.opened.is_some();
        if std::mem::take(&mut self.is_amending) || is_other_gift {
            self.revision += u32::from(step != *present);
            self.steps[self.at] = step;
        } else if step != *present {
            self.revision += 1;
            // Closing a gift takes back its opening, so that Back does not lead through every gift that was looked at.
            if is_same_search && self.at > 0 && self.steps[self.at - 1] == step {
                return self.at -= 1;
            }
            self.steps.truncate(self.at + 1);
            self.steps.push(step);
            self.forgotten += self.steps.drain(..self.steps.len().saturating_sub(STEPS_KEPT)).count();
            self.at = self.steps.len() - 1;
        }
    }
}

impl Model {
    /// Notes the state as a step, unless it is still on its way to one.
    pub(super) fn note_step(&mut self) {
        let shown = match &self.results {
            Results::Loading => return,
            Results::Ready(list) if list.is_extending => return,
            Results::Ready(list) => ids_of(&list.cards),
            Results::Unasked | Results::Failed(..) => Vec::new(),
        };
        // A shared list's titles and variants arrive later, and are no step.
        let earlier = self.trail.steps[self.trail.at].view.shared.clone();
        let shared = self.shortlist.shared.as_ref().map(|cards| {
            earlier
                .filter(|earlier| ids_of(&shortlist::read(earlier)) == ids_of(cards))
                .unwrap_or_else(|| shortlist::written(cards))
        });
        let view = View {
            opened: self.details.gift_id().map(str::to_owned),
            is_list_open: self.shortlist.is_open,
            shared,
        };
        self.trail.note(Step { brief: self.brief.clone(), search: self.search.clone(), shown, view });
    }

    pub(super) fn go_to_step(&mut self, number: usize) {
        self.trail.at = number.saturating_sub(self.trail.forgotten).min(self.trail.steps.len() - 1);
        self.trail.revision += 1;
        let step = self.trail.steps[self.trail.at].clone();
        let is_shown = matches!(&self.results, Results::Ready(list) if ids_of(&list.cards) == step.shown);
        if is_shown && (&self.brief, &self.search) == (&step.brief, &step.search) {
            self.start_turn();
        } else {
            // Back at the start, what was typed stays to be corrected.
            let description =
                if step.brief.is_some() { &step.search.description } else { &self.form.description };
            self.form = Form { description: description.clone(), ..Form::default() };
            (self.brief, self.search) = (step.brief, step.search);
            self.show_search(step.shown);
        }
        self.trail.is_amending = true;
        self.shortlist.is_open = step.view.is_list_open;
        self.shortlist.shared = step.view.shared.as_deref().map(shortlist::read);
        self.refresh_shortlist();
        if let Some(id) = step.view.opened {
            self.await_gift(&id);
            self.ask_for_gift(Purpose::Details, &id);
        }
    }

    /// Takes up the steps from before a reload. Text that cannot be read leaves the finder as it is.
    pub(super) fn resume(&mut self, written: &str, number: usize) {
        let trail: Option<Trail> = parse(&serde_json::from_str(written).unwrap_or_default());
        if let Some(trail) = trail.filter(|trail| !trail.steps.is_empty()) {
            self.trail = Trail { revision: self.trail.revision, ..trail };
            self.go_to_step(number);
        }
    }
}
