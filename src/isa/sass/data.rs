//! Says what each constant-bank slot and link stands for, so that data may move but not change.
//!
//! Bank 2 holds a function's own literals and jump tables, bank 3 the `__constant__` variables, and
//! bank 4 the addresses of globals, strings and functions.

use super::{
    links,
    module::{Module, Section},
    notes,
    trace::{self, Tracer},
};
use crate::{
    error::Fault,
    isa::Builder,
    model::{Flow, Header, Kernel, Leaf, Shown, Source, hash},
};
use std::collections::{BTreeMap, BTreeSet};

/// Where bank 0 holds the generic address of bank 3, on one architecture or another.
const CONSTANT_WINDOWS: [i64; 3] = [0x50, 0xd0, 0x120];

struct Resolver<'a> {
    module: &'a Module,
    kernel: &'a Kernel,
    tracer: Tracer,
    literals: Option<&'a Section>,
    notes: BTreeMap<usize, (&'static str, String)>,
    attributes: BTreeMap<String, String>,
    reads_any_constant: bool,
}

pub fn annotate(builder: &mut Builder, module: &Module) -> Result<(), Fault> {
    builder.resolve()?;
    let kernel = &builder.kernel;
    let shows_data = builder.shows(Shown::CONSTANT_DATA);
    let literals = module.section(&format!(".nv.constant2.{}", kernel.header.symbol));
    let (notes, attributes) = Default::default();
    let mut resolver =
        Resolver { module, kernel, tracer: Tracer::new(kernel), literals, notes, attributes, reads_any_constant: false };
    let mut relinked = Vec::new();
    for (index, instruction) in kernel.instructions.iter().enumerate() {
        let text = kernel.raw(instruction);
        if let Some(link) = text.ends_with("*)").then(|| notes::find(text, "link")).flatten() {
            relinked.push((index, relink(module, text, link, shows_data)));
        } else if let Some(slot) = trace::constant(text).filter(|_| shows_data) {
            resolver.slot(index, slot);
        } else if instruction.form.flow == Flow::Call {
            resolver.call(index);
        }
    }
    if resolver.reads_any_constant {
        for &symbol in &module.constants {
            let key = format!("{}at {:#x}", Header::NEARBY_DATA, module.symbols[symbol].value);
            resolver.attributes.insert(key, module.describe(symbol, 0));
        }
    }
    let noted = resolver
        .notes
        .iter()
        .map(|(&index, (name, rest))| (index, notes::with(kernel.raw(&kernel.instructions[index]), name, rest)));
    relinked.extend(noted);
    builder.kernel.header.attributes.extend(resolver.attributes);
    relinked.into_iter().try_for_each(|(index, text)| builder.rewrite(index, &text))
}

/// Gives a link its steady name, and the contents that it leads to.
fn relink(module: &Module, text: &str, link: &str, shows_data: bool) -> String {
    let name = link.rsplit(' ').next().unwrap_or_default();
    let (part, symbol) = (&link[..link.len() - name.len()], module.symbol(name));
    let code = notes::retain(text, |name, rest| (name != "link").then_some(rest));
    let is_call = code.contains("CAL");
    let brackets = if is_call || symbol.is_some_and(|symbol| module.symbols[symbol].is_function) { "()" } else { "" };
    let text = notes::with(&code, "link", &format!("{part}{}{brackets}", links::steady_name(name)));
    match symbol.filter(|_| shows_data && brackets.is_empty()) {
        Some(symbol) => notes::with(&text, "data", &format!("{part}&{}", module.describe(symbol, 0))),
        None => text,
    }
}

