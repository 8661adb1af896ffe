//! When results arrive and sources are free: the rules that ptxas's own output relies on.

use super::{
    decode::Parsed,
    is_maxwell,
    opcodes::{GROUP_COUNTER, Unit},
    operand::Body,
    registers::File,
};
use crate::model::{Kind, Timing};

pub fn timing(it: &Parsed) -> Timing {
    let is_uniform = it.mnemonic.starts_with('U');
    let unit = match it.opcode.unit {
        _ if it.mnemonic.starts_with("LDCU") => Unit::UniformConstant,
        _ if it.mnemonic.starts_with("S2UR") => Unit::UniformSpecial,
        _ if is_uniform => Unit::Alu,
        Unit::Alu if is_maxwell(it.generation) && matches!(it.family, "IMAD" | "IMUL" | "I2I") => Unit::Xu,
        _ if is_maxwell(it.generation) && it.family == "FCHK" => Unit::Alu,
        unit => unit,
    };
    let queue = unit as u8;
    let (result_queue, source_queue) = match unit {
        Unit::Alu | Unit::Other => (0, 0),
        // Every kind of memory access reads its sources in one order, but from Volta on only shared results keep it.
        Unit::Global if !is_maxwell(it.generation) => (0, queue),
        Unit::Shared => (queue, Unit::Global as u8),
        _ => (queue, queue),
    };
    let (latency, guard_latency) =
        if matches!(unit, Unit::Alu | Unit::Fp64 | Unit::Tensor) { least_latency(it, is_uniform) } else { (0, 0) };
    let mut timing = Timing {
        variable: !matches!(unit, Unit::Alu | Unit::Fp64 | Unit::Tensor),
        result_queue,
        source_queue,
        // A block barrier waits until earlier stores have read their sources.
        drains: if it.family == "BAR" { Unit::Global as u8 } else { 0 },
        asynchronous: it.family == "LDGDEPBAR" || unit == Unit::WarpGroup,
        chains: matches!(unit, Unit::WarpGroup | Unit::Tensor),
        latency,
        guard_latency,
        slack: slack(it, unit),
        ..Timing::default()
    };
    if it.opcode.kind == Kind::Wait {
        waits(it, &mut timing);
    }
    timing
}

/// `DEPBAR.LE SB5, 0x2, {0,1}` and `WARPGROUP.DEPBAR.LE gsb0, 0x1`.
fn waits(it: &Parsed, timing: &mut Timing) {
    let barrier = |digit: &str| digit.parse::<u8>().ok().filter(|&barrier| barrier < GROUP_COUNTER);
    if it.has("ALL") {
        timing.waits.extend((0..GROUP_COUNTER).map(|barrier| (barrier, 0)));
    }
    for (at, operand) in it.operands.iter().enumerate() {
        let Body::Word(word) = operand.body else { continue };
        let counter = if word == "gsb0" { Some(GROUP_COUNTER) } else { word.strip_prefix("SB").and_then(barrier) };
        let count = it.operands.get(at + 1).and_then(|count| count.number());
        timing.waits.extend(counter.zip(count.map(|count| count.min(63) as u8)));
        let listed = word.strip_prefix('{').into_iter().flat_map(|list| list.trim_end_matches('}').split(','));
        timing.waits.extend(listed.filter_map(barrier).map(|barrier| (barrier, 0)));
    }
}

/// The fewest cycles that ptxas leaves before a result is read as an operand, and as a guard.
/// `tests/tools/hazards.rs` checks that nothing in NVIDIA's libraries goes below these.
fn least_latency(it: &Parsed, is_uniform: bool) -> (u8, u8) {
    let writes_barrier = matches!(it.operands.first().map(|operand| &operand.body), Some(Body::Register(File::Barrier, _)));
    match it.opcode.kind {
        _ if writes_barrier || !it.opcode.exact || (1..super::MAXWELL).contains(&it.generation) => (0, 0),
        Kind::Control | Kind::Sync | Kind::Warp => (0, 0),
        _ if is_maxwell(it.generation) => (6, 13),
        Kind::Move if is_uniform => (2, 2),
        _ if is_uniform => (4, 4),
        Kind::Fp64 => (if it.generation >= 90 { 6 } else { 8 }, 12),
        _ if it.has("WIDE") && it.generation >= 90 => (3, 12),
        Kind::Matrix => (if it.generation == super::VOLTA { 4 } else { 8 }, 0),
        _ => (4, 12),
    }
}

/// How many cycles later than usual an instruction may read its operands.
fn slack(it: &Parsed, unit: Unit) -> u8 {
    match it.family {
        "IMNMX" if is_maxwell(it.generation) => 5,
        _ if is_maxwell(it.generation) && unit != Unit::Alu => 4,
        "IMAD" if it.generation >= 90 && (it.has("WIDE") || it.has("HI")) => 2,
        _ => 0,
    }
}
