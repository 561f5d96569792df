//! `suite`: write a test set that fails each wrong solution.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use serde_json::json;

use super::check::PROGRAM_BUDGET;
use super::checked_answer;
use crate::cli::signals::interruptible;
use crate::cli::solver::PreparedSolver;
use crate::cli::{args, print};
use crate::engine::oracle::{confirmed, evaluate};
use crate::engine::plan::Plan;
use crate::engine::save::save;
use crate::engine::search::search;
use crate::engine::suite::{self, Test};
use crate::engine::{Failure, Harness, Kind, Monitor, corpus, escape};
use crate::judge::{Case, Judge};
use crate::rules::Board;
use crate::runner::program::Spec;

pub(super) fn run<B: Board>(judge: &'static Judge<B>, args: &args::Suite) -> Result<ExitCode> {
    refuse_unless_empty(&args.out)?;
    let monitor = interruptible()?;
    let prepare = |path: &PathBuf| {
        let spec = Spec::Source { path: path.clone(), sanitize: args.running.sanitize };
        PreparedSolver::prepare(judge, Some(&spec), &args.running, &monitor)
    };
    let solvers: Vec<PreparedSolver> = args.wrong.iter().map(prepare).collect::<Result<_>>()?;

    let mut tests = suite::choose(judge, args.seed, args.cases.into(), &monitor)?;
    let plan = Plan::new(judge, judge.constraints, args.seed, corpus::built_in(judge)?);
    let mut killers: Vec<Option<Failure<B>>> = Vec::new();
    for (solver, path) in solvers.iter().zip(&args.wrong) {
        let killer =
            solver.stage(&path.to_string_lossy(), |harness| find_killer(harness, &tests, &plan))?;
        if let Some(Failure { case, symptom, .. }) =
            killer.as_ref().filter(|killer| tests.iter().all(|test| test.case != killer.case))
        {
            // The tests are in order of worth, so the last that kills nothing gives way.
            let is_spare = |test: &Test<B>| {
                !test.is_sample && killers.iter().flatten().all(|killer| killer.case != test.case)
            };
            if let Some(spare) = tests.iter().rposition(is_spare) {
                tests.remove(spare);
            }
            tests.push(Test {
                name: format!("{}-{}", symptom.kind, case.shape()),
                case: case.clone(),
                is_sample: false,
            });
        }
        killers.push(killer);
    }
    let files = write(&args.out, &mut tests, &monitor)?;
    let file_of = |case: &Case<B>| {
        tests.iter().position(|test| test.case == *case).map(|index| files[index].clone())
    };
    let kill = |killer: Option<Failure<B>>| {
        killer.and_then(|killer| Some((file_of(&killer.case)?, killer.symptom.kind)))
    };
    let kills: Vec<Option<(String, Kind)>> = killers.into_iter().map(kill).collect();
    print(&report(judge.name, args, tests.len(), &kills))?;
    Ok(ExitCode::from(u8::from(kills.contains(&None))))
}

fn refuse_unless_empty(folder: &Path) -> Result<()> {
    match fs::read_dir(folder).map(|mut entries| entries.next()) {
        Ok(None) => Ok(()),
        Ok(Some(_)) => bail!("{} is not empty; name a new or empty folder", folder.display()),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        Err(error) => Err(error).with_context(|| format!("cannot use {}", folder.display())),
    }
}

/// The first test that fails the subject, or else the first failure of a search. That one is not
/// shrunk: a large case is likelier to fail other wrong solutions too.
fn find_killer<B: Board>(
    harness: &Harness<B>,
    tests: &[Test<B>],
    plan: &Plan<B>,
) -> Option<Failure<B>> {
    let in_set = tests
        .iter()
        .take_while(|_| !harness.monitor.is_stopped())
        .find_map(|test| confirmed(|| evaluate(harness.subject, &test.case)).failure());
    in_set.or_else(|| search(harness, plan, PROGRAM_BUDGET).failure)
}

/// Sorts the tests, the samples and then the smallest first, and returns their paths within `out`.
/// The set appears whole or not at all.
fn write<B: Board>(out: &Path, tests: &mut [Test<B>], monitor: &Monitor) -> Result<Vec<String>> {
    let unwritable = || format!("cannot write to {}, so nothing was written", out.display());
    let draft = fs::create_dir_all(out)
        .and_then(|()| tempfile::tempdir_in(out))
        .with_context(unwritable)?;
    tests.sort_by_key(|test| (!test.is_sample, (!test.is_sample).then(|| test.case.size())));
    let width = tests.len().to_string().len().max(2);
    let write_one = |(number, test): (usize, &Test<B>)| {
        ensure!(!monitor.is_stopped(), "interrupted, so nothing was written");
        let (group, name) = if test.is_sample {
            ("data/sample", "sample")
        } else {
            ("data/secret", test.name.as_str())
        };
        let name = format!("{number:0width$}-{name}");
        let answer = checked_answer(&test.case)?;
        save(&draft.path().join(group), &name, &test.case, &answer).with_context(unwritable)?;
        Ok(format!("{group}/{name}.in"))
    };
    let files = (1..).zip(tests.iter()).map(write_one).collect::<Result<_>>()?;
    fs::rename(draft.path().join("data"), out.join("data")).with_context(unwritable)?;
    Ok(files)
}

fn report(
    problem: &str,
    args: &args::Suite,
    cases: usize,
    kills: &[Option<(String, Kind)>],
) -> String {
    let solutions = args.wrong.iter().map(|path| path.to_string_lossy()).zip(kills);
    if args.format.json {
        let solutions = solutions.map(|(source, kill)| {
            let (file, kind) = kill.as_ref().map(|(file, kind)| (file, kind.to_string())).unzip();
            json!({"source": source, "killed_by": file, "kind": kind})
        });
        let (out, solutions) = (args.out.to_string_lossy(), solutions.collect::<Vec<_>>());
        return format!(
            "{}\n",
            json!({"problem": problem, "seed": args.seed, "cases": cases, "out": out, "solutions": solutions})
        );
    }
    let lines = solutions.map(|(source, kill)| match kill {
        Some((file, kind)) => format!("  {file} kills {source} ({kind})\n"),
        None => format!("  {source} survives: no case was found that fails it\n"),
    });
    escape(&format!(
        "{problem}: wrote {cases} cases to {}\n{}",
        args.out.display(),
        lines.collect::<String>()
    ))
}
