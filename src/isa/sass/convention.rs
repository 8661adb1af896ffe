//! NVIDIA's calling convention: the registers that a call passes and gives up without naming them.

use super::{
    is_maxwell,
    registers::{File, STACK_POINTER, general},
};
use crate::{
    isa::Convention,
    model::{Form, Input, Output, Place, Register},
};

const FIRST_RESTORED_UNIFORM: u32 = 36;

fn uniform(indexes: std::ops::Range<u32>) -> impl Iterator<Item = Register> {
    indexes.map(|index| File::Uniform.first() + index)
}

/// The registers that no callee restores. Most of them carry arguments and results.
fn overwritten() -> impl Iterator<Item = Register> {
    [0].into_iter().chain(3..16).map(general)
}

/// The other registers that a callee need not restore. A custom ABI may have it restore some of them.
fn scratch() -> impl Iterator<Item = Register> {
    let all = |file: File| file.first()..file.first() + file.size();
    let upper = (32..File::General.size()).filter(|index| index % 8 < 4).map(general);
    all(File::Predicate).chain(all(File::UniformPredicate)).chain(uniform(4..FIRST_RESTORED_UNIFORM)).chain(upper)
}

/// Completes the form of a call to code outside the listing.
pub fn call_outside(form: &mut Form, callee: Option<&str>, generation: u32) {
    let arguments = match callee {
        Some("malloc" | "free") => 2,
        Some("vprintf") => 4,
        Some("__assertfail") => 10,
        _ => 12,
    };
    // R9 is a gap before `__assertfail`'s third pointer.
    let passed = (4..4 + arguments).filter(|&index| (arguments, index) != (10, 9));
    let link = (20..22).filter(|_| !is_maxwell(generation));
    let read = passed.chain(link).map(general).chain([STACK_POINTER]);
    form.inputs.extend(read.map(|register| Input::register(Place::Fixed(register))));
    let output = |register| Output { place: Place::Fixed(register), result: (register - general(0)) as u16, guarded: true };
    form.outputs.extend(overwritten().map(output));
    form.clobbers = scratch().collect();
}

/// A function's caller sees all that it leaves in R4 and above, and in the uniform registers that it must restore.
pub fn handed_back() -> impl Iterator<Item = Register> {
    [2].into_iter().chain(4..File::General.size()).map(general).chain([STACK_POINTER]).chain(uniform(FIRST_RESTORED_UNIFORM..80))
}

/// The part that holds for any callee, as nvdisasm states it.
pub fn common() -> Convention {
    Convention { reads: vec![general(0), STACK_POINTER], writes: overwritten().chain(scratch()).collect() }
}
