//! Explains a jump board in a report.

use super::lower;
use crate::board::{Count, Pos};
use crate::rules::{Explain, JumpBoard, Role};

impl Explain for JumpBoard {
    const LEGEND: &'static str = "from the top left to the bottom right";

    fn glyph(&self, pos: Pos) -> (char, Role) {
        let role = match self.landings(pos).next() {
            _ if pos == (0, 0) || pos == self.target() => Role::End,
            Some(_) => Role::Open,
            None => Role::Blocked,
        };
        (char::from(b'0' + self.at(pos)), role)
    }

    fn paths(&self, limit: usize) -> Vec<Vec<Pos>> {
        let onward = lower::ways_onward(self);
        let (mut unfinished, mut paths) = (vec![vec![(0, 0)]], Vec::new());
        while let Some(path) = unfinished.pop().filter(|_| paths.len() < limit) {
            let end = path[path.len() - 1];
            let live =
                self.landings(end).filter(|&(row, col)| onward[row * self.size + col].bits() > 0);
            unfinished.extend(live.map(|next| [path.as_slice(), &[next]].concat()));
            if end == self.target() {
                paths.push(path);
            }
        }
        paths
    }

    fn misreadings(&self) -> Vec<(&'static str, Count)> {
        let with = |read: fn(u8) -> u8| Self::from_fn(self.size, |pos| read(self.at(pos))).count();
        let zero_target = self.at(self.target()) == 0;
        vec![
            ("the answer if a 0 were a step of 1", with(|digit| digit.max(1))),
            ("the answer if a 9 were a dead end", with(|digit| digit % 9)),
            (
                "the answer if the target had to hold a 0",
                if zero_target { self.count() } else { 0.into() },
            ),
        ]
    }
}
