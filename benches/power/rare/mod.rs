//! Rare faults of optimized solvers, against the cases that a program would get.

mod faults;

use faults::RareFault;
use gridfuzz::{Barn, Maze, Problem, Traverse, Verdict, verify};

use crate::planted::is_catch;
use crate::{SEEDS, trials};

/// The default number of cases for a program.
const CAP: u64 = 5_000;

/// For each seed, the cases up to the first failure.
fn cases<P: Problem>(fault: &'static RareFault) -> Vec<Option<u64>> {
    let solver = |slip: bool| move |case: &P| (fault.solve)(&case.to_string(), slip);
    let witness: P = fault.witness.parse().expect("a witness is valid");
    assert!(
        matches!(verify(&witness, solver(true)), Verdict::Fail(found) if is_catch(&found)),
        "{} has no fault",
        fault.name
    );
    verify(&witness, solver(false)).assert_pass();
    (1..=SEEDS)
        .map(|seed| trials::search(solver(true), seed, CAP).map(|catch| catch.cases))
        .collect()
}

pub fn run(filter: &str) {
    println!("| rare fault | cases to the first failure, for each seed |\n|---|---|");
    let row = |fault: &'static RareFault| {
        let row = match fault.name.split('-').next() {
            Some("traverse") => cases::<Traverse>(fault),
            Some("maze") => cases::<Maze>(fault),
            _ => cases::<Barn>(fault),
        };
        let shown =
            row.iter().map(|cases| cases.map_or("missed".to_owned(), |cases| cases.to_string()));
        println!("| {} | {} |", fault.name, shown.collect::<Vec<_>>().join(", "));
        row
    };
    let rows: Vec<_> =
        faults::faults().filter(|fault| fault.name.contains(filter)).map(row).collect();
    for cap in [1_000, CAP] {
        let is_caught = |cases: &Option<u64>| cases.is_some_and(|cases| cases <= cap);
        let on_seed = |seed: usize| rows.iter().filter(|row| is_caught(&row[seed])).count();
        let mut caught: Vec<usize> = (0..SEEDS as usize).map(on_seed).collect();
        caught.sort_unstable();
        let always = rows.iter().filter(|row| row.iter().all(is_caught)).count();
        println!(
            "Of {} within {cap} cases: {caught:?} on the seeds, {always} on all of them.",
            rows.len()
        );
    }
}
