//! `suite`: write a test set that fails each wrong solution.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use serde_json::json;

use crate::cli::solver::{self, new_run};
use crate::cli::{args, print, progress};
use crate::cli::{reference, warn};
use crate::engine::any_rules::engine;
use crate::engine::save::save;
use crate::engine::suite::INTERRUPTED;
use crate::engine::suite::{FinishedTest, TestSet};
use crate::engine::text_solver::TextSolver;
use crate::engine::{Kind, Monitor};
use crate::report::escape;
use crate::runner::program::Program;

pub(super) fn run(args: &args::Suite) -> Result<ExitCode> {
    let judge = args.problem.load()?.judge;
    refuse_unless_empty(&args.out)?;
    let run = new_run(&judge, &args.running.jobs)?;
    args.reference.ensure_answers(&judge)?;
    let reference = args.reference.build(&run, args.running.input_file.as_deref())?;
    let build = |path: &PathBuf| {
        let spec = args.running.source(path);
        solver::build(&spec, &run, args.running.options())
    };
    let programs: Vec<Arc<Program>> = args.wrong.iter().map(build).collect::<Result<_>>()?;
    let wrong: Vec<Arc<dyn TextSolver>> =
        programs.iter().map(|program| Arc::clone(program) as _).collect();
    let suite = progress::during(&judge.name, &run.monitor, || {
        engine(&judge).suite(
            &run,
            reference.as_ref().map(|built| &built.solver),
            args.seed,
            args.cases.into(),
            &wrong,
        )
    });
    programs
        .iter()
        .chain(reference.iter().map(|built| &built.program))
        .try_for_each(|program| program.check_health())?;
    let TestSet { tests, kills, reach } = suite.map_err(reference::reworded)?;
    if let Some(side) = reach {
        warn(&format!(
            "the reference was too slow or too large for some boards, so the set reaches a side of {side}"
        ));
    }

    let files = write(&args.out, &tests, &run.monitor)?;
    let kills: Vec<Option<(String, Kind)>> = kills
        .into_iter()
        .map(|kill| kill.map(|(test, kind)| (files[test].clone(), kind)))
        .collect();
    print(&report(&judge.name, args, tests.len(), &kills))?;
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

/// Returns the tests' paths within `out`. The set appears whole or not at all.
fn write(out: &Path, tests: &[FinishedTest], monitor: &Monitor) -> Result<Vec<String>> {
    let unwritable = || format!("cannot write to {}, so nothing was written", out.display());
    let draft = fs::create_dir_all(out)
        .and_then(|()| tempfile::tempdir_in(out))
        .with_context(unwritable)?;
    let width = tests.len().to_string().len().max(2);
    let write_one = |(number, FinishedTest { name, is_sample, pair }): (usize, &FinishedTest)| {
        let (group, name) = (
            if *is_sample { "data/sample" } else { "data/secret" },
            format!("{number:0width$}-{name}"),
        );
        save(&draft.path().join(group), &name, &pair.input, &pair.answer)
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
