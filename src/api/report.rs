//! What a check hands back.

use std::fmt;
use std::path::Path;

use crate::finding::Finding;
use crate::search::RunReport;

/// The result of a [`Check`](crate::Check).
#[derive(Clone, Debug)]
#[must_use = "a report does nothing by itself; a test calls `assert_clean`"]
pub struct Report(pub(super) RunReport);

impl Report {
    /// The inputs tried. A search counts up to and including its first failure, without shrinking.
    pub fn cases(&self) -> u64 {
        self.0.tally.cases
    }

    /// The inputs that no reference could decide. Each is also a finding, of
    /// [`Kind::Undecided`](crate::Kind::Undecided).
    pub fn undecided(&self) -> u64 {
        self.0.tally.undecided
    }

    /// What was found: at most one finding for a search, and one for each failing entry of a replay.
    pub fn findings(&self) -> &[Finding] {
        &self.0.findings
    }

    /// Saves each finding as text, in `corpus/<problem>/`, for [`Check::replay`](crate::Check::replay).
    /// No file is replaced. The report names the files, or says why one could not be written.
    pub fn save(mut self, corpus: impl AsRef<Path>) -> Self {
        let errors = self.0.save(corpus.as_ref());
        self.0.notes.extend(errors);
        self
    }

    /// For tests.
    ///
    /// # Panics
    /// With the report, if there is a finding, or if no case was tried.
    #[track_caller]
    pub fn assert_clean(&self) {
        assert!(self.findings().is_empty() && self.cases() > 0, "{self}");
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
