//! The optimized barn solver: bitboards, pruning and a table of solved positions.
//!
//! A position is the walker's cell and the free cells that could still be on a path. Pruning the
//! others makes many walks meet in one position, which is then solved once, for all lengths.

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{STRIDE, bit};
use crate::rules::BarnBoard;

/// Path counts packed side by side, by the number of steps away from the barn (left or down).
/// Each such step makes a path two cells longer. There are at most 8, and 14 bits hold all
/// 8,512 paths of the open field.
type ByDetours = u128;
const COUNT_BITS: usize = 14;

pub(super) fn count(board: &BarnBoard) -> u32 {
    // Most K are ruled out by their size or their parity alone.
    if !lengths(board).any(|k| k == board.k) {
        return 0;
    }
    counts_by_length(board).find(|&(k, _)| k == board.k).map_or(0, |(_, paths)| paths)
}

/// The K that could have paths on a field with this many open cells.
fn lengths(board: &BarnBoard) -> impl Iterator<Item = usize> {
    (board.shortest_k()..=board.open_cells()).step_by(2)
}

/// Each of [`lengths`], with its number of paths.
pub(super) fn counts_by_length(board: &BarnBoard) -> impl Iterator<Item = (usize, u32)> {
    let solved = FxHashMap::with_capacity_and_hasher(board.open_cells().pow(2), FxBuildHasher);
    let counts =
        Search { barn: bit(board.barn()), solved }.paths_from(bit(board.start()), board.open);
    let unpack =
        move |detours: usize| (counts >> (detours * COUNT_BITS)) as u32 % (1 << COUNT_BITS);
    lengths(board).zip((0..).map(unpack))
}

/// The cells right of, above, left of and below any of `cells`.
fn shifts(cells: u32) -> [u32; 4] {
    [cells << 1, cells >> STRIDE, cells >> 1, cells << STRIDE]
}

struct Search {
    barn: u32,
    solved: FxHashMap<(u32, u32), ByDetours>,
}

impl Search {
    /// `free` includes `at`.
    fn paths_from(&mut self, at: u32, free: u32) -> ByDetours {
        if at == self.barn {
            return 1;
        }
        let live = self.live_cells(at, free);
        if live == 0 {
            return 0;
        }
        if let Some(&paths) = self.solved.get(&(at, live)) {
            return paths;
        }
        let mut paths = 0;
        for (next, detour) in shifts(at).into_iter().zip([0, 0, COUNT_BITS, COUNT_BITS]) {
            if next & live != 0 {
                paths += self.paths_from(next, live) << detour;
            }
        }
        self.solved.insert((at, live), paths);
        paths
    }

    /// The cells after `at` that lead to the barn and are no dead end.
    fn live_cells(&self, at: u32, free: u32) -> u32 {
        let (free, mut live) = (free & !at, self.barn);
        loop {
            let [right, up, left, down] = shifts(live);
            let grown = (live | right | up | left | down) & free;
            if grown == live {
                break;
            }
            live = grown;
        }
        loop {
            let [right, up, left, down] = shifts(live | at);
            let two_sides = (right & left) | (up & down) | ((right | left) & (up | down));
            let kept = live & (two_sides | self.barn);
            if kept == live {
                return live;
            }
            live = kept;
        }
    }
}
