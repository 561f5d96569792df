//! Prints each problem's summary as it comes, and decides the exit status.

use std::process::ExitCode;

use anyhow::Result;

use super::signals::Signal;
use super::{USAGE_OR_INPUT_ERROR, args, print};
use crate::judge::Judge;
use crate::report::summary::Summary;
use crate::report::{json, junit, table, terminal};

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
        solver: String,
        output: &args::Output,
        work: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<ExitCode> {
        let junit = output.junit.as_deref().map(junit::File::claim).transpose()?;
        let mut reporter =
            Self { json: output.format.json, command, solver, summaries: Vec::new() };
        let result = work(&mut reporter);
        let error = result.as_ref().err().map(|error| format!("{error:#}"));
        let written =
            junit.map(|file| file.write(&reporter.summaries, error.as_deref())).transpose();
        result.and(written)?;
        let found = reporter.summaries.iter().any(|summary| !summary.results.findings.is_empty());
        let signal = Signal::received()
            .filter(|_| reporter.summaries.iter().any(|summary| summary.interrupted.is_some()));
        let has_error = reporter.summaries.iter().any(|summary| summary.error.is_some());
        let otherwise = if has_error { USAGE_OR_INPUT_ERROR } else { 0 };
        Ok(ExitCode::from(if found { 1 } else { signal.map_or(otherwise, Signal::exit_status) }))
    }

    /// Reports several solvers at once. After a signal, none has passed.
    pub(super) fn add_rows(&mut self, rows: Vec<Summary>) -> Result<()> {
        let (command, interrupted) = (self.command, Signal::received().map(Signal::name));
        self.summaries =
            rows.into_iter().map(|row| Summary { command, interrupted, ..row }).collect();
        print(&if self.json {
            self.summaries.iter().map(|row| format!("{}\n", json::summary(row))).collect()
        } else {
            table::grades(&self.summaries)
        })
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
