//! Two functions held to each other.

use std::collections::HashSet;
use std::time::Duration;

use gridfuzz::{Barn, Check, Kind, Verdict, Walls, compare, verify, verify_and_shrink};

use crate::generated;
use crate::no_rules::distance;

fn shortest(board: &Walls) -> Option<usize> {
    distance(board)
}

fn ignores_detours(board: &Walls) -> Option<usize> {
    let (start, goal) = (board.start(), board.goal());
    distance(board).map(|_| start.0.abs_diff(goal.0) + start.1.abs_diff(goal.1))
}

#[test]
fn a_difference_is_shrunk_saved_and_replayed() {
    let corpus = tempfile::tempdir().unwrap();
    let report = gridfuzz::check(compare(shortest, ignores_detours)).save(&corpus);
    let finding = &report.findings()[0];
    assert_eq!((finding.expected(), finding.actual()), ("Some(4)", "Some(2)"));
    assert!(
        finding.is_proven_smallest() && finding.to_string().contains("your reference"),
        "{finding}"
    );

    let replayed = Check::new().replay(&corpus, compare(shortest, ignores_detours)).unwrap();
    assert_eq!(replayed.findings()[0].input(), finding.input());
    Check::new().replay(&corpus, compare(shortest, shortest)).unwrap().assert_clean();
}

#[test]
fn one_case_is_verified_and_shrunk() {
    let differs = |board: &Walls| board.rows() > 9 && shortest(board) != ignores_detours(board);
    let board = generated().find(differs).unwrap();
    verify(&board, compare(shortest, shortest)).assert_pass();
    let Verdict::Fail(finding) = verify_and_shrink(&board, compare(shortest, ignores_detours))
    else {
        panic!("it passed");
    };
    assert_eq!(finding.expected(), "Some(4)");
}

#[test]
fn answers_are_compared_as_values_and_not_as_text() {
    let rows = |barn: &Barn| (0..9 * barn.rows()).collect::<HashSet<usize>>();
    Check::new().cases(100).run(compare(rows, rows)).assert_clean();
    let spaced = gridfuzz::check(compare(|_: &Barn| "a b", |_| "a  b"));
    assert_eq!(spaced.findings()[0].kind(), Kind::WrongAnswer);
}

#[test]
fn large_open_boards_come_early() {
    let is_open = |board: &Walls| {
        board.rows().min(board.cols()) >= 7
            && (0..board.rows()).all(|row| (0..board.cols()).all(|col| board.is_open(row, col)))
    };
    let report = Check::new().shrink_time(Duration::ZERO).run(compare(|_| false, is_open));
    assert!(report.findings().len() == 1 && report.cases() < 20, "{report}");
}

#[test]
fn the_function_that_panics_or_hangs_gets_the_blame() {
    fn panics(board: &Walls) {
        assert!(board.cols() < 3);
    }
    fn hangs(_: &Walls) {
        loop {
            std::thread::park();
        }
    }
    let kind = |reference: fn(&Walls), solver: fn(&Walls), limit: Duration| {
        Check::new().timeout(limit).run(compare(reference, solver)).findings()[0].kind()
    };
    let (long, short) = (Duration::MAX, Duration::from_millis(300));
    assert_eq!(kind(|_| {}, panics, long), Kind::Panic);
    assert_eq!(kind(panics, |_| {}, long), Kind::Undecided);
    assert_eq!(kind(|_| {}, hangs, short), Kind::Timeout);
    assert_eq!(kind(hangs, |_| {}, short), Kind::Undecided);
}
