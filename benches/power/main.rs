//! Measures how soon each way of testing catches each planted fault, and prints Markdown.
//!
//! `cargo bench --bench power -- [PART] [FILTER] [--ours]` runs one part (`planted`, `rare`,
//! `sources`, `suites`, `lattice` or `inside`) or all, on the faults whose names contain FILTER.
//! `--ours` leaves the slow baseline out. It needs cargo-fuzz.

mod baseline;
#[path = "../common/fuzz.rs"]
mod fuzz;
mod inside;
mod lattice;
#[path = "../../tests/planted/mod.rs"]
#[expect(
    dead_code,
    unused_imports,
    reason = "only the faulty solvers are run, and not those of every judge"
)]
mod planted;
mod race;
mod rare;
mod sources;
mod suites;
mod table;
mod trials;

use std::env;

use baseline::Uniform;
use planted::Catalogue;
use table::Row;
use trials::{Fuzzer, Method};

const SEEDS: u64 = 10;

fn rows<P: Uniform>(
    catalogue: &Catalogue<P>,
    filter: &str,
    methods: &[Method],
    fuzzer: &Fuzzer,
) -> Vec<Row> {
    let faults = catalogue.faults.iter().filter(|fault| fault.name.contains(filter));
    let row = |fault: &planted::Fault<P>| {
        let catches =
            |&method: &Method| (1..=SEEDS).map(|seed| method.trial(fault, seed, fuzzer)).collect();
        let row = Row { fault: fault.name, catches: methods.iter().map(catches).collect() };
        println!("{row}");
        row
    };
    faults.map(row).collect()
}

fn planted_faults(filter: &str) {
    let ours_only = env::args().any(|argument| argument == "--ours");
    let methods = &Method::ALL[..if ours_only { Method::OURS } else { Method::ALL.len() }];
    let fuzzer = Fuzzer::build();

    table::print_header(methods);
    let mut all = rows(&planted::TRAVERSE, filter, methods, &fuzzer);
    all.extend(rows(&planted::MAZE, filter, methods, &fuzzer));
    all.extend(rows(&planted::BARN, filter, methods, &fuzzer));
    assert!(!all.is_empty(), "no planted fault has {filter:?} in its name");
    table::print_summary(methods, &all);
}

fn main() {
    let mut words = env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let (wanted, filter) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
    let mut parts = vec![
        ("planted", planted_faults as fn(&str)),
        ("rare", rare::run),
        ("sources", sources::run),
        ("suites", suites::run),
        ("lattice", lattice::run),
        ("inside", inside::run),
    ];
    parts.retain(|(name, _)| name.contains(&wanted));
    assert!(!parts.is_empty(), "the parts are planted, rare, sources, suites, lattice and inside");
    // Many faults panic, and that is no news.
    std::panic::set_hook(Box::new(|panic| {
        if std::thread::current().name() == Some("main") {
            eprintln!("{panic}")
        }
    }));
    parts.into_iter().for_each(|(_, part)| part(&filter));
}
