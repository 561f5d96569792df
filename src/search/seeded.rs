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

use super::keep_going;
use super::keep_going::Known;
use super::log::Outcome;
use super::tally::Tally;
use crate::execute::Monitor;
use crate::execute::parallel::{Turnstile, in_order};
use crate::finding::Harness;
use crate::generate::enumerate::valid_inputs;
use crate::generate::fingerprint::{Seen, fingerprint};
use crate::generate::plan::Plan;
use crate::judge::Case;
use crate::oracle::by_rules::{Likely, evaluate, evaluate_against, likely_answer};
use crate::watchdog;
use crate::watchdog::STACK_BYTES;

/// In process, a run costs less than choosing its board does. So only this many cases follow the
/// plan, and the rest are random.
const PLANNED_IN_PROCESS: usize = 5_000;
/// How many cases are chosen and answered ahead while a program runs.
const CHOSEN_AHEAD: usize = 32;
/// Repeats in a row with so many cells between them mean that narrow bounds have no new case left.
const REPEATED_CELLS_TO_GIVE_UP: usize = 10_000_000;
/// Drawing even the smallest board costs as much as so many cells.
const LEAST_CELLS: usize = 200;
/// So many skipped boards in a row mean that no board is left on which a solver is quick enough.
pub(crate) const SKIPS_TO_GIVE_UP: u64 = 2_000;

/// What the rare faults of the power benchmark need.
pub(crate) const THOROUGH_CASES: u64 = 5_000;

/// A search ends at whichever limit comes first.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Budget {
    pub(crate) cases: Option<u64>,
    pub(crate) time: Option<Duration>,
}

impl Budget {
    /// As thorough as a person will wait for.
    pub(crate) const FOR_A_PROGRAM: Self =
        Self { cases: Some(THOROUGH_CASES), time: Some(Duration::from_secs(20)) };

    fn share_spent(self, cases: u64, started: Instant) -> f64 {
        let of_cases = self.cases.map_or(0.0, |limit| cases as f64 / limit as f64);
        of_cases.max(self.time.map_or(0.0, |limit| started.elapsed().div_duration_f64(limit)))
    }
}

