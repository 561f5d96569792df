//! Tests the `pathfinding` crate's A*: `cargo test --example pathfinding`.
//!
//! `cargo run --example pathfinding` shows the report for a heuristic that overestimates. The same
//! function as a fuzz target:
//!
//! ```text
//! fuzz_target!(|case: Pathfinder| verify_and_shrink(&case, paths(a_star)).assert_pass());
//! gridfuzz::mutate_boards!(Pathfinder);
//! ```

use gridfuzz::{CostMap, Pathfinder, paths};
use pathfinding::prelude::astar;

type Cell = (usize, usize);

/// The heuristic is `weight` times the Manhattan distance, which is admissible only for a weight of 1.
fn weighted_a_star(map: &CostMap, start: Cell, goal: Cell, weight: usize) -> Option<Vec<Cell>> {
    let steps = |&(row, col): &Cell| {
        [(row + 1, col), (row, col + 1), (row.wrapping_sub(1), col), (row, col.wrapping_sub(1))]
            .into_iter()
            .filter(|&(row, col)| map.is_open(row, col))
            .map(|(row, col)| ((row, col), map.cost(row, col) as usize))
    };
    let estimate = |&(row, col): &Cell| weight * (row.abs_diff(goal.0) + col.abs_diff(goal.1));
    astar(&start, steps, estimate, |&cell| cell == goal).map(|(path, _)| path)
}

fn overestimates(map: &CostMap, start: Cell, goal: Cell) -> Option<Vec<Cell>> {
    weighted_a_star(map, start, goal, 2)
}

fn main() {
    println!("{}", gridfuzz::check::<Pathfinder>(paths(overestimates)));
}

#[cfg(test)]
mod tests {
    use gridfuzz::{CaseOf, Check, Planner, Verdict, verify};
    use pathfinding::prelude::{Grid, bfs};

    use super::*;

    fn a_star(map: &CostMap, start: Cell, goal: Cell) -> Option<Vec<Cell>> {
        weighted_a_star(map, start, goal, 1)
    }

    #[test]
    fn from_a_test() {
        Check::<Pathfinder>::new().cases(300).run(paths(a_star)).assert_clean();
    }

    #[test]
    fn from_quickcheck() {
        let agrees: fn(Pathfinder) -> Verdict = |case| verify(&case, paths(a_star));
        let seeded = quickcheck::Gen::from_size_and_seed(30, 1);
        quickcheck::QuickCheck::new().rng(seeded).quickcheck(agrees);
    }

    #[test]
    fn an_inadmissible_heuristic_is_caught() {
        let report = gridfuzz::check::<Pathfinder>(paths(overestimates));
        assert!(report.to_string().contains("too-dear"), "{report}");
    }

    // What breadth-first search on the crate's `Grid` promises, with diagonals on.
    gridfuzz::judge_file!(KingMoves: CostMap = r#"
        extends = "pathfinder"
        name = "king-moves"
        costs = [1, 1]
        diagonals = "always"
        diagonal_cost = 1
    "#);

    /// One grid takes all the edits of a case.
    struct OnAGrid(Grid);

    impl Planner for OnAGrid {
        fn new(map: &CostMap) -> Self {
            let mut planner = Self(Grid::new(map.rows(), map.cols()));
            planner.0.enable_diagonal_mode();
            for row in 0..map.rows() {
                (0..map.cols()).for_each(|col| planner.set(map, (row, col)));
            }
            planner
        }

        fn set(&mut self, map: &CostMap, cell: Cell) {
            match map.is_open(cell.0, cell.1) {
                true => self.0.add_vertex(cell),
                false => self.0.remove_vertex(cell),
            };
        }

        fn path(&mut self, _: &CostMap, start: Cell, goal: Cell) -> Option<Vec<Cell>> {
            bfs(&start, |&cell| self.0.neighbours(cell), |&cell| cell == goal)
        }
    }

    #[test]
    fn with_state_and_edits() {
        Check::<CaseOf<KingMoves>>::new().cases(300).run(OnAGrid::solver()).assert_clean();
    }
}
