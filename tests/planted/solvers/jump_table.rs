//! The large jump boards by a table of counts, in any number type.

use std::fmt::Display;
use std::ops::AddAssign;

use gridfuzz::JumpBoard;
use num_bigint::BigUint;

use self::Mistake::*;
use super::fixed_vec::FixedVec;
use super::{Cell, cells};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mistake {
    FillsBackwards,
    FirstJumpUnchecked,
    OneBasedTableOf34,
    TableNotCleared,
    ZeroEndsRow,
    ZeroIsTarget,
}

/// A type to count paths in.
pub trait Count: Clone + Display + From<bool> + for<'a> AddAssign<&'a Self> {}

impl<C: Clone + Display + From<bool> + for<'a> AddAssign<&'a C>> Count for C {}

/// One line for each board.
pub fn solve_each<C: Count>(boards: &[JumpBoard], mistake: Option<Mistake>) -> String {
    let largest = boards.iter().map(JumpBoard::size).max().unwrap_or(0);
    let mut table = Table::<C>::new(largest, mistake);
    let lines = boards.iter().map(|board| table.count(board).to_string());
    lines.collect::<Vec<_>>().join("\n")
}

pub fn count<C: Count>(board: &JumpBoard, mistake: Option<Mistake>) -> C {
    Table::new(board.size(), mistake).count(board)
}

/// The digits of `count` in base `radix`, most significant first. Zero has none.
fn limbs(mut count: BigUint, radix: u32) -> impl Iterator<Item = BigUint> {
    let mut limbs = Vec::new();
    while count != BigUint::ZERO {
        limbs.push(&count % radix);
        count /= radix;
    }
    limbs.into_iter().rev()
}

pub fn print_without_leading_zeros(count: BigUint) -> String {
    limbs(count, 10).map(|digit| digit.to_string()).collect()
}

pub fn print_unpadded_limbs(count: BigUint) -> String {
    let mut limbs = limbs(count, 1_000_000_000);
    let top = limbs.next().unwrap_or_default().to_string();
    limbs.fold(top, |text, limb| text + &limb.to_string())
}

pub fn print_through_buffer(count: BigUint, capacity: usize) -> String {
    let mut buffer = FixedVec::limited_if(true, capacity);
    buffer.extend(count.to_string().chars());
    buffer.iter().collect()
}

struct Table<C> {
    mistake: Option<Mistake>,
    paths: Vec<Vec<C>>,
}

impl<C: Count> Table<C> {
    fn new(size: usize, mistake: Option<Mistake>) -> Self {
        let side = match mistake {
            // Row and column 0 go unused, which leaves 33 of each.
            Some(OneBasedTableOf34) => 33,
            _ => size,
        };
        let paths = vec![vec![C::from(false); side]; side];
        Self { mistake, paths }
    }

    fn count(&mut self, board: &JumpBoard) -> C {
        if self.mistake != Some(TableNotCleared) {
            for row in &mut self.paths {
                row.fill(C::from(false));
            }
        }
        match self.mistake {
            Some(FillsBackwards) => self.fill_backwards(board),
            _ => self.fill_forwards(board),
        }
    }

    /// Counts the paths from the start to each cell.
    fn fill_forwards(&mut self, board: &JumpBoard) -> C {
        let size = board.size();
        self.paths[0][0] = C::from(true);
        for row in 0..size {
            for col in 0..size {
                if self.mistake == Some(ZeroEndsRow) && board.digit(row, col) == 0 {
                    break;
                }
                for landing in self.landings(board, (row, col)) {
                    self.add((row, col), landing);
                }
            }
        }
        if self.mistake == Some(ZeroIsTarget) {
            let zeros = cells(size, size).filter(|&(row, col)| board.digit(row, col) == 0);
            return zeros.fold(C::from(false), |mut total, (row, col)| {
                total += &self.paths[row][col];
                total
            });
        }
        self.paths[size - 1][size - 1].clone()
    }

    /// Counts the paths from each cell to the target.
    fn fill_backwards(&mut self, board: &JumpBoard) -> C {
        let size = board.size();
        self.paths[size - 1][size - 1] = C::from(true);
        for cell in cells(size, size).rev() {
            for landing in self.landings(board, cell) {
                self.add(landing, cell);
            }
        }
        self.paths[0][0].clone()
    }

    fn add(&mut self, from: Cell, to: Cell) {
        let more = self.paths[from.0][from.1].clone();
        self.paths[to.0][to.1] += &more;
    }

    fn landings(&self, board: &JumpBoard, cell: Cell) -> impl Iterator<Item = Cell> + use<C> {
        let (row, col) = cell;
        let (size, jump) = (board.size(), usize::from(board.digit(row, col)));
        let unchecked = self.mistake == Some(FirstJumpUnchecked) && cell == (0, 0);
        [(row, col + jump), (row + jump, col)]
            .into_iter()
            .filter(move |&(row, col)| jump > 0 && (unchecked || row.max(col) < size))
    }
}
