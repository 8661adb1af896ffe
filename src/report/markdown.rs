//! For a pull-request comment or a job summary: the verdict first, details folded, and never too long to post.

use super::{Style, plain, rows};
use crate::{
    model::{Level, Pair, Verdict},
    names,
    outcome::{KernelReport, Report, counted},
};

/// GitHub refuses a comment of more than 65,536 characters. The rest is room for closing lines.
const LIMIT: usize = 60_000;
const MOST_ROWS: usize = 120;

/// Text in which nothing is markup, a mention or a link.
fn escape(text: &str) -> String {
    let escape = |c: char| match c {
        '<' | '>' | '&' | '|' | '*' | '_' | '`' | '[' | ']' | '\\' | '~' | '$' | '!' => format!("&#{};", c as u32),
        // GitHub finds mentions and links after entities are decoded, so these need a break.
        '@' | '#' => format!("{c}&#8203;"),
        _ => c.to_string(),
    };
    let escaped: String = plain(text).chars().map(escape).collect();
    escaped.replace("sm&#95;", "sm_").replace("://", ":&#8203;//").replace("www.", "www&#8203;.")
}

/// For inside HTML, where backticks mean nothing.
fn code_in_html(text: &str) -> String {
    format!("<code>{}</code>", escape(text))
}

pub fn code(text: &str) -> String {
    if text.contains('`') || text.is_empty() { code_in_html(text) } else { format!("`{}`", plain(text)) }
}

pub fn code_in_table(text: &str) -> String {
    if text.contains('|') { code_in_html(text) } else { code(text) }
}

/// A sentence in which the tool has put backticks around code.
fn prose(text: &str) -> String {
    names::shorten_middle(text, 600)
        .split('`')
        .enumerate()
        .map(|(at, part)| if at % 2 == 1 { code_in_table(part) } else { escape(part) })
        .collect()
}

fn fenced(language: &str, body: &str) -> String {
    let fence = "`".repeat(body.split(|c| c != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
    format!("{fence}{language}\n{body}\n{fence}\n")
}

fn kernel_name(kernel: &KernelReport, code: fn(&str) -> String) -> String {
    format!(
        "{} {} {}",
        code(&names::shorten(&kernel.name, 90)),
        escape(&names::shorten(&kernel.arch_name(), 30)),
        code(&kernel.id)
    )
}

#[derive(Default)]
struct Comment {
    text: String,
    left_out: Vec<String>,
}

impl Comment {
    /// Adds items until the comment would be longer than `share` of the limit.
    fn section(&mut self, open: &str, items: impl ExactSizeIterator<Item = String>, close: &str, noun: &str, share: usize) {
        let (total, mut body) = (items.len(), String::new());
        let room = (LIMIT * share / 100).saturating_sub(self.text.len() + open.len() + close.len());
        let added = items.map_while(|item| (body.len() + item.len() <= room).then(|| body += &item)).count();
        if added > 0 {
            self.text.extend([open, &body, close]);
        }
        self.left_out.extend((added < total).then(|| counted(total - added, noun)));
    }
}

pub fn render(report: &Report, style: Style) -> String {
    let mut comment = Comment {
        text: format!("### sassdiff {}: {}\n\n", if report.passed { "passed" } else { "failed" }, report.summary()),
        ..Comment::default()
    };
    let sources = report.inputs.as_ref().map(|it| {
        code(&names::shorten_middle(&it.name, 200))
            + &it.toolchain.iter().map(|name| format!(" ({})", prose(name))).collect::<String>()
    });
    comment.text += &if report.is_lint { format!("{}\n", sources.new) } else { format!("{} → {}\n", sources.old, sources.new) };
    comment.section("\n", report.caveats().iter().map(|caveat| format!("- {}\n", prose(caveat))), "", "notice", 10);
    let verdicts = report.verdicts().into_iter().filter(|_| !report.is_lint).map(|(arch, counts)| {
        format!(
            "| {} |{}\n",
            prose(&arch),
            counts.iter().map(|&count| if count == 0 { " |".into() } else { format!(" {count} |") }).collect::<String>()
        )
    });
    let columns: String = Verdict::ALL.iter().map(|verdict| format!(" {verdict} |")).collect();
    comment.section(
        &format!("\n| |{columns}\n|---|{}\n", "--:|".repeat(7)),
        verdicts.collect::<Vec<_>>().into_iter(),
        "",
        "architecture",
        15,
    );
    let fold = |title: &str| format!("\n<details><summary>{title}</summary>\n\n");
    for (level, open, close, share) in [
        (Level::Regression, "\n#### Regressions\n\n".into(), "", 45),
        (Level::Improvement, fold("Improvements"), "\n</details>\n", 50),
    ] {
        let findings = report
            .findings(level)
            .into_iter()
            .map(|(kernel, it)| format!("- **{}** in {}: {}\n", it.rule, kernel_name(kernel, code), prose(&it.message)));
        comment.section(&open, findings, close, level.name(), share);
    }
    let totals = report.totals().into_iter().map(|(name, total)| {
        let (Pair { old, new }, (helped, hurt)) = (total.sums, total.helped_and_hurt(name));
        format!("| {name} | {old} | {new} | {helped} | {hurt} |\n")
    });
    comment.section(
        &(fold("Totals") + "| | old | new | helped | hurt |\n|---|--:|--:|--:|--:|\n"),
        totals,
        "\n</details>\n",
        "total",
        55,
    );
    let patterns = report
        .patterns
        .iter()
        .map(|it| format!("| {} | {} | {} | {} |\n", prose(&it.summary), it.kernels, it.sites, code(&it.example_kernel)));
    comment.section(
        &(fold("Patterns") + "| edit | kernels | places | example |\n|---|--:|--:|---|\n"),
        patterns,
        "\n</details>\n",
        "pattern",
        60,
    );
    comment.section("", report.notable().into_iter().map(|kernel| details(report, kernel, style)), "", "kernel", 100);
    if !comment.left_out.is_empty() {
        comment.text += &format!(
            "\nLeft out to fit a comment: {}. The HTML and JSON reports have everything.\n",
            comment.left_out.join(", ")
        );
    }
    if let Some(command) = report.accept.as_ref().filter(|command| !report.passed && command.len() < 1000) {
        comment.text += &format!("\nTo accept the change:\n\n{}", fenced("sh", &plain(command)));
    }
    comment.text
}

fn details(report: &Report, kernel: &KernelReport, style: Style) -> String {
    let findings =
        kernel.findings.iter().take(20).map(|finding| format!("{} {}: {}", finding.level, finding.rule, finding.message));
    let remarks: String =
        kernel.remarks().into_iter().take(20).chain(findings).map(|remark| format!("- {}\n", prose(&remark))).collect();
    let hunks = rows::hunks(kernel, report.ignored, style.context, false);
    let mut lines: Vec<String> = hunks
        .iter()
        .flat_map(|hunk| ["@@".into()].into_iter().chain(hunk.iter().flat_map(rows::unified)))
        .skip(1)
        .take(MOST_ROWS + 1)
        .collect();
    lines.iter_mut().for_each(|line| *line = names::shorten_middle(line, 200).into_owned());
    lines.get_mut(MOST_ROWS).into_iter().for_each(|last| *last = "@@ the rest is left out".into());
    let listing = if lines.is_empty() { String::new() } else { fenced("diff", &lines.join("\n")) };
    let verdict = if report.is_lint { String::new() } else { format!("<b>{}</b> ", kernel.verdict) };
    format!("\n<details><summary>{verdict}{}</summary>\n\n{remarks}\n{listing}\n</details>\n", kernel_name(kernel, code_in_html))
}
