//! Summaries as JUnit XML: a suite for each problem, and a test for each search or stored case.

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::{Finding, Summary, text};

pub(super) fn report(summaries: &[Summary]) -> Report {
    let mut report = Report::new("gridfuzz");
    report.add_test_suites(summaries.iter().map(suite));
    report
}

fn suite(summary: &Summary) -> TestSuite {
    let mut tests: Vec<TestCase> =
        summary.passed.iter().map(|name| TestCase::new(name, TestCaseStatus::success())).collect();
    tests.extend(summary.findings.iter().map(|finding| failed(summary, finding)));
    let shortfall = match summary.tally.undecided {
        _ if summary.interrupted => Some("the run was interrupted".to_owned()),
        0 => None,
        undecided => Some(format!("{undecided} cases were undecided")),
    };
    if let Some(reason) = shortfall {
        let mut status = TestCaseStatus::skipped();
        status.set_message(reason);
        tests.push(TestCase::new("the rest", status));
    } else if tests.is_empty() {
        tests.push(TestCase::new(summary.command, TestCaseStatus::success()));
    }
    for test in &mut tests {
        test.set_classname(summary.problem);
    }
    let mut suite = TestSuite::new(summary.problem);
    suite
        .set_time(summary.elapsed)
        .add_property(("cases", summary.tally.cases.to_string().as_str()));
    if let Some(seed) = summary.seed {
        suite.add_property(("seed", seed.to_string().as_str()));
    }
    suite.add_test_cases(tests);
    suite
}

fn failed(summary: &Summary, finding: &Finding) -> TestCase {
    let kind = finding.symptom.kind.to_string();
    let description = anstream::adapter::strip_str(&text::finding(finding)).to_string();
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
    status.set_type(&kind).set_message(&kind).set_description(description);
    TestCase::new(finding.name.as_deref().unwrap_or(summary.command), status)
}
