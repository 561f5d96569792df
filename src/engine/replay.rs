//! Runs a solver on stored cases.

use std::ops::ControlFlow;

use super::corpus::Entry;
use super::oracle::{Exam, compare, confirmed, examine};
use super::parallel::in_order;
use super::{Bench, Failure, Kind, Subject, Symptom, Tally};
use crate::board::count::to_lines;
use crate::rules::Rules;

/// One exam for each entry, in order, until the run is stopped. A failure does not end it.
pub(crate) fn replay<R: Rules>(bench: &Bench<R>, entries: &[Entry<R>]) -> (Tally, Vec<Exam<R>>) {
    let (mut tally, mut exams) = (Tally::default(), Vec::new());
    let pending = entries.iter().take_while(|_| !bench.monitor.is_stopped());
    in_order(
        bench.jobs,
        pending,
        |entry| (entry, replay_one(bench.subject, entry)),
        |(entry, exam)| {
            tally.record(&entry.case, &exam);
            bench.monitor.advance(tally.cases, tally.cases as f64 / entries.len() as f64);
            exams.push(exam);
            ControlFlow::Continue(())
        },
    );
    (tally, exams)
}

fn replay_one<R: Rules>(
    subject: &dyn Subject<R>,
    Entry { case, answer, .. }: &Entry<R>,
) -> Exam<R> {
    let reference = case.reference();
    let is_right =
        answer.as_ref().map_or(case.breaks_promise(&reference), |answer| *answer == reference);
    if !is_right {
        let blame = "the stored answer is wrong: the actual one here is the reference solver's";
        let symptom = Symptom::new(Kind::WrongAnswer, to_lines(&reference), blame);
        let past_promise =
            || case.judge.bounds.promise.iter().map(|max| (max + 1).into()).collect();
        let stored = answer.clone().unwrap_or_else(past_promise);
        Exam::Failed(Box::new(Failure::new(case.clone(), stored, symptom)))
    } else if subject.is_built_in() {
        confirmed(|| examine(subject, case))
    } else {
        confirmed(|| compare(case, subject.reply(case), reference.clone()))
    }
}
