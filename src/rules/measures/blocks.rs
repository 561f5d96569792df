//! Splits a graph whose steps go both ways into its biconnected blocks, as Hopcroft and Tarjan do.

use super::Graph;

pub(super) struct Block {
    /// A block of two cells is one step of a corridor.
    pub(super) cells: Vec<usize>,
    /// Whether the paths from the start to the goal pass through it.
    pub(super) is_crossed: bool,
}

/// The blocks that the start reaches.
pub(super) fn blocks(graph: &Graph) -> Vec<Block> {
    // When each cell was first visited, from 1, and the earliest visit that it or one below it touches.
    let (mut visit, mut earliest) = (vec![0; graph.cells()], vec![0; graph.cells()]);
    let (mut visited, mut unassigned, mut blocks) = (1, Vec::new(), Vec::new());
    (visit[graph.start], earliest[graph.start]) = (1, 1);
    let mut way = vec![(graph.start, graph.steps(graph.start), 0)];
    while let Some((cell, steps, first_member)) = way.last_mut() {
        let (cell, first_member) = (*cell, *first_member);
        match steps.next() {
            Some(to) if visit[to] > 0 => earliest[cell] = earliest[cell].min(visit[to]),
            Some(to) => {
                visited += 1;
                (visit[to], earliest[to]) = (visited, visited);
                way.push((to, graph.steps(to), unassigned.len()));
                unassigned.push(to);
            }
            None => {
                way.pop();
                let Some(&(parent, ..)) = way.last() else { break };
                earliest[parent] = earliest[parent].min(earliest[cell]);
                if earliest[cell] >= visit[parent] {
                    let cells = unassigned.drain(first_member..).chain([parent]).collect();
                    blocks.push(Block { cells, is_crossed: visit[graph.goal] >= visit[cell] });
                }
            }
        }
    }
    blocks
}
