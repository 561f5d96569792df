//! Builds a small, strong test set that fails each wrong solution.

mod choose;

use anyhow::{Result, bail, ensure};

use super::log::{Log, REJECTIONS_TO_GIVE_UP};
use super::seeded::Budget;
use super::{Run, rounds, seeded};
use crate::board::Answer;
use crate::execute::in_process::Optimized;
use crate::execute::{Executor, Kind, Mode};
use crate::finding::{Finding, Harness};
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
    /// Says so if rejections left the set smaller than was asked for.
    pub(crate) shortfall: Option<String>,
}

pub(crate) struct Test {
    /// What the case shows.
    pub(crate) name: String,
    pub(crate) case: Case,
    pub(crate) answer: Answer,
    pub(crate) is_sample: bool,
}

impl Test {
    /// `None` if the case is rejected or too slow for the user's reference, which the `log` is told. If
    /// the reference fails, the error is a [`Finding`].
    fn answered(
        oracle: &dyn Oracle,
        log: &mut Log,
        name: String,
        case: Case,
        is_sample: bool,
    ) -> Result<Option<Self>> {
        let (answer, verdict) = match answer_to_keep(oracle, &case) {
            Ok(answer) => (Some(answer.clone()), Verdict::Pass(answer)),
            Err(Verdict::Fail(failure)) => return Err(Finding::new(&failure).into()),
            Err(Verdict::Stopped) => bail!(INTERRUPTED),
            Err(verdict) => (None, verdict),
        };
        let _ = log.record(&case, verdict);
        Ok(answer.map(|answer| Self { name, case, answer, is_sample }))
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
        let (narrowed, mut tests, log) = self.within_reach(oracle, seed, count)?;
        let gave_up = log.rejections_in_a_row >= REJECTIONS_TO_GIVE_UP;
        let shortfall = (tests.len() < count && log.tally.rejected > 0).then(|| {
            log.rejection_note(gave_up).unwrap_or_else(|| {
                "the set has fewer cases than were asked for: the other inputs were rejected"
                    .to_owned()
            })
        });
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
            shortfall,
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
    ) -> Result<(Self, Vec<Test>, Log)> {
        let choose = |run: &Self| {
            let (harness, mut log) = (run.harness(&Optimized, oracle), Log::default());
            let mut tests = choose::choose(&harness, seed, count, &mut log)?;
            replace_rejected(&harness, seed, count, &mut tests, &mut log)?;
            Ok::<_, anyhow::Error>((tests, log))
        };
        let (tests, log) = choose(self)?;
        ensure!(!self.monitor.is_stopped(), INTERRUPTED);
        let Some(reach) = tests.iter().map(|test| test.case.shape().longer_side()).max() else {
            let too_slow =
                "the reference is too slow even for the smallest boards; raise --reference-timeout";
            bail!(log.tally.all_rejected().unwrap_or(too_slow.to_owned()));
        };
        if log.tally.beyond_reference == 0
            || reach >= self.judge.constraints.narrowed_to(self.max_size).largest().longer_side()
        {
            return Ok((self.clone(), tests, log));
        }
        let narrowed = Self { max_size: reach, ..self.clone() };
        choose(&narrowed).map(|(tests, log)| (narrowed, tests, log))
    }
}

/// Fills a set with the cases of a search, if rejections left too few candidates.
fn replace_rejected(
    harness: &Harness,
    seed: u64,
    count: usize,
    tests: &mut Vec<Test>,
    log: &mut Log,
) -> Result<()> {
    if log.tally.rejected == 0 {
        return Ok(());
    }
    let mut stream = rounds::stream(harness, seed, true)?;
    let mut cases = stream.planned(|| harness.monitor.is_stopped());
    let mut misses_in_a_row = 0;
    while tests.len() < count
        && misses_in_a_row < REJECTIONS_TO_GIVE_UP
        && let Some(case) = cases.next()
    {
        if tests.iter().all(|test| test.case != case) {
            let name = format!("drawn-{}", case.shape());
            let test = Test::answered(harness.oracle, log, name, case, false)?;
            misses_in_a_row = if test.is_some() { 0 } else { misses_in_a_row + 1 };
            tests.extend(test);
        }
    }
    Ok(())
}

/// The first test that fails the solver, or else the first failure of a search. That one is not
/// shrunk: a large case is likelier to fail other wrong solutions too.
fn find_killer(harness: &Harness, tests: &[Test], seed: u64) -> Result<Option<Failure>> {
    let mut log = Log::default();
    let _ = tests
        .iter()
        .try_for_each(|test| log.record(&test.case, harness.confirmed(&test.case, Mode::Faithful)));
    let mut stream = rounds::stream(harness, seed, true)?;
    seeded::search(harness, &mut stream, Budget::FOR_A_PROGRAM, &mut log);
    match log.failures.pop() {
        Some(failure) if failure.symptom.kind == Kind::Undecided => {
            Err(Finding::new(&failure).into())
        }
        // A case that the reference cannot answer is no test.
        failure => Ok(failure.filter(|failure| !failure.expected.is_empty())),
    }
}
