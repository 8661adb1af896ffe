//! An instruction's text to its pattern: `@P2 LDG.E R7, [R4.64+0x8]` becomes `@P0 LDG.E R1,[R2.64+0x8]`.
//!
//! This runs once for every instruction of every dump, so it works on bytes and allocates nothing.

use super::{opcodes, registers::File};
use crate::isa::{Lexed, operands::skip};
use std::ops::Range;

#[inline]
fn is_word(byte: u8) -> bool {
    const WORDS: [bool; 256] = {
        let (mut words, mut byte) = ([false; 256], 0);
        while byte < 256 {
            words[byte] = (byte as u8).is_ascii_alphanumeric() || byte as u8 == b'_';
            byte += 1;
        }
        words
    };
    WORDS[usize::from(byte)]
}

/// Where the mnemonic is, after any guard.
#[inline]
pub fn mnemonic_span(text: &str) -> Range<usize> {
    let bytes = text.as_bytes();
    let guard = if bytes.first() == Some(&b'@') { skip(bytes, 1, |byte| byte > b' ') } else { 0 };
    let start = skip(bytes, guard, |byte| byte <= b' ');
    start..skip(bytes, start, |byte| is_word(byte) || byte == b'.')
}

/// Where a branch's last operand is a plain address or label.
#[inline]
pub fn target_span(text: &str, mnemonic: Range<usize>) -> Option<Range<usize>> {
    if !opcodes::takes_address(&text[mnemonic.clone()]) {
        return None;
    }
    let code = text[..text.find("(*").unwrap_or(text.len())].trim_end();
    let start = code.rfind([' ', '\t', ',']).map_or(0, |at| at + 1);
    let word = &code.as_bytes()[start..];
    (start > mnemonic.end && File::parse(word).is_none() && !word.ends_with(b")") && word != b"RZ").then_some(start..code.len())
}

pub fn lex(text: &str, out: &mut Lexed) -> Result<(), String> {
    let mnemonic = mnemonic_span(text);
    if !text[mnemonic.clone()].starts_with(|c: char| c.is_ascii_uppercase()) {
        return Err("it has no opcode".into());
    }
    if mnemonic.start > 0 {
        operands(text, 0..mnemonic.start, out)?;
        out.pattern.push(b' ');
    }
    out.pattern.extend_from_slice(&text.as_bytes()[mnemonic.clone()]);
    out.pattern.push(b' ');
    let Some(target) = target_span(text, mnemonic.clone()) else { return operands(text, mnemonic.end..text.len(), out) };
    operands(text, mnemonic.end..target.start, out)?;
    separate(out);
    out.target(text, target.clone());
    operands(text, target.end..text.len(), out)
}

/// Some operands have only a space between them: `RET.REL.NODEC R10 0x0`.
#[inline]
fn separate(out: &mut Lexed) {
    if out.pattern.last().is_some_and(|&last| is_word(last) || last == b'`') {
        out.pattern.push(b',');
    }
}

#[inline]
fn operands(text: &str, span: Range<usize>, out: &mut Lexed) -> Result<(), String> {
    let bytes = &text.as_bytes()[..span.end];
    let mut at = span.start;
    while let Some(&byte) = bytes.get(at) {
        let mut next = at + 1;
        match byte {
            b' ' | b'\t' => {
                if bytes.get(next).is_some_and(|&after| is_word(after) || after == b'-' || after == b'`') {
                    separate(out);
                }
            }
            b',' => {
                out.pattern.push(byte);
                next += usize::from(bytes.get(next) == Some(&b' '));
            }
            b'.' => {
                next = skip(bytes, next, is_word);
                match &bytes[at..next] {
                    b".reuse" => out.reuse |= 1 << out.registers.len().saturating_sub(1).min(15),
                    suffix => out.pattern.extend_from_slice(suffix),
                }
            }
            b'`' => next = out.quoted_target(text, at)?,
            b'(' if bytes.get(next) == Some(&b'*')
                && !["desc", "to", "return"].iter().any(|name| text[at + 2..].starts_with(name)) =>
            {
                next = at + 2 + text[at..].find("*)").ok_or("a note is not closed")?;
                out.pattern.extend_from_slice(&text.as_bytes()[at..next]);
            }
            _ if is_word(byte) => match File::starting(&bytes[at..]) {
                Some((file, index, length)) if !bytes.get(at + length).is_some_and(|&after| is_word(after)) => {
                    next = at + length;
                    if index >= file.size() {
                        return Err(format!("there is no register {}", &text[at..next]));
                    }
                    out.pattern.push(byte);
                    out.pattern.extend((byte == b'U').then(|| bytes[at + 1]));
                    out.hole(file.first() + index);
                }
                _ => {
                    next = skip(bytes, next, is_word);
                    out.pattern.extend_from_slice(&bytes[at..next]);
                }
            },
            _ => out.pattern.push(byte),
        }
        at = next;
    }
    Ok(())
}
