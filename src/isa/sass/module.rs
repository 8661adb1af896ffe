//! What a cubin holds besides code: symbols, constant data and relocations.

use super::{info::records, linking, links, notes};
use crate::model::{hash, reachable};
use foldhash::HashMap;

#[derive(Clone, Debug, Default)]
pub struct Relocation {
    pub offset: u64,
    pub kind: u32,
    pub symbol: usize,
    pub addend: i64,
}

#[derive(Clone, Debug, Default)]
pub struct Section {
    pub name: String,
    /// Empty where `Section::is_needed` is false, and where it is all zero.
    pub data: Vec<u8>,
    pub size: u64,
    /// In order of offset.
    pub relocations: Vec<Relocation>,
    /// The register count that a code section carries up to sm_89.
    pub registers: Option<u32>,
}

impl Section {
    pub fn is_needed(name: &str) -> bool {
        [".nv.info", ".nv.global", ".nv.constant"].iter().any(|prefix| name.starts_with(prefix))
            && !name.starts_with(".nv.constant0")
    }

    pub fn bytes(&self, offset: u64, length: u64) -> &[u8] {
        let clamp = |at: u64| at.min(self.data.len() as u64) as usize;
        &self.data[clamp(offset)..clamp(offset.saturating_add(length))]
    }
}

#[derive(Clone, Debug, Default)]
pub struct Symbol {
    pub name: String,
    pub section: Option<usize>,
    pub value: u64,
    pub size: u64,
    pub is_function: bool,
    pub is_entry: bool,
}

#[derive(Debug, Default)]
pub struct Module {
    pub arch: String,
    pub sections: Vec<Section>,
    pub symbols: Vec<Symbol>,
    /// Device linking is still to come.
    pub is_relocatable: bool,
    section_named: HashMap<String, usize>,
    symbol_named: HashMap<String, usize>,
    /// A digest of each data symbol's size and first contents.
    contents: Vec<u64>,
    /// By attribute and symbol, from `.nv.info`.
    pub(super) figures: HashMap<(u8, u32), u32>,
    /// The `__constant__` variables, in order of address.
    pub constants: Vec<usize>,
    data_digest: u64,
    pub(super) literal_banks: Vec<usize>,
    pub(super) callers: HashMap<usize, Vec<usize>>,
}

impl Module {
    pub fn new(arch: String, is_relocatable: bool, sections: Vec<Section>, symbols: Vec<Symbol>) -> Self {
        let mut module = Self { arch, is_relocatable, sections, symbols, ..Self::default() };
        module.sections.iter_mut().for_each(|section| section.relocations.sort_by_key(|relocation| relocation.offset));
        module.section_named = module.sections.iter().enumerate().map(|(at, section)| (section.name.clone(), at)).collect();
        module.symbol_named = module.symbols.iter().enumerate().map(|(at, symbol)| (symbol.name.clone(), at)).collect();
        module.contents = module.symbols.iter().map(|symbol| module.content(symbol)).collect();
        let figures = records(module.section(".nv.info").map_or(&[], |info| &info.data));
        module.figures = figures.filter_map(|(id, words)| Some(((id, *words.first()?), *words.get(1)?))).collect();
        module.literal_banks =
            (0..module.sections.len()).filter(|&at| module.sections[at].name.starts_with(".nv.constant2")).collect();
        module.callers = linking::callers(&module);
        let bank = module.section_named.get(".nv.constant3").copied();
        let in_bank = |symbol: &Symbol| bank.is_some() && symbol.section == bank && symbol.size > 0;
        module.constants = (0..module.symbols.len()).filter(|&at| in_bank(&module.symbols[at])).collect();
        module.constants.sort_by_key(|&at| module.symbols[at].value);
        let constants = module.constants.iter().map(|&at| format!("{} {}", module.symbols[at].value, module.describe(at, 0)));
        let banks =
            [".nv.constant3", ".nv.constant4"].map(|name| module.section(name).map_or(0, |bank| module.section_digest(bank)));
        module.data_digest = hash::all(constants.map(hash::text).chain(banks));
        module
    }

    pub fn section(&self, name: &str) -> Option<&Section> {
        self.section_named.get(name).map(|&at| &self.sections[at])
    }

    pub fn symbol(&self, name: &str) -> Option<usize> {
        self.symbol_named.get(name).copied()
    }

