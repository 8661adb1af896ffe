//! What an instruction does, apart from the registers that it names.
//!
//! `FADD R4, R2, R9` and `FADD R0, R0, R1` share one `Form`, decoded once from the pattern
//! `FADD R0, R1, R2`, in which each number is a *hole* that an instruction fills with a register.

use super::{Register, hash};
use smallvec::SmallVec;

/// The kind of work, for counting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Integer,
    Fp16,
    Fp32,
    Fp64,
    Transcendental,
    Convert,
    Matrix,
    Move,
    Load,
    Store,
    Atomic,
    Texture,
    Warp,
    Sync,
    Control,
    /// Only waits for earlier instructions.
    Wait,
    /// Only takes time.
    Delay,
    #[default]
    Other,
}

impl Kind {
    pub const ALL: [Self; 18] = {
        use Kind::*;
        [
            Integer,
            Fp16,
            Fp32,
            Fp64,
            Transcendental,
            Convert,
            Matrix,
            Move,
            Load,
            Store,
            Atomic,
            Texture,
            Warp,
            Sync,
            Control,
            Wait,
            Delay,
            Other,
        ]
    };
}

/// Where control goes next. A guard, or a condition among the operands, adds the way straight on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Flow {
    #[default]
    Next,
    /// To one of the targets; with none listed, to somewhere unknown.
    Jump,
    /// To the first target, and back.
    Call,
    Return,
    Exit,
}

/// A register of an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// `lane` registers above the one in the hole.
    Hole { hole: u16, lane: u16 },
    /// Implied by the opcode.
    Fixed(Register),
}

/// A value that no instruction computes. Equal leaves are equal values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leaf(pub u64);

impl Leaf {
    const SLOT: u64 = 1;

    pub fn bits(bits: u64) -> Self {
        Self(hash::mix(1, bits) & !Self::SLOT)
    }

    pub fn named(name: &str) -> Self {
        Self::bits(hash::text(name))
    }

    /// The word at `offset` of some constant memory.
    pub fn slot(memory: u64, offset: u64) -> Self {
        Self(hash::mix(memory, offset) | Self::SLOT)
    }

