//! The planted faults of lattice, on its three judges.

use gridfuzz::{AtcoderDpH, Cses1638, KattisRobots, Kind};

use super::solvers::lattice::Mistake::*;
use super::solvers::lattice::{MODULUS, ROBOTS_MODULUS, solve, solve_robots};
use super::witness::draw;
use super::{Catalogue, Fault};

pub const CSES1638: Catalogue<Cses1638> = Catalogue {
    right: |case| solve(case, None),
    faults: &[
        // Sets each open cell of the first row and column to 1, even beyond a wall.
        Fault {
            name: "cses1638-edges-ignore-earlier-walls",
            kind: Kind::WrongAnswer,
            witness: || square(".*. .*. .*."),
            solve: |case| solve(case, Some(EdgesIgnoreEarlierWalls)),
        },
        // Counts in an `i64` and never reduces.
        Fault {
            name: "cses1638-modulus-forgotten",
            kind: Kind::Overflow,
            witness: || open_square(35),
            solve: |case| solve(case, Some(ModulusForgotten)),
        },
        // Sets the start to 1 without looking for a wall there.
        Fault {
            name: "cses1638-walled-start-counted",
            kind: Kind::WrongAnswer,
            witness: || square("*. .."),
            solve: |case| solve(case, Some(WalledStartCounted)),
        },
        // Prints 1 for a board of one cell before it reads the cell.
        Fault {
            name: "cses1638-lone-cell-assumed-open",
            kind: Kind::WrongAnswer,
            witness: || square("*"),
            solve: |case| solve(case, Some(LoneCellAssumedOpen)),
        },
        // Indexes a row of 1,000 counts from 1.
        Fault {
            name: "cses1638-one-based-row-of-1000",
            kind: Kind::Panic,
            witness: || open_square(1000),
            solve: |case| solve(case, Some(OneBasedRowOf1000)),
        },
        // Has `>` for `>=` where it subtracts the modulus, so it can print the modulus itself.
        Fault {
            name: "cses1638-reduces-only-above-modulus",
            kind: Kind::WrongAnswer,
            witness: || square(&with_paths(MODULUS, '*')),
            solve: |case| solve(case, Some(ReducesOnlyAboveModulus)),
        },
    ],
};

pub const ATCODER_DP_H: Catalogue<AtcoderDpH> = Catalogue {
    right: |case| solve(case, None),
    faults: &[
        // Allocates the row of counts by H, not W.
        Fault {
            name: "atcoder-dp-h-row-sized-by-height",
            kind: Kind::Panic,
            witness: || open_rectangle(2, 3),
            solve: |case| solve(case, Some(RowSizedByHeight)),
        },
        // Keeps the modulus of a template for other AtCoder problems.
        Fault {
            name: "atcoder-dp-h-modulus-998244353",
            kind: Kind::WrongAnswer,
            witness: || open_rectangle(18, 18),
            solve: |case| solve(case, Some(Modulus998244353)),
        },
        // Fills the first row and column in one loop up to W, which is too short on a tall board.
        Fault {
            name: "atcoder-dp-h-first-column-filled-to-width",
            kind: Kind::WrongAnswer,
            witness: || open_rectangle(3, 2),
            solve: |case| solve(case, Some(FirstColumnFilledToWidth)),
        },
        // Reduces the two terms but not their sum.
        Fault {
            name: "atcoder-dp-h-last-sum-unreduced",
            kind: Kind::WrongAnswer,
            witness: || open_rectangle(19, 19),
            solve: |case| solve(case, Some(LastSumUnreduced)),
        },
        // Writes the counts over the characters, so a count of 35 reads as `#`.
        Fault {
            name: "atcoder-dp-h-count-read-as-wall",
            kind: Kind::WrongAnswer,
            witness: || open_rectangle(5, 5),
            solve: |case| solve(case, Some(CountReadAsWall)),
        },
        // Takes a binomial if there is no wall, with factorials up to 1,000 and not H + W - 2.
        Fault {
            name: "atcoder-dp-h-factorials-to-1000",
            kind: Kind::Panic,
            witness: || open_rectangle(3, 1000),
            solve: |case| solve(case, Some(FactorialsTo1000)),
        },
    ],
};

