//! What the library hands back.

use std::fmt;

use crate::engine::{Failure, Kind, Tally, escape};
use crate::rules::Board;

/// A valid input on which a solver fails.
///
/// `Display` and `Debug` both print a readable report.
#[derive(Clone)]
pub struct Finding {
    problem: &'static str,
    kind: Kind,
    input: String,
    expected: String,
    actual: String,
    detail: String,
    flaky: bool,
    proven_smallest: bool,
}

impl Finding {
    pub(super) fn new<B: Board>(failure: Failure<B>) -> Self {
        Self {
            problem: failure.case.judge.name,
            kind: failure.symptom.kind,
            input: failure.case.text(),
            expected: failure.case.answer_text(&failure.expected),
            actual: failure.symptom.actual,
            detail: failure.symptom.detail,
            flaky: failure.flaky,
            proven_smallest: failure.shrinking.is_some_and(|shrinking| shrinking.proven),
        }
    }

    /// How the solver failed.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The input, in the judge's exact format. With [`Self::expected`] it makes a corpus entry.
    pub fn input(&self) -> &str {
        &self.input
    }

    /// The right answer, one line for each board, with no final newline.
    pub fn expected(&self) -> &str {
        &self.expected
    }

    /// What the solver gave; empty if it gave nothing.
    pub fn actual(&self) -> &str {
        &self.actual
    }

    /// Whether every valid input with fewer cells was tried, and none fails in this way.
    pub fn is_proven_smallest(&self) -> bool {
        self.proven_smallest
    }

    /// Whether the solver behaved differently on another run with the same input.
    pub fn is_flaky(&self) -> bool {
        self.flaky
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let remark = match (self.flaky, self.proven_smallest) {
            (true, _) => " (flaky)",
            (_, true) => " (proven smallest)",
            _ => "",
        };
        write!(f, "{}: {} on this input{remark}:\n{}", self.problem, self.kind, self.input)?;
        write!(f, "expected: {}", self.expected)?;
        for (label, text) in [("actual:  ", &self.actual), ("cause:   ", &self.detail)] {
            if !text.is_empty() {
                write!(f, "\n{label} {}", escape(text))?;
            }
        }
        Ok(())
    }
}

// `unwrap` and quickcheck print with `Debug`, where a board must still be legible.
impl fmt::Debug for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Finding {}

/// The result of a [`Check`](crate::Check).
#[derive(Clone, Debug)]
#[must_use = "a report does nothing by itself; a test calls `assert_clean`"]
pub struct Report {
    cases: u64,
    undecided: u64,
    findings: Vec<Finding>,
}

impl Report {
    pub(super) fn new<B: Board>(
        tally: &Tally,
        failures: impl IntoIterator<Item = Failure<B>>,
    ) -> Self {
        let findings = failures.into_iter().map(Finding::new).collect();
        Self { cases: tally.cases, undecided: tally.undecided, findings }
    }

    /// The inputs tried. A search counts up to and including its first failure, without shrinking.
    pub fn cases(&self) -> u64 {
        self.cases
    }

    /// The inputs that no reference could decide. Each is also a finding, of [`Kind::Undecided`].
    pub fn undecided(&self) -> u64 {
        self.undecided
    }

    /// What was found: at most one finding for a search, and one for each failing entry of a replay.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// For tests.
    ///
    /// # Panics
    /// With the report, if there is a finding or an undecided case, or if no case was tried.
    #[track_caller]
    pub fn assert_clean(&self) {
        assert!(self.findings.is_empty() && self.undecided == 0 && self.cases > 0, "{self}");
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "cases: {}, undecided: {}, findings: {}",
            self.cases,
            self.undecided,
            self.findings.len()
        )?;
        self.findings.iter().try_for_each(|finding| write!(f, "\n{finding}"))
    }
}
