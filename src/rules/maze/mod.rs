//! Maze: count the paths from the start to the goal by side steps, with no cell visited twice.

mod blocks;
mod cells;
mod exact;
mod explain;
mod features;
mod frontier;
mod optimized;
mod reference;
mod relations;
mod shrink;
mod steer;
mod styles;

use cells::Cells;
pub(super) use cells::MAX_SIDE;
pub use exact::{ExactCounter, MemoryLimitError};

use super::guidance::ask_solver;
use super::{Algorithm, Board, Constraints, Enumeration, Features, Relation, Rules, Style};
use crate::board::grid::OPEN;
use crate::board::{Choices, Count, Grid, Pos, Shape};

/// The solvers stop counting past this, so no judge may promise more.
pub(crate) const PROMISE: u32 = 10_000;
/// Up to this side no board has more paths than that: an open 5×5 has 8,512.
pub(crate) const SIDE_WITHIN_PROMISE: usize = 5;
/// A generator that needs few paths stops the count early, at one of these. A relation tries each,
/// so the oracle meets any panic that a generator did.
const LIMITS: [u32; 5] = [8, 32, 128, 512, 2_048];

/// A grid of open cells and walls, up to 20×20, with a start and a goal.
///
/// `FromStr` reads the format of [`Maze`](crate::Maze) but does not hold the board to the promise
/// of at most 10,000 paths, so that [`ExactCounter`] can count any board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MazeBoard {
    shape: Shape,
    /// Always holds the start.
    open: Cells,
    start: Pos,
    goal: Pos,
}

impl MazeBoard {
    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.shape.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.shape.cols
    }

    /// Whether a cell, counted from 0 at the top left, is on the board and not a wall.
    pub fn is_open(&self, row: usize, col: usize) -> bool {
        self.open.contains((row, col))
    }

    /// The row and column of the start, which is open.
    pub fn start(&self) -> (usize, usize) {
        self.start
    }

    /// The row and column of the goal, which is open except in some [`Luogu1605`](crate::Luogu1605).
    pub fn goal(&self) -> (usize, usize) {
        self.goal
    }

    /// The number of paths, by the optimized solver; `None` if there are more than 10,000.
    pub fn count(&self) -> Option<Count> {
        self.solve(Algorithm::Optimized).filter(|paths| *paths <= u64::from(PROMISE).into())
    }

    /// The number of paths, by the naive reference; `None` if there are more than 10,000.
    pub fn reference_count(&self) -> Option<Count> {
        self.solve(Algorithm::Reference).filter(|paths| *paths <= u64::from(PROMISE).into())
    }

    /// A board on which both ends are open, whatever `is_open` says of them.
    pub(super) fn from_fn(
        shape: Shape,
        start: Pos,
        goal: Pos,
        is_open: impl FnMut(Pos) -> bool,
    ) -> Self {
        Self::new(shape, Cells::from_fn(shape, is_open), start, goal)
    }

    fn new(shape: Shape, mut open: Cells, start: Pos, goal: Pos) -> Self {
        open.extend([start, goal]);
        Self { shape, open, start, goal }
    }

    fn is_end(&self, pos: Pos) -> bool {
        pos == self.start || pos == self.goal
    }

    fn walls(&self) -> Cells {
        Cells::from_fn(self.shape, |pos| !self.open.contains(pos))
    }

    /// The open cells other than the ends.
    fn passages(&self) -> impl Iterator<Item = Pos> {
        self.open.iter().filter(|&pos| !self.is_end(pos))
    }

    fn has_at_most(&self, paths: u32) -> bool {
        let limit = LIMITS.into_iter().find(|&limit| limit >= paths).unwrap_or(PROMISE);
        ask_solver(self, |board| optimized::count_up_to(board, limit)) <= paths
    }

    fn opened(&self, cells: impl IntoIterator<Item = Pos>) -> Self {
        let mut board = self.clone();
        board.open.extend(cells);
        board
    }

    fn walled(&self, cells: impl IntoIterator<Item = Pos>) -> Self {
        let mut board = self.clone();
        cells.into_iter().for_each(|pos| board.open.remove(pos));
        board
    }

    /// The same maze on another grid, with each cell moved by `place`.
    fn moved(&self, shape: Shape, place: impl Fn(Pos) -> Pos) -> Self {
        Self {
            shape,
            open: self.open.iter().map(&place).collect(),
            start: place(self.start),
            goal: place(self.goal),
        }
    }

    fn transposed(&self) -> Self {
        self.moved(self.shape.transposed(), |(row, col)| (col, row))
    }

    fn mirrored(&self) -> Self {
        self.moved(self.shape, |(row, col)| (row, self.shape.cols - 1 - col))
    }

    fn flipped(&self) -> Self {
        self.moved(self.shape, |(row, col)| (self.shape.rows - 1 - row, col))
    }

    /// The maze with its ends swapped. One with a walled goal stays as it is.
    fn reversed(&self) -> Self {
        match self.open.contains(self.goal) {
            true => Self { start: self.goal, goal: self.start, ..*self },
            false => self.clone(),
        }
    }
}

