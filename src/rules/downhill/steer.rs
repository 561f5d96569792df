//! Gives a board of heights some paths, or takes away those that a judge does not allow.

use super::{lower_sides, optimized};
use crate::board::{Cell, Choices, Grid, OPEN, Pos, WALL};
use crate::rules::guidance::ask_solver;
use crate::rules::{Constraints, heights, patterns};

/// A grid that is open in just those cells from which a path falls to the goal.
pub(super) fn live_cells(board: &Grid) -> Grid {
    let mut live = Grid::from_fn(board.shape, |_| WALL).with(board.ends[1], OPEN);
    let mut unexplored = vec![board.ends[1]];
    while let Some(pos) = unexplored.pop() {
        for side in board.shape.neighbours(pos) {
            if board.at(side) > board.at(pos) && !live.is_open(side) {
                live.set(side, OPEN);
                unexplored.push(side);
            }
        }
    }
    live
}

/// Most drafts have no path, and a solver's faults seldom show there. So most of those get one.
pub(super) fn place(draft: Grid, constraints: &Constraints, choices: &mut Choices) -> Grid {
    let board = heights::within_range(draft, constraints, choices);
    let is_cut_off = !live_cells(&board).is_open(board.ends[0]);
    if is_cut_off && choices.percent(70) {
        with_a_route(board, constraints, choices)
    } else {
        board
    }
}

/// Sorts the heights along a random way from the start to the goal, so that it falls.
pub(super) fn with_a_route(
    mut board: Grid,
    constraints: &Constraints,
    choices: &mut Choices,
) -> Grid {
    let way = patterns::with_a_route(Grid::from_fn(board.shape, |_| WALL), choices);
    let route: Vec<Pos> = board.shape.positions().filter(|&pos| way.is_open(pos)).collect();
    let mut heights: Vec<Cell> = route.iter().map(|&pos| board.at(pos)).collect();
    heights.sort_unstable();
    let (least, most) = constraints.cell_values().into_inner();
    let mut floor = least;
    // Ties are broken as far as the range has room.
    for (steps_left, height) in (0..heights.len() as Cell).rev().zip(&mut heights) {
        *height = (*height).min(most.saturating_sub(steps_left)).max(floor).min(most);
        floor = height.saturating_add(1);
    }
    route.into_iter().rev().zip(heights).for_each(|(pos, height)| board.set(pos, height));
    board
}

/// Raises as few cells as it takes to the height of the start, where no path can enter them. They are
/// scattered, or else those furthest from the start, which leaves open ground with few ways out.
pub(super) fn keep_promise(board: Grid, promise: u64, choices: &mut Choices) -> Grid {
    let is_past = |board: &Grid| ask_solver(board, optimized::saturating_count) > promise.into();
    if !is_past(&board) {
        return board;
    }
    let mut others = live_cells(&board);
    let mut at = Some(board.ends[0]);
    // One random path is spared.
    while let Some(pos) = at {
        others.set(pos, WALL);
        let onward: Vec<Pos> =
            lower_sides(&board, pos).filter(|&next| others.is_open(next)).collect();
        at = (!onward.is_empty()).then(|| choices.pick(&onward));
    }
    let mut cells: Vec<Pos> = board.shape.positions().filter(|&pos| others.is_open(pos)).collect();
    choices.shuffle(&mut cells);
    if choices.percent(30) {
        cells.sort_by_key(|&pos| board.at(pos));
    }
    let peak = board.at(board.ends[0]);
    let raised = |count: usize| {
        cells[..count].iter().fold(board.clone(), |board, &pos| board.with(pos, peak))
    };
    let counts: Vec<usize> = (0..cells.len()).collect();
    let enough = raised(counts.partition_point(|&count| is_past(&raised(count))));
    // A path that winds beside itself has short cuts, which may be too many on their own.
    if is_past(&enough) { Grid::from_fn(board.shape, |_| peak) } else { enough }
}
