//! What no single instruction shows: addresses worked out from the program counter, callees, and a shader's inputs.

use super::{
    launch,
    registers::{EXEC, VECTOR},
};
use crate::model::{Effect, Flow, Form, Kernel, Kind, Shown};
use std::rc::Rc;

/// How many instructions after `s_getpc_b64` may go into making an address from it.
const ADDRESS_REACH: usize = 8;

pub fn finish(kernel: &mut Kernel) {
    let mut is_target = vec![false; kernel.instructions.len()];
    kernel.targets.iter().for_each(|target| is_target[target.index as usize] = true);
    for at in 0..kernel.instructions.len() {
        let instruction = &kernel.instructions[at];
        let writes = |register| kernel.writes(instruction).any(|written| written == register);
        match instruction.form.opcode() {
            "s_getpc_b64" => address(kernel, at),
            "s_swappc_b64" if !is_named(kernel, at, &is_target) => form(kernel, at).callee = Some(Form::UNNAMED.into()),
            // Forms do not know which register fills a hole.
            _ if writes(EXEC + 1) && !writes(EXEC) => form(kernel, at).opaque = true,
            _ => {}
        }
    }
    let has = |test: fn(&Form) -> bool| kernel.instructions.iter().any(|instruction| test(&instruction.form));
    let (returns, is_whole) = (has(|form| form.flow == Flow::Return), has(|form| form.flow == Flow::Exit));
    let exports = has(|form| form.opcode().starts_with("exp"));
    kernel.header.is_function |= returns;
    // A kernel starts with its work-item id in v0 to v2. A shader's inputs reach as far as it reads.
    kernel.first_undefined = match () {
        () if !is_whole || exports || kernel.header.is_function => u32::MAX,
        () if launch::has_descriptor(&kernel.header) => VECTOR + 3,
        () => kernel.last_input().max(VECTOR + 2) + 1,
    };
}

fn form(kernel: &mut Kernel, at: usize) -> &mut Form {
    Rc::make_mut(&mut kernel.instructions[at].form)
}

/// The two additions after `s_getpc_b64` count bytes from it, so that even a delay among them moves the address.
fn address(kernel: &mut Kernel, start: usize) {
    let after = start + 1..kernel.instructions.len().min(start + 1 + ADDRESS_REACH);
    let additions: Vec<usize> =
        after.clone().filter(|&at| kernel.instructions[at].form.opcode().starts_with("s_add")).take(2).collect();
    let is_adjacent = after.take(2).all(|at| kernel.instructions[at].form.relocated);
    form(kernel, start).opaque |= !is_adjacent;
    let [low, high] = additions[..] else { return };
    for at in start + 1..high {
        if kernel.instructions[at].form.is_timing() {
            let delay = form(kernel, at);
            (delay.kind, delay.effect) = (Kind::Other, Effect::FENCE);
        }
    }
    // A disassembly has a number here, or at best the name of a relocation.
    let text = kernel.raw(&kernel.instructions[low]);
    if text.rsplit(' ').next().is_some_and(|last| last.starts_with(|c: char| c.is_ascii_digit() || c == '-')) {
        kernel.header.shown -= Shown::RELOCATIONS | Shown::CONSTANT_DATA;
    } else if text.contains("@R_") {
        kernel.header.shown -= Shown::CONSTANT_DATA;
    }
}

/// Whether the call's own block puts a function's name in the register that it calls through.
fn is_named(kernel: &Kernel, call: usize, is_target: &[bool]) -> bool {
    let Some(&through) = kernel.holes(&kernel.instructions[call]).last() else { return false };
    let block = (0..call).rev().take_while(|&at| !is_target[at + 1]).take(512);
    let writer = block.map(|at| &kernel.instructions[at]).find(|it| kernel.writes(it).any(|written| written == through));
    // A name with a fingerprint is an alias or a table.
    writer.and_then(|writer| writer.form.callee.as_ref()).is_some_and(|name| !name.contains('#'))
}
