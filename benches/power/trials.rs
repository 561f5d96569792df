//! One attempt of one method on one fault.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use gridfuzz::{Check, Problem, Solver, Verdict};
use quickcheck::{Arbitrary, Gen};

use crate::baseline::{self, Uniform};
use crate::fuzz;
use crate::planted::{Fault, is_catch};

pub const SEARCH_CAP: u64 = 2_000;
const TIME_CAP: Duration = Duration::from_secs(10);

#[derive(Clone, Copy)]
pub struct Catch {
    pub cases: u64,
    pub seconds: f64,
}

#[derive(Clone, Copy)]
pub enum Method {
    Search,
    Quickcheck,
    Fuzz,
    BaselineQuickcheck,
    BaselineFuzz,
}

impl Method {
    /// The first [`Self::OURS`] are gridfuzz's.
    pub const ALL: [Self; 5] =
        [Self::Search, Self::Quickcheck, Self::Fuzz, Self::BaselineQuickcheck, Self::BaselineFuzz];
    pub const OURS: usize = 3;

    pub fn name(self) -> &'static str {
        match self {
            Self::Search => "search",
            Self::Quickcheck => "quickcheck",
            Self::Fuzz => "cargo fuzz",
            Self::BaselineQuickcheck => "baseline, quickcheck",
            Self::BaselineFuzz => "baseline, cargo fuzz",
        }
    }

    pub fn trial<P: Uniform>(self, fault: &Fault<P>, seed: u64, fuzzer: &Fuzzer) -> Option<Catch> {
        let mut source = Gen::from_size_and_seed(100, seed);
        match self {
            Self::Search => search(fault.solve, seed, SEARCH_CAP),
            Self::Quickcheck => {
                sample(fault, u64::MAX, TIME_CAP, || Some(<P as Arbitrary>::arbitrary(&mut source)))
            }
            Self::Fuzz => fuzzer.run(fault.name, seed, false),
            Self::BaselineQuickcheck => {
                let numbers: Vec<usize> = (0..400).collect();
                let mut choose =
                    |count: usize| source.choose(&numbers[..count]).copied().unwrap_or(0);
                sample(fault, baseline::CAP, Duration::MAX, || P::uniform(&mut choose))
            }
            Self::BaselineFuzz => fuzzer.run(fault.name, seed, true),
        }
    }
}

/// Without the corpus, so that the figure is the generators' own.
pub fn search<P: Problem>(
    solver: impl Solver<P> + Send + 'static,
    seed: u64,
    cap: u64,
) -> Option<Catch> {
    let check =
        Check::new().seed(seed).cases(cap).jobs(1).without_corpus().shrink_time(Duration::ZERO);
    let started = Instant::now();
    let report = check.run(solver);
    report
        .findings()
        .iter()
        .find(|finding| is_catch(finding))
        .map(|_| Catch { cases: report.cases(), seconds: started.elapsed().as_secs_f64() })
}

/// What quickcheck does up to its first failure.
fn sample<P: Uniform>(
    fault: &Fault<P>,
    cap: u64,
    time_cap: Duration,
    generate: impl FnMut() -> Option<P>,
) -> Option<Catch> {
    let started = Instant::now();
    let cases =
        std::iter::repeat_with(generate).take_while(|_| started.elapsed() < time_cap).flatten();
    let fails = |(_, case): &(u64, P)| matches!(gridfuzz::verify(case, fault.solve), Verdict::Fail(found) if is_catch(&found));
    (1..=cap)
        .zip(cases)
        .find(fails)
        .map(|(cases, _)| Catch { cases, seconds: started.elapsed().as_secs_f64() })
}

/// The `planted` fuzz target with gridfuzz's mutator, and `baseline` with libFuzzer's own.
pub struct Fuzzer([PathBuf; 2]);

impl Fuzzer {
    pub fn build() -> Self {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/fuzz");
        Self(["planted", "baseline"].map(|target| fuzz::build(&folder, target)))
    }

    fn run(&self, fault: &str, seed: u64, baseline: bool) -> Option<Catch> {
        let mut command = Command::new(&self.0[usize::from(baseline)]);
        let output = fuzz::run(command.env("FAULT", fault), seed, TIME_CAP.as_secs());
        let (cases, seconds) =
            str::from_utf8(&output.stdout).ok()?.trim().strip_prefix("caught ")?.split_once(' ')?;
        let catch = Catch { cases: cases.parse().ok()?, seconds: seconds.parse().ok()? };
        // libFuzzer overruns its time by up to a second.
        (catch.seconds <= TIME_CAP.as_secs_f64()).then_some(catch)
    }
}
