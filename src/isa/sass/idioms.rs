//! Exact identities: spellings that compute the same bits are given the same operation and operand order.
//!
//! `IMAD.SHL.U32 d, a, 0x4, RZ`, `SHF.L.U32 d, a, 0x2, RZ` and `LEA d, a, RZ, 0x2` all become `mad(a, 4, 0)`.

use super::{
    decode::Parsed,
    operand::{Body, Operand},
};

/// An operation on sources, of which the first `commuting` may come in any order.
pub struct Canonical<'a> {
    pub operation: String,
    pub sources: Vec<Operand<'a>>,
    pub commuting: u16,
}

pub const COPY: &str = "copy";

fn canonical<'a>(operation: impl Into<String>, sources: &[&Operand<'a>], commuting: u16) -> Option<Canonical<'a>> {
    Some(Canonical { operation: operation.into(), sources: sources.iter().map(|&source| source.clone()).collect(), commuting })
}

fn number(value: u32) -> Operand<'static> {
    Operand::plain(Body::Integer(value.into()))
}

fn truth(value: bool) -> Operand<'static> {
    Operand { signs: if value { "" } else { "!" }, ..Operand::plain(Body::True) }
}

fn add<'a>(terms: [&Operand<'a>; 3]) -> Option<Canonical<'a>> {
    match terms.iter().filter(|term| term.number() != Some(0)).collect::<Vec<_>>()[..] {
        [] => canonical(COPY, &[&number(0)], 0),
        [only] if only.is_plain() => canonical(COPY, &[only], 0),
        _ => canonical("add", &terms, 3),
    }
}

fn multiply_add<'a>(a: &Operand<'a>, b: &Operand<'a>, c: &Operand<'a>) -> Option<Canonical<'a>> {
    match (a.number(), b.number()) {
        (Some(0), Some(_)) | (Some(_), Some(0)) => add([&number(0), &number(0), c]),
        (_, Some(1)) => add([a, &number(0), c]),
        _ => canonical("mad", &[a, b, c], 2),
    }
}

fn shift_add<'a>(a: &Operand<'a>, shift: &Operand, c: &Operand<'a>) -> Option<Canonical<'a>> {
    multiply_add(a, &number(1u32.checked_shl(shift.number()?)?), c)
}

/// The bits of a half-precision immediate, which prints as an exact decimal.
pub fn half_bits(operand: &Operand) -> Option<u32> {
    let Body::Float(value) = operand.body else { return None };
    let exponent = (((value.abs().to_bits() >> 52) as i32) - 1023).max(-14);
    let scaled = value.abs() * 2f64.powi(10 - exponent.min(15));
    let bits = ((exponent + 14) << 10) as f64 + scaled;
    (exponent <= 15 && scaled.fract() == 0.0).then_some(bits as u32 | u32::from(value.is_sign_negative()) << 15)
}

/// `LOP3` and `PLOP3`: constant inputs are folded into the table, and the inputs put in a fixed order.
fn lookup_table<'a>(operation: &str, inputs: [&Operand<'a>; 3], table: u32, rest: &[&Operand<'a>]) -> Option<Canonical<'a>> {
    let constant = |input: &Operand| input.truth().or((input.number() == Some(0)).then_some(false));
    // The table when input n of the instruction is moved to place `order[n]`.
    let permuted = |order: [usize; 3]| {
        let bit = |row: u32, n: usize| constant(inputs[n]).map_or(row >> (2 - order[n]) & 1, u32::from);
        (0..8).map(|row| (table >> (bit(row, 0) << 2 | bit(row, 1) << 1 | bit(row, 2)) & 1) << row).sum::<u32>()
    };
    let symmetric = |table: u32| (table & 0x0c) << 2 == table & 0x30;
    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let order = orders.into_iter().min_by_key(|&order| (!symmetric(permuted(order)), permuted(order)))?;
    let table = permuted(order);
    let zero = number(0);
    let mut sources = vec![&zero; 3];
    for n in (0..3).filter(|&n| constant(inputs[n]).is_none()) {
        sources[order[n]] = inputs[n];
    }
    let live: Vec<_> = inputs.into_iter().filter(|input| constant(input).is_none()).collect();
    if operation == "plop" {
        match (table, &live[..]) {
            (0 | 0xff, []) => return canonical(COPY, &[&truth(table != 0)], 0),
            (0xaa, [only]) if only.is_plain() => return canonical(COPY, &[only], 0),
            _ => {}
        }
    }
    let commuting = if orders.into_iter().all(|order| permuted(order) == table) { 3 } else { 2 * u16::from(symmetric(table)) };
    canonical(format!("{operation} {table}"), &[&sources, rest].concat(), commuting)
}

/// Comparisons face one way: `a > b` is `b < a`. Signedness does not matter to equality.
fn comparison<'a>(it: &Parsed, sources: &[&Operand<'a>]) -> Option<Canonical<'a>> {
    let (test, others) = it.modifiers.split_first()?;
    let mirrored = test.strip_prefix('G').map(|rest| format!("L{rest}"));
    let is_equality = matches!(*test, "EQ" | "NE" | "EQU" | "NEU");
    let others = others.iter().filter(|&&modifier| modifier != "S32" && !(is_equality && modifier == "U32"));
    let others =
        others.map(|&modifier| if is_equality && modifier == "U64" { "S64" } else { modifier }).collect::<Vec<_>>().join(".");
    let mut sources = sources.to_vec();
    if mirrored.is_some() {
        sources.swap(0, 1);
    }
    canonical(format!("{} {} {others}", it.family, mirrored.as_deref().unwrap_or(test)), &sources, 2 * u16::from(is_equality))
}

