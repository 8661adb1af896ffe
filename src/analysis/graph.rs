//! Basic blocks and the edges between them.

use super::NONE;
use crate::model::{Flow, Kernel, Kind, reachable};
use smallvec::SmallVec;
use std::{cmp::Reverse, collections::BinaryHeap, ops::Range};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Direct,
    /// Into a callee in the same listing.
    Call,
    /// From a call to the instruction after it, for what the callee leaves alone. Holds the callee's number.
    Over(u32),
    /// From the callee's return to that instruction.
    Return(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    pub from: u32,
    pub to: u32,
    pub way: Way,
}

#[derive(Clone, Debug, Default)]
pub struct Block {
    pub range: Range<u32>,
    /// Indexes into `Graph::edges`: targets in the order they are spelled, then the way straight on.
    pub exits: SmallVec<[u32; 2]>,
    pub entries: SmallVec<[u32; 2]>,
    /// Its place in `Graph::order`.
    pub rank: u32,
}

#[derive(Debug, Default)]
pub struct Graph {
    pub blocks: Vec<Block>,
    pub edges: Vec<Edge>,
    pub block_of: Vec<u32>,
    /// Reverse postorder from the entry, which does not depend on layout; then unreachable code likewise.
    pub order: Vec<u32>,
    /// The blocks of each local callee, with those of the functions that it calls.
    pub callees: Vec<Vec<u32>>,
    /// Some edges are guesses, or were left out to bound the work.
    pub is_approximate: bool,
}

/// Edges, and blocks listed for callees, allowed for each instruction.
const EDGE_BUDGET: usize = 16;

impl Graph {
    pub fn new(kernel: &Kernel) -> Self {
        let code = &kernel.instructions;
        let mut is_leader = vec![false; code.len()];
        code.iter()
            .flat_map(|instruction| kernel.targets(instruction))
            .for_each(|target| is_leader[target.index as usize] = true);
        let mut has_ended = true;
        for (index, instruction) in code.iter().enumerate() {
            // A delay after a branch stays with it, so that padding makes no blocks.
            let is_filler =
                index > 0 && instruction.form.kind == Kind::Delay && instruction.schedule.is_none_or(|it| it.wait == 0);
            if has_ended && !is_filler || is_leader[index] {
                (is_leader[index], has_ended) = (true, false);
            }
            has_ended |= match instruction.form.flow {
                Flow::Next => false,
                Flow::Call => !instruction.targets.is_empty(),
                _ => true,
            };
        }
        let mut graph = Self { block_of: Vec::with_capacity(code.len()), ..Self::default() };
        for (index, &is_leader) in (0..).zip(&is_leader) {
            match graph.blocks.last_mut() {
                Some(block) if !is_leader => block.range.end += 1,
                _ => graph.blocks.push(Block { range: index..index + 1, ..Block::default() }),
            }
            graph.block_of.push(graph.blocks.len() as u32 - 1);
        }
        graph.connect(kernel);
        graph.number();
        graph
    }

    fn add(&mut self, from: u32, to: u32, way: Way) {
        if (to as usize) < self.blocks.len() {
            self.blocks[from as usize].exits.push(self.edges.len() as u32);
            self.blocks[to as usize].entries.push(self.edges.len() as u32);
            self.edges.push(Edge { from, to, way });
        }
    }

