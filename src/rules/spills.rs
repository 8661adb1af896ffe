use super::{Context, Finding, Rule, Threshold};
use crate::{
    analysis::Tally,
    model::{Instruction, Level, Pair},
};

pub const RULE: Rule = Rule {
    name: "spills",
    meaning: "Local-memory traffic or the stack frame appears, grows, or moves into a loop.",
    threshold: Threshold::ANY,
    check,
};

const LOCAL: [usize; 2] = [Tally::LOCAL_LOADS, Tally::LOCAL_STORES];

fn is_local(instruction: &Instruction) -> bool {
    Tally::traffic(instruction).is_some_and(|(traffic, _)| LOCAL.contains(&traffic))
}

fn check(context: &Context, threshold: Threshold) -> Vec<Finding> {
    let local_bytes = |tally: &Tally| LOCAL.map(|traffic| tally.bytes(traffic)).iter().sum::<u64>();
    let stack = context.metrics.map(|metrics| metrics.stack_bytes.map(u64::from)).complete().unwrap_or_default();
    let traffic = context.tallies.map(local_bytes);
    let looped = context.metrics.map(|metrics| metrics.loops.iter().flatten().map(|it| local_bytes(&it.tally)).sum::<u64>());
    // A local array is read more often when its loop is unrolled further, and that is no spill.
    let size = context.tallies.map(|tally| u64::from(tally.instructions));
    let outgrew_code = traffic.old == 0 || traffic.new * size.old > traffic.old * size.new || context.is_same_size();
    let Pair { old: [old_loads, old_stores], new: [loads, stores] } =
        context.tallies.map(|tally| LOCAL.map(|traffic| tally.count(traffic)));
    let accesses = format!("local loads {old_loads} → {loads}, stores {old_stores} → {stores}");
    let stack_message = || format!("stack frame {} → {} bytes; {accesses}", stack.old, stack.new);
    let traffic_message = || format!("local-memory traffic {} → {} bytes; {accesses}", traffic.old, traffic.new);
    let (level, figures, message) = match (threshold.rise(stack), threshold.rise(traffic), threshold.rise(looped)) {
        (Some(Level::Regression), ..) => (Level::Regression, stack, stack_message()),
        (_, Some(Level::Regression), _) if outgrew_code => (Level::Regression, traffic, traffic_message()),
        (_, _, Some(Level::Regression))
            if looped.old == 0 || looped.new * traffic.old > looped.old * traffic.new && traffic.new >= traffic.old =>
        {
            (
                Level::Regression,
                looped,
                format!("local-memory traffic inside loops {} → {} bytes; {accesses}", looped.old, looped.new),
            )
        }
        (Some(level), ..) => (level, stack, stack_message()),
        (_, Some(Level::Improvement), _) => (Level::Improvement, traffic, traffic_message()),
        _ => return Vec::new(),
    };
    vec![context.place(Finding::new(&RULE, level, message).figures(figures), is_local)]
}
