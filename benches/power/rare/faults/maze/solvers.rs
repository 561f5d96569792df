use std::collections::{BTreeMap, HashMap};

use super::grid::{Cell, Cells, MAX_SIZE, Maze, PROMISED_PATHS, Search};

/// Blocks of the same shape are counted once, wherever they lie.
/// The slip's key has the shape and the entrance but not the exit.
pub fn shape_cache(input: &str, slip: bool) -> u64 {
    let mut cache = HashMap::new();
    Maze::parse(input).product_over_blocks(|block| {
        let shape = block.normalized();
        let key = (shape.open, shape.start, (!slip).then_some(shape.goal));
        *cache.entry(key).or_insert_with(|| block.count())
    })
}

/// Remembers the count for each region that is left to cross.
/// The slip folds the region's rows into one word by rotation and XOR, and trusts that word.
pub fn folded_region(input: &str, slip: bool) -> u64 {
    fn folded(block: &Maze) -> Maze {
        let mut open = Cells::default();
        open.0[0] = block.open.0.iter().fold(0, |word: u32, row| word.rotate_left(3) ^ row);
        Maze { open, ..*block }
    }
    let key = if slip { folded } else { |block: &Maze| *block };
    Search::new(PROMISED_PATHS + 1, key).count(&Maze::parse(input))
}

/// Contracts the corridors of each block and searches its junctions with a 64-bit visited set.
/// The slip has no fallback, in the belief that more junctions would break the promise.
pub fn junction_mask(input: &str, slip: bool) -> u64 {
    Maze::parse(input).product_over_blocks(|block| {
        let ends = [block.start, block.goal];
        let is_fork =
            |cell: &Cell| !ends.contains(cell) && block.open.neighbours(*cell).count() > 2;
        let junctions: Vec<Cell> =
            ends.into_iter().chain(block.open.iter().filter(is_fork)).collect();
        if !slip && junctions.len() > 64 {
            return block.count();
        }
        let mut exits = [const { Vec::new() }; 64];
        let mut adjacent = [0; 64];
        for (index, &junction) in junctions.iter().enumerate() {
            for next in block.open.neighbours(junction) {
                let end = follow_corridor(&block.open, &junctions, junction, next);
                exits[index].push(end);
                adjacent[index] |= 1 << end;
            }
        }
        junction_paths(&exits, &adjacent, 0, u64::MAX)
    })
}

/// The index of the junction at the far end of the corridor.
fn follow_corridor(open: &Cells, junctions: &[Cell], mut behind: Cell, mut cell: Cell) -> usize {
    loop {
        if let Some(index) = junctions.iter().position(|&junction| junction == cell) {
            return index;
        }
        let ahead = open.neighbours(cell).find(|&next| next != behind);
        (behind, cell) = (cell, ahead.expect("a block has no dead end"));
    }
}

fn junction_paths(exits: &[Vec<usize>], adjacent: &[u64], at: usize, free: u64) -> u64 {
    const GOAL: usize = 1;
    if at == GOAL {
        return 1;
    }
    let free = free & !(1 << at);
    let (mut useful, mut frontier): (u64, u64) = (0, 1 << GOAL);
    while frontier != 0 {
        let junction = frontier.trailing_zeros() as usize;
        useful |= 1 << junction;
        frontier = (frontier | adjacent[junction]) & free & !useful;
    }
    let onward = exits[at].iter().filter(|&&next| (useful >> next) & 1 == 1);
    onward.map(|&next| junction_paths(exits, adjacent, next, useful)).sum()
}

/// Stops searching once the count reaches the most that the statement allows.
/// The slip reads "at most 10,000" as "below 10,000".
pub fn promise_cutoff(input: &str, slip: bool) -> u64 {
    let cap = if slip { PROMISED_PATHS - 1 } else { PROMISED_PATHS };
    Search::new(cap, |block| *block).count(&Maze::parse(input))
}

/// Labels the components in one scan with union-find, and answers 0 if the ends are apart.
/// The slip allows one fresh label for each 2×2 square, where a chequered patch needs two.
pub fn label_table(input: &str, slip: bool) -> u64 {
    fn root(parent: &[usize], mut label: usize) -> usize {
        while parent[label] != label {
            label = parent[label];
        }
        label
    }
    let maze = Maze::parse(input);
    let mut parent = vec![0; MAX_SIZE * MAX_SIZE / if slip { 4 } else { 2 }];
    let mut labels = [[0; MAX_SIZE]; MAX_SIZE];
    let mut fresh = 0;
    for cell in maze.open.iter() {
        let mut earlier = maze.open.neighbours(cell).filter(|&other| other < cell);
        let [above, left] =
            [earlier.next(), earlier.next()].map(|at| at.map(|(r, c)| root(&parent, labels[r][c])));
        let label = above.unwrap_or(fresh);
        parent[left.unwrap_or(label)] = label;
        labels[cell.0][cell.1] = label;
        fresh += usize::from(above.is_none());
    }
    let [from, to] = [maze.start, maze.goal].map(|(r, c)| root(&parent, labels[r][c]));
    if from == to { maze.count() } else { 0 }
}

/// Keeps only the start's component, flooded a row at a time in sweeps down and up.
/// The slip makes two round trips, enough for most mazes, and does not wait for a fixed point.
pub fn sweep_rounds(input: &str, slip: bool) -> u64 {
    let maze = Maze::parse(input);
    let mut reached = Cells::from_iter([maze.start]);
    for _ in 0..if slip { 2 } else { usize::MAX } {
        let before = reached;
        for r in (0..MAX_SIZE).chain((0..MAX_SIZE).rev()) {
            let nearby = &reached.0[r.saturating_sub(1)..MAX_SIZE.min(r + 2)];
            let mut grown = nearby.iter().fold(0, |union, row| union | row) & maze.open.0[r];
            loop {
                reached.0[r] = grown;
                grown = (grown | (grown << 1) | (grown >> 1)) & maze.open.0[r];
                if grown == reached.0[r] {
                    break;
                }
            }
        }
        if reached == before {
            break;
        }
    }
    if reached.contains(maze.goal) { Maze { open: reached, ..maze }.count() } else { 0 }
}

