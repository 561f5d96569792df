//! What a run reports, free of any problem's types, and the three forms that it takes.

pub(super) mod drawing;
mod json;
mod junit;
mod text;

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};

use super::{args, print};
use crate::harness::{Failure, Shrinking, Symptom, Tally, hints};
use crate::problems::Explain;

/// One problem's run.
#[derive(Default)]
pub(super) struct Summary {
    pub(super) problem: &'static str,
    /// The name of the command, for JUnit.
    pub(super) command: &'static str,
    pub(super) seed: Option<u64>,
    pub(super) tally: Tally,
    pub(super) elapsed: Duration,
    /// What an exhaustive check set out to cover.
    pub(super) scope: Option<String>,
    /// The stored cases that passed.
    pub(super) passed: Vec<String>,
    pub(super) findings: Vec<Finding>,
    pub(super) interrupted: bool,
}

impl Summary {
    fn cases_a_second(&self) -> u64 {
        (self.tally.cases as f64 / self.elapsed.as_secs_f64().max(1e-9)) as u64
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
    pub(super) fn new<R: Explain>(failure: Failure<R>, reproduce: String) -> Self {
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
    junit: Option<PathBuf>,
    summaries: Vec<Summary>,
}

impl Reporter {
    /// Fails now, not after a long run, if the JUnit file cannot be written.
    pub(super) fn new(output: &args::Output) -> Result<Self> {
        if let Some(path) = &output.junit {
            let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
            let probe = folder.and_then(|()| File::options().append(true).create(true).open(path));
            probe.with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(Self { json: output.format.json, junit: output.junit.clone(), summaries: Vec::new() })
    }

    pub(super) fn add(&mut self, summary: Summary) -> Result<()> {
        print(&if self.json {
            format!("{}\n", json::summary(&summary))
        } else {
            text::summary(&summary)
        })?;
        self.summaries.push(summary);
        Ok(())
    }

    pub(super) fn finish(self) -> Result<ExitCode> {
        if let Some(path) = &self.junit {
            let xml = junit::report(&self.summaries).to_string()?;
            let written = File::create(path).and_then(|mut file| file.write_all(xml.as_bytes()));
            written.with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(ExitCode::from(u8::from(
            self.summaries.iter().any(|summary| !summary.findings.is_empty()),
        )))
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
