//! From a failure to a finding: confirm it, shrink it and explain it.

mod conclude;
pub(crate) mod explain;
pub(crate) mod hints;
mod observation;
pub(crate) mod picture;
pub(crate) mod shrink;

use std::sync::Arc;

pub use conclude::Finding;

use crate::execute::{Monitor, Subject};
use crate::judge::Judge;
use crate::rules::Constraints;

/// What every stage of a run works with.
pub(crate) struct Harness<'a> {
    pub(crate) judge: &'a Arc<Judge>,
    /// The judge's, as far as they apply to the subject and to this run.
    pub(crate) constraints: Constraints,
    pub(crate) subject: &'a dyn Subject,
    pub(crate) monitor: &'a Monitor,
    pub(crate) jobs: usize,
}
