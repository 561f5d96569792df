//! `triage`: turn a `cargo fuzz` artifact into a shrunk corpus entry.

use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

use super::shrink::{try_case, try_input};
use crate::cli::args;
use crate::cli::input::InputFile;
use crate::cli::problem::{NamedJudge, ProblemName};
use crate::cli::reporter::Reporter;
use crate::finding::Harness;
use crate::generate::fuzzer_input;
use crate::search::Run;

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
            let work = move |run: &Run, harness: &Harness| {
                Ok(run.try_case(
                    harness,
                    &fuzzer_input::case(harness.judge, &harness.constraints, &bytes),
                ))
            };
            return reporter.add(&problem.judge, || try_case(&problem, work, &args.one_case));
        }
        ensure!(solver.spec()?.is_none(), "the parse target tests only the built-in solvers");
        let mut problems = NamedJudge::built_in();
        let limit = problems.iter().map(|problem| problem.judge.max_input_bytes).max();
        let InputFile { name, bytes } = read(limit.unwrap_or_default())?;
        problems.retain(|NamedJudge { judge, .. }| {
            judge.parse_within(&judge.constraints.without_promise(), &bytes).is_ok()
        });
        ensure!(
            !problems.is_empty(),
            "{name} is no valid input for any problem, so there is no board to shrink"
        );
        problems.iter().try_for_each(|problem| {
            reporter
                .add(&problem.judge, || try_case(problem, try_input(bytes.clone()), &args.one_case))
        })
    })
}
