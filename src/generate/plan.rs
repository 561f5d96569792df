//! The order in which a search tries cases: what finds faults soonest comes first.
//!
//! 1. The user's examples, and the corpus.
//! 2. The opening: the first variants of every style. Between them come the smallest boards, the
//!    longest input, the longest path, and boards that are chosen for their novelty.
//! 3. Mostly novel boards, and now and then the next variant of a style that has many.
//!
//! If the judge allows large boards, these steps keep to ordinary sizes, and every so often a large
//! board is put between their cases. So are mutants of the examples, and of the cases to which the
//! user's reference gave unusual answers. The order depends only on the seed and on those answers.

use std::sync::Arc;

use super::answers::AnswerFeedback;
use super::enumerate;
use super::enumerate::Enumeration;
use super::mutate::{mutated_case, nearby_case};
use super::novelty::Novelty;
use super::random::{
    LARGE_SHAPES, case_around, fullest_case, large_shape, longest_case, near_modulus, random_case,
};
use crate::board::{Choices, Grid, Shape};
use crate::judge::{Case, Judge};
use crate::rules::{Constraints, Style, Variants};

/// The opening tries every input of the smallest shapes, up to so many inputs in all.
pub(crate) const FEW_INPUTS: usize = 160;

/// After the opening, one case in so many is the next variant of a [`Variants::Family`].
const FAMILY_EVERY: usize = 5;

/// Large boards are frequent among so many first cases, which gives each style one of them early.
const EARLY_CASES: u64 = 300;
/// One case in so many is large: first among the early cases, and then among the later ones.
const LARGE_EVERY: [u64; 2] = [14, 100];

/// With examples from the user, so many cases in a hundred are their mutants.
const EXAMPLE_SHARE: usize = 30;

pub(crate) struct Plan {
    judge: Arc<Judge>,
    constraints: Constraints,
    seed: u64,
    /// How many cases it has given.
    index: u64,
    /// The user's examples and the corpus, as far as they are still to come.
    stored: std::vec::IntoIter<Case>,
    examples: Vec<Case>,
    recipes: Box<dyn Iterator<Item = Recipe> + Send + Sync>,
    large: Box<dyn Iterator<Item = StyleVariant> + Send + Sync>,
    novelty: Novelty,
    pub(super) answers: AnswerFeedback,
}

/// How one case is made.
enum Recipe {
    Given(Case),
    Styled(StyleVariant),
    Longest,
    Fullest,
    NearModulus(u64),
    Novel,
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
    /// The `examples` and then the `corpus` open the search, as far as the constraints admit them.
    pub(super) fn new(
        judge: &Arc<Judge>,
        constraints: Constraints,
        seed: u64,
        examples: Vec<Case>,
        corpus: Vec<Case>,
    ) -> Self {
        let [examples, corpus] = [examples, corpus].map(|mut cases| {
            cases.retain(|case| case.boards().iter().all(|board| constraints.allows_board(board)));
            cases.sort_by_key(Case::size);
            cases
        });
        Self {
            judge: Arc::clone(judge),
            constraints,
            seed,
            index: 0,
            stored: [examples.clone(), corpus].concat().into_iter(),
            examples,
            recipes: Box::new(recipes(judge, constraints.ordinary())),
            large: Box::new(large_variants(constraints, seed)),
            novelty: Novelty::new(constraints.ordinary()),
            answers: AnswerFeedback::default(),
        }
    }

    /// There is always one more, but it may be a repeat.
    pub(super) fn next_case(&mut self) -> Case {
        let (constraints, ordinary) = (self.constraints, self.constraints.ordinary());
        let (choices, every) = (
            &mut Choices::seeded(self.seed, self.index),
            LARGE_EVERY[usize::from(self.index >= EARLY_CASES)],
        );
        self.index += 1;
        let judge = &self.judge;
        let among_others =
            |board: Grid, choices: &mut Choices| case_around(judge, board, &ordinary, choices);
        if let Some(case) = self.stored.next() {
            self.novelty.record(&case.boards()[0]);
            return case;
        }
        if ordinary != constraints
            && self.index.is_multiple_of(every)
            && let Some(large) = self.large.next()
        {
            return among_others(large.board(&constraints, choices), choices)
                .made_by(large.style.name);
        }
        if let Some(parent) = self.example(choices).or_else(|| self.answers.parent(choices)) {
            // An example may be larger than the ordinary boards.
            let within = if ordinary.allows_shape(parent.shape()) { ordinary } else { constraints };
            return nearby_case(parent, &within, choices);
        }
        let case = match self.recipes.next().unwrap_or(Recipe::Novel) {
            Recipe::Given(case) => case,
            Recipe::Styled(variant) => {
                among_others(variant.board(&ordinary, choices), choices).made_by(variant.style.name)
            }
            Recipe::NearModulus(modulus) => {
                among_others(near_modulus(modulus, &ordinary, choices), choices)
                    .made_by("near-the-modulus")
            }
            Recipe::Longest => longest_case(judge, &constraints, choices),
            Recipe::Fullest => fullest_case(judge, &constraints, choices),
            // Every board is large here, and choosing among several would cost more than running them.
            Recipe::Novel if ordinary.largest().is_large() => {
                random_case(judge, &ordinary, choices)
            }
            Recipe::Novel => {
                let (board, origin) = self.novelty.choose(choices);
                return among_others(board, choices).made_by(origin);
            }
        };
        self.novelty.record(&case.boards()[0]);
        case
    }

