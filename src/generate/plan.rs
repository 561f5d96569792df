//! The order in which a search tries cases: what finds faults soonest comes first.
//!
//! The corpus opens. Then the opening variants (each style's extremes, and every size), the longest
//! input and the smallest boards take turns with boards chosen for their novelty. After that, the
//! chosen boards share the search with a walk through whole families. Where the judge allows large
//! boards, all of this keeps to ordinary sizes, and a large board comes between, early but seldom.
//! The order depends only on the seed.

use std::sync::Arc;

use super::enumerate;
use super::enumerate::Enumeration;
use super::mutate::mutated_case;
use super::novelty::Novelty;
use super::random::{
    LARGE_SHAPES, case_around, large_shape, longest_case, near_modulus, random_case,
};
use crate::board::{Choices, Grid, Shape};
use crate::judge::{Case, Judge};
use crate::rules::{Constraints, Style, Variants};

/// Shapes are enumerated up front while they have no more inputs than this between them.
pub(crate) const FEW_INPUTS: usize = 160;

/// After the opening, one case in so many is the next of a family.
const FAMILY_EVERY: usize = 5;

/// Each style gets a large board within about so many cases.
const EARLY_CASES: u64 = 300;
/// One case in so many is large: among the early ones, and later.
const LARGE_EVERY: [u64; 2] = [14, 100];

pub(crate) struct Plan {
    judge: Arc<Judge>,
    constraints: Constraints,
    seed: u64,
    stored: Vec<Case>,
}

enum Recipe {
    Given(Case),
    Styled(StyleVariant),
    Longest,
    NearModulus(u64),
    Chosen,
}

pub(crate) struct StyleVariant {
    pub(crate) style: &'static Style,
    pub(crate) shape: Shape,
    pub(crate) variant: usize,
}

impl StyleVariant {
    pub(crate) fn board(&self, constraints: &Constraints, choices: &mut Choices) -> Grid {
        choices.fix_variant(self.variant);
        self.style.board(self.shape, constraints, choices)
    }
}

impl Plan {
    /// `stored` cases open the search, as far as the constraints admit them.
    pub(crate) fn new(
        judge: &Arc<Judge>,
        constraints: Constraints,
        seed: u64,
        mut stored: Vec<Case>,
    ) -> Self {
        stored.retain(|case| case.boards().iter().all(|board| constraints.allows_board(board)));
        stored.sort_by_key(Case::size);
        Self { judge: Arc::clone(judge), constraints, seed, stored }
    }

    /// The cases in order, without end. Some are repeats.
    pub(crate) fn cases(&self) -> impl Iterator<Item = Case> + Send {
        let (judge, constraints, ordinary) =
            (&self.judge, self.constraints, self.constraints.ordinary());
        let (mut novelty, mut recipes) = (Novelty::new(ordinary), self.recipes(ordinary));
        let mut large = large_variants(constraints, self.seed);
        (0..).map_while(move |index| {
            let choices = &mut Choices::seeded(self.seed, index);
            let every = LARGE_EVERY[usize::from(index >= EARLY_CASES)];
            if ordinary != constraints && index % every == every - 1 {
                return Some(case_around(
                    judge,
                    large.next()?.board(&constraints, choices),
                    &ordinary,
                    choices,
                ));
            }
            let case = match recipes.next()? {
                Recipe::Given(case) => case,
                Recipe::Styled(step) => {
                    case_around(judge, step.board(&ordinary, choices), &ordinary, choices)
                }
                Recipe::NearModulus(modulus) => case_around(
                    judge,
                    near_modulus(modulus, &ordinary, choices),
                    &ordinary,
                    choices,
                ),
                Recipe::Longest => longest_case(judge, &constraints, choices),
                // Comparing candidates would cost more than their runs.
                Recipe::Chosen if ordinary.largest().is_large() => {
                    random_case(judge, &ordinary, choices)
                }
                Recipe::Chosen => {
                    return Some(case_around(judge, novelty.choose(choices), &ordinary, choices));
                }
            };
            novelty.record(&case.boards()[0]);
            Some(case)
        })
    }

    /// How many random cases are worth holding at once, to save on locking.
    pub(crate) fn batch_size(&self) -> u64 {
        if self.constraints.ordinary().largest().is_large() { 1 } else { 128 }
    }

    /// A case that is drawn without regard to any other, which is far quicker and needs no order.
    pub(crate) fn random_case(&self, index: u64) -> Case {
        let choices = &mut Choices::seeded(!self.seed, index);
        let case = random_case(&self.judge, &self.constraints, choices);
        if choices.percent(25) { mutated_case(&case, &self.constraints, choices) } else { case }
    }

