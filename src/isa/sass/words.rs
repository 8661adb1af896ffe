//! Encoded instructions: their control bits, and what they hold that the printed text leaves out.

use super::{MAXWELL, VOLTA, control, decode, lex, notes, operand};
use crate::{
    error::Fault,
    isa::{Builder, Line},
    model::{Encoding, Shown},
};
use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Word {
    bits: [u64; 2],
    control: u32,
}

const CONTROL_MASK: u64 = (1 << control::BITS) - 1;
const YIELD: u32 = 1 << 4;

impl Word {
    pub fn wide(low: u64, high: u64) -> Self {
        Self { bits: [low, high & !(CONTROL_MASK << control::SHIFT)], control: (high >> control::SHIFT & CONTROL_MASK) as u32 }
    }

    pub fn narrow(bits: u64, control_word: u64, offset: u32) -> Self {
        Self { bits: [bits, 0], control: control::maxwell_slot(control_word, offset) as u32 }
    }

    /// Words with equal keys are printed alike.
    pub fn key(self) -> Self {
        let reuse = self.control >> control::TIMING_BITS << control::TIMING_BITS;
        Self { control: if reuse == 0 { 0 } else { reuse | self.control & YIELD }, ..self }
    }
}

/// Each instruction of a code section, with its offset.
pub fn split(code: &[u8], generation: u32) -> impl DoubleEndedIterator<Item = (u32, Word)> {
    let (chunks, is_wide) = (code.as_chunks::<8>().0, generation >= VOLTA);
    let at = move |index: usize| u64::from_le_bytes(chunks[index]);
    (0..chunks.len()).filter(move |index| if is_wide { index % 2 == 0 && index + 1 < chunks.len() } else { index % 4 != 0 }).map(
        move |index| {
            let offset = 8 * index as u32;
            (offset, if is_wide { Word::wide(at(index), at(index + 1)) } else { Word::narrow(at(index), at(index & !3), offset) })
        },
    )
}

/// The inverse of `split`, for words that come from anywhere.
pub fn join(words: &[Word], generation: u32) -> Vec<u8> {
    if generation >= VOLTA {
        return words
            .iter()
            .flat_map(|word| [word.bits[0], word.bits[1] | u64::from(word.control) << control::SHIFT])
            .flat_map(u64::to_le_bytes)
            .collect();
    }
    let group = |group: &[Word]| {
        let [a, b, c] = [0, 1, 2].map(|slot| group[slot.min(group.len() - 1)]);
        [[c, b, a].iter().fold(0, |sum, word| sum << control::BITS | u64::from(word.control)), a.bits[0], b.bits[0], c.bits[0]]
    };
    words.chunks(3).flat_map(group).flat_map(u64::to_le_bytes).collect()
}

/// Instructions before the closing self-branch and the padding, told from their bits alone.
pub fn count(code: &[u8], generation: u32) -> u32 {
    let is = |word: &Word, wide: u64, narrow: u64| {
        if generation >= VOLTA { word.bits[0] & 0xffff == wide } else { word.bits[0] >> 52 == narrow }
    };
    let is_nop = |(_, word): &(u32, Word)| is(word, 0x7918, 0x50b);
    let mut backwards = split(code, generation).rev().skip_while(is_nop).peekable();
    backwards.next_if(|(_, word)| is(word, 0x7947, 0xe24));
    backwards.skip_while(is_nop).count() as u32
}

/// Whether the code has a `CALL` through a register, or Maxwell's `JMX`.
pub fn has_indirect_call(code: &[u8], generation: u32) -> bool {
    let is_call = |bits: u64| if generation >= VOLTA { matches!(bits & 0xfff, 0x343 | 0x344) } else { bits >> 52 == 0xe20 };
    split(code, generation).any(|(_, word)| is_call(word.bits[0]))
}

/// The text of an instruction that was disassembled at `from`, had it been at `to`.
pub fn rebase(text: &str, from: u32, to: u32) -> Cow<'_, str> {
    let Some(span) = lex::target_span(text, lex::mnemonic_span(text)) else { return text.into() };
    let Some(target) = operand::hex(&text[span.clone()]) else { return text.into() };
    format!("{}{:#x}{}", &text[..span.start], (target as u32).wrapping_sub(from).wrapping_add(to), &text[span.end..]).into()
}

/// Adds an instruction, with as much of its word as the builder wants.
#[inline(always)]
pub fn push(builder: &mut Builder, mut line: Line, word: Option<Word>) -> Result<(), Fault> {
    let generation = builder.dialect.generation;
    if let Some(word) = word.filter(|_| generation >= MAXWELL && line.schedule.is_none()) {
        let unseen = if builder.shows(Shown::ENCODINGS) { 0 } else { u32::MAX << control::TIMING_BITS };
        line.schedule = Some(control::from_bits((word.control & !unseen).into()));
    }
    line.schedule = line.schedule.filter(|_| builder.shows(Shown::CONTROL_CODES));
    let [low, high] = word.filter(|_| builder.shows(Shown::DESCRIPTORS)).map_or([0, 0], |word| word.bits);
    let described = decode::has_hidden_descriptor(generation)
        .then(|| with_descriptor(line.text, low, high, builder.shows(Shown::DESCRIPTORS)))
        .flatten();
    let word = word.filter(|_| builder.shows(Shown::ENCODINGS));
    line.encoding = word.map(|word| Encoding { words: word.bits, bytes: if generation >= VOLTA { 16 } else { 8 } });
    let text = described.or_else(|| with_payload(line.text, word?.bits[0], generation));
    builder.push(Line { text: text.as_deref().unwrap_or(line.text), ..line })
}

/// The descriptor as a note, whether it is in the bits or, as CuAssembler has it, in the text.
fn with_descriptor(text: &str, low: u64, high: u64, is_wanted: bool) -> Option<String> {
    if let Some((before, rest)) = text.contains('d').then(|| text.split_once("desc[")).flatten() {
        let (register, after) = rest.split_once(']')?;
        let text = format!("{before}{after}");
        return Some(if is_wanted { notes::with(&text, "desc", register) } else { text });
    }
    // Bit 91 says that the instruction has a uniform operand.
    if high >> 27 & 1 == 0 || !text.contains(".64") || text.contains("UR") {
        return None;
    }
    let register = 63
        & match text[lex::mnemonic_span(text)].split('.').next()? {
            "LDG" | "LD" => low >> 32,
            "STG" | "ST" | "ATOM" | "ATOMG" | "RED" | "LDGSTS" => high,
            _ => return None,
        };
    // 63 is URZ.
    (register != 63).then(|| notes::with(text, "desc", &format!("UR{register}")))
}

/// Every NaN is printed alike.
#[inline(always)]
fn with_payload(text: &str, low: u64, generation: u32) -> Option<String> {
    let payload = if generation >= VOLTA { low >> 32 } else { low >> 20 & 0xffff_ffff };
    // A NaN of any width has at least these five bits of its exponent set, in the upper or the lower half.
    let may_be_nan = generation < VOLTA || payload & 0x7c00_0000 == 0x7c00_0000 || payload & 0x7c00 == 0x7c00;
    let has_nan = may_be_nan
        && memchr::memchr_iter(b'N', text.as_bytes()).any(|at| text[at..].starts_with("NAN") && text[..at].ends_with(['Q', 'S']));
    has_nan.then(|| notes::with(text, "bits", &format!("{payload:#x}")))
}
