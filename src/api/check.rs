//! Searches for an input on which a Rust function fails.

use std::marker::PhantomData;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::{Problem, Report, Solver};
use crate::engine::corpus::{self, CorpusError};
use crate::engine::oracle::{self, CaseResult};
use crate::engine::parallel::all_cores;
use crate::engine::plan::Plan;
use crate::engine::search::{Budget, search};
use crate::engine::{
    Failure, Harness, Monitor, Outcome, Subject, Tally, exhaustive, replay, shrink,
};
use crate::rules::Constraints;
use crate::watchdog::{self, lock};

const DEFAULT_CASES: u64 = 2_000;

/// Tries a solver on 2,000 cases and shrinks the first failure. [`Check`] has the settings.
///
/// ```
/// use gridfuzz::Barn;
///
/// let byte_sized = |barn: &Barn| barn.count().to_u64().unwrap() as u8;
/// let report = gridfuzz::check(byte_sized);
/// assert_eq!(report.findings()[0].kind(), gridfuzz::Kind::WrongAnswer);
/// ```
pub fn check<P: Problem>(solver: impl Solver<P> + Send + 'static) -> Report {
    Check::new().run(solver)
}

/// The settings of a search.
///
/// ```
/// use gridfuzz::{BuiltIn, Check, Maze};
///
/// Check::<Maze>::new().seed(7).cases(300).max_size(8).run(BuiltIn).assert_clean();
/// ```
#[derive(Clone, Debug)]
#[must_use = "a check does nothing until it is run"]
pub struct Check<P> {
    seed: u64,
    budget: Budget,
    jobs: usize,
    max_size: usize,
    with_corpus: bool,
    timeout: Duration,
    shrink_time: Duration,
    problem: PhantomData<P>,
}

impl<P: Problem> Default for Check<P> {
    fn default() -> Self {
        Self {
            seed: 1,
            budget: Budget::default(),
            jobs: all_cores(),
            max_size: usize::MAX,
            with_corpus: true,
            timeout: watchdog::DEFAULT_LIMIT,
            shrink_time: shrink::DEFAULT_TIME,
            problem: PhantomData,
        }
    }
}

impl<P: Problem> Check<P> {
    /// Seed 1, 2,000 cases, every core.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same seed gives the same cases and the same finding, on any number of jobs.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Ends the search after this many cases.
    pub fn cases(self, cases: u64) -> Self {
        Self { budget: Budget { cases: Some(cases), ..self.budget }, ..self }
    }

    /// Ends the search after this long. On its own, it lifts the default limit on cases.
    pub fn time(self, time: Duration) -> Self {
        Self { budget: Budget { time: Some(time), ..self.budget }, ..self }
    }

    /// How many threads call the solver at once; at least 1.
    pub fn jobs(self, jobs: usize) -> Self {
        Self { jobs: jobs.max(1), ..self }
    }

    /// Tries no board with a longer side, unless the judge has none so small.
    pub fn max_size(self, side: usize) -> Self {
        Self { max_size: side, ..self }
    }

    /// Leaves the built-in corpus out of the search.
    pub fn without_corpus(self) -> Self {
        Self { with_corpus: false, ..self }
    }

    /// A call that takes longer is a [`Kind::Timeout`](crate::Kind::Timeout) (default: ten seconds). It is not shrunk,
    /// and its thread runs on until the process ends, because Rust cannot stop a thread.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Constraints shrinking (default: ten seconds). Zero turns it off.
    pub fn shrink_time(self, shrink_time: Duration) -> Self {
        Self { shrink_time, ..self }
    }

