//! The judges that set the maze, and their text formats.

use std::str::FromStr;
use std::time::Duration;

use smallvec::smallvec;

use super::cells::{Cells, MAX_SIDE};
use super::{PROMISE, Terms};
use crate::board::{Pos, Shape, WallOrder};
use crate::judge::definition::{MIB, Parsed};
use crate::judge::salvage::{Body, Field, Layout};
use crate::judge::text::{self, Scanner};
use crate::judge::{About, Judge, ParseError};
use crate::rules::{Constraints, MazeBoard};

const GOAL: i64 = -2;
const WALL: i64 = -1;
const START: i64 = 1;

pub(crate) static MAZE: Judge<MazeBoard> = Judge {
    name: "maze",
    about: About {
        rules: "maze",
        source: "Contester 50776",
        bounds: "N 2 to 20, at most 10,000 paths",
        time_limit: Duration::from_secs(2),
        memory_limit: 65_000 * 1024,
        slow_runtime_limits: Some((Duration::from_secs(4), 65_000 * 1024)),
        defines: &[],
        refuses_final_newline: false,
    },
    constraints: Constraints {
        min_side: 2,
        max_side: MAX_SIDE,
        square: true,
        min_cells: 4,
        promise: Some(PROMISE as u64),
        terms: Terms { min_walls: 0, max_walls: usize::MAX, goal_may_be_a_wall: false },
    },
    max_boards: 1,
    exhaustive_cells: 16,
    layout: Layout {
        header: &[Field::Side],
        body: Body::Matrix { symbols: &["-1", "0", "1", "-2"], spaced: true },
    },
    read: read_within_promise,
    write: |case, text| write_grid(&case.boards()[0], text),
};

pub(crate) static LUOGU1605: Judge<MazeBoard> = Judge {
    name: "luogu1605",
    about: About {
        rules: "maze",
        source: "Luogu P1605",
        bounds: "N, M 1 to 5, 1 to 10 walls",
        time_limit: Duration::from_secs(1),
        memory_limit: 125 * MIB,
        slow_runtime_limits: Some((Duration::from_secs(1), 125 * MIB)),
        defines: &[],
        refuses_final_newline: false,
    },
    constraints: Constraints {
        min_side: 1,
        max_side: 5,
        square: false,
        min_cells: 2,
        promise: None,
        terms: Terms { min_walls: 1, max_walls: 10, goal_may_be_a_wall: true },
    },
    max_boards: 1,
    exhaustive_cells: 16,
    layout: Layout { header: &[Field::Rows, Field::Cols, Field::Walls], body: Body::WallList },
    read: read_wall_list,
    write: |case, text| write_wall_list(&case.boards()[0], case.wall_order(), text),
};

impl MazeBoard {
    /// Reads the `maze` format, with no promise about the count.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, ParseError> {
        text::parse(bytes, read_grid)
    }
}

impl FromStr for MazeBoard {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::from_bytes(text.as_bytes())
    }
}

fn read_within_promise(
    scanner: &mut Scanner,
    constraints: &Constraints<MazeBoard>,
) -> Parsed<MazeBoard> {
    let place = scanner.place();
    let board = read_grid(scanner)?;
    if constraints.is_past_promise(&board) {
        return Err(place.error(
            "this maze has more than 10,000 paths, which breaks the statement's promise \
             (`gridfuzz solve maze --exact` counts them)",
        ));
    }
    Ok((smallvec![board], WallOrder::default()))
}

fn read_grid(scanner: &mut Scanner) -> Result<MazeBoard, ParseError> {
    let first = scanner.place();
    let shape = Shape::square(
        scanner.size("the size N", MAZE.constraints.min_side..=MAZE.constraints.max_side)?,
    );
    let (mut open, mut start, mut goal) = (Cells::default(), None, None);
    for pos in shape.positions() {
        let place = scanner.place();
        let (row, col) = (pos.0 + 1, pos.1 + 1);
        match scanner.integer(format_args!("cell {col} of row {row}"), GOAL..=START)? {
            WALL => {}
            START if start.replace(pos).is_some() => {
                return Err(place.error("this is a second start (1)"));
            }
            GOAL if goal.replace(pos).is_some() => {
                return Err(place.error("this is a second destination (-2)"));
            }
            _ => open.insert(pos),
        }
    }
    let start = start.ok_or_else(|| first.error("the maze has no start (1)"))?;
    let goal = goal.ok_or_else(|| first.error("the maze has no destination (-2)"))?;
    Ok(MazeBoard { shape, open, start, goal })
}

fn write_grid(board: &MazeBoard, text: &mut String) {
    text.push_str(&format!("{}\n", board.rows()));
    for pos in board.shape.positions() {
        text.push_str(match board.open.contains(pos) {
            _ if pos == board.start => "1",
            _ if pos == board.goal => "-2",
            true => "0",
            false => "-1",
        });
        text.push(if pos.1 + 1 < board.cols() { ' ' } else { '\n' });
    }
}

/// The statement does not rule out a repeated wall or a goal on the start. Both have one clear
/// meaning, so they are read, but they are never generated, nor strictly valid.
fn read_wall_list(
    scanner: &mut Scanner,
    constraints: &Constraints<MazeBoard>,
) -> Parsed<MazeBoard> {
    let Constraints { min_side, max_side, terms, .. } = *constraints;
    let rows = scanner.size("the number of rows N", min_side..=max_side)?;
    let cols = scanner.size("the number of columns M", min_side..=max_side)?;
    let walls = scanner.size("the number of walls T", terms.min_walls..=terms.max_walls)?;
    let read_cell = |scanner: &mut Scanner, what: &str| -> Result<Pos, ParseError> {
        let row = scanner.size(format_args!("the row of {what}"), 1..=rows)?;
        Ok((row - 1, scanner.size(format_args!("the column of {what}"), 1..=cols)? - 1))
    };
    let (start, goal) = (read_cell(scanner, "the start")?, read_cell(scanner, "the target")?);
    let mut board = MazeBoard::from_fn(Shape { rows, cols }, start, goal, |_| true);
    let mut listed = Vec::new();
    for number in 1..=walls {
        let place = scanner.place();
        let wall = read_cell(scanner, &format!("wall {number}"))?;
        if wall == start {
            return Err(place.error(format!("wall {number} is on the start, which must be open")));
        }
        listed.extend(board.open.contains(wall).then_some(wall));
        board.open.remove(wall);
    }
    Ok((smallvec![board], WallOrder::of(&listed)))
}

fn write_wall_list(board: &MazeBoard, order: &WallOrder, text: &mut String) {
    let cell = |(row, col): Pos| format!("{} {}", row + 1, col + 1);
    let walls = order.arranged(&board.walls().iter().collect::<Vec<Pos>>());
    text.push_str(&format!("{} {} {}\n", board.rows(), board.cols(), walls.len()));
    text.push_str(&format!("{} {}\n", cell(board.start), cell(board.goal)));
    text.extend(walls.into_iter().map(|wall| cell(wall) + "\n"));
}
