//! Mazes by a memoised depth-first search that enters only cells still joined to the goal.
//!
//! No mistake adds a move to a large maze, so the promise of 10,000 paths bounds every search.

use std::collections::HashMap;

use gridfuzz::MazeBoard;

use self::Mistake::*;
use super::cell_set::CellSet;
use super::fixed_vec::FixedVec;
use super::{Cell, cells};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mistake {
    ByteCount,
    ByteDepth,
    ByteIndex,
    CornersOf128,
    ExitsOf3,
    FloodOf6Sweeps,
    ForksOf32,
    FourDigitBuffer,
    MemoByCell,
    MemoByRowXor,
    MemoBySize,
    MemoCountOf12Bits,
    MirrorsFirstStep,
    QueueOf256,
    RowAboveUnderflows,
    RowBelowUnchecked,
    RowsOf16Bits,
    SidesSwapped,
    StopsBesideGoal,
    WalledGoalEntered,
    WallsOf9,
}

pub fn solve(board: &MazeBoard, mistake: Option<Mistake>) -> String {
    let paths = Solver::read(board, mistake).count();
    let mut printed = FixedVec::limited_if(mistake == Some(FourDigitBuffer), 4);
    printed.extend(paths.to_string().chars());
    printed.iter().collect()
}

/// What the memo remembers of the cells that a path may still use.
#[derive(PartialEq, Eq, Hash)]
enum Remainder {
    Exact(CellSet),
    Digest(u32),
}

struct Solver {
    mistake: Option<Mistake>,
    rows: usize,
    cols: usize,
    open: CellSet,
    start: Cell,
    goal: Cell,
    memo: HashMap<(Cell, Remainder, usize), u64>,
    /// The current path, indexed by depth.
    path: Vec<Cell>,
    /// The cells at which the current path turns.
    corners: FixedVec<Cell>,
    /// The cells of the current path with more than one way on.
    forks: FixedVec<Cell>,
}

impl Solver {
    fn read(board: &MazeBoard, mistake: Option<Mistake>) -> Self {
        let mut walls = FixedVec::limited_if(mistake == Some(WallsOf9), 9);
        let is_wall = |&(row, col): &Cell| !board.is_open(row, col);
        walls.extend(cells(board.rows(), board.cols()).filter(is_wall));
        let (rows, cols) = match mistake {
            Some(SidesSwapped) => (board.cols(), board.rows()),
            Some(RowsOf16Bits) => (board.rows(), board.cols().min(16)),
            _ => (board.rows(), board.cols()),
        };
        let mut open: CellSet = cells(rows, cols).collect();
        walls.iter().for_each(|&wall| open.remove(wall));
        if mistake == Some(WalledGoalEntered) {
            open.insert(board.goal());
        }
        Self {
            mistake,
            rows,
            cols,
            open,
            start: board.start(),
            goal: board.goal(),
            memo: HashMap::new(),
            path: vec![board.start(); rows * cols],
            corners: FixedVec::limited_if(mistake == Some(CornersOf128), 128),
            forks: FixedVec::limited_if(mistake == Some(ForksOf32), 32),
        }
    }

    fn makes(&self, mistake: Mistake) -> bool {
        self.mistake == Some(mistake)
    }

    fn count(&mut self) -> u64 {
        if !self.open.contains(self.start) {
            return 0;
        }
        let mut free = self.reachable();
        if !free.contains(self.goal) {
            return 0;
        }
        if self.makes(MirrorsFirstStep) && self.is_mirrored() {
            let right = (self.start.0, self.start.1 + 1);
            free.remove(self.start);
            free = free.flood(self.goal, usize::MAX);
            return if free.contains(right) { 2 * self.step(right, 0, free) } else { 0 };
        }
        self.walk(0, free)
    }

    /// Whether the main diagonal is an axis of symmetry with both ends on it.
    fn is_mirrored(&self) -> bool {
        let matches_image =
            |(row, col)| self.open.contains((row, col)) == self.open.contains((col, row));
        self.start.0 == self.start.1
            && self.goal.0 == self.goal.1
            && cells(self.rows, self.cols).all(matches_image)
    }

