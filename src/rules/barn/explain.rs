//! Explains a field in a report.

use super::reference;
use crate::board::{Count, Pos};
use crate::rules::parts::wall_glyph;
use crate::rules::{BarnBoard, Explaining};

pub(super) const EXPLAINING: Explaining = Explaining {
    legend: |_| "S start, B barn, T tree".to_owned(),
    glyph: |board, pos| wall_glyph(board, pos, ['S', 'B'], 'T'),
    paths: |board, limit| BarnBoard::from(board).paths(limit),
    misreadings: |board| BarnBoard::from(board).misreadings(),
};

impl BarnBoard {
    fn paths(&self, limit: usize) -> Vec<Vec<Pos>> {
        let mut paths = Vec::new();
        reference::for_each_path(self, self.k, |path| {
            paths.extend((path.len() == self.k && paths.len() < limit).then(|| path.to_vec()))
        });
        paths
    }

    fn misreadings(&self) -> Vec<(&'static str, Count)> {
        let counts = reference::counts_by_length(self, self.shape.cells());
        let upside_down = Self::from_fn(self.shape, self.k, |(row, col)| {
            self.is_open(self.rows() - 1 - row, col)
        });
        let never = |banned: fn(Pos, Pos) -> bool| {
            let mut paths = self.paths(usize::MAX);
            paths.retain(|path| !path.windows(2).any(|step| banned(step[0], step[1])));
            Count::from(paths.len() as u64)
        };
        vec![
            ("the answer for K+1", counts.get(self.k + 1).copied().unwrap_or(0).into()),
            ("the answer for K-1", counts[self.k - 1].into()),
            (
                "the number of paths of at most K cells",
                counts[..=self.k].iter().sum::<u64>().into(),
            ),
            (
                "the number of paths of at least K cells",
                counts[self.k..].iter().sum::<u64>().into(),
            ),
            ("the number of paths of any length", counts.iter().sum::<u64>().into()),
            ("the answer for the field upside down", upside_down.count()),
            ("the answer with no trees", Self::from_fn(self.shape, self.k, |_| true).count()),
            ("the number of paths that never go down", never(|from, to| to.0 > from.0)),
            ("the number of paths that never go left", never(|from, to| to.1 < from.1)),
        ]
    }
}
