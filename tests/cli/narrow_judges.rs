//! Judges at the edge of what a file can describe: very few inputs, or very many boards in one.

use crate::Sandbox;

fn with_judge(parent: &str, keys: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("judge.toml", &format!("extends = '{parent}'\nname = 'narrow'\n{keys}"));
    sandbox
}

#[test]
fn a_judge_with_one_board_says_so() {
    let sandbox =
        with_judge("atcoder-dp-h", "rows = [300, 300]\ncols = [300, 300]\nwalls = [0, 0]");
    let generated =
        sandbox.run("gridfuzz generate judge.toml --out cases").exits(0).prints("wrote 1 case");
    assert!(generated.stderr.contains("these bounds allow only 1 valid input\n"), "{generated:?}");
    let run = sandbox
        .run("gridfuzz check judge.toml --json -- gridfuzz solve judge.toml")
        .exits(0)
        .json();
    assert_eq!(
        (&run["cases"], &run["notes"][0]),
        (&1.into(), &"these bounds allow only 1 valid input".into())
    );
}

#[test]
fn thousands_of_boards_in_a_case_are_no_hang() {
    let sandbox = with_judge("barn", "boards = 'counted'\nmax_boards = 27000");
    let run = sandbox
        .run("gridfuzz check judge.toml --cases 30 --no-corpus --seed 1 --json")
        .exits(0)
        .json();
    assert_eq!(run["cases"], 30);
}
