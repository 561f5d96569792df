//! Path counts by petgraph: an oracle that this project did not write.

use std::hash::RandomState;

use gridfuzz::{BarnBoard, MazeBoard};
use petgraph::algo::all_simple_paths;
use petgraph::graph::{NodeIndex, UnGraph};

pub struct Grid {
    graph: UnGraph<(), ()>,
    start: NodeIndex,
    goal: NodeIndex,
}

impl Grid {
    fn new(
        rows: usize,
        cols: usize,
        ends: [(usize, usize); 2],
        is_open: impl Fn(usize, usize) -> bool,
    ) -> Self {
        let node = |(row, col): (usize, usize)| NodeIndex::new(row * cols + col);
        let mut graph = UnGraph::default();
        for _ in 0..rows * cols {
            graph.add_node(());
        }
        for (row, col) in (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col))) {
            for next in [(row + 1, col), (row, col + 1)] {
                if is_open(row, col) && is_open(next.0, next.1) {
                    graph.add_edge(node((row, col)), node(next), ());
                }
            }
        }
        Self { graph, start: node(ends[0]), goal: node(ends[1]) }
    }

    pub fn of_maze(maze: &MazeBoard) -> Self {
        Self::new(maze.rows(), maze.cols(), [maze.start(), maze.goal()], |row, col| {
            maze.is_open(row, col)
        })
    }

    pub fn of_barn(barn: &BarnBoard) -> Self {
        let ends = [(barn.rows() - 1, 0), (0, barn.cols() - 1)];
        Self::new(barn.rows(), barn.cols(), ends, |row, col| barn.is_open(row, col))
    }

    /// The number of cells of each path. The ends must differ.
    pub fn path_lengths(&self) -> impl Iterator<Item = usize> {
        all_simple_paths::<Vec<_>, _, RandomState>(&self.graph, self.start, self.goal, 0, None)
            .map(|path| path.len())
    }

    /// Independent cycles, counting those off the way too. petgraph's work can double with each.
    pub fn cycles(&self) -> usize {
        self.graph.edge_count() + petgraph::algo::connected_components(&self.graph)
            - self.graph.node_count()
    }
}
