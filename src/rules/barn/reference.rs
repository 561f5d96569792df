//! The naive barn solver: plain backtracking. A 5×5 field has about 90,000 walks, so it needs no
//! fuel.

use super::{MAX_SIDE, bit};
use crate::board::Pos;
use crate::board::geometry::sides;
use crate::rules::BarnBoard;

/// For each number of cells up to K, the paths that visit that many.
pub(super) fn counts_by_length(board: &BarnBoard) -> [u64; MAX_SIDE * MAX_SIDE + 1] {
    let mut counts = [0; MAX_SIDE * MAX_SIDE + 1];
    for_each_path(board, |path| counts[path.len()] += 1);
    counts
}

/// Shows `visit` each path of at most K cells.
pub(super) fn for_each_path(board: &BarnBoard, mut visit: impl FnMut(&[Pos])) {
    walk(board, board.start(), 0, &mut Vec::with_capacity(board.k), &mut visit);
}

/// `visited` has the [`bit`] of each cell of `path`.
fn walk(
    board: &BarnBoard,
    at: Pos,
    visited: u32,
    path: &mut Vec<Pos>,
    visit: &mut impl FnMut(&[Pos]),
) {
    path.push(at);
    if at == board.barn() {
        visit(path);
    } else if path.len() < board.k {
        for next in sides(at) {
            if board.has_open(next) && visited & bit(next) == 0 {
                walk(board, next, visited | bit(at), path, visit);
            }
        }
    }
    path.pop();
}
