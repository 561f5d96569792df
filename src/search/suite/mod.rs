//! Builds a small, strong test set that fails each wrong solution.

mod choose;

use anyhow::{Context, Result, bail, ensure};

use super::log::Log;
use super::seeded::Budget;
use super::{Run, seeded};
use crate::board::Answer;
use crate::execute::in_process::Optimized;
use crate::execute::{Executor, Kind, Mode};
use crate::finding::{Finding, Harness};
use crate::generate::stream::CaseStream;
use crate::judge::Case;
use crate::oracle::{Failure, Oracle, Verdict, answer_to_keep};

pub(crate) const INTERRUPTED: &str = "interrupted, so nothing was written";

pub(crate) struct TestSet {
    /// The samples, and then the others from the smallest up.
    pub(crate) tests: Vec<Test>,
    /// For each wrong solution, which test fails it and how.
    pub(crate) kills: Vec<Option<(usize, Kind)>>,
    /// The longest side, if the user's reference was too slow for larger boards.
    pub(crate) reach: Option<usize>,
}

pub(crate) struct Test {
    /// What the case shows.
    pub(crate) name: String,
    pub(crate) case: Case,
    pub(crate) answer: Answer,
    pub(crate) is_sample: bool,
}

impl Test {
    /// `None` if the user's reference is too slow for the case. If it fails, the error is a [`Finding`].
    fn answered(
        oracle: &dyn Oracle,
        name: String,
        case: Case,
        is_sample: bool,
    ) -> Result<Option<Self>> {
        match answer_to_keep(oracle, &case) {
            Ok(answer) => Ok(Some(Self { name, case, answer, is_sample })),
            Err(Verdict::Fail(failure)) => Err(Finding::new(&failure).into()),
            Err(Verdict::Stopped) => bail!(INTERRUPTED),
            Err(_) => Ok(None),
        }
    }
}

impl Run {
    pub(crate) fn suite(
        &self,
        oracle: &dyn Oracle,
        seed: u64,
        count: usize,
        wrong: &[&dyn Executor],
    ) -> Result<TestSet> {
        let (narrowed, mut tests) = self.within_reach(oracle, seed, count)?;
        let mut killers: Vec<Option<Failure>> = Vec::new();
        for &solver in wrong {
            let killer = find_killer(&narrowed.harness(solver, oracle), &tests, seed)?;
            if let Some(Failure { case, symptom, expected, .. }) = &killer
                && tests.iter().all(|test| test.case != *case)
            {
                // The tests are in order of worth, so the last that kills nothing gives way.
                let is_spare = |test: &Test| {
                    !test.is_sample
                        && killers.iter().flatten().all(|killer| killer.case != test.case)
                };
                if let Some(spare) = tests.iter().rposition(is_spare) {
                    tests.remove(spare);
                }
                let name = format!("{}-{}", symptom.kind, case.shape());
                tests.push(Test {
                    name,
                    case: case.clone(),
                    answer: expected.clone(),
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
        Ok(TestSet {
            tests,
            kills,
            reach: (narrowed.max_size < self.max_size).then_some(narrowed.max_size),
        })
    }

    /// Tests that the oracle can answer. If a user's reference is too slow for the largest boards, the
    /// tests are chosen again for the longest side that it did answer, which then gets the extreme boards.
    fn within_reach(
        &self,
        oracle: &dyn Oracle,
        seed: u64,
        count: usize,
    ) -> Result<(Self, Vec<Test>)> {
        let choose = |run: &Self| choose::choose(&run.harness(&Optimized, oracle), seed, count);
        let tests = choose(self)?;
        ensure!(!self.monitor.is_stopped(), INTERRUPTED);
        let sides = tests.iter().map(|test| test.case.shape().longer_side());
        let reach = sides.max().context(
            "the reference is too slow even for the smallest boards; raise --reference-timeout",
        )?;
        if !oracle.is_costly()
            || reach >= self.judge.constraints.narrowed_to(self.max_size).largest().longer_side()
        {
            return Ok((self.clone(), tests));
        }
        let narrowed = Self { max_size: reach, ..self.clone() };
        choose(&narrowed).map(|tests| (narrowed, tests))
    }
}

/// The first test that fails the solver, or else the first failure of a search. That one is not
/// shrunk: a large case is likelier to fail other wrong solutions too.
fn find_killer(harness: &Harness, tests: &[Test], seed: u64) -> Result<Option<Failure>> {
    let mut log = Log::default();
    let _ = tests
        .iter()
        .try_for_each(|test| log.record(&test.case, harness.confirmed(&test.case, Mode::Faithful)));
    let mut stream = CaseStream::new(harness.judge, harness.constraints, seed, true)?;
    seeded::search(harness, &mut stream, Budget::FOR_A_PROGRAM, &mut log);
    match log.failures.pop() {
        Some(failure) if failure.symptom.kind == Kind::Undecided => {
            Err(Finding::new(&failure).into())
        }
        // A case that the reference cannot answer is no test.
        failure => Ok(failure.filter(|failure| !failure.expected.is_empty())),
    }
}
