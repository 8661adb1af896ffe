//! One function's lines, in any of the styles that tools print, to instructions.
//!
//! `[B0-----:R-:W2:Y:S04]  /*0010*/  { LDG.E R2, [R2.64]  &wr=0x2 ?trans1;  /* 0x000e... */  // anything`
//! has every part that a line can have: control prefix, address, text, CUDA 12.8's notes and encoding.

use super::{
    MAXWELL, VOLTA,
    control::{self, Numbering},
    lex, links, opcodes, words,
};
use crate::{
    error::Fault,
    isa::{Builder, Line, operands::numbered_lines},
    model::Shown,
};
use memchr::{memchr, memchr2};

/// An instruction's line, taken apart.
#[derive(Default)]
pub struct Parts<'a> {
    pub prefix: Option<&'a str>,
    pub offset: Option<u32>,
    pub text: &'a str,
    pub notes: Option<&'a str>,
    /// What nvdisasm adds in `(* *)`, where it follows the notes.
    pub remark: &'a str,
    pub word: Option<u64>,
}

pub enum Piece<'a> {
    Instruction(Parts<'a>),
    /// An encoding on a line of its own.
    Word(u64),
    Other(&'a str),
}

#[inline]
fn hex(digits: &[u8]) -> Option<u64> {
    const VALUES: [u8; 256] = {
        let (mut values, mut byte) = ([0xff; 256], 0);
        while byte < 256 {
            if let Some(value) = (byte as u8 as char).to_digit(16) {
                values[byte] = value as u8;
            }
            byte += 1;
        }
        values
    };
    let digit =
        |(sum, seen): (u64, u8), &byte: &u8| (sum << 4 | u64::from(VALUES[byte as usize] & 15), seen | VALUES[byte as usize]);
    let (sum, seen) = digits.iter().fold((0, 0), digit);
    (seen < 16 && (1..=16).contains(&digits.len())).then_some(sum)
}

/// `/* 0x000e220000000800 */` at the start of `text`, and what follows it.
#[inline]
fn word(text: &str) -> Option<(u64, &str)> {
    let digits = text.strip_prefix("/*")?.trim_ascii_start().strip_prefix("0x")?;
    let (digits, rest) = digits.split_at_checked(16)?;
    // Two halves of a known length decode side by side.
    let ([high, low], []) = digits.as_bytes().as_chunks::<8>() else { return None };
    Some((hex(high)? << 32 | hex(low)?, rest.trim_ascii_start().strip_prefix("*/")?))
}

/// Dumps are mostly spaces, so these go eight at a time.
#[inline]
fn trim_start(mut text: &str) -> &str {
    while let Some(rest) = text.strip_prefix("        ") {
        text = rest;
    }
    text.trim_ascii_start()
}

#[inline]
fn trim_end(mut text: &str) -> &str {
    while let Some(rest) = text.strip_suffix("        ") {
        text = rest;
    }
    text.trim_ascii_end()
}

/// A line with no address and no `;` is code only if its opcode is known.
fn is_code(text: &str, is_closed: bool) -> bool {
    let span = lex::mnemonic_span(text);
    let opcode = text[span.clone()].split('.').next().unwrap_or_default();
    let is_shaped =
        opcode.len() > 1 && opcode.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit() || byte == b'_');
    let is_separate = text[span.end..].bytes().next().is_none_or(|byte| byte <= b' ');
    is_shaped
        && is_separate
        && opcode.starts_with(char::is_alphabetic)
        && (is_closed || opcodes::lookup(opcodes::family(opcode)).is_some())
}

