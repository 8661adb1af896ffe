//! Which producers each wait covers, along every path. Barrier numbers play no part in the answer.

use super::Graph;
use crate::model::{Instruction, Kernel, Schedule};

pub const COUNTERS: usize = 8;
/// Hardware counters stop here, and so does the memory of what is outstanding.
pub const MOST_OUTSTANDING: u8 = 63;

/// The counters that an instruction raises until its results arrive, and until its sources are read.
#[inline]
pub fn signals(instruction: &Instruction) -> (u8, u8) {
    let bit = |barrier: Option<u8>| barrier.map_or(0, |barrier| 1 << barrier);
    let Schedule { write_barrier, read_barrier, .. } = instruction.schedule.unwrap_or_default();
    (bit(write_barrier) | instruction.form.timing.signals, bit(read_barrier))
}

pub fn counters(mut mask: u8) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let counter = (mask != 0).then(|| mask.trailing_zeros() as u8);
        mask &= mask.wrapping_sub(1);
        counter
    })
}

/// Each counter that an instruction waits on, and how many signals it lets stay outstanding.
#[inline]
pub fn waits(instruction: &Instruction) -> impl Iterator<Item = (u8, u8)> {
    let masked = counters(instruction.schedule.map_or(0, |schedule| schedule.wait)).map(|counter| (counter, 0));
    masked.chain(instruction.form.timing.waits.iter().copied())
}

/// A signal that a wait covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cover {
    pub producer: u32,
    /// It stands for the producer's sources having been read, not for its result.
    pub is_read: bool,
    pub counter: u8,
}

#[derive(Clone, Copy)]
struct Outstanding {
    cover: Cover,
    /// The fewest signals that have followed it on its counter.
    age: u8,
}

#[derive(Debug, Default)]
pub struct Waits {
    /// For each block, waiters and what they cover, in order.
    blocks: Vec<Vec<(u32, Cover)>>,
}

impl Waits {
    pub fn new(kernel: &Kernel, graph: &Graph) -> Self {
        let mut blocks = vec![Vec::new(); graph.blocks.len()];
        let overtakes = |it: &Outstanding| kernel.instructions[it.cover.producer as usize].form.timing.overtakes;
        let run = |block: u32, state: &mut Vec<Outstanding>| {
            let covers: &mut Vec<(u32, Cover)> = &mut blocks[block as usize];
            covers.clear();
            for index in graph.blocks[block as usize].range.clone() {
                let instruction = &kernel.instructions[index as usize];
                for (counter, left) in waits(instruction) {
                    state.retain(|it| {
                        let is_covered = it.cover.counter == counter && (left == 0 || it.age >= left && !overtakes(it));
                        covers.extend(is_covered.then_some((index, it.cover)));
                        !is_covered
                    });
                }
                let (results, sources) = signals(instruction);
                for (counter, is_read) in counters(sources).map(|it| (it, true)).chain(counters(results).map(|it| (it, false))) {
                    let cover = Cover { producer: index, is_read, counter };
                    let step = u8::from(!instruction.form.timing.overtakes || state.len() > 2 * usize::from(MOST_OUTSTANDING));
                    state.retain_mut(|it| {
                        it.age += step * u8::from(it.cover.counter == counter);
                        it.cover != cover && it.age <= MOST_OUTSTANDING
                    });
                    state.push(Outstanding { cover, age: 0 });
                }
            }
        };
        graph.forward(run, |into, from| merge(into, from, |a, b| a.cover == b.cover, |a, b| lower(&mut a.age, b.age)));
        Self { blocks }
    }

    pub fn covered_by(&self, graph: &Graph, waiter: u32) -> impl Iterator<Item = Cover> {
        let covers = &self.blocks[graph.block_of[waiter as usize] as usize];
        covers[covers.partition_point(|&(at, _)| at < waiter)..]
            .iter()
            .take_while(move |&&(at, _)| at == waiter)
            .map(|&(_, cover)| cover)
    }

    /// Every waiter with each signal that it covers.
    pub fn all(&self) -> impl Iterator<Item = (u32, Cover)> {
        self.blocks.iter().flatten().copied()
    }
}

/// More than any hardware can have in flight; it bounds the work on code that never waits.
const MOST_TRACKED: usize = 1024;

/// Adds to a set the items that it lacks, and combines those that it has. Says whether it changed.
pub fn merge<T: Clone>(
    into: &mut Vec<T>,
    from: &[T],
    same: impl Fn(&T, &T) -> bool,
    combine: impl Fn(&mut T, &T) -> bool,
) -> bool {
    if into.is_empty() {
        into.extend_from_slice(from);
        return !from.is_empty();
    }
    let mut has_changed = false;
    for item in from {
        if let Some(known) = into.iter_mut().find(|known| same(known, item)) {
            has_changed |= combine(known, item);
        } else if into.len() < MOST_TRACKED {
            into.push(item.clone());
            has_changed = true;
        }
    }
    has_changed
}

pub fn lower(value: &mut u8, to: u8) -> bool {
    std::mem::replace(value, to.min(*value)) > to
}

/// For each instruction, the most groups of asynchronous work that can be in flight when it has issued.
/// Empty if the kernel starts none.
pub fn in_flight(kernel: &Kernel, graph: &Graph) -> Vec<u8> {
    const MANY: u8 = 16;
    if !kernel.instructions.iter().any(|instruction| instruction.form.timing.asynchronous) {
        return Vec::new();
    }
    let mut counts = vec![0; kernel.instructions.len()];
    let run = |block: u32, state: &mut [u8; COUNTERS]| {
        for index in graph.blocks[block as usize].range.clone() {
            let instruction = &kernel.instructions[index as usize];
            waits(instruction).for_each(|(counter, left)| _ = lower(&mut state[usize::from(counter)], left));
            counts[index as usize] = state.iter().sum();
            for counter in counters(signals(instruction).0).filter(|_| instruction.form.timing.asynchronous) {
                state[usize::from(counter)] = MANY.min(state[usize::from(counter)] + 1);
            }
        }
    };
    graph.forward(run, |into, from| {
        let before = std::mem::replace(into, std::array::from_fn(|counter| into[counter].max(from[counter])));
        before != *into
    });
    counts
}
