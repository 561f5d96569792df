//! `grade`: judge many solutions on the same cases.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};

use super::checked_max_size;
use crate::cli::reporter::Reporter;
use crate::cli::signals::Signal;
use crate::cli::tester::{BuiltSolver, TestFlags, Tester};
use crate::cli::{args, warn};
use crate::engine::any_rules::Task;
use crate::engine::corpus;
use crate::engine::search::Budget;
use crate::report::summary::Summary;
use crate::runner::program::is_source;

struct Row {
    summary: Summary,
    /// Kept for as long as it has not failed.
    solver: Option<BuiltSolver>,
}

pub(super) fn run(args: &args::Grade) -> Result<ExitCode> {
    Reporter::run("grade", String::new(), &args.output, |reporter| {
        let (problem, sources) = (&args.problem.load()?, sources(&args.solutions)?);
        args.reference.ensure_answers(&problem.judge)?;
        let tester = Tester::new(TestFlags {
            problem,
            reference: &args.reference,
            running: &args.running,
            max_size: checked_max_size(&problem.judge, args.search.max_size)?,
            after_finding: Some(&args.after_finding),
        })?;
        let budget = Budget { cases: Some(args.cases), time: None };
        let search =
            args.search.settings(&problem.judge, args.seed, budget, &args.after_finding)?;

        let grade = |(number, source): (usize, &PathBuf)| {
            let label = format!("{number}/{} {}", sources.len(), source.display());
            let solver =
                Signal::received().is_none().then(|| tester.build(args.running.source(source)));
            let (summary, solver) = match solver {
                Some(Ok(solver)) => (
                    tester.test(&label, Some(&solver), Task::Search(search.clone()))?,
                    Some(solver),
                ),
                Some(Err(error)) if Signal::received().is_none() => {
                    (Summary { error: Some(format!("{error:#}")), ..Summary::default() }, None)
                }
                _ => (Summary::default(), None),
            };
            let summary = Summary {
                problem: problem.judge.name.clone(),
                solver: source.display().to_string(),
                seed: Some(args.seed),
                ..summary
            };
            Ok(Row { solver: solver.filter(|_| summary.results.findings.is_empty()), summary })
        };
        let mut rows: Vec<Row> = (1..).zip(&sources).map(grade).collect::<Result<_>>()?;
        try_each_board_on_all(&tester, &mut rows)?;
        reporter.add_rows(rows.into_iter().map(|row| row.summary).collect())
    })
}

/// The files that are named, and the source files in and below the folders.
fn sources(named: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let in_folder = |folder: &Path| {
        let mut files = corpus::files_below(folder, usize::MAX)?;
        files.sort();
        // A solution in another language must not go missing unnoticed.
        let others: Vec<PathBuf> = files.extract_if(.., |file| !is_source(file)).collect();
        ensure!(
            !files.is_empty(),
            "{} has no C, C++, Rust, Python, Java or JavaScript source file",
            folder.display()
        );
        if let [first, rest @ ..] = &others[..] {
            let more =
                if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
            warn(&format!(
                "not graded, as no source file of a known language: {}{more}",
                first.display()
            ));
        }
        Ok(files)
    };
    let lists = named
        .iter()
        .map(|path| if path.is_dir() { in_folder(path) } else { Ok(vec![path.clone()]) });
    Ok(lists.collect::<Result<Vec<_>>>()?.concat())
}

/// Solutions share their slips, and a shrunk board was not among the cases. A new finding adds its
/// own board to those that are tried.
fn try_each_board_on_all(tester: &Tester, rows: &mut [Row]) -> Result<()> {
    let boards_of = |summary: &Summary| -> Vec<(String, String)> {
        summary
            .results
            .findings
            .iter()
            .map(|finding| (finding.input.clone(), summary.solver.clone()))
            .collect()
    };
    let (mut pending, mut tried): (Vec<_>, _) =
        (rows.iter().flat_map(|row| boards_of(&row.summary)).collect(), HashSet::new());
    while let Some((input, broken)) = pending.pop() {
        if !tried.insert(input.clone()) {
            continue;
        }
        for Row { summary, solver } in
            rows.iter_mut().filter(|row| row.solver.is_some() && Signal::received().is_none())
        {
            let task = Task::Input(input.clone().into_bytes());
            let results = tester.test(&summary.solver, solver.as_ref(), task)?.results;
            summary.results.tally.merge(results.tally);
            if !results.findings.is_empty() {
                (summary.results.findings, *solver) = (results.findings, None);
                summary.results.notes.push(format!("it fails on the board that breaks {broken}"));
                pending.extend(boards_of(summary));
            }
        }
    }
    Ok(())
}
