//! Control flow that no single instruction shows: return addresses, Maxwell's reconvergence stack,
//! what a device function hands back, and the arguments that only locate an assert.

use super::{
    convention, notes,
    registers::{STACK_POINTER, general},
    trace::{self, Tracer},
};
use crate::{
    error::Fault,
    isa::Builder,
    model::{Flow, Input, Instruction, Place, Shown},
};

/// How far before its call a return address may be loaded.
const RETURN_ADDRESS_REACH: usize = 512;

/// How far into a kernel its stack pointer may be loaded.
const STACK_REACH: usize = 16;

pub fn finish(builder: &mut Builder) -> Result<(), Fault> {
    let (mut tracer, mut has_stack_jumps, mut has_exit, mut has_local_calls) = (None, false, false, false);
    let mut returns = Vec::new();
    for index in 0..builder.count() {
        let instruction = &builder.kernel.instructions[index];
        match instruction.form.flow {
            Flow::Next => {}
            Flow::Exit => has_exit = true,
            Flow::Return => returns.push(index),
            Flow::Jump if instruction.form.opcode().starts_with("BRX") => own_address(builder, index)?,
            Flow::Jump => has_stack_jumps |= instruction.targets.is_empty(),
            Flow::Call if instruction.targets.is_empty() => {
                let tracer = tracer.get_or_insert_with(|| Tracer::new(&builder.kernel));
                assert_location(builder, tracer, index)?;
            }
            Flow::Call => {
                has_local_calls = true;
                return_address(builder, index)?;
            }
        }
    }
    builder.resolve()?;
    if has_stack_jumps {
        reconvergence(builder);
    }
    builder.kernel.header.is_function |= !returns.is_empty() && !has_exit;
    if builder.kernel.header.is_function || (!returns.is_empty() && !has_local_calls) {
        hand_back(builder, &returns);
    }
    // A kernel starts by loading its stack pointer. What does not may be a function that never returns.
    let kernel = &builder.kernel;
    let loads_stack = |it: &Instruction| it.form.is_copy && kernel.holes(it) == [STACK_POINTER];
    if !builder.shows(Shown::LAUNCH_BOUNDS) && !kernel.instructions.iter().take(STACK_REACH).any(loads_stack) {
        builder.kernel.first_undefined = u32::MAX;
    }
    Ok(())
}

/// A function's arguments are in named registers, and its caller sees what it leaves.
fn hand_back(builder: &mut Builder, returns: &[usize]) {
    builder.kernel.first_undefined = u32::MAX;
    for &index in returns {
        if builder.kernel.instructions[index].targets.is_empty() {
            let seen = convention::handed_back().map(|register| Input::register(Place::Fixed(register)));
            builder.kernel.form_mut(index).inputs.extend(seen);
        }
    }
}

/// `BRX R8 -0x1e0` subtracts the address that follows it, which the hardware then adds back.
fn own_address(builder: &mut Builder, index: usize) -> Result<(), Fault> {
    let instruction = &builder.kernel.instructions[index];
    let text = builder.kernel.raw(instruction);
    let step = if super::is_maxwell(builder.dialect.generation) { 8 } else { 16 };
    match trace::immediate(text) {
        Some((_, bias))
            if bias.wrapping_neg() == instruction.offset.wrapping_add(step) && notes::find(text, "here").is_none() =>
        {
            builder.rewrite(index, &notes::with(text, "here", ""))
        }
        _ => Ok(()),
    }
}

/// The `MOV R2, 0x220` before a call at 0x210 is a code address, though it looks like any other number.
fn return_address(builder: &mut Builder, call: usize) -> Result<(), Fault> {
    let kernel = &builder.kernel;
    let address = kernel.instructions[call].offset.wrapping_add(16);
    for index in (call.saturating_sub(RETURN_ADDRESS_REACH)..call).rev() {
        let instruction = &kernel.instructions[index];
        if instruction.form.flow == Flow::Call
            || kernel.targets(instruction).iter().any(|target| target.index as usize == call + 1 && instruction.form.is_pure())
        {
            break;
        }
        if instruction.form.is_copy && instruction.form.opcode() == "MOV" && call + 1 < builder.count() {
            let text = kernel.raw(instruction);
            if let Some((span, _)) = trace::immediate(text).filter(|&(_, value)| value == address) {
                return builder.rewrite(index, &format!("{}`({address:#x})", &text[..span.start]));
            }
        }
    }
    Ok(())
}

