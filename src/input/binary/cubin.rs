//! A cubin is an ELF file with a code section for each function.

use crate::{
    isa::sass::module::{Module, Relocation, Section, Symbol},
    limits,
    model::SourceLine,
};
use foldhash::HashMap;
use object::{
    LittleEndian as LE,
    elf::FileHeader64,
    read::elf::{FileHeader, SectionHeader, Sym},
};
use std::sync::Arc;

const MACHINE: [u8; 2] = 190u16.to_le_bytes();
/// In a symbol's `st_other`.
const ENTRY: u8 = 0x10;

pub struct Function<'a> {
    pub name: String,
    pub code: &'a [u8],
    pub sources: Vec<(u32, SourceLine)>,
}

pub struct Cubin<'a> {
    pub module: Module,
    pub functions: Vec<Function<'a>>,
    pub toolchain: Option<String>,
}

pub fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x7fELF") && bytes.get(18..20) == Some(&MACHINE)
}

/// Where the architecture is depends on the version of the ELF ABI.
fn architecture(abi: u8, flags: u32, compatibility: &[u8]) -> String {
    let is_marked = compatibility.as_chunks().0.contains(&[2, 9, 1, 0]);
    let (number, is_specific) =
        if abi >= 8 { (flags >> 8 & 0xff, flags & 8 != 0 || is_marked) } else { (flags & 0xff, flags & 0x800 != 0) };
    format!("sm_{number}{}", if is_specific { "a" } else { "" })
}

/// `arch` is what the fatbin entry said, if there was one.
pub fn parse<'a>(bytes: &'a [u8], arch: Option<&str>) -> Result<Cubin<'a>, Box<dyn std::error::Error>> {
    let header = FileHeader64::<LE>::parse(bytes)?;
    let table = header.sections(LE, bytes)?;
    // Names and sections can overlap, and must not multiply a small file into a large allocation.
    let mut allowance = 8 * bytes.len();
    let mut spend = |size: usize| allowance.checked_sub(size).map(|left| allowance = left).ok_or("its sections overlap");
    let name = |bytes: &[u8]| {
        if bytes.len() > limits::SYMBOL { Err("a symbol is too long") } else { Ok(String::from_utf8_lossy(bytes).into_owned()) }
    };
    let (mut sections, mut contents) = (Vec::new(), Vec::new());
    for section in table.iter() {
        let name = name(table.section_name(LE, section)?)?;
        let is_read = Section::is_needed(&name)
            || [".text.", ".note.nv.tkinfo", ".nv.compat", ".debug_line"].iter().any(|it| name.starts_with(it));
        // Uninitialised globals have a size and no bytes, whatever their type says.
        let content = if is_read && name != ".nv.global" { section.data(LE, bytes)? } else { &[] };
        spend(name.len() + content.len())?;
        let data = if Section::is_needed(&name) { content.to_vec() } else { Vec::new() };
        let registers = name.starts_with(".text.").then(|| section.sh_info(LE) >> 24);
        sections.push(Section { name, data, size: section.sh_size(LE), relocations: Vec::new(), registers });
        contents.push(content);
    }
    let symbol_table = table.symbols(LE, bytes, object::elf::SHT_SYMTAB)?;
    let mut symbols = Vec::new();
    for (index, symbol) in symbol_table.enumerate() {
        let name = name(symbol_table.symbol_name(LE, symbol)?)?;
        spend(name.len())?;
        symbols.push(Symbol {
            name,
            section: symbol_table
                .symbol_section(LE, symbol, index)?
                .map(|section| section.0)
                .filter(|&section| section < sections.len()),
            value: symbol.st_value(LE),
            size: symbol.st_size(LE),
            is_function: symbol.st_type() == object::elf::STT_FUNC,
            is_entry: symbol.st_other().0 & ENTRY != 0,
        });
    }
    for section in table.iter() {
        let plain =
            section.rel(LE, bytes)?.into_iter().flat_map(|(all, _)| all).map(|it| (it.r_offset.get(LE), it.r_info.get(LE), 0));
        let with_addend = section
            .rela(LE, bytes)?
            .into_iter()
            .flat_map(|(all, _)| all)
            .map(|it| (it.r_offset.get(LE), it.r_info.get(LE), it.r_addend.get(LE)));
        for (offset, info, addend) in plain.chain(with_addend) {
            spend(16)?;
            let symbol =
                Some((info >> 32) as usize).filter(|&symbol| symbol < symbols.len()).ok_or("a relocation has no symbol")?;
            let target = sections.get_mut(section.sh_info(LE) as usize).ok_or("a relocation has no section")?;
            target.relocations.push(Relocation { offset, kind: info as u32, symbol, addend });
        }
    }
    let content = |name: &str| sections.iter().position(|section| section.name == name).map_or(&[][..], |at| contents[at]);
    let own_arch = architecture(header.e_ident.abi_version, header.e_flags(LE).0, content(".nv.compat"));
    let notes = String::from_utf8_lossy(content(".note.nv.tkinfo"));
    let toolchain = notes.split_once(", V").and_then(|(_, version)| Some(format!("nvcc {}", version.split('\0').next()?)));
    let line_table = sections.iter().find(|section| section.name == ".debug_line");
    let mut lines =
        line_table.and_then(|table| source_lines(content(".debug_line"), &table.relocations, &symbols)).unwrap_or_default();
    let function = |(at, section): (usize, &Section)| {
        Some(Function {
            name: section.name.strip_prefix(".text.")?.into(),
            code: contents[at],
            sources: lines.remove(&at).unwrap_or_default(),
        })
    };
    let functions = sections.iter().enumerate().filter_map(function).filter(|function| !function.code.is_empty()).collect();
    let module = Module::new(arch.map_or(own_arch, String::from), header.e_type(LE) == object::elf::ET_REL, sections, symbols);
    Ok(Cubin { module, functions, toolchain })
}

