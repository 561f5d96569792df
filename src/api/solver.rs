//! Turns a Rust function into a subject for the harness.

use std::fmt::Display;
use std::marker::PhantomData;

use super::Problem;
use crate::engine::{Optimized, Reply, Subject, guarded};
use crate::judge::Case;

/// A solver to test: [`BuiltIn`], or any `Fn(&P) -> impl Display`.
///
/// What the function returns is read as a judge reads a program's output, so any integer type
/// will do, and so will a big number or a string. For [`Pascal`](crate::Pascal), return one count
/// for each board, with white space between them.
///
/// The trait is sealed.
#[expect(private_bounds, reason = "the private supertrait seals the trait and hides its workings")]
pub trait Solver<P: Problem>: IntoSubject<P> {}

pub(crate) trait IntoSubject<P: Problem>: Sync {
    fn subject(&self) -> impl Subject<P::Board>;
}

/// The crate's own optimized solver. It is held to the naive reference and to the relations
/// between related boards.
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn;

impl<P: Problem> Solver<P> for BuiltIn {}

impl<P: Problem> IntoSubject<P> for BuiltIn {
    fn subject(&self) -> impl Subject<P::Board> {
        Optimized::BUILT_IN
    }
}

impl<P: Problem, A: Display, F: Fn(&P) -> A + Sync> Solver<P> for F {}

impl<P: Problem, A: Display, F: Fn(&P) -> A + Sync> IntoSubject<P> for F {
    fn subject(&self) -> impl Subject<P::Board> {
        Function(self, PhantomData::<P>)
    }
}

struct Function<'a, F, P>(&'a F, PhantomData<P>);

impl<P: Problem, A: Display, F: Fn(&P) -> A + Sync> Subject<P::Board> for Function<'_, F, P> {
    fn reply(&self, case: &Case<P::Board>) -> Reply {
        let output = guarded(case, || self.0(&P::wrap(case.clone())).to_string());
        output.map_or_else(Reply::fault, |output| Reply::from_output(&output))
    }
}
