//! Decides whether a solver is right on a case.
//!
//! A solver is only ever accused on the word of a naive reference, which reads like the statement,
//! and only of a case that is valid by construction. That is why there are no false alarms. It is
//! acquitted when it agrees with the reference or, if it is not the optimized solver, with that
//! one: two independent programs then agree, at a fraction of the reference's cost.

use super::{Failure, Kind, Reply, Subject, Symptom};
use crate::panics;
use crate::problems::count::to_lines;
use crate::problems::{Case, Counts, Rules};

pub(crate) enum Exam<R: Rules> {
    Passed(Counts),
    /// No reference could decide. This is counted and shown, and is never a pass.
    Undecided,
    Failed(Box<Failure<R>>),
    Stopped,
}

/// Runs the subject once on a case, and audits it if its answer is right.
pub(crate) fn examine<R: Rules>(subject: &dyn Subject<R>, case: &Case<R>) -> Exam<R> {
    let reply = match subject.reply(case) {
        Reply::Counts(counts) if !subject.is_built_in() && agrees_with_optimized(case, &counts) => {
            return Exam::Passed(counts);
        }
        Reply::Stopped => return Exam::Stopped,
        reply => reply,
    };
    let Some(expected) = case.thrifty_reference() else { return Exam::Undecided };
    match compare(case, reply, expected) {
        Exam::Passed(counts) => match subject.audit(case, &counts) {
            Some(symptom) => Exam::Failed(Box::new(Failure::new(case.clone(), counts, symptom))),
            None => Exam::Passed(counts),
        },
        exam => exam,
    }
}

fn agrees_with_optimized<R: Rules>(case: &Case<R>, counts: &Counts) -> bool {
    panics::catch(|| case.optimized() == *counts).unwrap_or(false)
}

/// Judges a reply by an answer that is already known.
pub(crate) fn compare<R: Rules>(case: &Case<R>, reply: Reply, expected: Counts) -> Exam<R> {
    let symptom = match reply {
        Reply::Counts(counts) if counts == expected => return Exam::Passed(counts),
        Reply::Counts(counts) => Symptom::new(Kind::WrongAnswer, to_lines(&counts), ""),
        Reply::Fault(symptom) => *symptom,
        Reply::Stopped => return Exam::Stopped,
    };
    Exam::Failed(Box::new(Failure::new(case.clone(), expected, symptom)))
}

/// Runs `exam`, and once more if it fails. A timeout that does not repeat was the machine's fault
/// and is dropped; any other failure that does not repeat is the solver's, and is marked flaky.
pub(crate) fn confirmed<R: Rules>(exam: impl Fn() -> Exam<R>) -> Exam<R> {
    let mut first = match exam() {
        Exam::Failed(first) => first,
        other => return other,
    };
    let second = exam();
    if first.symptom.kind == Kind::Timeout {
        return second;
    }
    first.flaky = !second.repeats(first.symptom.kind);
    Exam::Failed(first)
}

impl<R: Rules> Exam<R> {
    pub(crate) fn failure(self) -> Option<Failure<R>> {
        match self {
            Self::Failed(failure) => Some(*failure),
            _ => None,
        }
    }

    /// Whether this run leaves a failure of `kind` standing. One that was cut off does.
    pub(crate) fn repeats(&self, kind: Kind) -> bool {
        match self {
            Self::Failed(failure) => failure.symptom.kind == kind,
            Self::Stopped => true,
            Self::Passed(_) | Self::Undecided => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::harness::Optimized;
    use crate::problems::{BarnBoard, Count, MazeBoard, barn, maze, traverse};

    fn kind_on<R: Rules>(case: &Case<R>, solve: fn(&R) -> Count) -> Option<Kind> {
        examine(&Optimized(solve), case).failure().map(|failure| failure.symptom.kind)
    }

    // Each solver is right on the case itself, and wrong only on a related board.
    #[test]
    fn a_broken_relation_is_a_finding_of_its_own() {
        let jumps = traverse::TRAVERSE.parse(b"2 11 00").unwrap();
        assert_eq!(
            kind_on(&jumps, |board| u64::from(board.digit(0, 1)).into()),
            Some(Kind::Relation)
        );

        let maze = maze::MAZE.parse(b"2 1 0 0 -2").unwrap();
        let from_the_corner =
            |board: &MazeBoard| Count::from(if board.start() == (0, 0) { 2 } else { 0 });
        assert_eq!(kind_on(&maze, from_the_corner), Some(Kind::Relation));

        let field = barn::BARN.parse(b"2 3 4 ... ...").unwrap();
        let shortest_only =
            |board: &BarnBoard| if board.k() == 4 { board.count() } else { 0.into() };
        assert_eq!(kind_on(&field, shortest_only), Some(Kind::Relation));
    }

    #[test]
    fn a_board_that_no_reference_decides_is_not_a_pass() {
        let over_the_promise = format!("6 1 {} -2", "0 ".repeat(34)).parse::<MazeBoard>().unwrap();
        let exam = examine(&Optimized::BUILT_IN, &Case::single(&maze::MAZE, over_the_promise));
        assert!(matches!(exam, Exam::Undecided));
    }
}
