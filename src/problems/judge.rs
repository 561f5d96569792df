//! A judge: a text format, bounds and limits over a problem's rules.

use std::time::Duration;

use super::salvage::Layout;
use super::text::{self, Scanner};
use super::{Boards, Bounds, Case, Dice, ParseError, Rules, Shape, Style};

pub(crate) struct Judge<R: Rules> {
    pub(crate) name: &'static str,
    pub(crate) about: About,
    pub(crate) bounds: Bounds<R>,
    /// How many boards one input may hold.
    pub(crate) max_boards: usize,
    /// An exhaustive check covers the shapes with at most this many cells.
    pub(crate) exhaustive_cells: usize,
    pub(crate) layout: Layout,
    pub(crate) read: fn(&mut Scanner, &Bounds<R>) -> Result<Boards<R>, ParseError>,
    pub(crate) write: fn(&[R], &mut String),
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
    /// From this line on (from 0), the exact format allows the lines in any order.
    pub(crate) unordered_from: Option<usize>,
}

pub(super) const MIB: u64 = 1 << 20;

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
        let boards = text::parse(bytes, |scanner| (self.read)(scanner, bounds))?;
        Ok(Case::new(self, boards))
    }

    /// Accepts only the judge's exact format.
    pub(crate) fn parse_strictly(&'static self, bytes: &[u8]) -> Result<Case<R>, ParseError> {
        let case = self.parse(bytes)?;
        text::require_exactly(bytes, &case.text(), self.about.unordered_from)?;
        Ok(case)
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
            return Case::single(self, board);
        }
        let any = dice.within(0..=most);
        let others = dice.pick(&[0, 0, 1, 1, 1, 2, 2, 3, any, most]).min(most);
        let mut boards: Boards<R> = (0..others).map(|_| random_board(bounds, dice)).collect();
        boards.insert(dice.within(0..=others), board);
        Case::new(self, boards)
    }
}

pub(super) fn random_board<R: Rules>(bounds: &Bounds<R>, dice: &mut Dice) -> R {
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
