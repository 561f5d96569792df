//! What a set of rules supplies, in four parts: solving, generating, shrinking and explaining.
//!
//! Each part is a table of functions with defaults that suit any board of walls or of numbers. New rules give
//! their solvers, and replace only the entries that they can do better.

use super::edits::Edit;
use super::measures::{self, Graph, Measure};
use super::relations::Relation;
use super::{
    Constraints, Features, Style, barn, downhill, edits, heights, lattice, maze, none, patterns,
    shortest, traverse,
};
use crate::board::{Cell, Choices, Count, Grid, OPEN, Pos, Shape};

/// The value of a judge file's `rules` key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum RulesName {
    Traverse,
    Maze,
    Barn,
    Lattice,
    Shortest,
    Downhill,
    /// Only the boards. Their answers come from the user.
    None,
}

impl RulesName {
    pub(crate) fn rules(self, has_numbers: bool) -> &'static Rules {
        match self {
            Self::Traverse => &traverse::RULES,
            Self::Maze => &maze::RULES,
            Self::Barn => &barn::RULES,
            Self::Lattice => &lattice::RULES,
            Self::Shortest if has_numbers => &shortest::WITH_QUERIES,
            Self::Shortest => &shortest::AMONG_WALLS,
            Self::Downhill => &downhill::RULES,
            Self::None if has_numbers => &none::NUMBERS,
            Self::None => &none::WALLS,
        }
    }
}

pub(crate) struct Rules {
    pub(crate) name: &'static str,
    /// The longest side that the solvers and generators can take.
    pub(crate) max_side: usize,
    /// `None` for rules that count nothing.
    pub(crate) solving: Option<Solving>,
    pub(crate) generating: Generating,
    pub(crate) shrinking: Shrinking,
    pub(crate) explaining: Explaining,
}

/// Which of the built-in solvers answers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Algorithm {
    /// The naive solver. It has a fixed number of steps, its fuel, and hands over to a second simple
    /// solver when they are spent.
    Reference,
    /// The same with less fuel, so that no single case holds up a search.
    QuickReference,
    Optimized,
}

impl Algorithm {
    /// The steps that a reference may take to follow every path that goes right or down. An open
    /// 7×7 board takes 3,431 and an open 10×10 one 184,755. Walls and longer jumps only save steps.
    pub(super) fn fuel(self) -> u32 {
        if self == Self::QuickReference { 3_500 } else { 200_000 }
    }
}

type CountsByK = Vec<Count>;

pub(crate) struct Solving {
    /// The number of paths. A solver that stops counting at a promise gives the promise plus one.
    pub(crate) count: fn(&Grid, Algorithm) -> Count,
    /// Counts modulo a number, with no big integers. The result has the remainder of the count, but
    /// is 0 only if there is no path, because some judges print a word for that.
    pub(crate) count_modulo: Option<fn(&Grid, Algorithm, u64) -> Count>,
    /// Whether steps in all four directions join the ends.
    pub(crate) is_connected: fn(&Grid, Algorithm) -> bool,
    pub(crate) relations: &'static [Relation],
    /// A short cut for an exhaustive check: the counts for every K from 1 to the number of cells,
    /// or `None` if the optimized solver and the reference differ on any.
    pub(crate) agreed_counts: Option<fn(&Grid) -> Option<CountsByK>>,
}

impl Solving {
    pub(super) const fn new(
        count: fn(&Grid, Algorithm) -> Count,
        relations: &'static [Relation],
    ) -> Self {
        let is_connected = |board: &Grid, _| board.distance().is_some();
        Self { count, count_modulo: None, is_connected, relations, agreed_counts: None }
    }
}

