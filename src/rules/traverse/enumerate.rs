//! Numbers every board of a size, as a mixed-radix number with one digit a cell.

use super::reach;
use crate::board::{Pos, Shape};
use crate::rules::{Enumeration, JumpBoard};

fn radix(shape: Shape, enumeration: Enumeration, pos: Pos) -> u64 {
    match enumeration {
        // 0, each jump that can land, and the shortest one that cannot.
        Enumeration::OnePerClass => (reach(shape.rows, pos) as u64 + 2).min(10),
        Enumeration::EveryInput => 10,
    }
}

pub(super) fn arrangements(shape: Shape, enumeration: Enumeration) -> Option<u64> {
    shape
        .positions()
        .try_fold(1_u64, |total, pos| total.checked_mul(radix(shape, enumeration, pos)))
}

pub(super) fn board(shape: Shape, enumeration: Enumeration, mut arrangement: u64) -> JumpBoard {
    JumpBoard::from_fn(shape.rows, |pos| {
        let radix = radix(shape, enumeration, pos);
        let digit = arrangement % radix;
        arrangement /= radix;
        digit as u8
    })
}
