//! AMD R600 to Evergreen: control-flow instructions that start clauses of VLIW bundles.
//!
//! The readers put each clause after the instruction that starts it, and drop the numbers of clauses,
//! bundles and addresses. A slot that ends in `&` issues with the next, and all of a bundle's slots read
//! before any of them writes.

mod decode;
mod reader;

pub use reader::read;

use super::{Builder, Dialect, Lexed, Syntax, operands::skip};
use crate::{
    error::Fault,
    model::{Form, Kernel, Register, Resources},
};

/// Each slot's result of the bundle before: `PV.x` to `PV.w`, and `PS`.
const PREVIOUS: Register = 0;
const PREDICATE: Register = 5;
/// Which threads are active, and the stack of such masks.
const MASK: Register = 6;
const GENERAL: Register = 8;
const CHANNELS: &str = "xyzw";

pub fn is_sign(line: &str) -> bool {
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ');
    (rest.starts_with("ALU") || rest.starts_with("TEX"))
        && (rest.contains(": ADDR(") || rest.contains(", @") && rest.contains("KC0["))
}

pub struct R600;

impl Syntax for R600 {
    /// `R3.y` becomes `%0`. A whole register, `R3` or `R3._y__`, becomes `%0*` with its mask.
    fn lex(&self, text: &str, out: &mut Lexed) -> Result<(), String> {
        let mut at = 0;
        while let Some(&byte) = text.as_bytes().get(at) {
            let mut end = skip(text, at, |byte| byte.is_ascii_alphanumeric() || b"_.".contains(&byte));
            let (name, channels) = text.get(at..end).map_or(("", ""), |word| word.split_once('.').unwrap_or((word, "")));
            if byte == b'`' {
                end = out.quoted_target(text, at)?;
            } else if let Some(number) = name.strip_prefix(['R', 'T']).and_then(|number| number.parse::<u8>().ok()) {
                let channel = CHANNELS.find(&channels.to_lowercase()).filter(|_| channels.len() == 1);
                out.pattern.push(b'%');
                out.hole(GENERAL + 4 * u32::from(number) + channel.unwrap_or(0) as u32);
                if channel.is_none() {
                    out.pattern.extend(b"*".iter().chain(channels.as_bytes()));
                }
            } else {
                end = end.max(at + 1);
                out.pattern.extend(text.as_bytes()[at..end].iter().map(|&byte| if byte == b'%' { b'?' } else { byte }));
            }
            at = end;
        }
        Ok(())
    }

    fn decode(&self, pattern: &str, _: Dialect) -> Form {
        decode::decode(pattern)
    }

    /// The hardware fills the first registers with a shader's inputs: all up to the last that is read unwritten.
    fn finish(&self, builder: &mut Builder) -> Result<(), Fault> {
        builder.kernel.first_undefined = (builder.kernel.last_input().max(GENERAL + 7) | 3) + 1;
        Ok(())
    }

    fn register_name(&self, _: &Kernel, register: Register) -> String {
        match register.checked_sub(GENERAL) {
            Some(at) => format!("R{}.{}", at / 4, &CHANNELS[at as usize % 4..][..1]),
            None => ["PV.x", "PV.y", "PV.z", "PV.w", "PS", "predicate", "mask", ""][register as usize].into(),
        }
    }

    fn derive(&self, kernel: &Kernel) -> Resources {
        Resources {
            registers: Some((kernel.register_count() as u32).saturating_sub(GENERAL).div_ceil(4)),
            ..Resources::default()
        }
    }

    fn counter_name(&self, _: u8) -> String {
        "ack".into()
    }
}
