//! Binaries: archives hold objects, objects hold fatbins, and fatbins hold cubins and PTX.

mod cubin;
mod fatbin;
mod nvdisasm;

pub use nvdisasm::Disassembler;

use super::{Entry, File, Input, Reading, Store, text};
use crate::{
    error::{Error, Result},
    isa::sass::{self, module::Module, raw::Dictionary},
    limits,
    model::{Form, Header, Isa, Kernel, Shown, SourceLine, hash},
};
use object::{Object, ObjectSection};
use rayon::prelude::*;
use std::{ops::Range, sync::Arc};

/// One function's bytes, set aside until someone needs its text.
pub struct Code {
    store: Arc<Store>,
    range: Range<u64>,
    module: Arc<Module>,
    sources: Vec<(u32, SourceLine)>,
}

impl Code {
    fn bytes(&self) -> Result<Vec<u8>> {
        self.store.read(self.range.clone()).map_err(Error::io("a temporary file"))
    }

    pub fn imports(&self, function: &str) -> Vec<String> {
        self.module.imports(function)
    }

    pub fn load(&self, entry: &Entry, dictionary: &Dictionary, wanted: Shown) -> Result<Kernel> {
        let kernel = dictionary.read(&self.bytes()?, &entry.header, &self.module, &self.sources, wanted);
        kernel.map_err(|fault| Error::input(&entry.path, format!("in {}: {}", entry.header.symbol, fault.message)))
    }
}

pub fn is_container(head: &[u8]) -> bool {
    const COFF_MACHINES: [&[u8]; 3] = [b"\x64\x86", b"\x64\xaa", b"\0\0\xff\xff"];
    [&b"\x7fELF"[..], b"!<arch>\n", b"!<thin>\n", &fatbin::MAGIC].iter().any(|magic| head.starts_with(magic))
        || (head.starts_with(b"MZ") || COFF_MACHINES.iter().any(|magic| head.starts_with(magic))) && head.contains(&0)
}

pub fn read(file: &File, store: &Store, reading: &Reading) -> Result<Input> {
    let failed = || Error::io(&file.name);
    let reader = Reader { reading, spool: Arc::new(Store::spool(std::io::empty()).map_err(failed())?) };
    match store {
        Store::Path(path) => {
            // SAFETY: the map is only read, and is gone before this returns. A build that rewrites the file
            // meanwhile can make the read fail, as it would with any other reader.
            let map = std::fs::File::open(path).and_then(|file| unsafe { memmap2::Mmap::map(&file) });
            reader.container(file, &map.map_err(failed())?, 0)
        }
        Store::Spool(_) => reader.container(file, &store.read(0..u64::MAX).map_err(failed())?, 0),
    }
}

struct Reader<'a> {
    reading: &'a Reading,
    spool: Arc<Store>,
}

fn damaged<E: std::fmt::Display>(file: &File) -> impl Fn(E) -> Error {
    move |why| Error::input(&file.name, format!("this binary is cut off or damaged ({why}). Build or copy it again"))
}

