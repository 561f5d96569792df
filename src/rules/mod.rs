//! The rules of each problem: its boards, solvers, styles, shrink steps and relations.

pub(crate) mod barn;
mod board;
mod constraints;
mod explain;
mod features;
pub(crate) mod guidance;
mod lattice;
pub(crate) mod maze;
mod none;
mod plain;
mod relation;
mod style;
pub(crate) mod traverse;

pub use barn::BarnBoard;
pub(crate) use board::{Algorithm, Board, Enumeration, Rules};
pub(crate) use constraints::{Constraints, Interval};
pub(crate) use explain::{Explain, Role};
pub(crate) use features::Features;
pub use lattice::LatticeBoard;
pub use maze::{ExactCounter, MazeBoard, MemoryLimitError};
pub use none::{DigitBoard, WallBoard};
pub(crate) use relation::Relation;
pub(crate) use style::{Style, Variants};
pub use traverse::JumpBoard;