    /// The relocations inside a data symbol.
    fn pointers(&self, symbol: &Symbol) -> &[Relocation] {
        let all = symbol.section.filter(|_| !symbol.is_function).map_or(&[][..], |section| &self.sections[section].relocations);
        let from = |offset: u64| all.partition_point(|relocation| relocation.offset < offset);
        &all[from(symbol.value)..from(symbol.value.saturating_add(symbol.size))]
    }

    /// Data can point at data: these symbols and all that can be reached from them.
    pub(super) fn reached(&self, roots: impl IntoIterator<Item = usize>) -> Vec<usize> {
        reachable(roots, |at| self.pointers(&self.symbols[at]).iter().map(|pointer| pointer.symbol))
    }

    fn bytes(&self, symbol: &Symbol) -> &[u8] {
        symbol.section.map_or(&[], |section| self.sections[section].bytes(symbol.value, symbol.size))
    }

    fn content(&self, symbol: &Symbol) -> u64 {
        let bytes = self.bytes(symbol);
        let end = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        hash::mix(hash::text(&bytes[..end]), symbol.size)
    }

    /// What a symbol stands for, in words that do not depend on where it was put.
    pub fn describe(&self, index: usize, addend: i64) -> String {
        let symbol = &self.symbols[index];
        let offset = if addend == 0 { String::new() } else { format!("+{addend:#x}") };
        let name = self.name(symbol);
        let has_contents = symbol.section.is_some_and(|section| Section::is_needed(&self.sections[section].name));
        if symbol.is_function || !has_contents || name.starts_with('"') && symbol.size < 200 {
            return format!("{name}{offset}");
        }
        let mut digest = 0;
        for at in self.reached([index]) {
            digest = hash::mix(digest, if self.symbols[at].is_function { 0 } else { self.contents[at] });
            for pointer in self.pointers(&self.symbols[at]) {
                let name = hash::text(self.name(&self.symbols[pointer.symbol]));
                digest = hash::all([digest, pointer.offset - self.symbols[at].value, pointer.addend as u64, name]);
            }
        }
        format!("{name}{offset} #{:012x}", digest >> 16)
    }

    fn name(&self, symbol: &Symbol) -> String {
        if symbol.name.starts_with("$str") || symbol.name.starts_with("__unnamed_") {
            let bytes = self.bytes(symbol);
            let bytes = bytes.strip_suffix(&[0]).unwrap_or(bytes);
            return format!("\"{}\"", notes::escape(&bytes[bytes.len().saturating_sub(200)..]));
        }
        notes::escape(links::steady_name(&symbol.name).as_bytes()) + if symbol.is_function { "()" } else { "" }
    }

    pub fn section_digest(&self, section: &Section) -> u64 {
        let relocation =
            |it: &Relocation| hash::all([it.offset, it.kind.into(), hash::text(self.describe(it.symbol, it.addend))]);
        section.relocations.iter().map(relocation).fold(hash::text(&section.data), hash::mix)
    }

    /// A digest of all that a function's code can refer to.
    pub fn surroundings(&self, function: &str) -> u64 {
        let own = [".text", ".nv.constant2"]
            .map(|kind| self.section(&format!("{kind}.{function}")).map_or(0, |it| self.section_digest(it)));
        let tables = self.jump_tables(function).into_iter().flat_map(|(offset, targets)| targets.into_iter().chain([offset]));
        let borrowed = self.borrowed_literals(function).into_iter().map(|bank| self.section_digest(bank));
        hash::all(tables.map(u64::from).chain(own).chain([self.data_digest]).chain(borrowed))
    }

    /// The text of the instruction at `offset`, with the notes that nvdisasm's own text would have led to.
    pub fn annotate(&self, code: &Section, function: &str, offset: u32, text: &str) -> Option<String> {
        let first = code.relocations.partition_point(|relocation| relocation.offset < offset.into());
        let here = code.relocations[first..].iter().take_while(|relocation| relocation.offset == u64::from(offset));
        // Relocations without a symbol only let the driver patch out a `YIELD`.
        let relocation = here.into_iter().find(|relocation| !self.symbols[relocation.symbol].name.is_empty())?;
        let (symbol, part) = (&self.symbols[relocation.symbol].name, links::Part::of_relocation(relocation.kind));
        Some(if symbol == function && relocation.addend != 0 {
            links::code_address(text, part, &format!("{:#x}", relocation.addend))
        } else {
            links::link(text, part, symbol, relocation.addend)
        })
    }
}
