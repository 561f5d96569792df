//! Runs one process to its end, or to a limit, on one thread and without ever blocking on it.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::Pid;

use super::process_tree::ProcessTree;
use super::{proc, process_tree};
use crate::execute::Monitor;
use crate::judge::Limits;

/// A trace names its error at its start or at its end, so this much of each is kept.
const STDERR_KEPT: usize = 16 << 10;
/// How often time, memory and the stop flag are checked.
pub(super) const TICK: Duration = Duration::from_millis(5);

/// However busy the machine, a run ends after this long by the clock.
pub(super) fn wall_time(limits: Limits) -> Duration {
    10 * limits.time + Duration::from_secs(5)
}

#[derive(Clone, Copy, Debug)]
pub(super) enum End {
    Exited(ExitStatus),
    OverTime,
    OverWallTime,
    /// With the bytes that were measured.
    OverMemory(u64),
    Flooded,
    Swarmed,
    Stopped,
}

pub(super) struct Finished {
    pub(super) end: End,
    pub(super) stdout: Vec<u8>,
    pub(super) stderr: Vec<u8>,
}

/// When this returns, the process and all that it started are gone.
pub(super) fn run(
    command: &mut Command,
    input: &[u8],
    limits: Limits,
    max_output: usize,
    monitor: &Monitor,
) -> io::Result<Finished> {
    // Judges give a file, and programs ask for its size, map it or seek in it.
    let mut stdin = unnamed_file()?;
    stdin.write_all(input)?;
    stdin.rewind()?;
    let (mut tree, mut child) =
        ProcessTree::start(command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped()))?;
    let mut pipes = Pipes {
        stdout: Capture { pipe: nonblocking(child.stdout.take())?, bytes: Vec::new() },
        stderr: Capture { pipe: nonblocking(child.stderr.take())?, bytes: Vec::new() },
    };
    let cut_off = supervise(&tree, &mut pipes, limits, max_output, monitor)?;
    let (status, peak) = tree.end()?;
    while pipes.stdout.bytes.len() <= max_output && pipes.receive() {}
    let end = match (cut_off, peak) {
        (Some(end), _) => end,
        _ if pipes.stdout.bytes.len() > max_output => End::Flooded,
        (None, peak) if peak > limits.memory && proc::is_own_peak(peak) => End::OverMemory(peak),
        _ => End::Exited(status),
    };
    Ok(Finished { end, stdout: pipes.stdout.bytes, stderr: pipes.stderr.bytes })
}

/// Returns once the process has exited, or with the reason to cut it off.
fn supervise(
    tree: &ProcessTree,
    pipes: &mut Pipes,
    limits: Limits,
    max_output: usize,
    monitor: &Monitor,
) -> io::Result<Option<End>> {
    let started = Instant::now();
    let mut clock = Clock { started, last_look: started, asleep: Duration::ZERO };
    let exit_signal = tree.exit_signal();
    // With nothing to signal the exit, only frequent looks notice it soon.
    let longest_wait = if exit_signal.is_some() { TICK } else { TICK / 10 };
    loop {
        pipes.wait(exit_signal.as_ref(), longest_wait)?;
        if tree.has_exited()? {
            return Ok(None);
        }
        pipes.receive();
        if pipes.stdout.bytes.len() > max_output {
            return Ok(Some(End::Flooded));
        }
        if clock.last_look.elapsed() >= TICK {
            let end = if monitor.is_cut_off() {
                Some(End::Stopped)
            } else {
                breach(tree, &mut clock, limits)
            };
            if end.is_some() {
                return Ok(end);
            }
        }
    }
}

/// A program's time is its processor time plus the time in which all of it slept. Waiting for a
/// core or a disk is the machine's fault. Sleep is sampled, which also holds for processes that are
/// gone by the time that the limit is near.
struct Clock {
    started: Instant,
    last_look: Instant,
    asleep: Duration,
}

/// The limit on processes or on memory that some members are over, if any.
pub(super) fn excess(members: &[Pid], memory: u64) -> Option<End> {
    if members.len() > process_tree::MAX_PROCESSES {
        return Some(End::Swarmed);
    }
    proc::memory_over(members, memory).map(End::OverMemory)
}

fn breach(tree: &ProcessTree, clock: &mut Clock, limits: Limits) -> Option<End> {
    let members = tree.members();
    if let Some(end) = excess(&members, limits.memory) {
        return Some(end);
    }
    let since_last_look = std::mem::replace(&mut clock.last_look, Instant::now()).elapsed();
    if !proc::is_busy(&members) {
        clock.asleep += since_last_look;
    }
    // Threads that run side by side may use the processor for longer than the run has lasted.
    let elapsed = clock.started.elapsed();
    if elapsed > limits.time && clock.asleep + proc::processor_time(&members) > limits.time {
        return Some(End::OverTime);
    }
    (elapsed > wall_time(limits)).then_some(End::OverWallTime)
}

/// On a disk, making the file would take a tenth of a quick program's run.
fn unnamed_file() -> io::Result<File> {
    #[cfg(target_os = "linux")]
    return Ok(rustix::fs::memfd_create("input", rustix::fs::MemfdFlags::CLOEXEC)?.into());
    #[cfg(not(target_os = "linux"))]
    tempfile::tempfile()
}

fn nonblocking(pipe: Option<impl Into<OwnedFd>>) -> io::Result<Option<File>> {
    let file = pipe.map(|pipe| File::from(pipe.into()));
    file.iter().try_for_each(|file| rustix::io::ioctl_fionbio(file, true))?;
    Ok(file)
}

fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

/// A pipe is `None` once it is closed.
struct Pipes {
    stdout: Capture,
    stderr: Capture,
}

impl Pipes {
    /// Whether anything arrived.
    fn receive(&mut self) -> bool {
        let arrived = self.stdout.read_some() | self.stderr.read_some();
        let stderr = &mut self.stderr.bytes;
        if stderr.len() > 4 * STDERR_KEPT {
            stderr.drain(STDERR_KEPT..stderr.len() - STDERR_KEPT);
        }
        arrived
    }

    fn wait(&self, exit_signal: Option<&OwnedFd>, longest: Duration) -> io::Result<()> {
        let readable =
            [&self.stdout.pipe, &self.stderr.pipe].into_iter().flatten().map(File::as_fd);
        let readable = readable.chain(exit_signal.map(OwnedFd::as_fd));
        let mut watched: Vec<PollFd> =
            readable.map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN)).collect();
        match poll(&mut watched, Timespec::try_from(longest).ok().as_ref()) {
            Ok(_) | Err(rustix::io::Errno::INTR) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }
}

struct Capture {
    pipe: Option<File>,
    bytes: Vec<u8>,
}

impl Capture {
    /// Reads once, so that a flood cannot keep the supervisor from its checks.
    fn read_some(&mut self) -> bool {
        let Some(pipe) = &mut self.pipe else { return false };
        let mut buffer = [0; 16 << 10];
        match pipe.read(&mut buffer) {
            Ok(count @ 1..) => {
                self.bytes.extend_from_slice(&buffer[..count]);
                return true;
            }
            Err(error) if is_transient(&error) => {}
            Ok(0) | Err(_) => self.pipe = None,
        }
        false
    }
}
