//! What a cubin holds besides code: symbols, constant data, relocations and launch attributes.

use super::{generation, links, notes, occupancy, words};
use crate::model::{Header, Resources, Shown, hash};
use foldhash::HashMap;
use std::collections::{BTreeMap, BTreeSet};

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
    is_relocatable: bool,
    section_named: HashMap<String, usize>,
    symbol_named: HashMap<String, usize>,
    /// A digest of each data symbol's size and first contents.
    contents: Vec<u64>,
    /// By attribute and symbol, from `.nv.info`.
    figures: HashMap<(u8, u32), u32>,
    /// The `__constant__` variables, in order of address.
    pub constants: Vec<usize>,
    data_digest: u64,
    /// The functions with a section of their own whose address is taken.
    addressed: BTreeSet<usize>,
}

/// The ids of `.nv.info` records.
mod attribute {
    pub const MAX_THREADS: u8 = 0x05;
    pub const REQUIRED_THREADS: u8 = 0x10;
    pub const FRAME: u8 = 0x11;
    pub const STACK: u8 = 0x12;
    pub const PARAMETER: u8 = 0x17;
    pub const MAX_REGISTERS: u8 = 0x1b;
    pub const REGISTERS: u8 = 0x2f;
    pub const JUMP_TABLES: u8 = 0x34;
    pub const CLUSTER: u8 = 0x3d;
    pub const EXPLICIT_CLUSTER: u8 = 0x3e;
    pub const MAX_CLUSTER: u8 = 0x3f;
}

