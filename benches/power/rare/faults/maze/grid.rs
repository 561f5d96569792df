//! The maze, its split into blocks, and the search that the shortcuts build on.

use std::collections::HashMap;

pub const MAX_SIZE: usize = 20;
pub const PROMISED_PATHS: u64 = 10_000;

/// Row and column.
pub type Cell = (usize, usize);

/// A set of cells, as one bit mask for each row.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cells(pub [u32; MAX_SIZE]);

impl Cells {
    pub fn contains(&self, (r, c): Cell) -> bool {
        r < MAX_SIZE && c < MAX_SIZE && (self.0[r] >> c) & 1 == 1
    }

    pub fn without(mut self, (r, c): Cell) -> Self {
        self.0[r] &= !(1 << c);
        self
    }

    /// Reading order.
    pub fn iter(&self) -> impl Iterator<Item = Cell> {
        self.0.iter().enumerate().flat_map(|(r, &row)| {
            (0..row.checked_ilog2().map_or(0, |top| top as usize + 1))
                .filter(move |c| (row >> c) & 1 == 1)
                .map(move |c| (r, c))
        })
    }

    pub fn neighbours(&self, (r, c): Cell) -> impl Iterator<Item = Cell> {
        [(r.wrapping_sub(1), c), (r, c.wrapping_sub(1)), (r, c + 1), (r + 1, c)]
            .into_iter()
            .filter(|&cell| self.contains(cell))
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::default();
        for (r, c) in cells {
            set.0[r] |= 1 << c;
        }
        set
    }
}

/// A whole maze or a part of one. Both ends are among the open cells.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Maze {
    pub open: Cells,
    pub start: Cell,
    pub goal: Cell,
}

impl Maze {
    pub fn parse(input: &str) -> Self {
        Self::parse_with_size(input).0
    }

    pub fn parse_with_size(input: &str) -> (Self, usize) {
        let mut words = input.split_whitespace();
        let size: usize = words.next().and_then(|word| word.parse().ok()).expect("a maze size");
        let mut maze = Self { open: Cells::default(), start: (0, 0), goal: (0, 0) };
        for (index, word) in words.enumerate() {
            let (r, c) = (index / size, index % size);
            match word {
                "-1" => continue,
                "1" => maze.start = (r, c),
                "-2" => maze.goal = (r, c),
                _ => {}
            }
            maze.open.0[r] |= 1 << c;
        }
        (maze, size)
    }

    /// What is left of the maze after one step to `next`.
    pub fn after_step(&self, next: Cell) -> Self {
        Self { open: self.open.without(self.start), start: next, goal: self.goal }
    }

    /// The same maze moved into the top-left corner.
    pub fn normalized(&self) -> Self {
        let (top, left) = self.open.iter().fold(self.start, |a, b| (a.0.min(b.0), a.1.min(b.1)));
        let moved = |(r, c): Cell| (r - top, c - left);
        let open = self.open.iter().map(moved).collect();
        Self { open, start: moved(self.start), goal: moved(self.goal) }
    }

    /// Multiplies `count` over the biconnected blocks that every path crosses, which leaves out
    /// dead-end rooms. Blocks of a single edge have one path and are skipped.
    pub fn product_over_blocks(&self, count: impl FnMut(&Self) -> u64) -> u64 {
        let mut finder = BlockFinder {
            maze: self,
            depth: [[0; MAX_SIZE]; MAX_SIZE],
            pending: Vec::new(),
            blocks: Vec::new(),
        };
        let (_, exit) = finder.visit(self.start, 1);
        if exit.is_none() {
            return 0;
        }
        finder.blocks.iter().map(count).fold(1, u64::saturating_mul)
    }

    pub fn count(&self) -> u64 {
        Search::new(PROMISED_PATHS + 1, |block| *block).count(self)
    }
}

/// Tarjan's algorithm, keeping only the blocks between the start and the goal.
struct BlockFinder<'a> {
    maze: &'a Maze,
    depth: [[u16; MAX_SIZE]; MAX_SIZE],
    pending: Vec<Cell>,
    blocks: Vec<Maze>,
}

impl BlockFinder<'_> {
    /// Returns the least depth that the subtree touches and, if the goal is in the subtree, the
    /// cell where paths leave the block still being collected.
    fn visit(&mut self, cell: Cell, depth: u16) -> (u16, Option<Cell>) {
        let maze = self.maze;
        self.depth[cell.0][cell.1] = depth;
        self.pending.push(cell);
        let mut low = depth;
        let mut exit = (cell == maze.goal).then_some(cell);
        for next in maze.open.neighbours(cell) {
            let seen_at = self.depth[next.0][next.1];
            if seen_at > 0 {
                low = low.min(seen_at);
                continue;
            }
            let mark = self.pending.len();
            let (child_low, child_exit) = self.visit(next, depth + 1);
            if child_low < depth {
                low = low.min(child_low);
                exit = exit.or(child_exit);
                continue;
            }
            if let Some(goal) = child_exit {
                exit = Some(cell);
                if self.pending.len() > mark + 1 {
                    let open = self.pending[mark..].iter().copied().chain([cell]).collect();
                    self.blocks.push(Maze { open, start: cell, goal });
                }
            }
            self.pending.truncate(mark);
        }
        (low, exit)
    }
}

/// A search that splits into blocks after every step and remembers each block under a key.
pub struct Search {
    /// Counting stops at this many paths.
    cap: u64,
    key: fn(&Maze) -> Maze,
    memo: HashMap<Maze, u64>,
}

impl Search {
    pub fn new(cap: u64, key: fn(&Maze) -> Maze) -> Self {
        Self { cap, key, memo: HashMap::new() }
    }

    pub fn count(&mut self, maze: &Maze) -> u64 {
        maze.product_over_blocks(|block| self.count_block(block)).min(self.cap)
    }

    fn count_block(&mut self, block: &Maze) -> u64 {
        let key = (self.key)(block);
        if let Some(&known) = self.memo.get(&key) {
            return known;
        }
        let mut total = 0;
        for next in block.open.neighbours(block.start) {
            if total < self.cap {
                total += self.count(&block.after_step(next));
            }
        }
        self.memo.insert(key, total);
        total
    }
}
