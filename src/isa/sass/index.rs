//! The first pass over a dump: where each function is, and what the text around it says.
//!
//! It reads the file once, holds none of it, and looks at one instruction of each function.

use super::{
    Found, MAXWELL,
    control::Numbering,
    directives::Assembler,
    generation,
    lines::{self, Piece, Style},
    occupancy, profile,
};
use crate::{
    error::Fault,
    isa::operands::plain_text,
    limits,
    model::{Header, Resources, Shown},
};
use foldhash::HashMap;
use std::{ops::Range, sync::Arc};

/// Whether a line could only be from a SASS listing.
pub fn is_sign(line: &str) -> bool {
    let is_code = || match lines::piece(line) {
        Ok(Piece::Instruction(parts)) => parts.offset.is_some() || parts.prefix.is_some() || parts.text.contains("c[0x0]"),
        _ => false,
    };
    ["code for sm_", "Fatbin elf code", "Fatbin ptx code", ".headerflags", ".elftype", "Function : ", "# Kernel: "]
        .iter()
        .any(|sign| line.starts_with(sign))
        || profile::kernel_name(line).is_some()
        || is_code()
}

pub struct Index {
    pub found: Vec<Found>,
    /// The generation and place of each block of PTX.
    pub ptx: Vec<(u32, Range<u64>)>,
    pub toolchain: Option<String>,
}

/// Takes a dump line by line.
#[derive(Default)]
pub struct Indexer {
    found: Vec<Found>,
    ptx: Vec<(u32, Range<u64>)>,
    toolchain: Option<String>,
    is_open: bool,
    /// Instructions of the open function need no more looking at.
    is_settled: bool,
    is_in_ptx: bool,
    arch: String,
    /// From the fatbin entry, which alone shows the `f` of `sm_100f`.
    entry_arch: Option<String>,
    member: Option<Arc<str>>,
    usage: HashMap<String, Resources>,
    usage_of: Option<String>,
    is_unlinked: bool,
    /// The last line that could be the name of a bare listing.
    label: Option<String>,
    /// Inside an nvdisasm listing: its data so far, and the first of its functions.
    assembler: Option<(Assembler, usize)>,
    position: u64,
    number: usize,
}

impl Indexer {
    /// `line` has its line ending.
    #[inline]
    pub fn line(&mut self, line: &[u8]) -> Result<(), Fault> {
        self.number += 1;
        if line.len() > limits::LINE {
            return Err(Fault::new(self.number, format!("this line is longer than the limit of {} bytes", limits::LINE)));
        }
        if !(self.is_settled && line.trim_ascii_end().ends_with(b"*/")) {
            self.look_at(plain_text(line).trim_ascii())?;
        }
        self.position += line.len() as u64;
        Ok(())
    }

    /// How many lines `text` has, if they are whole and each ends in an encoding.
    pub fn lines_of_code(text: &[u8]) -> Option<usize> {
        let [first, second, rest @ ..] = text else { return None };
        let (mut lines, mut others) = (0, 0);
        // Counted in bytes and without branches, so that it is done sixteen bytes at a time.
        for ((a, b), c) in text.chunks(224).zip(text[1..].chunks(224)).zip(rest.chunks(224)) {
            let count = |(lines, others): (u8, u8), ((&a, &b), &c)| {
                (lines + u8::from(c == b'\n'), others | u8::from((c == b'\n') & ((a != b'*') | (b != b'/'))))
            };
            let counts = a.iter().zip(b).zip(c).fold((0, 0), count);
            (lines, others) = (lines + usize::from(counts.0), others | counts.1);
        }
        let is_whole = text.ends_with(b"\n") && text.len() <= limits::LINE && ![*first, *second].contains(&b'\n');
        (is_whole && others == 0).then_some(lines)
    }

    /// Takes such lines unseen, unless it still has something to learn from them.
    pub fn passes_over(&mut self, bytes: u64, lines: usize) -> bool {
        if self.is_settled {
            (self.position, self.number) = (self.position + bytes, self.number + lines);
        }
        self.is_settled
    }

    fn look_at(&mut self, line: &str) -> Result<(), Fault> {
        if line.starts_with("Fatbin ") {
            self.close();
            (self.is_in_ptx, self.entry_arch) = (!line.contains("elf"), None);
            self.usage.clear();
            self.ptx.extend(line.contains("ptx").then_some((0, self.position..self.position)));
        }
        if let Some(member) = line.strip_prefix("member ").and_then(|rest| rest.strip_suffix(':')) {
            self.member = member.rsplit(':').next().map(Arc::from);
        }
        if self.is_in_ptx && !line.starts_with("code for ") && !line.starts_with("Resource usage") {
            if let Some((target, range)) = self.ptx.last_mut() {
                (*target, range.end) =
                    (line.strip_prefix("arch = ").map_or(*target, generation), self.position + line.len() as u64);
            }
            return Ok(());
        }
        self.is_in_ptx = false;
        match lines::piece(line) {
            Ok(Piece::Instruction(parts)) => self.instruction(&parts),
            Ok(Piece::Word(_)) if !self.is_open && self.assembler.is_none() => self.open(String::new()),
            Ok(Piece::Other(line)) => self.other(line),
            Err(why) if !self.is_open && line.starts_with("/*") => Err(lines::broken(self.number, why)),
            _ => Ok(()),
        }
    }

