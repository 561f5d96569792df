//! Boards of walls with two ends.

use super::BORROWED_VARIANTS;
use crate::board::grid::OPEN;
use crate::board::{Choices, Count, Grid, Pos, Shape};
use crate::rules::Variants::Family;
use crate::rules::plain::styles::wall_styles;
use crate::rules::plain::{self, patterns, shrink};
use crate::rules::{
    Algorithm, Board, Constraints, Enumeration, Explain, Features, MazeBoard, Role, Rules, Style,
    maze,
};

/// Open cells and walls with a start and a goal, up to 1000×1000, under rules of your own.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct WallBoard(Grid);

impl WallBoard {
    super::accessors!();

    /// Whether a cell is on the board and not a wall.
    pub fn is_open(&self, row: usize, col: usize) -> bool {
        self.0.is_open((row, col))
    }
}

/// One of the maze rules' boards, stretched to a shape that is larger than theirs.
fn stretched_maze(shape: Shape, choices: &mut Choices) -> WallBoard {
    if shape.cells() == 1 {
        return WallBoard(patterns::open(shape, choices));
    }
    let [rows, cols] = [shape.rows, shape.cols].map(|side| side.min(maze::MAX_SIDE));
    let maze = super::borrowed::<MazeBoard>(Shape { rows, cols }, choices);
    let Shape { rows, cols } = maze.shape;
    let old = |(row, col): Pos| (row * rows / shape.rows, col * cols / shape.cols);
    let new =
        |(row, col): Pos| ((row * shape.rows).div_ceil(rows), (col * shape.cols).div_ceil(cols));
    WallBoard(maze.resampled(shape, old, new))
}

impl Board for WallBoard {
    type Edit = shrink::Edit;

    const RULES: Rules = Rules::None;
    const EXHAUSTIVE_CELLS: usize = 12;
    const STYLES: &'static [Style<Self>] =
        wall_styles![WallBoard, Style::new("maze", 16, Family(BORROWED_VARIANTS), stretched_maze)];
    const CELL_VALUES: u8 = 2;

    fn shape(&self) -> Shape {
        self.0.shape
    }

    fn grid(&self) -> Grid {
        self.0.clone()
    }

    fn from_grid(grid: &Grid) -> Self {
        Self(grid.clone())
    }

    fn nudge(grid: &mut Grid, choices: &mut Choices) {
        super::nudge(grid, choices);
    }

    fn steered(self, choices: &mut Choices) -> Self {
        Self(patterns::with_a_route(self.0, choices))
    }

    fn placed(self, constraints: &Constraints, choices: &mut Choices) -> Self {
        let mut grid = super::with_ends_placed(&self.0, constraints, Grid::is_open, choices);
        // A maze that was drawn between other ends mostly leaves the corners cut off.
        if constraints.corners.is_some() && self.0.ends[0] != (0, 0) && choices.percent(70) {
            grid = patterns::with_a_route(grid, choices);
        }
        if constraints.k.max > 1 {
            let shortest_path = grid.distance().unwrap_or_default() + 1;
            grid.k = super::any_k(shortest_path, constraints, grid.shape, choices);
        }
        Self(grid)
    }

    fn has_valid_contents(&self, constraints: &Constraints) -> bool {
        plain::has_valid_ends_and_k(&self.0, constraints)
            && plain::has_valid_walls(&self.0, constraints)
    }

    fn repair(mut self, constraints: &Constraints, choices: &mut Choices) -> Self {
        plain::repair_ends_and_k(&mut self.0, constraints);
        plain::repair_walls(&mut self.0, constraints, choices);
        self
    }

    fn solve(&self, _: Algorithm) -> Option<Count> {
        None
    }

    fn add_features(&self, features: &mut Features) {
        plain::add_features(&self.0, features);
        features.add_size(self.0.k);
    }

    fn clutter(&self) -> usize {
        self.0.k.saturating_add(self.0.walls())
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

    fn arranged(shape: Shape, constraints: &Constraints, _: Enumeration, walls: u64) -> Vec<Self> {
        super::with_every_end_and_k(&plain::arranged_walls(shape, walls), constraints)
            .into_iter()
            .map(Self)
            .collect()
    }
}

impl Explain for WallBoard {
    const LEGEND: &'static str = plain::LEGEND;

    fn glyph(&self, pos: Pos) -> (char, Role) {
        plain::glyph(&self.0, pos)
    }

    fn parameters(&self) -> String {
        super::k_in_a_caption(&self.0)
    }
}
