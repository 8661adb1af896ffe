//! Writes a baseline. Everything that can fail on the input happens before the first file is touched.

use super::{
    kernel_file,
    manifest::{self, Manifest},
};
use crate::{
    cleanup,
    error::{Error, Result},
    input::{self, Disassembler, Entry, File, Input, Loader, Store},
    model::Shown,
    names,
};
use foldhash::HashSet;
use rayon::prelude::*;
use std::{fs, path::Path};

/// Which of the files that are there give way to the new ones.
pub enum Scope {
    Everything,
    /// These, by the paths that they were read from.
    Only(Vec<std::sync::Arc<str>>),
}

#[derive(Default)]
pub struct Change {
    pub written: usize,
    pub unchanged: usize,
    pub removed: usize,
}

/// Lower case, so that no two differ only in case, and with a suffix, so that none is a Windows device.
fn file_stem(entry: &Entry) -> String {
    let plain = |text: &str| {
        text.chars().take(40).map(|c| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '_' }).collect::<String>()
    };
    let (header, id) = (&entry.header, entry.id());
    let isa = plain(&format!("{:?}", header.isa));
    let folder = if header.arch.is_empty() {
        isa
    } else if header.isa == crate::model::Isa::Sass {
        plain(&header.arch)
    } else {
        format!("{isa}-{}", plain(&header.arch))
    };
    let name = plain(names::base(&names::demangle(&names::without_hashes(&header.symbol))));
    format!("{folder}/{}-{}", if name.is_empty() { "kernel" } else { &name }, &id[..8])
}

/// Whether sassdiff wrote what is at `path`. `None` if nothing is there.
fn is_ours(path: &Path) -> Option<bool> {
    Some(fs::symlink_metadata(path).ok()?.is_file() && super::starts_with_mark(&File::on_disk(path, path)))
}

/// Replaces the kernels in `scope` with `entries`, which are some of `input`'s.
pub fn update(folder: &Path, input: &Input, entries: &[&Entry], scope: &Scope, disassembler: &Disassembler) -> Result<Change> {
    let manifest_path = folder.join(manifest::NAME);
    let before = fs::symlink_metadata(&manifest_path)
        .is_ok()
        .then(|| Manifest::read(&File::on_disk(&manifest_path, &manifest_path)))
        .transpose()?;
    let listed = before.as_ref().map_or(&[][..], |manifest| &manifest.kernels);
    let replaced: Option<HashSet<&Path>> =
        if let Scope::Only(paths) = scope { Some(paths.iter().map(|path| Path::new(&**path)).collect()) } else { None };
    let mut kept: HashSet<String> =
        listed.iter().filter(|name| replaced.as_ref().is_some_and(|it| !it.contains(&*folder.join(name)))).cloned().collect();
    let toolchain = if kept.is_empty() { input.toolchain.clone() } else { before.as_ref().and_then(|it| it.toolchain.clone()) };

    let staged = Store::spool(std::io::empty()).map_err(Error::io("a temporary file"))?;
    let twins: HashSet<String> = input.entries.iter().filter(|entry| entry.twin > 0).map(file_stem).collect();
    let (mut change, mut pending) = (Change::default(), Vec::new());
    for group in input::by_architecture(entries.iter().copied()).into_values() {
        let loader = Loader::new(group.iter().copied(), disassembler)?;
        let stage = |entry: &&Entry| {
            let (kernel, stem) = (loader.load(entry, Shown::all())?, file_stem(entry));
            entry.require_linked(&kernel)?;
            let text = kernel_file::write(entry, &kernel, twins.contains(&stem));
            Ok((stem, staged.append(text.as_bytes()).map_err(Error::io("a temporary file"))?))
        };
        for result in group.par_iter().map(stage).collect::<Vec<Result<_>>>() {
            let (stem, range) = result?;
            let names = (1..).map(|twin| if twin == 1 { format!("{stem}.yaml") } else { format!("{stem}_{twin:03}.yaml") });
            let name = names.into_iter().find(|name| kept.insert(name.clone())).unwrap_or_default();
            let path = folder.join(&name);
            match is_ours(&path) {
                Some(false)
                    if !listed.contains(&name) || path.is_symlink() || fs::metadata(&path).is_ok_and(|it| it.len() > 0) =>
                {
                    return Err(Error::input(
                        path.display(),
                        "sassdiff did not write this file, and will not overwrite it. Move it away",
                    ));
                }
                Some(true)
                    if super::text_of(&File::on_disk(&path, &path)).ok().map(String::into_bytes)
                        == staged.read(range.clone()).ok() =>
                {
                    change.unchanged += 1
                }
                _ => pending.push((path, range)),
            }
        }
    }

    let after = Manifest::new(toolchain.clone(), kept.iter().cloned().collect(), false);
    if pending.is_empty() && before.as_ref() == Some(&after) {
        return Ok(change);
    }
    let write = |path: &Path, bytes: &[u8]| {
        let made = path.parent().map_or(Ok(()), fs::create_dir_all);
        made.and_then(|()| cleanup::replace(path, |out| out.write_all(bytes))).map_err(Error::io(path.display()))
    };
    write(&manifest_path, Manifest::new(toolchain, [listed, &after.kernels].concat(), true).text().as_bytes())?;
    change.written = pending.len();
    for (path, range) in pending {
        write(&path, &staged.read(range).map_err(Error::io("a temporary file"))?)?;
    }
    for path in listed
        .iter()
        .filter(|&name| !kept.contains(name))
        .map(|name| folder.join(name))
        .filter(|path| is_ours(path) == Some(true))
    {
        fs::remove_file(&path).map_err(Error::io(path.display()))?;
        // An architecture's folder goes with its last file.
        _ = path.parent().map(fs::remove_dir);
        change.removed += 1;
    }
    write(&manifest_path, after.text().as_bytes())?;
    Ok(change)
}
