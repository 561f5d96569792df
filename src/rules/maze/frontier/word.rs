//! The state of the frontier, and how sweeping one cell changes it.

use std::ops::{BitAnd, BitOr};

use super::MAX_SIDE;
use super::sweep::Cell;

/// What the edges drawn so far bring to the first unswept cell of a column.
type Symbol = u64;

/// No edge.
const EMPTY: Symbol = 0b000;
/// The left tip of a strand with both tips on the frontier. Strands cannot cross, so these tips
/// pair up like brackets.
const OPEN: Symbol = 0b001;
/// The right tip of such a strand.
const CLOSE: Symbol = 0b010;
/// The tip of a strand that comes from an end of the path.
const ANCHORED: Symbol = 0b011;
/// Two edges, from above and from the left. Only the very next cell can have both.
const FULL: Symbol = 0b100;

/// So that the 21 symbols of the widest frontier fit in one word.
const SYMBOL_BITS: usize = 3;
const SYMBOL_MASK: u64 = (1 << SYMBOL_BITS) - 1;

/// One symbol for each column, and a flag that says the two ends have been connected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Word(u64);

impl Word {
    /// The frontier before the sweep.
    pub(super) const BLANK: Self = Self(0);
    /// The frontier after a whole path and nothing else has been drawn.
    pub(super) const CONNECTED: Self = Self(1 << (MAX_SIDE * SYMBOL_BITS));

    /// A mask that keeps the symbols of columns `from..to`.
    pub(super) fn mask(from: usize, to: usize) -> Self {
        Self((1 << (to * SYMBOL_BITS)) - (1 << (from * SYMBOL_BITS)))
    }

    /// How many more brackets open than close, and how many tips are anchored.
    pub(super) fn depth_and_anchors(self) -> (i32, i32) {
        let lowest_bits = Self::mask(0, MAX_SIDE).0 / SYMBOL_MASK;
        let (low, high) = (self.0 & lowest_bits, self.0 >> 1 & lowest_bits);
        let count = |bits: u64| bits.count_ones() as i32;
        (count(low) - count(high), count(low & high))
    }

    /// The word after sweeping `cell`, or `None` if no path can be drawn that way.
    ///
    /// The edge to the right is the only choice: the edge down then follows from the cell's
    /// degree, which is one at an end of the path and zero or two elsewhere.
    #[inline(always)]
    pub(super) fn advance(self, cell: Cell, go_right: bool) -> Option<Self> {
        let column = cell.column;
        if go_right && (!cell.right_is_open || self.is_connected()) {
            return None;
        }
        match (self.get(column), cell.is_end) {
            (FULL, true) => None,
            (FULL, false) => (!go_right).then(|| self.with(column, EMPTY)),
            (EMPTY, false) if go_right => cell.below_is_open.then(|| self.start_strand(column)),
            (EMPTY, false) => Some(self),
            (EMPTY, true) => self.with(column, ANCHORED).extend_strand(cell, go_right),
            (_, true) => (!go_right).then(|| self.anchor_far_tip(column).with(column, EMPTY)),
            (_, false) => self.extend_strand(cell, go_right),
        }
    }

    /// Draws both edges out of an untouched cell.
    fn start_strand(self, column: usize) -> Self {
        match self.get(column + 1) {
            EMPTY => self.with(column, OPEN).with(column + 1, CLOSE),
            tip => self.with(column, tip).with(column + 1, FULL),
        }
    }

    /// Leads the tip that has reached `cell` onwards.
    #[inline(always)]
    fn extend_strand(self, cell: Cell, go_right: bool) -> Option<Self> {
        if !go_right {
            // A strand left over beside a finished path can never become part of it.
            return (cell.below_is_open && !self.is_connected()).then_some(self);
        }
        let (here, next) = (cell.column, cell.column + 1);
        let joined = match (self.get(here), self.get(next)) {
            (tip, EMPTY) => return Some(self.with(here, EMPTY).with(next, tip)),
            // The two tips of one strand would close a loop.
            (OPEN, CLOSE) => return None,
            (OPEN, OPEN) => self.with(self.partner(next), OPEN),
            (CLOSE, CLOSE) => self.with(self.partner(here), CLOSE),
            (ANCHORED, _) => self.anchor_far_tip(next),
            (_, ANCHORED) => self.anchor_far_tip(here),
            // After `)(` the far tips already read `(` and `)`.
            _ => self,
        };
        Some(joined.with(here, EMPTY).with(next, FULL))
    }

    /// Records that the tip in `column` has been tied to an end of the path.
    fn anchor_far_tip(self, column: usize) -> Self {
        match self.get(column) {
            ANCHORED => self | Self::CONNECTED,
            _ => self.with(self.partner(column), ANCHORED),
        }
    }

    /// The column of the bracket that matches the one in `column`.
    fn partner(self, mut column: usize) -> usize {
        const DEPTH_CHANGE: [isize; 8] = [0, 1, -1, 0, 0, 0, 0, 0];
        let direction = DEPTH_CHANGE[self.get(column) as usize];
        let mut depth = direction;
        while depth != 0 {
            column = column.wrapping_add_signed(direction);
            depth += DEPTH_CHANGE[self.get(column) as usize];
        }
        column
    }

    fn is_connected(self) -> bool {
        self & Self::CONNECTED != Self::BLANK
    }

    fn get(self, column: usize) -> Symbol {
        self.0 >> (column * SYMBOL_BITS) & SYMBOL_MASK
    }

    fn with(self, column: usize, symbol: Symbol) -> Self {
        let shift = column * SYMBOL_BITS;
        Self(self.0 & !(SYMBOL_MASK << shift) | symbol << shift)
    }
}

impl BitAnd for Word {
    type Output = Self;

    fn bitand(self, mask: Self) -> Self {
        Self(self.0 & mask.0)
    }
}

impl BitOr for Word {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
