//! Explains a lattice board in a report.

use super::LatticeBoard;
use crate::board::grid::{OPEN, WALL};
use crate::board::{Count, Grid, Pos};
use crate::rules::{Explain, Role, plain};

impl Explain for LatticeBoard {
    const LEGEND: &'static str = plain::LEGEND;

    fn glyph(&self, pos: Pos) -> (char, Role) {
        plain::glyph(&self.0, pos)
    }

    fn paths(&self, limit: usize) -> Vec<Vec<Pos>> {
        let steps = |(row, col): Pos| [(row + 1, col), (row, col + 1)];
        let (mut live, [start, goal]) = (self.0.clone(), self.0.ends);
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
                end => {
                    unfinished.extend(steps(end).map(|next| [path.as_slice(), &[next]].concat()))
                }
            }
        }
        paths
    }

    fn misreadings(&self) -> Vec<(&'static str, Count)> {
        let opened = |is_opened: &dyn Fn(Pos) -> bool| {
            Self(Grid::from_fn(
                self.0.shape,
                |pos| if is_opened(pos) { OPEN } else { self.0.at(pos) },
            ))
            .count()
        };
        vec![
            ("the answer if a wall on the start were open", opened(&|pos| pos == self.0.ends[0])),
            ("the answer if a wall on the goal were open", opened(&|pos| pos == self.0.ends[1])),
            (
                "the answer with no walls in the first row and column",
                opened(&|(row, col)| row == 0 || col == 0),
            ),
            ("the answer with no walls", opened(&|_| true)),
        ]
    }
}
