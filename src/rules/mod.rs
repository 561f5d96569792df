//! The rules of each problem: its boards, solvers, styles, shrink steps and relations.

pub(crate) mod barn;
mod board;
mod features;
pub(crate) mod guidance;
pub(crate) mod maze;
mod relation;
pub(crate) mod traverse;

pub use barn::BarnBoard;
pub use maze::{ExactCounter, MazeBoard, MemoryLimitError};
pub use traverse::JumpBoard;

pub(crate) use board::{Board, Constraints, Enumeration, Explain, Role, Style, Variants};
pub(crate) use features::Features;
pub(crate) use relation::Relation;
