//! The naive traverse solver: follow every path.

use num_bigint::BigUint;

use super::landings;
use crate::board::{Count, Grid, Pos};

pub(super) fn count(board: &Grid, mut fuel: u32) -> Count {
    match enumerate(board, 0, 0, &mut fuel) {
        Some(paths) => paths.into(),
        None => Count(memoized(board, (0, 0), &mut vec![None; board.cells.len()])),
    }
}

/// The paths from a cell, or `None` once the fuel is spent.
fn enumerate(board: &Grid, row: usize, col: usize, fuel: &mut u32) -> Option<u64> {
    let last = board.shape.rows - 1;
    if row > last || col > last {
        return Some(0);
    }
    *fuel = fuel.checked_sub(1)?;
    if (row, col) == (last, last) {
        return Some(1);
    }
    let jump = board.at((row, col)) as usize;
    if jump == 0 {
        return Some(0);
    }
    Some(enumerate(board, row, col + jump, fuel)? + enumerate(board, row + jump, col, fuel)?)
}

/// The second reference: the same recursion, but each cell is worked out once.
fn memoized(board: &Grid, pos: Pos, memo: &mut [Option<BigUint>]) -> BigUint {
    if pos == board.ends[1] {
        return BigUint::ONE;
    }
    let index = pos.0 * board.shape.cols + pos.1;
    if let Some(paths) = &memo[index] {
        return paths.clone();
    }
    let paths: BigUint = landings(board, pos).map(|next| memoized(board, next, memo)).sum();
    memo[index] = Some(paths.clone());
    paths
}
