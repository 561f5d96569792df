//! The naive pathfinders: improve every cell until nothing changes, or else Dijkstra's algorithm.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::PathTerms;
use crate::board::{Grid, Pos};
use crate::rules::Algorithm;

/// For each cell, the cost of the cheapest known way to it and the cell before it on that way.
struct Ways<'a> {
    map: &'a Grid,
    terms: &'a PathTerms,
    best: Vec<(f64, Pos)>,
}

/// A cheapest path between the map's ends.
pub(super) fn path(map: &Grid, terms: &PathTerms, by: Algorithm) -> Option<Vec<Pos>> {
    /// In visits to a cell. That is 40 rounds on a 50×50 map, and 10 on a 7×7 one.
    const FULL_AND_QUICK_FUEL: [usize; 2] = [100_000, 500];
    let mut ways = Ways::new(map, terms);
    if !ways.improve_in_rounds(FULL_AND_QUICK_FUEL[usize::from(by == Algorithm::QuickReference)]) {
        ways = Ways::new(map, terms);
        ways.improve_nearest_first();
    }
    let [start, goal] = map.ends;
    let back = std::iter::successors(Some(goal), |&pos| (pos != start).then(|| ways.to(pos).1));
    ways.to(goal).0.is_finite().then(|| back.collect::<Vec<Pos>>().into_iter().rev().collect())
}

impl<'a> Ways<'a> {
    fn new(map: &'a Grid, terms: &'a PathTerms) -> Self {
        let start = map.ends[0];
        let cost = |pos: Pos| if pos == start && map.is_open(start) { 0.0 } else { f64::INFINITY };
        Self { map, terms, best: map.shape.positions().map(|pos| (cost(pos), pos)).collect() }
    }

    fn to(&self, (row, col): Pos) -> (f64, Pos) {
        self.best[row * self.map.shape.cols + col]
    }

    /// Tries each step from a cell, and shows `on_cheaper` each cell that it reaches more cheaply.
    fn step_from(&mut self, from: Pos, mut on_cheaper: impl FnMut(f64, Pos)) {
        for row in from.0.saturating_sub(1)..=from.0 + 1 {
            for col in from.1.saturating_sub(1)..=from.1 + 1 {
                let Ok(step) = self.terms.step_cost(self.map, from, (row, col)) else { continue };
                let cost = self.to(from).0 + step;
                if cost < self.to((row, col)).0 {
                    self.best[row * self.map.shape.cols + col] = (cost, from);
                    on_cheaper(cost, (row, col));
                }
            }
        }
    }

    /// Bellman and Ford's algorithm. False if the fuel runs out first.
    fn improve_in_rounds(&mut self, fuel: usize) -> bool {
        (0..fuel / self.map.shape.cells()).any(|_| {
            let mut is_settled = true;
            self.map
                .shape
                .positions()
                .for_each(|pos| self.step_from(pos, |_, _| is_settled = false));
            is_settled
        })
    }

    fn improve_nearest_first(&mut self) {
        // The bits of costs that are not negative sort as the costs do.
        let mut queue = BinaryHeap::from([Reverse((0.0_f64.to_bits(), self.map.ends[0]))]);
        while let Some(Reverse((cost, pos))) =
            queue.pop().filter(|&Reverse((_, pos))| pos != self.map.ends[1])
        {
            if cost == self.to(pos).0.to_bits() {
                self.step_from(pos, |cost, next| queue.push(Reverse((cost.to_bits(), next))));
            }
        }
    }
}
