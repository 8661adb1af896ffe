//! The report for a terminal. Colour only repeats what the words and margins say.

use super::{Style, columns::Layout, plain, rows};
use crate::{
    model::{Level, Pair, Verdict},
    names,
    outcome::{KernelReport, Report, counted},
    rules::Finding,
};
use colored::{Color, ColoredString, Colorize};
use rayon::prelude::*;
use std::fmt::Write;

/// With these, a whole library's summary is about a hundred lines.
const MOST_REGRESSIONS: usize = 16;
const MOST_IMPROVEMENTS: usize = 3;
const MOST_PATTERNS: usize = 12;
const MOST_IDIOMS: usize = 3;
const MOST_KERNELS: usize = 10;
/// Of a listing that nobody asked for.
const MOST_ROWS: usize = 60;

pub fn set_colour(is_on: bool) {
    colored::control::set_override(is_on);
}

pub(super) fn colour(verdict: Verdict) -> Color {
    [Color::Green, Color::Cyan, Color::Blue, Color::Yellow, Color::Red][verdict.rank() as usize]
}

pub fn verdict(verdict: Verdict) -> ColoredString {
    format!("{verdict:9}").color(colour(verdict)).bold()
}

struct Page<'r> {
    report: &'r Report,
    style: Style,
    out: String,
}

/// Writes a line. Formatting into a string cannot fail.
macro_rules! line {
    ($page:expr, $($argument:tt)*) => {{
        let line = format!($($argument)*);
        _ = writeln!($page.out, "{}", line.trim_end());
    }};
}

pub fn render(report: &Report, style: Style) -> String {
    let mut page = Page { report, style, out: String::new() };
    page.heading();
    let notable = report.notable();
    let is_few = notable.len() <= style.most_listings
        && report.kernels.iter().filter(|kernel| kernel.listing.is_some()).count() <= style.most_listings;
    let is_open = is_few || report.kernels.len() == 1 || report.is_lint;
    if report.kernels.len() > 1 && !report.is_lint {
        page.verdicts();
    }
    if is_open {
        page.out.extend(notable.par_iter().map(|kernel| render_kernel(report, kernel, style)).collect::<Vec<_>>());
    } else {
        page.findings(Level::Regression, "Regressions", MOST_REGRESSIONS);
        page.findings(Level::Improvement, "Improvements", MOST_IMPROVEMENTS);
        page.totals();
    }
    if !is_open || style.all_patterns {
        page.patterns();
    }
    if !is_open {
        page.kernels(&notable);
    }
    if let Some(command) = report.accept.as_ref().filter(|_| !report.passed) {
        line!(page, "\n{} on `{}`. To accept the change:\n  {}", "Failed".red().bold(), report.fail_on, plain(command));
    }
    page.out
}

/// One kernel alone.
pub fn render_kernel(report: &Report, kernel: &KernelReport, style: Style) -> String {
    let mut page = Page { report, style, out: String::new() };
    page.kernel(kernel);
    page.out
}

