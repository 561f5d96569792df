//! Mutates boards, for libFuzzer and for the search. Every mutant is valid.

use crate::board::geometry::skipping;
use crate::board::{Dice, Grid, Pos, Shape};
use crate::judge::definition::random_board;
use crate::judge::{Boards, Case};
use crate::rules::{Bounds, Rules};

#[derive(Clone, Copy)]
enum Mutation {
    Small,
    SwapNeighbours,
    AddLine,
    DropLine,
    RepeatLine,
    CopyRegion,
    FillRegion,
    MirrorHalf,
    Turn,
    Steer,
    StartAfresh,
}

/// Each mutation with its weight. Most are small, so that a mutant keeps what made its parent
/// worth keeping.
const MUTATIONS: [(Mutation, usize); 11] = [
    (Mutation::Small, 16),
    (Mutation::SwapNeighbours, 4),
    (Mutation::AddLine, 2),
    (Mutation::DropLine, 2),
    (Mutation::RepeatLine, 1),
    (Mutation::CopyRegion, 2),
    (Mutation::FillRegion, 2),
    (Mutation::MirrorHalf, 2),
    (Mutation::Turn, 2),
    (Mutation::Steer, 3),
    (Mutation::StartAfresh, 8),
];

/// Mutates one of the boards or, where the format has them, the list of boards or of walls.
pub(crate) fn mutated_case<R: Rules>(
    case: &Case<R>,
    bounds: &Bounds<R>,
    dice: &mut Dice,
) -> Case<R> {
    let mut boards = Boards::from(case.boards());
    let (chosen, most) = (dice.below(boards.len()), case.judge.max_boards);
    match dice.below(8) {
        0 if boards.len() > 1 => drop(boards.remove(chosen)),
        1 if boards.len() < most => {
            boards.insert(dice.within(0..=boards.len()), boards[chosen].clone())
        }
        2 if case.judge.lists_walls() => return case.clone().in_any_order(dice),
        _ => boards[chosen] = mutated(&boards[chosen], bounds, dice),
    }
    Case::new(case.judge, boards).in_order(case.wall_order().clone())
}

/// Splices a region of one of `donor`'s boards into one of `case`'s.
pub(crate) fn crossed<R: Rules>(
    case: &Case<R>,
    donor: &Case<R>,
    bounds: &Bounds<R>,
    dice: &mut Dice,
) -> Case<R> {
    let mut boards = Boards::from(case.boards());
    let chosen = dice.below(boards.len());
    let mut grid = boards[chosen].grid();
    splice(&mut grid, &donor.boards()[dice.below(donor.boards().len())].grid(), dice);
    boards[chosen] = bounds.board_near(&grid, dice);
    Case::new(case.judge, boards)
}

pub(crate) fn mutated<R: Rules>(board: &R, bounds: &Bounds<R>, dice: &mut Dice) -> R {
    let mut grid = board.grid();
    match dice.weighted(&MUTATIONS, |&(_, weight)| weight).0 {
        Mutation::Small => small_change::<R>(&mut grid, dice),
        Mutation::SwapNeighbours => swap_neighbours(&mut grid, dice),
        Mutation::AddLine => grid = along_lines(&grid, bounds, add_row, dice),
        Mutation::DropLine => grid = along_lines(&grid, bounds, drop_row, dice),
        Mutation::RepeatLine => grid = along_lines(&grid, bounds, repeat_row, dice),
        Mutation::CopyRegion => splice(&mut grid, &board.grid(), dice),
        Mutation::FillRegion => fill_region(&mut grid, dice),
        Mutation::MirrorHalf => mirror_half(&mut grid, dice),
        Mutation::Turn => grid = turned(&grid, dice),
        Mutation::Steer => return bounds.repaired(dice, |dice| board.clone().steered(dice)),
        Mutation::StartAfresh => return random_board(bounds, dice),
    }
    bounds.board_near(&grid, dice)
}

/// Changes one cell, moves an end or changes K.
pub(super) fn small_change<R: Rules>(grid: &mut Grid, dice: &mut Dice) {
    let before = (grid.ends, grid.k);
    if dice.percent(25) {
        R::nudge(grid, dice);
    }
    if (grid.ends, grid.k) == before {
        let (pos, values) = (dice.position(grid.shape), usize::from(R::CELL_VALUES));
        let any = dice.within(1..=values - 1);
        let step = dice.pick(&[1, values - 1, any]);
        grid.set(pos, ((usize::from(grid.at(pos)) + step) % values) as u8);
    }
}

