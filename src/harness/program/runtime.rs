//! Allowances for slow and large runtimes, of the kind that judges give.

use std::ffi::OsString;
use std::time::Duration;

use super::Limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Runtime {
    Native,
    Sanitized,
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

    pub(super) fn allowing_for(self, judge: Limits) -> Limits {
        let (time_factor, extra_seconds, memory_factor, extra_mib) = match self {
            Self::Native => (1, 0, 1, 0),
            Self::Sanitized => (3, 1, 3, 512),
            Self::Java => (2, 1, 2, 256),
            Self::Node => (3, 2, 2, 128),
            Self::Python => (3, 2, 2, 32),
        };
        Limits {
            time: judge.time * time_factor + Duration::from_secs(extra_seconds),
            memory: judge.memory * memory_factor + (extra_mib << 20),
        }
    }
}
