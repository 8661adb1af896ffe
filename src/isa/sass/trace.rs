//! Follows a register back to the instruction that set it, within straight-line code.

use super::{idioms, operand};
use crate::model::{Flow, Kernel, Place, Register, Source};
use std::ops::Range;

/// How many instructions back a definition is looked for.
const REACH: usize = 256;

/// The last hexadecimal operand of a text: where it is, and its value.
pub fn immediate(text: &str) -> Option<(Range<usize>, u32)> {
    let code = super::notes::split(text).0;
    code.rsplit([',', ' ', '\t']).find_map(|word| {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        Some((start..start + word.len(), operand::hex(word)? as u32))
    })
}

/// The bank, offset and whether there is an index register, of a text's `c[bank][offset]`.
pub fn constant(text: &str) -> Option<(i64, i64, bool)> {
    let rest = &text[text.find("c[")? + 2..];
    let (bank, rest) = rest.split_once(']')?;
    let inside = rest.trim_start().strip_prefix('[')?.split_once(']')?.0;
    let is_indexed = inside.split('+').any(|term| term.contains('R') && !term.ends_with("RZ"));
    Some((operand::hex(bank)?, inside.split('+').find_map(operand::hex).unwrap_or(0), is_indexed))
}

pub struct Tracer {
    /// Control can arrive here from somewhere other than the instruction before.
    is_join: Vec<bool>,
}

impl Tracer {
    pub fn new(kernel: &Kernel) -> Self {
        let mut is_join = vec![false; kernel.instructions.len()];
        let jumps = kernel.instructions.iter().filter(|instruction| instruction.form.flow != Flow::Next);
        jumps.flat_map(|jump| kernel.targets(jump)).for_each(|target| is_join[target.index as usize] = true);
        Self { is_join }
    }

    /// The instruction whose result `register` surely holds when `user` runs.
    pub fn definition(&self, kernel: &Kernel, user: usize, register: Register) -> Option<usize> {
        let guard = |index: usize| {
            (kernel.guard(&kernel.instructions[index]), kernel.instructions[index].form.guard.map(|guard| guard.negated))
        };
        for index in (user.saturating_sub(REACH)..user).rev() {
            let instruction = &kernel.instructions[index];
            if self.is_join[index + 1] || instruction.form.flow == Flow::Call {
                break;
            }
            if kernel.writes(instruction).any(|written| written == register) {
                return (instruction.form.guard.is_none() || guard(index) == guard(user)).then_some(index);
            }
        }
        None
    }

    /// Like `definition`, but looking through copies of other registers.
    pub fn origin(&self, kernel: &Kernel, mut user: usize, mut register: Register) -> Option<usize> {
        loop {
            user = self.definition(kernel, user, register)?;
            let instruction = &kernel.instructions[user];
            let output = instruction.form.outputs.iter().find(|output| kernel.register(instruction, output.place) == register)?;
            match instruction.form.inputs.get(usize::from(output.result)).map(|input| input.source) {
                Some(Source::Register(place @ Place::Hole { .. })) if instruction.form.is_copy => {
                    register = kernel.register(instruction, place)
                }
                _ => return Some(user),
            }
        }
    }

    /// The number that an instruction moves into a register.
    pub fn number(kernel: &Kernel, index: usize) -> Option<u32> {
        let instruction = &kernel.instructions[index];
        let text = kernel.raw(instruction);
        let is_literal = instruction.form.is_copy
            && kernel.operands(instruction).next().is_none()
            && !super::notes::split(text).0.contains(['[', '_']);
        let half =
            |place| idioms::half_bits(&operand::Operand::parse(super::notes::split(text).0.rsplit(',').nth(place)?.trim()));
        match instruction.form.opcode() {
            _ if !is_literal => None,
            "HFMA2" => Some(half(1)? << 16 | half(0)?),
            _ => Some(immediate(text).map_or(0, |(_, value)| value)),
        }
    }

    /// Whether the result of `index` goes to `user` and nowhere else, as far as straight-line code shows.
    pub fn only_feeds(&self, kernel: &Kernel, index: usize, user: usize) -> bool {
        let mut held: Vec<Register> = kernel.writes(&kernel.instructions[index]).collect();
        for (at, instruction) in kernel.instructions.iter().enumerate().skip(index + 1).take(REACH) {
            let reads = kernel.reads(instruction).any(|register| held.contains(&register));
            if instruction.form.flow == Flow::Call || held.is_empty() {
                break;
            }
            if reads && at != user && !instruction.form.is_copy {
                return false;
            }
            held.retain(|&register| kernel.writes(instruction).all(|written| written != register));
            if reads && at != user {
                held.extend(kernel.writes(instruction));
            }
        }
        true
    }
}
