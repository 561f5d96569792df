//! The one reader for every judge's layout.

use std::sync::Arc;

use super::layout::{BoardList, Body, Field, Layout};
use super::text::{Place, Scanner};
use super::{Boards, Case, Judge, ParseError, text};
use crate::board::{Cell, Grid, OPEN, Pos, Shape, WALL, WallOrder};
use crate::rules::{Constraints, Interval};

type Read<T> = Result<T, ParseError>;

impl Judge {
    pub(crate) fn parse(self: &Arc<Self>, bytes: &[u8]) -> Read<Case> {
        self.parse_within(&self.constraints, bytes)
    }

    /// Reads a case with the judge's own constraints, or with those that leave its promise out.
    pub(crate) fn parse_within(
        self: &Arc<Self>,
        constraints: &Constraints,
        bytes: &[u8],
    ) -> Read<Case> {
        text::parse(bytes, self.max_input_bytes, self.layout.separator, |scanner| {
            let mut reader =
                Reader { scanner, layout: &self.layout, constraints, walls: Vec::new() };
            let boards = reader.boards()?;
            Ok(Case::new(self, boards).in_order(WallOrder::of(&reader.walls)))
        })
    }

    /// Accepts only the judge's exact format, and only what an enumeration would try.
    pub(crate) fn parse_strictly(self: &Arc<Self>, bytes: &[u8]) -> Read<Case> {
        let case: Case = self.parse(bytes)?;
        text::require_exactly(bytes, &case.text())?;
        if !case.boards().iter().all(|board| self.constraints.allows_contents(board)) {
            let cause = format!(
                "the {} is on the start, and the statement does not say that it may be",
                self.layout.names.goal
            );
            return Err(Place { line: 2, column: 1 }.error(cause));
        }
        Ok(case)
    }
}

struct Reader<'a, 'text> {
    scanner: &'a mut Scanner<'text>,
    layout: &'a Layout,
    constraints: &'a Constraints,
    /// Those of a wall list, in its order.
    walls: Vec<Pos>,
}

struct Header {
    shape: Shape,
    k: usize,
    walls: usize,
}

impl Reader<'_, '_> {
    fn boards(&mut self) -> Read<Boards> {
        let most = self.layout.max_boards;
        let count = match self.layout.boards {
            BoardList::One => 1,
            BoardList::Counted => self.scanner.size("the number of boards", 1..=most)?,
            BoardList::EndMark => return self.boards_up_to(&self.layout.end_mark),
        };
        (0..count).map(|_| self.board()).collect()
    }

    fn boards_up_to(&mut self, mark: &str) -> Read<Boards> {
        let mut boards = Boards::new();
        loop {
            let place = self.scanner.place();
            match self.scanner.skip(mark) {
                true if boards.is_empty() => {
                    return Err(
                        place.error(format!("there must be a board before the closing {mark}"))
                    );
                }
                true => return Ok(boards),
                false if self.scanner.peek().is_none() => {
                    return Err(self
                        .scanner
                        .truncated(format_args!("the next board or the closing {mark}")));
                }
                false if boards.len() == self.layout.max_boards => {
                    return Err(
                        place.error(format!("there may be at most {} boards", boards.len()))
                    );
                }
                false => boards.push(self.board()?),
            }
        }
    }

    fn board(&mut self) -> Read<Grid> {
        let mut place = self.scanner.place();
        let Header { shape, k, walls } = self.header()?;
        let mut grid = Grid { k, ..Grid::from_fn(shape, |_| OPEN) };
        grid.ends = self.constraints.ends_on(shape).unwrap_or(grid.ends);
        if self.layout.lists_ends {
            grid.ends =
                [self.position("the start", shape)?, self.position(&self.end_name(1), shape)?];
        }
        if self.layout.body == Body::Digits {
            // Digits may come without their header, so errors point to their first row.
            place = self.scanner.place();
        }
        match self.layout.body {
            Body::WallList => self.wall_list(&mut grid, walls)?,
            Body::Digits | Body::Matrix => self.matrix(&mut grid, place)?,
        }
        match self.constraints.promise {
            Some(promise) if self.constraints.is_past_promise(&grid) => Err(place.error(format!(
                "this board has more than {} paths: more than the promised maximum (`gridfuzz solve --exact` counts them)",
                grouped(promise)
            ))),
            _ => Ok(grid),
        }
    }

