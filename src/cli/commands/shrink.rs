//! `shrink`: reduce a given board on which a solver fails.

use std::process::ExitCode;

use anyhow::Result;

use crate::cli::input::InputFile;
use crate::cli::problem::NamedJudge;
use crate::cli::reporter::Reporter;
use crate::cli::tester::Tester;
use crate::cli::{args, warn};
use crate::finding::Harness;
use crate::judge::ParseError;
use crate::report::labelled::LabelledRun;
use crate::search::{Run, RunReport};

pub(super) fn run(args: &args::Shrink) -> Result<ExitCode> {
    Reporter::run("shrink", args.one_case.solver.name(), &args.one_case.output, |reporter| {
        let problem = args.problem.load()?;
        let InputFile { name, bytes } =
            InputFile::read(Some(&args.file), problem.judge.max_input_bytes)?;
        let located = |error: anyhow::Error| {
            if error.is::<ParseError>() { error.context(name) } else { error }
        };
        reporter
            .add(&problem.judge, || try_case(&problem, try_input(bytes), &args.one_case))
            .map_err(located)
    })
}

/// Reading an input may ask the built-in solver, so it is part of the work that is watched.
pub(super) fn try_input(bytes: Vec<u8>) -> impl FnOnce(&Run, &Harness) -> Result<RunReport> + Send {
    move |run, harness| {
        Ok(run.try_case(harness, &harness.judge.parse_within(&harness.constraints, &bytes)?))
    }
}

pub(super) fn try_case(
    problem: &NamedJudge,
    work: impl FnOnce(&Run, &Harness) -> Result<RunReport> + Send + 'static,
    args: &args::OneCase,
) -> Result<LabelledRun> {
    let (tester, solver) =
        Tester::with_solver(problem, &args.solver, None, Some(&args.after_finding), false)?;
    let run = tester.test(&problem.judge.name, solver.as_ref(), work)?;
    if run.report.findings.is_empty() && run.report.tally.cases > 0 {
        warn("the solver does not fail on this input, so there is nothing to shrink");
    }
    Ok(run)
}
