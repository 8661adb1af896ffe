//! Assembles a `Kernel` from lines, for every instruction set.
//!
//! A line is lexed into a pattern and its registers. The pattern is decoded only if this thread has not
//! met it before, so the cost of a line is one scan and one lookup.

use super::{Dialect, Syntax, syntax};
use crate::{
    error::Fault,
    limits,
    model::{
        Encoding, Flow, Form, Header, Instruction, Kernel, Kind, Place, Register, Schedule, Shown, Source, SourceLine, Target,
        hash,
    },
};
use foldhash::HashMap;
use std::{cell::Cell, ops::Range, rc::Rc};

/// Past this many forms a thread starts afresh, which bounds its memory on the largest libraries.
const MOST_FORMS: usize = 1 << 15;

thread_local! {
    static FORMS: Cell<HashMap<u64, Rc<Form>>> = Cell::default();
}

/// How an instruction names a code address.
#[derive(Clone, Copy)]
enum Reference {
    Label(u64),
    Address(u64),
    Resolved,
}

/// What a lexer makes of one instruction.
#[derive(Default)]
pub struct Lexed {
    pub pattern: Vec<u8>,
    pub registers: Vec<Register>,
    pub reuse: u16,
    targets: Vec<(Range<u32>, Reference)>,
    virtuals: HashMap<Box<str>, Register>,
}

impl Lexed {
    /// Opens a hole for `register` and writes the hole's number into the pattern.
    #[inline]
    pub fn hole(&mut self, register: Register) {
        self.number(self.registers.len());
        self.registers.push(register);
    }

    #[inline]
    pub fn number(&mut self, number: usize) {
        if number < 10 { self.pattern.push(b'0' + number as u8) } else { self.pattern.extend(number.to_string().bytes()) }
    }

    /// Opens a hole, `%n`, for a register that is known by name.
    pub fn virtual_register(&mut self, name: &str) {
        let register = self.intern(name);
        self.pattern.push(b'%');
        self.hole(register);
    }

    fn intern(&mut self, name: &str) -> Register {
        self.virtuals.get(name).copied().unwrap_or_else(|| {
            let register = self.virtuals.len() as Register;
            self.virtuals.insert(name.into(), register);
            register
        })
    }

    /// Notes that `span` of `text` is a code address: `0x40`, `name` or `` `(name) ``.
    pub fn target(&mut self, text: &str, span: Range<usize>) {
        let name = &text[span.clone()];
        let name = name.strip_prefix("`(").and_then(|name| name.strip_suffix(')')).unwrap_or(name);
        let address = name.strip_prefix("0x").and_then(|digits| u64::from_str_radix(digits, 16).ok());
        let reference = address.map_or_else(|| Reference::Label(hash::text(name)), Reference::Address);
        self.targets.push((span.start as u32..span.end as u32, reference));
        self.pattern.push(b'`');
    }

    /// Lexes the `` `(name) `` at `at`, and returns where it ends.
    pub fn quoted_target(&mut self, text: &str, at: usize) -> Result<usize, String> {
        let end = at + 1 + text[at..].find(')').ok_or("a label's bracket is not closed")?;
        self.target(text, at..end);
        Ok(end)
    }
}

#[derive(Default)]
pub struct Line<'a> {
    pub text: &'a str,
    /// In the file, for errors.
    pub number: usize,
    pub offset: Option<u32>,
    pub schedule: Option<Schedule>,
    pub encoding: Option<Encoding>,
}

impl<'a> Line<'a> {
    pub fn new(number: usize, text: &'a str) -> Self {
        Self { text, number, ..Self::default() }
    }
}

pub struct Builder {
    pub kernel: Kernel,
    pub dialect: Dialect,
    /// The code may end anywhere: it is a fragment, or something else vouches for it.
    pub open_ended: bool,
    syntax: &'static dyn Syntax,
    forms: HashMap<u64, Rc<Form>>,
    lexed: Lexed,
    labels: HashMap<u64, u32>,
    /// One for each of `kernel.targets`, with the instruction that it belongs to.
    references: Vec<(Reference, u32)>,
    lines: Vec<u32>,
}

impl Builder {
    /// The kernel will hold only what is both in `header.shown` and in `wanted`.
    pub fn new(header: &Header, wanted: Shown) -> Self {
        let syntax = syntax(header.isa);
        let header = header.narrowed(wanted);
        let dialect = Dialect { generation: syntax.generation(&header.arch), shown: header.shown };
        Self {
            kernel: Kernel { header, ..Kernel::default() },
            dialect,
            open_ended: false,
            syntax,
            forms: Some(FORMS.take()).filter(|forms| forms.len() < MOST_FORMS).unwrap_or_default(),
            lexed: Lexed::default(),
            labels: HashMap::default(),
            references: Vec::new(),
            lines: Vec::new(),
        }
    }

    pub fn reserve(&mut self, instructions: usize) {
        self.kernel.instructions.reserve(instructions);
        self.kernel.text.reserve(instructions * 32);
        self.kernel.holes.reserve(instructions * 3);
        self.lines.reserve(instructions);
    }

