//! NVVM IR: LLVM IR for NVPTX as text, and MLIR functions that use the `nvvm` dialect.
//!
//! Values are virtual registers. The readers replace the numbers of metadata and attribute groups by
//! their contents, and make a function's or block's arguments the results of an `arguments` instruction.

mod decode;
mod llvm;
mod mlir;

use super::{Builder, Dialect, Lexed, Listing, Syntax, operands::skip};
use crate::{error::Fault, model::Form};

pub fn is_sign(line: &str) -> bool {
    line.starts_with("target triple = \"nvptx")
        || line.starts_with("define ") && line.contains('@') && line.ends_with('{')
        || mlir::is_heading(line)
}

pub fn read(text: &str) -> Result<Listing, Fault> {
    if text.lines().any(|line| mlir::is_heading(line.trim())) { mlir::read(text) } else { llvm::read(text) }
}

fn is_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_$.-".contains(&byte)
}

/// A line without its comment, which starts with `mark` outside quotes.
fn uncommented<'t>(line: &'t str, mark: &str) -> &'t str {
    let start = line.match_indices(mark).map(|(at, _)| at).take(16).find(|&at| line[..at].matches('"').count().is_multiple_of(2));
    line[..start.unwrap_or(line.len())].trim()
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
                    end = if text[end..].starts_with('"') {
                        (skip(text, end + 1, |byte| byte != b'"') + 1).min(text.len())
                    } else {
                        skip(text, end, is_name)
                    };
                    out.virtual_register(&text[at..end]);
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
        let code = &mut builder.kernel.instructions;
        for at in 1..code.len() {
            if code[at - 1].form.opcode() == "phi" && code[at].form.opcode() == "phi" {
                std::sync::Arc::make_mut(&mut code[at - 1].form).bundled = true;
            }
        }
        Ok(())
    }
}
