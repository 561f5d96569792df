//! The edits that shrink a board of jumps.

use crate::board::{Cell, Grid, Pos};
use crate::rules::Constraints;
use crate::rules::edits::{Edit, change, clear, crop, remove};

pub(super) fn edits(board: &Grid, constraints: &Constraints) -> Vec<Edit> {
    let plainest = constraints.plainest();
    let (size, shape) = (board.shape.rows, board.shape);
    let crops = |kept: usize| [0, size - kept].map(|cut| crop((cut, cut), kept));
    let mut edits: Vec<Edit> = (1..size).flat_map(crops).collect();
    for line in (0..size).filter(|_| size > 1) {
        for (row, col) in [(line, line), (line, size - 1 - line), (line, 0), (0, line)] {
            let cut = move |board: &Grid| {
                shortened(board, (row, col)).without(&(row..row + 1), &(col..col + 1))
            };
            edits.extend([change(cut), remove(row..row + 1, col..col + 1)]);
        }
    }
    let tiles = shape.halved_sides().flat_map(|side| shape.tiles(side));
    edits.extend(tiles.flat_map(|tile| [0, 1].map(|digit| clear(tile, digit, plainest))));
    let lowered = |pos: Pos| change(move |board| board.clone().with(pos, board.at(pos) - 1));
    edits.extend(shape.positions().filter(|&pos| board.at(pos) > 2).map(lowered));
    edits
}

/// Shortens each jump that passes over a row or a column, so that it lands on the same cell once
/// those are removed.
fn shortened(board: &Grid, (cut_row, cut_col): Pos) -> Grid {
    Grid::from_fn(board.shape, |(row, col)| {
        let digit = board.at((row, col));
        let passes = |from: usize, cut: usize| from < cut && cut <= from + digit as usize;
        digit - Cell::from(digit > 1 && (passes(row, cut_row) || passes(col, cut_col)))
    })
}
