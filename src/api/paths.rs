//! Pathfinders that are Rust functions or types.

use super::{Boj2178, CaseOf, CostMap, Cses1193, JudgeFile, MovingAi, Pathfinder, Problem};
use crate::board::{Grid, Pos};
use crate::judge::Judge;
use crate::rules::Algorithm;
use crate::rules::shortest::{PathTerms, cheapest_path};

/// A case type of the shortest rules. A cell is its row and its column, from 0 at the top left.
///
/// The trait is sealed. With [`CaseOf`] a judge file of other rules, whatever needs it panics.
pub trait PathProblem: Problem {
    /// A cheapest path under this judge's rules, with both its ends, by the optimized solver. `None`
    /// if there is no path, or an end is no open cell.
    ///
    /// ```
    /// use gridfuzz::{PathProblem, Pathfinder};
    ///
    /// let map: Pathfinder = "2 2\n1 9\n2 1\n1\npath 0 0 1 1".parse().unwrap();
    /// assert_eq!(Pathfinder::cheapest_path(&map, (0, 0), (1, 1)), Some(vec![(0, 0), (1, 0), (1, 1)]));
    /// ```
    fn cheapest_path(map: &CostMap, start: Pos, goal: Pos) -> Option<Vec<Pos>> {
        let terms = terms(Self::judge());
        if !map.0.is_open(start) || !map.0.is_open(goal) {
            return None;
        }
        let map =
            Grid { ends: [start, goal], queries: Vec::new(), cells: map.0.cells.clone(), ..map.0 };
        cheapest_path(&map, &terms, Algorithm::Optimized)
    }
}

impl PathProblem for Pathfinder {}
impl PathProblem for MovingAi {}
impl PathProblem for Cses1193 {}
impl PathProblem for Boj2178 {}
impl<J: JudgeFile> PathProblem for CaseOf<J> {}

fn terms(judge: &Judge) -> PathTerms {
    let Judge { name, constraints, .. } = judge;
    constraints.paths.unwrap_or_else(|| panic!("the judge {name} does not have the shortest rules"))
}
