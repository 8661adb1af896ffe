//! What each R600 instruction does.

use super::{CHANNELS, MASK, PREDICATE, PREVIOUS};
use crate::{
    isa::operands::{self, first_word, holes},
    model::*,
};

const SLOTS: &str = "xyzwt";
/// Stems of the operations that depend on nothing but their operands.
const PLAIN: &str = "MOV ADD SUB MUL MULADD MULLO MULHI FMA AND OR XOR NOT LSHL LSHR ASHR MIN MAX SETE SETNE SETGT SETGE CNDE CNDGT CNDGE PRED \
    PREDE PREDNE PREDGT PREDGE BFE BFI BFM BIT BCNT FFBH FFBL ADDC SUBB FRACT TRUNC CEIL FLOOR RNDNE FLT INT UINT F I U";
const APPROXIMATE: &str = "RECIP RECIPSQRT RCP RSQ SQRT EXP LOG SIN COS";

fn fixed(register: Register) -> Input {
    Input::register(Place::Fixed(register))
}

fn update(form: &mut Form, register: Register) {
    form.inputs.push(fixed(register));
    form.outputs.push(Output { place: Place::Fixed(register), result: 256 + register as u16, guarded: false });
}

/// The registers of an operand. `mask` picks the channels of a whole register that has none of its own.
fn places(operand: &str, mask: &str, is_read: bool) -> Vec<Place> {
    let (places, _) = holes(operand);
    let Some((_, own)) = operand.split_once('*') else { return places };
    let own = own.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default();
    // AMD's masks have a place for each channel, and LLVM's name only those in use. A source may be swizzled.
    let mask = if own.is_empty() { mask } else { own }.to_lowercase();
    let is_used = |lane: usize| {
        let is_named = mask.is_empty() || mask.contains(&CHANNELS[lane..=lane]);
        if mask.len() == 4 { mask.as_bytes()[lane] != b'_' || is_read && is_named } else { is_named }
    };
    let lanes = (0..4).filter(|&lane| is_used(lane.into()));
    places
        .into_iter()
        .flat_map(|place| {
            lanes.clone().map(move |lane| if let Place::Hole { hole, .. } = place { Place::Hole { hole, lane } } else { place })
        })
        .collect()
}

pub fn decode(pattern: &str) -> Form {
    let (slot, code) = match pattern.split_once(": ") {
        Some((slot, code)) if slot.len() == 1 => (SLOTS.find(slot), code),
        _ => (None, pattern),
    };
    let (mnemonic, rest) = first_word(code);
    let mnemonic = mnemonic.trim_end_matches(':');
    let mut form =
        Form { mnemonic: mnemonic.into(), opcode_len: mnemonic.len(), spelling: hash::text(pattern), ..Form::default() };
    match (mnemonic, slot) {
        ("NOP" | "PAD", _) => form.kind = Kind::Delay,
        ("WAIT_ACK", _) => {
            (form.kind, form.timing.waits) =
                (Kind::Wait, [(0, rest.rsplit(' ').next().and_then(|left| left.parse().ok()).unwrap_or(0))][..].into())
        }
        (_, Some(slot)) => alu(&mut form, slot as u32, rest),
        _ if ["MEM_", "RD_", "VTX_", "VFETCH", "SAMPLE", "LD", "TEX_", "EXP"]
            .iter()
            .any(|prefix| mnemonic.starts_with(prefix)) =>
        {
            memory(&mut form, rest)
        }
        _ => control(&mut form, rest),
    }
    form
}

