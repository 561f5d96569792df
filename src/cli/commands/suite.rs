//! `suite`: write a test set that fails each wrong solution.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use serde_json::json;

use crate::cli::solutions::Solution;
use crate::cli::tester::{Tester, reference_failure};
use crate::cli::{USAGE_OR_INPUT_ERROR, args, print, progress, solutions, warn};
use crate::corpus::save;
use crate::execute::program::{Program, Spec};
use crate::execute::{Executor, Kind, Monitor};
use crate::report::escape;
use crate::report::table::build_error;
use crate::search::RunReport;
use crate::search::suite::{INTERRUPTED, Test, TestSet};

/// What became of a wrong solution.
enum Fate {
    Killed { by: String, kind: Kind },
    Survives,
    Unbuilt(String),
}

pub(super) fn run(args: &args::Suite) -> Result<ExitCode> {
    let problem = args.problem.load()?;
    let judge = &problem.judge;
    refuse_unless_empty(&args.out)?;
    let sources = sources(&args.wrong)?;
    args.running.reference.ensure_answers(judge)?;
    let tester = Tester::new(&problem, &args.running, args.max_size, None)?;
    let run = &tester.run;
    let builds: Vec<Result<Arc<Program>>> =
        sources.iter().map(|path| tester.build(&Spec::Source(path.clone()))).collect();
    let wrong: Vec<&dyn Executor> =
        builds.iter().flatten().map(|program| &**program as _).collect();
    let suite = progress::during(&judge.name, &run.monitor, || {
        run.suite(&*tester.oracle(false), args.seed, args.cases.into(), &wrong)
    });
    builds.iter().flatten().try_for_each(|program| program.check_health())?;
    tester.check_reference(&mut RunReport::default())?;
    let TestSet { tests, kills, reach } =
        suite.map_err(|error| error.downcast_ref().map(reference_failure).unwrap_or(error))?;
    if let Some(side) = reach {
        warn(&format!(
            "the reference was too slow or too large for some boards, so the set reaches a side of {side}"
        ));
    }

    let files = write(&args.out, &tests, &run.monitor)?;
    let mut kills = kills.into_iter();
    let fate = |build: &Result<Arc<Program>>| match build.as_ref().map(|_| kills.next().flatten()) {
        Ok(Some((test, kind))) => Fate::Killed { by: files[test].clone(), kind },
        Ok(None) => Fate::Survives,
        Err(error) => Fate::Unbuilt(format!("{error:#}")),
    };
    let fates: Vec<Fate> = builds.iter().map(fate).collect();
    builds
        .iter()
        .filter_map(|build| build.as_ref().err())
        .for_each(|error| warn(&format!("error: {error:#}")));
    print(&report(&judge.name, args, tests.len(), &sources, &fates))?;
    let status = |fate: &Fate| match fate {
        Fate::Killed { .. } => 0,
        Fate::Survives => 1,
        Fate::Unbuilt(_) => USAGE_OR_INPUT_ERROR,
    };
    Ok(ExitCode::from(fates.iter().map(status).max().unwrap_or(0)))
}

/// A set that was never tried on one of the solutions is not the set that was asked for.
fn sources(named: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let solutions = solutions::list(named)?;
    let refusal = |Solution { path, obstacle }: &Solution| {
        Some(format!("\n  {}: {}", path.display(), obstacle.as_ref()?))
    };
    let refusals: String = solutions.iter().filter_map(refusal).collect();
    ensure!(
        refusals.is_empty(),
        "not every solution can be run, so nothing was written:{refusals}"
    );
    Ok(solutions.into_iter().map(|solution| solution.path).collect())
}

fn refuse_unless_empty(folder: &Path) -> Result<()> {
    match fs::read_dir(folder).map(|mut entries| entries.next()) {
        Ok(None) => Ok(()),
        Ok(Some(_)) => bail!("{} is not empty; name a new or empty folder", folder.display()),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        Err(error) => Err(error).with_context(|| format!("cannot use {}", folder.display())),
    }
}

/// Returns the tests' paths within `out`. The set appears whole or not at all.
fn write(out: &Path, tests: &[Test], monitor: &Monitor) -> Result<Vec<String>> {
    let unwritable = || format!("cannot write to {}, so nothing was written", out.display());
    let draft = fs::create_dir_all(out)
        .and_then(|()| tempfile::tempdir_in(out))
        .with_context(unwritable)?;
    let width = tests.len().to_string().len().max(2);
    let write_one = |(number, Test { name, is_sample, case, answer }): (usize, &Test)| {
        let (group, name) = (
            if *is_sample { "data/sample" } else { "data/secret" },
            format!("{number:0width$}-{name}"),
        );
        save(&draft.path().join(group), &name, &case.text(), &answer.to_string())
            .with_context(unwritable)?;
        Ok(format!("{group}/{name}.in"))
    };
    let files = (1..)
        .zip(tests)
        .take_while(|_| !monitor.is_stopped())
        .map(write_one)
        .collect::<Result<_>>()?;
    ensure!(!monitor.is_stopped(), INTERRUPTED);
    fs::rename(draft.path().join("data"), out.join("data")).with_context(unwritable)?;
    Ok(files)
}

fn report(
    problem: &str,
    args: &args::Suite,
    cases: usize,
    sources: &[PathBuf],
    fates: &[Fate],
) -> String {
    let solutions = sources.iter().map(|path| path.to_string_lossy()).zip(fates);
    if args.format.json {
        let solutions = solutions.map(|(source, fate)| {
            let (file, kind, error) = match fate {
                Fate::Killed { by, kind } => (Some(by), Some(kind.to_string()), None),
                Fate::Survives => (None, None, None),
                Fate::Unbuilt(error) => (None, None, Some(error)),
            };
            json!({"source": source, "killed_by": file, "kind": kind, "error": error})
        });
        let (out, solutions) = (args.out.to_string_lossy(), solutions.collect::<Vec<_>>());
        return format!(
            "{}\n",
            json!({"problem": problem, "seed": args.seed, "cases": cases, "out": out, "solutions": solutions})
        );
    }
    let lines = solutions.map(|(source, fate)| match fate {
        Fate::Killed { by, kind } => format!("  {by} kills {source} ({kind})\n"),
        Fate::Survives => format!("  {source} survives: no case was found that fails it\n"),
        Fate::Unbuilt(error) => format!("  {source} does not build: {}\n", build_error(error)),
    });
    escape(&format!(
        "{problem}: wrote {cases} cases to {}\n{}",
        args.out.display(),
        lines.collect::<String>()
    ))
}
