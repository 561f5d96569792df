//! The board of `maze` and `barn`, as a graph.

use std::rc::Rc;

/// Nodes that are open or closed, and the two ends of the paths to count.
#[derive(Clone)]
pub struct Graph {
    /// The neighbours of each node, once for each way there.
    pub links: Rc<[Vec<usize>]>,
    pub open: Vec<bool>,
    pub start: usize,
    pub goal: usize,
}

/// A biconnected block that every path crosses. `nodes` has `exit` but not `entry`.
pub struct Block {
    pub entry: usize,
    pub exit: usize,
    pub nodes: Vec<usize>,
}

/// A run of `steps` moves without a choice, from one junction to another.
pub struct Corridor {
    pub from: usize,
    pub to: usize,
    pub steps: usize,
}

impl Graph {
    /// Cells are numbered in reading order.
    pub fn grid(width: usize, open: Vec<bool>, start: usize, goal: usize) -> Self {
        let sides = |cell: usize| {
            let left = (!cell.is_multiple_of(width)).then(|| cell - 1);
            let right = (cell % width + 1 < width).then_some(cell + 1);
            let down = (cell + width < open.len()).then_some(cell + width);
            let sides = [cell.checked_sub(width), right, down, left];
            sides.into_iter().flatten().filter(|&next| open[next]).collect()
        };
        Self { links: (0..open.len()).map(sides).collect(), open, start, goal }
    }

    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.open.len()).filter(|&node| self.open[node])
    }

    pub fn around(&self, node: usize) -> impl Iterator<Item = usize> {
        self.links[node].iter().copied().filter(|&next| self.open[next])
    }

    pub fn is_end(&self, node: usize) -> bool {
        node == self.start || node == self.goal
    }

    /// The same graph with only `nodes` open.
    pub fn only(&self, nodes: impl IntoIterator<Item = usize>) -> Self {
        let mut open = vec![false; self.open.len()];
        nodes.into_iter().for_each(|node| open[node] = true);
        Self { links: self.links.clone(), open, ..*self }
    }

    /// The blocks from the goal back to the start; none if there is no path.
    pub fn blocks(&self) -> Vec<Block> {
        let mut blocks = Vec::new();
        self.descend(self.start, &mut vec![0; self.open.len()], &mut Vec::new(), &mut blocks);
        blocks
    }

    /// Tarjan's search. Returns the low link of `node` and whether the goal is below it.
    fn descend(
        &self,
        node: usize,
        rank: &mut [usize],
        stack: &mut Vec<usize>,
        blocks: &mut Vec<Block>,
    ) -> (usize, bool) {
        stack.push(node);
        rank[node] = stack.len();
        let (mut low, mut found) = (rank[node], node == self.goal);
        for next in self.around(node) {
            if rank[next] > 0 {
                low = low.min(rank[next]);
                continue;
            }
            let mark = stack.len();
            let (next_low, next_found) = self.descend(next, rank, stack, blocks);
            (low, found) = (low.min(next_low), found || next_found);
            if next_low >= rank[node] && next_found {
                let exit = blocks.last().map_or(self.goal, |block| block.entry);
                blocks.push(Block { entry: node, exit, nodes: stack.split_off(mark) });
            } else if next_low >= rank[node] {
                stack.truncate(mark);
            }
        }
        (low, found)
    }

    /// Closes every node but the start that lies on no path.
    pub fn trim(&self) -> Self {
        self.only(self.blocks().into_iter().flat_map(|block| block.nodes).chain([self.start]))
    }

    /// The two ends, and every node that is not the middle of a corridor.
    pub fn is_junction(&self, node: usize) -> bool {
        self.is_end(node) || self.around(node).count() != 2
    }

    /// Every corridor between two different junctions, once in each direction.
    pub fn corridors(&self) -> Vec<Corridor> {
        let mut corridors = Vec::new();
        for from in self.nodes().filter(|&node| self.is_junction(node)) {
            for mut to in self.around(from) {
                let (mut last, mut steps) = (from, 1);
                while !self.is_junction(to) {
                    let next = self.around(to).find(|&next| next != last).expect("two neighbours");
                    (last, to, steps) = (to, next, steps + 1);
                }
                corridors.extend((to != from).then_some(Corridor { from, to, steps }));
            }
        }
        corridors
    }
}
