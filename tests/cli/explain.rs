//! What a report says about why a solver fails.

use crate::Sandbox;

#[test]
fn a_wrong_answer_has_the_end_of_standard_error() {
    let solver = "sh -c 'seq 100 >&2; printf \"\\033[2Jdone\" >&2; echo -1'";
    let report =
        Sandbox::new().run(&format!("gridfuzz check barn --shrink-time 0 -- {solver}")).exits(1);
    assert!(!report.prints("100\n             \\u{1b}[2Jdone\n").stdout.contains(" 50\n"));
}

#[test]
fn show_draws_the_first_paths_and_counts_the_rest() {
    for (problem, board, rest) in [
        ("atcoder-dp-h", "3 4 .... .... ....", "4 paths"),
        ("traverse", "4 1111 1111 1111 1111", "14 paths"),
        ("maze", "3 1 0 0 0 0 0 0 0 -2", "6 paths"),
        ("barn", "3 4 6 .... .... ....", "4 paths"),
    ] {
        let shown = Sandbox::new().feed(&format!("gridfuzz show {problem}"), board).exits(0);
        let first_row = shown.stdout.lines().nth(1).unwrap();
        assert_eq!(first_row.split("    ").count(), 1 + 6, "{}", shown.stdout);
        shown.prints(&format!("left out: {rest}\n"));
    }
}
