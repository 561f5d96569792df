//! The order in which a board's cells are swept.

use std::{array, iter};

use super::MAX_SIDE;

const POWERS_OF_THREE: [u64; MAX_SIDE + 1] = {
    let mut powers = [1; MAX_SIDE + 1];
    let mut exponent = 1;
    while exponent <= MAX_SIDE {
        powers[exponent] = 3 * powers[exponent - 1];
        exponent += 1;
    }
    powers
};

/// An open cell, with all that the sweep needs to know of its surroundings.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub(super) column: usize,
    pub(super) is_end: bool,
    pub(super) right_is_open: bool,
    pub(super) below_is_open: bool,
    /// The cell to the right can be entered from above too, so the edge to it may close a cycle.
    pub(super) may_close_cycle: bool,
}

/// A board, to be swept row by row from the top left. Rows are bit sets of columns.
#[derive(Clone, Copy)]
pub(super) struct Sweep {
    open: [u32; MAX_SIDE],
    ends: [u32; MAX_SIDE],
}

impl Sweep {
    pub(super) fn new(open: &[u32; MAX_SIDE], end_cells: [(usize, usize); 2]) -> Self {
        let mut ends = [0; MAX_SIDE];
        for (row, column) in end_cells {
            ends[row] |= 1 << column;
        }
        Self { open: *open, ends }
    }

    /// The board's eight turns and mirror images, each after an estimate of the words it will
    /// meet, with the cheapest first.
    pub(super) fn orientations(self) -> [(u64, Self); 8] {
        let sideways = self.transposed();
        let mut orientations = array::from_fn(|index| {
            let mut sweep = if index & 1 == 0 { self } else { sideways };
            if index & 2 != 0 {
                sweep = sweep.upside_down();
            }
            if index & 4 != 0 {
                sweep = sweep.mirrored();
            }
            (sweep.estimated_words(), sweep)
        });
        orientations.sort_by_key(|&(words, _)| words);
        orientations
    }

    /// The open cells in sweep order.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..MAX_SIDE).flat_map(move |row| {
            let here = self.open[row];
            let above = row.checked_sub(1).map_or(0, |above| self.open[above]);
            let exits = self.exits(row);
            columns(here).map(move |column| Cell {
                column,
                is_end: contains(self.ends[row], column),
                right_is_open: contains(here, column + 1),
                below_is_open: contains(exits, column),
                may_close_cycle: contains(here & above, column + 1),
            })
        })
    }

    /// The column that cuts the frontier most evenly where it is widest.
    pub(super) fn middle_column(&self) -> usize {
        let half_words = |middle: &usize| -> u64 {
            (0..MAX_SIDE)
                .map(|row| self.exits(row))
                .flat_map(|exits| [exits & ((1 << middle) - 1), exits >> (middle + 1)])
                .map(|half| POWERS_OF_THREE[half.count_ones() as usize])
                .sum()
        };
        (0..MAX_SIDE).min_by_key(half_words).unwrap_or(0)
    }

    /// The columns in which an edge leads down from `row`.
    fn exits(&self, row: usize) -> u32 {
        self.open[row] & self.open.get(row + 1).unwrap_or(&0)
    }

    /// A rough measure of the words met in the whole sweep. Each end already swept anchors one of
    /// the frontier's crossings, and every other crossing has three possible symbols.
    fn estimated_words(&self) -> u64 {
        let mut reached = 0;
        let mut crossings = 0;
        let mut anchors = 0;
        let mut words = 0;
        self.cells().for_each(|cell| {
            let mut mark = |column: usize, has_edge: bool| {
                crossings -= usize::from(contains(reached, column));
                crossings += usize::from(has_edge);
                reached = reached & !(1 << column) | u32::from(has_edge) << column;
            };
            mark(cell.column, cell.below_is_open);
            mark(cell.column + 1, cell.right_is_open);
            anchors += usize::from(cell.is_end);
            let placements = [1, crossings, crossings * crossings.saturating_sub(1) / 2][anchors];
            words += placements as u64 * POWERS_OF_THREE[crossings.saturating_sub(anchors)];
        });
        words
    }

    fn upside_down(mut self) -> Self {
        self.open.reverse();
        self.ends.reverse();
        self
    }

    fn mirrored(self) -> Self {
        let mirror = |row: u32| row.reverse_bits() >> (u32::BITS as usize - MAX_SIDE);
        Self { open: self.open.map(mirror), ends: self.ends.map(mirror) }
    }

    fn transposed(self) -> Self {
        let transpose = |rows: [u32; MAX_SIDE]| {
            let mut transposed = [0; MAX_SIDE];
            for (row, bits) in rows.into_iter().enumerate() {
                columns(bits).for_each(|column| transposed[column] |= 1 << row);
            }
            transposed
        };
        Self { open: transpose(self.open), ends: transpose(self.ends) }
    }
}

fn contains(row: u32, column: usize) -> bool {
    row >> column & 1 == 1
}

fn columns(mut row: u32) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let column = row.trailing_zeros() as usize;
        row &= row.checked_sub(1)?;
        Some(column)
    })
}
