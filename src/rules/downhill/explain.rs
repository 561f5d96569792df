//! Explains a board of heights in a report.

use super::{lower_sides, steer};
use crate::board::{Count, Grid, Pos};
use crate::rules::{heights, one_way};

pub(super) fn paths(board: &Grid, limit: usize) -> Vec<Vec<Pos>> {
    one_way::paths_among(&steer::live_cells(board), limit, |pos| lower_sides(board, pos))
}

pub(super) fn misreadings(board: &Grid) -> Vec<(&'static str, Count)> {
    /// Past this side, the sums of big numbers would hold up a report.
    const LONGEST: usize = 100;
    type IsBanned = fn(Pos, Pos) -> bool;
    let banned: [(&str, IsBanned); 3] = [
        ("the number of paths that never go up", |from, to| to.0 < from.0),
        ("the number of paths that never go left", |from, to| to.1 < from.1),
        ("the number of paths that go only right and down", |from, to| to < from),
    ];
    let count = |is_banned: IsBanned| {
        let index = |(row, col): Pos| row * board.shape.cols + col;
        let mut ways = vec![Count::default(); board.cells.len()];
        ways[0] = 1.into();
        for pos in heights::from_the_top(board) {
            let here = ways[index(pos)].0.clone();
            let steps = lower_sides(board, pos).filter(|&next| !is_banned(pos, next));
            steps.for_each(|next| ways[index(next)].0 += &here);
        }
        ways.pop().unwrap_or_default()
    };
    let tried = banned.into_iter().filter(|_| board.shape.longer_side() <= LONGEST);
    tried.map(|(name, is_banned)| (name, count(is_banned))).collect()
}
