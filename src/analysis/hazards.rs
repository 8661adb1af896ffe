//! Registers that can be touched while an earlier instruction is still to read or write them.
//!
//! Each variable-latency instruction leaves its registers *pending* until a wait covers them. Queues
//! run in order, so a later instruction's barrier also covers what is ahead of it in its queue.

use super::{
    Subject,
    scoreboard::{COUNTERS, MOST_OUTSTANDING, counters, lower, merge, signals, waits},
};
use crate::model::{Flow, Instruction, Kernel, Register, Shown, Source};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Danger {
    ResultRead,
    ResultOverwritten,
    SourceOverwritten,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hazard {
    pub consumer: u32,
    pub producer: u32,
    pub danger: Danger,
    pub register: Register,
}

/// The age on a counter that does not cover the register.
const UNCOVERED: u8 = u8::MAX;

#[derive(Clone, Copy)]
struct Pending {
    register: Register,
    producer: u32,
    is_result: bool,
    result_queue: u8,
    source_queue: u8,
    overtakes: bool,
    /// The producer's guard, until that predicate is written again.
    guard: Option<(Register, bool)>,
    /// The counters that cover it, and for each how many signals have come since.
    counters: u8,
    ages: [u8; COUNTERS],
}

impl Pending {
    fn cover(&mut self, mask: u8) {
        counters(mask & !self.counters).for_each(|counter| self.ages[usize::from(counter)] = 0);
        self.counters |= mask;
    }

    fn is_like(&self, other: &Self) -> bool {
        let key = |it: &Self| (it.register, it.is_result, it.counters, it.result_queue, it.source_queue, it.guard, it.overtakes);
        key(self) == key(other)
    }
}

struct Walk<'k> {
    kernel: &'k Kernel,
    /// Queues that have a fixed latency on some chips, and in which this kernel sets a barrier.
    variable_queues: u64,
    /// Marks each register that is pending or guards one that is, and some that no longer are.
    maybe_pending: Vec<u32>,
    stamp: u32,
}

pub fn find(subject: &Subject) -> Vec<Hazard> {
    let (kernel, graph) = (subject.kernel, &subject.graph);
    if !kernel.header.shown.contains(Shown::CONTROL_CODES) {
        return Vec::new();
    }
    let signalling = kernel.instructions.iter().filter(|instruction| signals(instruction) != (0, 0));
    let variable_queues = signalling.fold(0, |queues, instruction| queues | 1 << instruction.form.timing.result_queue) & !1;
    let mut walk = Walk { kernel, variable_queues, maybe_pending: Vec::new(), stamp: 0 };
    let mut found = vec![Vec::new(); graph.blocks.len()];
    let run = |block: u32, state: &mut Vec<Pending>| {
        found[block as usize].clear();
        // Falling through a guarded branch shows that its guard is false, so what had that guard never ran.
        if let [edge] = graph.blocks[block as usize].entries[..]
            && graph.edges[edge as usize].from + 1 == block
            && let Some(branch) =
                graph.last(kernel, block - 1).filter(|it| matches!(it.form.flow, Flow::Jump | Flow::Exit) && !it.form.conditional)
            && let Some(guard) = walk.guard(branch)
            && kernel.targets(branch).iter().all(|target| graph.block_of[target.index as usize] != block)
        {
            state.retain(|pending| pending.guard != Some(guard));
        }
        walk.stamp += 1;
        state.iter().for_each(|pending| walk.mark(pending));
        graph.blocks[block as usize].range.clone().for_each(|index| walk.step(index, state, &mut found[block as usize]));
    };
    let younger =
        |a: &mut Pending, b: &Pending| a.ages.iter_mut().zip(b.ages).fold(false, |changed, (a, b)| lower(a, b) | changed);
    graph.forward(run, |into, from| merge(into, from, Pending::is_like, younger));
    let mut hazards = found.concat();
    hazards.sort_unstable();
    hazards.dedup_by_key(|hazard| (hazard.consumer, hazard.producer));
    hazards
}