fn swap_neighbours(grid: &mut Grid, dice: &mut Dice) {
    let here = dice.position(grid.shape);
    let there = grid.shape.nearest(dice.pick(&[(here.0 + 1, here.1), (here.0, here.1 + 1)]));
    let (mine, theirs) = (grid.at(here), grid.at(there));
    grid.set(here, theirs);
    grid.set(there, mine);
}

/// Applies a change of rows to the rows or to the columns; to both where one alone would leave a
/// shape that the judge does not allow.
fn along_lines<R: Rules>(
    grid: &Grid,
    bounds: &Bounds<R>,
    change: fn(&Grid, usize) -> Grid,
    dice: &mut Dice,
) -> Grid {
    let (row, col) = dice.position(grid.shape);
    let in_columns = |grid: &Grid| change(&grid.transposed(), col).transposed();
    let one_way = if dice.coin() { change(grid, row) } else { in_columns(grid) };
    if bounds.allows(one_way.shape) {
        return one_way;
    }
    let both_ways = in_columns(&change(grid, row));
    if bounds.allows(both_ways.shape) { both_ways } else { grid.clone() }
}

/// Doubles a row, which keeps whatever crosses it connected.
fn add_row(grid: &Grid, doubled: usize) -> Grid {
    let shape = Shape { rows: grid.shape.rows + 1, ..grid.shape };
    let old = |(row, col): Pos| (row - usize::from(row > doubled), col);
    let longer = grid.resampled(shape, old, |(row, col)| (row + usize::from(row > doubled), col));
    Grid { k: grid.k + 1, ..longer }
}

fn drop_row(grid: &Grid, dropped: usize) -> Grid {
    let shape = Shape { rows: (grid.shape.rows - 1).max(1), ..grid.shape };
    let old = |(row, col): Pos| grid.shape.nearest((skipping(Some(dropped), row), col));
    let shorter = grid.resampled(shape, old, |(row, col)| (row - usize::from(row > dropped), col));
    Grid { k: grid.k.saturating_sub(1), ..shorter }
}

/// Writes a row over the next one.
fn repeat_row(grid: &Grid, repeated: usize) -> Grid {
    grid.resampled(
        grid.shape,
        |(row, col)| (row - usize::from(row == repeated + 1), col),
        |end| end,
    )
}

/// The top left corner and the shape of a region, more often a small one.
fn region(within: Shape, dice: &mut Dice) -> (Pos, Shape) {
    let (top, left) = dice.position(within);
    let [rows, cols] = [within.rows - top, within.cols - left].map(|room| {
        let longest = dice.within(1..=room);
        dice.within(longest.div_ceil(2)..=longest)
    });
    ((top, left), Shape { rows, cols })
}

/// Copies a region of `donor`, to the same place or to another.
fn splice(grid: &mut Grid, donor: &Grid, dice: &mut Dice) {
    let (from, size) = region(donor.shape, dice);
    let to = if dice.coin() { grid.shape.nearest(from) } else { dice.position(grid.shape) };
    for (row, col) in size.positions() {
        if grid.shape.contains((to.0 + row, to.1 + col)) {
            grid.set((to.0 + row, to.1 + col), donor.at((from.0 + row, from.1 + col)));
        }
    }
}

fn fill_region(grid: &mut Grid, dice: &mut Dice) {
    let ((top, left), size) = region(grid.shape, dice);
    let value = grid.at(dice.position(grid.shape));
    size.positions().for_each(|(row, col)| grid.set((top + row, left + col), value));
}

/// Makes the grid its own image under one of its symmetries.
fn mirror_half(grid: &mut Grid, dice: &mut Dice) {
    let (shape, symmetry, keeps_first) = (grid.shape, dice.below(Shape::SYMMETRIES), dice.coin());
    for pos in shape.positions() {
        let image = shape.image(symmetry, pos);
        if (image < pos) == keeps_first {
            grid.set(pos, grid.at(image));
        }
    }
}

fn turned(grid: &Grid, dice: &mut Dice) -> Grid {
    let symmetry = dice.below(Shape::SYMMETRIES);
    let image = |pos: Pos| grid.shape.image(symmetry, pos);
    grid.resampled(grid.shape, image, image)
}
