//! Works out, from half words alone, where each count goes when a cell is swept.
//!
//! Sweeping a cell rewrites the near half of a word, the one that holds the cell, in a way that
//! does not depend on the far half. In the far half it relabels at most one unmatched bracket, and
//! the near half decides which: the first, the second and so on. So one sample far half is enough
//! to sort a block's near halves by their effect, and one near half of each sort is enough to map
//! all the far halves.

use super::layer::{Block, Cut, Layer, LayerBuilder};
use super::memory::Allocator;
use super::sweep::{self, Cell};
use super::word::Word;
use super::{MazeBoard, Result};

/// A row or column of one block, and the row or column of the next layer's block that it feeds.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) from: u32,
    pub(super) to: u32,
}

/// Additions from one block to another, one for each pair of a row link and a column link.
pub(super) struct Transfer {
    pub(super) from_block: usize,
    pub(super) to_block: usize,
    /// The row links, then the column links.
    pub(super) links: [Vec<Link>; 2],
}

/// All that is needed to sweep one cell.
pub(super) struct CellPlan<'a> {
    pub(super) before: &'a Layer,
    pub(super) after: &'a Layer,
    pub(super) transfers: &'a [Transfer],
    /// No count in `after` is more than two to this power.
    ///
    /// Two drawings with the same word agree in the parity of every cell's degree, so they differ
    /// by a sum of cycles, and the swept edges hold at most this many independent cycles.
    pub(super) cycles: usize,
    /// A bound on the memory that planning holds during this step.
    pub(super) planning_bytes: u64,
}

/// Plans the cells one by one and hands each step to `visit`. No step is kept.
pub(super) fn for_each_cell(
    board: &MazeBoard,
    memory_limit: u64,
    mut visit: impl FnMut(&CellPlan) -> Result<()>,
) -> Result<()> {
    let cut = Cut::at(sweep::middle_column(board));
    let (mut before, mut before_bytes) = (Layer::blank(), 0);
    let mut cycles = 0;

    for cell in sweep::cells(board) {
        let mut allocator = Allocator::new(memory_limit);
        allocator.charge(before_bytes)?;
        let mut planner = Planner {
            cell,
            cut,
            next_layer: LayerBuilder::after(&before, &mut allocator)?,
            transfers: Vec::new(),
            effects: Vec::new(),
            allocator,
        };
        for (index, block) in before.blocks.iter().enumerate() {
            planner.plan_block(index, block)?;
        }
        let after = planner.next_layer.finish();
        cycles += usize::from(cell.may_close_cycle);
        visit(&CellPlan {
            before: &before,
            after: &after,
            transfers: &planner.transfers,
            cycles,
            planning_bytes: planner.allocator.spent(),
        })?;
        before = after;
        before_bytes = planner.allocator.spent() - before_bytes;
    }
    Ok(())
}

/// Builds the transfers and the next layer for one cell.
struct Planner {
    cell: Cell,
    cut: Cut,
    next_layer: LayerBuilder,
    transfers: Vec<Transfer>,
    /// For each transfer out of the current block, what it makes of the sample far half.
    effects: Vec<Word>,
    allocator: Allocator,
}

impl Planner {
    fn plan_block(&mut self, index: usize, block: &Block) -> Result<()> {
        let (near, far) = self.cut.near_and_far(self.cell.column);
        let sample = block.halves[far][0];
        let first_transfer = self.transfers.len();
        self.effects.clear();

        for go_right in [false, true] {
            for (&half, from) in block.halves[near].iter().zip(0..) {
                let Some(next) = (half | sample).advance(self.cell, go_right) else { continue };
                let effect = self.cut.half(next, far);
                let position = match self.effects.iter().position(|&known| known == effect) {
                    Some(position) => position,
                    None => {
                        let transfer = self.start_transfer(index, block, half, go_right, next)?;
                        self.allocator.push(&mut self.transfers, transfer)?;
                        self.allocator.push(&mut self.effects, effect)?
                    }
                };
                let transfer = &mut self.transfers[first_transfer + position];
                let allocator = &mut self.allocator;
                let half = self.cut.half(next, near);
                let to = self.next_layer.index_of(transfer.to_block, near, half, allocator)?;
                allocator.push(&mut transfer.links[near], Link { from, to })?;
            }
        }
        Ok(())
    }

    /// A transfer with the far links of the move that takes `near_half` and the sample to `next`.
    fn start_transfer(
        &mut self,
        from_block: usize,
        block: &Block,
        near_half: Word,
        go_right: bool,
        next: Word,
    ) -> Result<Transfer> {
        let (_, far) = self.cut.near_and_far(self.cell.column);
        let allocator = &mut self.allocator;
        let to_block = self.next_layer.block_of(self.cut.block_key(next), allocator)?;
        let mut links = [Vec::new(), Vec::new()];
        links[far] = allocator.vec(block.halves[far].len())?;
        for (&half, from) in block.halves[far].iter().zip(0..) {
            let next = (near_half | half)
                .advance(self.cell, go_right)
                .expect("the near half alone decides whether a move is allowed");
            let to =
                self.next_layer.index_of(to_block, far, self.cut.half(next, far), allocator)?;
            links[far].push(Link { from, to });
        }
        Ok(Transfer { from_block, to_block, links })
    }
}
