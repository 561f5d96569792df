//! The power benchmark's fuzz target: runs the planted fault named by `FAULT`, on cases from
//! gridfuzz's generator or, if `BASELINE` is set, from the uniform one. Once the fault shows, it
//! prints `caught CASES SECONDS` and ends.

#![no_main]

#[path = "../../power/baseline.rs"]
mod baseline;
#[path = "../../../tests/planted/mod.rs"]
#[expect(dead_code, unused_imports, reason = "only the faulty solvers of three problems are run")]
mod planted;

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;
use std::{env, process};

use baseline::Uniform;
use gridfuzz::Verdict;
use libfuzzer_sys::arbitrary::Unstructured;
use planted::Catalogue;

type Target = Box<dyn Fn(&[u8]) + Send + Sync>;

fn target<P: Uniform>(catalogue: Catalogue<P>) -> Option<Target> {
    let (name, is_baseline) = (env::var("FAULT").ok()?, env::var_os("BASELINE").is_some());
    let solve = catalogue.faults.iter().find(|fault| fault.name == name)?.solve;
    let (cases, started) = (AtomicU64::new(0), Instant::now());
    Some(Box::new(move |bytes| {
        let mut bytes = Unstructured::new(bytes);
        let case = match is_baseline {
            true => P::uniform(&mut |count| bytes.choose_index(count).unwrap_or(0)),
            false => P::arbitrary_take_rest(bytes).ok(),
        };
        let Some(case) = case else { return };
        let cases = cases.fetch_add(1, Ordering::Relaxed) + 1;
        if let Verdict::Fail(_) = gridfuzz::verify(&case, solve) {
            println!("caught {cases} {}", started.elapsed().as_secs_f64());
            process::abort();
        }
        if is_baseline && cases == baseline::CAP {
            process::abort();
        }
    }))
}

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let found = target(planted::TRAVERSE)
        .or_else(|| target(planted::MAZE))
        .or_else(|| target(planted::BARN));
    found.expect("FAULT names a planted fault")
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| TARGET(bytes));
