//! The solver that a command line names, ready to run.

use std::ffi::OsStr;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};
use signal_hook::consts::SIGQUIT;

use super::signals::stop_on;
use super::{args, progress};
use crate::engine::{Harness, Monitor, Optimized, Subject};
use crate::judge::Judge;
use crate::rules::{Board, Constraints};
use crate::runner::program::{Options, Program, Spec, named_input_file};

impl args::SolverArgs {
    /// `None` stands for the built-in solver.
    pub(super) fn spec(&self) -> Result<Option<Spec>> {
        let sanitize = self.running.sanitize;
        match &self.source {
            Some(path) => Ok(Some(Spec::Source { path: path.clone(), sanitize })),
            None if sanitize => bail!("--sanitize needs a C, C++ or Rust source file to build"),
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
            None => self.command.iter().map(quote).collect::<Vec<_>>().join(" "),
        }
    }
}

pub(super) struct PreparedSolver {
    program: Option<Program>,
    pub(super) monitor: Arc<Monitor>,
    jobs: usize,
    /// The arguments that name this solver again, quoted for the shell.
    pub(super) words: Vec<String>,
    /// A file that the source seems to read instead of standard input.
    pub(super) named_file: Option<String>,
}

impl PreparedSolver {
    pub(super) fn prepare<B: Board>(
        judge: &'static Judge<B>,
        spec: Option<&Spec>,
        running: &args::Running,
        monitor: &Arc<Monitor>,
    ) -> Result<Self> {
        // With no child to clean up, Ctrl-\ stays the way out of a solver that hangs in process.
        if spec.is_some() {
            stop_on(SIGQUIT, monitor)?;
        }
        let options = Options {
            time: running.timeout,
            memory: running.memory,
            input_file: running.input_file.clone(),
            output_file: running.output_file.clone(),
        };
        let build = |spec: &Spec| {
            progress::during("building", monitor, || {
                Program::prepare(spec, &judge.about, options, Arc::clone(monitor))
            })
        };
        Ok(Self {
            program: spec.map(build).transpose()?,
            monitor: Arc::clone(monitor),
            jobs: running.jobs.count(),
            named_file: match spec {
                Some(Spec::Source { path, .. }) if running.input_file.is_none() => {
                    named_input_file(path)
                }
                _ => None,
            },
            words: spec.map(|spec| words(spec, running)).unwrap_or_default(),
        })
    }

    pub(super) fn notes(&self) -> impl Iterator<Item = String> {
        self.program.as_ref().and_then(Program::form_note).map(str::to_owned).into_iter()
    }

    /// Only a program may rely on the promise.
    pub(super) fn constraints<B: Board>(&self, constraints: Constraints<B>) -> Constraints<B> {
        if self.is_program() { constraints } else { constraints.without_promise() }
    }

    pub(super) fn is_program(&self) -> bool {
        self.program.is_some()
    }

    /// Runs one stage of work with progress, and fails if the program could not be started.
    pub(super) fn stage<B: Board, T>(
        &self,
        label: &str,
        work: impl FnOnce(&Harness<B>) -> T,
    ) -> Result<T> {
        let built_in = Optimized::BUILT_IN;
        let subject: &dyn Subject<B> = self.program.as_ref().map_or(&built_in, |program| program);
        let result = progress::during(label, &self.monitor, || {
            work(&Harness { subject, monitor: &self.monitor, jobs: self.jobs })
        });
        self.program.iter().try_for_each(Program::check_health)?;
        Ok(result)
    }
}

fn words(spec: &Spec, running: &args::Running) -> Vec<String> {
    let flags = [
        (
            "--timeout",
            running.timeout.map(|time| quote(humantime::format_duration(time).to_string())),
        ),
        (
            "--memory",
            running.memory.map(|bytes| {
                if bytes % (1 << 20) == 0 {
                    format!("{}MiB", bytes >> 20)
                } else {
                    format!("{bytes}B")
                }
            }),
        ),
        ("--input-file", running.input_file.as_ref().map(quote)),
        ("--output-file", running.output_file.as_ref().map(quote)),
    ];
    // With `=`, a value may start with a dash.
    let mut words: Vec<String> =
        flags.into_iter().filter_map(|(flag, value)| Some(format!("{flag}={}", value?))).collect();
    match spec {
        Spec::Source { path, sanitize } => words.extend(
            sanitize.then(|| "--sanitize".to_owned()).into_iter().chain([quote_path(path)]),
        ),
        Spec::Command(command) => {
            words.extend(["--".to_owned()].into_iter().chain(command.iter().map(quote)))
        }
    }
    words
}

fn quote(word: impl AsRef<OsStr>) -> String {
    let word = word.as_ref().to_string_lossy();
    // Only a NUL cannot be quoted, and no argument has one.
    shlex::try_quote(&word).map(Into::into).unwrap_or_default()
}

/// A path for the shell, which no command can take for a flag.
pub(super) fn quote_path(path: &Path) -> String {
    if path.as_os_str().as_encoded_bytes().starts_with(b"-") {
        quote(Path::new(".").join(path))
    } else {
        quote(path)
    }
}