    /// The open cells joined to the start, by breadth-first search.
    fn reachable(&self) -> CellSet {
        let mut seen = vec![false; self.rows * self.cols];
        let mut queue = FixedVec::limited_if(self.makes(QueueOf256), 256);
        seen[self.index(self.start)] = true;
        queue.push(self.start);
        let mut head = 0;
        while let Some(&cell) = queue.get(head) {
            head += 1;
            for next in self.neighbours(cell) {
                let index = self.index(next);
                if !seen[index] && self.open.contains(next) {
                    seen[index] = true;
                    queue.push(next);
                }
            }
        }
        queue.iter().copied().collect()
    }

    fn index(&self, (row, col): Cell) -> usize {
        match self.mistake {
            Some(ByteIndex) => usize::from(row as u8 * self.cols as u8 + col as u8),
            _ => row * self.cols + col,
        }
    }

    fn neighbours(&self, (row, col): Cell) -> impl Iterator<Item = Cell> + use<> {
        let has_above = row > 0 || self.makes(RowAboveUnderflows);
        let has_below = row + 1 < self.rows || self.makes(RowBelowUnchecked);
        let sides = [
            (col + 1 < self.cols).then_some((row, col + 1)),
            has_below.then_some((row + 1, col)),
            (col > 0).then(|| (row, col - 1)),
            has_above.then(|| (row - 1, col)),
        ];
        sides.into_iter().flatten()
    }

    /// Counts the ways on from `path[depth]`. `free` is connected, and holds it and the goal.
    fn walk(&mut self, depth: usize, mut free: CellSet) -> u64 {
        let cell = self.path[depth];
        if cell == self.goal
            || (self.makes(StopsBesideGoal) && self.neighbours(cell).any(|next| next == self.goal))
        {
            return 1;
        }
        free.remove(cell);
        let mut exits = self.neighbours(cell).filter(|&next| free.contains(next));
        if let (Some(only), None) = (exits.next(), exits.next()) {
            return self.step(only, depth, free);
        }
        let sweeps = match self.mistake {
            Some(FloodOf6Sweeps) => 6,
            _ => usize::MAX,
        };
        let live = free.flood(self.goal, sweeps);
        let key = (cell, self.remainder(live), self.limited_stack_height(depth));
        if let Some(&paths) = self.memo.get(&key) {
            return paths;
        }
        let paths = self.branch(depth, live);
        let stored = match self.mistake {
            Some(MemoCountOf12Bits) => paths & 0xfff,
            _ => paths,
        };
        self.memo.insert(key, stored);
        stored
    }

    fn remainder(&self, live: CellSet) -> Remainder {
        match self.mistake {
            Some(MemoByCell) => Remainder::Digest(0),
            Some(MemoByRowXor) => Remainder::Digest(live.xor_of_rows()),
            Some(MemoBySize) => Remainder::Digest(live.size()),
            _ => Remainder::Exact(live),
        }
    }

    /// Part of the memo key, so that a short path never hides a later one that outgrows a stack.
    fn limited_stack_height(&self, depth: usize) -> usize {
        match self.mistake {
            Some(ByteDepth) => depth,
            Some(CornersOf128) => self.corners.len(),
            Some(ForksOf32) => self.forks.len(),
            _ => 0,
        }
    }

    /// Adds up the ways on through each live neighbour of `path[depth]`.
    fn branch(&mut self, depth: usize, live: CellSet) -> u64 {
        let cell = self.path[depth];
        let mut exits = FixedVec::limited_if(self.makes(ExitsOf3), 3);
        exits.extend(self.neighbours(cell).filter(|&next| live.contains(next)));
        let earlier_forks = self.forks.len();
        if exits.len() > 1 {
            self.forks.push(cell);
        }
        let mut total = 0;
        for &exit in exits.iter() {
            let more = self.step(exit, depth, live);
            total = match self.mistake {
                Some(ByteCount) => u64::from(total as u8 + more as u8),
                _ => total + more,
            };
        }
        self.forks.truncate(earlier_forks);
        total
    }

    /// Moves from `path[depth]` to `next`, and counts the ways on from there.
    fn step(&mut self, next: Cell, depth: usize, free: CellSet) -> u64 {
        let earlier_corners = self.corners.len();
        let before = self.path[depth.saturating_sub(1)];
        if before.0 != next.0 && before.1 != next.1 {
            self.corners.push(self.path[depth]);
        }
        let deeper = match self.mistake {
            Some(ByteDepth) => usize::from(depth as u8 + 1),
            _ => depth + 1,
        };
        self.path[deeper] = next;
        let paths = self.walk(deeper, free);
        self.corners.truncate(earlier_corners);
        paths
    }
}
