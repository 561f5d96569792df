//! The engine behind one trait object, for a caller that learns the rules only from a judge file.

use std::convert::Infallible;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::run::{Results, Run, SearchSettings};
use super::suite::TestSet;
use super::tally::Tally;
use super::{exhaustive, seeded, suite};
use crate::board::{Answer, Grid, Shape};
use crate::corpus::TestData;
use crate::execute::Monitor;
use crate::execute::parallel::in_order;
use crate::finding::Finding;
use crate::finding::picture::{Paths, Picture};
use crate::generate::fuzzer_input;
use crate::generate::plan::Plan;
use crate::judge::{Case, Judge, ParseError};
use crate::oracle::by_reference::{TextReference, TextSolver};
use crate::oracle::by_rules::CaseResult;
use crate::oracle::{by_reference, by_rules};
use crate::rules::{Algorithm, ExactCounter, RulesName};
use crate::watchdog;
use crate::watchdog::DEFAULT_LIMIT;

pub(crate) fn engine(_: &Judge) -> &'static dyn Engine {
    &With
}

pub(crate) enum Task {
    Search(SearchSettings),
    Exhaust,
    /// Test data and its folder, or else the built-in corpus.
    Replay(Option<(PathBuf, TestData)>),
    Input(Vec<u8>),
    Artifact(Vec<u8>),
}

/// Which of the built-in solvers answers.
pub(crate) enum Counter<'a> {
    By(Algorithm),
    /// Also past the promise, with progress.
    Exact(ExactCounter, &'a Monitor),
}

/// An input and its answer, as a corpus holds them.
pub(crate) struct Pair {
    pub(crate) input: String,
    pub(crate) answer: String,
}

impl Pair {
    /// A generated case with the reference's answer, or `None` if that is out of its reach.
    pub(crate) fn answered(case: &Case, reference: Option<&TextReference>) -> Result<Option<Self>> {
        let input = case.text();
        if let Some(reference) = reference {
            return match reference.answer(case) {
                Ok(answer) => Ok(Some(Self { input, answer: answer.to_string() })),
                Err(CaseResult::Failed(failure)) => {
                    Err(Finding::new(*failure, None, Vec::new()).into())
                }
                Err(CaseResult::Stopped) => bail!(suite::INTERRUPTED),
                Err(_) => Ok(None),
            };
        }
        let answer = case.answer(Algorithm::Reference);
        ensure!(
            !case.breaks_promise(&answer),
            "gridfuzz itself is at fault: it took this board, which is past the promise, for a valid one:\n{input}"
        );
        Ok(Some(Self { input, answer: case.answer_text(&answer) }))
    }
}

/// Where test data is written, a user's reference that fails is an error, which is a [`Finding`].
pub(crate) trait Engine {
    /// Tests a solver; `None` is the built-in one.
    fn test(
        &self,
        run: &Run,
        solver: Option<Arc<dyn TextSolver>>,
        reference: Option<&TextReference>,
        task: Task,
    ) -> Result<Results>;
    /// The shapes that [`Task::Exhaust`] covers.
    fn exhaustive_shapes(&self, judge: &Arc<Judge>, max_size: usize, is_costly: bool)
    -> Vec<Shape>;
    fn validate(&self, judge: &Arc<Judge>, input: &[u8], strict: bool) -> Result<(), ParseError>;
    /// Whether an input is valid, or would be but for the promise.
    fn can_read(&self, judge: &Arc<Judge>, input: &[u8]) -> bool;
    fn solve(&self, judge: &Arc<Judge>, input: &[u8], counter: Counter) -> Result<String>;
    /// An artifact is drawn even if the optimized solver hangs on it.
    fn show(
        &self,
        judge: &Arc<Judge>,
        input: Vec<u8>,
        is_artifact: bool,
    ) -> Result<(Pair, Vec<Picture>), ParseError>;
    /// Hands `write` the first cases of a search, each with its number. Those that are out of the
    /// reference's reach are left out.
    fn generate(
        &self,
        run: &Run,
        reference: Option<&TextReference>,
        seed: u64,
        count: u64,
        write: &(dyn Fn(u64, Pair) -> Result<()> + Sync),
    ) -> Result<Tally>;
    fn suite(
        &self,
        run: &Run,
        reference: Option<&TextReference>,
        seed: u64,
        count: usize,
        wrong: &[Arc<dyn TextSolver>],
    ) -> Result<TestSet>;
}

struct With;

impl Engine for With {
    fn test(
        &self,
        run: &Run,
        solver: Option<Arc<dyn TextSolver>>,
        reference: Option<&TextReference>,
        task: Task,
    ) -> Result<Results> {
        let subject = by_reference::subject(solver, reference);
        Ok(match task {
            Task::Search(search) => run.search(subject, search)?,
            Task::Exhaust => run.exhaust(subject),
            Task::Replay(stored) => run.replay(subject, stored)?,
            Task::Input(text) => run.try_case(subject, move |judge, constraints| {
                judge.parse_within(constraints, &text)
            })?,
            Task::Artifact(bytes) => run.try_case(subject, move |judge, constraints| {
                Ok::<_, Infallible>(fuzzer_input::case(judge, constraints, &bytes))
            })?,
        })
    }

