//! Numbers every board of a size, as a mixed-radix number with one digit a cell.

use super::reach;
use crate::board::{Pos, Shape};
use crate::rules::{Coverage, JumpBoard};

fn radix(shape: Shape, coverage: Coverage, pos: Pos) -> u64 {
    match coverage {
        // 0, each jump that can land, and the shortest one that cannot.
        Coverage::Classes => (reach(shape.rows, pos) as u64 + 2).min(10),
        Coverage::Every => 10,
    }
}

pub(super) fn layouts(shape: Shape, coverage: Coverage) -> Option<u64> {
    shape.positions().try_fold(1_u64, |total, pos| total.checked_mul(radix(shape, coverage, pos)))
}

pub(super) fn board(shape: Shape, coverage: Coverage, mut layout: u64) -> JumpBoard {
    JumpBoard::from_fn(shape.rows, |pos| {
        let radix = radix(shape, coverage, pos);
        let digit = layout % radix;
        layout /= radix;
        digit as u8
    })
}
