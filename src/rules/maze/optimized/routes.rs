//! Counts the routes through a network.
//!
//! The routes on from a junction depend only on the region that it can still reach, not on how the
//! search got there. Many routes leave the same region behind, so each is counted once. Far more
//! do once the dead ends are cut off it.

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::network::{ENTRY, EXIT, Network};

/// The number of routes, or some number over `limit` if there are more than that.
pub(super) fn count(network: &Network, limit: u32) -> u32 {
    match network.links.len().div_ceil(64) {
        1 => Search::<1>::run(network, limit),
        // Enough for the 400 cells of the largest maze.
        _ => Search::<7>::run(network, limit),
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Junctions<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Junctions<WORDS> {
    const NONE: Self = Self([0; WORDS]);

    fn of(junctions: impl Iterator<Item = usize>) -> Self {
        junctions.fold(Self::NONE, Self::toggled)
    }

    fn toggled(mut self, junction: usize) -> Self {
        self.0[junction / 64] ^= 1 << (junction % 64);
        self
    }

    fn contains(self, junction: usize) -> bool {
        self.0[junction / 64] >> (junction % 64) & 1 == 1
    }

    fn has_several(self) -> bool {
        self.0.iter().any(|word| word & word.wrapping_sub(1) != 0)
            || self.0.iter().filter(|&&word| word != 0).count() > 1
    }

    fn and(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }

    fn or(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }

    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| combine(self.0[word], other.0[word])))
    }

    fn for_each(self, mut visit: impl FnMut(usize)) {
        for (word, mut bits) in self.0.into_iter().enumerate() {
            while bits != 0 {
                visit(word * 64 + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
    }
}

struct Search<'a, const WORDS: usize> {
    network: &'a Network,
    limit: u32,
    neighbours: Vec<Junctions<WORDS>>,
    memo: FxHashMap<(usize, Junctions<WORDS>), u32>,
}

impl<'a, const WORDS: usize> Search<'a, WORDS> {
    fn run(network: &'a Network, limit: u32) -> u32 {
        let neighbours =
            network.links.iter().map(|links| Junctions::of(links.iter().map(|link| link.to)));
        let mut search = Self {
            network,
            limit,
            neighbours: neighbours.collect(),
            memo: FxHashMap::with_capacity_and_hasher(network.links.len().pow(2), FxBuildHasher),
        };
        search.routes_from(
            ENTRY,
            Junctions::of((0..network.links.len()).filter(|&junction| junction != EXIT)),
        )
    }

    /// `region` is connected, and holds `junction` but never the exit.
    fn routes_from(&mut self, junction: usize, region: Junctions<WORDS>) -> u32 {
        if let Some(&routes) = self.memo.get(&(junction, region)) {
            return routes;
        }
        let rest = region.toggled(junction);
        let (ways_on, by_exit) = (rest.and(self.neighbours[junction]), self.neighbours[EXIT]);
        let mut part = Junctions::NONE;
        let mut routes: u32 = 0;
        for link in &self.network.links[junction] {
            let onward = if link.to == EXIT {
                1
            } else if rest.contains(link.to) {
                if !part.contains(link.to) {
                    part = self.connected_part(link.to, rest, ways_on);
                }
                if part.and(by_exit) == Junctions::NONE {
                    continue;
                }
                let ends = by_exit.or(Junctions::NONE.toggled(link.to));
                self.routes_from(link.to, self.without_dead_ends(part, ways_on, ends))
            } else {
                0
            };
            routes = routes.saturating_add(onward.saturating_mul(link.routes));
            if routes > self.limit {
                break;
            }
        }
        self.memo.insert((junction, region), routes);
        routes
    }

    /// The part of `region` that holds `from`. Each of its parts holds one of the `ways_on`.
    fn connected_part(
        &self,
        from: usize,
        region: Junctions<WORDS>,
        ways_on: Junctions<WORDS>,
    ) -> Junctions<WORDS> {
        let mut edge = Junctions::NONE.toggled(from);
        let mut unreached = region;
        while edge != Junctions::NONE {
            unreached = unreached.without(edge);
            if unreached.and(ways_on) == Junctions::NONE {
                return region;
            }
            let mut beside = Junctions::NONE;
            edge.for_each(|junction| beside = beside.or(self.neighbours[junction]));
            edge = beside.and(unreached);
        }
        region.without(unreached)
    }

    /// Drops each of the `suspects` that a route could enter but not leave, and then its neighbours
    /// likewise. A route may start or stop at the `ends`, so they stay.
    fn without_dead_ends(
        &self,
        mut region: Junctions<WORDS>,
        mut suspects: Junctions<WORDS>,
        ends: Junctions<WORDS>,
    ) -> Junctions<WORDS> {
        while suspects != Junctions::NONE {
            let round = std::mem::replace(&mut suspects, Junctions::NONE);
            round.and(region).without(ends).for_each(|junction| {
                let ways = self.neighbours[junction].and(region);
                if !ways.has_several() {
                    region = region.toggled(junction);
                    suspects = suspects.or(ways);
                }
            });
        }
        region
    }
}
