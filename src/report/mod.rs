//! Findings and results as text, JSON and JUnit.

pub(crate) mod drawing;
mod escape;
#[cfg(feature = "cli")]
pub(crate) mod json;
#[cfg(feature = "cli")]
pub(crate) mod junit;
#[cfg(feature = "cli")]
pub(crate) mod labelled;
#[cfg(feature = "cli")]
pub(crate) mod table;
#[cfg(feature = "cli")]
pub(crate) mod terminal;
pub(crate) mod text;

pub(crate) use escape::escape;
