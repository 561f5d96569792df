//! The planted faults of the same problems on other judges.

use gridfuzz::{BoiJump, Boj1890, Kind, Luogu1605, Pascal};
use num_bigint::BigUint;

use super::solvers::jump_table::Mistake::*;
use super::solvers::jump_table::{
    count, print_through_buffer, print_unpadded_limbs, print_without_leading_zeros, solve_each,
};
use super::solvers::maze;
use super::witness::{draw, ones, pascal, spaced};
use super::{Catalogue, Fault};

pub const PASCAL: Catalogue<Pascal> = Catalogue {
    right: |case| solve_each::<BigUint>(case.boards(), None),
    faults: &[
        // Starts each board with the counts of the one before.
        Fault {
            name: "pascal-table-not-cleared",
            kind: Kind::WrongAnswer,
            witness: || pascal(&[&ones(4), &ones(4)]),
            solve: |case| solve_each::<BigUint>(case.boards(), Some(TableNotCleared)),
        },
        // Has `break` for `continue` at a zero.
        Fault {
            name: "pascal-zero-ends-row",
            kind: Kind::WrongAnswer,
            witness: || pascal(&["3013 0000 0000 0000"]),
            solve: |case| solve_each::<BigUint>(case.boards(), Some(ZeroEndsRow)),
        },
        // Indexes a table of 34 from 1.
        Fault {
            name: "pascal-one-based-table-of-34",
            kind: Kind::Panic,
            witness: || pascal(&[&ones(34)]),
            solve: |case| solve_each::<BigUint>(case.boards(), Some(OneBasedTableOf34)),
        },
        // Counts in an `i32`.
        Fault {
            name: "pascal-i32-count",
            kind: Kind::Overflow,
            witness: || pascal(&[&ones(18)]),
            solve: |case| solve_each::<i32>(case.boards(), None),
        },
        // Counts in a double, which drops the low digits of a large answer.
        Fault {
            name: "pascal-double-count",
            kind: Kind::WrongAnswer,
            witness: || pascal(&[&ones(34)]),
            solve: |case| solve_each::<f64>(case.boards(), None),
        },
    ],
};

pub const BOJ1890: Catalogue<Boj1890> = Catalogue {
    right: |case| count::<BigUint>(case, None).to_string(),
    faults: &[
        // Recognises the target by its zero, so every dead end counts.
        Fault {
            name: "boj1890-zero-is-target",
            kind: Kind::WrongAnswer,
            witness: || spaced("1000 0000 0000 0000"),
            solve: |case| count::<BigUint>(case, Some(ZeroIsTarget)).to_string(),
        },
        // Seeds the table with the first jump, without checking the edge.
        Fault {
            name: "boj1890-first-jump-unchecked",
            kind: Kind::Panic,
            witness: || spaced("4000 0000 0000 0000"),
            solve: |case| count::<BigUint>(case, Some(FirstJumpUnchecked)).to_string(),
        },
        // Counts in a `u32` that wraps.
        Fault {
            name: "boj1890-wrapping-u32-count",
            kind: Kind::WrongAnswer,
            witness: || spaced(&ones_with_zeros(19, &[(18, 18)])),
            solve: |case| (count::<BigUint>(case, None) % (1_u64 << u32::BITS)).to_string(),
        },
        // Trusts the bound on the answer for cells that never reach the target.
        Fault {
            name: "boj1890-i64-forwards",
            kind: Kind::Overflow,
            witness: || spaced(&ones_with_zeros(40, &[(38, 39), (39, 38), (39, 39)])),
            solve: |case| count::<i64>(case, None).to_string(),
        },
        // Trusts the bound on the answer for cells that the start never reaches.
        Fault {
            name: "boj1890-i64-backwards",
            kind: Kind::Overflow,
            witness: || spaced(&ones_with_zeros(40, &[(0, 0), (39, 39)])),
            solve: |case| count::<i64>(case, Some(FillsBackwards)).to_string(),
        },
    ],
};

pub const BOI_JUMP: Catalogue<BoiJump> = Catalogue {
    right: |case| count::<BigUint>(case, None).to_string(),
    faults: &[
        // Strips every leading zero from the answer, even the only digit.
        Fault {
            name: "boi-jump-zero-printed-as-nothing",
            kind: Kind::BadOutput,
            witness: || spaced(&ones_with_zeros(4, &[(0, 0)])),
            solve: |case| print_without_leading_zeros(count(case, None)),
        },
        // Prints limbs of nine digits without padding them with zeros.
        Fault {
            name: "boi-jump-unpadded-limbs",
            kind: Kind::WrongAnswer,
            witness: || spaced(&ones(19)),
            solve: |case| print_unpadded_limbs(count(case, None)),
        },
        // Hopes that a `u128` is big enough.
        Fault {
            name: "boi-jump-u128-count",
            kind: Kind::Overflow,
            witness: || spaced(&ones(100)),
            solve: |case| count::<u128>(case, None).to_string(),
        },
        // Leaves room for fifty digits.
        Fault {
            name: "boi-jump-fifty-digit-buffer",
            kind: Kind::Panic,
            witness: || spaced(&ones(100)),
            solve: |case| print_through_buffer(count(case, None), 50),
        },
    ],
};

pub const LUOGU1605: Catalogue<Luogu1605> = Catalogue {
    right: |case| maze::solve(case, None),
    faults: &[
        // Checks rows against M and columns against N.
        Fault {
            name: "luogu1605-sides-swapped",
            kind: Kind::WrongAnswer,
            witness: || "2 3 1\n1 1 2 3\n1 2\n".into(),
            solve: |case| maze::solve(case, Some(maze::Mistake::SidesSwapped)),
        },
        // Tests for the target before it tests for a wall.
        Fault {
            name: "luogu1605-walled-target-entered",
            kind: Kind::WrongAnswer,
            witness: || "2 2 1\n1 1 2 2\n2 2\n".into(),
            solve: |case| maze::solve(case, Some(maze::Mistake::WalledGoalEntered)),
        },
        // Stores the walls from index 1 in an array of ten.
        Fault {
            name: "luogu1605-walls-of-9",
            kind: Kind::Panic,
            witness: || ten_walls(),
            solve: |case| maze::solve(case, Some(maze::Mistake::WallsOf9)),
        },
        // Counts in a `u8`.
        Fault {
            name: "luogu1605-byte-count",
            kind: Kind::Overflow,
            witness: || "5 5 1\n1 1 5 5\n1 5\n".into(),
            solve: |case| maze::solve(case, Some(maze::Mistake::ByteCount)),
        },
    ],
};

/// The picture of a board of ones with dead ends at `zeros`.
fn ones_with_zeros(size: usize, zeros: &[(usize, usize)]) -> String {
    draw(size, |row, col| if zeros.contains(&(row, col)) { '0' } else { '1' })
}

/// A Luogu maze whose last two rows are walls.
fn ten_walls() -> String {
    let walls = (4..=5).flat_map(|row| (1..=5).map(move |col| format!("{row} {col}\n")));
    format!("5 5 10\n1 1 1 2\n{}", walls.collect::<String>())
}
