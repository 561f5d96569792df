//! The solver that a command line names, ready to run.

use super::problem::NamedJudge;
use super::reference;
use super::signals::{interruptible, stop_on};
use super::{args, progress, reproduce, warn};
use crate::engine::any_rules::{Task, engine};
use crate::engine::corpus;
use crate::engine::pipeline::Results;
use crate::engine::pipeline::Run;
use crate::engine::text_solver::TextSolver;
use crate::engine::{Finding, Kind, shrink};
use crate::judge::Judge;
use crate::report::summary::Summary;
use crate::rules::Rules;
use crate::runner::program::{Checks, Diagnoser, Options, Program, Spec, named_input_file};
use crate::watchdog;
use anyhow::ensure;
use std::path::Path;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use signal_hook::consts::SIGQUIT;

impl args::SolverArgs {
    /// `None` stands for the built-in solver.
    pub(super) fn spec(&self) -> Result<Option<Spec>> {
        match &self.source {
            Some(path) => Ok(Some(self.running.source(path))),
            None if self.running.sanitize => {
                bail!("--sanitize needs a C, C++ or Rust source file to build")
            }
            None if !self.command.is_empty() => Ok(Some(Spec::Command(self.command.clone()))),
            // The parser drops a `--` with nothing after it, which an unset variable leaves.
            None if std::env::args_os().next_back().is_some_and(|last| last == "--") => {
                bail!(
                    "there is no command after `--`; give one, or leave `--` out to test the built-in solver"
                )
            }
            None => Ok(None),
        }
    }

    /// What a report calls the solver.
    pub(super) fn name(&self) -> String {
        match &self.source {
            Some(path) => path.to_string_lossy().into_owned(),
            None if self.command.is_empty() => "built-in".to_owned(),
            None => self.command.iter().map(reproduce::quote).collect::<Vec<_>>().join(" "),
        }
    }
}

impl args::AfterFinding {
    /// The inputs that earlier runs saved for a judge.
    pub(super) fn saved_inputs(&self, judge: &Judge) -> Result<Vec<PathBuf>> {
        let folder = self.save.join(&judge.name);
        let mut files = if folder.is_dir() { corpus::files_below(&folder, 1)? } else { Vec::new() };
        files.retain(|file| file.extension() == Some("in".as_ref()));
        files.sort();
        Ok(files)
    }
}

impl args::Running {
    pub(super) fn source(&self, path: &Path) -> Spec {
        Spec::Source {
            path: path.to_owned(),
            checks: if self.sanitize { Checks::Sanitize } else { Checks::None },
        }
    }

    pub(super) fn options(&self) -> Options {
        Options {
            time: self.timeout,
            memory: self.memory,
            input_file: self.input_file.clone(),
            output_file: self.output_file.clone(),
            new_process: self.new_process,
        }
    }
}

/// Builds a program for a run, with progress.
pub(super) fn build(
    spec: &Spec,
    Run { judge, monitor, .. }: &Run,
    options: Options,
) -> Result<Arc<Program>> {
    // With no child to clean up, Ctrl-\ stays the way out of a solver that hangs in process.
    stop_on(SIGQUIT, monitor)?;
    progress::during("building", monitor, || {
        Program::prepare(spec, &judge.about, options, Arc::clone(monitor)).map(Arc::new)
    })
}

/// A run that signals stop, with nothing narrowed.
pub(super) fn new_run(judge: &Arc<Judge>, jobs: &args::Jobs) -> Result<Run> {
    Ok(Run {
        judge: Arc::clone(judge),
        monitor: interruptible()?,
        jobs: jobs.count(),
        max_size: usize::MAX,
        shrink_time: shrink::DEFAULT_TIME,
        hang_limit: watchdog::DEFAULT_LIMIT,
    })
}

/// One solver on one problem.
pub(super) struct SolverTest<'a> {
    pub(super) problem: &'a NamedJudge,
    pub(super) solver: &'a args::SolverArgs,
    pub(super) max_size: usize,
    /// `None` for a replay, which neither shrinks nor saves.
    pub(super) after_finding: Option<&'a args::AfterFinding>,
}

