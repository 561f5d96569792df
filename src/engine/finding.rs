//! A failure as it is reported: free of any board type, and explained.

use std::path::Path;
use std::path::PathBuf;

use super::save::save;
use super::shrink::Shrinking;
use super::{Failure, Kind, Symptom};
use crate::board::{Line, Pos, Shape};
use crate::judge::Case;
use crate::rules::{Algorithm, Board, Role};

/// A board with more paths than this is drawn without them.
const FEW_PATHS: u64 = 6;

/// Past this side nobody reads a whole board.
pub(crate) const LONGEST_DRAWN: usize = 100;
/// A count with more digits is told by their number.
const LONGEST_COUNT: usize = 100;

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
    pub(crate) shrinking: Option<Shrinking>,
    pub(crate) hints: Vec<String>,
    pub(crate) pictures: Vec<Picture>,
    /// The file that the case came from, in a replay.
    pub(crate) stored: Option<PathBuf>,
    /// The file that holds its input.
    pub(crate) saved: Option<PathBuf>,
    /// The shell command that fails on it again.
    #[cfg(feature = "cli")]
    pub(crate) reproduce: String,
}

impl Finding {
    pub(crate) fn new<B: Board>(
        failure: Failure<B>,
        shrinking: Option<Shrinking>,
        hints: Vec<String>,
    ) -> Self {
        let Failure { case, expected, symptom, flaky, reference } = failure;
        Self {
            problem: case.judge().name.clone(),
            input: case.text(),
            shape: case.shape(),
            // Without an answer a reference has panicked, and would again.
            pictures: Picture::of(&case, !expected.is_empty() && reference.is_none()),
            expected: if reference.is_some() {
                expected.to_string()
            } else {
                case.answer_text(&expected)
            },
            reference,
            symptom,
            flaky,
            shrinking,
            hints,
            stored: None,
            saved: None,
            #[cfg(feature = "cli")]
            reproduce: String::new(),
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

/// All that it takes to draw a board.
#[derive(Clone)]
pub(crate) struct Picture {
    pub(crate) shape: Shape,
    pub(crate) caption: String,
    /// The rows, or of a board with a side over [`LONGEST_DRAWN`] only their top left.
    pub(crate) glyphs: Vec<Vec<(char, Role)>>,
    /// Empty unless they are few.
    pub(crate) paths: Vec<Vec<Pos>>,
}

impl Picture {
    /// With `is_counted`, they show the paths that our rules see.
    pub(crate) fn of<B: Board>(case: &Case<B>, is_counted: bool) -> Vec<Self> {
        let picture = |board: &B| {
            let (shape, count) = (
                board.shape(),
                is_counted.then(|| board.solve(Algorithm::QuickReference)).flatten(),
            );
            let has_few = count.as_ref().is_some_and(|count| *count <= FEW_PATHS.into());
            let mut paths = if has_few && shape.longer_side() <= LONGEST_DRAWN {
                board.paths()
            } else {
                Vec::new()
            };
            paths.sort();
            let count = match count.map(|count| case.answer_text(&Line::Count(count).into())) {
                None => String::new(),
                Some(digits) if digits.len() > LONGEST_COUNT => {
                    format!(", a {}-digit number of paths", digits.len())
                }
                Some(one) if one == "1" => ", 1 path".to_owned(),
                Some(count) => format!(", {count} paths"),
            };
            let row = |row: usize| {
                (0..shape.cols.min(LONGEST_DRAWN)).map(|col| board.glyph((row, col))).collect()
            };
            Self {
                shape,
                caption: format!("{shape}{}{count} ({})", board.parameters(), B::LEGEND),
                glyphs: (0..shape.rows.min(LONGEST_DRAWN)).map(row).collect(),
                paths,
            }
        };
        case.boards().iter().map(picture).collect()
    }
}
