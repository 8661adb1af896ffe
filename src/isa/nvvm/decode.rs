//! What each LLVM instruction and MLIR operation does.

use crate::{
    isa::{
        operands::{self, first_word, holes, is_among},
        special,
    },
    model::*,
};

const INTEGER: &str = "add sub mul shl lshr ashr and or xor icmp select getelementptr extractelement insertelement shufflevector extractvalue \
    insertvalue addi subi muli andi ori xori cmpi shli shrui shrsi constant mlir.constant mlir.undef mlir.poison mlir.zero mlir.addressof";
const FLOAT: &str = "fadd fsub fmul fdiv frem fneg fcmp addf subf mulf divf negf cmpf";
const CONVERT: &str = "trunc zext sext fptrunc fpext fptoui fptosi uitofp sitofp ptrtoint inttoptr bitcast addrspacecast index_cast extsi extui trunci";
/// Intrinsics that only compute, by their names after `llvm.`.
const PURE_CALLS: &str =
    "fmuladd fma fabs sqrt minnum maxnum smin smax umin umax abs ctpop ctlz cttz fshl fshr floor ceil trunc rint copysign bswap";

pub fn decode(pattern: &str) -> Form {
    let (results, code) = pattern.split_once(" = ").filter(|_| pattern.starts_with('%')).unwrap_or(("", pattern));
    let bare = ["tail ", "musttail ", "notail "].iter().find_map(|marker| code.strip_prefix(marker)).unwrap_or(code);
    let (word, rest) = bare.split_at(bare.find([' ', '(']).unwrap_or(bare.len()));
    let word = word.trim_matches('"');
    let opcode =
        ["llvm.", "arith.", "func.", "gpu.", "cf."].iter().find_map(|dialect| word.strip_prefix(dialect)).unwrap_or(word);
    let target = rest.find(['@', '%', '"']).filter(|_| opcode == "call").map(|at| &rest[at..]);
    let callee = target.filter(|it| it.starts_with('@')).map(|it| it[1..super::end_of_name(it, 0)].trim_matches('"'));
    let mnemonic = callee.map_or(word.into(), |callee| format!("{word}.{callee}"));
    let mut form = Form { mnemonic: mnemonic.into(), opcode_len: word.len(), spelling: hash::text(pattern), ..Form::default() };
    form.outputs = operands::outputs(holes(results).0);
    let (places, shape) = holes(code);
    form.operation = hash::text(&*form.mnemonic);
    // All that is not a value is one input: flags, types, constants, attributes and metadata.
    form.inputs = places.into_iter().map(Input::register).chain([Input::leaf(Leaf::named(&shape))]).collect();
    if is_among(opcode, "add mul and or xor fadd fmul addi muli andi ori xori addf mulf") && form.inputs.len() == 3 {
        form.commute = Commute { operands: 2, width: 1 };
    }
    let float = if shape.contains("double") || shape.contains("f64") {
        Kind::Fp64
    } else if shape.contains("half") || shape.contains("f16") {
        Kind::Fp16
    } else {
        Kind::Fp32
    };
    let intrinsic = callee.unwrap_or(word).trim_start_matches("llvm.").trim_start_matches("intr.");
    let stem = intrinsic.split('.').next().unwrap_or_default();
    let address = shape.split(" -> ").next().unwrap_or_default().rsplit_once("ptr").map_or("", |(_, space)| space);
    let spaces = [("1", Spaces::GLOBAL), ("3", Spaces::SHARED), ("5", Spaces::LOCAL)];
    let space = spaces
        .into_iter()
        .find(|(number, _)| address.starts_with(&format!(" addrspace({number})")) || address.starts_with(&format!("<{number}>")));
    let space = space.filter(|_| !shape.contains("addrspacecast")).map_or(Spaces::MEMORY, |(_, space)| space);
    (form.kind, form.effect) = match opcode {
        _ if is_among(opcode, INTEGER) => (Kind::Integer, Effect::NONE),
        _ if is_among(opcode, FLOAT)
            || (callee.unwrap_or(word).starts_with("llvm.") && is_among(stem, PURE_CALLS) && opcode != "trunc") =>
        {
            (if shape.contains(['f', 'd']) { float } else { Kind::Integer }, Effect::NONE)
        }
        _ if is_among(opcode, CONVERT) => (Kind::Convert, Effect::NONE),
        // Division can trap, and a phi or an argument depends on how control came.
        "sdiv" | "udiv" | "srem" | "urem" => (Kind::Integer, Effect::PINNED),
        "phi" | "arguments" => (Kind::Move, Effect::PINNED),
        "load" => (Kind::Load, Effect::reading(space)),
        "store" => (Kind::Store, Effect::writing(space)),
        "atomicrmw" | "cmpxchg" => (Kind::Atomic, Effect::FENCE),
        _ if intrinsic.contains("mma") => (Kind::Matrix, Effect::FENCE),
        _ if is_among(opcode, "br cond_br switch ret return unreachable call") => (Kind::Control, Effect::FENCE),
        _ => (Kind::Other, Effect::FENCE),
    };

    // The regions of structured operations are not followed.
    form.opaque = pattern.ends_with('{') || pattern.starts_with(['}', '^']);
    form.flow = match opcode {
        "ret" | "return" | "unreachable" => Flow::Exit,
        _ if opcode != "phi" && shape.contains('`') => Flow::Jump,
        _ => Flow::Next,
    };
    // A name with a fingerprint is an alias, and inline assembly can make calls of its own.
    let is_indirect = opcode == "call_indirect"
        || target.is_some_and(|it| match it.as_bytes()[0] {
            b'@' => it[super::end_of_name(it, 0)..].starts_with('#'),
            b'"' => it.contains("call"),
            _ => true,
        });
    form.callee = if is_indirect { Some(Form::UNNAMED) } else { callee.filter(|name| !name.starts_with("llvm.")) }.map(Box::from);
    form.matrix_work = u32::from(form.kind == Kind::Matrix);
    let arithmetic =
        [("fadd fsub addf subf", Arithmetic::Add), ("fmul mulf", Arithmetic::Multiply), ("fma fmuladd", Arithmetic::Fused)];
    let arithmetic = arithmetic.into_iter().find(|(names, _)| is_among(stem, names) || is_among(opcode, names));
    form.float = arithmetic.map(|(_, arithmetic)| Float { arithmetic, rounding: None, flushes: false, saturates: false });
    if matches!(form.kind, Kind::Load | Kind::Store) {
        form.access = Some(Access { space, bytes: bytes(rest), address: None });
    }
    order(&mut form, opcode, intrinsic, &shape);
    if intrinsic.contains("read.ptx.sreg.") {
        let inputs = std::mem::take(&mut form.inputs);
        special::read(&mut form, special::name(intrinsic));
        // A `!range` is a promise about the value, and so part of what is read.
        (form.inputs, form.is_copy) = (inputs, false);
    }
    form
}

