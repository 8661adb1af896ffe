//! Relocations and jump tables. nvdisasm spells them in the text and a cubin keeps them in tables;
//! both become the text that cuobjdump prints, plus notes.

use super::{lex, notes};
use crate::{model::Shown, names};
use std::borrow::Cow;

/// Which part of an address the linker fills in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Low,
    High,
    Whole,
}

impl Part {
    pub fn of_relocation(kind: u32) -> Self {
        match kind {
            0x2b | 0x38 | 0x3e => Self::Low,
            0x2c | 0x39 | 0x3f => Self::High,
            _ => Self::Whole,
        }
    }

    fn prefix(self) -> &'static str {
        ["lo ", "hi ", ""][self as usize]
    }
}

pub fn link(text: &str, part: Part, symbol: &str, addend: i64) -> String {
    let addend = if addend == 0 { String::new() } else { format!("{addend:#x}+ ") };
    notes::with(text, "link", &format!("{}{addend}{}", part.prefix(), notes::escape(symbol.as_bytes())))
}

/// A link to a place in the function itself.
pub fn code_address(text: &str, part: Part, place: &str) -> String {
    notes::with(text, "return", &format!("{}`({place})", part.prefix()))
}

pub fn jump_table(text: &str, targets: impl Iterator<Item = impl std::fmt::Display>) -> String {
    notes::with(text, "to", &targets.map(|target| format!("`({target})")).collect::<Vec<_>>().join(" "))
}

/// A symbol without the numbers and hashes that depend on what else was in its file.
pub fn steady_name(symbol: &str) -> String {
    // `$___ZZ1kPiE1s__82` is a shared variable.
    let numbered =
        symbol.strip_prefix("$__").and_then(|name| name.rsplit_once("__")).filter(|(_, number)| number.parse::<u32>().is_ok());
    names::without_hashes(numbered.map_or(symbol, |(name, _)| name)).into_owned()
}

#[inline]
pub fn from_text(text: &str, shown: Shown) -> Cow<'_, str> {
    if memchr::memchr(b'(', text.as_bytes()).is_none() {
        return text.into();
    }
    let (code, mut remarks) = notes::split(text);
    let code = code.trim_end();
    let mnemonic = lex::mnemonic_span(code);
    if code[mnemonic.clone()].starts_with("BRX") {
        let targets = remarks.find(|(name, _)| *name == "\"BRANCH_TARGETS").filter(|_| shown.contains(Shown::JUMP_TABLES));
        return targets
            .map_or(code.into(), |(_, list)| jump_table(code, list.trim_end_matches('"').split(',').map(str::trim)).into());
    }
    let found = [("32@lo(", Part::Low), ("32@hi(", Part::High), ("`(", Part::Whole)].into_iter();
    let found = found.filter_map(|(mark, part)| Some((code.find(mark)?, mark.len(), part))).next();
    let (Some((start, mark, part)), Some(end)) = (found, code.rfind(')')) else { return code.into() };
    if super::opcodes::takes_address(&code[mnemonic]) || end < start + mark {
        return code.into();
    }
    let (before, after) = (&code[..start], &code[end + 1..]);
    // A link can stand for a whole constant address, and cuobjdump does not print an offset of zero.
    let plain = match before.strip_suffix('+') {
        Some(base) if base.rsplit(' ').next().is_some_and(|operand| operand.starts_with("c[R")) => {
            format!("{}{after}", base.replacen("c[R", "c[0x0][R", 1))
        }
        Some(base) => format!("{base}{after}"),
        None if before.ends_with("c[") => format!("{before}0x0][0x0{after}"),
        None if before.ends_with('[') && !before.ends_with("][") => format!("{before}RZ{after}"),
        None => format!("{before}0x0{after}"),
    };
    let expression = code[start + mark..end].trim_matches(['(', ')']);
    let (symbol, addend) = expression.split_once(" + ").unwrap_or((expression, ""));
    match addend.strip_suffix("@srel") {
        _ if !shown.contains(Shown::RELOCATIONS) => plain.into(),
        Some(label) => code_address(&plain, part, label).into(),
        None => link(&plain, part, symbol, super::operand::hex(addend).unwrap_or(0)).into(),
    }
}
