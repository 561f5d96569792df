//! The rules of each problem: its boards, solvers, styles, shrink steps and relations.

pub(crate) mod barn;
mod board;
pub(crate) mod consult;
mod features;
pub(crate) mod maze;
mod relation;
pub(crate) mod traverse;

pub use barn::BarnBoard;
pub use maze::{ExactCounter, MazeBoard, MemoryLimitError};
pub use traverse::JumpBoard;

pub(crate) use board::{Bounds, Coverage, Explain, Role, Rules, Style, Sweep};
pub(crate) use features::Features;
pub(crate) use relation::Relation;
