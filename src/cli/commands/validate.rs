//! `validate`: say whether inputs are valid.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Result;
use serde_json::json;

use crate::cli::input::InputFile;
use crate::cli::{USAGE_OR_INPUT_ERROR, args, print, warn};
use crate::judge::Judge;
use crate::report::escape;

/// The exit statuses of a Kattis input validator.
const KATTIS_VALID: u8 = 42;
const KATTIS_INVALID: u8 = 43;

pub(super) fn run(args: &args::Validate) -> Result<ExitCode> {
    let (judge, standard_input) = (args.problem.load()?.judge, [PathBuf::from("-")]);
    let files = if args.files.is_empty() { &standard_input[..] } else { &args.files };
    let (mut are_valid, mut are_readable) = (true, true);
    for file in files {
        match InputFile::read(Some(file), judge.max_input_bytes) {
            Ok(input) => are_valid &= validate(&judge, &input, args)?,
            Err(error) => {
                warn(&format!("error: {error:#}"));
                are_readable = false;
            }
        }
    }
    Ok(ExitCode::from(match (are_readable, are_valid, args.kattis) {
        (true, true, true) => KATTIS_VALID,
        (true, false, true) => KATTIS_INVALID,
        (true, true, false) => 0,
        _ => USAGE_OR_INPUT_ERROR,
    }))
}

fn validate(
    judge: &Arc<Judge>,
    InputFile { name, bytes }: &InputFile,
    args: &args::Validate,
) -> Result<bool> {
    let error =
        if args.strict || args.kattis { judge.parse_strictly(bytes) } else { judge.parse(bytes) }
            .err();
    if let Some(error) = &error {
        warn(&format!("error: {name}: {error}"));
    }
    let is_valid = error.is_none();
    if args.format.json {
        let error = error.map(|error| json!({"line": error.line(), "column": error.column(), "message": error.to_string()}));
        print(&format!(
            "{}\n",
            json!({"problem": judge.name, "valid": is_valid, "error": error, "file": name})
        ))?;
    } else if args.files.len() > 1 {
        print(&escape(&format!("{name}: {}\n", if is_valid { "valid" } else { "invalid" })))?;
    } else if is_valid {
        print("valid\n")?;
    }
    Ok(is_valid)
}
