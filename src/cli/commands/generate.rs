//! `generate`: write the cases that a search would try.

use std::process::ExitCode;

use anyhow::{Context, Result};
use serde_json::json;

use super::{checked_max_size, random_seed};
use crate::cli::signals::Signal;
use crate::cli::solver::new_run;
use crate::cli::{args, print, progress, reference, warn};
use crate::corpus::save;
use crate::report::escape;
use crate::search::any_rules::{Pair, engine};
use crate::search::run::Run;

pub(super) fn run(args: &args::Generate) -> Result<ExitCode> {
    let (judge, seed) = (args.problem.load()?.judge, args.seed.unwrap_or_else(random_seed));
    let run =
        Run { max_size: checked_max_size(&judge, args.max_size)?, ..new_run(&judge, &args.jobs)? };
    let width = args.cases.to_string().len().max(4);
    let write = |number: u64, Pair { input, answer }: Pair| {
        let saved =
            save(&args.out, &format!("{}-{seed}-{number:0width$}", judge.name), &input, &answer);
        saved.map(drop).with_context(|| format!("cannot write to {}", args.out.display()))
    };
    args.reference.ensure_answers(&judge)?;
    let reference = args.reference.build(&run, None)?;
    let tally = progress::during(&judge.name, &run.monitor, || {
        engine(&judge).generate(
            &run,
            reference.as_ref().map(|built| &built.solver),
            seed,
            args.cases,
            &write,
        )
    });
    reference.iter().try_for_each(|built| built.program.check_health())?;
    let tally = tally.map_err(reference::reworded)?;
    reference::ensure_decided(&tally)?;
    tally.notes().iter().for_each(|note| warn(note));
    let written = tally.decided();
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
