//! What a report says about why a solver fails.

use crate::Sandbox;

#[test]
fn a_wrong_answer_has_the_end_of_standard_error() {
    let solver = "sh -c 'seq 100 >&2; printf \"\\033[2Jdone\" >&2; echo -1'";
    let report =
        Sandbox::new().run(&format!("gridfuzz check barn --shrink-time 0 -- {solver}")).exits(1);
    assert!(!report.prints("100\n             \\u{1b}[2Jdone\n").stdout.contains(" 50\n"));
}
