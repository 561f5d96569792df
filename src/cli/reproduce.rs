//! The arguments that run a solver and its reference in the same way again.

use std::path::Path;
use std::time::Duration;

use super::args;
use crate::execute::program::Spec;
use crate::report::labelled::{Reproducer, quote_path, quote_word};

pub(super) fn reproducer(
    problem: &Path,
    spec: Option<&Spec>,
    reference: &args::Reference,
    running: &args::Running,
) -> Reproducer {
    let time = |time: Duration| quote_word(humantime::format_duration(time).to_string());
    let size = |bytes: u64| {
        if bytes.is_multiple_of(1 << 20) {
            format!("{}MiB", bytes >> 20)
        } else {
            format!("{bytes}B")
        }
    };
    let flags = [
        ("--reference", reference.reference.as_ref().map(quote_word)),
        ("--reference-command", reference.reference_command.as_ref().map(quote_word)),
        ("--reference-timeout", reference.reference_timeout.map(time)),
        ("--timeout", running.timeout.map(time)),
        ("--memory", running.memory.map(size)),
        ("--max-output", running.max_output.map(size)),
        ("--input-file", running.input_file.as_ref().map(quote_word)),
        ("--output-file", running.output_file.as_ref().map(quote_word)),
    ];
    // With `=`, a value may start with a dash.
    let mut words: Vec<String> =
        flags.into_iter().filter_map(|(flag, value)| Some(format!("{flag}={}", value?))).collect();
    match spec {
        Some(Spec::Source(path)) => words.extend(
            running.sanitize.then(|| "--sanitize".to_owned()).into_iter().chain([quote_path(path)]),
        ),
        Some(Spec::Command(command)) => {
            words.extend(["--".to_owned()].into_iter().chain(command.iter().map(quote_word)))
        }
        None => {}
    }
    Reproducer {
        problem: quote_path(problem),
        arguments: words.iter().flat_map(|word| [" ", word]).collect(),
    }
}
