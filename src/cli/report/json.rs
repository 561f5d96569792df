//! A summary as one JSON object. Fields may be added, but never removed or changed.

use serde_json::{Map, Value, json};

use super::{Finding, Summary, answer_bands};
use crate::cli::signals::Signal;

pub(super) fn summary(summary: &Summary) -> Value {
    let tally = &summary.tally;
    let sizes = tally.sides.iter().enumerate().filter(|&(_, &cases)| cases > 0);
    let sizes: Map<String, Value> =
        sizes.map(|(side, &cases)| (side.to_string(), cases.into())).collect();
    let answers: Map<String, Value> =
        answer_bands(tally).into_iter().map(|(band, cases)| (band, cases.into())).collect();
    json!({
        "problem": summary.problem,
        "seed": summary.seed,
        "cases": tally.cases,
        "undecided": tally.undecided,
        "findings": summary.findings.iter().map(finding).collect::<Vec<Value>>(),
        "seconds": summary.elapsed.as_secs_f64(),
        "cases_per_second": summary.cases_a_second() as u64,
        "sizes": sizes,
        "answers": answers,
        "largest_answer": tally.largest_answer.to_string(),
        "exhaustive": summary.scope,
        "interrupted": summary.interrupted.is_some(),
        "signal": summary.interrupted.map(Signal::name),
        "solver": summary.solver,
        "notes": summary.notes,
    })
}

fn finding(finding: &Finding) -> Value {
    json!({
        "kind": finding.symptom.kind.to_string(),
        "input": finding.input,
        "expected": finding.expected,
        "actual": finding.symptom.actual,
        "detail": finding.symptom.detail,
        "stderr": finding.symptom.stderr,
        "flaky": finding.flaky,
        "proven_smallest": finding.shrinking.is_some_and(|shrinking| shrinking.proven),
        "hints": finding.hints,
        "name": finding.name,
        "saved": finding.saved.as_ref().map(|path| path.to_string_lossy()),
        "reproduce": finding.reproduce,
    })
}
