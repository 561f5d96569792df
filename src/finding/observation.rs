//! What a solver answered on a case, right or wrong.

use crate::board::Answer;
use crate::execute::Failure;
use crate::judge::Case;
use crate::rules::Board;

pub(crate) struct Observation<B: Board> {
    pub(crate) case: Case<B>,
    pub(crate) expected: Answer,
    pub(crate) actual: String,
}

impl<B: Board> Observation<B> {
    pub(crate) fn of_a_pass(case: Case<B>, answer: Answer) -> Self {
        Self { case, actual: answer.to_string(), expected: answer }
    }

    pub(crate) fn of_a_failure(Failure { case, expected, symptom, .. }: &Failure<B>) -> Self {
        Self { case: case.clone(), expected: expected.clone(), actual: symptom.actual.clone() }
    }
}
