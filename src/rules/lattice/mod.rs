//! Lattice: count the paths from the top left to the bottom right that step only right or down,
//! around walls.

mod chosen_count;
mod explain;
mod optimized;
mod reference;
mod relations;
mod styles;

use super::guidance::ask_solver;
use super::plain::{self, patterns, shrink};
use super::{Algorithm, Board, Constraints, Enumeration, Features, Relation, Rules, Style};
use crate::board::grid::{OPEN, WALL};
use crate::board::{Choices, Count, Grid, Shape};

/// A grid of open cells and walls, up to 1000×1000, for paths that step only right or down.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LatticeBoard(Grid);

impl LatticeBoard {
    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.0.shape.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.0.shape.cols
    }

    /// Whether a cell, counted from 0 at the top left, is on the board and not a wall.
    pub fn is_open(&self, row: usize, col: usize) -> bool {
        self.0.is_open((row, col))
    }

    /// The number of paths, by the optimized solver and with no modulus.
    pub fn count(&self) -> Count {
        optimized::count(&self.0)
    }

    /// The same cells between the usual ends, wherever those of `grid` are.
    fn new(grid: Grid) -> Self {
        Self(Grid { ends: [(0, 0), (grid.shape.rows - 1, grid.shape.cols - 1)], k: 1, ..grid })
    }

    /// Walls an ever larger share of the cells off one route.
    fn within_promise(mut self, promise: u64, choices: &mut Choices) -> Self {
        let route = patterns::with_a_route(Grid::from_fn(self.0.shape, |_| WALL), choices);
        for share in (10..=100).step_by(10) {
            if ask_solver(&self, Self::count) <= promise.into() {
                break;
            }
            for (cell, &on_route) in self.0.cells.iter_mut().zip(&route.cells) {
                if on_route == WALL && choices.percent(share) {
                    *cell = WALL;
                }
            }
        }
        self
    }
}

impl Board for LatticeBoard {
    type Edit = shrink::Edit;

    const RULES: Rules = Rules::Lattice;
    const EXHAUSTIVE_CELLS: usize = 20;
    const STYLES: &'static [Style<Self>] = styles::STYLES;
    const RELATIONS: &'static [Relation<Self>] = relations::RELATIONS;
    const CELL_VALUES: u8 = 2;

    fn shape(&self) -> Shape {
        self.0.shape
    }

    fn grid(&self) -> Grid {
        self.0.clone()
    }

    fn from_grid(grid: &Grid) -> Self {
        Self::new(grid.clone())
    }

    fn steered(self, choices: &mut Choices) -> Self {
        Self(patterns::with_a_route(self.0, choices))
    }

    fn with_count(shape: Shape, count: &Count, choices: &mut Choices) -> Option<Self> {
        chosen_count::board(shape, u128::try_from(&count.0).ok()?, choices).map(Self::new)
    }

    fn has_valid_contents(&self, constraints: &Constraints) -> bool {
        plain::has_valid_walls(&self.0, constraints)
    }

    fn repair(mut self, constraints: &Constraints, choices: &mut Choices) -> Self {
        plain::repair_walls(&mut self.0, constraints, choices);
        match constraints.promise {
            Some(promise) => self.within_promise(promise, choices),
            None => self,
        }
    }

    fn solve(&self, by: Algorithm) -> Option<Count> {
        Some(match by {
            Algorithm::Optimized => self.count(),
            _ => reference::count(&self.0, reference::fuel(by)),
        })
    }

    fn solve_modulo(&self, by: Algorithm, modulus: u64) -> Option<Count> {
        Some(Count::from(match by {
            Algorithm::Optimized => optimized::count_modulo(&self.0, modulus),
            _ => reference::count_modulo(&self.0, reference::fuel(by), modulus),
        }))
    }

    fn is_connected(&self, by: Algorithm) -> bool {
        match by {
            Algorithm::Optimized => optimized::is_connected(&self.0),
            _ => self.0.distance().is_some(),
        }
    }

    fn add_features(&self, features: &mut Features) {
        plain::add_features(&self.0, features);
    }

    fn clutter(&self) -> usize {
        self.0.walls()
    }

    fn edits(&self) -> Vec<shrink::Edit> {
        shrink::edits(&self.0, &[OPEN])
    }

    fn edited(&self, edit: shrink::Edit, constraints: &Constraints) -> Option<Self> {
        let mut grid = shrink::apply(&self.0, edit, &[OPEN], constraints)?;
        plain::open_ends(&mut grid, constraints);
        Some(Self(grid))
    }

    fn arrangements(shape: Shape, _: Enumeration) -> Option<u64> {
        plain::wall_arrangements(shape)
    }

    fn arranged(shape: Shape, _: &Constraints, _: Enumeration, walls: u64) -> Vec<Self> {
        vec![Self(plain::arranged_walls(shape, walls))]
    }
}
