//! The styles of maze. Random walls give no path or far too many, so most styles build a sparse
//! maze first and then open loops up to a chosen count.

mod corridors;
mod families;
mod rooms;

use super::steer;
use crate::board::{Choices, Pos, Shape};
use crate::rules::Variants::{EveryShape, Family, Largest};
use crate::rules::style::style;
use crate::rules::{MazeBoard, Style};

pub(super) const STYLES: &[Style] = &[
    style!("corridors", 6, EveryShape(2), corridors::with_loops),
    style!("snake", 3, EveryShape(3), corridors::snake),
    style!("at-the-promise", 1, Largest(8), rooms::at_the_promise),
    style!("dead-end-room", 2, Largest(12), rooms::dead_end_room),
    style!("ends-in-corners", 3, Largest(12), corridors::ends_in_corners),
    style!("rooms-in-a-row", 4, EveryShape(1), rooms::in_a_row),
    style!("neighbouring-ends", 3, Largest(8), corridors::neighbouring_ends),
    style!("winding", 3, EveryShape(1), corridors::winding),
    style!("long-and-forked", 2, Largest(12), corridors::long_and_forked),
    style!("crossroads", 2, Largest(4), corridors::crossroads),
    style!("symmetric", 14, Largest(15), rooms::symmetric),
    style!("rectangle", 3, Family(families::RECTANGLES), families::rectangle),
    style!("band", 2, Largest(12), families::band),
    style!("rings", 3, Largest(28), families::rings),
    style!("thinned", 4, Largest(12), families::thinned),
    style!("streets", 5, Largest(4), families::streets),
    style!("dense", 8, Largest(2), rooms::dense),
    style!("cut-off", 1, Largest(4), corridors::cut_off),
    style!("walled-goal", 4, Largest(1), walled_goal),
    style!("ring", 1, Largest(4), corridors::ring),
    style!("scatter", 4, EveryShape(1), scatter),
];

/// Independent cells at one density, which reaches every board.
fn scatter(shape: Shape, choices: &mut Choices) -> MazeBoard {
    let wall_share = [30, 10, 0, 20, 40, 50, 70][choices.variant(7)];
    let [start, goal] = any_ends(shape, choices);
    let board = MazeBoard::from_fn(shape, start, goal, |_| !choices.percent(wall_share));
    steer::mostly_within_promise(board, choices)
}

/// A wall on the goal. If the judge forbids that, the repair opens it again.
fn walled_goal(shape: Shape, choices: &mut Choices) -> MazeBoard {
    let board = scatter(shape, choices);
    board.walled([board.goal])
}

fn corners(shape: Shape) -> [Pos; 4] {
    let (bottom, right) = (shape.rows - 1, shape.cols - 1);
    [(0, 0), (bottom, right), (0, right), (bottom, 0)]
}

/// Any cell, but often one on an edge or in a corner, where bounds checks go wrong.
fn any_cell(shape: Shape, choices: &mut Choices) -> Pos {
    let mut any_index = |side: usize| {
        if choices.percent(35) { choices.pick(&[0, side - 1]) } else { choices.below(side) }
    };
    (any_index(shape.rows), any_index(shape.cols))
}

fn any_ends(shape: Shape, choices: &mut Choices) -> [Pos; 2] {
    let (start, goal) = (any_cell(shape, choices), any_cell(shape, choices));
    [start, apart_from(start, goal, shape, choices)]
}

/// `wanted`, or a cell beside it if it is already `taken`.
fn apart_from(taken: Pos, wanted: Pos, shape: Shape, choices: &mut Choices) -> Pos {
    if wanted == taken {
        choices.pick(&shape.neighbours(taken).collect::<Vec<_>>())
    } else {
        wanted
    }
}

/// One of the symmetries that keep the board's shape, with either end as the start.
fn any_way_round(mut board: MazeBoard, choices: &mut Choices) -> MazeBoard {
    for turn in
        [MazeBoard::transposed, MazeBoard::mirrored, MazeBoard::flipped, MazeBoard::reversed]
    {
        if choices.coin() {
            let turned = turn(&board);
            if turned.shape == board.shape {
                board = turned;
            }
        }
    }
    board
}
