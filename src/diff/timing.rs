//! Differences in control codes. Barriers are compared by what they join, not by their numbers.

use super::alignment::Alignment;
use crate::{
    analysis::{NONE, Subject, scoreboard},
    model::{Class, Classes, Instruction, Kind, Pair, Schedule},
};
use smallvec::SmallVec;

/// A producer, by its index on its own side, and whether the wait is for its sources.
type Covered = SmallVec<[(u32, bool); 4]>;

/// For kernels with the same text: whether every barrier and wait is the same too.
pub fn has_same_barriers(subjects: Pair<&Subject>) -> bool {
    let code = subjects
        .map(|subject| subject.kernel.instructions.iter().map(|it| (it.form.spelling, it.schedule.map(Schedule::barriers))));
    code.old.eq(code.new)
}

fn sets(instruction: &Instruction) -> (bool, bool) {
    let (results, sources) = scoreboard::signals(instruction);
    (results != 0, sources != 0)
}

/// The producers that only one side's wait covers. One that came or went is reported on its own row.
fn uncommon(subjects: Pair<&Subject>, alignment: &Alignment, at: Pair<u32>) -> Pair<Covered> {
    let covered = subjects.zip(at).map(|(subject, index)| {
        let waits = scoreboard::waits(subject.at(index)).next().map(|_| subject.waits().covered_by(&subject.graph, index));
        waits.into_iter().flatten().map(|cover| (cover.producer, cover.is_read)).collect::<Covered>()
    });
    covered.as_ref().zip(covered.as_ref().swapped()).zip(alignment.partners.as_ref()).map(|((own, other), partners)| {
        let is_uncommon = |&(producer, is_read): &(u32, bool)| {
            partners[producer as usize] != NONE && !other.contains(&(partners[producer as usize], is_read))
        };
        own.iter().copied().filter(is_uncommon).collect()
    })
}

#[inline]
pub fn classes(subjects: Pair<&Subject>, alignment: &Alignment, at: Pair<u32>, same_barriers: bool) -> Classes {
    let instructions = subjects.zip(at).map(|(subject, index)| subject.at(index));
    let (forms, schedules) = (instructions.map(|it| &*it.form), instructions.map(|it| it.schedule.unwrap_or_default()));
    let mut classes = Classes::default();
    let is_respelled = forms.old.is_timing() && !forms.agree(|form| form.spelling);
    classes.set(Class::Stall, schedules.old.stall != schedules.new.stall || is_respelled && forms.old.kind == Kind::Delay);
    classes.set(Class::Yield, schedules.old.yield_bit != schedules.new.yield_bit);
    classes.set(Class::Reuse, !instructions.agree(|it| it.reuse) || schedules.old.odd_reuse != schedules.new.odd_reuse);
    if same_barriers
        || instructions.both(|it| it.form.kind != Kind::Wait && it.schedule.is_none_or(|it| it.barriers() == (None, None, 0)))
    {
        return classes;
    }
    let is_respelled_wait = is_respelled && forms.old.kind == Kind::Wait;
    let counts = |instruction: &Instruction| instruction.form.timing.waits.iter().map(|&(_, left)| left).collect::<Vec<_>>();
    let is_other_wait = is_respelled_wait && (instructions.old.schedule.is_none() || !instructions.agree(counts));
    let differs = !instructions.agree(sets)
        || is_other_wait
        || !instructions.agree(|it| scoreboard::waits(it).next().is_some())
        || uncommon(subjects, alignment, at).either(|covered| !covered.is_empty());
    classes.set(Class::Barrier, differs);
    classes.set(Class::BarrierName, !differs && (is_respelled_wait || !schedules.agree(Schedule::barriers)));
    classes
}

/// What a row of class `barrier` means, with instructions named by `name`.
pub fn explain(
    subjects: Pair<&Subject>,
    alignment: &Alignment,
    at: Pair<u32>,
    name: impl Fn(&Subject, u32) -> String,
) -> Vec<String> {
    let instructions = subjects.zip(at).map(|(subject, index)| subject.at(index));
    let (old, new) = (sets(instructions.old), sets(instructions.new));
    let mut words = Vec::new();
    for (was, is, what) in
        [(old.0, new.0, "a barrier"), (old.1, new.1, "a read barrier")].into_iter().filter(|(was, is, _)| was != is)
    {
        words.push(format!("{} sets {what}", if was && !is { "no longer" } else { "now" }));
    }
    for ((subject, covered), verb) in subjects.zip(uncommon(subjects, alignment, at)).zip(Pair::new("no longer", "now")) {
        let mut producers: Vec<String> =
            covered.iter().take(8).map(|&(producer, _)| format!("`{}`", name(subject, producer))).collect();
        producers.dedup();
        let more = if producers.len() > 2 { " and others" } else { "" };
        producers.truncate(2);
        words.extend((!producers.is_empty()).then(|| format!("{verb} waits for {}{more}", producers.join(", "))));
    }
    words
}
