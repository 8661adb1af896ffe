//! What no single instruction shows: addresses worked out from the program counter, callees, and a shader's inputs.

use super::{
    launch,
    registers::{EXEC, VECTOR},
};
use crate::model::{Effect, Flow, Form, Kernel, Kind, Register, Shown};

/// How many instructions after `s_getpc_b64` may go into making an address from it.
const ADDRESS_REACH: usize = 8;

/// How far a callee's address is followed.
const CALLEE_REACH: usize = 1024;
const RETURN_ADDRESS: Register = 30;

pub fn finish(kernel: &mut Kernel) {
    let arrivals = Arrivals::new(kernel);
    for at in 0..kernel.instructions.len() {
        let instruction = &kernel.instructions[at];
        let writes = |register| kernel.writes(instruction).any(|written| written == register);
        match instruction.form.opcode() {
            "s_getpc_b64" => address(kernel, at),
            "s_setpc_b64" if kernel.holes(instruction) == [RETURN_ADDRESS] => {}
            "s_swappc_b64" | "s_setpc_b64" if !is_named(kernel, at, &arrivals) => {
                kernel.form_mut(at).callee = Some(Form::UNNAMED.into())
            }
            // Forms do not know which register fills a hole.
            _ if writes(EXEC + 1) && !writes(EXEC) => kernel.form_mut(at).opaque = true,
            _ => {}
        }
    }
    let has = |test: fn(&Form) -> bool| kernel.instructions.iter().any(|instruction| test(&instruction.form));
    let (is_whole, exports) = (has(|form| form.flow == Flow::Exit), has(|form| form.opcode().starts_with("exp")));
    // A kernel starts with its work-item id in v0 to v2. A shader's inputs reach as far as it reads.
    kernel.first_undefined = match () {
        () if !is_whole || exports || kernel.header.is_function => u32::MAX,
        () if launch::has_descriptor(&kernel.header) => VECTOR + 3,
        () => kernel.last_input().max(VECTOR + 2) + 1,
    };
}

/// The two additions after `s_getpc_b64` count bytes from it, so that even a delay among them moves the address.
fn address(kernel: &mut Kernel, start: usize) {
    let after = start + 1..kernel.instructions.len().min(start + 1 + ADDRESS_REACH);
    let additions: Vec<usize> =
        after.clone().filter(|&at| kernel.instructions[at].form.opcode().starts_with("s_add")).take(2).collect();
    let is_adjacent = after.take(2).all(|at| kernel.instructions[at].form.relocated);
    kernel.form_mut(start).opaque |= !is_adjacent;
    let [low, high] = additions[..] else { return };
    for at in start + 1..high {
        if kernel.instructions[at].form.is_timing() {
            let delay = kernel.form_mut(at);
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

/// For each instruction, the first and last of those that control can come from by a jump, itself included.
struct Arrivals(Vec<(usize, usize)>);

impl Arrivals {
    fn new(kernel: &Kernel) -> Self {
        let mut spans: Vec<_> = (0..kernel.instructions.len()).map(|at| (at, at)).collect();
        for (at, instruction) in kernel.instructions.iter().enumerate() {
            for target in kernel.targets(instruction) {
                let (first, last) = &mut spans[target.index as usize];
                (*first, *last) = (at.min(*first), at.max(*last));
            }
        }
        Self(spans)
    }

    /// The one instruction whose result `register` holds at `user`, on every path and every trip of a loop.
    fn writer(&self, kernel: &Kernel, user: usize, register: Register) -> Option<usize> {
        let writes = |at: usize| kernel.writes(&kernel.instructions[at]).any(|written| written == register);
        let writer = (0..user).rev().take(CALLEE_REACH).find(|&at| writes(at))?;
        let mut end = user;
        for at in (writer + 1..).take(2 * CALLEE_REACH) {
            let (first, last) = self.0[at];
            end = end.max(last);
            if first < writer || writes(at) && end > user {
                break;
            } else if at == end {
                return Some(writer);
            }
        }
        None
    }
}

/// Whether the register that a call goes through was given a function's name, directly or from the offset table.
fn is_named(kernel: &Kernel, call: usize, arrivals: &Arrivals) -> bool {
    let source = |user: usize, hole: usize| arrivals.writer(kernel, user, *kernel.holes(&kernel.instructions[user]).get(hole)?);
    let opcode = |at: usize| kernel.instructions[at].form.opcode();
    let through = source(call, usize::from(opcode(call) == "s_swappc_b64"));
    let writer = match through {
        Some(load) if opcode(load).starts_with("s_load") => {
            source(load, 1).filter(|&at| kernel.raw(&kernel.instructions[at]).to_lowercase().contains("gotpcrel"))
        }
        direct => direct,
    };
    // A name with a fingerprint is an alias or a table, and one with a leading dot is a section.
    let name = writer.and_then(|writer| kernel.instructions[writer].form.callee.as_ref());
    name.is_some_and(|name| !name.contains('#') && !name.starts_with('.'))
}
