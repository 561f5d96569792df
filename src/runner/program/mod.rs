//! An outside program as the solver under test: the case on its standard input, the answer on its
//! standard output, and one verdict for each run.
//!
//! The limits keep a faulty program from hanging or exhausting the harness. They are no sandbox.

mod builder;
mod c;
mod java;
mod output;
mod proc;
mod process;
mod process_tree;
mod runtime;
mod source;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::os::unix::fs::symlink;
use std::os::unix::process::ExitStatusExt;
use std::path::{Component, Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use std::{fs, io};

use anyhow::{Context, anyhow};
use bytesize::ByteSize;
use tempfile::TempDir;

pub(crate) use source::{is_source, named_input_file};

use crate::board::Answer;
use crate::engine::text_solver::{FLOODED, TextSolver};
use crate::engine::{Kind, Monitor, Reply, Symptom, corpus, parallel};
use crate::judge::{About, Limits};
use crate::panics;
use builder::Builder;
use process::{End, Finished};
use runtime::Runtime;

/// A program as the user names it.
pub(crate) enum Spec {
    Command(Vec<OsString>),
    Source { path: PathBuf, sanitize: bool },
}

#[derive(Clone, Default)]
pub(crate) struct Options {
    /// Replaces the judge's limit and the runtime's allowance, as `memory` does.
    pub(crate) time: Option<Duration>,
    pub(crate) memory: Option<u64>,
    /// For programs that open a fixed file name instead of a standard stream.
    pub(crate) input_file: Option<PathBuf>,
    pub(crate) output_file: Option<PathBuf>,
}

pub(crate) struct Program {
    command: Vec<OsString>,
    runtime: Runtime,
    refuses_final_newline: bool,
    limits: Limits,
    is_hurried: AtomicBool,
    options: Options,
    /// Holds the build, and a working folder for each job.
    scratch: TempDir,
    runs_in_scratch: bool,
    monitor: Arc<Monitor>,
    /// The first reason why the program could not be run, which ends the whole run.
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
        let (mut command, runtime) = match spec {
            Spec::Command(words) if uses_files => {
                (words.iter().map(anchored).collect(), Runtime::of_command(words))
            }
            Spec::Command(words) => (words.clone(), Runtime::of_command(words)),
            Spec::Source { path, sanitize } => {
                let (scratch, flags) = (scratch.path(), &judge.build_flags);
                source::build(
                    &Builder { scratch, monitor: &monitor, flags, sanitize: *sanitize },
                    path,
                )?
            }
        };
        let allowed = runtime.limits_on(judge);
        let limits = Limits {
            time: options.time.unwrap_or(allowed.time),
            memory: options.memory.unwrap_or(allowed.memory),
        };
        process_tree::allow_stack(limits.memory);
        runtime::pass_memory_limit(&mut command, limits.memory);
        let runs_in_scratch = uses_files || matches!(spec, Spec::Source { .. });
        Ok(Self {
            command,
            runtime,
            refuses_final_newline: judge.refuses_final_newline,
            limits,
            is_hurried: AtomicBool::new(false),
            options,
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

    fn current_limits(&self) -> Limits {
        /// Enough for any runtime to start.
        const LEAST: Duration = Duration::from_millis(100);
        let Limits { time, memory } = self.limits;
        let hurried = (time / 10).max(LEAST).min(time);
        Limits { time: if self.is_hurried.load(Relaxed) { hurried } else { time }, memory }
    }

    fn run(&self, input: &str) -> io::Result<Finished> {
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]);
        if !self.runs_in_scratch {
            return process::run(
                &mut command,
                input.as_bytes(),
                self.current_limits(),
                &self.monitor,
            );
        }
        let folder = self.scratch.path().join(format!("job-{}", parallel::worker()));
        let [input_file, output_file] = [&self.options.input_file, &self.options.output_file]
            .map(|name| name.as_ref().map(|name| folder.join(name)));
        if !folder.exists() {
            fs::create_dir(&folder)?;
            self.link_named_paths(&folder)?;
        }
        for (file, content) in [(&output_file, ""), (&input_file, input)] {
            if let Some(file) = file {
                fs::create_dir_all(file.parent().unwrap_or(&folder))?;
                fs::write(file, content)?;
            }
        }
        let mut run = process::run(
            command.current_dir(&folder),
            input.as_bytes(),
            self.current_limits(),
            &self.monitor,
        )?;
        if let Some(file) = &output_file {
            run.stdout = corpus::read_small(file).unwrap_or_default();
        }
        Ok(run)
    }

    /// Lets a command find the paths that it names in a scratch folder too. Its words stay as they
    /// are, since one that only looks like a path must keep its meaning. The input and the output
    /// file, and their folders, are never the user's.
    fn link_named_paths(&self, folder: &Path) -> io::Result<()> {
        let plain = |path: &Path| {
            path.components().filter(|part| *part != Component::CurDir).collect::<PathBuf>()
        };
        let own: Vec<PathBuf> = [&self.options.input_file, &self.options.output_file]
            .into_iter()
            .flatten()
            .map(|file| plain(file))
            .collect();
        // A script after `sh -c` names paths too.
        let script = self.command.join(" ".as_ref()).to_string_lossy().into_owned();
        let in_script =
            script.split(|c: char| c.is_whitespace() || "'\"<>|;&()=".contains(c)).map(Path::new);
        let named: BTreeSet<PathBuf> =
            self.command.iter().map(Path::new).chain(in_script).map(plain).collect();
        for path in named.iter().filter(|path| path.exists()) {
            let is_inside = path.components().all(|part| matches!(part, Component::Normal(_)));
            let link = folder.join(path);
            // A folder sorts before what it holds, which its link then covers.
            if is_inside && !link.exists() && !own.iter().any(|file| file.starts_with(path)) {
                fs::create_dir_all(link.parent().unwrap_or(folder))?;
                symlink(std::path::absolute(path)?, link)?;
            }
        }
        Ok(())
    }

    fn verdict(&self, run: &Finished) -> Option<Reply> {
        let Limits { time, memory } = self.limits;
        let printed = String::from_utf8_lossy(&run.stdout);
        let fault = |kind: Kind, detail: String| {
            let symptom = if matches!(kind, Kind::Timeout | Kind::Memory) {
                Symptom::new
            } else {
                Symptom::identified
            };
            Reply::fault(symptom(kind, printed.trim_end(), detail))
        };
        let over_memory = format!("over the limit of {}", ByteSize(memory));
        Some(match run.end {
            End::Stopped => return None,
            End::OverTime => fault(
                Kind::Timeout,
                format!("still running after {}", humantime::format_duration(time)),
            ),
            End::OverWallTime => fault(
                Kind::Timeout,
                format!(
                    "still unfinished after {} by the clock, the cap for a limit of {}; it mostly waited for a core or a disk, so try fewer --jobs or a quieter machine",
                    humantime::format_duration(process::wall_time(self.limits)),
                    humantime::format_duration(time),
                ),
            ),
            End::OverMemory(peak) => {
                fault(Kind::Memory, format!("it used {}, {over_memory}", ByteSize(peak)))
            }
            End::Flooded => fault(Kind::BadOutput, FLOODED.to_owned()),
            End::Swarmed => fault(
                Kind::Crash,
                format!("it started over {} processes", process_tree::MAX_PROCESSES),
            ),
            End::Exited(status) if status.success() => match str::from_utf8(&run.stdout) {
                Ok(output) => Reply::output(output.to_owned()),
                Err(_) => fault(Kind::BadOutput, "its output is not UTF-8".to_owned()),
            },
            End::Exited(_) if java::ran_out_of_heap(&run.stderr) => {
                fault(Kind::Memory, format!("its heap went {over_memory}"))
            }
            End::Exited(_)
                if self.runtime == Runtime::CheckedRust
                    && String::from_utf8_lossy(&run.stderr)
                        .lines()
                        .any(panics::tells_of_overflow) =>
            {
                fault(Kind::Overflow, "its arithmetic overflowed".to_owned())
            }
            End::Exited(status) => fault(Kind::Crash, describe(status)),
        })
    }
}

impl TextSolver for Program {
    fn reply(&self, input: &str, boards: usize) -> Option<Reply> {
        let run = match self.run(input) {
            Ok(run) => run,
            Err(error) => {
                self.breakdown.get_or_init(|| error);
                self.monitor.stop();
                return None;
            }
        };
        let mut reply = self.verdict(&run)?;
        let stderr = String::from_utf8_lossy(&run.stderr);
        match &mut reply {
            Reply::Output { text, stderr: end } => {
                self.note_form(text, boards);
                *end = output::tail(&stderr);
            }
            Reply::Fault(symptom) => {
                symptom.stderr = output::tail(&stderr);
                if matches!(symptom.kind, Kind::Crash | Kind::Overflow) {
                    symptom.identity.extend(output::error_name(&stderr));
                }
            }
            Reply::Answer(_) => {}
        }
        Some(reply)
    }

    fn set_hurried(&self, is_hurried: bool) {
        self.is_hurried.store(is_hurried, Relaxed);
    }
}

/// Makes the working folder, or a path above it, mean the same in another folder. No link can.
fn anchored(word: &OsString) -> OsString {
    let is_outside = word == "." || Path::new(word).starts_with("..");
    let absolute = is_outside.then(|| std::path::absolute(word).ok()).flatten();
    absolute.map_or_else(|| word.clone(), PathBuf::into_os_string)
}

fn describe(status: ExitStatus) -> String {
    match status.signal() {
        Some(signal) => {
            let name = signal_hook::low_level::signal_name(signal).unwrap_or("a signal");
            format!("killed by {name} ({signal})")
        }
        None => format!("exit status {}", status.code().unwrap_or_default()),
    }
}
