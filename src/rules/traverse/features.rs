//! What a jump board is like: which cells its paths use, and how they fork and join.

use super::landings;
use crate::board::{Grid, Pos};
use crate::rules::{Features, one_way};

pub(super) fn add_structure(board: &Grid, features: &mut Features) {
    let (shape, cells) = (board.shape, board.cells.len());
    let index = |(row, col): Pos| row * board.shape.rows + col;
    let live = one_way::live_cells(board, |pos| landings(board, pos));

    // For each cell that the start reaches: the jumps into it, and the cells of the longest way there.
    let (mut sources, mut depth) = (vec![0_usize; cells], vec![0_usize; cells]);
    depth[0] = 1;
    let (mut reached, mut on_paths, mut forks, mut digits) = (0, 0, 0, 0_u16);
    for pos in shape.positions() {
        let here = depth[index(pos)];
        if here == 0 || pos == board.ends[1] {
            continue;
        }
        for to in landings(board, pos).map(index) {
            sources[to] += 1;
            depth[to] = depth[to].max(here + 1);
        }
        let ways_on = landings(board, pos).filter(|&to| live.is_open(to)).count();
        reached += 1;
        on_paths += usize::from(ways_on > 0);
        forks += usize::from(ways_on > 1);
        digits |= u16::from(ways_on > 0) << board.at(pos);
    }

    let most_sources = sources.iter().copied().max().unwrap_or(0);
    let zero_rows = board.rows().filter(|row| row.iter().all(|&digit| digit == 0)).count();
    let (dead_ends, longest, into_target) =
        (reached - on_paths, depth[cells - 1], sources[cells - 1]);
    for size in [on_paths, dead_ends, forks, longest, most_sources, into_target, zero_rows] {
        features.add_size(size);
    }
    features.add_trait(digits.count_ones() as usize);
    features.add_trait(digits.trailing_zeros() as usize);
    features.add_trait(digits.leading_zeros() as usize);
    features.add_trait(board.at((0, 0)) as usize);
    features.add_detail((digits, shape));
    features.add_detail((on_paths, forks, most_sources, shape));
    features.add_pattern(board);
}
