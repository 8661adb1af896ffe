//! Where reports go. A file is replaced whole or not at all, and a closed pipe is nobody's error.

use super::arguments::Shared;
use crate::{
    cleanup,
    engine::Detail,
    error::{Error, Result},
    input::Input,
    outcome::{Decoded, Report},
    report::{self, Format, Style, terminal},
};
use clap::ColorChoice;
use std::{
    fs,
    io::{self, Write},
    path::Path,
};

/// The text report opens listings unasked if no more kernels than this differ.
const FEW: usize = 3;
/// More listings than this never fit in a comment.
const MOST_IN_MARKDOWN: usize = 400;

impl Shared {
    /// Each report to write, and its file; none means standard output.
    pub fn destinations(&self) -> impl Iterator<Item = (Format, Option<&Path>)> {
        let extra = self.report.iter().map(|(format, path)| (*format, Some(&**path)));
        extra.chain([(self.format, self.output.as_deref())]).map(|(format, path)| (format, path.filter(|&path| path != "-")))
    }

    fn most_listings(&self, format: Format) -> usize {
        match format {
            Format::Html => usize::MAX,
            Format::Markdown => MOST_IN_MARKDOWN,
            Format::Text if self.all || !self.kernel.is_empty() => usize::MAX,
            Format::Text => FEW,
            _ => 0,
        }
    }

    pub fn detail(&self) -> Detail {
        let wants = |wanted| self.destinations().any(|(format, _)| format == wanted);
        let listings = self.destinations().map(|(format, _)| self.most_listings(format)).max().unwrap_or(0);
        Detail { changes: wants(Format::Json), listings, threads: wants(Format::Html) }
    }

    /// Also sets the colour for what is rendered next.
    pub fn style(&self, format: Format, path: Option<&Path>) -> Style {
        let is_automatic = path.is_none() && anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
        terminal::set_colour(self.color == ColorChoice::Always || self.color == ColorChoice::Auto && is_automatic);
        let measured =
            || terminal_size::terminal_size_of(io::stdout()).filter(|_| path.is_none()).map(|(width, _)| width.0.into());
        let width = self.width.filter(|&width| width > 0).or_else(measured).unwrap_or(120);
        Style {
            width,
            context: self.context,
            in_full: self.all,
            all_patterns: self.patterns,
            most_listings: self.most_listings(format),
        }
    }

    /// Refuses, before any work is done, a format that the command does not have or a report on top of an input.
    pub fn check_destinations(&self, refused: &[Format], inputs: &[&Input]) -> Result<()> {
        for (format, path) in self.destinations() {
            if refused.contains(&format) {
                return Err(Error::Usage(format!(
                    "this command has no {} format. See --help",
                    format!("{format:?}").to_lowercase()
                )));
            }
            let Some((path, real)) = path.and_then(|path| Some((path, path.canonicalize().ok()?))) else { continue };
            let mut files: Vec<&str> = inputs.iter().flat_map(|input| &input.entries).map(|entry| &*entry.path).collect();
            files.dedup();
            if files.into_iter().any(|file| Path::new(file).canonicalize().is_ok_and(|file| file == real)) {
                return Err(Error::input(
                    path.display(),
                    "this is one of the inputs, and the report would overwrite it. Choose another file",
                ));
            }
        }
        Ok(())
    }
}

fn buffered(out: &mut dyn Write, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = io::BufWriter::with_capacity(1 << 16, out);
    write(&mut out).and_then(|()| out.flush())
}

pub fn to(path: Option<&Path>, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let written = match path {
        None => buffered(&mut io::stdout().lock(), write),
        // A device, a pipe or a link is written through, not replaced.
        Some(path) if fs::symlink_metadata(path).is_ok_and(|found| !found.is_file()) => {
            fs::File::create(path).and_then(|mut out| buffered(&mut out, write))
        }
        Some(path) => cleanup::replace(path, write),
    };
    match written.map_err(io::Error::downcast::<Error>) {
        Err(Ok(inner)) => Err(inner),
        Err(Err(why)) if why.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::io(path.map_or("standard output".into(), Path::to_string_lossy))(why))
        }
        _ => Ok(()),
    }
}

pub fn print(shared: &Shared, bytes: &[u8]) -> Result<bool> {
    to(shared.output.as_deref(), |out| out.write_all(bytes)).map(|()| true)
}

/// Writes every report that was asked for, and says whether the gate passed.
pub fn reports(report: Report, decoded: Option<&Decoded>, shared: &Shared) -> Result<bool> {
    for (format, path) in shared.destinations() {
        to(path, |out| match decoded.filter(|_| format == Format::Json) {
            Some(decoded) => report::json(decoded, out),
            None => report::write(&report, format, shared.style(format, path), out),
        })?;
    }
    let passed = report.passed;
    // The process is about to end, and freeing a large report piece by piece takes a while.
    std::mem::forget(report);
    Ok(passed)
}
