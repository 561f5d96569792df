//! The solver that a command line names, ready to run.

use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::args;
use super::problem::NamedJudge;
use super::tester::Tester;
use crate::execute::program::{Checks, Options, Program, Spec};
use crate::report::labelled::quote_word;

impl args::SolverArgs {
    /// `None` stands for the built-in solver.
    pub(super) fn spec(&self) -> Result<Option<Spec>> {
        match &self.source {
            Some(path) => Ok(Some(Spec::Source(path.clone()))),
            None if self.running.sanitize => {
                bail!("--sanitize needs a C, C++ or Rust source file to build")
            }
            None if !self.command.is_empty() => Ok(Some(Spec::Command(self.command.clone()))),
            // The parser drops a `--` with nothing after it, which an unset variable leaves.
            None if std::env::args_os().next_back().is_some_and(|last| last == "--") => {
                bail!(
                    "there is no command after `--`; give one, or leave `--` out to test the built-in solver"
                )
            }
            None => Ok(None),
        }
    }

    /// Builds this solver for a problem. With `has_answers`, the cases bring their own.
    pub(super) fn prepare<'a>(
        &'a self,
        problem: &'a NamedJudge,
        after_finding: Option<&'a args::AfterFinding>,
        has_answers: bool,
    ) -> Result<(Tester<'a>, Option<Arc<Program>>)> {
        let (spec, judge) = (self.spec()?, &problem.judge);
        ensure!(
            spec.is_some() || judge.has_rules(),
            "{} has no rules, so there is no built-in solver to test; name yours",
            judge.name
        );
        if !has_answers {
            self.reference.ensure_answers(judge)?;
        }
        let tester = Tester::new(problem, &self.reference, &self.running, after_finding)?;
        let solver = spec.map(|spec| tester.build(&spec)).transpose()?;
        Ok((tester, solver))
    }

    /// What a report calls the solver.
    pub(super) fn name(&self) -> String {
        match &self.source {
            Some(path) => path.to_string_lossy().into_owned(),
            None if self.command.is_empty() => "built-in".to_owned(),
            None => self.command.iter().map(quote_word).collect::<Vec<_>>().join(" "),
        }
    }
}

impl args::Running {
    pub(super) fn options(&self) -> Options {
        Options {
            checks: if self.sanitize { Checks::Sanitize } else { Checks::None },
            time: self.timeout,
            memory: self.memory,
            max_output: self.max_output.map(|bytes| bytes.min(isize::MAX as u64) as usize),
            input_file: self.input_file.clone(),
            output_file: self.output_file.clone(),
            new_process: self.new_process,
        }
    }
}
