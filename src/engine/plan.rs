//! The order in which a search tries cases: what finds faults soonest comes first.
//!
//! The corpus opens. Then the sweeps (each style's extremes, and every size), the longest input and
//! the smallest boards take turns with boards chosen for their novelty. After that, the chosen boards share the
//! search with a walk through whole families. The order depends only on the seed.

use super::corpus::Entry;
use super::exhaustive;
use super::mutate::mutated_case;
use super::novelty::Novelty;
use crate::board::{Dice, Shape};
use crate::judge::{Case, Judge};
use crate::rules::{Bounds, Coverage, Rules, Style, Sweep};

/// Shapes are enumerated up front while they have no more inputs than this between them.
pub(super) const FEW_INPUTS: usize = 160;

/// After the opening, one case in so many is the next of a family.
const FAMILY_EVERY: usize = 5;

pub(crate) struct Plan<R: Rules> {
    judge: &'static Judge<R>,
    bounds: Bounds<R>,
    seed: u64,
    stored: Vec<Case<R>>,
}

enum Recipe<R: Rules> {
    Given(Case<R>),
    Swept(SweepStep<R>),
    Longest,
    Chosen,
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
        Self { judge, bounds, seed, stored }
    }

    /// The cases in order, without end. Some are repeats.
    pub(crate) fn cases(&self) -> impl Iterator<Item = Case<R>> + Send {
        let (judge, bounds) = (self.judge, &self.bounds);
        let mut novelty = Novelty::new(*bounds);
        self.recipes().zip(0..).map(move |(recipe, index)| {
            let dice = &mut Dice::seeded(self.seed, index);
            let case = match recipe {
                Recipe::Given(case) => case,
                Recipe::Swept(step) => judge.case_around(step.board(bounds, dice), bounds, dice),
                Recipe::Longest => judge.longest_case(bounds, dice),
                Recipe::Chosen => return judge.case_around(novelty.choose(dice), bounds, dice),
            };
            novelty.record(&case.boards()[0]);
            case
        })
    }

    /// A case that is drawn without regard to any other, which is far quicker and needs no order.
    pub(crate) fn random_case(&self, index: u64) -> Case<R> {
        let dice = &mut Dice::seeded(!self.seed, index);
        let case = self.judge.random_case(&self.bounds, dice);
        if dice.percent(25) { mutated_case(&case, &self.bounds, dice) } else { case }
    }

    fn recipes(&self) -> impl Iterator<Item = Recipe<R>> + Send {
        let (judge, bounds) = (self.judge, self.bounds);
        let mut opening: Vec<Recipe<R>> = self.stored.iter().cloned().map(Recipe::Given).collect();
        let mut smallest = exhaustive::shapes_within(judge, &bounds, Coverage::Classes, FEW_INPUTS)
            .into_iter()
            .flat_map(|shape| exhaustive::cases(judge, shape, bounds, Coverage::Classes))
            .map(Recipe::Given);
        for (turn, step) in sweeps(&bounds).into_iter().enumerate() {
            opening.push(Recipe::Swept(step));
            // Sweeps get two places in three, because each of their steps is new ground.
            match turn % 6 {
                1 => opening.push(smallest.next().unwrap_or(Recipe::Chosen)),
                3 if turn == 3 => opening.push(Recipe::Longest),
                3 | 5 => opening.push(Recipe::Chosen),
                _ => {}
            }
        }
        opening.extend(smallest.flat_map(|small| [small, Recipe::Chosen]));

        let mut members = families(bounds.largest()).map(Recipe::Swept);
        let later = (0..FAMILY_EVERY).cycle().map(move |turn| {
            (turn == 0).then(|| members.next()).flatten().unwrap_or(Recipe::Chosen)
        });
        opening.into_iter().chain(later)
    }
}

/// The members of each family that the sweeps leave, in turns.
fn families<R: Rules>(shape: Shape) -> impl Iterator<Item = SweepStep<R>> {
    let rest = |style: &Style<R>| match style.sweep {
        Sweep::Family(members) => style.sweep.opening()..members,
        _ => 0..0,
    };
    let longest = R::STYLES.iter().map(|style| rest(style).end).max().unwrap_or(0);
    (0..longest).flat_map(move |variant| {
        let styles = R::STYLES.iter().filter(move |style| rest(style).contains(&variant));
        styles.map(move |style| SweepStep { style, shape, variant })
    })
}

/// Every style's sweep, dealt out in turns so that no style waits for another.
pub(super) fn sweeps<R: Rules>(bounds: &Bounds<R>) -> Vec<SweepStep<R>> {
    let mut turns = Vec::new();
    for (lane, style) in R::STYLES.iter().enumerate() {
        let variants = style.sweep.opening();
        let on_every_shape = matches!(style.sweep, Sweep::EveryShape(_));
        let others = if on_every_shape { smaller_shapes(bounds, lane) } else { Vec::new() };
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
