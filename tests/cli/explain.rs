//! What a report says about why a solver fails.

use serde_json::json;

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

/// A barn solver that gives `wrong` where the shell pattern matches its input on one line.
fn wrong_on(pattern: &str, wrong: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let solver = format!(
        "input=$(echo $(cat)); case $input in {pattern}) echo {wrong};; *) echo $input | gridfuzz solve barn;; esac"
    );
    sandbox.write("solver.sh", &solver);
    sandbox
}

const SHRINK: &str = "gridfuzz shrink barn - --no-save --shrink-time 1m";

#[test]
fn only_cells_that_never_matter_are_marked() {
    // The ends cannot be trees, and the tree at the top left is the cause.
    let sandbox = wrong_on("'2 3 '*' T'??' '*", "99");
    let finding =
        sandbox.feed(&format!("{SHRINK} --json -- sh solver.sh"), "2 3 1 T.. ...").finding();
    assert_eq!(finding["free_cells"], json!([[1, 2], [2, 2], [2, 3]]));
    sandbox
        .feed(&format!("{SHRINK} -- sh solver.sh"), "2 3 1 T.. ...")
        .prints("  T ? B\n  S ? ?\n");

    // Either of two cells may be a tree, but not both.
    let sandbox = wrong_on("'2 2 '*' .. '??|'2 2 '*' T. ..'", "99");
    let finding =
        sandbox.feed(&format!("{SHRINK} --json -- sh solver.sh"), "2 2 1 .. ..").finding();
    assert_eq!(finding["free_cells"], json!([[1, 1]]));
}

#[test]
fn a_missed_path_is_drawn_only_if_it_is_missed_alone() {
    let never_right_first = wrong_on("'2 2 3 T. ..'", "0;; '2 2 3 .. ..') echo 1");
    let finding = never_right_first
        .feed(&format!("{SHRINK} --json -- sh solver.sh"), "2 2 3 .. ..")
        .finding();
    let missed =
        json!({"input": "2 2 3\nT.\n..\n", "actual": "0", "path": [[2, 1], [2, 2], [1, 2]]});
    assert_eq!(finding["missed_path"], missed);
    never_right_first
        .feed(&format!("{SHRINK} -- sh solver.sh"), "2 2 3 .. ..")
        .prints("only way: it answers 0\n  T B    T B\n  S .    > ^\n");

    let stops_at_one = wrong_on("'2 2 3 .. ..'", "1");
    let finding =
        stops_at_one.feed(&format!("{SHRINK} --json -- sh solver.sh"), "2 2 3 .. ..").finding();
    assert_eq!(finding["missed_path"], json!(null));
}
