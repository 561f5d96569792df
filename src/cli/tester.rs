//! Sets up the runs of one problem: chooses the oracle, builds the programs and labels the reports.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use signal_hook::consts::SIGQUIT;

use super::problem::NamedJudge;
use super::signals::{interruptible, stop_on};
use super::{args, progress, warn};
use crate::execute::in_process::Optimized;
use crate::execute::program::{Options, Program, Spec};
use crate::execute::{Executor, Kind};
use crate::finding::picture::LONGEST_DRAWN;
use crate::finding::{Finding, Harness};
use crate::oracle::by_reference::ByReference;
use crate::oracle::{ByRules, Oracle};
use crate::report::labelled::LabelledRun;
use crate::search::{Run, RunReport};

/// The reference's default time for a case. After its first timeout, it gets a tenth of this.
const REFERENCE_TIME: Duration = Duration::from_secs(2);

pub(super) struct Tester<'a> {
    pub(super) run: Run,
    pub(super) is_exhaustive: bool,
    problem: &'a NamedJudge,
    running: &'a args::Running,
    save_in: Option<&'a Path>,
    reference: Option<(Arc<Program>, Arc<ByReference>)>,
}

/// The solver under test could not be started. The reference is not at fault.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub(super) struct CannotStart(anyhow::Error);

impl<'a> Tester<'a> {
    /// Builds the user's reference, if there is one.
    pub(super) fn new(
        problem: &'a NamedJudge,
        running: &'a args::Running,
        max_size: Option<usize>,
        after_finding: Option<&'a args::AfterFinding>,
    ) -> Result<Self> {
        let mut run = Run::new(&problem.judge, running.jobs.count());
        run.max_size = problem.checked_max_size(max_size)?;
        run.monitor = interruptible()?;
        run.shrink_time =
            after_finding.and_then(|after| after.shrink_time).unwrap_or(run.shrink_time);
        let save_in = after_finding.filter(|after| !after.no_save).map(|after| &*after.save);
        let mut tester =
            Self { run, is_exhaustive: false, problem, running, save_in, reference: None };
        let reference = &running.reference;
        if let (Some(spec), Some(name)) = (reference.spec()?, reference.name()) {
            // It may read the input file, and always answers on standard output.
            let time = Some(reference.reference_timeout.unwrap_or(REFERENCE_TIME));
            let options =
                Options { time, input_file: running.input_file.clone(), ..Options::default() };
            let program = tester.build_with(&spec, options).context("the reference")?;
            tester.reference =
                Some((Arc::clone(&program), Arc::new(ByReference::new(name, program))));
        }
        Ok(tester)
    }

    /// Also builds the `solver`, unless it is the built-in one. With `has_answers`, the cases bring
    /// their own expected answers.
    pub(super) fn with_solver(
        problem: &'a NamedJudge,
        solver: &'a args::SolverArgs,
        max_size: Option<usize>,
        after_finding: Option<&'a args::AfterFinding>,
        has_answers: bool,
    ) -> Result<(Self, Option<Arc<Program>>)> {
        let (spec, judge) = (solver.spec()?, &problem.judge);
        ensure!(
            spec.is_some() || judge.has_rules(),
            "{} has no rules, so there is no built-in solver to test; name yours",
            judge.name
        );
        if !has_answers {
            solver.running.reference.ensure_answers(judge)?;
        }
        let tester = Self::new(problem, &solver.running, max_size, after_finding)?;
        let program = spec.map(|spec| tester.build(&spec)).transpose()?;
        Ok((tester, program))
    }

    pub(super) fn build(&self, spec: &Spec) -> Result<Arc<Program>> {
        self.build_with(spec, self.running.options())
    }

    fn build_with(&self, spec: &Spec, options: Options) -> Result<Arc<Program>> {
        let Run { judge, monitor, .. } = &self.run;
        // Ctrl-\ is caught only once there are children to clean up. Until then it kills the
        // process, which is the way out if the built-in solver hangs.
        stop_on(SIGQUIT, monitor)?;
        progress::during("building", monitor, || {
            Program::prepare(spec, judge, options, Arc::clone(monitor)).map(Arc::new)
        })
    }

