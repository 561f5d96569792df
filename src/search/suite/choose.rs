//! Chooses a small, strong test set without seeing any solution.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::Result;

use super::Test;
use crate::board::{Choices, Count, Shape};
use crate::corpus;
use crate::execute::Monitor;
use crate::finding::Harness;
use crate::generate::plan::{StyleVariant, large_variants, opening_variants};
use crate::generate::random::case_around;
use crate::judge::{Case, Judge};
use crate::rules::{Algorithm, Constraints};
use crate::search::log::Log;

/// Several draws of each opening variant, so that there is something to choose from.
const DRAWS: u64 = 3;

/// Enough for each style, and few enough to hold.
const LARGE_CANDIDATES: usize = 36;

/// Every other test is from the next of so many ranges of sizes.
const SIZE_BANDS: usize = 5;

/// Something worth having in some test of a set. The variants are in order of importance.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Merit {
    Extreme(&'static str),
    Style(&'static str),
    Variant(usize, &'static str),
    SmallStyle(&'static str),
    AnswerDigits(usize),
    Side(usize),
}

impl Merit {
    fn worth(self) -> usize {
        match self {
            Self::Extreme(_) => 64,
            Self::Style(_) => 24,
            Self::Variant(variant, _) => 16 / (variant + 1),
            Self::SmallStyle(_) => 4,
            Self::AnswerDigits(_) => 3,
            Self::Side(_) => 2,
        }
    }
}

struct Candidate {
    name: String,
    case: Case,
    answer: Count,
    merits: Vec<Merit>,
}

/// The samples, and then cases in order of what each adds: at most `count` in all, but never
/// fewer than the samples.
pub(super) fn choose(
    harness: &Harness,
    seed: u64,
    count: usize,
    log: &mut Log,
) -> Result<Vec<Test>> {
    let Harness { judge, ref constraints, oracle, monitor, .. } = *harness;
    let stored = corpus::built_in(judge)?.into_iter().filter(|entry| {
        entry.path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"sample"))
            && constraints.allows_shape(entry.case.shape())
    });
    let mut tests = Vec::new();
    for entry in stored {
        tests.extend(Test::answered(oracle, log, "sample".to_owned(), entry.case, true)?);
    }
    let mut pool = candidates(judge, constraints, seed, count, monitor);
    mark_extremes(&mut pool, constraints);
    let mut covered = BTreeSet::new();
    let mut bands = (0..SIZE_BANDS).cycle().flat_map(|band| [None, Some(band)]);
    while tests.len() < count && !monitor.is_stopped() {
        let gain = |candidate: &Candidate| -> (usize, Count) {
            let new = candidate.merits.iter().filter(|&found| !covered.contains(found));
            // More paths run through more of a solver, so the larger answer breaks a tie.
            (new.map(|found| found.worth()).sum(), candidate.answer.clone())
        };
        // The largest boards would win every turn, but a failure on a small one is easier to understand.
        let band = bands.next().flatten();
        let is_due =
            |candidate: &Candidate| Some(size_band(constraints, candidate.case.shape())) == band;
        let Some(best) =
            (0..pool.len()).max_by_key(|&index| (is_due(&pool[index]), gain(&pool[index])))
        else {
            break;
        };
        let Candidate { name, case, merits, .. } = pool.swap_remove(best);
        if tests.iter().all(|chosen| chosen.case != case) {
            let Some(test) = Test::answered(oracle, log, name, case, false)? else { continue };
            tests.push(test);
        }
        covered.extend(merits);
    }
    Ok(tests)
}

/// Which of the [`SIZE_BANDS`] a shape is in; the largest shape is in none. Where sides go into the
/// hundreds, the bands divide their logarithm.
fn size_band(constraints: &Constraints, shape: Shape) -> usize {
    let (least, largest) = (constraints.rows.min.max(constraints.cols.min), constraints.largest());
    let scale = |side: usize| if largest.is_large() { (side as f64).ln() } else { side as f64 };
    let share =
        (scale(shape.longer_side()) - scale(least)) / (scale(largest.longer_side()) - scale(least));
    (share * SIZE_BANDS as f64) as usize
}

fn candidates(
    judge: &Arc<Judge>,
    constraints: &Constraints,
    seed: u64,
    count: usize,
    monitor: &Monitor,
) -> Vec<Candidate> {
    let ordinary = constraints.ordinary();
    let large = large_variants(*constraints, seed).take(if ordinary == *constraints {
        0
    } else {
        LARGE_CANDIDATES
    });
    let mut steps = opening_variants(&ordinary);
    if ordinary.largest().is_large() {
        steps.truncate(LARGE_CANDIDATES / DRAWS as usize);
    }
    let large: Vec<StyleVariant> = large.collect();
    steps.extend(smaller_variants(constraints, seed));
    let draws = DRAWS + (2 * count / steps.len()) as u64;
    let draw = |(index, step): (u64, &StyleVariant)| {
        let choices = &mut Choices::seeded(seed, index);
        let case = case_around(judge, step.board(constraints, choices), constraints, choices);
        let answer = case
            .boards()
            .iter()
            .filter_map(|board| constraints.count(board, Algorithm::Optimized))
            .max()
            .unwrap_or_default();
        let mut merits = vec![
            Merit::AnswerDigits(answer.to_string().len()),
            Merit::Side(case.shape().longer_side()),
        ];
        // A style is most extreme on the largest board, so it is worth more there.
        if [constraints.largest(), ordinary.largest()].contains(&step.shape) {
            merits.extend([
                Merit::Style(step.style.name),
                Merit::Variant(step.variant, step.style.name),
            ]);
        } else {
            merits.push(Merit::SmallStyle(step.style.name));
        }
        Candidate { name: format!("{}-{}", step.style.name, case.shape()), case, answer, merits }
    };
    (0..)
        .zip((0..draws).flat_map(|_| &steps).chain(&large))
        .take_while(|_| !monitor.is_stopped())
        .map(draw)
        .collect()
}

/// Each style on some shapes of ordinary sizes.
fn smaller_variants(constraints: &Constraints, seed: u64) -> Vec<StyleVariant> {
    let (shapes, choices) =
        (constraints.ordinary().notable_shapes(), &mut Choices::seeded(!seed, 0));
    let styles = constraints.rules().generating.styles.iter().flat_map(|style| [style; SIZE_BANDS]);
    let variant = |style| StyleVariant {
        style,
        shape: choices.pick(&shapes),
        variant: choices.below(1 << 16),
    };
    styles.map(variant).filter(|step| !step.shape.is_large()).collect()
}

/// Marks the boundaries that hold for any problem.
fn mark_extremes(pool: &mut [Candidate], constraints: &Constraints) {
    let largest_answer =
        pool.iter().map(|candidate| candidate.answer.clone()).max().unwrap_or_default();
    let smallest: Option<Shape> = constraints.shapes().next();
    for Candidate { case, answer, merits, .. } in pool {
        let (shape, is_largest) = (case.shape(), case.shape() == constraints.largest());
        let extremes = [
            ("the largest answer", *answer == largest_answer),
            ("the smallest board", Some(shape) == smallest),
            ("no path", is_largest && answer.to_u64() == Some(0)),
            ("one path", is_largest && answer.to_u64() == Some(1)),
            ("one row", shape.rows == 1 && shape.cols == constraints.cols.max),
            ("one column", shape.cols == 1 && shape.rows == constraints.rows.max),
            ("wide", shape.rows > 1 && shape.rows < shape.cols),
            ("tall", shape.cols > 1 && shape.cols < shape.rows),
            ("the most boards", case.boards().len() == case.judge().layout.max_boards),
        ];
        merits.extend(
            extremes.into_iter().filter(|&(_, holds)| holds).map(|(name, _)| Merit::Extreme(name)),
        );
    }
}
