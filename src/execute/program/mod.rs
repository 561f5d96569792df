//! An outside program as the solver under test: the case on its standard input, the answer on its
//! standard output, and one outcome for each run.
//!
//! The limits keep a faulty program from hanging or exhausting the harness. They are no sandbox.

mod builder;
mod c;
mod diagnosis;
mod folder;
mod java;
mod limits;
mod outcome;
mod output;
mod proc;
mod process;
mod process_tree;
mod python;
mod runtime;
mod source;

mod warm;

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::process::Command;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};
pub(crate) use builder::Checks;
use builder::{Builder, Built};
use folder::{JobFolder, anchored};
use process::{End, Finished};
use runtime::Runtime;
pub(crate) use source::is_source;
use tempfile::TempDir;
use warm::{Attempt, WarmRuntime};

use super::{Executor, Kind, Mode, Monitor, Outcome, Request};
use crate::board::Answer;
use crate::judge::{Case, Judge, Limits};
use crate::watchdog::lock;

/// A program as the user names it.
#[derive(Clone)]
pub(crate) enum Spec {
    Command(Vec<OsString>),
    Source { path: PathBuf, checks: Checks },
}

#[derive(Clone, Default)]
pub(crate) struct Options {
    /// Replaces the judge's limit and the runtime's allowance, as `memory` does.
    pub(crate) time: Option<Duration>,
    pub(crate) memory: Option<u64>,
    /// Replaces the limit that follows the expected answer.
    pub(crate) max_output: Option<usize>,
    /// For programs that open a fixed file name instead of a standard stream.
    pub(crate) input_file: Option<PathBuf>,
    pub(crate) output_file: Option<PathBuf>,
    /// Whether even Python and Java start afresh for each case.
    pub(crate) new_process: bool,
}

pub(crate) struct Program {
    pub(crate) spec: Spec,
    judge: Arc<Judge>,
    command: Vec<OsString>,
    runtime: Runtime,

    limits: Limits,
    /// The time of the quickest run in a new process that gave an output.
    quickest_run: Mutex<Option<Duration>>,
    options: Options,
    /// Before `scratch`, so that its servers end before their folders go.
    warm: Option<WarmRuntime>,
    why_never_warm: Option<String>,
    /// Holds the build, and a working folder for each job.
    scratch: TempDir,
    runs_in_scratch: bool,
    monitor: Arc<Monitor>,
    /// The first reason why the program could not be run.
    breakdown: OnceLock<io::Error>,
    /// What the judge would hold against the form of an answer.
    form_note: OnceLock<&'static str>,
    /// The same source with all checks, built for the first diagnosis. `None` if that failed.
    checked_build: OnceLock<Option<Box<Program>>>,
}

impl Program {
    /// Builds the program if it is a source file.
    pub(crate) fn prepare(
        spec: &Spec,
        judge: &Arc<Judge>,
        options: Options,
        monitor: Arc<Monitor>,
    ) -> anyhow::Result<Self> {
        process_tree::prepare_to_supervise();
        let scratch = tempfile::Builder::new()
            .prefix("gridfuzz-")
            .tempdir()
            .context("cannot make a temporary folder")?;
        let uses_files = options.input_file.is_some() || options.output_file.is_some();
        let Built { mut command, runtime, server } = match spec {
            Spec::Command(words) if uses_files => {
                Built::new(words.iter().map(anchored).collect(), Runtime::of_command(words))
            }
            Spec::Command(words) => Built::new(words.clone(), Runtime::of_command(words)),
            Spec::Source { path, checks } => {
                let (scratch, flags) = (scratch.path(), &judge.about.build_flags);
                source::build(
                    &Builder {
                        scratch,
                        monitor: &monitor,
                        flags,
                        checks: *checks,
                        wants_server: !options.new_process,
                    },
                    path,
                )?
            }
        };
        let allowed = runtime.limits_on(&judge.about);
        let limits = Limits {
            time: options.time.unwrap_or(allowed.time),
            memory: options.memory.unwrap_or(allowed.memory),
        };
        // The limit holds for all later programs too, and a diagnosis must not change their verdicts.
        if !matches!(spec, Spec::Source { checks: Checks::Diagnose, .. }) {
            process_tree::allow_stack(limits.memory);
        }
        runtime::pass_memory_limit(&mut command, limits.memory);
        let why_never_warm =
            server.as_ref().and_then(|server| Some(server.as_ref().err()?.to_string()));
        let warm = server.and_then(Result::ok).map(|mut server| {
            runtime::pass_memory_limit(&mut server, limits.memory);
            WarmRuntime::new(server, runtime, limits)
        });
        let runs_in_scratch = uses_files || matches!(spec, Spec::Source { .. });
        Ok(Self {
            command,
            runtime,
            spec: spec.clone(),
            judge: Arc::clone(judge),
            limits,
            quickest_run: Mutex::default(),
            options,
            warm,
            why_never_warm,
            scratch,
            runs_in_scratch,
            monitor,
            breakdown: OnceLock::new(),
            form_note: OnceLock::new(),
            checked_build: OnceLock::new(),
        })
    }

    /// Fails if a run could not be started, in which case no result means anything.
    pub(crate) fn check_health(&self) -> anyhow::Result<()> {
        match self.breakdown.get() {
            Some(error) => Err(anyhow!("cannot run {}: {error}", self.command[0].display())),
            None => Ok(()),
        }
    }

