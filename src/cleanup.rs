//! Temporary files and child processes that must not outlive an interrupt.

use std::{
    io,
    path::{Path, PathBuf},
    process::{Child, Command},
    sync::{Arc, Mutex, MutexGuard, PoisonError, Weak},
};
use tempfile::NamedTempFile;

struct Registry {
    files: Vec<PathBuf>,
    children: Vec<Weak<Mutex<Child>>>,
}

static REGISTRY: Mutex<Registry> = Mutex::new(Registry { files: Vec::new(), children: Vec::new() });

/// Nothing here is left half changed by a panic, so poisoning is of no interest.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn temporary_file(folder: &Path) -> io::Result<NamedTempFile> {
    let mut registry = lock(&REGISTRY);
    let mut builder = tempfile::Builder::new();
    // As any other new file: the umask applies.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(if folder == std::env::temp_dir() { 0o600 } else { 0o666 }));
    let file = builder.prefix(".sassdiff-").tempfile_in(folder)?;
    registry.files.push(file.path().into());
    Ok(file)
}

/// Puts a whole new file in place of `path`, or leaves it as it was.
pub fn replace(path: &Path, write: impl FnOnce(&mut dyn io::Write) -> io::Result<()>) -> io::Result<()> {
    let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut file = io::BufWriter::new(temporary_file(folder)?);
    write(&mut file)?;
    file.into_inner()?.persist(path)?;
    Ok(())
}

pub fn spawn(command: &mut Command) -> io::Result<Arc<Mutex<Child>>> {
    let mut registry = lock(&REGISTRY);
    let child = Arc::new(Mutex::new(command.spawn()?));
    registry.children.push(Arc::downgrade(&child));
    Ok(child)
}

/// Removes and stops everything, and lets nothing else start. The process must end next.
pub fn abandon() {
    let registry = lock(&REGISTRY);
    for child in registry.children.iter().filter_map(Weak::upgrade) {
        let mut child = lock(&child);
        _ = child.kill();
        _ = child.wait();
    }
    registry.files.iter().for_each(|path| _ = std::fs::remove_file(path));
    std::mem::forget(registry);
}

/// Never returns once `abandon` has begun, so that what it breaks is not reported as an error.
pub fn wait_if_abandoned() {
    drop(lock(&REGISTRY));
}
