//! A failure as it is reported: free of any board type, and explained.

use std::path::PathBuf;

use super::shrink::Shrinking;
use super::{Failure, Kind, Symptom};
use crate::board::{Line, Pos, Shape};
use crate::judge::Case;
use crate::rules::{Algorithm, Board, Role};

/// A board with more paths than this is drawn without them.
const FEW_PATHS: u64 = 6;

/// A valid input on which a solver fails.
///
/// `Display` and `Debug` both print a readable report, with a drawing and any hints.
#[derive(Clone)]
pub struct Finding {
    pub(crate) problem: String,
    pub(crate) input: String,
    pub(crate) expected: String,
    pub(crate) symptom: Symptom,
    pub(crate) flaky: bool,
    pub(crate) shrinking: Option<Shrinking>,
    pub(crate) hints: Vec<String>,
    pub(crate) pictures: Vec<Picture>,
    /// The file that the case came from, in a replay.
    pub(crate) stored: Option<PathBuf>,
}

impl Finding {
    pub(crate) fn new<B: Board>(
        failure: Failure<B>,
        shrinking: Option<Shrinking>,
        hints: Vec<String>,
    ) -> Self {
        let Failure { case, expected, symptom, flaky } = failure;
        Self {
            problem: case.judge().name.clone(),
            input: case.text(),
            // Without an answer a reference has panicked, and would again.
            pictures: if expected.is_empty() { Vec::new() } else { Picture::of(&case) },
            expected: case.answer_text(&expected),
            symptom,
            flaky,
            shrinking,
            hints,
            stored: None,
        }
    }

    /// That of its largest board, unless no reference could answer for it.
    #[cfg(feature = "cli")]
    pub(crate) fn shape(&self) -> Option<Shape> {
        self.pictures.iter().map(|picture| picture.shape).max_by_key(|shape| shape.cells())
    }

    /// How the solver failed.
    pub fn kind(&self) -> Kind {
        self.symptom.kind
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
    /// In reading order.
    pub(crate) glyphs: Vec<(char, Role)>,
    /// Empty unless they are few.
    pub(crate) paths: Vec<Vec<Pos>>,
}

impl Picture {
    pub(crate) fn of<B: Board>(case: &Case<B>) -> Vec<Self> {
        let picture = |board: &B| {
            let (shape, count) =
                (board.shape(), board.solve(Algorithm::QuickReference).unwrap_or_default());
            let mut paths = if count <= FEW_PATHS.into() { board.paths() } else { Vec::new() };
            paths.sort();
            let noun = if count == 1.into() { "path" } else { "paths" };
            let caption = format!(
                "{shape}{}, {} {noun} ({})",
                board.parameters(),
                case.answer_text(&Line::Count(count).into()),
                B::LEGEND
            );
            Self {
                shape,
                caption,
                glyphs: shape.positions().map(|pos| board.glyph(pos)).collect(),
                paths,
            }
        };
        case.boards().iter().map(picture).collect()
    }
}
