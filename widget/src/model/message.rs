//! What goes into the model and what comes out of it.

use giftgenius_contract::output::Change;
use giftgenius_contract::{Budget, Tool, ToolResult};
use serde_json::Value;

use super::chip::Chip;

/// Something that happened. A lone `String` is a gift's id unless it is named otherwise.
#[derive(Debug, Clone)]
pub enum Event {
    Typed(Field, String),
    Submitted,
    /// As [`Self::Submitted`], by the page and not by the person.
    Started,
    StartedOver,
    /// The person answered a question.
    Chosen(Chip),
    /// The person chose a change for all gifts on show.
    Changed(Change),
    /// The person said why they turned the last gift down.
    Explained(Change),
    /// The person chose these words about the search on show.
    Said(String),
    OneGiftRequested,
    SteppedBack,
    /// What is on show is where the person began, so there is nothing to undo.
    Began,
    /// The browser went to the step with this number.
    WentTo(usize),
    /// With the text of an earlier [`Trail::written`](super::Trail::written), and the number of the step to show.
    Resumed(String, usize),
    /// With the example's text.
    ExampleChosen(String),
    /// The person left the budget field.
    BudgetCommitted,
    /// The person pressed Enter in it.
    BudgetEntered,
    /// The person took the advice to use this budget, or none.
    BudgetChosen(Option<Budget>),
    InterestSubmitted,
    /// The person entered or left the field for dislikes or for the age.
    LimitsEntered,
    ChipRemoved(Chip),
    MoreRequested,
    SimilarRequested(String),
    SimilarLeft,
    Dismissed(String),
    DismissalUndone,
    Retried(Call),
    Opened(String),
    Closed,
    /// With the picture's address.
    PictureChosen(String),
    WrapToggled,
    OrderRequested,
    /// The person wants all of the gift list or the plan on show.
    ListOrderRequested,
    OrderRepeated,
    /// The person wants the order that failed to be tried again as it was.
    OrderRetried,
    ReceiptClosed,
    SaveToggled(String),
    AllSaved,
    ShortlistToggled,
    /// With the text of the last [`Effect::Store`], from this or another widget.
    Restored(String),
    /// With a list that someone sent, in the form of a stored one.
    SharedOpened(String),
    /// With the new language tag.
    LocaleChanged(String),
    Answered(Call, ToolResult),
    /// Someone else called a tool with these arguments.
    AgentCalled(Tool, Value, ToolResult),
    /// The person answered an order that had these arguments, and that the widget did not begin.
    OrderAnswered(Value, ToolResult),
    /// With the `confirmed` of an earlier [`Model::picks`](super::Model::picks).
    ConfirmedRestored(Vec<Value>),
}

/// A form control.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Description,
    Budget,
    Occasion,
    Interest,
    Dislikes,
    Age,
    Variant,
    Quantity,
    Email,
    Note,
    /// These three are of the list's card in this position.
    LineName(usize),
    LineQuantity(usize),
    LineNote(usize),
}

/// Something that only a host can do.
#[derive(Debug, Clone, PartialEq)]
pub enum Effect {
    /// Call a tool, and send [`Event::Answered`].
    Call(Call),
    /// Keep this text for the next [`Event::Restored`].
    Store(String),
    /// The person opened the gift with this id.
    Select(String),
    /// Move the keyboard focus once the view is drawn.
    Focus(Target),
    /// Scroll to the first gift, if it is out of sight.
    Reveal,
}

/// A tool call that the widget wants made.
#[derive(Debug, Clone, PartialEq)]
pub struct Call {
    pub tool: Tool,
    pub arguments: Value,
    pub purpose: Purpose,
    pub(super) turn: u32,
}

impl Call {
    pub(super) fn gift_id(&self) -> &str {
        self.arguments["giftId"].as_str().unwrap_or_default()
    }
}

/// What an answer is wanted for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Profile,
    /// A profile whose plan is to be ignored.
    OneGift,
    /// Words about the search on show.
    Reply,
    /// Words in the budget field.
    Budget,
    List,
    More,
    /// A further page of a list that is being brought back.
    Recall,
    /// A plan with another gift in this position.
    Swap(usize),
    /// To fill this position, where a card was turned down.
    Replacement(usize),
    Details,
    /// To fill in cards that hold little more than an id.
    Completion,
    Order,
    /// An order that the person knows to be a second one, so the duplicate rule does not apply.
    RepeatOrder,
}

/// A place for the focus, so that it is not lost when the control that held it goes away.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Results,
    Questions,
    /// The card at this position.
    Card(usize),
    /// The chip at this position.
    Chip(usize),
    Details,
    Email,
    Receipt,
    Shortlist,
}
