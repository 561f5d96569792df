//! Exact counts of simple paths by a frontier dynamic program.
//!
//! The board is swept cell by cell, deciding which edges the path uses. What has been drawn so
//! far is a set of strands, and all that matters for the rest of the sweep is where they cross the
//! frontier and which crossings belong together. That is a [`word::Word`]; the program keeps, for
//! each word, the number of drawings that have it.
//!
//! Two engines share the words and the rule that advances them. [`sparse`] keeps a hash map and
//! needs no set-up, so it goes first. When the words become too many it gives way to [`dense`],
//! which keeps the counts in flat matrices and knows how much memory it needs before it counts.

mod dense;
mod layer;
mod memory;
mod plan;
mod sparse;
mod sweep;
#[cfg(test)]
mod tests;
mod word;

use num_bigint::BigUint;

use super::{MAX_SIDE, MazeBoard, MemoryLimitError};

type Result<T, E = MemoryLimitError> = std::result::Result<T, E>;

/// Estimates are rough, so a board may fit in an orientation that looked a little more costly. Each
/// further try delays a refusal.
const ORIENTATIONS_TRIED: usize = 3;

/// Counts the paths of a board whose ends are two different open cells.
///
/// At most `memory_limit` bytes are allocated at any time. `progress` is told the finished share of
/// the work, from 0 to 1.
pub(super) fn count_paths(
    board: &MazeBoard,
    memory_limit: u64,
    progress: &mut dyn FnMut(f64),
) -> Result<BigUint> {
    let orientations = sweep::orientations(board);
    let (_, cheapest) = &orientations[0];
    if let Some(paths) = sparse::count_paths(cheapest, memory_limit) {
        progress(1.0);
        return Ok(paths.into());
    }

    // Equal estimates mark a symmetry of the board, which would only be refused again.
    let distinct = orientations.chunk_by(|a, b| a.0 == b.0).map(|run| &run[0].1);
    let mut needed = u64::MAX;
    for board in distinct.take(ORIENTATIONS_TRIED) {
        match dense::count_paths(board, memory_limit, progress) {
            Ok(paths) => return Ok(paths),
            Err(refusal) => needed = needed.min(refusal.needed),
        }
    }
    Err(MemoryLimitError { needed, limit: memory_limit })
}
