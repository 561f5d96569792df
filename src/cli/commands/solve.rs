//! `solve`: answer one input.

use std::process::ExitCode;

use anyhow::{Result, anyhow};
use serde_json::json;

use crate::cli::input::InputFile;
use crate::cli::{args, print, progress};
use crate::execute::Monitor;
use crate::rules::{Algorithm, ExactCounter, MemoryLimitError};
use crate::search::any_rules::{Counter, engine};

pub(super) fn run(args: &args::Solve) -> Result<ExitCode> {
    let judge = args.input.problem.load()?.judge;
    let InputFile { name, bytes } =
        InputFile::read(args.input.file.as_deref(), judge.max_input_bytes)?;
    let monitor = Monitor::default();
    let counter = match args.solver {
        _ if args.exact => Counter::Exact(
            args.memory.into_iter().fold(ExactCounter::new(), ExactCounter::memory_limit),
            &monitor,
        ),
        args::Algorithm::Optimized => Counter::By(Algorithm::Optimized),
        args::Algorithm::Reference => Counter::By(Algorithm::Reference),
    };
    let answer =
        progress::during("counting", &monitor, || engine(&judge).solve(&judge, &bytes, counter))
            .map_err(|error| {
                let remedy = match error.downcast_ref::<MemoryLimitError>() {
                    Some(refusal) if refusal.is_over_limit() => "; --memory raises it",
                    Some(_) => "; free some memory, or raise `ulimit -v`",
                    None => "",
                };
                anyhow!("{name}: {error}{remedy}")
            })?;
    let line = if args.input.format.json {
        json!({"problem": judge.name, "answer": answer}).to_string()
    } else {
        answer
    };
    print(&(line + "\n")).map(|()| ExitCode::SUCCESS)
}
