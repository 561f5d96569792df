//! The one way from a solver to its findings: find a failure, shrink it, explain it.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::log::Outcome;
use super::rerun::Rerun;
use super::seeded::Budget;
use super::tally::Tally;
use super::{exhaustive, replay, rerun, seeded};
use crate::corpus::{CorpusError, Entry, TestData};
use crate::execute::{Failure, Kind, Mode, Monitor, Subject};
use crate::finding::explain::explain;
use crate::finding::shrink::Shrunk;
use crate::finding::{Finding, Harness, hints, shrink};
use crate::generate::plan::Plan;
use crate::judge::{Case, Judge};
use crate::oracle::by_rules;
use crate::oracle::by_rules::{CaseResult, confirmed, evaluate};
use crate::rules::Constraints;
use crate::watchdog::lock;
use crate::{corpus, watchdog};

/// The settings that every kind of run has.
#[derive(Clone)]
pub(crate) struct Run {
    pub(crate) judge: Arc<Judge>,
    pub(crate) monitor: Arc<Monitor>,
    pub(crate) jobs: usize,
    /// No board has a longer side, unless the judge has none so small.
    pub(crate) max_size: usize,
    pub(crate) shrink_time: Duration,
    /// An in-process call that takes longer is a hang.
    pub(crate) hang_limit: Duration,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct SearchSettings {
    pub(crate) seed: u64,
    pub(crate) budget: Budget,
    pub(crate) with_corpus: bool,
    pub(crate) keep_going: bool,
    /// These come first, outside the budget.
    pub(crate) saved: Vec<PathBuf>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Results {
    pub(crate) tally: Tally,
    pub(crate) findings: Vec<Finding>,
    /// What an exhaustive check set out to cover.
    pub(crate) scope: Option<String>,
    /// How the saved findings fared.
    pub(crate) rerun: Rerun,
    /// What the user should know, although it is no finding.
    pub(crate) notes: Vec<String>,
    /// The time of the run, without shrinking.
    pub(crate) elapsed: Duration,
    /// The stored cases that passed.
    pub(crate) passed: Vec<PathBuf>,
}

impl Results {
    fn new(tally: Tally, started: Instant) -> Self {
        Self { notes: tally.notes(), tally, elapsed: started.elapsed(), ..Self::default() }
    }
}

/// A subject that a run may leave behind on another thread, if it hangs.
pub(crate) type OwnedSubject = Box<dyn Subject + Send>;

impl Run {
    pub(crate) fn constraints(&self, subject: &dyn Subject) -> Constraints {
        subject.constraints(&self.judge).near(self.max_size)
    }

    pub(crate) fn harness<'a>(&'a self, subject: &'a dyn Subject) -> Harness<'a> {
        Harness {
            judge: &self.judge,
            constraints: self.constraints(subject),
            subject,
            monitor: &self.monitor,
            jobs: self.jobs,
        }
    }

    /// Searches the corpus, the boundaries and generated boards, and shrinks what fails.
    pub(crate) fn search(
        &self,
        subject: OwnedSubject,
        SearchSettings { seed, budget, with_corpus, keep_going, saved }: SearchSettings,
    ) -> Result<Results, CorpusError> {
        self.watched(subject, move |run, harness, so_far| {
            let stored = with_corpus.then(|| corpus::built_in(harness.judge)).transpose()?;
            let stored = stored.into_iter().flatten().map(|entry| entry.case).collect();
            let plan = Plan::new(harness.judge, harness.constraints, seed, stored);
            let mut rerun = Rerun::default();
            let mut results = run.find_and_conclude(harness, so_far, || {
                let mut outcome = Outcome::keeping_going(keep_going);
                rerun = rerun::rerun(harness, &saved, &mut outcome);
                seeded::search(harness, &plan, budget, outcome)
            });
            results.notes.append(&mut rerun.notes);
            Ok(Results { rerun, ..results })
        })
    }

    /// Tries every input of the smallest shapes. With no shape so small, there is no scope.
    pub(crate) fn exhaust(&self, subject: OwnedSubject) -> Results {
        let Ok(results) =
            self.watched::<std::convert::Infallible>(subject, |run, harness, so_far| {
                let shapes = exhaustive::shapes(
                    harness.judge,
                    &harness.constraints,
                    harness.subject.is_costly(),
                );
                let scope = (!shapes.is_empty()).then(|| exhaustive::scope(harness.judge, &shapes));
                Ok(Results {
                    scope,
                    ..run.find_and_conclude(harness, so_far, || {
                        exhaustive::exhaust(harness, &shapes)
                    })
                })
            });
        results
    }

    /// Tries the case that `read` gives. Reading may ask the built-in solver, so it is watched too.
    pub(crate) fn try_case<E: Send + 'static>(
        &self,
        subject: OwnedSubject,
        read: impl FnOnce(&Arc<Judge>, &Constraints) -> Result<Case, E> + Send + 'static,
    ) -> Result<Results, E> {
        self.watched(subject, |run, harness, so_far| {
            let case = read(harness.judge, &harness.constraints)?;
            Ok(run.find_and_conclude(harness, so_far, || {
                let mut outcome = Outcome::new();
                let _ = outcome.record(
                    &case,
                    confirmed(Mode::Faithful, |mode| evaluate(harness.subject, &case, mode)),
                );
                outcome
            }))
        })
    }

    /// Runs every case of some test data and its folder, or of the built-in corpus. Shrinks none.
    pub(crate) fn replay(
        &self,
        subject: OwnedSubject,
        stored: Option<(PathBuf, TestData)>,
    ) -> Result<Results, CorpusError> {
        self.watched(subject, move |_, harness, _| {
            let mut entries: Vec<Entry> = match &stored {
                Some((root, data)) => {
                    let takes_text =
                        harness.judge.takes_text() || harness.subject.reference().is_some();
                    corpus::load(harness.judge, root, data, takes_text)?
                }
                None => corpus::built_in(harness.judge)?,
            };
            let withheld = entries
                .extract_if(.., |entry| entry.answer.is_none() && !harness.subject.is_built_in());
            let withheld = withheld.map(|entry| (entry.path, "it is past the promise"));
            let not_run = stored.into_iter().flat_map(|(_, data)| data.passed_over).chain(withheld);
            let notes: Vec<String> = not_run
                .map(|(file, reason)| format!("{} was not run: {reason}", file.display()))
                .collect();

            let started = Instant::now();
            let (tally, case_results) = replay::replay(harness, &entries);
            let mut results = Results::new(tally, started);
            results.notes.extend(notes);
            for (entry, result) in entries.into_iter().zip(case_results) {
                match result {
                    CaseResult::Failed(failure) => results
                        .findings
                        .push(Finding { stored: Some(entry.path), ..unshrunk(*failure) }),
                    CaseResult::Passed(_) => results.passed.push(entry.path),
                    _ => {}
                }
            }
            Ok(results)
        })
    }

    fn find_and_conclude(
        &self,
        harness: &Harness,
        so_far: &Mutex<Option<Results>>,
        find: impl FnOnce() -> Outcome,
    ) -> Results {
        let started = Instant::now();
        let Outcome { tally, failures, .. } = find();
        let mut results = Results::new(tally, started);
        results.findings = failures
            .iter()
            .cloned()
            .map(|failure| Finding::new(failure, None, Vec::new()))
            .collect();
        for (index, failure) in failures.into_iter().enumerate() {
            let keep = |better: &Failure| {
                let mut best = results.clone();
                best.findings[index] = Finding::new(better.clone(), None, Vec::new());
                *lock(so_far) = Some(best);
            };
            *lock(so_far) = Some(results.clone());
            results.findings[index] = conclude(harness, failure, self.shrink_time, &keep);
        }
        results
    }

    /// Does `work` under the watchdog. It may keep its best results so far, which outrank a hang on
    /// the way to a smaller board.
    fn watched<E: Send + 'static>(
        &self,
        subject: OwnedSubject,
        work: impl FnOnce(&Self, &Harness, &Mutex<Option<Results>>) -> Result<Results, E>
        + Send
        + 'static,
    ) -> Result<Results, E> {
        let (started, is_built_in, so_far) =
            (Instant::now(), subject.is_built_in(), Arc::new(Mutex::new(None)));
        let (run, kept) = (self.clone(), Arc::clone(&so_far));
        watchdog::run(self.hang_limit, move || work(&run, &run.harness(&*subject), &kept))
            .unwrap_or_else(|input| {
                self.monitor.stop();
                Ok(lock(&so_far).take().unwrap_or_else(|| {
                    let failure: Failure =
                        by_rules::hang(&self.judge, input, self.hang_limit, is_built_in);
                    let undecided = (failure.symptom.kind == Kind::Undecided).into();
                    let tally =
                        Tally { cases: self.monitor.cases() + 1, undecided, ..Tally::default() };
                    Results { findings: vec![unshrunk(failure)], ..Results::new(tally, started) }
                }))
            })
    }
}

