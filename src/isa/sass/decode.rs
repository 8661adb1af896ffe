//! A pattern to its `Form`.

use super::{
    MAXWELL, convention, idioms, is_maxwell, latency, lex, notes,
    opcodes::{self, GROUP_COUNTER, Opcode},
    operand::{self, Address, Body, Operand},
    registers::{CARRY, File},
    widths,
};
use crate::{
    isa::{Dialect, special},
    model::*,
};

/// A pattern taken apart.
pub struct Parsed<'a> {
    pub mnemonic: &'a str,
    pub family: &'a str,
    pub modifiers: Vec<&'a str>,
    pub operands: Vec<Operand<'a>>,
    pub opcode: Opcode,
    pub generation: u32,
}

impl Parsed<'_> {
    pub fn has(&self, modifier: &str) -> bool {
        self.modifiers.contains(&modifier)
    }
}

pub fn decode(pattern: &str, dialect: Dialect) -> Form {
    let span = lex::mnemonic_span(pattern);
    let (guard, mnemonic) = (pattern[..span.start].trim_matches(['@', ' ']), &pattern[span.clone()]);
    let operands = notes::split(pattern[span.end..].trim_start()).0;
    let mut words = mnemonic.split('.');
    let opcode = words.next().unwrap_or_default();
    let family = opcodes::family(opcode);
    let mut it = Parsed {
        mnemonic,
        family,
        modifiers: words.collect(),
        operands: operand::parse_all(operands),
        opcode: opcodes::lookup(family).unwrap_or(opcodes::UNKNOWN),
        generation: dialect.generation,
    };
    let mut form = Form { mnemonic: mnemonic.into(), opcode_len: opcode.len(), spelling: hash::text(pattern), ..Form::default() };
    let mut guard = (!guard.is_empty()).then(|| Operand::parse(guard));
    // `BRA.U !UP0` is a guarded branch by another name.
    if family == "BRA" && guard.is_none() && it.operands.first().is_some_and(Operand::is_predicate) {
        guard = Some(it.operands.remove(0));
    }
    match guard {
        Some(Operand { body: Body::Register(_, hole), signs, .. }) => {
            form.guard = Some(Guard { place: Place::Hole { hole, lane: 0 }, negated: !signs.is_empty(), lanes: false });
        }
        // ptxas fills gaps with instructions that never execute.
        Some(never) if never.truth() == Some(false) => return Form { kind: Kind::Delay, ..form },
        Some(unknown) if unknown.truth().is_none() => form.opaque = true,
        _ => {}
    }
    if it.has("DEPBAR") {
        it.opcode.kind = Kind::Wait;
    }
    form.kind = it.opcode.kind;
    form.timing = latency::timing(&it);
    // Kepler reconverges through a suffix, on a `NOP` too.
    form.opaque |= !it.opcode.exact || (1..MAXWELL).contains(&it.generation);
    if form.kind == Kind::Delay && !it.modifiers.is_empty() {
        form.kind = Kind::Other;
    }
    if form.is_timing() {
        return form;
    }
    if it.operands.last().is_some_and(|last| last.body == Body::Word("gsb0")) {
        it.operands.pop();
        form.timing.signals = 1 << GROUP_COUNTER;
    }
    (form.effect, form.flow) = (it.opcode.effect, it.opcode.flow);
    apply_data_notes(pattern, &mut it, &mut form);
    dataflow(&it, pattern, &mut form);
    control(&it, pattern, &mut form);
    describe(&it, &mut form);
    // Where it is not shown nothing is seen to read the descriptor, and its load must not pass for a spare copy.
    if !dialect.shown.contains(Shown::DESCRIPTORS) && has_hidden_descriptor(it.generation) && operands.contains("c[0x0][0x118]") {
        (form.is_copy, form.effect) = (false, Effect::PINNED);
    }
    form
}