    fn header(&mut self) -> Read<Header> {
        let (place, constraints) = (self.scanner.place(), self.constraints);
        let mut header = Header { shape: constraints.largest(), k: 1, walls: 0 };
        if let Some(side) = self.side_without_its_line()? {
            return Ok(Header { shape: Shape::square(side), ..header });
        }
        for &field in &self.layout.header {
            let mut read =
                |allowed: Interval| self.scanner.size(self.layout.names.of(field), allowed.range());
            match field {
                Field::Side => header.shape = Shape::square(read(constraints.rows)?),
                Field::Rows => header.shape.rows = read(constraints.rows)?,
                Field::Cols => header.shape.cols = read(constraints.cols)?,
                Field::K => {
                    let most = constraints.k_on(header.shape).max.max(constraints.k.min);
                    header.k = read(constraints.k.up_to(most))?
                }
                Field::Walls => header.walls = read(constraints.walls)?,
            }
        }
        if !constraints.allows_shape(header.shape) || header.k > constraints.k_on(header.shape).max
        {
            return Err(place.error(format!(
                "a {} board has too few cells for its ends, walls or K",
                header.shape
            )));
        }
        Ok(header)
    }

    /// The side of a lone board of digits whose header was left out, as in copies of a statement.
    fn side_without_its_line(&self) -> Read<Option<usize>> {
        let is_lone_digits = self.layout.boards == BoardList::One
            && self.layout.header == [Field::Side]
            && !self.layout.lists_ends
            && self.layout.body == Body::Digits;
        let Some(first) = self.scanner.lines().next().filter(|_| is_lone_digits) else {
            return Ok(None);
        };
        let (lines, sides) = (self.scanner.lines().count(), self.constraints.rows);
        let digits = first.iter().flat_map(|token| token.text.chars());
        if lines == 1 || !digits.clone().all(|c| c.is_ascii_digit()) {
            return Ok(None);
        }
        let width = digits.count();
        let as_side = match first {
            [only] if !only.text.starts_with('0') => only.text.parse::<usize>().ok(),
            _ => None,
        };
        let could_be_side = as_side.is_some_and(|side| sides.contains(side) || side == lines - 1);
        match (could_be_side, width == lines && sides.contains(width)) {
            (true, true) => Err(self.scanner.place().error(format!(
                "the first line is ambiguous: it is the size of a truncated board, or a row \
                 of a {width}x{width} one; start with the size on a line of its own"
            ))),
            (false, is_square) if is_square || (width > 2 && sides.contains(width)) => {
                Ok(Some(width))
            }
            _ => Ok(None),
        }
    }

    fn end_name(&self, end: usize) -> String {
        format!("the {}", ["start", &self.layout.names.goal][end])
    }

    /// The end in a cell, if that must be open.
    fn open_end_at(&self, grid: &Grid, pos: Pos) -> Option<usize> {
        let may_be_walls =
            [self.constraints.start_may_be_a_wall, self.constraints.goal_may_be_a_wall];
        (0..2).find(|&end| grid.ends[end] == pos && !may_be_walls[end])
    }

    fn position(&mut self, what: &str, shape: Shape) -> Read<Pos> {
        let row = self.scanner.size(format_args!("the row of {what}"), 1..=shape.rows)?;
        Ok((row - 1, self.scanner.size(format_args!("the column of {what}"), 1..=shape.cols)? - 1))
    }

    /// Statements do not rule out a repeated wall or a goal on the start. Both have one clear
    /// meaning, so they are read, but they are never generated, nor strictly valid.
    fn wall_list(&mut self, grid: &mut Grid, walls: usize) -> Read<()> {
        for number in 1..=walls {
            let (place, name) =
                (self.scanner.place(), format!("{} {number}", self.layout.names.wall));
            let wall = self.position(&name, grid.shape)?;
            if let Some(end) = self.open_end_at(grid, wall) {
                return Err(
                    place.error(format!("{name} is on {}, which must be open", self.end_name(end)))
                );
            }
            self.walls.extend((grid.at(wall) == OPEN).then_some(wall));
            grid.set(wall, WALL);
        }
        Ok(())
    }

