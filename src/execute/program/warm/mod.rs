//! Starts Python or Java once for many cases.
//!
//! A warm run can only pass a case, and only well within the limits. On anything else a new process
//! decides, so no finding rests on a warm run. A share of the cases goes straight to a new process.
//!
//! A server prints `0` and a newline when it is ready. For each byte on its standard input it runs
//! the solution on the input file, and prints the length of the output, a newline and the output; or
//! `-` and a newline if the run did not end well. After a run with too much output or memory for
//! it, a server exits, which says nothing about the solution.

mod server;

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, Result, bail};
pub(super) use server::Lost;
use server::Server;

use super::builder::{Builder, words};
use super::runtime::Runtime;
use crate::corpus::files_below;
use crate::execute::{Monitor, parallel};
use crate::judge::Limits;
use crate::watchdog::lock;

/// Warm runs begin only after this many new processes have passed well within the time limit.
const COLD_PASSES_FIRST: u64 = 4;
/// A run with a longer input gains nothing from a warm start.
const LONGEST_INPUT: usize = 64 << 10;
/// Replacing a lost server costs about the time that this many warm runs save.
const RUNS_A_LOSS: u64 = 10;
/// A JVM is replaced after this many runs, to free the classes that they loaded.
const RUNS_A_JVM: u64 = 2_000;
/// All forks of an interpreter have its hash seed, and a fault may show with only some seeds.
const RUNS_AN_INTERPRETER: u64 = 50;
/// One input in so many goes to a new process, for the faults that a warm runtime hides.
const INPUTS_A_SPOT_CHECK: u64 = 16;

/// Whatever in a class file could end the JVM, reach its real streams, leave state behind in
/// it, or depend on what ran in it before.
const UNFAITHFUL_IN_JAVA: &[&str] = &[
    "\0\x04exit",
    "\0\x06intern",
    "/dev/",
    "clearProperty",
    "dentityHash",
    "getProperties",
    "inheritedChannel",
    "java/io/Console",
    "java/io/FileDescriptor",
    "java/lang/Process",
    "getRuntime",
    "java/lang/management",
    "java/lang/reflect",
    "java/util/concurrent",
    "java/util/logging",
    "java/util/prefs",
    "loadLibrary",
    "setDaemon",
    "setDefault",
    "setPropert",
    "sun/",
];

/// Goes by the input, so that the choice is the same in every run and for any number of jobs.
pub(super) fn is_spot_checked(input: &str) -> bool {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(input).is_multiple_of(INPUTS_A_SPOT_CHECK)
}

/// The command of a server, without its last two arguments.
pub(super) fn python_command(builder: &Builder, interpreter: &str, source: &Path) -> Vec<OsString> {
    words![
        interpreter,
        "-B",
        "-c",
        include_str!("server.py"),
        source,
        builder.options.role.success().to_string()
    ]
}

/// The arguments of `java` for a server, or why the solution needs a JVM of its own.
pub(super) fn java_arguments(
    builder: &Builder,
    classes: &Path,
    main: &str,
) -> Result<Vec<OsString>> {
    for file in files_below(classes, usize::MAX)? {
        if let Some(name) = unfaithful_name(&String::from_utf8_lossy(&fs::read(file)?)) {
            bail!("it uses `{name}`, which may act otherwise in a shared JVM");
        }
    }
    let folder = builder.scratch.join("server");
    fs::create_dir(&folder)?;
    fs::write(folder.join("Server.java"), include_str!("Server.java"))?;
    let arguments = words!["-J-XX:-UsePerfData", "-cp", &folder, folder.join("Server.java")];
    builder.run(&["javac"], arguments).context("this javac cannot build the server")?;
    Ok(words!["-cp", folder, "Server", classes, main])
}

/// The first name in a class file that matches [`UNFAITHFUL_IN_JAVA`], in full.
fn unfaithful_name(class_file: &str) -> Option<String> {
    let end =
        UNFAITHFUL_IN_JAVA.iter().find_map(|part| Some(class_file.find(part)? + part.len()))?;
    let (before, after) = class_file.split_at(end);
    let is_outside = |c: char| !c.is_ascii_alphanumeric() && c != '/';
    Some([before.rsplit(is_outside).next()?, after.split(is_outside).next()?].concat())
}

/// One server for each job.
pub(super) struct WarmRuntime {
    command: Vec<OsString>,
    /// A share of the program's, so that what passes here would pass in a new process.
    limits: Limits,
    runs_a_server: u64,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    idle: HashMap<usize, Server>,
    cold_passes: u64,
    slow_cold_passes: u64,
    runs: u64,
    losses: u64,
    is_distrusted: bool,
}

impl State {
    fn why_cold(&self) -> Option<&'static str> {
        if self.is_distrusted {
            Some("a warm run and a new process disagreed on a case")
        } else if self.losses > 3 + self.runs / RUNS_A_LOSS {
            Some("too many warm runs were slow, printed or used too much, or broke down")
        } else if self.cold_passes < COLD_PASSES_FIRST && self.slow_cold_passes >= COLD_PASSES_FIRST
        {
            Some("it takes over a quarter of its time limit")
        } else {
            None
        }
    }
}

/// What came of a warm run.
pub(super) enum Attempt {
    Passed(String),
    Failed,
    /// There was none, or it was given up.
    Unknown,
}

impl WarmRuntime {
    pub(super) fn new(
        command: Vec<OsString>,
        runtime: Runtime,
        Limits { time, memory }: Limits,
    ) -> Self {
        let limits = Limits { time: time / 4, memory: memory / 4 * 3 };
        let runs_a_server = if runtime == Runtime::Java { RUNS_A_JVM } else { RUNS_AN_INTERPRETER };
        Self { command, limits, runs_a_server, state: Mutex::default() }
    }

    /// Counts a case that passed in a new process.
    pub(super) fn record_cold_pass(&self, took: Duration) {
        let state = &mut *lock(&self.state);
        state.cold_passes += u64::from(took < self.limits.time);
        state.slow_cold_passes += u64::from(took >= self.limits.time);
    }

    /// Ends the use of warm runs, after one has disagreed with a new process.
    pub(super) fn distrust(&self) {
        lock(&self.state).is_distrusted = true;
    }

    pub(super) fn is_worth_trying(&self, input: &str) -> bool {
        let state = lock(&self.state);
        state.cold_passes >= COLD_PASSES_FIRST
            && state.why_cold().is_none()
            && input.len() <= LONGEST_INPUT
    }

    /// Why warm runs were given up, if they were.
    pub(super) fn why_cold(&self) -> Option<&'static str> {
        lock(&self.state).why_cold()
    }

    /// Ends the servers, until they are needed again.
    pub(super) fn stop_servers(&self) {
        lock(&self.state).idle.clear();
    }

    /// The output of a run, or `None` if it did not end well.
    pub(super) fn run(
        &self,
        folder: &Path,
        input: &str,
        monitor: &Monitor,
    ) -> Result<Option<Vec<u8>>, Lost> {
        let job = parallel::worker();
        let idle = lock(&self.state).idle.remove(&job);
        let (output, server) = idle
            .filter(|server| server.runs < self.runs_a_server)
            .map_or_else(|| Server::start(&self.command, folder, self.limits, monitor), Ok)
            .and_then(|mut server| Ok((server.run(input, monitor)?, server)))
            .inspect_err(|Lost| lock(&self.state).losses += u64::from(!monitor.is_cut_off()))?;
        let state = &mut *lock(&self.state);
        state.runs += 1;
        state.idle.insert(job, server);
        Ok(output)
    }
}
