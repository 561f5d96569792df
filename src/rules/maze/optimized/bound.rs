//! A lower bound on a network's routes, which is quick and settles most open boards at once.
//!
//! The routes that only go forward in some order of the junctions are easy to count, and any order
//! that starts at the entry gives a true bound. An st-ordering gives a high one, because in it every
//! link lies on such a route. This is Tarjan's construction (1986): take the junctions in depth-first
//! order, and put each next to its parent, on the side where its earliest ancestor link leads.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::network::{ENTRY, EXIT, Network};

/// A search through fewer junctions is over as soon as a bound would be.
const FEWEST_JUNCTIONS: usize = 16;

/// Bounds from several depth-first searches, and from more on a larger network. One search alone
/// can fold the order back on itself, and leave few forward routes on a wide-open board.
pub(super) fn bounds(network: &Network) -> impl Iterator<Item = u32> {
    let junctions = network.links.len();
    let searches = if junctions < FEWEST_JUNCTIONS { 0 } else { 1 + junctions / 32 };
    (0..searches).map(|twist| forward_routes(network, twist))
}

fn forward_routes(network: &Network, twist: usize) -> u32 {
    let mut routes = vec![0_u32; network.links.len()];
    routes[ENTRY] = 1;
    for junction in st_order(network, twist) {
        // The junctions later in the order still hold 0.
        let arriving =
            network.links[junction].iter().map(|link| routes[link.to].saturating_mul(link.routes));
        routes[junction] = arriving.fold(routes[junction], u32::saturating_add);
    }
    routes[EXIT]
}

#[derive(Clone, Copy)]
struct Visit {
    junction: usize,
    /// Indices of other visits.
    parent: usize,
    earliest: usize,
}

fn st_order(network: &Network, twist: usize) -> Vec<usize> {
    let mut visit_of = vec![None; network.links.len()];
    visit_of[ENTRY] = Some(0);
    let mut visits = vec![Visit { junction: ENTRY, parent: 0, earliest: 0 }];
    explore(network, twist, EXIT, 0, &mut visits, &mut visit_of);

    let mut order = vec![ENTRY, EXIT];
    // Whether a visit stands before its latest child in the order.
    let mut leads = vec![true; visits.len()];
    for visit in &visits[2..] {
        let goes_first = leads[visit.earliest];
        let parent_place =
            order.iter().position(|&junction| junction == visits[visit.parent].junction);
        order.insert(parent_place.unwrap_or(0) + usize::from(!goes_first), visit.junction);
        leads[visit.parent] = !goes_first;
    }
    order
}

/// Returns the earliest visit that the junction, or one below it in the search, is linked to.
fn explore(
    network: &Network,
    twist: usize,
    junction: usize,
    parent: usize,
    visits: &mut Vec<Visit>,
    visit_of: &mut [Option<usize>],
) -> usize {
    let index = visits.len();
    visit_of[junction] = Some(index);
    visits.push(Visit { junction, parent, earliest: index });
    let links = &network.links[junction];
    let first = FxBuildHasher.hash_one((twist, junction)) as usize % links.len();
    for link in links[first..].iter().chain(&links[..first]) {
        let reached = visit_of[link.to]
            .unwrap_or_else(|| explore(network, twist, link.to, index, visits, visit_of));
        visits[index].earliest = visits[index].earliest.min(reached);
    }
    visits[index].earliest
}
