//! Runs a solver under test.

#[cfg(feature = "cli")]
pub(crate) mod program;
