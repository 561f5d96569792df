//! What a run covered. A clean run means little unless its cases were varied.

use std::ops::ControlFlow;

use super::oracle::CaseResult;
use super::{Failure, Kind};
use crate::board::{Count, Shape};
use crate::judge::Case;
use crate::rules::Board;

/// The least count in each band of answers.
pub(crate) const ANSWER_BANDS: [u64; 7] = [0, 1, 2, 10, 100, 1_000, 10_000];

#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    pub(crate) cases: u64,
    pub(crate) undecided: u64,
    /// Cases with more paths than the judge promises, which only the built-in solver gets.
    pub(crate) past_promise: u64,
    /// Those of the undecided that the user's reference could not finish.
    pub(crate) out_of_reach: u64,
    /// The other cases by the longest side of any of their boards.
    pub(crate) sides: Vec<u64>,
    /// The other cases by the band of their largest answer.
    pub(crate) answers: [u64; ANSWER_BANDS.len()],
    pub(crate) largest_answer: Count,
    /// Cases whose answer has no count in it.
    pub(crate) other_answers: u64,
}

impl Tally {
    fn add_side(&mut self, side: usize, cases: u64) {
        if self.sides.len() <= side {
            self.sides.resize(side + 1, 0);
        }
        self.sides[side] += cases;
    }

    fn add_answer(&mut self, answer: &Count) {
        let value = answer.to_u64().unwrap_or(u64::MAX);
        self.answers[ANSWER_BANDS.iter().take_while(|&&least| least <= value).count() - 1] += 1;
        if value > 0 && *answer > self.largest_answer {
            self.largest_answer = answer.clone();
        }
    }

    fn merge(&mut self, other: Self) {
        self.cases += other.cases;
        self.undecided += other.undecided;
        self.out_of_reach += other.out_of_reach;
        self.past_promise += other.past_promise;
        self.other_answers += other.other_answers;
        other.sides.iter().enumerate().for_each(|(side, &cases)| self.add_side(side, cases));
        self.answers.iter_mut().zip(other.answers).for_each(|(band, cases)| *band += cases);
        self.largest_answer = other.largest_answer.max(std::mem::take(&mut self.largest_answer));
    }

    pub(crate) fn record<B: Board>(&mut self, case: &Case<B>, result: &CaseResult<B>) {
        let answer = match result {
            CaseResult::Passed(answer) => Some(answer),
            CaseResult::Failed(failure) if failure.symptom.kind == Kind::Undecided => None,
            CaseResult::Failed(failure) => Some(&failure.expected),
            CaseResult::OutOfReach => {
                return self.merge(Self {
                    cases: 1,
                    undecided: 1,
                    out_of_reach: 1,
                    ..Self::default()
                });
            }
            CaseResult::Stopped => return,
        };
        self.cases += 1;
        self.add_side(case.shape().longer_side(), 1);
        match answer.map(|answer| (answer, answer.counts().max())) {
            Some((answer, _)) if case.breaks_promise(answer) => self.past_promise += 1,
            Some((_, Some(largest))) => self.add_answer(largest),
            Some(_) => self.other_answers += 1,
            None => self.undecided += 1,
        }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn decided(&self) -> u64 {
        self.cases - self.undecided
    }

    /// The longest side of a case that was run.
    pub(crate) fn longest_side(&self) -> Option<usize> {
        self.sides.iter().rposition(|&cases| cases > 0)
    }

    /// How far a run got, if the reference held it back.
    pub(crate) fn reach_note(&self) -> Option<String> {
        let (cases, side) = (self.out_of_reach, self.longest_side()?);
        (cases > 0).then(|| format!(
            "the reference was too slow or too large for {cases} of the cases, which are undecided; the run reached a side of {side}"
        ))
    }

    /// Adds cases of one board that passed, each with its count.
    pub(super) fn record_passes(&mut self, shape: Shape, counts: &[Count]) {
        self.cases += counts.len() as u64;
        self.add_side(shape.longer_side(), counts.len() as u64);
        counts.iter().for_each(|count| self.add_answer(count));
    }
}

/// The result of a search, or of a stretch of one, up to and including its first failure.
pub(crate) struct Outcome<B: Board> {
    pub(crate) tally: Tally,
    pub(crate) failure: Option<Failure<B>>,
}

impl<B: Board> Outcome<B> {
    pub(crate) fn new() -> Self {
        Self { tally: Tally::default(), failure: None }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.failure.is_some()
    }

    /// Adds one case, and breaks if the search should end here.
    pub(crate) fn record(&mut self, case: &Case<B>, result: CaseResult<B>) -> ControlFlow<()> {
        self.tally.record(case, &result);
        match result {
            CaseResult::Passed(_) | CaseResult::OutOfReach => return ControlFlow::Continue(()),
            CaseResult::Failed(failure) => self.failure = Some(*failure),
            CaseResult::Stopped => {}
        }
        ControlFlow::Break(())
    }

    /// Adds the next stretch, and breaks if it failed.
    pub(crate) fn append(&mut self, next: Self) -> ControlFlow<()> {
        self.tally.merge(next.tally);
        self.failure = next.failure;
        if self.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
