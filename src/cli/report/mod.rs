//! What a run reports, free of any problem's types, and the three forms that it takes.

pub(super) mod drawing;
mod json;
mod junit;
mod text;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;

use super::signals::Signal;
use super::{args, print};
use crate::engine::{Failure, Shrinking, Symptom, Tally, hints};
use crate::rules::Explain;

/// One problem's run.
#[derive(Default)]
pub(super) struct Summary {
    pub(super) problem: &'static str,
    /// The name of the command, for JUnit.
    pub(super) command: &'static str,
    pub(super) solver: String,
    pub(super) seed: Option<u64>,
    pub(super) tally: Tally,
    pub(super) elapsed: Duration,
    /// What an exhaustive check set out to cover.
    pub(super) scope: Option<String>,
    /// The stored cases that passed.
    pub(super) passed: Vec<String>,
    pub(super) findings: Vec<Finding>,
    /// What the user should know, although it is no finding.
    pub(super) notes: Vec<String>,
    pub(super) interrupted: Option<Signal>,
}

impl Summary {
    fn cases_a_second(&self) -> f64 {
        self.tally.cases as f64 / self.elapsed.as_secs_f64().max(1e-9)
    }
}

pub(super) struct Finding {
    /// The stored case's name, in a replay.
    pub(super) name: Option<String>,
    input: String,
    drawing: String,
    expected: String,
    symptom: Symptom,
    flaky: bool,
    shrinking: Option<Shrinking>,
    pub(super) hints: Vec<String>,
    pub(super) saved: Option<PathBuf>,
    reproduce: String,
}

impl Finding {
    pub(super) fn new<B: Explain>(failure: Failure<B>, reproduce: String) -> Self {
        Self {
            name: None,
            input: failure.case.text(),
            drawing: drawing::draw(&failure.case, &failure.expected),
            expected: failure.case.answer_text(&failure.expected),
            hints: hints::hints(&failure),
            symptom: failure.symptom,
            flaky: failure.flaky,
            shrinking: failure.shrinking,
            saved: None,
            reproduce,
        }
    }
}

/// Prints each problem's summary as it comes, and decides the exit status.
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
        let found = reporter.summaries.iter().any(|summary| !summary.findings.is_empty());
        let signal = reporter.summaries.iter().find_map(|summary| summary.interrupted);
        Ok(ExitCode::from(if found { 1 } else { signal.map_or(0, Signal::exit_status) }))
    }

    /// Runs and reports one problem. After a signal it is reported as not run.
    pub(super) fn add(
        &mut self,
        problem: &'static str,
        run: impl FnOnce() -> Result<Summary>,
    ) -> Result<()> {
        let summary = match Signal::received().is_none().then(run) {
            Some(Ok(summary)) => summary,
            Some(Err(error)) if Signal::received().is_none() => return Err(error),
            _ => Summary::default(),
        };
        let (command, solver, interrupted) =
            (self.command, self.solver.clone(), Signal::received());
        let summary = Summary { problem, command, solver, interrupted, ..summary };
        print(&if self.json {
            format!("{}\n", json::summary(&summary))
        } else {
            text::summary(&summary)
        })?;
        self.summaries.push(summary);
        Ok(())
    }
}

/// The answers' bands that have cases, each with its label.
fn answer_bands(tally: &Tally) -> Vec<(String, u64)> {
    let label = |band: usize| match (Tally::BANDS[band], Tally::BANDS.get(band + 1)) {
        (least, Some(next)) if least + 1 == *next => least.to_string(),
        (least, Some(next)) => format!("{least}-{}", next - 1),
        (least, None) => format!("{least}+"),
    };
    tally
        .answers
        .iter()
        .enumerate()
        .filter(|&(_, &cases)| cases > 0)
        .map(|(band, &cases)| (label(band), cases))
        .chain(
            (tally.past_promise > 0).then(|| ("past the promise".to_owned(), tally.past_promise)),
        )
        .collect()
}
