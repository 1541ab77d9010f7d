//! Looks a request's words up: in the products' text, in the knowledge, and among the segments.

mod credits;
mod exclusion;
mod known;
mod phrase;
mod shop_words;
mod spelling;
mod term;
mod wish;

pub(crate) use self::credits::{Link, stated_segments};
pub(crate) use self::exclusion::Exclusion;
pub(crate) use self::phrase::Hit;
pub(crate) use self::term::Term;
pub(crate) use self::wish::{Met, Request, Searcher, Wish, WishKind};
