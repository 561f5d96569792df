//! Many solvers' summaries, with a row for each.

use indicatif::HumanCount;

use super::escape;
use super::summary::Summary;
use super::text::gist;
use crate::finding::Finding;

type Row = [String; 5];

pub(crate) fn grades(summaries: &[Summary]) -> String {
    let header = ["SOLUTION", "VERDICT", "BOARD", "SAVED", "HINT"].map(str::to_owned);
    let one_line = |cell: String| escape(&cell).replace('\n', "\\n").replace('\t', "\\t");
    let rows: Vec<Row> = [header]
        .into_iter()
        .chain(summaries.iter().flat_map(rows))
        .map(|row| row.map(one_line))
        .collect();
    let widths = [0, 1, 2, 3, 4]
        .map(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    let line = |row: &Row| {
        let cells: Vec<String> =
            row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}")).collect();
        format!("{}\n", cells.join("  ").trim_end())
    };
    let passed = summaries.iter().filter(|summary| summary.verdict() == "pass").count();
    let total = summaries.first().map(|Summary { problem, seed, .. }| {
        format!(
            "\n{problem}: {passed} of {} pass, seed {}\n",
            summaries.len(),
            seed.unwrap_or_default()
        )
    });
    rows.iter().map(line).chain(total).collect()
}

/// One for each finding, or else one.
fn rows(summary: &Summary) -> Vec<Row> {
    let found = |finding: &Finding| {
        let saved =
            finding.saved.as_ref().map_or("-".to_owned(), |path| path.display().to_string());
        [
            summary.solver.clone(),
            finding.kind().to_string(),
            finding.shape.to_string(),
            saved,
            gist(finding, &finding.diagnosis),
        ]
    };
    if !summary.results.findings.is_empty() {
        return summary.results.findings.iter().map(found).collect();
    }
    let cases = format!("{} cases", HumanCount(summary.results.tally.cases));
    let covered = summary.results.notes.iter().fold(cases, |text, note| format!("{text}; {note}"));
    let remark =
        summary.error.as_ref().map_or(covered, |error| build_error(error.reason()).to_owned());
    vec![[summary.solver.clone(), summary.verdict(), "-".to_owned(), "-".to_owned(), remark]]
}

/// The line of a failed build that names the cause.
pub(crate) fn build_error(error: &str) -> &str {
    let mut said = error.lines().skip(1);
    said.find(|line| line.contains("error") || line.contains("Error"))
        .or(error.lines().next())
        .unwrap_or_default()
        .trim()
}
