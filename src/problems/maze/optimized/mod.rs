//! The optimized maze solver: reduce first, then search what is left.
//!
//! [`blocks`] drops the dead ends and splits the maze into independent blocks, [`network`] folds
//! each block's corridors and parallel routes into weighted links, and [`routes`] counts the
//! routes through the few junctions that remain. Where many remain, [`bound`] usually shows at
//! once that the routes are too many.

mod bound;
mod network;
mod routes;

use super::{MazeBoard, blocks};
use network::Network;

/// The number of paths, or `limit + 1` if there are more than `limit`.
pub(super) fn count_up_to(board: &MazeBoard, limit: u32) -> u32 {
    let Some(chain) = blocks::chain(board) else { return 0 };
    let mut paths: u32 = 1;
    for block in &chain {
        let network = Network::of(block);
        if bound::forward_routes(&network).saturating_mul(paths) > limit {
            return limit + 1;
        }
        paths = paths.saturating_mul(routes::count(&network, limit / paths));
    }
    paths.min(limit + 1)
}
