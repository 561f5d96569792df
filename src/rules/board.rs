//! What the harness needs to know about a problem's rules, whatever the judge.

use std::hash::Hash;

use super::guidance::{ask_solver, or_panicking_board};
use super::{Features, Relation};
use crate::board::{Choices, Count, Grid, Pos, Shape};

/// A board, with the rules for counting its paths.
pub(crate) trait Board: Clone + Eq + Hash + Send + Sync + 'static {
    /// What a judge may require of a board besides its size and its answer.
    type Terms: Copy + Send + Sync;
    /// One step of shrinking.
    type Edit: Copy + Sync;

    /// The generator's styles.
    const STYLES: &'static [Style<Self>];
    /// What must hold between the counts of related boards.
    const RELATIONS: &'static [Relation<Self>];
    /// What [`Enumeration::OnePerClass`] treats as one, if anything.
    const CLASSES: Option<&'static str> = None;

    /// How many values a cell can hold.
    const CELL_VALUES: u8;

    fn shape(&self) -> Shape;
    fn grid(&self) -> Grid;
    /// The board nearest to a grid of a shape that some judge allows. It may need a repair.
    fn from_grid(grid: &Grid) -> Self;
    /// A small change to what a board has besides its cells: it moves an end, or changes K.
    fn nudge(_grid: &mut Grid, _dice: &mut Choices) {}
    /// A change that is guided by the count, to bring a mutant back among the boards with paths.
    fn steered(self, _dice: &mut Choices) -> Self {
        self
    }
    /// Whether a judge with these bounds takes the board, its shape and its promise aside.
    fn has_valid_contents(&self, constraints: &Constraints<Self>) -> bool;
    /// Changes a board, and no more than it must, until the bounds admit it.
    fn repair(self, constraints: &Constraints<Self>, choices: &mut Choices) -> Self;

    /// The naive count. Rules that stop counting at a promise give one more for any count past it.
    fn reference(&self) -> Count;
    /// The same count, for a search: the plain enumeration gets less fuel before the second
    /// reference takes over, because one slow case costs as much as a hundred others.
    fn quick_reference(&self) -> Count {
        self.reference()
    }
    fn optimized(&self) -> Count;
    /// What the board is like besides its answer: always as many traits and details, in one order.
    fn add_features(&self, features: &mut Features);

    /// How hard the board is to read. Among boards of one size, the shrinker lowers it.
    fn clutter(&self) -> usize;
    /// Shrink steps, the boldest first. That matters most for a timeout, where each step that works
    /// costs the whole limit, and the smaller ones that do not are quick.
    fn edits(&self) -> Vec<Self::Edit>;
    /// The edited board, which may be invalid or no simpler: the caller checks.
    fn edited(&self, edit: Self::Edit, constraints: &Constraints<Self>) -> Option<Self>;

    /// How many arrangements enumerate a shape, or `None` if they are past counting.
    fn arrangements(shape: Shape, enumeration: Enumeration) -> Option<u64>;
    /// The boards with one arrangement, some of which the bounds may reject.
    fn arranged(shape: Shape, enumeration: Enumeration, arrangement: u64) -> Vec<Self>;
    /// The reference counts of boards that share a arrangement.
    fn references(boards: &[Self]) -> Vec<Count> {
        boards.iter().map(Self::reference).collect()
    }
}

/// What a report needs to explain a board to a person.
pub(crate) trait Explain: Board {
    const LEGEND: &'static str;

    fn glyph(&self, pos: Pos) -> (char, Role);
    /// What the drawing leaves out, to follow the shape in its caption.
    fn parameters(&self) -> String {
        String::new()
    }
    /// Every path. Only for boards that have few.
    fn paths(&self) -> Vec<Vec<Pos>>;
    /// The counts that common misreadings of the statement give, each with its description.
    fn misreadings(&self) -> Vec<(&'static str, Count)>;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Open,
    Blocked,
    End,
}

/// The boards that a judge allows.
pub(crate) struct Constraints<B: Board> {
    pub(crate) min_side: usize,
    pub(crate) max_side: usize,
    pub(crate) square: bool,
    pub(crate) min_cells: usize,
    /// The most paths that a valid board has, where boards of this size could have more.
    pub(crate) promise: Option<u64>,
    pub(crate) terms: B::Terms,
}

// Not derived: that would ask for `B: Copy`.
impl<B: Board> Clone for Constraints<B> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<B: Board> Copy for Constraints<B> {}

impl<B: Board> Constraints<B> {
    pub(crate) fn allows_shape(&self, shape: Shape) -> bool {
        let sides = self.min_side..=self.max_side;
        sides.contains(&shape.rows)
            && sides.contains(&shape.cols)
            && shape.cells() >= self.min_cells
            && (!self.square || shape.rows == shape.cols)
    }

