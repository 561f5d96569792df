use num_bigint::BigUint;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::sweep::orientations;
use super::{MAX_SIDE, MazeBoard, count_paths, dense, sparse};
use crate::board::{Pos, Shape, Tile};

const GIB: u64 = 1 << 30;

fn open_square(side: usize) -> MazeBoard {
    MazeBoard::from_fn(Shape::square(side), (0, 0), (side - 1, side - 1), |_| true)
}

/// A rectangle placed anywhere, with random walls and two distinct open ends.
fn random_board(
    rng: &mut Xoshiro256PlusPlus,
    (rows, cols): (usize, usize),
    wall_share: f64,
) -> MazeBoard {
    let corner = (rng.random_range(0..=MAX_SIDE - rows), rng.random_range(0..=MAX_SIDE - cols));
    let mut cells: Vec<Pos> = Tile { corner, shape: Shape { rows, cols } }.positions().collect();
    let [start, goal] = [(); 2].map(|()| cells.swap_remove(rng.random_range(0..cells.len())));
    cells.retain(|_| !rng.random_bool(wall_share));
    MazeBoard::new(Shape::square(MAX_SIDE), cells.into_iter().collect(), start, goal)
}

fn brute_force(board: &MazeBoard, at: Pos) -> u128 {
    if at == board.goal {
        return 1;
    }
    let rest = board.walled([at]);
    rest.open.beside(at).map(|next| brute_force(&rest, next)).sum()
}

fn count_densely(board: &MazeBoard) -> BigUint {
    dense::count_paths(board, GIB, &mut |_| {}).unwrap()
}

fn count(board: &MazeBoard) -> BigUint {
    count_paths(board, GIB, &mut |_| {}).unwrap()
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
            let board = random_board(&mut rng, size, wall_share);
            let paths = brute_force(&board, board.start);
            assert_eq!(count(&board), paths.into(), "{board:?}");
            for (_, turned) in orientations(&board) {
                assert_eq!(sparse::count_paths(&turned, GIB), Some(paths));
                assert_eq!(count_densely(&turned), paths.into());
            }
        }
    }
}

#[test]
fn orientations_agree_on_boards_too_large_for_brute_force() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    for (size, wall_share) in [((9, 10), 0.05), ((14, 14), 0.25), ((20, 20), 0.4)] {
        let board = random_board(&mut rng, size, wall_share);
        let paths = count(&board);
        for (_, turned) in orientations(&board) {
            assert_eq!(count_densely(&turned), paths, "{board:?}");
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
        assert_eq!(count(&open_square(side)).to_string(), paths);
    }
}

#[test]
fn the_sparse_engine_gives_way_to_a_wide_frontier() {
    assert_eq!(sparse::count_paths(&open_square(12), GIB), None);
}

#[test]
fn a_board_over_the_limit_is_refused_before_any_progress() {
    for (side, limit) in [(2, 0), (6, 2_000), (13, 1 << 20), (MAX_SIDE, GIB)] {
        let mut progress = |_| panic!("counting began");
        let refusal = count_paths(&open_square(side), limit, &mut progress).unwrap_err();
        assert!(refusal.needed > limit);
    }
}

#[test]
fn progress_rises_to_one() {
    for side in [2, 11] {
        let mut shares = vec![0.0];
        let mut progress = |share| shares.push(share);
        count_paths(&open_square(side), GIB, &mut progress).unwrap();
        assert!(shares.is_sorted());
        assert_eq!(shares.last(), Some(&1.0));
    }
}