    fn matrix(&mut self, grid: &mut Grid, board_place: Place) -> Read<()> {
        let mut cells = Vec::with_capacity(grid.cells.len());
        for row in 0..grid.shape.rows {
            cells.extend(self.row(row, grid.shape.cols)?);
        }
        grid.cells = cells.iter().map(|&(value, _)| value).collect();
        if self.layout.body == Body::Digits {
            return self.check_digits(grid, &cells);
        }
        for (end, mark) in self.layout.marks().into_iter().flatten().enumerate() {
            let name = ["start", &self.layout.names.goal][end];
            let mut marked = grid
                .shape
                .positions()
                .zip(&cells)
                .filter(|(_, (value, _))| *value as usize == 2 + end);
            grid.ends[end] = marked
                .next()
                .ok_or_else(|| board_place.error(format!("the board has no {name} ({mark})")))?
                .0;
            if let Some((_, (_, place))) = marked.next() {
                return Err(place.error(format!("this is a second {name} ({mark})")));
            }
        }
        grid.cells.iter_mut().for_each(|cell| *cell = OPEN.min(*cell));
        self.check_walls(grid, &cells, board_place)
    }

    fn check_digits(&self, grid: &Grid, cells: &[(Cell, Place)]) -> Read<()> {
        let allowed = self.constraints.cell_values();
        let (min, max) = (allowed.start(), allowed.end());
        for (pos, &(digit, place)) in grid.shape.positions().zip(cells) {
            match self.constraints.goal_digit.filter(|_| pos == grid.ends[1]) {
                Some(wanted) if digit != wanted => {
                    return Err(place.error(format!(
                        "{} cell must be {wanted}, not {digit}",
                        self.end_name(1)
                    )));
                }
                None if !allowed.contains(&digit) => {
                    return Err(
                        place.error(format!("a digit must be from {min} to {max}, not {digit}"))
                    );
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn check_walls(&self, grid: &Grid, cells: &[(Cell, Place)], board_place: Place) -> Read<()> {
        let walls = grid.shape.positions().zip(cells).filter(|&(pos, _)| grid.at(pos) == WALL);
        let (mut count, Interval { min, max }) = (0, self.constraints.walls);
        for (pos, (_, place)) in walls {
            if let Some(end) = self.open_end_at(grid, pos) {
                let corner =
                    self.constraints.corners.map(|corners| format!(" ({})", corners[end].name()));
                return Err(place.error(format!(
                    "{}{} must not be a {}",
                    self.end_name(end),
                    corner.unwrap_or_default(),
                    self.layout.names.wall
                )));
            }
            count += 1;
        }
        match self.constraints.walls.contains(count) {
            true => Ok(()),
            false => {
                Err(board_place
                    .error(format!("the board must have {min} to {max} walls, not {count}")))
            }
        }
    }

    /// Each cell's place among the symbols, and in the text.
    fn row(&mut self, row: usize, width: usize) -> Read<Vec<(Cell, Place)>> {
        let symbols = &self.layout.symbols;
        if self.layout.body == Body::Digits {
            return self
                .scanner
                .row(row, width, "a digit", |c| c.to_digit(10).map(|digit| digit as Cell));
        }
        let value_of = |text: &str| {
            let exact = symbols.iter().position(|symbol| symbol == text);
            exact
                .or_else(|| symbols.iter().position(|symbol| symbol.eq_ignore_ascii_case(text)))
                .map(|value| value as Cell)
        };
        // The open cell first, as statements have it.
        let mut listed: Vec<String> = symbols.iter().map(|symbol| text::quote(symbol)).collect();
        listed.swap(0, 1);
        let alphabet = listed.join(" or ");
        if symbols.iter().all(|symbol| symbol.chars().count() == 1) {
            return self
                .scanner
                .row(row, width, &alphabet, |c| value_of(c.encode_utf8(&mut [0; 4])));
        }
        let number = |symbol: &String| {
            symbol.parse::<i64>().ok().filter(|number| number.to_string() == *symbol)
        };
        let numbers: Option<Vec<i64>> = symbols.iter().map(number).collect();
        let range =
            numbers.and_then(|numbers| Some(*numbers.iter().min()?..=*numbers.iter().max()?));
        let cell = |col: usize| {
            let (place, name) = (self.scanner.place(), format!("cell {col} of row {}", row + 1));
            let text = match range.clone() {
                Some(range) => self.scanner.integer(&name, range)?.to_string(),
                None => self.scanner.token(&name)?.text.to_owned(),
            };
            let unknown =
                || place.error(format!("{name} must be {alphabet}, not {}", text::quote(&text)));
            Ok((value_of(&text).ok_or_else(unknown)?, place))
        };
        (1..=width).map(cell).collect()
    }
}

/// With a comma after each three digits.
fn grouped(number: u64) -> String {
    match number {
        ..1_000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1_000), number % 1_000),
    }
}
