//! Reads damaged text as the board that it nearly is, and never fails.
//!
//! A parser stops at the first bad byte. This reads by position instead, so one changed byte is
//! one changed cell, and a byte-level fuzzer can explore around a board that it was given.

use super::Judge;
use crate::board::grid::{OPEN, WALL};
use crate::board::{Grid, Pos, Shape};
use crate::rules::{Board, Constraints};

/// The shape of a judge's text.
pub(crate) struct Layout {
    pub(crate) header: &'static [Field],
    pub(crate) body: Body,
}

/// A number in the header.
#[derive(Clone, Copy)]
pub(crate) enum Field {
    Side,
    Rows,
    Cols,
    K,
    Walls,
}

pub(crate) enum Body {
    /// The symbol of each cell value, and then those of the ends if they are marked.
    Matrix { symbols: &'static [&'static str], spaced: bool },
    /// The ends and then the walls, each as a row and a column from 1.
    WallList,
}

impl Layout {
    /// Whether most of the first bytes belong to this layout. Hardly any other input of a fuzzer passes.
    pub(crate) fn resembles(&self, bytes: &[u8]) -> bool {
        const SHORTEST_INPUT: usize = "1\n0\n".len();
        let is_foreign =
            |byte: &&u8| !matches!(byte, b'0'..=b'9' | b' ' | b'\n' | b'\r' | b'-' | b'.' | b'T');
        let head = &bytes[..bytes.len().min(64)];
        head.len() >= SHORTEST_INPUT && 4 * head.iter().filter(is_foreign).count() <= head.len()
    }
}

/// At least one grid, each of a shape that the bounds allow.
pub(crate) fn grids<B: Board>(
    judge: &Judge<B>,
    constraints: &Constraints<B>,
    bytes: &[u8],
) -> Vec<Grid> {
    let mut cursor = Cursor(bytes);
    let mut grids = vec![cursor.grid(&judge.layout, constraints)];
    while grids.len() < judge.max_boards && cursor.0.len() > "-1\n".len() {
        grids.push(cursor.grid(&judge.layout, constraints));
    }
    grids
}

/// The bytes that are not yet read.
struct Cursor<'a>(&'a [u8]);

impl<'a> Cursor<'a> {
    fn take(&mut self, count: usize) -> &'a [u8] {
        let taken;
        (taken, self.0) = self.0.split_at(count.min(self.0.len()));
        taken
    }

    /// A number of one or more digits, and the separator after it. Any byte can be the first digit.
    fn number(&mut self) -> usize {
        let more_digits = self.0.iter().skip(1).take(3).take_while(|byte| byte.is_ascii_digit());
        let digits = self.take(1 + more_digits.count());
        self.take(1);
        digits.iter().fold(0, |number, digit| 10 * number + usize::from(digit % 16 % 10))
    }

    fn position(&mut self, shape: Shape) -> Pos {
        shape.nearest((self.number().saturating_sub(1), self.number().saturating_sub(1)))
    }

    fn grid<B: Board>(&mut self, layout: &Layout, constraints: &Constraints<B>) -> Grid {
        let (mut shape, mut k, mut walls) = (Shape::square(0), 1, 0);
        for field in layout.header {
            let number = self.number();
            let side = number.clamp(constraints.min_side, constraints.max_side);
            match field {
                Field::Side => shape = Shape::square(side),
                Field::Rows => shape.rows = side,
                Field::Cols => shape.cols = side,
                Field::K => k = number,
                Field::Walls => walls = number,
            }
        }
        let shape = if constraints.allows_shape(shape) { shape } else { constraints.largest() };
        // A 1 is an open cell and the shortest jump, so missing cells cut no path off.
        let mut grid = Grid { k, ..Grid::from_fn(shape, |_| OPEN) };
        match layout.body {
            Body::Matrix { symbols, spaced } => self.matrix::<B>(&mut grid, symbols, spaced),
            Body::WallList => {
                grid.ends = [self.position(shape), self.position(shape)];
                for _ in 0..walls.min(self.0.len().div_ceil("1 1\n".len())) {
                    grid.set(self.position(shape), WALL);
                }
            }
        }
        grid
    }

    fn matrix<B: Board>(&mut self, grid: &mut Grid, symbols: &[&str], spaced: bool) {
        let Shape { rows, cols } = grid.shape;
        // Most cells are one byte, and a table reads those far sooner than a search.
        let mut value_of: [u8; 256] = std::array::from_fn(|byte| byte as u8 % B::CELL_VALUES);
        for (value, symbol) in (0..).zip(symbols) {
            if let &[byte] = symbol.as_bytes() {
                value_of[usize::from(byte)] = value;
            }
        }
        for row in 0..rows {
            for col in 0..cols {
                if matches!(self.0, [] | [b'\n', ..]) {
                    break;
                }
                let value = match self.take(if spaced { self.spaced_cell_width() } else { 1 }) {
                    &[byte] => value_of[usize::from(byte)],
                    text => symbols
                        .iter()
                        .position(|symbol| symbol.bytes().eq(text.iter().copied()))
                        .map_or(WALL, |value| value as u8),
                };
                match value.checked_sub(B::CELL_VALUES) {
                    Some(end) => grid.ends[usize::from(end)] = (row, col),
                    None => grid.set((row, col), value),
                }
                if spaced && col + 1 < cols && self.0.first() != Some(&b'\n') {
                    self.take(1);
                }
            }
            self.end_line(cols);
        }
    }

    /// Two for a signed cell, even if its sign or its separator is damaged.
    fn spaced_cell_width(&self) -> usize {
        match self.0 {
            [b'-', ..] => 2,
            [_, second, third, ..] if second.is_ascii_digit() && third.is_ascii_whitespace() => 2,
            _ => 1,
        }
    }

    /// Skips what little a line has too much, or else the byte that should have been its end.
    fn end_line(&mut self, cols: usize) {
        let excess = self.0.iter().take(cols.min(3)).position(|&byte| byte == b'\n');
        self.take(1 + excess.unwrap_or(0));
    }
}
