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
    isa::{
        Builder, Line,
        operands::{numbered_lines, plain_text},
        scan::{first_of, hex, trim_start, word},
    },
    model::Shown,
};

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
    /// It has no notes, labels or links.
    is_plain: bool,
}

pub enum Piece<'a> {
    Instruction(Parts<'a>),
    /// An encoding on a line of its own.
    Word(u64),
    Other(&'a str),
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

#[inline(always)]
pub fn piece(line: &str) -> Result<Piece<'_>, &'static str> {
    let line = trim_start(line);
    let (mut parts, mut rest) = (Parts::default(), line);
    if let Some((prefix, after)) = control::split_prefix(line) {
        (parts.prefix, rest) = (Some(prefix), trim_start(after));
    }
    if let Some(inside) = rest.strip_prefix("/*") {
        if let Some(word) = word(rest) {
            return Ok(Piece::Word(word));
        }
        let (address, after) = inside.split_at(first_of(*b"*", inside.as_bytes()));
        parts.offset = hex(address.as_bytes()).and_then(|offset| offset.try_into().ok());
        rest = match after.strip_prefix("*/").map(trim_start) {
            Some(after) if parts.offset.is_some() => after,
            Some(after) if !is_code(after, after.contains(';')) && !address.trim_start().starts_with("0x") => {
                return Ok(Piece::Other(line));
            }
            None if !inside.trim_start().starts_with(char::is_numeric) => return Ok(Piece::Other(line)),
            _ => return Err("cannot read this address or encoding"),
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
        return Err("a label and an instruction share this line");
    }
    // Up to the first of these marks there is only plain code, and as a rule it is the `;`.
    let plain = first_of(*b";/&?(", rest.as_bytes());
    let end = if rest[plain..].starts_with(';') { plain } else { plain + first_of(*b";/", &rest.as_bytes()[plain..]) };
    parts.is_plain = plain == end;
    let (mut text, after) = (rest[..end].trim_ascii_end(), &rest[end..]);
    let mut is_closed = after.starts_with(';');
    // The second of a dual-issue pair ends in a brace.
    if text.ends_with('}') && text.matches('}').count() > text.matches('{').count() {
        (text, is_closed) = (text[..text.len() - 1].trim_ascii_end(), true);
    }
    let is_placed = parts.offset.is_some() || parts.prefix.is_some();
    if text.starts_with('.') || !(is_placed || is_code(text, is_closed)) {
        let address = after
            .strip_prefix("/*")
            .and_then(|rest| rest.split_once("*/"))
            .filter(|(address, _)| address.len() >= 4 && hex(address.as_bytes()).is_some());
        if address.is_some_and(|(_, code)| code.contains(';')) {
            return Err("something stands before this address, such as a time stamp or a colour code");
        }
        return Ok(Piece::Other(line));
    }
    if is_placed && !is_closed {
        return Err("this instruction does not end in `;`");
    }
    if let Some(at) = text.get(plain..).and_then(|rest| rest.find(['&', '?'])).map(|at| plain + at) {
        let (notes, remark) = text[at..].split_at(text[at..].find('(').unwrap_or(text.len() - at));
        (text, parts.notes, parts.remark) = (text[..at].trim_ascii_end(), Some(notes), remark);
    }
    let after = trim_start(after.strip_prefix(';').unwrap_or(after));
    parts.word = word(after);
    if parts.word.is_none() && !after.is_empty() && is_code(after, false) {
        return Err("two instructions share this line");
    }
    if parts.word.is_none() && after.strip_prefix("/*").is_some_and(|inside| inside.trim_start().starts_with("0x")) {
        return Err("cannot read this encoding");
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

/// How far a function has been read.
pub struct Place {
    pub line: usize,
    /// Maxwell's last word of control codes.
    pub control_word: Option<u64>,
}

/// Where the last instruction near the end of `text` starts. A function may be fed in parts that are cut there.
pub fn last_cut(text: &[u8]) -> Option<usize> {
    let mut ends = memchr::memrchr_iter(b'\n', text).take(32);
    let mut end = ends.next()?;
    ends.find_map(|before| {
        let line = plain_text(&text[before + 1..std::mem::replace(&mut end, before)]);
        matches!(piece(&line), Ok(Piece::Instruction(_))).then_some(before + 1)
    })
}

pub fn feed(builder: &mut Builder, text: &str, place: &mut Place, style: Style) -> Result<(), Fault> {
    let is_wide = builder.dialect.generation >= VOLTA;
    let mut pending = None::<Pending>;
    // Labels and source lines wait with it, since they can come between an instruction and its encoding.
    let mut others: Vec<&str> = Vec::new();
    for (number, line) in numbered_lines(text, place.line) {
        place.line = number;
        match piece(line).map_err(|why| broken(number, why))? {
            Piece::Other(line) => others.push(line),
            Piece::Word(_) if !style.has_encodings => {}
            Piece::Word(word) => match &mut pending {
                Some(Pending { parts: Parts { word: low @ None, .. }, .. }) if !is_wide => *low = Some(word),
                Some(Pending { high: high @ None, .. }) if is_wide => *high = Some(word),
                _ if is_wide => return Err(broken(number, "this encoding belongs to no instruction")),
                _ => place.control_word = Some(word),
            },
            Piece::Instruction(parts) => {
                if let Some(previous) = &pending {
                    push(builder, previous, style)?;
                }
                if parts.offset.is_some_and(|offset| offset <= 8) && builder.count() > 5 {
                    return Err(Fault::new(number, "addresses start again here. Give each kernel its `Function :` line"));
                }
                pending = Some(Pending { parts, number, high: None, control_word: place.control_word });
                others.iter().for_each(|line| annotation(builder, line));
                others.clear();
            }
        }
    }
    pending.map_or(Ok(()), |last| push(builder, &last, style))?;
    others.into_iter().for_each(|line| annotation(builder, line));
    Ok(())
}

/// An excerpt that still has its closing self-branch was shortened on purpose, and not cut off. Its branches
/// to labels that are gone lead nowhere known, and are compared by name.
pub fn excuse_missing_labels(builder: &mut Builder) -> Result<(), Fault> {
    for index in builder.dangling() {
        let text = builder.kernel.raw(&builder.kernel.instructions[index]).replace("`(", "(");
        builder.rewrite(index, &text)?;
    }
    Ok(())
}

pub fn broken(line: usize, why: &str) -> Fault {
    Fault::new(line, format!("{why}. If the dump was cut off or damaged, make it again"))
}

#[inline(always)]
fn push(builder: &mut Builder, &Pending { ref parts, number, high, control_word }: &Pending, style: Style) -> Result<(), Fault> {
    let whole = (!parts.remark.is_empty()).then(|| format!("{} {}", parts.text, parts.remark));
    let text = whole.as_deref().unwrap_or(parts.text);
    let text = if parts.is_plain { text.into() } else { links::from_text(text, builder.kernel.header.shown) };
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
