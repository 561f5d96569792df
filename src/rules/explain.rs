//! What a report needs to know about a board.

use crate::board::{Count, Pos};

/// What a report needs to explain a board to a person.
pub(crate) trait Explain {
    const LEGEND: &'static str;

    fn glyph(&self, pos: Pos) -> (char, Role);
    /// What the drawing leaves out, to follow the shape in its caption.
    fn parameters(&self) -> String {
        String::new()
    }
    /// The first paths, up to `limit`.
    fn paths(&self, _limit: usize) -> Vec<Vec<Pos>> {
        Vec::new()
    }
    /// The counts that common misreadings of the statement give, each with its description.
    fn misreadings(&self) -> Vec<(&'static str, Count)> {
        Vec::new()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Open,
    Blocked,
    End,
}
