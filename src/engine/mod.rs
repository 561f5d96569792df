//! The harness: the oracle, the searches, the shrinker and the corpus, for any [`Board`].
//!
//! [`Board`]: crate::rules::Board

pub(crate) mod corpus;
pub(crate) mod exhaustive;
mod failure;
pub(crate) mod fuzzer_input;
pub(crate) mod hints;
mod monitor;
pub(crate) mod mutate;
mod novelty;
pub(crate) mod oracle;
pub(crate) mod parallel;
pub(crate) mod plan;
pub(crate) mod replay;
#[cfg(feature = "cli")]
pub(crate) mod save;
pub(crate) mod search;
pub(crate) mod seen;
pub(crate) mod shrink;
mod subject;
pub(crate) mod suite;
mod tally;
pub(crate) mod test_data;

pub use failure::Kind;

pub(crate) use failure::{Failure, Observation, Shrinking, Symptom, escape};
pub(crate) use monitor::Monitor;
pub(crate) use subject::{Optimized, Reply, Subject, guarded};
pub(crate) use tally::{Outcome, Tally};

use crate::rules::Board;

/// What every stage of a run works with.
pub(crate) struct Harness<'a, B: Board> {
    pub(crate) subject: &'a dyn Subject<B>,
    pub(crate) monitor: &'a Monitor,
    pub(crate) jobs: usize,
}