#[inline]
pub fn piece(line: &str) -> Result<Piece<'_>, String> {
    let line = trim_start(line);
    let (mut parts, mut rest) = (Parts::default(), line);
    if let Some((prefix, after)) = control::split_prefix(line) {
        (parts.prefix, rest) = (Some(prefix), trim_start(after));
    }
    if let Some(inside) = rest.strip_prefix("/*") {
        if let Some((word, _)) = word(rest) {
            return Ok(Piece::Word(word));
        }
        let (address, after) = inside.split_at(inside.bytes().position(|byte| byte == b'*').unwrap_or(inside.len()));
        parts.offset = hex(address.as_bytes()).and_then(|offset| offset.try_into().ok());
        rest = match after.strip_prefix("*/").map(trim_start) {
            Some(after) if parts.offset.is_some() => after,
            Some(after) if !is_code(after, after.contains(';')) && !address.trim_start().starts_with("0x") => {
                return Ok(Piece::Other(line));
            }
            None if !inside.trim_start().starts_with(char::is_numeric) => return Ok(Piece::Other(line)),
            _ => return Err("cannot read this address or encoding".into()),
        };
        // Fermi's encoding comes first.
        if rest.starts_with("/*0x") {
            rest = trim_start(rest.split_once("*/").map_or("", |(_, after)| after));
        }
    }
    let rest = rest.strip_prefix('{').map_or(rest, trim_start);
    if parts.offset.is_none()
        && rest
            .split_once(':')
            .is_some_and(|(label, code)| !label.contains([' ', '/']) && code.contains(';') && is_code(trim_start(code), false))
    {
        return Err("a label and an instruction share this line".into());
    }
    let end = memchr2(b';', b'/', rest.as_bytes()).unwrap_or(rest.len());
    let (mut text, after) = (trim_end(&rest[..end]), &rest[end..]);
    let mut is_closed = after.starts_with(';');
    // The second of a dual-issue pair ends in a brace.
    if text.ends_with('}') && text.matches('}').count() > text.matches('{').count() {
        (text, is_closed) = (trim_end(&text[..text.len() - 1]), true);
    }
    let is_placed = parts.offset.is_some() || parts.prefix.is_some();
    if text.starts_with('.') || !(is_placed || is_code(text, is_closed)) {
        let address = after
            .strip_prefix("/*")
            .and_then(|rest| rest.split_once("*/"))
            .filter(|(address, _)| address.len() >= 4 && hex(address.as_bytes()).is_some());
        if address.is_some_and(|(_, code)| code.contains(';')) {
            return Err("something stands before this address, such as a time stamp or a colour code".into());
        }
        return Ok(Piece::Other(line));
    }
    if is_placed && !is_closed {
        return Err("this instruction does not end in `;`".into());
    }
    if let Some(at) = memchr2(b'&', b'?', text.as_bytes()) {
        let (notes, remark) = text[at..].split_at(memchr(b'(', &text.as_bytes()[at..]).unwrap_or(text.len() - at));
        (text, parts.notes, parts.remark) = (trim_end(&text[..at]), Some(notes), remark);
    }
    let after = trim_start(after.strip_prefix(';').unwrap_or(after));
    parts.word = word(after).map(|(word, _)| word);
    if parts.word.is_none() && !after.is_empty() && is_code(after, false) {
        return Err("two instructions share this line".into());
    }
    if parts.word.is_none() && after.strip_prefix("/*").is_some_and(|inside| inside.trim_start().starts_with("0x")) {
        return Err("cannot read this encoding".into());
    }
    Ok(Piece::Instruction(Parts { text, ..parts }))
}

/// How a listing without encodings gives its control codes.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub numbering: Numbering,
    pub has_encodings: bool,
    pub has_notes: bool,
}

/// An instruction that may still be waiting for its encoding.
struct Pending<'a> {
    parts: Parts<'a>,
    number: usize,
    high: Option<u64>,
    control_word: Option<u64>,
}

