//! A solver under test, joined with its oracle.

use std::sync::Arc;
use std::time::Duration;

use crate::execute::{Executor, Kind, Mode, Monitor};
use crate::judge::{Case, Judge};
use crate::oracle;
use crate::oracle::{Expected, Oracle, Verdict};
use crate::rules::Constraints;

/// What every stage of a run works with.
pub(crate) struct Harness<'a> {
    pub(crate) solver: &'a dyn Executor,
    pub(crate) oracle: &'a dyn Oracle,
    pub(crate) judge: &'a Arc<Judge>,
    /// The judge's, as far as they apply to this solver and this run.
    pub(crate) constraints: Constraints,
    pub(crate) monitor: &'a Monitor,
    pub(crate) jobs: usize,
    pub(crate) shrink_time: Duration,
}

impl Harness<'_> {
    pub(crate) fn is_costly(&self) -> bool {
        self.solver.is_costly() || self.oracle.is_costly()
    }

    pub(crate) fn evaluate(&self, case: &Case, mode: Mode) -> Verdict {
        self.evaluate_against(case, self.oracle.expected(case, mode), mode)
    }

    pub(crate) fn evaluate_against(&self, case: &Case, expected: Expected, mode: Mode) -> Verdict {
        oracle::evaluate(self.solver, self.oracle, case, expected, mode)
    }

    /// Evaluates a case, and once more in a new process if it fails.
    pub(crate) fn confirmed(&self, case: &Case, mode: Mode) -> Verdict {
        confirm(self.evaluate(case, mode), || self.evaluate(case, Mode::Faithful))
    }
}

/// Runs a failed case `again`. A timeout that does not repeat was the machine's fault and is dropped.
/// Any other failure that does not repeat is the solver's, and is marked flaky.
pub(crate) fn confirm(first: Verdict, again: impl FnOnce() -> Verdict) -> Verdict {
    let Verdict::Fail(mut failure) = first else { return first };
    let second = again();
    if failure.symptom.kind == Kind::Timeout || second.kind() == Some(Kind::Undecided) {
        return second;
    }
    failure.flaky = second.contradicts(failure.symptom.kind);
    Verdict::Fail(failure)
}
