//! What breadth-first search, depth-first search and a sweep over the table need, on any graph.

use std::collections::VecDeque;

use super::Graph;

pub(super) fn cells(graph: &Graph) -> usize {
    graph.reached().len()
}

pub(super) fn distance(graph: &Graph) -> usize {
    graph
        .reached()
        .into_iter()
        .find(|&(cell, _)| cell == graph.goal)
        .map_or(0, |(_, distance)| distance)
}

/// Whether a search marks a cell when it first steps into it, or only when it takes it up. Then the
/// cell waits once for each step into it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Marks {
    Early,
    Late,
}

/// The most entries in the queue of a breadth-first search.
pub(super) fn queue(graph: &Graph, marks: Marks) -> usize {
    most_waiting(graph, marks, VecDeque::pop_front)
}

/// The most entries on the stack of a flood fill.
pub(super) fn stack(graph: &Graph, marks: Marks) -> usize {
    most_waiting(graph, marks, VecDeque::pop_back)
}

fn most_waiting(
    graph: &Graph,
    marks: Marks,
    take: impl Fn(&mut VecDeque<usize>) -> Option<usize>,
) -> usize {
    let (mut is_marked, mut waiting, mut most) =
        (vec![false; graph.cells()], VecDeque::from([graph.start]), 0);
    while let Some(cell) = take(&mut waiting) {
        if std::mem::replace(&mut is_marked[cell], true) && marks == Marks::Late {
            continue;
        }
        for to in graph.steps(cell) {
            if !is_marked[to] {
                is_marked[to] = marks == Marks::Early;
                waiting.push_back(to);
            }
        }
        most = most.max(waiting.len());
    }
    most
}

/// The deepest recursion of a depth-first search.
pub(super) fn depth(graph: &Graph) -> usize {
    let (mut seen, mut way, mut deepest) =
        (vec![false; graph.cells()], vec![graph.steps(graph.start)], 0);
    seen[graph.start] = true;
    while let Some(steps) = way.last_mut() {
        match steps.find(|&to| !std::mem::replace(&mut seen[to], true)) {
            Some(to) => way.push(graph.steps(to)),
            None => drop(way.pop()),
        }
        deepest = deepest.max(way.len());
    }
    deepest
}

/// The most cells that a sweep has stepped into and not yet come to. A priority queue holds as many,
/// and a frontier algorithm has a plug for each. `turn` says when the sweep comes to a cell.
pub(super) fn frontier(graph: &Graph, marks: Marks, turn: impl Fn(usize) -> usize) -> usize {
    let mut cells: Vec<usize> = graph.reached().into_iter().map(|(cell, _)| cell).collect();
    cells.sort_by_cached_key(|&cell| turn(cell));
    let (mut is_marked, mut changes) = (vec![false; graph.cells()], vec![0_isize; graph.cells()]);
    for cell in cells {
        for to in graph.steps(cell).filter(|&to| turn(to) > turn(cell)) {
            if !std::mem::replace(&mut is_marked[to], marks == Marks::Early) {
                changes[turn(cell)] += 1;
                changes[turn(to)] -= 1;
            }
        }
    }
    let waiting = changes.into_iter().scan(0, |waiting, change| {
        *waiting += change;
        Some(*waiting)
    });
    waiting.max().unwrap_or(0) as usize
}

/// How often a table must be swept in reading order until every cell is reached. With `turns_round`,
/// every other sweep goes backward.
pub(super) fn sweeps(graph: &Graph, turns_round: bool) -> usize {
    let (mut seen, mut next_sweep, mut sweeps) = (vec![false; graph.cells()], vec![graph.start], 0);
    while !next_sweep.is_empty() {
        let (mut this_sweep, goes_back) =
            (std::mem::take(&mut next_sweep), turns_round && sweeps % 2 == 1);
        while let Some(cell) = this_sweep.pop() {
            if !std::mem::replace(&mut seen[cell], true) {
                for to in graph.steps(cell).filter(|&to| !seen[to]) {
                    if (to < cell) == goes_back { &mut this_sweep } else { &mut next_sweep }
                        .push(to);
                }
            }
        }
        next_sweep.retain(|&cell| !seen[cell]);
        sweeps += 1;
    }
    sweeps
}
