//! Wait counters: which accesses raise them, and what each wait asks for.

use crate::{isa::operands::integer, model::Timing};

pub const NAMES: [&str; 8] = ["vmcnt", "lgkmcnt", "expcnt", "vscnt", "kmcnt", "samplecnt", "bvhcnt", "xcnt"];

const VECTOR_LOADS: u8 = 0;
const LOCAL_DATA: u8 = 1;
const EXPORTS: u8 = 2;
const VECTOR_STORES: u8 = 3;
const SCALAR_LOADS: u8 = 4;
const SAMPLES: u8 = 5;

/// Vector memory and LDS return in order. Scalar loads do not, so only a wait for 0 covers them.
pub fn of_access(opcode: &str, has_result: bool, generation: u32) -> Timing {
    let (counter, result_queue) = match opcode.split('_').next() {
        Some("s") => (if generation >= 12 { SCALAR_LOADS } else { LOCAL_DATA }, 0),
        Some("ds") => (LOCAL_DATA, 2),
        _ if generation >= 12 && opcode.starts_with("image_sample") => (SAMPLES, 3),
        _ => (if generation >= 10 && !has_result { VECTOR_STORES } else { VECTOR_LOADS }, 1),
    };
    Timing { variable: true, signals: 1 << counter, result_queue, overtakes: result_queue == 0, ..Timing::default() }
}

/// `None` if this is no wait for memory.
pub fn of_wait(opcode: &str, operands: &str, generation: u32) -> Option<Vec<(u8, u8)>> {
    let number = operands.rsplit([',', ' ']).next().and_then(integer).unwrap_or(0);
    let field = |shift: u32, bits: u32| (number >> shift & ((1 << bits) - 1)) as u8;
    let counter = |name: &str| match name {
        "loadcnt" => Some(VECTOR_LOADS),
        "dscnt" => Some(LOCAL_DATA),
        "storecnt" => Some(VECTOR_STORES),
        _ => NAMES.iter().position(|&known| known == name).map(|at| at as u8),
    };
    Some(match opcode.strip_prefix("s_waitcnt").or(opcode.strip_prefix("s_wait"))?.trim_start_matches('_') {
        "" if operands.contains('(') => {
            let terms = operands.split(')').filter_map(|term| term.trim_start_matches([' ', '&', ',']).split_once('('));
            terms.filter_map(|(name, left)| Some((counter(name)?, integer(left)?.clamp(0, 63) as u8))).collect()
        }
        "" if generation >= 11 => vec![(VECTOR_LOADS, field(10, 6)), (LOCAL_DATA, field(4, 6)), (EXPORTS, field(0, 3))],
        "" => vec![(VECTOR_LOADS, field(0, 4) | field(14, 2) << 4), (LOCAL_DATA, field(8, 6)), (EXPORTS, field(4, 3))],
        "idle" => (0..8).map(|counter| (counter, 0)).collect(),
        name => match name.strip_suffix("_dscnt") {
            Some(first) => vec![(counter(first)?, field(8, 6)), (LOCAL_DATA, field(0, 6))],
            None => vec![(counter(name)?, field(0, 6))],
        },
    })
}