fn identity<'a>(it: &Parsed<'a>, results: usize, sources: &[&Operand<'a>]) -> Option<Canonical<'a>> {
    let only = |allowed: &[&str]| it.modifiers.iter().all(|modifier| allowed.contains(modifier));
    // A carry out makes an addition more than its sum.
    let is_lone = it.operands[..results]
        .iter()
        .enumerate()
        .all(|(at, result)| if at == 0 { result.is_plain() } else { result.truth().is_some() });
    let zero = &number(0);
    match (it.family, sources) {
        ("MOV" | "CS2R", [a]) if a.is_plain() && only(&["64", "32"]) && !matches!(a.body, Body::Word(_) | Body::Target) => {
            canonical(COPY, &[a], 0)
        }
        ("LDC", [a @ Operand { body: Body::Constant(_, address), .. }]) if address.terms.is_empty() && only(&["64", "128"]) => {
            canonical(COPY, &[a], 0)
        }
        ("HFMA2", [a, b, high, low]) if only(&["MMA"]) && (&a.body, a.signs, b.number()) == (&Body::Zero, "-", Some(0)) => {
            canonical(COPY, &[&number(half_bits(high)? << 16 | half_bits(low)?)], 0)
        }
        ("IMAD", [a, b, c]) if is_lone && only(&["U32", "MOV", "IADD", "SHL"]) && c.body != Body::Target => multiply_add(a, b, c),
        ("IADD3", [a, b, c]) if is_lone && only(&[]) => add([a, b, c]),
        ("IADD" | "VIADD", [a, b]) if is_lone && only(&[]) => add([a, b, zero]),
        ("LEA" | "ISCADD", [a, c, shift]) if is_lone && only(&[]) => shift_add(a, shift, c),
        ("SHF", [a, shift, high]) if is_lone && it.modifiers == ["L", "U32"] && high.number().is_some() => {
            shift_add(a, shift, zero)
        }
        ("SHL", [a, shift]) if is_lone && only(&[]) => shift_add(a, shift, zero),
        ("IADD3", [a, b, c, p, q]) if is_lone && only(&["X"]) => canonical("add with carry", &[a, b, c, p, q], 3),
        ("IADD", [a, b, p]) if is_lone && only(&["X"]) && p.is_predicate() => {
            canonical("add with carry", &[a, b, zero, p, &truth(false)], 3)
        }
        ("IMAD", [a, b, c, p]) if is_lone && it.modifiers == ["X"] => match (a.number(), b.number()) {
            (Some(0), Some(0)) => canonical("add with carry", &[zero, zero, c, p, &truth(false)], 3),
            (_, Some(1)) => canonical("add with carry", &[a, zero, c, p, &truth(false)], 3),
            _ => None,
        },
        ("LOP3", [a, b, c, table, rest @ ..]) if it.modifiers == ["LUT"] => {
            lookup_table(&format!("lop {results} {}", it.operands[0].suffix), [a, b, c], table.number()?, rest)
        }
        ("PLOP3", [a, b, c, table, _second]) if is_lone && [a, b, c].iter().all(|input| input.is_predicate()) => {
            lookup_table("plop", [a, b, c], table.number()?, &[])
        }
        // Maxwell's `.X` takes a borrow, which has a direction.
        ("ISETP" | "FSETP" | "DSETP", [_, _, ..]) if !it.has("X") => comparison(it, sources),
        _ => None,
    }
}

pub fn canonicalise<'a>(it: &Parsed<'a>, results: usize) -> Canonical<'a> {
    let sources: Vec<&Operand> = it.operands[results..].iter().collect();
    identity(it, results, &sources).unwrap_or_else(|| {
        let commuting = match it.family {
            "FADD" | "FMUL" | "FFMA" | "DADD" | "DMUL" | "DFMA" => 2,
            // Their predicates say which operand was chosen, and so do the flags between the halves of Maxwell's wide ones.
            "IMNMX" if it.has("XHI") || it.has("XMED") || it.has("XLO") => 0,
            "FMNMX" | "IMNMX" | "VIMNMX"
                if it.operands[..results]
                    .iter()
                    .all(|result| !matches!(result.body, Body::Register(file, _) if file.is_predicate())) =>
            {
                2
            }
            // Maxwell's multiplies give each factor its own signedness.
            "IMAD" if !super::is_maxwell(it.generation) => 2,
            "IADD" if !it.has("PO") => 2,
            "LOP" if !it.has("PASS_B") => 2,
            // Which of two carries a sum raises depends on the order of three terms, but not of two.
            "IADD3" if !super::is_maxwell(it.generation) => 2,
            _ => 0,
        };
        // `.U` only promises that a branch is uniform.
        let modifiers = it.modifiers.iter().filter(|&&modifier| (it.family, modifier) != ("BRA", "U"));
        let suffixes = it.operands[..results].iter().map(|result| &result.suffix).filter(|suffix| !suffix.is_empty());
        let operation = [&it.family].into_iter().chain(modifiers).chain(suffixes).copied().collect::<Vec<_>>().join(".");
        Canonical { operation, sources: sources.into_iter().cloned().collect(), commuting }
    })
}
