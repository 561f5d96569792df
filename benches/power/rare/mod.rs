//! Rare faults of optimized solvers, against the cases that a program would get.

mod faults;

use faults::RareFault;
use gridfuzz::{Barn, Maze, Problem, Traverse, Verdict, verify};

use crate::SEEDS;
use crate::planted::is_catch;
use crate::race::{self, CAP, Finish, Row, Runner};

/// Those of the faults that are for `P`, each of which must show on its witness.
fn runners<P: Problem>(faults: &[&'static RareFault]) -> Vec<Runner<P>> {
    let runner = |&fault: &&'static RareFault| {
        let solver = |slip: bool| move |case: &P| (fault.solve)(&case.to_string(), slip);
        let witness: P = fault.witness.parse().expect("a witness is valid");
        let verdict = verify(&witness, solver(true));
        assert!(
            matches!(verdict, Verdict::Fail(found) if is_catch(&found)),
            "{} has no fault",
            fault.name
        );
        verify(&witness, solver(false)).assert_pass();
        Runner {
            name: fault.name,
            solve: Box::new(|_, text| (fault.solve)(text, true).to_string()),
        }
    };
    faults.iter().filter(|fault| fault.name.starts_with(P::name())).map(runner).collect()
}

pub fn all_runners<P: Problem>() -> Vec<Runner<P>> {
    faults::sets().iter().flat_map(|(_, faults)| runners(faults)).collect()
}

pub fn run(filter: &str) {
    for (set, mut faults) in faults::sets() {
        faults.retain(|fault| fault.name.contains(filter));
        let mut rows = race::rows::<Traverse>(&runners(&faults), CAP, false);
        rows.extend(race::rows::<Maze>(&runners(&faults), CAP, false));
        rows.extend(race::rows::<Barn>(&runners(&faults), CAP, false));
        println!("| {set} | cases to the first failure, for each seed |\n|---|---|");
        for Row { fault, finishes } in &rows {
            let shown = finishes
                .iter()
                .map(|finish| finish.cases.map_or("missed".to_owned(), |cases| cases.to_string()));
            println!("| {fault} | {} |", shown.collect::<Vec<_>>().join(", "));
        }
        for cap in [1_000, 5_000, CAP] {
            let is_caught = |finish: &Finish| finish.cases.is_some_and(|cases| cases <= cap);
            let on_seed =
                |seed: usize| rows.iter().filter(|row| is_caught(&row.finishes[seed])).count();
            let mut caught: Vec<usize> = (0..SEEDS as usize).map(on_seed).collect();
            caught.sort_unstable();
            let always = rows.iter().filter(|row| row.finishes.iter().all(is_caught)).count();
            println!(
                "Of {} within {cap} cases: {caught:?} on the seeds, {always} on all of them.",
                rows.len()
            );
        }
    }
}
