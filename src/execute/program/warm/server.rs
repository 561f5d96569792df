//! One warm server, under the same watch as any program.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::process::{ChildStdin, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use crate::execute::Monitor;
use crate::execute::program::process::TICK;
use crate::execute::program::process_tree::ProcessTree;
use crate::execute::program::{proc, process};
use crate::judge::Limits;

/// Room for a JVM on a busy machine.
const LONGEST_START: Duration = Duration::from_secs(10);
/// A run that takes longer gains nothing from a warm start, unless it is the one that warms up.
const LONGEST_RUN: Duration = Duration::from_millis(250);

/// The server broke down or passed a limit. Dropping it kills all that it started.
pub(super) struct Lost;

impl From<io::Error> for Lost {
    fn from(_: io::Error) -> Self {
        Self
    }
}

pub(super) struct Server {
    tree: ProcessTree,
    requests: ChildStdin,
    replies: ChildStdout,
    input: File,
    limits: Limits,
    pub(super) runs: u64,
}

impl Server {
    pub(super) fn start(
        command: &[OsString],
        folder: &Path,
        limits: Limits,
        monitor: &Monitor,
    ) -> Result<Self, Lost> {
        // Beside the working folder, where the solution does not come across it.
        let input_path = folder.with_extension("input");
        let input = File::create(&input_path)?;
        let mut server = Command::new(&command[0]);
        server
            .args(&command[1..])
            .arg(input_path)
            .arg(limits.memory.to_string())
            .current_dir(folder);
        let (tree, child) = ProcessTree::start(
            server.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()),
        )?;
        let (requests, replies) = child.stdin.zip(child.stdout).ok_or(Lost)?;
        let mut server = Self { tree, requests, replies, input, limits, runs: 0 };
        server.reply(LONGEST_START, monitor).map(|_| server)
    }

    /// The output of a run, or `None` if it did not end well.
    pub(super) fn run(&mut self, input: &str, monitor: &Monitor) -> Result<Option<Vec<u8>>, Lost> {
        self.input.write_all_at(input.as_bytes(), 0)?;
        self.input.set_len(input.len() as u64)?;
        self.requests.write_all(b"\n")?;
        let time =
            if self.runs == 0 { self.limits.time } else { self.limits.time.min(LONGEST_RUN) };
        self.runs += 1;
        let output = self.reply(time, monitor)?;
        match self.tree.members()[..] {
            [alone] if proc::peak_memory(alone) < self.limits.memory => Ok(output),
            _ => Err(Lost),
        }
    }

    fn reply(&mut self, time: Duration, monitor: &Monitor) -> Result<Option<Vec<u8>>, Lost> {
        let (started, mut received) = (Instant::now(), Vec::new());
        while started.elapsed() < time && !monitor.is_cut_off() {
            let mut readable = [PollFd::new(&self.replies, PollFlags::IN)];
            if poll(&mut readable, Timespec::try_from(TICK).ok().as_ref()) != Ok(1) {
                if process::excess(&self.tree.members(), self.limits.memory).is_some() {
                    break;
                }
                continue;
            }
            let mut buffer = [0; 4 << 10];
            match self.replies.read(&mut buffer)? {
                0 => break,
                count => received.extend_from_slice(&buffer[..count]),
            }
            let Some(end) = received.iter().position(|&byte| byte == b'\n') else { continue };
            match (&received[..end], &received[end + 1..]) {
                (b"-", []) => return Ok(None),
                (length, output) if length == output.len().to_string().as_bytes() => {
                    return Ok(Some(output.to_vec()));
                }
                _ => {}
            }
        }
        Err(Lost)
    }
}
