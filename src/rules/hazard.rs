use super::{Context, Finding, Rule, Threshold};
use crate::{
    analysis::{
        NONE, Subject,
        hazards::{self, Danger, Hazard},
        scoreboard,
    },
    isa,
    model::{Class, Flow, Instruction, Kind, Level, Pair, Spaces},
};
use foldhash::HashSet;

pub const RULE: Rule = Rule {
    name: "hazard",
    meaning: "Newly, a result can be read or a source overwritten before its barrier is waited for; a wait on asynchronous copies covers \
              less; or the stalls from a fixed-latency producer to its consumer fall below both the old sum and the least that ptxas leaves.",
    threshold: Threshold::ANY,
    check,
};

/// One lost wait can expose many instructions. A comparison names this many of each kind.
const MOST: usize = 8;

fn named(subject: &Subject, index: u32) -> String {
    format!("`{}` at {:#x}", subject.text(index), subject.at(index).offset)
}

fn describe(subject: &Subject, hazard: &Hazard) -> Finding {
    let register = isa::syntax(subject.kernel.header.isa).register_name(subject.kernel, hazard.register);
    let (consumer, producer) = (named(subject, hazard.consumer), named(subject, hazard.producer));
    let message = match hazard.danger {
        Danger::ResultRead => format!("{consumer} can read {register} before {producer} has written it"),
        Danger::ResultOverwritten => format!("{consumer} can write {register} before {producer} has written it"),
        Danger::SourceOverwritten => format!("{consumer} can overwrite {register} before {producer} has read it"),
    };
    Finding::new(&RULE, Level::Regression, message).at(subject, Some(hazard.consumer))
}

/// Every hazard of one version.
pub fn lint(subject: &Subject) -> Vec<Finding> {
    hazards::find(subject).iter().map(|hazard| describe(subject, hazard)).collect()
}

fn check(context: &Context, _: Threshold) -> Vec<Finding> {
    let all = context.comparison.rows.iter().fold(crate::model::Classes::default(), |all, row| all.with(row.classes));
    let mut findings = Vec::new();
    // A fragment that never ends is a list of instructions, and not a program that could go wrong.
    let is_program = context.subjects.new.kernel.instructions.iter().rev().any(|it| it.form.flow != Flow::Next);
    // With the same text and the same producers behind each wait, the same registers are safe.
    if is_program && (!context.comparison.has_same_text || all.contains(Class::Barrier)) {
        findings.extend(unguarded(context));
        findings.extend(loosened(context));
    }
    findings.extend(hurried(context).into_iter().take(MOST));
    findings
}

fn unguarded(context: &Context) -> Vec<Finding> {
    let (subjects, partners) = (context.subjects, &context.comparison.alignment.partners.new);
    let now = hazards::find(subjects.new);
    let before = if now.is_empty() { Vec::new() } else { hazards::find(subjects.old) };
    let before: HashSet<_> = before.into_iter().map(|it| (it.producer, it.consumer, it.danger)).collect();
    let is_new = |it: &&Hazard| !before.contains(&(partners[it.producer as usize], partners[it.consumer as usize], it.danger));
    now.iter().filter(is_new).take(MOST).map(|hazard| describe(subjects.new, hazard)).collect()
}

