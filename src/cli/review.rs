//! `review`: each kernel that differs from the baseline, worst first, to accept or skip.

use super::{
    arguments::{Project, Shared},
    gate::{self, Gate},
    output,
};
use crate::{
    baseline::{self, Scope},
    engine,
    error::{Error, Result},
    model::Verdict,
    report::{Format, terminal},
};
use std::io::{self, IsTerminal};

/// One key from a terminal, or the first letter of a line from anything else. The end of input quits.
fn key() -> io::Result<char> {
    if io::stdin().is_terminal() && io::stderr().is_terminal() {
        return Ok(match console::Term::stderr().read_key()? {
            console::Key::Char(key) => key,
            console::Key::Escape => 'q',
            _ => ' ',
        });
    }
    Ok(io::stdin().lines().next().transpose()?.map_or('q', |line| line.trim().chars().next().unwrap_or(' ')))
}

pub fn review(project: &Project, shared: &Shared) -> Result<bool> {
    let mut gate = Gate::new(project, shared)?;
    gate.options.detail.listings = usize::MAX;
    let inputs = gate.both(None)?;
    let (mut report, entries) = engine::compare_entries(inputs.as_ref(), &gate.options)?;
    report.command = gate::command_line("check", project, shared, false);
    let mut queue: Vec<_> =
        report.kernels.iter().zip(entries).filter(|(kernel, _)| kernel.verdict != Verdict::Identical).collect();
    queue.sort_by_key(|(kernel, _)| kernel.severity());
    let (mut accepted, mut accepted_verdicts, mut has_quit) = (Vec::new(), Vec::new(), false);
    for (number, (kernel, entries)) in queue.iter().enumerate() {
        let mut answer = if accepted_verdicts.contains(&kernel.verdict) {
            'a'
        } else if has_quit {
            's'
        } else {
            ' '
        };
        if answer == ' ' {
            let page = terminal::render_kernel(&report, kernel, shared.style(Format::Text, None));
            let prompt =
                format!("[{}/{}]  a accept   s skip   A accept all {}   q quit", number + 1, queue.len(), kernel.verdict);
            output::to(None, |out| writeln!(out, "{page}\n{prompt}"))?;
        }
        while !"asAq".contains(answer) {
            answer = key().map_err(Error::io("nothing was accepted, because standard input failed"))?;
        }
        has_quit |= answer == 'q';
        accepted_verdicts.extend((answer == 'A').then_some(kernel.verdict));
        accepted.extend("aA".contains(answer).then_some(*entries));
    }
    let mut text = format!("\n{} accepted, {} skipped\n", accepted.len(), queue.len() - accepted.len());
    if !accepted.is_empty() {
        let is_whole = accepted.len() == queue.len() && shared.kernel.is_empty() && shared.arch.is_empty();
        let replaced = accepted.iter().filter_map(|entries| entries.old).map(|entry| entry.path.clone()).collect();
        let new: Vec<_> = if is_whole {
            inputs.new.entries.iter().collect()
        } else {
            accepted.iter().filter_map(|entries| entries.new).collect()
        };
        let scope = if is_whole { Scope::Everything } else { Scope::Only(replaced) };
        text += &gate::describe(
            &baseline::update(&gate.folder, &inputs.new, &new, &scope, &gate.options.disassembler())?,
            &gate.folder,
        );
    }
    output::print(
        shared,
        if queue.is_empty() { b"Nothing to review: every kernel is identical to the baseline.\n" } else { text.as_bytes() },
    )
}
