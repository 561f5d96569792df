//! Oracles answer one question: is what the solver did right?

#[cfg(feature = "cli")]
pub(crate) mod by_reference;
pub(crate) mod by_rules;
#[cfg(feature = "cli")]
mod slow_sizes;
pub(crate) mod verdict;
