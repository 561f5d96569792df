//! `list`: the built-in judges, or one judge's file.

use std::process::ExitCode;

use anyhow::Result;
use serde_json::json;

use crate::cli::problem::{NamedJudge, ProblemName};
use crate::cli::{args, print};
use crate::judge::layout::Field;
use crate::judge::{Judge, Limits};
use crate::report::escape;
use crate::rules::Interval;

pub(super) fn run(args: &args::List) -> Result<ExitCode> {
    let one = args.problem.as_ref().map(ProblemName::load).transpose()?;
    let text = match one {
        Some(one) if args.format.json => object(&one.judge),
        Some(one) => escape(&one.judge.about.text.replace("\r\n", "\n")),
        None if args.format.json => {
            NamedJudge::built_in().iter().map(|named| object(&named.judge)).collect()
        }
        None => table(),
    };
    print(&text).map(|()| ExitCode::SUCCESS)
}

fn object(judge: &Judge) -> String {
    let object = json!({
        "problem": judge.name,
        "rules": judge.rules().name,
        "judge": judge.about.source,
        "bounds": bounds(judge),
        "time_limit_seconds": judge.about.limits.time.as_secs_f64(),
        "memory_limit_bytes": judge.about.limits.memory,
    });
    format!("{object}\n")
}

fn table() -> String {
    let row = |[name, rules, source, limits, bounds]: [&str; 5]| {
        format!("{name:15}{rules:10}{source:32}{limits:15}{bounds}\n")
    };
    let rows = NamedJudge::built_in().into_iter().map(|NamedJudge { judge, .. }| {
        let Limits { time, memory } = judge.about.limits;
        let limits = format!("{} s, {} MiB", time.as_secs_f64(), memory >> 20);
        row([&judge.name, judge.rules().name, &judge.about.source, &limits, &bounds(&judge)])
    });
    row(["NAME", "RULES", "JUDGE", "LIMITS", "BOUNDS"]) + &rows.collect::<String>()
}

/// A judge's constraints in a few words.
pub(super) fn bounds(Judge { constraints, layout, .. }: &Judge) -> String {
    let range = |Interval { min, max }: Interval| format!("{min} to {max}");
    let field = |field: &Field| match field {
        Field::Side => format!("side {}", range(constraints.rows)),
        Field::Rows => format!("{} rows", range(constraints.rows)),
        Field::Cols => format!("{} columns", range(constraints.cols)),
        Field::K => format!("K {}", range(constraints.k)),
        Field::Walls => format!("{} walls", range(constraints.walls)),
    };
    let boards = (layout.max_boards > 1).then(|| format!("1 to {} boards", layout.max_boards));
    let others = [
        constraints.goal_digit.map(|digit| format!("target {digit}")),
        constraints.promise.map(|promise| format!("at most {promise} paths")),
        constraints.modulus.map(|modulus| format!("modulo {modulus}")),
    ];
    boards
        .into_iter()
        .chain(layout.header.iter().map(field))
        .chain(others.into_iter().flatten())
        .collect::<Vec<_>>()
        .join(", ")
}
