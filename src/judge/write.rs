//! The one writer for every judge's layout.

use super::layout::{BoardList, Body, Field, Layout};
use super::queries;
use crate::board::{Grid, Pos, WALL, WallOrder};

pub(super) fn text(layout: &Layout, grids: &[Grid], order: &WallOrder) -> String {
    let mut text = String::new();
    if layout.boards == BoardList::Counted {
        numbers([grids.len()], &mut text);
    }
    let walls =
        if layout.lists_walls() { order.arranged(&listed_walls(grids)) } else { Vec::new() };
    let mut walls = walls.into_iter().peekable();
    for (index, grid) in grids.iter().enumerate() {
        header(layout, grid, &mut text);
        while let Some((_, wall)) = walls.next_if(|&(board, _)| board == index) {
            numbers(position(layout, wall), &mut text);
        }
        if !layout.lists_walls() {
            rows(layout, grid, &mut text);
        }
    }
    if layout.boards == BoardList::EndMark {
        text.extend([&layout.end_mark, "\n"]);
    }
    text
}

fn numbers(line: impl IntoIterator<Item = usize>, text: &mut String) {
    let words: Vec<String> = line.into_iter().map(|number| number.to_string()).collect();
    text.extend([&words.join(" "), "\n"]);
}

/// Each wall with the number of its board, in reading order.
pub(super) fn listed_walls(grids: &[Grid]) -> Vec<(usize, Pos)> {
    let of_board = |(index, grid): (usize, &Grid)| {
        grid.shape
            .positions()
            .filter(|&pos| grid.at(pos) == WALL)
            .map(|pos| (index, pos))
            .collect::<Vec<_>>()
    };
    grids.iter().enumerate().flat_map(of_board).collect()
}

fn position(Layout { positions, .. }: &Layout, (row, col): Pos) -> [usize; 2] {
    positions.in_order([row, col]).map(|index| index + positions.from)
}

fn header(layout: &Layout, grid: &Grid, text: &mut String) {
    let values = |field: &Field| match field {
        Field::Side | Field::Rows => vec![grid.shape.rows],
        Field::Cols => vec![grid.shape.cols],
        Field::K => vec![grid.k],
        Field::Walls => vec![grid.walls()],
        Field::Start => position(layout, grid.ends[0]).into(),
        Field::Goal => position(layout, grid.ends[1]).into(),
        Field::Newline => Vec::new(),
    };
    for line in layout.header.split(|&field| field == Field::Newline) {
        numbers(line.iter().flat_map(values), text);
    }
}

fn rows(layout: &Layout, grid: &Grid, text: &mut String) {
    if let Some(separator) = layout.separator.filter(|_| !grid.queries.is_empty()) {
        queries::write(grid, separator, text);
    } else if layout.body != Body::Numbers
        && layout.symbols.iter().chain(&layout.marks).all(|symbol| symbol.len() == 1)
    {
        rows_of_bytes(layout, grid, text);
    } else {
        rows_of_symbols(layout, grid, text);
    }
}

/// The fast path for one byte a cell, which most large boards have. It fills a line in place.
fn rows_of_bytes(layout: &Layout, grid: &Grid, text: &mut String) {
    let symbols = layout.symbols.concat().into_bytes();
    let step = 1 + usize::from(layout.separator.is_some());
    let mut line =
        vec![layout.separator.unwrap_or_default() as u8; (grid.shape.cols - 1) * step + 1];
    text.reserve(grid.shape.rows * (line.len() + 1));
    for (row, cells) in grid.rows().enumerate() {
        let bytes = line.iter_mut().step_by(step);
        bytes.zip(cells).for_each(|(byte, &cell)| *byte = symbols[cell as usize]);
        let marks = layout.marks.iter().zip(grid.ends);
        for (mark, (_, col)) in marks.filter(|(_, end)| end.0 == row) {
            line[col * step] = mark.as_bytes()[0];
        }
        text.extend([str::from_utf8(&line).expect("one byte of text is ASCII"), "\n"]);
    }
}

fn rows_of_symbols(layout: &Layout, grid: &Grid, text: &mut String) {
    for pos in grid.shape.positions() {
        text.push_str(&layout.cell_text(grid, pos));
        text.extend(if pos.1 + 1 < grid.shape.cols { layout.separator } else { Some('\n') });
    }
}
