//! Runs a solver that is a Rust function.

use super::{Executor, Outcome, Request};
use crate::judge::Case;
use crate::panics::Panic;
use crate::rules::Algorithm;
use crate::{panics, watchdog};

/// Calls a solver so that a panic in it is returned, and a hang is reported with `input`.
pub(crate) fn guarded<I: Clone + Send + 'static, T>(
    input: &I,
    call: impl FnOnce() -> T,
) -> Result<T, Panic> {
    watchdog::watch_as::<I, _, _>(input, || panics::catch(call))
}

/// The built-in optimized solver.
pub(crate) struct Optimized;

impl Executor for Optimized {
    fn run(&self, Request { case, .. }: Request) -> Outcome {
        guarded(case, || case.answer(Algorithm::Optimized))
            .map_or_else(Outcome::fault, Outcome::Answer)
    }
}

/// A user's function, which gives what a program would print.
pub(crate) struct Function<F>(pub(crate) F);

impl<F: Fn(&Case) -> String + Sync> Executor for Function<F> {
    fn run(&self, Request { case, .. }: Request) -> Outcome {
        guarded(case, || self.0(case)).map_or_else(Outcome::fault, Outcome::output)
    }
}
