//! The problems: rules, judges, generators and solvers. Nothing here knows of the harness.

pub(crate) mod barn;
mod case;
pub(crate) mod consult;
pub(crate) mod count;
mod dice;
mod features;
pub(crate) mod fuzzer_input;
mod geometry;
mod grid;
mod judge;
pub(crate) mod maze;
pub(crate) mod mutate;
mod relation;
mod rules;
mod salvage;
pub(crate) mod text;
pub(crate) mod traverse;
mod typed;
mod wall_order;

pub use barn::BarnBoard;
pub use count::Count;
pub use maze::{ExactCounter, MazeBoard, MemoryLimitError};
pub use text::ParseError;
pub use traverse::JumpBoard;
pub use typed::{Barn, BoiJump, Boj1890, Luogu1605, Maze, Pascal, Problem, Traverse};

pub(crate) use case::{Boards, Case};
pub(crate) use count::Counts;
pub(crate) use dice::Dice;
pub(crate) use features::Features;
pub(crate) use geometry::{Pos, Shape};
pub(crate) use grid::Grid;
pub(crate) use judge::{About, Judge, random_shape, random_style};
pub(crate) use relation::Relation;
pub(crate) use rules::{Bounds, Coverage, Explain, Role, Rules, Style, Sweep};
pub(crate) use wall_order::WallOrder;
