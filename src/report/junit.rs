//! A test case for each kernel, which fails exactly when the gate does.

use super::plain;
use crate::outcome::{KernelReport, Report};
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use std::io;

fn case(report: &Report, kernel: &KernelReport) -> TestCase {
    let verdict = (!report.is_lint).then(|| kernel.verdict.to_string());
    let findings = kernel.findings.iter().map(|finding| format!("{} {}: {}", finding.level, finding.rule, finding.message));
    let lines: Vec<String> =
        verdict.into_iter().chain(findings).chain(kernel.remarks()).map(|line| plain(&line).into_owned()).collect();
    let mut status = if kernel.fails { TestCaseStatus::non_success(NonSuccessKind::Failure) } else { TestCaseStatus::success() };
    status.set_message(lines[..lines.len().min(2)].join("; ")).set_description(lines.join("\n"));
    let mut case = TestCase::new(format!("{} [{}]", plain(&kernel.name), kernel.id), status);
    case.set_classname(&*plain(&kernel.arch_name()));
    if !kernel.fails && !lines.is_empty() {
        case.set_system_out(lines.join("\n"));
    }
    case
}

pub fn write(report: &Report, out: &mut dyn io::Write) -> io::Result<()> {
    let mut junit = quick_junit::Report::new("sassdiff");
    for kernels in report.kernels.chunk_by(|a, b| a.arch == b.arch) {
        let mut suite = TestSuite::new(&*plain(&kernels[0].arch_name()));
        suite.add_test_cases(kernels.iter().map(|kernel| case(report, kernel)));
        junit.add_test_suite(suite);
    }
    out.write_all(junit.to_string().map_err(io::Error::other)?.as_bytes())
}
