//! The judge that sets the barn, and its text format.

use std::time::Duration;

use smallvec::smallvec;

use super::{MAX_SIDE, bit};
use crate::board::{Shape, WallOrder};
use crate::judge::definition::{MIB, Parsed};
use crate::judge::salvage::{Body, Field, Layout};
use crate::judge::text::Scanner;
use crate::judge::{About, Judge};
use crate::rules::{BarnBoard, Constraints};

pub(crate) static BARN: Judge<BarnBoard> = Judge {
    name: "barn",
    about: About {
        rules: "barn",
        source: "BOJ 1189",
        bounds: "R, C 1 to 5, K 1 to RxC",
        time_limit: Duration::from_secs(2),
        memory_limit: 128 * MIB,
        slow_runtime_limits: None,
        defines: &["BOJ"],
        refuses_final_newline: false,
    },
    constraints: Constraints {
        min_side: 1,
        max_side: MAX_SIDE,
        square: false,
        min_cells: 1,
        promise: None,
        terms: (),
    },
    max_boards: 1,
    exhaustive_cells: MAX_SIDE * MAX_SIDE,
    layout: Layout {
        header: &[Field::Rows, Field::Cols, Field::K],
        body: Body::Matrix { symbols: &["T", "."], spaced: false },
    },
    read,
    write: |case, text| write(&case.boards()[0], text),
};

fn read(scanner: &mut Scanner, constraints: &Constraints<BarnBoard>) -> Parsed<BarnBoard> {
    let sides = constraints.min_side..=constraints.max_side;
    let rows = scanner.size("the number of rows R", sides.clone())?;
    let shape = Shape { rows, cols: scanner.size("the number of columns C", sides)? };
    let mut board =
        BarnBoard { shape, open: 0, k: scanner.size("the path length K", 1..=shape.cells())? };
    let is_open = |cell: char| match cell {
        '.' => Some(true),
        'T' | 't' => Some(false),
        _ => None,
    };
    for row in 0..rows {
        for (col, (open, place)) in
            scanner.row(row, shape.cols, "\".\" or \"T\"", is_open)?.into_iter().enumerate()
        {
            match (row, col) {
                pos if open => board.open |= bit(pos),
                pos if pos == board.start() => {
                    return Err(place.error("the start (bottom left) must not be a tree"));
                }
                pos if pos == board.barn() => {
                    return Err(place.error("the barn (top right) must not be a tree"));
                }
                _ => {}
            }
        }
    }
    Ok((smallvec![board], WallOrder::default()))
}

fn write(board: &BarnBoard, text: &mut String) {
    text.push_str(&format!("{} {} {}\n", board.rows(), board.cols(), board.k));
    for row in 0..board.rows() {
        text.extend((0..board.cols()).map(|col| if board.is_open(row, col) { '.' } else { 'T' }));
        text.push('\n');
    }
}
