//! The second pass over a dump: one function that the index found, to a `Kernel`.

use super::{
    MAXWELL, VOLTA, data, generation,
    lines::{self, Place, Style},
    module::Module,
    profile,
};
use crate::{
    error::Fault,
    isa::{Builder, Syntax},
    model::{Header, Kernel, Shown},
};
use std::{ops::Range, sync::Arc};

pub struct Found {
    pub header: Header,
    /// The archive member that it came from, where the dump says.
    pub member: Option<Arc<str>>,
    pub bytes: Range<u64>,
    pub(super) line: usize,
    pub(super) style: Style,
    pub(super) is_profile: bool,
    /// The first two addresses, as far as they have been seen.
    pub(super) offsets: Vec<Option<u32>>,
    pub(super) module: Option<Arc<Module>>,
}

impl Found {
    /// Where the next part of the function's `bytes` may end, or `None` if more of them are needed first.
    pub fn cut(&self, text: &[u8]) -> Option<usize> {
        let is_needed_whole = self.is_profile || generation(&self.header.arch) == 0;
        if is_needed_whole { None } else { lines::last_cut(text) }
    }

    pub fn reader(&self, wanted: Shown) -> Reader<'_> {
        let mut builder = Builder::new(&self.header, wanted);
        builder.reserve((self.bytes.end - self.bytes.start) as usize / 200);
        Reader { found: self, builder, place: Place { line: self.line, control_word: None } }
    }

    /// Enough to tell the layout of the encodings, for a listing that names no architecture.
    fn guess_generation(&self, text: &str) -> u32 {
        match self.offsets[..] {
            [Some(0), Some(8)] => 20,
            [Some(8), ..] => super::Sass.guess_generation(text).min(MAXWELL),
            [Some(0), Some(16)] => super::Sass.guess_generation(text).max(VOLTA),
            _ => super::Sass.guess_generation(text),
        }
    }
}

/// Takes a function's text a part at a time, so that only the instructions of a large one are held.
pub struct Reader<'f> {
    found: &'f Found,
    builder: Builder,
    place: Place,
}

impl Reader<'_> {
    pub fn feed(&mut self, text: &str) -> Result<(), Fault> {
        let Self { found, builder, place } = self;
        if found.is_profile {
            return profile::feed(builder, text, found.line);
        }
        if builder.dialect.generation == 0 {
            builder.dialect.generation = found.guess_generation(text);
        }
        lines::feed(builder, text, place, found.style)
    }

    pub fn finish(mut self) -> Result<Kernel, Fault> {
        lines::excuse_missing_labels(&mut self.builder)?;
        if let Some(module) = &self.found.module {
            data::annotate(&mut self.builder, module)?;
        }
        self.builder.finish(self.found.line)
    }
}