    pub(crate) fn allows_board(&self, board: &B) -> bool {
        self.allows_shape(board.shape())
            && board.has_valid_contents(self)
            && !self.is_past_promise(board)
    }

    /// The optimized solver is quick, but a reference has the last word on a rejection. If either
    /// panics the board stays, so that the oracle meets the same panic and reports it.
    pub(crate) fn is_past_promise(&self, board: &B) -> bool {
        let is_past = |promise: u64| {
            let exceeds = |solve: fn(&B) -> Count| ask_solver(board, solve) > promise.into();
            or_panicking_board::<B, _>(|| exceeds(B::optimized) && exceeds(B::quick_reference))
        };
        self.promise.is_some_and(|promise| is_past(promise).unwrap_or(false))
    }

    /// The bounds on which the built-in solver is tested: it must tell both sides apart.
    pub(crate) fn without_promise(self) -> Self {
        Self { promise: None, ..self }
    }

    /// The board that `draft` gives, made valid. If a solver panics on the way, this is the board
    /// on which it did, in the judge's format but perhaps past the promise.
    pub(crate) fn repaired(
        &self,
        choices: &mut Choices,
        draft: impl FnOnce(&mut Choices) -> B,
    ) -> B {
        or_panicking_board(|| draft(choices).repair(self, choices))
            .unwrap_or_else(|panicking: B| panicking.repair(&self.without_promise(), choices))
    }

    /// The valid board that is nearest to a grid of an allowed shape.
    pub(crate) fn board_near(&self, grid: &Grid, choices: &mut Choices) -> B {
        self.repaired(choices, |_| B::from_grid(grid))
    }

    pub(crate) fn largest(&self) -> Shape {
        Shape::square(self.max_side)
    }

    /// Every allowed shape, the fewest cells first.
    pub(crate) fn shapes(&self) -> Vec<Shape> {
        let all =
            self.largest().positions().map(|(row, col)| Shape { rows: row + 1, cols: col + 1 });
        let mut shapes: Vec<Shape> = all.filter(|&shape| self.allows_shape(shape)).collect();
        shapes.sort_by_key(|shape| shape.cells());
        shapes
    }

    /// These bounds with no side over `side`, or `None` if that leaves no board.
    pub(crate) fn up_to(self, side: usize) -> Option<Self> {
        let narrowed = Self { max_side: self.max_side.min(side), ..self };
        narrowed.allows_shape(narrowed.largest()).then_some(narrowed)
    }

    /// These bounds with no side over `side`, or over the least that leaves a board.
    pub(crate) fn near(self, side: usize) -> Self {
        (side..self.max_side).find_map(|side| self.up_to(side)).unwrap_or(self)
    }
}

/// One way of drawing a board. Drawing a style first and cells second (swarm testing) reaches
/// extremes that independent cells practically never do.
pub(crate) struct Style<B: Board> {
    pub(crate) name: &'static str,
    /// Its share of the random cases.
    pub(crate) weight: usize,
    pub(crate) variants: Variants,
    /// It may leave part of the shape unused, where a repair can put it on a larger board.
    pub(crate) draft: fn(Shape, &mut Choices) -> B,
}

impl<B: Board> Style<B> {
    pub(crate) const fn new(
        name: &'static str,
        weight: usize,
        variants: Variants,
        draft: fn(Shape, &mut Choices) -> B,
    ) -> Self {
        Self { name, weight, variants, draft }
    }

    pub(crate) fn board(
        &self,
        shape: Shape,
        constraints: &Constraints<B>,
        choices: &mut Choices,
    ) -> B {
        constraints.repaired(choices, |choices| (self.draft)(shape, choices))
    }
}

/// How many of a style's variants a search visits in order, and on which shapes.
#[derive(Clone, Copy)]
pub(crate) enum Variants {
    Largest(usize),
    EveryShape(usize),
    /// Too many for the opening, so the search walks on through them beside its other cases.
    Family(usize),
}

impl Variants {
    /// The variants that open a search.
    pub(crate) fn opening(self) -> usize {
        const OF_A_FAMILY: usize = 16;
        match self {
            Self::Largest(variants) | Self::EveryShape(variants) => variants,
            Self::Family(variants) => variants.min(OF_A_FAMILY),
        }
    }
}

/// Which boards an enumeration tells apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Enumeration {
    /// One board for each class that the rules cannot tell apart.
    OnePerClass,
    EveryInput,
}