    pub fn shows(&self, part: Shown) -> bool {
        self.kernel.header.shown.contains(part)
    }

    pub fn count(&self) -> usize {
        self.kernel.instructions.len()
    }

    /// Names the next instruction.
    pub fn label(&mut self, name: &str) {
        self.labels.insert(hash::text(name), self.count() as u32);
    }

    /// Gives the source line of the next instruction and those after it.
    pub fn source(&mut self, file: &str, line: u32) {
        let known = self.kernel.sources.last().map(|(_, last)| &last.file).filter(|last| ***last == *file);
        let file = known.cloned().unwrap_or_else(|| file.into());
        self.kernel.sources.push((self.count() as u32, SourceLine { file, line }));
    }

    #[inline(always)]
    pub fn push(&mut self, line: Line) -> Result<(), Fault> {
        let offset = line.offset.unwrap_or_else(|| self.syntax.next_offset(self.kernel.instructions.last(), self.dialect));
        self.lines.push(line.number as u32);
        let instruction = self.instruction(self.count(), line.text)?;
        // An encoding's reuse bits are kept only where the text does not account for them.
        let is_odd = |bits: u8| line.encoding.is_none() || bits.count_ones() != instruction.reuse.count_ones();
        let schedule = line.schedule.map(|it| Schedule { odd_reuse: if is_odd(it.odd_reuse) { it.odd_reuse } else { 0 }, ..it });
        self.kernel.instructions.push(Instruction { offset, schedule, encoding: line.encoding, ..instruction });
        Ok(())
    }

    /// Gives an instruction another text.
    pub fn rewrite(&mut self, index: usize, text: &str) -> Result<(), Fault> {
        let Instruction { offset, schedule, encoding, ref targets, .. } = self.kernel.instructions[index];
        self.references[targets.start as usize..targets.end as usize].fill((Reference::Resolved, 0));
        self.kernel.instructions[index] = Instruction { offset, schedule, encoding, ..self.instruction(index, text)? };
        Ok(())
    }

    /// Gives an instruction targets that its text does not spell.
    pub fn imply_targets(&mut self, index: usize, targets: &[u32]) {
        let start = self.kernel.targets.len() as u32;
        self.kernel.targets.extend(targets.iter().map(|&index| Target { index, span: 0..0 }));
        self.references.resize(self.kernel.targets.len(), (Reference::Resolved, 0));
        self.kernel.instructions[index].targets = start..self.kernel.targets.len() as u32;
    }

    /// The instructions that name a label which is not defined, if the code ends in a branch to itself.
    pub fn dangling(&self) -> Vec<usize> {
        let place =
            |reference: &Reference| if let Reference::Label(label) = reference { Some(self.labels.get(label)) } else { None };
        let is_closed = self.references.last().is_some_and(|(reference, owner)| place(reference) == Some(Some(owner)));
        self.references
            .iter()
            .filter(|(reference, _)| is_closed && place(reference) == Some(None))
            .map(|&(_, owner)| owner as usize)
            .collect()
    }

    pub fn fault(&self, index: usize, message: impl std::fmt::Display) -> Fault {
        Fault::new(self.lines.get(index).map_or(1, |&line| line as usize), message)
    }

    #[inline(always)]
    fn instruction(&mut self, index: usize, text: &str) -> Result<Instruction, Fault> {
        if text.len() > limits::INSTRUCTION {
            return Err(self.fault(index, format!("an instruction is longer than the limit of {} bytes", limits::INSTRUCTION)));
        }
        self.lexed.pattern.clear();
        self.lexed.registers.clear();
        self.lexed.targets.clear();
        self.lexed.reuse = 0;
        let form = self.syntax.lex(text, &mut self.lexed).and_then(|()| self.form());
        let form = form.map_err(|why| self.fault(index, format!("cannot read `{}`: {why}", crate::names::shorten(text, 80))))?;
        let Kernel { text: texts, holes, targets, .. } = &mut self.kernel;
        let starts = (texts.len() as u32, holes.len() as u32, targets.len() as u32);
        texts.push_str(text);
        holes.extend(self.lexed.registers.iter());
        for (span, reference) in self.lexed.targets.drain(..) {
            targets.push(Target { index: 0, span });
            self.references.push((reference, index as u32));
        }
        Ok(Instruction {
            form,
            offset: 0,
            schedule: None,
            reuse: self.lexed.reuse,
            encoding: None,
            text: starts.0..texts.len() as u32,
            holes: starts.1..holes.len() as u32,
            targets: starts.2..targets.len() as u32,
        })
    }

    #[inline(always)]
    fn form(&mut self) -> Result<Rc<Form>, String> {
        let Dialect { generation, shown } = self.dialect;
        let holes = self.lexed.registers.len();
        let context =
            (holes as u64) << 40 | u64::from(generation) << 16 | (self.kernel.header.isa as u64) << 8 | u64::from(shown.bits());
        let key = hash::mix(hash::text(&self.lexed.pattern), context);
        match self.forms.get(&key) {
            Some(form) => Ok(form.clone()),
            None => self.decode(key),
        }
    }

