//! Right-or-down paths by one rolling row of counts, with a flood fill for Kattis.

use std::collections::VecDeque;

use gridfuzz::LatticeBoard;

use self::Mistake::*;
use super::{Cell, cells};

/// The modulus of CSES and AtCoder.
pub const MODULUS: i64 = 1_000_000_007;
/// The modulus of Kattis.
pub const ROBOTS_MODULUS: i64 = (1 << 31) - 1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mistake {
    CountReadAsWall,
    EdgesIgnoreEarlierWalls,
    FactorialsTo1000,
    FirstColumnFilledToWidth,
    FloodNeverGoesUp,
    FloodWrapsAroundRows,
    I32Sum,
    LastSumUnreduced,
    LoneCellAssumedOpen,
    Modulus998244353,
    ModulusForgotten,
    ModulusShiftedBy30,
    OneBasedRowOf1000,
    QueueOf100000,
    ReducesOnlyAboveModulus,
    ResidueAsReachability,
    RowSizedByHeight,
    WalledStartCounted,
}

/// What CSES and AtCoder ask for.
pub fn solve(board: &LatticeBoard, mistake: Option<Mistake>) -> String {
    let (rows, cols) = (board.rows(), board.cols());
    let is_open = || cells(rows, cols).all(|(row, col)| board.is_open(row, col));
    let answer = match mistake {
        Some(LoneCellAssumedOpen) if rows == 1 => 1,
        Some(FactorialsTo1000) if is_open() => binomial(rows + cols - 2, rows - 1, 1000),
        Some(Modulus998244353) => count(board, 998_244_353, mistake),
        _ => count(board, MODULUS, mistake),
    };
    answer.to_string()
}

/// What Kattis asks for.
pub fn solve_robots(board: &LatticeBoard, mistake: Option<Mistake>) -> String {
    let modulus = if mistake == Some(ModulusShiftedBy30) { 1 << 30 } else { ROBOTS_MODULUS };
    let residue = count(board, modulus, mistake);
    if residue != 0 || (mistake != Some(ResidueAsReachability) && has_path(board)) {
        residue.to_string()
    } else if flood_reaches_target(board, mistake) {
        "THE GAME IS A LIE".into()
    } else {
        "INCONCEIVABLE".into()
    }
}

fn count(board: &LatticeBoard, modulus: i64, mistake: Option<Mistake>) -> i64 {
    let (rows, cols) = (board.rows(), board.cols());
    let slots = match mistake {
        Some(OneBasedRowOf1000) => 1000,
        Some(RowSizedByHeight) => rows + 1,
        _ => cols + 1,
    };
    // Slot 0 stays zero, so that the first column has a left neighbour.
    let mut counts = vec![0; slots];
    for row in 0..rows {
        for col in 0..cols {
            let is_start = row == 0 && col == 0;
            counts[col + 1] = match mistake {
                Some(WalledStartCounted) if is_start => 1,
                _ if !board.is_open(row, col) => 0,
                _ if is_start => 1,
                Some(EdgesIgnoreEarlierWalls) if row == 0 || col == 0 => 1,
                Some(FirstColumnFilledToWidth) if col == 0 && row >= cols => 0,
                _ => add(counts[col + 1], counts[col], modulus, mistake),
            };
        }
    }
    counts[cols]
}

fn add(above: i64, left: i64, modulus: i64, mistake: Option<Mistake>) -> i64 {
    let unless_wall = |count| if count == i64::from(b'#') { 0 } else { count };
    let sum = above + left;
    match mistake {
        Some(CountReadAsWall) => (unless_wall(above) + unless_wall(left)) % modulus,
        Some(I32Sum) => i64::from(above as i32 + left as i32) % modulus,
        Some(LastSumUnreduced) => above % modulus + left % modulus,
        Some(ModulusForgotten) => sum,
        Some(ReducesOnlyAboveModulus) if sum > modulus => sum - modulus,
        Some(ReducesOnlyAboveModulus) => sum,
        _ => sum % modulus,
    }
}

/// `n` choose `k` modulo [`MODULUS`], from a table of the factorials up to `largest`.
fn binomial(n: usize, k: usize, largest: i64) -> i64 {
    let mut factorials = vec![1];
    for factor in 1..=largest {
        factorials.push(factorials[factorials.len() - 1] * factor % MODULUS);
    }
    factorials[n] * inverse(factorials[k] * factorials[n - k] % MODULUS) % MODULUS
}

/// By Fermat's little theorem, as [`MODULUS`] is prime.
fn inverse(value: i64) -> i64 {
    (0..=MODULUS.ilog2()).rev().fold(1, |power, bit| {
        let square = power * power % MODULUS;
        if ((MODULUS - 2) >> bit) & 1 == 1 { square * value % MODULUS } else { square }
    })
}

/// Whether moves right and down reach the target, which a residue of 0 leaves open.
fn has_path(board: &LatticeBoard) -> bool {
    let mut reached = vec![false; board.cols() + 1];
    reached[1] = true;
    for (row, col) in cells(board.rows(), board.cols()) {
        reached[col + 1] = board.is_open(row, col) && (reached[col + 1] || reached[col]);
    }
    reached[board.cols()]
}

/// Whether moves in all four directions reach the target.
fn flood_reaches_target(board: &LatticeBoard, mistake: Option<Mistake>) -> bool {
    let (rows, cols) = (board.rows(), board.cols());
    let capacity = if mistake == Some(QueueOf100000) { 100_000 } else { usize::MAX };
    let mut seen = vec![false; rows * cols];
    seen[0] = true;
    let mut queue = VecDeque::from([(0, 0)]);
    // A queue in a plain array never reuses a slot.
    let mut tail = 1;
    while let Some(cell) = queue.pop_front() {
        for (row, col) in neighbours(cell, cols, mistake) {
            if row >= rows || col >= cols || seen[row * cols + col] || !board.is_open(row, col) {
                continue;
            }
            assert!(tail < capacity, "no slot {tail} in an array of {capacity}");
            tail += 1;
            seen[row * cols + col] = true;
            queue.push_back((row, col));
        }
    }
    seen[rows * cols - 1]
}

/// Some may be off the board: a step back from 0 wraps, so one comparison checks both edges.
fn neighbours((row, col): Cell, cols: usize, mistake: Option<Mistake>) -> [Cell; 4] {
    let (up, down) = ((row.wrapping_sub(1), col), (row + 1, col));
    let (left, right) = ((row, col.wrapping_sub(1)), (row, col + 1));
    match mistake {
        Some(FloodNeverGoesUp) => [down, down, left, right],
        Some(FloodWrapsAroundRows) if col == 0 => [up, down, (up.0, cols - 1), right],
        Some(FloodWrapsAroundRows) if col == cols - 1 => [up, down, left, (down.0, 0)],
        _ => [up, down, left, right],
    }
}
