//! Runs a user's solver: a function in process, or a program.

pub(crate) mod function;
#[cfg(feature = "cli")]
pub(crate) mod program;