/// With both ends on the axis of a left-right symmetric maze, counts the step left twice.
/// The slip stops the symmetry check at the middle row as well as at the middle column.
pub fn mirror_check(input: &str, slip: bool) -> u64 {
    let (maze, size) = Maze::parse_with_size(input);
    let axis = size / 2;
    let is_open = |r, c| maze.open.contains((r, c));
    let rows = if slip { axis + 1 } else { size };
    let symmetric = size % 2 == 1
        && [maze.start.1, maze.goal.1] == [axis; 2]
        && (0..rows).all(|r| (0..axis).all(|c| is_open(r, c) == is_open(r, size - 1 - c)));
    if !symmetric {
        return maze.count();
    }
    let steps = maze.open.neighbours(maze.start).filter(|&(_, c)| c <= axis);
    steps.map(|next| maze.after_step(next).count() * if next.1 < axis { 2 } else { 1 }).sum()
}

/// Looks up solid rectangular blocks crossed from corner to corner in a table.
/// The slip checks that both ends are corners but not that they are opposite.
pub fn room_table(input: &str, slip: bool) -> u64 {
    Maze::parse(input).product_over_blocks(|block| {
        let Maze { open, start, goal } = block.normalized();
        let (bottom, right) = open.iter().fold((0, 0), |a, b| (a.0.max(b.0), a.1.max(b.1)));
        let is_corner = |(r, c): Cell| [0, bottom].contains(&r) && [0, right].contains(&c);
        let tabulated = open.iter().count() == (bottom + 1) * (right + 1)
            && is_corner(start)
            && is_corner(goal)
            && (slip || (start.0 != goal.0 && start.1 != goal.1));
        match (tabulated, bottom.min(right) + 1, bottom.max(right) + 1) {
            (true, 3, 3) => 12,
            (true, 3, 4) => 38,
            (true, 3, 5) => 125,
            (true, 4, 4) => 184,
            (true, 4, 5) => 976,
            (true, 5, 5) => 8512,
            _ => block.count(),
        }
    })
}

/// Reduces each block by series and parallel rules, with a formula for a last four-node bridge.
/// The slip counts the link across the bridge once, however many routes it stands for.
pub fn bridge_formula(input: &str, slip: bool) -> u64 {
    Maze::parse(input).product_over_blocks(|block| {
        let links = reduce_series_parallel(block);
        let routes = |a: Cell, b: Cell| links[&a].get(&b).copied().unwrap_or(0);
        let Maze { start, goal, .. } = *block;
        let inner: Vec<Cell> =
            links.keys().copied().filter(|&at| at != start && at != goal).collect();
        match inner[..] {
            [] => routes(start, goal),
            [a, b] => {
                let across = if slip { 1 } else { routes(a, b) };
                routes(start, goal)
                    + routes(start, a) * (routes(a, goal) + across * routes(b, goal))
                    + routes(start, b) * (routes(b, goal) + across * routes(a, goal))
            }
            _ => block.count(),
        }
    })
}

/// For each cell that remains, its neighbours and the number of routes to each of them.
fn reduce_series_parallel(block: &Maze) -> BTreeMap<Cell, BTreeMap<Cell, u64>> {
    let unit_links = |cell| block.open.neighbours(cell).map(|next| (next, 1)).collect();
    let mut links: BTreeMap<Cell, BTreeMap<Cell, u64>> =
        block.open.iter().map(|cell| (cell, unit_links(cell))).collect();
    let mut pending: Vec<Cell> = block.open.iter().collect();
    while let Some(cell) = pending.pop() {
        if cell == block.start || cell == block.goal {
            continue;
        }
        let sides: Vec<(Cell, u64)> =
            links.get(&cell).into_iter().flatten().map(|(&to, &routes)| (to, routes)).collect();
        let [(a, to_a), (b, to_b)] = sides[..] else { continue };
        links.remove(&cell);
        for (near, far) in [(a, b), (b, a)] {
            let near_links = links.entry(near).or_default();
            near_links.remove(&cell);
            *near_links.entry(far).or_default() += to_a * to_b;
            pending.push(near);
        }
    }
    links
}

/// Splits a block at a row that only a few one-cell doors cross, and sums products by door.
/// The slip accepts three doors, through which a path can cross, come back and cross again.
pub fn three_doors(input: &str, slip: bool) -> u64 {
    let most_doors = if slip { 3 } else { 2 };
    Maze::parse(input).product_over_blocks(|block| {
        let (upper, lower) = (block.start.min(block.goal), block.start.max(block.goal));
        let wall = (upper.0 + 1..lower.0).find(|&r| {
            let doors = block.open.0[r];
            doors.count_ones() <= most_doors && doors & (doors << 1) == 0
        });
        let Some(wall) = wall else { return block.count() };
        let to_door = |end: Cell, door: Cell| {
            let same_side = |cell: &Cell| cell.0.cmp(&wall) == end.0.cmp(&wall);
            let open = block.open.iter().filter(same_side).chain([door]).collect();
            Maze { open, start: end, goal: door }.count()
        };
        let doors = block.open.iter().filter(|&(r, _)| r == wall);
        doors.map(|door| to_door(upper, door) * to_door(lower, door)).sum()
    })
}
