//! Plain mazes that a solver may treat as special cases: rectangles, ladders, bands, chains of
//! rings and street plans.

use super::{any_ends, any_way_round, apart_from, corners, corridors, scatter};
use crate::board::choices::locate;
use crate::board::{Choices, Pos, Shape};
use crate::rules::MazeBoard;
use crate::rules::maze::cells::Cells;
use crate::rules::maze::{PROMISE, steer};

/// For rooms of 1 to 5 rows, the most columns that keep the promise from corner to corner.
const LONGEST_ROOMS: [usize; 5] = [20, 14, 8, 6, 5];
/// At least as many variants as there are rooms in `LONGEST_ROOMS` and their transposes, each with
/// every placing of the ends.
pub(super) const RECTANGLES: usize = 20_000;

/// An open room. The variants give every room from corner to corner first, and then every room
/// with every other placing of the ends.
pub(super) fn rectangle(shape: Shape, choices: &mut Choices) -> MazeBoard {
    let lying = (1..)
        .zip(LONGEST_ROOMS)
        .flat_map(|(rows, longest)| (rows.max(2)..=longest).map(move |cols| Shape { rows, cols }));
    let mut rooms: Vec<Shape> = lying.flat_map(|room| [room, room.transposed()]).collect();
    rooms.dedup();
    rooms.retain(|room| room.rows <= shape.rows && room.cols <= shape.cols);
    let inner_cells = |room: &Shape| room.rows.saturating_sub(2) * room.cols.saturating_sub(2);
    rooms.sort_by_key(|room| std::cmp::Reverse(inner_cells(room)));

    // The first rounds take their ends from the corners.
    const CORNER_PAIRS: [(usize, usize); 4] = [(0, 1), (3, 2), (0, 2), (0, 3)];
    let placings = |room: &Shape| room.cells() * (room.cells() - 1);
    let in_corners = CORNER_PAIRS.len() * rooms.len();
    let variant = choices.variant(in_corners + rooms.iter().map(placings).sum::<usize>());
    let open = |room: Shape, start: Pos, goal: Pos| MazeBoard::from_fn(room, start, goal, |_| true);
    if variant < in_corners {
        let (room, (from, to)) =
            (rooms[variant % rooms.len()], CORNER_PAIRS[variant / rooms.len()]);
        let (start, goal) = (corners(room)[from], corners(room)[to]);
        return open(room, start, apart_from(start, goal, room, choices));
    }
    // The rooms with the most inner cells come first. A prime stride mixes the variants of rooms
    // that have about as many.
    const STRIDE: usize = 7_919;
    let groups: Vec<&[Shape]> =
        rooms.chunk_by(|a, b| inner_cells(a) / 4 == inner_cells(b) / 4).collect();
    let total = |group: &&[Shape]| group.iter().map(placings).sum::<usize>();
    let (group, variant) = locate(&groups, total, variant - in_corners);
    let (&room, variant) = locate(group, placings, variant * STRIDE % total(group));
    let cells = room.cells();
    let cell = |index: usize| (index % cells / room.cols, index % room.cols);
    open(room, cell(variant), cell(variant + 1 + variant / cells))
}

/// A ladder or a wider band, straight or diagonal, with the ends at its tips, side by side or
/// anywhere.
pub(super) fn band(shape: Shape, choices: &mut Choices) -> MazeBoard {
    let variant = choices.variant(12);
    let (width, is_diagonal) = (2 + variant % 2, variant / 2 % 2 == 1);
    let length = shape.rows.min(shape.cols);
    let area = if is_diagonal {
        Shape::square(length)
    } else {
        Shape { rows: width.min(shape.rows), ..shape }
    };
    if area.rows < 2 {
        return scatter(shape, choices);
    }
    let in_band = |(row, col): Pos| !is_diagonal || (row <= col + 1 && col < row + width);
    let cells: Vec<Pos> = area.positions().filter(|&pos| in_band(pos)).collect();
    let (start, goal) = match variant / 4 {
        0 => ((0, 0), (1, 0)),
        1 => ((0, 0), cells[cells.len() - 1]),
        _ => (choices.pick(&cells), choices.pick(&cells)),
    };
    let goal = apart_from(start, goal, area, choices);
    any_way_round(MazeBoard::from_fn(area, start, goal, in_band), choices)
}

