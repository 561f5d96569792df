//! The generator that people write first: a uniform size, and then uniform cells.

use gridfuzz::{Barn, Maze, Problem, Traverse};

/// The baseline gets this many valid cases for each fault and seed; under the fuzzer, ten seconds
/// if that is sooner.
pub const CAP: u64 = 50_000;

/// Gives a number below its argument.
pub type Choose<'a> = &'a mut dyn FnMut(usize) -> usize;

pub trait Uniform: Problem {
    fn text(choose: Choose) -> String;

    /// `None` for a maze that breaks the promise, which does not count against the baseline.
    fn uniform(choose: Choose) -> Option<Self> {
        Self::text(choose).parse().ok()
    }
}

impl Uniform for Traverse {
    fn text(choose: Choose) -> String {
        let size = 1 + choose(10);
        let mut text = format!("{size}\n");
        for _ in 0..size {
            text.extend((0..size).map(|_| char::from(b'0' + choose(10) as u8)).chain(['\n']));
        }
        text
    }
}

impl Uniform for Maze {
    fn text(choose: Choose) -> String {
        let size = 2 + choose(19);
        let area = size * size;
        let start = choose(area);
        let goal = (start + 1 + choose(area - 1)) % area;
        let mut cells: Vec<&str> = (0..area).map(|_| ["0", "-1"][choose(2)]).collect();
        (cells[start], cells[goal]) = ("1", "-2");
        format!("{size}\n{}", cells.join(" "))
    }
}

impl Uniform for Barn {
    fn text(choose: Choose) -> String {
        let (rows, cols) = (1 + choose(5), 1 + choose(5));
        let mut text = format!("{rows} {cols} {}\n", 1 + choose(rows * cols));
        for row in 0..rows {
            let is_end = |col: usize| (row, col) == (rows - 1, 0) || (row, col) == (0, cols - 1);
            text.extend(
                (0..cols)
                    .map(|col| if is_end(col) { '.' } else { ['.', 'T'][choose(2)] })
                    .chain(['\n']),
            );
        }
        text
    }
}
