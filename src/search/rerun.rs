//! The findings of earlier runs, which a search tries before anything else. Only their inputs
//! are read: the answers are worked out afresh.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::log::Outcome;
use crate::corpus::read_file;
use crate::execute::Mode;
use crate::execute::parallel::in_order;
use crate::finding::Harness;
use crate::judge::Case;
use crate::oracle::by_rules::{CaseResult, confirmed, evaluate};

#[derive(Clone, Debug, Default)]
pub(crate) struct Rerun {
    pub(crate) cases: u64,
    pub(crate) passed: u64,
    /// Which were not run, and why.
    pub(crate) notes: Vec<String>,
}

/// Runs them all, the smallest first, and adds them to `outcome` up to where that ends.
pub(crate) fn rerun(harness: &Harness, saved: &[PathBuf], outcome: &mut Outcome) -> Rerun {
    let (mut rerun, mut cases) = (Rerun::default(), Vec::new());
    for path in saved {
        match read(harness, path) {
            Ok(case) => cases.push(case),
            Err(cause) => rerun.notes.push(format!("{} was not run: {cause}", path.display())),
        }
    }
    cases.sort_by_key(Case::size);
    let mut flow = ControlFlow::Continue(());
    let pending = cases.iter().take_while(|_| !harness.monitor.is_stopped());
    let run =
        |case| (case, confirmed(Mode::Faithful, |mode| evaluate(harness.subject, case, mode)));
    in_order(harness.jobs, pending, run, |(case, result)| {
        rerun.cases += u64::from(!matches!(result, CaseResult::Stopped | CaseResult::OutOfReach));
        rerun.passed += u64::from(matches!(result, CaseResult::Passed(_)));
        if flow.is_continue() {
            flow = outcome.record(case, result);
        }
        ControlFlow::Continue(())
    });
    rerun
}

fn read(harness: &Harness, path: &Path) -> Result<Case, Box<dyn std::error::Error>> {
    let bytes = read_file(path, harness.judge.max_input_bytes)?;
    let case: Case =
        harness.judge.parse_within(&harness.subject.constraints(harness.judge), &bytes)?;
    let fits = case.boards().iter().all(|board| harness.constraints.allows_shape(board.shape));
    if fits { Ok(case) } else { Err("it is over the --max-size".into()) }
}
