//! The planted faults of traverse.

use gridfuzz::{Kind, Traverse};

use super::solvers::jump_search::Mistake::*;
use super::solvers::jump_search::solve;
use super::witness::{draw, ones, traverse};
use super::{Catalogue, Fault};

pub const TRAVERSE: Catalogue<Traverse> = Catalogue {
    right: |case| solve(case, None),
    faults: &[
        // Subtracts the jump from the size, unsigned, to see whether it fits.
        Fault {
            name: "traverse-room-underflows",
            kind: Kind::Overflow,
            witness: || traverse("31 11"),
            solve: |case| solve(case, Some(RoomUnderflows)),
        },
        // Lets a jump land one row below the board.
        Fault {
            name: "traverse-bottom-edge-off-by-one",
            kind: Kind::Panic,
            witness: || traverse("11 11"),
            solve: |case| solve(case, Some(BottomEdgeOffByOne)),
        },
        // Has `else if` between the jump right and the jump down.
        Fault {
            name: "traverse-down-only-if-not-right",
            kind: Kind::WrongAnswer,
            witness: || traverse("11 11"),
            solve: |case| solve(case, Some(DownOnlyIfNotRight)),
        },
        // Has `=` for `+=` where paths meet.
        Fault {
            name: "traverse-assigns-instead-of-adding",
            kind: Kind::WrongAnswer,
            witness: || traverse("11 11"),
            solve: |case| solve(case, Some(AssignsInsteadOfAdding)),
        },
        // Reads the size as one character, so 10 is 1.
        Fault {
            name: "traverse-size-read-as-one-digit",
            kind: Kind::WrongAnswer,
            witness: || traverse(&ones(10)),
            solve: |case| solve(case, Some(SizeReadAsOneDigit)),
        },
        // Reads each row as a `u32`, which not all ten-digit rows fit.
        Fault {
            name: "traverse-rows-read-as-u32",
            kind: Kind::Overflow,
            witness: || traverse(&draw(10, |_, _| '5')),
            solve: |case| solve(case, Some(RowsReadAsU32)),
        },
        // Slides the piece cell by cell, so a zero on the way stops it.
        Fault {
            name: "traverse-zero-blocks-jump",
            kind: Kind::WrongAnswer,
            witness: || traverse("202 000 000"),
            solve: |case| solve(case, Some(ZeroBlocksJump)),
        },
        // Reads a row as a number and back into text, losing its leading zeros.
        Fault {
            name: "traverse-leading-zeros-dropped",
            kind: Kind::WrongAnswer,
            witness: || traverse("110 010 010"),
            solve: |case| solve(case, Some(LeadingZerosDropped)),
        },
        // Packs digits into three bits, so 8 is 0 and 9 is 1.
        Fault {
            name: "traverse-three-bit-digits",
            kind: Kind::WrongAnswer,
            witness: || traverse("91 11"),
            solve: |case| solve(case, Some(ThreeBitDigits)),
        },
        // Finds the landing as an `i8` index, which a long jump from a low row exceeds.
        Fault {
            name: "traverse-signed-byte-index",
            kind: Kind::Overflow,
            witness: || traverse(&draw(10, |_, _| '9')),
            solve: |case| solve(case, Some(SignedByteIndex)),
        },
        // Takes an inner row of zeros for a barrier, though a jump can clear it.
        Fault {
            name: "traverse-zero-row-seals-board",
            kind: Kind::WrongAnswer,
            witness: || traverse("212 000 211"),
            solve: |case| solve(case, Some(ZeroRowSealsBoard)),
        },
        // Assumes symmetry when the first row equals the first column.
        Fault {
            name: "traverse-mirrors-by-first-row",
            kind: Kind::WrongAnswer,
            witness: || traverse("111 111 101"),
            solve: |case| solve(case, Some(MirrorsByFirstRow)),
        },
        // Keys the memo by `9 * row + col`, so the tenth column aliases the first.
        Fault {
            name: "traverse-memo-stride-of-9",
            kind: Kind::WrongAnswer,
            witness: || traverse(&ones(10)),
            solve: |case| solve(case, Some(MemoStrideOf9)),
        },
        // Counts in a `u8`.
        Fault {
            name: "traverse-byte-count",
            kind: Kind::Overflow,
            witness: || traverse(&ones(7)),
            solve: |case| solve(case, Some(ByteCount)),
        },
        // Sizes the queue of reachable cells for a chessboard.
        Fault {
            name: "traverse-queue-of-64",
            kind: Kind::Panic,
            witness: || traverse(&ones(9)),
            solve: |case| solve(case, Some(QueueOf64)),
        },
        // Sizes the path for the 18 jumps of the longest one, not its 19 cells.
        Fault {
            name: "traverse-path-of-18",
            kind: Kind::Panic,
            witness: || traverse(&ones(10)),
            solve: |case| solve(case, Some(PathOf18)),
        },
        // Keeps the modulus 10,007 from another problem.
        Fault {
            name: "traverse-leftover-modulus",
            kind: Kind::WrongAnswer,
            witness: || traverse(&ones(9)),
            solve: |case| solve(case, Some(LeftoverModulus)),
        },
        // Allows eight jumps into a cell, where there can be eighteen.
        Fault {
            name: "traverse-sources-of-8",
            kind: Kind::Panic,
            witness: || traverse(&last_column_aims_at_target()),
            solve: |case| solve(case, Some(SourcesOf8)),
        },
    ],
};

/// Ones, except that every cell of the last column jumps straight to the target.
fn last_column_aims_at_target() -> String {
    draw(10, |row, col| match col {
        9 => char::from(b'9' - row as u8),
        _ => '1',
    })
}
