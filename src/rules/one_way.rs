//! The paths of rules whose steps only go right or down, so that no path can return to a cell.
//!
//! `steps` gives the cells that one step from a cell can reach.

use crate::board::{Grid, OPEN, Pos, WALL};

/// A grid that is open in just those cells from which steps lead to the goal.
pub(super) fn live_cells<I: Iterator<Item = Pos>>(board: &Grid, steps: impl Fn(Pos) -> I) -> Grid {
    let mut live = Grid::from_fn(board.shape, |_| WALL).with(board.ends[1], OPEN);
    for pos in board.shape.positions().rev() {
        if steps(pos).any(|next| live.is_open(next)) {
            live.set(pos, OPEN);
        }
    }
    live
}

/// The first paths, up to a limit.
pub(super) fn paths<I: Iterator<Item = Pos>>(
    board: &Grid,
    limit: usize,
    steps: impl Fn(Pos) -> I,
) -> Vec<Vec<Pos>> {
    paths_among(&live_cells(board, &steps), limit, steps)
}

/// The same where the `live` cells are known. The steps may go any way, if none leads back to a cell.
pub(super) fn paths_among<I: Iterator<Item = Pos>>(
    live: &Grid,
    limit: usize,
    steps: impl Fn(Pos) -> I,
) -> Vec<Vec<Pos>> {
    let [start, goal] = live.ends;
    let (mut unfinished, mut paths) = (vec![vec![start]], Vec::new());
    while let Some(path) = unfinished.pop().filter(|_| paths.len() < limit) {
        match path[path.len() - 1] {
            end if !live.is_open(end) => {}
            end if end == goal => paths.push(path),
            end => unfinished.extend(steps(end).map(|next| [path.as_slice(), &[next]].concat())),
        }
    }
    paths
}