pub fn has_hidden_descriptor(generation: u32) -> bool {
    (80..90).contains(&generation)
}

/// Puts what an operand stands for in place of the number that it happens to have in this build.
fn apply_data_notes(pattern: &str, it: &mut Parsed, form: &mut Form) {
    if !pattern.ends_with("*)") {
        return;
    }
    let note = |name| notes::find(pattern, name);
    let (link, data, location) = (note("link").or(note("return")), note("data"), note("assert"));
    form.relocated = link.or(data).or(location).or(note("here")).or(note("base")).is_some();
    form.source_location = location.is_some();
    form.callee = data.or(link).and_then(|name| name.strip_suffix("()")?.rsplit([' ', '&']).next()).map(Box::from);
    let Some(meaning) = location.map(|_| "assert").or(data).or(link).or(note("here")).or(note("base")).or(note("bits")) else {
        return;
    };
    // A pair of halves is one more way to spell a literal.
    if it.family == "HFMA2"
        && matches!(it.operands[..], [_, Operand { body: Body::Zero, .. }, Operand { body: Body::Zero, .. }, _, _])
    {
        (it.family, it.modifiers) = ("MOV", Vec::new());
        it.operands.splice(1.., [Operand::plain(Body::Integer(0))]);
    }
    let is_constant = |operand: &Operand| matches!(operand.body, Body::Constant(..));
    let is_number = |operand: &Operand| matches!(operand.body, Body::Integer(_) | Body::Word(_) | Body::Zero | Body::Memory(..));
    let is_literal = |operand: &Operand| is_number(operand) && operand.body != Body::Zero;
    let at = it.operands.iter().position(is_constant).or_else(|| it.operands.iter().rposition(is_literal));
    let Some(operand) = at.or_else(|| it.operands.iter().rposition(is_number)).map(|at| &mut it.operands[at]) else { return };
    // The linker adds to what is printed. Every other note replaces it.
    let keep = |printed: i64| if link.is_some() { printed } else { 0 };
    let value = hash::text(meaning) as i64;
    match &mut operand.body {
        body if note("base").is_some() => {
            (*body, it.family) = (Body::Integer(0), if it.family == "LDC" { "MOV" } else { it.family })
        }
        Body::Constant(bank, address) => (*bank, address.offset) = (value, keep(address.offset)),
        Body::Memory(_, address) => address.offset = address.offset.wrapping_add(value),
        Body::Integer(printed) => operand.body = Body::Constant(value, Address { offset: keep(*printed), ..Address::default() }),
        body => *body = Body::Constant(value, Address::default()),
    }
    if location.is_none() {
        form.spelling =
            hash::text(format!("{} {:?} {:?} {:?} {:?}", it.mnemonic, form.guard, it.operands, note("to"), note("desc")));
    }
}

fn tag(signs: &str, suffix: &str) -> u32 {
    if signs.is_empty() && suffix.is_empty() { 0 } else { hash::mix(hash::text(signs), hash::text(suffix)) as u32 | 1 }
}

fn lanes(hole: u16, width: u16) -> impl Iterator<Item = Place> {
    (0..width).map(move |lane| Place::Hole { hole, lane })
}

