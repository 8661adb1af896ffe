use super::{Context, Finding, Rule, Threshold};
use crate::model::Level;
use std::collections::{BTreeMap, BTreeSet};

pub const RULE: Rule = Rule {
    name: "special-registers",
    meaning: "Never a regression: a note says that a kernel reads other special registers, or that a read moved into a loop.",
    threshold: Threshold::ANY,
    check,
};

fn check(context: &Context, _: Threshold) -> Vec<Finding> {
    if context.comparison.has_same_text {
        return Vec::new();
    }
    // Each register, with its most deeply nested read.
    let reads = context.subjects.map(|subject| {
        let mut reads: BTreeMap<&str, (u32, u32)> = BTreeMap::new();
        for (index, name) in
            (0..).zip(&subject.kernel.instructions).filter_map(|(index, it)| Some((index, it.form.special.as_deref()?)))
        {
            let deepest = reads.entry(name).or_insert((0, index));
            *deepest = (*deepest).max((subject.depth(index), index));
        }
        reads
    });
    let note = |message: String| Finding::new(&RULE, Level::Note, message);
    let describe = |name: &str| match (reads.old.get(name), reads.new.get(name)) {
        (None, Some(&(_, at))) => Some(note(format!("now reads %{name}")).at(context.subjects.new, Some(at))),
        (Some(&(_, at)), None) => Some(note(format!("no longer reads %{name}")).at_old(context.subjects.old, Some(at))),
        (Some((0, _)), Some(&(1.., at))) => {
            Some(note(format!("the read of %{name} moved into a loop")).at(context.subjects.new, Some(at)))
        }
        _ => None,
    };
    reads.old.keys().chain(reads.new.keys()).copied().collect::<BTreeSet<_>>().into_iter().filter_map(describe).collect()
}
