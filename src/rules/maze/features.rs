//! What a maze is like: the blocks that its paths cross, and where its ends are.

use super::cells::Cells;
use super::{blocks, steer};
use crate::board::{Grid, Pos, Shape};
use crate::rules::{Features, MazeBoard};

impl MazeBoard {
    /// The features that do not depend on what is counted, so that a barn field has them too.
    pub(in crate::rules) fn add_structure(&self, features: &mut Features) {
        let chain = blocks::chain(self).unwrap_or_default();
        let in_blocks: usize = chain.iter().map(|block| block.open.len()).sum();
        let shortest = steer::shortest_path(self).len();
        let reachable = self.open.reachable_from(self.start);
        features.add_size(chain.len());
        features.add_size(shortest);
        features.add_size(self.open.len());
        features.add_trait(
            ((reachable.len().saturating_sub(in_blocks + shortest / 2)) / 2 + 1).ilog2() as usize,
        );
        features.add_trait(usize::from(reachable.len() < self.open.len()));
        features.add_trait(
            cycles(&reachable)
                .saturating_sub(chain.iter().map(|block| cycles(&block.open)).sum())
                .min(3),
        );
        features.add_detail(chain.iter().map(|block| block.open.len()).collect::<Vec<_>>());

        let no_choice = Self::new(self.shape, Cells::default(), self.start, self.start);
        add_block(
            chain.iter().max_by_key(|block| block.open.len()).unwrap_or(&no_choice),
            features,
        );
    }

    pub(super) fn add_features(&self, features: &mut Features) {
        features.add_size(self.shape.longer_side());
        // Whether an index is the first, the last or neither.
        let edge =
            |index: usize, side: usize| usize::from(index > 0) + usize::from(index + 1 == side);
        let place = |(row, col): Pos| 3 * edge(row, self.rows()) + edge(col, self.cols());
        let offset = |from: usize, to: usize| (to + 2).saturating_sub(from).min(4);
        features.add_trait(place(self.start));
        features.add_trait(place(self.goal));
        features.add_detail((
            [place(self.start), place(self.goal)],
            [offset(self.start.0, self.goal.0), offset(self.start.1, self.goal.1)],
        ));
        self.add_structure(features);
    }
}

fn add_block(block: &MazeBoard, features: &mut Features) {
    let (cells, ends) = (&block.open, [block.start, block.goal]);
    let (top, bottom) = span(cells.iter().map(|(row, _)| row));
    let (left, right) = span(cells.iter().map(|(_, col)| col));
    let shape = Shape { rows: bottom - top + 1, cols: right - left + 1 };
    let mut grid =
        Grid::from_fn(shape, |(row, col)| cells.contains((top + row, left + col)).into());
    features.add_pattern(&grid);
    // Marking the ends tells whether they share the block's symmetry.
    grid.ends = ends.map(|(row, col)| (row - top, col - left));
    let keeps_ends = |&symmetry: &usize| {
        grid.ends.iter().all(|&end| grid.ends.contains(&shape.image(symmetry, end)))
    };
    features.add_trait((0..Shape::SYMMETRIES).find(keeps_ends).map_or(0, |symmetry| symmetry + 1));

    let degree = |pos: Pos| cells.beside(pos).count();
    let [forks, crossings] =
        [3, 4].map(|ways| cells.iter().filter(|&pos| degree(pos) == ways).count());
    let in_square = |&(row, col): &Pos| {
        [(row + 1, col), (row, col + 1), (row + 1, col + 1)].iter().all(|&pos| cells.contains(pos))
    };
    let squares = cells.iter().filter(in_square).count();
    let (distance, holes) = (
        ends[0].0.abs_diff(ends[1].0) + ends[0].1.abs_diff(ends[1].1),
        shape.cells() - cells.len(),
    );
    for size in
        [cells.len(), holes, forks + crossings, crossings, cycles(cells) - squares, distance]
    {
        features.add_size(size);
    }
    features.add_trait(5 * degree(ends[0]) + degree(ends[1]));
    features.add_detail((forks, crossings, squares, ends.map(degree)));
    features.add_detail((forks, crossings, cells.len(), shape, distance));
}

fn span(indices: impl Iterator<Item = usize>) -> (usize, usize) {
    indices.fold((usize::MAX, 0), |(least, most), index| (least.min(index), most.max(index)))
}

/// The independent cycles of connected cells.
fn cycles(cells: &Cells) -> usize {
    let across: u32 = cells.0.iter().map(|row| (row & row >> 1).count_ones()).sum();
    let down: u32 = cells.0.windows(2).map(|rows| (rows[0] & rows[1]).count_ones()).sum();
    (across + down) as usize + 1 - cells.len()
}
