//! Explains a lattice board in a report.

use super::{optimized, steps};
use crate::board::{Count, Grid, OPEN, Pos};
use crate::rules::one_way;

pub(super) fn paths(board: &Grid, limit: usize) -> Vec<Vec<Pos>> {
    if !board.ends.iter().all(|&end| board.is_open(end)) {
        return Vec::new();
    }
    one_way::paths(board, limit, |pos| steps(board, pos))
}

pub(super) fn misreadings(board: &Grid) -> Vec<(&'static str, Count)> {
    let opened = |is_opened: &dyn Fn(Pos) -> bool| {
        let cell = |pos: Pos| if is_opened(pos) { OPEN } else { board.at(pos) };
        optimized::count(&Grid::from_fn(board.shape, cell))
    };
    let is_first_line = |(row, col): Pos| row == 0 || col == 0;
    vec![
        ("the answer if a wall on the start were open", opened(&|pos| pos == board.ends[0])),
        ("the answer if a wall on the goal were open", opened(&|pos| pos == board.ends[1])),
        ("the answer with no walls in the first row and column", opened(&is_first_line)),
        ("the answer with no walls", opened(&|_| true)),
    ]
}
