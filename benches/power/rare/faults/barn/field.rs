//! The field as a bitboard, and the plain search that the shortcuts build on.

pub const MAX_CELLS: usize = 25;

/// Cells are numbered in reading order, and a set of them is a bit mask.
pub struct Field {
    pub rows: usize,
    pub cols: usize,
    /// The number of moves in a counted path, one less than its cells.
    pub moves: usize,
    pub open: u32,
    pub start: usize,
    pub goal: usize,
    /// The open side neighbours of each cell.
    pub adjacent: [u32; MAX_CELLS],
}

pub fn bit(cell: usize) -> u32 {
    1 << cell
}

pub fn members(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(cell)
    })
}

impl Field {
    pub fn parse(input: &str) -> Self {
        let mut words = input.split_whitespace();
        let [rows, cols, length]: [usize; 3] = std::array::from_fn(|_| {
            words.next().and_then(|word| word.parse().ok()).expect("R, C and K")
        });
        let marks = words.flat_map(str::bytes).enumerate();
        let open = marks.filter(|&(_, mark)| mark == b'.').map(|(cell, _)| bit(cell)).sum();
        let mut adjacent = [0; MAX_CELLS];
        for cell in members(open) {
            let right = (cell % cols + 1 < cols).then_some(cell + 1);
            for next in right.into_iter().chain([cell + cols]).filter(|&at| open & bit(at) != 0) {
                adjacent[cell] |= bit(next);
                adjacent[next] |= bit(cell);
            }
        }
        let (start, goal) = ((rows - 1) * cols, cols - 1);
        Self { rows, cols, moves: length - 1, open, start, goal, adjacent }
    }

    pub fn is_open(&self, r: usize, c: usize) -> bool {
        r < self.rows && c < self.cols && self.open & bit(r * self.cols + c) != 0
    }

    /// The cells at distance 0, 1, 2 and so on from `origin`, moving only through `free`.
    pub fn layers(&self, origin: usize, mut free: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(bit(origin)), move |&layer| {
            free &= !layer;
            let next = members(layer).fold(0, |union, cell| union | self.adjacent[cell]) & free;
            (next != 0).then_some(next)
        })
    }

    pub fn flood(&self, origin: usize, free: u32) -> u32 {
        self.layers(origin, free).sum()
    }

    /// Calls `arrive` with the last cell and the unvisited cells of each path of `moves` moves.
    pub fn walk(&self, at: usize, free: u32, moves: usize, arrive: &mut impl FnMut(usize, u32)) {
        let free = free & !bit(at);
        if moves == 0 {
            return arrive(at, free);
        }
        for next in members(self.adjacent[at] & free) {
            self.walk(next, free, moves - 1, arrive);
        }
    }

    /// Counts the paths on from `at`. A step is taken only if `allowed(from, to, free, moves)`,
    /// where `free` and `moves` are what is left before the step.
    pub fn search<F>(&self, at: usize, free: u32, moves: usize, allowed: &F) -> u64
    where
        F: Fn(usize, usize, u32, usize) -> bool,
    {
        if at == self.goal || moves == 0 {
            return u64::from(at == self.goal && moves == 0);
        }
        let free = free & !bit(at);
        members(self.adjacent[at] & free)
            .filter(|&next| allowed(at, next, free, moves))
            .map(|next| self.search(next, free, moves - 1, allowed))
            .sum()
    }

    pub fn count_where(&self, allowed: impl Fn(usize, usize, u32, usize) -> bool) -> u64 {
        self.search(self.start, self.open, self.moves, &allowed)
    }

    pub fn count(&self) -> u64 {
        self.count_where(|_, _, _, _| true)
    }
}
