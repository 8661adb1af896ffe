//! Counted facts about a kernel and each of its loops.

use super::Subject;
use crate::{
    isa,
    model::{Arithmetic, Header, Instruction, Kind, Resources, Shown, SourceLine, Spaces},
};
use serde::Serialize;
use std::collections::BTreeMap;

/// Running totals over some instructions.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub instructions: u32,
    pub cycles: u32,
    pub kinds: [u32; Kind::ALL.len()],
    /// By `Tally::TRAFFIC`, then by the logarithm of the width.
    pub accesses: [[u32; 7]; 8],
    /// Floating-point additions, multiplications, fused pairs of them, and approximations.
    pub arithmetic: [u32; 4],
    pub matrix_work: u64,
}

impl Tally {
    pub const TRAFFIC: [&str; 8] = [
        "global loads",
        "global stores",
        "shared loads",
        "shared stores",
        "local loads",
        "local stores",
        "generic loads",
        "generic stores",
    ];
    pub const LOCAL_LOADS: usize = 4;
    pub const LOCAL_STORES: usize = 5;

    /// Which of `TRAFFIC` an instruction is, and its bytes.
    pub fn traffic(instruction: &Instruction) -> Option<(usize, u16)> {
        let access = instruction.form.access.as_ref().filter(|_| instruction.form.kind != Kind::Atomic)?;
        let space = [Spaces::GLOBAL, Spaces::SHARED, Spaces::LOCAL].iter().position(|&space| space == access.space).unwrap_or(3);
        Some((2 * space + usize::from(instruction.form.kind == Kind::Store), access.bytes))
    }

    #[inline]
    fn add(&mut self, instruction: &Instruction) {
        let form = &instruction.form;
        self.instructions += 1;
        self.cycles += instruction.cycles();
        self.kinds[form.kind as usize] += 1;
        self.matrix_work += u64::from(form.matrix_work);
        if let Some((traffic, bytes)) = Self::traffic(instruction) {
            self.accesses[traffic][bytes.clamp(1, 64).ilog2() as usize] += 1;
        }
        if let Some(float) = form.float.filter(|float| float.arithmetic != Arithmetic::Other) {
            self.arithmetic[float.arithmetic as usize] += 1;
        }
    }

    pub fn count(&self, traffic: usize) -> u32 {
        self.accesses[traffic].iter().sum()
    }

    pub fn bytes(&self, traffic: usize) -> u64 {
        self.accesses[traffic].iter().enumerate().map(|(width, &count)| u64::from(count) << width).sum()
    }

    /// What the source asked for, as far as it survives instruction selection: bytes moved and arithmetic done.
    pub fn work(&self) -> [u64; 9] {
        let [add, multiply, fused, approximate] = self.arithmetic.map(u64::from);
        let bytes = |traffic| self.bytes(traffic);
        let others = u64::from(self.kinds[Kind::Texture as usize] + self.kinds[Kind::Atomic as usize]);
        [
            bytes(0) + bytes(6),
            bytes(1) + bytes(7),
            bytes(2),
            bytes(3),
            add + fused,
            multiply + fused,
            approximate,
            self.matrix_work,
            others,
        ]
    }

    fn named_kinds(&self) -> BTreeMap<Kind, u32> {
        Kind::ALL.into_iter().zip(self.kinds).filter(|&(_, count)| count > 0).collect()
    }

    fn named_accesses(&self) -> BTreeMap<&'static str, BTreeMap<String, u32>> {
        let widths = |counts: &[u32; 7]| {
            (0..7).filter(|&width| counts[width] > 0).map(|width| ((1 << width).to_string(), counts[width])).collect()
        };
        Self::TRAFFIC
            .into_iter()
            .zip(&self.accesses)
            .filter(|(_, counts)| counts.iter().any(|&count| count > 0))
            .map(|(name, it)| (name, widths(it)))
            .collect()
    }
}

/// One trip of a loop, without the loops inside it.
#[derive(Clone, Debug, Serialize, schemars::JsonSchema)]
pub struct LoopMetrics {
    pub offset: u32,
    pub depth: u32,
    pub source: Option<SourceLine>,
    pub instructions: u32,
    pub issue_cycles: Option<u32>,
    pub kinds: BTreeMap<Kind, u32>,
    pub accesses: BTreeMap<&'static str, BTreeMap<String, u32>>,
    /// The index of its first instruction.
    #[serde(skip)]
    pub(crate) start: u32,
    #[serde(skip)]
    pub(crate) is_innermost: bool,
    #[serde(skip)]
    pub(crate) tally: Tally,
}

