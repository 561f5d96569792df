//! Solvers with one planted fault each, to measure what the harness finds.
//!
//! The faults were chosen from the problem statements, without sight of the generators. Each
//! catalogue runs roughly from blunt to rare, and every solver ends quickly on every valid input.

mod barn;
mod judges;
mod lattice;
mod maze;
mod solvers;
mod traverse;
mod witness;

pub use barn::BARN;
use gridfuzz::{Finding, Kind};
pub use judges::{BOI_JUMP, BOJ1890, LUOGU1605, PASCAL};
pub use lattice::{ATCODER_DP_H, CSES1638, KATTIS_ROBOTS};
pub use maze::MAZE;
pub use traverse::TRAVERSE;

/// A solver for cases of type `P` that makes one mistake.
pub struct Fault<P> {
    /// Kebab-case, beginning with the name of the problem.
    pub name: &'static str,
    /// How the solver fails on its witness.
    pub kind: Kind,
    /// The judge's text of a valid input on which the solver fails.
    pub witness: fn() -> String,
    /// What the program would print.
    pub solve: fn(&P) -> String,
}

/// The planted faults of one problem.
pub struct Catalogue<P: 'static> {
    /// The code that the faults share, with no mistake switched on.
    pub right: fn(&P) -> String,
    /// The faulty solvers.
    pub faults: &'static [Fault<P>],
}

/// Whether a finding is the solver's fault. An undecided one is the harness's.
pub fn is_catch(finding: &Finding) -> bool {
    finding.kind() != Kind::Undecided
}
