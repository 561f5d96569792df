//! Traverse by search: list the jumps that the piece can make, then count back from the target.

use std::collections::HashMap;

use gridfuzz::JumpBoard;

use self::Mistake::*;
use super::Cell;
use super::fixed_vec::FixedVec;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mistake {
    AssignsInsteadOfAdding,
    BottomEdgeOffByOne,
    ByteCount,
    DownOnlyIfNotRight,
    LeadingZerosDropped,
    LeftoverModulus,
    MemoStrideOf9,
    MirrorsByFirstRow,
    PathOf18,
    QueueOf64,
    RoomUnderflows,
    RowsReadAsU32,
    SignedByteIndex,
    SizeReadAsOneDigit,
    SourcesOf8,
    ThreeBitDigits,
    ZeroBlocksJump,
    ZeroRowSealsBoard,
}

const START: Cell = (0, 0);

pub fn solve(board: &JumpBoard, mistake: Option<Mistake>) -> String {
    let size = match mistake {
        Some(SizeReadAsOneDigit) if board.size() >= 10 => board.size() / 10,
        _ => board.size(),
    };
    let read_row = |row| store_row((0..size).map(|col| board.digit(row, col)), mistake);
    let digits = (0..size).map(read_row).collect();
    let solver = Solver { mistake, size, digits };
    solver.count().to_string()
}

/// A row as the program sees it after reading it.
fn store_row(digits: impl Iterator<Item = u8>, mistake: Option<Mistake>) -> Vec<u8> {
    let mut row: Vec<u8> = digits.collect();
    match mistake {
        Some(ThreeBitDigits) => row.iter_mut().for_each(|digit| *digit &= 0b111),
        Some(LeadingZerosDropped) => {
            let zeros = row.iter().take_while(|&&digit| digit == 0).count();
            row.rotate_left(zeros);
        }
        Some(RowsReadAsU32) => {
            let mut number = row.iter().fold(0, |sum, &digit| sum * 10 + u32::from(digit));
            for digit in row.iter_mut().rev() {
                *digit = (number % 10) as u8;
                number /= 10;
            }
        }
        _ => {}
    }
    row
}

struct Solver {
    mistake: Option<Mistake>,
    size: usize,
    digits: Vec<Vec<u8>>,
}

/// The state of the count back from the target.
struct Tally {
    memo: HashMap<usize, u32>,
    path: FixedVec<Cell>,
}

impl Solver {
    fn makes(&self, mistake: Mistake) -> bool {
        self.mistake == Some(mistake)
    }

    fn count(&self) -> u32 {
        let last = self.size - 1;
        let is_zero_row = |row: usize| self.digits[row].iter().all(|&digit| digit == 0);
        if self.makes(ZeroRowSealsBoard) && (1..last).any(is_zero_row) {
            return 0;
        }
        let mut tally =
            Tally { memo: HashMap::new(), path: FixedVec::limited_if(self.makes(PathOf18), 18) };
        let paths = self.paths_to((last, last), &self.sources(), &mut tally);
        if self.is_mirrored() { paths * 2 } else { paths }
    }

    /// Whether to follow only the first jump to the right, and double the count.
    fn is_mirrored(&self) -> bool {
        self.makes(MirrorsByFirstRow)
            && self.size > 1
            && (0..self.size).all(|i| self.digits[0][i] == self.digits[i][0])
    }

    /// For each cell, the reachable cells that jump to it.
    fn sources(&self) -> Vec<FixedVec<Cell>> {
        let no_sources = FixedVec::limited_if(self.makes(SourcesOf8), 8);
        let mut sources = vec![no_sources; self.size * self.size];
        let mut queue = FixedVec::limited_if(self.makes(QueueOf64), 64);
        queue.push(START);
        let mut head = 0;
        while let Some(&cell) = queue.get(head) {
            head += 1;
            for landing in self.landings(cell) {
                let known = &mut sources[self.index(landing)];
                if known.is_empty() {
                    queue.push(landing);
                }
                known.push(cell);
            }
        }
        sources
    }

    fn index(&self, (row, col): Cell) -> usize {
        row * self.size + col
    }

    fn landings(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let (row, col) = cell;
        let jump = usize::from(self.digits[row][col]);
        let mut right = jump > 0 && self.fits_right(col, jump);
        let mut down = jump > 0 && self.fits_down(cell, jump);
        match self.mistake {
            Some(DownOnlyIfNotRight) => down &= !right,
            Some(MirrorsByFirstRow) => down &= !(cell == START && self.is_mirrored()),
            Some(ZeroBlocksJump) => {
                right = right && (col..col + jump).all(|over| self.digits[row][over] != 0);
                down = down && (row..row + jump).all(|over| self.digits[over][col] != 0);
            }
            _ => {}
        }
        let right = right.then_some((row, col + jump));
        right.into_iter().chain(down.then_some((row + jump, col)))
    }

    fn fits_right(&self, col: usize, jump: usize) -> bool {
        match self.mistake {
            Some(RoomUnderflows) => col < self.size - jump,
            _ => col + jump < self.size,
        }
    }

    fn fits_down(&self, cell: Cell, jump: usize) -> bool {
        let size = self.size;
        match self.mistake {
            Some(BottomEdgeOffByOne) => cell.0 + jump <= size,
            Some(SignedByteIndex) => {
                let landing = self.index(cell) as i8 + (jump * size) as i8;
                landing < (size * size) as i8
            }
            _ => cell.0 + jump < size,
        }
    }

    fn paths_to(&self, cell: Cell, sources: &[FixedVec<Cell>], tally: &mut Tally) -> u32 {
        let key = match self.mistake {
            Some(MemoStrideOf9) => cell.0 * 9 + cell.1,
            _ => self.index(cell),
        };
        if let Some(&paths) = tally.memo.get(&key) {
            return paths;
        }
        let depth = tally.path.len();
        tally.path.push(cell);
        let mut paths = u32::from(cell == START);
        for &source in sources[self.index(cell)].iter() {
            paths = self.add(paths, self.paths_to(source, sources, tally));
        }
        tally.path.truncate(depth);
        tally.memo.insert(key, paths);
        paths
    }

    fn add(&self, total: u32, more: u32) -> u32 {
        match self.mistake {
            Some(AssignsInsteadOfAdding) => more,
            Some(ByteCount) => u32::from(total as u8 + more as u8),
            Some(LeftoverModulus) => (total + more) % 10_007,
            _ => total + more,
        }
    }
}
