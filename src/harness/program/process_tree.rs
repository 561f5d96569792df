//! A process with all its descendants: measures them, and makes sure that none outlives its run.
//!
//! Each run is a process group, which one signal kills. A descendant can leave its group, so on
//! Linux the harness also adopts every orphan, and kills those. The measurements come from `/proc`
//! and read as zero where there is none.

use std::fs;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::sync::{Mutex, OnceLock, PoisonError, RwLock};
use std::time::Duration;

use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, WaitOptions};

use crate::harness::parallel::lock;

pub(super) const MAX_PROCESSES: usize = 200;

/// The leaders of the runs under way.
static RUNNING: Mutex<Vec<Pid>> = Mutex::new(Vec::new());
/// Shared while a run starts and is not yet in `RUNNING`; exclusive while orphans are killed.
static STARTING: RwLock<()> = RwLock::new(());
/// Children that were there before any run, such as a shell's `>(tee log)`.
static INHERITED: OnceLock<Vec<Pid>> = OnceLock::new();

/// Prepares this process to be a parent. Without either setting, runs are merely less tidy.
pub(super) fn prepare_to_supervise() {
    INHERITED.get_or_init(main_thread_children);
    #[cfg(target_os = "linux")]
    let _ = process::set_child_subreaper(Some(process::getpid()));
    // Shrinking a crash would otherwise leave hundreds of core files.
    let _ = process::setrlimit(
        Resource::Core,
        Rlimit { current: Some(0), ..process::getrlimit(Resource::Core) },
    );
}

pub(super) struct ProcessTree {
    leader: Pid,
    ended: bool,
}

impl ProcessTree {
    pub(super) fn start(command: &mut Command) -> io::Result<(Self, Child)> {
        let _starting = STARTING.read().unwrap_or_else(PoisonError::into_inner);
        let child = command.process_group(0).spawn()?;
        let leader = Pid::from_child(&child);
        lock(&RUNNING).push(leader);
        Ok((Self { leader, ended: false }, child))
    }

    /// A descriptor that becomes readable when the leader exits, where the system has one.
    pub(super) fn exit_signal(&self) -> Option<OwnedFd> {
        #[cfg(target_os = "linux")]
        return process::pidfd_open(self.leader, process::PidfdFlags::empty()).ok();
        #[cfg(not(target_os = "linux"))]
        None
    }

    /// Leaves the leader unreaped, so that its number still names this group and no other.
    pub(super) fn has_exited(&self) -> io::Result<bool> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(process::waitid(WaitId::Pid(self.leader), options)?.is_some())
    }

    /// The members, up to one more than [`MAX_PROCESSES`].
    pub(super) fn members(&self) -> Vec<Pid> {
        let mut members = vec![self.leader];
        members.extend(orphans(Some(self.leader)).into_iter().filter(|&pid| pid != self.leader));
        let mut next = 0;
        while next < members.len() && members.len() <= MAX_PROCESSES {
            members.extend(of_each_thread(members[next], "children").flat_map(|list| pids(&list)));
            next += 1;
        }
        members
    }

    /// Kills every member. Returns the leader's status and its peak memory in bytes.
    pub(super) fn end(&mut self) -> io::Result<(ExitStatus, u64)> {
        self.ended = true;
        kill_with_group(self.leader);
        let reaped = reap(self.leader);
        lock(&RUNNING).retain(|&leader| leader != self.leader);
        if !orphans(None).is_empty() {
            let _exclusive = STARTING.write().unwrap_or_else(PoisonError::into_inner);
            // Each death hands this process the next generation.
            while let generation @ [_, ..] = &orphans(None)[..] {
                generation.iter().for_each(|&pid| kill_with_group(pid));
                for &pid in generation {
                    let _ = process::waitpid(Some(pid), WaitOptions::empty());
                }
            }
        }
        reaped
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        if !self.ended {
            let _ = self.end();
        }
    }
}

/// Either signal may find nothing left to kill.
fn kill_with_group(pid: Pid) {
    let _ = process::kill_process_group(pid, Signal::KILL);
    let _ = process::kill_process(pid, Signal::KILL);
}

