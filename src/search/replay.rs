//! Runs a solver on stored cases.

use std::ops::ControlFlow;

use super::tally::Tally;
use crate::board::Line;
use crate::corpus::Entry;
use crate::execute::parallel::in_order;
use crate::execute::{Failure, Kind, Mode, Subject, Symptom};
use crate::finding::Harness;
use crate::oracle::by_rules::{CaseResult, compare, confirmed, evaluate};
use crate::rules::Algorithm;

/// One result for each entry, in order, until the run is stopped. A failure does not end it.
pub(crate) fn replay(harness: &Harness, entries: &[Entry]) -> (Tally, Vec<CaseResult>) {
    let (mut tally, mut results) = (Tally::default(), Vec::new());
    let pending = entries.iter().take_while(|_| !harness.monitor.is_stopped());
    in_order(
        harness.jobs,
        pending,
        |entry| (entry, replay_one(harness.subject, entry)),
        |(entry, result)| {
            tally.record(&entry.case, &result);
            harness.monitor.advance(tally.cases, tally.cases as f64 / entries.len() as f64);
            results.push(result);
            ControlFlow::Continue(())
        },
    );
    (tally, results)
}

fn replay_one(subject: &dyn Subject, Entry { case, answer, .. }: &Entry) -> CaseResult {
    if subject.reference().is_some() {
        return confirmed(Mode::Faithful, |mode| evaluate(subject, case, mode));
    }
    if let Some(stored) =
        answer.as_ref().filter(|stored| !case.judge().has_rules() || stored.is_empty())
    {
        return confirmed(Mode::Faithful, |mode| compare(subject, case, stored.clone(), mode));
    }
    let reference = case.answer(Algorithm::Reference);
    let is_right = answer
        .as_ref()
        .map_or(case.breaks_promise(&reference), |answer| reference.matches(&answer.to_string()));
    if !is_right {
        let blame = "the stored answer is wrong: the actual one here is the reference solver's";
        let symptom = Symptom::new(Kind::WrongAnswer, reference.to_string(), blame);
        let past_promise = || {
            case.judge()
                .constraints
                .promise
                .iter()
                .map(|max| Line::Count((max + 1).into()))
                .collect()
        };
        let stored = answer.clone().unwrap_or_else(past_promise);
        CaseResult::Failed(Box::new(Failure::new(case.clone(), stored, symptom)))
    } else if subject.is_built_in() {
        confirmed(Mode::Faithful, |mode| evaluate(subject, case, mode))
    } else {
        confirmed(Mode::Faithful, |mode| compare(subject, case, reference.clone(), mode))
    }
}
