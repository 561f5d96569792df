//! The seeded search for a failing case.
//!
//! Threads generate and evaluate batches side by side, but drop repeats and report in the plan's
//! order. So a seed gives the same cases and the same first failure on any number of threads.

use std::ops::{ControlFlow, Range};
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use super::known::Known;
use super::oracle::{Likely, evaluate, evaluate_against, likely_answer};
use super::parallel::{Turnstile, in_order};
use super::plan::Plan;
use super::seen::{Seen, fingerprint};
use super::{Harness, Outcome};
use crate::judge::Case;
use crate::rules::Board;

/// In process, a run costs less than choosing its board does. So only this many cases follow the
/// plan, and the rest are random.
const PLANNED_IN_PROCESS: usize = 5_000;
/// How many cases are chosen and answered ahead while a program runs.
const CHOSEN_AHEAD: usize = 32;
/// So many repeats in a row mean that narrow bounds have no new case left.
const REPEATS_TO_GIVE_UP: u32 = 50_000;

/// So many skipped boards in a row mean that no board is left on which a solver is quick enough.
pub(super) const SKIPS_TO_GIVE_UP: u64 = 2_000;

/// What the rare faults of the power benchmark need.
#[cfg(feature = "cli")]
pub(crate) const THOROUGH_CASES: u64 = 5_000;

/// A search ends at whichever limit comes first.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Budget {
    pub(crate) cases: Option<u64>,
    pub(crate) time: Option<Duration>,
}

impl Budget {
    /// As thorough as a person will wait for.
    #[cfg(feature = "cli")]
    pub(crate) const FOR_A_PROGRAM: Self =
        Self { cases: Some(THOROUGH_CASES), time: Some(Duration::from_secs(20)) };

    fn share_spent(self, cases: u64, started: Instant) -> f64 {
        let of_cases = self.cases.map_or(0.0, |limit| cases as f64 / limit as f64);
        of_cases.max(self.time.map_or(0.0, |limit| started.elapsed().div_duration_f64(limit)))
    }
}

/// Goes on from `outcome`, which may hold the cases of an earlier stage.
pub(crate) fn search<B: Board>(
    harness: &Harness<B>,
    plan: &Plan<B>,
    budget: Budget,
    mut outcome: Outcome<B>,
) -> Outcome<B> {
    if outcome.flow().is_break() {
        return outcome;
    }
    let (started, earlier_cases, keeps_going) =
        (Instant::now(), outcome.tally.cases, outcome.keeps_going);
    let known = Known::default();
    known.update(&outcome.failures);
    // Set once a failure is final, so that the threads ahead of it stop.
    let failed = AtomicBool::new(false);
    let out_of_time = || budget.time.is_some_and(|time| started.elapsed() >= time);
    let is_over = || failed.load(Relaxed) || harness.monitor.is_stopped() || out_of_time();
    let gate = Turnstile::new(Gate::new(budget.cases));

    let run_batch = |(number, batch): (usize, Batch<B>)| {
        let mut stretch = Outcome::keeping_going(keeps_going);
        // Even a batch whose generator panics must pass the gate, or the others would wait for ever.
        let drafts = panic::catch_unwind(AssertUnwindSafe(|| match batch {
            Batch::Planned(case, likely) => vec![draft(case, likely)],
            Batch::Random(indices) => {
                indices.map(|index| draft(plan.random_case(index), None)).collect()
            }
        }));
        let admitted =
            gate.pass(number, |gate| drafts.map(|drafts| (gate.admit(drafts), gate.is_closed())));
        let (cases, is_last) = admitted.unwrap_or_else(|panic| panic::resume_unwind(panic));

        let _ = cases.iter().try_for_each(|(case, likely)| {
            let result = known.run(case, |mode| match likely {
                Some(likely) => evaluate_against(harness.subject, case, likely.clone(), mode),
                None => evaluate(harness.subject, case, mode),
            });

            stretch.record(case, result)?;
            if is_over() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        (stretch, is_last)
    };

    let mut run = |batches: &mut (dyn Iterator<Item = Batch<B>> + Send)| {
        // Even the shortest time tries one case: a run that tried none would look like a pass.
        let batches = batches.enumerate().take_while(|&(number, _)| number == 0 || !is_over());
        in_order(harness.jobs, batches, run_batch, |(stretch, is_last)| {
            let flow = outcome.append(stretch);
            known.update(&outcome.failures);
            let cases = outcome.tally.cases - earlier_cases;
            harness.monitor.advance(cases, budget.share_spent(cases, started));
            failed.store(flow.is_break(), Relaxed);
            if is_last { ControlFlow::Break(()) } else { flow }
        });
    };
    if harness.subject.is_costly() {
        let mut planned = plan.cases().map(|case| {
            // A user's reference is as slow as the subject, so it runs on all jobs.
            let is_ours = harness.subject.reference().is_none();
            let likely = is_ours.then(|| likely_answer(harness.subject, &case));
            Batch::Planned(case, likely)
        });
        thread::scope(|scope| {
            let (ahead, chosen) = mpsc::sync_channel(CHOSEN_AHEAD);
            scope.spawn(move || planned.try_for_each(|batch| ahead.send(batch)).is_ok());
            run(&mut chosen.into_iter());
        });
    } else {
        let size = plan.batch_size();
        let random = (0..).map(|number| Batch::Random(number * size..(number + 1) * size));
        let planned = plan.cases().take(PLANNED_IN_PROCESS);
        run(&mut planned.map(|case| Batch::Planned(case, None)).chain(random));
    }
    outcome
}

enum Batch<B: Board> {
    /// With its answer, if that was worked out while a program ran.
    Planned(Case<B>, Option<Likely<B>>),
    /// The indices of random cases, which the thread that takes the batch draws.
    Random(Range<u64>),
}

/// The distinct cases of a plan, which are those that a program would get.
#[cfg(feature = "cli")]
pub(super) fn cases<B: Board>(plan: &Plan<B>) -> impl Iterator<Item = Case<B>> {
    let mut gate = Gate::new(None);
    plan.cases()
        .map_while(move |case| {
            (!gate.is_closed()).then(|| gate.admit(vec![(fingerprint(&case), case)]))
        })
        .flatten()
}

fn draft<B: Board, T>(case: Case<B>, with: T) -> (u64, (Case<B>, T)) {
    (fingerprint(&case), (case, with))
}

/// Lets each case through once, up to the budget.
struct Gate {
    seen: Seen,
    cases_left: u64,
    repeats: u32,
}

impl Gate {
    fn new(cases: Option<u64>) -> Self {
        Self { seen: Seen::new(), cases_left: cases.unwrap_or(u64::MAX), repeats: 0 }
    }

    fn is_closed(&self) -> bool {
        self.cases_left == 0 || self.repeats == REPEATS_TO_GIVE_UP
    }

    fn admit<C>(&mut self, drafts: Vec<(u64, C)>) -> Vec<C> {
        let mut admitted = Vec::with_capacity(drafts.len());
        for (fingerprint, case) in drafts {
            if self.is_closed() {
                break;
            }
            if self.seen.insert(fingerprint) {
                admitted.push(case);
                self.cases_left -= 1;
                self.repeats = 0;
            } else {
                self.repeats += 1;
            }
        }
        admitted
    }
}
