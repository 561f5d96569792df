//! The order in which a search tries cases: what finds faults soonest comes first.
//!
//! The corpus opens. Then the sweeps (each style's extremes, and every size) and the smallest
//! boards take turns with random cases until they run out. A case depends only on the seed and its
//! place in the order.

use super::corpus::Entry;
use super::exhaustive;
use crate::problems::{Bounds, Case, Coverage, Dice, Judge, Rules, Shape, Style, Sweep};

/// Shapes are enumerated up front while they have no more inputs than this between them.
pub(super) const FEW_INPUTS: usize = 160;

pub(crate) struct Plan<R: Rules> {
    judge: &'static Judge<R>,
    bounds: Bounds<R>,
    seed: u64,
    opening: Vec<Recipe<R>>,
}

enum Recipe<R: Rules> {
    Given(Case<R>),
    Swept(SweepStep<R>),
    Random,
}

pub(super) struct SweepStep<R: Rules> {
    pub(super) style: &'static Style<R>,
    pub(super) shape: Shape,
    pub(super) variant: usize,
}

impl<R: Rules> SweepStep<R> {
    pub(super) fn board(&self, bounds: &Bounds<R>, dice: &mut Dice) -> R {
        dice.fix_variant(self.variant);
        self.style.board(self.shape, bounds, dice)
    }
}

impl<R: Rules> Plan<R> {
    /// `stored` cases open the search, as far as the bounds admit them.
    pub(crate) fn new(
        judge: &'static Judge<R>,
        bounds: Bounds<R>,
        seed: u64,
        stored: Vec<Entry<R>>,
    ) -> Self {
        let mut stored: Vec<Case<R>> = stored.into_iter().map(|entry| entry.case).collect();
        stored.retain(|case| case.boards().iter().all(|board| bounds.admits(board)));
        stored.sort_by_key(Case::size);
        let mut opening: Vec<Recipe<R>> = stored.into_iter().map(Recipe::Given).collect();

        let mut smallest = exhaustive::shapes_within(&bounds, Coverage::Classes, FEW_INPUTS)
            .into_iter()
            .flat_map(|shape| exhaustive::boards(shape, bounds, Coverage::Classes))
            .map(|board| Recipe::Given(Case::single(judge, board)));
        for (turn, step) in sweeps(&bounds).into_iter().enumerate() {
            opening.push(Recipe::Swept(step));
            // Sweeps get two places in three, because each of their steps is new ground.
            match turn % 6 {
                1 => opening.push(smallest.next().unwrap_or(Recipe::Random)),
                3 | 5 => opening.push(Recipe::Random),
                _ => {}
            }
        }
        opening.extend(smallest.flat_map(|small| [small, Recipe::Random]));
        Self { judge, bounds, seed, opening }
    }

    pub(crate) fn case(&self, index: u64) -> Case<R> {
        let dice = &mut Dice::seeded(self.seed, index);
        match usize::try_from(index).ok().and_then(|index| self.opening.get(index)) {
            Some(Recipe::Given(case)) => case.clone(),
            Some(Recipe::Swept(step)) => {
                self.judge.case_around(step.board(&self.bounds, dice), &self.bounds, dice)
            }
            Some(Recipe::Random) | None => self.judge.random_case(&self.bounds, dice),
        }
    }
}

/// Every style's sweep, dealt out in turns so that no style waits for another.
pub(super) fn sweeps<R: Rules>(bounds: &Bounds<R>) -> Vec<SweepStep<R>> {
    let mut turns = Vec::new();
    for (lane, style) in R::STYLES.iter().enumerate() {
        let (others, variants) = match style.sweep {
            Sweep::Largest(variants) => (Vec::new(), variants),
            Sweep::EveryShape(variants) => (smaller_shapes(bounds, lane), variants),
        };
        let on_largest = (0..variants).map(|variant| (bounds.largest(), variant));
        // The variant turns with the shape, or a long list of shapes would hold up all but the first.
        let on_others = (0..variants).flat_map(|round| {
            (round..).zip(&others).map(move |(turn, &shape)| (shape, turn % variants))
        });
        let steps =
            on_largest.chain(on_others).map(|(shape, variant)| SweepStep { style, shape, variant });
        turns.extend(steps.enumerate());
    }
    turns.sort_by_key(|&(turn, _)| turn);
    turns.into_iter().map(|(_, step)| step).collect()
}

/// All shapes but the largest: in turns the smallest left, and one from a part of the range that
/// depends on the lane, so that the lanes between them reach all sizes early.
fn smaller_shapes<R: Rules>(bounds: &Bounds<R>, lane: usize) -> Vec<Shape> {
    let mut left = bounds.shapes();
    left.pop();
    let mut order = Vec::with_capacity(left.len());
    while !left.is_empty() {
        let from_top = (left.len() - 1) * lane / R::STYLES.len();
        order.push(left.remove(if order.len() % 2 == 0 { left.len() - 1 - from_top } else { 0 }));
    }
    order
}
