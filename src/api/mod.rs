//! The library's face on the harness, for solvers that are Rust functions.

mod check;
pub mod fuzzing;
mod report;
mod solver;
mod verdict;

pub use check::{Check, check};
pub use report::{Finding, Report};
pub use solver::{BuiltIn, Solver};
pub use verdict::{Verdict, verify, verify_and_shrink};
