//! Traverse: count the ways from the top left to the bottom right of a square of digits, where a
//! digit is the exact length of the next jump, right or down.

mod enumerate;
mod explain;
mod features;
mod lower;
mod optimized;
mod reference;
mod relations;
mod shrink;
mod styles;

use num_bigint::BigUint;

use super::guidance::ask_solver;
use super::{Algorithm, Board, Constraints, Enumeration, Features, Relation, Rules, Style};
use crate::board::{Choices, Count, Grid, Pos, Shape};

/// The generators keep a big number for each cell, which gets slow past this.
pub(super) const MAX_SIDE: usize = 256;

/// A square of digits, each the length of the jump from its cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct JumpBoard {
    size: usize,
    digits: Vec<u8>,
}

impl JumpBoard {
    /// The number of rows, and of columns.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The digit in a cell, counted from 0 at the top left.
    ///
    /// # Panics
    /// If the cell is off the board.
    pub fn digit(&self, row: usize, col: usize) -> u8 {
        self.digits[row * self.size..][..self.size][col]
    }

    /// The number of paths, by the optimized solver.
    pub fn count(&self) -> Count {
        optimized::count(self)
    }

    /// The number of paths, by the naive reference; `None` if it cannot decide.
    pub fn reference_count(&self) -> Option<Count> {
        self.solve(Algorithm::Reference)
    }

    fn from_fn(size: usize, digit: impl FnMut(Pos) -> u8) -> Self {
        Self { size, digits: Shape::square(size).positions().map(digit).collect() }
    }

    fn at(&self, (row, col): Pos) -> u8 {
        self.digit(row, col)
    }

    fn set(&mut self, (row, col): Pos, digit: u8) {
        self.digits[row * self.size + col] = digit;
    }

    fn with(mut self, pos: Pos, digit: u8) -> Self {
        self.set(pos, digit);
        self
    }

    fn with_goal_digit(self, constraints: &Constraints) -> Self {
        let target = self.target();
        constraints.goal_digit.into_iter().fold(self, |board, digit| board.with(target, digit))
    }

    fn target(&self) -> Pos {
        (self.size - 1, self.size - 1)
    }

    fn transposed(&self) -> Self {
        Self::from_fn(self.size, |(row, col)| self.digit(col, row))
    }

    /// Where the jumps from a cell land.
    fn landings(&self, (row, col): Pos) -> impl Iterator<Item = Pos> + use<> {
        let (shape, jump) = (self.shape(), usize::from(self.digit(row, col)));
        [(row, col + jump), (row + jump, col)]
            .into_iter()
            .filter(move |&to| jump > 0 && shape.contains(to))
    }
}

/// The longest jump from a cell that stays on a board of `size`.
fn reach(size: usize, (row, col): Pos) -> usize {
    size - 1 - row.min(col)
}

impl Board for JumpBoard {
    type Edit = shrink::Edit;

    const RULES: Rules = Rules::Traverse;
    const EXHAUSTIVE_CELLS: usize = 9;
    const STYLES: &'static [Style<Self>] = styles::STYLES;
    const RELATIONS: &'static [Relation<Self>] = relations::RELATIONS;
    const CLASSES: Option<&'static str> =
        Some("the digits that jump off the board from a cell count as one");
    const CELL_VALUES: u8 = 10;

    fn shape(&self) -> Shape {
        Shape::square(self.size)
    }

    fn grid(&self) -> Grid {
        Grid {
            shape: self.shape(),
            cells: self.digits.clone(),
            ends: [(0, 0), self.target()],
            k: 1,
        }
    }

    fn from_grid(grid: &Grid) -> Self {
        Self { size: grid.shape.rows, digits: grid.cells.clone() }
    }

    fn with_count(shape: Shape, count: &Count, choices: &mut Choices) -> Option<Self> {
        lower::with_count(shape.rows, &count.0, choices)
    }

    fn steered(self, choices: &mut Choices) -> Self {
        styles::with_a_route(self, choices)
    }

    fn has_valid_contents(&self, constraints: &Constraints) -> bool {
        constraints.goal_digit.is_none_or(|digit| self.at(self.target()) == digit)
    }

    fn repair(self, constraints: &Constraints, choices: &mut Choices) -> Self {
        let board = self.with_goal_digit(constraints);
        let Some(promise) = constraints.promise else { return board };
        let ceiling = BigUint::from(promise) + 1_u8;
        match ask_solver(&board, Self::count).0 {
            paths if paths < ceiling => board,
            paths if paths < &ceiling * 2_u8 => lower::under_with_one_zero(board, &ceiling),
            _ => lower::just_under(board, &ceiling, choices),
        }
    }

    fn solve(&self, by: Algorithm) -> Option<Count> {
        Some(match by {
            Algorithm::Reference => reference::count(self, reference::FULL_FUEL),
            Algorithm::QuickReference => reference::count(self, reference::QUICK_FUEL),
            Algorithm::Optimized => self.count(),
        })
    }

    fn add_features(&self, features: &mut Features) {
        features::add_structure(self, features);
    }

    fn clutter(&self) -> usize {
        self.digits.iter().map(|&digit| usize::from(digit)).sum()
    }

    fn edits(&self) -> Vec<shrink::Edit> {
        shrink::edits(self)
    }

    fn edited(&self, edit: shrink::Edit, constraints: &Constraints) -> Option<Self> {
        Some(shrink::apply(self, edit).with_goal_digit(constraints))
    }

    fn arrangements(shape: Shape, enumeration: Enumeration) -> Option<u64> {
        enumerate::arrangements(shape, enumeration)
    }

    fn arranged(
        shape: Shape,
        _: &Constraints,
        enumeration: Enumeration,
        arrangement: u64,
    ) -> Vec<Self> {
        vec![enumerate::board(shape, enumeration, arrangement)]
    }
}
