//! The sweep over a board's cells, row by row from the top left, and which way to turn the board.

use super::{MAX_SIDE, MazeBoard};

/// An open cell, with all that the sweep needs to know of its surroundings.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub(super) column: usize,
    pub(super) is_end: bool,
    pub(super) right_is_open: bool,
    pub(super) below_is_open: bool,
    /// The cell to the right can be entered from above too, so the edge to it may close a cycle.
    pub(super) may_close_cycle: bool,
}

/// The open cells in sweep order.
pub(super) fn cells(board: &MazeBoard) -> impl Iterator<Item = Cell> {
    board.open.iter().map(|(row, column)| Cell {
        column,
        is_end: board.is_end((row, column)),
        right_is_open: board.is_open(row, column + 1),
        below_is_open: board.is_open(row + 1, column),
        may_close_cycle: board.is_open(row, column + 1)
            && board.is_open(row.wrapping_sub(1), column + 1),
    })
}

/// The board's eight turns and mirror images, each with an estimate of the words that its sweep
/// will meet. The cheapest comes first.
pub(super) fn orientations(board: &MazeBoard) -> Vec<(u64, MazeBoard)> {
    let mut boards = vec![board.clone()];
    for reflect in [MazeBoard::transposed, MazeBoard::flipped, MazeBoard::mirrored] {
        boards.extend(boards.iter().map(reflect).collect::<Vec<_>>());
    }
    let mut orientations: Vec<_> =
        boards.into_iter().map(|board| (estimated_words(&board), board)).collect();
    orientations.sort_by_key(|&(words, _)| words);
    orientations
}

/// The column that cuts the frontier most evenly where it is widest.
pub(super) fn middle_column(board: &MazeBoard) -> usize {
    let half_words = |middle: &usize| -> u64 {
        let edges_down = board.open.0.windows(2).map(|rows| rows[0] & rows[1]);
        edges_down
            .flat_map(|edges| [edges & ((1 << middle) - 1), edges >> (middle + 1)])
            .map(|half| 3_u64.pow(half.count_ones()))
            .sum()
    };
    (0..MAX_SIDE).min_by_key(half_words).unwrap_or(0)
}

/// A rough measure of the words met in the whole sweep. Each end already swept anchors one of
/// the frontier's crossings, and every other crossing has three possible symbols.
fn estimated_words(board: &MazeBoard) -> u64 {
    let (mut crossed_columns, mut anchors, mut words) = (0_u32, 0, 0);
    cells(board).for_each(|cell| {
        let edges = u32::from(cell.below_is_open) | u32::from(cell.right_is_open) << 1;
        crossed_columns = crossed_columns & !(0b11 << cell.column) | edges << cell.column;
        anchors += u32::from(cell.is_end);
        let crossings = crossed_columns.count_ones();
        let placements = [1, crossings, crossings * crossings.saturating_sub(1) / 2];
        let symbols = 3_u64.pow(crossings.saturating_sub(anchors));
        words += u64::from(placements[anchors as usize]) * symbols;
    });
    words
}
