//! The checker: the only thing that may call two different texts the same code. It never sees the alignment.
//!
//! Both kernels must have the same block graph. Every value then gets a number, on each side alone, from
//! its operation and the numbers of its inputs. An instruction with an effect also mixes in its block and
//! how many effects that it conflicts with come before it there; those counts fix the order of every
//! conflicting pair. Values that go round a loop start out all alike and are numbered again until no more
//! of them split. The kernels are the same if their effects have the same numbers.

use crate::{
    analysis::{
        NONE, Subject, Way,
        values::{Node, Value},
    },
    model::{Effect, Form, Kind, Pair, Spaces, hash},
};
use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;
use std::collections::BTreeMap;

/// Instructions that may be numbered, over all rounds. Past it the answer is no.
const BUDGET: usize = 1 << 25;
const UNDEFINED: u64 = 0x5eed;

pub struct Check {
    pub is_same: bool,
    /// For each instruction. Where the blocks are the same, equal numbers mean the same computation.
    pub numbers: Option<Pair<Vec<u64>>>,
}

/// Equal text needs no numbering. Delays and waits compute nothing, so they are left out.
pub fn has_same_text(subjects: Pair<&Subject>) -> bool {
    let kernels = subjects.map(|subject| subject.kernel);
    let computing = kernels.map(|kernel| kernel.computing().collect::<Vec<_>>());
    let same = |(&old, &new): (&usize, &usize)| {
        let sides = kernels.zip(Pair::new(&kernels.old.instructions[old], &kernels.new.instructions[new]));
        let landings = sides.zip(computing.as_ref()).map(|((kernel, instruction), computing)| {
            kernel.targets(instruction).iter().map(|target| computing.partition_point(|&at| at < target.index as usize))
        });
        sides.agree(|(kernel, instruction)| (instruction.form.spelling, kernel.holes(instruction)))
            && landings.old.eq(landings.new)
    };
    kernels.agree(|kernel| kernel.first_undefined)
        && computing.as_ref().agree(Vec::len)
        && computing.old.iter().zip(&computing.new).all(same)
}

pub fn check(subjects: Pair<&Subject>) -> Check {
    let refuse = Check { is_same: false, numbers: None };
    let is_opaque = subjects.either(|it| it.kernel.instructions.iter().any(|instruction| instruction.form.opaque));
    if is_opaque || !subjects.agree(shape) || subjects.either(|it| it.values().is_approximate) {
        return refuse;
    }
    if subjects.either(|it| it.graph.is_approximate) && !is_plain_renaming(subjects) {
        return refuse;
    }
    let mut sides = subjects.map(Numbering::new);
    let mut classes = 0;
    for _ in 0..BUDGET / (subjects.old.len() + subjects.new.len()) as usize {
        sides.as_mut().map(Numbering::round);
        let is_same = sides.as_ref().agree(|side| &side.effects);
        let phis = sides.as_ref().into_iter().flat_map(|side| side.phis.iter().map(|&phi| side.values[phi as usize]));
        let split = phis.collect::<HashSet<u64>>().len();
        // Numbers only ever split, so effects that differ now would differ in the end.
        if !is_same || (split == classes && (sides.old.rounds > 1 || split == 0)) {
            return Check { is_same, numbers: Some(sides.map(|side| side.instructions)) };
        }
        classes = split;
    }
    refuse
}

/// Each block's edges, by rank.
fn shape(subject: &Subject) -> Vec<(u32, u32, std::mem::Discriminant<Way>)> {
    let graph = &subject.graph;
    let rank = |block: u32| graph.blocks[block as usize].rank;
    let edges = graph
        .order
        .iter()
        .flat_map(|&block| graph.exits(block))
        .map(|edge| (rank(edge.from), rank(edge.to), std::mem::discriminant(&edge.way)));
    edges.chain([(graph.order.len() as u32, 0, std::mem::discriminant(&Way::Direct))]).collect()
}

/// Where edges are not known, only one renaming of all registers, in the same order, can be trusted.
fn is_plain_renaming(subjects: Pair<&Subject>) -> bool {
    subjects.agree(|subject| {
        let (kernel, mut names) = (subject.kernel, HashMap::default());
        let mut sequence = Vec::new();
        for instruction in kernel.computing().map(|index| &kernel.instructions[index]) {
            sequence.push(instruction.form.spelling);
            for register in kernel.reads(instruction).chain(kernel.writes(instruction)) {
                let next = names.len() as u64;
                sequence.push(*names.entry(register).or_insert(next));
            }
        }
        sequence
    })
}

/// The number of an operation on inputs, the same in any order that the operation allows.
#[inline]
pub fn combine(form: &Form, input: impl Fn(usize) -> u64) -> u64 {
    let tagged = |at: usize| input(at) ^ u64::from(form.inputs[at].tag).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let (operands, width) = (usize::from(form.commute.operands), usize::from(form.commute.width));
    let commuting = (0..operands)
        .fold(0u64, |sum, operand| sum.wrapping_add(hash::all((operand * width..(operand + 1) * width).map(tagged))));
    (operands * width..form.inputs.len()).map(tagged).fold(hash::mix(form.operation, commuting), hash::mix)
}

struct Numbering<'a> {
    subject: &'a Subject<'a>,
    values: Vec<u64>,
    instructions: Vec<u64>,
    /// Sorted.
    effects: Vec<u64>,
    phis: Vec<Value>,
    rounds: usize,
}

