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
use crate::cli::solver::PreparedSolver;
use crate::engine::corpus::{self, Entry};
use crate::engine::oracle::CaseResult;
use crate::engine::test_data::{TestData, looks_like_an_input};
use crate::engine::{Monitor, replay};
use crate::judge::Judge;
use crate::rules::Explain;
use crate::runner::program::is_source;

/// A problem, and where its cases are: `None` for the built-in corpus.
type ProblemCases = (AnyJudge, Option<(PathBuf, TestData)>);

pub(super) fn run(mut args: args::Replay) -> Result<ExitCode> {
    // Both positional arguments are optional, so a problem's name, as `check` takes it, or a lone
    // source file lands in the first.
    let named = args
        .dir
        .as_ref()
        .filter(|path| !path.is_dir())
        .and_then(|path| AnyJudge::from_str(path.to_str()?, false).ok());
    if args.problem.is_none() && named.is_some() {
        (args.problem, args.dir) = (named, None);
    }
    if args.solver.source.is_none() && args.solver.command.is_empty() {
        args.solver.source = args.dir.take_if(|path| {
            is_source(path)
                || (path.is_file()
                    && !looks_like_an_input(path)
                    && path.extension().is_some_and(|extension| extension != "ans"))
        });
    }
    Reporter::run("replay", &args.solver, &args.output, |reporter| replay_each(&args, reporter))
}

fn replay_each(args: &args::Replay, reporter: &mut Reporter) -> Result<()> {
    let found = find_cases(args.dir.as_deref(), args.problem)?;
    if args.solver.spec()?.is_some() && found.len() > 1 {
        bail!("these cases are for several problems: name the solver's with --problem");
    }
    let monitor = interruptible()?;
    found.iter().try_for_each(|(problem, cases)| {
        reporter.add(problem.name(), || {
            with_judge!(*problem, |judge| replay_problem(
                judge,
                cases.as_ref(),
                &args.solver,
                &monitor
            ))
        })
    })
}

fn named_after(folder: &Path) -> Option<AnyJudge> {
    AnyJudge::from_str(folder.file_name()?.to_str()?, false).ok()
}

fn find_cases(dir: Option<&Path>, problem: Option<AnyJudge>) -> Result<Vec<ProblemCases>> {
    let wanted = problem.map_or(judges::ALL.to_vec(), |problem| vec![problem]);
    let Some(dir) = dir else {
        return Ok(wanted.into_iter().map(|problem| (problem, None)).collect());
    };
    let name = dir.display();
    dir.metadata().with_context(|| format!("cannot read {name}"))?;

    let cases_at = |problem: AnyJudge, path: &Path| {
        Ok((problem, Some((path.to_owned(), corpus::find(path)?))))
    };
    if !judges::ALL.iter().any(|problem| dir.join(problem.name()).is_dir()) {
        let folder = if dir.is_dir() { Some(dir) } else { dir.parent() };
        return match problem.or_else(|| named_after(folder?)) {
            Some(problem) => Ok(vec![cases_at(problem, dir)?]),
            None if dir.is_dir() && corpus::files_below(dir, usize::MAX)?.is_empty() => {
                bail!("{name}: the corpus is empty")
            }
            None => bail!(
                "{name} has no folder named after a problem; if it holds one problem's cases, pass --problem"
            ),
        };
    }

    // A case in a misspelt folder would otherwise never run, and nobody would know.
    let is_in_place =
        |file: &Path| judges::ALL.iter().any(|problem| file.starts_with(dir.join(problem.name())));
    let mut strays = corpus::files_below(dir, usize::MAX)?;
    strays.retain(|file| !is_in_place(file));
    strays.sort();
    let mut found: Vec<ProblemCases> = match problem {
        Some(problem) => {
            let (folder, mut files) = (
                dir.join(problem.name()),
                strays.extract_if(.., |file| file.parent() == Some(dir)).collect::<Vec<_>>(),
            );
            if folder.is_dir() || !files.iter().any(|file| looks_like_an_input(file)) {
                files.extend(corpus::files_below(&folder, usize::MAX)?);
            }
            vec![(problem, Some((folder, TestData::among(dir, &files))))]
        }
        None => {
            if let Some(stray) = strays.iter().find(|file| file.extension() == Some("in".as_ref()))
            {
                bail!(
                    "{} is not in a folder named after a problem; `gridfuzz list` shows them",
                    stray.display()
                );
            }
            let present = wanted.into_iter().filter(|problem| dir.join(problem.name()).is_dir());
            present
                .map(|problem| cases_at(problem, &dir.join(problem.name())))
                .collect::<Result<_>>()?
        }
    };
    strays.retain(|file| looks_like_an_input(file));
    if let Some((_, Some((_, data)))) = found.first_mut() {
        data.passed_over.extend(
            strays.into_iter().map(|file| (file, "it is not in a folder named after a problem")),
        );
    }
    Ok(found)
}

fn replay_problem<B: Explain>(
    judge: &'static Judge<B>,
    stored: Option<&(PathBuf, TestData)>,
    solver: &args::SolverArgs,
    monitor: &Arc<Monitor>,
) -> Result<Summary> {
    let entries: Vec<Entry<B>> = stored
        .map_or_else(|| corpus::built_in(judge), |(root, data)| corpus::load(judge, root, data))?;
    let solver = PreparedSolver::prepare(judge, solver.spec()?.as_ref(), &solver.running, monitor)?;
    let started = Instant::now();
    let past_promise = entries.iter().filter(|entry| entry.answer.is_none() && solver.is_program());
    let past_promise = past_promise.map(|entry| (entry.path.clone(), "it is past the promise"));
    let passed_over =
        stored.into_iter().flat_map(|(_, data)| data.passed_over.clone()).chain(past_promise);
    let notes = passed_over
        .map(|(file, reason)| format!("{} was not run: {reason}", file.display()))
        .collect();
    let entries =
        solver.stage(judge.name, |harness| corpus::for_subject(entries, harness.subject))?;
    ensure!(
        !entries.is_empty(),
        "every {} case here is past the promise, so none is for a program",
        judge.name
    );
    let (tally, results) = solver.stage(judge.name, |harness| replay::replay(harness, &entries))?;
    let mut summary = Summary { tally, elapsed: started.elapsed(), notes, ..Summary::default() };
    for (entry, result) in entries.iter().zip(results) {
        match result {
            CaseResult::Passed(_) => summary.passed.push(entry.name()),
            CaseResult::Failed(failure) => {
                let file = stored.map(|_| entry.path.as_path());
                let mut finding = Finding::new(*failure, reproduce(&entry.case, file, &solver));
                (finding.name, finding.saved) = (Some(entry.name()), file.map(Path::to_owned));
                summary.findings.push(finding);
            }
            CaseResult::Stopped => {}
        }
    }
    summary.notes.extend(solver.notes());
    Ok(summary)
}
