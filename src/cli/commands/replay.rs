//! `replay`: run stored cases.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;

use super::shrink::reproduce;
use crate::cli::args;
use crate::cli::judges::{self, AnyJudge, with_judge};
use crate::cli::report::{Finding, Reporter, Summary};
use crate::cli::signals::interruptible;
use crate::cli::solver::Solver;
use crate::harness::corpus::{self, Entry};
use crate::harness::oracle::Exam;
use crate::harness::program::is_source;
use crate::harness::{Monitor, replay};
use crate::problems::{Explain, Judge};

/// A problem, and where its cases are: `None` for the built-in corpus.
type Shelf = (AnyJudge, Option<PathBuf>);

pub(super) fn run(mut args: args::Replay) -> Result<ExitCode> {
    // Both positional arguments are optional, so a lone source file lands in the first.
    if args.solver.source.is_none() && args.solver.command.is_empty() {
        args.solver.source = args.dir.take_if(|path| is_source(path));
    }
    Reporter::run("replay", &args.solver, &args.output, |reporter| replay_each(&args, reporter))
}

fn replay_each(args: &args::Replay, reporter: &mut Reporter) -> Result<()> {
    let shelves = shelves(args.dir.as_deref(), args.problem)?;
    if shelves.len() > 1 && args.solver.spec()?.is_some() {
        bail!("these cases are for several problems: name the solver's with --problem");
    }
    let monitor = interruptible()?;
    shelves.iter().try_for_each(|(problem, path)| {
        reporter.add(problem.name(), || {
            with_judge!(*problem, |judge| replay_shelf(
                judge,
                path.as_deref(),
                &args.solver,
                &monitor
            ))
        })
    })
}

fn named_after(folder: &Path) -> Option<AnyJudge> {
    AnyJudge::from_str(folder.file_name()?.to_str()?, false).ok()
}

fn shelves(dir: Option<&Path>, problem: Option<AnyJudge>) -> Result<Vec<Shelf>> {
    let wanted = problem.map_or(judges::ALL.to_vec(), |problem| vec![problem]);
    let Some(dir) = dir else {
        return Ok(wanted.into_iter().map(|problem| (problem, None)).collect());
    };
    let name = dir.display();
    dir.metadata().with_context(|| format!("cannot read {name}"))?;

    if !judges::ALL.iter().any(|problem| dir.join(problem.name()).is_dir()) {
        let folder = if dir.is_dir() { Some(dir) } else { dir.parent() };
        return match problem.or_else(|| named_after(folder?)) {
            Some(problem) => Ok(vec![(problem, Some(dir.to_owned()))]),
            None if dir.is_dir() && corpus::files_below(dir)?.is_empty() => {
                bail!("{name}: the corpus is empty")
            }
            None => bail!(
                "{name} has no folder named after a problem; if it holds one problem's cases, pass --problem"
            ),
        };
    }
    if let Some(problem) = problem {
        return Ok(vec![(problem, Some(dir.join(problem.name())))]);
    }
    // A case in a misspelt folder would otherwise never run, and nobody would know.
    let is_shelved =
        |file: &Path| wanted.iter().any(|problem| file.starts_with(dir.join(problem.name())));
    let files = corpus::files_below(dir)?;
    if let Some(stray) =
        files.iter().find(|file| file.extension() == Some("in".as_ref()) && !is_shelved(file))
    {
        bail!(
            "{} is not in a folder named after a problem; `gridfuzz list` shows them",
            stray.display()
        );
    }
    let folders = wanted.into_iter().map(|problem| (problem, dir.join(problem.name())));
    Ok(folders
        .filter(|(_, folder)| folder.is_dir())
        .map(|(problem, folder)| (problem, Some(folder)))
        .collect())
}

fn replay_shelf<R: Explain>(
    judge: &'static Judge<R>,
    path: Option<&Path>,
    solver: &args::Solver,
    monitor: &Arc<Monitor>,
) -> Result<Summary> {
    let entries: Vec<Entry<R>> =
        path.map_or_else(|| corpus::built_in(judge), |path| corpus::load(judge, path))?;
    let solver = Solver::prepare(judge, solver.spec()?.as_ref(), &solver.running, monitor)?;
    let started = Instant::now();
    let entries = solver.stage(judge.name, |bench| corpus::for_subject(entries, bench.subject))?;
    ensure!(
        !entries.is_empty(),
        "every {} case here is past the promise, so none is for a program",
        judge.name
    );
    let (tally, exams) = solver.stage(judge.name, |bench| replay::replay(bench, &entries))?;
    let mut summary = Summary { tally, elapsed: started.elapsed(), ..Summary::default() };
    for (entry, exam) in entries.iter().zip(exams) {
        match exam {
            Exam::Passed(_) => summary.passed.push(entry.name()),
            Exam::Failed(failure) => {
                let file = path.map(|_| entry.path.as_path());
                let mut finding = Finding::new(*failure, reproduce(&entry.case, file, &solver));
                (finding.name, finding.saved) = (Some(entry.name()), file.map(Path::to_owned));
                summary.findings.push(finding);
            }
            Exam::Stopped => {}
        }
    }
    Ok(summary)
}
