//! Explains a maze in a report.

use super::reference;
use crate::board::{Count, Pos};
use crate::rules::{Board, Explain, MazeBoard, Role};

impl Explain for MazeBoard {
    const LEGEND: &'static str = "S start, G goal, # wall";

    fn glyph(&self, pos: Pos) -> (char, Role) {
        match self.open.contains(pos) {
            _ if pos == self.start => ('S', Role::End),
            true if pos == self.goal => ('G', Role::End),
            true => ('.', Role::Open),
            false => ('#', Role::Blocked),
        }
    }

    fn paths(&self, limit: usize) -> Vec<Vec<Pos>> {
        let mut paths = Vec::new();
        reference::for_each_path(self, &mut |path| {
            paths.push(path.to_vec());
            paths.len() < limit
        });
        paths
    }

    fn misreadings(&self) -> Vec<(&'static str, Count)> {
        let without = |lost: fn(Pos, &Self) -> bool| {
            self.walled(self.open.iter().filter(|&pos| pos != self.start && lost(pos, self)))
                .optimized_count()
        };
        let from_top_left = Self { start: (0, 0), ..self.opened([(0, 0)]) };
        vec![
            ("the answer with the start at the top left", from_top_left.optimized_count()),
            (
                "the answer if a walled goal could be entered",
                self.opened([self.goal]).optimized_count(),
            ),
            ("the answer without the last row", without(|(row, _), board| row + 1 == board.rows())),
            (
                "the answer without the last column",
                without(|(_, col), board| col + 1 == board.cols()),
            ),
        ]
    }
}
