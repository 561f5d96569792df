//! Reduces a maze to the blocks that its paths cross.
//!
//! A path that leaves a biconnected block cannot come back to it. So every path crosses the same
//! chain of blocks, by the same cells, and the count is the product of the blocks' counts. Dead
//! ends and dead-end rooms are blocks off that chain, and drop out.

use super::MAX_SIDE;
use crate::board::Pos;
use crate::board::geometry::sides;
use crate::rules::MazeBoard;

/// The blocks that offer a choice, each as a maze of its own, or `None` if there is no path.
pub(super) fn chain(board: &MazeBoard) -> Option<Vec<MazeBoard>> {
    let mut search = Search {
        board,
        order: [[0; MAX_SIDE]; MAX_SIDE],
        visited: 0,
        unassigned: Vec::with_capacity(board.open.len()),
        exit: board.goal,
        blocks: Vec::new(),
    };
    search.visit(board.start);
    (search.exit == board.start).then_some(search.blocks)
}

/// Hopcroft and Tarjan's depth-first search, which meets the chain's blocks from the goal back.
struct Search<'a> {
    board: &'a MazeBoard,
    /// When each cell was first visited, from 1.
    order: [[u16; MAX_SIDE]; MAX_SIDE],
    visited: u16,
    unassigned: Vec<Pos>,
    /// Where the next block of the chain is left, on the way to the goal.
    exit: Pos,
    blocks: Vec<MazeBoard>,
}

impl Search<'_> {
    fn order_of(&self, (row, col): Pos) -> u16 {
        self.order[row][col]
    }

    /// Returns the earliest visit that the cell, or a cell below it in the search, touches.
    fn visit(&mut self, pos: Pos) -> u16 {
        self.visited += 1;
        let order = self.visited;
        self.order[pos.0][pos.1] = order;
        self.unassigned.push(pos);
        let mut earliest = order;
        for next in sides(pos) {
            if !self.board.open.contains(next) {
                continue;
            }
            if self.order_of(next) != 0 {
                earliest = earliest.min(self.order_of(next));
                continue;
            }
            let first_member = self.unassigned.len();
            let touched = self.visit(next);
            earliest = earliest.min(touched);
            if touched == order {
                if self.order_of(self.exit) >= self.order_of(next) {
                    self.extend_chain(pos, first_member);
                }
                self.unassigned.truncate(first_member);
            }
        }
        earliest
    }

    fn extend_chain(&mut self, entry: Pos, first_member: usize) {
        let members = &self.unassigned[first_member..];
        // A block of two cells is one step of a corridor.
        if members.len() != 1 {
            let open = members.iter().copied().chain([entry]).collect();
            self.blocks.push(MazeBoard { open, start: entry, goal: self.exit, ..*self.board });
        }
        self.exit = entry;
    }
}
