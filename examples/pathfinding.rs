//! Holds the `pathfinding` crate's A* to its breadth-first search: `cargo test --example pathfinding`.
//!
//! `cargo run --example pathfinding` shows the report for a heuristic that overestimates. The same
//! comparison as a fuzz target:
//!
//! ```text
//! fuzz_target!(|board: Walls| verify_and_shrink(&board, compare(breadth_first, a_star)).save("findings").assert_pass());
//! gridfuzz::mutate_boards!(Walls);
//! ```

use gridfuzz::{Walls, compare};
use pathfinding::prelude::{astar, bfs};

type Cell = (usize, usize);

fn neighbours(board: &Walls, (row, col): Cell) -> impl Iterator<Item = Cell> {
    let sides =
        [(row + 1, col), (row, col + 1), (row.wrapping_sub(1), col), (row, col.wrapping_sub(1))];
    sides.into_iter().filter(|&(row, col)| board.is_open(row, col))
}

fn breadth_first(board: &Walls) -> Option<usize> {
    let path = bfs(&board.start(), |&cell| neighbours(board, cell), |&cell| cell == board.goal())?;
    Some(path.len() - 1)
}

/// The heuristic is `weight` times the Manhattan distance, which is admissible only for a weight of 1.
fn weighted_a_star(board: &Walls, weight: usize) -> Option<usize> {
    let goal = board.goal();
    let steps = |&cell: &Cell| neighbours(board, cell).map(|next| (next, 1));
    let estimate = |&(row, col): &Cell| weight * (row.abs_diff(goal.0) + col.abs_diff(goal.1));
    astar(&board.start(), steps, estimate, |&cell| cell == goal).map(|(_, cost)| cost)
}

fn overestimates(board: &Walls) -> Option<usize> {
    weighted_a_star(board, 2)
}

fn main() {
    println!("{}", gridfuzz::check(compare(breadth_first, overestimates)));
}

#[cfg(test)]
mod tests {
    use super::*;

    fn a_star(board: &Walls) -> Option<usize> {
        weighted_a_star(board, 1)
    }

    #[test]
    fn from_a_test() {
        gridfuzz::check(compare(breadth_first, a_star)).assert_clean();
    }

    #[test]
    fn from_quickcheck() {
        let agrees: fn(Walls) -> gridfuzz::Verdict =
            |board| gridfuzz::verify(&board, compare(breadth_first, a_star));
        let seeded = quickcheck::Gen::from_size_and_seed(100, 1);
        quickcheck::QuickCheck::new().rng(seeded).quickcheck(agrees);
    }

    #[test]
    fn an_inadmissible_heuristic_is_caught() {
        let report = gridfuzz::check(compare(breadth_first, overestimates));
        assert_eq!(report.findings()[0].kind(), gridfuzz::Kind::WrongAnswer);
    }
}
