//! Exact counts for mazes past the promise.

use std::fmt;

use num_bigint::BigUint;

use super::{blocks, frontier};
use crate::board::Count;
use crate::rules::MazeBoard;

/// Counts the paths of any maze up to 20×20 exactly, with a frontier dynamic program.
///
/// ```
/// use gridfuzz::{ExactCounter, MazeBoard};
///
/// let open_7x7: MazeBoard = format!("7  1 {} -2", "0 ".repeat(47)).parse()?;
/// assert_eq!(ExactCounter::new().count(&open_7x7)?.to_string(), "575780564");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct ExactCounter {
    memory_limit: u64,
}

/// An exact count would need more memory than it may use.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MemoryLimitError {
    pub(super) needed: u64,
    pub(super) limit: u64,
}

impl MemoryLimitError {
    /// Whether the limit refused the memory, and not the system.
    pub(crate) fn is_over_limit(&self) -> bool {
        self.needed > self.limit
    }
}

impl fmt::Display for MemoryLimitError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "an exact count of this board needs at least {} MiB, ",
            self.needed.div_ceil(1 << 20)
        )?;
        if self.is_over_limit() {
            write!(f, "over the limit of {} MiB", self.limit >> 20)
        } else {
            f.write_str("which the system refused")
        }
    }
}

impl std::error::Error for MemoryLimitError {}

impl Default for ExactCounter {
    fn default() -> Self {
        Self { memory_limit: 1 << 30 }
    }
}

impl ExactCounter {
    /// A counter that may use 1 GiB.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the most memory that a count may use.
    #[must_use]
    pub fn memory_limit(mut self, bytes: u64) -> Self {
        self.memory_limit = bytes;
        self
    }

    /// The number of paths, or a refusal before the memory limit is passed.
    pub fn count(&self, board: &MazeBoard) -> Result<Count, MemoryLimitError> {
        self.count_with_progress(board, &mut |_| {})
    }

    /// `progress` gets the finished share, from 0 to 1.
    pub(crate) fn count_with_progress(
        &self,
        board: &MazeBoard,
        progress: &mut dyn FnMut(f64),
    ) -> Result<Count, MemoryLimitError> {
        let Some(mut chain) = blocks::chain(board) else { return Ok(Count::default()) };
        // The largest block is the likeliest to be refused, and a refusal should come at once.
        chain.sort_by_key(|block| std::cmp::Reverse(block.open.len()));
        let all_cells: usize = chain.iter().map(|block| block.open.len()).sum();
        let (mut paths, mut done) = (BigUint::ONE, 0.0);
        for block in chain {
            let share = block.open.len() as f64 / all_cells as f64;
            let mut report = |part: f64| progress(done + part * share);
            paths *= frontier::count_paths(&block, self.memory_limit, &mut report)?;
            done += share;
        }
        Ok(Count(paths))
    }
}
