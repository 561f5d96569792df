//! Sets of maze cells, with a flood that fills a row at a time.

use super::Cell;

const MAX_ROWS: usize = 20;

/// One word for each row, and in it one bit for each column.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct CellSet([u32; MAX_ROWS]);

impl CellSet {
    pub fn contains(&self, (row, col): Cell) -> bool {
        self.0.get(row).is_some_and(|bits| bits >> col & 1 == 1)
    }

    pub fn insert(&mut self, (row, col): Cell) {
        self.0[row] |= 1 << col;
    }

    pub fn remove(&mut self, (row, col): Cell) {
        self.0[row] &= !(1 << col);
    }

    pub fn size(&self) -> u32 {
        self.0.iter().map(|bits| bits.count_ones()).sum()
    }

    pub fn xor_of_rows(&self) -> u32 {
        self.0.iter().fold(0, |hash, bits| hash ^ bits)
    }

    /// The members that `source` reaches in at most `sweeps` passes down and back up the board.
    pub fn flood(&self, source: Cell, sweeps: usize) -> Self {
        let mut wet = Self::default();
        wet.0[source.0] = fill_row(1 << source.1, self.0[source.0]);
        let down = (1..MAX_ROWS).map(|row| (row - 1, row));
        let up = (1..MAX_ROWS).rev().map(|row| (row, row - 1));
        for _ in 0..sweeps {
            let before = wet;
            for (from, to) in down.clone().chain(up.clone()) {
                let seeds = wet.0[from] & self.0[to] & !wet.0[to];
                if seeds != 0 {
                    wet.0[to] |= fill_row(seeds, self.0[to]);
                }
            }
            if wet == before {
                break;
            }
        }
        wet
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::default();
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

/// Spreads `wet` both ways along the runs of `open`.
fn fill_row(mut wet: u32, open: u32) -> u32 {
    loop {
        let wider = wet | ((wet << 1 | wet >> 1) & open);
        if wider == wet {
            return wet;
        }
        wet = wider;
    }
}
