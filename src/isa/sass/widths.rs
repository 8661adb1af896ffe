//! How many registers each operand covers. A wide operand prints only its first.

use super::{
    decode::Parsed,
    is_maxwell,
    opcodes::Results,
    operand::{Body, Operand},
};
use crate::model::Kind;

/// How many leading operands are written.
pub fn result_count(it: &Parsed) -> usize {
    let operands = &it.operands;
    let predicates = |from: usize| operands.iter().skip(from).take(2).take_while(|operand| operand.is_predicate()).count();
    let is_register =
        |at: usize| matches!(operands.get(at), Some(Operand { body: Body::Register(..) | Body::Zero | Body::Word("PR"), .. }));
    let count = match it.opcode.results {
        Results::None => 0,
        Results::Predicates => predicates(0),
        Results::AllButLast => operands.len().saturating_sub(1),
        Results::Two if is_maxwell(it.generation) && !it.family.ends_with('S') => predicates(0) + 1,
        Results::Two => predicates(0) + 2,
        Results::Usual if it.opcode.kind == Kind::Load && it.has("256") => 2,
        Results::Usual if it.family == "PSET" || it.family == "BMOV" => usize::from(is_register(0)),
        Results::Usual if it.family == "B2R" => 1 + predicates(1),
        Results::Usual => match predicates(0) {
            0 if is_register(0) => 1 + predicates(1).min(operands.len().saturating_sub(2)),
            leading => leading + usize::from(is_register(leading)),
        },
    };
    count.min(operands.len())
}

/// Bytes that one thread moves.
pub fn access_bytes(it: &Parsed) -> u16 {
    let size = |modifier: &str| match modifier {
        "U8" | "S8" => Some(1),
        "U16" | "S16" => Some(2),
        "64" | "U64" | "S64" | "F64" | "F32x2" | "F16x4" | "BF16x4" => Some(8),
        "128" | "F32x4" | "F16x8" | "BF16x8" => Some(16),
        "256" => Some(32),
        "2" | "4" if it.family.ends_with("SM") => modifier.parse::<u16>().ok().map(|matrices| 4 * matrices),
        _ => None,
    };
    // A matrix of 16 by 16 bytes is twice the usual size.
    it.modifiers.iter().find_map(|modifier| size(modifier)).unwrap_or(4) * if it.has("MT1616") { 2 } else { 1 }
}

/// The width of each operand that is a register or stands in for one. `None` where it is not known.
pub fn widths(it: &Parsed, results: usize) -> Option<Vec<u16>> {
    let count = it.operands.len();
    // `data` numbers the operands that are not predicates, which sit in other places on other chips.
    let by_position = |width: &dyn Fn(usize) -> u16| {
        let mut data = 0..;
        Some(it.operands.iter().map(|operand| if operand.is_predicate() { 1 } else { width(data.next().unwrap_or(0)) }).collect())
    };
    let wide = |modifier: Option<&&str>| if modifier.is_some_and(|modifier| modifier.ends_with("64")) { 2 } else { 1 };
    let typed =
        |letters: &'static [char]| it.modifiers.iter().filter(move |m| m.starts_with(letters) && m.ends_with(char::is_numeric));
    let (float, integer) = (wide(typed(&['F', 'B']).next()), wide(typed(&['U', 'S']).next()));
    let pair = |result: u16, source: u16| by_position(&|data| if data == 0 { result } else { source });
    match it.family {
        "IMAD" if it.has("WIDE") => by_position(&|data| if data == 0 || data == 3 { 2 } else { 1 }),
        "IMAD" if it.has("HI") && !is_maxwell(it.generation) => by_position(&|data| if data == 3 { 2 } else { 1 }),
        "DSET" => pair(1, 2),
        "F2F" => pair(float, wide(typed(&['F', 'B']).nth(1))),
        "FRND" => pair(float, float),
        "I2F" => pair(float, integer),
        "F2I" => pair(integer, float),
        "MATCH" => pair(1, integer),
        "MOVM" if it.has("U4TO8") => pair(2, 1),
        "MOVM" if !it.has("MT88") => None,
        // These write half a register and keep the rest.
        _ if it.modifiers.iter().any(|modifier| modifier.starts_with("MRG_")) => None,
        "QSPC" => pair(1, 1),
        "CS2R" => pair(if it.has("32") || is_maxwell(it.generation) { 1 } else { 2 }, 2),
        "RET" | "BRX" | "CALL" | "LEPC" if !is_maxwell(it.generation) => by_position(&|_| 2),
        "FADD2" | "FMUL2" | "FFMA2" => Some(
            it.operands
                .iter()
                .enumerate()
                .map(|(at, operand)| if at == 0 || operand.suffix.contains("F32x2") { 2 } else { 1 })
                .collect(),
        ),
        "IADD" | "IADD3" | "MOV" | "SEL" | "IMNMX" | "ISETP" => by_position(&|_| if it.has("64") { 2 } else { integer }),
        "SHF" => Some(vec![1; count]),
        "LDC" => by_position(&|_| access_bytes(it).div_ceil(4)),
        _ => match it.opcode.kind {
            Kind::Fp64 => by_position(&|_| 2),
            Kind::Load | Kind::Store | Kind::Atomic => by_position(&|_| access_bytes(it).div_ceil(4).min(4)),
            Kind::Matrix => {
                let [d, a, b] = matrix(it)?.1;
                // A sparse product's metadata shares an operand with A's scale factor.
                let metadata = if it.has("SP") && it.has("SF") { 2 } else { 1 };
                by_position(&|data| [d, a, b, d, metadata].get(data).copied().unwrap_or(1)).map(|mut widths: Vec<u16>| {
                    // With both factors in shared memory, one descriptor stands for A and B.
                    if matches!(it.operands.get(1), Some(Operand { body: Body::GroupDescriptor(_), .. })) && count > 2 {
                        widths.iter_mut().skip(3).for_each(|width| *width = 1);
                        widths[2] = d;
                    }
                    widths
                })
            }
            Kind::Texture => texture(it, results),
            _ if integer == 2 || it.has("64") => None,
            _ => Some(vec![1; count]),
        },
    }
}

