//! Names the pattern in a wrong answer, where the numbers prove one.
//!
//! On a small board almost any guess matches by chance. So a hint must also predict every other
//! answer, right or wrong, that the solver gave while the failure was shrunk.

use num_bigint::BigInt;

use super::{Failure, Kind, Sighting};
use crate::problems::{Count, Explain};

pub(crate) fn hints<R: Explain>(failure: &Failure<R>) -> Vec<String> {
    if failure.symptom.kind != Kind::WrongAnswer || failure.flaky {
        return Vec::new();
    }
    let cap = failure.symptom.actual.parse::<BigInt>().ok().filter(|cap| *cap > BigInt::ONE);
    let mut hints = patterns(&failure.sighting(), cap.as_ref());
    for sighting in &failure.sightings {
        if hints.is_empty() {
            break;
        }
        let also = patterns(sighting, cap.as_ref());
        hints.retain(|hint| also.contains(hint));
    }
    // One answer alone would fit any cap, and any offset.
    let mut wrong = failure
        .sightings
        .iter()
        .filter(|seen| seen.actual != crate::problems::count::to_lines(&seen.expected));
    if !wrong.any(|seen| seen.expected != failure.expected) {
        hints.retain(|hint| !hint.starts_with(CAPPED));
    }
    hints.into_iter().map(|hint| format!("equals {hint}")).collect()
}

const CAPPED: &str = "the answer capped at";

/// The descriptions that predict the solver's answer to every board of a case.
fn patterns<R: Explain>(sighting: &Sighting<R>, cap: Option<&BigInt>) -> Vec<String> {
    let actual: Vec<BigInt> =
        sighting.actual.lines().filter_map(|line| line.parse().ok()).collect();
    if actual.len() != sighting.expected.len() {
        return Vec::new();
    }
    let boards = sighting.case.boards().iter().zip(&sighting.expected).zip(&actual);
    let fitting = boards.map(|((board, expected), actual)| -> Vec<String> {
        let misread =
            board.misreadings().into_iter().map(|(name, count)| (name.to_owned(), count.0.into()));
        let all = arithmetic(expected, cap).into_iter().chain(misread);
        all.filter(|(_, predicted)| predicted == actual).map(|(name, _)| name).collect()
    });
    fitting
        .reduce(|mut common, names| {
            common.retain(|name| names.contains(name));
            common
        })
        .unwrap_or_default()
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
