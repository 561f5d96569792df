//! Tests solvers on one problem, and follows up on their findings.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::problem::NamedJudge;
use super::reference::BuiltReference;
use super::solver::{build, new_run};
use super::{args, progress, reference, reproduce, warn};
use crate::execute::Kind;
use crate::execute::program::{Diagnoser, Program, Spec, named_input_file};
use crate::finding::Finding;
use crate::oracle::by_reference::TextSolver;
use crate::report::summary::Summary;
use crate::search::any_rules::{Task, engine};
use crate::search::run::{Results, Run};

/// What a command line says about a test, whatever the solver.
#[derive(Clone, Copy)]
pub(super) struct TestFlags<'a> {
    pub(super) problem: &'a NamedJudge,
    pub(super) reference: &'a args::Reference,
    pub(super) running: &'a args::Running,
    pub(super) max_size: usize,
    /// `None` for a replay, which neither shrinks nor saves.
    pub(super) after_finding: Option<&'a args::AfterFinding>,
}

pub(super) struct BuiltSolver {
    spec: Spec,
    program: Arc<Program>,
}

/// The solver under test could not be started. The reference is not at fault.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub(super) struct CannotStart(anyhow::Error);

pub(super) struct Tester<'a> {
    flags: TestFlags<'a>,
    run: Run,
    reference: Option<BuiltReference>,
}

impl args::SolverArgs {
    /// Builds this solver and gives it one task.
    pub(super) fn test(
        &self,
        problem: &NamedJudge,
        max_size: usize,
        after_finding: Option<&args::AfterFinding>,
        task: Task,
    ) -> Result<Summary> {
        let (spec, Self { reference, running, .. }, name) =
            (self.spec()?, self, &problem.judge.name);
        ensure!(
            spec.is_some() || problem.judge.has_rules(),
            "{name} has no rules, so there is no built-in solver to test; name yours"
        );
        // Stored cases bring their answers.
        if !matches!(task, Task::Replay(Some(_))) {
            reference.ensure_answers(&problem.judge)?;
        }
        let tester =
            Tester::new(TestFlags { problem, reference, running, max_size, after_finding })?;
        tester.test(name, spec.map(|spec| tester.build(spec)).transpose()?.as_ref(), task)
    }
}

impl<'a> Tester<'a> {
    pub(super) fn new(flags: TestFlags<'a>) -> Result<Self> {
        let mut run =
            Run { max_size: flags.max_size, ..new_run(&flags.problem.judge, &flags.running.jobs)? };
        run.shrink_time =
            flags.after_finding.and_then(|after| after.shrink_time).unwrap_or(run.shrink_time);
        let reference = flags.reference.build(&run, flags.running.input_file.as_deref())?;
        Ok(Self { flags, run, reference })
    }

    pub(super) fn build(&self, spec: Spec) -> Result<BuiltSolver> {
        Ok(BuiltSolver { program: build(&spec, &self.run, self.flags.running.options())?, spec })
    }

    /// `None` is the built-in solver. The progress bar gets the `label`.
    pub(super) fn test(
        &self,
        label: &str,
        solver: Option<&BuiltSolver>,
        task: Task,
    ) -> Result<Summary> {
        let TestFlags { problem, reference, running, .. } = self.flags;
        let may_keep_going = matches!(&task, Task::Search(search) if !search.keep_going);
        let has_files = matches!(task, Task::Replay(Some(_)));
        let mut results = self.results(label, solver.map(|solver| &solver.program), task)?;

        let spec = solver.map(|solver| &solver.spec);
        for finding in &mut results.findings {
            finding.hints.extend(
                spec.map(|spec| self.advice(spec, finding.kind(), may_keep_going))
                    .unwrap_or_default(),
            );
            finding.saved = finding.stored.clone().filter(|_| has_files);
            self.save(finding);
            finding.reproduce =
                reproduce::command(&problem.word, finding, spec, reference, running);
        }
        if let Some(spec) = spec.filter(|_| !self.run.shrink_time.is_zero()) {
            self.diagnose(spec, &mut results);
        }
        Ok(Summary { results, reference: reference.name(), ..Summary::default() })
    }

