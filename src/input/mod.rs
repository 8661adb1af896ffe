//! Files to an *index*: each kernel's header, and the means to load its code when it is needed.

mod binary;
mod files;
pub mod git;
mod lines;
mod store;
mod text;

pub use binary::Disassembler;
pub use files::{File, Tree};
pub use store::Store;

use crate::{
    error::{Error, Result},
    isa::sass::{self, linking::Export},
    model::{Header, Isa, Kernel, Shown, hash, reachable},
    names,
};
use foldhash::HashMap;
use rayon::prelude::*;
use std::{collections::BTreeSet, path::PathBuf, sync::Arc};

pub type Load = Arc<dyn Fn(Shown) -> Result<Kernel> + Send + Sync>;

/// Finds the PTX that a kernel was assembled from, by its symbol.
type Companion = Arc<dyn Fn(&str) -> Option<Kernel> + Send + Sync>;

#[derive(Clone)]
pub enum Code {
    Text(Load),
    Raw(Arc<binary::Code>),
}

#[derive(Clone)]
pub struct Entry {
    pub header: Header,
    /// The relative path and archive member, which tell twins apart.
    pub origin: Arc<str>,
    /// Where it was read from, as the user would name it.
    pub path: Arc<str>,
    /// How many kernels of this symbol and architecture come before it.
    pub twin: u32,
    /// Of its bytes and all that they refer to, if it comes from a binary.
    pub digest: Option<u64>,
    pub instructions: Option<u32>,
    pub code: Code,
    pub ptx: Option<Companion>,
}

impl Entry {
    pub fn new(header: Header, file: &File, code: Code) -> Self {
        Self {
            header,
            origin: file.origin.clone(),
            path: file.name.clone(),
            twin: 0,
            digest: None,
            instructions: None,
            code,
            ptx: None,
        }
    }

    /// A digest of what twins have in common.
    fn identity(&self) -> u64 {
        hash::mix(hash::text(&*names::without_hashes(&self.header.symbol)), hash::text(&self.header.arch))
    }

    /// Short, and the same in every build.
    pub fn id(&self) -> String {
        let digest = self.identity();
        format!("{:08x}{}", digest >> 32, if self.twin == 0 { String::new() } else { format!("-{}", self.twin + 1) })
    }

    /// A gate must see what is called, and cuobjdump's text of relocatable code does not show it.
    pub fn require_linked(&self, kernel: &Kernel) -> Result<()> {
        match kernel.instructions.iter().find(|instruction| instruction.form.unlinked) {
            Some(call) => Err(Error::input(
                &self.path,
                format!("`{}` does not say what it calls. Give the binary itself, not its dump", kernel.raw(call)),
            )),
            None => Ok(()),
        }
    }

    pub fn is_raw(&self) -> bool {
        matches!(self.code, Code::Raw(_))
    }
}

/// One side of a comparison: the kernels of some files, not yet loaded.
#[derive(Clone, Default)]
pub struct Input {
    pub(crate) name: String,
    pub(crate) entries: Vec<Entry>,
    pub(crate) toolchain: Option<String>,
    /// Architectures that were present, and that the options left out.
    pub(crate) other_archs: Vec<String>,
    /// The targets of PTX that was passed over, though it is for a newer GPU than any machine code beside it.
    pub(crate) newer_ptx: Vec<String>,
    /// The data that relocatable modules define, with its architecture.
    pub(crate) exports: Vec<(String, Export)>,
}

/// What to read of an input, and with what.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// Read text as this, and leave out kernels of any other.
    pub isa: Option<Isa>,
    /// Only these; `sm_90` takes in `sm_90a`. Empty means all.
    pub archs: Vec<String>,
    /// NVIDIA's disassembler, where it is not to be searched for.
    pub nvdisasm: Option<PathBuf>,
}

impl Reading {
    pub(crate) fn wants(&self, arch: &str) -> bool {
        self.archs.is_empty() || self.archs.iter().any(|wanted| names::takes_in(wanted, arch))
    }
}

impl Input {
    /// The parts as one input with no name, or the first of their errors.
    pub(crate) fn gather(parts: Vec<Result<Self>>) -> Result<Self> {
        let mut all = Self::default();
        for part in parts {
            let part = part?;
            all.entries.extend(part.entries);
            all.other_archs.extend(part.other_archs);
            all.newer_ptx.extend(part.newer_ptx);
            all.exports.extend(part.exports);
            all.toolchain = all.toolchain.or(part.toolchain);
        }
        Ok(all)
    }

    fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.other_archs.is_empty()
    }

    pub(crate) fn require_code(self) -> Result<Self> {
        if self.is_empty() { Err(Error::input(&self.name, "there is no CUDA device code here")) } else { Ok(self) }
    }

    /// Applies the options, and numbers twins.
    pub(crate) fn settle(mut self, reading: &Reading) -> Self {
        self.other_archs.extend(self.entries.iter().map(|entry| &entry.header.arch).filter(|arch| !reading.wants(arch)).cloned());
        self.other_archs.sort_by_key(|arch| (sass::generation(arch), arch.clone()));
        self.other_archs.dedup();
        self.entries.retain(|entry| reading.wants(&entry.header.arch) && reading.isa.is_none_or(|isa| isa == entry.header.isa));
        self.attach_ptx();
        self.link();
        let mut seen: HashMap<u64, u32> = HashMap::default();
        for entry in &mut self.entries {
            let count = seen.entry(entry.identity()).or_default();
            entry.twin = std::mem::replace(count, *count + 1);
        }
        self
    }

    /// Code that is still to be linked reads data that another of the input's modules may define.
    fn link(&mut self) {
        let mut exports: HashMap<(&str, &str), Vec<&Export>> = HashMap::default();
        self.exports.iter().for_each(|(arch, export)| exports.entry((arch, &export.name)).or_default().push(export));
        for Entry { header, code, .. } in self.entries.iter_mut().filter(|_| !exports.is_empty()) {
            let Code::Raw(code) = code else { continue };
            let (imports, arch) = (code.imports(&header.symbol), header.arch.clone());
            let definitions = |name| exports.get(&(&*arch, name)).into_iter().flatten();
            for name in reachable(imports.iter().map(String::as_str), |name| {
                definitions(name).flat_map(|it| &it.imports).map(String::as_str)
            }) {
                // Each object that uses a template's variable defines it.
                let contents: BTreeSet<&str> = definitions(name).map(|export| &*export.contents).collect();
                let key = format!("{}{name}", Header::NEARBY_DATA);
                header.attributes.extend((!contents.is_empty()).then(|| (key, contents.into_iter().collect())));
            }
        }
    }

    /// PTX next to the SASS that was made from it, as `nvcc --keep` leaves them, is not a second kernel.
    fn attach_ptx(&mut self) {
        let mut sources: HashMap<String, Vec<Entry>> = HashMap::default();
        for entry in self.entries.iter().filter(|entry| entry.header.isa == Isa::Ptx) {
            sources.entry(entry.header.symbol.clone()).or_default().push(entry.clone());
        }
        let mut used = foldhash::HashSet::default();
        for entry in self.entries.iter_mut().filter(|entry| entry.header.isa == Isa::Sass) {
            let generation = |entry: &Entry| sass::generation(&entry.header.arch);
            let candidates =
                sources.get(&entry.header.symbol).into_iter().flatten().filter(|source| generation(source) <= generation(entry));
            if let Some(source @ Entry { code: Code::Text(load), .. }) = candidates.max_by_key(|source| generation(source)) {
                used.insert((source.path.clone(), source.header.symbol.clone()));
                let load = load.clone();
                entry.ptx = Some(Arc::new(move |_| load(Shown::all()).ok()));
            }
        }
        self.entries
            .retain(|entry| entry.header.isa != Isa::Ptx || !used.contains(&(entry.path.clone(), entry.header.symbol.clone())));
    }
}

/// Reads dumps and binaries. In a folder, files that hold no GPU code are passed over.
pub fn read(tree: &Tree, reading: &Reading) -> Result<Input> {
    let read = |file: &File| {
        let (store, head) = file.open()?;
        let is_binary = binary::is_container(&head);
        let input = if is_binary {
            binary::read(file, &store, reading)
        } else {
            text::read(file, store, &head, reading, tree.is_folder)
        }?;
        // Among many objects, some have no kernels. A text that was named is expected to have some.
        let is_named_like_code = [".sass", ".cubin", ".fatbin", ".ptx"].iter().any(|suffix| file.origin.ends_with(suffix));
        if input.is_empty() && !is_binary && (!tree.is_folder || head.is_empty() && is_named_like_code) {
            let unknown = "found no kernel. Give a CUDA binary, the output of `cuobjdump -sass` or `nvdisasm`, or PTX, AMD assembly or LLVM IR";
            return Err(Error::input(
                &file.name,
                match head.contains(&b'\n') {
                    false if head.is_empty() => "the file is empty. Check the command that wrote it",
                    false if head.contains(&b'\r') => "its lines end in carriage returns alone. Convert them to line feeds",
                    _ => unknown,
                },
            ));
        }
        Ok(input)
    };
    let input = Input { name: tree.name.clone(), ..Input::gather(tree.files.par_iter().map(read).collect())? };
    if input.is_empty() && tree.is_folder {
        return Err(Error::input(&tree.name, "no file in this folder holds a kernel"));
    }
    Ok(input)
}

/// Loads the entries that it was made for. Making it disassembles those that are raw, all at once.
pub struct Loader(HashMap<String, sass::raw::Dictionary>);

impl Loader {
    pub fn new<'e>(entries: impl Iterator<Item = &'e Entry>, disassembler: &Disassembler) -> Result<Self> {
        let mut by_arch: std::collections::BTreeMap<&str, Vec<&binary::Code>> = Default::default();
        for entry in entries {
            if let Code::Raw(code) = &entry.code {
                by_arch.entry(&entry.header.arch).or_default().push(code);
            }
        }
        by_arch
            .into_iter()
            .map(|(arch, code)| Ok((arch.to_owned(), disassembler.dictionary(arch, &code)?)))
            .collect::<Result<_>>()
            .map(Self)
    }

    pub fn load(&self, entry: &Entry, wanted: Shown) -> Result<Kernel> {
        match &entry.code {
            Code::Text(load) => load(wanted),
            Code::Raw(code) => code.load(entry, &self.0[&entry.header.arch], wanted),
        }
    }
}

/// Entries by architecture, oldest first. Working through one group at a time bounds memory.
pub fn by_architecture<'e>(
    entries: impl Iterator<Item = &'e Entry>,
) -> std::collections::BTreeMap<(Isa, u32, &'e str), Vec<&'e Entry>> {
    let mut groups = std::collections::BTreeMap::<_, Vec<_>>::new();
    for entry in entries {
        groups.entry((entry.header.isa, sass::generation(&entry.header.arch), &*entry.header.arch)).or_default().push(entry);
    }
    groups
}
