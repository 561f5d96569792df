//! One problem's run, as the command reports it.

use std::path::Path;

use crate::search::run::Results;

#[derive(Default)]
pub(crate) struct Summary {
    pub(crate) problem: String,
    pub(crate) command: &'static str,
    pub(crate) solver: String,
    /// The user's own, if any.
    pub(crate) reference: Option<String>,
    pub(crate) seed: Option<u64>,
    pub(crate) results: Results,
    pub(crate) error: Option<SolverError>,
    /// The signal that ended the run.
    pub(crate) interrupted: Option<&'static str>,
}

/// Why one solver of many could not be judged.
pub(crate) enum SolverError {
    Unbuilt(String),
    NotGraded(String),
}

impl SolverError {
    pub(super) fn reason(&self) -> &str {
        let (Self::Unbuilt(reason) | Self::NotGraded(reason)) = self;
        reason
    }
}

impl Summary {
    /// In one word.
    pub(super) fn verdict(&self) -> String {
        match (self.results.findings.first(), &self.error) {
            (Some(finding), _) => finding.kind().to_string(),
            (_, Some(SolverError::Unbuilt(_))) => "build-error".to_owned(),
            (_, Some(SolverError::NotGraded(_))) => "not-graded".to_owned(),
            _ if self.interrupted.is_some() => "interrupted".to_owned(),
            _ => "pass".to_owned(),
        }
    }

    pub(super) fn cases_a_second(&self) -> f64 {
        self.results.tally.cases as f64 / self.results.elapsed.as_secs_f64().max(1e-9)
    }
}

/// What a stored case is called.
pub(super) fn case_name(input: &Path) -> String {
    input.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