/// Figures for one side of a kernel. What is not known is `None`.
#[derive(Clone, Debug, Default, Serialize, schemars::JsonSchema)]
pub struct Metrics {
    /// Without the closing self-branch and the padding after it.
    pub instructions: Option<u32>,
    /// For each thread.
    pub registers: Option<u32>,
    /// For each wave, on AMD.
    pub scalar_registers: Option<u32>,
    /// For each thread.
    pub stack_bytes: Option<u32>,
    /// Static, for each block, without the driver's reserve.
    pub shared_bytes: Option<u32>,
    /// Which of these figures were worked out from the code, and not reported by the toolchain.
    pub derived: Vec<&'static str>,
    /// Warps or waves that fit on a multiprocessor or SIMD.
    pub occupancy: Option<u32>,
    /// What stops more from fitting.
    pub occupancy_limit: Option<&'static str>,
    /// The sum of all stall counts.
    pub issue_cycles: Option<u32>,
    /// Instructions that load from local memory.
    pub local_loads: Option<u32>,
    /// Instructions that store to local memory.
    pub local_stores: Option<u32>,
    /// Instructions by kind of work.
    pub kinds: Option<BTreeMap<Kind, u32>>,
    /// Loads and stores by memory, then by their width in bytes.
    pub accesses: Option<BTreeMap<&'static str, BTreeMap<String, u32>>>,
    /// What only one instruction set has, such as R600's clauses and bundles.
    pub counts: BTreeMap<&'static str, u32>,
    /// The special registers that it reads, by their PTX names.
    pub special_registers: Option<Vec<String>>,
    /// In order of address.
    pub loops: Option<Vec<LoopMetrics>>,
    #[serde(skip)]
    pub(crate) tally: Option<Box<Tally>>,
}

impl Metrics {
    /// What the index knows, for code that is not loaded.
    pub(crate) fn of_header(header: &Header, resources: Resources, instructions: Option<u32>) -> Self {
        let occupancy = isa::syntax(header.isa).occupancy(&header.arch, &resources).filter(|_| !header.is_function);
        let Resources { registers, scalar_registers, stack_bytes, shared_bytes, .. } = resources;
        let (occupancy, occupancy_limit) = (occupancy.map(|it| it.warps), occupancy.map(|it| it.limit));
        Self {
            instructions,
            registers,
            scalar_registers,
            stack_bytes,
            shared_bytes,
            occupancy,
            occupancy_limit,
            ..Self::default()
        }
    }

    /// `reported` has only the figures that may be used. Those it lacks are derived from the code.
    pub(crate) fn new(subject: &Subject, mut reported: Resources) -> Self {
        let kernel = subject.kernel;
        let mut derived = Vec::new();
        if reported.registers.is_none() || reported.stack_bytes.is_none() {
            let shown = isa::syntax(kernel.header.isa).derive(kernel);
            let figures = [
                ("registers", &mut reported.registers, shown.registers),
                ("stack_bytes", &mut reported.stack_bytes, shown.stack_bytes),
            ];
            for (name, figure, shown) in figures.into_iter().filter(|(_, figure, shown)| figure.is_none() && shown.is_some()) {
                *figure = shown;
                derived.push(name);
            }
        }
        let (mut whole, mut tallies) = (Tally::default(), vec![Tally::default(); subject.loops.all.len()]);
        let (mut special, mut counts) = (std::collections::BTreeSet::new(), BTreeMap::new());
        for (index, instruction) in (0..).zip(&kernel.instructions) {
            whole.add(instruction);
            subject.loop_of(index).into_iter().for_each(|it| tallies[it].add(instruction));
            instruction.form.special.iter().for_each(|name| _ = special.insert(&**name));
            instruction.form.counts_as.into_iter().for_each(|name| *counts.entry(name).or_default() += 1);
        }
        let has_cycles = kernel.header.shown.contains(Shown::CONTROL_CODES) && kernel.instructions[0].schedule.is_some();
        let mut is_innermost = vec![true; tallies.len()];
        subject.loops.all.iter().filter_map(|it| it.parent).for_each(|parent| is_innermost[parent] = false);
        let describe = |((it, tally), is_innermost): ((&super::loops::Loop, Tally), bool)| {
            let start = subject.graph.blocks[it.header as usize].range.start;
            LoopMetrics {
                offset: subject.at(start).offset,
                depth: it.depth,
                source: kernel.source(start as usize).cloned(),
                instructions: tally.instructions,
                issue_cycles: has_cycles.then_some(tally.cycles),
                kinds: tally.named_kinds(),
                accesses: tally.named_accesses(),
                start,
                is_innermost,
                tally,
            }
        };
        let mut loops: Vec<LoopMetrics> = subject.loops.all.iter().zip(tallies).zip(is_innermost).map(describe).collect();
        loops.sort_by_key(|it| it.start);
        Self {
            derived,
            issue_cycles: has_cycles.then_some(whole.cycles),
            local_loads: Some(whole.count(Tally::LOCAL_LOADS)),
            local_stores: Some(whole.count(Tally::LOCAL_STORES)),
            kinds: Some(whole.named_kinds()),
            accesses: Some(whole.named_accesses()),
            counts,
            special_registers: Some(special.into_iter().map(String::from).collect()),
            loops: Some(loops),
            tally: Some(Box::new(whole)),
            ..Self::of_header(&kernel.header, reported, Some(subject.len()))
        }
    }

    /// The figures that reports total and plot, by name.
    pub(crate) fn headline(&self) -> Vec<(&'static str, Option<u32>)> {
        let figures = [
            ("instructions", self.instructions),
            ("registers", self.registers),
            ("scalar registers", self.scalar_registers),
            ("stack bytes", self.stack_bytes),
            ("shared bytes", self.shared_bytes),
            ("local loads", self.local_loads),
            ("local stores", self.local_stores),
            ("issue cycles", self.issue_cycles),
            ("occupancy", self.occupancy),
        ];
        figures.into_iter().chain(self.counts.iter().map(|(&name, &count)| (name, Some(count)))).collect()
    }
}
