//! Nested loops, found innermost first by walking back from each back edge. Nearly linear.

use super::{Edge, Graph, NONE, Way};

#[derive(Clone, Debug)]
pub struct Loop {
    pub header: u32,
    pub parent: Option<usize>,
    /// 1 for an outermost loop.
    pub depth: u32,
}

#[derive(Debug)]
pub struct Loops {
    /// Inner loops come before the loops around them.
    pub all: Vec<Loop>,
    /// For each block.
    pub innermost: Vec<u32>,
}

impl Loops {
    pub fn new(graph: &Graph) -> Self {
        let mut loops = Self { all: Vec::new(), innermost: vec![NONE; graph.blocks.len()] };
        let rank = |block: u32| graph.blocks[block as usize].rank;
        let sources = |block| {
            graph.entries(block).filter(|edge| matches!(edge.way, Way::Direct | Way::Over(_))).map(|edge: Edge| edge.from)
        };
        // The outermost loop found so far around each loop.
        let mut outermost: Vec<usize> = Vec::new();
        for &header in graph.order.iter().rev() {
            let mut work: Vec<u32> = sources(header).filter(|&from| rank(from) >= rank(header)).collect();
            // The branch to itself that ends a listing is no loop.
            let is_trap = graph.blocks[header as usize].exits.len() == 1 && work == [header];
            if work.is_empty() || is_trap {
                continue;
            }
            let this = loops.all.len();
            loops.all.push(Loop { header, parent: None, depth: 0 });
            outermost.push(this);
            loops.innermost[header as usize] = this as u32;
            while let Some(mut block) = work.pop() {
                if loops.innermost[block as usize] == NONE {
                    loops.innermost[block as usize] = this as u32;
                } else {
                    let mut inner = loops.innermost[block as usize] as usize;
                    while outermost[inner] != inner {
                        outermost[inner] = outermost[outermost[inner]];
                        inner = outermost[inner];
                    }
                    if inner == this {
                        continue;
                    }
                    (loops.all[inner].parent, outermost[inner], block) = (Some(this), this, loops.all[inner].header);
                }
                work.extend(sources(block).filter(|&from| rank(from) > rank(header)));
            }
        }
        for at in (0..loops.all.len()).rev() {
            loops.all[at].depth = loops.all[at].parent.map_or(1, |parent| loops.all[parent].depth + 1);
        }
        loops
    }
}
