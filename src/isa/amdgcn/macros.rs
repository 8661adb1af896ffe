//! Symbols, macros and conditions, which hand-written assembly has. They are not evaluated: a function that uses any
//! of them depends on them all.

use crate::{
    isa::{
        assembly::{assignment, is_structure, split_comment, words},
        operands::{first_word, is_among, numbered_lines},
    },
    model::hash,
};
use foldhash::HashSet;

/// The endings of the symbols in which LLVM passes a function's resources to its descriptor.
const RESOURCES: &str = "num_vgpr num_agpr num_sgpr numbered_sgpr num_named_barrier private_seg_size uses_vcc uses_flat_scratch \
    has_dyn_sized_stack has_recursion has_indirect_call max_num_vgpr max_num_agpr max_num_sgpr";

#[derive(Default)]
pub struct Macros<'t> {
    symbols: HashSet<&'t str>,
    macros: HashSet<&'t str>,
    /// Of every line that defines one or decides whether it is defined, in order.
    pub digest: u64,
}

impl<'t> Macros<'t> {
    pub fn new(text: &'t str) -> Self {
        let (mut all, mut is_in_macro, mut is_in_descriptor) = (Self::default(), false, false);
        for (_, line) in numbered_lines(text, 1) {
            if !is_in_macro && !line.trim_ascii_start().starts_with('.') && !line.as_bytes().contains(&b'=') {
                continue;
            }
            let code = split_comment(line).0;
            let (word, rest) = first_word(code);
            is_in_descriptor = word == ".amd_kernel_code_t" || is_in_descriptor && word != ".end_amd_kernel_code_t";
            let is_resource = |symbol: &str| symbol.rsplit_once('.').is_some_and(|(_, ending)| is_among(ending, RESOURCES));
            let symbol = assignment(code).map(|(symbol, _)| symbol).filter(|symbol| !is_in_descriptor && !is_resource(symbol));
            all.symbols.extend(symbol);
            if word.eq_ignore_ascii_case(".macro") {
                all.macros.extend(words(rest).next());
                is_in_macro = true;
            }
            if is_in_macro || symbol.is_some() || is_structure(code) {
                all.digest = hash::mix(all.digest, hash::text(code));
            }
            is_in_macro &= !word.eq_ignore_ascii_case(".endm");
        }
        all
    }

    pub fn is_call(&self, code: &str) -> bool {
        !self.macros.is_empty() && self.macros.contains(first_word(code).0)
    }

    pub fn are_in(&self, code: &str) -> bool {
        self.is_call(code) || !self.symbols.is_empty() && words(code).any(|word| self.symbols.contains(word))
    }
}
