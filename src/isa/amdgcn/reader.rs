//! Compiler output, `llvm-mc -show-encoding`, `llvm-objdump -d` and AMD's own listings.

use super::{
    launch::{self, Metadata, Settings},
    macros::Macros,
};
use crate::{
    error::Fault,
    isa::{
        Function, Listing,
        assembly::{Tables, is_data, is_structure, split_comment, starts_with_any},
        listing::{Code, Statement},
        operands::{first_word, integer, numbered_lines, squeeze},
    },
    model::{Encoding, Header, Isa, Shown},
};
use foldhash::HashMap;
use std::sync::Arc;

pub fn is_instruction(line: &str) -> bool {
    let word = first_word(line).0;
    let families = ["s", "v", "ds", "buffer", "tbuffer", "flat", "global", "scratch", "image", "lds"];
    let is_in = |family: &str, names: &[&str]| names.iter().any(|name| family.eq_ignore_ascii_case(name));
    word.split_once('_').map_or_else(|| is_in(word, &["exp", "export"]), |(family, _)| is_in(family, &families))
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// A directive that decides what is assembled. Inside a function it is kept, as an instruction that is not understood.
fn is_assembling(code: &str) -> bool {
    is_structure(code) || starts_with_any(code, &[".set", ".equ", ".inst", ".inc"]) || is_data(code) && !code.starts_with(".fill")
}

#[derive(Default)]
struct Reader<'t> {
    listing: Listing,
    arch: &'t str,
    /// The label that will name the next function, and its line.
    name: Option<(&'t str, usize)>,
    is_open: bool,
    /// The address of the open function's first instruction, and the offset of its next.
    start: Option<u64>,
    next_offset: u32,
    pending: Vec<Statement>,
    files: HashMap<&'t str, Arc<str>>,
    /// For the next function.
    settings: Settings<'t>,
}

pub fn read(text: &str) -> Result<Listing, Fault> {
    let (mut reader, mut metadata, tables) = (Reader::default(), Metadata::default(), Tables::new(text));
    let (macros, mut is_in_metadata) = (Macros::new(text), false);
    for (number, line) in numbered_lines(text, 1) {
        if is_in_metadata {
            is_in_metadata = !line.trim_ascii_start().starts_with(".end_amdgpu_");
            metadata.line(line.trim_ascii());
            continue;
        }
        let (mut code, comment) = split_comment(line);
        is_in_metadata = code == ".amdgpu_metadata" || code == ".amdgpu_pal_metadata";
        // Inline assembly can put an instruction on its label's line.
        if let Some((label, rest)) =
            code.split_once(':').filter(|(label, rest)| reader.is_open && !label.contains([' ', '\t']) && !rest.is_empty())
        {
            code = rest.trim_start();
            if code.starts_with("R_AMDGPU_") {
                reader.relocation(code);
                continue;
            }
            reader.pending.push(Statement::Label(label.into()));
        }
        let is_raw = reader.is_open && (comment.starts_with("encoding:") || is_assembling(code) || macros.is_call(code));
        match code.strip_suffix(':') {
            Some(label) => reader.label(label, number),
            None if is_instruction(code) || is_raw => reader.instruction(number, code, comment)?,
            None if reader.name.is_some() && (is_structure(code) || macros.is_call(code)) => {
                reader.pending.push(Statement::Code(Code { number, text: squeeze(code), ..Code::default() }));
            }
            None if code.is_empty() => reader.remark(comment),
            None if reader.is_open && address(comment).is_some() => {
                return Err(Fault::new(number, "cannot read this instruction. Disassemble it with the right --mcpu"));
            }
            None => reader.directive(code),
        }
    }
    let mut listing = reader.listing;
    for function in &mut listing.functions {
        if function.instructions().any(|code| macros.are_in(&code.text)) {
            function.header.attributes.insert("symbols and macros".into(), format!("#{:016x}", macros.digest));
        }
        function.instructions().filter(|code| code.text.contains('@')).for_each(|code| code.text = tables.mark(&code.text));
        let has_encodings = function.instructions().any(|code| code.encoding.is_some());
        let returns = function.instructions().any(|code| code.text.starts_with("s_setpc"));
        let header = &mut function.header;
        header.is_function |= returns;
        metadata.apply(header);
        // The descriptor says what the remarks say, and unlike them it survives an assembler.
        if launch::has_descriptor(header) {
            header.attributes.retain(|name, _| !name.ends_with("Mode"));
        }
        header.shown.set(Shown::ENCODINGS, has_encodings);
        header.shown.set(Shown::LAUNCH_BOUNDS, header.attributes.keys().any(|name| !Header::is_optional(name)));
        header.shown.set(Shown::RESOURCES, header.resources.stack_bytes.is_some());
    }
    Ok(listing)
}

/// `00000008: C2000504 00008000`
fn address(comment: &str) -> Option<(u64, &str)> {
    let (address, words) = comment.split_once(':').filter(|(address, _)| address.len() >= 8)?;
    Some((u64::from_str_radix(address, 16).ok()?, words))
}

/// The size, and the bits unless some are left to the linker.
fn encoding(comment: &str) -> (usize, Option<Encoding>) {
    let bytes: Vec<Option<u8>> = match (comment.split_once("encoding: ["), address(comment)) {
        (Some((_, list)), _) => {
            list.split(']').next().unwrap_or_default().split(',').map(|byte| integer(byte).map(|byte| byte as u8)).collect()
        }
        (_, Some((_, words))) => words
            .split_whitespace()
            .map_while(|word| u32::from_str_radix(word, 16).ok())
            .flat_map(u32::to_le_bytes)
            .map(Some)
            .collect(),
        _ => Vec::new(),
    };
    let bits = bytes
        .iter()
        .take(16)
        .rev()
        .try_fold(0u128, |bits, &byte| Some(bits << 8 | u128::from(byte?)))
        .filter(|_| !bytes.is_empty());
    (bytes.len(), bits.map(|bits| Encoding { words: [bits as u64, (bits >> 64) as u64], bytes: bytes.len() as u8 }))
}

impl<'t> Reader<'t> {
    fn label(&mut self, label: &'t str, number: usize) {
        // llvm-objdump writes `0000000000000100 <name>:`.
        let label = label.split_once('<').map_or(label, |(_, name)| name.trim_end_matches('>'));
        let is_numbered = |prefix| {
            label.strip_prefix(prefix).is_some_and(|rest| rest.bytes().all(|byte| byte.is_ascii_digit() || byte == b'_'))
        };
        let is_local =
            label.starts_with(".L") || label.starts_with("label_") || is_numbered("BB") || is_numbered("L") || is_numbered("");
        if label.starts_with(".Lfunc_end") {
            self.is_open = false;
        } else if is_local && (self.is_open || !label.starts_with(".L") || label.starts_with(".LBB")) || label.ends_with("$local")
        {
            self.pending.push(Statement::Label(label.into()));
        } else if !label.contains(' ') && !label.starts_with(".Lfunc") && !label.starts_with(".Ltmp") {
            (self.name, self.is_open) = (Some((label, number)), false);
        }
    }

    fn instruction(&mut self, number: usize, code: &str, comment: &str) -> Result<(), Fault> {
        let place = address(comment).map(|(address, _)| address);
        if !self.is_open {
            let (name, line) = self.name.take().unwrap_or(("", number));
            let mut function = Function::new(Isa::Amdgcn, name, self.arch, line)?;
            function.is_fragment = name.is_empty() && place.is_none();
            std::mem::take(&mut self.settings).apply(&mut function.header);
            self.listing.functions.push(function);
            (self.is_open, self.start, self.next_offset) = (true, place, 0);
        }
        let Some(function) = self.listing.functions.last_mut() else { return Ok(()) };
        let (size, encoding) = encoding(comment);
        let offset = place
            .zip(self.start)
            .map(|(place, start)| place.wrapping_sub(start) as u32)
            .or((size > 0).then_some(self.next_offset));
        self.next_offset = self.next_offset.wrapping_add(size as u32);
        let mut text = squeeze(code);
        let mnemonic = first_word(&text).0.len();
        if is_instruction(&text) {
            text[..mnemonic].make_ascii_lowercase();
        }
        if let (mnemonic, target) = first_word(&text)
            && (mnemonic == "s_branch" || mnemonic.starts_with("s_cbranch"))
        {
            let relative = integer(target)
                .zip(offset)
                .map(|(words, offset)| format!("{:#x}", (offset as i64 + 4 + 4 * i64::from(words as i16)) as u32));
            text = format!("{mnemonic} `({})", relative.as_deref().unwrap_or(target));
        }
        if text.starts_with("buffer_") && (comment.contains("Spill") || comment.contains("Reload")) {
            text += " (*spill*)";
        }
        function.statements.append(&mut self.pending);
        function.statements.push(Statement::Code(Code { number, text, offset, encoding }));
        Ok(())
    }

    /// `R_AMDGPU_REL32_LO f+0x4`, which `llvm-objdump -r` prints under the instruction whose last operand it fills.
    fn relocation(&mut self, line: &str) {
        let (kind, target) = first_word(line);
        let (symbol, addend) = target.split_at(target.find(['+', '-']).unwrap_or(target.len()));
        if let Some(code) = self.listing.functions.last_mut().and_then(|function| function.instructions().next_back())
            && let Some((head, printed)) = code.text.rsplit_once(' ')
        {
            code.text = format!("{head} {symbol}@{kind}{addend}+{printed}");
        }
    }

    fn header(&mut self) -> Option<&mut Header> {
        self.listing.functions.last_mut().map(|function| &mut function.header)
    }

    /// The compiler's summary after each function: `; NumVgprs: 4`.
    fn remark(&mut self, comment: &str) {
        let (Some((name, value)), Some(header)) = (comment.split_once(':'), self.header()) else { return };
        let figure = match name {
            "NumVgprs" => &mut header.resources.registers,
            "NumSgprs" | "TotalNumSgprs" => &mut header.resources.scalar_registers,
            "ScratchSize" => &mut header.resources.stack_bytes,
            "LDSByteSize" => &mut header.resources.shared_bytes,
            "Occupancy" => &mut header.resources.occupancy,
            "Function info" => return header.is_function = true,
            "FloatMode" | "IeeeMode" => return header.attributes.extend([(name.into(), value.trim().into())]),
            _ => return,
        };
        *figure = first_word(value).0.parse().ok();
    }

    fn directive(&mut self, code: &'t str) {
        self.settings.line(code);
        match first_word(code) {
            (".amdgcn_target", target) => {
                self.arch = target
                    .trim_matches('"')
                    .rsplit_once("gfx")
                    .map_or("", |(before, _)| &target.trim_matches('"')[before.len()..])
            }
            (".ident", name) => {
                self.listing.toolchain = Some(name.trim_matches('"').split(" (").next().unwrap_or_default().into())
            }
            (".file", rest) => {
                self.files.extend(rest.split('"').skip(1).step_by(2).last().map(|name| (first_word(rest).0, name.into())))
            }
            (".loc", rest) => {
                let (file, rest) = first_word(rest);
                self.pending.extend(
                    self.files
                        .get(file)
                        .zip(first_word(rest).0.parse().ok())
                        .map(|(file, line)| Statement::Source(file.clone(), line)),
                );
            }
            (".size" | ".section", _) => (self.name, self.is_open) = (None, false),
            (name, value) => {
                if let (Some(name), Some(header)) = (name.strip_prefix(".amdhsa_"), self.header()) {
                    launch::descriptor(header, name, value);
                }
            }
        }
    }
}
