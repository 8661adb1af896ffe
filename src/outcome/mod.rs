//! The report model. Every format is drawn from it, and JSON is it.

mod decoded;

pub use decoded::*;

use crate::{
    analysis::Metrics,
    diff::pairing::PairedBy,
    model::{Class, Classes, Isa, Level, Pair, Schedule, SourceLine, Verdict},
    policy::FailOn,
    rules::{self, Finding},
};
use schemars::JsonSchema;
use serde::Serialize;
use std::{collections::BTreeMap, sync::Arc};

/// Goes up only if a field is removed or changes its meaning.
pub const SCHEMA: u32 = 1;

/// The result of a comparison.
#[derive(Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Report {
    /// The version of this layout.
    pub schema: u32,
    /// What was compared.
    pub inputs: Pair<Source>,
    /// What one input or both do not show, and the verdicts therefore do not cover.
    pub not_compared: Vec<String>,
    /// Classes that were left out of the verdicts.
    #[schemars(with = "Vec<Class>")]
    pub ignored: Classes,
    /// The mildest outcome that fails.
    pub fail_on: FailOn,
    /// No kernel fails.
    pub passed: bool,
    /// What a reader should know about the comparison as a whole.
    pub notices: Vec<String>,
    /// Every kernel, by architecture and then in the new input's order.
    pub kernels: Vec<KernelReport>,
    /// The same edit across kernels, widest first.
    pub patterns: Vec<Pattern>,
    /// It is one version's hazards, and there is no old side.
    #[serde(skip)]
    pub(crate) is_lint: bool,
    /// The start of a command that repeats the comparison.
    #[serde(skip)]
    pub(crate) command: String,
    /// The command that accepts the change.
    #[serde(skip)]
    pub(crate) accept: Option<String>,
}

/// One side of a comparison.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Source {
    /// As it was given.
    pub name: String,
    /// Where the input names it.
    pub toolchain: Option<String>,
}

/// What became of one kernel or device function.
#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct KernelReport {
    /// Short and stable; `--kernel` accepts it.
    pub id: String,
    /// Demangled.
    pub name: String,
    /// With its suffix, if the input says.
    pub arch: Option<String>,
    /// The instruction set.
    pub isa: Isa,
    /// It is called from kernels, and not launched.
    pub device_function: bool,
    /// What became of it.
    pub verdict: Verdict,
    /// It fails the gate.
    pub fails: bool,
    /// Why the two sides were taken for one kernel.
    pub paired_by: Option<PairedBy>,
    /// What makes it `changed` that is on no instruction.
    pub reasons: Vec<String>,
    /// Where both sides hold its PTX: whether that differs too.
    pub came_in: Option<Stage>,
    /// Before.
    pub old: Option<Side>,
    /// After.
    pub new: Option<Side>,
    /// The rows that have a class.
    pub changes: Vec<Change>,
    /// Worst first.
    pub findings: Vec<Finding>,
    /// How many instructions of both sides have a class that is at best `changed`.
    pub changed_instructions: u32,
    #[serde(skip)]
    pub(crate) listing: Option<Listing>,
}

/// The part of the compiler in which a change came in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    /// Same PTX, different SASS.
    Ptxas,
    /// The PTX differs too: the source or the front end changed.
    BeforePtxas,
}

/// One side of a kernel.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Side {
    /// Mangled.
    pub symbol: String,
    /// The relative path and archive member.
    pub origin: Arc<str>,
    /// Its figures.
    pub metrics: Metrics,
    #[serde(skip)]
    pub(crate) path: Arc<str>,
}

/// An instruction that differs from its counterpart, or has none.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Change {
    /// Before.
    pub old: Option<Cell>,
    /// After.
    pub new: Option<Cell>,
    /// How they differ.
    #[schemars(with = "Vec<Class>")]
    pub classes: Classes,
    /// What a `barrier` or an `encoding` amounts to, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<String>,
}

/// One side of a row.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Cell {
    /// In bytes, or the instruction's number where the input has no addresses.
    pub offset: u32,
    /// With code addresses as offsets.
    pub text: String,
    /// Its control code in words, where it has one.
    #[serde(serialize_with = "in_words")]
    #[schemars(with = "Option<String>")]
    pub(crate) control: Option<Schedule>,
    #[serde(skip)]
    pub(crate) index: u32,
    #[serde(skip)]
    pub(crate) depth: u32,
}