impl SolverTest<'_> {
    pub(super) fn run(&self, task: Task) -> Result<Summary> {
        let (judge, running, spec) =
            (&self.problem.judge, &self.solver.running, self.solver.spec()?);
        let mut run = Run { max_size: self.max_size, ..new_run(judge, &running.jobs)? };
        run.shrink_time =
            self.after_finding.and_then(|after| after.shrink_time).unwrap_or(run.shrink_time);
        if matches!(task, Task::Exhaust) {
            // Watching each of its many quick calls would make it a third slower.
            run.hang_limit = Duration::MAX;
        }
        run.hang_limit = running.timeout.filter(|_| spec.is_none()).unwrap_or(run.hang_limit);
        ensure!(
            spec.is_some() || judge.rules != Rules::None,
            "{} has no rules, so there is no built-in solver to test; name yours",
            judge.name
        );
        let may_keep_going =
            spec.is_some() && matches!(&task, Task::Search(search) if !search.keep_going);
        let has_files = matches!(task, Task::Replay(Some(_)));
        if !has_files {
            self.solver.reference.ensure_answers(&run)?;
        }
        let program = spec.as_ref().map(|spec| build(spec, &run, running.options())).transpose()?;
        let reference = self.solver.reference.build(&run, running.input_file.as_deref())?;

        let solver = program.clone().map(|program| program as Arc<dyn TextSolver>);
        let mut results = progress::during(&judge.name, &run.monitor, || {
            engine(judge).test(&run, solver, reference.as_ref().map(|built| &built.solver), task)
        })?;
        if let Some(reference) = reference {
            reference.program.check_health()?;
            if let Some(undecided) =
                results.findings.iter().find(|finding| finding.kind() == Kind::Undecided)
            {
                return Err(reference::failure(undecided));
            }
            reference::ensure_decided(&results.tally)?;
        }
        if let Some(program) = program {
            program.check_health()?;
            // The form of an answer is only known under our rules.
            let is_ours = judge.rules != Rules::None && self.solver.reference.name().is_none();
            results.notes.extend(program.form_note().filter(|_| is_ours).map(str::to_owned));
        }
        for finding in &mut results.findings {
            finding.hints.extend(
                self.after_finding
                    .map(|_| self.advice(finding, may_keep_going))
                    .unwrap_or_default(),
            );
            finding.saved = finding.stored.clone().filter(|_| has_files);
            self.save(finding);
            finding.reproduce =
                reproduce::command(&self.problem.word, finding, spec.as_ref(), self.solver);
        }
        if let Some(spec) = spec.filter(|_| !run.shrink_time.is_zero()) {
            self.diagnose(&spec, &run, &mut results);
        }
        Ok(Summary { results, reference: self.solver.reference.name(), ..Summary::default() })
    }

    /// A replay has only its first finding diagnosed, as it prints only that one in full.
    fn diagnose(&self, spec: &Spec, Run { judge, monitor, .. }: &Run, results: &mut Results) {
        let wanted = if self.after_finding.is_some() { usize::MAX } else { 1 };
        let mut findings: Vec<&mut Finding> = results.findings.iter_mut().take(wanted).collect();
        findings.retain(|finding| !matches!(finding.kind(), Kind::Timeout | Kind::Undecided));
        if findings.is_empty() {
            return;
        }
        progress::during("diagnosing", monitor, || {
            match Diagnoser::build(spec, &judge.about, self.solver.running.options(), monitor) {
                Some(Ok(diagnoser)) => findings.into_iter().for_each(|finding| {
                    finding.diagnosis = diagnoser.diagnose(&finding.input, finding.kind())
                }),
                Some(Err(_)) if !monitor.is_stopped() => results.notes.push(
                    "there is no diagnosis: this toolchain cannot build with sanitizers".to_owned(),
                ),
                _ => {}
            }
        });
    }

    /// The hints that name a flag.
    fn advice(&self, finding: &Finding, may_keep_going: bool) -> Vec<String> {
        let masks_others = (finding.kind() == Kind::Timeout && may_keep_going)
            .then(|| "to look for other faults too, pass --keep-going".to_owned());
        let source =
            self.solver.source.as_deref().filter(|_| self.solver.running.input_file.is_none());
        let reads_a_file = source.and_then(named_input_file).map(|name| {
            format!(
                "the source names the file {name}; if it reads its input there, pass --input-file"
            )
        });
        masks_others.into_iter().chain(reads_a_file).collect()
    }

    /// A finding that cannot be saved is still printed in full.
    fn save(&self, finding: &mut Finding) {
        let corpus = self.after_finding.filter(|after| !after.no_save).map(|after| &after.save);
        if let Some(Err(error)) = corpus.map(|corpus| finding.save(corpus)) {
            warn(&error);
        }
    }
}
