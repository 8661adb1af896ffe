use super::{Context, Finding, Rule, Threshold};
use crate::model::Kind;

pub const RULE: Rule = Rule {
    name: "fp64",
    meaning: "Double-precision arithmetic appears in a kernel that had none.",
    threshold: Threshold::ANY,
    check,
};

fn check(context: &Context, threshold: Threshold) -> Vec<Finding> {
    let counts = context.tallies.map(|tally| u64::from(tally.kinds[Kind::Fp64 as usize]));
    let finding = |level| {
        Finding::new(&RULE, level, format!("double-precision instructions {} → {}", counts.old, counts.new)).figures(counts)
    };
    let level = threshold.rise(counts).filter(|_| counts.either(|count| count == 0));
    level.map(|level| context.place(finding(level), |instruction| instruction.form.kind == Kind::Fp64)).into_iter().collect()
}
