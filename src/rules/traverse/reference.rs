//! The naive traverse solver: follow every path.

use num_bigint::BigUint;

use super::landings;
use crate::board::{Count, Grid};

/// Enough to enumerate any 10×10 board: ones, the worst, take 184,755 steps.
pub(super) const FULL_FUEL: u32 = 200_000;
/// Enough for any board up to 7×7, and for most larger ones that are not nearly all ones.
pub(super) const QUICK_FUEL: u32 = 3_500;

pub(super) fn count(board: &Grid, mut fuel: u32) -> Count {
    match enumerate(board, 0, 0, &mut fuel) {
        Some(paths) => paths.into(),
        None => Count(remembering(
            board,
            0,
            0,
            &mut vec![vec![None; board.shape.rows]; board.shape.rows],
        )),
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
fn remembering(
    board: &Grid,
    row: usize,
    col: usize,
    known: &mut [Vec<Option<BigUint>>],
) -> BigUint {
    if (row, col) == board.ends[1] {
        return BigUint::ONE;
    }
    if let Some(paths) = &known[row][col] {
        return paths.clone();
    }
    let paths: BigUint =
        landings(board, (row, col)).map(|(row, col)| remembering(board, row, col, known)).sum();
    known[row][col] = Some(paths.clone());
    paths
}
