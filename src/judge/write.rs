//! The one writer for every judge's layout.

use super::layout::{BoardList, Body, Field, Layout};
use super::queries;
use crate::board::{Grid, Pos, WALL, WallOrder};

pub(super) fn text(layout: &Layout, grids: &[Grid], order: &WallOrder) -> String {
    let mut text = String::new();
    if layout.boards == BoardList::Counted {
        numbers([grids.len()], &mut text);
    }
    grids.iter().for_each(|grid| board(layout, grid, order, &mut text));
    if layout.boards == BoardList::EndMark {
        text.extend([&layout.end_mark, "\n"]);
    }
    text
}

fn numbers(line: impl IntoIterator<Item = usize>, text: &mut String) {
    let words: Vec<String> = line.into_iter().map(|number| number.to_string()).collect();
    text.extend([&words.join(" "), "\n"]);
}

fn board(layout: &Layout, grid: &Grid, order: &WallOrder, text: &mut String) {
    let from_one = |(row, col): Pos| [row + 1, col + 1];
    let value = |field: &Field| match field {
        Field::Side | Field::Rows => grid.shape.rows,
        Field::Cols => grid.shape.cols,
        Field::K => grid.k,
        Field::Walls => grid.walls(),
    };
    numbers(layout.header.iter().map(value), text);
    if layout.listed_ends > 0 {
        numbers(grid.ends.into_iter().take(layout.listed_ends).flat_map(from_one), text);
    }
    if layout.lists_walls() {
        let walls: Vec<Pos> = grid.shape.positions().filter(|&pos| grid.at(pos) == WALL).collect();
        order.arranged(&walls).into_iter().for_each(|wall| numbers(from_one(wall), text));
    } else if let Some(separator) = layout.separator.filter(|_| !grid.queries.is_empty()) {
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
