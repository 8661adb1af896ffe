//! Which value each instruction reads, whatever register it is in: static single assignment form.
//!
//! ```text
//!     MOV  R2, R7          (copies leave no node: R2 is whatever R7 was)
//! @P0 FADD R2, R2, R3      Select(P0, Result(FADD), R7's value)
//! @P0 STG  [R4], R2        reads Result(FADD), since its guard is the same
//! ```
//!
//! The cost follows the number of registers that are live into each block.

use super::{Edge, Graph, NONE, Way};
use crate::model::{Instruction, Kernel, Leaf, Register, Source};
use foldhash::{HashMap, HashSet};
use std::ops::Range;

pub type Value = u32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Node {
    Leaf(Leaf),
    /// What a register held at entry.
    Entry(Register),
    Result {
        instruction: u32,
        result: u16,
    },
    /// One of `Values::arguments`, by the edge that control came along.
    Phi {
        block: u32,
        arguments: Range<u32>,
    },
    /// What a guarded write leaves, or a call that may overwrite a register.
    Select {
        instruction: u32,
        result: u16,
        then: Value,
        otherwise: Value,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Read {
    pub value: Value,
    /// The copy that last carried it here, if any.
    pub via: u32,
}

#[derive(Debug, Default)]
pub struct Values {
    /// Each comes after those it depends on, except that a phi may look ahead.
    pub nodes: Vec<Node>,
    /// An edge, or `NONE` for the kernel's start, and the value that comes along it.
    pub arguments: Vec<(u32, Value)>,
    /// The nodes that each instruction made, and each block's phis.
    pub made: Vec<Range<u32>>,
    pub phis: Vec<Range<u32>>,
    reads: Vec<Read>,
    first_read: Vec<u32>,
    /// There were too many live registers to follow, and values do not cross blocks.
    pub is_approximate: bool,
}

/// Pairs of a block and a register that is live into it.
const LIVE_BUDGET: usize = 1 << 25;

impl Values {
    pub fn new(kernel: &Kernel, graph: &Graph) -> Self {
        let mut builder = Builder { kernel, graph, values: Self::default(), written: Vec::new(), leaves: HashMap::default() };
        let written = |blocks: &Vec<u32>| {
            let code = blocks.iter().flat_map(|&block| builder.code(block));
            code.flat_map(|it| kernel.writes(it).chain(it.form.clobbers.iter().copied())).collect()
        };
        builder.written = graph.callees.iter().map(written).collect();
        let count = kernel.register_count();
        let live = builder.liveness(count);
        builder.name(&live, count);
        let mut values = builder.values;
        values.drop_trivial_phis(graph);
        values.see_through_guards(kernel, graph);
        values
    }

    /// One for each of the form's inputs, and then the guard.
    #[inline]
    pub fn reads(&self, index: u32) -> &[Read] {
        &self.reads[self.first_read[index as usize] as usize..self.first_read[index as usize + 1] as usize]
    }

    #[inline]
    pub fn node(&self, value: Value) -> &Node {
        &self.nodes[value as usize]
    }

    pub fn arguments(&self, range: &Range<u32>) -> &[(u32, Value)] {
        &self.arguments[range.start as usize..range.end as usize]
    }

    /// The instruction that last wrote a value, and which of its results that was.
    #[inline]
    pub fn producer(&self, value: Value) -> Option<(u32, u16)> {
        match *self.node(value) {
            Node::Result { instruction, result } | Node::Select { instruction, result, .. } => Some((instruction, result)),
            _ => None,
        }
    }

    /// Replaces each phi that can only ever be one value by that value.
    fn drop_trivial_phis(&mut self, graph: &Graph) {
        let mut same: Vec<Value> = (0..self.nodes.len() as u32).collect();
        let find = |same: &[Value], mut value: Value| {
            while same[value as usize] != value {
                value = same[value as usize];
            }
            value
        };
        // Two calls of one callee give two values, though the same instruction makes both.
        let is_return = |edge: u32| edge != NONE && matches!(graph.edges[edge as usize].way, Way::Return(_));
        for _ in 0..MOST_SWEEPS {
            let mut has_changed = false;
            for phi in graph.order.iter().flat_map(|&block| self.phis[block as usize].clone()) {
                let Node::Phi { arguments, .. } = self.node(phi) else { continue };
                let arguments = self.arguments(arguments);
                if same[phi as usize] != phi || arguments.iter().any(|&(edge, _)| is_return(edge)) {
                    continue;
                }
                let mut others = arguments.iter().map(|&(_, value)| find(&same, value)).filter(|&value| value != phi);
                if let Some(only) = others.next().filter(|&first| first < phi && others.all(|other| other == first)) {
                    (same[phi as usize], has_changed) = (only, true);
                }
            }
            if !has_changed {
                break;
            }
        }
        for value in 0..same.len() {
            same[value] = same[same[value] as usize];
        }
        let rename = |value: &mut Value| *value = same[*value as usize];
        self.reads.iter_mut().for_each(|read| rename(&mut read.value));
        self.arguments.iter_mut().for_each(|(_, value)| rename(value));
        for (value, node) in self.nodes.iter_mut().enumerate() {
            match node {
                Node::Select { then, otherwise, .. } => [then, otherwise].into_iter().for_each(rename),
                Node::Phi { .. } if same[value] as usize != value => *node = Node::Leaf(Leaf(0)),
                _ => {}
            }
        }
    }

    fn condition(&self, kernel: &Kernel, index: u32) -> Option<(Value, bool)> {
        let form = &kernel.instructions[index as usize].form;
        let guard = form.guard.filter(|_| form.clobbers.is_empty())?;
        Some((self.reads(index).last()?.value, guard.negated))
    }

    /// What `value` is, given that `condition` holds.
    fn under(&self, kernel: &Kernel, mut value: Value, (predicate, negated): (Value, bool)) -> Value {
        while let Node::Select { instruction, then, otherwise, .. } = *self.node(value)
            && let Some((_, other_negated)) = self.condition(kernel, instruction).filter(|&(other, _)| other == predicate)
        {
            value = if other_negated == negated { then } else { otherwise };
        }
        value
    }

    fn see_through_guards(&mut self, kernel: &Kernel, graph: &Graph) {
        for index in graph.order.iter().flat_map(|&block| graph.blocks[block as usize].range.clone()) {
            let Some((predicate, negated)) = self.condition(kernel, index) else { continue };
            let form = &kernel.instructions[index as usize].form;
            let first = self.first_read[index as usize] as usize;
            for at in (first..first + form.inputs.len()).filter(|_| !form.cross_lane && form.kind != crate::model::Kind::Warp) {
                self.reads[at].value = self.under(kernel, self.reads[at].value, (predicate, negated));
            }
            for value in self.made[index as usize].clone() {
                if let Node::Select { instruction, result, then, otherwise } = *self.node(value) {
                    let (then, otherwise) =
                        (self.under(kernel, then, (predicate, negated)), self.under(kernel, otherwise, (predicate, !negated)));
                    self.nodes[value as usize] = Node::Select { instruction, result, then, otherwise };
                }
            }
        }
    }
}

/// Clobbered registers are numbered as results from here on, clear of any true result.
const FIRST_CLOBBER: u16 = 1 << 15;

/// Each sweep clears one level of nesting. A phi that is left over costs precision and nothing else.
const MOST_SWEEPS: usize = 16;

struct Builder<'a> {
    kernel: &'a Kernel,
    graph: &'a Graph,
    values: Values,
    /// By each local callee.
    written: Vec<HashSet<Register>>,
    leaves: HashMap<u64, Value>,
}

impl<'a> Builder<'a> {
    fn code(&self, block: u32) -> &'a [Instruction] {
        let range = &self.graph.blocks[block as usize].range;
        &self.kernel.instructions[range.start as usize..range.end as usize]
    }

    fn carries(&self, edge: Edge, register: Register) -> bool {
        match edge.way {
            Way::Direct | Way::Call => true,
            Way::Over(callee) => !self.written[callee as usize].contains(&register),
            Way::Return(callee) => self.written[callee as usize].contains(&register),
        }
    }

    /// The registers that are live into each block, in order.
    fn liveness(&mut self, count: usize) -> Vec<Vec<Register>> {
        let (kernel, blocks) = (self.kernel, self.graph.blocks.len());
        // For each register, the blocks that read it first, and those that overwrite it.
        let (mut needs, mut kills) = (vec![Vec::new(); count], vec![Vec::new(); count]);
        for block in 0..blocks as u32 {
            let mut deferred = Vec::new();
            for instruction in self.code(block) {
                let form = &instruction.form;
                let is_kept = |guarded: bool| guarded && form.guard.is_some();
                let kept = form
                    .outputs
                    .iter()
                    .filter(|output| is_kept(output.guarded))
                    .map(|output| kernel.register(instruction, output.place));
                for register in kernel.reads(instruction).chain(kept).map(|register| register as usize) {
                    if kills[register].last() != Some(&block) && needs[register].last() != Some(&block) {
                        needs[register].push(block);
                    }
                }
                deferred.extend(kernel.writes(instruction));
                for register in if form.bundled { deferred.drain(..0) } else { deferred.drain(..) } {
                    if kills[register as usize].last() != Some(&block) {
                        kills[register as usize].push(block);
                    }
                }
            }
        }
        let (mut live, mut killed, mut total) = (vec![Vec::new(); blocks], vec![NONE; blocks], 0);
        for (register, (mut work, kills)) in (0..).zip(needs.into_iter().zip(kills)) {
            kills.into_iter().for_each(|block| killed[block as usize] = register);
            while let Some(block) = work.pop() {
                if live[block as usize].last() == Some(&register) {
                    continue;
                }
                live[block as usize].push(register);
                total += 1;
                let sources = self.graph.entries(block).filter(|&edge| total < LIVE_BUDGET && self.carries(edge, register));
                work.extend(sources.map(|edge| edge.from).filter(|&from| killed[from as usize] != register));
            }
        }
        self.values.is_approximate = total >= LIVE_BUDGET;
        live
    }

    fn push(&mut self, node: Node) -> Value {
        self.values.nodes.push(node);
        self.values.nodes.len() as u32 - 1
    }

    fn name(&mut self, live: &[Vec<Register>], count: usize) {
        let (kernel, graph) = (self.kernel, self.graph);
        let mut total = 0;
        for instruction in &kernel.instructions {
            self.values.first_read.push(total);
            total += (instruction.form.inputs.len() + usize::from(instruction.form.guard.is_some())) as u32;
            for input in &instruction.form.inputs {
                if let Source::Leaf(leaf) = input.source {
                    let next = (count + self.leaves.len()) as u32;
                    self.leaves.entry(leaf.0).or_insert(next);
                }
            }
        }
        self.values.first_read.push(total);
        self.values.reads = vec![Read { value: 0, via: NONE }; total as usize];
        self.values.nodes = (0..count as u32).map(Node::Entry).collect();
        self.values.nodes.resize(count + self.leaves.len(), Node::Entry(0));
        self.leaves.iter().for_each(|(&leaf, &value)| self.values.nodes[value as usize] = Node::Leaf(Leaf(leaf)));
        self.values.made = vec![0..0; kernel.instructions.len()];
        self.values.phis = vec![0..0; graph.blocks.len()];

        let at_entry = |register: Register| Read { value: register, via: NONE };
        let mut current: Vec<Read> = (0..count as u32).map(at_entry).collect();
        // For each edge that has been passed, what is in the registers that are live at its end.
        let mut along: Vec<Option<Vec<Read>>> = vec![None; graph.edges.len()];
        let mut open = Vec::new();
        for &block in &graph.order {
            let (entries, first) = (&graph.blocks[block as usize].entries, self.values.nodes.len() as u32);
            for (slot, &register) in live[block as usize].iter().enumerate() {
                let edges = entries.iter().filter(|&&edge| self.carries(graph.edges[edge as usize], register));
                let arriving = |&edge: &u32| {
                    along[edge as usize].as_ref().filter(|_| !matches!(graph.edges[edge as usize].way, Way::Return(_)))
                };
                let mut arriving = edges
                    .map(|edge| arriving(edge).map(|reads| reads[slot]))
                    .chain((block == 0).then_some(Some(at_entry(register))));
                let first = arriving.next().unwrap_or(Some(at_entry(register)));
                let agreed = first.filter(|first| arriving.all(|other| other.is_some_and(|other| other.value == first.value)));
                current[register as usize] = agreed.unwrap_or_else(|| {
                    open.push((self.values.nodes.len(), block, slot));
                    Read { value: self.push(Node::Phi { block, arguments: 0..0 }), via: NONE }
                });
            }
            self.values.phis[block as usize] = first..self.values.nodes.len() as u32;
            self.run(block, &mut current);
            for &edge in &graph.blocks[block as usize].exits {
                along[edge as usize] = Some(
                    live[graph.edges[edge as usize].to as usize].iter().map(|&register| current[register as usize]).collect(),
                );
            }
        }
        for (phi, block, slot) in open {
            let (register, start) = (live[block as usize][slot], self.values.arguments.len() as u32);
            for &edge in &graph.blocks[block as usize].entries {
                let reads = along[edge as usize].as_ref().filter(|_| self.carries(graph.edges[edge as usize], register));
                self.values.arguments.extend(reads.map(|reads| (edge, reads[slot].value)));
            }
            self.values.arguments.extend((block == 0).then_some((NONE, register)));
            self.values.nodes[phi] = Node::Phi { block, arguments: start..self.values.arguments.len() as u32 };
        }
    }

    fn run(&mut self, block: u32, current: &mut [Read]) {
        let kernel = self.kernel;
        let mut writes: Vec<(Register, Read)> = Vec::new();
        for (index, instruction) in self.graph.blocks[block as usize].range.clone().zip(self.code(block)) {
            let (form, first) = (&*instruction.form, self.values.first_read[index as usize] as usize);
            for (read, input) in self.values.reads[first..].iter_mut().zip(&form.inputs) {
                *read = match input.source {
                    Source::Register(place) => current[kernel.register(instruction, place) as usize],
                    Source::Leaf(leaf) => Read { value: self.leaves[&leaf.0], via: NONE },
                };
            }
            let mut is_guarded = false;
            if let Some(guard) = form.guard {
                let register = kernel.register(instruction, guard.place);
                self.values.reads[first + form.inputs.len()] = current[register as usize];
                // An execution mask starts with every live lane on.
                is_guarded = !guard.lanes || current[register as usize].value != register;
            }
            let start = self.values.nodes.len() as u32;
            for output in &form.outputs {
                let (register, result) = (kernel.register(instruction, output.place), output.result);
                let mut read = match form.is_copy {
                    true => Read { value: self.values.reads[first + usize::from(result)].value, via: index },
                    false => Read { value: self.push(Node::Result { instruction: index, result }), via: NONE },
                };
                if is_guarded && output.guarded {
                    read.value = self.push(Node::Select {
                        instruction: index,
                        result,
                        then: read.value,
                        otherwise: current[register as usize].value,
                    });
                }
                writes.push((register, read));
            }
            for (&register, result) in form.clobbers.iter().zip(FIRST_CLOBBER..) {
                let Some(&Read { value: otherwise, .. }) = current.get(register as usize) else { continue };
                let then = self.push(Node::Result { instruction: index, result });
                let value = self.push(Node::Select { instruction: index, result, then, otherwise });
                writes.push((register, Read { value, via: NONE }));
            }
            self.values.made[index as usize] = start..self.values.nodes.len() as u32;
            if !form.bundled {
                writes.drain(..).for_each(|(register, read)| current[register as usize] = read);
            }
        }
        writes.into_iter().for_each(|(register, read)| current[register as usize] = read);
    }
}
