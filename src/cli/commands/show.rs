//! `show`: draw one input.

use std::process::ExitCode;

use anyhow::{Context, Result};
use serde_json::json;

use crate::cli::input::InputFile;
use crate::cli::{args, print};
use crate::finding::picture::LONGEST_DRAWN;
use crate::report::drawing;
use crate::search::any_rules::{Pair, engine};

/// The names that libFuzzer gives its artifacts.
const ARTIFACT_PREFIXES: [&str; 5] = ["crash-", "timeout-", "oom-", "leak-", "slow-unit-"];

pub(super) fn run(args::Show { input: args, artifact }: &args::Show) -> Result<ExitCode> {
    let judge = args.problem.load()?.judge;
    let input = InputFile::read(args.file.as_deref(), judge.max_input_bytes)?;
    let name = args.file.as_ref().and_then(|file| file.file_name()?.to_str()).unwrap_or_default();
    let is_artifact = *artifact
        || (!name.contains('.') && ARTIFACT_PREFIXES.iter().any(|prefix| name.starts_with(prefix)));
    let (Pair { input, answer }, pictures) =
        engine(&judge).show(&judge, input.bytes, is_artifact).context(input.name)?;
    let mut text = drawing::draw(&pictures, LONGEST_DRAWN, !args.format.json);
    if args.format.json {
        text = format!(
            "{}\n",
            json!({"problem": judge.name, "input": input, "answer": answer, "drawing": text})
        );
    }
    print(&text).map(|()| ExitCode::SUCCESS)
}