pub(crate) struct Generating {
    pub(crate) styles: &'static [Style],
    /// Chooses the ends and the K of a style's draft, where those depend on the judge.
    pub(crate) place: fn(Grid, &Constraints, &mut Choices) -> Grid,
    /// Adapts a board to the judge before the general repair, which would destroy more of it.
    pub(crate) fit: fn(Grid, &Constraints, &mut Choices) -> Grid,
    /// Changes a board so that it is likely to have some paths.
    pub(crate) steer: fn(Grid, &Constraints, &mut Choices) -> Grid,
    /// Changes a board until it has no more paths than a promise.
    pub(crate) keep_promise: fn(Grid, u64, &mut Choices) -> Grid,
    /// Builds a board with exactly so many paths, in all or through one cell.
    pub(crate) with_count: fn(Shape, &Count, &mut Choices) -> Option<Grid>,
    /// A draft whose path is as long as any that we can build.
    pub(crate) longest_path: fn(Shape, &Constraints) -> Grid,
    /// The steps that the rules allow on a board, for the measures.
    pub(crate) graph: fn(&Grid) -> Graph,
    pub(crate) measures: &'static [&'static [Measure]],
    /// Must add as many features for every board, in the same order.
    pub(crate) add_features: fn(&Grid, &mut Features),
    /// An exhaustive check covers the shapes with at most so many cells.
    pub(crate) exhaustive_cells: usize,
    pub(crate) alike_values: Option<AlikeValues>,
}

/// Values of a cell that the rules cannot tell apart, so that an enumeration needs only one of them.
pub(crate) struct AlikeValues {
    pub(crate) description: &'static str,
    /// In this cell, values that are more than so far above the least one add nothing new.
    pub(crate) from: fn(Shape, Pos) -> Cell,
}

impl Generating {
    pub(super) const WALLS: Self = Self {
        styles: &patterns::STYLES,
        place: |draft, _, _| draft,
        fit: |board, _, _| board,
        steer: |board, _, choices| patterns::with_a_route(board, choices),
        keep_promise: |board, _, _| board,
        with_count: |_, _, _| None,
        longest_path: patterns::longest_way,
        graph: Graph::among_walls,
        measures: &[measures::two_way::MEASURES],
        add_features: |board, features| features.add_walls(board),
        exhaustive_cells: 12,
        alike_values: None,
    };

    pub(super) const NUMBERS: Self = Self {
        styles: &heights::STYLES,
        place: heights::within_range,
        steer: |board, _, _| board,
        longest_path: heights::longest_fall,
        graph: |board| Graph::one_way(board, |pos| heights::lower_sides(board, pos)),
        measures: &[measures::one_way::MEASURES],
        add_features: heights::add_features,
        exhaustive_cells: 4,
        ..Self::WALLS
    };
}

pub(crate) struct Shrinking {
    /// The value that is easiest to read. Shrinking brings each cell as near to it as its range allows.
    pub(crate) plainest: Cell,
    /// The edits to try, the largest first. The order matters most for a timeout, where each edit
    /// that keeps the failure costs the whole time limit.
    pub(crate) edits: fn(&Grid, &Constraints) -> Vec<Edit>,
}

impl Shrinking {
    pub(super) const WALLS: Self = Self { plainest: OPEN, edits: edits::general };
    pub(super) const NUMBERS: Self = Self { plainest: 0, edits: edits::of_numbers };
}

pub(crate) struct Explaining {
    /// `None` draws each cell as the input writes it.
    pub(crate) glyphs: Option<Glyphs>,
    /// The first paths, up to a limit.
    pub(crate) paths: fn(&Grid, usize) -> Vec<Vec<Pos>>,
    /// The counts that common misreadings of the statement give, each with its description.
    pub(crate) misreadings: fn(&Grid) -> Vec<(&'static str, Count)>,
}

/// The characters in which some rules draw their boards.
#[derive(Clone, Copy)]
pub(crate) struct Glyphs {
    pub(crate) legend: &'static str,
    pub(crate) of_cell: fn(&Grid, Pos) -> (char, Role),
}

impl Explaining {
    pub(super) const AS_WRITTEN: Self =
        Self { glyphs: None, paths: |_, _| Vec::new(), misreadings: |_| Vec::new() };

    pub(super) const WALLS: Self = Self {
        glyphs: Some(Glyphs {
            legend: "S start, G goal, # wall",
            of_cell: |board, pos| wall_glyph(board, pos, ['S', 'G'], '#'),
        }),
        ..Self::AS_WRITTEN
    };
}

/// What a cell is to a path, which decides its colour in a drawing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Open,
    Blocked,
    End,
}

pub(super) fn wall_glyph(board: &Grid, pos: Pos, ends: [char; 2], wall: char) -> (char, Role) {
    match board.ends.iter().position(|&end| end == pos) {
        _ if !board.is_open(pos) => (wall, Role::Blocked),
        Some(end) => (ends[end], Role::End),
        None => ('.', Role::Open),
    }
}
