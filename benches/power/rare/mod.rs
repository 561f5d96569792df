//! Rare faults of optimized solvers, against the cases that a program would get.

mod faults;
mod race;

use race::{CAP, Row};

use crate::SEEDS;

const CAPS: [u64; 3] = [1_000, 5_000, CAP];

fn caught_within(row: &Row, seed: usize, cap: u64) -> bool {
    row.cases[seed].is_some_and(|cases| cases <= cap)
}

pub fn run(filter: &str) {
    for (set, faults) in faults::sets() {
        let faults: Vec<_> =
            faults.into_iter().filter(|fault| fault.name.contains(filter)).collect();
        faults.iter().for_each(|fault| race::check_witness(fault));
        let rows = race::rows(&faults, &[]);
        println!("| {set} | cases to the first failure, for each seed |\n|---|---|");
        for Row { fault, cases } in &rows {
            let shown = cases
                .iter()
                .map(|cases| cases.map_or("missed".to_owned(), |cases| cases.to_string()));
            println!("| {fault} | {} |", shown.collect::<Vec<_>>().join(", "));
        }
        for cap in CAPS {
            let on_seed =
                |seed: usize| rows.iter().filter(|row| caught_within(row, seed, cap)).count();
            let mut caught: Vec<usize> = (0..SEEDS as usize).map(on_seed).collect();
            caught.sort_unstable();
            let is_always =
                |row: &&Row| (0..SEEDS as usize).all(|seed| caught_within(row, seed, cap));
            let always = rows.iter().filter(is_always).count();
            println!(
                "Of {} within {cap} cases: {caught:?} on the seeds, {always} on all of them.",
                rows.len()
            );
        }
    }
}