impl Page<'_> {
    fn name(&self, kernel: &KernelReport, taken: usize) -> String {
        let function = if kernel.device_function { " (device function)" } else { "" };
        format!(
            "{}{function}",
            names::shorten(&plain(&kernel.name), self.style.width.saturating_sub(taken + function.len()).max(30))
        )
    }

    fn heading(&mut self) {
        let report = self.report;
        line!(self, "{}", report.summary().bold());
        for (sign, source) in Pair::new("old", "new").zip(report.inputs.as_ref()).into_iter().filter(|_| !report.is_lint) {
            let toolchain = source.toolchain.as_ref().map(|toolchain| format!(" ({})", plain(toolchain))).unwrap_or_default();
            line!(self, "{}", format!("{sign}: {}{toolchain}", plain(&source.name)).dimmed());
        }
        report.caveats().iter().for_each(|caveat| line!(self, "{}", plain(caveat).dimmed()));
    }

    fn verdicts(&mut self) {
        let (rows, one_sided) = (self.report.verdicts(), self.report.one_sided());
        let compared: Vec<_> = rows.iter().filter(|(arch, _)| !one_sided.iter().any(|(other, ..)| other == arch)).collect();
        let width = rows.iter().map(|(arch, _)| plain(arch).len()).max().unwrap_or(0);
        line!(self, "");
        if !compared.is_empty() {
            line!(
                self,
                "  {:width$}{}",
                "",
                Verdict::ALL.iter().map(|&it| format!("{it:>11}").color(colour(it)).to_string()).collect::<String>()
            );
        }
        for (arch, counts) in compared {
            let counts: String =
                counts.iter().map(|&count| if count == 0 { format!("{:>11}", "·") } else { format!("{count:11}") }).collect();
            line!(self, "  {:width$}{counts}", plain(arch));
        }
        for (arch, verdict, count) in one_sided {
            let regression = if verdict == Verdict::Removed { " (kernel-removed)" } else { "" };
            line!(self, "  {:width$}  {}: all {count} kernels{regression}", plain(&arch), verdict.name().color(colour(verdict)));
        }
    }

    fn finding(&mut self, finding: &Finding, with_level: bool) {
        let tint = [Color::Red, Color::Green, Color::Yellow][finding.level as usize];
        let label = if with_level { format!("{} {}", finding.level, finding.rule) } else { format!("    {}", finding.rule) };
        let waived = finding.waived.as_ref().map(|reason| format!(" [waived: {}]", plain(reason))).unwrap_or_default();
        line!(self, "  {}: {}{waived}", label.color(tint), plain(&finding.message));
    }

    fn findings(&mut self, level: Level, title: &str, most: usize) {
        let findings = self.report.findings(level);
        if findings.is_empty() {
            return;
        }
        let mut by_rule: Vec<&[_]> = findings.chunk_by(|a, b| a.1.rule == b.1.rule).collect();
        let counts: Vec<String> = by_rule.iter().map(|found| format!("{} {}", found.len(), found[0].1.rule)).collect();
        line!(self, "\n{}: {}", title.bold(), counts.join(", "));
        // Every rule gets its turn, so that many findings of one do not hide another.
        let share = (1..=most)
            .rev()
            .find(|&share| by_rule.iter().map(|found| found.len().min(share)).sum::<usize>() <= most)
            .unwrap_or(1);
        by_rule.iter_mut().for_each(|found| *found = &found[..found.len().min(share)]);
        let shown: Vec<_> = by_rule.into_iter().flatten().take(most).collect();
        for (kernel, finding) in &shown {
            line!(self, "  {} {} {}", kernel.id.dimmed(), plain(&kernel.arch_name()), self.name(kernel, 22));
            self.finding(finding, false);
        }
        if findings.len() > shown.len() {
            line!(self, "  and {} more", findings.len() - shown.len());
        }
    }

    fn totals(&mut self) {
        let totals = self.report.totals();
        if !totals.is_empty() {
            line!(
                self,
                "\n{}",
                format!("{:18}{:>12}{:>12}{:>9}{:>9}{:>7}", "Totals", "old", "new", "change", "helped", "hurt").bold()
            );
        }
        for (name, total) in totals {
            let Pair { old, new } = total.sums;
            let change = if old == 0 { String::new() } else { format!("{:+.2}%", (new as f64 / old as f64 - 1.0) * 100.0) };
            let (helped, hurt) = total.helped_and_hurt(name);
            line!(self, "  {name:16}{old:12}{new:12}{change:>9}{helped:9}{hurt:7}");
        }
    }

    fn patterns(&mut self) {
        let patterns = &self.report.patterns;
        // Any rescheduling trades many idioms back and forth, and those must not crowd out the real edits.
        let (mut idioms, mut count) = (0, 0);
        let (shown, rest): (Vec<_>, Vec<_>) = patterns.iter().partition(|pattern| {
            let is_idiom = pattern.at_best == Verdict::Reordered;
            let is_shown = self.style.all_patterns
                || count < MOST_PATTERNS && !(is_idiom && idioms >= MOST_IDIOMS && patterns.len() > MOST_PATTERNS);
            (idioms, count) = (idioms + usize::from(is_idiom), count + usize::from(is_shown));
            is_shown
        });
        if !patterns.is_empty() {
            line!(self, "\n{}", format!("{:10}{:>7}{:>8}  example", "Patterns", "kernels", "places").bold());
        }
        for pattern in shown {
            let offset = rows::cells(&pattern.example).latest().map_or(0, |cell| cell.offset);
            let example = format!("{:10} {offset:<#7x}", pattern.example_kernel).dimmed();
            line!(
                self,
                "{:17}{:8}  {example} {}",
                pattern.kernels,
                pattern.sites,
                plain(&pattern.summary).color(colour(pattern.at_best))
            );
        }
        if !rest.is_empty() {
            let once = rest.iter().filter(|pattern| pattern.sites == 1).count();
            line!(self, "  and {} more, of which {once} occur once; --patterns lists them all", rest.len());
        }
    }

    fn kernels(&mut self, notable: &[&KernelReport]) {
        let Some(worst) = notable.first() else { return };
        line!(self, "\n{}", "Kernels, worst first".bold());
        for kernel in notable.iter().take(MOST_KERNELS) {
            line!(
                self,
                "  {} {} {} {}",
                verdict(kernel.verdict),
                kernel.id.dimmed(),
                plain(&kernel.arch_name()),
                self.name(kernel, 32)
            );
        }
        if notable.len() > MOST_KERNELS {
            line!(self, "  and {} more; --all shows every one", notable.len() - MOST_KERNELS);
        }
        for verdict in [Verdict::Removed, Verdict::Added] {
            let mut bases: Vec<&str> =
                notable.iter().filter(|it| it.verdict == verdict).map(|it| names::base(&it.name)).collect();
            bases.sort_unstable();
            let mut families: Vec<&[&str]> = bases.chunk_by(|a, b| a == b).collect();
            families.sort_by_key(|family| std::cmp::Reverse(family.len()));
            let widest: Vec<String> =
                families.iter().take(3).map(|it| format!("{} {}", it.len(), names::shorten(&plain(it[0]), 40))).collect();
            if bases.len() > MOST_KERNELS {
                line!(self, "  {verdict}: {}{}", widest.join(", "), if families.len() > 3 { " and others" } else { "" });
            }
        }
        let inferred = notable.iter().filter(|kernel| kernel.is_inferred()).count();
        if inferred > 0 {
            line!(self, "  {} had another name, and the pair was inferred", counted(inferred, "kernel"));
        }
        let stages = [crate::outcome::Stage::Ptxas, crate::outcome::Stage::BeforePtxas]
            .map(|stage| notable.iter().filter(|it| it.came_in == Some(stage)).count());
        if stages != [0, 0] {
            line!(self, "  same PTX, different SASS: {}; different PTX: {}", counted(stages[0], "kernel"), stages[1]);
        }
        line!(self, "\nTo open one:\n  {} --kernel {}", plain(&self.report.command), worst.id);
    }

    fn kernel(&mut self, kernel: &KernelReport) {
        let verdict = if self.report.is_lint {
            String::new()
        } else {
            format!("{}  ", kernel.verdict.name().color(colour(kernel.verdict)).bold())
        };
        line!(self, "\n{verdict}{}  {} {}", self.name(kernel, 30).bold(), plain(&kernel.arch_name()), kernel.id.dimmed());
        let figures = kernel.figures().into_iter().filter(|(_, figures)| figures.old != figures.new);
        let figures: Vec<String> = figures.map(|(name, Pair { old, new })| format!("{name} {old} → {new}")).collect();
        if !figures.is_empty() {
            line!(self, "  {}", figures.join(", "));
        }
        kernel.remarks().iter().for_each(|remark| line!(self, "  {}", plain(remark)));
        kernel.findings.iter().for_each(|finding| self.finding(finding, true));
        let hunks = rows::hunks(kernel, self.report.ignored, self.style.context, self.style.in_full);
        let layout = Layout::new(hunks.iter().copied().flatten(), self.style.width);
        let mut room = if self.style.in_full || self.report.kernels.len() == 1 { usize::MAX } else { MOST_ROWS };
        let mut shown = 0;
        for (number, hunk) in hunks.iter().enumerate() {
            if room == 0 {
                break;
            }
            let source = kernel
                .listing
                .as_ref()
                .zip(hunk.iter().find(|row| !row.classes.is_empty()).and_then(|row| row.new.as_ref()))
                .and_then(|(listing, cell)| {
                    listing
                        .sides
                        .new
                        .sources
                        .iter()
                        .take_while(|(from, _)| *from <= cell.index)
                        .last()
                        .map(|(_, source)| plain(&source.to_string()).into_owned())
                });
            line!(
                self,
                "{}",
                if number == 0 && source.is_none() {
                    String::new()
                } else {
                    format!("  ⋯ {}", source.unwrap_or_default()).dimmed().to_string()
                }
            );
            for row in hunk.iter().take(room) {
                layout.row(row, self.report.ignored).into_iter().for_each(|text| line!(self, "{text}"));
                shown += usize::from(!row.classes.without(self.report.ignored).is_empty());
            }
            room = room.saturating_sub(hunk.len());
        }
        let rows = kernel.listing.iter().flat_map(|listing| &listing.rows);
        let hidden = rows.filter(|row| !row.classes.without(self.report.ignored).is_empty()).count() - shown;
        if hidden > 0 {
            line!(
                self,
                "  {}",
                format!(
                    "⋯ {} not shown: {} --kernel {} --all",
                    counted(hidden, "differing row"),
                    plain(&self.report.command),
                    kernel.id
                )
                .dimmed()
            );
        }
    }
}
