//! `check`: search for a failing board.

use std::process::ExitCode;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::{bounds_up_to, random_seed, shrink};
use crate::board::Shape;
use crate::cli::judges::{AnyJudge, with_judge};
use crate::cli::report::{Reporter, Summary};
use crate::cli::signals::interruptible;
use crate::cli::solver::PreparedSolver;
use crate::cli::{args, warn};
use crate::engine::plan::Plan;
use crate::engine::search::{Budget, search};
use crate::engine::{Monitor, Outcome, corpus, exhaustive};
use crate::judge::Judge;
use crate::rules::{Board, Explain};

const BUILT_IN_BUDGET: Budget = Budget { cases: None, time: Some(Duration::from_secs(2)) };
pub(super) const PROGRAM_BUDGET: Budget =
    Budget { cases: Some(5_000), time: Some(Duration::from_secs(20)) };

pub(super) fn run(args: &args::Check) -> Result<ExitCode> {
    Reporter::run("check", &args.solver, &args.output, |reporter| check_each(args, reporter))
}

fn check_each(args: &args::Check, reporter: &mut Reporter) -> Result<()> {
    let problems = match args.problem {
        Some(problem) => vec![problem],
        None if args.solver.spec()?.is_some() => {
            bail!("name the problem that the solver is for; `gridfuzz list` shows them")
        }
        None => AnyJudge::originals(),
    };
    let (seed, monitor) = (args.seed.unwrap_or_else(random_seed), interruptible()?);
    problems.into_iter().try_for_each(|problem| {
        reporter.add(problem.name(), || {
            with_judge!(problem, |judge| check(judge, args, seed, &monitor))
        })
    })
}

fn check<B: Explain>(
    judge: &'static Judge<B>,
    args: &args::Check,
    seed: u64,
    monitor: &Arc<Monitor>,
) -> Result<Summary> {
    let constraints = bounds_up_to(judge, args.max_size)?;
    let solver = PreparedSolver::prepare(
        judge,
        args.solver.spec()?.as_ref(),
        &args.solver.running,
        monitor,
    )?;
    let constraints = solver.constraints(constraints);
    let mut summary = Summary::default();
    let started = Instant::now();
    let Outcome { tally, failure } = if args.exhaustive {
        let shapes = exhaustive::shapes(judge, &constraints, solver.is_program());
        if shapes.is_empty() {
            bail!("even the smallest {} boards are too many to try them all", judge.name);
        }
        if args.max_size.is_some_and(|side| side < judge.constraints.max_side)
            && shapes == exhaustive::shapes(judge, &judge.constraints, solver.is_program())
        {
            warn(
                "this --max-size has no effect: --exhaustive stops below it anyway; leave it out, or search without --exhaustive",
            );
        }
        summary.scope = Some(scope(judge, &shapes));
        solver.stage(judge.name, |harness| exhaustive::exhaust(harness, judge, &shapes))?
    } else {
        let budget = match (args.cases, args.time) {
            (None, None) if solver.is_program() => PROGRAM_BUDGET,
            (None, None) => BUILT_IN_BUDGET,
            (cases, time) => Budget { cases, time },
        };
        summary.seed = Some(seed);
        let stored = (!args.no_corpus).then(|| corpus::built_in(judge)).transpose();
        let stored = stored.context("the built-in corpus")?.unwrap_or_default();
        solver.stage(judge.name, |harness| {
            search(harness, &Plan::new(judge, constraints, seed, stored), budget)
        })?
    };
    (summary.tally, summary.elapsed) = (tally, started.elapsed());
    summary.findings.extend(
        failure
            .map(|failure| shrink::conclude(&solver, failure, constraints, &args.after_finding))
            .transpose()?,
    );
    summary.notes.extend(solver.notes());
    Ok(summary)
}

/// Says exactly what an exhaustive check of `shapes`, the smallest first, covers.
fn scope<B: Board>(judge: &Judge<B>, shapes: &[Shape]) -> String {
    let names: Vec<String> = shapes.iter().map(Shape::to_string).collect();
    let sizes = match shapes == judge.constraints.shapes() {
        true => format!("every size, up to {}", judge.constraints.largest()),
        false => format!("size {}", names.join(", ")),
    };
    format!(
        "every valid input of {sizes}{}",
        judge.classes().map(|classes| format!("; {classes}")).unwrap_or_default()
    )
}
