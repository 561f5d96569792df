//! Capacity faults for `maze`. No search enters a dead end, so the promise bounds the work.

use super::graph::{Block, Graph};
use super::limit::Limit;
use std::collections::{BTreeMap, HashMap, VecDeque};

fn parse(input: &str) -> Graph {
    let cells: Vec<&str> = input.split_whitespace().skip(1).collect();
    let find = |mark: &str| cells.iter().position(|&cell| cell == mark).expect("both ends");
    let open = cells.iter().map(|&cell| cell != "-1").collect();
    Graph::grid(cells.len().isqrt(), open, find("1"), find("-2"))
}

/// Counts the paths as a product over the blocks.
fn count(maze: &Graph) -> u64 {
    let ways = maze.blocks().iter().map(|block| across(maze, block)).reduce(|a, b| a * b);
    ways.unwrap_or(u64::from(maze.start == maze.goal))
}

/// Counts the paths through one block by trying each first move.
fn across(maze: &Graph, block: &Block) -> u64 {
    let moves = maze.around(block.entry).filter(|next| block.nodes.contains(next));
    let rest = |start: usize| Graph { start, goal: block.exit, ..maze.only(block.nodes.clone()) };
    moves.map(|next| if next == block.exit { 1 } else { count(&rest(next)) }).sum()
}

/// Walks on to the goal or to a real choice, closing cells. Returns the number of moves.
fn advance(maze: &mut Graph) -> usize {
    *maze = maze.trim();
    let mut moves = 0;
    while maze.start != maze.goal && maze.around(maze.start).count() == 1 {
        let next = maze.around(maze.start).next().expect("one neighbour");
        maze.open[maze.start] = false;
        (maze.start, moves) = (next, moves + 1);
    }
    moves
}

/// What is left of the maze after each possible move.
fn choices(maze: &Graph) -> impl Iterator<Item = Graph> {
    maze.around(maze.start).map(|start| {
        let mut rest = Graph { start, ..maze.clone() };
        rest.open[maze.start] = false;
        rest
    })
}

/// Searches what a flood from the start reaches. A full ring queue of 32 slots looks empty.
pub fn ring_queue(input: &str, slip: bool) -> u64 {
    let (maze, limit) = (parse(input), Limit::new(slip, 31));
    let (mut reached, mut queue) = (maze.only([maze.start]), VecDeque::from([maze.start]));
    while let Some(cell) = queue.pop_front() {
        for next in maze.around(cell) {
            if !std::mem::replace(&mut reached.open[next], true) {
                queue.push_back(next);
                queue.truncate(limit.wrap(queue.len()));
            }
        }
    }
    count(&reached)
}

/// Searches what forward and backward sweeps reach from the start. It sweeps 40 times each way.
pub fn sweep_rounds(input: &str, slip: bool) -> u64 {
    let (maze, limit) = (parse(input), Limit::new(slip, 40));
    let (mut reached, mut changed, mut round) = (maze.only([maze.start]), true, 1);
    while changed && limit.holds(round) {
        (changed, round) = (false, round + 1);
        for cell in maze.nodes().chain(maze.nodes().rev()) {
            if !reached.open[cell] && reached.around(cell).next().is_some() {
                (reached.open[cell], changed) = (true, true);
            }
        }
    }
    count(&reached)
}

/// Labels the regions in one scan with union-find, then searches the start's. It has 100 labels.
pub fn label_table(input: &str, slip: bool) -> u64 {
    fn root(parent: &[usize], label: usize) -> usize {
        if parent[label] == label { label } else { root(parent, parent[label]) }
    }
    let (maze, limit) = (parse(input), Limit::new(slip, 100));
    let (mut labels, mut parent) = (vec![0; maze.open.len()], Vec::new());
    for cell in maze.nodes() {
        let earlier = maze.around(cell).filter(|&next| next < cell);
        let roots: Vec<usize> = earlier.map(|next| root(&parent, labels[next])).collect();
        labels[cell] = roots.iter().copied().min().unwrap_or(parent.len());
        if roots.is_empty() {
            parent.push(labels[cell]);
            limit.check(parent.len());
        }
        roots.iter().for_each(|&other| parent[other] = labels[cell]);
    }
    let region = |cell: usize| root(&parent, labels[cell]);
    count(&maze.only(maze.nodes().filter(|&cell| region(cell) == region(maze.start))))
}

