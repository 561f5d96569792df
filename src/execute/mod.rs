//! Executors answer one question: what did this solver do with this case?

mod executor;
pub(crate) mod function;
mod monitor;
pub(crate) mod parallel;
#[cfg(feature = "cli")]
pub(crate) mod program;
mod symptom;

pub(crate) use executor::{Mode, Optimized, Reply, Subject, guarded};
pub(crate) use monitor::Monitor;
pub use symptom::Kind;
pub(crate) use symptom::{Failure, Symptom, head};
