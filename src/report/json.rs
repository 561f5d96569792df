//! A summary as one JSON object. Fields may be added, but never removed or changed.

use serde_json::{Map, Value, json};

use super::summary::{SolverError, Summary, case_name};
use super::text::answer_bands;
use crate::board::Pos;
use crate::finding::Finding;
use crate::finding::explain::{Explanation, MissedPath};

pub(crate) fn summary(summary: &Summary) -> Value {
    let tally = &summary.results.tally;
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
        "findings": summary.results.findings.iter().map(finding).collect::<Vec<Value>>(),
        "seconds": summary.results.elapsed.as_secs_f64(),
        "cases_per_second": summary.cases_a_second() as u64,
        "sizes": sizes,
        "answers": answers,
        "largest_answer": tally.largest_answer.to_string(),
        "exhaustive": summary.results.scope,
        "interrupted": summary.interrupted.is_some(),
        "signal": summary.interrupted,
        "solver": summary.solver,
        "reference": summary.reference.as_deref().unwrap_or("built-in"),
        "saved_findings": {"cases": summary.results.rerun.cases, "passed": summary.results.rerun.passed},
        "verdict": summary.verdict(),
        "error": summary.error.as_ref().map(SolverError::reason),
        "notes": summary.results.notes,
    })
}

fn finding(finding: &Finding) -> Value {
    let Explanation { free_cells, missed_path } = &finding.explanation;
    let from_one =
        |cells: &[Pos]| cells.iter().map(|&(row, col)| [row + 1, col + 1]).collect::<Vec<_>>();
    let missed_path = missed_path.as_ref().map(|MissedPath { input, actual, picture }| {
        json!({"input": input, "actual": actual, "path": from_one(&picture.paths.concat())})
    });
    json!({
        "kind": finding.symptom.kind.to_string(),
        "input": finding.input,
        "expected": finding.expected,
        "actual": finding.symptom.actual,
        "detail": finding.symptom.detail,
        "diagnosis": finding.diagnosis,
        "stderr": finding.symptom.stderr,
        "flaky": finding.flaky,
        "proven_smallest": finding.is_proven_smallest(),
        "hints": finding.hints,
        "free_cells": from_one(free_cells),
        "missed_path": missed_path,
        "name": finding.stored.as_deref().map(case_name),
        "saved": finding.saved.as_ref().map(|path| path.to_string_lossy()),
        "reproduce": finding.reproduce,
    })
}
