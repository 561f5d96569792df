//! `shrink`: reduce a given board on which a solver fails.

use std::process::ExitCode;

use anyhow::Result;

use crate::cli::input::InputFile;
use crate::cli::problem::NamedJudge;
use crate::cli::reporter::Reporter;
use crate::cli::{args, warn};
use crate::judge::ParseError;
use crate::report::summary::Summary;
use crate::search::any_rules::Task;

pub(super) fn run(args: &args::Shrink) -> Result<ExitCode> {
    Reporter::run("shrink", args.one_case.solver.name(), &args.one_case.output, |reporter| {
        let problem = args.problem.load()?;
        let InputFile { name, bytes } =
            InputFile::read(Some(&args.file), problem.judge.max_input_bytes)?;
        let located = |error: anyhow::Error| {
            if error.is::<ParseError>() { error.context(name) } else { error }
        };
        reporter
            .add(&problem.judge, || try_case(&problem, Task::Input(bytes), &args.one_case))
            .map_err(located)
    })
}

pub(super) fn try_case(problem: &NamedJudge, task: Task, args: &args::OneCase) -> Result<Summary> {
    let summary = args.solver.test(problem, usize::MAX, Some(&args.after_finding), task)?;
    if summary.results.findings.is_empty() && summary.results.tally.cases > 0 {
        warn("the solver does not fail on this input, so there is nothing to shrink");
    }
    Ok(summary)
}
