//! What a solver answered on a case, right or wrong.

use super::Failure;
use crate::board::Answer;
use crate::judge::Case;
use crate::rules::Board;

pub(super) struct Observation<B: Board> {
    pub(super) case: Case<B>,
    pub(super) expected: Answer,
    pub(super) actual: String,
}

impl<B: Board> Observation<B> {
    pub(super) fn of_a_pass(case: Case<B>, answer: Answer) -> Self {
        Self { case, actual: answer.to_string(), expected: answer }
    }

    pub(super) fn of_a_failure(Failure { case, expected, symptom, .. }: &Failure<B>) -> Self {
        Self { case: case.clone(), expected: expected.clone(), actual: symptom.actual.clone() }
    }
}
