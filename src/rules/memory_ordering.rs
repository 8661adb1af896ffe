use super::{Context, Finding, Rule, Threshold};
use crate::model::{Instruction, Level, Ordering, Sync};
use std::collections::BTreeSet;

pub const RULE: Rule = Rule {
    name: "memory-ordering",
    meaning: "A fence, barrier or atomic is lost or weakened.",
    threshold: Threshold::ANY,
    check,
};

fn check(context: &Context, threshold: Threshold) -> Vec<Finding> {
    if context.comparison.has_same_text {
        return Vec::new();
    }
    let used: BTreeSet<Ordering> =
        context.subjects.old.kernel.instructions.iter().filter_map(|instruction| instruction.form.ordering).collect();
    // Less unrolling, or two branches merged, takes away accesses along with what orders them.
    let accesses = context.count(|instruction| instruction.form.access.is_some() && instruction.form.ordering.is_none());
    let bytes = context.tallies.map(|tally| tally.work()[..4].iter().sum::<u64>());
    let has_shrunk = accesses.new < accesses.old && bytes.new < bytes.old;
    let mut findings: Vec<(Sync, Finding)> = Vec::new();
    for least in used.into_iter().rev() {
        let is_as_strong = |instruction: &Instruction| {
            instruction
                .form
                .ordering
                .is_some_and(|it| it.sync == least.sync && it.scope >= least.scope && it.strength >= least.strength)
        };
        let counts = context.count(is_as_strong);
        if threshold.fall(counts) != Some(Level::Regression)
            || (has_shrunk && counts.new > 0)
            || findings.iter().any(|(sync, _)| *sync == least.sync)
        {
            continue;
        }
        let lost = context.find(false, |instruction| instruction.form.ordering == Some(least));
        let what = ["fences", "barriers", "atomics", "ordered accesses"][least.sync as usize];
        let example = lost.map_or("", |lost| &context.subjects.old.at(lost).form.mnemonic);
        let finding = Finding::new(
            &RULE,
            Level::Regression,
            format!("{what} at least as strong as `{example}` {} → {}", counts.old, counts.new),
        );
        let successor = lost.and_then(|lost| context.comparison.alignment.partner_of_old(lost));
        let finding = finding.figures(counts);
        findings.push((
            least.sync,
            if successor.is_some() {
                finding.at(context.subjects.new, successor)
            } else {
                finding.at_old(context.subjects.old, lost)
            },
        ));
    }
    findings.into_iter().map(|(_, finding)| finding).collect()
}
