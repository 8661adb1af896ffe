//! Findings: counted facts about what got worse or better. One file a rule.

mod access_width;
mod early_wait;
pub mod expectation;
mod fp64;
mod fp_semantics;
pub mod hazard;
pub mod kernel_removed;
mod loop_cycles;
mod memory_ordering;
mod occupancy;
mod special_registers;
mod spills;
mod tensor_ops;
mod unrolling;

use crate::{
    analysis::{LoopMetrics, Metrics, Subject, Tally},
    diff::Comparison,
    model::{Instruction, Level, Pair, SourceLine},
};
use serde::Serialize;

pub struct Rule {
    pub name: &'static str,
    /// When it reports a regression.
    pub meaning: &'static str,
    /// By default, the change that it lets pass.
    pub threshold: Threshold,
    check: fn(&Context, Threshold) -> Vec<Finding>,
}

/// Worst first, which is the order of a report.
pub const ALL: [&Rule; 14] = [
    &hazard::RULE,
    &memory_ordering::RULE,
    &expectation::RULE,
    &spills::RULE,
    &tensor_ops::RULE,
    &fp_semantics::RULE,
    &fp64::RULE,
    &occupancy::RULE,
    &access_width::RULE,
    &unrolling::RULE,
    &early_wait::RULE,
    &loop_cycles::RULE,
    &kernel_removed::RULE,
    &special_registers::RULE,
];

pub fn rank(name: &str) -> Option<usize> {
    ALL.iter().position(|rule| rule.name == name)
}

/// A figure must move by at least this share of its old value, and by at least this much.
#[derive(Clone, Copy, Debug, Default)]
pub struct Threshold {
    pub percent: u32,
    pub minimum: u32,
}

impl Threshold {
    const ANY: Self = Self { percent: 0, minimum: 1 };

    fn is_crossed(self, figures: Pair<u64>) -> bool {
        let change = figures.old.abs_diff(figures.new);
        change >= u64::from(self.minimum.max(1)) && change * 100 >= figures.old * u64::from(self.percent)
    }

    /// The level of a change in a figure of which more is worse.
    fn rise(self, figures: Pair<u64>) -> Option<Level> {
        self.is_crossed(figures).then_some(if figures.new > figures.old { Level::Regression } else { Level::Improvement })
    }

    /// Likewise where less is worse.
    fn fall(self, figures: Pair<u64>) -> Option<Level> {
        self.is_crossed(figures).then_some(if figures.new < figures.old { Level::Regression } else { Level::Improvement })
    }
}

/// A rule's statement about a kernel.
#[derive(Clone, Debug, Serialize, schemars::JsonSchema)]
pub struct Finding {
    /// The rule's name.
    pub rule: &'static str,
    /// How much it matters.
    pub level: Level,
    /// With the old and new figures, the loop and the source line.
    pub message: String,
    /// The figure before.
    pub old: Option<u64>,
    /// The figure after.
    pub new: Option<u64>,
    /// Of the instruction concerned; on the old side only if the new has none.
    pub offset: Option<u32>,
    /// How many loops are around that instruction.
    pub loop_depth: Option<u32>,
    /// Where it came from, if the input says.
    pub source: Option<SourceLine>,
    /// The reason given by the waiver that made a regression a note.
    pub waived: Option<String>,
    #[serde(skip)]
    pub(crate) at: Pair<Option<u32>>,
}

impl Finding {
    fn new(rule: &Rule, level: Level, message: String) -> Self {
        Self {
            rule: rule.name,
            level,
            message,
            old: None,
            new: None,
            offset: None,
            loop_depth: None,
            source: None,
            waived: None,
            at: Pair::default(),
        }
    }

    fn figures(self, figures: Pair<u64>) -> Self {
        Self { old: Some(figures.old), new: Some(figures.new), ..self }
    }

