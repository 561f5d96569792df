//! Barn: count the paths of exactly K cells from the bottom left of a field to its top right, by
//! side steps, with no cell visited twice.

mod explain;
mod optimized;
mod reference;
mod relations;
mod shrink;
mod styles;

use super::guidance::ask_solver;
use super::{
    Algorithm, Board, Constraints, Enumeration, Features, MazeBoard, Relation, Rules, Style,
};
use crate::board::grid::OPEN;
use crate::board::{Choices, Count, Grid, Pos, Shape};

/// A field must fit in the bits of a `u32`.
pub(super) const MAX_SIDE: usize = 5;
/// Bits a row: one spare, so that a shift sideways never wraps into the next row.
const STRIDE: usize = MAX_SIDE + 1;

/// A field of open cells and trees, up to 5×5, and a path length K. The bottom-left and the
/// top-right cell are open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BarnBoard {
    shape: Shape,
    /// One [`bit`] for each open cell.
    open: u32,
    k: usize,
}

fn bit((row, col): Pos) -> u32 {
    1 << (row * STRIDE + col)
}

impl BarnBoard {
    /// The number of rows, R.
    pub fn rows(&self) -> usize {
        self.shape.rows
    }

    /// The number of columns, C.
    pub fn cols(&self) -> usize {
        self.shape.cols
    }

    /// The number of cells that a path must visit, both ends included.
    pub fn k(&self) -> usize {
        self.k
    }

    /// Whether a cell, counted from 0 at the top left, is on the board and not a tree.
    pub fn is_open(&self, row: usize, col: usize) -> bool {
        self.shape.contains((row, col)) && self.open & bit((row, col)) != 0
    }

    /// The number of paths, by the optimized solver.
    pub fn count(&self) -> Count {
        u64::from(optimized::count(self)).into()
    }

    /// The number of paths, by the naive reference; `None` if it cannot decide.
    pub fn reference_count(&self) -> Option<Count> {
        self.solve(Algorithm::Reference)
    }

    /// A board on which both ends are open, whatever `is_open` says of them.
    fn from_fn(shape: Shape, k: usize, mut is_open: impl FnMut(Pos) -> bool) -> Self {
        let empty = Self { shape, open: 0, k };
        let open =
            shape.positions().filter(|&pos| empty.is_end(pos) || is_open(pos)).map(bit).sum();
        Self { open, ..empty }
    }

    fn start(&self) -> Pos {
        (self.shape.rows - 1, 0)
    }

    fn barn(&self) -> Pos {
        (0, self.shape.cols - 1)
    }

    fn is_end(&self, pos: Pos) -> bool {
        pos == self.start() || pos == self.barn()
    }

    fn has_open(&self, (row, col): Pos) -> bool {
        self.is_open(row, col)
    }

    fn open_cells(&self) -> usize {
        self.open.count_ones() as usize
    }

    /// The cells of a path that only goes up and right.
    fn shortest_k(&self) -> usize {
        self.shape.rows + self.shape.cols - 1
    }

    /// Each K that has paths, with their number.
    fn lengths_with_paths(&self) -> Vec<(usize, u32)> {
        if self.open_cells() < self.shortest_k() {
            return Vec::new();
        }
        // With this K the solver searches, so the oracle would meet any panic of this call.
        ask_solver(&self.with_k(self.shortest_k()), |board| {
            optimized::counts_by_length(board).filter(|&(_, paths)| paths > 0).collect()
        })
    }

    /// The same field and ends, with paths of any length.
    fn as_maze(&self) -> MazeBoard {
        MazeBoard::from_fn(self.shape, self.start(), self.barn(), |pos| self.has_open(pos))
    }

    fn with_k(self, k: usize) -> Self {
        Self { k, ..self }
    }

    fn with_tree(self, tree: Pos) -> Self {
        Self::from_fn(self.shape, self.k, |pos| pos != tree && self.has_open(pos))
    }

