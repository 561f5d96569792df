//! What a search that keeps going knows of its failures, so that its time goes on new ones.
//!
//! After a timeout, runs are cut short, and kinds of board that keep being slow are passed over.

use std::sync::Mutex;

use rustc_hash::FxHashMap;

use super::oracle::{CaseResult, confirm};
use super::{Failure, Kind, Mode, Symptom};
use crate::board::grid::Grid;
use crate::judge::Case;
use crate::rules::Board;
use crate::watchdog::lock;

/// A kind of board is passed over once so many more of its runs were slow than quick. One alone may
/// be a hang that has nothing to do with the kind.
const SLOW_LEAD: i64 = 2;

/// The orders of magnitude of a board's cells, and of the ways in which a search can branch on it.
type Likeness = (u32, u32);

#[derive(Default)]
pub(super) struct Known {
    symptoms: Mutex<Vec<Symptom>>,
    slow_leads: Mutex<FxHashMap<Likeness, i64>>,
}

impl Known {
    /// Takes the failures that are final. Hurrying before a timeout is final could invent one.
    pub(super) fn update<B: Board>(&self, failures: &[Failure<B>]) {
        let symptoms = &mut *lock(&self.symptoms);
        let new = failures[symptoms.len()..].iter().map(|failure| failure.symptom.clone());
        symptoms.extend(new);
    }

    fn has_timeout(&self) -> bool {
        lock(&self.symptoms).iter().any(|symptom| symptom.kind == Kind::Timeout)
    }

    fn is_likely_slow<B: Board>(&self, case: &Case<B>) -> bool {
        self.has_timeout() && {
            let likeness = likeness(case);
            lock(&self.slow_leads).get(&likeness).is_some_and(|&lead| lead >= SLOW_LEAD)
        }
    }

    /// Runs `evaluate` unless the case is likely to be slow, and again only to confirm a failure that is new.
    pub(super) fn run<B: Board>(
        &self,
        case: &Case<B>,
        evaluate: impl Fn(Mode) -> CaseResult<B>,
    ) -> CaseResult<B> {
        if self.is_likely_slow(case) {
            return CaseResult::PassedOver;
        }
        let once = || {
            let result = evaluate(if self.has_timeout() { Mode::Hurried } else { Mode::Quick });
            if !self.has_timeout() {
                return result;
            }
            let is_slow = matches!(&result, CaseResult::Failed(failure) if failure.symptom.kind == Kind::Timeout);
            *lock(&self.slow_leads).entry(likeness(case)).or_default() +=
                if is_slow { 1 } else { -1 };
            if is_slow { CaseResult::PassedOver } else { result }
        };
        let is_known = |symptom: &Symptom| {
            lock(&self.symptoms).iter().any(|known| known.is_same_failure(symptom))
        };
        match once() {
            CaseResult::Failed(first) if !is_known(&first.symptom) => {
                confirm(first, || evaluate(Mode::Faithful))
            }
            result => result,
        }
    }
}

fn likeness<B: Board>(case: &Case<B>) -> Likeness {
    let branching = |board: &B| match B::CELL_VALUES {
        2 => cycles(&board.grid()),
        _ => board.optimized_count().0.bits() as usize,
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
