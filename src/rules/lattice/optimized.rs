//! The optimized lattice solver: one row of counts, carried down the board.

use std::hint::select_unpredictable;
use std::num::Saturating;
use std::ops::AddAssign;

use num_bigint::BigUint;

use crate::board::grid::WALL;
use crate::board::{Count, Grid};

pub(super) fn count(grid: &Grid) -> Count {
    // A saturated count that never reaches the goal does no harm.
    match one_pass(grid, Saturating(1_u128)) {
        Saturating(u128::MAX) => Count(one_pass(grid, BigUint::ONE)),
        Saturating(paths) => Count(paths.into()),
    }
}

fn one_pass<N: Clone + Default + for<'a> AddAssign<&'a N>>(grid: &Grid, one: N) -> N {
    let (mut ways, zero) = (vec![N::default(); grid.shape.cols], N::default());
    ways[0] = one;
    for row in grid.rows() {
        let mut left = &zero;
        for (here, &cell) in ways.iter_mut().zip(row) {
            if cell == WALL {
                here.clone_from(&zero)
            } else {
                *here += left
            }
            left = here;
        }
    }
    ways.pop().unwrap_or(zero)
}

/// The count's remainder, but from 1 to the modulus, so that 0 still means no path.
pub(super) fn count_modulo(grid: &Grid, modulus: u64) -> u64 {
    let mut ways = vec![0_u64; grid.shape.cols];
    ways[0] = 1;
    for row in grid.rows() {
        let mut left = 0_u64;
        for (here, &cell) in ways.iter_mut().zip(row) {
            // A modulus is below 2⁶³, so the sum cannot wrap. Random walls would defeat the branch
            // predictor, so the loop has no branch and no overflow check.
            let sum = left.wrapping_add(*here);
            let reduced = select_unpredictable(sum > modulus, sum.wrapping_sub(modulus), sum);
            left = select_unpredictable(cell == WALL, 0, reduced);
            *here = left;
        }
    }
    ways[grid.shape.cols - 1]
}

/// Whether side steps join the ends: each run of open cells in a row is merged with those above it.
pub(super) fn is_connected(grid: &Grid) -> bool {
    let mut parents: Vec<u32> = Vec::new();
    let mut above: Vec<Option<u32>> = vec![None; grid.shape.cols];
    for row in grid.rows() {
        let mut left = None;
        for (run, &cell) in above.iter_mut().zip(row) {
            left = (cell != WALL).then(|| {
                left.unwrap_or_else(|| {
                    parents.push(parents.len() as u32);
                    parents[parents.len() - 1]
                })
            });
            if let (Some(here), Some(up)) = (left, *run) {
                let (here, up) = (root(&mut parents, here), root(&mut parents, up));
                parents[here.max(up) as usize] = here.min(up);
            }
            *run = left;
        }
    }
    // An open start is in the first run, which stays the root of its set.
    grid.is_open((0, 0))
        && above[grid.shape.cols - 1].is_some_and(|goal| root(&mut parents, goal) == 0)
}

fn root(parents: &mut [u32], mut run: u32) -> u32 {
    while parents[run as usize] != run {
        parents[run as usize] = parents[parents[run as usize] as usize];
        run = parents[run as usize];
    }
    run
}
