//! Boards of digits, which may be costs, heights, jumps or colours.

use super::BORROWED_VARIANTS;
use crate::board::{Choices, Count, Grid, Pos, Shape};
use crate::rules::Variants::{EveryShape, Family, Largest};
use crate::rules::plain::{self, patterns, shrink};
use crate::rules::{
    Algorithm, Board, Constraints, Enumeration, Explain, Features, JumpBoard, Role, Rules, Style,
};

/// The plainest first.
const DIGITS: [u8; 10] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

/// Digits with a start and a goal, up to 1000×1000, under rules of your own.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DigitBoard(Grid);

impl DigitBoard {
    super::accessors!();

    /// The digit in a cell.
    ///
    /// # Panics
    /// If the cell is off the board.
    pub fn digit(&self, row: usize, col: usize) -> u8 {
        self.0.cells[row * self.cols()..][..self.cols()][col]
    }

    fn from_fn(shape: Shape, digit: impl FnMut(Pos) -> u8) -> Self {
        Self(Grid::from_fn(shape, digit))
    }

    fn with_goal_digit(mut self, constraints: &Constraints) -> Self {
        constraints.goal_digit.into_iter().for_each(|digit| self.0.set(self.0.ends[1], digit));
        self
    }
}

/// The extremes first.
fn one_digit(shape: Shape, choices: &mut Choices) -> DigitBoard {
    let digit = [1, 9, 0, 2, 5, 3, 4, 6, 7, 8][choices.variant(DIGITS.len())];
    DigitBoard::from_fn(shape, |_| digit)
}

/// Independent cells from all digits, or from a few, which gives many ties.
fn palette(shape: Shape, choices: &mut Choices) -> DigitBoard {
    let (size, mut digits) = ([10, 2, 3, 5][choices.variant(4)], DIGITS);
    choices.shuffle(&mut digits);
    DigitBoard::from_fn(shape, |_| choices.pick(&digits[..size]))
}

/// A pattern of walls in which a wall is a high digit or a 0, so that the best way is a detour.
fn valleys(shape: Shape, choices: &mut Choices) -> DigitBoard {
    use patterns::{barrier, boxes, corridors, routes, scatter, snake};
    let variant = choices.variant(18);
    let mut grid = [snake, corridors, barrier, boxes, routes, scatter][variant % 6](shape, choices);
    let wall_and_open = [[9..=9, 1..=1], [0..=0, 1..=9], [6..=9, 0..=2]][variant / 6].clone();
    grid.cells
        .iter_mut()
        .for_each(|cell| *cell = choices.within(wall_and_open[usize::from(*cell)].clone()) as u8);
    DigitBoard(grid)
}

/// Digits that rise with the distance from a corner, an edge or a cell.
fn slope(shape: Shape, choices: &mut Choices) -> DigitBoard {
    let (variant, centre) = (choices.variant(8), choices.position(shape));
    let height = |(row, col): Pos| {
        [row + col, row, col, row.abs_diff(centre.0) + col.abs_diff(centre.1)][variant % 4]
    };
    DigitBoard::from_fn(shape, |pos| {
        (if variant < 4 { height(pos) % 10 } else { 9 - height(pos).min(9) }) as u8
    })
}

/// One of the traverse rules' boards, cut to the shape or repeated across it.
fn jumps(shape: Shape, choices: &mut Choices) -> DigitBoard {
    /// Their styles count paths, which is slow on a large board.
    const LONGEST: usize = 34;
    let tile =
        super::borrowed::<JumpBoard>(Shape::square(shape.longer_side().min(LONGEST)), choices);
    DigitBoard::from_fn(shape, |(row, col)| tile.at((row % tile.shape.rows, col % tile.shape.cols)))
}

impl Board for DigitBoard {
    type Edit = shrink::Edit;

    const RULES: Rules = Rules::None;
    const EXHAUSTIVE_CELLS: usize = 4;
    const STYLES: &'static [Style<Self>] = &[
        Style::new("one-digit", 1, Largest(10), one_digit),
        Style::new("palette", 8, EveryShape(2), palette),
        Style::new("valleys", 6, EveryShape(1), valleys),
        Style::new("slope", 1, Largest(8), slope),
        Style::new("jumps", 6, Family(BORROWED_VARIANTS), jumps),
    ];
    const CELL_VALUES: u8 = 10;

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

    fn placed(self, constraints: &Constraints, choices: &mut Choices) -> Self {
        let grid = super::with_ends_placed(&self.0, constraints, |_, _| true, choices);
        let [start, goal] = grid.ends;
        let shortest_path = start.0.abs_diff(goal.0) + start.1.abs_diff(goal.1) + 1;
        Self(Grid { k: super::any_k(shortest_path, constraints, grid.shape, choices), ..grid })
    }

    fn has_valid_contents(&self, constraints: &Constraints) -> bool {
        let is_allowed = |pos: Pos| match constraints.goal_digit {
            Some(digit) if pos == self.goal() => self.0.at(pos) == digit,
            _ => constraints.digits.contains(self.0.at(pos).into()),
        };
        plain::has_valid_ends_and_k(&self.0, constraints)
            && self.0.shape.positions().all(is_allowed)
    }

    fn repair(mut self, constraints: &Constraints, _: &mut Choices) -> Self {
        let allowed = &DIGITS[constraints.digits.range()];
        for digit in self.0.cells.iter_mut().filter(|digit| !allowed.contains(digit)) {
            *digit = allowed[usize::from(*digit) % allowed.len()];
        }
        plain::repair_ends_and_k(&mut self.0, constraints);
        self.with_goal_digit(constraints)
    }

    fn solve(&self, _: Algorithm) -> Option<Count> {
        None
    }

    fn add_features(&self, features: &mut Features) {
        let kinds = DIGITS.iter().filter(|digit| self.0.cells.contains(digit)).count();
        features.add_trait(kinds);
        self.0.ends.into_iter().for_each(|end| features.add_trait(self.0.at(end).into()));
        features.add_size(self.clutter());
        plain::add_features(&self.0, features);
    }

    fn clutter(&self) -> usize {
        self.0.k.saturating_add(self.0.cells.iter().map(|&digit| usize::from(digit)).sum())
    }

    fn edits(&self) -> Vec<shrink::Edit> {
        shrink::edits(&self.0, &DIGITS)
    }

    fn edited(&self, edit: shrink::Edit, constraints: &Constraints) -> Option<Self> {
        Some(Self(shrink::apply(&self.0, edit, &DIGITS, constraints)?).with_goal_digit(constraints))
    }

    fn arrangements(shape: Shape, _: Enumeration) -> Option<u64> {
        10_u64.checked_pow(shape.cells().try_into().ok()?)
    }

    fn arranged(shape: Shape, constraints: &Constraints, _: Enumeration, digits: u64) -> Vec<Self> {
        let digit =
            |(row, col): Pos| (digits / 10_u64.pow((row * shape.cols + col) as u32) % 10) as u8;
        super::with_every_end_and_k(&Grid::from_fn(shape, digit), constraints)
            .into_iter()
            .map(Self)
            .collect()
    }
}

impl Explain for DigitBoard {
    const LEGEND: &'static str = "rows and columns from 1";

    fn glyph(&self, pos: Pos) -> (char, Role) {
        (
            char::from(b'0' + self.0.at(pos)),
            if self.0.ends.contains(&pos) { Role::End } else { Role::Open },
        )
    }

    fn parameters(&self) -> String {
        let [start, goal] = self.0.ends.map(|(row, col)| (row + 1, col + 1));
        format!(", from {start:?} to {goal:?}{}", super::k_in_a_caption(&self.0))
    }
}
