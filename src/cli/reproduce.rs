//! The shell command that runs a solver on a finding's input again.

use std::ffi::OsStr;
use std::path::Path;
use std::time::Duration;

use super::args;
use crate::execute::program::Spec;
use crate::finding::Finding;

/// From the input's file, if it has one.
pub(super) fn command(
    problem: &Path,
    Finding { input, saved, .. }: &Finding,
    spec: Option<&Spec>,
    reference: &args::Reference,
    running: &args::Running,
) -> String {
    let problem = quote_path(problem);
    let command = match saved {
        Some(file) => format!("gridfuzz replay {} --problem {problem}", quote_path(file)),
        None => {
            // A judge file may use any symbol.
            let format = input
                .replace('\\', "\\\\")
                .replace('%', "%%")
                .replace('\'', "\\047")
                .replace('\n', "\\n");
            format!("printf '{format}' | gridfuzz shrink {problem} - --shrink-time 0 --no-save")
        }
    };
    [command]
        .into_iter()
        .chain(reference_words(reference))
        .chain(spec.into_iter().flat_map(|spec| solver_words(spec, running)))
        .collect::<Vec<_>>()
        .join(" ")
}

fn reference_words(reference: &args::Reference) -> Vec<String> {
    with_values([
        ("--reference", reference.reference.as_ref().map(quote)),
        ("--reference-command", reference.reference_command.as_ref().map(quote)),
        ("--reference-timeout", reference.reference_timeout.map(quote_time)),
    ])
}

/// The flags that have a value. With `=`, that may start with a dash.
fn with_values<const N: usize>(flags: [(&str, Option<String>); N]) -> Vec<String> {
    flags.into_iter().filter_map(|(flag, value)| Some(format!("{flag}={}", value?))).collect()
}

fn quote_time(time: Duration) -> String {
    quote(humantime::format_duration(time).to_string())
}

fn size(bytes: u64) -> String {
    if bytes.is_multiple_of(1 << 20) { format!("{}MiB", bytes >> 20) } else { format!("{bytes}B") }
}

fn solver_words(spec: &Spec, running: &args::Running) -> Vec<String> {
    let mut words = with_values([
        ("--timeout", running.timeout.map(quote_time)),
        ("--memory", running.memory.map(size)),
        ("--max-output", running.max_output.map(size)),
        ("--input-file", running.input_file.as_ref().map(quote)),
        ("--output-file", running.output_file.as_ref().map(quote)),
    ]);
    match spec {
        Spec::Source { path, .. } => words.extend(
            running.sanitize.then(|| "--sanitize".to_owned()).into_iter().chain([quote_path(path)]),
        ),
        Spec::Command(command) => {
            words.extend(["--".to_owned()].into_iter().chain(command.iter().map(quote)))
        }
    }
    words
}

pub(super) fn quote(word: impl AsRef<OsStr>) -> String {
    let word = word.as_ref().to_string_lossy();
    // Only a NUL cannot be quoted, and no argument has one.
    shlex::try_quote(&word).map(Into::into).unwrap_or_default()
}

/// A path for the shell, which no command can take for a flag.
fn quote_path(path: &Path) -> String {
    if path.as_os_str().as_encoded_bytes().starts_with(b"-") {
        quote(Path::new(".").join(path))
    } else {
        quote(path)
    }
}