fn alu(form: &mut Form, slot: u32, rest: &str) {
    form.bundled = rest.ends_with('&');
    form.counts_as = Some(if form.bundled { "co-issued slots" } else { "bundles" });
    form.guard = Some(Guard { place: Place::Fixed(MASK), negated: false, lanes: true });
    let mut operands: Vec<&str> = operands::split(rest.trim_end_matches('&')).collect();
    let (last, flags) = operands.pop().map(first_word).unwrap_or_default();
    operands.push(last);
    // A bank swizzle only says in which cycle each operand is fetched.
    let flags: Vec<&str> = flags
        .split(' ')
        .filter(|flag| !flag.is_empty() && !["VEC_", "SCL_", "BS:"].iter().any(|prefix| flag.starts_with(prefix)))
        .collect();
    // LLVM prints no result for the local data share's operations, whose answers go to a queue.
    if form.mnemonic.starts_with("LDS") && !operands[0].starts_with("OQ") && operands[0] != "____" {
        operands.insert(0, "____");
    }
    let (results, shape) = holes(operands[0]);
    for operand in &operands[1..] {
        let bare = operand.trim_matches(['-', '|']);
        let forwarded = bare.strip_prefix("PV.").and_then(|channel| CHANNELS.find(channel)).or((bare == "PS").then_some(4));
        let tag = if bare.len() == operand.len() { 0 } else { hash::text(operand.replace(bare, "")) as u32 | 1 };
        let inputs = match forwarded {
            Some(slot) => vec![fixed(PREVIOUS + slot as u32)],
            None if bare.starts_with("CB") && !bare.contains('%') => vec![Input::leaf(Leaf::slot(0, hash::text(bare)))],
            None => operands::inputs(bare),
        };
        form.opaque |= inputs.len() != 1 || bare.contains("A0") || bare.contains("AR");
        form.inputs.extend(inputs.into_iter().map(|input| Input { tag, ..input }));
    }
    form.outputs = operands::outputs(results.iter().copied());
    form.outputs.push(Output { place: Place::Fixed(PREVIOUS + slot), result: 0, guarded: false });
    let (mnemonic, is_discarded) = (form.mnemonic.clone(), shape == "____");
    let stem = mnemonic.split('_').next().unwrap_or_default();
    let is_among = |list: &str| operands::is_among(stem, list);
    form.operation = hash::text(format!("{mnemonic} {flags:?} {}", if is_discarded { "%" } else { &shape }));
    let is_integer = mnemonic.contains("INT") || is_among("LSHL LSHR ASHR");
    form.kind = if is_among(APPROXIMATE) {
        Kind::Transcendental
    } else if is_integer {
        Kind::Integer
    } else {
        Kind::Fp32
    };
    if is_among("ADD MUL MULADD MULLO MULHI AND OR XOR SETE SETNE") && form.inputs.len() > 1 {
        form.commute = Commute { operands: 2, width: 1 };
    }
    let arithmetic = [("ADD", Arithmetic::Add), ("MUL", Arithmetic::Multiply), ("MULADD", Arithmetic::Fused)]
        .into_iter()
        .find(|it| it.0 == stem && !is_integer);
    form.float = arithmetic.map(|(_, arithmetic)| Float {
        arithmetic,
        rounding: None,
        flushes: false,
        saturates: flags.contains(&"CLAMP"),
    });
    // The local data share answers through a queue, so everything that touches either keeps its order.
    if stem == "LDS" || stem == "GROUP" || rest.contains("OQ") {
        (form.kind, form.effect) = (
            if stem == "GROUP" {
                Kind::Sync
            } else if mnemonic.contains("WRITE") {
                Kind::Store
            } else {
                Kind::Load
            },
            Effect::FENCE,
        );
        form.ordering = (stem == "GROUP").then_some(Ordering { sync: Sync::Barrier, scope: Scope::Block, strength: 1 });
        form.access = (stem == "LDS").then_some(Access { space: Spaces::SHARED, bytes: 4, address: None });
    } else {
        form.opaque |= !is_among(PLAIN) && !is_among(APPROXIMATE) || mnemonic.ends_with("64") || shape.contains('[');
    }
    if flags.iter().any(|flag| flag.to_lowercase().starts_with("pred_sel")) {
        form.inputs.extend(
            form.outputs
                .iter()
                .filter(|output| output.guarded)
                .map(|output| Input::register(output.place))
                .chain([fixed(PREDICATE)]),
        );
    }
    if stem.starts_with("PRED") {
        form.effect = Effect::PINNED;
        update(form, PREDICATE);
        if rest.contains("EXEC_MASK") || rest.contains("ExecMask") {
            update(form, MASK);
        }
    }
    form.is_copy = &*mnemonic == "MOV"
        && flags.is_empty()
        && form.is_pure()
        && (shape == "%" || is_discarded)
        && matches!(form.inputs[..], [Input { tag: 0, .. }]);
    if form.is_copy {
        form.kind = Kind::Move;
    }
}

