//! Runs many faults on the cases of one search, which is far quicker than a search for each.

use std::panic;

use gridfuzz::{Barn, Maze, Problem, Traverse, Verdict, verify};

use super::faults::RareFault;
use crate::SEEDS;
use crate::planted::is_catch;

/// The default number of cases for a program.
pub const CAP: u64 = 20_000;

pub struct Row {
    pub fault: &'static str,
    /// For each seed, the cases up to the first failure.
    pub cases: Vec<Option<u64>>,
}

pub fn check_witness(fault: &RareFault) {
    fn check<P: Problem>(fault: &RareFault) {
        let solver = |slip: bool| move |case: &P| (fault.solve)(&case.to_string(), slip);
        let witness: P = fault.witness.parse().expect("a witness is valid");
        let verdict = verify(&witness, solver(true));
        assert!(
            matches!(verdict, Verdict::Fail(found) if is_catch(&found)),
            "{} has no fault",
            fault.name
        );
        verify(&witness, solver(false)).assert_pass();
    }
    match fault.name.split('-').next() {
        Some("traverse") => check::<Traverse>(fault),
        Some("maze") => check::<Maze>(fault),
        _ => check::<Barn>(fault),
    }
}

/// The search goes without the regression corpus, and without the sources that are `left_out`.
pub fn rows(faults: &[&'static RareFault], left_out: &'static [&'static str]) -> Vec<Row> {
    let mut rows = rows_of::<Traverse>(faults, left_out);
    rows.extend(rows_of::<Maze>(faults, left_out));
    rows.extend(rows_of::<Barn>(faults, left_out));
    rows
}

fn rows_of<P: Problem>(
    faults: &[&'static RareFault],
    left_out: &'static [&'static str],
) -> Vec<Row> {
    let faults: Vec<&RareFault> =
        faults.iter().copied().filter(|fault| fault.name.starts_with(P::name())).collect();
    let seeds: Vec<Vec<Option<u64>>> =
        (1..=SEEDS).map(|seed| race::<P>(&faults, seed, left_out)).collect();
    let row = |(index, fault): (usize, &&RareFault)| Row {
        fault: fault.name,
        cases: seeds.iter().map(|seed| seed[index]).collect(),
    };
    faults.iter().enumerate().map(row).collect()
}

fn race<P: Problem>(
    faults: &[&'static RareFault],
    seed: u64,
    left_out: &'static [&'static str],
) -> Vec<Option<u64>> {
    let mut caught = vec![None; faults.len()];
    for (case, number) in gridfuzz::fuzzing::planned::<P>(seed, left_out).zip(1..=CAP) {
        let mut uncaught =
            faults.iter().zip(&mut caught).filter(|(_, caught)| caught.is_none()).peekable();
        if uncaught.peek().is_none() {
            break;
        }
        let (text, right) = (case.to_string(), case.solve()[0].to_u64());
        for (fault, caught) in uncaught {
            // The quick comparison finds the candidates, and the oracle has the last word.
            let differs = panic::catch_unwind(|| (fault.solve)(&text, true)).ok() != right;
            let fails = || matches!(verify(&case, |_: &P| (fault.solve)(&text, true)), Verdict::Fail(found) if is_catch(&found));
            *caught = (differs && fails()).then_some(number);
        }
    }
    caught
}
