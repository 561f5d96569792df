//! What a maze is like: the blocks that its paths cross, and where its ends are.

use super::blocks;
use super::cells::Cells;
use crate::board::{Grid, Pos, Shape};
use crate::rules::{Features, MazeBoard};

pub(super) fn add_features(board: &Grid, features: &mut Features) {
    let Grid { shape, ends: [start, goal], .. } = *board;
    // Whether an index is the first, the last or neither.
    let edge = |index: usize, side: usize| usize::from(index > 0) + usize::from(index + 1 == side);
    let places = board.ends.map(|(row, col)| 3 * edge(row, shape.rows) + edge(col, shape.cols));
    let offset = |from: usize, to: usize| (to + 2).saturating_sub(from).min(4);
    features.add_size(shape.longer_side());
    features.traits.extend(places);
    features.add_detail((places, [offset(start.0, goal.0), offset(start.1, goal.1)]));
    add_structure(board, features);
}

/// The features that do not depend on what is counted, so that a barn field has them too.
pub(in crate::rules) fn add_structure(board: &Grid, features: &mut Features) {
    let maze = MazeBoard::from(board);
    let chain = blocks::chain(&maze).unwrap_or_default();
    let block_sizes: Vec<usize> = chain.iter().map(|block| block.open.len()).collect();
    let shortest = board.distance().map_or(0, |steps| steps + 1);
    let reachable = maze.open.reachable_from(maze.start);
    for size in [chain.len(), shortest, maze.open.len()] {
        features.add_size(size);
    }

    // Dead ends, roughly: about half of a shortest path lies outside the blocks.
    let on_paths = block_sizes.iter().sum::<usize>() + shortest / 2;
    let cycles_on_paths = chain.iter().map(|block| block.open.cycles()).sum();
    features.add_trait((reachable.len().saturating_sub(on_paths) / 2 + 1).ilog2() as usize);
    features.add_trait(usize::from(reachable.len() < maze.open.len()));
    features.add_trait(reachable.cycles().saturating_sub(cycles_on_paths).min(3));
    features.add_detail(block_sizes);

    let no_choice = MazeBoard::new(maze.shape, Cells::default(), maze.start, maze.start);
    add_block(chain.iter().max_by_key(|block| block.open.len()).unwrap_or(&no_choice), features);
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
    let distance = ends[0].0.abs_diff(ends[1].0) + ends[0].1.abs_diff(ends[1].1);
    let (walls, holes) = (shape.cells() - cells.len(), cells.cycles() - squares);
    for size in [cells.len(), walls, forks + crossings, crossings, holes, distance] {
        features.add_size(size);
    }
    features.add_trait(5 * degree(ends[0]) + degree(ends[1]));
    features.add_detail((forks, crossings, squares, ends.map(degree)));
    features.add_detail((forks, crossings, cells.len(), shape, distance));
}

fn span(indices: impl Iterator<Item = usize>) -> (usize, usize) {
    indices.fold((usize::MAX, 0), |(least, most), index| (least.min(index), most.max(index)))
}
