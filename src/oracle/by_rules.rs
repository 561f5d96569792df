//! Decides whether a solver is right on a case.
//!
//! Only a naive reference, which reads like the statement, accuses a solver, and only of a valid
//! case. That is why there are no false alarms. What acquits it depends on what a run costs:
//!
//! | solver | must agree with |
//! |---|---|
//! | a program | a reference, on every case |
//! | a function | the optimized solver, and a reference on a sample |
//! | the optimized solver | a reference and the relations, on both sides of a promise |
//!
//! A [reference of the user's own](super::reference) replaces all of these.

use std::sync::Arc;
use std::time::Duration;

use super::verdict::{Comparison, Reference};
use crate::board::{Answer, Choices, Grid};
use crate::execute::{Failure, Kind, Mode, Reply, Subject, Symptom};
use crate::generate::fingerprint::fingerprint;
use crate::judge::{Case, Judge};
use crate::panics::Panic;
use crate::rules::Algorithm;
use crate::{panics, watchdog};

/// A function meets a reference on one case in so many. On all, it would run at the reference's
/// pace; on none, a fault that it shares with the optimized solver would pass.
const SAMPLE_EVERY: u64 = 8;

pub(crate) enum CaseResult {
    Passed(Answer),
    Failed(Box<Failure>),
    /// The user's reference went past its limits, so the case is undecided.
    OutOfReach,
    /// It was slow or likely to be, in a search that already has a timeout.
    PassedOver,
    Stopped,
}

/// Runs the subject once on a case, and audits it if its answer is right.
pub(crate) fn evaluate(subject: &dyn Subject, case: &Case, mode: Mode) -> CaseResult {
    match subject.reference() {
        Some(reference) => reference.evaluate(case, mode),
        None => evaluate_against(subject, case, likely_answer(subject, case), mode),
    }
}

/// The same, with the [`likely_answer`] worked out beforehand.
pub(crate) fn evaluate_against(
    subject: &dyn Subject,
    case: &Case,
    likely: Likely,
    mode: Mode,
) -> CaseResult {
    let result = || {
        let likely = likely?;
        let reply = match subject.reply(case, Some(&likely), mode) {
            Some(reply) if reply.is(&likely) => return Ok(audited(subject, case, likely)),
            None => return Ok(CaseResult::Stopped),
            reply => reply,
        };
        Ok(judged(subject, case, reply, valid_answer(subject, case, Algorithm::Reference)?))
    };
    result().unwrap_or_else(CaseResult::Failed)
}

/// A case on which gridfuzz's own solvers are at fault, so that it says nothing about the subject.
type Undecided = Box<Failure>;

pub(crate) type Likely = Result<Answer, Undecided>;

/// The answer that acquits the subject.
pub(crate) fn likely_answer(subject: &dyn Subject, case: &Case) -> Likely {
    if !case.judge().has_rules() {
        let symptom = Symptom::new(
            Kind::Undecided,
            "",
            "this judge has no rules, so it needs a reference of your own",
        );
        return Err(Box::new(Failure::new(case.clone(), Answer::default(), symptom)));
    }
    if !subject.is_built_in() {
        let optimized = watchdog::watch_as::<Grid, _, _>(&case.boards()[0], || {
            panics::catch(|| case.answer(Algorithm::Optimized))
        })
        .map_err(|panic| own_panic(case, "optimized solver", &panic))?;
        let needs_reference = subject.is_costly()
            || case.breaks_promise(&optimized)
            || fingerprint(case).is_multiple_of(SAMPLE_EVERY);
        if !needs_reference {
            return Ok(optimized);
        }
    }
    valid_answer(subject, case, Algorithm::QuickReference)
}

/// A reference's answer, if the subject may be held to it.
fn valid_answer(
    subject: &dyn Subject,
    case: &Case,
    reference: Algorithm,
) -> Result<Answer, Undecided> {
    let answer = panics::catch(|| case.answer(reference))
        .map_err(|panic| own_panic(case, "reference", &panic))?;
    if case.breaks_promise(&answer) && !subject.is_built_in() {
        return Err(undecided(case, answer, "a board past the promise was taken for a valid one"));
    }
    Ok(answer)
}

fn own_panic(case: &Case, solver: &str, panic: &Panic) -> Undecided {
    let answer = panics::catch(|| case.answer(Algorithm::Reference)).unwrap_or_default();
    undecided(case, answer, &format!("its {solver} panicked: {}", panic.describe()))
}