fn memory(form: &mut Form, rest: &str) {
    let mnemonic = form.mnemonic.clone();
    let is_store = mnemonic.starts_with("MEM_") || mnemonic.starts_with("EXP");
    let operands: Vec<&str> = operands::split(rest).collect();
    let first = operands.first().copied().unwrap_or_default();
    // `VEC_PTR[0].__z_` says which channels of the data are stored.
    let mask = first.rsplit_once('.').map_or("", |(_, mask)| mask);
    form.outputs = operands::outputs(if is_store { Vec::new() } else { places(first, "", false) });
    for (at, operand) in operands.iter().enumerate().skip(usize::from(!is_store)) {
        let operand = if is_store {
            (*operand).to_owned()
        } else {
            operand
                .split('*')
                .next()
                .map_or(String::new(), |head| format!("{head}{}", if operand.contains('*') { "*" } else { "" }))
        };
        let is_index = is_store && at == 0 && operand.contains("[%");
        let mask = if is_store { mask } else { "" };
        form.inputs.extend(places(&operand, if is_index { "x___" } else { mask }, true).into_iter().map(Input::register));
    }
    form.guard = Some(Guard { place: Place::Fixed(MASK), negated: false, lanes: true });
    form.operation = hash::text(&*mnemonic);
    form.inputs.push(Input::leaf(Leaf::named(&holes(rest).1)));
    let space = if mnemonic.contains("SCRATCH") { Spaces::LOCAL } else { Spaces::GLOBAL };
    let data = operands
        .iter()
        .find(|operand| !operand.contains('[') && operand.contains('%'))
        .map_or(1, |data| places(data, mask, false).len());
    (form.kind, form.effect) =
        if is_store { (Kind::Store, Effect::writing(space)) } else { (Kind::Load, Effect::reading(space)) };
    form.access = Some(Access { space, bytes: 4 * data as u16, address: None });
    form.opaque =
        mnemonic.starts_with("MEM_") && !["STORE", "WRITE"].iter().any(|word| mnemonic.contains(word) || rest.starts_with(word));
    if is_store && (mnemonic.ends_with("_ACK") || rest.contains("MARK")) {
        form.timing = Timing { signals: 1, asynchronous: true, ..Timing::default() };
    }
}

fn control(form: &mut Form, rest: &str) {
    let mnemonic = form.mnemonic.clone();
    (form.kind, form.effect, form.operation) = (Kind::Control, Effect::FENCE, hash::text(&*mnemonic));
    form.inputs = vec![Input::leaf(Leaf::named(rest))];
    let is_clause = ["ALU", "TEX", "VTX"].iter().any(|prefix| mnemonic.starts_with(prefix));
    form.counts_as = is_clause.then_some("clauses");
    form.opaque = !is_clause
        && !["JUMP", "ELSE", "POP", "PUSH", "LOOP", "END", "CF_END", "CONTINUE"]
            .iter()
            .any(|prefix| mnemonic.starts_with(prefix));
    if !is_clause || mnemonic.contains('_') {
        update(form, MASK);
    }
    (form.flow, form.conditional) = match &*mnemonic {
        "CF_END" | "END_OF_PROGRAM" => (Flow::Exit, false),
        _ if rest.contains('`') => (Flow::Jump, true),
        _ => (Flow::Next, false),
    };
}
