//! Builds a board with a chosen number of paths, which random walls practically never give.

use crate::board::{Cell, Choices, Grid, OPEN, Pos, Shape, WALL};

/// A room has at most a few hundred times its count when open, and that must fit in a `u128`.
const LARGEST_COUNT: u128 = 1 << 100;
/// If the rooms do not fit the shape, another attempt may need fewer of them.
const ATTEMPTS: usize = 4;

/// `count` paths reach the goal, or pass through one cell on the way. `None` if there is no room.
pub(super) fn board(shape: Shape, count: u128, choices: &mut Choices) -> Option<Grid> {
    let room = (0..ATTEMPTS)
        .map_while(|_| rooms(shape, count, choices))
        .map(|rooms| side_by_side(&rooms))
        .find(|room| shape.contains(room.ends[1]))?;
    let has_margin = room.shape.rows + 2 <= shape.rows && room.shape.cols + 2 <= shape.cols;
    // From the room to the goal: 0 is one corridor, 1 adds a second path round the room, and 2 is
    // open ground.
    let way_out = choices.pick(&[0, 0, usize::from(has_margin), 2]);
    let top = if way_out == 1 { 2 } else { 0 };
    let (exit_row, exit_col) = (top + room.shape.rows - 1, room.shape.cols - 1);
    let is_open = |(row, col): Pos| match row.checked_sub(top) {
        Some(inner) if room.shape.contains((inner, col)) => room.is_open((inner, col)),
        _ if way_out == 1 && (row == 0 || col + 1 == shape.cols || (row, col) == (1, 0)) => true,
        _ => {
            row >= exit_row
                && col >= exit_col
                && (way_out == 2 || col == exit_col || row + 1 == shape.rows)
        }
    };
    let grid = Grid::from_fn(shape, |pos| is_open(pos).into());
    // Some solvers count from the goal.
    Some(if choices.percent(30) { grid.image(Shape::HALF_TURN) } else { grid })
}

/// Rooms whose counts add up to `count`. Each comes close to what is still missing, so they are
/// few.
fn rooms(within: Shape, mut count: u128, choices: &mut Choices) -> Option<Vec<Grid>> {
    let mut rooms = Vec::new();
    while count > 0 {
        let (room, paths) = room_up_to(room_shape(within, count, choices)?, count, choices);
        rooms.push(room);
        count -= paths;
    }
    (!rooms.is_empty()).then_some(rooms)
}

/// The rooms between a corridor along the top and one along the bottom, so that their counts add up.
fn side_by_side(rooms: &[Grid]) -> Grid {
    if let [only] = rooms {
        return only.clone();
    }
    let rows = rooms.iter().map(|room| room.shape.rows + 4).max().unwrap_or_default();
    let cols = rooms.iter().map(|room| room.shape.cols + 1).sum::<usize>() - 1;
    let mut grid =
        Grid::from_fn(Shape { rows, cols }, |(row, _)| (row == 0 || row + 1 == rows).into());
    let mut left = 0;
    for room in rooms {
        grid.set((1, left), OPEN);
        for (row, col) in room.shape.positions() {
            grid.set((2 + row, left + col), room.at((row, col)));
        }
        left += room.shape.cols + 1;
        (2 + room.shape.rows..rows).for_each(|row| grid.set((row, left - 2), OPEN));
    }
    grid
}

/// A shape that has up to a few times `count` paths when it is open, and at least that many.
fn room_shape(within: Shape, count: u128, choices: &mut Choices) -> Option<Shape> {
    let ample = count.min(LARGEST_COUNT) << choices.within(0..=2);
    let (mut room, mut paths) = (Shape::square(1), 1_u128);
    while paths < ample && room != within {
        let steps = (room.rows + room.cols - 1) as u128;
        let grows_down =
            room.cols == within.cols || (room.rows < within.rows && room.rows < room.cols);
        let side = if grows_down { &mut room.rows } else { &mut room.cols };
        paths = paths * steps / *side as u128;
        *side += 1;
    }
    (count <= paths && count <= LARGEST_COUNT).then_some(room)
}

/// A room with `count` paths or just under, and how many. Each wall takes away as many as it can
/// without going under, and the last one as few.
fn room_up_to(shape: Shape, count: u128, choices: &mut Choices) -> (Grid, u128) {
    /// The first walls are chosen from a random half of the cells, so that boards differ.
    const RANDOM_WALLS: usize = 3;
    let (mut grid, last, mut walls) = (Grid::from_fn(shape, |_| OPEN), shape.cells() - 1, 0);
    loop {
        let (into, out_of) =
            (ways_into(grid.cells.iter(), shape), ways_into(grid.cells.iter().rev(), shape));
        let Some(excess @ 1..) = into[last].checked_sub(count) else { return (grid, into[last]) };
        let through = |cell: &usize| into[*cell] * out_of[last - cell];
        let used = || (0..last).filter(|cell| through(cell) > 0);
        let fitting = used()
            .filter(|cell| through(cell) <= excess && (walls >= RANDOM_WALLS || choices.coin()));
        let wall = fitting.max_by_key(through).or_else(|| used().min_by_key(through));
        grid.cells[wall.expect("there are paths to spare")] = WALL;
        walls += 1;
    }
}

/// For each of the cells, the paths from the first that reach it.
fn ways_into<'a>(cells: impl Iterator<Item = &'a Cell>, shape: Shape) -> Vec<u128> {
    let (mut onward, mut left) = (vec![0; shape.cols], 0);
    onward[0] = 1;
    let step = |(&cell, col): (&Cell, usize)| {
        let ways = onward[col] + if col == 0 { 0 } else { left };
        left = if cell == WALL { 0 } else { ways };
        onward[col] = left;
        left
    };
    cells.zip((0..shape.cols).cycle()).map(step).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::lattice::optimized;

    #[test]
    fn builds_any_count_that_has_room() {
        for count in [1, 2, 7, 1_009, 1_000_000_007, (1 << 31) - 1, 3 << 31, (1 << 64) + 1] {
            let built = |seed: u64| board(Shape::square(64), count, &mut Choices::seeded(seed, 0));
            let counts: Vec<u128> = (0..20)
                .map(|seed| optimized::count(&built(seed).unwrap()).0.try_into().unwrap())
                .collect();
            assert!(counts.contains(&count), "{count}: {counts:?}");
            assert!(
                counts.iter().all(|&paths| paths % count == 0 || paths == count + 1),
                "{count}: {counts:?}"
            );
        }
        assert_eq!(board(Shape::square(4), 21, &mut Choices::seeded(1, 0)), None);
    }
}
