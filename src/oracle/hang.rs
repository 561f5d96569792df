//! Turns a call that the watchdog gave up on into a failure.

use std::sync::Arc;
use std::time::Duration;

use super::Failure;
use crate::board::{Answer, Choices, Grid};
use crate::execute::{Kind, Symptom};
use crate::judge::{Case, Judge};
use crate::rules::Algorithm;
use crate::watchdog::CallInput;

/// What the watchdog sees while two functions of the user's are compared.
#[derive(Clone)]
pub(crate) struct Comparison {
    pub(crate) reference: &'static str,
    pub(crate) case: Case,
    /// `None` while the reference runs.
    pub(crate) expected: Option<Answer>,
}

/// The input is a [`Comparison`]; or a case, if the solver under test hangs; or a board, if the
/// optimized solver hangs while it guides a generator or an oracle.
pub(crate) fn failure(
    judge: &Arc<Judge>,
    input: CallInput,
    limit: Duration,
    tests_built_in: bool,
) -> Failure {
    let cause = format!("no answer after {limit:?}");
    let timeout = |cause: String| Symptom::new(Kind::Timeout, "", cause);
    if let Some(Comparison { reference, case, expected }) = input.downcast_ref() {
        let advice = format!("{cause}; keep it to smaller boards with `Check::max_size`");
        return match expected {
            Some(expected) => Failure::new(case, expected.clone(), timeout(cause), Some(reference)),
            None => Failure::of_the_reference(reference, case, timeout(advice)),
        };
    }
    let (case, is_under_test) = match input.downcast::<Grid>() {
        Ok(board) => {
            let board = judge
                .constraints
                .without_promise()
                .repaired(&mut Choices::seeded(0, 0), |_| *board);
            (Case::single(judge, board), tests_built_in)
        }
        Err(input) => (*input.downcast().expect("nothing else is watched"), true),
    };
    // Never the optimized solver, which may be the one that hangs.
    let answer = case.answer(Algorithm::QuickReference);
    match is_under_test {
        true => Failure::new(&case, answer, timeout(cause), None),
        false => Failure::of_our_own(&case, answer, &format!("its optimized solver gave {cause}")),
    }
}
