//! Many solvers' runs, with a row for each.

use std::path::Path;

use indicatif::HumanCount;

use super::escape;
use super::labelled::LabelledRun;
use super::terminal::rejected;
use super::text::gist;
use crate::finding::Finding;

type Row = [String; 5];

pub(crate) fn grades(runs: &[LabelledRun]) -> String {
    let header = ["SOLUTION", "VERDICT", "BOARD", "SAVED", "HINT"].map(str::to_owned);
    let one_line = |cell: String| escape(&cell).replace('\n', "\\n").replace('\t', "\\t");
    let rows: Vec<Row> = [header]
        .into_iter()
        .chain(runs.iter().flat_map(rows))
        .map(|row| row.map(one_line))
        .collect();
    let widths = [0, 1, 2, 3, 4]
        .map(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    let line = |row: &Row| {
        let cells: Vec<String> =
            row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}")).collect();
        format!("{}\n", cells.join("  ").trim_end())
    };
    let passed = runs.iter().filter(|run| run.verdict() == "pass").count();
    let total = runs.first().map(|LabelledRun { problem, seed, .. }| {
        format!("\n{problem}: {passed} of {} pass, seed {}\n", runs.len(), seed.unwrap_or_default())
    });
    rows.iter().map(line).chain(total).collect()
}

/// A row for each finding, or a single row if there is none.
fn rows(run: &LabelledRun) -> Vec<Row> {
    let row = |verdict, board, saved: Option<&Path>, hint| {
        let saved = saved.map_or("-".to_owned(), |path| path.display().to_string());
        [run.solver.clone(), verdict, board, saved, hint]
    };
    let found = |finding: &Finding| {
        let (kind, board) = (finding.kind().to_string(), finding.shape.to_string());
        row(kind, board, finding.saved_as.as_deref(), gist(finding, &finding.diagnosis))
    };
    if !run.report.findings.is_empty() {
        return run.report.findings.iter().map(found).collect();
    }
    let cases =
        format!("{} cases{}", HumanCount(run.report.tally.cases), rejected(&run.report.tally));
    let covered = run.report.notes.iter().fold(cases, |text, note| format!("{text}; {note}"));
    let remark = run.error.as_ref().map_or(covered, |error| build_error(error.reason()).to_owned());
    vec![row(run.verdict(), "-".to_owned(), None, remark)]
}

/// The line of a failed build that names the cause.
pub(crate) fn build_error(error: &str) -> &str {
    let mut said = error.lines().skip(1);
    let hint = error.lines().next_back().and_then(|line| line.strip_prefix("hint: "));
    hint.or_else(|| said.find(|line| line.contains("error") || line.contains("Error")))
        .or(error.lines().next())
        .unwrap_or_default()
        .trim()
}
