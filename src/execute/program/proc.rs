//! Measures processes through `/proc`. On a system without it, every measure is zero.

use std::fs;
use std::time::Duration;

use rustix::process::{self, Pid};

fn read(pid: Pid, file: &str) -> Option<String> {
    let bytes = fs::read(format!("/proc/{}/{file}", pid.as_raw_pid())).ok()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

fn of_each_thread(pid: Pid, file: &'static str) -> impl Iterator<Item = String> {
    let threads =
        fs::read_dir(format!("/proc/{}/task", pid.as_raw_pid())).into_iter().flatten().flatten();
    threads.filter_map(move |thread| {
        read(pid, &format!("task/{}/{file}", thread.file_name().display()))
    })
}

fn pids(list: &str) -> Vec<Pid> {
    list.split_whitespace().filter_map(|pid| Pid::from_raw(pid.parse().ok()?)).collect()
}

pub(super) fn children(pid: Pid) -> impl Iterator<Item = Pid> {
    of_each_thread(pid, "children").flat_map(|list| pids(&list))
}

pub(super) fn main_thread_children() -> Vec<Pid> {
    pids(
        &read(process::getpid(), &format!("task/{}/children", std::process::id()))
            .unwrap_or_default(),
    )
}

/// A variable of the environment that a process started with.
pub(super) fn variable(pid: Pid, name: &str) -> Option<String> {
    read(pid, "environ")?
        .split('\0')
        .find_map(|entry| Some(entry.strip_prefix(name)?.strip_prefix('=')?.to_owned()))
}

/// A `Name: 123 kB` line of one of a process's files, in bytes.
fn bytes_in(pid: Pid, file: &str, name: &str) -> Option<u64> {
    let text = read(pid, file)?;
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

pub(super) fn peak_memory(pid: Pid) -> u64 {
    bytes_in(pid, "status", "VmHWM:").unwrap_or_default()
}

/// Whether a child really used its peak memory. On Linux the figure starts at the parent's peak.
pub(super) fn is_own_peak(peak: u64) -> bool {
    // The kernel's counters are approximate.
    const SLACK: u64 = 1 << 20;
    bytes_in(process::getpid(), "status", "VmHWM:").is_none_or(|parents| peak > parents + SLACK)
}

/// The fields of a `stat` file from the state on. The name before it may hold spaces.
fn stat_fields(stat: &str) -> impl Iterator<Item = &str> {
    stat.rsplit(')').take(1).flat_map(str::split_whitespace)
}

/// The processor time of the members, and of the children that they have waited for.
pub(super) fn processor_time(members: &[Pid]) -> Duration {
    /// Where `utime`, `stime`, `cutime` and `cstime` start.
    const FIRST_TIME: usize = 11;
    let ticks = |stat: String| {
        stat_fields(&stat).skip(FIRST_TIME).take(4).flat_map(str::parse::<u32>).sum::<u32>()
    };
    let ticks: u32 = members.iter().filter_map(|&pid| read(pid, "stat")).map(ticks).sum();
    Duration::from_secs(ticks.into()) / rustix::param::clock_ticks_per_second() as u32
}

/// Whether any thread is running, or is waiting for a core or a disk.
pub(super) fn is_busy(members: &[Pid]) -> bool {
    let mut threads = members.iter().flat_map(|&pid| of_each_thread(pid, "stat"));
    threads.any(|stat| matches!(stat_fields(&stat).next(), Some("R" | "D")))
}