    pub fn is_slot(self) -> bool {
        self.0 & Self::SLOT != 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Register(Place),
    Leaf(Leaf),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Input {
    pub source: Source,
    /// Stands for what is applied on the way in: a sign, a half, a scale. Zero for nothing.
    pub tag: u32,
    /// The register is read some time after issue, so it must not be overwritten at once.
    pub late: bool,
}

impl Input {
    pub fn leaf(leaf: Leaf) -> Self {
        Self { source: Source::Leaf(leaf), tag: 0, late: false }
    }

    pub fn register(place: Place) -> Self {
        Self { source: Source::Register(place), tag: 0, late: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Output {
    pub place: Place,
    /// Which of the operation's results this is. Discarded results keep their numbers.
    pub result: u16,
    /// Keeps its old value where the guard is false.
    pub guarded: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guard {
    pub place: Place,
    pub negated: bool,
    /// An execution mask: it has a bit for each lane, and all live lanes start enabled.
    pub lanes: bool,
}

/// The first `operands` groups of `width` inputs may come in any order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Commute {
    pub operands: u16,
    pub width: u16,
}

bitflags::bitflags! {
    /// State outside the registers.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Spaces: u8 {
        const GLOBAL = 1;
        const SHARED = 2;
        const LOCAL = 4;
        /// Which lanes run together.
        const WARP = 8;
        /// Keeps atomic and volatile accesses in order across memories.
        const COHERENCE = 16;
        /// Never written: reading it ties an instruction to its block and to nothing else.
        const BLOCK = 32;
        const MEMORY = Self::GLOBAL.bits() | Self::SHARED.bits() | Self::LOCAL.bits();
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Effect {
    pub reads: Spaces,
    pub writes: Spaces,
}

impl Effect {
    pub const NONE: Self = Self::reading(Spaces::empty());
    pub const PINNED: Self = Self::reading(Spaces::BLOCK);
    pub const FENCE: Self = Self::writing(Spaces::all().difference(Spaces::BLOCK));

    pub const fn reading(spaces: Spaces) -> Self {
        Self { reads: spaces, writes: Spaces::empty() }
    }

    pub const fn writing(spaces: Spaces) -> Self {
        Self { reads: Spaces::empty(), writes: spaces }
    }

    pub fn conflicts(self, other: Self) -> bool {
        self.writes.intersects(other.reads | other.writes) || self.reads.intersects(other.writes)
    }
}

/// A load, store or atomic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Access {
    pub space: Spaces,
    pub bytes: u16,
    /// Where the address is these inputs plus a constant, so that neighbours can be told apart.
    pub address: Option<(std::ops::Range<usize>, i64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Multiply,
    Fused,
    Approximate,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Float {
    pub arithmetic: Arithmetic,
    /// `None` rounds to nearest.
    pub rounding: Option<&'static str>,
    pub flushes: bool,
    pub saturates: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sync {
    Fence,
    Barrier,
    Atomic,
    /// A volatile, acquiring or releasing load or store.
    Coherent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    Block,
    Cluster,
    Device,
    System,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ordering {
    pub sync: Sync,
    pub scope: Scope,
    /// 0 is relaxed, 1 acquires or releases, 2 is sequentially consistent.
    pub strength: u8,
}

/// When results arrive and sources are free. Counters are NVIDIA's barriers and AMD's wait counts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Timing {
    /// The latency is not fixed, whether or not a barrier is named.
    pub variable: bool,
    /// Instructions with the same non-zero number finish in the order they issue.
    pub result_queue: u8,
    /// Likewise for reading their sources.
    pub source_queue: u8,
    /// A queue whose sources have all been read once this instruction has issued.
    pub drains: u8,
    /// Counters that the opcode itself raises, one bit each.
    pub signals: u8,
    /// It may lower its counter before earlier instructions do.
    pub overtakes: bool,
    /// It waits until no more than `.1` signals on counter `.0` are outstanding.
    pub waits: SmallVec<[(u8, u8); 4]>,
    /// Its counter guards memory and not only registers.
    pub asynchronous: bool,
    /// It may read a result that is still in its own queue.
    pub chains: bool,
    /// The fewest cycles that compilers leave before the result is read; 0 if unknown.
    pub latency: u8,
    /// The same, before the result is used as a guard.
    pub guard_latency: u8,
    /// Cycles that it takes off the latency of what it reads.
    pub slack: u8,
    /// Issue cycles that the opcode itself asks for.
    pub delay: u8,
}

#[derive(Clone, Debug, Default)]
pub struct Form {
    /// The opcode with its suffixes.
    pub mnemonic: Box<str>,
    /// How much of the mnemonic is the opcode.
    pub opcode_len: usize,
    /// Equal for equal text, registers and addresses aside.
    pub spelling: u64,
    /// Equal for the same function of the inputs, however it is spelled.
    pub operation: u64,
    pub kind: Kind,
    pub flow: Flow,
    /// Control may also go straight on, though there is no guard.
    pub conditional: bool,
    pub guard: Option<Guard>,
    pub inputs: Vec<Input>,
    pub outputs: Vec<Output>,
    /// Registers that it may overwrite, and may as well leave alone.
    pub clobbers: Vec<Register>,
    pub commute: Commute,
    /// Result n is input n.
    pub is_copy: bool,
    /// It reads other lanes' registers, including lanes that its guard turns off.
    pub cross_lane: bool,
    /// Its results land only after the next instruction has read its sources.
    pub bundled: bool,
    /// What it reads and writes is not known exactly.
    pub opaque: bool,
    /// Its bits hold an address, and so differ when code or data moves.
    pub relocated: bool,
    /// Its destination is left to the linker, and the input does not name it.
    pub unlinked: bool,
    /// It passes a file name or line number to a failed assert.
    pub source_location: bool,
    pub effect: Effect,
    pub access: Option<Access>,
    pub float: Option<Float>,
    pub ordering: Option<Ordering>,
    pub timing: Timing,
    /// Multiply-adds of a matrix instruction.
    pub matrix_work: u32,
    /// The special register that it reads, in PTX's vocabulary.
    pub special: Option<Box<str>>,
    /// A function outside the listing that it calls or takes the address of.
    pub callee: Option<Box<str>>,
    /// What the instruction counts towards besides its kind, such as `clauses`.
    pub counts_as: Option<&'static str>,
}

impl Form {
    /// The `callee` of a call that could lead to any function.
    pub const UNNAMED: &str = "?";

    pub fn opcode(&self) -> &str {
        &self.mnemonic[..self.opcode_len]
    }

    /// Delays and waits affect when things happen, and never what is computed.
    pub fn is_timing(&self) -> bool {
        matches!(self.kind, Kind::Delay | Kind::Wait)
    }

    pub fn is_pure(&self) -> bool {
        self.effect == Effect::NONE
    }

    pub fn falls_through(&self) -> bool {
        matches!(self.flow, Flow::Next | Flow::Call) || self.conditional || self.guard.is_some()
    }
}
