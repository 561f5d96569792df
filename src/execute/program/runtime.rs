//! The extra time and memory that slow runtimes get, and the flags that tell them their limits.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use crate::judge::{Judge, Limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Runtime {
    Native,
    Sanitized,
    /// Built with overflow checks.
    CheckedRust,
    Java,
    Node,
    Python,
}

impl Runtime {
    /// Looks at every word, so that `env` or `sh -c` in front makes no difference.
    pub(super) fn of_command(command: &[OsString]) -> Self {
        let line = command.join(" ".as_ref());
        let by_name = |word: &str| {
            let name = word.rsplit('/').next().unwrap_or(word);
            match name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.') {
                "java" | "kotlin" | "scala" => Some(Self::Java),
                "node" | "nodejs" | "deno" | "bun" => Some(Self::Node),
                "python" | "pypy" | "ruby" | "perl" | "php" => Some(Self::Python),
                _ if name.ends_with(".py") => Some(Self::Python),
                _ if name.ends_with(".js") => Some(Self::Node),
                _ => None,
            }
        };
        line.to_string_lossy().split_whitespace().find_map(by_name).unwrap_or(Self::Native)
    }

    pub(super) fn limits_on(self, judge: &Judge) -> Limits {
        if let (Self::Java | Self::Node | Self::Python, Some(limits)) =
            (self, judge.slow_runtime_limits)
        {
            return limits;
        }
        let (time_factor, extra_seconds, memory_factor, extra_mib) = match self {
            Self::Native | Self::CheckedRust => (1, 0, 1, 0),
            Self::Sanitized => (3, 1, 3, 512),
            Self::Java => (2, 1, 2, 256),
            Self::Node => (3, 2, 2, 128),
            Self::Python => (3, 2, 2, 32),
        };
        Limits {
            time: judge.limits.time * time_factor + Duration::from_secs(extra_seconds),
            memory: judge.limits.memory * memory_factor + (extra_mib << 20),
        }
    }
}

/// Left alone, the JVM and Node size their heaps by the machine, so garbage alone would pass the
/// limit, and they keep to small stacks of their own. The user's own flags come later, and so win.
pub(super) fn pass_memory_limit(command: &mut Vec<OsString>, limit: u64) {
    /// What the JVM needs beside its heap.
    const JVM_MIB: u64 = 48;
    /// The JVM refuses a larger stack.
    const LARGEST_STACK_MIB: u64 = 1024;
    let mib = limit >> 20;
    let stack_mib = mib.clamp(2, LARGEST_STACK_MIB);
    let flags_for = |word: &OsString| match Path::new(word).file_name()?.to_str()? {
        "java" => Some([
            format!("-Xmx{}m", (mib / 2).min(mib.saturating_sub(JVM_MIB)).max(8)),
            format!("-Xss{stack_mib}m"),
        ]),
        // Node keeps three such spaces, and must notice an overflow before the system does.
        "node" | "nodejs" => Some([
            format!("--max-semi-space-size={}", (mib / 64).clamp(1, 16)),
            format!("--stack-size={}", (stack_mib << 10) / 2),
        ]),
        _ => None,
    };
    let candidates = if command[0] == "env" { command.len() } else { 1 };
    if let Some((index, flags)) =
        (0..candidates).find_map(|index| Some((index, flags_for(&command[index])?)))
    {
        command.splice(index + 1..index + 1, flags.map(OsString::from));
    }
}
