//! Counts the valid inputs of a judge, so that a search which has tried them all can end.

use crate::board::Shape;
use crate::judge::Judge;
use crate::rules::Constraints;

/// No search could tell more inputs than this from endless ones.
const MOST: f64 = 1e6;

/// How many inputs keep to the constraints, their promise aside. `None` if they are many.
pub(crate) fn valid_inputs(judge: &Judge, constraints: &Constraints) -> Option<u64> {
    let add = |total: f64, more: f64| Some(total + more).filter(|&total| total <= MOST);
    let boards = constraints
        .shapes()
        .map(|shape| valid_boards(judge, constraints, shape))
        .try_fold(0.0, add)?;
    let lengths = 1..=judge.layout.max_boards as i32;
    lengths.map(|length| boards.powi(length)).try_fold(0.0, add).map(|inputs| inputs.round() as u64)
}

fn valid_boards(judge: &Judge, constraints: &Constraints, shape: Shape) -> f64 {
    let cells = shape.cells();
    let contents = |ends_meet: bool| {
        if judge.has_digits() {
            let free_cells = cells - usize::from(constraints.goal_digit.is_some());
            return (constraints.digits.range().count() as f64).powi(free_cells as i32);
        }
        let open_ends = constraints.open_ends([(0, 0); 2]).count().min(2 - usize::from(ends_meet));
        wall_placings(judge, constraints, cells.saturating_sub(open_ends))
    };
    let with_ends = match constraints.ends_on(shape) {
        Some([start, goal]) => contents(start == goal),
        None if cells == 1 => contents(true),
        None => {
            let meeting = if constraints.distinct_ends { 0.0 } else { contents(true) };
            cells as f64 * ((cells - 1) as f64 * contents(false) + meeting)
        }
    };
    with_ends * constraints.k_on(shape).range().count() as f64
}

/// The ways to put an allowed number of walls on so many cells, in every order if they are listed.
fn wall_placings(judge: &Judge, constraints: &Constraints, cells: usize) -> f64 {
    /// So many terms or factors are far past `MOST` already.
    const ENOUGH: usize = 64;
    let placings = |walls: usize| {
        let factors = if judge.layout.lists_walls() { walls } else { walls.min(cells - walls) };
        let order =
            |placed: usize| if judge.layout.lists_walls() { 1.0 } else { (placed + 1) as f64 };
        (0..factors.min(ENOUGH))
            .map(|placed| (cells - placed) as f64 / order(placed))
            .product::<f64>()
    };
    constraints.walls.up_to(cells).range().take(ENOUGH).map(placings).sum()
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::rules::{
        BarnBoard, Board, DigitBoard, Enumeration, JumpBoard, LatticeBoard, MazeBoard, WallBoard,
    };
    use crate::search::exhaustive;

    fn agrees_with_enumeration<B: Board>(parent: &str, keys: &str) {
        let judge = Arc::new(
            Judge::load(format!("extends = '{parent}'\nname = 'a'\n{keys}").as_bytes()).unwrap(),
        );
        let constraints = judge.constraints;
        let enumerated = constraints.shapes().flat_map(|shape| {
            exhaustive::cases::<B>(&judge, shape, constraints, Enumeration::EveryInput)
        });
        assert_eq!(valid_inputs(&judge, &constraints), Some(enumerated.count() as u64), "{keys}");
    }

    #[test]
    fn the_count_is_that_of_an_enumeration() {
        agrees_with_enumeration::<BarnBoard>("barn", "rows = [1, 2]\ncols = [1, 3]");
        agrees_with_enumeration::<WallBoard>("barn", "rules = 'none'\nrows = [1, 1]\nk = [3, 40]");
        agrees_with_enumeration::<JumpBoard>("boj1890", "rows = [1, 2]");
        agrees_with_enumeration::<MazeBoard>("maze", "rows = [2, 3]");
        agrees_with_enumeration::<MazeBoard>("luogu1605", "rows = [1, 2]\ncols = [1, 3]");
        agrees_with_enumeration::<LatticeBoard>("cses1638", "rows = [1, 3]\nwalls = [1, 4]");
        let listed = "rules = 'none'\nstart = 'listed'\ngoal = 'listed'\nstart_may_be_the_goal = true\nrows = [1, 2]";
        agrees_with_enumeration::<WallBoard>("cses1638", listed);
        agrees_with_enumeration::<DigitBoard>("traverse", &format!("{listed}\ndigits = [1, 3]"));
    }
}
