//! `triage`: turn a `cargo fuzz` artifact into a shrunk corpus entry.

use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

use super::shrink::try_case;
use crate::cli::args;
use crate::cli::input::InputFile;
use crate::cli::problem::{NamedJudge, ProblemName};
use crate::cli::reporter::Reporter;
use crate::search::any_rules::{Task, engine};

pub(super) fn run(args: &args::Triage) -> Result<ExitCode> {
    let args::OneCase { solver, output, .. } = &args.one_case;
    Reporter::run("shrink", solver.name(), output, |reporter| {
        let read = |limit: usize| InputFile::read(Some(&args.file), limit);
        if args.target != "parse" {
            let unknown = || {
                format!(
                    "there is no fuzz target {:?}: name a problem, a judge file or `parse`",
                    args.target
                )
            };
            let problem = ProblemName::new(args.target.as_ref()).with_context(unknown)?.load()?;
            let bytes = read(problem.judge.max_input_bytes)?.bytes;
            return reporter
                .add(&problem.judge, || try_case(&problem, Task::Artifact(bytes), &args.one_case));
        }
        ensure!(solver.spec()?.is_none(), "the parse target tests only the built-in solvers");
        let mut problems = NamedJudge::built_in();
        let limit = problems.iter().map(|problem| problem.judge.max_input_bytes).max();
        let InputFile { name, bytes } = read(limit.unwrap_or_default())?;
        problems.retain(|NamedJudge { judge, .. }| engine(judge).can_read(judge, &bytes));
        ensure!(
            !problems.is_empty(),
            "{name} is no valid input for any problem, so there is no board to shrink"
        );
        problems.iter().try_for_each(|problem| {
            reporter.add(&problem.judge, || {
                try_case(problem, Task::Input(bytes.clone()), &args.one_case)
            })
        })
    })
}