    #[cold]
    fn decode(&mut self, key: u64) -> Result<Rc<Form>, String> {
        let mut form = self.syntax.decode(&String::from_utf8_lossy(&self.lexed.pattern), self.dialect);
        let mut used = vec![false; self.lexed.registers.len()];
        let read =
            form.inputs.iter().filter_map(|input| if let Source::Register(place) = input.source { Some(place) } else { None });
        for place in read.chain(form.outputs.iter().map(|output| output.place)).chain(form.guard.map(|guard| guard.place)) {
            if let Place::Hole { hole, .. } = place {
                *used.get_mut(usize::from(hole)).ok_or("a register is malformed")? = true;
            }
        }
        // A register that the decoder passed over could be anything.
        form.opaque |= used.contains(&false) && !form.is_timing();
        Ok(self.forms.entry(key).or_insert(Rc::new(form)).clone())
    }

    /// Turns labels and addresses into instruction indexes.
    pub fn resolve(&mut self) -> Result<(), Fault> {
        if self.references.iter().all(|(reference, _)| matches!(reference, Reference::Resolved)) {
            return Ok(());
        }
        // Someone who swaps two lines of a dump takes their addresses along, but means the places to stay.
        let mut offsets: Vec<u64> = self.kernel.instructions.iter().map(|instruction| instruction.offset.into()).collect();
        offsets.sort_unstable();
        for at in 0..self.references.len() {
            let (reference, owner) = std::mem::replace(&mut self.references[at], (Reference::Resolved, 0));
            let index = match reference {
                Reference::Resolved => continue,
                Reference::Label(label) => self.labels.get(&label).map(|&index| index as usize),
                Reference::Address(address) => Some(offsets.partition_point(|&offset| offset < address)),
            };
            let Some(index) = index.filter(|&index| index < offsets.len()) else {
                let text = self.kernel.raw(&self.kernel.instructions[owner as usize]);
                return Err(self.fault(owner as usize, format!("`{text}` leads outside its kernel. {CUT_OFF}")));
            };
            self.kernel.targets[at].index = index as u32;
        }
        Ok(())
    }

    /// `line` is where the kernel starts.
    pub fn finish(mut self, line: usize) -> Result<Kernel, Fault> {
        self.resolve()?;
        self.syntax.finish(&mut self)?;
        self.resolve()?;
        let end = self.end_of_code();
        let Some(last) = self.kernel.instructions[..end].iter().rposition(|instruction| instruction.form.kind != Kind::Delay)
        else {
            return Err(Fault::new(line, format!("this kernel has no instructions. {CUT_OFF}")));
        };
        if self.kernel.instructions[last].form.falls_through() && !self.open_ended {
            return Err(self.fault(last, format!("control runs off the end of the kernel here. {CUT_OFF}")));
        }
        let mut kernel = self.kernel;
        kernel.sources.dedup_by(|later, earlier| (later.0 == earlier.0).then(|| std::mem::swap(later, earlier)).is_some());
        kernel.padding = kernel.instructions.split_off(end);
        let all = |has: fn(&Instruction) -> bool| kernel.instructions.iter().all(has);
        let has_control_codes = kernel.header.isa != crate::model::Isa::Sass || all(|instruction| instruction.schedule.is_some());
        if !has_control_codes {
            kernel.header.shown -= Shown::CONTROL_CODES;
        }
        kernel.register_names = vec![Box::default(); self.lexed.virtuals.len()];
        for (name, register) in self.lexed.virtuals {
            kernel.register_names[register as usize] = name;
        }
        FORMS.set(self.forms);
        Ok(kernel)
    }

    /// Where padding starts: after the last instruction that control can reach or that does something.
    fn end_of_code(&self) -> usize {
        let kernel = &self.kernel;
        let code = &kernel.instructions;
        let before_delays =
            |end: usize| code[..end].iter().rposition(|instruction| instruction.form.kind != Kind::Delay).map_or(0, |at| at + 1);
        let mut end = before_delays(code.len());
        if let Some(last) = code[..end].last()
            && last.form.flow == Flow::Jump
            && !last.form.falls_through()
            && matches!(kernel.targets(last), [target] if target.index as usize == end - 1)
            && code[..before_delays(end - 1)].last().is_some_and(|before| !before.form.falls_through())
        {
            end = before_delays(end - 1);
        }
        let targets = code[..end].iter().flat_map(|instruction| kernel.targets(instruction));
        if targets.into_iter().any(|target| target.index as usize >= end) {
            before_delays(code.len()).max(self.last_target() + 1)
        } else {
            end
        }
    }

    fn last_target(&self) -> usize {
        self.kernel.targets.iter().map(|target| target.index as usize).max().unwrap_or(0)
    }
}

const CUT_OFF: &str = "If the dump was cut off, make it again";
