//! Prints each problem's summary as it comes, and decides the exit status.

use std::process::ExitCode;

use anyhow::Result;

use super::signals::Signal;
use super::{args, print};
use crate::judge::Judge;
use crate::report::summary::Summary;
use crate::report::{json, junit, terminal};

pub(super) struct Reporter {
    json: bool,
    command: &'static str,
    solver: String,
    summaries: Vec<Summary>,
}

impl Reporter {
    /// Runs a command that reports. However it ends, the JUnit file tells of this run and no other.
    pub(super) fn run(
        command: &'static str,
        solver: &args::SolverArgs,
        output: &args::Output,
        work: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<ExitCode> {
        let junit = output.junit.as_deref().map(junit::File::claim).transpose()?;
        let mut reporter = Self {
            json: output.format.json,
            command,
            solver: solver.name(),
            summaries: Vec::new(),
        };
        let result = work(&mut reporter);
        let error = result.as_ref().err().map(|error| format!("{error:#}"));
        let written =
            junit.map(|file| file.write(&reporter.summaries, error.as_deref())).transpose();
        result.and(written)?;
        let found = reporter.summaries.iter().any(|summary| !summary.results.findings.is_empty());
        let signal = Signal::received()
            .filter(|_| reporter.summaries.iter().any(|summary| summary.interrupted.is_some()));
        Ok(ExitCode::from(if found { 1 } else { signal.map_or(0, Signal::exit_status) }))
    }

    /// Runs and reports one problem. After a signal it is reported as not run.
    pub(super) fn add(
        &mut self,
        judge: &Judge,
        run: impl FnOnce() -> Result<Summary>,
    ) -> Result<()> {
        let summary = match Signal::received().is_none().then(run) {
            Some(Ok(summary)) => summary,
            Some(Err(error)) if Signal::received().is_none() => return Err(error),
            _ => Summary::default(),
        };
        let (problem, solver, interrupted) =
            (judge.name.clone(), self.solver.clone(), Signal::received().map(Signal::name));
        let summary = Summary { problem, command: self.command, solver, interrupted, ..summary };
        print(&if self.json {
            format!("{}\n", json::summary(&summary))
        } else {
            terminal::summary(&summary)
        })?;
        self.summaries.push(summary);
        Ok(())
    }
}
