//! `shrink` and `triage`, and what every command does with a failure.

use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail};
use clap::ValueEnum;

use super::Input;
use crate::cli::judges::{self, AnyJudge, with_judge};
use crate::cli::report::{Finding, Reporter, Summary};
use crate::cli::signals::interruptible;
use crate::cli::solver::{PreparedSolver, quote_path};
use crate::cli::{args, warn};
use crate::engine::oracle::{self, confirmed, evaluate};
use crate::engine::save::save;
use crate::engine::{Failure, Kind, Outcome, Tally, fuzzer_input, hints, shrink};
use crate::judge::{Case, Judge};
use crate::rules::{Constraints, Explain};
use crate::watchdog;

pub(super) fn run<B: Explain>(judge: &'static Judge<B>, args: &args::Shrink) -> Result<ExitCode> {
    Reporter::run("shrink", &args.one_case.solver, &args.one_case.output, |reporter| {
        let input = Input::read(Some(&args.file))?;
        let case =
            input.located(judge.parse_within(&bounds_for(judge, &args.one_case)?, &input.bytes))?;
        reporter.add(judge.name, || try_case(judge, move || case, &args.one_case))
    })
}

/// Only a program may rely on the promise.
fn bounds_for<B: Explain>(judge: &Judge<B>, one_case: &args::OneCase) -> Result<Constraints<B>> {
    Ok(if one_case.solver.spec()?.is_some() {
        judge.constraints
    } else {
        judge.constraints.without_promise()
    })
}

pub(super) fn triage(args: &args::Triage) -> Result<ExitCode> {
    Reporter::run("shrink", &args.one_case.solver, &args.one_case.output, |reporter| {
        try_artifact(args, reporter)
    })
}

fn try_artifact(args: &args::Triage, reporter: &mut Reporter) -> Result<()> {
    let artifact = Input::read(Some(&args.file))?;
    if args.target == "parse" {
        if args.one_case.solver.spec()?.is_some() {
            bail!("the parse target tests only the built-in solvers");
        }
        let mut parsed = false;
        for problem in judges::ALL {
            with_judge!(problem, |judge| if let Ok(case) =
                judge.parse_within(&judge.constraints.without_promise(), &artifact.bytes)
            {
                parsed = true;
                reporter.add(judge.name, || try_case(judge, move || case, &args.one_case))?;
            });
        }
        if !parsed {
            bail!(
                "{} is no valid input for any problem, so there is no board to shrink",
                artifact.name
            );
        }
    } else {
        let unknown =
            |_| anyhow!("there is no fuzz target {:?}: name a problem, or `parse`", args.target);
        let problem = AnyJudge::from_str(&args.target, false).map_err(unknown)?;
        reporter.add(problem.name(), || {
            with_judge!(problem, |judge| {
                let constraints = bounds_for(judge, &args.one_case)?;
                try_case(
                    judge,
                    move || fuzzer_input::case(judge, &constraints, &artifact.bytes),
                    &args.one_case,
                )
            })
        })?;
    }
    Ok(())
}

/// Reading an artifact may consult the built-in solver, so that too happens under the watchdog.
fn try_case<B: Explain>(
    judge: &'static Judge<B>,
    read: impl FnOnce() -> Case<B> + Send + 'static,
    args::OneCase { solver, after_finding, .. }: &args::OneCase,
) -> Result<Summary> {
    let limit = solver
        .running
        .timeout
        .filter(|_| matches!(solver.spec(), Ok(None)))
        .unwrap_or(watchdog::DEFAULT_LIMIT);
    let solver = Arc::new(PreparedSolver::prepare(
        judge,
        solver.spec()?.as_ref(),
        &solver.running,
        &interruptible()?,
    )?);
    let (watched, watched_after) = (Arc::clone(&solver), after_finding.clone());
    watchdog::run(limit, move || run_and_shrink(&read(), &watched, &watched_after)).unwrap_or_else(
        |input| {
            let failure = oracle::hang(judge, input, limit, !solver.is_program());
            let unshrunk =
                args::AfterFinding { shrink_time: Some(Duration::ZERO), ..after_finding.clone() };
            Ok(Summary {
                tally: Tally { cases: 1, ..Tally::default() },
                elapsed: limit,
                findings: vec![conclude(&solver, failure, judge.constraints, &unshrunk)?],
                ..Summary::default()
            })
        },
    )
}

