//! A case: one valid input for one judge.

use std::hash::{Hash, Hasher};

use smallvec::SmallVec;

use super::Judge;
use crate::board::grid::WALL;
use crate::board::{Count, Counts, Dice, Shape, WallOrder};
use crate::rules::{Bounds, Rules};

pub(crate) type Boards<R> = SmallVec<[R; 1]>;

/// Holds at least one board, and only `pascal` holds more.
#[derive(Clone)]
pub(crate) struct Case<R: Rules> {
    pub(crate) judge: &'static Judge<R>,
    boards: Boards<R>,
    wall_order: WallOrder,
}

/// The order in which cases get smaller. Every shrink step lowers it, so shrinking ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Size {
    pub(crate) boards: usize,
    pub(crate) cells: usize,
    clutter: usize,
    disorder: usize,
}

#[derive(Clone)]
pub(crate) enum Step<R: Rules> {
    DropBoards { from: usize, count: usize },
    Edit { board: usize, edit: R::Edit },
    Reorder(WallOrder),
}

impl<R: Rules> Case<R> {
    /// The boards must be valid for the judge.
    pub(crate) fn new(judge: &'static Judge<R>, boards: Boards<R>) -> Self {
        Self { judge, boards, wall_order: WallOrder::default() }
    }

    pub(crate) fn in_order(self, order: WallOrder) -> Self {
        Self { wall_order: order.fitted(self.listed_walls()), ..self }
    }

    pub(crate) fn in_any_order(self, dice: &mut Dice) -> Self {
        match self.listed_walls() {
            0 => self,
            walls => self.in_order(WallOrder::random(walls, dice)),
        }
    }

    pub(crate) fn wall_order(&self) -> &WallOrder {
        &self.wall_order
    }

    /// How many walls the text lists one by one, in an order of its choosing.
    pub(crate) fn listed_walls(&self) -> usize {
        let walls = || self.boards[0].grid().cells.iter().filter(|&&cell| cell == WALL).count();
        if self.judge.lists_walls() { walls() } else { 0 }
    }

    pub(crate) fn single(judge: &'static Judge<R>, board: R) -> Self {
        Self::new(judge, Boards::from_buf([board]))
    }

    pub(crate) fn boards(&self) -> &[R] {
        &self.boards
    }

    /// The input in the judge's exact format.
    pub(crate) fn text(&self) -> String {
        let mut text = String::new();
        (self.judge.write)(self, &mut text);
        text
    }

    /// One count a line. A count past the judge's promise is written as `>PROMISE`.
    pub(crate) fn answer_text(&self, counts: &[Count]) -> String {
        let line = |count: &Count| match self.judge.bounds.promise {
            Some(promise) if *count > promise.into() => format!(">{promise}"),
            _ => count.to_string(),
        };
        counts.iter().map(line).collect::<Vec<_>>().join("\n")
    }

    pub(crate) fn breaks_promise(&self, counts: &[Count]) -> bool {
        let promise = self.judge.bounds.promise.map(Count::from);
        promise.is_some_and(|promise| counts.iter().any(|count| *count > promise))
    }

    pub(crate) fn reference(&self) -> Counts {
        self.map(R::reference)
    }

    pub(crate) fn thrifty_reference(&self) -> Counts {
        self.map(R::thrifty_reference)
    }

    pub(crate) fn optimized(&self) -> Counts {
        self.map(R::optimized)
    }

    /// Solves each board with `solve`.
    pub(crate) fn map(&self, solve: fn(&R) -> Count) -> Counts {
        match self.boards() {
            // Collecting costs more than the quickest solves do.
            [only] => Counts::from_buf([solve(only)]),
            boards => boards.iter().map(solve).collect(),
        }
    }

    /// The shape of the largest board.
    pub(crate) fn shape(&self) -> Shape {
        self.boards
            .iter()
            .map(R::shape)
            .max_by_key(|shape| shape.cells())
            .unwrap_or(Shape::square(0))
    }

    pub(crate) fn size(&self) -> Size {
        Size {
            boards: self.boards.len(),
            cells: self.boards.iter().map(|board| board.shape().cells()).sum(),
            clutter: self.boards.iter().map(R::clutter).sum(),
            disorder: self.wall_order.disorder(),
        }
    }

    /// Shrink steps, the boldest first.
    pub(crate) fn steps(&self) -> Vec<Step<R>> {
        let total = self.boards.len();
        let run_lengths = std::iter::successors(Some(total / 2), |count| Some(count / 2));
        let drops = run_lengths.take_while(|&count| count > 0).flat_map(|count| {
            (0..=total - count).step_by(count).map(move |from| Step::DropBoards { from, count })
        });
        let edits = self.boards.iter().enumerate().flat_map(|(index, board)| {
            board.edits().into_iter().map(move |edit| Step::Edit { board: index, edit })
        });
        drops.chain(edits).chain(self.wall_order.tidier().map(Step::Reorder)).collect()
    }

    /// The case after a step, if it is valid and smaller.
    pub(crate) fn after(&self, step: &Step<R>, bounds: &Bounds<R>) -> Option<Self> {
        let mut boards = self.boards.clone();
        match *step {
            Step::Reorder(ref order) => return Some(self.clone().in_order(order.clone())),
            Step::DropBoards { from, count } => drop(boards.drain(from..from + count)),
            Step::Edit { board, edit } => {
                let weight = |board: &R| (board.shape().cells(), board.clutter());
                let edited = boards[board].edited(edit, bounds)?;
                if weight(&edited) >= weight(&boards[board]) || !bounds.admits(&edited) {
                    return None;
                }
                boards[board] = edited;
            }
        }
        Some(Self::new(self.judge, boards).in_order(self.wall_order.clone()))
    }
}

impl<R: Rules> PartialEq for Case<R> {
    fn eq(&self, other: &Self) -> bool {
        self.boards == other.boards && self.wall_order == other.wall_order
    }
}

impl<R: Rules> Eq for Case<R> {}

impl<R: Rules> Hash for Case<R> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.boards, &self.wall_order).hash(state);
    }
}
