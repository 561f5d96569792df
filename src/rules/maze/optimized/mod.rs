//! The optimized maze solver: reduce first, then search what is left.
//!
//! [`blocks`] drops the dead ends and splits the maze into independent blocks, [`network`] folds
//! each block's corridors and parallel routes into weighted links, and [`routes`] counts the
//! routes through the few junctions that remain. Where many remain, [`bound`] usually shows at
//! once that the routes are too many.

mod bound;
mod network;
mod routes;

use network::{ENTRY, Network};

use super::blocks;
use crate::rules::MazeBoard;

/// The number of paths, or `limit + 1` if there are more than `limit`.
pub(super) fn count_up_to(board: &MazeBoard, limit: u32) -> u32 {
    let Some(chain) = blocks::chain(board) else { return 0 };
    let mut paths: u32 = 1;
    for block in &chain {
        paths = paths.saturating_mul(routes_through(&Network::of(block), limit / paths));
    }
    paths.min(limit + 1)
}

/// The number of routes, or some number over `limit` if there are more than that.
fn routes_through(network: &Network, limit: u32) -> u32 {
    // Most blocks fold into one link between their ends.
    if let [_, _] = network.links[..] {
        return network.links[ENTRY][0].routes;
    }
    bound::bounds(network)
        .find(|&at_least| at_least > limit)
        .unwrap_or_else(|| routes::count(network, limit))
}
