//! Makes any board valid. Every drawn or mutated board passes through here.

use super::guidance::or_panicking_board;
use super::{Constraints, patterns};
use crate::board::{Choices, Grid, OPEN, Pos, WALL};

impl Constraints {
    /// The board that `draft` gives, changed no more than it must be to be valid.
    ///
    /// If a solver panics while it guides the work, the result is the board on which it panicked. That
    /// board is in the judge's format but may be past the promise, which the oracle checks.
    pub(crate) fn repaired(
        &self,
        choices: &mut Choices,
        draft: impl FnOnce(&mut Choices) -> Grid,
    ) -> Grid {
        let board = or_panicking_board(|| self.repair(draft(choices), choices))
            .unwrap_or_else(|panicking| self.without_promise().repair(panicking, choices));
        // If the repair itself has a bug, fall back on a plain board. An invalid one could make a
        // correct solver look wrong.
        let is_valid = self.allows_shape(board.shape) && self.allows_contents(&board);
        #[cfg(test)]
        assert!(is_valid, "a repair left {board:?} for {self:?}");
        if is_valid { board } else { self.blocked_board(choices) }
    }

    /// A valid board with the most walls or the lowest digits, so that it keeps any promise.
    pub(crate) fn blocked_board(&self, choices: &mut Choices) -> Grid {
        let blocked = Grid::from_fn(self.ordinary().largest(), |_| *self.cell_values().start());
        self.without_promise().repair(blocked, choices)
    }

    fn repair(&self, board: Grid, choices: &mut Choices) -> Grid {
        let generating = &self.rules().generating;
        let mut board = (generating.fit)(board, self, choices);
        self.repair_ends_and_k(&mut board);
        self.repair_cells(&mut board, choices);
        if self.reachable && board.distance().is_none() {
            board = patterns::with_a_route(board, choices);
        }
        match self.promise {
            Some(promise) => (generating.keep_promise)(board, promise, choices),
            None => board,
        }
    }

    /// Puts the ends where they may be, gives their cells what those must hold, and bounds K.
    pub(crate) fn repair_ends_and_k(&self, board: &mut Grid) {
        let [start, mut goal] = self.ends_on(board.shape).unwrap_or(board.ends);
        if self.walls.min + self.open_ends(board.ends).count() > board.shape.cells() {
            // The walls leave one open cell for both ends.
            goal = start;
        } else if self.distinct_ends && start == goal {
            goal = board.shape.neighbours(start).next().unwrap_or(goal);
        }
        board.ends = [start, goal];
        board.k = board.k.min(self.k_on(board.shape).max).max(self.k.min);
        match self.numbers {
            Some(_) => self.goal_digit.into_iter().for_each(|digit| board.set(goal, digit)),
            None => self.open_ends(board.ends).for_each(|end| board.set(end, OPEN)),
        }
    }

    /// Wraps digits into their range, or adds or removes random walls until their number is allowed.
    fn repair_cells(&self, board: &mut Grid, choices: &mut Choices) {
        if self.numbers.is_some() {
            let values = self.cell_values();
            for digit in board.cells.iter_mut().filter(|digit| !values.contains(digit)) {
                *digit = values.start() + digit.rem_euclid(values.end() - values.start() + 1);
            }
            return self.repair_ends_and_k(board);
        }
        let walls = board.walls();
        let wanted = walls.clamp(self.walls.min, self.walls.max);
        if wanted != walls {
            let value = if wanted > walls { WALL } else { OPEN };
            let may_change = |&pos: &Pos| {
                board.at(pos) != value && self.open_ends(board.ends).all(|end| end != pos)
            };
            let mut places: Vec<Pos> = board.shape.positions().filter(may_change).collect();
            choices.shuffle(&mut places);
            // A wall on an end leaves no path, so the ends come last.
            places.sort_by_key(|pos| value == WALL && board.ends.contains(pos));
            places.into_iter().take(wanted.abs_diff(walls)).for_each(|pos| board.set(pos, value));
        }
    }
}
