//! PTX, from version 3.1 on. `reader` finds the functions and resolves names; `decode` knows the opcodes.

mod decode;
mod reader;
mod tokens;
mod variables;

pub use reader::read;

use super::{
    Dialect, Lexed, Syntax,
    operands::{end_of_quote, is_among, skip},
};
use crate::model::Form;

pub fn is_sign(line: &str) -> bool {
    line.strip_prefix(".version").is_some_and(|rest| rest.trim_start().starts_with(char::is_numeric))
        || [".visible .entry ", ".entry ", ".visible .func ", ".address_size "].iter().any(|sign| line.starts_with(sign))
}

fn is_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_$%".contains(&byte)
}

fn is_special(name: &str) -> bool {
    const NAMES: &str = "tid ntid ctaid nctaid laneid warpid nwarpid smid nsmid gridid clock clock_hi pm envreg globaltimer globaltimer_lo \
        globaltimer_hi total_smem_size dynamic_smem_size aggr_smem_size clusterid nclusterid is_explicit_cluster current_graph_exec";
    let name = name.strip_suffix("_64").unwrap_or(name).trim_start_matches('%').trim_end_matches(|c: char| c.is_ascii_digit());
    // Nearly every name is a short one such as `%rd`.
    let is_long = name.len() > 2 || name == "pm";
    is_long
        && (is_among(name, NAMES) || ["lanemask_", "cluster_", "reserved_smem_"].iter().any(|prefix| name.starts_with(prefix)))
}

pub struct Ptx;

impl Syntax for Ptx {
    fn lex(&self, text: &str, out: &mut Lexed) -> Result<(), String> {
        let mut at = 0;
        while let Some(&byte) = text.as_bytes().get(at) {
            let mut end = at + 1;
            match byte {
                b'`' => end = out.quoted_target(text, at)?,
                b'"' => {
                    end = end_of_quote(text, at);
                    out.pattern.extend(format!("s{:x}", crate::model::hash::text(&text[at..end])).bytes());
                }
                b'%' => {
                    end = skip(text, end, is_name);
                    match &text[at..end] {
                        name if is_special(name) => out.pattern.extend(b"^".iter().chain(&name.as_bytes()[1..])),
                        name => out.virtual_register(name),
                    }
                }
                b' ' if out.pattern.last().is_some_and(|last| b",{[(+".contains(last))
                    || text[end..].starts_with([',', '}', ']', ')', '+']) => {}
                _ => out.pattern.push(byte),
            }
            at = end;
        }
        Ok(())
    }

    fn decode(&self, pattern: &str, _: Dialect) -> Form {
        decode::decode(pattern)
    }
}
