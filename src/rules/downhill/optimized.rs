//! The optimized downhill solver: one pass in topological order, as in Kahn's algorithm. A cell hands
//! its count on once all its higher neighbours have handed theirs to it.

use num_bigint::BigUint;

use crate::board::{Count, Grid};

pub(super) fn count(board: &Grid) -> Count {
    // A saturated count that never reaches the goal does no harm.
    match saturating_count(board) {
        u128::MAX => Count(one_pass(board, BigUint::ONE, |ways, more| *ways += more)),
        paths => Count(paths.into()),
    }
}

pub(super) fn saturating_count(board: &Grid) -> u128 {
    one_pass(board, 1, |ways: &mut u128, more| *ways = ways.saturating_add(*more))
}

/// The count's remainder, but from 1 to the modulus, so that 0 still means no path.
pub(super) fn count_modulo(board: &Grid, modulus: u64) -> u64 {
    one_pass(board, 1, |ways: &mut u64, more| {
        *ways += more;
        if *ways > modulus {
            *ways -= modulus;
        }
    })
}

fn one_pass<N: Clone + Default>(board: &Grid, one: N, add: impl Fn(&mut N, &N)) -> N {
    let (heights, cols) = (&board.cells, board.shape.cols);
    // A side that is off the board is the cell itself, which is neither higher nor lower.
    let sides = |cell: usize| {
        let col = cell % cols;
        let below = if cell + cols < heights.len() { cell + cols } else { cell };
        let above = cell.checked_sub(cols).unwrap_or(cell);
        [cell + usize::from(col + 1 < cols), below, cell - usize::from(col > 0), above]
    };
    let higher = |cell: usize| sides(cell).map(|side| u8::from(heights[side] > heights[cell]));
    let mut awaited: Vec<u8> = (0..heights.len()).map(|cell| higher(cell).iter().sum()).collect();
    let mut ready: Vec<usize> = (0..heights.len()).filter(|&cell| awaited[cell] == 0).collect();
    let mut ways = vec![N::default(); heights.len()];
    ways[0] = one;
    while let Some(cell) = ready.pop().filter(|&cell| cell + 1 < heights.len()) {
        let here = std::mem::take(&mut ways[cell]);
        for side in sides(cell).into_iter().filter(|&side| heights[side] < heights[cell]) {
            add(&mut ways[side], &here);
            awaited[side] -= 1;
            ready.extend((awaited[side] == 0).then_some(side));
        }
    }
    ways.pop().unwrap_or_default()
}
