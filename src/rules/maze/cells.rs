//! Sets of maze cells, one bit each.

use crate::board::geometry::sides;
use crate::board::{Pos, Shape};

/// The side of the largest judge's boards. A word of the exact counter has room for no more.
pub(crate) const MAX_SIDE: usize = 20;

/// Bit `col` of word `row` stands for the cell `(row, col)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Cells(pub(super) [u32; MAX_SIDE]);

impl Cells {
    pub(super) fn from_fn(shape: Shape, mut member: impl FnMut(Pos) -> bool) -> Self {
        shape.positions().filter(|&pos| member(pos)).collect()
    }

    /// False for any position off the grid.
    pub(super) fn contains(&self, (row, col): Pos) -> bool {
        row < MAX_SIDE && col < MAX_SIDE && self.0[row] >> col & 1 == 1
    }

    pub(super) fn insert(&mut self, (row, col): Pos) {
        self.0[row] |= 1 << col;
    }

    pub(super) fn remove(&mut self, (row, col): Pos) {
        self.0[row] &= !(1 << col);
    }

    pub(super) fn len(&self) -> usize {
        self.0.iter().map(|row| row.count_ones() as usize).sum()
    }

    /// The independent cycles, if the members are connected and there is one.
    pub(super) fn cycles(&self) -> usize {
        let across: u32 = self.0.iter().map(|row| (row & row >> 1).count_ones()).sum();
        let down: u32 = self.0.windows(2).map(|rows| (rows[0] & rows[1]).count_ones()).sum();
        (across + down) as usize + 1 - self.len()
    }

    /// The members in reading order.
    pub(super) fn iter(self) -> impl Iterator<Item = Pos> {
        self.0.into_iter().enumerate().flat_map(|(row, mut bits)| {
            std::iter::from_fn(move || {
                let col = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
                bits &= bits - 1;
                Some((row, col))
            })
        })
    }

    /// The members beside a position.
    pub(super) fn beside(&self, pos: Pos) -> impl Iterator<Item = Pos> {
        sides(pos).into_iter().filter(|&next| self.contains(next))
    }

    /// The members that can be reached from `from` through members.
    pub(super) fn reachable_from(&self, (row, col): Pos) -> Self {
        // A blank row above and below saves the edge checks.
        let mut reached = [0; MAX_SIDE + 2];
        reached[row + 1] = self.spread(row, 1 << col);
        let mut stale: u32 = 0b101 << row;
        while stale != 0 {
            let line = stale.trailing_zeros() as usize;
            stale &= stale - 1;
            if !(1..=MAX_SIDE).contains(&line) {
                continue;
            }
            let entered =
                (reached[line - 1] | reached[line + 1]) & self.0[line - 1] & !reached[line];
            if entered != 0 {
                reached[line] |= self.spread(line - 1, entered);
                stale |= 0b101 << (line - 1);
            }
        }
        Self(std::array::from_fn(|row| reached[row + 1]))
    }

    /// The runs of members in a row that hold one of `seeds`.
    fn spread(&self, row: usize, seeds: u32) -> u32 {
        let members = self.0[row];
        let (mut filled, mut passable) = (seeds & members, members);
        for distance in [1, 2, 4, 8, 16] {
            filled |= passable & (filled >> distance);
            passable &= passable >> distance;
        }
        // Each run now holds its lowest bit, and the carry of an addition runs through the rest.
        filled | (((members + filled) ^ members) & members)
    }
}

impl FromIterator<Pos> for Cells {
    fn from_iter<I: IntoIterator<Item = Pos>>(positions: I) -> Self {
        let mut cells = Self::default();
        cells.extend(positions);
        cells
    }
}

impl Extend<Pos> for Cells {
    fn extend<I: IntoIterator<Item = Pos>>(&mut self, positions: I) {
        positions.into_iter().for_each(|pos| self.insert(pos));
    }
}
