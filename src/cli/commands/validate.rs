//! `validate`: say whether an input is valid.

use std::process::ExitCode;

use anyhow::Result;
use serde_json::json;

use crate::cli::input::InputFile;
use crate::cli::{USAGE_OR_INPUT_ERROR, args, print, warn};
use crate::engine::any_rules::engine;

/// The exit statuses of a Kattis input validator.
const KATTIS_VALID: u8 = 42;
const KATTIS_INVALID: u8 = 43;

pub(super) fn run(args: &args::Validate) -> Result<ExitCode> {
    let judge = args.input.problem.load()?.judge;
    let input = InputFile::read(args.input.file.as_deref(), judge.max_input_bytes)?;
    let error = engine(&judge).validate(&judge, &input.bytes, args.strict || args.kattis).err();
    if let Some(error) = &error {
        warn(&format!("error: {}: {error}", input.name));
    }
    if args.input.format.json {
        let error = error.as_ref().map(|error| json!({"line": error.line(), "column": error.column(), "message": error.to_string()}));
        print(&format!(
            "{}\n",
            json!({"problem": judge.name, "valid": error.is_none(), "error": error})
        ))?;
    } else if error.is_none() {
        print("valid\n")?;
    }
    let (valid, invalid) =
        if args.kattis { (KATTIS_VALID, KATTIS_INVALID) } else { (0, USAGE_OR_INPUT_ERROR) };
    Ok(ExitCode::from(if error.is_none() { valid } else { invalid }))
}