fn undecided(case: &Case, answer: Answer, cause: &str) -> Undecided {
    let detail = format!("gridfuzz itself is at fault, not the solver under test: {cause}");
    Box::new(Failure::new(case.clone(), answer, Symptom::new(Kind::Undecided, "", detail)))
}

/// The failure for the input that the watchdog gave up on: a case if the subject hangs, and a
/// board if the optimized solver does while it helps the harness.
pub(crate) fn hang(
    judge: &Arc<Judge>,
    input: watchdog::CallInput,
    limit: Duration,
    is_built_in: bool,
) -> Failure {
    let cause = format!("no answer after {limit:?}");
    let input = match input.downcast::<Comparison>() {
        Ok(comparison) => return comparison.hang(&cause),
        Err(input) => input,
    };
    let (case, is_subject) = match input.downcast::<Grid>() {
        Ok(board) => (
            Case::single(
                judge,
                judge
                    .constraints
                    .without_promise()
                    .repaired(&mut Choices::seeded(0, 0), |_| *board),
            ),
            is_built_in,
        ),
        Err(input) => (*input.downcast().expect("only boards and cases are watched"), true),
    };
    // Never the optimized solver, which may be the one that hangs.
    let answer = case.answer(Algorithm::QuickReference);
    if is_subject {
        Failure::new(case, answer, Symptom::new(Kind::Timeout, "", cause))
    } else {
        *undecided(&case, answer, &format!("its optimized solver gave {cause}"))
    }
}

fn audited(subject: &dyn Subject, case: &Case, answer: Answer) -> CaseResult {
    match subject.audit(case, &answer) {
        Some(symptom) => CaseResult::Failed(Box::new(Failure::new(case.clone(), answer, symptom))),
        None => CaseResult::Passed(answer),
    }
}

/// Runs the subject once, and holds it to a given answer. Where that is empty, any output passes.
pub(crate) fn compare(
    subject: &dyn Subject,
    case: &Case,
    expected: Answer,
    mode: Mode,
) -> CaseResult {
    let known = Some(&expected).filter(|answer| !answer.is_empty());
    match subject.reply(case, known, mode) {
        Some(Reply::Output { text, .. }) if known.is_none() && !text.trim_ascii().is_empty() => {
            CaseResult::Passed(expected)
        }
        Some(Reply::Answer(_)) if known.is_none() => CaseResult::Passed(expected),
        reply => judged(subject, case, reply, expected),
    }
}

fn judged(
    subject: &dyn Subject,
    case: &Case,
    reply: Option<Reply>,
    expected: Answer,
) -> CaseResult {
    match reply {
        Some(reply) if !expected.is_empty() && reply.is(&expected) => CaseResult::Passed(expected),
        Some(reply) => {
            let reference = subject.reference().map(Reference::name);
            let symptom = reply.symptom(reference.is_some() || case.judge().takes_text());
            CaseResult::Failed(Box::new(
                Failure::new(case.clone(), expected, symptom).by(reference),
            ))
        }
        None => CaseResult::Stopped,
    }
}

/// Runs `result`, and once more in a new process if it fails. A timeout that does not repeat was the
/// machine's fault and is dropped; any other failure that does not repeat is the solver's, and is
/// marked flaky.
pub(crate) fn confirmed(mode: Mode, result: impl Fn(Mode) -> CaseResult) -> CaseResult {
    match result(mode) {
        CaseResult::Failed(first) => confirm(first, || result(Mode::Faithful)),
        other => other,
    }
}

/// The second half of [`confirmed`].
pub(crate) fn confirm(mut first: Box<Failure>, again: impl FnOnce() -> CaseResult) -> CaseResult {
    let second = again();
    if first.symptom.kind == Kind::Timeout || second.is_undecided() {
        return second;
    }
    first.flaky = !second.repeats(first.symptom.kind);
    CaseResult::Failed(first)
}

impl CaseResult {
    pub(crate) fn failure(self) -> Option<Failure> {
        match self {
            Self::Failed(failure) => Some(*failure),
            _ => None,
        }
    }

    /// Whether a reference failed.
    pub(crate) fn is_undecided(&self) -> bool {
        matches!(self, Self::Failed(failure) if failure.symptom.kind == Kind::Undecided)
    }

