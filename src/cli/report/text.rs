//! A summary for a person to read.

use anstyle::{AnsiColor, Style};
use indicatif::HumanCount;

use super::{Finding, Summary, answer_bands};
use crate::engine::{Shrinking, Tally, escape};

const BAD: Style = AnsiColor::Red.on_default().bold();
const GOOD: Style = AnsiColor::Green.on_default().bold();
const LABEL_WIDTH: usize = 11;

pub(super) fn summary(summary: &Summary) -> String {
    let Summary { problem, tally, .. } = summary;
    let found = summary.findings.len() as u64;
    let is_clean = found == 0 && summary.interrupted.is_none();
    let style = if is_clean { GOOD } else { BAD };
    let mut text = format!(
        "{problem}: {}{style}{}{style:#} in {} ({:.2}s{}), {} undecided{}\n",
        summary
            .interrupted
            .map(|signal| format!("interrupted by {} after ", signal.name()))
            .unwrap_or_default(),
        plural(found, "finding"),
        plural(tally.cases, "case"),
        summary.elapsed.as_secs_f64(),
        rate(summary.cases_a_second()),
        HumanCount(tally.undecided),
        summary.seed.map(|seed| format!(", seed {seed}")).unwrap_or_default(),
    );
    text += &field("solver", &summary.solver);
    if let Some(scope) = &summary.scope {
        text += &field(if is_clean { "covered" } else { "part of" }, scope);
    }
    // The spread is what makes a clean search worth believing.
    if summary.command == "check" && found == 0 && tally.cases > 0 {
        text += &field("sizes", &shares(&size_bands(tally), tally.cases));
        let answers = shares(&answer_bands(tally), tally.cases);
        text += &field("answers", &format!("{answers}; largest {}", tally.largest_answer));
    }
    text.extend(summary.notes.iter().map(|note| field("note", note)));
    text.extend(summary.findings.iter().map(|found| format!("\n{}", finding(found))));
    text
}

fn rate(cases_a_second: f64) -> String {
    match cases_a_second {
        0.0 => String::new(),
        ..1.0 => format!(", {:.1}s a case", 1.0 / cases_a_second),
        _ => format!(", {} a second", HumanCount(cases_a_second as u64)),
    }
}

fn plural(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { "s" })
}

/// The longest sides, in up to five ranges.
fn size_bands(tally: &Tally) -> Vec<(String, u64)> {
    let sides: Vec<usize> =
        (0..tally.sides.len()).skip_while(|&side| tally.sides[side] == 0).collect();
    let band = |sides: &[usize]| {
        let label = match sides {
            [first, .., last] => format!("{first}-{last}"),
            _ => sides[0].to_string(),
        };
        (label, sides.iter().map(|&side| tally.sides[side]).sum())
    };
    sides.chunks(sides.len().div_ceil(5)).map(band).collect()
}

fn shares(bands: &[(String, u64)], total: u64) -> String {
    let share = |(label, cases): &(String, u64)| match 100.0 * *cases as f64 / total as f64 {
        percent if *cases > 0 && percent < 1.0 => format!("{label}: <1%"),
        percent => format!("{label}: {percent:.0}%"),
    };
    bands.iter().map(share).collect::<Vec<_>>().join(", ")
}

/// A labelled value, escaped, whose later lines stand under its first. Nothing if it is empty.
fn field(label: &str, value: &str) -> String {
    let escaped = escape(value);
    let labels = [label].into_iter().chain(std::iter::repeat(""));
    labels
        .zip(escaped.lines())
        .map(|(label, line)| format!("  {label:LABEL_WIDTH$}{line}\n"))
        .collect()
}

pub(super) fn finding(finding: &Finding) -> String {
    let symptom = &finding.symptom;
    let name =
        finding.name.as_ref().map(|name| format!(" on {}", escape(name))).unwrap_or_default();
    let flaky = if finding.flaky {
        ", flaky: another run on the same input did not fail in this way"
    } else {
        ""
    };
    let mut text = format!("{BAD}{}{BAD:#}{name}{flaky}\n", symptom.kind);
    text += &field("input", &finding.input);
    text += &field("expected", &finding.expected);
    text += &field("actual", if symptom.actual.is_empty() { "(nothing)" } else { &symptom.actual });
    text += &field("cause", &symptom.detail);
    text += &field("stderr", &symptom.stderr);
    text.extend(finding.hints.iter().map(|hint| field("hint", hint)));
    text += "\n";
    text.extend(
        finding
            .drawing
            .lines()
            .map(|line| if line.is_empty() { "\n".to_owned() } else { format!("  {line}\n") }),
    );
    text += "\n";
    text.extend(finding.shrinking.map(|shrinking| field("shrunk", &describe(shrinking))));
    text.extend(finding.saved.as_ref().map(|path| field("saved", &path.to_string_lossy())));
    // Not through `field`: an indent inside a quoted argument would change the command.
    text + &format!("  {:LABEL_WIDTH$}{}\n", "reproduce", finding.reproduce)
}

fn describe(Shrinking { from, runs, proven, cut_short }: Shrinking) -> String {
    let standing = match (proven, cut_short) {
        (true, _) => "proven smallest: no input with fewer cells fails in this way",
        (false, true) => "not proven smallest: shrinking was cut short (see --shrink-time)",
        (false, false) => "not proven smallest: not every smaller input was tried",
    };
    format!("from {from} in {}; {standing}", plural(runs, "run"))
}
