//! What every board is made of: shapes, grids and counts, and the source of choices.

pub(crate) mod choices;
pub(crate) mod count;
pub(crate) mod geometry;
pub(crate) mod grid;
mod wall_order;

pub use count::Count;

pub(crate) use choices::Choices;
pub(crate) use count::Counts;
pub(crate) use geometry::{Corner, Pos, Shape};
pub(crate) use grid::Grid;
pub(crate) use wall_order::WallOrder;
