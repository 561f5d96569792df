//! One problem's run, as the command reports it.

use std::path::{Path, PathBuf};

use crate::engine::Finding;
use crate::engine::pipeline::Results;

#[derive(Default)]
pub(crate) struct Summary {
    pub(crate) problem: String,
    pub(crate) command: &'static str,
    pub(crate) solver: String,
    pub(crate) seed: Option<u64>,
    pub(crate) results: Results,
    /// One for each finding of the results.
    pub(crate) follow_ups: Vec<FollowUp>,
    /// The signal that ended the run.
    pub(crate) interrupted: Option<&'static str>,
}

/// How to get at a finding again.
pub(crate) struct FollowUp {
    pub(crate) saved: Option<PathBuf>,
    pub(crate) reproduce: String,
}

impl Summary {
    pub(super) fn cases_a_second(&self) -> f64 {
        self.results.tally.cases as f64 / self.results.elapsed.as_secs_f64().max(1e-9)
    }

    pub(super) fn findings(&self) -> impl Iterator<Item = (&Finding, &FollowUp)> {
        self.results.findings.iter().zip(&self.follow_ups)
    }
}

/// What a stored case is called.
pub(super) fn case_name(input: &Path) -> String {
    input.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
