//! Shrink steps for fields. Each changes K with the cells, because most other K have no path.

use super::bit;
use crate::board::geometry::skipping;
use crate::board::{Pos, Shape};
use crate::rules::BarnBoard;

#[derive(Clone, Copy)]
pub(crate) struct Edit {
    change: Change,
    k: usize,
}

#[derive(Clone, Copy)]
enum Change {
    Remove { row: Option<usize>, col: Option<usize> },
    FellAllTrees,
    Fell(Pos),
    OnlyK,
}

pub(super) fn edits(board: &BarnBoard) -> Vec<Edit> {
    let Shape { rows, cols } = board.shape;
    let k = board.k;
    // Without a line, a path loses the one cell with which it crossed, or all that it had there.
    let removal = |row: Option<usize>, col: Option<usize>, length: usize| {
        (k.saturating_sub(length)..=k).map(move |k| Edit { change: Change::Remove { row, col }, k })
    };
    let mut edits: Vec<Edit> = (0..rows).flat_map(|row| removal(Some(row), None, cols)).collect();
    edits.extend((0..cols).flat_map(|col| removal(None, Some(col), rows)));
    let trees = board.plots().filter(|&pos| !board.has_open(pos));
    for change in [Change::FellAllTrees].into_iter().chain(trees.map(Change::Fell)) {
        edits.extend([k, k + 1, k + 2, k.saturating_sub(2)].map(|k| Edit { change, k }));
    }
    edits.extend((1..k).map(|k| Edit { change: Change::OnlyK, k }));
    edits
}

pub(super) fn apply(board: &BarnBoard, Edit { change, k }: Edit) -> Option<BarnBoard> {
    match change {
        Change::Remove { row: cut_row, col: cut_col } => {
            let rows = board.rows() - usize::from(cut_row.is_some());
            let shape = Shape { rows, cols: board.cols() - usize::from(cut_col.is_some()) };
            let is_open =
                |(row, col): Pos| board.is_open(skipping(cut_row, row), skipping(cut_col, col));
            (shape.cells() > 0).then(|| BarnBoard::from_fn(shape, k, is_open))
        }
        Change::FellAllTrees => Some(BarnBoard::from_fn(board.shape, k, |_| true)),
        Change::Fell(tree) => Some(BarnBoard { open: board.open | bit(tree), k, ..*board }),
        Change::OnlyK => Some(board.with_k(k)),
    }
}
