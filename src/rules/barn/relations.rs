//! What must hold between the counts of related fields.

use crate::board::{Count, Shape};
use crate::rules::relation::{CountFn, no_more, same};
use crate::rules::{BarnBoard, Board, Relation};

pub(super) const RELATIONS: &[Relation<BarnBoard>] =
    &[half_turn, transposition, one_more_tree, against_the_maze];

fn half_turn(board: &BarnBoard, count: &Count, solve: CountFn<BarnBoard>) -> Option<String> {
    let Shape { rows, cols } = board.shape;
    let rotated = BarnBoard::from_fn(board.shape, board.k, |(row, col)| {
        board.is_open(rows - 1 - row, cols - 1 - col)
    });
    same("a half turn", count, &solve(&rotated))
}

fn transposition(board: &BarnBoard, count: &Count, solve: CountFn<BarnBoard>) -> Option<String> {
    let transposed =
        BarnBoard::from_fn(board.shape.transposed(), board.k, |(row, col)| board.is_open(col, row));
    same("transposing the field", count, &solve(&transposed))
}

fn one_more_tree(board: &BarnBoard, count: &Count, solve: CountFn<BarnBoard>) -> Option<String> {
    // The board picks the cell, so that different boards try different ones.
    let cell = (board.open as usize + board.k) % board.shape.cells();
    let planted = board.with_tree((cell / board.cols(), cell % board.cols()));
    no_more("planting a tree", count, &solve(&planted))
}

/// Every path has some length, so the counts over all K add up to the count of the same maze.
fn against_the_maze(board: &BarnBoard, _: &Count, solve: CountFn<BarnBoard>) -> Option<String> {
    let total = Count((1..=board.shape.cells()).map(|k| solve(&board.with_k(k)).0).sum());
    let maze = board.as_maze().optimized_count();
    (total != maze).then(|| {
        format!("the counts over all K add up to {total}, but the same maze has {maze} paths")
    })
}
