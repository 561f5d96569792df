//! The loops that feed cases to a solver: a seeded search, an exhaustive check and a replay.

#[cfg(feature = "cli")]
pub(crate) mod any_rules;
pub(crate) mod exhaustive;
mod keep_going;
mod log;
mod replay;
pub(crate) mod rerun;
pub(crate) mod run;
pub(crate) mod seeded;
#[cfg(feature = "cli")]
pub(crate) mod suite;
pub(crate) mod tally;
#[cfg(all(test, feature = "cli"))]
mod tests;