    /// An example to mutate, if one is due. A large one seldom is, because it takes long to run.
    fn example(&self, choices: &mut Choices) -> Option<&Case> {
        let is_due = !self.examples.is_empty() && choices.percent(EXAMPLE_SHARE);
        let example = is_due.then(|| &self.examples[choices.below(self.examples.len())]);
        example.filter(|example| !example.shape().is_large() || choices.percent(10))
    }

    /// How many random cases a job draws at once. Batches save on locking, but large boards would
    /// fill the memory.
    pub(crate) fn batch_size(&self) -> u64 {
        if self.constraints.ordinary().largest().is_large() { 1 } else { 128 }
    }

    /// A case that depends only on the seed and its index, so that any job can draw it.
    pub(crate) fn random_case(&self, index: u64) -> Case {
        let choices = &mut Choices::seeded(!self.seed, index);
        let case = random_case(&self.judge, &self.constraints, choices);
        if choices.percent(25) { mutated_case(&case, &self.constraints, choices) } else { case }
    }
}

fn recipes(judge: &Arc<Judge>, constraints: Constraints) -> impl Iterator<Item = Recipe> + use<> {
    let at_modulus = move || constraints.modulus.map_or(Recipe::Novel, Recipe::NearModulus);
    let mut opening = Vec::new();
    let mut smallest =
        enumerate::shapes_within(judge, &constraints, Enumeration::OnePerClass, FEW_INPUTS)
            .into_iter()
            .flat_map(|shape| enumerate::cases(judge, shape, constraints, Enumeration::OnePerClass))
            .map(|case| Recipe::Given(case.made_by("small")));
    for (turn, step) in opening_variants(&constraints).into_iter().enumerate() {
        opening.push(Recipe::Styled(step));
        // One other case follows every second variant.
        match turn % 6 {
            1 => opening.push(smallest.next().unwrap_or(Recipe::Novel)),
            3 if turn == 3 => opening.push(Recipe::Longest),
            3 if turn == 15 => opening.push(Recipe::Fullest),
            3 => opening.push(Recipe::Novel),
            5 => opening.push(at_modulus()),
            _ => {}
        }
    }
    opening.extend(smallest.flat_map(|small| [small, Recipe::Novel]));

    let mut members = later_variants(&constraints).map(Recipe::Styled);
    let later = (0..2 * FAMILY_EVERY).cycle().map(move |turn| match turn {
        0 | FAMILY_EVERY => members.next().unwrap_or(Recipe::Novel),
        1 => at_modulus(),
        _ => Recipe::Novel,
    });
    opening.into_iter().chain(later)
}

/// The endless list of large boards. The shapes take turns. Each shape goes through the first variant
/// of every style, then through the second, and so on.
pub(crate) fn large_variants(
    constraints: Constraints,
    seed: u64,
) -> impl Iterator<Item = StyleVariant> {
    let (styles, mut on_largest) = (constraints.rules().generating.styles, 0);
    (0..).map(move |turn: usize| {
        let shape = large_shape(&constraints, turn, &mut Choices::seeded(!seed, turn as u64));
        // The largest shape comes up more often, so it counts its own rounds. It starts at the second
        // style, because the longest input has already tried the first.
        on_largest += usize::from(shape == constraints.largest());
        let round = if shape == constraints.largest() { on_largest } else { turn / LARGE_SHAPES };
        StyleVariant { style: &styles[round % styles.len()], shape, variant: round / styles.len() }
    })
}

/// The variants of each [`Variants::Family`] that are not in the opening. The styles take turns.
fn later_variants(constraints: &Constraints) -> impl Iterator<Item = StyleVariant> + use<> {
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

/// The variants that open a search: the first of every style, then the second of every style, and so on.
pub(crate) fn opening_variants(constraints: &Constraints) -> Vec<StyleVariant> {
    let mut turns = Vec::new();
    for (place, style) in constraints.rules().generating.styles.iter().enumerate() {
        let variants = style.variants.opening();
        let on_every_shape = matches!(style.variants, Variants::EveryShape(_));
        let others = if on_every_shape { smaller_shapes(constraints, place) } else { Vec::new() };
        let on_largest = (0..variants).map(|variant| (constraints.largest(), variant));
        // Each shape takes the next variant. If one variant went through all shapes first, the others
        // would come late.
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

/// The order in which a style gets the shapes below the largest. Every other shape is the smallest that
/// is left. The rest start at a size that depends on the style's place in the list, so that the styles
/// together reach all sizes early.
fn smaller_shapes(constraints: &Constraints, place: usize) -> Vec<Shape> {
    let mut left = constraints.notable_shapes();
    left.pop();
    let mut order = Vec::with_capacity(left.len());
    while !left.is_empty() {
        let from_top = (left.len() - 1) * place / constraints.rules().generating.styles.len();
        order.push(left.remove(if order.len() % 2 == 0 { left.len() - 1 - from_top } else { 0 }));
    }
    order
}
