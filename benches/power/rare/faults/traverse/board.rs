//! The board and the plain dynamic program that the shortcuts build on.

pub const MAX_SIZE: usize = 10;
pub const START: Cell = (0, 0);

/// Row and column.
pub type Cell = (usize, usize);
pub type Table<T> = [[T; MAX_SIZE]; MAX_SIZE];

pub struct Board {
    pub size: usize,
    pub digits: Table<usize>,
}

impl Board {
    pub fn parse(input: &str) -> Self {
        let mut words = input.split_whitespace();
        let size = words.next().and_then(|word| word.parse().ok()).expect("a board size");
        let mut digits = Table::default();
        for (row, word) in digits.iter_mut().zip(words) {
            for (digit, byte) in row.iter_mut().zip(word.bytes()) {
                *digit = usize::from(byte - b'0');
            }
        }
        Self { size, digits }
    }

    pub fn target(&self) -> Cell {
        (self.size - 1, self.size - 1)
    }

    /// Reading order, in which every jump goes forwards.
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> + use<> {
        let size = self.size;
        (0..size * size).map(move |index| (index / size, index % size))
    }

    /// The cells whose row and column add up to `sum`.
    pub fn diagonal(&self, sum: usize) -> impl Iterator<Item = Cell> + use<> {
        (sum.saturating_sub(self.size - 1)..self.size.min(sum + 1)).map(move |r| (r, sum - r))
    }

    /// Where the jump right and the jump down land, if they are allowed.
    pub fn landings(&self, (r, c): Cell) -> [Option<Cell>; 2] {
        let digit = self.digits[r][c];
        [(r, c + digit), (r + digit, c)]
            .map(|(r, c)| (digit > 0 && r.max(c) < self.size).then_some((r, c)))
    }

    pub fn jumps(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        self.landings(cell).into_iter().flatten()
    }

    /// The number of paths from `origin` to each cell.
    pub fn ways_from(&self, origin: Cell) -> Table<u64> {
        let mut ways = Table::default();
        ways[origin.0][origin.1] = 1;
        for (r, c) in self.cells() {
            for (to_r, to_c) in self.jumps((r, c)) {
                ways[to_r][to_c] += ways[r][c];
            }
        }
        ways
    }

    pub fn paths(&self, from: Cell, to: Cell) -> u64 {
        self.ways_from(from)[to.0][to.1]
    }

    pub fn count(&self) -> u64 {
        self.paths(START, self.target())
    }
}
