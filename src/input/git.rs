//! Files of a git revision, read from the object store without a checkout.

use super::files::{File, Place, Tree};
use crate::{
    cleanup::lock,
    error::{Error, Result},
};
use git2::{ObjectType, Oid, TreeWalkMode, TreeWalkResult};
use std::{
    io,
    path::{Component, Path, PathBuf},
    sync::{Arc, Mutex},
};

#[derive(Clone)]
pub struct Repository(Arc<Mutex<git2::Repository>>);

#[derive(Clone)]
pub struct Blob {
    repository: Repository,
    pub id: Oid,
}

impl Blob {
    pub fn read(&self) -> io::Result<Vec<u8>> {
        lock(&self.repository.0)
            .find_blob(self.id)
            .map(|blob| blob.content().to_vec())
            .map_err(|why| io::Error::other(why.message()))
    }
}

pub struct Commit {
    pub id: String,
    /// `2026-12-31`, in the author's time zone.
    pub date: String,
    pub subject: String,
}

fn failed(why: git2::Error) -> Error {
    Error::Usage(format!("git: {}", why.message()))
}

impl Repository {
    /// The repository that `path` is in, or would be in if it existed.
    pub fn around(path: &Path) -> Result<Self> {
        let absolute = std::path::absolute(path).map_err(Error::io(path.display()))?;
        let start = absolute.ancestors().find(|folder| folder.exists()).unwrap_or(path);
        let found = git2::Repository::discover(start)
            .map_err(|why| Error::input(start.display(), format!("revisions need a git repository: {}", why.message())));
        Ok(Self(Arc::new(Mutex::new(found?))))
    }

    /// A path on disk, as the repository names it.
    pub fn relative(&self, path: &Path) -> Result<PathBuf> {
        let mut whole = PathBuf::new();
        for part in std::path::absolute(path).map_err(Error::io(path.display()))?.components() {
            if part == Component::ParentDir {
                _ = whole.pop()
            } else {
                whole.push(part)
            }
            whole = whole.canonicalize().unwrap_or(whole);
        }
        let root = lock(&self.0).workdir().and_then(|root| root.canonicalize().ok()).unwrap_or_default();
        whole
            .strip_prefix(root)
            .map(PathBuf::from)
            .map_err(|_| Error::input(path.display(), "this is outside the git repository"))
    }

    /// `REV:PATH`. The path is tried from the working folder first, and then from the root, as git has it.
    pub fn named(&self, revision: &str, path: &str) -> Result<Tree> {
        let near = self.relative(Path::new(if path.is_empty() { "." } else { path })).and_then(|near| self.tree(revision, &near));
        let tree = match near {
            Ok(Some(tree)) => Some(tree),
            _ => self.tree(revision, Path::new(path))?,
        };
        tree.ok_or_else(|| Error::input(format!("{revision}:{path}"), "this revision has no such path"))
    }

    /// `None` if the revision has nothing at `path`, which is from the root.
    pub fn tree(&self, revision: &str, path: &Path) -> Result<Option<Tree>> {
        let repository = lock(&self.0);
        let name = format!("{revision}:{}", path.display());
        let root = repository.revparse_single(revision).and_then(|found| found.peel_to_tree()).map_err(|_| {
            let branch = revision.strip_prefix("origin/").unwrap_or(revision);
            let advice = match repository.is_shallow() {
                true if revision.contains(['~', '^']) => "This clone is shallow: run `git fetch --unshallow`".into(),
                true => format!(
                    "This clone is shallow: run `git fetch --depth=1 origin {branch}:{}`",
                    revision.replace("origin/", "refs/remotes/origin/")
                ),
                false => "Check the name, or run `git fetch`".into(),
            };
            Error::input(&name, format!("there is no file of this name, and git has no revision `{revision}`. {advice}"))
        })?;
        let Ok(id) = (if path.as_os_str().is_empty() { Ok(root.id()) } else { root.get_path(path).map(|entry| entry.id()) })
        else {
            return Ok(None);
        };
        let file = |name: &str, origin: &str, id| File {
            name: name.into(),
            origin: origin.into(),
            place: Place::Git(Blob { repository: self.clone(), id }),
        };
        let Ok(folder) = repository.find_tree(id) else {
            let files = vec![file(&name, &path.file_name().unwrap_or_default().to_string_lossy(), id)];
            return Ok(Some(Tree { name, is_folder: false, files }));
        };
        let mut files = Vec::new();
        let visit = |parent: &str, entry: &git2::TreeEntry| {
            let origin = format!("{parent}{}", String::from_utf8_lossy(entry.name_bytes()));
            if entry.name_bytes().starts_with(b".") {
                return TreeWalkResult::Skip;
            }
            files
                .extend((entry.kind() == Some(ObjectType::Blob)).then(|| file(&format!("{name}/{origin}"), &origin, entry.id())));
            TreeWalkResult::Ok
        };
        folder.walk(TreeWalkMode::PreOrder, visit).map_err(failed)?;
        Ok(Some(Tree { name, is_folder: true, files }))
    }

    /// The commits that changed `path`, along first parents, oldest first.
    pub fn history(&self, path: &Path) -> Result<Vec<Commit>> {
        let repository = lock(&self.0);
        let mut walk = repository.revwalk().map_err(failed)?;
        walk.push_head().and_then(|()| walk.simplify_first_parent()).map_err(failed)?;
        let (mut commits, mut previous) = (Vec::new(), None);
        for id in walk.collect::<Result<Vec<_>, _>>().map_err(failed)?.into_iter().rev() {
            let commit = repository.find_commit(id).map_err(failed)?;
            let tree = commit.tree().map_err(failed)?;
            let found =
                if path.as_os_str().is_empty() { Some(tree.id()) } else { tree.get_path(path).ok().map(|entry| entry.id()) };
            if std::mem::replace(&mut previous, found) != found {
                let when = commit.author().when();
                let date = chrono::DateTime::from_timestamp(when.seconds() + 60 * i64::from(when.offset_minutes()), 0)
                    .unwrap_or_default();
                let subject = String::from_utf8_lossy(commit.message_bytes()).lines().next().unwrap_or_default().into();
                commits.push(Commit { id: id.to_string(), date: date.date_naive().to_string(), subject });
            }
        }
        Ok(commits)
    }
}
