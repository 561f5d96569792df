//! Many solutions at once.

use serde_json::Value;

use crate::Sandbox;
use crate::suite::traverse_in_c;

fn class(solutions: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    solutions
        .iter()
        .for_each(|(name, result)| sandbox.write(&format!("class/{name}"), &traverse_in_c(result)));
    sandbox
}

fn verdicts(rows: &[Value]) -> Vec<String> {
    rows.iter()
        .map(|row| {
            format!("{} {}", row["solver"].as_str().unwrap(), row["verdict"].as_str().unwrap())
        })
        .collect()
}

#[test]
fn each_solution_gets_a_row_and_a_failed_build_is_one() {
    let sandbox =
        class(&[("a.c", "paths +"), ("b.c", "(short)paths"), ("late/c.c", "paths"), ("d.kt", "")]);
    let grade = "gridfuzz grade traverse class --cases 40 --shrink-time 2";
    let table = sandbox.run(&format!("{grade} --junit report.xml")).exits(1).prints("1 of 3 pass");
    let rows: Vec<Vec<&str>> =
        table.stdout.lines().map(|row| row.split_whitespace().collect()).collect();
    assert_eq!(rows[1][..2], ["class/a.c", "build-error"]);
    assert_eq!(
        rows[2][..4],
        ["class/b.c", "wrong-answer", "10x10", "gridfuzz-findings/traverse/wrong-answer-10x10.in"]
    );
    assert!(
        rows[2].join(" ").ends_with("wrapped to 16 bits") && table.stderr.contains("class/d.kt"),
        "{table:?}"
    );
    let xml = sandbox.read("report.xml");
    let report = roxmltree::Document::parse(&xml).unwrap();
    assert_eq!(
        ["tests", "failures", "errors"].map(|name| report.root_element().attribute(name).unwrap()),
        ["3", "1", "1"]
    );

    let rows = sandbox.run(&format!("{grade} --json")).exits(1).json_lines();
    assert_eq!(
        verdicts(&rows),
        ["class/a.c build-error", "class/b.c wrong-answer", "class/late/c.c pass"]
    );
    sandbox.run(rows[1]["findings"][0]["reproduce"].as_str().unwrap()).exits(1);
    sandbox.run("gridfuzz grade traverse class/late --cases 5").exits(0);
    sandbox.run("gridfuzz grade traverse class/late class/a.c --cases 5").exits(2);
    sandbox.run("gridfuzz grade traverse gridfuzz-findings").refuses("has no C, C++");
}

#[test]
fn a_board_that_breaks_one_is_tried_on_all() {
    let sandbox = class(&[("a.c", "n == 1 ? 0 : paths"), ("b.c", "paths + 1")]);
    let grade = "gridfuzz grade traverse --cases 1 --no-corpus --no-save --json";
    sandbox.run(&format!("{grade} class/a.c")).exits(0);
    let rows = sandbox.run(&format!("{grade} class")).exits(1).json_lines();
    assert_eq!(verdicts(&rows), ["class/a.c wrong-answer", "class/b.c wrong-answer"]);
}

#[test]
fn all_are_held_to_one_reference() {
    let sandbox = class(&[("a.c", "-paths"), ("b.c", "paths")]);
    sandbox.write("negated.c", &traverse_in_c("-paths"));
    let rows = sandbox
        .run("gridfuzz grade traverse class --cases 20 --reference negated.c --json")
        .exits(1)
        .json_lines();
    assert_eq!(verdicts(&rows), ["class/a.c pass", "class/b.c wrong-answer"]);
}
