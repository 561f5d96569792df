//! What must hold between the counts of related fields.

use super::BarnBoard;
use crate::problems::relation::{no_more, same};
use crate::problems::{Count, MazeBoard, Rules, Shape};

pub(super) fn broken(
    board: &BarnBoard,
    count: &Count,
    solve: fn(&BarnBoard) -> Count,
) -> Option<String> {
    let Shape { rows, cols } = board.shape;
    let rotated = BarnBoard::from_fn(board.shape, board.k, |(row, col)| {
        board.is_open(rows - 1 - row, cols - 1 - col)
    });
    let transposed =
        BarnBoard::from_fn(board.shape.transposed(), board.k, |(row, col)| board.is_open(col, row));
    // The board picks the cell, so that different boards try different ones.
    let cell = (board.open as usize + board.k) % board.shape.cells();
    same("a half turn", count, &solve(&rotated))
        .or_else(|| same("transposing the field", count, &solve(&transposed)))
        .or_else(|| {
            no_more("planting a tree", count, &solve(&board.with_tree((cell / cols, cell % cols))))
        })
        .or_else(|| against_the_maze(board, solve))
}

/// Every path has some length, so the counts over all K add up to the count of the same maze.
fn against_the_maze(board: &BarnBoard, solve: fn(&BarnBoard) -> Count) -> Option<String> {
    let total = Count((1..=board.shape.cells()).map(|k| solve(&board.with_k(k)).0).sum());
    let maze =
        MazeBoard::from_fn(board.shape, board.start(), board.barn(), |pos| board.has_open(pos))
            .optimized();
    (total != maze).then(|| {
        format!("the counts over all K add up to {total}, but the same maze has {maze} paths")
    })
}
