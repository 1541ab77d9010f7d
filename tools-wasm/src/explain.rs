//! Puts a ranking into words, in the caller's language.

mod advice;
mod reason;

pub(crate) use self::advice::advise;
pub(crate) use self::reason::{Setting, reason};
