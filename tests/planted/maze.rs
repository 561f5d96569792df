//! The planted faults of maze.

use gridfuzz::{Kind, Maze};

use super::solvers::maze::Mistake::*;
use super::solvers::maze::solve;
use super::witness::{draw_maze, maze};
use super::{Catalogue, Fault};

pub const MAZE: Catalogue<Maze> = Catalogue {
    right: |case| solve(case, None),
    faults: &[
        // Subtracts 1 from an unsigned row before checking the edge.
        Fault {
            name: "maze-row-above-underflows",
            kind: Kind::Overflow,
            witness: || maze("S. .G"),
            solve: |case| solve(case, Some(RowAboveUnderflows)),
        },
        // Checks three edges and forgets the bottom one.
        Fault {
            name: "maze-row-below-unchecked",
            kind: Kind::Panic,
            witness: || maze("S. .G"),
            solve: |case| solve(case, Some(RowBelowUnchecked)),
        },
        // Steps to the goal as soon as it is adjacent, and tries nothing else.
        Fault {
            name: "maze-stops-beside-goal",
            kind: Kind::WrongAnswer,
            witness: || maze("SG .."),
            solve: |case| solve(case, Some(StopsBesideGoal)),
        },
        // Memoises by cell, whatever the path has already used.
        Fault {
            name: "maze-memo-by-cell",
            kind: Kind::WrongAnswer,
            witness: || maze(&open_square(3)),
            solve: |case| solve(case, Some(MemoByCell)),
        },
        // Numbers the cells in a `u8`, which is enough up to 16 by 16.
        Fault {
            name: "maze-byte-index",
            kind: Kind::Overflow,
            witness: || maze(&round_the_edge(17)),
            solve: |case| solve(case, Some(ByteIndex)),
        },
        // Allows three ways on from a cell, but the start can have four.
        Fault {
            name: "maze-exits-of-3",
            kind: Kind::Panic,
            witness: || maze("... .S. ..G"),
            solve: |case| solve(case, Some(ExitsOf3)),
        },
        // Keeps each row in a `u16`, so later columns read as walls.
        Fault {
            name: "maze-rows-of-16-bits",
            kind: Kind::WrongAnswer,
            witness: || maze(&round_the_edge(17)),
            solve: |case| solve(case, Some(RowsOf16Bits)),
        },
        // Memoises by how many cells are left, not by which.
        Fault {
            name: "maze-memo-by-size",
            kind: Kind::WrongAnswer,
            witness: || maze(&open_square(5)),
            solve: |case| solve(case, Some(MemoBySize)),
        },
        // Doubles the step right on a symmetric board, forgetting left and up.
        Fault {
            name: "maze-mirrors-first-step",
            kind: Kind::WrongAnswer,
            witness: || maze("... .S. ..G"),
            solve: |case| solve(case, Some(MirrorsFirstStep)),
        },
        // Counts in a `u8`.
        Fault {
            name: "maze-byte-count",
            kind: Kind::Overflow,
            witness: || maze(&open_square(5)),
            solve: |case| solve(case, Some(ByteCount)),
        },
        // Hashes the cells that are left by XOR of their rows, and trusts the hash.
        Fault {
            name: "maze-memo-by-row-xor",
            kind: Kind::WrongAnswer,
            witness: || maze(&open_square(5)),
            solve: |case| solve(case, Some(MemoByRowXor)),
        },
        // Packs the count into twelve bits of a memo entry.
        Fault {
            name: "maze-memo-count-of-12-bits",
            kind: Kind::WrongAnswer,
            witness: || maze(&open_square(5)),
            solve: |case| solve(case, Some(MemoCountOf12Bits)),
        },
        // Sizes the queue of reachable cells at 256.
        Fault {
            name: "maze-queue-of-256",
            kind: Kind::Panic,
            witness: || maze(&dead_end_room()),
            solve: |case| solve(case, Some(QueueOf256)),
        },
        // Assumes that six sweeps down and up flood any maze.
        Fault {
            name: "maze-flood-of-6-sweeps",
            kind: Kind::WrongAnswer,
            witness: || maze(&staircases()),
            solve: |case| solve(case, Some(FloodOf6Sweeps)),
        },
        // Keeps the turns of the path in an array of 128.
        Fault {
            name: "maze-corners-of-128",
            kind: Kind::Panic,
            witness: || maze(&staircases()),
            solve: |case| solve(case, Some(CornersOf128)),
        },
        // Sizes the stack of forks at 32, as if each one doubled the paths.
        Fault {
            name: "maze-forks-of-32",
            kind: Kind::Panic,
            witness: || maze(&bent_ladder()),
            solve: |case| solve(case, Some(ForksOf32)),
        },
        // Counts the steps of the path in a `u8`.
        Fault {
            name: "maze-byte-depth",
            kind: Kind::Overflow,
            witness: || maze(&staircases()),
            solve: |case| solve(case, Some(ByteDepth)),
        },
        // Reads "at most 10,000" as four digits.
        Fault {
            name: "maze-four-digit-buffer",
            kind: Kind::Panic,
            witness: || maze(&four_rooms()),
            solve: |case| solve(case, Some(FourDigitBuffer)),
        },
    ],
};

/// No walls, and the ends in opposite corners.
fn open_square(size: usize) -> String {
    draw_maze(size, (0, 0), (size - 1, size - 1), |_, _| true)
}

/// One corridor along the top and down the right.
fn round_the_edge(size: usize) -> String {
    let last = size - 1;
    draw_maze(size, (0, 0), (last, last), |row, col| row == 0 || col == last)
}

/// One step to the goal, and the rest of the board open behind it.
fn dead_end_room() -> String {
    draw_maze(20, (0, 0), (0, 1), |row, col| (row, col) != (1, 0))
}

/// Diagonal corridors joined at alternate ends: a very long path that turns at almost every cell.
fn staircases() -> String {
    draw_maze(20, (0, 0), (19, 19), |row, col| match (row + col) % 6 {
        0 => row == 0 || col == 19,
        3 => col == 0 || row == 19,
        _ => true,
    })
}

/// A corridor two cells wide with both ends at one end of it: a fork at each rung, yet few paths.
fn bent_ladder() -> String {
    draw_maze(20, (0, 0), (1, 0), |row, col| row < 2 || col >= 18)
}

/// Four rooms in a row with ten ways through each, which makes exactly 10,000 paths.
fn four_rooms() -> String {
    draw_maze(13, (0, 0), (0, 12), |row, col| row == 0 || (row < 10 && col % 3 != 0))
}