/// The multiply-adds of a matrix instruction, and the widths of D, A and B: rows x columns x bits / 1024.
pub fn matrix(it: &Parsed) -> Option<(u32, [u16; 3])> {
    let shape = it.modifiers.iter().find(|modifier| modifier.starts_with(char::is_numeric))?;
    let sides: Vec<u32> = if shape.contains('x') {
        shape.split('x').map(|side| side.parse().ok().filter(|&side| side <= 256)).collect::<Option<_>>()?
    } else {
        let (m, k) = shape.strip_prefix("168").map(|k| (16, k)).or_else(|| shape.strip_prefix("88").map(|k| (8, k)))?;
        vec![m, 8, k.parse().ok().filter(|&k| k <= 256)?]
    };
    let [m, n, k] = sides[..] else { return None };
    let any = |names: &[&str]| names.iter().any(|name| it.has(name));
    let (factor_bits, result_bits) = match it.family.as_bytes()[0] {
        b'D' => (64, 64),
        b'H' => (if it.has("TF32") { 32 } else { 16 }, if it.has("F32") { 32 } else { 16 }),
        b'I' => (if any(&["S4", "U4"]) { 4 } else { 8 }, 32),
        b'Q' => (8, if it.has("F32") { 32 } else { 16 }),
        b'O' => (4, 32),
        _ => (1, 32),
    };
    if it.modifiers.iter().any(|modifier| modifier.starts_with("STEP")) {
        return Some((m * n * k, [2, 2, 2]));
    }
    let lanes = if it.family.ends_with("GMMA") { 4096 } else { 1024 };
    let a = m * k * factor_bits / if it.has("SP") { 2 } else { 1 };
    Some((m * n * k, [m * n * result_bits, a, k * n * factor_bits].map(|bits| (bits / lanes).clamp(1, 256) as u16)))
}

/// `TEX Rb, Ra, coordinates, extras, handle`: Ra takes the first two enabled components and Rb the rest.
fn texture(it: &Parsed, results: usize) -> Option<Vec<u16>> {
    let is_short = it.family.ends_with('S');
    let shape_at = it.operands.iter().position(|operand| matches!(operand.body, Body::Word("1D" | "2D" | "3D")))?;
    let coordinates = match it.operands[shape_at].body {
        Body::Word(shape) => u16::from(shape.as_bytes()[0] - b'0'),
        _ => return None,
    };
    let components = match it.operands.get(shape_at + 1).map(|operand| &operand.body) {
        None => 4,
        Some(Body::Integer(mask)) => mask.count_ones() as u16,
        Some(Body::Word(letters)) if letters.len() <= 4 => letters.len() as u16,
        Some(_) => return None,
    };
    let known = |modifier: &&str| matches!(*modifier, "LZ" | "LL" | "SCR" | "T" | "P" | "NODEP");
    if !it.modifiers.iter().all(known) || results != 2 || (is_maxwell(it.generation) && !is_short) {
        return None;
    }
    let arguments = coordinates + u16::from(it.has("LL"));
    let is_general = |operand: &&Operand| matches!(operand.body, Body::Register(super::registers::File::General, _));
    let sources = it.operands[2..].iter().filter(is_general).count();
    let first = match sources {
        2 if is_short || it.has("SCR") => arguments.div_ceil(2),
        2 => coordinates,
        _ => arguments,
    };
    let mut general = [first, (arguments - first).max(1)].into_iter();
    let mut widths = vec![components.saturating_sub(2).clamp(1, 2), components.clamp(1, 2)];
    widths.extend(it.operands[2..].iter().map(|operand| match operand.body {
        _ if is_general(&operand) => general.next().unwrap_or(1),
        Body::Register(..) => 2,
        _ => 1,
    }));
    Some(widths)
}
