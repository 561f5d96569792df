//! What the boards that are kept as a plain grid share, at any size: patterns of walls, repairs,
//! features and shrink steps.

pub(super) mod patterns;
pub(super) mod shrink;
pub(super) mod styles;

use super::{Constraints, Features, Role};
use crate::board::grid::{OPEN, WALL};
use crate::board::{Choices, Grid, Pos, Shape};

pub(super) const MAX_SIDE: usize = 1_000;

pub(super) fn has_valid_walls(grid: &Grid, constraints: &Constraints) -> bool {
    constraints.open_ends(grid.ends).all(|end| grid.is_open(end))
        && constraints.walls.contains(grid.walls())
}

pub(super) fn has_valid_ends_and_k(grid: &Grid, constraints: &Constraints) -> bool {
    constraints.ends_on(grid.shape).is_none_or(|corners| corners == grid.ends)
        && !(constraints.distinct_ends && grid.ends[0] == grid.ends[1])
        && constraints.k_on(grid.shape).contains(grid.k)
}

pub(super) fn repair_ends_and_k(grid: &mut Grid, constraints: &Constraints) {
    let [start, goal] = constraints.ends_on(grid.shape).unwrap_or(grid.ends);
    let apart =
        grid.shape.neighbours(start).next().filter(|_| constraints.distinct_ends && start == goal);
    // The walls may leave one open cell for both ends.
    let must_meet =
        constraints.walls.min + constraints.open_ends(grid.ends).count() > grid.shape.cells();
    grid.ends = [start, if must_meet { start } else { apart.unwrap_or(goal) }];
    grid.k = grid.k.min(constraints.k_on(grid.shape).max).max(constraints.k.min);
}

pub(super) fn open_ends(grid: &mut Grid, constraints: &Constraints) {
    constraints.open_ends(grid.ends).for_each(|end| grid.set(end, OPEN));
}

/// Opens the ends that must be open, and adds or removes random walls until their number is allowed.
pub(super) fn repair_walls(grid: &mut Grid, constraints: &Constraints, choices: &mut Choices) {
    open_ends(grid, constraints);
    let walls = grid.walls();
    let wanted = walls.clamp(constraints.walls.min, constraints.walls.max);
    if wanted != walls {
        let value = if wanted > walls { WALL } else { OPEN };
        let may_change = |&pos: &Pos| {
            grid.at(pos) != value && constraints.open_ends(grid.ends).all(|end| end != pos)
        };
        let mut places: Vec<Pos> = grid.shape.positions().filter(may_change).collect();
        choices.shuffle(&mut places);
        places.into_iter().take(wanted.abs_diff(walls)).for_each(|pos| grid.set(pos, value));
    }
}

/// What side steps reach, and how the walls lie.
pub(super) fn add_features(grid: &Grid, features: &mut Features) {
    let detour = grid.distance().map(|steps| {
        let [start, goal] = grid.ends;
        steps - start.0.abs_diff(goal.0) - start.1.abs_diff(goal.1)
    });
    let on_edge = |&pos: &Pos| grid.shape.neighbours(pos).count() < 4 && !grid.is_open(pos);
    for size in [
        detour.map_or(0, |steps| steps + 1),
        grid.flood().count(),
        grid.walls(),
        grid.shape.positions().filter(on_edge).count(),
    ] {
        features.add_size(size);
    }
    for end in grid.ends {
        let ways_out = grid.shape.neighbours(end).filter(|&pos| grid.is_open(pos)).count();
        features.add_trait(if grid.is_open(end) { 1 + ways_out } else { 0 });
    }
    features.add_pattern(grid);
}

pub(super) const LEGEND: &str = "S start, G goal, # wall";

pub(super) fn glyph(grid: &Grid, pos: Pos) -> (char, Role) {
    match grid.ends.iter().position(|&end| end == pos) {
        _ if !grid.is_open(pos) => ('#', Role::Blocked),
        Some(end) => (['S', 'G'][end], Role::End),
        None => ('.', Role::Open),
    }
}

pub(super) fn wall_arrangements(shape: Shape) -> Option<u64> {
    1_u64.checked_shl(shape.cells().try_into().ok()?)
}

/// A wall for each set bit.
pub(super) fn arranged_walls(shape: Shape, walls: u64) -> Grid {
    Grid::from_fn(shape, |(row, col)| u8::from(walls >> (row * shape.cols + col) & 1 == 0))
}