/// Searches depth first, with a memo of what is left. The path has room for 256 cells.
pub fn path_stack(input: &str, slip: bool) -> u64 {
    type Memo = HashMap<(usize, Vec<bool>), u64>;
    fn walk(mut maze: Graph, before: usize, memo: &mut Memo, limit: Limit) -> u64 {
        let cells = before + 1 + advance(&mut maze);
        limit.check(cells);
        if maze.start == maze.goal {
            return 1;
        }
        let key = (maze.start, maze.open.clone());
        if let Some(&ways) = memo.get(&key) {
            return ways;
        }
        let ways = choices(&maze).map(|rest| walk(rest, cells, memo, limit)).sum();
        memo.insert(key, ways);
        ways
    }
    walk(parse(input), 0, &mut Memo::new(), Limit::new(slip, 256))
}

/// Merges paths that leave the same cells, and extends those that leave most first.
/// The priority queue has room for 80.
pub fn state_queue(input: &str, slip: bool) -> u64 {
    let (maze, limit) = (parse(input).trim(), Limit::new(slip, 80));
    let key = |rest: Graph| (rest.nodes().count(), rest.start, rest.open);
    let (mut queue, mut total) = (BTreeMap::from([(key(maze.clone()), 1)]), 0);
    while let Some(((_, start, open), ways)) = queue.pop_last() {
        for mut rest in choices(&Graph { start, open, ..maze.clone() }) {
            advance(&mut rest);
            if rest.start == rest.goal {
                total += ways;
            } else {
                *queue.entry(key(rest)).or_insert(0) += ways;
                limit.check(queue.len());
            }
        }
    }
    total
}

/// Drops dead ends, contracts corridors and searches the junctions. It has room for 64.
pub fn junction_table(input: &str, slip: bool) -> u64 {
    let maze = parse(input).trim();
    let junctions = maze.only(maze.nodes().filter(|&cell| maze.is_junction(cell)));
    Limit::new(slip, 64).check(junctions.nodes().count());
    let mut links = vec![Vec::new(); maze.open.len()];
    maze.corridors().iter().for_each(|way| links[way.from].push(way.to));
    count(&Graph { links: links.into(), ..junctions })
}

/// Drops dead ends and counts the corridors between each two junctions. A count has two bits.
pub fn parallel_ways(input: &str, slip: bool) -> u64 {
    let (maze, limit) = (parse(input).trim(), Limit::new(slip, 3));
    let mut pairs = BTreeMap::new();
    maze.corridors().iter().for_each(|way| *pairs.entry((way.from, way.to)).or_insert(0) += 1);
    let mut links = vec![Vec::new(); maze.open.len()];
    for ((from, to), ways) in pairs {
        links[from].extend(std::iter::repeat_n(to, limit.wrap(ways)));
    }
    count(&Graph { links: links.into(), ..maze })
}

/// Multiplies the ways through the blocks that offer a choice. It lists only 10 of them.
pub fn block_list(input: &str, slip: bool) -> u64 {
    let (maze, limit) = (parse(input), Limit::new(slip, 10));
    let (blocks, mut rooms) = (maze.blocks(), Vec::new());
    for block in blocks.iter().filter(|block| block.nodes.len() > 1) {
        limit.offer(&mut rooms, block);
    }
    if blocks.is_empty() { 0 } else { rooms.iter().map(|room| across(&maze, room)).product() }
}
