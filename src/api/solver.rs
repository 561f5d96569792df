//! Turns a Rust function into a subject for the harness.

use std::fmt::Display;
use std::marker::PhantomData;

use super::Problem;
use crate::board::Answer;
use crate::execute::{Mode, Optimized, Reply, Subject, Symptom, function};
use crate::judge::Case;
use crate::oracle::verdict::Reference;

/// A solver to test: [`BuiltIn`], any `Fn(&P) -> impl Display`, or what [`compare`](crate::compare) gives.
///
/// What the function returns is read as a judge reads a program's output, so any integer type
/// will do, and so will a big number or a string. For [`Pascal`](crate::Pascal), return one count
/// for each board, with white space between them.
///
/// The trait is sealed.
#[expect(private_bounds, reason = "the private supertrait seals the trait and hides its workings")]
pub trait Solver<P: Problem>: Answers<P> {}

pub(crate) trait Answers<P: Problem>: Sync {
    const IS_BUILT_IN: bool;

    fn reply(&self, case: &Case) -> Option<Reply>;

    fn reference(&self) -> Option<&dyn Reference> {
        None
    }
}

/// The crate's own optimized solver. It is held to the naive reference and to the relations
/// between related boards.
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn;

impl<P: Problem> Solver<P> for BuiltIn {}

impl<P: Problem> Answers<P> for BuiltIn {
    const IS_BUILT_IN: bool = true;

    fn reply(&self, case: &Case) -> Option<Reply> {
        Optimized::BUILT_IN.reply(case, None, Mode::Quick)
    }
}

impl<P: Problem, A: Display, F: Fn(&P) -> A + Sync> Solver<P> for F {}

impl<P: Problem, A: Display, F: Fn(&P) -> A + Sync> Answers<P> for F {
    const IS_BUILT_IN: bool = false;

    fn reply(&self, case: &Case) -> Option<Reply> {
        Some(function::reply(case, || self(&P::wrap(case))))
    }
}

pub(super) struct AsSubject<S, P>(S, PhantomData<P>);

impl<S: Solver<P>, P: Problem> AsSubject<S, P> {
    pub(super) fn new(solver: S) -> Self {
        Self(solver, PhantomData)
    }
}

impl<S: Solver<P>, P: Problem> Subject for AsSubject<S, P> {
    fn reply(&self, case: &Case, _: Option<&Answer>, _: Mode) -> Option<Reply> {
        self.0.reply(case)
    }

    fn audit(&self, case: &Case, answer: &Answer) -> Option<Symptom> {
        S::IS_BUILT_IN.then(|| Optimized::BUILT_IN.audit(case, answer)).flatten()
    }

    fn reference(&self) -> Option<&dyn Reference> {
        self.0.reference()
    }

    fn is_built_in(&self) -> bool {
        S::IS_BUILT_IN
    }
}
