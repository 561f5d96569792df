//! A judge: a text format, bounds and limits over a problem's rules.

use std::time::Duration;

use super::salvage::{Body, Layout};
use super::text::{self, Place, Scanner};
use super::{Boards, Case, ParseError};
use crate::board::{Choices, Grid, Shape, WallOrder};
use crate::rules::{Board, Constraints, Style};

pub(crate) struct Judge<B: Board> {
    pub(crate) name: &'static str,
    pub(crate) about: About,
    pub(crate) constraints: Constraints<B>,
    /// How many boards one input may hold.
    pub(crate) max_boards: usize,
    /// An exhaustive check covers the shapes with at most this many cells.
    pub(crate) exhaustive_cells: usize,
    pub(crate) layout: Layout,
    pub(crate) read: fn(&mut Scanner, &Constraints<B>) -> Parsed<B>,
    pub(crate) write: fn(&Case<B>, &mut String),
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

pub(crate) type Parsed<B> = Result<(Boards<B>, WallOrder), ParseError>;

pub(crate) const MIB: u64 = 1 << 20;

impl<B: Board> Judge<B> {
    pub(crate) fn parse(&'static self, bytes: &[u8]) -> Result<Case<B>, ParseError> {
        self.parse_within(&self.constraints, bytes)
    }

    /// Reads a case with the judge's own constraints, or with those that leave its promise out.
    pub(crate) fn parse_within(
        &'static self,
        constraints: &Constraints<B>,
        bytes: &[u8],
    ) -> Result<Case<B>, ParseError> {
        let (boards, order) = text::parse(bytes, |scanner| (self.read)(scanner, constraints))?;
        Ok(Case::new(self, boards).in_order(order))
    }

    /// Accepts only the judge's exact format, and only what an enumeration would try.
    pub(crate) fn parse_strictly(&'static self, bytes: &[u8]) -> Result<Case<B>, ParseError> {
        let case = self.parse(bytes)?;
        text::require_exactly(bytes, &case.text())?;
        if !case.boards().iter().all(|board| board.has_valid_contents(&self.constraints)) {
            let cause = "the target is on the start, and the statement does not say that it may be";
            return Err(Place { line: 2, column: 1 }.error(cause));
        }
        Ok(case)
    }

    pub(crate) fn lists_walls(&self) -> bool {
        matches!(self.layout.body, Body::WallList)
    }

    /// What [`Enumeration::OnePerClass`](super::Enumeration::OnePerClass) treats as one, if anything.
    pub(crate) fn classes(&self) -> Option<&'static str> {
        B::CLASSES.or(self.lists_walls().then_some("the walls are listed in one order"))
    }

    /// A case whose text is as long as any: the most boards, each of the largest shape and filled
    /// with the cell that takes the most room.
    pub(crate) fn longest_case(
        &'static self,
        constraints: &Constraints<B>,
        choices: &mut Choices,
    ) -> Case<B> {
        let shape = constraints.largest();
        let filled = |value: u8| {
            let board = constraints
                .board_near(&Grid { k: shape.cells(), ..Grid::from_fn(shape, |_| value) }, choices);
            Case::new(self, vec![board; self.max_boards].into())
        };
        // Of equals the last wins, and ones give the most paths.
        [0, 1].map(filled).into_iter().max_by_key(|case| case.text().len()).expect("there are two")
    }

    pub(crate) fn random_case(
        &'static self,
        constraints: &Constraints<B>,
        choices: &mut Choices,
    ) -> Case<B> {
        let board = random_board(constraints, choices);
        self.case_around(board, constraints, choices)
    }

    /// A case with `board` in it, and with others beside it where the format has several.
    pub(crate) fn case_around(
        &'static self,
        board: B,
        constraints: &Constraints<B>,
        choices: &mut Choices,
    ) -> Case<B> {
        let most = self.max_boards - 1;
        if most == 0 {
            return Case::single(self, board).in_any_order(choices);
        }
        let any = choices.within(0..=most);
        let others = choices.pick(&[0, 0, 1, 1, 1, 2, 2, 3, any, most]).min(most);
        let like_it = choices.percent(20).then(|| board.shape());
        let mut other = || match like_it {
            Some(shape) => random_style::<B>(choices).board(shape, constraints, choices),
            None => random_board(constraints, choices),
        };
        let mut boards: Boards<B> = (0..others).map(|_| other()).collect();
        boards.insert(choices.within(0..=others), board);
        Case::new(self, boards)
    }
}

pub(crate) fn random_board<B: Board>(constraints: &Constraints<B>, choices: &mut Choices) -> B {
    let style = random_style::<B>(choices);
    style.board(random_shape(constraints, choices), constraints, choices)
}

pub(crate) fn random_style<B: Board>(choices: &mut Choices) -> &'static Style<B> {
    choices.weighted(B::STYLES, |style| style.weight)
}

/// Favours small shapes, on which patterns are dense and a run is cheap, and the largest one,
/// where fixed sizes run out.
pub(crate) fn random_shape<B: Board>(constraints: &Constraints<B>, choices: &mut Choices) -> Shape {
    const SMALL_SIDE: usize = 8;
    let (min, max) = (constraints.min_side, constraints.max_side);
    let class = choices.below(6);
    let sides = match class {
        0 => max..=max,
        1 => min..=max,
        2 | 3 if max < SMALL_SIDE => (max - 1).max(min)..=max,
        _ if max <= SMALL_SIDE + 2 => min..=max,
        _ => min..=SMALL_SIDE.max(min),
    };
    // A small side is the larger of two draws, because the very smallest shapes have few boards.
    let draws = if class > 1 { 2 } else { 1 };
    let mut side = || (0..draws).map(|_| choices.within(sides.clone())).fold(min, usize::max);
    let rows = side();
    let shape = Shape { rows, cols: if constraints.square { rows } else { side() } };
    if constraints.allows_shape(shape) { shape } else { constraints.largest() }
}
