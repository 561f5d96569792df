//! What every board is made of: shapes, grids and answers, and the source of choices.

mod answer;
pub(crate) mod choices;
mod count;
pub(crate) mod geometry;
pub(crate) mod grid;
mod wall_order;

pub(crate) use answer::{Answer, Line};
pub(crate) use choices::Choices;
pub use count::Count;
pub(crate) use geometry::{Corner, Pos, Shape};
pub(crate) use grid::Grid;
pub(crate) use wall_order::WallOrder;
