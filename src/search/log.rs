//! Collects the verdicts of a search, or of one batch of its cases.

use std::ops::ControlFlow;

use super::tally::Tally;
use crate::execute::Kind;
use crate::judge::Case;
use crate::oracle::{Failure, Verdict};

#[derive(Default)]
pub(crate) struct Log {
    pub(super) tally: Tally,
    /// The first of each distinct failure, in the order found.
    pub(super) failures: Vec<Failure>,
    /// Whether the search goes on after a failure.
    pub(super) keeps_going: bool,
    is_stopped: bool,
}

impl Log {
    pub(super) fn new(keeps_going: bool) -> Self {
        Self { keeps_going, ..Self::default() }
    }

    /// Breaks if the search should end here. Nothing can be trusted after a reference has failed.
    pub(super) fn flow(&self) -> ControlFlow<()> {
        let ends = |failure: &Failure| !self.keeps_going || failure.symptom.kind == Kind::Undecided;
        if self.is_stopped || self.failures.iter().any(ends) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    pub(super) fn record(&mut self, case: &Case, verdict: Verdict) -> ControlFlow<()> {
        self.tally.record(case, &verdict);
        self.is_stopped |= matches!(verdict, Verdict::Stopped);
        verdict.failure().into_iter().for_each(|failure| self.add(failure));
        self.flow()
    }

    pub(super) fn append(&mut self, batch: Self) -> ControlFlow<()> {
        self.tally.merge(batch.tally);
        self.is_stopped |= batch.is_stopped;
        batch.failures.into_iter().for_each(|failure| self.add(failure));
        self.flow()
    }

    fn add(&mut self, failure: Failure) {
        if !self.failures.iter().any(|known| known.symptom.is_same_failure(&failure.symptom)) {
            self.failures.push(failure);
        }
    }
}