fn in_words<S: serde::Serializer>(schedule: &Option<Schedule>, serializer: S) -> Result<S::Ok, S::Error> {
    match schedule {
        Some(schedule) => serializer.collect_str(schedule),
        None => serializer.serialize_none(),
    }
}

/// Every row of a kernel, for the formats that show context.
#[derive(Debug, Default)]
pub struct Listing {
    pub rows: Vec<Change>,
    pub sides: Pair<Threads>,
}

/// What connects the instructions of one side, by their indexes.
#[derive(Debug, Default)]
pub struct Threads {
    pub sources: Vec<(u32, SourceLine)>,
    /// Producer, waiter and counter.
    pub waits: Vec<(u32, u32, u8)>,
    pub counters: Vec<String>,
    /// Instruction, register name and value, in the order of the text. Values that correspond share a number.
    pub values: Vec<(u32, String, u32)>,
}

/// One edit, wherever it occurs.
#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Pattern {
    /// Without registers or addresses.
    pub summary: String,
    /// How many kernels have it.
    pub kernels: usize,
    /// How many places have it.
    pub sites: usize,
    /// The best verdict that it allows.
    pub at_best: Verdict,
    /// The id of a kernel that has it.
    pub example_kernel: String,
    /// Its first row there.
    pub example: Change,
}

/// How one figure moved over the kernels that both sides have.
#[derive(Default)]
pub struct Total {
    pub sums: Pair<u64>,
    pub fell: usize,
    pub rose: usize,
}

impl Total {
    /// By convention less counts as helped, except of occupancy. Neither says anything about run time.
    pub fn helped_and_hurt(&self, name: &str) -> (usize, usize) {
        if name == "occupancy" { (self.rose, self.fell) } else { (self.fell, self.rose) }
    }
}

impl KernelReport {
    pub(crate) fn is_inferred(&self) -> bool {
        self.paired_by.is_some_and(|by| by != PairedBy::Symbol && by != PairedBy::Position)
    }

    pub(crate) fn sides(&self) -> Pair<Option<&Side>> {
        Pair::new(self.old.as_ref(), self.new.as_ref())
    }

    pub(crate) fn arch_name(&self) -> String {
        match (&self.arch, self.isa) {
            (Some(arch), Isa::Ptx | Isa::Nvvm) => format!("{arch} {}", self.isa),
            (arch, isa) => arch.clone().unwrap_or_else(|| isa.to_string()),
        }
    }

    /// Each figure that both sides have.
    pub(crate) fn figures(&self) -> Vec<(&'static str, Pair<u32>)> {
        let Some(figures) = self.sides().complete().map(|sides| sides.map(|side| side.metrics.headline())) else {
            return Vec::new();
        };
        let old = |name| figures.old.iter().find(|(other, _)| *other == name)?.1;
        figures.new.iter().filter_map(|&(name, new)| Some((name, Pair::new(old(name)?, new?)))).collect()
    }

    /// What else a reader needs to make sense of the verdict.
    pub(crate) fn remarks(&self) -> Vec<String> {
        let inferred = self.paired_by.filter(|_| self.is_inferred()).zip(self.old.as_ref()).map(|(by, old)| {
            let how = if by == PairedBy::Name {
                "its name"
            } else if by == PairedBy::Body {
                "its equal body"
            } else {
                "similarity"
            };
            format!("paired by {how} with {}", crate::names::shorten(&crate::names::demangle(&old.symbol), 100))
        });
        let stage = self.came_in.map(|stage| match stage {
            Stage::Ptxas => "same PTX, different SASS: the change came in with ptxas".to_owned(),
            Stage::BeforePtxas => "the PTX differs too: the change came in before ptxas".to_owned(),
        });
        inferred.into_iter().chain(self.reasons.iter().cloned()).chain(stage).collect()
    }

    /// Sorts worst first.
    pub(crate) fn severity(&self) -> impl Ord + use<> {
        let worst = self
            .findings
            .first()
            .filter(|finding| finding.level == Level::Regression)
            .and_then(|finding| rules::rank(finding.rule));
        (!self.fails, worst.unwrap_or(usize::MAX), std::cmp::Reverse((self.verdict.rank(), self.changed_instructions)))
    }
}

impl Report {
    /// How many kernels of each architecture have each verdict.
    pub(crate) fn verdicts(&self) -> Vec<(String, [usize; 7])> {
        let count = |kernels: &[KernelReport]| {
            std::array::from_fn(|at| kernels.iter().filter(|kernel| kernel.verdict as usize == at).count())
        };
        self.kernels
            .chunk_by(|a, b| (a.isa, &a.arch) == (b.isa, &b.arch))
            .map(|kernels| (kernels[0].arch_name(), count(kernels)))
            .collect()
    }

