//! Summaries as JUnit XML: a suite for each problem or graded solution, and a test for each search or stored case.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::summary::{SolverError, Summary, case_name};
use super::{escape, terminal};
use crate::corpus;
use crate::finding::Finding;

/// A path that may be written over.
pub(crate) struct File<'a>(&'a Path);

impl<'a> File<'a> {
    /// Fails now, not after a long run, if the file is the user's own or cannot be written.
    pub(crate) fn claim(path: &'a Path) -> Result<Self> {
        let name = path.display();
        if path.is_file() {
            let head = corpus::read_small(path).with_context(|| format!("cannot read {name}"))?;
            ensure!(
                is_report(&String::from_utf8_lossy(&head)),
                "{name} is not a JUnit report, so it is not replaced; --junit takes the report's name, such as --junit report.xml"
            );
        }
        // A pipe or a device cannot be rewritten. In a file, even a killed run leaves no old pass.
        if path.is_file() || path.is_dir() || !path.exists() {
            Self(path).write(&[], Some("the run did not finish"))?;
        }
        Ok(Self(path))
    }

    pub(crate) fn write(&self, summaries: &[Summary], error: Option<&str>) -> Result<()> {
        let mut report = Report::new("gridfuzz");
        report.add_test_suites(summaries.iter().map(suite));
        if let Some(error) = error {
            let mut suite = TestSuite::new("gridfuzz");
            suite.add_test_case(errored("run", error));
            report.add_test_suite(suite);
        }
        let xml = report.to_string()?;
        let folder = self.0.parent().map_or(Ok(()), fs::create_dir_all);
        folder
            .and_then(|()| fs::write(self.0, xml))
            .with_context(|| format!("cannot write {}", self.0.display()))
    }
}

/// An empty file is one too: it holds nothing to lose.
fn is_report(text: &str) -> bool {
    let text = text.trim_start();
    let root = text
        .strip_prefix("<?xml")
        .and_then(|rest| rest.split_once("?>"))
        .map_or(text, |(_, root)| root);
    text.is_empty() || root.trim_start().starts_with("<testsuite")
}

fn errored(name: &str, error: &str) -> TestCase {
    let (error, mut status) = (escape(error), TestCaseStatus::non_success(NonSuccessKind::Error));
    status.set_message(error.lines().next().unwrap_or_default()).set_description(&error);
    TestCase::new(name, status)
}

fn suite(summary: &Summary) -> TestSuite {
    let mut tests: Vec<TestCase> = summary
        .results
        .passed
        .iter()
        .map(|path| TestCase::new(case_name(path), TestCaseStatus::success()))
        .collect();
    tests.extend(summary.results.findings.iter().map(|finding| failed(summary, finding)));
    if let Some(error) = &summary.error {
        let name = match error {
            SolverError::Unbuilt(_) => "build",
            SolverError::NotGraded(_) => "not-graded",
        };
        tests.push(errored(name, error.reason()));
    } else if let Some(signal) = summary.interrupted {
        tests.push(errored(
            "the rest",
            &format!("interrupted by {signal} before the work was done"),
        ));
    } else if tests.is_empty() {
        tests.push(TestCase::new(summary.command, TestCaseStatus::success()));
    }
    number_namesakes(&mut tests);
    let name =
        if summary.command == "grade" { escape(&summary.solver) } else { summary.problem.clone() };
    for test in &mut tests {
        test.set_classname(&name);
    }
    let mut suite = TestSuite::new(&name);
    suite
        .set_time(summary.results.elapsed)
        .add_property(("cases", summary.results.tally.cases.to_string().as_str()));
    suite.add_property(("solver", escape(&summary.solver).as_str()));
    if !summary.results.notes.is_empty() {
        suite.set_system_out(escape(&summary.results.notes.join("\n")));
    }
    if let Some(seed) = summary.seed {
        suite.add_property(("seed", seed.to_string().as_str()));
    }
    suite.add_test_cases(tests);
    suite
}

/// CI systems take tests of one name for one test. The first keeps its name.
fn number_namesakes(tests: &mut [TestCase]) {
    let given: HashSet<String> = tests.iter().map(|test| test.name.as_str().to_owned()).collect();
    let mut last_numbers = HashMap::new();
    for test in tests {
        let name = test.name.as_str().to_owned();
        let numbered = |number: usize| format!("{name} ({number})");
        let number = last_numbers.entry(name.clone()).or_insert(0);
        *number += 1;
        if *number > 1 {
            while given.contains(&numbered(*number)) {
                *number += 1;
            }
            test.name = numbered(*number).into();
        }
    }
}

fn failed(summary: &Summary, finding: &Finding) -> TestCase {
    let kind = finding.symptom.kind.to_string();
    let description = anstream::adapter::strip_str(&terminal::finding(finding)).to_string();
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
    status.set_type(&kind).set_message(&kind).set_description(description);
    TestCase::new(finding.stored.as_deref().map_or(summary.command.to_owned(), case_name), status)
}
