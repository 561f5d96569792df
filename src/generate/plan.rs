//! The order in which a search tries cases: what finds faults soonest comes first.
//!
//! 1. The user's examples, and the corpus.
//! 2. The opening: the first variants of every style. Between them come the smallest boards, the
//!    worst cases, the record for each measure, regular boards, and boards chosen for their novelty.
//! 3. In turns: novel boards, boards near a record, regular ones, and the next variant of a family.
//!
//! If the judge allows large boards, these steps keep to ordinary sizes, and every so often a large
//! board is put between their cases. So are mutants of the examples, and of the cases to which the
//! user's reference gave unusual answers. The order depends only on the seed and on those answers.

use std::sync::Arc;

use super::answers::AnswerFeedback;
use super::enumerate;
use super::enumerate::Enumeration;
use super::extreme::{NEAR_A_RECORD, RECORD, Records, any_case};
use super::mutate::{MUTANT, mutated_case, nearby_case};
use super::novelty::Novelty;
use super::random::{
    case_around, fullest_case, longest_case, near_modulus, random_board, random_case,
};
use super::regular::any_regular_board;
use super::variants::{StyleVariant, large_variants, later_variants, opening_variants};
use crate::board::Choices;
use crate::judge::{Case, Judge};
use crate::rules::Constraints;

/// The opening tries every input of the smallest shapes, up to so many inputs in all.
pub(crate) const FEW_INPUTS: usize = 160;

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
    records: Arc<Records>,
    pub(super) answers: AnswerFeedback,
}

/// How one case is made.
enum Recipe {
    Small(Case),
    Opening(StyleVariant),
    Family(StyleVariant),
    Longest,
    Fullest,
    Record(usize),
    NearRecord,
    Regular,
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
        let records = Records::of(judge, &constraints);
        Self {
            judge: Arc::clone(judge),
            constraints,
            seed,
            index: 0,
            stored: [examples.clone(), corpus].concat().into_iter(),
            examples,
            recipes: Box::new(recipes(judge, constraints.ordinary(), records.len())),
            large: Box::new(large_variants(constraints, seed)),
            novelty: Novelty::new(constraints.ordinary()),
            records,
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
        if let Some(case) = self.stored.next() {
            self.novelty.record(&case.boards()[0]);
            return case.made_by("stored", "stored");
        }
        if ordinary != constraints
            && self.index.is_multiple_of(every)
            && let Some(large) = self.large.next()
        {
            let board = large.board(&constraints, choices);
            return case_around(&self.judge, board, &ordinary, choices)
                .made_by("large", large.style.name);
        }
        if let Some(parent) = self.example(choices).or_else(|| self.answers.parent(choices)) {
            // An example may be larger than the ordinary boards.
            let within = if ordinary.allows_shape(parent.shape()) { ordinary } else { constraints };
            return nearby_case(parent, &within, choices).made_by("learned", MUTANT);
        }
        let recipe = self.recipes.next().unwrap_or(Recipe::Novel);
        let is_novel = matches!(recipe, Recipe::Novel);
        let case = self.follow(recipe, choices);
        if !is_novel {
            self.novelty.record(&case.boards()[0]);
        }
        case
    }

    fn follow(&mut self, recipe: Recipe, choices: &mut Choices) -> Case {
        let Self { ref judge, constraints, ref records, .. } = *self;
        let (ordinary, near) = (&constraints.ordinary(), records.any_index(choices));
        let (board, source, name) = match (recipe, near) {
            (Recipe::Small(case), _) => return case.made_by("small", "small"),
            (Recipe::Longest, _) => return longest_case(judge, &constraints, choices),
            (Recipe::Fullest, _) => return fullest_case(judge, &constraints, choices),
            (Recipe::Opening(it), _) => (it.board(ordinary, choices), "opening", it.style.name),
            (Recipe::Family(it), _) => (it.board(ordinary, choices), "family", it.style.name),
            (Recipe::Record(index), _) => {
                (records.record(index).clone(), RECORD, records.name(index))
            }
            (Recipe::NearRecord, Some(index)) => {
                (records.near(index, choices), NEAR_A_RECORD, records.name(index))
            }
            (Recipe::NearRecord | Recipe::Regular, _) => {
                (any_regular_board(ordinary, choices), "regular", "regular")
            }
            (Recipe::NearModulus(modulus), _) => {
                (near_modulus(modulus, ordinary, choices), "modulus", "near-the-modulus")
            }
            // Every board is large here, and choosing among several would cost more than running them.
            (Recipe::Novel, _) if ordinary.largest().is_large() => {
                (random_board(ordinary, choices), "novel", "random")
            }
            (Recipe::Novel, _) => {
                let (board, name) = self.novelty.choose(choices);
                (board, "novel", name)
            }
        };
        case_around(judge, board, ordinary, choices).made_by(source, name)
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
        // The planned cases have had many extreme boards, and those take longest to draw.
        let draw = if choices.percent(12) { any_case } else { random_case };
        let case = draw(&self.judge, &self.constraints, choices);
        if choices.percent(25) { mutated_case(&case, &self.constraints, choices) } else { case }
    }
}

fn recipes(
    judge: &Arc<Judge>,
    constraints: Constraints,
    records: usize,
) -> impl Iterator<Item = Recipe> + use<> {
    /// A record may have to be climbed first, and most faults are found before this turn.
    const FIRST_RECORD: usize = 20;
    let at_modulus = move || constraints.modulus.map_or(Recipe::Novel, Recipe::NearModulus);
    let (mut opening, mut records) = (Vec::new(), (0..records).map(Recipe::Record));
    let mut smallest =
        enumerate::shapes_within(judge, &constraints, Enumeration::OnePerClass, FEW_INPUTS)
            .into_iter()
            .flat_map(|shape| enumerate::cases(judge, shape, constraints, Enumeration::OnePerClass))
            .map(Recipe::Small);
    for (turn, variant) in opening_variants(&constraints).into_iter().enumerate() {
        opening.push(Recipe::Opening(variant));
        opening.extend(match turn % 6 {
            1 => Some(smallest.next().unwrap_or(Recipe::Novel)),
            3 if turn == 3 => Some(Recipe::Longest),
            3 if turn == 15 => Some(Recipe::Fullest),
            3 => Some(Recipe::Novel),
            5 => Some(at_modulus()),
            _ if turn < FIRST_RECORD => None,
            4 => Some(Recipe::Regular),
            _ => records.next(),
        });
    }
    opening.extend(records);
    opening.extend(smallest.flat_map(|small| [small, Recipe::Novel]));

    let mut family = later_variants(&constraints).map(Recipe::Family);
    let later = (0..10).cycle().map(move |turn| match turn {
        0 | 5 => family.next().unwrap_or(Recipe::Novel),
        1 => at_modulus(),
        2 | 7 => Recipe::NearRecord,
        3 => Recipe::Regular,
        _ => Recipe::Novel,
    });
    opening.into_iter().chain(later)
}