    fn instruction(&mut self, parts: &lines::Parts) -> Result<(), Fault> {
        if !self.is_open {
            if parts.offset.is_none() && parts.prefix.is_none() && !parts.text.contains("c[0x") {
                return Ok(());
            }
            let name = self.label.take().unwrap_or_default();
            self.open(name)?;
        }
        let Some(found) = self.found.last_mut() else { return Ok(()) };
        if found.offsets.is_empty() {
            (found.style.has_encodings, found.style.has_notes) = (parts.word.is_some(), parts.notes.is_some());
            let has_bits = parts.word.is_some() && !(1..MAXWELL).contains(&generation(&found.header.arch));
            found.header.shown.set(Shown::ENCODINGS, parts.word.is_some());
            found.header.shown.set(Shown::CONTROL_CODES, has_bits || parts.prefix.is_some() || parts.notes.is_some());
        }
        let may_hide_descriptors = matches!(generation(&found.header.arch), 0 | 80..90);
        if parts.word.is_some() || !may_hide_descriptors || parts.text.contains("desc[") {
            found.header.shown |= Shown::DESCRIPTORS;
        }
        if found.offsets.len() < 2 {
            found.offsets.push(parts.offset);
        }
        found.style.numbering = parts.prefix.and_then(Numbering::proven_by).unwrap_or(found.style.numbering);
        self.is_settled = found.offsets.len() == 2 && parts.word.is_some() && parts.prefix.is_none();
        Ok(())
    }

    fn other(&mut self, line: &str) -> Result<(), Fault> {
        let after = |prefix: &str| line.strip_prefix(prefix).map(str::trim);
        let word = |text: &str| text.split_ascii_whitespace().next().unwrap_or_default().to_owned();
        let directive = line.trim_start_matches(['/', ' ', '\t']);
        let is_commented = directive.len() < line.len();
        if let Some(name) = after("Function :").or(after("Function:")) {
            self.open(word(name))?;
            self.found.last_mut().into_iter().for_each(|found| found.style.numbering = Numbering::Triton);
        } else if let Some(name) = after("# Kernel:") {
            self.open(word(name))?;
        } else if let Some(name) = profile::kernel_name(line) {
            self.open(name)?;
            self.found.last_mut().into_iter().for_each(|found| found.is_profile = true);
        } else if let Some(arch) = after("arch =") {
            self.entry_arch = Some(word(arch));
        } else if let Some(arch) = after("code for ") {
            self.end_module();
            self.arch = self.entry_arch.take().unwrap_or_else(|| word(arch));
        } else if let Some(arch) = after("# Arch:") {
            self.found.last_mut().into_iter().for_each(|found| found.header.arch = word(arch));
        } else if let Some(name) = after("Function ").and_then(|name| name.strip_suffix(':')) {
            self.usage_of = Some(name.into());
        } else if line.starts_with("REG:") {
            self.is_unlinked |= line.starts_with("REG:0 ");
            self.usage.extend(self.usage_of.take().map(|symbol| (symbol, usage(line))));
        } else if line.starts_with(".....") || line.starts_with("Resource usage") {
            self.is_unlinked &= line.starts_with('.');
            self.close();
        } else if let Some(arch) = named_architecture(directive).filter(|_| !is_commented || !self.is_open) {
            self.architecture(arch);
        } else if directive.starts_with(".elftype") && (!is_commented || !self.is_open) {
            self.end_module();
            self.assembler = Some((Assembler::default(), self.found.len()));
            self.assembler.iter_mut().for_each(|(assembler, _)| assembler.is_relocatable = line.contains("ET_REL"));
        } else if let Some((_, release)) = line.split_once("Cuda compilation tools, release ") {
            self.toolchain = release.split(", V").nth(1).map(|version| format!("nvcc {}", version.trim_end_matches('"')));
        } else {
            self.listing_line(line)?;
        }
        Ok(())
    }

