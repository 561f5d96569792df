//! Shrink steps for jump boards.

use crate::board::Pos;
use crate::board::geometry::{Tile, skipping};
use crate::rules::{Board, JumpBoard};

#[derive(Clone, Copy)]
pub(crate) enum Edit {
    /// Keeps a smaller square.
    Crop {
        corner: Pos,
        size: usize,
    },
    /// Removes a row and a column, and may shorten the jumps that passed over them.
    Remove {
        row: usize,
        col: usize,
        shorten: bool,
    },
    /// Lowers every digit in a tile to at most `digit`.
    Cap {
        tile: Tile,
        digit: u8,
    },
    Decrement(Pos),
}

pub(super) fn edits(board: &JumpBoard) -> Vec<Edit> {
    let (size, shape) = (board.size, board.shape());
    let mut edits = Vec::new();
    for kept in 1..size {
        let cut = size - kept;
        edits.extend([(0, 0), (cut, cut)].map(|corner| Edit::Crop { corner, size: kept }));
    }
    for line in (0..size).filter(|_| size > 1) {
        for (row, col) in [(line, line), (line, size - 1 - line), (line, 0), (0, line)] {
            edits.extend([true, false].map(|shorten| Edit::Remove { row, col, shorten }));
        }
    }
    edits.extend(shape.tiles().flat_map(|tile| [0, 1].map(|digit| Edit::Cap { tile, digit })));
    edits.extend(shape.positions().filter(|&pos| board.at(pos) > 2).map(Edit::Decrement));
    edits
}

pub(super) fn apply(board: &JumpBoard, edit: Edit) -> JumpBoard {
    match edit {
        Edit::Crop { corner: (top, left), size } => {
            JumpBoard::from_fn(size, |(row, col)| board.digit(top + row, left + col))
        }
        Edit::Remove { row: cut_row, col: cut_col, shorten } => {
            JumpBoard::from_fn(board.size - 1, |(row, col)| {
                let (row, col) = (skipping(Some(cut_row), row), skipping(Some(cut_col), col));
                let digit = board.digit(row, col);
                let passes =
                    |from: usize, cut: usize| from < cut && cut <= from + usize::from(digit);
                digit
                    - u8::from(
                        shorten && digit > 1 && (passes(row, cut_row) || passes(col, cut_col)),
                    )
            })
        }
        Edit::Cap { tile, digit } => JumpBoard::from_fn(board.size, |pos| {
            board.at(pos).min(if tile.contains(pos) { digit } else { 9 })
        }),
        Edit::Decrement(pos) => board.clone().with(pos, board.at(pos) - 1),
    }
}
