use super::{Context, Finding, Rule, Threshold};
use crate::model::{Arithmetic, Class, Float, Instruction, Level, Pair};
use std::collections::BTreeSet;

pub const RULE: Rule = Rule {
    name: "fp-semantics",
    meaning: "FMA contraction is lost, or rounding, flush-to-zero or saturation changes. A gained FMA, or another approximation, is a note.",
    threshold: Threshold::ANY,
    check,
};

fn check(context: &Context, threshold: Threshold) -> Vec<Finding> {
    if context.comparison.has_same_text {
        return Vec::new();
    }
    [contraction(context, threshold), modes(context, threshold), approximations(context)].into_iter().flatten().collect()
}

fn is(instruction: &Instruction, arithmetic: Arithmetic) -> bool {
    instruction.form.float.is_some_and(|float| float.arithmetic == arithmetic)
}

/// A lost FMA leaves a multiplication and an addition, so all three counts must move together.
fn contraction(context: &Context, threshold: Threshold) -> Option<Finding> {
    let [adds, multiplies, fused] = [0, 1, 2].map(|at| context.tallies.map(|tally| u64::from(tally.arithmetic[at])));
    let (level, rises) = (threshold.fall(fused)?, |it: Pair<u64>| it.new > it.old);
    let moved = fused.old.abs_diff(fused.new);
    let follows = |it: Pair<u64>| {
        rises(it) != rises(fused)
            && it.old != it.new
            && (2 * it.old.abs_diff(it.new) >= moved || fused.either(|count| count == 0))
    };
    // The new multiplications must really feed additions, or it is only that other code was chosen.
    let subject = if rises(fused) { context.subjects.old } else { context.subjects.new };
    let partners =
        if rises(fused) { &context.comparison.alignment.partners.old } else { &context.comparison.alignment.partners.new };
    let other = if rises(fused) { context.subjects.new } else { context.subjects.old };
    let is_fresh = |index: u32, arithmetic| {
        is(subject.at(index), arithmetic)
            && other.kernel.instructions.get(partners[index as usize] as usize).is_none_or(|it| !is(it, arithmetic))
    };
    let is_split = |&index: &u32| {
        let mut producers = subject.values().reads(index).iter().filter_map(|read| subject.values().producer(read.value));
        is_fresh(index, Arithmetic::Add) && producers.any(|(producer, _)| is_fresh(producer, Arithmetic::Multiply))
    };
    let split = (follows(adds) && follows(multiplies))
        .then(|| (0..subject.len()).filter(is_split).max_by_key(|&at| (subject.depth(at), !at)))??;
    let message = format!(
        "fused multiply-adds {} → {}; multiplies {} → {}, adds {} → {}",
        fused.old, fused.new, multiplies.old, multiplies.new, adds.old, adds.new
    );
    Some(match level {
        Level::Regression => Finding::new(&RULE, level, message).figures(fused).at(subject, Some(split)),
        _ => Finding::new(&RULE, Level::Note, message).figures(fused).at_old(subject, Some(split)),
    })
}

/// The same operation on the same values, in another mode.
fn modes(context: &Context, threshold: Threshold) -> Option<Finding> {
    let mode = |float: Float| (float.rounding, float.flushes, float.saturates);
    let rows = context.comparison.rows.iter().filter(|row| row.classes.contains(Class::Modifier));
    let mut changed = rows.filter_map(|row| {
        let forms = context.subjects.zip(row.at.complete()?).map(|(subject, index)| &subject.at(index).form);
        let floats = forms.map(|form| form.float).complete()?;
        (!floats.agree(mode) && floats.agree(|float| float.arithmetic)).then_some((row.at.new, forms, floats))
    });
    // A pair that only the alignment made leaves the kernel with as many of one spelling as it had.
    let (at, forms, floats, counts) = changed.by_ref().take(64).find_map(|(at, forms, floats)| {
        let counts = forms.map(|form| context.count(|instruction| instruction.form.mnemonic == form.mnemonic));
        (threshold.fall(counts.old) == Some(Level::Regression) && counts.new.new > counts.new.old)
            .then_some((at, forms, floats, counts.old))
    })?;
    let what = match floats {
        _ if !floats.agree(|float| float.rounding) => "rounding",
        _ if !floats.agree(|float| float.flushes) => "flush-to-zero",
        _ => "saturation",
    };
    let message = format!(
        "{what} changed: `{0}` became `{1}`; count of `{0}` {2} → {3}",
        forms.old.mnemonic, forms.new.mnemonic, counts.old, counts.new
    );
    Some(Finding::new(&RULE, Level::Regression, message).figures(counts).at(context.subjects.new, at))
}

fn approximations(context: &Context) -> Option<Finding> {
    let used = context.subjects.map(|subject| {
        let approximations = subject.kernel.instructions.iter().filter(|instruction| is(instruction, Arithmetic::Approximate));
        approximations.map(|instruction| &*instruction.form.mnemonic).collect::<BTreeSet<_>>()
    });
    let name = *used.new.symmetric_difference(&used.old).next()?;
    let counts = context.count(|instruction| *instruction.form.mnemonic == *name);
    let finding =
        Finding::new(&RULE, Level::Note, format!("approximation `{name}` {} → {}", counts.old, counts.new)).figures(counts);
    Some(context.place(finding, |instruction| *instruction.form.mnemonic == *name))
}
