//! Text to `Kernel`. Only this folder knows an opcode.
//!
//! Each instruction set has a *reader*, which finds the functions in a file and feeds their lines to a
//! `Builder`, and a `Syntax`, which gives one instruction's text its meaning. Baselines skip the reader.

mod amdgcn;
mod assembly;
mod builder;
mod listing;
mod nvvm;
pub mod operands;
pub mod ptx;
mod r600;
pub mod sass;
mod scan;
mod special;

pub use builder::{Builder, Line};
pub use listing::{Function, Listing};

use crate::{
    error::Fault,
    model::{Form, Instruction, Isa, Kernel, Register, Resources, Shown},
};
use builder::Lexed;
use std::borrow::Cow;

/// What, besides its text, an instruction's meaning depends on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dialect {
    /// 90 for `sm_90a`, 11 for `gfx1100`; 0 if unknown.
    pub generation: u32,
    pub shown: Shown,
}

/// How many warps fit on a multiprocessor, and what stops more from fitting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occupancy {
    pub warps: u32,
    pub limit: &'static str,
}

/// The registers that the calling convention lets any callee read and overwrite.
pub struct Convention {
    pub reads: Vec<Register>,
    pub writes: Vec<Register>,
}

pub trait Syntax: Sync {
    /// Splits an instruction into its pattern, registers and targets.
    fn lex(&self, text: &str, out: &mut Lexed) -> Result<(), String>;

    /// The meaning of a pattern. Called once for each, so it need not be fast.
    fn decode(&self, pattern: &str, dialect: Dialect) -> Form;

    /// Adds what only the whole kernel shows. It must change nothing when it is run again.
    fn finish(&self, _builder: &mut Builder) -> Result<(), Fault> {
        Ok(())
    }

    fn generation(&self, _arch: &str) -> u32 {
        0
    }

    /// For a listing that names no architecture.
    fn guess_generation(&self, _code: &str) -> u32 {
        0
    }

    /// The offset that follows `previous` in a listing without addresses.
    fn next_offset(&self, previous: Option<&Instruction>, _dialect: Dialect) -> u32 {
        previous.map_or(0, |previous| previous.offset.saturating_add(1))
    }

    /// A baseline's text, without what the other side of the comparison does not show.
    fn narrow<'t>(&self, text: &'t str, _shown: Shown) -> Cow<'t, str> {
        text.into()
    }

    /// The text without what a reader has no use for.
    fn tidy(&self, text: String) -> String {
        text
    }

    fn register_name(&self, kernel: &Kernel, register: Register) -> String {
        kernel.register_names.get(register as usize).map_or_else(|| format!("#{register}"), |name| name.to_string())
    }

    /// Registers from this one on are listed before the others.
    fn first_general(&self) -> Register {
        0
    }

    fn convention(&self) -> Option<Convention> {
        None
    }

    /// What the code shows of its resources.
    fn derive(&self, _kernel: &Kernel) -> Resources {
        Resources::default()
    }

    fn occupancy(&self, _arch: &str, resources: &Resources) -> Option<Occupancy> {
        resources.occupancy.map(|warps| Occupancy { warps, limit: "the compiler's count" })
    }

    /// The fields of an encoding, in words.
    fn describe_encoding(&self, _kernel: &Kernel, _instruction: &Instruction) -> Option<String> {
        None
    }

    fn counter_name(&self, counter: u8) -> String {
        format!("b{counter}")
    }
}

pub fn syntax(isa: Isa) -> &'static dyn Syntax {
    match isa {
        Isa::Sass => &sass::Sass,
        Isa::Ptx => &ptx::Ptx,
        Isa::Amdgcn => &amdgcn::Amdgcn,
        Isa::R600 => &r600::R600,
        Isa::Nvvm => &nvvm::Nvvm,
    }
}

/// An instruction as reports show it.
pub fn display(kernel: &Kernel, instruction: &Instruction) -> String {
    syntax(kernel.header.isa).tidy(kernel.spell_with_offsets(instruction))
}

/// The instruction set that a line could only be from.
pub fn detect(line: &str) -> Option<Isa> {
    type Sign = fn(&str) -> bool;
    const SIGNS: [(Isa, Sign); 5] = [
        (Isa::Sass, sass::is_sign),
        (Isa::Ptx, ptx::is_sign),
        (Isa::R600, r600::is_sign),
        (Isa::Amdgcn, amdgcn::is_sign),
        (Isa::Nvvm, nvvm::is_sign),
    ];
    SIGNS.iter().find(|(_, is_sign)| is_sign(line.trim())).map(|(isa, _)| *isa)
}

/// Reads a whole text. SASS is too large for that: it has `sass::Indexer`, and nothing is found here.
pub fn read(isa: Isa, text: &str) -> Result<Listing, Fault> {
    match isa {
        Isa::Sass => Ok(Listing::default()),
        Isa::Ptx => ptx::read(text),
        Isa::Amdgcn => amdgcn::read(text),
        Isa::R600 => r600::read(text),
        Isa::Nvvm => nvvm::read(text),
    }
}
