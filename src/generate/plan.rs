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
use super::random::{case_around, fullest_case, longest_case, near_modulus, random_case};
use super::variants::{StyleVariant, large_variants, later_variants, opening_variants};
use crate::board::{Choices, Grid};
use crate::judge::{Case, Judge};
use crate::rules::Constraints;

/// The opening tries every input of the smallest shapes, up to so many inputs in all.
pub(crate) const FEW_INPUTS: usize = 160;

/// After the opening, one case in so many is the next variant of a family.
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
