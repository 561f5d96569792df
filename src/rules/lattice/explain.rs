//! Explains a lattice board in a report.

use super::optimized;
use crate::board::{Count, Grid, OPEN, Pos, WALL};

pub(super) fn paths(board: &Grid, limit: usize) -> Vec<Vec<Pos>> {
    let steps = |(row, col): Pos| [(row + 1, col), (row, col + 1)];
    let (mut live, [start, goal]) = (board.clone(), board.ends);
    for pos in live.shape.positions().rev().skip(1) {
        if !steps(pos).into_iter().any(|next| live.is_open(next)) {
            live.set(pos, WALL);
        }
    }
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

pub(super) fn misreadings(board: &Grid) -> Vec<(&'static str, Count)> {
    let opened = |is_opened: &dyn Fn(Pos) -> bool| {
        optimized::count(&Grid::from_fn(board.shape, |pos| {
            if is_opened(pos) { OPEN } else { board.at(pos) }
        }))
    };
    vec![
        ("the answer if a wall on the start were open", opened(&|pos| pos == board.ends[0])),
        ("the answer if a wall on the goal were open", opened(&|pos| pos == board.ends[1])),
        (
            "the answer with no walls in the first row and column",
            opened(&|(row, col)| row == 0 || col == 0),
        ),
        ("the answer with no walls", opened(&|_| true)),
    ]
}
