//! The kinds of board that a generator draws.

use std::fmt;

use super::{Board, Constraints};
use crate::board::{Choices, Shape};

/// One way of drawing a board. Drawing a style first and cells second (swarm testing) reaches
/// extremes that independent cells practically never do.
pub(crate) struct Style<B: Board> {
    pub(crate) name: &'static str,
    /// Its share of the random cases.
    pub(crate) weight: usize,
    pub(crate) variants: Variants,
    /// It may leave part of the shape unused, where a repair can put it on a larger board.
    pub(crate) draft: fn(Shape, &mut Choices) -> B,
}

impl<B: Board> Style<B> {
    pub(crate) const fn new(
        name: &'static str,
        weight: usize,
        variants: Variants,
        draft: fn(Shape, &mut Choices) -> B,
    ) -> Self {
        Self { name, weight, variants, draft }
    }

    pub(crate) fn board(
        &self,
        shape: Shape,
        constraints: &Constraints,
        choices: &mut Choices,
    ) -> B {
        constraints
            .repaired(choices, |choices| (self.draft)(shape, choices).placed(constraints, choices))
    }
}

impl<B: Board> fmt::Debug for Style<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// How many of a style's variants a search visits in order, and on which shapes.
#[derive(Clone, Copy)]
pub(crate) enum Variants {
    Largest(usize),
    EveryShape(usize),
    /// Too many for the opening, so the search walks on through them beside its other cases.
    Family(usize),
}

impl Variants {
    /// The variants that open a search.
    pub(crate) fn opening(self) -> usize {
        /// About as many as the other styles have.
        const OF_A_FAMILY: usize = 16;
        match self {
            Self::Largest(variants) | Self::EveryShape(variants) => variants,
            Self::Family(variants) => variants.min(OF_A_FAMILY),
        }
    }
}