impl Board for MazeBoard {
    type Edit = shrink::Edit;

    const RULES: Rules = Rules::Maze;
    const EXHAUSTIVE_CELLS: usize = 16;
    const STYLES: &'static [Style<Self>] = styles::STYLES;
    const RELATIONS: &'static [Relation<Self>] = relations::RELATIONS;
    const CELL_VALUES: u8 = 2;

    fn shape(&self) -> Shape {
        self.shape
    }

    fn grid(&self) -> Grid {
        let cells = Grid::from_fn(self.shape, |pos| self.open.contains(pos).into());
        Grid { ends: [self.start, self.goal], ..cells }
    }

    fn from_grid(grid: &Grid) -> Self {
        let Grid { shape, ends: [start, goal], .. } = *grid;
        Self {
            shape,
            open: Cells::from_fn(shape, |pos| pos == start || grid.at(pos) == OPEN),
            start,
            goal,
        }
    }

    fn nudge(grid: &mut Grid, choices: &mut Choices) {
        let (end, anywhere) = (choices.below(2), choices.position(grid.shape));
        let near = grid.shape.neighbours(grid.ends[end]).nth(choices.below(6));
        grid.ends[end] = near.unwrap_or(anywhere);
    }

    fn steered(self, choices: &mut Choices) -> Self {
        let paths = steer::any_count(choices);
        if self.has_at_most(paths) {
            steer::add_loops(self, paths, 1, choices)
        } else {
            steer::wall_down_to(self, paths, choices)
        }
    }

    fn has_valid_contents(&self, constraints: &Constraints) -> bool {
        self.start != self.goal
            && constraints.ends_on(self.shape).is_none_or(|ends| ends == [self.start, self.goal])
            && (constraints.goal_may_be_a_wall || self.open.contains(self.goal))
            && constraints.walls.contains(self.shape.cells() - self.open.len())
    }

    fn repair(self, constraints: &Constraints, choices: &mut Choices) -> Self {
        let board = steer::ends(steer::shape(self, constraints, choices), constraints);
        let board = steer::wall_count(board, constraints, choices);
        match constraints.promise.map(|promise| promise as u32) {
            Some(promise) if !board.has_at_most(promise) => {
                steer::wall_down_to(board, promise, choices)
            }
            _ => board,
        }
    }

    /// Gives 10,001 for any count past the promise.
    fn solve(&self, by: Algorithm) -> Option<Count> {
        let paths = match by {
            Algorithm::Reference => reference::count(self),
            Algorithm::QuickReference => reference::count_with_memory(self),
            Algorithm::Optimized => optimized::count_up_to(self, PROMISE),
        };
        Some(u64::from(paths).into())
    }

    #[cfg(feature = "cli")]
    fn exact(
        &self,
        counter: &ExactCounter,
        progress: &mut dyn FnMut(f64),
    ) -> Result<Count, MemoryLimitError> {
        counter.count_with_progress(self, progress)
    }

    fn add_features(&self, features: &mut Features) {
        features.add_size(self.shape.longer_side());
        self.add_ends(features);
        self.add_structure(features);
    }

    fn clutter(&self) -> usize {
        self.open.len()
    }

    fn edits(&self) -> Vec<shrink::Edit> {
        shrink::edits(self)
    }

    fn edited(&self, edit: shrink::Edit, constraints: &Constraints) -> Option<Self> {
        let board = shrink::apply(self, edit)?;
        Some(match constraints.ends_on(board.shape) {
            Some(ends @ [start, goal]) if ends != [board.start, board.goal] => {
                Self::new(board.shape, board.open, start, goal)
            }
            _ => board,
        })
    }

    fn arrangements(shape: Shape, _: Enumeration) -> Option<u64> {
        1_u64.checked_shl(shape.cells() as u32)
    }

    fn arranged(shape: Shape, _: &Constraints, _: Enumeration, walls: u64) -> Vec<Self> {
        let open = Cells::from_fn(shape, |(row, col)| walls >> (row * shape.cols + col) & 1 == 0);
        let from =
            move |start: Pos| shape.positions().map(move |goal| Self { shape, open, start, goal });
        open.iter().flat_map(from).collect()
    }
}
