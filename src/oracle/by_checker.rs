//! The oracle for problems with several right answers. It takes one of them from another oracle, and
//! leaves each output to the user's checker.

use std::sync::Arc;

use super::checker::{Checker, as_file};
use super::verdict::wrong_output;
use super::{Expected, Failure, Oracle, Verdict};
use crate::board::Answer;
use crate::execute::{Kind, Mode, Outcome, Symptom};
use crate::judge::Case;

pub(crate) struct ByChecker {
    pub(crate) checker: Arc<Checker>,
    pub(crate) inner: Arc<dyn Oracle + Send>,
}

impl ByChecker {
    /// Whether `inner` works its answers out. If not, there are only stored ones.
    fn can_answer(&self, case: &Case) -> bool {
        case.judge().has_rules() || self.reference().is_some()
    }

    /// The right answer that an output passes against, or else the verdict.
    fn check(&self, case: &Case, first: Answer, output: &str, stderr: String) -> Expected {
        if self.checker.objection(case, &first, output)?.is_none() {
            return Ok(first);
        }
        // Only the answer of a new process or of the naive reference may accuse the solver.
        let expected = match self.can_answer(case) {
            true => self.inner.expected(case, Mode::Faithful)?,
            false => first.clone(),
        };
        if expected.is_empty() {
            return Err(Verdict::BeyondReference { solver_ran: true });
        }
        let Some(message) = self.checker.objection(case, &expected, output)? else {
            return Ok(expected);
        };
        self.checker.prove_on(case, &expected, &expected)?;
        self.checker.prove_on(case, &expected, &first)?;
        let detail = format!("the checker says: {message}");
        let symptom = Symptom { detail, stderr, is_by_checker: true, ..wrong_output(output, true) };
        Err(Failure::new(case, expected, symptom, self.reference()).into())
    }
}

impl Oracle for ByChecker {
    fn expected(&self, case: &Case, mode: Mode) -> Expected {
        self.inner.expected(case, mode)
    }

    /// Under rules, the stored answer must pass the checker against ours.
    fn expected_if_stored(&self, case: &Case, stored: &Answer) -> Expected {
        if stored.is_empty() || self.reference().is_some() || !case.judge().has_rules() {
            return self.inner.expected_if_stored(case, stored);
        }
        let right = self.inner.expected(case, Mode::Faithful)?;
        let Some(message) = self.checker.objection(case, &right, &as_file(stored))? else {
            return Ok(stored.clone());
        };
        self.checker.prove_on(case, &right, &right)?;
        let blame = format!(
            "the stored answer is wrong: the actual one here is the reference solver's, and the checker says: {message}"
        );
        let symptom = Symptom::new(Kind::WrongAnswer, right.to_string(), blame);
        Err(Failure::new(case, stored.clone(), Symptom { is_by_checker: true, ..symptom }, None)
            .into())
    }

    fn accepts(&self, case: &Case, expected: &Answer, output: &str) -> bool {
        match expected.is_empty() {
            true => self.inner.accepts(case, expected, output),
            false => matches!(self.checker.objection(case, expected, output), Ok(None)),
        }
    }

    fn verdict(&self, case: &Case, expected: Answer, outcome: Outcome) -> Verdict {
        let (output, stderr) = match outcome {
            Outcome::Output { text, stderr } if !expected.is_empty() => (text, stderr),
            Outcome::Answer(answer) if !expected.is_empty() => (as_file(&answer), String::new()),
            // There is no output, or no answer to check it against.
            other => return self.inner.verdict(case, expected, other),
        };
        self.check(case, expected, &output, stderr).map_or_else(|verdict| verdict, Verdict::Pass)
    }

    fn reference(&self) -> Option<&str> {
        self.inner.reference()
    }

    fn takes_text(&self) -> bool {
        true
    }

    fn is_costly(&self) -> bool {
        true
    }
}
