//! The solver under test, wherever it runs.

use super::{Kind, Symptom};
use crate::board::count::to_lines;
use crate::board::{Count, Counts};
use crate::judge::{Case, Judge};
use crate::panics::{self, Panic};
use crate::rules::{Board, Constraints, Relation};
use crate::watchdog;

pub(crate) trait Subject<B: Board>: Sync {
    /// `None` if the run was cut off from outside, and says nothing about the solver.
    fn reply(&self, case: &Case<B>) -> Option<Reply>;

    /// A fault that shows although the counts are right.
    fn audit(&self, _case: &Case<B>, _counts: &Counts) -> Option<Symptom> {
        None
    }

    /// Whether this is the optimized solver itself, which then cannot vouch for its own answers.
    fn is_built_in(&self) -> bool {
        false
    }

    /// The boards that it must cope with. Only a user's solver may rely on the promise.
    fn constraints(&self, judge: &Judge) -> Constraints {
        if self.is_built_in() { judge.constraints.without_promise() } else { judge.constraints }
    }

    /// Whether a run costs milliseconds, so that each case has to earn its place.
    fn is_costly(&self) -> bool {
        false
    }
}

pub(crate) enum Reply {
    Counts(Counts),
    Fault(Box<Symptom>),
}

impl Reply {
    pub(crate) fn fault(symptom: impl Into<Symptom>) -> Self {
        Self::Fault(Box::new(symptom.into()))
    }

    /// Reads what a solver printed as tokens, as a judge does.
    pub(crate) fn from_output(output: &str) -> Self {
        let tokens = || output.split_ascii_whitespace();
        let is_integer = |token: &str| {
            let digits = token.strip_prefix(['-', '+']).unwrap_or(token);
            !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
        };
        match tokens().map(Count::from_token).collect::<Option<Counts>>() {
            Some(counts) if counts.is_empty() => {
                Self::fault(Symptom::identified(Kind::BadOutput, "", "it printed nothing"))
            }
            Some(counts) => Self::Counts(counts),
            None if tokens().all(is_integer) => Self::fault(Symptom::new(
                Kind::WrongAnswer,
                tokens().collect::<Vec<_>>().join("\n"),
                "",
            )),
            None => Self::fault(Symptom::identified(
                Kind::BadOutput,
                output.trim_end(),
                "it printed something other than integers",
            )),
        }
    }
}

/// Calls an in-process subject, so that a panic or a hang in it is a finding on `case`.
pub(crate) fn guarded<B: Board, T>(case: &Case<B>, call: impl FnOnce() -> T) -> Result<T, Panic> {
    watchdog::watch(case, || panics::catch(call))
}

/// An optimized solver, which must also keep its problem's relations.
pub(crate) struct Optimized<B: 'static> {
    pub(crate) solve: fn(&B) -> Count,
    pub(crate) relations: &'static [Relation<B>],
}

impl<B: Board> Optimized<B> {
    pub(crate) const BUILT_IN: Self = Self { solve: B::optimized, relations: B::RELATIONS };
}

impl<B: Board> Subject<B> for Optimized<B> {
    fn reply(&self, case: &Case<B>) -> Option<Reply> {
        Some(guarded(case, || case.map(self.solve)).map_or_else(Reply::fault, Reply::Counts))
    }

    fn audit(&self, case: &Case<B>, counts: &Counts) -> Option<Symptom> {
        let broken = |(board, count): (&B, &Count)| {
            // Relations hold between counts, which a modulus hides.
            let count = &case
                .judge()
                .constraints
                .modulus
                .map_or_else(|| count.clone(), |_| (self.solve)(board));
            self.relations.iter().find_map(|relation| relation(board, count, self.solve))
        };
        match guarded(case, || case.boards().iter().zip(counts).find_map(broken)) {
            Ok(broken) => broken.map(|how| Symptom::new(Kind::Relation, to_lines(counts), how)),
            Err(panic) => {
                let symptom = Symptom::from(panic);
                Some(Symptom {
                    detail: format!("on a related board: {}", symptom.detail),
                    ..symptom
                })
            }
        }
    }

    fn is_built_in(&self) -> bool {
        true
    }
}