/// The size of the type that starts a load's or store's operands.
fn bytes(operands: &str) -> u16 {
    let operands = operands.trim_start().trim_start_matches("volatile ").trim_start_matches("atomic ");
    let (lanes, element) = operands.strip_prefix('<').and_then(|vector| vector.split_once(" x ")).unwrap_or(("1", operands));
    let size = match first_word(element).0.trim_end_matches([',', '>']) {
        "double" | "i64" | "ptr" => 8,
        "half" | "bfloat" | "i16" => 2,
        "i8" | "i1" => 1,
        _ => 4,
    };
    size * u16::from(lanes.parse::<u8>().unwrap_or(1))
}

fn order(form: &mut Form, opcode: &str, intrinsic: &str, shape: &str) {
    let sync = match form.kind {
        Kind::Atomic => Sync::Atomic,
        Kind::Load | Kind::Store if shape.contains(" volatile") || shape.contains(" atomic") => Sync::Coherent,
        _ if opcode == "fence" || intrinsic.contains("membar") => Sync::Fence,
        _ if intrinsic.starts_with("nvvm.bar") || opcode == "barrier" => Sync::Barrier,
        _ => return,
    };
    let scope = match () {
        () if sync == Sync::Barrier || intrinsic.ends_with("cta") || shape.contains("\"block\"") => Scope::Block,
        () if intrinsic.ends_with("gl") || shape.contains("\"device\"") => Scope::Device,
        () => Scope::System,
    };
    let strength = if shape.contains("seq_cst") { 2 } else { u8::from(shape.contains(" acq") || shape.contains(" release")) };
    (form.ordering, form.effect) = (Some(Ordering { sync, scope, strength }), Effect::FENCE);
}
