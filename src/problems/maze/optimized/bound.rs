//! A lower bound on a network's routes, which is quick and settles most open boards at once.
//!
//! The routes that only go forward in some order of the junctions are easy to count, and any order
//! gives a true bound. An st-ordering gives a high one, because in it every link lies on such a
//! route. This is Tarjan's construction (1986): take the junctions in depth-first order, and put
//! each next to its parent, on the side where its earliest ancestor link leads.

use super::network::{ENTRY, EXIT, Network};

pub(super) fn forward_routes(network: &Network) -> u32 {
    let mut routes = vec![0_u32; network.links.len()];
    routes[ENTRY] = 1;
    for junction in st_order(network) {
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

fn st_order(network: &Network) -> Vec<usize> {
    let mut visit_of = vec![None; network.links.len()];
    visit_of[ENTRY] = Some(0);
    let mut visits = vec![Visit { junction: ENTRY, parent: 0, earliest: 0 }];
    explore(network, EXIT, 0, &mut visits, &mut visit_of);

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
    junction: usize,
    parent: usize,
    visits: &mut Vec<Visit>,
    visit_of: &mut [Option<usize>],
) -> usize {
    let index = visits.len();
    visit_of[junction] = Some(index);
    visits.push(Visit { junction, parent, earliest: index });
    for link in &network.links[junction] {
        let reached =
            visit_of[link.to].unwrap_or_else(|| explore(network, link.to, index, visits, visit_of));
        visits[index].earliest = visits[index].earliest.min(reached);
    }
    visits[index].earliest
}
