//! `validate`: say whether inputs are valid.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Result;
use serde_json::json;

use crate::cli::input::InputFile;
use crate::cli::{USAGE_OR_INPUT_ERROR, args, warn};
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

/// Prints whether an input is valid, and returns that.
fn validate(judge: &Arc<Judge>, input: &InputFile, args: &args::Validate) -> Result<bool> {
    let InputFile { name, bytes } = input;
    let is_strict = args.strict || args.kattis;
    let error = if is_strict { judge.parse_strictly(bytes) } else { judge.parse(bytes) }.err();
    let is_valid = error.is_none();
    let error = error.map(|error| {
        warn(&format!("error: {name}: {error}"));
        json!({"line": error.line(), "column": error.column(), "message": error.to_string()})
    });
    let text = match (args.files.len(), is_valid) {
        (2.., _) => &format!("{name}: {}\n", if is_valid { "valid" } else { "invalid" }),
        (_, true) => "valid\n",
        (_, false) => "",
    };
    let object = || json!({"problem": judge.name, "valid": is_valid, "error": error, "file": name});
    args.format.print(object, &escape(text)).map(|()| is_valid)
}
