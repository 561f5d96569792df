//! `generate`: write the cases that a search would try.

use std::ops::ControlFlow;
use std::process::ExitCode;

use anyhow::{Context, Result};
use serde_json::json;

use super::{bounds_up_to, checked_answer, random_seed};
use crate::cli::signals::{Signal, interruptible};
use crate::cli::{args, print, progress};
use crate::engine::parallel::in_order;
use crate::engine::plan::Plan;
use crate::engine::save::save;
use crate::engine::{escape, search};
use crate::judge::{Case, Judge};
use crate::rules::Board;

pub(super) fn run<B: Board>(judge: &'static Judge<B>, args: &args::Generate) -> Result<ExitCode> {
    let (seed, monitor) = (args.seed.unwrap_or_else(random_seed), interruptible()?);
    let plan = Plan::new(judge, bounds_up_to(judge, args.max_size)?, seed, Vec::new());
    let width = args.cases.to_string().len().max(4);
    let write = |(number, case): (u64, Case<B>)| -> Result<()> {
        let answer = checked_answer(&case)?;
        let saved =
            save(&args.out, &format!("{}-{seed}-{number:0width$}", judge.name), &case, &answer);
        saved.map(drop).with_context(|| format!("cannot write to {}", args.out.display()))
    };
    let (mut written, mut outcome) = (0, Ok(()));
    let cases = (1..).zip(search::cases(&plan, args.cases)).take_while(|_| !monitor.is_stopped());
    progress::during(judge.name, &monitor, || {
        in_order(args.jobs.count(), cases, write, |result| {
            outcome = result;
            written += 1;
            monitor.advance(written, written as f64 / args.cases as f64);
            if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
    });
    outcome?;
    let signal = Signal::received().filter(|_| written < args.cases);
    let line = if args.format.json {
        let (out, interrupted) = (args.out.to_string_lossy(), signal.is_some());
        json!({"problem": judge.name, "seed": seed, "cases": written, "out": out, "interrupted": interrupted, "signal": signal.map(Signal::name)}).to_string()
    } else {
        let stopped = signal.map(|signal| format!("interrupted by {} after it ", signal.name()));
        escape(&format!(
            "{}: {}wrote {written} cases to {}, seed {seed}",
            judge.name,
            stopped.unwrap_or_default(),
            args.out.display()
        ))
    };
    print(&(line + "\n")).map(|()| ExitCode::from(signal.map_or(0, Signal::exit_status)))
}
