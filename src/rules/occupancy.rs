use super::{Context, Finding, Rule, Threshold};
use crate::model::Pair;

pub const RULE: Rule = Rule {
    name: "occupancy",
    meaning: "Registers or shared memory cross a step, so that fewer warps fit.",
    threshold: Threshold::ANY,
    check,
};

fn check(context: &Context, threshold: Threshold) -> Vec<Finding> {
    let Some(warps) = context.metrics.map(|metrics| metrics.occupancy.map(u64::from)).complete() else { return Vec::new() };
    let figures =
        [("registers", context.metrics.map(|it| it.registers)), ("shared bytes", context.metrics.map(|it| it.shared_bytes))];
    let differing =
        figures.into_iter().filter_map(|(name, figures)| Some((name, figures.complete().filter(|it| it.old != it.new)?)));
    let causes: String = differing.map(|(name, Pair { old, new })| format!("; {name} {old} → {new}")).collect();
    // Another chip, or other launch bounds, is not the code's doing.
    let is_comparable = context.subjects.agree(|subject| &subject.kernel.header.arch) && !causes.is_empty();
    let message = format!("warps that fit {} → {}{causes}", warps.old, warps.new);
    threshold
        .fall(warps)
        .filter(|_| is_comparable)
        .map(|level| Finding::new(&RULE, level, message).figures(warps))
        .into_iter()
        .collect()
}