fn dataflow(it: &Parsed, pattern: &str, form: &mut Form) {
    let results = widths::result_count(it);
    let widths = widths::widths(it, results).unwrap_or_else(|| {
        form.opaque = true;
        vec![1; it.operands.len()]
    });
    let mut number = 0;
    for (operand, &width) in it.operands[..results].iter().zip(&widths) {
        let mut places: Vec<Place> = match operand.body {
            Body::Register(_, hole) => lanes(hole, width).collect(),
            Body::Word("PR") => predicate_file(it).collect(),
            _ => Vec::new(),
        };
        places.extend((operand.suffix == ".CC").then_some(Place::Fixed(CARRY)));
        for (at, &place) in places.iter().enumerate() {
            // Predicates keep their numbers, so that `R2P` cannot be mistaken for a renaming of itself.
            let lane = if let Place::Fixed(register) = place { 256 + register as u16 } else { at as u16 };
            form.outputs.push(Output { place, result: number + lane, guarded: true });
        }
        number += width;
    }

    let canonical = idioms::canonicalise(it, results);
    form.is_copy = canonical.operation == idioms::COPY;
    form.operation = hash::text(&canonical.operation);
    let mut counts = Vec::new();
    for (at, source) in canonical.sources.iter().enumerate() {
        // Identities move or invent only sources that are as wide as the one whose place they take.
        let width = if source.is_predicate() { 1 } else { widths.get(results + at).copied().unwrap_or(1) };
        let before = form.inputs.len();
        read(it, pattern, source, if form.is_copy { widths.first().copied().unwrap_or(1) } else { width }, form);
        counts.push(form.inputs.len() - before);
    }
    form.operation = counts.iter().fold(form.operation, |operation, &count| hash::mix(operation, count as u64));
    if let Some(group) =
        counts.get(..canonical.commuting.into()).filter(|group| group.len() > 1 && group.iter().all(|&n| n == group[0]))
    {
        form.commute = Commute { operands: canonical.commuting, width: group[0] as u16 };
    }
    form.is_copy &= form.outputs.iter().all(|output| usize::from(output.result) < form.inputs.len());
    let takes_carry = it.modifiers.iter().any(|modifier| matches!(*modifier, "X" | "XHI" | "XLO" | "XMED"));
    if takes_carry
        && (is_maxwell(it.generation) || it.family == "ISETP" || !it.operands[results..].iter().any(Operand::is_predicate))
    {
        form.inputs.push(Input::register(Place::Fixed(CARRY)));
    }
    if let Some(Body::Word(name)) = it.operands.get(1).map(|operand| &operand.body)
        && matches!(it.family, "S2R" | "CS2R")
    {
        special::read(form, special::name(name));
    }
}

/// The predicates that `PR` stands for, under the mask that ends the instruction.
fn predicate_file(it: &Parsed) -> impl Iterator<Item = Place> {
    let mask = it.operands.last().and_then(Operand::number).filter(|_| it.operands.len() > 2).unwrap_or(0x7f);
    (0..7).filter(move |index| mask >> index & 1 == 1).map(|index| Place::Fixed(File::Predicate.first() + index))
}

