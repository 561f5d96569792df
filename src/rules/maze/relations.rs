//! What must hold between the counts of related mazes.

use super::{LIMITS, PROMISE, optimized};
use crate::board::{Count, Grid, OPEN};
use crate::rules::relations::{CountFn, Relation, one_more_wall, one_of, same};
use crate::rules::{ExactCounter, MazeBoard};

/// Keeps the exact count quick: a board that needs more is left to the other checks.
const EXACT_MEMORY: u64 = 256 << 10;

pub(super) const RELATIONS: &[Relation] = &[
    quarter_turn,
    swapped_ends,
    one_more_wall,
    |board, count, _| against_exact("the board", board, count),
    one_wall_fewer,
    lower_limits,
];

fn quarter_turn(board: &Grid, count: &Count, solve: CountFn) -> Option<String> {
    same("turning the board", count, &solve(&MazeBoard::from(board).transposed().mirrored().into()))
}

fn swapped_ends(board: &Grid, count: &Count, solve: CountFn) -> Option<String> {
    same("swapping the ends", count, &solve(&MazeBoard::from(board).reversed().into()))
}

/// On a board just within the promise, this also tests the solver just past it.
fn one_wall_fewer(board: &Grid, _: &Count, solve: CountFn) -> Option<String> {
    let opened = board.clone().with(one_of(board, |pos| !board.is_open(pos))?, OPEN);
    against_exact("the board with a wall opened", &opened, &solve(&opened))
}

fn lower_limits(board: &Grid, count: &Count, _: CountFn) -> Option<String> {
    let maze = MazeBoard::from(board);
    LIMITS.into_iter().find_map(|limit| {
        let capped = count.clone().min(u64::from(limit + 1).into());
        let stopped = u64::from(optimized::count_up_to(&maze, limit)).into();
        same(&format!("stopping past {limit}"), &capped, &stopped)
    })
}

fn against_exact(what: &str, board: &Grid, count: &Count) -> Option<String> {
    let exact = ExactCounter::new().memory_limit(EXACT_MEMORY).count(&board.into()).ok()?;
    let capped = exact.clone().min((u64::from(PROMISE) + 1).into());
    (capped != *count).then(|| format!("{what} gives {count}, but its exact count is {exact}"))
}