fn run_and_shrink<B: Explain>(
    case: &Case<B>,
    solver: &PreparedSolver,
    after_finding: &args::AfterFinding,
) -> Result<Summary> {
    let (started, mut outcome) = (Instant::now(), Outcome::new());
    let _ = outcome.record(
        case,
        solver.stage(case.judge.name, |harness| confirmed(|| evaluate(harness.subject, case)))?,
    );
    let elapsed = started.elapsed();
    if outcome.failure.is_none() && !solver.monitor.is_stopped() {
        warn(&format!(
            "the solver does not fail on this {} board, so there is nothing to shrink",
            case.shape()
        ));
    }
    Ok(Summary {
        tally: outcome.tally,
        notes: solver.notes().collect(),
        elapsed,
        findings: outcome
            .failure
            .into_iter()
            .map(|failure| {
                conclude(solver, failure, solver.constraints(case.judge.constraints), after_finding)
            })
            .collect::<Result<_>>()?,
        ..Summary::default()
    })
}

/// Shrinks a failure, saves it, and explains it.
pub(super) fn conclude<B: Explain>(
    solver: &PreparedSolver,
    failure: Failure<B>,
    constraints: Constraints<B>,
    after_finding: &args::AfterFinding,
) -> Result<Finding> {
    let time = after_finding.shrink_time.unwrap_or(shrink::DEFAULT_TIME);
    let failure = solver.stage("shrinking", |harness| {
        harness.monitor.until(Some(Instant::now() + time), || {
            let mut shrunk = shrink::shrink(harness, failure, constraints, time, &|_| {});
            hints::probe(harness, &mut shrunk, &constraints);
            shrunk
        })
    })?;
    let (case, kind) = (&failure.case, failure.symptom.kind);
    let folder = after_finding.save.join(case.judge.name);
    // A finding that cannot be saved is still printed in full.
    let saved = (!after_finding.no_save && !failure.expected.is_empty())
        .then(|| save(&folder, &format!("{kind}-{}", case.shape()), case, &failure.expected));
    let saved = saved.and_then(|saved| {
        saved
            .inspect_err(|error| warn(&format!("cannot save in {}: {error}", folder.display())))
            .ok()
    });

    let side = case.shape().longer_side();
    let masks_others = kind == Kind::Timeout && side > case.judge.constraints.min_side;
    let reproduce = reproduce(case, saved.as_deref(), solver);
    let mut finding = Finding::new(failure, reproduce);
    finding.saved = saved;
    finding
        .hints
        .extend(masks_others.then(|| {
            format!("to look for other faults meanwhile, pass a --max-size below {side}")
        }));
    finding.hints.extend(solver.named_file.iter().map(|name| {
        format!("the source names the file {name}; if it reads its input there, pass --input-file")
    }));
    Ok(finding)
}

/// A shell command that runs the solver on a case again, from its file if it has one.
pub(super) fn reproduce<B: Explain>(
    case: &Case<B>,
    file: Option<&Path>,
    solver: &PreparedSolver,
) -> String {
    let problem = case.judge.name;
    let command = match file {
        Some(file) => format!("gridfuzz replay {} --problem {problem}", quote_path(file)),
        None => {
            let text = case.text().replace('\n', "\\n");
            format!("printf '{text}' | gridfuzz shrink {problem} - --shrink-time 0 --no-save")
        }
    };
    [command].iter().chain(&solver.words).map(String::as_str).collect::<Vec<_>>().join(" ")
}
