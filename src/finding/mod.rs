//! From a failure to a finding: confirm it, shrink it and explain it.

mod conclude;
pub(crate) mod explain;
mod harness;
mod hints;
pub(crate) mod picture;
pub(crate) mod shrink;

pub use conclude::Finding;
pub(crate) use conclude::conclude;
pub(crate) use harness::{Harness, confirm};
