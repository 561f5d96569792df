//! Builds a small, strong test set that fails each wrong solution.

mod choose;

use std::sync::Arc;

use anyhow::{Result, ensure};

use choose::Test;

use super::any_rules::{Pair, TextSolver};
use super::oracle::{confirmed, evaluate};
use super::pipeline::Run;
use super::plan::Plan;
use super::search::{self, Budget};
use super::{Failure, Harness, Kind, corpus};
use crate::rules::Board;

pub(crate) struct TestSet {
    /// The samples, and then the others from the smallest up.
    pub(crate) tests: Vec<FinishedTest>,
    /// For each wrong solution, which test fails it and how.
    pub(crate) kills: Vec<Option<(usize, Kind)>>,
}

pub(crate) struct FinishedTest {
    pub(crate) name: String,
    pub(crate) is_sample: bool,
    pub(crate) pair: Pair,
}

pub(super) fn build<B: Board>(
    run: &Run,
    seed: u64,
    count: usize,
    wrong: &[Arc<dyn TextSolver>],
) -> Result<TestSet> {
    let mut tests: Vec<Test<B>> = choose::choose(&run.judge, seed, count, &run.monitor)?;
    let stored = corpus::built_in(&run.judge)?.into_iter().map(|entry| entry.case).collect();
    let plan = Plan::new(&run.judge, run.judge.constraints, seed, stored);
    let mut killers: Vec<Option<Failure<B>>> = Vec::new();
    for solver in wrong {
        let killer = find_killer(&run.harness(solver), &tests, &plan);
        if let Some(Failure { case, symptom, .. }) =
            killer.as_ref().filter(|killer| tests.iter().all(|test| test.case != killer.case))
        {
            // The tests are in order of worth, so the last that kills nothing gives way.
            let is_spare = |test: &Test<B>| {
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
    let kill = |killer: Failure<B>| {
        Some((tests.iter().position(|test| test.case == killer.case)?, killer.symptom.kind))
    };
    let kills = killers.into_iter().map(|killer| killer.and_then(kill)).collect();
    let finish = |Test { name, case, is_sample }: Test<B>| {
        ensure!(!run.monitor.is_stopped(), "interrupted, so nothing was written");
        Ok(FinishedTest { name, is_sample, pair: Pair::checked(&case)? })
    };
    Ok(TestSet { tests: tests.into_iter().map(finish).collect::<Result<_>>()?, kills })
}

/// The first test that fails the subject, or else the first failure of a search. That one is not
/// shrunk: a large case is likelier to fail other wrong solutions too.
fn find_killer<B: Board>(
    harness: &Harness<B>,
    tests: &[Test<B>],
    plan: &Plan<B>,
) -> Option<Failure<B>> {
    let mut pending = tests.iter().take_while(|_| !harness.monitor.is_stopped());
    let in_set =
        pending.find_map(|test| confirmed(|| evaluate(harness.subject, &test.case)).failure());
    in_set.or_else(|| search::search(harness, plan, Budget::FOR_A_PROGRAM).failure)
}
