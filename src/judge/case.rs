//! A case: one valid input for one judge.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Judge, write};
use crate::board::{Answer, Choices, Line, Shape, WallOrder};
use crate::rules::{Algorithm, Board, Constraints};

pub(crate) type Boards<B> = SmallVec<[B; 1]>;

/// Holds at least one board.
pub(crate) struct Case<B: Board> {
    judge: Arc<Judge>,
    boards: Boards<B>,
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
pub(crate) enum ShrinkStep<B: Board> {
    DropBoards { from: usize, count: usize },
    Edit { board: usize, edit: B::Edit },
    Reorder(WallOrder),
}

impl<B: Board> Case<B> {
    /// The boards must be valid for the judge.
    pub(crate) fn new(judge: &Arc<Judge>, boards: Boards<B>) -> Self {
        Self { judge: Arc::clone(judge), boards, wall_order: WallOrder::default() }
    }

    pub(crate) fn in_order(self, order: WallOrder) -> Self {
        Self { wall_order: order.fitted(self.listed_walls()), ..self }
    }

    pub(crate) fn in_any_order(self, choices: &mut Choices) -> Self {
        match self.listed_walls() {
            0 => self,
            walls => self.in_order(WallOrder::random(walls, choices)),
        }
    }

    pub(crate) fn judge(&self) -> &Arc<Judge> {
        &self.judge
    }

    pub(crate) fn wall_order(&self) -> &WallOrder {
        &self.wall_order
    }

    /// How many walls the text lists one by one, in an order of its choosing.
    pub(crate) fn listed_walls(&self) -> usize {
        if self.judge.layout.lists_walls() { self.boards[0].grid().walls() } else { 0 }
    }

    pub(crate) fn single(judge: &Arc<Judge>, board: B) -> Self {
        Self::new(judge, Boards::from_buf([board]))
    }

    pub(crate) fn boards(&self) -> &[B] {
        &self.boards
    }

    /// The input in the judge's exact format.
    pub(crate) fn text(&self) -> String {
        write::text(
            &self.judge.layout,
            &self.boards.iter().map(B::grid).collect::<Vec<_>>(),
            &self.wall_order,
        )
    }

    /// A count past the judge's promise is written as `>PROMISE`.
    pub(crate) fn answer_text(&self, answer: &Answer) -> String {
        let line = |line: &Line| match (self.judge.constraints.promise, line) {
            (Some(promise), Line::Count(count)) if *count > promise.into() => format!(">{promise}"),
            _ => line.to_string(),
        };
        answer.lines().iter().map(line).collect::<Vec<_>>().join("\n")
    }

    pub(crate) fn breaks_promise(&self, answer: &Answer) -> bool {
        let is_past = |promise: u64| answer.counts().any(|count| *count > promise.into());
        self.judge.constraints.promise.is_some_and(is_past)
    }

    /// The judge's answer, by one of the built-in solvers. Empty for boards that have no rules.
    pub(crate) fn answer(&self, by: Algorithm) -> Answer {
        let line = |board: &B| {
            let count = self
                .judge
                .constraints
                .modulus
                .map_or_else(|| board.solve(by), |modulus| board.solve_modulo(by, modulus))?;
            Some(self.judge.line(board, count, by))
        };
        if let [only] = &self.boards[..] {
            return line(only).into_iter().collect();
        }
        let mut lines: FxHashMap<&B, Option<Line>> = FxHashMap::default();
        self.boards
            .iter()
            .filter_map(|board| lines.entry(board).or_insert_with(|| line(board)).clone())
            .collect()
    }

    /// The shape of the largest board.
    pub(crate) fn shape(&self) -> Shape {
        self.boards
            .iter()
            .map(B::shape)
            .max_by_key(|shape| shape.cells())
            .unwrap_or(Shape::square(0))
    }

    pub(crate) fn size(&self) -> Size {
        Size {
            boards: self.boards.len(),
            cells: self.boards.iter().map(|board| board.shape().cells()).sum(),
            clutter: self.boards.iter().map(B::clutter).fold(0, usize::saturating_add),
            disorder: self.wall_order.disorder(),
        }
    }

    /// Shrink steps, the boldest first.
    pub(crate) fn steps(&self) -> Vec<ShrinkStep<B>> {
        let total = self.boards.len();
        let run_lengths = std::iter::successors(Some(total / 2), |count| Some(count / 2));
        let drops = run_lengths.take_while(|&count| count > 0).flat_map(|count| {
            (0..=total - count)
                .step_by(count)
                .map(move |from| ShrinkStep::DropBoards { from, count })
        });
        let edits = self.boards.iter().enumerate().flat_map(|(index, board)| {
            board.edits().into_iter().map(move |edit| ShrinkStep::Edit { board: index, edit })
        });
        drops.chain(edits).chain(self.wall_order.tidier().map(ShrinkStep::Reorder)).collect()
    }

    /// The case after a step, if it is valid and smaller.
    pub(crate) fn after(&self, step: &ShrinkStep<B>, constraints: &Constraints) -> Option<Self> {
        let mut boards = self.boards.clone();
        match *step {
            ShrinkStep::Reorder(ref order) => return Some(self.clone().in_order(order.clone())),
            ShrinkStep::DropBoards { from, count } => drop(boards.drain(from..from + count)),
            ShrinkStep::Edit { board, edit } => {
                let weight = |board: &B| (board.shape().cells(), board.clutter());
                let edited = boards[board].edited(edit, constraints)?;
                if weight(&edited) >= weight(&boards[board]) || !constraints.allows_board(&edited) {
                    return None;
                }
                boards[board] = edited;
            }
        }
        Some(Self::new(&self.judge, boards).in_order(self.wall_order.clone()))
    }
}

impl<B: Board> Clone for Case<B> {
    fn clone(&self) -> Self {
        Self { wall_order: self.wall_order.clone(), ..Self::new(&self.judge, self.boards.clone()) }
    }

    /// The watchdog copies every case, and threads would contend for the judge's reference count.
    fn clone_from(&mut self, source: &Self) {
        if !Arc::ptr_eq(&self.judge, &source.judge) {
            self.judge = Arc::clone(&source.judge);
        }
        self.boards.clone_from(&source.boards);
        self.wall_order.clone_from(&source.wall_order);
    }
}

impl<B: Board> PartialEq for Case<B> {
    fn eq(&self, other: &Self) -> bool {
        self.boards == other.boards && self.wall_order == other.wall_order
    }
}

impl<B: Board> Eq for Case<B> {}

impl<B: Board> Hash for Case<B> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.boards, &self.wall_order).hash(state);
    }
}
