//! Lowers a board's count to just past, or just under, a chosen number.
//!
//! The paths through a cell are the ways to reach it times the ways on from it. A pass in reading
//! order knows both exactly, because zeroing a cell changes neither for the cells before it nor the
//! ways on from the cells after it. So one pass can zero every cell that the count can spare.

use num_bigint::BigUint;

use super::{landings, square};
use crate::board::{Choices, Grid, Pos};

/// A board with at least `floor` paths and few more. One that has fewer is left as it is.
pub(super) fn just_past(mut board: Grid, floor: &BigUint, choices: &mut Choices) -> Grid {
    // The greedy pass alone would always leave the same staircase, so a random one goes first.
    for chance in [choices.pick(&[2, 10, 30]), 100] {
        let onward = ways_onward(&board);
        if onward[0] <= *floor {
            break;
        }
        let mut spare = &onward[0] - floor;
        zero_cells(&mut board, &onward, |_, through| {
            let zero = *through <= spare && (chance == 100 || choices.percent(chance));
            if zero {
                spare -= through;
            }
            zero
        });
    }
    board
}

/// A board with fewer than `ceiling` paths, but nearly that many.
pub(super) fn just_under(board: Grid, ceiling: &BigUint, choices: &mut Choices) -> Grid {
    under_with_one_zero(just_past(board, ceiling, choices), ceiling)
}

/// Zeroes the cell that costs the fewest paths and still leaves fewer than `ceiling`.
pub(super) fn under_with_one_zero(mut board: Grid, ceiling: &BigUint) -> Grid {
    let onward = ways_onward(&board);
    if onward[0] < *ceiling {
        return board;
    }
    let excess = &onward[0] - ceiling;
    let mut least: (BigUint, Pos) = (onward[0].clone(), (0, 0));
    zero_cells(&mut board, &onward, |pos, through| {
        if *through > excess && *through < least.0 {
            least = (through.clone(), pos);
        }
        false
    });
    board.with(least.1, 0)
}

/// A board with exactly `count` paths: in all, from the start to an inner cell, or from one to the
/// target. `None` if ones of this size have fewer.
pub(super) fn with_count(size: usize, count: &BigUint, choices: &mut Choices) -> Option<Grid> {
    /// About one attempt in fifteen ends on the count itself.
    const ATTEMPTS: usize = 100;
    let ones = |size: usize| square(size, |_| 1);
    let least = (1..=size).find(|&side| paths_through_ones(side) >= *count)?;
    let side = choices.within(least..=size.min(least + 1));
    let core = (0..ATTEMPTS).find_map(|_| exactly(ones(side), count, choices))?;
    let place = choices.below(3);
    let offset = if place == 0 { size - side } else { 0 };
    let within = |index: usize| index.checked_sub(offset).filter(|&index| index < side);
    // Around the core are ones, or zeros and one route on to the target.
    let around = |(row, col): Pos| place < 2 || row + 1 == side || (col + 1 == size && row >= side);
    Some(square(size, |pos| {
        within(pos.0).zip(within(pos.1)).map_or(around(pos).into(), |pos| core.at(pos))
    }))
}

/// The paths of a square of ones, which no board of that size exceeds: a central binomial coefficient.
pub(super) fn paths_through_ones(side: usize) -> BigUint {
    (1..side).fold(BigUint::ONE, |paths, step| paths * (side - 1 + step) / step)
}

/// Zeroes one of the cells that take off the most, until the count is met or no cell fits.
fn exactly(mut board: Grid, count: &BigUint, choices: &mut Choices) -> Option<Grid> {
    /// Each cell is picked at random from this many, so that attempts differ.
    const BEST_FEW: usize = 3;
    loop {
        let onward = ways_onward(&board);
        let spare = &onward[0] - count;
        if spare == BigUint::ZERO {
            return Some(board);
        }
        let mut fitting = Vec::new();
        zero_cells(&mut board, &onward, |pos, through| {
            fitting.extend((*through <= spare).then(|| (through.clone(), pos)));
            false
        });
        fitting.sort();
        let is_exact = fitting.last()?.0 == spare;
        let rank = if is_exact { 0 } else { choices.below(fitting.len().min(BEST_FEW)) };
        board.set(fitting[fitting.len() - 1 - rank].1, 0);
    }
}

/// For each cell, in reading order, the number of paths from it to the target.
fn ways_onward(board: &Grid) -> Vec<BigUint> {
    let index = |(row, col): Pos| row * board.shape.rows + col;
    let mut onward = vec![BigUint::ZERO; board.cells.len()];
    onward[index(board.ends[1])] = BigUint::ONE;
    for pos in board.shape.positions().rev().skip(1) {
        onward[index(pos)] = landings(board, pos).map(|to| &onward[index(to)]).sum();
    }
    onward
}

/// Shows `zero` each cell that lies on a path, with the paths through it, and zeroes it on `true`.
fn zero_cells(board: &mut Grid, onward: &[BigUint], mut zero: impl FnMut(Pos, &BigUint) -> bool) {
    let mut arriving = vec![BigUint::ZERO; onward.len()];
    arriving[0] = BigUint::ONE;
    for (index, pos) in board.shape.positions().enumerate().take(onward.len() - 1) {
        let here = std::mem::take(&mut arriving[index]);
        if here == BigUint::ZERO || onward[index] == BigUint::ZERO {
            continue;
        }
        if zero(pos, &(&here * &onward[index])) {
            board.set(pos, 0);
        }
        for (row, col) in landings(board, pos) {
            arriving[row * board.shape.rows + col] += &here;
        }
    }
}