    fn results(&self, label: &str, program: Option<&Arc<Program>>, task: Task) -> Result<Results> {
        // Watching each of an exhaustive check's many quick calls would make it a third slower.
        let usual = if matches!(task, Task::Exhaust) { Duration::MAX } else { self.run.hang_limit };
        let hang_limit = self.flags.running.timeout.filter(|_| program.is_none()).unwrap_or(usual);
        let run = Run { hang_limit, ..self.run.clone() };
        let solver = program.map(|program| Arc::clone(program) as Arc<dyn TextSolver>);
        let reference = self.reference.as_ref().map(|built| &built.solver);
        let mut results = progress::during(label, &run.monitor, || {
            engine(&run.judge).test(&run, solver, reference, task)
        })?;

        if let Some(reference) = &self.reference {
            reference.program.check_health()?;
            results.notes.extend(reference.program.warm_note("the reference"));
            if let Some(undecided) =
                results.findings.iter().find(|finding| finding.kind() == Kind::Undecided)
            {
                return Err(reference::failure(undecided));
            }
        }
        if let Some(program) = program {
            program.rest();
            program.check_health().map_err(CannotStart)?;
            // The form of an answer is only known under our rules.
            let is_ours = run.judge.has_rules() && reference.is_none();
            results.notes.extend(program.form_note().filter(|_| is_ours).map(str::to_owned));
            results.notes.extend(program.warm_note("the solver"));
        }
        reference::ensure_decided(&results.tally).map(|()| results)
    }

    /// The hints that name a flag.
    fn advice(&self, spec: &Spec, kind: Kind, may_keep_going: bool) -> Vec<String> {
        let masks_others = (kind == Kind::Timeout && may_keep_going)
            .then(|| "to look for other faults too, pass --keep-going".to_owned());
        let input_file = match spec {
            Spec::Source { path, .. } if self.flags.running.input_file.is_none() => {
                named_input_file(path)
            }
            _ => None,
        };
        let reads_a_file = input_file.map(|name| {
            format!(
                "the source names the file {name}; if it reads its input there, pass --input-file"
            )
        });
        masks_others
            .into_iter()
            .chain(reads_a_file)
            .filter(|_| self.flags.after_finding.is_some())
            .collect()
    }

    /// A finding that cannot be saved is still printed in full.
    fn save(&self, finding: &mut Finding) {
        let corpus =
            self.flags.after_finding.filter(|after| !after.no_save).map(|after| &after.save);
        if let Some(Err(error)) = corpus.map(|corpus| finding.save(corpus)) {
            warn(&error);
        }
    }

    /// A replay has only its first finding diagnosed, as it prints only that one in full.
    fn diagnose(&self, spec: &Spec, results: &mut Results) {
        let Run { judge, monitor, shrink_time, .. } = &self.run;
        let wanted = if self.flags.after_finding.is_some() { usize::MAX } else { 1 };
        let mut findings: Vec<&mut Finding> = results.findings.iter_mut().take(wanted).collect();
        findings.retain(|finding| !matches!(finding.kind(), Kind::Timeout | Kind::Undecided));
        if findings.is_empty() {
            return;
        }
        progress::during("diagnosing", monitor, || {
            match Diagnoser::build(spec, &judge.about, self.flags.running.options(), monitor) {
                Some(Ok(diagnoser)) => findings.into_iter().for_each(|finding| {
                    let deadline = Instant::now().checked_add(*shrink_time);
                    finding.diagnosis = monitor
                        .until(deadline, || diagnoser.diagnose(&finding.input, finding.kind()));
                }),
                Some(Err(_)) if !monitor.is_stopped() => results.notes.push(
                    "there is no diagnosis: this toolchain cannot build with sanitizers".to_owned(),
                ),
                _ => {}
            }
        });
    }
}