    /// Places it at an instruction of the new side.
    fn at(mut self, subject: &Subject, index: Option<u32>) -> Self {
        let Some(index) = index else { return self };
        (self.offset, self.loop_depth, self.at.new) = (Some(subject.at(index).offset), Some(subject.depth(index)), Some(index));
        self.source = subject.kernel.source(index as usize).cloned();
        let around = subject.loop_of(index).map(|it| subject.graph.blocks[subject.loops.all[it].header as usize].range.start);
        let around = around.map(|start| format!("loop at {:#x}, depth {}", subject.at(start).offset, subject.depth(index)));
        let place: Vec<String> = around.into_iter().chain(self.source.as_ref().map(SourceLine::to_string)).collect();
        if !place.is_empty() {
            self.message += &format!(" ({})", place.join(", "));
        }
        self
    }

    fn at_old(self, subject: &Subject, index: Option<u32>) -> Self {
        let placed = self.at(subject, index);
        Self { at: placed.at.swapped(), ..placed }
    }
}

/// What a rule looks at.
pub struct Context<'a> {
    subjects: Pair<&'a Subject<'a>>,
    comparison: &'a Comparison,
    metrics: Pair<&'a Metrics>,
    tallies: Pair<&'a Tally>,
    /// Loops that hold mostly the same instructions.
    loops: Vec<Pair<&'a LoopMetrics>>,
}

impl<'a> Context<'a> {
    /// The first instruction that passes `test`, preferring one in a loop and one that changed.
    fn find(&self, is_new: bool, test: impl Fn(&Instruction) -> bool) -> Option<u32> {
        let subject = if is_new { self.subjects.new } else { self.subjects.old };
        let rows =
            self.comparison.rows.iter().filter_map(|row| Some((if is_new { row.at.new? } else { row.at.old? }, row.classes)));
        let found = rows.filter(|&(index, _)| test(subject.at(index)));
        found.min_by_key(|&(index, classes)| std::cmp::Reverse((classes.at_best(), subject.depth(index)))).map(|(index, _)| index)
    }

    /// Places a finding about instructions that pass `test`, on the new side if it has any.
    fn place(&self, finding: Finding, test: impl Fn(&Instruction) -> bool) -> Finding {
        match self.find(true, &test) {
            None => finding.at_old(self.subjects.old, self.find(false, &test)),
            found => finding.at(self.subjects.new, found),
        }
    }

    fn count(&self, test: impl Fn(&Instruction) -> bool) -> Pair<u64> {
        self.subjects.map(|subject| subject.kernel.instructions.iter().filter(|instruction| test(instruction)).count() as u64)
    }

    /// Whether the kernel as a whole has about as much of some work as before. Unrolling and duplicated
    /// branches change every count together, and must not pass for the loss of one thing.
    fn is_same_size(&self) -> bool {
        self.tallies.agree(|tally| tally.work()[..4].to_vec())
    }

    fn pair_loops(&mut self) {
        let mut votes = foldhash::HashMap::<Pair<usize>, u32>::default();
        for at in self.comparison.rows.iter().filter_map(|row| row.at.complete()) {
            let loops = self.subjects.zip(at).map(|(subject, index)| subject.loop_of(index));
            loops.complete().into_iter().for_each(|loops| *votes.entry(loops).or_default() += 1);
        }
        for (loops, count) in votes {
            let described = self.subjects.zip(self.metrics).zip(loops).map(|((subject, metrics), at)| {
                let (start, all) =
                    (subject.graph.blocks[subject.loops.all[at].header as usize].range.start, metrics.loops.as_deref()?);
                all.get(all.partition_point(|it| it.start < start))
            });
            self.loops.extend(
                described.complete().filter(|loops| {
                    loops.both(|it| 3 * count > it.instructions) && loops.either(|it| 2 * count > it.instructions)
                }),
            );
        }
        self.loops.sort_by_key(|loops| (loops.new.start, loops.old.start));
    }
}

/// Runs every rule that `threshold` gives a threshold for.
pub fn run(
    subjects: Pair<&Subject>,
    comparison: &Comparison,
    metrics: Pair<&Metrics>,
    threshold: impl Fn(&Rule) -> Option<Threshold>,
) -> Vec<Finding> {
    let Some(tallies) = metrics.map(|metrics| metrics.tally.as_deref()).complete() else { return Vec::new() };
    let mut context = Context { subjects, comparison, metrics, tallies, loops: Vec::new() };
    context.pair_loops();
    ALL.into_iter().flat_map(|rule| threshold(rule).map(|threshold| (rule.check)(&context, threshold))).flatten().collect()
}
