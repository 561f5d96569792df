//! The optimized pathfinder: A* on flat arrays with a border of walls.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Diagonals, PathTerms};
use crate::board::{Grid, Pos, WALL};

/// A cheapest path between the map's ends.
pub(super) fn path(map: &Grid, terms: &PathTerms) -> Option<Vec<Pos>> {
    let width = map.shape.cols + 2;
    let mut costs = vec![0.0; (map.shape.rows + 2) * width];
    for (row, cells) in map.rows().enumerate() {
        for (cost, &cell) in costs[(row + 1) * width + 1..].iter_mut().zip(cells) {
            *cost = if cell == WALL { 0.0 } else { terms.cell_cost(cell) };
        }
    }
    let [start, goal] = map.ends.map(|(row, col)| (row + 1) * width + col + 1);
    let least = costs.iter().copied().filter(|&cost| cost > 0.0).fold(f64::INFINITY, f64::min);
    let diagonal =
        if terms.diagonals == Diagonals::Never { 2.0 } else { terms.diagonal_cost.min(2.0) };
    let estimate = |cell: usize| {
        let (rows, cols) =
            ((cell / width).abs_diff(goal / width), (cell % width).abs_diff(goal % width));
        least * (rows.max(cols) as f64 + (diagonal - 1.0) * rows.min(cols) as f64)
    };
    let (mut reached, mut before, mut is_done) =
        (vec![f64::INFINITY; costs.len()], vec![start; costs.len()], vec![false; costs.len()]);
    let mut queue = BinaryHeap::from_iter((costs[start] > 0.0).then_some(Reverse((0, start))));
    reached[start] = 0.0;
    while let Some(Reverse((_, cell))) = queue.pop() {
        if cell == goal {
            let back =
                std::iter::successors(Some(goal), |&cell| (cell != start).then(|| before[cell]));
            return Some(
                back.map(|cell| (cell / width - 1, cell % width - 1))
                    .collect::<Vec<Pos>>()
                    .into_iter()
                    .rev()
                    .collect(),
            );
        }
        if std::mem::replace(&mut is_done[cell], true) {
            continue;
        }
        let sides = [cell + 1, cell + width, cell - 1, cell - width];
        for (turn, side) in sides.into_iter().enumerate() {
            let other = sides[(turn + 1) % 4];
            let may_cut = match terms.diagonals {
                Diagonals::Never => false,
                Diagonals::BothSidesOpen => costs[side] > 0.0 && costs[other] > 0.0,
                Diagonals::OneSideOpen => costs[side] > 0.0 || costs[other] > 0.0,
                Diagonals::Always => true,
            };
            for (next, factor) in [(side, 1.0)]
                .into_iter()
                .chain(may_cut.then_some((side + other - cell, terms.diagonal_cost)))
            {
                let cost = reached[cell] + costs[next] * factor;
                if costs[next] > 0.0 && !is_done[next] && cost < reached[next] {
                    (reached[next], before[next]) = (cost, cell);
                    queue.push(Reverse(((cost + estimate(next)).to_bits(), next)));
                }
            }
        }
    }
    None
}