pub fn feed(builder: &mut Builder, text: &str, first_line: usize, style: Style) -> Result<(), Fault> {
    builder.reserve(text.len() / 200);
    let is_wide = builder.dialect.generation >= VOLTA;
    let (mut pending, mut control_word) = (None::<Pending>, None);
    // Labels and source lines wait with it, since they can come between an instruction and its encoding.
    let mut others: Vec<&str> = Vec::new();
    for (number, line) in numbered_lines(text, first_line) {
        match piece(line).map_err(|why| broken(number, &why))? {
            Piece::Other(line) => others.push(line),
            Piece::Word(_) if !style.has_encodings => {}
            Piece::Word(word) => match &mut pending {
                Some(Pending { parts: Parts { word: low @ None, .. }, .. }) if !is_wide => *low = Some(word),
                Some(Pending { high: high @ None, .. }) if is_wide => *high = Some(word),
                _ if is_wide => return Err(broken(number, "this encoding belongs to no instruction")),
                _ => control_word = Some(word),
            },
            Piece::Instruction(parts) => {
                if parts.offset.is_some_and(|offset| offset <= 8) && builder.count() > 4 {
                    return Err(Fault::new(number, "addresses start again here. Give each kernel its `Function :` line"));
                }
                if let Some(previous) = pending.replace(Pending { parts, number, high: None, control_word }) {
                    push(builder, previous, style)?;
                }
                others.drain(..).for_each(|line| annotation(builder, line));
            }
        }
    }
    pending.map_or(Ok(()), |last| push(builder, last, style))?;
    others.into_iter().for_each(|line| annotation(builder, line));
    excuse_missing_labels(builder)
}

/// An excerpt that still has its closing self-branch was shortened on purpose, and not cut off. Its branches
/// to labels that are gone lead nowhere known, and are compared by name.
fn excuse_missing_labels(builder: &mut Builder) -> Result<(), Fault> {
    for index in builder.dangling() {
        let text = builder.kernel.raw(&builder.kernel.instructions[index]).replace("`(", "(");
        builder.rewrite(index, &text)?;
    }
    Ok(())
}

pub fn broken(line: usize, why: &str) -> Fault {
    Fault::new(line, format!("{why}. If the dump was cut off or damaged, make it again"))
}

fn push(builder: &mut Builder, Pending { parts, number, high, control_word }: Pending, style: Style) -> Result<(), Fault> {
    let whole = (!parts.remark.is_empty()).then(|| format!("{} {}", parts.text, parts.remark));
    let text = links::from_text(whole.as_deref().unwrap_or(parts.text), builder.kernel.header.shown);
    let mut line = Line { offset: parts.offset, ..Line::new(number, &text) };
    let mut bits = None;
    if style.has_encodings {
        let missing = || broken(number, "this instruction lacks some of its encoding");
        let (low, generation) = (parts.word.ok_or_else(missing)?, builder.dialect.generation);
        bits = Some(match generation {
            VOLTA.. => words::Word::wide(low, high.ok_or_else(missing)?),
            MAXWELL.. => words::Word::narrow(low, control_word.ok_or_else(missing)?, parts.offset.ok_or_else(missing)?),
            _ => words::Word::narrow(low, 0, 0),
        });
    }
    let printed = match parts.prefix {
        Some(prefix) => Some(control::from_prefix(prefix, style.numbering)),
        None if style.has_notes && !style.has_encodings => Some(control::from_notes(parts.notes.unwrap_or_default())),
        None => None,
    };
    line.schedule =
        printed.map(|schedule| schedule.ok_or_else(|| broken(number, "cannot read this control code"))).transpose()?;
    if line.schedule.is_none() && bits.is_none() && builder.shows(Shown::CONTROL_CODES) {
        return Err(broken(number, "this instruction lacks its control code"));
    }
    words::push(builder, line, bits)
}

/// A label, or nvdisasm's `//## File "k.cu", line 7`. Of a chain of inlined calls the outermost comes last.
fn annotation(builder: &mut Builder, line: &str) {
    if let Some(rest) = line.strip_prefix("//## File \"") {
        let place =
            rest.split_once("\", line ").and_then(|(file, rest)| Some((file, rest.split_whitespace().next()?.parse().ok()?)));
        place.into_iter().for_each(|(file, line)| builder.source(file, line));
    } else if let Some(label) = line.split_ascii_whitespace().next().and_then(|word| word.strip_suffix(':')) {
        builder.label(label);
    }
}
