//! The optimized maze solver: reduce first, then search what is left.
//!
//! [`blocks`] drops the dead ends and splits the maze into independent blocks, [`network`] folds
//! each block's corridors and parallel routes into weighted links, and [`routes`] counts the
//! routes through the few junctions that remain.

mod network;
mod routes;

use super::{MazeBoard, blocks};
use network::Network;

/// The number of paths, or `limit + 1` if there are more than `limit`.
pub(super) fn count_up_to(board: &MazeBoard, limit: u32) -> u32 {
    let Some(chain) = blocks::chain(board) else { return 0 };
    let mut paths: u32 = 1;
    for block in &chain {
        paths = paths.saturating_mul(routes::count(&Network::of(block), limit / paths));
    }
    paths.min(limit + 1)
}
