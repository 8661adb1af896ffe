//! Baselines: a folder with a manifest and one file a kernel, made to be kept in git and read in a review.

mod kernel_file;
mod manifest;
mod record;

pub use record::{Change, Scope, update};

use crate::{
    error::{Error, Result},
    input::{Entry, File, Input, Tree},
};
use foldhash::HashMap;
use manifest::Manifest;
use rayon::prelude::*;

/// The first line of every file that sassdiff writes. It overwrites and deletes no others.
const MARK: &str = "# sassdiff baseline. Do not edit: run `sassdiff record`.";

/// A merge conflict puts one line above it.
fn starts_with_mark(file: &File) -> bool {
    let has_mark = |head: &[u8]| String::from_utf8_lossy(head).lines().take(2).any(|line| line.contains(MARK));
    file.is_repeatable() && file.open().is_ok_and(|(_, head)| has_mark(&head))
}

/// A folder without the baselines inside it, whose listings would pass for dumps.
pub fn left_out_of(tree: &Tree) -> Tree {
    let files = tree.files.iter().filter(|file| !(file.origin.ends_with(".yaml") && starts_with_mark(file))).cloned().collect();
    Tree { name: tree.name.clone(), is_folder: tree.is_folder, files }
}

/// Whether this is a baseline's folder, or one of its kernel files.
pub fn is_one(tree: &Tree) -> bool {
    let mut candidates = tree.files.iter().filter(|file| !tree.is_folder || *file.origin == *manifest::NAME);
    candidates.any(starts_with_mark)
}

/// The kernel files that a baseline's manifest lists, and its toolchain.
fn files(tree: &Tree) -> Result<(Vec<&File>, Option<String>)> {
    if !tree.is_folder {
        return Ok((tree.files.iter().collect(), None));
    }
    let file = manifest_of(tree).ok_or_else(|| missing(&tree.name))?;
    let manifest = Manifest::read(file)?;
    Ok((listed(tree, file, &manifest)?, manifest.toolchain))
}

fn manifest_of(tree: &Tree) -> Option<&File> {
    tree.files.iter().find(|file| *file.origin == *manifest::NAME)
}

fn listed<'t>(tree: &'t Tree, file: &File, manifest: &Manifest) -> Result<Vec<&'t File>> {
    if manifest.incomplete {
        return Err(Error::input(
            &file.name,
            "a `sassdiff record` was cut short here. Run it again, or restore the folder from git",
        ));
    }
    let by_name: HashMap<&str, &File> = tree.files.iter().map(|file| (&*file.origin, file)).collect();
    let find = |name: &String| {
        let advice = "the manifest lists this file, but it is not there. Restore it from git, or run `sassdiff record`";
        by_name.get(&**name).copied().ok_or_else(|| Error::input(format!("{}/{name}", tree.name), advice))
    };
    manifest.kernels.iter().map(find).collect()
}

/// Follows a baseline through its commits, most of which leave the manifest as it was.
#[derive(Default)]
pub struct Manifests(Option<(git2::Oid, Manifest)>);

impl Manifests {
    /// The kernel files of a folder or file in git, which are none if it is no baseline.
    pub fn files<'t>(&mut self, tree: &'t Tree) -> Result<Vec<&'t File>> {
        if !tree.is_folder {
            return Ok(tree.files.iter().filter(|file| starts_with_mark(file)).collect());
        }
        let Some((file, id)) = manifest_of(tree).and_then(|file| Some((file, file.blob_id()?))) else { return Ok(Vec::new()) };
        if self.0.as_ref().is_none_or(|(known, _)| *known != id) {
            self.0 = starts_with_mark(file).then(|| Manifest::read(file)).transpose()?.map(|manifest| (id, manifest));
        }
        self.0.as_ref().map_or(Ok(Vec::new()), |(_, manifest)| listed(tree, file, manifest))
    }
}

pub fn exists(folder: &std::path::Path) -> bool {
    folder.join(manifest::NAME).exists()
}

pub fn missing(folder: impl std::fmt::Display) -> Error {
    Error::input(folder, "there is no baseline here. Make one with `sassdiff record`, or name its folder with --baseline")
}

pub fn entry(file: &File) -> Result<Entry> {
    kernel_file::index(file)
}

pub fn read(tree: &Tree) -> Result<Input> {
    let (files, toolchain) = files(tree)?;
    let entries = files.into_par_iter().map(entry).collect::<Vec<_>>().into_iter().collect::<Result<_>>()?;
    Ok(Input { name: tree.name.clone(), entries, toolchain, ..Input::default() })
}

/// A file's text with plain line endings, unless a merge has left it in two minds.
fn text_of(file: &File) -> Result<String> {
    let mut text = file.text()?;
    if text.contains('\r') {
        text = text.replace("\r\n", "\n");
    }
    match text
        .starts_with("<<<<<<< ")
        .then_some(0)
        .or_else(|| memchr::memmem::find(text.as_bytes(), b"\n<<<<<<< ").map(|at| at + 1))
    {
        Some(at) => {
            let advice = "this is a merge conflict. Take either side, build, and run `sassdiff record`";
            Err(crate::error::Fault::new(1 + text[..at].matches('\n').count(), advice).within(&file.name))
        }
        None => Ok(text),
    }
}
