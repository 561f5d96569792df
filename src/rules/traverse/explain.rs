//! Explains a jump board in a report.

use super::{landings, lower, optimized, square};
use crate::board::{Cell, Count, Grid, Pos};
use crate::rules::parts::digit_glyph;
use crate::rules::{Explaining, Role};

pub(super) const EXPLAINING: Explaining = Explaining {
    legend: |_| "from the top left to the bottom right".to_owned(),
    glyph,
    paths,
    misreadings,
};

fn glyph(board: &Grid, pos: Pos) -> (char, Role) {
    match digit_glyph(board, pos) {
        (digit, Role::Open) if landings(board, pos).next().is_none() => (digit, Role::Blocked),
        glyph => glyph,
    }
}

fn paths(board: &Grid, limit: usize) -> Vec<Vec<Pos>> {
    let onward = lower::ways_onward(board);
    let (mut unfinished, mut paths) = (vec![vec![(0, 0)]], Vec::new());
    while let Some(path) = unfinished.pop().filter(|_| paths.len() < limit) {
        let end = path[path.len() - 1];
        let live = landings(board, end)
            .filter(|&(row, col)| onward[row * board.shape.rows + col].bits() > 0);
        unfinished.extend(live.map(|next| [path.as_slice(), &[next]].concat()));
        if end == board.ends[1] {
            paths.push(path);
        }
    }
    paths
}

fn misreadings(board: &Grid) -> Vec<(&'static str, Count)> {
    let with = |read: fn(Cell) -> Cell| {
        optimized::count(&square(board.shape.rows, |pos| read(board.at(pos))))
    };
    let zero_target = board.at(board.ends[1]) == 0;
    vec![
        ("the answer if a 0 were a step of 1", with(|digit| digit.max(1))),
        ("the answer if a 9 were a dead end", with(|digit| digit % 9)),
        (
            "the answer if the target had to hold a 0",
            if zero_target { optimized::count(board) } else { 0.into() },
        ),
    ]
}
