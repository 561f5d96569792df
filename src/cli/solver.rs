//! The solver that a command line names, ready to run.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};
use signal_hook::consts::SIGQUIT;

use super::signals::{interruptible, stop_on};
use super::{args, progress, reproduce};
use crate::execute::program::{Checks, Options, Program, Spec};
use crate::finding::shrink;
use crate::judge::Judge;
use crate::search::run::Run;
use crate::watchdog;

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
            max_output: self.max_output.map(|bytes| bytes.min(isize::MAX as u64) as usize),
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
