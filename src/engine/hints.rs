//! Names the pattern in a wrong answer, where the numbers prove one.
//!
//! On a small board almost any guess matches by chance. So a hint must also predict every other
//! answer, right or wrong, that the solver was seen to give.

use num_bigint::BigInt;

use super::oracle::{CaseResult, evaluate};
use super::{Failure, Harness, Kind, Observation};
use crate::board::count::to_lines;
use crate::board::{Choices, Count};
use crate::rules::{Constraints, Explain};

const PROBES: u64 = 32;
/// Small enough for any solver to answer quickly.
const PROBE_SIDE: usize = 5;
/// An answer this large does not match a pattern by chance, even with no other to confirm it.
const TELLING_ANSWER: u64 = 100;
const CAPPED: &str = "the answer capped at";

/// Runs the solver on a few varied boards, if a hint hangs on them. Shrinking alone tends to show
/// it only boards much like the failing one.
pub(crate) fn probe<B: Explain>(
    harness: &Harness<B>,
    failure: &mut Failure<B>,
    constraints: &Constraints<B>,
) {
    let judge = failure.case.judge;
    let Some(constraints) = constraints.up_to(PROBE_SIDE) else { return };
    if failure.shrinking.is_none() || consistent_patterns(failure).is_empty() {
        return;
    }
    let observe = |index: u64| {
        let choices = &mut Choices::seeded(0, index);
        let drawn = judge.random_case(&constraints, choices);
        // Generated cases are well formed in ways that hide the difference between two
        // misreadings: K, for one, mostly has paths. A random edit upsets that.
        let steps = drawn.steps();
        let edited = steps
            .get(choices.below(2 * steps.len() + 1))
            .and_then(|step| drawn.after(step, &constraints));
        let case = edited.unwrap_or(drawn);
        match evaluate(harness.subject, &case) {
            CaseResult::Passed(counts) => Some(Observation::of_a_pass(case, counts)),
            CaseResult::Failed(other) if other.symptom.kind == Kind::WrongAnswer => {
                Some(other.observation())
            }
            _ => None,
        }
    };
    failure
        .observations
        .extend((0..PROBES).take_while(|_| !harness.monitor.is_cut_off()).map_while(observe));
}

pub(crate) fn hints<B: Explain>(failure: &Failure<B>) -> Vec<String> {
    if is_oddly_written(failure) {
        return vec![
            "a judge compares text: print a count with no plus sign and no leading zero".to_owned(),
        ];
    }
    let is_telling = failure.expected.iter().any(|count| *count >= TELLING_ANSWER.into());
    if !is_telling && failure.observations.len() < PROBES as usize {
        return Vec::new();
    }
    // The cap is taken from one answer, so it takes a different one to confirm it.
    let confirms_cap = |seen: &Observation<B>| {
        seen.expected != failure.expected && seen.actual != to_lines(&seen.expected)
    };
    let is_cap_confirmed = failure.observations.iter().any(confirms_cap);
    let proven = consistent_patterns(failure)
        .into_iter()
        .filter(|name| is_cap_confirmed || !name.starts_with(CAPPED));
    proven.map(|name| format!("equals {name}")).collect()
}

fn is_oddly_written<B: Explain>(failure: &Failure<B>) -> bool {
    let is_odd =
        |token: &str| token.parse::<BigInt>().is_ok_and(|number| number.to_string() != token);
    failure.symptom.kind == Kind::WrongAnswer && failure.symptom.actual.lines().any(is_odd)
}

fn consistent_patterns<B: Explain>(failure: &Failure<B>) -> Vec<String> {
    if failure.symptom.kind != Kind::WrongAnswer || failure.flaky || is_oddly_written(failure) {
        return Vec::new();
    }
    let cap = failure.symptom.actual.parse::<BigInt>().ok().filter(|cap| *cap > BigInt::ONE);
    let first = failure.observation();
    let mut common: Option<Vec<String>> = None;
    for Observation { case, expected, actual } in [&first].into_iter().chain(&failure.observations)
    {
        let actual: Vec<BigInt> = actual.lines().filter_map(|line| line.parse().ok()).collect();
        if actual.len() != expected.len() || common.as_ref().is_some_and(Vec::is_empty) {
            return Vec::new();
        }
        for ((board, expected), actual) in case.boards().iter().zip(expected).zip(&actual) {
            let fitting = patterns(board, expected, actual, cap.as_ref());
            common.get_or_insert_with(|| fitting.clone()).retain(|name| fitting.contains(name));
        }
    }
    common.unwrap_or_default()
}

/// The descriptions that predict `actual` for one board.
fn patterns<B: Explain>(
    board: &B,
    expected: &Count,
    actual: &BigInt,
    cap: Option<&BigInt>,
) -> Vec<String> {
    let misread =
        board.misreadings().into_iter().map(|(name, count)| (name.to_owned(), count.0.into()));
    let predictions = arithmetic(expected, cap).into_iter().chain(misread);
    predictions.filter(|(_, predicted)| predicted == actual).map(|(name, _)| name).collect()
}

fn arithmetic(expected: &Count, cap: Option<&BigInt>) -> Vec<(String, BigInt)> {
    let right = BigInt::from(expected.0.clone());
    let mut predictions = Vec::new();
    for bits in [8, 16, 32, 64, 128] {
        let (range, half) = (BigInt::ONE << bits, BigInt::ONE << (bits - 1));
        let signed = (&right + &half) % &range - &half;
        let unsigned = &right % &range;
        let name = format!("the answer wrapped to {bits} bits");
        if signed != unsigned {
            predictions.push((name.clone(), signed));
        }
        predictions.push((name, unsigned));
    }
    for modulus in [1_000_000_007_u32, 998_244_353] {
        predictions.push((format!("the answer modulo {modulus}"), &right % modulus));
    }
    predictions.push(("the answer plus one".to_owned(), &right + 1));
    predictions.push(("the answer minus one".to_owned(), &right - 1));
    for factor in [2, 4] {
        predictions.push((format!("the answer times {factor}"), &right * factor));
    }
    predictions.extend(cap.map(|cap| (format!("{CAPPED} {cap}"), cap.min(&right).clone())));
    predictions
}
