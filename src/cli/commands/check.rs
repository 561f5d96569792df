//! `check`: search for a failing board.

use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::{checked_max_size, random_seed};
use crate::cli::problem::NamedJudge;
use crate::cli::reporter::Reporter;
use crate::cli::{args, warn};
use crate::report::summary::Summary;
use crate::search::any_rules::{Task, engine};
use crate::search::run::Results;
use crate::search::seeded::{Budget, THOROUGH_CASES};

/// A quick look: `cargo fuzz` is the tool for a long one.
const BUILT_IN_BUDGET: Budget = Budget { cases: None, time: Some(Duration::from_secs(2)) };

/// The power benchmark misses some rare faults with fewer.
const FEW_CASES: u64 = 2_000;

pub(super) fn run(args: &args::Check) -> Result<ExitCode> {
    Reporter::run("check", args.solver.name(), &args.output, |reporter| {
        let is_program = args.solver.spec()?.is_some() || args.solver.reference.name().is_some();
        let problems = match &args.problem {
            Some(problem) => vec![problem.load()?],
            None if is_program => {
                bail!("name the problem that the solver is for; `gridfuzz list` shows them")
            }
            None => NamedJudge::built_in().into_iter().filter(NamedJudge::is_original).collect(),
        };
        let seed = args.seed.unwrap_or_else(random_seed);
        problems.iter().try_for_each(|problem| {
            reporter.add(&problem.judge, || check(problem, args, seed, is_program))
        })
    })
}

fn check(problem: &NamedJudge, args: &args::Check, seed: u64, is_program: bool) -> Result<Summary> {
    let judge = &problem.judge;
    let max_size = checked_max_size(judge, args.search.max_size)?;
    let test = |task: Task| args.solver.test(problem, max_size, Some(&args.after_finding), task);
    if args.exhaustive {
        let [shapes, unbounded] = [max_size, usize::MAX]
            .map(|side| engine(judge).exhaustive_shapes(judge, side, is_program));
        ensure!(
            !shapes.is_empty(),
            "even the smallest {} boards are too many to try them all",
            judge.name
        );
        if max_size < judge.constraints.largest().longer_side() && shapes == unbounded {
            warn(
                "this --max-size has no effect: --exhaustive stops below it anyway; leave it out, or search without --exhaustive",
            );
        }
        return test(Task::Exhaust);
    }
    let budget = match (args.cases, args.time) {
        (None, None) if is_program => Budget::FOR_A_PROGRAM,
        (None, None) => BUILT_IN_BUDGET,
        (cases, time) => Budget { cases, time },
    };
    let search = args.search.settings(judge, seed, budget, &args.after_finding)?;
    let mut summary = test(Task::Search(search))?;
    summary.results.notes.extend(covered_little(&summary.results, budget, &args.solver));
    Ok(Summary { seed: Some(seed), ..summary })
}

/// A note for a clean search that its budget ended early, and not a lack of new boards.
fn covered_little(results: &Results, budget: Budget, solver: &args::SolverArgs) -> Option<String> {
    let cases = results.tally.cases;
    let is_spent = budget.cases.is_some_and(|most| cases >= most)
        || budget.time.is_some_and(|most| results.elapsed >= most);
    if !is_spent || cases >= FEW_CASES || !results.findings.is_empty() {
        return None;
    }
    let seconds = results.elapsed.as_secs_f64() * THOROUGH_CASES as f64 / cases.max(1) as f64;
    let time = humantime::format_duration(Duration::from_secs(seconds.ceil() as u64));
    let is_cold = solver
        .command
        .iter()
        .any(|word| Path::new(word).extension() == Some("py".as_ref()) || word == "java");
    Some(format!(
        "this covered little: rare faults take thousands of cases; go on with --cases {THOROUGH_CASES} (about {time}){}",
        if is_cold {
            ", or name the source file, so that its runtime starts only once"
        } else {
            ""
        }
    ))
}
