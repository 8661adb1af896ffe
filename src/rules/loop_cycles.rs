use super::{Context, Finding, Rule, Threshold};
use crate::model::Level;

pub const RULE: Rule = Rule {
    name: "loop-cycles",
    meaning: "A loop doing the same work needs more issue cycles: by default over 10% and 8 cycles more.",
    threshold: Threshold { percent: 10, minimum: 8 },
    check,
};

fn check(context: &Context, threshold: Threshold) -> Vec<Finding> {
    let is_same_chip = context.subjects.agree(|subject| &subject.kernel.header.arch);
    let changed = context.loops.iter().filter(|loops| is_same_chip && loops.agree(|it| it.tally.work())).filter_map(|loops| {
        let cycles = loops.map(|it| it.issue_cycles.map(u64::from)).complete()?;
        Some((threshold.rise(cycles)?, cycles, loops))
    });
    let changed: Vec<_> = changed.collect();
    let of_level = |level: Level| {
        let loops = changed.iter().filter(|(it, ..)| *it == level);
        let others = loops.clone().count().checked_sub(1)?;
        let &(_, cycles, worst) =
            loops.max_by_key(|(_, cycles, _)| cycles.old.abs_diff(cycles.new) * 1000 / cycles.old.max(1))?;
        let more = if others > 0 { format!(", and {others} more like it") } else { String::new() };
        let (old, new) = (worst.old.instructions, worst.new.instructions);
        let message = format!("issue cycles per trip {} → {}; instructions {old} → {new}{more}", cycles.old, cycles.new);
        Some(Finding::new(&RULE, level, message).figures(cycles).at(context.subjects.new, Some(worst.new.start)))
    };
    [Level::Regression, Level::Improvement].into_iter().filter_map(of_level).collect()
}
