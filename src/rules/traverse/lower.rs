//! Lowers a board's count to just past, or just under, a chosen number.
//!
//! The paths through a cell are the ways to reach it times the ways on from it. A pass in reading
//! order knows both exactly, because zeroing a cell changes neither for the cells before it nor the
//! ways on from the cells after it. So one pass can zero every cell that the count can spare.

use num_bigint::BigUint;

use crate::board::{Choices, Pos};
use crate::rules::{Board, JumpBoard};

/// A board with at least `floor` paths and few more. One that has fewer is left as it is.
pub(super) fn just_past(mut board: JumpBoard, floor: &BigUint, choices: &mut Choices) -> JumpBoard {
    // The greedy pass alone would always leave the same staircase, so a random one goes first.
    for eagerness in [choices.pick(&[2, 10, 30]), 100] {
        let onward = ways_onward(&board);
        if onward[0] <= *floor {
            break;
        }
        let mut spare = &onward[0] - floor;
        zero_cells(&mut board, &onward, |_, through| {
            let zero = *through <= spare && (eagerness == 100 || choices.percent(eagerness));
            if zero {
                spare -= through;
            }
            zero
        });
    }
    board
}

/// A board with fewer than `ceiling` paths, and as few fewer as one more zero allows.
pub(super) fn just_under(board: JumpBoard, ceiling: &BigUint, choices: &mut Choices) -> JumpBoard {
    under_with_one_zero(just_past(board, ceiling, choices), ceiling)
}

/// Zeroes the cell that costs the fewest paths and still leaves fewer than `ceiling`.
pub(super) fn under_with_one_zero(mut board: JumpBoard, ceiling: &BigUint) -> JumpBoard {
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
pub(super) fn with_count(size: usize, count: &BigUint, choices: &mut Choices) -> Option<JumpBoard> {
    /// The last zeros do not always add up, but another random pass mostly mends that.
    const ATTEMPTS: usize = 16;
    let ones = |size: usize| JumpBoard::from_fn(size, |_| 1);
    let onward = ways_onward(&ones(size));
    let least = (1..=size).find(|side| onward[(size - side) * (size + 1)] >= *count)?;
    let inner = choices.within(least..=size.min(least + 4));
    let (side, offset) = choices.pick(&[(size, 0), (inner, 0), (inner, size - inner)]);
    let attempts = std::iter::repeat_with(|| just_past(ones(side), count, choices));
    let core = attempts.take(ATTEMPTS).find(|core| ways_onward(core)[0] == *count)?;
    let within = |index: usize| index.checked_sub(offset).filter(|&index| index < side);
    Some(JumpBoard::from_fn(size, |(row, col)| {
        within(row).zip(within(col)).map_or(1, |pos| core.at(pos))
    }))
}

/// For each cell, in reading order, the number of paths from it to the target.
pub(super) fn ways_onward(board: &JumpBoard) -> Vec<BigUint> {
    let index = |(row, col): Pos| row * board.size + col;
    let mut onward = vec![BigUint::ZERO; board.digits.len()];
    onward[index(board.target())] = BigUint::ONE;
    for pos in board.shape().positions().rev().skip(1) {
        onward[index(pos)] = board.landings(pos).map(|to| &onward[index(to)]).sum();
    }
    onward
}

/// Shows `zero` each cell that lies on a path, with the paths through it, and zeroes it on `true`.
fn zero_cells(
    board: &mut JumpBoard,
    onward: &[BigUint],
    mut zero: impl FnMut(Pos, &BigUint) -> bool,
) {
    let mut arriving = vec![BigUint::ZERO; onward.len()];
    arriving[0] = BigUint::ONE;
    for (index, pos) in board.shape().positions().enumerate().take(onward.len() - 1) {
        let here = std::mem::take(&mut arriving[index]);
        if here == BigUint::ZERO || onward[index] == BigUint::ZERO {
            continue;
        }
        if zero(pos, &(&here * &onward[index])) {
            board.set(pos, 0);
        }
        for (row, col) in board.landings(pos) {
            arriving[row * board.size + col] += &here;
        }
    }
}
