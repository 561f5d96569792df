//! An A* search with one mistake switched on.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use gridfuzz::{CostMap, Planner};

type Cell = (usize, usize);

pub const RIGHT: u8 = 0;
pub const OVERESTIMATES: u8 = 1;
pub const STOPS_AT_FIRST_CONTACT: u8 = 2;
pub const NEVER_IMPROVES_A_CELL: u8 = 3;
pub const ROUNDS_COSTS_DOWN: u8 = 4;
pub const KEEPS_ITS_CLOSED_SET: u8 = 5;
pub const MISSES_A_NEW_WALL: u8 = 6;
pub const MISSES_A_NEW_COST: u8 = 7;
pub const CHECKS_ONE_SIDE: u8 = 8;
pub const DROPS_THE_START: u8 = 9;
pub const WRAPS_AROUND_ROWS: u8 = 10;
pub const RETURNS_A_PARTIAL_PATH: u8 = 11;
pub const NEEDS_A_STEP: u8 = 12;

/// For `SIDES`: there are no diagonal steps.
pub const NEVER: usize = 3;

/// A diagonal step needs `SIDES` open cells beside it.
pub struct AStar<const MISTAKE: u8, const SIDES: usize> {
    cols: usize,
    costs: Vec<f64>,
    closed: Vec<bool>,
}

/// For each cell that a search has reached, its cost and the cell before it.
type Reached = HashMap<usize, (f64, usize)>;

impl<const MISTAKE: u8, const SIDES: usize> AStar<MISTAKE, SIDES> {
    /// The cells one step away, each with the factor on its cost.
    fn steps(&self, from: usize) -> Vec<(usize, f64)> {
        let open = |down: isize, right: isize| {
            let is_in_row = (from % self.cols).wrapping_add_signed(right) < self.cols;
            let to = from.wrapping_add_signed(down * self.cols as isize + right);
            let is_open = self.costs.get(to).is_some_and(|cost| cost.is_finite());
            (is_open && (is_in_row || MISTAKE == WRAPS_AROUND_ROWS)).then_some(to)
        };
        let sides =
            [(-1, 0), (0, -1), (1, 0), (0, 1)].map(|(down, right)| Some((open(down, right)?, 1.0)));
        let diagonals = [(-1, -1), (1, -1), (1, 1), (-1, 1)].map(|(down, right)| {
            let beside = [
                open(down, 0),
                if MISTAKE == CHECKS_ONE_SIDE { open(down, 0) } else { open(0, right) },
            ];
            let to = open(down, right).filter(|_| beside.iter().flatten().count() >= SIDES)?;
            Some((to, std::f64::consts::SQRT_2))
        });
        sides.into_iter().chain(diagonals).flatten().collect()
    }

    /// Ties go to the later cell, unlike in the built-in solvers.
    fn search(&mut self, start: usize, goal: usize) -> Option<Vec<usize>> {
        let least = self.costs.iter().copied().fold(f64::INFINITY, f64::min);
        let cols = self.cols;
        let estimate = |cell: usize| {
            let gaps = [(cell / cols).abs_diff(goal / cols), (cell % cols).abs_diff(goal % cols)];
            least
                * if MISTAKE == OVERESTIMATES { gaps[0] + gaps[1] } else { gaps[0].max(gaps[1]) }
                    as f64
        };
        let (mut reached, mut queue) =
            (Reached::from([(start, (0.0, start))]), BinaryHeap::from([(Reverse(0), start)]));
        let mut last = start;
        while let Some((_, cell)) = queue.pop() {
            if cell == goal {
                return Some(way_to(&reached, goal));
            }
            if std::mem::replace(&mut self.closed[cell], true) {
                continue;
            }
            last = cell;
            for (next, factor) in self.steps(cell) {
                let cost = reached[&cell].0 + self.costs[next] * factor;
                let is_better =
                    |&(known, _): &(f64, usize)| cost < known && MISTAKE != NEVER_IMPROVES_A_CELL;
                if !self.closed[next] && reached.get(&next).is_none_or(is_better) {
                    reached.insert(next, (cost, cell));
                    queue.push((Reverse((cost + estimate(next)).to_bits()), next));
                }
            }
        }
        (MISTAKE == RETURNS_A_PARTIAL_PATH).then(|| way_to(&reached, last))
    }

    /// Dijkstra's algorithm from both ends, which stops at the first cell that both have closed.
    fn meet(&self, ends: [usize; 2]) -> Option<Vec<usize>> {
        let mut closed = [Reached::new(), Reached::new()];
        let mut queue =
            BinaryHeap::from([0, 1].map(|side| (Reverse(0), side, ends[side], ends[side])));
        while let Some((Reverse(cost), side, cell, before)) = queue.pop() {
            if closed[side].contains_key(&cell) {
                continue;
            }
            closed[side].insert(cell, (f64::from_bits(cost), before));
            if closed[1 - side].contains_key(&cell) {
                let back = way_to(&closed[1], cell).into_iter().rev().skip(1);
                return Some(way_to(&closed[0], cell).into_iter().chain(back).collect());
            }
            for (next, factor) in self.steps(cell) {
                let cost = f64::from_bits(cost) + self.costs[[next, cell][side]] * factor;
                queue.push((Reverse(cost.to_bits()), side, next, cell));
            }
        }
        None
    }

    fn cost(map: &CostMap, (row, col): Cell) -> f64 {
        if MISTAKE == ROUNDS_COSTS_DOWN { map.cost(row, col).floor() } else { map.cost(row, col) }
    }
}

fn way_to(reached: &Reached, end: usize) -> Vec<usize> {
    let before = |cell: &usize| Some(reached[cell].1).filter(|before| before != cell);
    let mut way: Vec<usize> = std::iter::successors(Some(end), before).collect();
    way.reverse();
    way
}

impl<const MISTAKE: u8, const SIDES: usize> Planner for AStar<MISTAKE, SIDES> {
    fn new(map: &CostMap) -> Self {
        let (cols, cells) = (map.cols(), map.rows() * map.cols());
        let costs = (0..cells).map(|cell| Self::cost(map, (cell / cols, cell % cols))).collect();
        Self { cols, costs, closed: vec![false; cells] }
    }

    fn set(&mut self, map: &CostMap, (row, col): Cell) {
        let (old, new) = (&mut self.costs[row * self.cols + col], Self::cost(map, (row, col)));
        match MISTAKE {
            MISSES_A_NEW_WALL if new.is_infinite() => {}
            MISSES_A_NEW_COST if new.is_finite() && old.is_finite() => {}
            _ => *old = new,
        }
    }

    fn path(&mut self, _: &CostMap, start: Cell, goal: Cell) -> Option<Vec<Cell>> {
        let [start, goal] = [start, goal].map(|(row, col)| row * self.cols + col);
        if MISTAKE != KEEPS_ITS_CLOSED_SET {
            self.closed.fill(false);
        }
        let way = match MISTAKE {
            NEEDS_A_STEP if start == goal => None,
            STOPS_AT_FIRST_CONTACT => self.meet([start, goal]),
            _ => self.search(start, goal),
        }?;
        let dropped = usize::from(MISTAKE == DROPS_THE_START && way.len() > 1);
        Some(way[dropped..].iter().map(|cell| (cell / self.cols, cell % self.cols)).collect())
    }
}
