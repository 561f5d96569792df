//! No rules: only boards, of walls or of digits. Their answers come from the user's own reference.

mod digits;
mod walls;

pub use digits::DigitBoard;
pub use walls::WallBoard;

use super::{Board, Constraints, Interval};
use crate::board::{Choices, Grid, Pos, Shape};

/// What both kinds of board tell a solver.
macro_rules! accessors {
    () => {
        /// The number of rows.
        pub fn rows(&self) -> usize {
            self.0.shape.rows
        }

        /// The number of columns.
        pub fn cols(&self) -> usize {
            self.0.shape.cols
        }

        /// The row and the column of the start, counted from 0 at the top left.
        pub fn start(&self) -> (usize, usize) {
            self.0.ends[0]
        }

        /// The row and the column of the goal.
        pub fn goal(&self) -> (usize, usize) {
            self.0.ends[1]
        }

        /// The `k` of the judge's header, or 1 if that has none.
        pub fn k(&self) -> usize {
            self.0.k
        }
    };
}
use accessors;

/// How many variants [`borrowed`] has in the opening and after it.
const BORROWED_VARIANTS: usize = 200;

/// A draft in one of the styles of other rules.
fn borrowed<B: Board>(shape: Shape, choices: &mut Choices) -> Grid {
    let variant = choices.variant(BORROWED_VARIANTS);
    choices.fix_variant(variant / B::STYLES.len());
    (B::STYLES[variant % B::STYLES.len()].draft)(shape, choices).grid()
}

fn mirrored(grid: &Grid, [upside_down, left_to_right]: [bool; 2]) -> Grid {
    let flip = |is_flipped: bool, index: usize, side: usize| {
        if is_flipped { side - 1 - index } else { index }
    };
    let image = |(row, col): Pos| {
        (flip(upside_down, row, grid.shape.rows), flip(left_to_right, col, grid.shape.cols))
    };
    grid.resampled(grid.shape, image, image)
}

/// Styles draw from the top left. This turns a draft to the judge's corners, or where the ends are
/// free, any way round, and often moves them to other cells that `suits` takes.
fn with_ends_placed(
    draft: &Grid,
    constraints: &Constraints,
    suits: fn(&Grid, Pos) -> bool,
    choices: &mut Choices,
) -> Grid {
    /// Tries for one end.
    const DRAWS: usize = 8;
    if let Some(ends @ [(row, col), _]) = constraints.ends_on(draft.shape) {
        return Grid { ends, ..mirrored(draft, [row > 0, col > 0]) };
    }
    let mut grid = mirrored(draft, [choices.coin(), choices.coin()]);
    let moved = choices.pick(&[0, 0, 1, 2, 2]);
    for end in 0..moved {
        let place = (0..DRAWS).map(|_| choices.position(grid.shape)).find(|&pos| suits(&grid, pos));
        grid.ends[end] = place.unwrap_or(grid.ends[end]);
    }
    if choices.percent(3) {
        grid.ends[0] = grid.ends[1];
    }
    grid.ends.rotate_left(choices.below(2));
    grid
}

/// A K at or beside `telling`, where answers change, or any other.
fn any_k(telling: usize, constraints: &Constraints, shape: Shape, choices: &mut Choices) -> usize {
    let Interval { min, max } = constraints.k_on(shape);
    let any = if max > shape.cells() && choices.coin() {
        // Every order of magnitude, since nearly all of a wide range is near its top.
        min + (choices.within(0..=max - min) >> choices.below(1 + max.ilog2() as usize))
    } else {
        choices.within(if constraints.k_may_pass_cells { min } else { 1 }..=max)
    };
    let near = (telling + choices.below(5)).saturating_sub(1);
    choices.pick(&[near, near, near, any, any, 1, constraints.k.max])
}

/// Moves an end or changes K. A repair undoes what the judge does not allow.
fn nudge(grid: &mut Grid, choices: &mut Choices) {
    let (end, anywhere) = (choices.below(3), choices.position(grid.shape));
    match grid.ends.get_mut(end) {
        Some(end) => *end = grid.shape.neighbours(*end).nth(choices.below(6)).unwrap_or(anywhere),
        None => grid.k = grid.k.saturating_add_signed(choices.pick(&[1, -1, 2, -2])),
    }
}

/// The same cells with every placing of the ends and every K.
fn with_every_end_and_k(grid: &Grid, constraints: &Constraints) -> Vec<Grid> {
    let shape = grid.shape;
    let anywhere = || {
        shape
            .positions()
            .flat_map(|start| shape.positions().map(move |goal| [start, goal]))
            .collect()
    };
    let placings: Vec<[Pos; 2]> =
        constraints.ends_on(shape).map_or_else(anywhere, |ends| vec![ends]);
    let with_every_k = |ends: [Pos; 2]| {
        constraints.k_on(shape).range().map(move |k| Grid { ends, k, ..grid.clone() })
    };
    placings.into_iter().flat_map(with_every_k).collect()
}

fn k_in_a_caption(grid: &Grid) -> String {
    if grid.k > 1 { format!(", K = {}", grid.k) } else { String::new() }
}
