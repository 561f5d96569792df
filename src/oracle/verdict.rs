//! A user's own reference, which gives the expected answers in place of our rules.

use super::by_rules::CaseResult;
use crate::board::Answer;
use crate::execute::{Failure, Kind, Mode, Symptom};
use crate::judge::Case;
use crate::rules::Board;

/// A subject's reference. It does the comparing, because only it knows what its answers are.
pub(crate) trait Reference<B: Board>: Sync {
    /// What a report calls it.
    fn name(&self) -> &str;

    /// Runs the reference on a case, and then the subject.
    fn evaluate(&self, case: &Case<B>, mode: Mode) -> CaseResult<B>;
}

/// The failure for a case on which the reference itself showed `symptom`.
pub(crate) fn broken<B: Board>(name: &str, case: &Case<B>, symptom: Symptom) -> Failure<B> {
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
pub(crate) struct Comparison<B: Board> {
    pub(crate) reference: &'static str,
    pub(crate) case: Case<B>,
    /// `None` while the reference runs.
    pub(crate) expected: Option<Answer>,
}

impl<B: Board> Comparison<B> {
    /// The failure if the current call hangs.
    pub(crate) fn hang(self, cause: &str) -> Failure<B> {
        let Some(expected) = self.expected else {
            let advice = format!("{cause}; keep it to smaller boards with `Check::max_size`");
            return broken(self.reference, &self.case, Symptom::new(Kind::Timeout, "", advice));
        };
        Failure::new(self.case, expected, Symptom::new(Kind::Timeout, "", cause))
            .by(Some(self.reference))
    }
}
