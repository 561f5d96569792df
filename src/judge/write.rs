//! The one writer for every judge's layout.

use super::layout::{BoardList, Body, Field, Layout, Matrix};
use crate::board::{Grid, Pos, WALL, WallOrder};

pub(super) fn text(layout: &Layout, grids: &[Grid], order: &WallOrder) -> String {
    let mut text = String::new();
    if let BoardList::Counted = layout.boards {
        numbers([grids.len()], &mut text);
    }
    grids.iter().for_each(|grid| board(layout, grid, order, &mut text));
    if let BoardList::EndMark(mark) = &layout.boards {
        text.extend([mark, "\n"]);
    }
    text
}

fn numbers(line: impl IntoIterator<Item = usize>, text: &mut String) {
    text.extend([
        line.into_iter().map(|number| number.to_string()).collect::<Vec<_>>().join(" ").as_str(),
        "\n",
    ]);
}

fn board(layout: &Layout, grid: &Grid, order: &WallOrder, text: &mut String) {
    let from_one = |(row, col): Pos| [row + 1, col + 1];
    let walls = || grid.shape.positions().filter(|&pos| grid.at(pos) == WALL);
    let value = |field: &Field| match field {
        Field::Side | Field::Rows => grid.shape.rows,
        Field::Cols => grid.shape.cols,
        Field::K => grid.k,
        Field::Walls => walls().count(),
    };
    numbers(layout.header.iter().map(value), text);
    if layout.lists_ends {
        numbers(grid.ends.into_iter().flat_map(from_one), text);
    }
    match &layout.body {
        Body::Matrix(matrix) if matrix.symbols.iter().all(|symbol| symbol.len() == 1) => {
            bytes(grid, matrix, text)
        }
        Body::Matrix(matrix) => symbols(grid, matrix, text),
        Body::WallList => order
            .arranged(&walls().collect::<Vec<_>>())
            .into_iter()
            .for_each(|wall| numbers(from_one(wall), text)),
    }
}

/// Large boards mostly have a byte for each cell, and are then written a line at a time.
fn bytes(grid: &Grid, matrix: &Matrix, text: &mut String) {
    let symbols: Vec<u8> = matrix.symbols.iter().flat_map(|symbol| symbol.bytes()).collect();
    let step = 1 + usize::from(matrix.separator.is_some());
    let mut line =
        vec![matrix.separator.unwrap_or_default() as u8; (grid.shape.cols - 1) * step + 1];
    text.reserve(grid.shape.rows * (line.len() + 1));
    for (row, cells) in grid.rows().enumerate() {
        line.iter_mut()
            .step_by(step)
            .zip(cells)
            .for_each(|(byte, &cell)| *byte = symbols[cell as usize]);
        for (mark, end) in
            matrix.marks().into_iter().flatten().zip(grid.ends).filter(|(_, end)| end.0 == row)
        {
            line[end.1 * step] = mark.as_bytes()[0];
        }
        text.extend([str::from_utf8(&line).expect("one byte of text is ASCII"), "\n"]);
    }
}

fn symbols(grid: &Grid, matrix: &Matrix, text: &mut String) {
    for pos in grid.shape.positions() {
        let mark = matrix
            .marks()
            .and_then(|marks| Some(&marks[grid.ends.iter().position(|&end| end == pos)?]));
        text.push_str(mark.unwrap_or(&matrix.symbols[grid.at(pos) as usize]));
        text.extend(if pos.1 + 1 < grid.shape.cols { matrix.separator } else { Some('\n') });
    }
}
