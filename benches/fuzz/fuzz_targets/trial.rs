//! One trial of the power benchmark, on the planted fault named by `FAULT`. Once the fault shows,
//! it prints `caught CASES SECONDS` and ends.

#[path = "../../../tests/planted/mod.rs"]
#[expect(dead_code, unused_imports, reason = "only the faulty solvers of three problems are run")]
pub mod planted;

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;
use std::{env, process};

use gridfuzz::{Problem, Verdict};
use planted::{Catalogue, is_catch};

pub type Target = Box<dyn Fn(&[u8]) + Send + Sync>;

/// `None` if the fault is another problem's. The trial gives up after `cap` cases.
pub fn target<P: Problem>(
    catalogue: Catalogue<P>,
    read: fn(&[u8]) -> Option<P>,
    cap: u64,
) -> Option<Target> {
    let name = env::var("FAULT").ok()?;
    let solve = catalogue.faults.iter().find(|fault| fault.name == name)?.solve;
    let (cases, started) = (AtomicU64::new(0), Instant::now());
    Some(Box::new(move |bytes| {
        let Some(case) = read(bytes) else { return };
        let cases = cases.fetch_add(1, Ordering::Relaxed) + 1;
        if matches!(gridfuzz::verify(&case, solve), Verdict::Fail(found) if is_catch(&found)) {
            println!("caught {cases} {}", started.elapsed().as_secs_f64());
            process::abort();
        }
        if cases == cap {
            process::abort();
        }
    }))
}
