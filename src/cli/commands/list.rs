//! `list`: the problems and their judges.

use std::process::ExitCode;

use anyhow::Result;
use serde_json::json;

use crate::cli::judges::{self, with_judge};
use crate::cli::{args, print};

pub(super) fn run(format: &args::Format) -> Result<ExitCode> {
    let row = |[name, rules, source, limits, bounds]: [&str; 5]| {
        format!("{name:11}{rules:10}{source:32}{limits:15}{bounds}\n")
    };
    let mut text = if format.json {
        String::new()
    } else {
        row(["NAME", "RULES", "JUDGE", "LIMITS", "BOUNDS"])
    };
    for problem in judges::ALL {
        let (name, about) = with_judge!(problem, |judge| (judge.name, &judge.about));
        let seconds = about.time_limit.as_secs_f64();
        text += &if format.json {
            let object = json!({
                "problem": name,
                "rules": about.rules,
                "judge": about.source,
                "bounds": about.bounds,
                "time_limit_seconds": seconds,
                "memory_limit_bytes": about.memory_limit,
            });
            format!("{object}\n")
        } else {
            row([
                name,
                about.rules,
                about.source,
                &format!("{seconds} s, {} MiB", about.memory_limit >> 20),
                about.bounds,
            ])
        };
    }
    print(&text).map(|()| ExitCode::SUCCESS)
}
