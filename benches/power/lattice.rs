//! The planted faults of lattice, against the search. Some need a side of 1000, which quickcheck's
//! usual size rules out.

use gridfuzz::Problem;

use crate::planted::{self, Catalogue};
use crate::{SEEDS, trials};

pub fn run(filter: &str) {
    println!("| lattice fault | cases to catch it, for each seed |\n|---|---|");
    rows(planted::CSES1638, filter);
    rows(planted::ATCODER_DP_H, filter);
    rows(planted::KATTIS_ROBOTS, filter);
}

fn rows<P: Problem>(catalogue: Catalogue<P>, filter: &str) {
    for fault in catalogue.faults.iter().filter(|fault| fault.name.contains(filter)) {
        let trial = |seed: u64| {
            trials::search(fault.solve, seed, trials::SEARCH_CAP)
                .map_or("missed".to_owned(), |catch| catch.cases.to_string())
        };
        println!("| {} | {} |", fault.name, (1..=SEEDS).map(trial).collect::<Vec<_>>().join(", "));
    }
}
