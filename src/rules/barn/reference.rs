//! The naive barn solver: plain backtracking. A 5×5 field has about 90,000 walks, so it needs no
//! fuel.

use super::MAX_SIDE;
use crate::board::Pos;
use crate::board::geometry::sides;
use crate::rules::BarnBoard;

/// For each number of cells up to `longest`, the paths that visit that many.
pub(super) fn counts_by_length(
    board: &BarnBoard,
    longest: usize,
) -> [u64; MAX_SIDE * MAX_SIDE + 1] {
    let mut counts = [0; MAX_SIDE * MAX_SIDE + 1];
    for_each_path(board, longest, |path| counts[path.len()] += 1);
    counts
}

/// Shows `visit` each path of at most `longest` cells.
pub(super) fn for_each_path(board: &BarnBoard, longest: usize, visit: impl FnMut(&[Pos])) {
    let visited = [[false; MAX_SIDE]; MAX_SIDE];
    Walk { board, longest, visited, path: Vec::with_capacity(longest), visit }.enter(board.start());
}

struct Walk<'a, F> {
    board: &'a BarnBoard,
    longest: usize,
    visited: [[bool; MAX_SIDE]; MAX_SIDE],
    path: Vec<Pos>,
    visit: F,
}

impl<F: FnMut(&[Pos])> Walk<'_, F> {
    fn enter(&mut self, (row, col): Pos) {
        self.visited[row][col] = true;
        self.path.push((row, col));
        if (row, col) == self.board.barn() {
            (self.visit)(&self.path);
        } else if self.path.len() < self.longest {
            for (row, col) in sides((row, col)) {
                if self.board.is_open(row, col) && !self.visited[row][col] {
                    self.enter((row, col));
                }
            }
        }
        self.path.pop();
        self.visited[row][col] = false;
    }
}