    /// Whether this run leaves a failure of `kind` standing. One that was cut off does.
    pub(crate) fn repeats(&self, kind: Kind) -> bool {
        match self {
            Self::Failed(failure) => failure.symptom.kind == kind,
            Self::OutOfReach | Self::PassedOver | Self::Stopped => true,
            Self::Passed(_) => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Count;
    use crate::execute::{Optimized, guarded};
    use crate::rules::guidance::ask_solver;
    use crate::rules::{BarnBoard, MazeBoard};

    fn judge(name: &str) -> Arc<Judge> {
        crate::judge::builtin::named(name).unwrap()
    }

    /// Stands in for the optimized solver.
    struct Faulty(fn(&Grid) -> Count);

    impl Subject for Faulty {
        fn reply(&self, case: &Case, _: Option<&Answer>, _: Mode) -> Option<Reply> {
            guarded(case, || Reply::output(self.0(&case.boards()[0]).to_string())).ok()
        }

        fn audit(&self, case: &Case, answer: &Answer) -> Option<Symptom> {
            Optimized::BUILT_IN.broken_relation(case, answer, &self.0)
        }

        fn is_built_in(&self) -> bool {
            true
        }
    }

    fn kind_on(case: &Case, solve: fn(&Grid) -> Count) -> Option<Kind> {
        evaluate(&Faulty(solve), case, Mode::Quick).failure().map(|failure| failure.symptom.kind)
    }

    // Each solver is right on the case itself, and wrong only on a related board.
    #[test]
    fn a_broken_relation_is_a_finding_of_its_own() {
        let jumps = judge("traverse").parse(b"2 11 00").unwrap();
        assert_eq!(kind_on(&jumps, |board| (board.at((0, 1)) as u64).into()), Some(Kind::Relation));

        let maze = judge("maze").parse(b"2 1 0 0 -2").unwrap();
        let from_the_corner =
            |board: &Grid| Count::from(if board.ends[0] == (0, 0) { 2 } else { 0 });
        assert_eq!(kind_on(&maze, from_the_corner), Some(Kind::Relation));

        let field = judge("barn").parse(b"2 3 4 ... ...").unwrap();
        let shortest_only =
            |board: &Grid| if board.k == 4 { BarnBoard::from(board).count() } else { 0.into() };
        assert_eq!(kind_on(&field, shortest_only), Some(Kind::Relation));
    }

    fn past_the_promise() -> Case {
        Case::single(
            &judge("maze"),
            format!("6 1 {} -2", "0 ".repeat(34)).parse::<MazeBoard>().unwrap().into(),
        )
    }

    #[test]
    fn the_optimized_solver_must_say_when_a_board_is_past_the_promise_and_only_then() {
        assert_eq!(kind_on(&past_the_promise(), |_| 10_001.into()), None);
        assert_eq!(kind_on(&past_the_promise(), |_| 10_000.into()), Some(Kind::WrongAnswer));
        let valid = judge("maze").parse(b"2 1 0 0 -2").unwrap();
        assert_eq!(kind_on(&valid, |_| 10_001.into()), Some(Kind::WrongAnswer));
    }

    #[test]
    fn a_hang_in_the_optimized_solver_is_a_finding_with_its_board() {
        const LIMIT: Duration = Duration::from_millis(30);
        fn hangs(_: &Grid) -> Count {
            loop {
                std::thread::park();
            }
        }
        let as_subject = || _ = kind_on(&past_the_promise(), hangs);
        let as_guide = || drop(ask_solver(&past_the_promise().boards()[0], hangs));
        for (work, is_built_in, kind) in [
            (as_subject as fn(), true, Kind::Timeout),
            (as_guide, true, Kind::Timeout),
            (as_guide, false, Kind::Undecided),
        ] {
            let failure: Failure =
                hang(&judge("maze"), watchdog::run(LIMIT, work).unwrap_err(), LIMIT, is_built_in);
            assert_eq!(failure.symptom.kind, kind);
            assert!(failure.case == past_the_promise());
        }
    }

    /// Gives the optimized solver's answers, as a user's program or function.
    struct Echo {
        is_costly: bool,
    }

    impl Subject for Echo {
        fn reply(&self, case: &Case, _: Option<&Answer>, _: Mode) -> Option<Reply> {
            assert!(
                !case.breaks_promise(&case.answer(Algorithm::Reference)),
                "it got an invalid board"
            );
            Some(Reply::Answer(case.answer(Algorithm::Optimized)))
        }

        fn is_costly(&self) -> bool {
            self.is_costly
        }
    }

    #[test]
    fn an_invalid_board_is_a_finding_against_the_harness_and_reaches_no_user() {
        for is_costly in [false, true] {
            let failure =
                evaluate(&Echo { is_costly }, &past_the_promise(), Mode::Quick).failure().unwrap();
            assert_eq!(failure.symptom.kind, Kind::Undecided);
            assert_eq!(failure.case.answer_text(&failure.expected), ">10000");
        }
    }
}
