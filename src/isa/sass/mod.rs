//! NVIDIA SASS, from Fermi to Blackwell.
//!
//! `index` finds the kernels in a dump and `function` reads one, through `lines`. `lex`, `operand` and `decode` give an
//! instruction its meaning, from the tables in `opcodes`, `widths`, `idioms` and `latency`. What the text
//! leaves out is added as `notes` by `flow` and `data`, from a `module` that was an ELF file or `directives`.

mod control;
mod convention;
mod data;
mod decode;
mod directives;
mod flow;
mod function;
mod idioms;
mod index;
mod info;
mod latency;
mod lex;
mod lines;
pub mod linking;
mod links;
pub mod module;
mod notes;
mod occupancy;
mod opcodes;
mod operand;
mod profile;
pub mod raw;
mod registers;
mod trace;
mod widths;
pub mod words;

pub use function::Found;
pub use index::{Indexer, is_sign};

use super::{Builder, Convention, Dialect, Lexed, Occupancy, Syntax};
use crate::{
    error::Fault,
    model::{Form, Instruction, Kernel, Register, Resources, Shown},
};
use std::borrow::Cow;

/// The first architecture with 128-bit instructions.
const VOLTA: u32 = 70;
/// The first architecture with scoreboards in its control codes.
const MAXWELL: u32 = 50;

/// 90 for `sm_90a`; 0 if unknown.
pub fn generation(arch: &str) -> u32 {
    arch.trim_start_matches("sm_").trim_end_matches(char::is_alphabetic).parse().unwrap_or(0)
}

fn is_maxwell(generation: u32) -> bool {
    (MAXWELL..VOLTA).contains(&generation)
}

pub struct Sass;

impl Syntax for Sass {
    fn lex(&self, text: &str, out: &mut Lexed) -> Result<(), String> {
        lex::lex(text, out)
    }

    fn decode(&self, pattern: &str, dialect: Dialect) -> Form {
        decode::decode(pattern, dialect)
    }

    fn finish(&self, builder: &mut Builder) -> Result<(), Fault> {
        flow::finish(builder)
    }

    fn generation(&self, arch: &str) -> u32 {
        generation(arch)
    }

    fn guess_generation(&self, code: &str) -> u32 {
        match () {
            () if code.contains("c[0x0][0x118]") => 80,
            () if code.contains("R1, c[0x0][0x44]") => 30,
            () if code.contains("R1, c[0x0][0x20]") || code.contains(".CC") || code.contains("XMAD") => MAXWELL,
            () => 75,
        }
    }

    fn next_offset(&self, previous: Option<&Instruction>, dialect: Dialect) -> u32 {
        let after = |step: u32| previous.map_or(0, |previous| previous.offset.saturating_add(step));
        match dialect.generation {
            MAXWELL..VOLTA if after(8) % 32 == 0 => after(8) + 8,
            1..VOLTA => after(8),
            _ => after(16),
        }
    }

    fn narrow<'t>(&self, text: &'t str, shown: Shown) -> Cow<'t, str> {
        notes::narrow(text, shown)
    }

    fn tidy(&self, text: String) -> String {
        notes::tidy(text)
    }

    fn register_name(&self, _: &Kernel, register: Register) -> String {
        registers::name(register)
    }

    fn first_general(&self) -> Register {
        registers::general(0)
    }

    fn convention(&self) -> Option<Convention> {
        Some(convention::common())
    }

    fn derive(&self, kernel: &Kernel) -> Resources {
        registers::derive(kernel)
    }

    fn occupancy(&self, arch: &str, resources: &Resources) -> Option<Occupancy> {
        occupancy::occupancy(generation(arch), resources)
    }

    fn counter_name(&self, counter: u8) -> String {
        if counter == opcodes::GROUP_COUNTER { "gsb0".into() } else { format!("b{counter}") }
    }
}
