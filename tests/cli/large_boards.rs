//! Boards of a million cells.

use crate::Sandbox;

fn open_square(side: usize, gap: &str, line_end: &str) -> String {
    format!("{side}{line_end}{}", (vec!["."; side].join(gap) + line_end).repeat(side))
}

#[test]
fn the_input_limit_follows_the_judge() {
    // C(1998, 999) modulo 10^9 + 7.
    const PATHS: &str = "965601742\n";
    let sandbox = Sandbox::new();
    let as_saved = format!("\u{feff}{}", open_square(1000, " ", " \r\n"));
    let utf16: Vec<u8> = as_saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    std::fs::write(sandbox.path("saved.in"), utf16).unwrap();
    assert_eq!(sandbox.run("gridfuzz solve cses1638 saved.in").exits(0).stdout, PATHS);

    sandbox.run("gridfuzz solve maze saved.in").refuses("over 1 MiB");
    sandbox.run("yes . | gridfuzz solve cses1638").refuses("over 6 MiB");
    sandbox.feed("gridfuzz solve cses1638", &open_square(1001, "", "\n")).refuses("1 to 1000");
}

#[test]
fn a_large_finding_takes_a_few_lines_and_names_its_file() {
    let sandbox = Sandbox::new();
    sandbox.write("big.in", &open_square(1000, "", "\n"));
    let report = sandbox
        .run("gridfuzz shrink cses1638 big.in --shrink-time 0 -- echo 1")
        .exits(1)
        .prints("gridfuzz-findings/cses1638/wrong-answer-1000x1000.in");
    assert!(report.stdout.lines().count() < 25 && report.stdout.len() < 2_000, "{}", report.stdout);
}
