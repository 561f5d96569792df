//! How many rare faults a default test set fails, when it was not shown them.

use std::fs;
use std::process::Command;

use gridfuzz::{Barn, Maze, Problem, Traverse};

use crate::{SEEDS, rare};

pub fn run(filter: &str) {
    println!("| problem | rare faults | failed by the default set, for each seed |\n|---|---|---|");
    row::<Traverse>(filter);
    row::<Maze>(filter);
    row::<Barn>(filter);
}

fn row<P: Problem>(filter: &str) {
    if !P::name().contains(filter) {
        return;
    }
    let runners = rare::all_runners::<P>();
    let kills = (1..=SEEDS).map(tests::<P>).map(|tests| {
        runners.iter().filter(|runner| tests.iter().any(|test| runner.fails(test))).count()
    });
    println!("| {} | {} | {:?} |", P::name(), runners.len(), kills.collect::<Vec<_>>());
}

fn tests<P: Problem>(seed: u64) -> Vec<P> {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let mut suite = Command::new(env!("CARGO_BIN_EXE_gridfuzz"));
    suite.args(["suite", P::name(), "--seed", &seed.to_string(), "--out"]).arg(folder.path());
    let output = suite.output().expect("gridfuzz starts");
    assert!(output.status.success(), "{output:?}");
    let files = walkdir::WalkDir::new(folder.path()).into_iter().flatten();
    let inputs = files.filter(|file| file.path().extension().is_some_and(|ending| ending == "in"));
    let texts = inputs.map(|file| fs::read_to_string(file.path()).expect("a test can be read"));
    texts.map(|text| text.parse().expect("a test is valid")).collect()
}
