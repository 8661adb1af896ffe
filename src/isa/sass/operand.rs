//! The operands of a pattern.

use super::registers::File;
use crate::isa::operands;

/// A register in an address, with its suffix: `R2.64`, `R0.X4`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Term<'a> {
    pub file: File,
    pub hole: u16,
    pub suffix: &'a str,
}

/// What is between one pair of square brackets.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Address<'a> {
    pub terms: Vec<Term<'a>>,
    pub offset: i64,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Body<'a> {
    Register(File, u16),
    /// `RZ`, `URZ`, `SRZ`.
    Zero,
    /// `PT`, `UPT`.
    True,
    Integer(i64),
    Float(f64),
    /// `c[bank][address]`.
    Constant(i64, Address<'a>),
    /// `[address]`, with the hole of `desc[UR4]` where there is one.
    Memory(Option<u16>, Address<'a>),
    /// `gdesc[UR4]`: four uniform registers.
    GroupDescriptor(u16),
    Target,
    Word(&'a str),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Operand<'a> {
    pub body: Body<'a>,
    /// `-`, `~`, `!` and `|`, as written.
    pub signs: &'a str,
    /// `.H1`, `.CC`, with the dot.
    pub suffix: &'a str,
}

impl<'a> Operand<'a> {
    pub fn plain(body: Body<'a>) -> Self {
        Self { body, signs: "", suffix: "" }
    }

    pub fn is_plain(&self) -> bool {
        self.signs.is_empty() && self.suffix.is_empty()
    }

    pub fn is_predicate(&self) -> bool {
        self.body == Body::True || matches!(self.body, Body::Register(file, _) if file.is_predicate())
    }

    /// The value of an undecorated immediate or zero register.
    pub fn number(&self) -> Option<u32> {
        match self.body {
            Body::Zero if self.is_plain() => Some(0),
            Body::Integer(value) if self.is_plain() => Some(value as u32),
            _ => None,
        }
    }

    /// The value of `PT` or `!PT`.
    pub fn truth(&self) -> Option<bool> {
        (self.body == Body::True).then_some(self.signs.is_empty())
    }

    pub fn parse(text: &'a str) -> Self {
        if let Some(value) = hex(text) {
            return Self::plain(Body::Integer(value));
        }
        if let Some(value) = text.parse::<f64>().ok().filter(|value| !value.is_nan()) {
            return Self::plain(Body::Float(value));
        }
        let rest = text.trim_start_matches(['-', '~', '!', '|']);
        let signs = &text[..text.len() - rest.len()];
        let end = rest.rfind(']').map(|at| at + 1).or_else(|| rest.find(['.', '|'])).unwrap_or(rest.len());
        match body(&rest[..end]) {
            Some(body) => Self { body, signs, suffix: rest[end..].trim_matches('|') },
            None => Self::plain(Body::Word(text)),
        }
    }
}

pub fn parse_all(text: &str) -> Vec<Operand<'_>> {
    operands::split(text).map(Operand::parse).collect()
}

pub fn hex(text: &str) -> Option<i64> {
    let (negative, digits) = text.strip_prefix('-').map_or((false, text), |digits| (true, digits));
    let value = u64::from_str_radix(digits.strip_prefix("0x")?, 16).ok()? as i64;
    Some(if negative { value.wrapping_neg() } else { value })
}

fn register(text: &str) -> Option<(File, u16)> {
    File::parse(text.as_bytes()).map(|(file, hole)| (file, hole as u16))
}

fn body(text: &str) -> Option<Body<'_>> {
    let Some((name, brackets)) = text.strip_suffix(']').and_then(|text| text.split_once('[')) else {
        return match text {
            "RZ" | "URZ" | "SRZ" => Some(Body::Zero),
            "PT" | "UPT" | "pt" => Some(Body::True),
            "`" => Some(Body::Target),
            _ => register(text).map(|(file, hole)| Body::Register(file, hole)),
        };
    };
    match (name, brackets.split_once("][")) {
        ("", None) => Some(Body::Memory(None, address(brackets)?)),
        ("desc", Some((descriptor, rest))) => Some(Body::Memory(Some(register(descriptor)?.1), address(rest)?)),
        ("c", Some((bank, rest))) => Some(Body::Constant(hex(bank)?, address(rest)?)),
        ("gdesc", None) => Some(Body::GroupDescriptor(register(brackets)?.1)),
        _ => None,
    }
}

fn address(text: &str) -> Option<Address<'_>> {
    let mut address = Address::default();
    for part in text.split('+') {
        let (name, suffix) = part.split_at(part.find('.').unwrap_or(part.len()));
        if let Some(offset) = hex(part) {
            address.offset = address.offset.wrapping_add(offset);
        } else if name != "RZ" && name != "URZ" {
            let (file, hole) = register(name)?;
            address.terms.push(Term { file, hole, suffix });
        }
    }
    Some(address)
}
