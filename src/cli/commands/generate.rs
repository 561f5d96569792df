//! `generate`: write the cases that `check` gives a program with the same seed.

use std::process::ExitCode;

use anyhow::{Context, Result};
use serde_json::json;

use super::{checked_max_size, random_seed};
use crate::board::Answer;
use crate::cli::signals::Signal;
use crate::cli::tester::Tester;
use crate::cli::{args, print, progress, reference, warn};
use crate::corpus::save;
use crate::execute::in_process::Optimized;
use crate::judge::Case;
use crate::report::escape;
use crate::search::Run;

pub(super) fn run(args: &args::Generate) -> Result<ExitCode> {
    let (problem, seed) = (args.problem.load()?, args.seed.unwrap_or_else(random_seed));
    let (judge, running) =
        (&problem.judge, args::Running { jobs: args.jobs, ..Default::default() });
    let max_size = checked_max_size(judge, args.max_size)?;
    args.reference.ensure_answers(judge)?;
    let tester = Tester::new(&problem, &args.reference, &running, None)?;
    let (run, oracle) = (Run { max_size, ..tester.run.clone() }, tester.oracle(false));
    let width = args.cases.to_string().len().max(4);
    let write = |number: u64, case: &Case, answer: &Answer| {
        let name = format!("{}-{seed}-{number:0width$}", judge.name);
        save(&args.out, &name, &case.text(), &answer.to_string())
            .map(drop)
            .with_context(|| format!("cannot write to {}", args.out.display()))
    };
    let mut report = progress::during(&judge.name, &run.monitor, || {
        run.generate(&run.harness(&Optimized, &*oracle), seed, args.cases, write)
    })?;
    tester.check_reference(&mut report)?;
    report.findings.first().map_or(Ok(()), |our_own| Err(reference::failure(our_own)))?;
    report.notes.iter().for_each(|note| warn(note));
    let written = report.tally.decided();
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