    /// The cells that may hold a tree.
    fn plots(self) -> impl Iterator<Item = Pos> {
        self.shape.positions().filter(move |&pos| !self.is_end(pos))
    }
}

impl Board for BarnBoard {
    type Edit = shrink::Edit;

    const RULES: Rules = Rules::Barn;
    const EXHAUSTIVE_CELLS: usize = MAX_SIDE * MAX_SIDE;
    const STYLES: &'static [Style<Self>] = styles::STYLES;
    const RELATIONS: &'static [Relation<Self>] = relations::RELATIONS;
    const CELL_VALUES: u8 = 2;

    fn shape(&self) -> Shape {
        self.shape
    }

    fn grid(&self) -> Grid {
        Grid { k: self.k, ..Grid::from_fn(self.shape, |pos| self.has_open(pos).into()) }
    }

    fn from_grid(grid: &Grid) -> Self {
        Self::from_fn(grid.shape, grid.k, |pos| grid.at(pos) == OPEN)
    }

    /// Mostly by two, because a K of the other parity has no path.
    fn nudge(grid: &mut Grid, choices: &mut Choices) {
        grid.k = grid.k.saturating_add_signed(choices.pick(&[2, -2, 2, -2, 1, -1]));
    }

    fn steered(self, choices: &mut Choices) -> Self {
        styles::with_any_k(self, choices)
    }

    fn has_valid_contents(&self, constraints: &Constraints) -> bool {
        constraints.k.up_to(self.shape.cells()).contains(self.k)
    }

    fn repair(self, constraints: &Constraints, _: &mut Choices) -> Self {
        let lengths = constraints.k.up_to(self.shape.cells());
        self.with_k(self.k.clamp(lengths.min, lengths.max))
    }

    #[inline]
    fn solve(&self, by: Algorithm) -> Option<Count> {
        Some(match by {
            Algorithm::Optimized => self.count(),
            _ => reference::counts_by_length(self, self.k)[self.k].into(),
        })
    }

    fn add_features(&self, features: &mut Features) {
        let lengths = self.lengths_with_paths();
        let longest = lengths.last().map_or(0, |&(k, _)| k);
        let widest_gap = lengths.windows(2).map(|pair| pair[1].0 - pair[0].0).max();
        features.add_trait(self.k);
        features.add_trait((longest + 2).saturating_sub(self.k));
        features.add_trait(lengths.len());
        features.add_trait(widest_gap.unwrap_or(0));
        features.add_detail((self.k, &lengths));
        features.add_pattern(&self.grid());
        self.as_maze().add_structure(features);
    }

    /// Trees first, then K.
    fn clutter(&self) -> usize {
        (self.shape.cells() - self.open_cells()) * (MAX_SIDE * MAX_SIDE + 1) + self.k
    }

    fn edits(&self) -> Vec<shrink::Edit> {
        shrink::edits(self)
    }

    fn edited(&self, edit: shrink::Edit, _: &Constraints) -> Option<Self> {
        shrink::apply(self, edit)
    }

    fn arrangements(shape: Shape, _: Enumeration) -> Option<u64> {
        Some(1 << shape.cells().saturating_sub(2))
    }

    fn arranged(shape: Shape, _: &Constraints, _: Enumeration, mut trees: u64) -> Vec<Self> {
        let board = Self::from_fn(shape, 1, |_| {
            let is_tree = trees & 1 == 1;
            trees >>= 1;
            !is_tree
        });
        (1..=shape.cells()).map(|k| board.with_k(k)).collect()
    }

    /// The boards of an arrangement differ only in K, so one walk answers them all.
    fn references(boards: &[Self]) -> Vec<Count> {
        let Some(first) = boards.first() else { return Vec::new() };
        let counts = reference::counts_by_length(first, first.shape.cells());
        boards.iter().map(|board| counts[board.k].into()).collect()
    }
}
