//! A kernel's code: small instructions, with their text, registers and targets in arenas.

use super::{Form, Header, Place, Schedule, Source, hash};
use std::{fmt::Write, ops::Range, rc::Rc, sync::Arc};

/// One 32-bit register, predicate or flag. Each instruction set numbers its files densely.
pub type Register = u32;

/// The bits of an instruction, without its control code. Packed, an `Instruction` fills one cache line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, packed)]
pub struct Encoding {
    pub words: [u64; 2],
    pub bytes: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, schemars::JsonSchema)]
pub struct SourceLine {
    pub file: Arc<str>,
    pub line: u32,
}

impl std::fmt::Display for SourceLine {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}:{}", self.file.rsplit(['/', '\\']).next().unwrap_or_default(), self.line)
    }
}

/// A code address in an instruction.
#[derive(Clone, Debug)]
pub struct Target {
    /// The index of the instruction there.
    pub index: u32,
    /// Where the text spells it; empty if it is implied.
    pub span: Range<u32>,
}

#[derive(Clone, Debug)]
pub struct Instruction {
    pub form: Rc<Form>,
    /// In bytes, or the instruction's number where the input has no addresses.
    pub offset: u32,
    pub schedule: Option<Schedule>,
    /// One bit for each hole whose register is kept in the reuse cache.
    pub reuse: u16,
    pub encoding: Option<Encoding>,
    pub text: Range<u32>,
    pub holes: Range<u32>,
    pub targets: Range<u32>,
}

impl Instruction {
    /// Cycles from this instruction's issue to the next one's.
    pub fn cycles(&self) -> u32 {
        u32::from(self.schedule.map_or(1, |schedule| schedule.stall)) + u32::from(self.form.timing.delay)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Kernel {
    pub header: Header,
    /// The code, without `padding`.
    pub instructions: Vec<Instruction>,
    /// The closing self-branch and what follows it.
    pub padding: Vec<Instruction>,
    pub text: String,
    pub holes: Vec<Register>,
    pub targets: Vec<Target>,
    /// Each line holds from its instruction index until the next entry.
    pub sources: Vec<(u32, SourceLine)>,
    /// Names of virtual registers, for instruction sets that have them.
    pub register_names: Vec<Box<str>>,
    /// Registers from this one on hold nothing at entry.
    pub first_undefined: Register,
    /// Stands in for the instructions' encodings in a baseline.
    pub stored_encoding: Option<u64>,
}

fn slice<'a, T>(arena: &'a [T], range: &Range<u32>) -> &'a [T] {
    &arena[range.start as usize..range.end as usize]
}

impl Kernel {
    /// A form of its own for one instruction, to say what only the whole kernel shows.
    pub fn form_mut(&mut self, index: usize) -> &mut Form {
        Rc::make_mut(&mut self.instructions[index].form)
    }

    pub fn holes(&self, instruction: &Instruction) -> &[Register] {
        slice(&self.holes, &instruction.holes)
    }

    pub fn targets(&self, instruction: &Instruction) -> &[Target] {
        slice(&self.targets, &instruction.targets)
    }

    #[inline]
    pub fn register(&self, instruction: &Instruction, place: Place) -> Register {
        match place {
            Place::Hole { hole, lane } => self.holes[instruction.holes.start as usize + hole as usize] + Register::from(lane),
            Place::Fixed(register) => register,
        }
    }

    /// The registers read, without the guard.
    #[inline]
    pub fn operands(&self, instruction: &Instruction) -> impl Iterator<Item = Register> {
        instruction.form.inputs.iter().filter_map(|input| match input.source {
            Source::Register(place) => Some(self.register(instruction, place)),
            Source::Leaf(_) => None,
        })
    }

    #[inline]
    pub fn guard(&self, instruction: &Instruction) -> Option<Register> {
        instruction.form.guard.map(|guard| self.register(instruction, guard.place))
    }

    #[inline]
    pub fn reads(&self, instruction: &Instruction) -> impl Iterator<Item = Register> {
        self.operands(instruction).chain(self.guard(instruction))
    }