    fn exhaustive_shapes(
        &self,
        judge: &Arc<Judge>,
        max_size: usize,
        is_costly: bool,
    ) -> Vec<Shape> {
        exhaustive::shapes(judge, &judge.constraints.near(max_size), is_costly)
    }

    fn validate(&self, judge: &Arc<Judge>, input: &[u8], strict: bool) -> Result<(), ParseError> {
        if strict { judge.parse_strictly(input) } else { judge.parse(input) }.map(drop)
    }

    fn can_read(&self, judge: &Arc<Judge>, input: &[u8]) -> bool {
        judge.parse_within(&judge.constraints.without_promise(), input).is_ok()
    }

    fn solve(&self, judge: &Arc<Judge>, input: &[u8], counter: Counter) -> Result<String> {
        ensure!(
            judge.has_rules(),
            "{} has no rules, so no built-in solver can answer; run your reference on it",
            judge.name
        );
        let answer: Answer = match counter {
            Counter::By(algorithm) => judge.parse(input)?.answer(algorithm),
            Counter::Exact(counter, monitor) => {
                let case = judge.parse_within(&judge.constraints.without_promise(), input)?;
                let line = |board: &Grid| {
                    Ok(match judge.constraints.rules_name {
                        RulesName::Maze => judge.line(
                            counter.count_with_progress(&board.into(), &mut |share| {
                                monitor.advance(0, share)
                            })?,
                            || false,
                        ),
                        _ => judge.answer(board, Algorithm::Optimized).expect("it has rules"),
                    })
                };
                case.boards().iter().map(line).collect::<Result<_>>()?
            }
        };
        Ok(answer.to_string())
    }

    fn show(
        &self,
        judge: &Arc<Judge>,
        input: Vec<u8>,
        is_artifact: bool,
    ) -> Result<(Pair, Vec<Picture>), ParseError> {
        let case: Case =
            if is_artifact { in_artifact(judge, input) } else { judge.parse(&input)? };
        Ok((
            Pair {
                input: case.text(),
                answer: case.answer_text(&case.answer(Algorithm::QuickReference)),
            },
            Picture::of(&case, Paths::First),
        ))
    }

    fn generate(
        &self,
        run: &Run,
        reference: Option<&TextReference>,
        seed: u64,
        count: u64,
        write: &(dyn Fn(u64, Pair) -> Result<()> + Sync),
    ) -> Result<Tally> {
        let plan =
            Plan::new(&run.judge, run.judge.constraints.near(run.max_size), seed, Vec::new());
        let mut gate = seeded::Gate::new(&plan, None);
        let cases = gate.cases(&plan, &run.monitor);
        let answer = |case: Case| {
            let pair = Pair::answered(&case, reference);
            let result = match pair {
                Ok(None) if !run.monitor.is_stopped() => CaseResult::OutOfReach,
                Ok(Some(_)) => CaseResult::Passed(Answer::default()),
                _ => CaseResult::Stopped,
            };

            (case, pair, result)
        };
        let (mut tally, mut outcome, mut undecided_in_a_row) = (Tally::default(), Ok(()), 0);
        in_order(run.jobs, cases, answer, |(case, pair, result)| {
            tally.record(&case, &result);
            let written = tally.decided();
            undecided_in_a_row = if matches!(pair, Ok(None)) { undecided_in_a_row + 1 } else { 0 };
            if !(pair.is_err() && run.monitor.is_stopped()) {
                outcome = pair.and_then(|pair| pair.map_or(Ok(()), |pair| write(written, pair)));
            }
            run.monitor.advance(written, written as f64 / count as f64);
            if outcome.is_ok() && written < count && undecided_in_a_row < seeded::SKIPS_TO_GIVE_UP {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        outcome.map(|()| Tally {
            ran_out: gate.ran_out().filter(|_| tally.decided() < count),
            ..tally
        })
    }

    fn suite(
        &self,
        run: &Run,
        reference: Option<&TextReference>,
        seed: u64,
        count: usize,
        wrong: &[Arc<dyn TextSolver>],
    ) -> Result<TestSet> {
        suite::build(run, reference, seed, count, wrong)
    }
}

fn in_artifact(judge: &Arc<Judge>, bytes: Vec<u8>) -> Case {
    let (reading, constraints) = (Arc::clone(judge), judge.constraints.without_promise());
    let read = move || {
        reading
            .parse_within(&constraints, &bytes)
            .unwrap_or_else(|_| fuzzer_input::case(&reading, &constraints, &bytes))
    };
    watchdog::run(DEFAULT_LIMIT, read)
        .unwrap_or_else(|input| by_rules::hang(judge, input, DEFAULT_LIMIT, true).case)
}
