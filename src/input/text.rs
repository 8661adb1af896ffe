//! Text inputs. SASS is indexed as it streams past; the other instruction sets are small enough to hold.

use super::{Code, Companion, Entry, File, Input, Reading, Store, lines, store::Stream};
use crate::{
    error::{Error, Result},
    isa::{self, Function, operands::plain_text, sass},
    limits,
    model::{Isa, Kernel, Shown},
};
use std::{
    io::Read,
    ops::{ControlFlow, Range},
    sync::{Arc, OnceLock},
};

/// How far into a file of a folder its first sign of GPU code may be.
const SNIFF: u64 = 1 << 20;

/// How much of a function is read at a time: little enough to stay in the cache.
const PART: usize = 1 << 17;

pub fn read(file: &File, mut store: Store, head: &[u8], reading: &Reading, is_in_folder: bool) -> Result<Input> {
    let failed = || Error::io(&file.name);
    if encoding_rs::Encoding::for_bom(head).is_some() {
        let decode =
            |from: &mut dyn Stream| Store::spool(encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(from));
        store = store.stream(0, decode).map_err(failed())?;
    }
    let sign = |line: &[u8]| match isa::detect(&plain_text(line)) {
        _ if is_in_folder && line.contains(&0) => ControlFlow::Break(None),
        Some(isa) => ControlFlow::Break(Some(isa)),
        None => ControlFlow::Continue(()),
    };
    let detected = store
        .stream(0, |from| lines::scan(&mut from.take(if is_in_folder { SNIFF } else { u64::MAX }), sign))
        .map_err(failed())?
        .flatten();
    let store = Arc::new(store);
    match if is_in_folder { detected } else { reading.isa.or(detected) } {
        None => Ok(Input::default()),
        Some(Isa::Sass) => dump(file, &store),
        Some(isa) => with_text(&store, 0..u64::MAX, &file.name, |text| listing(file, isa, text)),
    }
}

fn require_within_limit(length: u64, name: &str) -> Result<()> {
    if length > limits::UNIT {
        return Err(Error::input(name, format!("this text is larger than the limit of {} bytes. Split it", limits::UNIT)));
    }
    Ok(())
}

fn with_text<T>(store: &Store, range: Range<u64>, name: &str, read: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    let length = range.end.min(store.len().map_err(Error::io(name))?).saturating_sub(range.start);
    require_within_limit(length, name)?;
    let mut bytes = Vec::with_capacity(length as usize);
    store.read_onto(range, &mut bytes).map_err(Error::io(name))?;
    read(&plain_text(&bytes))
}

fn function(store: &Store, found: &sass::Found, wanted: Shown, name: &str) -> Result<Kernel> {
    let Range { start, end } = found.bytes;
    require_within_limit(end - start, name)?;
    let (mut reader, mut bytes) = (found.reader(wanted), Vec::with_capacity(PART + PART / 8));
    for from in (start..end).step_by(PART) {
        let to = end.min(from + PART as u64);
        store.read_onto(from..to, &mut bytes).map_err(Error::io(name))?;
        if let Some(cut) = if to == end { Some(bytes.len()) } else { found.cut(&bytes) } {
            reader.feed(&plain_text(&bytes[..cut])).map_err(|fault| fault.within(name))?;
            bytes.drain(..cut);
        }
    }
    reader.finish().map_err(|fault| fault.within(name))
}

fn dump(file: &File, store: &Arc<Store>) -> Result<Input> {
    let mut indexer = sass::Indexer::default();
    lines::index(store, &mut indexer).map_err(Error::io(&file.name))?.map_err(|fault| fault.within(&file.name))?;
    let index = indexer.finish();
    if index.found.is_empty() && !index.ptx.is_empty() {
        return with_text(store, 0..u64::MAX, &file.name, |text| listing(file, Isa::Ptx, text));
    }
    let companions = index.ptx.into_iter().map(|(generation, range)| {
        let store = store.clone();
        (generation, companion(move || with_text(&store, range.clone(), "", |text| Ok(text.into())).ok()))
    });
    let companions: Vec<_> = companions.collect();
    let entry = |found: sass::Found| {
        let (header, member, store, name) = (found.header.clone(), found.member.clone(), store.clone(), file.name.clone());
        let load = move |wanted| function(&store, &found, wanted, &name);
        let ptx = source_of(&companions, &header.arch);
        let entry = Entry::new(header, file, Code::Text(Arc::new(load)));
        Entry { origin: member.map_or(entry.origin.clone(), |member| format!("{}({member})", file.origin).into()), ptx, ..entry }
    };
    Ok(Input { entries: index.found.into_iter().map(entry).collect(), toolchain: index.toolchain, ..Input::default() })
}

pub fn listing(file: &File, isa: Isa, text: &str) -> Result<Input> {
    let listing = isa::read(isa, text).map_err(|fault| fault.within(&file.name))?;
    let entry = |function: Function| {
        let (header, name) = (function.header.clone(), file.name.clone());
        Entry::new(header, file, Code::Text(Arc::new(move |wanted| function.build(wanted).map_err(|fault| fault.within(&name)))))
    };
    Ok(Input { entries: listing.functions.into_iter().map(entry).collect(), toolchain: listing.toolchain, ..Input::default() })
}

/// PTX that is read only if a kernel turns out to differ.
pub fn companion(text: impl Fn() -> Option<String> + Send + Sync + 'static) -> Companion {
    let functions = OnceLock::new();
    Arc::new(move |symbol| {
        let read =
            || Some(isa::read(Isa::Ptx, &text()?).ok()?.functions.into_iter().map(|it| (it.header.symbol.clone(), it)).collect());
        let functions: &Option<foldhash::HashMap<String, Function>> = functions.get_or_init(read);
        functions.as_ref()?.get(symbol)?.build(Shown::all()).ok()
    })
}

/// Looks in the newest PTX that the architecture could have been assembled from.
pub fn source_of(companions: &[(u32, Companion)], arch: &str) -> Option<Companion> {
    let newest =
        companions.iter().map(|&(generation, _)| generation).filter(|&generation| generation <= sass::generation(arch)).max()?;
    let sources: Vec<Companion> =
        companions.iter().filter(|(generation, _)| *generation == newest).map(|(_, it)| it.clone()).collect();
    Some(Arc::new(move |symbol| sources.iter().find_map(|source| source(symbol))))
}
