//! What must hold between the counts of related mazes.

use super::{ExactCounter, MazeBoard, PROMISE};
use crate::problems::relation::{no_more, same};
use crate::problems::{Count, Pos};

/// Keeps the exact count quick: a board that needs more is left to the other checks.
const EXACT_MEMORY: u64 = 256 << 10;

pub(super) fn broken(
    board: &MazeBoard,
    count: &Count,
    solve: fn(&MazeBoard) -> Count,
) -> Option<String> {
    // The board picks the cell, so that different boards try different ones.
    let one_of = |cells: Vec<Pos>| {
        cells.get((board.open.len() + board.start.1) % cells.len().max(1)).copied()
    };
    let walled = board.walled(one_of(board.passages().collect()));
    let opened = board.opened(one_of(board.walls().iter().collect()));
    same("turning the board", count, &solve(&board.transposed().mirrored()))
        .or_else(|| same("swapping the ends", count, &solve(&board.reversed())))
        .or_else(|| no_more("adding a wall", count, &solve(&walled)))
        .or_else(|| against_exact("the board", board, count))
        // The one check that crosses the promise, and so tests the verdict "more than 10,000".
        .or_else(|| against_exact("the board with a wall opened", &opened, &solve(&opened)))
}

fn against_exact(what: &str, board: &MazeBoard, count: &Count) -> Option<String> {
    let exact = ExactCounter::new().memory_limit(EXACT_MEMORY).count(board).ok()?;
    let capped = exact.clone().min((u64::from(PROMISE) + 1).into());
    (capped != *count).then(|| format!("{what} gives {count}, but its exact count is {exact}"))
}
