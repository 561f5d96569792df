//! A user's own reference, which gives the expected answers in place of our rules.

use super::by_rules::CaseResult;
use crate::board::Answer;
use crate::execute::{Failure, Kind, Mode, Symptom};
use crate::judge::Case;

/// A subject's reference. It does the comparing, because only it knows what its answers are.
pub(crate) trait Reference: Sync {
    /// What a report calls it.
    fn name(&self) -> &str;

    /// Runs the reference on a case, and then the subject.
    fn evaluate(&self, case: &Case, mode: Mode) -> CaseResult;
}

/// The failure for a case on which the reference itself showed `symptom`.
pub(crate) fn broken(name: &str, case: &Case, symptom: Symptom) -> Failure {
    let symptom = Symptom {
        kind: Kind::Undecided,
        actual: String::new(),
        detail: format!("the reference failed, not the solver under test: {}", symptom.detail),
        ..symptom
    };
    Failure::new(case.clone(), Answer::default(), symptom).by(Some(name))
}

/// What the watchdog sees of two functions that are being compared.
#[derive(Clone)]
pub(crate) struct Comparison {
    pub(crate) reference: &'static str,
    pub(crate) case: Case,
    /// `None` while the reference runs.
    pub(crate) expected: Option<Answer>,
}

impl Comparison {
    /// The failure if the current call hangs.
    pub(crate) fn hang(self, cause: &str) -> Failure {
        let Some(expected) = self.expected else {
            let advice = format!("{cause}; keep it to smaller boards with `Check::max_size`");
            return broken(self.reference, &self.case, Symptom::new(Kind::Timeout, "", advice));
        };
        Failure::new(self.case, expected, Symptom::new(Kind::Timeout, "", cause))
            .by(Some(self.reference))
    }
}