/// Adds the inputs of one source operand.
fn read(it: &Parsed, pattern: &str, operand: &Operand, width: u16, form: &mut Form) {
    let tag = tag(operand.signs, operand.suffix);
    // Predicates and uniform registers are read at issue, except by `LDCU`.
    let register = |file: File, place, tag| Input {
        tag,
        late: file == File::General || it.mnemonic.starts_with("LDCU"),
        ..Input::register(place)
    };
    let leaf = |leaf| Input { tag, ..Input::leaf(leaf) };
    let words =
        |bits: u64| (0..width).map(move |lane| leaf(Leaf::bits(if lane < 2 { bits >> (32 * lane) & 0xffff_ffff } else { 0 })));
    let inputs = &mut form.inputs;
    match &operand.body {
        &Body::Register(file, hole) => inputs.extend(lanes(hole, width).map(|place| register(file, place, tag))),
        &Body::GroupDescriptor(hole) => {
            let halves = if it.operands.get(1) == Some(operand) { 0..4 } else { 2..4 };
            inputs.extend(halves.map(|lane| register(File::Uniform, Place::Hole { hole, lane }, tag)));
        }
        Body::Zero => inputs.extend(words(0)),
        Body::True => inputs.push(Input::leaf(Leaf::named(if operand.signs.is_empty() { "true" } else { "false" }))),
        &Body::Integer(value) => inputs.extend(words(value as u64)),
        &Body::Float(value) if width == 2 && it.opcode.kind == Kind::Fp64 => inputs.extend(words(value.to_bits())),
        &Body::Float(value) if it.opcode.kind == Kind::Fp32 => inputs.extend(words((value as f32).to_bits().into())),
        &Body::Float(value) => inputs.push(leaf(Leaf::bits(!value.to_bits()))),
        Body::Constant(bank, address) => {
            inputs.extend(
                (0..u64::from(width)).map(|lane| leaf(Leaf::slot(*bank as u64, (address.offset as u64).wrapping_add(4 * lane)))),
            );
            inputs.extend(address.terms.iter().map(|term| register(term.file, Place::Hole { hole: term.hole, lane: 0 }, 0)));
        }
        Body::Memory(descriptor, address) => {
            let start = inputs.len();
            let hidden = notes::find(pattern, "desc").and_then(|name| File::parse(name.as_bytes())).map(|(_, hole)| hole as u16);
            // `LDGSTS` names its shared address first.
            let is_global = it.has("E") && !(it.family == "LDGSTS" && start == 0);
            let descriptor = descriptor.or(hidden).filter(|_| is_global);
            inputs.extend(descriptor.into_iter().flat_map(|hole| lanes(hole, 2)).map(|place| register(File::Uniform, place, 0)));
            for term in &address.terms {
                let is_wide = term.suffix == ".64" || (is_global && term.suffix.is_empty());
                let scale = if is_wide { 0 } else { self::tag("", term.suffix) };
                inputs.extend(lanes(term.hole, 1 + u16::from(is_wide)).map(|place| register(term.file, place, scale)));
            }
            let base = start..inputs.len();
            inputs.push(leaf(Leaf::bits(address.offset as u64)));
            if matches!(form.kind, Kind::Load | Kind::Store | Kind::Atomic) {
                let space = if it.family == "LDGSTS" { Spaces::GLOBAL } else { form.effect.reads | form.effect.writes };
                let is_simple =
                    form.kind != Kind::Atomic && !it.family.ends_with("SM") && it.family != "LDGSTS" && !form.relocated;
                form.access =
                    Some(Access { space, bytes: widths::access_bytes(it), address: is_simple.then_some((base, address.offset)) });
            }
        }
        Body::Target => {}
        Body::Word("PR") => inputs.extend(predicate_file(it).map(Input::register)),
        Body::Word(word) => {
            inputs.push(leaf(Leaf::named(word)));
            inputs.extend(word.starts_with("CC").then_some(Input::register(Place::Fixed(CARRY))));
        }
    }
}

/// Conditions that are operands, and the registers that the calling convention passes without naming them.
fn control(it: &Parsed, pattern: &str, form: &mut Form) {
    let is_condition =
        |operand: &Operand| operand.is_predicate() || matches!(operand.body, Body::Word(word) if word.starts_with("CC"));
    form.conditional = form.flow != Flow::Next && (it.operands.iter().any(is_condition) || it.has("DIV") || it.has("CONV"));
    if it.family == "BPT" && it.has("TRAP") {
        (form.flow, form.conditional) = (Flow::Exit, true);
    }
    let is_direct = it.operands.last().is_some_and(|last| last.body == Body::Target);
    if form.flow == Flow::Call && !is_direct {
        form.unlinked = matches!(it.operands[..], [Operand { body: Body::Integer(0), .. }]);
        let callee = notes::find(pattern, "link").or(notes::find(pattern, "calls")).and_then(|name| name.rsplit(' ').next());
        let callee = callee.map(|name| name.trim_end_matches("()"));
        // A link on a call through a register names only the table that the address is relative to.
        let is_named =
            notes::find(pattern, "calls").is_some() || form.inputs.iter().all(|it| matches!(it.source, Source::Leaf(_)));
        form.callee = Some(callee.filter(|_| is_named).map_or(Form::UNNAMED, |name| name.trim_start_matches('&')).into());
        convention::call_outside(form, callee, it.generation);
    } else if form.flow == Flow::Call
        && it.operands.iter().any(|operand| matches!(operand.body, Body::Register(File::General, _)))
    {
        form.opaque = true;
    }
}

