//! What must hold between the counts of related jump boards.

use super::{JumpBoard, reach};
use crate::problems::relation::{no_more, same};
use crate::problems::{Count, Rules};

pub(super) fn broken(
    board: &JumpBoard,
    count: &Count,
    solve: fn(&JumpBoard) -> Count,
) -> Option<String> {
    let size = board.size;
    let other_target = board.clone().with(board.target(), (board.at(board.target()) + 1) % 10);
    let grounded = JumpBoard::from_fn(size, |pos| match board.at(pos) {
        digit if usize::from(digit) > reach(size, pos) => 0,
        digit => digit,
    });
    // The digit sum picks the cell, so that different boards try different ones.
    let cell = board.clutter() % board.digits.len();
    let blocked = board.clone().with((cell / size, cell % size), 0);
    same("transposing the board", count, &solve(&board.transposed()))
        .or_else(|| same("changing the target's digit", count, &solve(&other_target)))
        .or_else(|| same("zeroing the digits that jump off the board", count, &solve(&grounded)))
        .or_else(|| no_more("zeroing a cell", count, &solve(&blocked)))
}
