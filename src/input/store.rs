//! Bytes that can be read again, a range at a time, without being held in memory.

use crate::cleanup::lock;
use std::{
    fs,
    io::{self, Read, Seek, SeekFrom, Write},
    ops::Range,
    path::PathBuf,
    sync::Mutex,
};
use tempfile::SpooledTempFile;

/// A spool stays in memory up to this size, and then moves to a file with no name.
const IN_MEMORY: usize = 16 << 20;

pub trait Stream: Read + Seek {}

impl<T: Read + Seek> Stream for T {}

pub enum Store {
    /// Opened for each read, so that a folder of any size needs few descriptors.
    Path(PathBuf),
    Spool(Mutex<SpooledTempFile>),
}

impl Store {
    pub fn spool(mut from: impl Read) -> io::Result<Self> {
        let mut spool = SpooledTempFile::new(IN_MEMORY);
        io::copy(&mut from, &mut spool)?;
        Ok(Self::Spool(Mutex::new(spool)))
    }

    /// Adds to a spool, and says where.
    pub fn append(&self, bytes: &[u8]) -> io::Result<Range<u64>> {
        let Self::Spool(spool) = self else { return Err(io::ErrorKind::Unsupported.into()) };
        let mut spool = lock(spool);
        let start = spool.seek(SeekFrom::End(0))?;
        spool.write_all(bytes)?;
        Ok(start..start + bytes.len() as u64)
    }

    pub fn len(&self) -> io::Result<u64> {
        match self {
            Self::Path(path) => Ok(fs::metadata(path)?.len()),
            Self::Spool(spool) => lock(spool).seek(SeekFrom::End(0)),
        }
    }

    /// Gives `read` the bytes from `start` on.
    pub fn stream<T>(&self, start: u64, read: impl FnOnce(&mut dyn Stream) -> io::Result<T>) -> io::Result<T> {
        match self {
            Self::Path(path) => {
                let mut file = fs::File::open(path)?;
                file.seek(SeekFrom::Start(start))?;
                read(&mut file)
            }
            Self::Spool(spool) => {
                let mut spool = lock(spool);
                spool.seek(SeekFrom::Start(start))?;
                read(&mut *spool)
            }
        }
    }

    /// As much of `range` as there is.
    pub fn read(&self, range: Range<u64>) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity((range.end - range.start).min(IN_MEMORY as u64) as usize);
        self.read_onto(range, &mut bytes).map(|_| bytes)
    }

    pub fn read_onto(&self, range: Range<u64>, bytes: &mut Vec<u8>) -> io::Result<usize> {
        self.stream(range.start, |from| from.take(range.end - range.start).read_to_end(bytes))
    }
}
