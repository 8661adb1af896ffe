//! AMD GCN, CDNA and RDNA, gfx6 to gfx12.
//!
//! A vector instruction writes only the lanes that `exec` enables, so `exec` is its guard. Wait counters
//! take the place of NVIDIA's barriers.

mod decode;
mod flow;
mod launch;
mod macros;
mod reader;
mod registers;
mod scalar_memory;
mod waits;

pub use reader::read;

use super::{Builder, Dialect, Lexed, Syntax, operands::skip};
use crate::{
    error::Fault,
    model::{Form, Instruction, Kernel, Register, Resources},
};

pub fn is_sign(line: &str) -> bool {
    let is_operation =
        reader::is_instruction(line) && (line.contains(',') || line.starts_with("s_endpgm")) && !line.contains(['=', '(', '{']);
    line.starts_with(".amdgcn_target")
        || line.ends_with("elf64-amdgpu")
        || is_operation
            && ["s_load_", "s_buffer_", "s_mov_", "v_mov_", "s_endpgm", "v_add_"].iter().any(|it| line.starts_with(it))
}

pub struct Amdgcn;

impl Syntax for Amdgcn {
    /// `v[2:3]` becomes `v%0:2`, and any scalar register `s%0:1`.
    fn lex(&self, text: &str, out: &mut Lexed) -> Result<(), String> {
        let mut at = 0;
        while let Some(&byte) = text.as_bytes().get(at) {
            let mut end = skip(text, at, |byte| byte.is_ascii_alphanumeric() || b"_.$@".contains(&byte));
            if byte == b'`' {
                end = out.quoted_target(text, at)?;
            } else if end == at {
                out.pattern.push(if byte == b'%' { b'?' } else { byte });
                end += 1;
            } else if let Some((register, width, after)) = registers::parse(text, at..end)? {
                out.pattern.extend_from_slice(if register >= registers::VECTOR { b"v%" } else { b"s%" });
                out.hole(register);
                out.pattern.push(b':');
                out.number(width as usize);
                // Writing `exec` changes what every later instruction does, so the pattern must tell it apart.
                out.pattern.extend((register & !1 == registers::EXEC).then_some(b'x'));
                end = after;
            } else if text[at..].starts_with(".str") && text[end..].starts_with('#') {
                // Strings are numbered through the file, and their fingerprints tell them apart.
                out.pattern.extend_from_slice(b".str");
            } else {
                out.pattern.extend_from_slice(&text.as_bytes()[at..end]);
            }
            at = end;
        }
        Ok(())
    }

    fn decode(&self, pattern: &str, dialect: Dialect) -> Form {
        decode::decode(pattern, dialect)
    }

    fn finish(&self, builder: &mut Builder) -> Result<(), Fault> {
        flow::finish(&mut builder.kernel);
        Ok(())
    }

    fn generation(&self, arch: &str) -> u32 {
        arch.strip_prefix("gfx")
            .and_then(|name| name.split(':').next())
            .and_then(|name| name.get(..name.len().checked_sub(2)?)?.parse().ok())
            .unwrap_or(0)
    }

    fn guess_generation(&self, code: &str) -> u32 {
        let signs = [(12, "s_wait_"), (11, "s_load_b"), (10, "_nc_"), (10, "s_waitcnt_vscnt"), (10, "vcc_lo")];
        signs.into_iter().find(|(_, sign)| code.contains(sign)).map_or(9, |(generation, _)| generation)
    }

    fn register_name(&self, _: &Kernel, register: Register) -> String {
        registers::name(register)
    }

    fn derive(&self, kernel: &Kernel) -> Resources {
        let written = kernel.instructions.iter().flat_map(|instruction| kernel.writes(instruction));
        let highest = written.filter(|register| (registers::VECTOR..registers::ACCUMULATOR).contains(register)).max();
        Resources { registers: Some(highest.map_or(0, |highest| highest + 1 - registers::VECTOR)), ..Resources::default() }
    }

    fn describe_encoding(&self, _: &Kernel, instruction: &Instruction) -> Option<String> {
        scalar_memory::describe(&instruction.form.mnemonic, instruction.encoding?)
    }

    fn counter_name(&self, counter: u8) -> String {
        waits::NAMES[usize::from(counter)].into()
    }
}