    pub(super) fn oracle(&self, tests_built_in: bool) -> Arc<dyn Oracle + Send> {
        let by_rules = if tests_built_in { ByRules::FOR_BUILT_IN } else { ByRules::FOR_A_PROGRAM };
        match &self.reference {
            Some((_, by_reference)) => by_reference.clone(),
            None => Arc::new(by_rules.exhaustive_if(self.is_exhaustive)),
        }
    }

    /// Does `work` with a solver, where `None` is the built-in one. The progress bar gets the `label`.
    pub(super) fn test(
        &self,
        label: &str,
        program: Option<&Arc<Program>>,
        work: impl FnOnce(&Run, &Harness) -> Result<RunReport> + Send + 'static,
    ) -> Result<LabelledRun> {
        // Watching each of an exhaustive check's many quick calls would make it a third slower.
        let usual = if self.is_exhaustive { Duration::MAX } else { self.run.hang_limit };
        let run = Run {
            hang_limit: self.running.timeout.filter(|_| program.is_none()).unwrap_or(usual),
            ..self.run.clone()
        };
        let solver: Arc<dyn Executor + Send> =
            program.map_or(Arc::new(Optimized), |program| program.clone());
        let oracle = self.oracle(program.is_none());
        let mut report = progress::during(label, &run.monitor, || {
            run.watched(oracle.tests_built_in(), move |run| {
                work(run, &run.harness(&*solver, &*oracle))
            })
        })?;

        self.check_reference(&mut report)?;
        if let Some(program) = program {
            let has_our_answers = run.judge.has_rules() && self.reference.is_none();
            report.notes.extend(program.finish("the solver", has_our_answers));
            program.check_health().map_err(CannotStart)?;
        }
        if let Some(corpus) = self.save_in {
            // A finding that cannot be saved is still printed in full.
            report.save(corpus).iter().for_each(|error| warn(error));
        }
        let spec = program.map(|program| &program.spec);
        let reproducer = self.running.reproducer(&self.problem.word, spec);
        let reference = self.running.reference.name();
        Ok(LabelledRun { report, reproducer, reference, ..LabelledRun::default() })
    }

    /// Fails if the user's reference did, or if it decided nothing: neither may look like a pass.
    pub(super) fn check_reference(&self, report: &mut RunReport) -> Result<()> {
        let Some((program, _)) = &self.reference else { return Ok(()) };
        program.check_health()?;
        report.notes.extend(program.finish("the reference", false));
        if let Some(finding) = report.findings.iter().find(|it| it.kind() == Kind::Undecided) {
            return Err(reference_failure(finding));
        }
        if let Some(error) = report.tally.all_rejected() {
            bail!(error);
        }
        ensure!(
            report.tally.beyond_reference == 0 || report.tally.decided() > 0,
            "the reference was too slow or too large for every case, so nothing was decided; raise --reference-timeout, or keep to smaller boards"
        );
        Ok(())
    }
}

/// The error for a finding on which the user's reference failed.
pub(super) fn reference_failure(finding: &Finding) -> anyhow::Error {
    let Finding { input, shape, symptom, reference, .. } = finding;
    let kept = (shape.longer_side() > LONGEST_DRAWN).then(|| keep(input).ok()).flatten();
    anyhow!(
        "{}: {}\n{}on this {shape} input{}",
        reference.as_deref().unwrap_or(&finding.problem),
        symptom.detail,
        symptom.stderr.lines().map(|line| format!("  {line}\n")).collect::<String>(),
        kept.map_or_else(
            || format!(":\n{}", input.trim_end()),
            |path| format!(", which is in {path}")
        ),
    )
}

/// Writes an input to a temporary file. With no answer, it cannot be saved as a corpus entry.
fn keep(input: &str) -> Result<String> {
    let (mut file, path) =
        tempfile::Builder::new().prefix("gridfuzz-").suffix(".in").tempfile()?.keep()?;
    file.write_all(input.as_bytes())?;
    Ok(path.display().to_string())
}
