//! The optimized traverse solver: one pass in reading order, in which each cell hands the number
//! of ways to reach it on to its two landings.

use std::num::Saturating;
use std::ops::AddAssign;

use num_bigint::BigUint;

use crate::board::{Count, Grid};

/// Up to this size the table fits on the stack, and a count (under 2¹⁸) in a `u32`.
const SMALL: usize = 10;

pub(super) fn count(board: &Grid) -> Count {
    if board.shape.rows <= SMALL {
        return u64::from(one_pass(board, &mut [0_u32; SMALL * SMALL], 1)).into();
    }
    // A saturated count that never reaches the target does no harm.
    let cells = board.cells.len();
    match one_pass(board, &mut vec![Saturating(0_u128); cells], Saturating(1)) {
        Saturating(u128::MAX) => {
            Count(one_pass(board, &mut vec![BigUint::ZERO; cells], BigUint::ONE))
        }
        Saturating(paths) => Count(paths.into()),
    }
}

fn one_pass<N>(board: &Grid, ways: &mut [N], one: N) -> N
where
    N: Default + for<'a> AddAssign<&'a N>,
{
    let size = board.shape.rows;
    ways[0] = one;
    let mut here = N::default();
    for (row, digits) in board.cells.chunks_exact(size).enumerate() {
        for (col, &digit) in digits.iter().enumerate() {
            let (cell, jump) = (row * size + col, digit as usize);
            // A zero hands its ways back to its own cell, which is never read again.
            here = std::mem::take(&mut ways[cell]);
            if col + jump < size {
                ways[cell + jump] += &here;
            }
            if row + jump < size {
                ways[cell + jump * size] += &here;
            }
        }
    }
    here
}
