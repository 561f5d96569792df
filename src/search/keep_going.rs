//! What a search that keeps going knows of its failures, so that its time goes on new ones.
//!
//! After a timeout, runs are cut short, and kinds of board that keep being slow are passed over.

use std::sync::Mutex;

use rustc_hash::FxHashMap;

use super::log::Outcome;
use crate::board::Grid;
use crate::execute::{Failure, Kind, Mode, Symptom};
use crate::judge::Case;
use crate::oracle::by_rules::{CaseResult, confirm};
use crate::rules::Algorithm;
use crate::watchdog::lock;

/// A kind of board is passed over once so many more of its runs were slow than quick. One alone may
/// be a hang that has nothing to do with the kind.
const SLOW_LEAD: i64 = 2;

/// The orders of magnitude of a board's cells, and of the ways in which a search can branch on it.
pub(crate) type Likeness = (u32, u32);

#[derive(Default)]
pub(crate) struct Known {
    symptoms: Mutex<Vec<Symptom>>,
    slow_leads: Mutex<FxHashMap<Likeness, i64>>,
}

impl Known {
    /// Takes the failures that are final. Hurrying before a timeout is final could invent one.
    pub(crate) fn update(&self, failures: &[Failure]) {
        let symptoms = &mut *lock(&self.symptoms);
        let new = failures[symptoms.len()..].iter().map(|failure| failure.symptom.clone());
        symptoms.extend(new);
    }

    fn has_timeout(&self) -> bool {
        lock(&self.symptoms).iter().any(|symptom| symptom.kind == Kind::Timeout)
    }

    fn is_likely_slow(&self, likeness: Likeness) -> bool {
        lock(&self.slow_leads).get(&likeness).is_some_and(|&lead| lead >= SLOW_LEAD)
    }

    /// Whether the outcome of one case counts. The search asks in the order of its cases, so the
    /// answer does not depend on which of them other jobs had already started.
    pub(crate) fn counts(&self, likeness: Likeness, outcome: &Outcome) -> bool {
        if !self.has_timeout() {
            return true;
        }
        if self.is_likely_slow(likeness) {
            return false;
        }
        let is_slow = outcome.failures.iter().any(|failure| failure.symptom.kind == Kind::Timeout);
        *lock(&self.slow_leads).entry(likeness).or_default() += if is_slow { 1 } else { -1 };
        !is_slow
    }

    /// Runs `evaluate` unless the case is likely to be slow, and again only to confirm a failure that is new.
    pub(crate) fn run(
        &self,
        likeness: Option<Likeness>,
        evaluate: impl Fn(Mode) -> CaseResult,
    ) -> CaseResult {
        if likeness.is_some_and(|likeness| self.is_likely_slow(likeness)) {
            return CaseResult::PassedOver;
        }
        let is_known = |symptom: &Symptom| {
            lock(&self.symptoms).iter().any(|known| known.is_same_failure(symptom))
        };
        match evaluate(if self.has_timeout() { Mode::Hurried } else { Mode::Quick }) {
            CaseResult::Failed(first) if !is_known(&first.symptom) => {
                confirm(first, || evaluate(Mode::Faithful))
            }
            result => result,
        }
    }
}

pub(crate) fn likeness(case: &Case) -> Likeness {
    let branching = |board: &Grid| match case.judge().constraints.digits {
        None => cycles(board),
        Some(_) => {
            case.judge().constraints.count(board, Algorithm::Optimized).unwrap_or_default().0.bits()
                as usize
        }
    };
    let most = case.boards().iter().map(branching).max().unwrap_or_default();
    (case.shape().cells().ilog2(), (most + 1).ilog2())
}

/// The independent cycles among the open cells that the start reaches.
fn cycles(grid: &Grid) -> usize {
    let (cells, edges) = grid.flood().fold((0, 0), |(cells, edges), ((row, col), _)| {
        let onward =
            [(row + 1, col), (row, col + 1)].into_iter().filter(|&next| grid.is_open(next));
        (cells + 1, edges + onward.count())
    });
    (edges + 1).saturating_sub(cells)
}
