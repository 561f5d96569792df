//! The naive downhill solvers: follow every path, or else work out each cell's paths once.

use num_bigint::BigUint;

use super::lower_sides;
use crate::board::{Count, Grid, Pos};

pub(super) fn count(board: &Grid, fuel: u32) -> Count {
    let by_memo = || Count(memoized(board, BigUint::ONE, |a, b| a + b).unwrap_or_default());
    enumerate(board, fuel).map_or_else(by_memo, Count::from)
}

/// A number with the count's remainder, which is 0 only if there is no path.
pub(super) fn count_modulo(board: &Grid, fuel: u32, modulus: u64) -> u64 {
    let by_memo =
        || memoized(board, 1, |a, b| (a + b) % modulus).map_or(0, |remainder| remainder + modulus);
    enumerate(board, fuel).unwrap_or_else(by_memo)
}

/// `None` once the fuel is spent.
fn enumerate(board: &Grid, mut fuel: u32) -> Option<u64> {
    let (mut walkers, mut paths) = (vec![board.ends[0]], 0);
    while let Some(pos) = walkers.pop() {
        fuel = fuel.checked_sub(1)?;
        paths += u64::from(pos == board.ends[1]);
        walkers.extend(lower_sides(board, pos));
    }
    Some(paths)
}

/// The second reference: the paths from a cell are those from its lower neighbours. `None` stands for
/// no path. It keeps its own stack, because a path may have a million cells.
fn memoized<N: Clone>(board: &Grid, one: N, add: impl Fn(N, N) -> N) -> Option<N> {
    let index = |(row, col): Pos| row * board.shape.cols + col;
    let mut known: Vec<Option<Option<N>>> = vec![None; board.cells.len()];
    known[index(board.ends[1])] = Some(Some(one));
    let mut waiting = vec![board.ends[0]];
    while let Some(&pos) = waiting.last().filter(|&&pos| known[index(pos)].is_none()) {
        match lower_sides(board, pos).find(|&next| known[index(next)].is_none()) {
            Some(unknown) => waiting.push(unknown),
            None => {
                let onward =
                    lower_sides(board, pos).filter_map(|next| known[index(next)].clone()?);
                known[index(pos)] = Some(onward.reduce(&add));
                waiting.pop();
            }
        }
    }
    known.swap_remove(index(board.ends[0])).flatten()
}
