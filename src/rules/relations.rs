//! Checks relations between the counts of related boards. They need no reference, so they also
//! catch a misreading of the statement that both solvers share.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::board::{Count, Grid, Pos, Shape, WALL};

/// Takes a board, its count and the solver that gave it. If the relation is broken, it says how.
pub(crate) type Relation = fn(&Grid, &Count, CountFn) -> Option<String>;
pub(crate) type CountFn<'a> = &'a dyn Fn(&Grid) -> Count;

pub(super) fn transposition(board: &Grid, count: &Count, solve: CountFn) -> Option<String> {
    same("transposing the board", count, &solve(&board.transposed()))
}

pub(super) fn half_turn(board: &Grid, count: &Count, solve: CountFn) -> Option<String> {
    same("a half turn", count, &solve(&board.image(Shape::HALF_TURN)))
}

/// On a board of jumps, the value of a wall is a dead end.
pub(super) fn one_more_wall(board: &Grid, count: &Count, solve: CountFn) -> Option<String> {
    let cell = one_of(board, |pos| board.is_open(pos) && !board.ends.contains(&pos))?;
    let walled = solve(&board.clone().with(cell, WALL));
    (walled > *count).then(|| format!("blocking a cell raises the count from {count} to {walled}"))
}

/// One of the cells that `suits` takes. The board picks it, so that different boards try different ones.
pub(super) fn one_of(board: &Grid, suits: impl Fn(Pos) -> bool) -> Option<Pos> {
    let cells: Vec<Pos> = board.shape.positions().filter(|&pos| suits(pos)).collect();
    cells.get(FxBuildHasher.hash_one(board) as usize % cells.len().max(1)).copied()
}

pub(super) fn same(change: &str, count: &Count, changed: &Count) -> Option<String> {
    (changed != count).then(|| format!("{change} changes the count from {count} to {changed}"))
}
