//! What an argument names: a file, a folder, standard input, or a path in a git revision.

use super::{Store, git};
use crate::{
    error::{Error, Result},
    limits,
};
use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::Arc,
};

#[derive(Clone)]
pub enum Place {
    Disk(PathBuf),
    Stdin,
    Git(git::Blob),
}

#[derive(Clone)]
pub struct File {
    /// For messages.
    pub name: Arc<str>,
    /// Relative to its folder, with `/` between parts.
    pub origin: Arc<str>,
    pub place: Place,
}

pub struct Tree {
    pub name: String,
    pub is_folder: bool,
    /// In order of path.
    pub files: Vec<File>,
}

const HEAD: u64 = 4096;

impl File {
    pub fn on_disk(path: &Path, origin: &Path) -> Self {
        let origin = origin.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
        Self { name: path.to_string_lossy().into(), origin: origin.into(), place: Place::Disk(path.into()) }
    }

    pub fn blob_id(&self) -> Option<git2::Oid> {
        if let Place::Git(blob) = &self.place { Some(blob.id) } else { None }
    }

    /// A pipe can be read only once.
    pub fn is_repeatable(&self) -> bool {
        match &self.place {
            Place::Disk(path) => path.is_file(),
            Place::Stdin => false,
            Place::Git(_) => true,
        }
    }

    /// Its bytes, and the first few of them.
    pub fn open(&self) -> Result<(Store, Vec<u8>)> {
        let store = match &self.place {
            Place::Disk(path) if path.is_file() => Ok(Store::Path(path.clone())),
            Place::Disk(pipe) => fs::File::open(pipe).and_then(Store::spool),
            Place::Stdin => Store::spool(io::stdin().lock()),
            Place::Git(blob) => blob.read().and_then(|bytes| Store::spool(&bytes[..])),
        };
        store
            .and_then(|store| Ok((store.read(0..HEAD)?, store)))
            .map(|(head, store)| (store, head))
            .map_err(Error::io(&self.name))
    }

    pub fn text(&self) -> Result<String> {
        let bytes = match &self.place {
            Place::Git(blob) => blob.read(),
            _ => self.open()?.0.read(0..limits::UNIT),
        };
        Ok(encoding_rs::UTF_8.decode(&bytes.map_err(Error::io(&self.name))?).0.into_owned())
    }
}

impl Tree {
    pub fn locate(argument: &Path) -> Result<Self> {
        let name = argument.to_string_lossy().into_owned();
        let single = |file| Ok(Self { name: name.clone(), is_folder: false, files: vec![file] });
        match fs::metadata(argument) {
            _ if name == "-" => single(File { name: "standard input".into(), origin: "-".into(), place: Place::Stdin }),
            Ok(found) if found.is_dir() => Self::walk(argument),
            Ok(_) => single(File::on_disk(argument, Path::new(argument.file_name().unwrap_or_default()))),
            Err(why) => match name.split_once(':').filter(|(revision, _)| !revision.is_empty()) {
                Some((revision, path)) if !argument.is_absolute() => {
                    git::Repository::around(Path::new("."))?.named(revision, path)
                }
                _ => Err(Error::io(name)(why)),
            },
        }
    }

    /// Hidden entries are left out. A link to a file is followed and a link to a folder is not, so there are no loops.
    fn walk(folder: &Path) -> Result<Self> {
        let walker = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter();
        let mut files = Vec::new();
        for entry in walker.filter_entry(|entry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")) {
            let entry = entry.map_err(|why| Error::input(folder.display(), why))?;
            let path = entry.path();
            if entry.file_type().is_file() || path.is_file() {
                files.push((entry.path_is_symlink(), File::on_disk(path, path.strip_prefix(folder).unwrap_or(path))));
            }
        }
        // `libk.so` and `libk.so.1` are one library.
        let root = folder.canonicalize().map_err(Error::io(folder.display()))?;
        let is_alias = |file: &File| matches!(&file.place, Place::Disk(path) if path.canonicalize().is_ok_and(|real| real.starts_with(&root)));
        let files = files.into_iter().filter(|(is_link, file)| !is_link || !is_alias(file)).map(|(_, file)| file).collect();
        Ok(Self { name: folder.to_string_lossy().into(), is_folder: true, files })
    }
}
