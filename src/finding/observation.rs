//! What a solver answered on a case, right or wrong.

use crate::board::Answer;
use crate::execute::Failure;
use crate::judge::Case;

pub(crate) struct Observation {
    pub(crate) case: Case,
    pub(crate) expected: Answer,
    pub(crate) actual: String,
}

impl Observation {
    pub(crate) fn of_a_pass(case: Case, answer: Answer) -> Self {
        Self { case, actual: answer.to_string(), expected: answer }
    }

    pub(crate) fn of_a_failure(Failure { case, expected, symptom, .. }: &Failure) -> Self {
        Self { case: case.clone(), expected: expected.clone(), actual: symptom.actual.clone() }
    }
}
