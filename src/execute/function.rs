//! A Rust function as the solver under test.

use std::fmt::Display;

use super::{Reply, guarded};
use crate::judge::Case;

/// Calls it, and reads what it returns as a judge reads a program's output.
pub(crate) fn reply<A: Display>(case: &Case, function: impl FnOnce() -> A) -> Reply {
    guarded(case, || function().to_string()).map_or_else(Reply::fault, Reply::output)
}