    /// Searches the corpus, the boundaries and generated boards, and shrinks the first failure.
    ///
    /// # Panics
    /// If the crate was built with a corpus entry that is not valid.
    pub fn run(&self, solver: impl Solver<P> + Send + 'static) -> Report {
        let stored = self.with_corpus.then(|| corpus::built_in(P::JUDGE)).transpose();
        let stored = stored.unwrap_or_else(|error| panic!("the built-in corpus: {error}"));
        let (constraints, seed) = (self.constraints(&solver), self.seed);
        let mut budget = self.budget;
        if budget.time.is_none() {
            budget.cases.get_or_insert(DEFAULT_CASES);
        }
        self.find_and_shrink(solver, move |harness| {
            search(
                harness,
                &Plan::new(P::JUDGE, constraints, seed, stored.unwrap_or_default()),
                budget,
            )
        })
    }

    /// Tries every valid input, the smallest first, whatever the limits on cases and time.
    ///
    /// That is all of [`Barn`](crate::Barn), mazes of up to 16 cells, and
    /// [`Traverse`](crate::Traverse) up to 3×3, with the digits that jump off the board from a cell
    /// counted as one. The other judges have no boards so small, and get no case.
    pub fn run_exhaustive(&self, solver: impl Solver<P> + Send + 'static) -> Report {
        let shapes = exhaustive::shapes(P::JUDGE, &self.constraints(&solver), false);
        self.find_and_shrink(solver, move |harness| exhaustive::exhaust(harness, P::JUDGE, &shapes))
    }

    /// Runs every entry in the folder `corpus/<problem>`, without shrinking.
    ///
    /// # Errors
    /// If the folder has no entry, or one that is unreadable, invalid or half of a pair.
    pub fn replay(
        &self,
        corpus: impl AsRef<Path>,
        solver: impl Solver<P> + Send + 'static,
    ) -> Result<Report, CorpusError> {
        let folder = corpus.as_ref().join(P::name());
        let entries = corpus::load(P::JUDGE, &folder, &corpus::find(&folder)?)?;
        Ok(self.watched(solver, move |harness, _| {
            let (tally, results) =
                replay::replay(harness, &corpus::for_subject(entries, harness.subject));
            Report::new(&tally, results.into_iter().filter_map(CaseResult::failure))
        }))
    }

    fn constraints(&self, solver: &impl Solver<P>) -> Constraints<P::Board> {
        solver.subject().constraints(P::JUDGE).near(self.max_size)
    }

    fn find_and_shrink(
        &self,
        solver: impl Solver<P> + Send + 'static,
        find: impl FnOnce(&Harness<P::Board>) -> Outcome<P::Board> + Send + 'static,
    ) -> Report {
        let (constraints, shrink_time) = (self.constraints(&solver), self.shrink_time);
        self.watched(solver, move |harness, so_far| {
            let Outcome { tally, failure } = find(harness);
            let keep =
                |failure: &Failure<_>| *lock(so_far) = Some(Report::new(&tally, [failure.clone()]));
            let shrunk = failure
                .inspect(keep)
                .map(|failure| shrink::shrink(harness, failure, constraints, shrink_time, &keep));
            Report::new(&tally, shrunk)
        })
    }

    /// `run` may keep its best report so far, which outranks a hang on the way to a smaller one.
    fn watched(
        &self,
        solver: impl Solver<P> + Send + 'static,
        run: impl FnOnce(&Harness<P::Board>, &Mutex<Option<Report>>) -> Report + Send + 'static,
    ) -> Report {
        let (jobs, is_built_in) = (self.jobs, solver.subject().is_built_in());
        let outside = Arc::new((Monitor::default(), Mutex::new(None)));
        let inside = Arc::clone(&outside);
        let result = watchdog::run(self.timeout, move || {
            let (monitor, so_far) = &*inside;
            run(&Harness { subject: &solver.subject(), monitor, jobs }, so_far)
        });
        let (monitor, so_far) = &*outside;
        monitor.stop();
        result.unwrap_or_else(|input| {
            lock(so_far).take().unwrap_or_else(|| {
                let tally = Tally { cases: monitor.cases() + 1, ..Tally::default() };
                Report::new(&tally, [oracle::hang(P::JUDGE, input, self.timeout, is_built_in)])
            })
        })
    }
}