/// By code section. Every section starts at address 0, so relocations put its number in the high half.
fn source_lines(table: &[u8], relocations: &[Relocation], symbols: &[Symbol]) -> Option<HashMap<usize, Vec<(u32, SourceLine)>>> {
    let mut table = table.to_vec();
    for relocation in relocations {
        let (symbol, place) = (&symbols[relocation.symbol], table.get_mut(relocation.offset as usize..)?.first_chunk_mut::<8>()?);
        if let Some(section) = symbol.section.filter(|_| symbol.is_function) {
            *place = ((section as u64) << 32 | symbol.value.wrapping_add(relocation.addend as u64) & 0xffff_ffff).to_le_bytes();
        }
    }
    let (mut lines, mut offset): (HashMap<usize, Vec<_>>, _) = (HashMap::default(), 0);
    while offset < table.len() {
        let program =
            gimli::DebugLine::new(&table, gimli::LittleEndian).program(gimli::DebugLineOffset(offset), 8, None, None).ok()?;
        offset += 4 + program.header().unit_length();
        let (mut rows, mut files) = (program.rows(), HashMap::<u64, Arc<str>>::default());
        while let Some((header, row)) = rows.next_row().ok()? {
            let (Some(file), Some(line), false) = (row.file(header), row.line(), row.end_sequence()) else { continue };
            let parts = [file.directory(header), Some(file.path_name())].into_iter().flatten();
            let parts = parts.filter_map(|part| {
                if let gimli::AttributeValue::String(text) = part { Some(text.to_string_lossy()) } else { None }
            });
            let file = files.entry(row.file_index()).or_insert_with(|| parts.collect::<Vec<_>>().join("/").into()).clone();
            lines
                .entry((row.address() >> 32) as usize)
                .or_default()
                .push((row.address() as u32, SourceLine { file, line: line.get() as u32 }));
        }
    }
    lines.values_mut().for_each(|lines| lines.sort_by_key(|&(offset, _)| offset));
    Some(lines)
}