/// The facts that findings are made of.
fn describe(it: &Parsed, form: &mut Form) {
    let first_of = |names: &[&'static str]| names.iter().copied().find(|name| it.has(name));
    let arithmetic = match it.family.trim_end_matches('2').get(1..) {
        _ if form.kind == Kind::Transcendental => Some(Arithmetic::Approximate),
        _ if form.is_copy || !matches!(form.kind, Kind::Fp16 | Kind::Fp32 | Kind::Fp64 | Kind::Convert) => None,
        Some("ADD") => Some(Arithmetic::Add),
        Some("MUL") => Some(Arithmetic::Multiply),
        Some("FMA") => Some(Arithmetic::Fused),
        _ => Some(Arithmetic::Other),
    };
    form.float = arithmetic.map(|arithmetic| Float {
        arithmetic,
        rounding: first_of(&["RZ", "RM", "RP", "TRUNC", "FLOOR", "CEIL"]),
        flushes: first_of(&["FTZ", "FMZ"]).is_some(),
        saturates: first_of(&["SAT", "SATFINITE"]).is_some(),
    });
    if form.kind == Kind::Matrix {
        form.matrix_work = widths::matrix(it).map_or(1, |(work, _)| work);
    }
    let sync = match it.family {
        "MEMBAR" | "FENCE" => Some(Sync::Fence),
        "BAR" | "UCGABAR_WAIT" => Some(Sync::Barrier),
        _ if form.kind == Kind::Atomic => Some(Sync::Atomic),
        _ if form.access.is_some() && first_of(&["STRONG", "MMIO", "CV", "WT", "VOLATILE"]).is_some() => Some(Sync::Coherent),
        _ => None,
    };
    form.ordering = sync.map(|sync| {
        let scope = match first_of(&["CTA", "SM", "SYS", "GPU", "GL"]) {
            Some("SYS") => Scope::System,
            Some("GPU" | "GL") => Scope::Device,
            _ if it.family == "UCGABAR_WAIT" => Scope::Cluster,
            None if sync >= Sync::Atomic && it.family != "ATOMS" => Scope::Device,
            _ => Scope::Block,
        };
        Ordering { sync, scope, strength: if it.has("SC") { 2 } else { u8::from(sync == Sync::Fence) } }
    });
    if let Some(access) = form.access.as_mut().filter(|_| sync.is_some()) {
        access.address = None;
        form.effect = Effect::writing(access.space | Spaces::COHERENCE);
    }
    if form.is_copy {
        form.kind = Kind::Move;
    }
    form.special = form.special.take().or_else(|| it.operands.iter().find_map(|operand| launch_size(it.generation, operand)));
}

/// Block and grid sizes are special registers in PTX, and slots of constant bank 0 in SASS.
fn launch_size(generation: u32, operand: &Operand) -> Option<Box<str>> {
    let Body::Constant(0, Address { offset, terms }) = &operand.body else { return None };
    let first = match generation {
        MAXWELL..super::VOLTA => 0x8,
        super::VOLTA..100 => 0,
        100.. => 0x360,
        _ => return None,
    };
    // From sm_100 on each triple is padded to 16 bytes.
    let names: &[&str] = if generation >= 100 {
        &["ntid.x", "ntid.y", "ntid.z", "", "nctaid.x", "nctaid.y", "nctaid.z"]
    } else {
        &["ntid.x", "ntid.y", "ntid.z", "nctaid.x", "nctaid.y", "nctaid.z"]
    };
    names
        .get(usize::try_from(offset.checked_sub(first)?).ok()? / 4)
        .filter(|name| !name.is_empty() && terms.is_empty())
        .map(|&name| name.into())
}
