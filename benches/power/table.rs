//! Turns the trials into tables.

use std::fmt;

use crate::baseline;
use crate::trials::{Catch, Method, SEARCH_CAP};

pub struct Row {
    pub fault: &'static str,
    /// For each method, for each seed.
    pub catches: Vec<Vec<Option<Catch>>>,
}

/// The upper median, in which a miss is larger than any catch.
fn median(catches: &[Option<Catch>], measure: fn(Catch) -> f64) -> Option<f64> {
    let mut values: Vec<f64> = catches.iter().flatten().copied().map(measure).collect();
    values.sort_by(f64::total_cmp);
    values.get(catches.len() / 2).copied()
}

fn cases(catch: Catch) -> f64 {
    catch.cases as f64
}

fn milliseconds(catch: Catch) -> f64 {
    catch.seconds * 1e3
}

/// The share caught, the median cases and the median time.
fn figures(catches: &[Option<Catch>]) -> String {
    let caught = format!("{}/{}", catches.iter().flatten().count(), catches.len());
    match median(catches, cases).zip(median(catches, milliseconds)) {
        Some((cases, milliseconds)) => format!("{caught}, {cases}, {milliseconds:.1} ms"),
        None => caught,
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "| {} |", self.fault)?;
        self.catches.iter().try_for_each(|catches| write!(f, " {} |", figures(catches)))
    }
}

pub fn print_header(methods: &[Method]) {
    let names: Vec<&str> = methods.iter().map(|method| method.name()).collect();
    println!("| fault | {} |\n|---|{}", names.join(" | "), "---|".repeat(names.len()));
}

pub fn print_summary(methods: &[Method], rows: &[Row]) {
    println!(
        "\n| method | faults caught on every seed | trials caught, median cases, median time | slowest catch |"
    );
    println!("|---|---|---|---|");
    for (index, method) in methods.iter().enumerate() {
        let always =
            rows.iter().filter(|row| row.catches[index].iter().all(Option::is_some)).count();
        let all: Vec<Option<Catch>> =
            rows.iter().flat_map(|row| row.catches[index].clone()).collect();
        let worst = |measure: fn(Catch) -> f64| {
            all.iter().flatten().copied().map(measure).fold(0.0, f64::max)
        };
        let slowest = format!("{} cases, {:.0} ms", worst(cases), worst(milliseconds));
        println!(
            "| {} | {always} of {} | {} | {slowest} |",
            method.name(),
            rows.len(),
            figures(&all)
        );
    }
    println!();
    for (theirs, method) in methods.iter().enumerate().skip(Method::OURS) {
        // A miss counts as the cap, which makes the ratio a lower bound. The fuzzer may run out of
        // time before the cap, so its misses are left out instead.
        let on_a_miss =
            matches!(method, Method::BaselineQuickcheck).then_some(baseline::CAP as f64);
        let needed = |row: &Row, index: usize| {
            median(&row.catches[index], cases).or(on_a_miss).unwrap_or(f64::NAN)
        };
        let late: Vec<&Row> =
            rows.iter().filter(|row| needed(row, theirs) > SEARCH_CAP as f64).collect();
        let ratio = |ours: usize| {
            let logs: f64 =
                late.iter().map(|row| (needed(row, theirs) / needed(row, ours)).ln()).sum();
            format!("{} {:.0}×", methods[ours].name(), (logs / late.len() as f64).exp())
        };
        let ratios: Vec<String> = (0..Method::OURS).map(ratio).collect();
        println!(
            "Fewer cases on the {} faults for which \"{}\" is known to need over {SEARCH_CAP}: {}.",
            late.len(),
            method.name(),
            ratios.join(", ")
        );
    }
}
