//! The register files, laid end to end.

use super::trace;
use crate::model::{Kernel, Register, Resources};
use std::hint::select_unpredictable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum File {
    Predicate,
    UniformPredicate,
    /// Convergence barriers.
    Barrier,
    Uniform,
    General,
}

/// Maxwell's carry flag.
pub const CARRY: Register = 32;
pub const STACK_POINTER: Register = general(1);

pub const fn general(index: u32) -> Register {
    File::General.first() + index
}

impl File {
    const ALL: [Self; 5] = [Self::Predicate, Self::UniformPredicate, Self::Barrier, Self::Uniform, Self::General];

    pub const fn first(self) -> Register {
        [0, 8, 16, 40, 320][self as usize]
    }

    pub fn size(self) -> u32 {
        [7, 7, 16, 255, 255][self as usize]
    }

    pub fn prefix(self) -> &'static str {
        ["P", "UP", "B", "UR", "R"][self as usize]
    }

    pub fn is_predicate(self) -> bool {
        matches!(self, Self::Predicate | Self::UniformPredicate)
    }

    /// `UR12` is `(Uniform, 12)`.
    pub fn parse(word: &[u8]) -> Option<(Self, u32)> {
        Self::starting(word).filter(|&(.., length)| length == word.len()).map(|(file, index, _)| (file, index))
    }

    /// The register that `text` starts with, and the length of its name.
    #[inline(always)]
    pub fn starting(text: &[u8]) -> Option<(Self, u32, usize)> {
        let (file, digits) = match text {
            [b'R', digits @ ..] => (Self::General, digits),
            [b'U', b'R', digits @ ..] => (Self::Uniform, digits),
            [b'P', digits @ ..] => (Self::Predicate, digits),
            [b'U', b'P', digits @ ..] => (Self::UniformPredicate, digits),
            [b'B', digits @ ..] => (Self::Barrier, digits),
            _ => return None,
        };
        let digit = |at: usize| u32::from(digits.get(at).map_or(u8::MAX, |digit| digit.wrapping_sub(b'0')));
        // Whether there is a second digit is a toss-up, so nothing branches on it.
        let (mut index, mut count) = select_unpredictable(digit(1) < 10, (digit(0) * 10 + digit(1), 2), (digit(0), 1));
        while count < 4 && digit(count) < 10 {
            (index, count) = (index * 10 + digit(count), count + 1);
        }
        (digit(0) < 10).then_some((file, index, text.len() - digits.len() + count))
    }
}

pub fn name(register: Register) -> String {
    match File::ALL.into_iter().rfind(|file| file.first() <= register) {
        Some(file) if register != CARRY => format!("{}{}", file.prefix(), register - file.first()),
        _ => "CC".into(),
    }
}

/// The registers that the code names, and the frame that its prologue takes off the stack pointer.
pub fn derive(kernel: &Kernel) -> Resources {
    let named = kernel.instructions.iter().flat_map(|instruction| kernel.writes(instruction));
    let frame = kernel.instructions.iter().find_map(|instruction| {
        let moves_stack =
            kernel.holes(instruction) == [STACK_POINTER, STACK_POINTER] && instruction.form.opcode().contains("ADD");
        moves_stack.then(|| trace::immediate(kernel.raw(instruction))).flatten().map(|(_, step)| step.wrapping_neg())
    });
    Resources {
        registers: Some(named.max().map_or(0, |last| (last + 1).saturating_sub(general(0)))),
        stack_bytes: Some(frame.filter(|&bytes| bytes < 1 << 31).unwrap_or(0)),
        ..Resources::default()
    }
}