    fn recipes(&self, constraints: Constraints) -> impl Iterator<Item = Recipe> + Send {
        let judge = &self.judge;
        let at_modulus = move || constraints.modulus.map_or(Recipe::Chosen, Recipe::NearModulus);
        let mut opening: Vec<Recipe> = self.stored.iter().cloned().map(Recipe::Given).collect();
        let mut smallest =
            enumerate::shapes_within(judge, &constraints, Enumeration::OnePerClass, FEW_INPUTS)
                .into_iter()
                .flat_map(|shape| {
                    enumerate::cases(judge, shape, constraints, Enumeration::OnePerClass)
                })
                .map(Recipe::Given);
        for (turn, step) in opening_variants(&constraints).into_iter().enumerate() {
            opening.push(Recipe::Styled(step));
            // Variants get two places in three, because each is new ground.
            match turn % 6 {
                1 => opening.push(smallest.next().unwrap_or(Recipe::Chosen)),
                3 if turn == 3 => opening.push(Recipe::Longest),
                3 => opening.push(Recipe::Chosen),
                5 => opening.push(at_modulus()),
                _ => {}
            }
        }
        opening.extend(smallest.flat_map(|small| [small, Recipe::Chosen]));

        let mut members = families(&constraints).map(Recipe::Styled);
        let later = (0..2 * FAMILY_EVERY).cycle().map(move |turn| match turn {
            0 | FAMILY_EVERY => members.next().unwrap_or(Recipe::Chosen),
            1 => at_modulus(),
            _ => Recipe::Chosen,
        });
        opening.into_iter().chain(later)
    }
}

/// Without end. The largest shape and each other kind go through the styles apart, from the first
/// and plainest, and then through their next variants.
pub(crate) fn large_variants(
    constraints: Constraints,
    seed: u64,
) -> impl Iterator<Item = StyleVariant> {
    let (styles, mut on_largest) = (constraints.rules().generating.styles, 0);
    (0..).map(move |turn: usize| {
        let shape = large_shape(&constraints, turn, &mut Choices::seeded(!seed, turn as u64));
        // The longest input is the plainest of the largest.
        on_largest += usize::from(shape == constraints.largest());
        let round = if shape == constraints.largest() { on_largest } else { turn / LARGE_SHAPES };
        StyleVariant { style: &styles[round % styles.len()], shape, variant: round / styles.len() }
    })
}

/// The members of each family that the opening leaves, in turns.
fn families(constraints: &Constraints) -> impl Iterator<Item = StyleVariant> + use<> {
    let (styles, shape) = (constraints.rules().generating.styles, constraints.largest());
    let rest = |style: &Style| match style.variants {
        Variants::Family(members) => style.variants.opening()..members,
        _ => 0..0,
    };
    let longest = styles.iter().map(|style| rest(style).end).max().unwrap_or(0);
    (0..longest).flat_map(move |variant| {
        let styles = styles.iter().filter(move |style| rest(style).contains(&variant));
        styles.map(move |style| StyleVariant { style, shape, variant })
    })
}

/// Every style's opening variants, dealt out in turns so that no style waits for another.
pub(crate) fn opening_variants(constraints: &Constraints) -> Vec<StyleVariant> {
    let mut turns = Vec::new();
    for (lane, style) in constraints.rules().generating.styles.iter().enumerate() {
        let variants = style.variants.opening();
        let on_every_shape = matches!(style.variants, Variants::EveryShape(_));
        let others = if on_every_shape { smaller_shapes(constraints, lane) } else { Vec::new() };
        let on_largest = (0..variants).map(|variant| (constraints.largest(), variant));
        // The variant turns with the shape, or a long list of shapes would hold up all but the first.
        let on_others = (0..variants).flat_map(|round| {
            (round..).zip(&others).map(move |(turn, &shape)| (shape, turn % variants))
        });
        let steps = on_largest.chain(on_others).map(|(shape, variant)| StyleVariant {
            style,
            shape,
            variant,
        });
        turns.extend(steps.enumerate());
    }
    turns.sort_by_key(|&(turn, _)| turn);
    turns.into_iter().map(|(_, step)| step).collect()
}

/// The notable shapes but the largest: in turns the smallest left, and one from a part of the range that
/// depends on the lane, so that the lanes between them reach all sizes early.
fn smaller_shapes(constraints: &Constraints, lane: usize) -> Vec<Shape> {
    let mut left = constraints.notable_shapes();
    left.pop();
    let mut order = Vec::with_capacity(left.len());
    while !left.is_empty() {
        let from_top = (left.len() - 1) * lane / constraints.rules().generating.styles.len();
        order.push(left.remove(if order.len() % 2 == 0 { left.len() - 1 - from_top } else { 0 }));
    }
    order
}