/// Runs a subject once on a case, on this thread, as a property does.
pub(crate) fn verify(subject: &dyn Subject, case: &Case) -> Option<Finding> {
    evaluate(subject, case, Mode::Quick).failure().map(unshrunk)
}

/// Confirms and shrinks a failure too, as a fuzz target does.
pub(crate) fn verify_and_shrink(subject: &dyn Subject, case: &Case) -> Option<Finding> {
    let failure = confirmed(Mode::Quick, |mode| evaluate(subject, case, mode)).failure()?;
    let (judge, monitor) = (case.judge(), &Monitor::default());
    let harness =
        Harness { judge, constraints: subject.constraints(judge), subject, monitor, jobs: 1 };
    Some(conclude(&harness, failure, shrink::DEFAULT_TIME, &|_| {}))
}

fn unshrunk(failure: Failure) -> Finding {
    let hints = hints::hints(&failure, Vec::new(), Vec::new);
    Finding::new(failure, None, hints)
}

/// Shrinks and explains a failure, all within `time`.
fn conclude(
    harness: &Harness,
    failure: Failure,
    time: Duration,
    on_better: &(dyn Fn(&Failure) + Sync),
) -> Finding {
    if failure.flaky || time.is_zero() {
        return unshrunk(failure);
    }
    harness.monitor.until(Instant::now().checked_add(time), || {
        let Shrunk { failure, shrinking, seen } = shrink::shrink(harness, failure, time, on_better);
        let hints = hints::hints(&failure, seen, || hints::probe(harness));
        let explanation = explain(harness, &failure);
        Finding { explanation, ..Finding::new(failure, Some(shrinking), hints) }
    })
}
