//! The measures of rules under which no walk returns to a cell, so that a table counts the paths.

use std::collections::VecDeque;

use super::View::{Backward, OnPaths, Whole};
use super::search::Marks::{self, Early, Late};
use super::{Graph, Measure, View, search};

const ALL: &[View] = &[Whole, Backward, OnPaths];

const FORWARD: &[View] = &[Whole, OnPaths];

pub(in crate::rules) const MEASURES: &[Measure] = &[
    Measure::new("queue", ALL, |_, graph| search::queue(graph, Early)),
    Measure::new("queue-with-repeats", FORWARD, |_, graph| search::queue(graph, Late)),
    Measure::new("stack", &[Whole, Backward], |_, graph| search::stack(graph, Early)),
    Measure::new("row-frontier", ALL, |_, graph| row_frontier(graph, Early)),
    Measure::new("row-frontier-with-repeats", FORWARD, |_, graph| row_frontier(graph, Late)),
    Measure::new("diagonal-frontier", ALL, |_, graph| diagonal_frontier(graph, Early)),
    Measure::new("diagonal-frontier-with-repeats", FORWARD, |_, graph| {
        diagonal_frontier(graph, Late)
    }),
    Measure::new("ready-cells", ALL, |_, graph| in_order(graph).1),
    Measure::new("cells-by-length", ALL, |_, graph| {
        lengths(graph).iter().map(|set| set.count_ones() as usize).sum()
    }),
    Measure::new("cells-of-one-length", ALL, |_, graph| widest_level(graph)),
    Measure::new("path-lengths", &[Whole], |_, graph| {
        lengths(graph)[graph.goal].count_ones() as usize
    }),
    Measure::new("steps-into-a-cell", &[OnPaths], |_, graph| most_sources(graph)),
    Measure::new("distinct-counts", &[Whole, Backward], |_, graph| distinct_counts(graph)),
    Measure::new("walks", &[Whole, Backward], |_, graph| wasted_walks(graph)),
    Measure::new("dead-cells", &[Whole, Backward], |_, graph| dead_cells(graph)),
    Measure::new("cells-without-a-join", &[OnPaths], |_, graph| cells_without_a_join(graph)),
];

fn row_frontier(graph: &Graph, marks: Marks) -> usize {
    search::frontier(graph, marks, |cell| cell.abs_diff(graph.start))
}

fn diagonal_frontier(graph: &Graph, marks: Marks) -> usize {
    let (top, left) = graph.position(graph.start);
    search::frontier(graph, marks, |cell| {
        let (row, col) = graph.position(cell);
        row.abs_diff(top) + col.abs_diff(left)
    })
}

/// For each cell, the steps into it from the cells that the start reaches.
fn sources(graph: &Graph) -> Vec<usize> {
    let mut sources = vec![0; graph.cells()];
    graph
        .reached()
        .into_iter()
        .flat_map(|(cell, _)| graph.steps(cell))
        .for_each(|to| sources[to] += 1);
    sources
}

fn most_sources(graph: &Graph) -> usize {
    sources(graph).into_iter().max().unwrap_or(0)
}

/// A topological order by Kahn's algorithm, and the most cells that were ready at once.
fn in_order(graph: &Graph) -> (Vec<usize>, usize) {
    let (mut awaited, mut ready) = (sources(graph), VecDeque::from([graph.start]));
    let (mut order, mut most) = (Vec::with_capacity(graph.cells()), 0);
    while let Some(cell) = ready.pop_front() {
        order.push(cell);
        for to in graph.steps(cell) {
            awaited[to] -= 1;
            ready.extend((awaited[to] == 0).then_some(to));
        }
        most = most.max(ready.len());
    }
    (order, most)
}

/// A value for each cell: `first` at the start, and then what `add` makes of each step into it.
fn table<T: Copy + Default>(graph: &Graph, first: T, add: impl Fn(T, T) -> T) -> Vec<T> {
    let mut table = vec![T::default(); graph.cells()];
    table[graph.start] = first;
    for cell in in_order(graph).0 {
        graph.steps(cell).for_each(|to| table[to] = add(table[to], table[cell]));
    }
    table
}

/// For each cell, a bit for each number of steps that reaches it. A search without marks, or a table
/// by length, has an entry for each.
fn lengths(graph: &Graph) -> Vec<u128> {
    table(graph, 1, |own: u128, from| own | from.rotate_left(1))
}

fn widest_level(graph: &Graph) -> usize {
    let mut levels = [0; u128::BITS as usize];
    for mut set in lengths(graph) {
        while set != 0 {
            levels[set.trailing_zeros() as usize] += 1;
            set &= set - 1;
        }
    }
    levels.into_iter().max().unwrap_or(0)
}

fn counts(graph: &Graph) -> Vec<u128> {
    table(graph, 1, u128::saturating_add)
}

fn distinct_counts(graph: &Graph) -> usize {
    let mut counts = counts(graph);
    counts.sort_unstable();
    counts.dedup();
    counts.len()
}

/// The steps of the naive reference for each path that it finds, as a logarithm. Counts on the way are
/// then far larger than the answer.
fn wasted_walks(graph: &Graph) -> usize {
    let counts = counts(graph);
    let walks = counts.iter().fold(0, |walks: u128, &count| walks.saturating_add(count));
    super::fine_logarithm(walks as f64 / counts[graph.goal] as f64)
}

/// The cells that are reached in vain, which a memo must still hold.
fn dead_cells(graph: &Graph) -> usize {
    let onward = counts(&graph.reversed());
    graph.reached().into_iter().filter(|&(cell, _)| onward[cell] == 0).count()
}

/// High where the paths seldom meet, so that a list of them shares little.
fn cells_without_a_join(graph: &Graph) -> usize {
    sources(graph).iter().filter(|&&steps| steps == 1).count()
}
