//! Tests a Rust solver from a `#[test]` and from a quickcheck property:
//! `cargo test --example in_a_test`.
//!
//! `cargo run --example in_a_test` shows the report for a faulty one. A fuzz target for either is
//! two lines:
//!
//! ```text
//! fuzz_target!(|barn: Barn| gridfuzz::verify_and_shrink(&barn, solve).assert_pass());
//! gridfuzz::mutate_boards!(Barn);
//! ```

use gridfuzz::Barn;

fn solve(barn: &Barn) -> u32 {
    walk(barn, &mut vec![(barn.rows() - 1, 0)])
}

fn walk(barn: &Barn, path: &mut Vec<(usize, usize)>) -> u32 {
    let (row, col) = path[path.len() - 1];
    let is_home = (row, col) == (0, barn.cols() - 1);
    if is_home || path.len() == barn.k() {
        return u32::from(is_home && path.len() == barn.k());
    }
    let mut paths = 0;
    for next in
        [(row + 1, col), (row, col + 1), (row.wrapping_sub(1), col), (row, col.wrapping_sub(1))]
    {
        if barn.is_open(next.0, next.1) && !path.contains(&next) {
            path.push(next);
            paths += walk(barn, path);
            path.pop();
        }
    }
    paths
}

fn main() {
    let keeps_the_count_in_a_byte = |barn: &Barn| solve(barn) as u8;
    println!("{}", gridfuzz::check(keeps_the_count_in_a_byte));
}

#[test]
fn from_a_test() {
    gridfuzz::check(solve).assert_clean();
}

#[test]
fn from_quickcheck() {
    let agrees: fn(Barn) -> gridfuzz::Verdict = |barn| gridfuzz::verify(&barn, solve);
    let seeded = quickcheck::Gen::from_size_and_seed(100, 1);
    quickcheck::QuickCheck::new().rng(seeded).quickcheck(agrees);
}
