//! The shape of a judge's text.

use std::borrow::Cow;

use serde::Deserialize;

use crate::board::{Grid, Pos};

#[derive(Debug)]
pub(crate) struct Layout {
    pub(crate) boards: BoardList,
    pub(crate) max_boards: usize,
    /// The line after the last board, for [`BoardList::EndMark`].
    pub(crate) end_mark: String,
    /// All that stands before a board's cells, listed ends included.
    pub(crate) header: Vec<Field>,
    pub(crate) positions: Positions,
    pub(crate) body: Body,
    /// The symbol of each cell value. Empty for a wall list and for numbers.
    pub(crate) symbols: Vec<String>,
    /// The symbols of the start and the goal, as far as they are marked.
    pub(crate) marks: Vec<String>,
    /// What stands between the cells of a row.
    pub(crate) separator: Option<char>,
    pub(crate) names: Names,
}

impl Layout {
    /// How a cell of a row is written.
    pub(crate) fn cell_text(&self, grid: &Grid, pos: Pos) -> Cow<'_, str> {
        let mark =
            self.marks.iter().zip(grid.ends).find(|&(_, end)| end == pos).map(|(mark, _)| mark);
        let symbol = mark.or_else(|| self.symbols.get(grid.at(pos) as usize));
        symbol.map_or_else(|| grid.at(pos).to_string().into(), Cow::from)
    }

    pub(crate) fn lists_walls(&self) -> bool {
        self.body == Body::WallList
    }
}

/// How an input says how many boards it has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum BoardList {
    #[default]
    One,
    Counted,
    EndMark,
}

/// A part of a board's header.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Field {
    /// The rows and the columns of a square.
    Side,
    Rows,
    Cols,
    K,
    Walls,
    /// The position of a listed end.
    Start,
    Goal,
    /// What follows stands on the next line.
    Newline,
}

/// How a listed end or wall is written.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Positions {
    /// The number of the first row and column.
    pub(crate) from: usize,
    pub(crate) column_first: bool,
}

impl Default for Positions {
    fn default() -> Self {
        Self { from: 1, column_first: false }
    }
}

impl Positions {
    /// Turns something of a row and of a column into the order in which they are written, or back.
    pub(crate) fn in_order<T>(self, [first, second]: [T; 2]) -> [T; 2] {
        if self.column_first { [second, first] } else { [first, second] }
    }
}

/// How a board's cells are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Body {
    /// Rows of digits.
    Digits,
    /// Rows of symbols for open cells and walls.
    Matrix,
    /// A line for each wall, with its position.
    WallList,
    /// Rows of integers. Under the shortest rules they are costs, and queries follow.
    Numbers,
}

/// What the statement calls things, for messages.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Names {
    side: String,
    rows: String,
    cols: String,
    k: String,
    walls: String,
    pub(crate) goal: String,
    pub(crate) wall: String,
}

impl Default for Names {
    fn default() -> Self {
        let [side, rows, cols, k, walls, goal, wall] =
            ["n", "", "", "K", "", "target", "wall"].map(String::from);
        Self { side, rows, cols, k, walls, goal, wall }
    }
}

impl Names {
    pub(crate) fn of(&self, field: Field) -> String {
        let (meaning, letter) = match field {
            Field::Side => ("the size", &self.side),
            Field::Rows => ("the number of rows", &self.rows),
            Field::Cols => ("the number of columns", &self.cols),
            Field::K => ("the path length", &self.k),
            Field::Walls => ("the number of walls", &self.walls),
            Field::Start => return "the start".to_owned(),
            Field::Newline => return "a new line".to_owned(),
            Field::Goal => ("the", &self.goal),
        };
        format!("{meaning} {letter}").trim_end().to_owned()
    }
}
