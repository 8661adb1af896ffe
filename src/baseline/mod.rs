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

fn starts_with_mark(file: &File) -> bool {
    file.is_repeatable() && file.open().is_ok_and(|(_, head)| String::from_utf8_lossy(&head).contains(MARK))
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
pub fn files(tree: &Tree) -> Result<(Vec<&File>, Option<String>)> {
    if !tree.is_folder {
        return Ok((tree.files.iter().collect(), None));
    }
    let by_name: HashMap<&str, &File> = tree.files.iter().map(|file| (&*file.origin, file)).collect();
    let file = by_name.get(manifest::NAME).ok_or_else(|| missing(&tree.name))?;
    let manifest = Manifest::read(file)?;
    if manifest.incomplete {
        return Err(Error::input(
            &file.name,
            "a `sassdiff record` was cut short here. Run it again, or restore the folder from git",
        ));
    }
    let find = |name: &String| {
        let advice = "the manifest lists this file, but it is not there. Restore it from git, or run `sassdiff record`";
        by_name.get(&**name).copied().ok_or_else(|| Error::input(format!("{}/{name}", tree.name), advice))
    };
    Ok((manifest.kernels.iter().map(find).collect::<Result<_>>()?, manifest.toolchain))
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
