//! The commands that need no baseline: `OLD NEW`, `decode` and `lint`.

use super::{arguments::Shared, output};
use crate::{
    engine::{self, decode},
    error::{Error, Result},
    model::Pair,
    policy::FailOn,
    report::{Format, decoded},
};
use std::{
    io,
    path::{Path, PathBuf},
};

pub fn compare(sides: &[PathBuf], shared: &Shared) -> Result<bool> {
    let [old, new] = sides else { return Err(Error::Usage("give two inputs, OLD and NEW, or a command. See --help".into())) };
    if old == "-" && new == "-" {
        return Err(Error::Usage("only one side can be standard input".into()));
    }
    let options = shared.options(shared.named_policy()?, FailOn::Renamed);
    let inputs = Pair::new(old, new).par_map(|path| engine::open(path, &options)).transpose()?;
    shared.check_destinations(&[Format::Csv], &[&inputs.old, &inputs.new])?;
    let mut report = engine::compare(&inputs.old, &inputs.new, &options)?;
    report.command = shared.command_line(&[old, new], false);
    // Freeing every statement of a large listing would only delay the exit.
    std::mem::forget(inputs);
    output::reports(report, None, shared)
}

pub fn decode(file: &Path, shared: &Shared) -> Result<bool> {
    let options = shared.options(shared.named_policy()?, FailOn::Never);
    let input = engine::open(file, &options)?;
    shared.check_destinations(&[Format::Junit, Format::Sarif], &[&input])?;
    for (format, path) in shared.destinations() {
        let [head, between, tail] = decoded::frame(format);
        output::to(path, |out| {
            let mut before = &head;
            let render = |entry: &_, subject: &crate::analysis::Subject| {
                decoded::render(&decode::kernel(entry, subject, &options, format == Format::Json), format)
            };
            let mut written = Ok(());
            let outcome = decode::each(&input, &options, render, |bytes| {
                written = out.write_all(std::mem::replace(&mut before, &between).as_bytes()).and_then(|()| out.write_all(&bytes));
                written.as_ref().copied().map_err(|why| Error::Usage(why.to_string()))
            });
            written.and(outcome.map_err(io::Error::other)).and_then(|()| out.write_all(tail.as_bytes()))
        })?;
    }
    Ok(true)
}

pub fn lint(files: &[PathBuf], shared: &Shared) -> Result<bool> {
    let options = shared.options(shared.named_policy()?, FailOn::Regression);
    let input = engine::open_all(files, &options.reading)?;
    shared.check_destinations(&[Format::Csv], &[&input])?;
    let (report, decoded) = decode::lint(&input, &options, options.detail.changes)?;
    output::reports(report, Some(&decoded), shared)
}