/// Each record's id and its data as 32-bit words.
fn records(mut data: &[u8]) -> impl Iterator<Item = (u8, Vec<u32>)> {
    std::iter::from_fn(move || {
        let (&[format, id, low, high], rest) = data.split_first_chunk()?;
        let length = if format == 4 { u16::from_le_bytes([low, high]).into() } else { 0 };
        let (body, rest) = rest.split_at_checked(length)?;
        data = rest;
        let own = (format == 3).then_some(u16::from_le_bytes([low, high]).into());
        Some((id, body.as_chunks().0.iter().copied().map(u32::from_le_bytes).chain(own).collect()))
    })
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
        let bank = module.section_named.get(".nv.constant3").copied();
        let in_bank = |symbol: &Symbol| bank.is_some() && symbol.section == bank && symbol.size > 0;
        module.constants = (0..module.symbols.len()).filter(|&at| in_bank(&module.symbols[at])).collect();
        module.constants.sort_by_key(|&at| module.symbols[at].value);
        let constants = module.constants.iter().map(|&at| format!("{} {}", module.symbols[at].value, module.describe(at, 0)));
        let banks =
            [".nv.constant3", ".nv.constant4"].map(|name| module.section(name).map_or(0, |bank| module.section_digest(bank)));
        module.data_digest = hash::all(constants.map(hash::text).chain(banks));
        module.addressed = module.sections.iter().flat_map(|section| module.addresses_in(section)).collect();
        module
    }

    fn addresses_in(&self, section: &Section) -> impl Iterator<Item = usize> {
        let owner = section.name.strip_prefix(".text.");
        let is_address = move |it: &&Relocation| match owner {
            Some(owner) => links::Part::of_relocation(it.kind) != links::Part::Whole && self.symbols[it.symbol].name != owner,
            None => Section::is_needed(&section.name),
        };
        let has_code = |&at: &usize| self.section(&format!(".text.{}", self.symbols[at].name)).is_some();
        section
            .relocations
            .iter()
            .filter(is_address)
            .map(|it| it.symbol)
            .filter(|&at| self.symbols[at].is_function)
            .filter(has_code)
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
        // Data can point at data: all that can be reached counts, each symbol once.
        let (mut reached, mut digest, mut next) = (vec![index], 0, 0);
        let mut seen = foldhash::HashSet::from_iter([index]);
        while let Some(&at) = reached.get(next) {
            digest = hash::mix(digest, if self.symbols[at].is_function { 0 } else { self.contents[at] });
            for pointer in self.pointers(&self.symbols[at]) {
                let name = hash::text(self.name(&self.symbols[pointer.symbol]));
                digest = hash::all([digest, pointer.offset - self.symbols[at].value, pointer.addend as u64, name]);
                reached.extend(seen.insert(pointer.symbol).then_some(pointer.symbol));
            }
            next += 1;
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

    fn info(&self, function: &str) -> impl Iterator<Item = (u8, Vec<u32>)> {
        records(self.section(&format!(".nv.info.{function}")).map_or(&[], |info| &info.data))
    }

    /// The offset of each indirect branch, and where it can go.
    pub fn jump_tables(&self, function: &str) -> Vec<(u32, Vec<u32>)> {
        let mut tables = Vec::new();
        for (_, words) in self.info(function).filter(|(id, _)| *id == attribute::JUMP_TABLES) {
            let mut rest = &words[..];
            while let [offset, _, count, after @ ..] = rest
                && let Some((targets, after)) = after.split_at_checked(*count as usize)
            {
                tables.push((*offset, targets.to_vec()));
                rest = after;
            }
        }
        tables
    }

    pub fn header(&self, function: &str) -> Header {
        let symbol = self.symbol(function);
        let is_function = symbol.is_some_and(|symbol| !self.symbols[symbol].is_entry);
        let figure = |id| self.figures.get(&(id, symbol? as u32)).copied();
        let code = self.section(&format!(".text.{function}"));
        let shared = self.section(&format!(".nv.shared.{function}")).map_or(0, |shared| shared.size as u32);
        let mut resources = Resources {
            registers: figure(attribute::REGISTERS).or(code.and_then(|code| code.registers)).filter(|&count| count > 0),
            stack_bytes: figure(attribute::STACK).or(figure(attribute::FRAME)).filter(|&bytes| bytes != u32::MAX),
            shared_bytes: Some(if self.is_relocatable {
                shared
            } else {
                occupancy::without_reserve(generation(&self.arch), shared)
            }),
            ..Resources::default()
        };
        // ptxas cannot know these before device linking. Hand-assembled cubins state theirs, and have no such record.
        if self.is_relocatable && figure(attribute::REGISTERS).is_some() || is_function {
            (resources.registers, resources.stack_bytes) = (None, None);
        }
        let mut attributes = BTreeMap::new();
        let mut parameters = Vec::new();
        for (id, words) in self.info(function) {
            let name = match id {
                attribute::MAX_THREADS => "max-threads",
                attribute::REQUIRED_THREADS => "required-threads",
                // The least number of blocks in the launch bounds leaves no other trace.
                attribute::MAX_REGISTERS if words != [255] => "max-registers",
                attribute::CLUSTER => "cluster",
                attribute::EXPLICIT_CLUSTER => "explicit-cluster",
                attribute::MAX_CLUSTER => "max-cluster-size",
                _ => {
                    parameters.extend(
                        words.get(1..3).filter(|_| id == attribute::PARAMETER).map(|words| (words[0] >> 16, words[1] >> 18)),
                    );
                    continue;
                }
            };
            if name.ends_with("threads") {
                resources.block_size = words.iter().try_fold(1u32, |product, &side| product.checked_mul(side));
            }
            let sides: Vec<String> = words.iter().map(u32::to_string).collect();
            attributes.insert(name.to_owned(), if sides.is_empty() { "yes".into() } else { sides.join("x") });
        }
        let bytes = parameters.into_iter().map(|(offset, size)| offset + size).max();
        attributes.extend(bytes.map(|bytes| ("parameter-bytes".to_owned(), bytes.to_string())));
        Header {
            symbol: function.into(),
            arch: self.arch.clone(),
            is_function,
            resources,
            attributes,
            callees: code.map_or(Vec::new(), |code| self.callees(function, code)),
            shown: Shown::all(),
            ..Header::default()
        }
    }

    /// The functions that `code` names and, if it calls through a register, all whose address is taken.
    fn callees(&self, function: &str, code: &Section) -> Vec<String> {
        let is_indirect = !self.addressed.is_empty() && words::has_indirect_call(&code.data, generation(&self.arch));
        let named = code.relocations.iter().map(|relocation| relocation.symbol);
        let reached = named.chain(self.addressed.iter().copied().filter(|_| is_indirect)).map(|at| &self.symbols[at]);
        let names = reached.filter(|it| it.is_function && it.name != function).map(|it| links::steady_name(&it.name));
        names.collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// A digest of all that a function's code can refer to.
    pub fn surroundings(&self, function: &str) -> u64 {
        let own = [".text", ".nv.constant2"]
            .map(|kind| self.section(&format!("{kind}.{function}")).map_or(0, |it| self.section_digest(it)));
        let tables = self.jump_tables(function).into_iter().flat_map(|(offset, targets)| targets.into_iter().chain([offset]));
        hash::all(tables.map(u64::from).chain(own).chain([self.data_digest]))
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
