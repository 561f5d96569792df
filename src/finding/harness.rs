//! A solver under test, joined with its oracle.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::corpus::Example;
use crate::execute::{Executor, Kind, Mode, Monitor};
use crate::judge::{Case, Judge};
use crate::oracle;
use crate::oracle::{Expected, Failure, Oracle, Verdict};
use crate::rules::Constraints;

/// So many runs show, with a chance of 94%, that a case fails only half of the time.
const FINAL_RUNS: usize = 4;

/// What every stage of a run works with.
pub(crate) struct Harness<'a> {
    pub(crate) solver: &'a dyn Executor,
    pub(crate) oracle: &'a dyn Oracle,
    pub(crate) judge: &'a Arc<Judge>,
    /// The judge's, as far as they apply to this solver and this run.
    pub(crate) constraints: Constraints,
    /// Inputs of the user's own, from which a search starts.
    pub(crate) examples: &'a [Example],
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
/// Any other failure that does not repeat is the solver's, and is marked flaky. A failure on an input
/// that only the second run rejects is none.
pub(crate) fn confirm(first: Verdict, again: impl FnOnce() -> Verdict) -> Verdict {
    let Verdict::Fail(mut failure) = first else { return first };
    let second = again();
    let overrules = second.kind() == Some(Kind::Undecided) || second.rejection().is_some();
    if failure.symptom.kind == Kind::Timeout || overrules {
        return second;
    }
    failure.flaky = second.contradicts(failure.symptom.kind);
    Verdict::Fail(failure)
}

/// Runs the `best` failure of a shrinker again, which tries many cases once each and so may have ended
/// on one that fails only by chance. `earlier` has the bests before it, from the original on.
pub(super) fn confirm_shrunk(
    harness: &Harness,
    started: Instant,
    mut best: Failure,
    earlier: &mut Vec<Failure>,
) -> Failure {
    let kind = best.symptom.kind;
    let has_time = || started.elapsed() < harness.shrink_time;
    // A slow reference may have had no time to reject the case before.
    let objection = |failure: &Failure| {
        let run = has_time().then(|| harness.evaluate(&failure.case, Mode::Faithful));
        run.filter(|run| run.contradicts(kind) || run.rejection().is_some())
    };
    if !matches!(kind, Kind::Timeout | Kind::Memory) {
        return match (0..FINAL_RUNS).find_map(|_| objection(&best)) {
            Some(Verdict::Fail(other)) if other.symptom.kind == Kind::Undecided => *other,
            Some(Verdict::Rejected(_)) => earlier.drain(..).next().unwrap_or(best),
            other => Failure { flaky: other.is_some(), ..best },
        };
    }
    // The smallest case may be on the very edge of a limit. If it does not fail again, the one before
    // it is reported, or else the original, which was confirmed when it was found.
    if earlier.len() > 2 {
        earlier.drain(1..earlier.len() - 1);
    }
    while let Some(before) = earlier.pop_if(|_| objection(&best).is_some()) {
        best = before;
    }
    best
}