impl Walk<'_> {
    fn mark(&mut self, pending: &Pending) {
        for register in [pending.register, pending.guard.map_or(pending.register, |(predicate, _)| predicate)] {
            if self.maybe_pending.len() <= register as usize {
                self.maybe_pending.resize(register as usize + 64, 0);
            }
            self.maybe_pending[register as usize] = self.stamp;
        }
    }

    #[inline]
    fn is_marked(&self, register: Register) -> bool {
        self.maybe_pending.get(register as usize) == Some(&self.stamp)
    }

    #[inline]
    fn step(&mut self, index: u32, state: &mut Vec<Pending>, found: &mut Vec<Hazard>) {
        let instruction = &self.kernel.instructions[index as usize];
        let timing = &instruction.form.timing;
        if !state.is_empty() {
            let before = state.len();
            for (counter, left) in waits(instruction) {
                let age = |it: &Pending| it.ages[usize::from(counter)];
                state.retain(|it| age(it) == UNCOVERED || (left > 0 && (age(it) < left || it.overtakes)));
            }
            if timing.drains != 0 {
                state.retain(|it| it.is_result || it.source_queue != timing.drains);
            }
            if state.len() < before {
                self.stamp += 1;
                state.iter().for_each(|pending| self.mark(pending));
            }
            self.check(index, instruction, state, found);
        }
        let (results, sources) = signals(instruction);
        if results | sources != 0 || timing.variable || self.variable_queues >> timing.result_queue & 1 == 1 {
            self.issue(index, instruction, state);
        }
    }

    fn guard(&self, instruction: &Instruction) -> Option<(Register, bool)> {
        instruction
            .form
            .guard
            .filter(|guard| !guard.lanes)
            .map(|guard| (self.kernel.register(instruction, guard.place), guard.negated))
    }

    #[inline]
    fn check(&self, consumer: u32, instruction: &Instruction, state: &mut Vec<Pending>, found: &mut Vec<Hazard>) {
        let timing = &instruction.form.timing;
        let is_exclusive =
            |it: &Pending| it.guard.is_some_and(|(register, negated)| self.guard(instruction) == Some((register, !negated)));
        let shares = |queue: u8, other: u8| queue != 0 && queue == other;
        // Each pending register is reported once, where it is first touched.
        let mut touch = |register: Register, danger: &dyn Fn(&Pending) -> Option<Danger>| {
            state.retain(|it| {
                let danger = (it.register == register && !is_exclusive(it)).then(|| danger(it)).flatten();
                found.extend(danger.map(|danger| Hazard { consumer, producer: it.producer, danger, register }));
                danger.is_none()
            });
        };
        // What a function hands back may still be on its way: the caller is not here to wait for it.
        if instruction.form.flow != Flow::Return || instruction.form.inputs.len() < 8 {
            for register in self.kernel.reads(instruction).filter(|&register| self.is_marked(register)) {
                touch(register, &|it| {
                    (it.is_result && !(timing.chains && shares(it.result_queue, timing.result_queue)))
                        .then_some(Danger::ResultRead)
                });
            }
        }
        for register in self.kernel.writes(instruction).filter(|&register| self.is_marked(register)) {
            touch(register, &|it| match it.is_result {
                true => (!shares(it.result_queue, timing.result_queue)).then_some(Danger::ResultOverwritten),
                false => (!shares(it.source_queue, timing.source_queue)).then_some(Danger::SourceOverwritten),
            });
        }
        for register in self.kernel.writes(instruction).filter(|&register| self.is_marked(register)) {
            state.iter_mut().for_each(|it| it.guard = it.guard.filter(|&(predicate, _)| predicate != register));
        }
    }

    fn issue(&mut self, producer: u32, instruction: &Instruction, state: &mut Vec<Pending>) {
        let (kernel, timing, (results, sources)) = (self.kernel, &instruction.form.timing, signals(instruction));
        let (result_queue, source_queue, overtakes) = (timing.result_queue, timing.source_queue, timing.overtakes);
        if results | sources != 0 {
            for it in state.iter_mut() {
                for counter in counters((results | sources) & it.counters).filter(|_| !overtakes) {
                    it.ages[usize::from(counter)] = MOST_OUTSTANDING.min(it.ages[usize::from(counter)] + 1);
                }
                match it.is_result {
                    true if result_queue != 0 && it.result_queue == result_queue => it.cover(results),
                    false if source_queue != 0 && it.source_queue == source_queue => it.cover(results | sources),
                    _ => {}
                }
            }
        }
        let late = instruction.form.inputs.iter().filter_map(|input| match input.source {
            Source::Register(place) if input.late => Some((kernel.register(instruction, place), false)),
            _ => None,
        });
        let guard = self.guard(instruction);
        for (register, is_result) in late.chain(kernel.writes(instruction).map(|register| (register, true))) {
            let ages = [UNCOVERED; COUNTERS];
            let mut pending =
                Pending { register, producer, is_result, result_queue, source_queue, overtakes, guard, counters: 0, ages };
            pending.cover(if is_result { results } else { results | sources });
            // Whatever covers the newer use of a register in a queue covers the older one too.
            let queue = |it: &Pending| if is_result { it.result_queue } else { it.source_queue };
            let supersedes = |it: &Pending| {
                it.is_like(&pending)
                    || (it.is_result == is_result && it.guard == guard && queue(it) != 0 && queue(it) == queue(&pending))
            };
            match self
                .is_marked(register)
                .then(|| state.iter_mut().find(|it| it.register == register && supersedes(it)))
                .flatten()
            {
                Some(older) => *older = pending,
                None => state.push(pending),
            }
            self.mark(&pending);
        }
    }
}
