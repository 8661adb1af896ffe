//! Raw code to a `Kernel`, by way of a dictionary of the distinct words that a disassembler has been asked about.

use super::{
    data, generation,
    lines::{self, Piece},
    links,
    module::Module,
    words::{self, Word},
};
use crate::{
    error::Fault,
    isa::{Builder, Line},
    model::{Header, Kernel, Shown, SourceLine},
};
use foldhash::HashMap;
use std::collections::hash_map::Entry;

/// Where a word's text is, and the offset at which it was disassembled.
#[derive(Clone, Copy)]
struct Definition {
    end: u32,
    offset: u32,
}

/// The answer for a run of words.
pub struct Page {
    text: String,
    definitions: Vec<Definition>,
}

impl Page {
    /// Reads what `nvdisasm -b` printed for `count` words.
    pub fn parse(listing: &str, count: usize) -> Option<Self> {
        let mut page = Self { text: String::new(), definitions: Vec::with_capacity(count) };
        for line in listing.lines() {
            if let Piece::Instruction(parts) = lines::piece(line).ok()? {
                page.text += &links::from_text(parts.text, Shown::empty());
                page.definitions.push(Definition { end: page.text.len() as u32, offset: parts.offset? });
            }
        }
        page.text.shrink_to_fit();
        (page.definitions.len() >= count).then_some(page)
    }
}

#[derive(Default)]
pub struct Dictionary {
    numbers: HashMap<Word, u32>,
    /// The first occurrence of each, whose control code is sure to be valid.
    pub words: Vec<Word>,
    /// Each has `page_size` words but the last.
    pub pages: Vec<Page>,
    pub page_size: usize,
}

impl Dictionary {
    pub fn note(&mut self, code: &[u8], generation: u32) {
        for (_, word) in words::split(code, generation) {
            if let Entry::Vacant(entry) = self.numbers.entry(word.key()) {
                entry.insert(self.words.len() as u32);
                self.words.push(word);
            }
        }
    }

    fn look_up(&self, word: Word) -> Option<(&str, u32)> {
        let number = *self.numbers.get(&word.key())? as usize;
        let (page, at) = (self.pages.get(number / self.page_size)?, number % self.page_size);
        let start = at.checked_sub(1).map_or(0, |before| page.definitions[before].end);
        Some((&page.text[start as usize..page.definitions[at].end as usize], page.definitions[at].offset))
    }

    /// `sources` is the line table: from each offset on, a source line.
    pub fn read(
        &self,
        code: &[u8],
        header: &Header,
        module: &Module,
        sources: &[(u32, SourceLine)],
        wanted: Shown,
    ) -> Result<Kernel, Fault> {
        let mut builder = Builder::new(header, wanted);
        builder.reserve(code.len() / 16);
        let section = module.section(&format!(".text.{}", header.symbol)).filter(|_| builder.shows(Shown::RELOCATIONS));
        let section = section.filter(|section| !section.relocations.is_empty());
        let tables = if builder.shows(Shown::JUMP_TABLES) { module.jump_tables(&header.symbol) } else { Vec::new() };
        let mut sources = sources.iter().peekable();
        for (offset, word) in words::split(code, generation(&header.arch)) {
            while let Some((_, source)) = sources.next_if(|(from, _)| *from <= offset) {
                builder.source(&source.file, source.line);
            }
            let (text, asked_at) = self.look_up(word).ok_or_else(|| Fault::new(0, "the code was not disassembled"))?;
            let mut text = words::rebase(text, asked_at, offset);
            if let Some(noted) = section.and_then(|section| module.annotate(section, &header.symbol, offset, &text)) {
                text = noted.into();
            }
            if let Some((_, targets)) = tables.iter().find(|(at, _)| *at == offset).filter(|_| text.contains("BRX")) {
                text = links::jump_table(&text, targets.iter().map(|target| format!("{target:#x}"))).into();
            }
            words::push(&mut builder, Line { offset: Some(offset), ..Line::new(0, &text) }, Some(word))?;
        }
        data::annotate(&mut builder, module)?;
        builder.finish(0)
    }
}
