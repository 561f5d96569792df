//! The judges that set traverse, and their text formats.

use std::time::Duration;

use smallvec::smallvec;

use super::Terms;
use crate::board::WallOrder;
use crate::judge::definition::{MIB, Parsed};
use crate::judge::salvage::{Body, Field, Layout};
use crate::judge::text::Scanner;
use crate::judge::{About, Boards, Judge, ParseError};
use crate::rules::{Constraints, JumpBoard};

const BELOW_2_POW_63: Option<u64> = Some(i64::MAX as u64);

const fn constraints(
    min_side: usize,
    max_side: usize,
    zero_target: bool,
    promise: Option<u64>,
) -> Constraints<JumpBoard> {
    Constraints {
        min_side,
        max_side,
        square: true,
        min_cells: 1,
        promise,
        terms: Terms { zero_target },
    }
}

const fn about(source: &'static str, bounds: &'static str, memory_limit: u64) -> About {
    About {
        rules: "traverse",
        source,
        bounds,
        time_limit: Duration::from_secs(1),
        memory_limit,
        slow_runtime_limits: None,
        defines: &[],
        refuses_final_newline: false,
    }
}

const fn layout(spaced: bool) -> Layout {
    let symbols = &["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"];
    Layout { header: &[Field::Side], body: Body::Matrix { symbols, spaced } }
}

pub(crate) static TRAVERSE: Judge<JumpBoard> = Judge {
    name: "traverse",
    about: About { refuses_final_newline: true, ..about("SPOJ TRAVERSE", "n 1 to 10", 1536 * MIB) },
    constraints: constraints(1, 10, false, None),
    max_boards: 1,
    exhaustive_cells: 9,
    layout: layout(false),
    read: read_one,
    write: |case, text| write_board(&case.boards()[0], "", text),
};

pub(crate) static PASCAL: Judge<JumpBoard> = Judge {
    name: "pascal",
    about: about("POJ 2704, HDU 1208", "1 to 30 boards, n 4 to 34, answers below 2^63", 64 * MIB),
    constraints: constraints(4, 34, false, BELOW_2_POW_63),
    max_boards: 30,
    exhaustive_cells: 0,
    layout: layout(false),
    read: read_until_minus_one,
    write: |case, text| {
        case.boards().iter().for_each(|board| write_board(board, "", text));
        text.push_str("-1\n");
    },
};

pub(crate) static BOJ1890: Judge<JumpBoard> = Judge {
    name: "boj1890",
    about: About {
        defines: &["BOJ"],
        ..about("BOJ 1890", "N 4 to 100, target 0, answer below 2^63", 128 * MIB)
    },
    constraints: constraints(4, 100, true, BELOW_2_POW_63),
    max_boards: 1,
    exhaustive_cells: 0,
    layout: layout(true),
    read: read_one,
    write: |case, text| write_board(&case.boards()[0], " ", text),
};

// A path has at most 198 two-way choices, so no board reaches the promised 100 digits.
pub(crate) static BOI_JUMP: Judge<JumpBoard> = Judge {
    name: "boi-jump",
    about: about("Baltic OI 2006, Jump the Board", "N 4 to 100, answer up to 100 digits", 64 * MIB),
    constraints: constraints(4, 100, false, None),
    max_boards: 1,
    exhaustive_cells: 0,
    layout: layout(true),
    read: read_one,
    write: |case, text| write_board(&case.boards()[0], " ", text),
};

fn write_board(board: &JumpBoard, separator: &str, text: &mut String) {
    text.push_str(&format!("{}\n", board.size));
    let step = 1 + separator.len();
    let mut line = vec![b' '; (board.size - 1) * step + 1];
    for row in board.digits.chunks_exact(board.size) {
        line.iter_mut().step_by(step).zip(row).for_each(|(byte, digit)| *byte = b'0' + digit);
        text.push_str(str::from_utf8(&line).expect("digits and spaces are text"));
        text.push('\n');
    }
}

fn read_one(scanner: &mut Scanner, constraints: &Constraints<JumpBoard>) -> Parsed<JumpBoard> {
    let size = match size_without_its_line(scanner, constraints)? {
        Some(size) => size,
        None => scanner.size("the size n", constraints.min_side..=constraints.max_side)?,
    };
    Ok((smallvec![read_rows(scanner, size, constraints)?], WallOrder::default()))
}

/// The size of a board whose `n` line was left out, or `None` if the input starts with `n`.
fn size_without_its_line(
    scanner: &Scanner,
    constraints: &Constraints<JumpBoard>,
) -> Result<Option<usize>, ParseError> {
    let Some(first) = scanner.lines().next() else { return Ok(None) };
    let (lines, sizes) = (scanner.lines().count(), constraints.min_side..=constraints.max_side);
    let digits = first.iter().flat_map(|token| token.text.chars());
    if lines == 1 || !digits.clone().all(|c| c.is_ascii_digit()) {
        return Ok(None);
    }
    let width = digits.count();
    let as_size = match first {
        [only] if !only.text.starts_with('0') => only.text.parse::<usize>().ok(),
        _ => None,
    };
    let could_be_size = as_size.is_some_and(|size| sizes.contains(&size) || size == lines - 1);
    match (could_be_size, width == lines && sizes.contains(&width)) {
        (true, true) => Err(scanner.place().error(format!(
            "the first line is ambiguous: it is the size of a truncated board, or a row \
             of a {width}x{width} one; start with the size on a line of its own"
        ))),
        (false, is_square) if is_square || (width > 2 && sizes.contains(&width)) => Ok(Some(width)),
        _ => Ok(None),
    }
}

fn read_until_minus_one(
    scanner: &mut Scanner,
    constraints: &Constraints<JumpBoard>,
) -> Parsed<JumpBoard> {
    let Constraints { min_side, max_side, .. } = *constraints;
    let mut boards = Boards::new();
    loop {
        let place = scanner.place();
        let size = match scanner.integer("the next size or the closing -1", -1..=max_side as i64)? {
            -1 if boards.is_empty() => {
                return Err(place.error("there must be a board before the closing -1"));
            }
            -1 => return Ok((boards, WallOrder::default())),
            size => size as usize,
        };
        if size < min_side {
            return Err(place
                .error(format!("the size n must be from {min_side} to {max_side}, not {size}")));
        }
        if boards.len() == PASCAL.max_boards {
            return Err(place.error(format!("there may be at most {} boards", PASCAL.max_boards)));
        }
        boards.push(read_rows(scanner, size, constraints)?);
    }
}

fn read_rows(
    scanner: &mut Scanner,
    size: usize,
    constraints: &Constraints<JumpBoard>,
) -> Result<JumpBoard, ParseError> {
    let start = scanner.place();
    let mut cells = Vec::with_capacity(size * size);
    for row in 0..size {
        cells.extend(scanner.row(row, size, "a digit", |c| c.to_digit(10))?);
    }
    let (target, target_place) = cells[cells.len() - 1];
    if constraints.terms.zero_target && target != 0 {
        return Err(target_place.error(format!("the target cell must be 0, not {target}")));
    }
    let board = JumpBoard { size, digits: cells.iter().map(|&(digit, _)| digit as u8).collect() };
    match constraints.promise {
        Some(max) if constraints.is_past_promise(&board) => {
            Err(start.error(format!("this board has more than the promised {max} paths")))
        }
        _ => Ok(board),
    }
}
