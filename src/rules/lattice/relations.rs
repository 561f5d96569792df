//! What must hold between the counts of related lattice boards.

use super::LatticeBoard;
use crate::board::grid::WALL;
use crate::board::{Count, Pos, Shape};
use crate::rules::Relation;
use crate::rules::relation::{CountFn, no_more, same};

pub(super) const RELATIONS: &[Relation<LatticeBoard>] = &[
    |board, count, solve| {
        same("transposing the board", count, &solve(&LatticeBoard::new(board.0.transposed())))
    },
    |board, count, solve| {
        same("a half turn", count, &solve(&LatticeBoard::new(board.0.image(Shape::HALF_TURN))))
    },
    one_more_wall,
    split_by_first_step,
];

fn walled(board: &LatticeBoard, wall: Pos) -> LatticeBoard {
    let mut walled = board.clone();
    walled.0.set(wall, WALL);
    walled
}

fn one_more_wall(
    board: &LatticeBoard,
    count: &Count,
    solve: CountFn<LatticeBoard>,
) -> Option<String> {
    // The number of walls picks the cell, so that different boards try different ones.
    let cell = (board.0.walls() + board.cols() + 1) % board.0.shape.cells();
    no_more(
        "one more wall",
        count,
        &solve(&walled(board, (cell / board.cols(), cell % board.cols()))),
    )
}

fn split_by_first_step(
    board: &LatticeBoard,
    count: &Count,
    solve: CountFn<LatticeBoard>,
) -> Option<String> {
    let [down, right] = (board.rows() > 1 && board.cols() > 1)
        .then(|| [(0, 1), (1, 0)].map(|wall| solve(&walled(board, wall))))?;
    same("counting the paths that start right and down apart", count, &Count(down.0 + right.0))
}