/// A staircase of small rings, each of which doubles the count, with or without a way round them
/// all. So the answers are the powers of two, and one more.
pub(super) fn rings(shape: Shape, choices: &mut Choices) -> MazeBoard {
    // The most rings that keep the promise.
    const MOST: usize = PROMISE.ilog2() as usize + 1;
    let variant = choices.variant(2 * MOST);
    let margin = 2 * (variant % 2);
    let room = shape.rows.min(shape.cols).saturating_sub(margin + 1);
    let rings = (MOST - variant / 2).min(room);
    if rings == 0 {
        return scatter(shape, choices);
    }
    let (area, last) = (Shape::square(rings + 1 + margin), rings + margin);
    let in_ring =
        |(row, col): Pos| row <= rings && col >= margin && row.abs_diff(col - margin) <= 1;
    let in_bypass = |(row, col): Pos| {
        margin > 0
            && (col == 0 || row == last || (row, col) == (0, 1) || (col == last && row > rings))
    };
    let board =
        MazeBoard::from_fn(area, (0, margin), (rings, last), |pos| in_ring(pos) || in_bypass(pos));
    any_way_round(board, choices)
}

/// Another style's maze with each step drawn out to a corridor: as many paths, and no open square.
pub(super) fn thinned(shape: Shape, choices: &mut Choices) -> MazeBoard {
    const STYLES: [fn(Shape, &mut Choices) -> MazeBoard; 4] =
        [corridors::snake, band, rectangle, super::rooms::dense];
    let variant = choices.variant(3 * STYLES.len());
    let half = Shape { rows: shape.rows.div_ceil(2), cols: shape.cols.div_ceil(2) };
    if half.rows.min(half.cols) < 2 {
        return scatter(shape, choices);
    }
    if variant < STYLES.len() {
        choices.fix_variant(0);
    }
    let small = STYLES[variant % STYLES.len()](half, choices);
    let area = Shape { rows: 2 * small.rows() - 1, cols: 2 * small.cols() - 1 };
    let is_open = |(row, col): Pos| {
        (row % 2 == 0 || col % 2 == 0)
            && small.is_open(row / 2, col / 2)
            && small.is_open(row.div_ceil(2), col.div_ceil(2))
    };
    let [start, goal] = [small.start, small.goal].map(|(row, col)| (2 * row, 2 * col));
    MazeBoard::from_fn(area, start, goal, is_open)
}

/// A few straight streets, unevenly spaced and blocked here and there, with the ends anywhere on
/// them: small graphs with long edges, parallel edges and loops.
pub(super) fn streets(shape: Shape, choices: &mut Choices) -> MazeBoard {
    let blocked_share = [0, 5, 10, 20][choices.variant(4)];
    let [rows, cols] = [shape.rows, shape.cols].map(|side| {
        let widest_gap = (side / 2).max(2);
        let lines = std::iter::successors(Some(0), |line| {
            Some(line + choices.within(1..=widest_gap).max(choices.within(1..=2)))
        });
        lines.take_while(|&line| line < side).take(5).collect::<Vec<usize>>()
    });
    let on_street = |(row, col): Pos| rows.contains(&row) || cols.contains(&col);
    let open = Cells::from_fn(shape, |pos| on_street(pos) && !choices.percent(blocked_share));
    let cells: Vec<Pos> = open.iter().collect();
    let [start, goal] = if cells.is_empty() {
        any_ends(shape, choices)
    } else {
        [choices.pick(&cells), choices.pick(&cells)]
    };
    let board = MazeBoard::new(shape, open, start, apart_from(start, goal, shape, choices));
    any_way_round(steer::mostly_within_promise(board, choices), choices)
}
