//! What must hold between the counts of related mazes.

use super::{LIMITS, PROMISE, optimized};
use crate::board::{Count, Pos};
use crate::rules::relation::{CountFn, no_more, same};
use crate::rules::{ExactCounter, MazeBoard, Relation};

/// Keeps the exact count quick: a board that needs more is left to the other checks.
const EXACT_MEMORY: u64 = 256 << 10;

pub(super) const RELATIONS: &[Relation<MazeBoard>] = &[
    |board, count, solve| same("turning the board", count, &solve(&board.transposed().mirrored())),
    |board, count, solve| same("swapping the ends", count, &solve(&board.reversed())),
    one_more_wall,
    |board, count, _| against_exact("the board", board, count),
    one_wall_fewer,
    lower_limits,
];

/// The board picks the cell, so that different boards try different ones.
fn one_of(board: &MazeBoard, cells: Vec<Pos>) -> Option<Pos> {
    cells.get((board.open.len() + board.start.1) % cells.len().max(1)).copied()
}

fn one_more_wall(board: &MazeBoard, count: &Count, solve: CountFn<MazeBoard>) -> Option<String> {
    let walled = board.walled(one_of(board, board.passages().collect()));
    no_more("adding a wall", count, &solve(&walled))
}

/// From a board near the promise, this crosses it.
fn one_wall_fewer(board: &MazeBoard, _: &Count, solve: CountFn<MazeBoard>) -> Option<String> {
    let opened = board.opened(one_of(board, board.walls().iter().collect()));
    against_exact("the board with a wall opened", &opened, &solve(&opened))
}

fn lower_limits(board: &MazeBoard, count: &Count, _: CountFn<MazeBoard>) -> Option<String> {
    LIMITS.into_iter().find_map(|limit| {
        let capped = count.clone().min(u64::from(limit + 1).into());
        let stopped = u64::from(optimized::count_up_to(board, limit)).into();
        same(&format!("stopping past {limit}"), &capped, &stopped)
    })
}

fn against_exact(what: &str, board: &MazeBoard, count: &Count) -> Option<String> {
    let exact = ExactCounter::new().memory_limit(EXACT_MEMORY).count(board).ok()?;
    let capped = exact.clone().min((u64::from(PROMISE) + 1).into());
    (capped != *count).then(|| format!("{what} gives {count}, but its exact count is {exact}"))
}
