//! Ordering in a chat. A tool call only makes a [`Ticket`]; a person redeems it in the widget, on the confirmation
//! page or in the host's own form. Whichever answers first decides, and the others get that result.

pub mod cart;
mod confirmations;
pub mod elicitation;
mod issuing;
mod page;
mod standing;
mod ticket;
mod token;

pub use self::confirmations::{Confirmations, Decision};
pub use self::page::confirmation_routes;
pub use self::standing::Standing;
pub use self::ticket::{Conversation, Ticket};
pub use self::token::Holder;