    /// Architectures with several kernels that only one side has. Reports give each one line.
    pub(crate) fn one_sided(&self) -> Vec<(String, Verdict, usize)> {
        let all = self.verdicts();
        let whole = |(arch, counts): &(String, [usize; 7])| {
            let verdict = [Verdict::Added, Verdict::Removed]
                .into_iter()
                .find(|&verdict| counts[verdict as usize] == counts.iter().sum::<usize>())?;
            Some((arch.clone(), verdict, counts[verdict as usize])).filter(|_| counts[verdict as usize] > 1)
        };
        all.iter().filter_map(whole).collect()
    }

    /// The kernels that are worth a line of their own, worst first.
    pub(crate) fn notable(&self) -> Vec<&KernelReport> {
        let one_sided = self.one_sided();
        let is_notable = |kernel: &&KernelReport| {
            (kernel.verdict != Verdict::Identical || !kernel.findings.is_empty())
                && !one_sided.iter().any(|(arch, ..)| *arch == kernel.arch_name())
        };
        let mut kernels: Vec<_> = self.kernels.iter().filter(is_notable).collect();
        kernels.sort_by_key(|kernel| kernel.severity());
        kernels
    }

    /// Findings of a level, worst rule first and then by how far the figure moved.
    pub(crate) fn findings(&self, level: Level) -> Vec<(&KernelReport, &Finding)> {
        let all = self.notable().into_iter().flat_map(|kernel| kernel.findings.iter().map(move |finding| (kernel, finding)));
        let mut findings: Vec<_> = all.filter(|(_, finding)| finding.level == level).collect();
        let moved = |finding: &Finding| finding.old.zip(finding.new).map(|(old, new)| old.abs_diff(new) * 100 / old.max(1));
        findings.sort_by_key(|(_, finding)| (rules::rank(finding.rule), std::cmp::Reverse(moved(finding))));
        findings
    }

    /// The figures that moved in some kernel.
    pub(crate) fn totals(&self) -> Vec<(&'static str, Total)> {
        let (mut order, mut totals) = (Vec::new(), BTreeMap::<_, Total>::new());
        for (name, figures) in self.kernels.iter().flat_map(KernelReport::figures) {
            order.extend((!totals.contains_key(name)).then_some(name));
            let total = totals.entry(name).or_default();
            total.sums = total.sums.zip(figures).map(|(sum, figure)| sum + u64::from(figure));
            (total.fell, total.rose) =
                (total.fell + usize::from(figures.new < figures.old), total.rose + usize::from(figures.new > figures.old));
        }
        order.into_iter().filter_map(|name| totals.remove_entry(name)).filter(|(_, total)| total.fell + total.rose > 0).collect()
    }

    /// `296 kernels: 83 changed, 213 retimed; 4 regressions`
    pub(crate) fn summary(&self) -> String {
        let regressions =
            self.kernels.iter().flat_map(|kernel| &kernel.findings).filter(|finding| finding.level == Level::Regression).count();
        let kernels = counted(self.kernels.len(), "kernel");
        if self.is_lint {
            return format!("{kernels}, {}", if regressions == 0 { "no hazards".into() } else { counted(regressions, "hazard") });
        }
        let count = |&verdict: &Verdict| (self.kernels.iter().filter(|kernel| kernel.verdict == verdict).count(), verdict);
        let verdicts = Verdict::ALL
            .iter()
            .rev()
            .map(count)
            .filter(|&(count, _)| count > 0)
            .map(|(count, verdict)| format!("{count} {verdict}"));
        let regressions = if regressions > 0 { format!("; {}", counted(regressions, "regression")) } else { String::new() };
        format!("{kernels}: {}{regressions}", verdicts.collect::<Vec<_>>().join(", "))
    }

    /// The lines that qualify every verdict.
    pub(crate) fn caveats(&self) -> Vec<String> {
        let missing = (!self.not_compared.is_empty()).then(|| format!("not compared: {}", self.not_compared.join(", ")));
        let ignored = (!self.ignored.is_empty()).then(|| format!("ignored: {}", self.ignored.to_string().replace(' ', ", ")));
        missing.into_iter().chain(ignored).chain(self.notices.iter().cloned()).collect()
    }
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