impl Reader<'_> {
    fn container(&self, file: &File, bytes: &[u8], depth: usize) -> Result<Input> {
        if bytes.starts_with(&fatbin::MAGIC) {
            return self.fatbins(file, bytes);
        }
        if cubin::is_one(bytes) {
            return self.cubin(file, bytes, None);
        }
        if bytes.starts_with(b"!<") {
            return self.archive(file, bytes, depth);
        }
        let host = object::File::parse(bytes).map_err(damaged(file))?;
        // Windows cuts section names to eight bytes. Linked code is preferred to what it was linked from.
        for names in [[".nv_fatbin", ".nv_fatb"], ["__nv_relfatbin", "__nv_rel"]] {
            let sections = host.sections().filter(|section| section.name().is_ok_and(|name| names.contains(&name)));
            let input =
                Input::gather(sections.map(|section| self.fatbins(file, section.data().map_err(damaged(file))?)).collect())?;
            if !input.entries.is_empty() || !input.exports.is_empty() {
                return Ok(input);
            }
            if !input.other_archs.is_empty() && host.section_by_name("__nv_relfatbin").is_none() {
                return Ok(input);
            }
        }
        Ok(Input::default())
    }

    fn archive(&self, file: &File, bytes: &[u8], depth: usize) -> Result<Input> {
        let archive = object::read::archive::ArchiveFile::parse(bytes).map_err(damaged(file))?;
        if depth >= limits::NESTING {
            return Err(Error::input(&file.name, format!("archives are nested deeper than the limit of {}", limits::NESTING)));
        }
        if archive.is_thin() {
            return Err(Error::input(&file.name, "this is a thin archive, which holds no code. Give its object files"));
        }
        let members = archive.members().collect::<Result<Vec<_>, _>>().map_err(damaged(file))?;
        let read = |member: &object::read::archive::ArchiveMember| {
            let (name, bytes) = (String::from_utf8_lossy(member.name()), member.data(bytes).map_err(damaged(file))?);
            let inner = File {
                name: format!("{}({name})", file.name).into(),
                origin: format!("{}({name})", file.origin).into(),
                ..file.clone()
            };
            // An import library's stubs start like large objects.
            let is_stub = bytes.starts_with(b"\0\0\xff\xff\0\0");
            if is_container(bytes) && !is_stub { self.container(&inner, bytes, depth + 1) } else { Ok(Input::default()) }
        };
        Input::gather(members.par_iter().map(read).collect())
    }

    fn fatbins(&self, file: &File, bytes: &[u8]) -> Result<Input> {
        let read = |images: &Vec<fatbin::Image>| {
            let (cubins, ptx): (Vec<_>, Vec<_>) = images.iter().partition(|image| !image.is_ptx);
            let wants_ptx = cubins.is_empty() || self.reading.isa == Some(Isa::Ptx);
            let read = |image: &&fatbin::Image| {
                if !self.reading.wants(&image.arch) {
                    return Ok(Input { other_archs: vec![image.arch.clone()], ..Input::default() });
                }
                let bytes = image.packed.unpack().map_err(damaged(file))?;
                if wants_ptx {
                    text::listing(file, Isa::Ptx, &fatbin::ptx_text(&bytes))
                } else {
                    self.cubin(file, &bytes, Some(&image.arch))
                }
            };
            let mut input = Input::gather(if wants_ptx { &ptx } else { &cubins }.par_iter().map(read).collect())?;
            let newest = input.entries.iter().map(|entry| sass::generation(&entry.header.arch)).max().filter(|_| !wants_ptx);
            let is_newer = |image: &&&fatbin::Image| {
                newest.is_some() && cubins.iter().all(|cubin| sass::generation(&cubin.arch) < sass::generation(&image.arch))
            };
            input
                .newer_ptx
                .extend(ptx.iter().filter(is_newer).map(|image| image.arch.clone()).filter(|arch| self.reading.wants(arch)));
            let companion = |image: &&fatbin::Image| {
                let packed = image.packed.clone().into_owned();
                (sass::generation(&image.arch), text::companion(move || Some(fatbin::ptx_text(&packed.unpack().ok()?))))
            };
            let companions: Vec<_> =
                ptx.iter().filter(|image| Some(sass::generation(&image.arch)) <= newest).map(companion).collect();
            input.entries.iter_mut().for_each(|entry| entry.ptx = text::source_of(&companions, &entry.header.arch));
            Ok(input)
        };
        Input::gather(fatbin::split(bytes).map_err(damaged(file))?.par_iter().map(read).collect())
    }

    fn cubin(&self, file: &File, bytes: &[u8], arch: Option<&str>) -> Result<Input> {
        let cubin::Cubin { module, functions, toolchain } = cubin::parse(bytes, arch).map_err(damaged(file))?;
        let (generation, module) = (sass::generation(&module.arch), Arc::new(module));
        if generation < 50 && !functions.is_empty() && self.reading.wants(&module.arch) {
            return Err(Error::input(
                &file.name,
                format!("{} is too old to read as a binary. Choose another with --arch, or give its dump", module.arch),
            ));
        }
        let header = |function: &cubin::Function| {
            let mut header = module.header(&function.name);
            let may_call_others = module.is_relocatable && sass::words::has_indirect_call(function.code, generation);
            header.callees.extend(may_call_others.then(|| Form::UNNAMED.into()));
            header
        };
        let headers: Vec<_> = functions.iter().map(header).collect();
        // A call through a pointer can reach any device function of the module.
        let callable = functions.iter().zip(&headers).filter(|(_, header)| header.is_function);
        let callable =
            hash::all(callable.map(|(function, _)| hash::mix(hash::text(function.code), module.surroundings(&function.name))));
        let entry = |(function, header): (cubin::Function, Header)| {
            let range = self.spool.append(function.code).map_err(Error::io("a temporary file"))?;
            let described = hash::text(header.summary());
            let digest = Some(hash::all([hash::text(function.code), module.surroundings(&function.name), callable, described]));
            let code = Code { store: self.spool.clone(), range, module: module.clone(), sources: function.sources };
            let instructions = Some(sass::words::count(function.code, generation));
            Ok(Entry { digest, instructions, ..Entry::new(header, file, super::Code::Raw(Arc::new(code))) })
        };
        Ok(Input {
            entries: functions.into_iter().zip(headers).map(entry).collect::<Result<_>>()?,
            toolchain,
            exports: module.exports().map(|export| (module.arch.clone(), export)).collect(),
            ..Input::default()
        })
    }
}
