//! What each AMD opcode does. Names are regular, so families are told by their stems.

use super::{
    registers::{EXEC, FLAT_SCRATCH, M0, SCC, VCC},
    waits,
};
use crate::{
    isa::{
        Dialect,
        operands::{self, first_word, integer, is_among},
    },
    model::*,
};

/// Scalar operations that leave `scc` alone, and those that set it.
const SCALAR: &str =
    "mov movk mul mulk cselect cmov cmovk brev sext bfm pack ff0 ff1 flbit ctz clz cls cvt bitset0 bitset1 getpc";
const SCALAR_WITH_CARRY: &str = "add addc addk sub subb min max and or xor nand nor xnor andn1 andn2 orn1 orn2 not lshl lshl1 lshl2 lshl3 lshl4 \
    lshr ashr bfe abs absdiff wqm bcnt0 bcnt1 quadmask cmp cmpk bitcmp0 bitcmp1";
const VECTOR: &str = "mov add add3 addc sub subb subrev subbrev mul mad madak madmk mac fma fmaak fmamk fmac and or or3 xor xor3 xnor xad not \
    lshl lshr ashr lshlrev lshrrev ashrrev bfe bfi bfm bfrev bcnt mbcnt ffbh ffbl clz ctz cls min min3 max max3 med3 minmax maxmin cmp cmpx \
    cndmask cvt trunc ceil floor rndne fract frexp ldexp div alignbit alignbyte perm pack pk sad lerp accvgpr dot2 dot4 dot8 dot2c dot4c dot8c \
    cubeid cubesc cubetc cubema trig readfirstlane readlane writelane mfma smfmac wmma";
const LOCAL_ATOMICS: &str = "add sub rsub inc dec min max and or xor mskor cmpst cmpstore wrxchg storexchg pk";
const APPROXIMATE: &str = "rcp rsq sqrt exp log sin cos";

/// The registers of an operand, lane by lane, and its text without them.
fn registers(operand: &str) -> (Vec<Place>, String) {
    let (mut places, mut pieces) = (Vec::new(), operand.split('%'));
    let mut shape = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (hole, rest) = piece.split_once(':').unwrap_or_default();
        let after = rest.trim_start_matches(char::is_numeric);
        let (hole, width) = (hole.parse().unwrap_or(0), rest[..rest.len() - after.len()].parse().unwrap_or(0));
        places.extend((0..width).map(|lane| Place::Hole { hole, lane }));
        shape.pop();
        shape.extend(["%", after.trim_start_matches('x')]);
    }
    (places, shape)
}

struct Decoder<'a> {
    form: Form,
    dialect: Dialect,
    opcode: &'a str,
    /// The opcode split at `_`.
    words: Vec<&'a str>,
    operands: Vec<&'a str>,
    /// What follows the last operand: `offset:16 glc`.
    modifiers: &'a str,
}

pub fn decode(pattern: &str, dialect: Dialect) -> Form {
    // The two halves of a dual instruction read before either writes.
    if let Some((first, second)) = pattern.split_once(" :: ") {
        let [mut first, second] =
            [first, second].map(|half| decode(&half.replacen("v_dual_", "v_", 1).replace(" :: ", " "), dialect));
        let results = second.outputs.iter().map(|output| Output { result: output.result + 1, ..*output });
        first.outputs.extend(results);
        first.inputs.extend(second.inputs);
        let (operation, opaque, is_copy) =
            (hash::mix(first.operation, second.operation), first.opaque | second.opaque, first.is_copy & second.is_copy);
        let mnemonic = first_word(pattern).0;
        return Form {
            mnemonic: mnemonic.into(),
            opcode_len: mnemonic.len(),
            spelling: hash::text(pattern),
            operation,
            opaque,
            is_copy,
            ..first
        };
    }
    let (mnemonic, rest) = first_word(pattern);
    let opcode = ["_e32", "_e64"].iter().find_map(|size| mnemonic.strip_suffix(size)).unwrap_or(mnemonic);
    let mut form = Form { mnemonic: mnemonic.into(), opcode_len: opcode.len(), spelling: hash::text(pattern), ..Form::default() };
    if let Some(waits) = waits::of_wait(opcode, rest, dialect.generation) {
        (form.kind, form.timing.waits) = (Kind::Wait, waits.into());
        return form;
    }
    if is_among(
        opcode,
        "s_nop v_nop s_delay_alu s_clause s_code_end s_wait_alu s_waitcnt_depctr s_set_inst_prefetch_distance s_inst_prefetch",
    ) {
        (form.kind, form.timing.delay) = (Kind::Delay, integer(rest).filter(|_| opcode == "s_nop").unwrap_or(0) as u8);
        return form;
    }
    let mut operands: Vec<&str> = operands::split(rest).collect();
    let (last, modifiers) = operands.pop().map(first_word).unwrap_or_default();
    operands.extend((!last.is_empty()).then_some(last));
    let mut decoder = Decoder { form, dialect, opcode, words: opcode.split('_').collect(), operands, modifiers };
    match (decoder.words[0], decoder.words.get(1).copied().unwrap_or_default()) {
        ("s", "load" | "buffer") | ("global" | "flat" | "scratch" | "buffer" | "tbuffer" | "ds" | "image", _) => decoder.memory(),
        ("s", stem) if is_among(stem, SCALAR) || is_among(stem, SCALAR_WITH_CARRY) => decoder.scalar(stem),
        ("v", stem) if is_among(stem, VECTOR) || is_among(stem, APPROXIMATE) => decoder.vector(stem),
        (_, stem) => decoder.other(stem),
    }
    decoder.form
}