/// Asynchronous copies land in shared memory, where no register check can follow them.
fn loosened(context: &Context) -> Option<Finding> {
    let in_flight = context.subjects.map(|subject| scoreboard::in_flight(subject.kernel, &subject.graph));
    let groups = context.count(|it| it.form.timing.asynchronous);
    if groups.either(|count| count == 0) || groups.old != groups.new {
        return None;
    }
    let uses_shared = |it: &Instruction| {
        it.form.effect.reads.intersects(Spaces::SHARED | Spaces::LOCAL)
            && !it.form.effect.reads.contains(Spaces::GLOBAL)
            && it.form.kind == Kind::Load
    };
    let waits = context.subjects.map(|subject| {
        let waits = subject.kernel.instructions.iter().filter(|it| it.form.kind == Kind::Wait);
        waits.flat_map(|it| &it.form.timing.waits).map(|&(_, left)| left).collect::<Vec<_>>()
    });
    let rows = context.comparison.rows.iter().filter_map(|row| row.at.complete());
    let exposed = rows.filter(|at| {
        let instruction = context.subjects.new.at(at.new);
        (uses_shared(instruction)
            || instruction.form.kind == Kind::Matrix && instruction.form.timing.asynchronous
            || instruction.form.ordering.is_some())
            && waits.old != waits.new
    });
    let counts = |at: Pair<u32>| in_flight.as_ref().zip(at).map(|(counts, index)| u64::from(counts[index as usize]));
    let at =
        exposed.filter(|&at| counts(at).new > counts(at).old).min_by_key(|at| !uses_shared(context.subjects.new.at(at.new)))?;
    let Pair { old, new } = counts(at);
    let message = format!(
        "a wait covers less: asynchronous groups still in flight at {} {old} → {new}",
        named(context.subjects.new, at.new)
    );
    Some(Finding::new(&RULE, Level::Regression, message).figures(counts(at)).at(context.subjects.new, Some(at.new)))
}

/// A drain stalls for about this long, though its count reads 0.
const DRAIN: u32 = 40;

fn stall(instruction: &Instruction) -> u32 {
    instruction.schedule.map_or(DRAIN, |it| if it.stall == 0 && !it.yield_bit { DRAIN } else { it.stall.into() })
}

/// Fixed-latency results have no interlock: only the stalls between two instructions keep them apart.
fn hurried(context: &Context) -> Vec<Finding> {
    let Pair { old, new } = context.subjects;
    let (kernel, partners) = (new.kernel, &context.comparison.alignment.partners.new);
    // For each register, its last writer and the cycle at which that issued.
    let (mut written, mut clock, mut findings): (Vec<(u32, u32)>, _, _) = (Vec::new(), 0, Vec::new());
    for (consumer, instruction) in (0..).zip(&kernel.instructions).filter(|_| kernel.instructions[0].schedule.is_some()) {
        let reads = kernel
            .operands(instruction)
            .map(|register| (register, false))
            .chain(kernel.guard(instruction).map(|register| (register, true)));
        for (register, is_guard) in reads {
            let Some(&(producer, issued)) =
                written.get(register as usize).filter(|&&(at, issued)| at != NONE && clock - issued < 16)
            else {
                continue;
            };
            let (timing, sum) = (&new.at(producer).form.timing, clock - issued);
            let least = u32::from(if is_guard {
                timing.guard_latency
            } else {
                timing.latency.saturating_sub(instruction.form.timing.slack)
            });
            let (from, to) = (partners[producer as usize], partners[consumer as usize]);
            if sum >= least || from >= to || to == NONE || scoreboard::signals(new.at(producer)).0 != 0 || findings.len() >= MOST
            {
                continue;
            }
            let guards = [new.at(producer), instruction].map(|it| it.form.guard.map(|guard| (kernel.guard(it), guard.negated)));
            if matches!(guards, [Some((a, is_negated)), Some((b, is_also))] if a == b && is_negated != is_also) {
                continue;
            }
            let before: u32 = (from..to).map(|index| stall(old.at(index))).sum();
            if sum < before {
                let message = format!(
                    "stalls from {} to {} {before} → {sum}, and its result takes {least}",
                    named(new, producer),
                    named(new, consumer)
                );
                findings.push(
                    Finding::new(&RULE, Level::Regression, message)
                        .figures(Pair::new(before.into(), sum.into()))
                        .at(new, Some(consumer)),
                );
                break;
            }
        }
        for register in kernel.writes(instruction).map(|register| register as usize) {
            written.resize(written.len().max(register + 1), (NONE, 0));
            written[register] = (consumer, clock);
        }
        let leaves = instruction.form.flow == Flow::Call || !instruction.form.falls_through();
        clock += if leaves { DRAIN } else { stall(instruction) };
    }
    findings
}
