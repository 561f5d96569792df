//! The commands.

mod check;
mod generate;
mod grade;
mod list;
mod replay;
mod show;
mod shrink;
mod solve;
mod suite;
mod triage;
mod validate;

use std::hash::{BuildHasher, RandomState};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::CommandFactory;

use super::args::{Cli, Command};
use super::{print, warn};
use crate::judge::Judge;

pub(super) fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Check(args) => check::run(&args),
        Command::Grade(args) => grade::run(&args),
        Command::Replay(args) => replay::run(args),
        Command::Shrink(args) => shrink::run(&args),
        Command::Triage(args) => triage::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Validate(args) => validate::run(&args),
        Command::Show(args) => show::run(&args),
        Command::Generate(args) => generate::run(&args),
        Command::Suite(args) => suite::run(&args),
        Command::List(args) => list::run(&args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "gridfuzz", &mut script);
            print(&String::from_utf8_lossy(&script)).map(|()| ExitCode::SUCCESS)
        }
    }
}

/// Short enough to type, and exact in any JSON reader.
fn random_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}

/// The value of `--max-size`, which is bad usage if it leaves no board.
fn checked_max_size(judge: &Judge, max_size: Option<usize>) -> Result<usize> {
    let Some(side) = max_size else { return Ok(usize::MAX) };
    let (name, longest) = (&judge.name, judge.constraints.largest().longer_side());
    ensure!(
        judge.constraints.up_to(side).is_some(),
        "--max-size {side} leaves no {name} board ({})",
        list::bounds(judge)
    );
    if side >= longest {
        warn(&format!(
            "--max-size {side} has no effect: no {name} board has a side over {longest}; pass a smaller one, or leave it out"
        ));
    }
    Ok(side)
}