/// `__assertfail(message, file, line, function, 1)` is known by its arguments even where it has no name.
fn assert_location(builder: &mut Builder, tracer: &Tracer, call: usize) -> Result<(), Fault> {
    let kernel = &builder.kernel;
    let text = kernel.raw(&kernel.instructions[call]);
    let callee = notes::find(text, "link").or(notes::find(text, "calls"));
    let origin = |index| tracer.origin(kernel, call, general(index));
    let number = |index| Tracer::number(kernel, origin(index)?);
    let is_pointer = |index| {
        let text = origin(index).map_or("", |origin| kernel.raw(&kernel.instructions[origin]));
        trace::constant(text).is_some_and(|(bank, ..)| bank == 4) || notes::find(text, "link").is_some()
    };
    // A debug build calls the C library's name for it, which lacks the last argument.
    let is_assert = callee
        .map_or(number(12) == Some(1) && number(13) == Some(0), |name| ["__assertfail()", "__assert_fail()"].contains(&name));
    if !is_assert || number(8).is_none() || ![4, 6, 10].into_iter().all(is_pointer) {
        return Ok(());
    }
    let mut located: Vec<usize> =
        [6, 7, 8].into_iter().filter_map(origin).filter(|&index| tracer.only_feeds(kernel, index, call)).collect();
    located.dedup();
    for index in located {
        let text = builder.kernel.raw(&builder.kernel.instructions[index]);
        if notes::find(text, "assert").is_none() {
            // Only the file's own name is kept: where the checkout was is nobody's business.
            let path = notes::find(text, "data").and_then(|data| data.split('"').nth(1)).unwrap_or_default();
            let file = path.rsplit(['/', '\\']).next().unwrap_or_default();
            let noted = notes::with(notes::split(text).0, "assert", file);
            builder.rewrite(index, &noted)?;
        }
    }
    Ok(())
}

/// Gives each `SYNC`, `BRK` and `CONT` the target that the matching `SSY`, `PBK` or `PCNT` pushed.
fn reconvergence(builder: &mut Builder) {
    /// An entry of the stack, which is a list through `below`.
    struct Pushed {
        popped_by: &'static str,
        target: u32,
        below: Option<usize>,
    }
    let kernel = &builder.kernel;
    let mut entries: Vec<Pushed> = Vec::new();
    let mut seen = vec![false; kernel.instructions.len()];
    let mut found = Vec::new();
    let mut work = vec![(0, None)];
    // Code that only an unlisted jump table reaches goes on with the stack of the jump before it.
    let mut last_indirect = Vec::new();
    let mut unvisited = 0..seen.len();
    while let Some((index, mut top)) = work.pop().or_else(|| {
        let index = unvisited.find(|&index| !seen[index])?;
        Some((index, last_indirect.iter().filter(|&&(at, _)| at < index).max().and_then(|&(_, top)| top)))
    }) {
        if seen.get_mut(index).is_none_or(|seen| std::mem::replace(seen, true)) {
            continue;
        }
        let instruction = &kernel.instructions[index];
        let targets = kernel.targets(instruction).iter().map(|target| target.index);
        let opcode = instruction.form.opcode();
        if let Some(&(_, popped_by)) =
            [("SSY", "SYNC"), ("PBK", "BRK"), ("PCNT", "CONT")].iter().find(|(push, _)| *push == opcode)
        {
            for target in targets {
                entries.push(Pushed { popped_by, target, below: top });
                top = Some(entries.len() - 1);
            }
        } else if opcode == "BRX" && instruction.targets.is_empty() {
            last_indirect.push((index, top));
        } else if instruction.form.flow == Flow::Jump && instruction.targets.is_empty() {
            let mut stack = std::iter::successors(top, |&at| entries[at].below).take(64);
            if let Some(at) = stack.find(|&at| entries[at].popped_by == opcode) {
                found.push((index, entries[at].target));
                work.push((entries[at].target as usize, if opcode == "CONT" { Some(at) } else { entries[at].below }));
            }
        } else if instruction.form.flow != Flow::Next {
            work.extend(targets.map(|target| (target as usize, top)));
        }
        if instruction.form.falls_through() {
            work.push((index + 1, top));
        }
    }
    for (index, target) in found {
        builder.imply_targets(index, &[target]);
    }
}