    fn architecture(&mut self, arch: String) {
        // cuobjdump repeats what `code for` said, and not always with the suffix.
        if self.assembler.is_some() || generation(&arch) != generation(&self.arch) {
            match self.found.last_mut() {
                Some(found) if self.is_open && found.offsets.is_empty() => found.header.arch.clone_from(&arch),
                _ => self.end_module(),
            }
            self.arch = arch;
        }
    }

    /// A section, a label or data.
    fn listing_line(&mut self, line: &str) -> Result<(), Fault> {
        let mut words = line.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        let first = words.next().unwrap_or_default();
        if first == ".section" {
            self.close();
            self.assembler.get_or_insert_with(|| (Assembler::default(), self.found.len()));
            words.next().and_then(|name| name.strip_prefix(".text.")).map_or(Ok(()), |name| self.open(name.into()))?;
        } else if let Some(name) = first.strip_prefix(".text.").and_then(|name| name.strip_suffix(':')) {
            if !self.is_open || self.found.last().is_some_and(|found| found.header.symbol != name) {
                self.open(name.into())?;
            }
        } else if let Some(name) = line.strip_suffix("):").filter(|_| self.assembler.is_none() && !line.starts_with("//")) {
            // Compiler Explorer's pane names a function by its signature.
            if self.found.last().is_none_or(|found| found.header.symbol.ends_with(')') || !self.is_open) {
                self.close();
                self.label = Some(format!("{name})"));
            }
        }
        self.assembler.iter_mut().for_each(|(assembler, _)| assembler.line(line));
        Ok(())
    }

    fn open(&mut self, symbol: String) -> Result<(), Fault> {
        if symbol.len() > limits::SYMBOL {
            return Err(Fault::new(self.number, format!("this symbol is longer than the limit of {} bytes", limits::SYMBOL)));
        }
        self.close();
        let mut header = Header { arch: self.arch.clone(), ..Header::default() };
        // One function without registers shows that the whole module is still to be linked.
        if let Some(mut resources) = self.usage.get(&symbol).copied().filter(|_| !self.is_unlinked) {
            resources.shared_bytes =
                resources.shared_bytes.map(|bytes| occupancy::without_reserve(generation(&self.arch), bytes));
            (header.resources, header.shown) = (resources, Shown::RESOURCES);
        }
        self.found.push(Found {
            header: Header { symbol, ..header },
            member: self.member.clone(),
            bytes: self.position..self.position,
            line: self.number,
            style: Style { numbering: Numbering::Maxas, has_encodings: false, has_notes: false },
            is_profile: false,
            offsets: Vec::new(),
            module: None,
        });
        self.is_open = true;
        Ok(())
    }

    fn close(&mut self) {
        if let Some(found) = self.found.last_mut().filter(|_| self.is_open) {
            found.bytes.end = self.position;
        }
        (self.is_open, self.is_settled) = (false, false);
    }

    fn end_module(&mut self) {
        self.close();
        let Some((assembler, first)) = self.assembler.take() else { return };
        let module = Arc::new(assembler.finish(&self.arch));
        let has_data = module.section(".nv.info").is_some();
        for found in &mut self.found[first..] {
            let mut header = module.header(&found.header.symbol);
            header.shown = found.header.shown | Shown::RELOCATIONS | Shown::JUMP_TABLES;
            header.shown.set(Shown::CONSTANT_DATA | Shown::LAUNCH_BOUNDS | Shown::RESOURCES, has_data);
            header.resources.shared_bytes = header.resources.shared_bytes.filter(|_| has_data);
            (found.header, found.module) = (header, Some(module.clone()));
        }
    }

    pub fn finish(mut self) -> Index {
        self.end_module();
        Index { found: self.found, ptx: self.ptx, toolchain: self.toolchain }
    }
}

/// `.target sm_90a`, or `.headerflags @"EF_CUDA_SM90 EF_CUDA_ACCELERATORS"`.
fn named_architecture(line: &str) -> Option<String> {
    if let Some(rest) = line.strip_prefix(".target") {
        return rest.split_whitespace().next().filter(|arch| arch.starts_with("sm_")).map(String::from);
    }
    let flags = line.strip_prefix(".headerflags")?;
    let number = flags.split([' ', '"']).find_map(|flag| flag.strip_prefix("EF_CUDA_SM")?.parse::<u32>().ok())?;
    Some(format!("sm_{number}{}", if flags.contains("EF_CUDA_ACCELERATORS") { "a" } else { "" }))
}

/// `REG:18 STACK:0 SHARED:512`
fn usage(line: &str) -> Resources {
    let figure = |name: &str| line.split_whitespace().find_map(|pair| pair.strip_prefix(name)?.parse().ok());
    Resources {
        registers: figure("REG:"),
        stack_bytes: figure("STACK:"),
        shared_bytes: figure("SHARED:"),
        ..Resources::default()
    }
}