impl Resolver<'_> {
    fn slot(&mut self, index: usize, (bank, offset, is_indexed): (i64, i64, bool)) {
        let meaning = match bank {
            0 => return self.reads_any_constant |= CONSTANT_WINDOWS.contains(&offset),
            2 => self.literal(index, offset as u64, is_indexed),
            3 => self.constant(index, offset, is_indexed),
            4 => self.address(index, offset, is_indexed),
            _ => None,
        };
        self.notes.extend(meaning.map(|meaning| (index, ("data", meaning))));
    }

    /// Bytes that an instruction reads from its slot.
    fn width(&self, index: usize) -> u64 {
        let inputs = self.kernel.instructions[index].form.inputs.iter();
        4 * inputs.filter(|input| matches!(input.source, Source::Leaf(leaf) if leaf.is_slot())).count().max(1) as u64
    }

    fn whole(&mut self, bank: u8, section: &Section) -> Option<String> {
        self.attributes.insert(format!("{}bank {bank}", Header::DATA), format!("#{:016x}", self.module.section_digest(section)));
        None
    }

    fn literal(&mut self, index: usize, offset: u64, is_indexed: bool) -> Option<String> {
        let Some(bank) = self.literals else { return self.borrowed_literal(index, offset, is_indexed) };
        if !is_indexed && bank.relocations.is_empty() {
            return Some(
                bank.bytes(offset, self.width(index)).iter().rev().fold("0x".into(), |text, byte| format!("{text}{byte:02x}")),
            );
        }
        let jump = self.kernel.instructions[index..].iter().find(|instruction| instruction.form.opcode().starts_with("BRX"));
        let targets = jump.map_or(&[][..], |jump| self.kernel.targets(jump));
        let table = bank.bytes(offset, 4 * targets.len() as u64).as_chunks().0.iter().map(|&word| u32::from_le_bytes(word));
        // On Maxwell an entry can be the address of the control word before its target.
        let lands =
            |(entry, target): (u32, &crate::model::Target)| self.kernel.at(target.index as usize).offset.wrapping_sub(entry) <= 8;
        if is_indexed && !targets.is_empty() && table.len() == targets.len() && table.zip(targets).all(lands) {
            return Some("jump table".into());
        }
        self.whole(2, bank)
    }

    fn borrowed_literal(&mut self, index: usize, offset: u64, is_indexed: bool) -> Option<String> {
        let (module, width) = (self.module, self.width(index));
        let digest =
            |bank: &Section| if is_indexed { module.section_digest(bank) } else { hash::text(bank.bytes(offset, width)) };
        let digests: BTreeSet<u64> = module.borrowed_literals(&self.kernel.header.symbol).into_iter().map(digest).collect();
        let key = format!("{}c[0x2][{offset:#x}]", Header::NEARBY_DATA);
        self.attributes.extend((!digests.is_empty()).then(|| (key, format!("#{:016x}", hash::all(digests)))));
        None
    }

    /// The instruction that puts a literal into the index register of `user`, for no other use.
    fn literal_index(&self, user: usize, register: u32) -> Option<(usize, u32)> {
        let origin = self.tracer.origin(self.kernel, user, register)?;
        let number = Tracer::number(self.kernel, origin)
            .or_else(|| self.pooled(origin).filter(|_| self.kernel.instructions[origin].form.is_copy))?;
        Some((origin, number)).filter(|_| self.tracer.only_feeds(self.kernel, origin, user))
    }

    /// The word that an instruction takes from the function's own literals.
    fn pooled(&self, index: usize) -> Option<u32> {
        let (2, offset, false) = trace::constant(self.kernel.raw(&self.kernel.instructions[index]))? else { return None };
        Some(u32::from_le_bytes(self.literals?.bytes(offset as u64, self.width(index)).try_into().ok()?))
    }

    fn address(&mut self, index: usize, mut offset: i64, is_indexed: bool) -> Option<String> {
        let bank = self.module.section(".nv.constant4")?;
        let mut feeder = None;
        if is_indexed {
            let register = self.kernel.operands(&self.kernel.instructions[index]).last()?;
            let Some((origin, number)) = self.literal_index(index, register) else { return self.whole(4, bank) };
            (feeder, offset) = (Some(origin), offset + i64::from(number));
        }
        let slots = (offset as u64 & !7..(offset as u64).saturating_add(self.width(index))).step_by(8).map(|slot| {
            let found = &bank.relocations[bank.relocations.binary_search_by_key(&slot, |relocation| relocation.offset).ok()?];
            Some(format!("&{}", self.module.describe(found.symbol, found.addend)))
        });
        let Some(slots) = slots.collect::<Option<Vec<_>>>() else { return self.whole(4, bank) };
        let meaning = format!("{}{}", if offset & 7 == 0 { "" } else { "hi " }, slots.join(" "));
        self.notes.extend(feeder.map(|feeder| (feeder, ("data", format!("slot of {meaning}")))));
        Some(meaning)
    }

    /// Where an indexed access starts, if the code shows it, and the instruction that holds that number.
    fn base(&self, index: usize) -> Option<(i64, Option<usize>)> {
        let register = self.kernel.operands(&self.kernel.instructions[index]).last()?;
        let scaling = self.tracer.origin(self.kernel, index, register)?;
        let instruction = &self.kernel.instructions[scaling];
        let is_scaling = ["SHF.L.U32", "SHL", "IMAD.SHL.U32", "IMAD", "LEA", "ULEA", "USHF.L.U32", "UIMAD", "ISCADD"]
            .contains(&&*instruction.form.mnemonic);
        match instruction.form.inputs.get(2).filter(|_| is_scaling)?.source {
            Source::Leaf(leaf) if leaf == Leaf::bits(0) => Some((0, None)),
            _ if !self.tracer.only_feeds(self.kernel, scaling, index) => None,
            Source::Leaf(leaf) => Some((self.pooled(scaling).filter(|_| leaf.is_slot())?.into(), Some(scaling))),
            Source::Register(place) => {
                let (origin, number) = self.literal_index(scaling, self.kernel.register(instruction, place))?;
                Some((number.into(), Some(origin)))
            }
        }
    }

    /// Whether an access's register was only scaled, masked or loaded as a byte, with nothing added to it.
    fn is_pure_index(&self, index: usize) -> bool {
        let register = self.kernel.operands(&self.kernel.instructions[index]).last();
        let origin = register.and_then(|register| self.tracer.origin(self.kernel, index, register));
        let is_masked = |origin: usize| {
            let text = self.kernel.raw(&self.kernel.instructions[origin]);
            text.contains("LOP3.LUT") && text.contains(", 0xc0,") || text.contains("LOP.AND") || text.contains("LOP32I.AND")
        };
        let is_byte = |origin: usize| self.kernel.instructions[origin].form.access.as_ref().is_some_and(|load| load.bytes == 1);
        let is_shift = |origin: usize| self.kernel.instructions[origin].form.opcode() == "SHL";
        self.base(index) == Some((0, None))
            || origin.is_some_and(|origin| is_masked(origin) || is_shift(origin) || is_byte(origin))
    }

    fn constant(&mut self, index: usize, offset: i64, is_indexed: bool) -> Option<String> {
        let (module, symbols) = (self.module, &self.module.symbols);
        let base = if is_indexed && offset == 0 { self.base(index) } else { Some((offset, None)) };
        // In `c[0x3][R0+0x4]` the number is a variable's address only if the register does not hold one too.
        self.reads_any_constant |= is_indexed && offset != 0 && !self.is_pure_index(index);
        let found = base.and_then(|(offset, feeder)| {
            let at = module.constants.partition_point(|&symbol| symbols[symbol].value <= offset as u64).checked_sub(1)?;
            let symbol = &symbols[module.constants[at]];
            let inside = offset as u64 - symbol.value;
            let fits = if is_indexed {
                inside == 0
            } else {
                inside.saturating_add(self.width(index)) <= symbol.size.next_multiple_of(4)
            };
            fits.then_some((at, inside, feeder))
        });
        let Some((at, inside, feeder)) = found else {
            self.reads_any_constant = true;
            return None;
        };
        // `a[n - i]` and `b[i - 1]` start outside their own variable, and a word can span two short ones.
        if is_indexed || !symbols[module.constants[at]].size.is_multiple_of(4) {
            for &symbol in module.constants.iter().skip(at.saturating_sub(1)).take(3) {
                let key = format!("{}{}", Header::NEARBY_DATA, links::steady_name(&symbols[symbol].name));
                self.attributes.insert(key, module.describe(symbol, 0));
            }
        }
        self.notes.extend(feeder.map(|feeder| (feeder, ("base", String::new()))));
        Some(module.describe(module.constants[at], inside as i64))
    }

    /// A call through a register that was loaded with one function's address.
    fn call(&mut self, index: usize) {
        let instruction = &self.kernel.instructions[index];
        let origin = self.kernel.holes(instruction).last().and_then(|&register| self.tracer.origin(self.kernel, index, register));
        let name = origin.and_then(|origin| self.notes.get(&origin)?.1.strip_prefix('&')).filter(|name| name.ends_with("()"));
        if let Some(name) = name.filter(|_| instruction.targets.is_empty()) {
            self.notes.insert(index, ("calls", name.to_owned()));
        }
    }
}