#[expect(
    unsafe_code,
    reason = "only wait4 gives one child's peak memory, and neither std nor rustix wraps it"
)]
fn reap(pid: Pid) -> io::Result<(ExitStatus, u64)> {
    const MAXRSS_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };
    loop {
        let mut status = 0;
        // SAFETY: `rusage` is plain integers, for which zero is valid, and both pointers are to
        // locals that outlive the call.
        let (result, usage) = unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            (libc::wait4(pid.as_raw_pid(), &raw mut status, 0, &raw mut usage), usage)
        };
        match io::Error::last_os_error() {
            _ if result != -1 => {
                return Ok((ExitStatus::from_raw(status), usage.ru_maxrss as u64 * MAXRSS_UNIT));
            }
            error if error.kind() == io::ErrorKind::Interrupted => {}
            error => return Err(error),
        }
    }
}

/// Linux hands orphans to the main thread.
fn main_thread_children() -> Vec<Pid> {
    pids(
        &fs::read_to_string(format!("/proc/self/task/{}/children", std::process::id()))
            .unwrap_or_default(),
    )
}

/// The adopted processes that belong to no run under way, or to the one that `leader` leads.
fn orphans(leader: Option<Pid>) -> Vec<Pid> {
    let mut children = main_thread_children();
    let running = lock(&RUNNING);
    children.retain(|&pid| {
        let group = process::getpgid(Some(pid)).ok();
        let in_other_run = running
            .iter()
            .any(|&other| Some(other) != leader && (other == pid || Some(other) == group));
        !in_other_run && !INHERITED.get().is_some_and(|inherited| inherited.contains(&pid))
    });
    children
}

fn pids(list: &str) -> Vec<Pid> {
    list.split_whitespace().filter_map(|pid| Pid::from_raw(pid.parse().ok()?)).collect()
}

fn of_each_thread(pid: Pid, file: &'static str) -> impl Iterator<Item = String> {
    let threads =
        fs::read_dir(format!("/proc/{}/task", pid.as_raw_pid())).into_iter().flatten().flatten();
    threads.filter_map(move |thread| fs::read_to_string(thread.path().join(file)).ok())
}

/// A `Name: 123 kB` line of one of a process's files, in bytes.
fn bytes_in(pid: Pid, file: &str, name: &str) -> Option<u64> {
    let text = fs::read_to_string(format!("/proc/{}/{file}", pid.as_raw_pid())).ok()?;
    let line = text.lines().find_map(|line| line.strip_prefix(name))?;
    Some(line.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
}

/// The members' resident memory, if it is over `limit`.
pub(super) fn memory_over(members: &[Pid], limit: u64) -> Option<u64> {
    let over = |file: &str, name: &str| {
        Some(members.iter().filter_map(|&pid| bytes_in(pid, file, name)).sum())
            .filter(|&used| used > limit)
    };
    let resident = over("status", "VmRSS:")?;
    // Forks share pages. The figure that counts them once is slow to read, so it comes second.
    if members.len() == 1 { Some(resident) } else { over("smaps_rollup", "Pss:") }
}

/// Whether a child's peak is its own. On Linux it starts out as the parent's.
pub(super) fn is_own_peak(peak: u64) -> bool {
    // The kernel's counters are approximate.
    const SLACK: u64 = 1 << 20;
    bytes_in(process::getpid(), "status", "VmHWM:").is_none_or(|parents| peak > parents + SLACK)
}

/// The time that all threads have run, and the longest that any has waited for a core.
pub(super) fn scheduling(members: &[Pid]) -> (Duration, Duration) {
    let (mut running, mut waiting) = (Duration::ZERO, Duration::ZERO);
    for stats in members.iter().flat_map(|&pid| of_each_thread(pid, "schedstat")) {
        let mut times = stats
            .split_whitespace()
            .filter_map(|field| field.parse().ok())
            .map(Duration::from_nanos);
        running += times.next().unwrap_or_default();
        waiting = waiting.max(times.next().unwrap_or_default());
    }
    (running, waiting)
}