    /// The instruction that decides where control goes from a block.
    pub fn last<'k>(&self, kernel: &'k Kernel, block: u32) -> Option<&'k crate::model::Instruction> {
        let range = &self.blocks[block as usize].range;
        kernel.instructions[range.start as usize..range.end as usize]
            .iter()
            .rfind(|instruction| instruction.form.kind != Kind::Delay)
    }

    fn connect(&mut self, kernel: &Kernel) {
        let (mut entries, mut calls, mut unknown) = (foldhash::HashMap::default(), Vec::new(), Vec::new());
        for block in 0..self.blocks.len() as u32 {
            let Some(last) = self.last(kernel, block) else {
                self.add(block, block + 1, Way::Direct);
                continue;
            };
            let targets: SmallVec<[u32; 2]> =
                kernel.targets(last).iter().map(|target| self.block_of[target.index as usize]).collect();
            match (last.form.flow, targets.first()) {
                (Flow::Jump, None) => unknown.push(block),
                (Flow::Jump, _) => targets.iter().for_each(|&target| self.add(block, target, Way::Direct)),
                (Flow::Call, Some(&entry)) => {
                    let count = entries.len() as u32;
                    let callee = *entries.entry(entry).or_insert(count);
                    calls.resize(entries.len(), (entry, Vec::new()));
                    calls[callee as usize].1.push(block);
                    self.add(block, entry, Way::Call);
                    self.add(block, block + 1, Way::Over(callee));
                    if last.form.guard.is_none() && !last.form.conditional {
                        continue;
                    }
                }
                _ => {}
            }
            if last.form.falls_through() {
                self.add(block, block + 1, Way::Direct);
            }
        }
        // Where a jump table is not shown, the code that nothing else reaches must be what it leads to.
        self.is_approximate = !unknown.is_empty();
        for block in 1..self.blocks.len() as u32 {
            if let Some(&jump) = unknown[..unknown.partition_point(|&jump| jump < block)].last()
                && self.blocks[block as usize].entries.is_empty()
            {
                self.add(jump, block, Way::Direct);
            }
        }
        let mut budget = (EDGE_BUDGET * kernel.instructions.len()).max(1 << 16);
        for (callee, (entry, sites)) in (0..).zip(calls) {
            let own = if budget == 0 { Vec::new() } else { self.reach(entry, |way| matches!(way, Way::Direct | Way::Over(_))) };
            let all = if budget == 0 { Vec::new() } else { self.reach(entry, |way| !matches!(way, Way::Return(_))) };
            let returns: Vec<u32> =
                own.into_iter().filter(|&it| self.last(kernel, it).is_some_and(|last| last.form.flow == Flow::Return)).collect();
            budget = budget.saturating_sub(all.len() + returns.len() * sites.len());
            self.is_approximate |= budget == 0;
            for &site in sites.iter().filter(|_| budget > 0) {
                returns.iter().for_each(|&from| self.add(from, site + 1, Way::Return(callee)));
            }
            self.callees.push(all);
        }
    }

    pub fn exits(&self, block: u32) -> impl DoubleEndedIterator<Item = Edge> {
        self.blocks[block as usize].exits.iter().map(|&edge| self.edges[edge as usize])
    }

    pub fn entries(&self, block: u32) -> impl Iterator<Item = Edge> {
        self.blocks[block as usize].entries.iter().map(|&edge| self.edges[edge as usize])
    }

    fn reach(&self, from: u32, follows: impl Fn(Way) -> bool) -> Vec<u32> {
        reachable([from], |block| self.exits(block).filter(|edge| follows(edge.way)).map(|edge| edge.to))
    }

    fn number(&mut self) {
        self.blocks.iter_mut().for_each(|block| block.rank = NONE);
        for root in 0..self.blocks.len() as u32 {
            if self.blocks[root as usize].rank != NONE {
                continue;
            }
            let start = self.order.len();
            self.blocks[root as usize].rank = 0;
            let mut stack = vec![(root, 0)];
            while let Some((block, next)) = stack.last_mut() {
                let Some(&edge) = self.blocks[*block as usize].exits.get(*next) else {
                    self.order.push(*block);
                    stack.pop();
                    continue;
                };
                *next += 1;
                let Edge { to, way, .. } = self.edges[edge as usize];
                if !matches!(way, Way::Return(_)) && self.blocks[to as usize].rank == NONE {
                    self.blocks[to as usize].rank = 0;
                    stack.push((to, 0));
                }
            }
            self.order[start..].reverse();
        }
        for (rank, &block) in (0..).zip(&self.order) {
            self.blocks[block as usize].rank = rank;
        }
    }

    /// Solves a forward problem along the paths that control really takes, through callees and back.
    ///
    /// `run` takes a state through a block, and is last called for each block with its final state.
    /// `join` merges its second state into its first, and says whether that changed it.
    pub fn forward<S: Clone + Default>(&self, mut run: impl FnMut(u32, &mut S), join: impl Fn(&mut S, &S) -> bool) {
        let mut states = vec![S::default(); self.blocks.len()];
        let mut is_queued = vec![true; self.blocks.len()];
        // Sweep by sweep, so that a loop's changes are gathered before its header runs again.
        let mut queue: BinaryHeap<Reverse<(u32, u32)>> = (0..self.blocks.len() as u32).map(|rank| Reverse((0, rank))).collect();
        while let Some(Reverse((sweep, rank))) = queue.pop() {
            let block = self.order[rank as usize];
            is_queued[block as usize] = false;
            let mut state = states[block as usize].clone();
            run(block, &mut state);
            for Edge { to, .. } in self.exits(block).filter(|edge| !matches!(edge.way, Way::Over(_))) {
                if join(&mut states[to as usize], &state) && !std::mem::replace(&mut is_queued[to as usize], true) {
                    let next = self.blocks[to as usize].rank;
                    queue.push(Reverse((sweep + u32::from(next <= rank), next)));
                }
            }
        }
    }
}
