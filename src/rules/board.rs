//! What the harness needs to know about a problem's rules, whatever the judge.

use std::hash::Hash;

use super::{Constraints, Explain, Features, Relation, Style, barn, maze, plain, traverse};
use crate::board::{Choices, Count, Grid, Shape};

/// The sets of rules that a judge can set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Rules {
    Traverse,
    Maze,
    Barn,
    Lattice,
    /// Only the boards.
    None,
}

impl Rules {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Traverse => "traverse",
            Self::Maze => "maze",
            Self::Barn => "barn",
            Self::Lattice => "lattice",
            Self::None => "none",
        }
    }

    /// The longest side that their solvers can take.
    pub(crate) fn max_side(self) -> usize {
        match self {
            Self::Traverse => traverse::MAX_SIDE,
            Self::Maze => maze::MAX_SIDE,
            Self::Barn => barn::MAX_SIDE,
            Self::Lattice | Self::None => plain::MAX_SIDE,
        }
    }
}

/// Which of the built-in solvers counts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Algorithm {
    /// The naive one, and the second reference once its fuel is spent.
    Reference,
    /// The same with less fuel, for a search, where one slow case costs as much as a hundred others.
    QuickReference,
    Optimized,
}

/// A board, with the rules for counting its paths.
pub(crate) trait Board: Explain + Clone + Eq + Hash + Send + Sync + 'static {
    /// One step of shrinking.
    type Edit: Copy + Sync;

    const RULES: Rules;
    /// An exhaustive check covers the shapes with at most this many cells.
    const EXHAUSTIVE_CELLS: usize;
    /// The generator's styles.
    const STYLES: &'static [Style<Self>];
    /// What must hold between the counts of related boards.
    const RELATIONS: &'static [Relation<Self>] = &[];
    /// What [`Enumeration::OnePerClass`] treats as one, if anything.
    const CLASSES: Option<&'static str> = None;

    /// How many values a cell can hold.
    const CELL_VALUES: u8;

    fn shape(&self) -> Shape;
    fn grid(&self) -> Grid;
    /// The board nearest to a grid of a shape that some judge allows. It may need a repair.
    fn from_grid(grid: &Grid) -> Self;
    /// A small change to what a board has besides its cells: it moves an end, or changes K.
    fn nudge(_grid: &mut Grid, _choices: &mut Choices) {}
    /// A change that is guided by the count, to bring a mutant back among the boards with paths.
    fn steered(self, _choices: &mut Choices) -> Self {
        self
    }
    /// A style's draft with its ends and its K chosen, where those depend on the judge.
    fn placed(self, _constraints: &Constraints, _choices: &mut Choices) -> Self {
        self
    }

    /// A board with exactly `count` paths, in all or through one cell, where the rules can build one.
    fn with_count(_shape: Shape, _count: &Count, _choices: &mut Choices) -> Option<Self> {
        None
    }
    /// Whether a judge with these constraints takes the board, its shape and its promise aside.
    fn has_valid_contents(&self, constraints: &Constraints) -> bool;
    /// Changes a board, and no more than it must, until the constraints admit it.
    fn repair(self, constraints: &Constraints, choices: &mut Choices) -> Self;

    /// The number of paths; `None` for a board that has no rules. Rules that stop counting at a
    /// promise give one more for any count past it.
    fn solve(&self, by: Algorithm) -> Option<Count>;
    /// A number with the count's remainder, which is 0 only if there is no path.
    fn solve_modulo(&self, by: Algorithm, _modulus: u64) -> Option<Count> {
        self.solve(by)
    }
    /// Whether steps in all four directions join the ends, where a judge may ask that.
    fn is_connected(&self, _by: Algorithm) -> bool {
        false
    }
    /// For guidance, where a board without rules may pass for one without paths.
    fn optimized_count(&self) -> Count {
        self.solve(Algorithm::Optimized).unwrap_or_default()
    }
    /// The count even past a promise, within a limit on memory. `progress` gets the finished share.
    #[cfg(feature = "cli")]
    fn exact(
        &self,
        _counter: &super::ExactCounter,
        _progress: &mut dyn FnMut(f64),
    ) -> Result<Count, super::MemoryLimitError> {
        Ok(self.optimized_count())
    }
    /// What the board is like besides its answer: always as many traits and details, in one order.
    fn add_features(&self, features: &mut Features);

    /// How hard the board is to read. Among boards of one size, the shrinker lowers it.
    fn clutter(&self) -> usize;
    /// Shrink steps, the boldest first. That matters most for a timeout, where each step that works
    /// costs the whole limit, and the smaller ones that do not are quick.
    fn edits(&self) -> Vec<Self::Edit>;
    /// The edited board, which may be invalid or no simpler: the caller checks.
    fn edited(&self, edit: Self::Edit, constraints: &Constraints) -> Option<Self>;

    /// How many arrangements enumerate a shape, or `None` if they are past counting.
    fn arrangements(shape: Shape, enumeration: Enumeration) -> Option<u64>;
    /// The boards with one arrangement, some of which the constraints may reject.
    fn arranged(
        shape: Shape,
        constraints: &Constraints,
        enumeration: Enumeration,
        arrangement: u64,
    ) -> Vec<Self>;
    /// The reference counts of boards that share an arrangement, if they have rules.
    fn references(boards: &[Self]) -> Vec<Count> {
        boards.iter().filter_map(|board| board.solve(Algorithm::Reference)).collect()
    }
}

/// Which boards an enumeration tells apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Enumeration {
    /// One board for each class that the rules cannot tell apart.
    OnePerClass,
    EveryInput,
}