    #[inline]
    pub fn writes(&self, instruction: &Instruction) -> impl Iterator<Item = Register> {
        instruction.form.outputs.iter().map(|output| self.register(instruction, output.place))
    }

    /// One more than the highest register in use.
    pub fn register_count(&self) -> usize {
        let mut count = 0;
        for instruction in &self.instructions {
            count =
                self.reads(instruction).chain(self.writes(instruction)).fold(count, |count, register| count.max(register + 1));
        }
        count as usize
    }

    /// The highest register that is read before anything above it in the listing has written it.
    pub fn last_input(&self) -> Register {
        let (mut is_written, mut last) = (vec![false; self.register_count()], 0);
        for instruction in &self.instructions {
            last = self.operands(instruction).filter(|&register| !is_written[register as usize]).fold(last, u32::max);
            self.writes(instruction).for_each(|register| is_written[register as usize] = true);
        }
        last
    }

    pub fn source(&self, index: usize) -> Option<&SourceLine> {
        let after = self.sources.partition_point(|(from, _)| *from as usize <= index);
        self.sources[..after].last().map(|(_, line)| line)
    }

    /// The instruction at `index`, counting on into the padding.
    pub fn at(&self, index: usize) -> &Instruction {
        self.instructions.get(index).unwrap_or_else(|| &self.padding[index - self.instructions.len()])
    }

    /// The text exactly as it was read.
    pub fn raw(&self, instruction: &Instruction) -> &str {
        &self.text[instruction.text.start as usize..instruction.text.end as usize]
    }

    /// The text with single spaces, and each code address spelled by `address`.
    pub fn spell(&self, instruction: &Instruction, mut address: impl FnMut(&mut String, &Target)) -> String {
        let raw = self.raw(instruction);
        let mut out = String::with_capacity(raw.len());
        let mut quoted = false;
        let mut copy = |out: &mut String, text: &str| {
            let is_odd = |pair: &[u8]| pair[1] < b' ' || pair[1] == b'"' || pair == b"  ";
            if text.starts_with(|c: char| c > '"') && !text.as_bytes().windows(2).fold(false, |any, pair| any | is_odd(pair)) {
                return *out += text;
            }
            for c in text.chars() {
                quoted ^= c == '"';
                if quoted || !c.is_ascii_whitespace() {
                    out.push(c);
                } else if !out.ends_with(' ') {
                    out.push(' ');
                }
            }
        };
        let mut from = 0;
        for target in self.targets(instruction).iter().filter(|target| !target.span.is_empty()) {
            copy(&mut out, &raw[from..target.span.start as usize]);
            address(&mut out, target);
            from = target.span.end as usize;
        }
        copy(&mut out, &raw[from..]);
        out
    }

    /// The text with code addresses as offsets.
    pub fn spell_with_offsets(&self, instruction: &Instruction) -> String {
        self.spell(instruction, |out, target| _ = write!(out, "{:#x}", self.at(target.index as usize).offset))
    }

    /// The indexes of the instructions that compute something.
    pub fn computing(&self) -> impl Iterator<Item = usize> {
        (0..self.instructions.len()).filter(|&index| !self.instructions[index].form.is_timing())
    }

    /// Equal for equal text, whatever the control codes.
    pub fn text_digest(&self) -> u64 {
        hash::all(self.instructions.iter().map(|instruction| {
            let numbers =
                self.holes(instruction).iter().copied().chain(self.targets(instruction).iter().map(|target| target.index));
            numbers.map(u64::from).fold(instruction.form.spelling, hash::mix)
        }))
    }

    /// A digest of the bits that equal text should fix, in any order.
    pub fn encoding_digest(&self) -> Option<u64> {
        let fixed = |instruction: &&Instruction| !instruction.form.is_timing() && self.has_fixed_encoding(instruction);
        self.stored_encoding.or_else(|| {
            self.instructions
                .iter()
                .filter(fixed)
                .try_fold(0u64, |sum, instruction| Some(sum.wrapping_add(hash::all(instruction.encoding?.words))))
        })
    }

    pub fn has_fixed_encoding(&self, instruction: &Instruction) -> bool {
        !instruction.form.relocated && instruction.targets.is_empty()
    }
}
