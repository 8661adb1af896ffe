//! What can be worked out from one kernel: its blocks and loops, its values, its scoreboards, its metrics.

mod graph;
pub mod hazards;
mod loops;
mod metrics;
pub mod scoreboard;
pub mod values;

pub use graph::{Edge, Graph, Way};
pub use loops::Loops;
pub use metrics::{LoopMetrics, Metrics, Tally};

use crate::model::{Instruction, Kernel};
use std::cell::OnceCell;

/// Stands for no instruction, block or loop.
pub const NONE: u32 = u32::MAX;

/// A kernel with its analyses. The dearer ones are made when first asked for.
pub struct Subject<'k> {
    pub kernel: &'k Kernel,
    pub graph: Graph,
    pub loops: Loops,
    values: OnceCell<values::Values>,
    waits: OnceCell<scoreboard::Waits>,
}

impl<'k> Subject<'k> {
    pub fn new(kernel: &'k Kernel) -> Self {
        let graph = Graph::new(kernel);
        Self { kernel, loops: Loops::new(&graph), graph, values: OnceCell::new(), waits: OnceCell::new() }
    }

    pub fn values(&self) -> &values::Values {
        self.values.get_or_init(|| values::Values::new(self.kernel, &self.graph))
    }

    pub fn waits(&self) -> &scoreboard::Waits {
        self.waits.get_or_init(|| scoreboard::Waits::new(self.kernel, &self.graph))
    }

    #[inline]
    pub fn at(&self, index: u32) -> &'k Instruction {
        &self.kernel.instructions[index as usize]
    }

    pub fn len(&self) -> u32 {
        self.kernel.instructions.len() as u32
    }

    /// The innermost loop around an instruction.
    pub fn loop_of(&self, index: u32) -> Option<usize> {
        Some(self.loops.innermost[self.graph.block_of[index as usize] as usize]).filter(|&it| it != NONE).map(|it| it as usize)
    }

    pub fn depth(&self, index: u32) -> u32 {
        self.loop_of(index).map_or(0, |it| self.loops.all[it].depth)
    }

    pub fn text(&self, index: u32) -> String {
        crate::isa::display(self.kernel, self.at(index))
    }
}
