//! SARIF 2.1.0: each finding at its source line, or else at the baseline file or input.

use crate::{
    model::{Level, SourceLine, Verdict},
    names,
    outcome::{KernelReport, Report},
    rules,
};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use std::path::Path;

const IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// Relative to the working folder where it is inside it, since that is how code hosts find a file.
fn uri(path: &str) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let relative = Path::new(path).strip_prefix(here).map_or(path.into(), Path::to_string_lossy).replace('\\', "/");
    format!(
        "{}{}",
        if relative.starts_with('/') { "file://" } else { "" },
        utf8_percent_encode(relative.trim_start_matches("./"), IN_PATHS)
    )
}

fn result(report: &Report, kernel: &KernelReport, rule: &str, level: &str, message: &str, source: Option<&SourceLine>) -> Value {
    let sides = kernel.sides();
    let file = if report.accept.is_some() { sides.swapped() } else { sides }.latest().map_or("", |side| &side.path);
    let (file, line) = source.map_or((file, 1), |source| (&source.file, source.line.max(1)));
    let text = format!("{} ({}): {message}", names::shorten(&kernel.name, 200), kernel.arch_name());
    // Brackets make links in a SARIF message, and braces make placeholders.
    let text = text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]").replace('{', "{{").replace('}', "}}");
    json!({
        "ruleId": rule,
        "level": level,
        "message": { "text": text },
        "locations": [{
            "physicalLocation": { "artifactLocation": { "uri": uri(file) }, "region": { "startLine": line } },
            "logicalLocations": [{ "name": kernel.name, "kind": "function" }],
        }],
        "partialFingerprints": { "kernelAndRule/v1": format!("{}/{rule}", kernel.id) },
    })
}

pub fn log(report: &Report) -> Value {
    let mut results = Vec::new();
    for kernel in &report.kernels {
        for finding in &kernel.findings {
            let level = if finding.level == Level::Regression { "error" } else { "note" };
            results.push(result(report, kernel, finding.rule, level, &finding.message, finding.source.as_ref()));
        }
        if kernel.fails && kernel.findings.iter().all(|finding| finding.level != Level::Regression) {
            let message = [kernel.verdict.to_string()].into_iter().chain(kernel.remarks()).collect::<Vec<_>>().join("; ");
            results.push(result(report, kernel, kernel.verdict.name(), "warning", &message, None));
        }
    }
    let described =
        rules::ALL.iter().map(|rule| (rule.name, rule.meaning)).chain(Verdict::ALL.iter().map(|it| (it.name(), it.meaning())));
    let rules: Vec<Value> =
        described.map(|(name, meaning)| json!({ "id": name, "shortDescription": { "text": meaning } })).collect();
    json!({
        "$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
        "version": "2.1.0",
        "runs": [{ "tool": { "driver": { "name": "sassdiff", "version": env!("CARGO_PKG_VERSION"), "rules": rules } }, "results": results }],
    })
}
