//! An outside program as the solver under test: the case on its standard input, the answer on its
//! standard output, and one verdict for each run.
//!
//! The limits keep a faulty program from hanging or exhausting the harness. They are no sandbox.

mod builder;
mod c;
mod diagnosis;
mod folder;
mod java;
mod limits;
mod output;
mod proc;
mod process;
mod process_tree;
mod python;
mod runtime;
mod source;
mod verdict;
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
pub(crate) use diagnosis::Diagnoser;
use folder::{JobFolder, anchored};
use process::{End, Finished};
use runtime::Runtime;
pub(crate) use source::{is_source, named_input_file};
use tempfile::TempDir;
use warm::{Attempt, WarmRuntime};

use super::{Mode, Monitor, Reply};
use crate::board::Answer;
use crate::judge::{About, Limits};
use crate::oracle::by_reference::{Request, TextSolver};
use crate::watchdog::lock;

/// A program as the user names it.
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
    command: Vec<OsString>,
    runtime: Runtime,
    refuses_final_newline: bool,
    limits: Limits,
    /// Of those in a new process that gave an output.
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
}

impl Program {
    /// Builds the program if it is a source file.
    pub(crate) fn prepare(
        spec: &Spec,
        judge: &About,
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
                let (scratch, flags) = (scratch.path(), &judge.build_flags);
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
        let allowed = runtime.limits_on(judge);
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
            refuses_final_newline: judge.refuses_final_newline,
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
        })
    }

    /// Fails if a run could not be started, in which case no result means anything.
    pub(crate) fn check_health(&self) -> anyhow::Result<()> {
        match self.breakdown.get() {
            Some(error) => Err(anyhow!("cannot run {}: {error}", self.command[0].display())),
            None => Ok(()),
        }
    }

    /// Frees what it holds between runs.
    pub(crate) fn rest(&self) {
        self.warm.iter().for_each(WarmRuntime::rest);
    }

    /// Says why the program, which the note calls `subject`, is without its warm runtime.
    pub(crate) fn warm_note(&self, subject: &str) -> Option<String> {
        let reason = self.why_never_warm.as_deref().or_else(|| self.warm.as_ref()?.why_cold())?;
        Some(format!("{subject} runs without a warm runtime, which is slower: {reason}"))
    }

    pub(crate) fn form_note(&self) -> Option<&'static str> {
        self.form_note.get().copied()
    }

    /// Answers are compared as tokens, so this is no finding.
    fn note_form(&self, output: &str, answers: usize) {
        if output.split_ascii_whitespace().count() != answers {
            return;
        }
        if Answer::read(output).lines().len() < answers {
            self.form_note.get_or_init(|| "it prints several answers on one line, and the judge wants one line for each board");
        } else if self.refuses_final_newline && output.ends_with('\n') {
            self.form_note.get_or_init(|| "it ends its answer with a newline, which this judge is reported to refuse; print none");
        }
    }

    fn limits_in(&self, mode: Mode) -> Limits {
        let Limits { time, memory } = self.limits;
        let hurried = || limits::hurried_time(time, *lock(&self.quickest_run));
        Limits { time: if mode == Mode::Hurried { hurried() } else { time }, memory }
    }

    fn record_time(&self, took: Duration) {
        let quickest = &mut *lock(&self.quickest_run);
        *quickest = Some(quickest.map_or(took, |before| before.min(took)));
    }

    fn max_output(&self, request: Request) -> usize {
        self.options.max_output.unwrap_or_else(|| limits::output(request.expected))
    }

    fn run(&self, request: Request, variables: &[(&str, &str)]) -> io::Result<Finished> {
        let (Request { input, mode, .. }, max_output) = (request, self.max_output(request));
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

    fn run_warm(&self, request: Request) -> Attempt {
        let Request { input, .. } = request;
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

impl TextSolver for Program {
    fn reply(&self, request: Request) -> Option<Reply> {
        let Request { input, boards, mode, .. } = request;
        let accepted = |output: &[u8]| {
            str::from_utf8(output).ok().filter(|&text| request.accepts(text)).map(str::to_owned)
        };
        let is_spot_check = mode == Mode::Quick && warm::is_spot_checked(input);
        let is_cold = is_spot_check || mode == Mode::Faithful;
        let attempt = if is_cold { Attempt::Unknown } else { self.run_warm(request) };
        if let Attempt::Printed(output) = &attempt
            && let Some(text) = accepted(output)
        {
            self.note_form(&text, boards);
            return Some(Reply::output(text));
        }

        let started = Instant::now();
        let run = match self.run(request, &[]) {
            Ok(run) => run,
            Err(error) => {
                self.breakdown.get_or_init(|| error);
                return None;
            }
        };
        let took = started.elapsed();
        let reply = verdict::reply(&run, self.limits, self.runtime)?;
        if let Reply::Output { text, .. } = &reply {
            self.note_form(text, boards);
            self.record_time(took);
        }
        if let Some(warm) = &self.warm {
            if matches!(&reply, Reply::Output { text, .. } if request.accepts(text)) {
                warm.record_cold_pass(took, &attempt);
            } else if is_spot_check
                && let Attempt::Printed(output) = self.run_warm(request)
                && accepted(&output).is_some()
            {
                warm.distrust();
            }
        }
        Some(reply)
    }
}