    /// Ends its warm runtimes, and returns what the user should know about the runs so far. The
    /// notes call the program `role`.
    pub(crate) fn finish(&self, role: &str, has_our_answers: bool) -> Vec<String> {
        self.warm.iter().for_each(WarmRuntime::stop_servers);
        let why_cold = self.why_never_warm.as_deref().or_else(|| self.warm.as_ref()?.why_cold());
        let notes = [
            // The form of an answer is only known under our rules.
            self.form_note.get().filter(|_| has_our_answers).map(|&note| note.to_owned()),
            why_cold.map(|reason| {
                format!("{role} runs without a warm runtime, which is slower: {reason}")
            }),
            (matches!(self.checked_build.get(), Some(None)) && !self.monitor.is_stopped()).then(
                || "there is no diagnosis: this toolchain cannot build with sanitizers".to_owned(),
            ),
        ];
        notes.into_iter().flatten().collect()
    }

    /// Answers are compared as tokens, so this is no finding.
    fn note_form(&self, output: &str, answers: usize) {
        if output.split_ascii_whitespace().count() != answers {
            return;
        }
        if Answer::read(output).lines().len() < answers {
            self.form_note.get_or_init(|| "it prints several answers on one line, and the judge wants one line for each board");
        } else if self.judge.about.refuses_final_newline && output.ends_with('\n') {
            self.form_note.get_or_init(|| "it ends its answer with a newline, which this judge is reported to refuse; print none");
        }
    }

    fn limits_in(&self, mode: Mode) -> Limits {
        let Limits { time, memory } = self.limits;
        let short = || limits::short_time(time, *lock(&self.quickest_run));
        Limits { time: if mode == Mode::ShortLimit { short() } else { time }, memory }
    }

    fn record_time(&self, took: Duration) {
        let quickest = &mut *lock(&self.quickest_run);
        *quickest = Some(quickest.map_or(took, |before| before.min(took)));
    }

    fn max_output(&self, request: Request) -> usize {
        self.options.max_output.unwrap_or_else(|| limits::output(request.expected))
    }

    fn run_cold(
        &self,
        request: Request,
        input: &str,
        variables: &[(&str, &str)],
    ) -> io::Result<Finished> {
        let (mode, max_output) = (request.mode, self.max_output(request));
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).envs(variables.iter().copied());
        let folder = self.runs_in_scratch.then(|| self.job_folder(input)).transpose()?;
        folder.iter().for_each(|folder| _ = command.current_dir(&folder.path));
        let limits = self.limits_in(mode);
        let mut run =
            process::run(&mut command, input.as_bytes(), limits, max_output, &self.monitor)?;
        run.stdout = folder.and_then(|folder| folder.output(max_output)).unwrap_or(run.stdout);
        if matches!(run.end, End::Exited(_)) && run.stdout.len() > max_output {
            run.end = End::Flooded;
        }
        Ok(run)
    }

    fn run_warm(&self, request: Request, input: &str) -> Attempt {
        let warm = self.warm.as_ref().filter(|warm| warm.is_worth_trying(input));
        let Some((warm, Ok(folder))) = warm.map(|warm| (warm, self.job_folder(input))) else {
            return Attempt::Unknown;
        };
        let stdout = match warm.run(&folder.path, input, &self.monitor) {
            Attempt::Printed(stdout) => stdout,
            attempt => return attempt,
        };
        let max_output = self.max_output(request);
        let output = folder.output(max_output).unwrap_or(stdout);
        if output.len() > max_output { Attempt::Unknown } else { Attempt::Printed(output) }
    }

    fn job_folder(&self, input: &str) -> io::Result<JobFolder> {
        JobFolder::prepare(self.scratch.path(), &self.command, &self.options, input)
    }
}

impl Executor for Program {
    fn run(&self, request: Request) -> Outcome {
        let Request { case, mode, accepts, .. } = request;
        let input = &case.text();
        let is_spot_check = mode == Mode::Quick && warm::is_spot_checked(input);
        let passing_output = |attempt: &Attempt| match attempt {
            Attempt::Printed(output) => {
                str::from_utf8(output).ok().filter(|&text| accepts(text)).map(str::to_owned)
            }
            _ => None,
        };
        let attempt = if is_spot_check || mode == Mode::Faithful {
            Attempt::Unknown
        } else {
            self.run_warm(request, input)
        };
        if let Some(text) = passing_output(&attempt) {
            self.note_form(&text, case.boards().len());
            return Outcome::output(text);
        }

        let started = Instant::now();
        let outcome = match self.run_cold(request, input, &[]) {
            Ok(run) => outcome::of(&run, self.limits, self.runtime),
            Err(error) => {
                self.breakdown.get_or_init(|| error);
                return Outcome::Stopped;
            }
        };
        let took = started.elapsed();
        if let Outcome::Output { text, .. } = &outcome {
            self.note_form(text, case.boards().len());
            self.record_time(took);
        }
        match (&self.warm, &outcome) {
            (Some(warm), Outcome::Output { text, .. }) if accepts(text) => {
                warm.record_cold_pass(took, &attempt)
            }
            (Some(warm), _)
                if is_spot_check && passing_output(&self.run_warm(request, input)).is_some() =>
            {
                warm.distrust()
            }
            _ => {}
        }
        outcome
    }

    fn is_costly(&self) -> bool {
        true
    }

    fn diagnose(&self, case: &Case, kind: Kind, time: Duration) -> Vec<String> {
        diagnosis::diagnose(self, case, kind, time).unwrap_or_default()
    }

    fn hint(&self) -> Option<String> {
        let (Spec::Source { path, .. }, None) = (&self.spec, &self.options.input_file) else {
            return None;
        };
        let name = source::named_input_file(path)?;
        Some(format!(
            "the source names the file {name}; if it reads its input there, pass --input-file"
        ))
    }
}
