use super::{Context, Finding, Rule, Threshold};
use crate::model::{Kind, Level};

pub const RULE: Rule = Rule { name: "tensor-ops", meaning: "Matrix instructions are lost.", threshold: Threshold::ANY, check };

fn check(context: &Context, threshold: Threshold) -> Vec<Finding> {
    let counts = context.tallies.map(|tally| u64::from(tally.kinds[Kind::Matrix as usize]));
    let work = context.tallies.map(|tally| tally.matrix_work);
    // Fewer, larger instructions lose nothing, and neither does less unrolling, which loads less too.
    let loaded = context.tallies.map(|tally| tally.work()[0] + tally.work()[2]);
    let is_lost = work.new == 0 || (work.new < work.old && loaded.new >= loaded.old);
    let level = match threshold.fall(counts) {
        Some(Level::Regression) if is_lost => Level::Regression,
        Some(Level::Improvement) if counts.old == 0 => Level::Improvement,
        _ => return Vec::new(),
    };
    let finding = Finding::new(&RULE, level, format!("matrix instructions {} → {}", counts.old, counts.new)).figures(counts);
    vec![context.place(finding, |instruction| instruction.form.kind == Kind::Matrix)]
}
