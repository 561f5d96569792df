//! `solve` and `show`: answer and draw one input.

use std::process::ExitCode;

use anyhow::{Result, anyhow};
use serde_json::json;

use super::Input;
use crate::board::count::to_lines;
use crate::board::{Count, Counts};
use crate::cli::args::{self, Algorithm};
use crate::cli::report::drawing;
use crate::cli::{print, progress};
use crate::engine::{Monitor, fuzzer_input, oracle};
use crate::judge::{Case, Judge};
use crate::rules::{Board, ExactCounter, Explain, MazeBoard, maze};
use crate::watchdog::{self, DEFAULT_LIMIT};

pub(super) fn solve<B: Board>(judge: &'static Judge<B>, args: &args::Solve) -> Result<ExitCode> {
    let input = Input::read(args.input.file.as_deref())?;
    let counts: Counts = match args.solver {
        // Every other judge's counts are exact as they are.
        _ if args.exact && judge.name == maze::MAZE.name => {
            [count_exactly(&input, args.memory)?].into()
        }
        Algorithm::Optimized => input.case(judge)?.optimized(),
        Algorithm::Reference => input.case(judge)?.reference(),
    };
    let answer = to_lines(&counts);
    let line = if args.input.format.json {
        json!({"problem": judge.name, "answer": answer}).to_string()
    } else {
        answer
    };
    print(&(line + "\n")).map(|()| ExitCode::SUCCESS)
}

fn count_exactly(input: &Input, memory_limit: Option<u64>) -> Result<Count> {
    let board = input.located(MazeBoard::from_bytes(&input.bytes))?;
    let counter = memory_limit
        .map_or_else(ExactCounter::new, |bytes| ExactCounter::new().memory_limit(bytes));
    let monitor = Monitor::default();
    let count = progress::during("counting", &monitor, || {
        counter.count_with_progress(&board, &mut |share| monitor.advance(0, share))
    });
    count.map_err(|refusal| {
        let remedy = if refusal.is_over_limit() {
            "--memory raises it"
        } else {
            "free some memory, or raise `ulimit -v`"
        };
        anyhow!("{}: {refusal}; {remedy}", input.name)
    })
}

/// The names that libFuzzer gives its artifacts.
const ARTIFACT_PREFIXES: [&str; 5] = ["crash-", "timeout-", "oom-", "leak-", "slow-unit-"];

/// The case in an artifact, even if the optimized solver hangs on it.
fn in_artifact<B: Board>(judge: &'static Judge<B>, bytes: Vec<u8>) -> Case<B> {
    let constraints = judge.constraints.without_promise();
    let read = move || {
        judge
            .parse_within(&constraints, &bytes)
            .unwrap_or_else(|_| fuzzer_input::case(judge, &constraints, &bytes))
    };
    watchdog::run(DEFAULT_LIMIT, read)
        .unwrap_or_else(|input| oracle::hang(judge, input, DEFAULT_LIMIT, true).case)
}

pub(super) fn show<B: Explain>(judge: &'static Judge<B>, args: &args::Show) -> Result<ExitCode> {
    let args::Show { input: args, artifact } = args;
    let input = Input::read(args.file.as_deref())?;
    let name = args.file.as_ref().and_then(|file| file.file_name()?.to_str()).unwrap_or_default();
    let is_artifact = *artifact
        || (!name.contains('.') && ARTIFACT_PREFIXES.iter().any(|prefix| name.starts_with(prefix)));
    let case = if is_artifact { in_artifact(judge, input.bytes) } else { input.case(judge)? };
    let counts = case.quick_reference();
    let mut text = drawing::draw(&case, &counts);
    if args.format.json {
        let drawing = anstream::adapter::strip_str(&text).to_string();
        text = format!(
            "{}\n",
            json!({"problem": judge.name, "input": case.text(), "answer": case.answer_text(&counts), "drawing": drawing})
        );
    }
    print(&text).map(|()| ExitCode::SUCCESS)
}
