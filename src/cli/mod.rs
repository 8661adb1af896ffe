//! The command line: arguments in, an exit status out.

mod arguments;
mod compare;
mod explain;
mod gate;
mod history;
mod output;
mod review;

use crate::{cleanup, error::Error, report::plain};
use arguments::{Arguments, Command};
use clap::{CommandFactory, Parser};
use std::{io::Write, process::ExitCode};

/// Runs the program. 0 is passed, 1 is failed, and 2 is could not compare.
pub fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(passed) => ExitCode::from(u8::from(!passed)),
        Err(why) => {
            cleanup::wait_if_abandoned();
            _ = writeln!(std::io::stderr(), "error: {}", plain(&why.to_string()));
            ExitCode::from(2)
        }
    }
}

fn run(arguments: Arguments) -> Result<bool, Error> {
    let shared = &arguments.shared;
    if let Some(jobs) = shared.jobs {
        rayon::ThreadPoolBuilder::new()
            .num_threads(jobs.into())
            .build_global()
            .map_err(|why| Error::Usage(format!("--jobs: {why}")))?;
    }
    // Without a handler an interrupt still ends the program, only less tidily.
    _ = ctrlc::set_handler(|| {
        cleanup::abandon();
        std::process::exit(130);
    });
    match arguments.command {
        None => compare::compare(&arguments.sides, shared),
        Some(Command::Decode { file }) => compare::decode(&file, shared),
        Some(Command::Lint { files }) => compare::lint(&files, shared),
        Some(Command::Record { project }) => gate::record(&project, shared),
        Some(Command::Check { project, against }) => gate::check(&project, against.as_deref(), shared),
        Some(Command::Review { project }) => review::review(&project, shared),
        Some(Command::Log { name, place }) => history::log(name, &place, shared),
        Some(Command::GitDiff { arguments }) => history::git_diff(&arguments, shared),
        Some(Command::Explain { name }) => output::print(shared, explain::explain(name.as_deref())?.as_bytes()),
        Some(Command::Schema { of }) => output::print(shared, explain::schema(of).as_bytes()),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "sassdiff", &mut script);
            output::print(shared, &script)
        }
    }
}
