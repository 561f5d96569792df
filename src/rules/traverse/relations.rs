//! What must hold between the counts of related jump boards.

use super::reach;
use crate::board::Count;
use crate::rules::relation::{CountFn, no_more, same};
use crate::rules::{Board, JumpBoard, Relation};

pub(super) const RELATIONS: &[Relation<JumpBoard>] = &[
    |board, count, solve| same("transposing the board", count, &solve(&board.transposed())),
    another_target_digit,
    no_jump_off_the_board,
    one_more_zero,
];

fn another_target_digit(
    board: &JumpBoard,
    count: &Count,
    solve: CountFn<JumpBoard>,
) -> Option<String> {
    let changed = board.clone().with(board.target(), (board.at(board.target()) + 1) % 10);
    same("changing the target's digit", count, &solve(&changed))
}

fn no_jump_off_the_board(
    board: &JumpBoard,
    count: &Count,
    solve: CountFn<JumpBoard>,
) -> Option<String> {
    let grounded = JumpBoard::from_fn(board.size, |pos| match board.at(pos) {
        digit if usize::from(digit) > reach(board.size, pos) => 0,
        digit => digit,
    });
    same("zeroing the digits that jump off the board", count, &solve(&grounded))
}

fn one_more_zero(board: &JumpBoard, count: &Count, solve: CountFn<JumpBoard>) -> Option<String> {
    // The digit sum picks the cell, so that different boards try different ones.
    let cell = board.clutter() % board.digits.len();
    let blocked = board.clone().with((cell / board.size, cell % board.size), 0);
    no_more("zeroing a cell", count, &solve(&blocked))
}
