//! Places and sizes on a grid.

use std::fmt;

/// A row and a column, from 0 at the top left.
pub(crate) type Pos = (usize, usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
}

impl Shape {
    pub(crate) const fn square(side: usize) -> Self {
        Self { rows: side, cols: side }
    }

    pub(crate) fn cells(self) -> usize {
        self.rows * self.cols
    }

    /// Whether a board of this shape costs so much that a search can afford only a few.
    pub(crate) fn is_large(self) -> bool {
        self.cells() > 128 * 128
    }

    pub(crate) fn longer_side(self) -> usize {
        self.rows.max(self.cols)
    }

    pub(crate) fn transposed(self) -> Self {
        Self { rows: self.cols, cols: self.rows }
    }

    pub(crate) fn contains(self, (row, col): Pos) -> bool {
        row < self.rows && col < self.cols
    }

    /// The position on the grid that is nearest to one that may be past its end.
    pub(crate) fn nearest(self, (row, col): Pos) -> Pos {
        (row.min(self.rows - 1), col.min(self.cols - 1))
    }

    /// How many [`Self::image`] knows.
    pub(crate) const SYMMETRIES: usize = 5;
    pub(crate) const HALF_TURN: usize = 0;

    /// Where a position goes under a half turn, a reflection in a diagonal, or one in an axis. A
    /// grid that is not square has no diagonals, and takes the half turn instead.
    pub(crate) fn image(self, symmetry: usize, (row, col): Pos) -> Pos {
        let (far_row, far_col) = (self.rows - 1 - row, self.cols - 1 - col);
        match symmetry {
            1 if self.rows == self.cols => (col, row),
            2 if self.rows == self.cols => (far_col, far_row),
            3 => (far_row, col),
            4 => (row, far_col),
            _ => (far_row, far_col),
        }
    }

    /// Every position, row by row.
    pub(crate) fn positions(self) -> impl DoubleEndedIterator<Item = Pos> {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| (row, col)))
    }

    /// The side neighbours of a position that lie on the grid.
    pub(crate) fn neighbours(self, pos: Pos) -> impl Iterator<Item = Pos> {
        sides(pos).into_iter().filter(move |&next| self.contains(next))
    }

    /// Ever smaller rectangles that tile the grid, down to single cells, so that a shrinker can
    /// clear much at once before it tries each cell.
    pub(crate) fn tiles(self) -> impl Iterator<Item = Tile> {
        let sides = std::iter::successors(Some(self.longer_side()), |&side| {
            (side > 1).then(|| side.div_ceil(2))
        });
        sides.flat_map(move |side| {
            let corners =
                self.positions().filter(move |(row, col)| row % side == 0 && col % side == 0);
            corners.map(move |corner| Tile { corner, side })
        })
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Corner {
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
}

impl Corner {
    pub(crate) fn of(self, Shape { rows, cols }: Shape) -> Pos {
        match self {
            Self::TopLeft => (0, 0),
            Self::TopRight => (0, cols - 1),
            Self::BottomLeft => (rows - 1, 0),
            Self::BottomRight => (rows - 1, cols - 1),
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::TopLeft => "top left",
            Self::TopRight => "top right",
            Self::BottomLeft => "bottom left",
            Self::BottomRight => "bottom right",
        }
    }
}

/// A square of cells, which may overhang the grid.
#[derive(Clone, Copy)]
pub(crate) struct Tile {
    corner: Pos,
    side: usize,
}

impl Tile {
    pub(crate) fn contains(self, (row, col): Pos) -> bool {
        let (top, left) = self.corner;
        (top..top + self.side).contains(&row) && (left..left + self.side).contains(&col)
    }
}

/// Right, down, left and up of a position. A step off the top or the left wraps to a huge index,
/// so one bounds check rejects all four edges.
pub(crate) fn sides((row, col): Pos) -> [Pos; 4] {
    [(row, col + 1), (row + 1, col), (row, col.wrapping_sub(1)), (row.wrapping_sub(1), col)]
}

/// The old index of line `index` once line `removed`, if any, is gone.
pub(crate) fn skipping(removed: Option<usize>, index: usize) -> usize {
    index + usize::from(removed.is_some_and(|removed| index >= removed))
}