pub const KATTIS_ROBOTS: Catalogue<KattisRobots> = Catalogue {
    right: |case| solve_robots(case, None),
    faults: &[
        // Writes the modulus as `1 << 31 - 1`, which is 2^30.
        Fault {
            name: "kattis-robots-modulus-shifted-by-30",
            kind: Kind::WrongAnswer,
            witness: || open_square(18),
            solve: |case| solve_robots(case, Some(ModulusShiftedBy30)),
        },
        // Adds two residues in an `i32`, which holds only one.
        Fault {
            name: "kattis-robots-i32-sum",
            kind: Kind::Overflow,
            witness: || open_square(18),
            solve: |case| solve_robots(case, Some(I32Sum)),
        },
        // Floods by flat index and checks only its range, so the end of a row touches the next row.
        Fault {
            name: "kattis-robots-flood-wraps-around-rows",
            kind: Kind::WrongAnswer,
            witness: || square(".#. .#. .#."),
            solve: |case| solve_robots(case, Some(FloodWrapsAroundRows)),
        },
        // Lists down twice among the four directions, and up not at all.
        Fault {
            name: "kattis-robots-flood-never-goes-up",
            kind: Kind::WrongAnswer,
            witness: || square(".#... .#.#. ...#. ####. ####."),
            solve: |case| solve_robots(case, Some(FloodNeverGoesUp)),
        },
        // Floods, when there is no path, through a queue in an array of 100,000.
        Fault {
            name: "kattis-robots-queue-of-100000",
            kind: Kind::Panic,
            witness: || square(&sealed_target(317)),
            solve: |case| solve_robots(case, Some(QueueOf100000)),
        },
        // Takes a residue of 0 to mean that there is no path.
        Fault {
            name: "kattis-robots-residue-as-reachability",
            kind: Kind::WrongAnswer,
            witness: || square(&with_paths(ROBOTS_MODULUS, '#')),
            solve: |case| solve_robots(case, Some(ResidueAsReachability)),
        },
    ],
};

/// The text of a picture for CSES or Kattis.
fn square(picture: &str) -> String {
    format!("{}\n{}\n", picture.split(' ').count(), picture.replace(' ', "\n"))
}

/// The text of a board without walls for CSES or Kattis.
fn open_square(size: usize) -> String {
    square(&draw(size, |_, _| '.'))
}

/// The text of a board without walls for AtCoder.
fn open_rectangle(rows: usize, cols: usize) -> String {
    format!("{rows} {cols}\n{}", (".".repeat(cols) + "\n").repeat(rows))
}

/// The picture of a board whose only walls are the two neighbours of the target.
fn sealed_target(size: usize) -> String {
    draw(size, |row, col| if row + col == 2 * size - 3 { '#' } else { '.' })
}

/// The picture of a board with exactly `paths` paths, for `paths` of at least 2.
///
/// Horner's rule in base two, with three columns for each bit. A staircase of open 2×2 blocks
/// doubles the count at each step, and a shaft from the top row adds one where the bit is set.
fn with_paths(paths: i64, wall: char) -> String {
    let last_step = paths.ilog2() as usize;
    draw(3 * last_step + 1, |row, col| {
        let step = col / 3;
        let block_top = step + 2;
        let bit_is_set = (paths >> (last_step - step)) & 1 == 1;
        let in_shaft = col % 3 == 0 && row < block_top && bit_is_set;
        let in_staircase = row == block_top + 1 || (row == block_top && col % 3 < 2);
        let in_exit = step == last_step && row > block_top;
        if row == 0 || in_shaft || in_staircase || in_exit { '.' } else { wall }
    })
}
