//! The naive lattice solvers: follow every path, or else fill a table back from the goal.

use num_bigint::BigUint;

use crate::board::{Count, Grid};

pub(super) fn count(grid: &Grid, fuel: u32) -> Count {
    let by_table =
        || Count(from_the_goal(grid, BigUint::ONE, |right, down| right + down).unwrap_or_default());
    enumerate(grid, fuel).map_or_else(by_table, Count::from)
}

/// A number with the count's remainder, which is 0 only if there is no path.
pub(super) fn count_modulo(grid: &Grid, fuel: u32, modulus: u64) -> u64 {
    let by_table = || {
        from_the_goal(grid, 1, |right, down| (right + down) % modulus)
            .map_or(0, |remainder| remainder + modulus)
    };
    enumerate(grid, fuel).unwrap_or_else(by_table)
}

/// `None` once the fuel is spent.
fn enumerate(grid: &Grid, mut fuel: u32) -> Option<u64> {
    let (mut walkers, mut paths) = (vec![(0, 0)], 0);
    while let Some((row, col)) = walkers.pop() {
        if grid.is_open((row, col)) {
            fuel = fuel.checked_sub(1)?;
            paths += u64::from((row, col) == grid.ends[1]);
            walkers.extend([(row, col + 1), (row + 1, col)]);
        }
    }
    Some(paths)
}

/// The second reference: the paths from a cell are those from its right and those from below it.
/// `None` stands for no path.
fn from_the_goal<N: Clone>(grid: &Grid, one: N, add: impl Fn(N, N) -> N) -> Option<N> {
    let mut below: Vec<Option<N>> = vec![None; grid.shape.cols + 1];
    for (row, col) in grid.shape.positions().rev() {
        // Places after `col` already hold this row.
        below[col] = match (below[col + 1].clone(), below[col].take()) {
            _ if !grid.is_open((row, col)) => None,
            _ if (row, col) == grid.ends[1] => Some(one.clone()),
            (Some(right), Some(down)) => Some(add(right, down)),
            (right, down) => right.or(down),
        };
    }
    below.swap_remove(0)
}
