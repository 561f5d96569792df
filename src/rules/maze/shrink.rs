//! Shrink steps for mazes.

use super::cells::Cells;
use crate::board::geometry::{Tile, skipping};
use crate::board::{Pos, Shape};
use crate::rules::MazeBoard;

#[derive(Clone, Copy)]
pub(crate) enum Edit {
    /// Keeps a smaller square, and moves the ends into it.
    Crop {
        corner: Pos,
        side: usize,
    },
    /// Removes a row, a column or both. An end on them moves to the next line.
    Remove {
        row: Option<usize>,
        col: Option<usize>,
    },
    /// Walls the cells that the start cannot reach.
    WallUnreachable,
    Wall(Tile),
    /// Moves the start or the goal to another open cell, and walls the cell that it left.
    MoveEnd {
        from: Pos,
        to: Pos,
    },
}

pub(super) fn edits(board: &MazeBoard) -> Vec<Edit> {
    let Shape { rows, cols } = board.shape;
    let mut edits = Vec::new();
    for side in 2..rows.min(cols) {
        let fit = |(row, col): Pos| (row.min(rows - side), col.min(cols - side));
        let ends_corner = (board.start.0.min(board.goal.0), board.start.1.min(board.goal.1));
        let corners = [ends_corner, (0, 0), (rows, cols)].map(fit);
        edits.extend(corners.map(|corner| Edit::Crop { corner, side }));
    }
    edits.push(Edit::WallUnreachable);
    // A square judge needs a row and a column to go together, and all pairs would be too many.
    let (spare_row, spare_col) = (spare_line(board), spare_line(&board.transposed()));
    for row in (0..rows).map(Some) {
        edits.extend([Some(spare_col), row, None].map(|col| Edit::Remove { row, col }));
    }
    for col in (0..cols).map(Some) {
        edits.extend([Some(spare_row), None].map(|row| Edit::Remove { row, col }));
    }
    edits.extend(board.shape.tiles().map(Edit::Wall));
    for from in [board.start, board.goal] {
        edits.extend(board.open.beside(from).map(|to| Edit::MoveEnd { from, to }));
    }
    edits
}

/// The row that is least likely to be missed: one with few open cells, or much like the next.
fn spare_line(board: &MazeBoard) -> usize {
    let rows = &board.open.0[..board.shape.rows];
    let loss = |&row: &usize| {
        let unlike_next = rows.get(row + 1).map_or(u32::MAX, |next| rows[row] ^ next);
        rows[row].count_ones().min(unlike_next.count_ones())
    };
    (0..rows.len()).min_by_key(loss).unwrap_or(0)
}

pub(super) fn apply(board: &MazeBoard, edit: Edit) -> Option<MazeBoard> {
    match edit {
        Edit::Crop { corner: (top, left), side } => {
            let old = |(row, col): Pos| (top + row, left + col);
            let new = |(row, col): Pos| (row.saturating_sub(top), col.saturating_sub(left));
            resampled(board, Shape::square(side), old, new)
        }
        Edit::Remove { row: cut_row, col: cut_col } => {
            let Shape { rows, cols } = board.shape;
            let shape = Shape {
                rows: rows - usize::from(cut_row.is_some()),
                cols: cols - usize::from(cut_col.is_some()),
            };
            let closing = |cut: Option<usize>, index: usize| {
                index - usize::from(cut.is_some_and(|cut| index > cut))
            };
            let old = |(row, col): Pos| (skipping(cut_row, row), skipping(cut_col, col));
            resampled(board, shape, old, |(row, col)| {
                (closing(cut_row, row), closing(cut_col, col))
            })
        }
        Edit::WallUnreachable => {
            let reachable = board.open.reachable_from(board.start);
            Some(board.walled(board.passages().filter(|&pos| !reachable.contains(pos))))
        }
        Edit::Wall(tile) => Some(board.walled(board.passages().filter(|&pos| tile.contains(pos)))),
        Edit::MoveEnd { from, to } => {
            let moved = |end: Pos| if end == from { to } else { end };
            Some(MazeBoard {
                start: moved(board.start),
                goal: moved(board.goal),
                ..board.walled([from])
            })
        }
    }
}

/// A smaller board that takes each cell from `old` of it, and each end to `new` of it.
fn resampled(
    board: &MazeBoard,
    shape: Shape,
    old: impl Fn(Pos) -> Pos,
    new: impl Fn(Pos) -> Pos,
) -> Option<MazeBoard> {
    let (last_row, last_col) = (shape.rows.checked_sub(1)?, shape.cols.checked_sub(1)?);
    let [start, goal] =
        [board.start, board.goal].map(new).map(|(row, col)| (row.min(last_row), col.min(last_col)));
    let open = Cells::from_fn(shape, |pos| board.open.contains(old(pos)));
    let walled_goal = !board.open.contains(board.goal);
    Some(MazeBoard::new(shape, open, start, goal).walled(walled_goal.then_some(goal)))
}
