//! Explains a maze in a report.

use super::{count, reference};
use crate::board::{Count, Grid, OPEN, Pos, Shape, WALL};
use crate::rules::Algorithm;

pub(super) fn paths(board: &Grid, limit: usize) -> Vec<Vec<Pos>> {
    let mut paths = Vec::new();
    reference::for_each_path(&board.into(), &mut |path| {
        paths.push(path.to_vec());
        paths.len() < limit
    });
    paths
}

pub(super) fn misreadings(board: &Grid) -> Vec<(&'static str, Count)> {
    let (Shape { rows, cols }, goal) = (board.shape, board.ends[1]);
    let walled = |is_lost: &dyn Fn(Pos) -> bool| {
        let cell = |pos: Pos| if is_lost(pos) { WALL } else { board.at(pos) };
        Grid { ends: board.ends, ..Grid::from_fn(board.shape, cell) }
    };
    let from_the_corner = Grid { ends: [(0, 0), goal], ..board.clone() };
    let misread = [
        ("the answer with the start at the top left", from_the_corner),
        ("the answer if a walled goal could be entered", board.clone().with(goal, OPEN)),
        ("the answer without the last row", walled(&|(row, _)| row + 1 == rows)),
        ("the answer without the last column", walled(&|(_, col)| col + 1 == cols)),
    ];
    misread.map(|(name, board)| (name, count(&board, Algorithm::Optimized))).into()
}
