//! A failure as it is reported: free of any board type, and explained.

use std::path::{Path, PathBuf};

use super::explain::Explanation;
use super::picture::{Paths, Picture};
use super::shrink::ShrinkRecord;
use crate::board::Shape;
use crate::corpus::{UNKNOWN_ANSWER, save};
use crate::execute::{Failure, Kind, Symptom};

/// A valid input on which a solver fails.
///
/// `Display` and `Debug` both print a readable report, with a drawing and any hints.
#[derive(Clone)]
pub struct Finding {
    pub(crate) problem: String,
    pub(crate) input: String,
    /// That of its largest board.
    pub(crate) shape: Shape,
    pub(crate) expected: String,
    /// The user's reference, where the expected answer is not ours.
    pub(crate) reference: Option<String>,
    pub(crate) symptom: Symptom,
    pub(crate) flaky: bool,
    pub(crate) shrinking: Option<ShrinkRecord>,
    pub(crate) hints: Vec<String>,
    pub(crate) pictures: Vec<Picture>,
    pub(crate) explanation: Explanation,
    /// The file that the case came from, in a replay.
    pub(crate) stored: Option<PathBuf>,
    /// The file that holds its input.
    pub(crate) saved: Option<PathBuf>,
    /// What a build with checks says about it.
    pub(crate) diagnosis: Vec<String>,
    /// The shell command that fails on it again.
    pub(crate) reproduce: String,
}

impl Finding {
    pub(crate) fn new(
        failure: Failure,
        shrinking: Option<ShrinkRecord>,
        hints: Vec<String>,
    ) -> Self {
        let Failure { case, expected, symptom, flaky, reference } = failure;
        Self {
            problem: case.judge().name.clone(),
            input: case.text(),
            shape: case.shape(),
            // Without an answer a reference has panicked, and would again.
            pictures: Picture::of(
                &case,
                if expected.is_empty() || reference.is_some() { Paths::None } else { Paths::IfFew },
            ),
            expected: if expected.is_empty() && symptom.kind != Kind::Undecided {
                UNKNOWN_ANSWER.to_owned()
            } else if reference.is_some() {
                expected.to_string()
            } else {
                case.answer_text(&expected)
            },
            reference,
            symptom,
            flaky,
            shrinking,
            hints,
            explanation: Explanation::default(),
            stored: None,
            saved: None,
            reproduce: String::new(),
            diagnosis: Vec::new(),
        }
    }

    /// Makes it an entry of a corpus. Without an expected answer there is no entry to make.
    pub(crate) fn save(&mut self, corpus: &Path) -> Result<(), String> {
        if self.expected.is_empty() {
            return Ok(());
        }
        let (folder, name) =
            (corpus.join(&self.problem), format!("{}-{}", self.kind(), self.shape));
        let saved = save(&folder, &name, &self.input, &self.expected);
        self.saved =
            Some(saved.map_err(|error| format!("cannot save in {}: {error}", folder.display()))?);
        Ok(())
    }

    /// How the solver failed.
    pub fn kind(&self) -> Kind {
        self.symptom.kind
    }

    /// The input, in the judge's exact format. With [`Self::expected`] it makes a corpus entry.
    pub fn input(&self) -> &str {
        &self.input
    }

    /// The right answer, one line for each board, with no final newline. With
    /// [`compare`](crate::compare) it is what your reference gave, as `Debug` prints it.
    pub fn expected(&self) -> &str {
        &self.expected
    }

    /// What the solver gave; empty if it gave nothing.
    pub fn actual(&self) -> &str {
        &self.symptom.actual
    }

    /// Whether every valid input with fewer cells was tried, and none fails in this way.
    pub fn is_proven_smallest(&self) -> bool {
        self.shrinking.is_some_and(|shrinking| shrinking.proven)
    }

    /// Whether the solver behaved differently on another run with the same input.
    pub fn is_flaky(&self) -> bool {
        self.flaky
    }
}
