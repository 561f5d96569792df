use std::array;

use num_bigint::BigUint;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::sweep::Sweep;
use super::{MAX_SIDE, count_paths, dense, sparse};

type Board = [u32; MAX_SIDE];
type Position = (usize, usize);

const GIB: u64 = 1 << 30;

fn rectangle(rows: usize, columns: usize) -> Board {
    array::from_fn(|row| if row < rows { (1 << columns) - 1 } else { 0 })
}

/// A rectangle placed anywhere, with random walls and two distinct open ends.
fn random_board(
    rng: &mut Xoshiro256PlusPlus,
    (rows, columns): (usize, usize),
    wall_share: f64,
) -> (Board, [Position; 2]) {
    let top = rng.random_range(0..=MAX_SIDE - rows);
    let left = rng.random_range(0..=MAX_SIDE - columns);
    let mut cells: Vec<Position> =
        (0..rows * columns).map(|index| (top + index / columns, left + index % columns)).collect();
    let ends = [(); 2].map(|()| cells.swap_remove(rng.random_range(0..cells.len())));
    cells.retain(|_| !rng.random_bool(wall_share));
    let mut open = [0; MAX_SIDE];
    for (row, column) in cells.into_iter().chain(ends) {
        open[row] |= 1 << column;
    }
    (open, ends)
}

fn brute_force(mut unvisited: Board, (row, column): Position, target: Position) -> u128 {
    if row >= MAX_SIDE || column >= MAX_SIDE || unvisited[row] >> column & 1 == 0 {
        return 0;
    }
    if (row, column) == target {
        return 1;
    }
    unvisited[row] ^= 1 << column;
    let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
    [(up, column), (row + 1, column), (row, left), (row, column + 1)]
        .into_iter()
        .map(|next| brute_force(unvisited, next, target))
        .sum()
}

fn count_densely(sweep: &Sweep) -> BigUint {
    dense::count_paths(sweep, GIB, &mut |_| {}).unwrap()
}

fn count(open: &Board, ends: [Position; 2]) -> BigUint {
    count_paths(open, ends, GIB, &mut |_| {}).unwrap()
}

#[test]
fn both_engines_match_brute_force_in_every_orientation() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let shapes = [
        ((1, 2), 0.0),
        ((2, 2), 0.3),
        ((1, 20), 0.05),
        ((3, 4), 0.1),
        ((5, 5), 0.0),
        ((5, 6), 0.15),
        ((7, 7), 0.35),
    ];
    for (size, wall_share) in shapes {
        for _ in 0..60 {
            let (open, ends) = random_board(&mut rng, size, wall_share);
            let paths = brute_force(open, ends[0], ends[1]);
            assert_eq!(count(&open, ends), paths.into(), "{open:?} {ends:?}");
            for (_, sweep) in Sweep::new(&open, ends).orientations() {
                assert_eq!(sparse::count_paths(&sweep, GIB), Some(paths));
                assert_eq!(count_densely(&sweep), paths.into());
            }
        }
    }
}

#[test]
fn orientations_agree_on_boards_too_large_for_brute_force() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    for (size, wall_share) in [((9, 10), 0.05), ((14, 14), 0.25), ((20, 20), 0.4)] {
        let (open, ends) = random_board(&mut rng, size, wall_share);
        let paths = count(&open, ends);
        for (_, sweep) in Sweep::new(&open, ends).orientations() {
            assert_eq!(count_densely(&sweep), paths, "{open:?} {ends:?}");
        }
    }
}

/// The figures are from OEIS A007764, and take one, two and three limbs.
#[test]
fn open_squares_match_the_published_counts() {
    for (side, paths) in [
        (9, "3266598486981642"),
        (11, "1568758030464750013214100"),
        (14, "69450664761521361664274701548907358996488"),
    ] {
        let ends = [(0, 0), (side - 1, side - 1)];
        assert_eq!(count(&rectangle(side, side), ends).to_string(), paths);
    }
}

#[test]
fn the_sparse_engine_gives_way_to_a_wide_frontier() {
    let sweep = Sweep::new(&rectangle(12, 12), [(0, 0), (11, 11)]);
    assert_eq!(sparse::count_paths(&sweep, GIB), None);
}

#[test]
fn a_board_over_the_limit_is_refused_before_any_progress() {
    for (side, limit) in [(2, 0), (6, 2_000), (13, 1 << 20), (MAX_SIDE, GIB)] {
        let ends = [(0, 0), (side - 1, side - 1)];
        let mut progress = |_| panic!("counting began");
        let refusal = count_paths(&rectangle(side, side), ends, limit, &mut progress).unwrap_err();
        assert!(refusal.needed_bytes > limit);
    }
}

#[test]
fn progress_rises_to_one() {
    for side in [2, 11] {
        let mut shares = vec![0.0];
        let ends = [(0, 0), (side - 1, side - 1)];
        let mut progress = |share| shares.push(share);
        count_paths(&rectangle(side, side), ends, GIB, &mut progress).unwrap();
        assert!(shares.is_sorted());
        assert_eq!(shares.last(), Some(&1.0));
    }
}
