//! Judges: a text format, constraints and limits over some rules.

mod case;
pub(crate) mod definition;
pub(crate) mod salvage;
pub(crate) mod text;

pub use text::ParseError;

pub(crate) use case::{Boards, Case};
pub(crate) use definition::{About, Judge};
