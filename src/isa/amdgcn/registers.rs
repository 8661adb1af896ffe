//! The scalar, special, vector and accumulator registers, laid end to end.

use crate::model::Register;
use std::ops::Range;

pub const VCC: Register = 128;
pub const EXEC: Register = 130;
pub const FLAT_SCRATCH: Register = 132;
pub const M0: Register = 140;
pub const SCC: Register = 141;
pub const VECTOR: Register = 256;
pub const ACCUMULATOR: Register = 512;

const PAIRS: [&str; 6] = ["vcc", "exec", "flat_scratch", "xnack_mask", "tba", "tma"];
/// Prefix, first register and size.
const FILES: [(&str, Register, u32); 4] = [("s", 0, 128), ("ttmp", 144, 16), ("v", VECTOR, 256), ("a", ACCUMULATOR, 256)];

/// The first register, the width and where the operand ends, if the word at `span` starts a register.
pub fn parse(text: &str, span: Range<usize>) -> Result<Option<(Register, u32, usize)>, String> {
    let word = &text[span.clone()];
    let (pair, half) = word
        .strip_suffix("_lo")
        .map(|pair| (pair, Some(0)))
        .or(word.strip_suffix("_hi").map(|pair| (pair, Some(1))))
        .unwrap_or((word, None));
    if let Some(at) = PAIRS.iter().position(|&name| name == pair) {
        return Ok(Some((VCC + 2 * at as u32 + half.unwrap_or(0), if half.is_some() { 1 } else { 2 }, span.end)));
    }
    if let Some((_, register)) = [("m0", M0), ("scc", SCC), ("src_scc", SCC)].into_iter().find(|&(name, _)| name == word) {
        return Ok(Some((register, 1, span.end)));
    }
    // `v1.l` and `v1.h` are halves, and keep their suffix.
    let word = word.strip_suffix(".l").or(word.strip_suffix(".h")).unwrap_or(word);
    let prefix = word.trim_end_matches(|c: char| c.is_ascii_digit());
    let Some(&(_, first, size)) = FILES.iter().find(|(name, ..)| *name == prefix) else { return Ok(None) };
    let (range, end) = match text[span.end..].strip_prefix('[').and_then(|rest| rest.split_once(']')) {
        Some((range, _)) if prefix == word => (range, span.end + range.len() + 2),
        _ if prefix == word => return Ok(None),
        _ => (&word[prefix.len()..], span.start + word.len()),
    };
    let (low, high) = range.split_once(':').unwrap_or((range, range));
    match (low.trim().parse::<u32>(), high.trim().parse::<u32>()) {
        (Ok(low), Ok(high)) if low <= high && high < size => Ok(Some((first + low, high - low + 1, end))),
        _ => Err(format!("there is no register {}", &text[span.start..end])),
    }
}

pub fn name(register: Register) -> String {
    match register {
        M0 => "m0".into(),
        SCC => "scc".into(),
        VCC..M0 => format!("{}_{}", PAIRS[(register - VCC) as usize / 2], if register.is_multiple_of(2) { "lo" } else { "hi" }),
        _ => FILES
            .iter()
            .rfind(|(_, first, _)| *first <= register)
            .map(|(prefix, first, _)| format!("{prefix}{}", register - first))
            .unwrap_or_default(),
    }
}
