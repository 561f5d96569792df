//! The edits that shrink a maze.

use crate::board::{Grid, Pos, Shape, WALL};
use crate::rules::edits::{Edit, change, clears, crop, remove};
use crate::rules::{Constraints, MazeBoard};

pub(super) fn edits(board: &Grid, constraints: &Constraints) -> Vec<Edit> {
    let Grid { shape: Shape { rows, cols }, ends: [start, goal], .. } = *board;
    let mut edits = Vec::new();
    for side in 2..rows.min(cols) {
        for (row, col) in [(start.0.min(goal.0), start.1.min(goal.1)), (0, 0), (rows, cols)] {
            edits.push(crop((row.min(rows - side), col.min(cols - side)), side));
        }
    }
    edits.push(change(with_unreachable_cells_walled));
    // A square judge needs a row and a column to go together, and all pairs would be too many.
    let (spare_row, spare_col) = (spare_row(board), spare_row(&board.transposed()));
    let line = |index: usize| index..index + 1;
    for row in 0..rows {
        edits.extend(
            [line(spare_col), line(row.min(cols - 1)), 0..0].map(|cols| remove(line(row), cols)),
        );
    }
    for col in 0..cols {
        edits.extend([line(spare_row), 0..0].map(|rows| remove(rows, line(col))));
    }
    for side in board.shape.halved_sides() {
        edits.extend(clears(board, side, constraints, usize::MAX).unwrap_or_default());
    }
    for from in [start, goal] {
        let steps = board.shape.neighbours(from).filter(|&to| board.is_open(to));
        edits.extend(steps.map(|to| change(move |board| with_end_moved(board, from, to))));
    }
    edits
}

/// The row whose removal changes the maze least: one with few open cells, or much like the next.
fn spare_row(board: &Grid) -> usize {
    let rows = &MazeBoard::from(board).open.0[..board.shape.rows];
    let loss = |&row: &usize| {
        let unlike_next = rows.get(row + 1).map_or(u32::MAX, |next| rows[row] ^ next);
        rows[row].count_ones().min(unlike_next.count_ones())
    };
    (0..rows.len()).min_by_key(loss).unwrap_or(0)
}

fn with_unreachable_cells_walled(board: &Grid) -> Grid {
    let maze = MazeBoard::from(board);
    let reachable = maze.open.reachable_from(maze.start);
    maze.walled(maze.passages().filter(|&pos| !reachable.contains(pos))).into()
}

/// Also walls the cell that the end has left.
fn with_end_moved(board: &Grid, from: Pos, to: Pos) -> Grid {
    let ends = board.ends.map(|end| if end == from { to } else { end });
    Grid { ends, ..board.clone().with(from, WALL) }
}
