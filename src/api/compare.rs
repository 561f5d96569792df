//! Holds one Rust function to another.

use std::fmt::Debug;
use std::marker::PhantomData;

use super::solver::Answers;
use super::{Problem, Solver};
use crate::board::Answer;
use crate::execute::{Failure, Kind, Mode, Reply, Symptom, function, guarded};
use crate::judge::Case;
use crate::oracle::by_rules::CaseResult;
use crate::oracle::verdict;
use crate::oracle::verdict::{Comparison, Reference};

const NAME: &str = "your reference";

/// A solver that must agree with a reference of your own, and not with gridfuzz's rules.
///
/// It goes wherever a solver does, with any case type. [`Walls`](crate::Walls) suits shortest paths
/// and reachability, and [`judge_file!`](crate::judge_file) gives other boards.
///
/// ```
/// use gridfuzz::{Walls, compare};
///
/// let is_there = |board: &Walls| board.start() == board.goal();
/// let forgets_columns = |board: &Walls| board.start().0 == board.goal().0;
///
/// let report = gridfuzz::check(compare(is_there, forgets_columns));
/// assert_eq!(report.findings()[0].expected(), "false");
/// ```
///
/// A reference that panics or hangs is a finding of [`Kind::Undecided`](crate::Kind::Undecided).
pub fn compare<P: Problem, A: PartialEq + Debug>(
    reference: impl Fn(&P) -> A + Sync,
    solver: impl Fn(&P) -> A + Sync,
) -> impl Solver<P> {
    Compared { reference, solver, problem: PhantomData }
}

struct Compared<P, R, S> {
    reference: R,
    solver: S,
    problem: PhantomData<P>,
}

impl<P: Problem, A: PartialEq + Debug, R: Fn(&P) -> A + Sync, S: Fn(&P) -> A + Sync> Solver<P>
    for Compared<P, R, S>
{
}

impl<P: Problem, A: PartialEq + Debug, R: Fn(&P) -> A + Sync, S: Fn(&P) -> A + Sync> Answers<P>
    for Compared<P, R, S>
{
    const IS_BUILT_IN: bool = false;

    fn reply(&self, case: &Case) -> Option<Reply> {
        Some(function::reply(case, || format!("{:?}", (self.solver)(&P::wrap(case)))))
    }

    fn reference(&self) -> Option<&dyn Reference> {
        Some(self)
    }
}

impl<P: Problem, A: PartialEq + Debug, R: Fn(&P) -> A + Sync, S: Fn(&P) -> A + Sync> Reference
    for Compared<P, R, S>
{
    fn name(&self) -> &str {
        NAME
    }

    fn evaluate(&self, case: &Case, _: Mode) -> CaseResult {
        let typed = P::wrap(case);
        let mut comparison = Comparison { reference: NAME, case: case.clone(), expected: None };
        let ask = || {
            let right = (self.reference)(&typed);
            (Answer::read(&format!("{right:?}")), right)
        };
        let (expected, right) = match guarded(&comparison, ask) {
            Ok(answer) => answer,
            Err(panic) => {
                return CaseResult::Failed(Box::new(verdict::broken(NAME, case, panic.into())));
            }
        };

        comparison.expected = Some(expected.clone());
        let differs = || {
            Some((self.solver)(&typed))
                .filter(|actual| *actual != right)
                .map(|actual| format!("{actual:?}"))
        };
        let symptom = match guarded(&comparison, differs) {
            Ok(None) => return CaseResult::Passed(expected),
            Ok(Some(actual)) => Symptom::new(Kind::WrongAnswer, actual, ""),
            Err(panic) => panic.into(),
        };
        CaseResult::Failed(Box::new(
            Failure::new(comparison.case, expected, symptom).by(Some(NAME)),
        ))
    }
}
