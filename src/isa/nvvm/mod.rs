//! NVVM IR: LLVM IR for NVPTX as text, and MLIR functions that use the `nvvm` dialect.
//!
//! Values are virtual registers. The readers replace the numbers of metadata and attribute groups by
//! their contents, and make a function's or block's arguments the results of an `arguments` instruction.

mod decode;
mod expansion;
mod llvm;
mod mlir;

use super::{
    Builder, Dialect, Lexed, Listing, Syntax,
    operands::{end_of_quote, skip, split_comment},
};
use crate::{error::Fault, model::Form};

pub fn is_sign(line: &str) -> bool {
    line.starts_with("target triple = \"nvptx")
        || line.starts_with("define ") && line.contains('@') && line.ends_with('{')
        || mlir::is_heading(line)
}

pub fn read(text: &str) -> Result<Listing, Fault> {
    let mut listing = if text.lines().any(|line| mlir::is_heading(line.trim())) { mlir::read(text) } else { llvm::read(text) }?;
    listing.note_addresses(|text| {
        let uncalled = globals(text).filter(|name| !text[name.end..].starts_with('('));
        uncalled.map(|name| text[name][1..].trim_matches('"')).collect()
    });
    Ok(listing)
}

fn is_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_$.-".contains(&byte)
}

fn uncommented<'t>(line: &'t str, mark: &str) -> &'t str {
    split_comment(line, |rest| rest.starts_with(mark.as_bytes())).0
}

/// Where the name of the value or global whose sigil is at `at` ends. It may be in quotes.
fn end_of_name(text: &str, at: usize) -> usize {
    if text[at + 1..].starts_with('"') { end_of_quote(text, at + 1) } else { skip(text, at + 1, is_name) }
}

/// Where each global is named, with its `@`.
fn globals(text: &str) -> impl Iterator<Item = std::ops::Range<usize>> {
    memchr::memchr_iter(b'@', text.as_bytes()).map(|at| at..end_of_name(text, at))
}

/// Splits at the bracket that closes the one that `text` starts inside.
fn closing(text: &str) -> (&str, &str) {
    let mut depth = 1;
    let end = text.find(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0
    });
    end.map_or((text, ""), |end| (&text[..end], &text[end + 1..]))
}

pub struct Nvvm;

impl Syntax for Nvvm {
    fn lex(&self, text: &str, out: &mut Lexed) -> Result<(), String> {
        let (mut at, mut is_quoted) = (0, false);
        while let Some(&byte) = text.as_bytes().get(at) {
            let mut end = at + 1;
            is_quoted ^= byte == b'"';
            match byte {
                b'%' | b'`' if is_quoted => out.pattern.extend_from_slice(if byte == b'%' { b"\\25" } else { b"\\60" }),
                b'`' => end = out.quoted_target(text, at)?,
                b'%' => {
                    end = end_of_name(text, at);
                    out.virtual_register(&text[at..end]);
                }
                // Where inline assembly stood in the source is debug information.
                b',' if !is_quoted && text[at..].starts_with(", !srcloc ") => {
                    end = text[end..].find(", !").map_or(text.len(), |next| end + next)
                }
                _ => out.pattern.push(byte),
            }
            at = end;
        }
        Ok(())
    }

    fn decode(&self, pattern: &str, _: Dialect) -> Form {
        decode::decode(pattern)
    }

    /// A block's phis all read before any of them writes, so each but the last is bundled with the next.
    fn finish(&self, builder: &mut Builder) -> Result<(), Fault> {
        let kernel = &mut builder.kernel;
        for at in 1..kernel.instructions.len() {
            if kernel.instructions[at - 1..=at].iter().all(|it| it.form.opcode() == "phi") {
                kernel.form_mut(at - 1).bundled = true;
            }
        }
        Ok(())
    }
}
