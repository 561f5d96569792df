//! Shrink steps for plain grids. Each step costs a copy of the board and a run, so a large board
//! gets only the boldest few.

use crate::board::{Grid, Pos, Shape};
use crate::rules::Constraints;

/// The steps of one size together cost about as much as one board with so many cells.
const CELLS_A_SIZE: usize = 4_000_000;

/// Some neighbouring rows, or columns.
#[derive(Clone, Copy)]
pub(crate) struct Lines {
    first: usize,
    count: usize,
}

impl Lines {
    const NONE: Self = Self { first: 0, count: 0 };

    fn old_index(self, new: usize) -> usize {
        if new < self.first { new } else { new + self.count }
    }

    /// One of these lines becomes the next after them.
    fn new_index(self, old: usize) -> usize {
        old - old.saturating_sub(self.first).min(self.count)
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Edit {
    Remove {
        rows: Lines,
        cols: Lines,
        lowers_k: bool,
    },
    /// Gives each cell of a square that is less plain than `value` that value.
    Clear {
        corner: Pos,
        side: usize,
        value: u8,
    },
    K(usize),
}

/// `values` are what a cell may become, the plainest first.
pub(crate) fn edits(grid: &Grid, values: &[u8]) -> Vec<Edit> {
    let most = CELLS_A_SIZE / grid.shape.cells();
    let halves = |side: usize| {
        std::iter::successors(Some(side), |&side| (side > 1).then(|| side.div_ceil(2)))
    };
    let sides = halves(grid.shape.longer_side());
    let mut clears = sides
        .clone()
        .map(|side| clears(grid, side, values))
        .take_while(|clears| clears.len() <= most);
    // A board that is clear all over makes most removals alike, and repeats are not run.
    let mut edits = clears.next().unwrap_or_default();
    edits.extend(sides.skip(1).flat_map(|count| removals(grid, count, most)));
    edits.extend(clears.flatten());
    // Powers of two close in on a large K in few steps, and keep its parity.
    let lowered = (0..=grid.k.ilog2()).rev().map(|power| grid.k - (1 << power));
    let lower = [1, grid.k / 2].into_iter().chain(lowered).filter(|k| (1..grid.k).contains(k));
    edits.extend(lower.map(Edit::K));
    edits
}

/// Those that would change something.
fn clears(grid: &Grid, side: usize, values: &[u8]) -> Vec<Edit> {
    let Shape { rows, cols } = grid.shape;
    let corners =
        (0..rows).step_by(side).flat_map(|row| (0..cols).step_by(side).map(move |col| (row, col)));
    let on_tile = |corner: Pos| {
        let changes = move |&(rank, _): &(usize, &u8)| {
            tile(grid.shape, corner, side).any(|pos| !values[..=rank].contains(&grid.at(pos)))
        };
        values.iter().enumerate().take_while(changes).map(move |(_, &value)| Edit::Clear {
            corner,
            side,
            value,
        })
    };
    corners.flat_map(on_tile).collect()
}

fn tile(shape: Shape, (top, left): Pos, side: usize) -> impl Iterator<Item = Pos> {
    let size = Shape { rows: side.min(shape.rows - top), cols: side.min(shape.cols - left) };
    size.positions().map(move |(row, col)| (top + row, left + col))
}

/// Of `count` rows, as many columns, or both, which is what a square judge needs.
fn removals(grid: &Grid, count: usize, most: usize) -> Vec<Edit> {
    /// Up to so many, each run of rows goes with each run of columns.
    const FEW_PAIRS: usize = 150;
    let runs = |side: usize| -> Vec<Lines> {
        let Some(last) = side.checked_sub(count).filter(|&last| last > 0) else {
            return Vec::new();
        };
        let stride = count.max(2 * side / most);
        [last]
            .into_iter()
            .chain((0..last).step_by(stride))
            .map(|first| Lines { first, count })
            .collect()
    };
    let (rows, cols) = (runs(grid.shape.rows), runs(grid.shape.cols));
    let mut pairs: Vec<(Lines, Lines)> = rows.iter().copied().zip(cols.iter().copied()).collect();
    if rows.len() * cols.len() <= FEW_PAIRS.min(most) {
        pairs.extend(rows.iter().flat_map(|&rows| cols.iter().map(move |&cols| (rows, cols))));
    }
    pairs.extend(
        rows.iter()
            .map(|&rows| (rows, Lines::NONE))
            .chain(cols.iter().map(|&cols| (Lines::NONE, cols))),
    );
    let with_k = |(rows, cols): (Lines, Lines)| {
        [false, true]
            .into_iter()
            .take(1 + usize::from(grid.k > 1))
            .map(move |lowers_k| Edit::Remove { rows, cols, lowers_k })
    };
    pairs.into_iter().flat_map(with_k).collect()
}

/// `None`, before any copying, if the judge has no such shape.
pub(crate) fn apply(
    grid: &Grid,
    edit: Edit,
    values: &[u8],
    constraints: &Constraints,
) -> Option<Grid> {
    let mut edited = match edit {
        Edit::Remove { rows, cols, lowers_k } => {
            let shape =
                Shape { rows: grid.shape.rows - rows.count, cols: grid.shape.cols - cols.count };
            let old = |(row, col): Pos| (rows.old_index(row), cols.old_index(col));
            let new = |(row, col): Pos| (rows.new_index(row), cols.new_index(col));
            let k = grid.k.saturating_sub(if lowers_k { rows.count + cols.count } else { 0 });
            constraints
                .allows_shape(shape)
                .then(|| Grid { k, ..grid.resampled(shape, old, new) })?
        }
        Edit::Clear { corner, side, value } => {
            let (mut cleared, plainer) =
                (grid.clone(), values.split(|&other| other == value).next()?);
            tile(grid.shape, corner, side)
                .filter(|&pos| !plainer.contains(&grid.at(pos)))
                .for_each(|pos| cleared.set(pos, value));
            cleared
        }
        Edit::K(k) => Grid { k, ..grid.clone() },
    };
    super::repair_ends_and_k(&mut edited, constraints);
    Some(edited)
}
