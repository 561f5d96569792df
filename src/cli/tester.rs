//! Sets up the runs of one problem: chooses the oracle, builds the programs and labels the reports.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use signal_hook::consts::SIGQUIT;

use super::problem::NamedJudge;
use super::reproduce::reproducer;
use super::signals::{interruptible, stop_on};
use super::{args, progress, reference, warn};
use crate::execute::in_process::Optimized;
use crate::execute::program::{Options, Program, Spec};
use crate::execute::{Executor, Kind};
use crate::finding::Harness;
use crate::oracle::by_reference::ByReference;
use crate::oracle::{ByRules, Oracle};
use crate::report::labelled::LabelledRun;
use crate::search::{Run, RunReport};

/// The first case past it costs this much, and later ones a tenth.
const REFERENCE_TIME: Duration = Duration::from_secs(2);

pub(super) struct Tester<'a> {
    pub(super) run: Run,
    pub(super) is_exhaustive: bool,
    problem: &'a NamedJudge,
    reference_flags: &'a args::Reference,
    running: &'a args::Running,
    save_in: Option<&'a Path>,
    reference: Option<(Arc<Program>, Arc<ByReference>)>,
}

/// The solver under test could not be started. The reference is not at fault.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub(super) struct CannotStart(anyhow::Error);

impl<'a> Tester<'a> {
    pub(super) fn new(
        problem: &'a NamedJudge,
        reference: &'a args::Reference,
        running: &'a args::Running,
        after_finding: Option<&'a args::AfterFinding>,
    ) -> Result<Self> {
        let mut run =
            Run { monitor: interruptible()?, ..Run::new(&problem.judge, running.jobs.count()) };
        run.shrink_time =
            after_finding.and_then(|after| after.shrink_time).unwrap_or(run.shrink_time);
        let save_in =
            after_finding.filter(|after| !after.no_save).map(|after| after.save.as_path());
        let mut tester = Self {
            run,
            is_exhaustive: false,
            problem,
            reference_flags: reference,
            running,
            save_in,
            reference: None,
        };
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

    pub(super) fn build(&self, spec: &Spec) -> Result<Arc<Program>> {
        self.build_with(spec, self.running.options())
    }

    fn build_with(&self, spec: &Spec, options: Options) -> Result<Arc<Program>> {
        let Run { judge, monitor, .. } = &self.run;
        // Only now: until there is a child to clean up, Ctrl-\ stays the way out of a solver that hangs.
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
            report.notes.extend(
                program.finish("the solver", run.judge.has_rules() && self.reference.is_none()),
            );
            program.check_health().map_err(CannotStart)?;
        }
        // A finding that cannot be saved is still printed in full.
        self.save_in
            .into_iter()
            .flat_map(|corpus| report.save(corpus))
            .for_each(|error| warn(&error));
        let reproducer = reproducer(
            &self.problem.word,
            program.map(|program| &program.spec),
            self.reference_flags,
            self.running,
        );
        Ok(LabelledRun {
            report,
            reproducer,
            reference: self.reference_flags.name(),
            ..LabelledRun::default()
        })
    }

    /// Fails if the user's reference did, or if it decided nothing: neither may look like a pass.
    pub(super) fn check_reference(&self, report: &mut RunReport) -> Result<()> {
        let Some((program, _)) = &self.reference else { return Ok(()) };
        program.check_health()?;
        report.notes.extend(program.finish("the reference", false));
        if let Some(undecided) =
            report.findings.iter().find(|finding| finding.kind() == Kind::Undecided)
        {
            return Err(reference::failure(undecided));
        }
        ensure!(
            report.tally.beyond_reference == 0 || report.tally.decided() > 0,
            "the reference was too slow or too large for every case, so nothing was decided; raise --reference-timeout, or keep to smaller boards"
        );
        Ok(())
    }
}
