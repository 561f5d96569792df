//! The base solvers. Each is right until it is given a mistake to make.
//!
//! The catalogues say what each mistake is, next to its witness.

pub mod barn;
mod cell_set;
mod fixed_vec;
pub mod jump_search;
pub mod jump_table;
pub mod lattice;
pub mod maze;

/// A row and a column, counted from zero.
type Cell = (usize, usize);

/// Every cell of a board, in reading order.
fn cells(rows: usize, cols: usize) -> impl DoubleEndedIterator<Item = Cell> {
    (0..rows).flat_map(move |row| (0..cols).map(move |col| (row, col)))
}
