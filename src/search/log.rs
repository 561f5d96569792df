//! The result of a search, or of a stretch of one.

use std::ops::ControlFlow;

use super::tally::Tally;
use crate::execute::{Failure, Kind};
use crate::judge::Case;
use crate::oracle::by_rules::CaseResult;

pub(crate) struct Outcome {
    pub(crate) tally: Tally,
    /// The first of each distinct failure, in the order found.
    pub(crate) failures: Vec<Failure>,
    pub(crate) keeps_going: bool,
    /// A run was cut off from outside, or could not be started.
    is_stopped: bool,
}

impl Outcome {
    /// One that ends with its first failure.
    pub(crate) fn new() -> Self {
        Self::keeping_going(false)
    }

    pub(crate) fn keeping_going(keeps_going: bool) -> Self {
        Self { tally: Tally::default(), failures: Vec::new(), keeps_going, is_stopped: false }
    }

    /// Breaks if the search should end here. Nothing can be trusted after a reference has failed.
    pub(crate) fn flow(&self) -> ControlFlow<()> {
        let ends = |failure: &Failure| !self.keeps_going || failure.symptom.kind == Kind::Undecided;
        if self.is_stopped || self.failures.iter().any(ends) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    pub(crate) fn record(&mut self, case: &Case, result: CaseResult) -> ControlFlow<()> {
        self.tally.record(case, &result);
        match result {
            CaseResult::Failed(failure) => self.add(*failure),
            CaseResult::Stopped => self.is_stopped = true,
            _ => {}
        }
        self.flow()
    }

    /// Adds the next stretch.
    pub(crate) fn append(&mut self, next: Self) -> ControlFlow<()> {
        self.tally.merge(next.tally);
        self.is_stopped |= next.is_stopped;
        next.failures.into_iter().for_each(|failure| self.add(failure));
        self.flow()
    }

    fn add(&mut self, failure: Failure) {
        if !self.failures.iter().any(|known| known.symptom.is_same_failure(&failure.symptom)) {
            self.failures.push(failure);
        }
    }
}
