//! Builds a small, strong test set that fails each wrong solution.

mod choose;

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use choose::Test;

use super::any_rules::Pair;
use super::log::Outcome;
use super::run::Run;
use super::seeded;
use super::seeded::Budget;
use crate::corpus;
use crate::execute::{Failure, Kind, Mode};
use crate::finding::{Finding, Harness};
use crate::generate::plan::Plan;
use crate::judge::Case;
use crate::oracle::by_reference;
use crate::oracle::by_reference::{TextReference, TextSolver};
use crate::oracle::by_rules::{confirmed, evaluate};
use crate::rules::Constraints;

pub(crate) const INTERRUPTED: &str = "interrupted, so nothing was written";

pub(crate) struct TestSet {
    /// The samples, and then the others from the smallest up.
    pub(crate) tests: Vec<FinishedTest>,
    /// For each wrong solution, which test fails it and how.
    pub(crate) kills: Vec<Option<(usize, Kind)>>,
    /// The longest side, if the user's reference was too slow for larger boards.
    pub(crate) reach: Option<usize>,
}

pub(crate) struct FinishedTest {
    pub(crate) name: String,
    pub(crate) is_sample: bool,
    pub(crate) pair: Pair,
}

pub(crate) fn build(
    run: &Run,
    reference: Option<&TextReference>,
    seed: u64,
    count: usize,
    wrong: &[Arc<dyn TextSolver>],
) -> Result<TestSet> {
    let (constraints, mut tests) = within_reach(run, reference, seed, count)?;
    let stored = corpus::built_in(&run.judge)?.into_iter().map(|entry| entry.case).collect();
    let plan = Plan::new(&run.judge, constraints, seed, stored);
    let mut killers: Vec<Option<Failure>> = Vec::new();
    for solver in wrong {
        let subject = by_reference::subject(Some(Arc::clone(solver)), reference);
        let killer = find_killer(&run.harness(&*subject), &tests, &plan);
        // A case that the reference cannot answer is no test.
        let killer = killer
            .filter(|killer| !killer.expected.is_empty() || killer.symptom.kind == Kind::Undecided);
        if let Some(undecided) =
            killer.clone().filter(|killer| killer.symptom.kind == Kind::Undecided)
        {
            return Err(Finding::new(undecided, None, Vec::new()).into());
        }
        if let Some(Failure { case, symptom, .. }) =
            killer.as_ref().filter(|killer| tests.iter().all(|test| test.case != killer.case))
        {
            // The tests are in order of worth, so the last that kills nothing gives way.
            let is_spare = |test: &Test| {
                !test.is_sample && killers.iter().flatten().all(|killer| killer.case != test.case)
            };
            if let Some(spare) = tests.iter().rposition(is_spare) {
                tests.remove(spare);
            }
            tests.push(Test {
                name: format!("{}-{}", symptom.kind, case.shape()),
                case: case.clone(),
                is_sample: false,
            });
        }
        killers.push(killer);
    }

    tests.sort_by_key(|test| (!test.is_sample).then(|| test.case.size()));
    let kill = |killer: Failure| {
        Some((tests.iter().position(|test| test.case == killer.case)?, killer.symptom.kind))
    };
    let kills = killers.into_iter().map(|killer| killer.and_then(kill)).collect();
    let finish = |Test { name, case, is_sample }: Test| {
        let pair = Pair::answered(&case, reference)?;
        ensure!(!run.monitor.is_stopped(), INTERRUPTED);
        let pair = pair
            .context("the reference is on the edge of its time limit; raise --reference-timeout")?;
        Ok(FinishedTest { name, is_sample, pair })
    };
    let reach = (constraints != run.judge.constraints.near(run.max_size))
        .then(|| constraints.largest().longer_side());
    Ok(TestSet { tests: tests.into_iter().map(finish).collect::<Result<_>>()?, kills, reach })
}

/// Tests that the reference can answer. If it is too slow for the largest boards, they are chosen
/// again for the longest side that it did answer, so that this side gets the extreme boards.
fn within_reach(
    run: &Run,
    reference: Option<&TextReference>,
    seed: u64,
    count: usize,
) -> Result<(Constraints, Vec<Test>)> {
    let is_answered =
        |case: &Case| Ok(reference.is_none() || Pair::answered(case, reference)?.is_some());
    let choose = |constraints: &Constraints| {
        choose::choose(&run.judge, constraints, seed, count, &run.monitor, &is_answered)
    };
    let constraints = run.judge.constraints.near(run.max_size);
    let tests = choose(&constraints)?;
    ensure!(!run.monitor.is_stopped(), INTERRUPTED);
    let reach = tests.iter().map(|test| test.case.shape().longer_side()).max().context(
        "the reference is too slow even for the smallest boards; raise --reference-timeout",
    )?;
    match constraints.near(reach) {
        narrowed if reference.is_some() && narrowed != constraints => {
            Ok((narrowed, choose(&narrowed)?))
        }
        _ => Ok((constraints, tests)),
    }
}

/// The first test that fails the subject, or else the first failure of a search. That one is not
/// shrunk: a large case is likelier to fail other wrong solutions too.
fn find_killer(harness: &Harness, tests: &[Test], plan: &Plan) -> Option<Failure> {
    let mut pending = tests.iter().take_while(|_| !harness.monitor.is_stopped());
    let in_set = pending.find_map(|test| {
        confirmed(Mode::Faithful, |mode| evaluate(harness.subject, &test.case, mode)).failure()
    });
    in_set.or_else(|| {
        seeded::search(harness, plan, Budget::FOR_A_PROGRAM, Outcome::new()).failures.pop()
    })
}
