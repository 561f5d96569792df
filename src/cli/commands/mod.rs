//! The commands.

mod check;
mod generate;
mod inspect;
mod list;
mod replay;
mod shrink;
mod suite;
mod validate;

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::CommandFactory;

use super::args::{Cli, Command};
use super::judges::with_judge;
use super::{print, warn};
use crate::board::Counts;
use crate::engine::corpus::read_capped;
use crate::judge::{Case, Judge, ParseError};
use crate::rules::{Board, Constraints};

pub(super) fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Check(args) => check::run(&args),
        Command::Replay(args) => replay::run(args),
        Command::Shrink(args) => with_judge!(args.problem, |judge| shrink::run(judge, &args)),
        Command::Triage(args) => shrink::triage(&args),
        Command::Solve(args) => {
            with_judge!(args.input.problem, |judge| inspect::solve(judge, &args))
        }
        Command::Validate(args) => {
            with_judge!(args.input.problem, |judge| validate::run(judge, &args))
        }
        Command::Show(args) => with_judge!(args.input.problem, |judge| inspect::show(judge, &args)),
        Command::Generate(args) => with_judge!(args.problem, |judge| generate::run(judge, &args)),
        Command::Suite(args) => with_judge!(args.problem, |judge| suite::run(judge, &args)),
        Command::List(format) => list::run(&format),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "gridfuzz", &mut script);
            print(&String::from_utf8_lossy(&script)).map(|()| ExitCode::SUCCESS)
        }
    }
}

/// The content of a file, or of standard input.
struct Input {
    name: String,
    bytes: Vec<u8>,
}

impl Input {
    fn read(path: Option<&Path>) -> Result<Self> {
        let (name, bytes) = match path.filter(|&path| path != Path::new("-")) {
            Some(path) => (path.display().to_string(), File::open(path).and_then(read_capped)),
            None => ("standard input".to_owned(), read_capped(io::stdin().lock())),
        };
        Ok(Self { bytes: bytes.with_context(|| format!("cannot read {name}"))?, name })
    }

    /// Puts the input's name before an error's place.
    fn located<T>(&self, parsed: Result<T, ParseError>) -> Result<T> {
        parsed.with_context(|| self.name.clone())
    }

    fn case<B: Board>(&self, judge: &'static Judge<B>) -> Result<Case<B>> {
        self.located(judge.parse(&self.bytes))
    }
}

/// Short enough to type, and exact in any JSON reader.
fn random_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}

fn bounds_up_to<B: Board>(judge: &Judge<B>, max_size: Option<usize>) -> Result<Constraints<B>> {
    let (side, longest) = (max_size.unwrap_or(usize::MAX), judge.constraints.max_side);
    if max_size.is_some() && side >= longest {
        warn(&format!(
            "--max-size {side} has no effect: no {} board has a side over {longest}; pass a smaller one, or leave it out",
            judge.name
        ));
    }
    judge.constraints.up_to(side).with_context(|| {
        format!("--max-size {side} leaves no {} board ({})", judge.name, judge.about.bounds)
    })
}

/// The reference's answer to a generated case, which it must find valid.
fn checked_answer<B: Board>(case: &Case<B>) -> Result<Counts> {
    let answer = case.reference();
    ensure!(
        !case.breaks_promise(&answer),
        "gridfuzz itself is at fault: it took this board, which is past the promise, for a valid one:\n{}",
        case.text()
    );
    Ok(answer)
}
