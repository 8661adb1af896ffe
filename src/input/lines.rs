//! Streams a text of any size past the SASS indexer.
//!
//! Nearly all of a dump is instructions, which the index has no use for. All threads first find the stretches that
//! hold nothing else, and the indexer then reads only what lies between them.

use super::Store;
use crate::{error::Fault, isa::sass::Indexer, limits};
use rayon::prelude::*;
use std::{
    io::{self, BufRead, BufReader, Read, SeekFrom},
    ops::{ControlFlow, Range},
};

/// What one thread skims at a time. A smaller text is not skimmed.
const SPAN: u64 = 1 << 20;
/// The least that is passed over at once.
const STRETCH: usize = 1 << 11;

/// Calls `each` on runs of whole lines, with their endings. A line past the limit is cut just beyond it.
fn blocks<T>(from: &mut dyn Read, mut each: impl FnMut(&[u8]) -> ControlFlow<T>) -> io::Result<Option<T>> {
    let (mut reader, mut straddling) = (BufReader::with_capacity(1 << 16, from), Vec::new());
    loop {
        let chunk = reader.fill_buf()?;
        let whole = memchr::memrchr(b'\n', chunk).map_or(0, |last| last + 1);
        if let ControlFlow::Break(result) = each(&chunk[..whole]) {
            return Ok(Some(result));
        }
        reader.consume(whole);
        straddling.clear();
        if reader.by_ref().take(limits::LINE as u64 + 1).read_until(b'\n', &mut straddling)? == 0 {
            return Ok(None);
        }
        if let ControlFlow::Break(result) = each(&straddling) {
            return Ok(Some(result));
        }
    }
}

/// Cuts `text` after the first line ending that is at least `least` bytes in, again and again.
fn pieces(mut text: &[u8], least: usize) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let end = text.get(least..).and_then(|rest| memchr::memchr(b'\n', rest)).map_or(text.len(), |at| least + at + 1);
        text.split_off(..end).filter(|piece| !piece.is_empty())
    })
}

/// Calls `each` on every line, with its ending.
pub fn scan<T>(from: &mut dyn Read, mut each: impl FnMut(&[u8]) -> ControlFlow<T>) -> io::Result<Option<T>> {
    blocks(from, |block| pieces(block, 0).try_for_each(&mut each))
}

/// The stretches of code in the span at `start`, each with its number of lines.
fn skim(store: &Store, start: u64) -> io::Result<Vec<(Range<u64>, usize)>> {
    let (mut stretches, mut at) = (Vec::new(), start);
    let note = |block: &[u8]| {
        for piece in pieces(block, STRETCH) {
            let range = at..at + piece.len() as u64;
            at = range.end;
            // A span may start in the middle of a line.
            stretches.extend(Indexer::lines_of_code(piece).filter(|_| range.start > start).map(|lines| (range, lines)));
        }
        ControlFlow::<()>::Continue(())
    };
    store.stream(start, |from| blocks(&mut from.take(SPAN), note))?;
    Ok(stretches)
}

pub fn index(store: &Store, indexer: &mut Indexer) -> io::Result<Result<(), Fault>> {
    let length = store.len()?;
    let starts: Vec<u64> = (0..length).step_by(SPAN as usize).filter(|_| length > SPAN).collect();
    let stretches = starts.into_par_iter().map(|start| skim(store, start)).collect::<io::Result<Vec<_>>>()?;
    store.stream(0, |from| {
        let mut at = 0;
        for (range, lines) in stretches.into_iter().flatten().chain([(u64::MAX..u64::MAX, 0)]) {
            if at < range.start {
                from.seek(SeekFrom::Start(at))?;
                let line = |line: &[u8]| indexer.line(line).map_or_else(ControlFlow::Break, ControlFlow::Continue);
                if let Some(fault) = scan(&mut Read::take(&mut *from, range.start - at), line)? {
                    return Ok(Err(fault));
                }
            }
            at = if indexer.passes_over(range.end - range.start, lines) { range.end } else { range.start };
        }
        Ok(Ok(()))
    })
}
