//! The seeded search for a failing case.
//!
//! Threads generate and examine batches side by side, but drop repeats and report in the plan's
//! order. So a seed gives the same cases and the same first failure on any number of threads.

use std::ops::{ControlFlow, Range};
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::oracle::{confirmed, examine};
use super::parallel::{Turnstile, in_order};
use super::plan::Plan;
use super::seen::{Seen, fingerprint};
use super::{Bench, Outcome};
use crate::problems::{Case, Rules};

const LARGEST_BATCH: u64 = 256;
/// So many repeats in a row mean that narrow bounds have no new case left.
const REPEATS_TO_GIVE_UP: u32 = 50_000;

/// A search ends at whichever limit comes first.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Budget {
    pub(crate) cases: Option<u64>,
    pub(crate) time: Option<Duration>,
}

impl Budget {
    fn share_spent(self, cases: u64, started: Instant) -> f64 {
        let of_cases = self.cases.map_or(0.0, |limit| cases as f64 / limit as f64);
        of_cases.max(self.time.map_or(0.0, |limit| started.elapsed().div_duration_f64(limit)))
    }
}

pub(crate) fn search<R: Rules>(bench: &Bench<R>, plan: &Plan<R>, budget: Budget) -> Outcome<R> {
    let started = Instant::now();
    // Set once a failure is final, so that the threads ahead of it stop.
    let failed = AtomicBool::new(false);
    let out_of_time = || budget.time.is_some_and(|time| started.elapsed() >= time);
    let is_over = || failed.load(Relaxed) || bench.monitor.is_stopped() || out_of_time();
    let gate = Turnstile::new(Gate::new(budget.cases));

    let run_batch = |(number, indices): (usize, Range<u64>)| {
        // Even a batch whose generator panics must pass the gate, or the others would wait for ever.
        let drafts = panic::catch_unwind(AssertUnwindSafe(|| {
            indices.map(|index| draft(plan, index)).collect()
        }));
        let admitted =
            gate.pass(number, |gate| drafts.map(|drafts| (gate.admit(drafts), gate.is_closed())));
        let (cases, is_last) = admitted.unwrap_or_else(|panic| panic::resume_unwind(panic));
        let mut stretch = Outcome::new();
        let _ = cases.iter().try_for_each(|case| {
            stretch.record(case, confirmed(|| examine(bench.subject, case)))?;
            if is_over() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        (stretch, is_last)
    };

    let mut outcome = Outcome::new();
    let batches = batches(if bench.subject.is_costly() { 1 } else { LARGEST_BATCH }).enumerate();
    // Even the shortest time tries one case: a run that tried none would look like a pass.
    let batches = batches.take_while(|&(number, _)| number == 0 || !is_over());
    in_order(bench.jobs, batches, run_batch, |(stretch, is_last)| {
        let flow = outcome.append(stretch);
        bench
            .monitor
            .advance(outcome.tally.cases, budget.share_spent(outcome.tally.cases, started));
        failed.store(flow.is_break(), Relaxed);
        if is_last { ControlFlow::Break(()) } else { flow }
    });
    outcome
}

/// The first `count` distinct cases of a plan, which are those that a search would try.
pub(crate) fn cases<R: Rules>(plan: &Plan<R>, count: u64) -> impl Iterator<Item = Case<R>> {
    let mut gate = Gate::new(Some(count));
    (0..)
        .map_while(move |index| (!gate.is_closed()).then(|| gate.admit(vec![draft(plan, index)])))
        .flatten()
}

fn draft<R: Rules>(plan: &Plan<R>, index: u64) -> (u64, Case<R>) {
    let case = plan.case(index);
    (fingerprint(&case), case)
}

/// Batches start small, so that a blunt fault is met at once, and grow to save on locking.
fn batches(largest: u64) -> impl Iterator<Item = Range<u64>> {
    std::iter::successors(Some(0..1), move |last| {
        Some(last.end..last.end + (last.end / 16).clamp(1, largest))
    })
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
