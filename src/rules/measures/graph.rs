//! A board as cells and the steps between them, whatever its rules.

use super::blocks::blocks;
use crate::board::geometry::sides;
use crate::board::{Grid, Pos, Shape};

/// A cell is its index in reading order.
pub(crate) struct Graph {
    pub(super) shape: Shape,
    /// The steps from cell `n` are those from `firsts[n]` up to `firsts[n + 1]`.
    firsts: Vec<u32>,
    steps: Vec<u32>,
    pub(super) start: usize,
    pub(super) goal: usize,
    /// Whether each step can be taken back. If not, no walk returns to a cell.
    is_two_way: bool,
}

impl Graph {
    pub(in crate::rules) fn one_way<I: Iterator<Item = Pos>>(
        board: &Grid,
        steps_from: impl Fn(Pos) -> I,
    ) -> Self {
        let shape = board.shape;
        let index = |(row, col): Pos| row * shape.cols + col;
        let (mut firsts, mut steps) =
            (Vec::with_capacity(shape.cells() + 1), Vec::with_capacity(4 * shape.cells()));
        firsts.push(0);
        shape.positions().for_each(|pos| {
            steps_from(pos).for_each(|to| steps.push(index(to) as u32));
            firsts.push(steps.len() as u32);
        });
        let [start, goal] = board.ends.map(index);
        Self { shape, firsts, steps, start, goal, is_two_way: false }
    }

    /// Side steps between the cells that are open.
    pub(in crate::rules) fn two_way(board: &Grid, is_open: impl Fn(Pos) -> bool) -> Self {
        let is_open = &|pos: Pos| board.shape.contains(pos) && is_open(pos);
        let steps = |pos: Pos| {
            sides(pos).into_iter().take(4 * usize::from(is_open(pos))).filter(|&to| is_open(to))
        };
        Self { is_two_way: true, ..Self::one_way(board, steps) }
    }

    pub(in crate::rules) fn among_walls(board: &Grid) -> Self {
        Self::two_way(board, |pos| board.is_open(pos))
    }

    pub(super) fn cells(&self) -> usize {
        self.shape.cells()
    }

    pub(super) fn position(&self, cell: usize) -> Pos {
        (cell / self.shape.cols, cell % self.shape.cols)
    }

    pub(super) fn steps(
        &self,
        cell: usize,
    ) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator + Clone {
        self.steps[self.firsts[cell] as usize..self.firsts[cell + 1] as usize]
            .iter()
            .map(|&to| to as usize)
    }

    /// The cells that the start reaches, the nearest first, each with its distance.
    pub(super) fn reached(&self) -> Vec<(usize, usize)> {
        let (mut seen, mut order) = (vec![false; self.cells()], Vec::with_capacity(self.cells()));
        seen[self.start] = true;
        order.push((self.start, 0));
        let mut next = 0;
        while let Some(&(cell, distance)) = order.get(next) {
            next += 1;
            for to in self.steps(cell).filter(|&to| !std::mem::replace(&mut seen[to], true)) {
                order.push((to, distance + 1));
            }
        }
        order
    }

    /// The same cells as positions.
    pub(crate) fn reached_positions(&self) -> Vec<Pos> {
        self.reached().into_iter().map(|(cell, _)| self.position(cell)).collect()
    }

    pub(crate) fn has_a_path(&self) -> bool {
        self.reached().iter().any(|&(cell, _)| cell == self.goal)
    }

    pub(super) fn reversed(&self) -> Self {
        let mut firsts = vec![0; self.firsts.len()];
        self.steps.iter().for_each(|&to| firsts[to as usize] += 1);
        // Each entry becomes the end of its cell's steps, and moves back to their start as they fill in.
        (1..firsts.len()).for_each(|cell| firsts[cell] += firsts[cell - 1]);
        let mut steps = vec![0; self.steps.len()];
        for from in 0..self.cells() {
            for to in self.steps(from) {
                firsts[to] -= 1;
                steps[firsts[to] as usize] = from as u32;
            }
        }
        Self { firsts, steps, start: self.goal, goal: self.start, ..*self }
    }

    /// Without the cells that no path from the start to the goal visits. `None` if there is no path.
    pub(super) fn on_paths(self) -> Option<Self> {
        let mut is_kept = vec![self.start == self.goal; self.cells()];
        if self.is_two_way {
            let crossed = blocks(&self).into_iter().filter(|block| block.is_crossed);
            crossed.flat_map(|block| block.cells).for_each(|cell| is_kept[cell] = true);
        } else {
            self.reversed().reached().into_iter().for_each(|(cell, _)| is_kept[cell] = true);
        }
        let (mut firsts, mut steps) =
            (vec![0; self.firsts.len()], Vec::with_capacity(self.steps.len()));
        for cell in 0..self.cells() {
            steps.extend(
                self.steps(cell).filter(|&to| is_kept[cell] && is_kept[to]).map(|to| to as u32),
            );
            firsts[cell + 1] = steps.len() as u32;
        }
        is_kept[self.start].then_some(Self { firsts, steps, ..self })
    }
}