impl Decoder<'_> {
    fn has(&self, word: &str) -> bool {
        self.words.contains(&word)
    }

    fn reads(&mut self, fixed: impl IntoIterator<Item = Register>) {
        self.form.inputs.extend(fixed.into_iter().map(|register| Input::register(Place::Fixed(register))));
    }

    fn writes(&mut self, register: Register) {
        self.form.outputs.push(Output { place: Place::Fixed(register), result: 256 + register as u16, guarded: false });
    }

    /// The first `results` operands are written, and read as well if `accumulates`.
    fn dataflow(&mut self, results: usize, accumulates: bool) {
        let form = &mut self.form;
        let results = results.min(self.operands.len());
        let mut widths = Vec::new();
        form.operation = hash::text(format!("{} {}", self.opcode, self.modifiers));
        // A constant in a narrow operation is not the 32 bits that a register would hold for it.
        let is_narrow = self.words.iter().any(|word| word.ends_with("16") || is_among(word, "pk mix mixlo mixhi"));
        for operand in self.operands[results..].iter().chain(&self.operands[..if accumulates { results.min(1) } else { 0 }]) {
            let (places, shape) = registers(operand);
            let tag = if shape == "%" { 0 } else { hash::text(&shape) as u32 | 1 };
            let leaf = integer(operand).map_or_else(|| Leaf::named(&shape), |number| Leaf::bits(number as u64));
            let leaf = if is_narrow { Leaf::bits(leaf.0) } else { leaf };
            // These look like constants, and change.
            form.opaque |= ["vccz", "execz", "lds_direct", "pops_"].iter().any(|name| shape.contains(name));
            widths.push(places.len().max(1));
            form.inputs.extend(places.is_empty().then_some(Input::leaf(leaf)));
            form.inputs.extend(places.into_iter().map(|place| Input { tag, ..Input::register(place) }));
        }
        for (at, operand) in self.operands[..results].iter().enumerate() {
            let (places, shape) = registers(operand);
            // Writing half a register keeps the other half.
            form.opaque |= shape.starts_with("%.");
            let guarded = operand.starts_with('v');
            form.outputs.extend(places.into_iter().zip(64 * at as u16..).map(|(place, result)| Output {
                place,
                result,
                guarded,
            }));
        }
        form.operation = widths.iter().fold(form.operation, |operation, &width| hash::mix(operation, width as u64));
        let stem = self.words.get(1).copied().unwrap_or_default();
        let commutes = is_among(stem, "add mul and or xor min max fma fmac mac mad")
            && !self.words.iter().any(|word| word.starts_with("not") || is_among(word, "saveexec mix dpp sdwa legacy"))
            // The scalar minimum and maximum say in `scc` which operand they chose.
            && !(self.words[0] == "s" && is_among(stem, "min max"));
        if commutes
            && self.modifiers.is_empty()
            && widths.len() > 1
            && widths[0] == widths[1]
            && !accumulates | is_among(stem, "fmac mac")
        {
            form.commute = Commute { operands: 2, width: widths[0] as u16 };
        }
        form.is_copy = stem == "mov"
            && self.words.len() == 3
            && self.modifiers.is_empty()
            && form.inputs.len() == form.outputs.len()
            && form.inputs.iter().all(|it| it.tag == 0);
        // `exec_lo` stands for the whole mask, so every write to the mask makes it a new value of both halves.
        if let Some(written) = self.operands[..results].iter().find(|operand| operand.ends_with('x')) {
            (form.is_copy, form.effect, form.opaque) =
                (false, Effect::PINNED, form.opaque || written.ends_with(":1x") && self.dialect.generation < 10);
            form.inputs.extend(written.ends_with(":1x").then_some(Input::register(Place::Fixed(EXEC + 1))));
        }
        if form.is_copy {
            (form.kind, form.operation) = (Kind::Move, hash::text("copy"));
        }
    }

    fn masked(&mut self) {
        self.form.guard = Some(Guard { place: Place::Fixed(EXEC), negated: false, lanes: true });
    }

    fn writes_mask(&mut self) {
        self.reads([EXEC, EXEC + 1]);
        [EXEC, EXEC + 1].into_iter().for_each(|half| self.writes(half));
        self.form.effect = Effect::PINNED;
    }

    fn scalar(&mut self, stem: &str) {
        self.form.kind = Kind::Integer;
        let is_test = stem.contains("cmp");
        self.dataflow(usize::from(!is_test), is_among(stem, "addk mulk cmov cmovk bitset0 bitset1"));
        if is_among(stem, "addc subb cselect cmov cmovk") || self.has("ci") {
            self.reads([SCC]);
        }
        let is_float = self.words.last().is_some_and(|last| last.starts_with('f'));
        if is_test || is_among(stem, SCALAR_WITH_CARRY) && !self.has("nc") && !is_float {
            self.writes(SCC);
        }
        if self.has("saveexec") || self.has("wrexec") {
            self.writes_mask();
        }
        if stem == "getpc" {
            self.form.effect = Effect::PINNED;
        }
        let callee = self.operands.iter().find_map(|operand| operand.split_once('@'));
        (self.form.callee, self.form.relocated) = (callee.map(|(name, _)| name.into()), callee.is_some());
    }

    fn vector(&mut self, stem: &str) {
        let float = self.words.iter().find_map(|word| {
            [("f16", Kind::Fp16), ("f32", Kind::Fp32), ("f64", Kind::Fp64)].into_iter().find(|it| it.0 == *word)
        });
        self.form.kind = match stem {
            "mfma" | "smfmac" | "wmma" => Kind::Matrix,
            "cvt" => Kind::Convert,
            "readfirstlane" | "readlane" | "writelane" => Kind::Warp,
            _ if is_among(stem, APPROXIMATE) => Kind::Transcendental,
            _ => float.map_or(Kind::Integer, |(_, kind)| kind),
        };
        let is_scalar = |at: usize| self.operands.get(at).is_some_and(|operand| operand.starts_with("s%") || *operand == "null");
        let is_sum = stem.starts_with("add") && stem != "add3" || stem.starts_with("sub");
        let has_carry = self.has("co")
            || self.has("scale")
            || (self.has("u64") || self.has("i64")) && stem == "mad"
            || is_sum
                && self.words[3.min(self.words.len())..].iter().all(|word| is_among(word, "sdwa dpp e64 ci"))
                && self.operands.len() >= 4;
        let results = if stem == "cmpx" && self.operands.len() == 2 { 0 } else { 1 + usize::from(has_carry && is_scalar(1)) };
        let is_shuffled =
            self.has("dpp") || self.has("dpp8") || self.modifiers.contains("row_") || self.modifiers.contains("quad_perm");
        // Some 16-bit operations keep the upper half of their result.
        let is_narrow = self.words.iter().any(|word| word.ends_with("16") || word.starts_with("mix"))
            && !is_among(stem, "cmp cmpx mfma wmma")
            && (!self.has("pk") || stem == "cvt");
        // So do those that pack results of a byte or less.
        let is_small = |word: &&str| ["8", "p4", "p6", "f6"].iter().any(|size| word.ends_with(size));
        let is_narrow = is_narrow || (self.has("pk") || self.has("sr")) && self.words.iter().any(is_small);
        let accumulates = self.words.iter().any(|word| is_among(word, "mac fmac smfmac dot2c dot4c dot8c writelane pkaccum"))
            || is_shuffled
            || is_narrow
            || self.modifiers.contains("PRESERVE");
        self.dataflow(results, accumulates);
        self.masked();
        if self.has("fmas") || stem == "cndmask" && self.operands.len() == 3 {
            self.reads([VCC, VCC + 1]);
        }
        // A comparison clears the bits of disabled lanes, so its result depends on the mask itself.
        if self.form.outputs.iter().any(|output| !output.guarded) {
            self.reads([EXEC]);
        }
        if stem == "cmpx" {
            self.writes_mask();
        }
        if is_shuffled || matches!(self.form.kind, Kind::Warp | Kind::Matrix) {
            (self.form.cross_lane, self.form.effect) = (true, Effect::PINNED);
        }
        if stem == "writelane" {
            self.form.guard = None;
        }
        self.form.matrix_work = u32::from(self.form.kind == Kind::Matrix);
        let arithmetic = match stem {
            _ if self.form.kind == Kind::Transcendental => Arithmetic::Approximate,
            "add" | "sub" | "subrev" => Arithmetic::Add,
            "mul" => Arithmetic::Multiply,
            _ if stem.starts_with("fma") || stem.starts_with("mad") || stem == "mac" => Arithmetic::Fused,
            _ => Arithmetic::Other,
        };
        self.form.float =
            float.map(|_| Float { arithmetic, rounding: None, flushes: false, saturates: self.modifiers.contains("clamp") });
    }

    fn memory(&mut self) {
        let has_prefix = |prefixes: &[&str]| self.words.iter().any(|word| prefixes.iter().any(|prefix| word.starts_with(prefix)));
        let (family, has_flag) = (self.words[0], |flag: &str| self.modifiers.split(' ').any(|word| word.starts_with(flag)));
        if self.operands.is_empty() || has_prefix(&["inv", "wb", "gws", "gl0", "gl1"]) {
            return self.other("fence");
        }
        let kind = match () {
            () if has_prefix(&["swizzle", "bpermute", "permute"]) => Kind::Warp,
            () if has_prefix(&["load", "read", "sample", "gather"]) => Kind::Load,
            () if has_prefix(&["store", "write"]) && !has_prefix(&["storexchg"]) => Kind::Store,
            () => Kind::Atomic,
        };
        let returns =
            kind == Kind::Atomic && (self.has("rtn") || has_flag("glc") || has_flag("sc0") || self.modifiers.contains("_RETURN"));
        let has_result = matches!(kind, Kind::Load | Kind::Warp) || returns;
        let is_scratch = family == "scratch" || family == "buffer" && self.modifiers.contains("(*spill*)");
        let space = match family {
            "ds" => Spaces::SHARED,
            _ if is_scratch => Spaces::LOCAL,
            "flat" => Spaces::MEMORY,
            _ => Spaces::GLOBAL,
        };
        let bytes = self.words.iter().rev().find_map(|word| match word.trim_start_matches(['u', 's', 'i', 'b', 'f']) {
            "yte" | "8" => Some(1),
            "hort" | "16" => Some(2),
            "dword" | "32" => Some(4),
            "x" | "xy" | "xyz" | "xyzw" => Some(4 * word.len() as u16),
            rest => rest
                .strip_prefix("dwordx")
                .and_then(|count| Some(4 * u16::from(count.parse::<u8>().ok()?)))
                .or_else(|| Some(rest.parse::<u16>().ok()? / 8)),
        });
        let bytes = bytes.unwrap_or(4) * if has_prefix(&["read2", "write2", "2addr"]) { 2 } else { 1 };
        let is_coherent = kind != Kind::Atomic && ["glc", "sc1", "scope:"].into_iter().any(has_flag);
        let is_known = kind != Kind::Atomic || self.has("atomic") || family == "ds" && is_among(self.words[1], LOCAL_ATOMICS);
        let has_hidden_operands = self.words.iter().any(|word| is_among(word, "lds addtid direct param"))
            || ["lds", "gds", "tfe", "lwe"].into_iter().any(has_flag);
        let (keeps_half, is_unfollowed) = (self.has("d16"), !is_known || has_hidden_operands);
        // Up to CI a scalar load's offset counts dwords. With encodings the difference shows there instead.
        let offset = self
            .operands
            .last()
            .and_then(|last| integer(last))
            .filter(|_| family == "s" && self.dialect.generation < 8 && !self.dialect.shown.contains(Shown::ENCODINGS));
        self.dataflow(usize::from(has_result), keeps_half || returns && matches!(family, "buffer" | "image" | "s"));
        if let (Some(dwords), Some(last)) = (offset, self.form.inputs.last_mut()) {
            (*last, self.form.spelling) =
                (Input::leaf(Leaf::bits(dwords.wrapping_mul(4) as u64)), hash::mix(self.form.spelling, 4));
        }
        if family != "s" {
            self.masked();
        }
        if family == "flat" || family == "scratch" {
            self.reads([FLAT_SCRATCH, FLAT_SCRATCH + 1]);
        }
        if family == "ds" && self.dialect.generation < 9 {
            self.reads([M0]);
        }
        let form = &mut self.form;
        (form.kind, form.cross_lane, form.opaque) = (kind, kind == Kind::Warp, form.opaque || is_unfollowed);
        form.timing = Timing { chains: keeps_half, ..waits::of_access(self.opcode, has_result, self.dialect.generation) };
        form.access = (kind != Kind::Warp && family != "s").then_some(Access { space, bytes, address: None });
        let sync = if kind == Kind::Atomic { Some(Sync::Atomic) } else { is_coherent.then_some(Sync::Coherent) };
        form.ordering =
            sync.map(|sync| Ordering { sync, scope: if family == "ds" { Scope::Block } else { Scope::Device }, strength: 0 });
        // A buffer descriptor can describe scratch memory as well.
        let reach = if matches!(family, "buffer" | "tbuffer") { Spaces::GLOBAL | Spaces::LOCAL } else { space };
        form.effect = match kind {
            _ if sync.is_some() => Effect::writing(reach | Spaces::COHERENCE),
            Kind::Store => Effect::writing(reach),
            _ => Effect::reading(reach),
        };
    }

    fn other(&mut self, stem: &str) {
        let condition = self.words.get(2).copied().unwrap_or_default();
        let is_known = self.words[0] == "s"
            && is_among(stem, "branch cbranch endpgm barrier sendmsg sleep setprio trap dcache icache memtime memrealtime")
            || stem == "fence";
        let is_clock = stem.starts_with("mem");
        self.dataflow(usize::from(is_clock || !is_known && self.words[0] == "v"), false);
        (self.form.kind, self.form.effect) = (if is_known { Kind::Control } else { Kind::Other }, Effect::FENCE);
        let is_plain_barrier = is_among(self.opcode, "s_barrier s_barrier_signal s_barrier_wait");
        self.form.opaque |= !is_known || self.has("rtn") || stem == "barrier" && !is_plain_barrier;
        self.form.flow = match stem {
            "branch" | "cbranch" => Flow::Jump,
            "endpgm" => Flow::Exit,
            "setpc" => Flow::Return,
            _ => Flow::Next,
        };
        self.form.conditional = stem == "cbranch";
        match (stem, condition.get(..3)) {
            ("cbranch", Some("scc")) => self.reads([SCC]),
            ("cbranch", Some("vcc")) => self.reads([VCC, VCC + 1]),
            ("cbranch", Some("exe")) => self.reads([EXEC, EXEC + 1]),
            ("cbranch", _) => self.form.opaque = true,
            ("sendmsg", _) => self.reads([M0]),
            ("barrier" | "fence", _) => {
                let (sync, scope) = if stem == "fence" { (Sync::Fence, Scope::Device) } else { (Sync::Barrier, Scope::Block) };
                (self.form.kind, self.form.ordering) = (Kind::Sync, Some(Ordering { sync, scope, strength: 1 }));
            }
            _ if is_clock => {
                (self.form.special, self.form.timing) =
                    (Some("clock64".into()), waits::of_access(self.opcode, true, self.dialect.generation))
            }
            _ => {}
        }
    }
}
