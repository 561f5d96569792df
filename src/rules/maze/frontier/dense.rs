//! The engine for wide frontiers: counts in flat matrices, moved by planned transfers.
//!
//! Planning is cheap beside counting, so the sweep is planned twice. The first time only measures
//! it, which lets a board that is too large be refused before any count is stored.

use std::mem;

use num_bigint::BigUint;

use super::memory::Allocator;
use super::plan::{self, CellPlan, Link};
use super::{MazeBoard, Result};

/// One digit of a count. The least significant comes first.
type Limb = u64;

pub(super) fn count_paths(
    board: &MazeBoard,
    memory_limit: u64,
    progress: &mut dyn FnMut(f64),
) -> Result<BigUint> {
    // Measure, and stop at the first cell that shows the limit to be too low.
    let (mut work, mut buffer_limbs, mut planning_bytes) = (0, 0, 0);
    plan::for_each_cell(board, memory_limit, |step| {
        work += max_limbs(step);
        buffer_limbs = buffer_limbs.max(max_limbs(step));
        planning_bytes = planning_bytes.max(step.planning_bytes);
        let buffer_bytes = buffer_limbs * size_of::<Limb>() as u64;
        Allocator::new(memory_limit).charge(2 * buffer_bytes + planning_bytes)
    })?;

    let mut allocator = Allocator::new(memory_limit);
    allocator.charge(planning_bytes)?;
    // A size beyond the address space fails to allocate, like any other that is too large.
    let limbs = usize::try_from(buffer_limbs).unwrap_or(usize::MAX);
    let mut counts =
        Counts { width: 1, current: allocator.vec(limbs)?, spare: allocator.vec(limbs)? };
    // Before the first cell there is one drawing, the empty one.
    counts.current.push(1);

    let mut work_done = 0;
    plan::for_each_cell(board, memory_limit, |step| {
        counts.advance(step);
        work_done += max_limbs(step);
        progress(work_done as f64 / work as f64);
        Ok(())
    })?;
    Ok(counts.into_paths())
}

/// The limbs that are enough for any count of `step`.
fn max_width(step: &CellPlan) -> usize {
    step.cycles / Limb::BITS as usize + 1
}

/// The limbs that are enough for either layer of `step`. This is also the measure of its work.
fn max_limbs(step: &CellPlan) -> u64 {
    step.before.words.max(step.after.words).max(1) * max_width(step) as u64
}

/// A count for each word of the current layer, and a second buffer for the next layer.
struct Counts {
    width: usize,
    current: Vec<Limb>,
    spare: Vec<Limb>,
}

impl Counts {
    /// Sweeps one cell. Counts are widened only on overflow, as most stay well below their bound.
    fn advance(&mut self, step: &CellPlan) {
        while !self.try_fill_spare(step) {
            debug_assert!(self.width < max_width(step));
            self.widen();
        }
        mem::swap(&mut self.current, &mut self.spare);
    }

    /// Computes the next layer's counts, and says whether they all fitted the current width.
    fn try_fill_spare(&mut self, step: &CellPlan) -> bool {
        self.spare.clear();
        self.spare.resize(step.after.words as usize * self.width, 0);
        let try_transfers = match self.width {
            1 => try_transfers::<1>,
            2 => try_transfers::<2>,
            3 => try_transfers::<3>,
            4 => try_transfers::<4>,
            5 => try_transfers::<5>,
            6 => try_transfers::<6>,
            _ => unreachable!("a board has at most 19 * 19 independent cycles"),
        };
        try_transfers(step, &self.current, &mut self.spare)
    }

    fn widen(&mut self) {
        self.spare.clear();
        for count in self.current.chunks_exact(self.width) {
            self.spare.extend_from_slice(count);
            self.spare.push(0);
        }
        self.width += 1;
        mem::swap(&mut self.current, &mut self.spare);
    }

    /// No strand leaves the last row, so the last layer holds the connected word or nothing.
    fn into_paths(self) -> BigUint {
        debug_assert!(self.current.len() <= self.width);
        let limbs = self.current.iter().rev();
        limbs.fold(BigUint::ZERO, |high, &limb| (high << Limb::BITS) + limb)
    }
}

/// Makes every addition of `step`, and returns false if one overflows.
fn try_transfers<const WIDTH: usize>(step: &CellPlan, before: &[Limb], after: &mut [Limb]) -> bool {
    let (before, _) = before.as_chunks::<WIDTH>();
    let (after, _) = after.as_chunks_mut::<WIDTH>();
    for transfer in step.transfers {
        let from_block = &step.before.blocks[transfer.from_block];
        let to_block = &step.after.blocks[transfer.to_block];
        let [rows, columns] = &transfer.links;
        for row in rows {
            let from_row = &before[from_block.row(row.from)];
            let to_row = &mut after[to_block.row(row.to)];
            for &Link { from, to } in columns {
                if !try_add(&mut to_row[to as usize], from_row[from as usize]) {
                    return false;
                }
            }
        }
    }
    true
}

fn try_add<const WIDTH: usize>(total: &mut [Limb; WIDTH], term: [Limb; WIDTH]) -> bool {
    let mut carry = 0;
    for (total, term) in total.iter_mut().zip(term) {
        let sum = u128::from(*total) + u128::from(term) + carry;
        *total = sum as Limb;
        carry = sum >> Limb::BITS;
    }
    carry == 0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Shape;

    /// Boards with counts of four limbs or more take too long for a test, so the sweep of a small
    /// one starts from a huge count instead of from one.
    #[test]
    fn counts_carry_into_every_width() {
        const PATHS_ACROSS_5_BY_5: u32 = 8512;
        let board = MazeBoard::from_fn(Shape::square(5), (0, 0), (4, 4), |_| true);
        for width in 1..=5 {
            let mut counts = Counts { width, current: vec![Limb::MAX; width], spare: Vec::new() };
            plan::for_each_cell(&board, u64::MAX, |step| {
                let cycles = step.cycles + width * Limb::BITS as usize;
                counts.advance(&CellPlan { cycles, ..*step });
                Ok(())
            })
            .unwrap();
            assert_eq!(counts.width, width + 1);
            let start = (BigUint::from(1u8) << (width * Limb::BITS as usize)) - 1u8;
            assert_eq!(counts.into_paths(), start * PATHS_ACROSS_5_BY_5);
        }
    }
}
