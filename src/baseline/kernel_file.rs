//! One kernel as YAML: its header, then its listing as a literal block.
//!
//! ```yaml
//! digest: CHECKSUM BYTES ENCODINGS
//! code: |
//!   L1:
//!   LDG.E R2, desc[UR4][R2.64] ; stall 1 write b2 wait b1
//!   @P0 BRA `(L1) ; stall 5
//! ```
//!
//! The listing is the instruction set's own text, so it goes back through the same lexer as a dump.

use super::{MARK, text_of};
use crate::{
    error::{Error, Fault, Result},
    input::{Code, Entry, File},
    isa::{self, Builder, Line, operands::numbered_lines},
    model::{Header, Isa, Kernel, Resources, Schedule, Shown, hash},
    names,
};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, fmt::Write, sync::Arc};

const DIGEST: &str = "\ndigest: ";
const CODE: &str = "\ncode: |\n";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Head {
    name: String,
    symbol: String,
    isa: Isa,
    arch: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    device_function: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    origin: Option<String>,
    instructions: u32,
    resources: Resources,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    attributes: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    calls: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    not_shown: Vec<String>,
}

fn checksum(head: &str, digests: &str, code: &str) -> String {
    format!("{:016x}", hash::all([head, digests, code.trim_end()].map(hash::text)))
}

/// `origin` is kept only for twins, since nothing else needs it and it changes when files move.
pub fn write(entry: &Entry, kernel: &Kernel, has_twin: bool) -> String {
    let header = &kernel.header;
    let symbol = names::without_hashes(&header.symbol).into_owned();
    let head = Head {
        name: names::demangle(&symbol),
        symbol,
        isa: header.isa,
        arch: header.arch.clone(),
        device_function: header.is_function,
        origin: has_twin.then(|| entry.origin.to_string()),
        instructions: kernel.instructions.len() as u32,
        resources: header.resources,
        attributes: header.attributes.clone(),
        calls: header.callees.clone(),
        not_shown: header.shown.complement().names(),
    };
    let head = format!("{MARK}\n{}", serde_yaml::to_string(&head).unwrap_or_default().trim_end());
    let spelled =
        kernel.instructions.iter().flat_map(|instruction| kernel.targets(instruction)).filter(|target| !target.span.is_empty());
    let mut labels: Vec<u32> = spelled.map(|target| target.index).collect();
    labels.sort_unstable();
    labels.dedup();
    let mut code = String::with_capacity(64 * kernel.instructions.len());
    for (index, instruction) in (0..).zip(&kernel.instructions) {
        if let Ok(label) = labels.binary_search(&index) {
            _ = writeln!(code, "  L{}:", label + 1);
        }
        code += "  ";
        code += &kernel
            .spell(instruction, |out, target| _ = write!(out, "`(L{})", labels.partition_point(|&it| it < target.index) + 1));
        instruction.schedule.into_iter().for_each(|schedule| _ = write!(code, " ; {schedule}"));
        code.push('\n');
    }
    let digests = [entry.digest, kernel.encoding_digest()]
        .map(|digest| digest.map_or("-".into(), |digest| format!("{digest:016x}")))
        .join(" ");
    format!("{head}{DIGEST}{} {digests}{CODE}{code}", checksum(&head, &digests, &code))
}

/// The parts of a file whose checksum holds.
struct Parts<'t> {
    head: &'t str,
    digests: [Option<u64>; 2],
    code: &'t str,
}

fn split<'t>(file: &File, text: &'t str) -> Result<Parts<'t>> {
    let parts = text.split_once(DIGEST).and_then(|(head, rest)| {
        let (line, code) = rest.split_once(CODE)?;
        let (sum, digests) = line.split_once(' ')?;
        let numbers = <[&str; 2]>::from(digests.split_once(' ')?).map(|digest| u64::from_str_radix(digest, 16).ok());
        // A fuzzer would never get past the checksum.
        (cfg!(fuzzing) || sum == checksum(head, digests, code)).then_some(Parts { head, digests: numbers, code })
    });
    parts.ok_or_else(|| {
        Error::input(
            &file.name,
            "this file was edited or damaged: its digest does not match. Restore it from git, or run `sassdiff record`",
        )
    })
}

pub fn index(file: &File) -> Result<Entry> {
    let text = text_of(file)?;
    let parts = split(file, &text)?;
    let head: Head = serde_yaml::from_str(parts.head).map_err(|why| Error::yaml(&file.name, &why))?;
    let hidden = Shown::from_names(&head.not_shown)
        .ok_or_else(|| Error::input(&file.name, "a newer sassdiff wrote this file. Upgrade sassdiff"))?;
    let Head { symbol, isa, arch, device_function: is_function, resources, attributes, calls: callees, .. } = head;
    let header = Header { isa, symbol, arch, is_function, resources, attributes, callees, shown: hidden.complement() };
    let (own_header, own_file) = (header.clone(), file.clone());
    let load = move |wanted| {
        let text = text_of(&own_file)?;
        load(&split(&own_file, &text)?, &own_header, wanted).map_err(|fault| fault.within(&own_file.name))
    };
    let entry = Entry::new(header, file, Code::Text(Arc::new(load)));
    let origin = head.origin.map_or(entry.origin.clone(), Arc::from);
    Ok(Entry { origin, digest: parts.digests[0], instructions: Some(head.instructions), ..entry })
}

fn load(parts: &Parts, header: &Header, wanted: Shown) -> Result<Kernel, Fault> {
    let (syntax, mut builder) = (isa::syntax(header.isa), Builder::new(header, wanted));
    let (first, shown) = (parts.head.lines().count() + 3, builder.kernel.header.shown);
    builder.open_ended = true;
    builder.reserve(parts.code.len() / 48);
    builder.kernel.stored_encoding = parts.digests[1].filter(|_| shown.contains(Shown::ENCODINGS));
    if builder.dialect.generation == 0 {
        builder.dialect.generation = syntax.guess_generation(parts.code);
    }
    let has_schedules = header.isa == Isa::Sass && header.shown.contains(Shown::CONTROL_CODES);
    for (number, line) in
        numbered_lines(parts.code, first).map(|(number, line)| (number, line.trim_ascii())).filter(|(_, line)| !line.is_empty())
    {
        if let Some(label) = line.strip_suffix(':').filter(|label| label.starts_with('L') && !label.contains(' ')) {
            builder.label(label);
            continue;
        }
        let (text, words) = line
            .rsplit_once(';')
            .filter(|_| has_schedules)
            .map_or((line, None), |(text, words)| (text.trim_ascii_end(), Some(words)));
        let schedule = words.filter(|_| shown.contains(Shown::CONTROL_CODES)).and_then(Schedule::parse);
        let text = if shown == header.shown { text.into() } else { syntax.narrow(text, shown) };
        builder.push(Line { schedule, ..Line::new(number, &text) })?;
    }
    builder.finish(first)
}
