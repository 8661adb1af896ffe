//! What each PTX opcode does.

use crate::{
    isa::{
        operands::{self, first_word, holes, integer},
        special,
    },
    model::*,
};

struct Parsed<'a> {
    opcode: &'a str,
    suffixes: Vec<&'a str>,
    operands: Vec<&'a str>,
}

impl Parsed<'_> {
    fn first_of(&self, names: &[&'static str]) -> Option<&'static str> {
        names.iter().copied().find(|name| self.suffixes.iter().any(|suffix| suffix.split("::").next() == Some(name)))
    }

    fn has(&self, name: &'static str) -> bool {
        self.first_of(&[name]).is_some()
    }

    fn arithmetic_kind(&self) -> Kind {
        match self.first_of(&["f64", "f32", "f16", "f16x2", "bf16", "bf16x2"]) {
            Some("f64") => Kind::Fp64,
            Some("f32") => Kind::Fp32,
            Some(_) => Kind::Fp16,
            None => Kind::Integer,
        }
    }

    fn space(&self) -> Spaces {
        match self.first_of(&["global", "shared", "local", "param"]) {
            Some("global") => Spaces::GLOBAL,
            Some("shared") => Spaces::SHARED,
            Some(_) => Spaces::LOCAL,
            None => Spaces::MEMORY,
        }
    }
}

/// The kind, the effect, and whether the first operand is written. `None` for an unknown opcode.
fn row(it: &Parsed) -> Option<(Kind, Effect, bool)> {
    const ARITHMETIC: &str = "add sub mul mad fma mul24 mad24 sad div rem abs neg min max popc clz bfind fns brev bfe bfi szext bmsk dp4a dp2a \
        and or xor not cnot lop3 shf shl shr set setp testp copysign prmt sqrt rcp isspacep";
    let is_own_parameter = it.has("param") && it.operands.get(1).is_some_and(|address| address.starts_with("[param_"));
    Some(match it.opcode {
        // The carry flag has no name, so its writers and readers keep their order.
        "addc" | "subc" | "madc" => (Kind::Integer, Effect::writing(Spaces::WARP), true),
        _ if it.has("cc") => (Kind::Integer, Effect::writing(Spaces::WARP), true),
        "sin" | "cos" | "lg2" | "ex2" | "tanh" | "rsqrt" => (Kind::Transcendental, Effect::NONE, true),
        "sqrt" | "rcp" | "div" if it.has("approx") => (Kind::Transcendental, Effect::NONE, true),
        opcode if operands::is_among(opcode, ARITHMETIC) => (it.arithmetic_kind(), Effect::NONE, true),
        "selp" | "slct" | "cvta" | "mapa" => (Kind::Integer, Effect::NONE, true),
        "cvt" => (Kind::Convert, Effect::NONE, true),
        "mov" => (Kind::Move, Effect::NONE, true),
        "ld" if it.has("const") => (Kind::Move, Effect::NONE, true),
        "ld" if is_own_parameter => (Kind::Move, Effect::NONE, true),
        "ld" | "ldu" | "ldmatrix" => (Kind::Load, Effect::reading(it.space()), true),
        "st" | "red" if it.has("bulk") || it.has("async") => (Kind::Sync, Effect::FENCE, false),
        "st" | "stmatrix" => (Kind::Store, Effect::writing(it.space()), false),
        "atom" | "red" => (Kind::Atomic, Effect::writing(it.space()), it.opcode == "atom"),
        "tex" | "tld4" | "txq" | "suld" | "suq" => (Kind::Texture, Effect::reading(Spaces::GLOBAL), true),
        "sust" | "sured" | "prefetch" | "prefetchu" => (Kind::Texture, Effect::writing(Spaces::GLOBAL), false),
        "shfl" | "vote" | "match" | "redux" | "activemask" | "elect" | "movmatrix" => {
            (Kind::Warp, Effect::writing(Spaces::WARP), true)
        }
        "mma" => (Kind::Matrix, Effect::reading(Spaces::WARP), true),
        "wmma" if it.has("mma") => (Kind::Matrix, Effect::reading(Spaces::WARP), true),
        "wmma" if it.has("load") => (Kind::Load, Effect::reading(it.space() | Spaces::WARP), true),
        "wmma" => (Kind::Store, Effect::writing(it.space() | Spaces::WARP), false),
        "bar" | "barrier" => (Kind::Sync, Effect::FENCE, it.has("red")),
        "membar" | "fence" | "nanosleep" | "cp" | "griddepcontrol" | "setmaxnreg" => (Kind::Sync, Effect::FENCE, false),
        "bra" | "brx" | "ret" | "exit" | "trap" | "brkpt" | "" => (Kind::Control, Effect::FENCE, false),
        "call" => (Kind::Control, Effect::FENCE, it.operands.first().is_some_and(|first| first.starts_with('('))),
        _ => return None,
    })
}

/// One spelling for one value: `[%r+0]` is `[%r]`, and to a 32-bit operation -1 is 0xffffffff.
fn canonical(it: &Parsed, operand: &str) -> String {
    let is_word = matches!(it.suffixes[..], ["b32" | "s32" | "u32"] | [_, "b32" | "s32" | "u32"])
        && it.first_of(&["wide", "b64", "s64", "u64", "f64"]).is_none()
        && !it.opcode.starts_with("cvt");
    integer(operand).filter(|_| is_word).map_or_else(|| operand.replace("+0]", "]"), |number| (number as u32).to_string())
}

pub fn decode(pattern: &str) -> Form {
    let (code, is_location) = pattern.strip_suffix(" (*assert*)").map_or((pattern, false), |code| (code, true));
    let (guard, code) = if code.starts_with('@') { first_word(code) } else { ("", code) };
    let (mnemonic, rest) = code.split_at(code.find([' ', '(', '{']).unwrap_or(code.len()));
    let mut words = mnemonic.split('.');
    let mut it =
        Parsed { opcode: words.next().unwrap_or_default(), suffixes: words.collect(), operands: operands::split(rest).collect() };
    it.operands.last_mut().into_iter().filter(|_| is_location).for_each(|last| *last = "assert");
    let mut form = Form {
        mnemonic: mnemonic.into(),
        opcode_len: it.opcode.len(),
        spelling: hash::text(pattern),
        source_location: is_location,
        ..Form::default()
    };
    form.guard = holes(guard).0.first().map(|&place| Guard { place, negated: guard.contains('!'), lanes: false });
    let unknown =
        (if it.opcode.ends_with("mma") && it.has("mma_async") { Kind::Matrix } else { Kind::Other }, Effect::FENCE, true);
    let (kind, effect, has_result) = row(&it).unwrap_or(unknown);
    (form.kind, form.effect, form.opaque) = (kind, effect, row(&it).is_none());
    let results = usize::from(has_result && it.operands.first().is_some_and(|first| !first.starts_with('[')));
    let (places, shape) = holes(it.operands.first().filter(|_| results == 1).unwrap_or(&""));
    form.outputs = operands::outputs(places);
    // Writing one element of a vector register keeps the others.
    form.opaque |= shape.contains("%.");
    let groups: Vec<Vec<Input>> =
        it.operands[results..].iter().map(|operand| operands::inputs(&canonical(&it, operand))).collect();
    let commutes = ["add", "mul", "mad", "fma", "and", "or", "xor", "min", "max"].contains(&it.opcode)
        || it.opcode == "setp" && it.first_of(&["eq", "ne"]).is_some();
    if commutes && groups.len() > 1 && groups[..2].iter().all(|group| group.len() == 1) {
        form.commute = Commute { operands: 2, width: 1 };
    }
    // `.uni` only promises that a branch is uniform.
    form.operation = groups
        .iter()
        .fold(hash::text(format!("{} {shape}", mnemonic.replace(".uni", ""))), |all, group| hash::mix(all, group.len() as u64));
    form.inputs = groups.concat();
    form.is_copy = it.opcode == "mov" && shape == "%" && form.inputs.len() == 1;
    if form.is_copy {
        form.operation = hash::text("copy");
    }
    if let Some(name) = it
        .operands
        .iter()
        .find_map(|operand| operand.strip_prefix('^').or((*operand == "WARP_SZ").then_some(operand)))
        .map(special::name)
    {
        match form.is_copy {
            true => special::read(&mut form, name),
            false => {
                (form.effect, form.special) =
                    (if special::is_steady(&name) { form.effect } else { Effect::FENCE }, Some(name.into()))
            }
        }
    }
    form.flow = match it.opcode {
        "bra" | "brx" => Flow::Jump,
        "ret" | "exit" | "trap" => Flow::Exit,
        _ => Flow::Next,
    };
    let callee = it.operands.iter().find(|operand| it.opcode == "call" && !operand.starts_with('('));
    form.callee = callee.map(|&name| if name.starts_with('%') { Form::UNNAMED } else { name }.into());
    describe(&it, &mut form);
    form
}

fn describe(it: &Parsed, form: &mut Form) {
    if matches!(form.kind, Kind::Load | Kind::Store | Kind::Atomic) && !it.has("param") {
        let size = |suffix: &&str| match suffix.strip_prefix("bf").or(suffix.strip_prefix(['b', 'f', 's', 'u']))? {
            "16x2" => Some(32),
            bits => bits.parse::<u8>().ok(),
        };
        // Where the size is not known, the widest keeps neighbours in order.
        let bits = it.suffixes.iter().find_map(size).map_or(128, u16::from).min(128);
        let lanes = it.suffixes.iter().find_map(|suffix| suffix.strip_prefix('v')?.parse::<u16>().ok()).unwrap_or(1).min(8);
        // An address is the first input, and `[%r+8]` is that register plus a constant.
        let address = it
            .operands
            .iter()
            .find_map(|operand| operand.strip_prefix("[%")?.strip_suffix(']'))
            .filter(|_| ["ld", "st"].contains(&it.opcode));
        let offset = address.and_then(|address| address.split_once('+').map_or(Some(0), |(_, offset)| integer(offset)));
        form.access = Some(Access { space: it.space(), bytes: bits / 8 * lanes, address: offset.map(|offset| (0..1, offset)) });
    }
    let arithmetic = match it.opcode {
        _ if form.kind == Kind::Transcendental => Arithmetic::Approximate,
        "add" | "sub" => Arithmetic::Add,
        "mul" => Arithmetic::Multiply,
        "fma" | "mad" => Arithmetic::Fused,
        _ => Arithmetic::Other,
    };
    let rounding = it.first_of(&["rz", "rm", "rp", "rzi", "rmi", "rpi"]);
    form.float = (it.arithmetic_kind() != Kind::Integer && !matches!(form.kind, Kind::Move | Kind::Integer) && form.is_pure())
        .then(|| Float { arithmetic, rounding, flushes: it.has("ftz"), saturates: it.has("sat") });
    form.matrix_work = u32::from(form.kind == Kind::Matrix);
    let order = it.first_of(&["sc", "acq_rel", "acquire", "release", "relaxed", "volatile", "mmio"]);
    let sync = match it.opcode {
        "membar" | "fence" => Sync::Fence,
        "bar" | "barrier" => Sync::Barrier,
        "atom" | "red" => Sync::Atomic,
        "ld" | "st" if order.is_some() => Sync::Coherent,
        _ => return,
    };
    let scope = match it.first_of(&["cta", "cluster", "sys"]) {
        Some("sys") => Scope::System,
        Some("cluster") => Scope::Cluster,
        None if sync != Sync::Barrier => Scope::Device,
        _ => Scope::Block,
    };
    let strength = if it.opcode == "membar" || order == Some("sc") {
        2
    } else {
        u8::from(sync == Sync::Fence || order.is_some_and(|it| it.starts_with("acq") || it == "release"))
    };
    form.ordering = Some(Ordering { sync, scope, strength });
    form.access.iter_mut().for_each(|access| access.address = None);
    form.effect =
        if strength > 0 || form.kind == Kind::Sync { Effect::FENCE } else { Effect::writing(it.space() | Spaces::COHERENCE) };
}