impl<'a> Numbering<'a> {
    fn new(subject: &'a Subject<'a>) -> Self {
        let values = subject.values();
        let first = |node: &Node| match *node {
            Node::Leaf(leaf) => leaf.0,
            Node::Entry(register) if register < subject.kernel.first_undefined => hash::mix(2, register.into()),
            _ => UNDEFINED,
        };
        let phis = values.phis.iter().cloned().flatten().filter(|&phi| matches!(values.node(phi), Node::Phi { .. })).collect();
        Self {
            subject,
            values: values.nodes.iter().map(first).collect(),
            instructions: vec![0; subject.len() as usize],
            effects: Vec::new(),
            phis,
            rounds: 0,
        }
    }

    fn round(&mut self) {
        let (subject, values, graph) = (self.subject, self.subject.values(), &self.subject.graph);
        let rank = |block: u32| u64::from(graph.blocks[block as usize].rank);
        let before = self.values.clone();
        // Registers that were never written are told apart by the order in which they are first read.
        let mut garbage: SmallVec<[Value; 4]> = SmallVec::new();
        self.effects.clear();
        self.rounds += 1;
        for &block in &graph.order {
            for phi in values.phis[block as usize].clone() {
                let Node::Phi { arguments, .. } = values.node(phi) else { continue };
                let argument = |&(edge, value): &(u32, Value)| {
                    let from = graph
                        .edges
                        .get(edge as usize)
                        .map_or(NONE.into(), |edge| rank(edge.from) << 1 | u64::from(edge.way == Way::Direct));
                    // In the first round all that comes round a loop is alike, constants included.
                    let is_back = graph.edges.get(edge as usize).is_some_and(|edge| rank(edge.from) >= rank(block));
                    hash::mix(
                        from,
                        if !is_back {
                            self.values[value as usize]
                        } else if self.rounds == 1 {
                            0
                        } else {
                            before[value as usize]
                        },
                    )
                };
                let sum = values.arguments(arguments).iter().map(argument).fold(0, u64::wrapping_add);
                self.values[phi as usize] = hash::all([before[phi as usize], rank(block), sum]);
            }
            let mut order = Order::default();
            for index in graph.blocks[block as usize].range.clone() {
                let (instruction, reads) = (subject.at(index), values.reads(index));
                let form = &*instruction.form;
                if form.is_timing() {
                    continue;
                }
                let is_garbage = |value: Value| self.values[value as usize] == UNDEFINED;
                for read in reads.iter().filter(|read| !form.is_copy && is_garbage(read.value)) {
                    garbage.extend((garbage.len() < 256 && !garbage.contains(&read.value)).then_some(read.value));
                }
                let read = |at: usize| match reads[at].value {
                    value if is_garbage(value) && !form.is_copy => {
                        hash::mix(3, garbage.iter().position(|&it| it == value).map_or(u64::from(!value), |it| it as u64))
                    }
                    value => self.values[value as usize],
                };
                let guard = form.guard.map_or(0, |guard| hash::mix(read(form.inputs.len()), guard.negated.into()));
                let targets =
                    subject.kernel.targets(instruction).iter().map(|target| rank(graph.block_of[target.index as usize]));
                let mut number = targets.fold(combine(form, read), hash::mix);
                if !form.is_pure() {
                    let address = form.access.as_ref().and_then(|access| {
                        let (base, offset) = access.address.clone()?;
                        Some((hash::all(base.flat_map(|at| [read(at), form.inputs[at].tag.into()])), offset, access.bytes))
                    });
                    number = hash::all([number, guard, rank(block), order.place(form, address)]);
                    self.effects.push(number);
                }
                self.instructions[index as usize] = hash::mix(number, guard);
                for value in values.made[index as usize].clone() {
                    self.values[value as usize] = match *values.node(value) {
                        Node::Select { then, otherwise, .. } => {
                            hash::all([guard, self.values[then as usize], self.values[otherwise as usize]])
                        }
                        Node::Result { result, .. } => hash::mix(number, result.into()),
                        _ => continue,
                    };
                }
            }
        }
        self.effects.sort_unstable();
    }
}

type Extents = BTreeMap<(i64, u16), u64>;

/// The effects so far in a block.
#[derive(Default)]
struct Order {
    counts: SmallVec<[(Effect, u64); 8]>,
    /// Plain accesses by base address and effect: how many, and how many at each offset and width.
    accesses: HashMap<(u64, Effect), (u64, Extents)>,
}

impl Order {
    /// How many earlier effects this one must stay after.
    fn place(&mut self, form: &Form, address: Option<(u64, i64, u16)>) -> u64 {
        const WIDEST: i64 = 64;
        let effect = form.effect;
        let mut place = 0;
        for &(earlier, count) in self.counts.iter().filter(|(earlier, _)| earlier.conflicts(effect)) {
            place += count;
            // Another thread of the warp may be handed data through shared memory with no barrier between.
            let may_excuse =
                !(effect.reads | effect.writes).contains(Spaces::SHARED) || (form.kind == Kind::Store && earlier == effect);
            if let Some((base, offset, bytes)) =
                address.filter(|_| may_excuse && (earlier.reads | earlier.writes) == (effect.reads | effect.writes))
                && let Some((same_base, at)) = self.accesses.get(&(base, earlier))
            {
                let near = at.range((offset.saturating_sub(WIDEST), 0)..(offset.saturating_add(bytes.into()), 0));
                let overlapping: u64 = near
                    .filter(|&(&(start, width), _)| start.saturating_add(width.into()) > offset)
                    .map(|(_, count)| count)
                    .sum();
                place -= same_base - overlapping;
            }
        }
        match self.counts.iter_mut().find(|(earlier, _)| *earlier == effect) {
            Some((_, count)) => *count += 1,
            None => self.counts.push((effect, 1)),
        }
        if let Some((base, offset, bytes)) = address {
            let (count, at) = self.accesses.entry((base, effect)).or_default();
            *count += 1;
            *at.entry((offset, bytes)).or_default() += 1;
        }
        place
    }
}
