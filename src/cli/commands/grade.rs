//! `grade`: judge many solutions on the same cases.

use std::collections::HashSet;
use std::process::ExitCode;

use anyhow::Result;

use super::checked_max_size;
use crate::cli::reporter::Reporter;
use crate::cli::signals::Signal;
use crate::cli::solutions::Solution;
use crate::cli::tester::{BuiltSolver, CannotStart, TestFlags, Tester};
use crate::cli::{args, solutions};
use crate::report::summary::{SolverError, Summary};
use crate::search::any_rules::Task;
use crate::search::seeded::Budget;

struct Row {
    summary: Summary,
    /// Kept for as long as it has not failed.
    solver: Option<BuiltSolver>,
}

impl Row {
    /// `None` if the solver cannot be started, which spoils only its own row.
    fn test(&mut self, tester: &Tester, label: &str, task: Task) -> Result<Option<Summary>> {
        let solver = self.solver.take();
        match tester.test(label, solver.as_ref(), task) {
            Ok(tested) => {
                self.solver = solver.filter(|_| tested.results.findings.is_empty());
                Ok(Some(tested))
            }
            Err(error) => {
                let reason = error.downcast::<CannotStart>()?.to_string();
                self.summary.error = Some(SolverError::NotGraded(reason));
                Ok(None)
            }
        }
    }
}

pub(super) fn run(args: &args::Grade) -> Result<ExitCode> {
    Reporter::run("grade", String::new(), &args.output, |reporter| {
        let (problem, solutions) = (&args.problem.load()?, solutions::list(&args.solutions)?);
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

        let grade = |(number, Solution { path, obstacle }): (usize, &Solution)| {
            let summary = Summary {
                problem: problem.judge.name.clone(),
                solver: path.display().to_string(),
                seed: Some(args.seed),
                error: obstacle.clone().map(SolverError::NotGraded),
                ..Summary::default()
            };
            let mut row = Row { summary, solver: None };
            if obstacle.is_some() || Signal::received().is_some() {
                return Ok(row);
            }
            match tester.build(args.running.source(path)) {
                Ok(solver) => {
                    let label = format!("{number}/{} {}", solutions.len(), path.display());
                    row.solver = Some(solver);
                    if let Some(Summary { results, reference, .. }) =
                        row.test(&tester, &label, Task::Search(search.clone()))?
                    {
                        row.summary = Summary { results, reference, ..row.summary };
                    }
                }
                Err(_) if Signal::received().is_some() => {}
                Err(error) => row.summary.error = Some(SolverError::Unbuilt(format!("{error:#}"))),
            }
            Ok(row)
        };
        let mut rows: Vec<Row> = (1..).zip(&solutions).map(grade).collect::<Result<_>>()?;
        try_each_board_on_all(&tester, &mut rows)?;
        reporter.add_rows(rows.into_iter().map(|row| row.summary).collect())
    })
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
        for row in
            rows.iter_mut().filter(|row| row.solver.is_some() && Signal::received().is_none())
        {
            let (label, task) =
                (row.summary.solver.clone(), Task::Input(input.clone().into_bytes()));
            let Some(Summary { results, .. }) = row.test(tester, &label, task)? else { continue };
            let summary = &mut row.summary;
            summary.results.tally.merge(results.tally);
            if !results.findings.is_empty() {
                summary.results.findings = results.findings;
                summary.results.notes.push(format!("it fails on the board that breaks {broken}"));
                pending.extend(boards_of(summary));
            }
        }
    }
    Ok(())
}