/// Goes on from `outcome`, which may hold the cases of an earlier stage.
pub(crate) fn search(
    harness: &Harness,
    plan: &Plan,
    budget: Budget,
    mut outcome: Outcome,
) -> Outcome {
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
    // A skipped board is not among the cases, so then only the results can say when they are enough.
    let may_skip = keeps_going && harness.subject.is_costly();
    let gate = Turnstile::new(Gate::new(plan, budget.cases.filter(|_| !may_skip)));
    let mut skips_in_a_row = 0;

    let run_batch = |(number, batch): (usize, Batch)| {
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

        let likeness =
            cases.first().filter(|_| may_skip).map(|(case, _)| keep_going::likeness(case));
        let _ = cases.iter().try_for_each(|(case, likely)| {
            let result = known.run(likeness, |mode| match likely {
                Some(likely) => evaluate_against(harness.subject, case, likely.clone(), mode),
                None => evaluate(harness.subject, case, mode),
            });

            stretch.record(case, result)?;
            if is_over() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        (stretch, likeness, is_last)
    };

    let mut run = |batches: &mut (dyn Iterator<Item = Batch> + Send)| {
        // Even the shortest time tries one case: a run that tried none would look like a pass.
        let batches = batches.enumerate().take_while(|&(number, _)| number == 0 || !is_over());
        in_order(harness.jobs, batches, run_batch, |(mut stretch, likeness, is_last)| {
            if likeness.is_some_and(|likeness| !known.counts(likeness, &stretch)) {
                (stretch.tally, stretch.failures) =
                    (Tally { passed_over: 1, ..Tally::default() }, Vec::new());
                skips_in_a_row += 1;
            } else if stretch.tally.cases > 0 {
                skips_in_a_row = 0;
            }
            let flow = outcome.append(stretch);
            known.update(&outcome.failures);
            let cases = outcome.tally.cases - earlier_cases;
            harness.monitor.advance(cases, budget.share_spent(cases, started));
            failed.store(flow.is_break(), Relaxed);
            let is_spent = budget.cases == Some(cases) || skips_in_a_row == SKIPS_TO_GIVE_UP;
            if is_last || is_spent { ControlFlow::Break(()) } else { flow }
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
            let inherit_watch = watchdog::inheritance();
            let choose = move || {
                inherit_watch();
                planned.try_for_each(|batch| ahead.send(batch)).is_ok()
            };
            thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, choose)
                .expect("a search needs a thread");
            run(&mut chosen.into_iter());
        });
    } else {
        let size = plan.batch_size();
        let random = (0..).map(|number| Batch::Random(number * size..(number + 1) * size));
        let planned = plan.cases().take(PLANNED_IN_PROCESS);
        run(&mut planned.map(|case| Batch::Planned(case, None)).chain(random));
    }
    outcome.tally.ran_out = gate.into_inner().ran_out().filter(|_| outcome.flow().is_continue());
    outcome
}

enum Batch {
    /// With its answer, if that was worked out while a program ran.
    Planned(Case, Option<Likely>),
    /// The indices of random cases, which the thread that takes the batch draws.
    Random(Range<u64>),
}

/// A case with its fingerprint and its cells, which are worked out before the gate's lock is taken.
type Draft<C> = (u64, usize, C);

fn draft<T>(case: Case, with: T) -> Draft<(Case, T)> {
    (fingerprint(&case), case.boards().iter().map(|board| board.shape.cells()).sum(), (case, with))
}

/// Lets each case through once, up to the budget.
pub(crate) struct Gate {
    seen: Seen,
    admitted: u64,
    budget: Option<u64>,
    valid_inputs: Option<u64>,
    repeated_cells: usize,
}

impl Gate {
    pub(crate) fn new(plan: &Plan, budget: Option<u64>) -> Self {
        let valid_inputs = valid_inputs(&plan.judge, &plan.constraints);
        Self { seen: Seen::new(), admitted: 0, budget, valid_inputs, repeated_cells: 0 }
    }

    /// The distinct cases of a plan, which are those that a program would get.
    pub(crate) fn cases(&mut self, plan: &Plan, monitor: &Monitor) -> impl Iterator<Item = Case> {
        let mut cases = plan.cases();
        let next = move || {
            let case = (!self.is_closed() && !monitor.is_stopped()).then(|| cases.next())??;
            Some(self.admit(vec![draft(case, ())]))
        };
        std::iter::from_fn(next).flatten().map(|(case, ())| case)
    }

    /// Says so if there is no new case left.
    pub(crate) fn ran_out(&self) -> Option<String> {
        let inputs =
            format!("{} valid input{}", self.admitted, if self.admitted == 1 { "" } else { "s" });
        if self.valid_inputs == Some(self.admitted) {
            return Some(format!("these bounds allow only {inputs}"));
        }
        (self.repeated_cells >= REPEATED_CELLS_TO_GIVE_UP).then(|| {
            format!("these bounds are narrow: after {inputs}, the generators drew only repeats")
        })
    }

    fn is_closed(&self) -> bool {
        [self.budget, self.valid_inputs].contains(&Some(self.admitted))
            || self.repeated_cells >= REPEATED_CELLS_TO_GIVE_UP
    }

    fn admit<C>(&mut self, drafts: Vec<Draft<C>>) -> Vec<C> {
        let mut admitted = Vec::with_capacity(drafts.len());
        for (fingerprint, cells, case) in drafts {
            if self.is_closed() {
                break;
            }
            if self.seen.insert(fingerprint) {
                admitted.push(case);
                self.admitted += 1;
                self.repeated_cells = 0;
            } else {
                self.repeated_cells += cells.max(LEAST_CELLS);
            }
        }
        admitted
    }
}
