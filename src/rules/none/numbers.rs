//! Boards of digits, which may be costs, heights, jumps or colours.

use super::{BORROWED_VARIANTS, any_k, borrowed, with_ends_placed};
use crate::board::{Cell, Choices, Grid, Pos, Shape};
use crate::rules::Variants::{EveryShape, Family, Largest};
use crate::rules::parts::digit_glyph;
use crate::rules::{
    Constraints, Explaining, Features, Generating, Rules, Shrinking, Style, patterns, traverse,
};

pub(in crate::rules) static NUMBERS: Rules = Rules {
    name: "none",
    max_side: patterns::MAX_SIDE,
    solving: None,
    generating: Generating {
        styles: STYLES,
        place,
        steer: |board, _| board,
        add_features,
        exhaustive_cells: 4,
        ..Generating::WALLS
    },
    shrinking: Shrinking { plainest: 0, ..Shrinking::WALLS },
    explaining: Explaining { legend, glyph: digit_glyph, ..Explaining::WALLS },
};

const STYLES: &[Style] = &[
    Style::new("one-digit", 1, Largest(10), one_digit),
    Style::new("palette", 8, EveryShape(2), palette),
    Style::new("valleys", 6, EveryShape(1), valleys),
    Style::new("slope", 1, Largest(8), slope),
    Style::new("jumps", 6, Family(BORROWED_VARIANTS), jumps),
];

/// The same digit in every cell. The first variants have the extreme digits.
fn one_digit(shape: Shape, choices: &mut Choices) -> Grid {
    let digit = [1, 9, 0, 2, 5, 3, 4, 6, 7, 8][choices.variant(10)];
    Grid::from_fn(shape, |_| digit)
}

/// Independent cells from all digits, or from a few, which gives many ties.
fn palette(shape: Shape, choices: &mut Choices) -> Grid {
    let (size, mut digits) = ([10, 2, 3, 5][choices.variant(4)], [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
    choices.shuffle(&mut digits);
    Grid::from_fn(shape, |_| choices.pick(&digits[..size]))
}

/// A pattern of walls in which a wall is a high digit or a 0, so that the best way is a detour.
fn valleys(shape: Shape, choices: &mut Choices) -> Grid {
    use patterns::{barrier, boxes, corridors, routes, scatter, snake};
    let variant = choices.variant(18);
    let mut grid = [snake, corridors, barrier, boxes, routes, scatter][variant % 6](shape, choices);
    let wall_and_open = [[9..=9, 1..=1], [0..=0, 1..=9], [6..=9, 0..=2]][variant / 6].clone();
    for cell in &mut grid.cells {
        *cell = choices.cell(wall_and_open[*cell as usize].clone());
    }
    grid
}

/// Digits that rise with the distance from a corner, an edge or a cell.
fn slope(shape: Shape, choices: &mut Choices) -> Grid {
    let (variant, centre) = (choices.variant(8), choices.position(shape));
    let height = |(row, col): Pos| {
        [row + col, row, col, row.abs_diff(centre.0) + col.abs_diff(centre.1)][variant % 4]
    };
    Grid::from_fn(shape, |pos| {
        (if variant < 4 { height(pos) % 10 } else { 9 - height(pos).min(9) }) as Cell
    })
}

/// One of the traverse rules' boards, cut to the shape or repeated across it.
fn jumps(shape: Shape, choices: &mut Choices) -> Grid {
    /// The traverse styles count paths, which is slow on a larger board.
    const LONGEST: usize = 34;
    let tile = borrowed(&traverse::RULES, Shape::square(shape.longer_side().min(LONGEST)), choices);
    Grid::from_fn(shape, |(row, col)| tile.at((row % tile.shape.rows, col % tile.shape.cols)))
}

fn place(draft: Grid, constraints: &Constraints, choices: &mut Choices) -> Grid {
    let grid = with_ends_placed(&draft, constraints, |_, _| true, choices);
    let [start, goal] = grid.ends;
    let shortest_path = start.0.abs_diff(goal.0) + start.1.abs_diff(goal.1) + 1;
    Grid { k: any_k(shortest_path, constraints, grid.shape, choices), ..grid }
}

fn add_features(board: &Grid, features: &mut Features) {
    features.add_trait((0..10).filter(|digit| board.cells.contains(digit)).count());
    board.ends.into_iter().for_each(|end| features.add_trait(board.at(end) as usize));
    features.add_size(board.cells.iter().sum::<Cell>() as usize);
    features.add_walls(board);
}

fn legend(board: &Grid) -> String {
    let [start, goal] = board.ends.map(|(row, col)| (row + 1, col + 1));
    format!("from {start:?} to {goal:?}, rows and columns from 1")
}
