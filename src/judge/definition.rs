//! A judge: a text format, bounds and limits over a problem's rules.

use std::time::Duration;

use super::salvage::{Body, Layout};
use super::text::{self, Place, Scanner};
use super::{Boards, Case, ParseError};
use crate::board::{Dice, Grid, Shape, WallOrder};
use crate::rules::{Bounds, Rules, Style};

pub(crate) struct Judge<R: Rules> {
    pub(crate) name: &'static str,
    pub(crate) about: About,
    pub(crate) bounds: Bounds<R>,
    /// How many boards one input may hold.
    pub(crate) max_boards: usize,
    /// An exhaustive check covers the shapes with at most this many cells.
    pub(crate) exhaustive_cells: usize,
    pub(crate) layout: Layout,
    pub(crate) read: fn(&mut Scanner, &Bounds<R>) -> Parsed<R>,
    pub(crate) write: fn(&Case<R>, &mut String),
}

pub(crate) struct About {
    pub(crate) rules: &'static str,
    pub(crate) source: &'static str,
    pub(crate) bounds: &'static str,
    pub(crate) time_limit: Duration,
    pub(crate) memory_limit: u64,
    /// The time and memory of slow runtimes, where the judge is known to give them less than usual.
    pub(crate) slow_runtime_limits: Option<(Duration, u64)>,
    /// What its compilers define besides `ONLINE_JUDGE`.
    pub(crate) defines: &'static [&'static str],
    pub(crate) refuses_final_newline: bool,
}

pub(crate) type Parsed<R> = Result<(Boards<R>, WallOrder), ParseError>;

pub(crate) const MIB: u64 = 1 << 20;

impl<R: Rules> Judge<R> {
    pub(crate) fn parse(&'static self, bytes: &[u8]) -> Result<Case<R>, ParseError> {
        self.parse_within(&self.bounds, bytes)
    }

    /// Reads a case with the judge's own bounds, or with those that leave its promise out.
    pub(crate) fn parse_within(
        &'static self,
        bounds: &Bounds<R>,
        bytes: &[u8],
    ) -> Result<Case<R>, ParseError> {
        let (boards, order) = text::parse(bytes, |scanner| (self.read)(scanner, bounds))?;
        Ok(Case::new(self, boards).in_order(order))
    }

    /// Accepts only the judge's exact format, and only what an enumeration would try.
    pub(crate) fn parse_strictly(&'static self, bytes: &[u8]) -> Result<Case<R>, ParseError> {
        let case = self.parse(bytes)?;
        text::require_exactly(bytes, &case.text())?;
        if !case.boards().iter().all(|board| board.keeps(&self.bounds)) {
            let cause = "the target is on the start, and the statement does not say that it may be";
            return Err(Place { line: 2, column: 1 }.error(cause));
        }
        Ok(case)
    }

    pub(crate) fn lists_walls(&self) -> bool {
        matches!(self.layout.body, Body::WallList)
    }

    /// What [`Coverage::Classes`](super::Coverage::Classes) treats as one, if anything.
    pub(crate) fn classes(&self) -> Option<&'static str> {
        R::CLASSES.or(self.lists_walls().then_some("the walls are listed in one order"))
    }

    /// A case whose text is as long as any: the most boards, each of the largest shape and filled
    /// with the cell that takes the most room.
    pub(crate) fn longest_case(&'static self, bounds: &Bounds<R>, dice: &mut Dice) -> Case<R> {
        let shape = bounds.largest();
        let filled = |value: u8| {
            let board = bounds
                .board_near(&Grid { k: shape.cells(), ..Grid::from_fn(shape, |_| value) }, dice);
            Case::new(self, vec![board; self.max_boards].into())
        };
        // Of equals the last wins, and ones give the most paths.
        [0, 1].map(filled).into_iter().max_by_key(|case| case.text().len()).expect("there are two")
    }

    pub(crate) fn random_case(&'static self, bounds: &Bounds<R>, dice: &mut Dice) -> Case<R> {
        let board = random_board(bounds, dice);
        self.case_around(board, bounds, dice)
    }

    /// A case with `board` in it, and with others beside it where the format has several.
    pub(crate) fn case_around(
        &'static self,
        board: R,
        bounds: &Bounds<R>,
        dice: &mut Dice,
    ) -> Case<R> {
        let most = self.max_boards - 1;
        if most == 0 {
            return Case::single(self, board).in_any_order(dice);
        }
        let any = dice.within(0..=most);
        let others = dice.pick(&[0, 0, 1, 1, 1, 2, 2, 3, any, most]).min(most);
        let like_it = dice.percent(20).then(|| board.shape());
        let mut other = || match like_it {
            Some(shape) => random_style::<R>(dice).board(shape, bounds, dice),
            None => random_board(bounds, dice),
        };
        let mut boards: Boards<R> = (0..others).map(|_| other()).collect();
        boards.insert(dice.within(0..=others), board);
        Case::new(self, boards)
    }
}

pub(crate) fn random_board<R: Rules>(bounds: &Bounds<R>, dice: &mut Dice) -> R {
    let style = random_style::<R>(dice);
    style.board(random_shape(bounds, dice), bounds, dice)
}

pub(crate) fn random_style<R: Rules>(dice: &mut Dice) -> &'static Style<R> {
    dice.weighted(R::STYLES, |style| style.weight)
}

/// Favours small shapes, on which patterns are dense and a run is cheap, and the largest one,
/// where fixed sizes run out.
pub(crate) fn random_shape<R: Rules>(bounds: &Bounds<R>, dice: &mut Dice) -> Shape {
    const SMALL_SIDE: usize = 8;
    let (min, max) = (bounds.min_side, bounds.max_side);
    let class = dice.below(6);
    let sides = match class {
        0 => max..=max,
        1 => min..=max,
        2 | 3 if max < SMALL_SIDE => (max - 1).max(min)..=max,
        _ if max <= SMALL_SIDE + 2 => min..=max,
        _ => min..=SMALL_SIDE.max(min),
    };
    // A small side is the larger of two draws, because the very smallest shapes have few boards.
    let draws = if class > 1 { 2 } else { 1 };
    let mut side = || (0..draws).map(|_| dice.within(sides.clone())).fold(min, usize::max);
    let rows = side();
    let shape = Shape { rows, cols: if bounds.square { rows } else { side() } };
    if bounds.allows(shape) { shape } else { bounds.largest() }
}
