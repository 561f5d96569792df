//! The engine: plans, searches, the oracle, shrinking and the corpus, for any rules and any judge.
//!
//! [`pipeline`] joins the stages, for the library and the command line alike.

#[cfg(feature = "cli")]
pub(crate) mod any_rules;
pub(crate) mod corpus;
mod exhaustive;
pub(crate) mod explain;
mod failure;
mod finding;
pub(crate) mod fuzzer_input;
pub(crate) mod generate;
mod hints;
mod input_count;
mod known;
mod monitor;
pub(crate) mod mutate;
mod novelty;
mod observation;
pub(crate) mod oracle;
mod outcome;
pub(crate) mod parallel;
mod picture;
pub(crate) mod pipeline;
pub(crate) mod plan;
pub(crate) mod reference;
mod replay;
pub(crate) mod save;
pub(crate) mod saved;
pub(crate) mod search;
pub(crate) mod seen;
pub(crate) mod shrink;
#[cfg(feature = "cli")]
mod slow_sizes;
mod subject;
#[cfg(feature = "cli")]
pub(crate) mod suite;
pub(crate) mod tally;
pub(crate) mod test_data;
#[cfg(all(test, feature = "cli"))]
mod tests;
#[cfg(feature = "cli")]
pub(crate) mod text_solver;

use std::sync::Arc;

pub use failure::Kind;
pub(crate) use failure::{Failure, Symptom, head};
pub use finding::Finding;
pub(crate) use monitor::Monitor;
pub(crate) use outcome::Outcome;
pub(crate) use picture::{LONGEST_DRAWN, Picture};
pub(crate) use subject::{Mode, Optimized, Reply, Subject, guarded};
pub(crate) use tally::Tally;

use crate::judge::Judge;
use crate::rules::{Board, Constraints};

/// What every stage of a run works with.
pub(crate) struct Harness<'a, B: Board> {
    judge: &'a Arc<Judge>,
    /// The judge's, as far as they apply to the subject and to this run.
    constraints: Constraints,
    subject: &'a dyn Subject<B>,
    monitor: &'a Monitor,
    jobs: usize,
}
