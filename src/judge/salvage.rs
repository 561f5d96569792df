//! Reads damaged text as the nearest board, and never fails.
//!
//! A parser stops at the first bad byte. This reads by position instead, so one changed byte is
//! one changed cell, and a byte-level fuzzer can explore around a board that it was given.

use super::layout::{BoardList, Body, Field, Layout};
use crate::board::{Cell, Grid, OPEN, Pos, Shape, WALL};
use crate::rules::{Constraints, Interval};

impl Layout {
    /// Whether most of the first bytes could occur in this layout. Random bytes hardly ever pass.
    pub(crate) fn resembles(&self, bytes: &[u8]) -> bool {
        const SHORTEST_INPUT: usize = "1\n0\n".len();
        let is_foreign = |&&byte: &&u8| {
            !(matches!(byte, b'0'..=b'9' | b' ' | b'\n' | b'\r' | b'-')
                || self.separator == Some(byte.into())
                || self
                    .symbols
                    .iter()
                    .chain(&self.marks)
                    .any(|symbol| symbol.bytes().any(|own| own == byte)))
        };
        let head = &bytes[..bytes.len().min(64)];
        head.len() >= SHORTEST_INPUT && 4 * head.iter().filter(is_foreign).count() <= head.len()
    }
}

/// At least one grid, each of a shape that the constraints allow.
pub(crate) fn grids(layout: &Layout, constraints: &Constraints, bytes: &[u8]) -> Vec<Grid> {
    let mut cursor = Cursor(bytes);
    let (most, trailer) = match layout.boards {
        BoardList::One => (1, 0),
        BoardList::Counted => (cursor.number().min(layout.max_boards), 0),
        BoardList::EndMark => (layout.max_boards, layout.end_mark.len() + 1),
    };
    let mut grids = vec![cursor.grid(layout, constraints)];
    while grids.len() < most && cursor.0.len() > trailer {
        grids.push(cursor.grid(layout, constraints));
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

    fn number(&mut self) -> usize {
        self.number_like(0)
    }

    /// A number of up to four digits, or as many as `largest` has, and the separator after it. Any
    /// byte can be the first digit.
    fn number_like(&mut self, largest: usize) -> usize {
        let rest = self.0.iter().skip(1).take(largest.max(1_000).ilog10() as usize);
        let digits = self.take(1 + rest.take_while(|byte| byte.is_ascii_digit()).count());
        self.take(1);
        digits.iter().fold(0, |number, digit| {
            number.saturating_mul(10).saturating_add(usize::from(digit % 16 % 10))
        })
    }

    /// A number that may have a minus, if any bytes are left.
    fn integer(&mut self) -> Option<Cell> {
        let is_negative = *self.0.first()? == b'-';
        self.take(is_negative.into());
        let size = self.number_like(Cell::MAX as usize) as i64;
        Some(if is_negative { -size } else { size } as Cell)
    }

    fn position(&mut self, Layout { positions, .. }: &Layout) -> Pos {
        positions.in_order([(); 2].map(|()| self.number().saturating_sub(positions.from))).into()
    }

    fn grid(&mut self, layout: &Layout, constraints: &Constraints) -> Grid {
        let (mut shape, mut k, mut walls, mut ends) = (Shape::square(0), 1, 0, [None; 2]);
        for field in &layout.header {
            let mut side = |allowed: Interval| self.number().clamp(allowed.min, allowed.max);
            match field {
                Field::Side => shape = Shape::square(side(constraints.rows)),
                Field::Rows => shape.rows = side(constraints.rows),
                Field::Cols => shape.cols = side(constraints.cols),
                Field::K => k = self.number_like(constraints.k.max),
                Field::Walls => walls = self.number(),
                Field::Start => ends[0] = Some(self.position(layout)),
                Field::Goal => ends[1] = Some(self.position(layout)),
                Field::Newline => {}
            }
        }
        let shape = if constraints.allows_shape(shape) { shape } else { constraints.largest() };
        // A 1 is an open cell and the shortest jump, so missing cells cut no path off.
        let mut grid = Grid { k, ..Grid::from_fn(shape, |_| OPEN) };
        let fixed = constraints.ends_on(shape).unwrap_or(grid.ends);
        grid.ends = [0, 1].map(|end| shape.nearest(ends[end].unwrap_or(fixed[end])));
        if layout.lists_walls() {
            for _ in 0..walls.min(self.0.len().div_ceil("1 1\n".len())) {
                grid.set(shape.nearest(self.position(layout)), WALL);
            }
        } else if layout.body == Body::Numbers {
            grid.cells.iter_mut().for_each(|cell| *cell = self.integer().unwrap_or(*cell));
        } else {
            self.rows(&mut grid, layout);
        }
        grid
    }

    fn rows(&mut self, grid: &mut Grid, layout: &Layout) {
        let (values, spaced) = (layout.symbols.len() as u8, layout.separator.is_some());
        let symbols = || layout.symbols.iter().chain(&layout.marks);
        let Shape { rows, cols } = grid.shape;
        // Most cells are one byte, and a table reads those far faster than a search.
        let mut value_of: [u8; 256] = std::array::from_fn(|byte| byte as u8 % values);
        for (value, symbol) in (0..).zip(symbols()) {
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
                    text => symbols()
                        .position(|symbol| symbol.bytes().eq(text.iter().copied()))
                        .map_or(WALL as u8, |value| value as u8),
                };
                match value.checked_sub(values) {
                    Some(end) => grid.ends[usize::from(end)] = (row, col),
                    None => grid.set((row, col), value.into()),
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

    /// Skips to the next line if it starts within three bytes, or else skips the damaged newline.
    fn end_line(&mut self, cols: usize) {
        let excess = self.0.iter().take(cols.min(3)).position(|&byte| byte == b'\n');
        self.take(1 + excess.unwrap_or(0));
    }
}
