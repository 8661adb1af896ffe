//! The commands that work with git: `log` and `git-diff`.

use super::{
    arguments::{Place, Shared},
    output,
};
use crate::{
    baseline, engine,
    error::{Error, Result},
    input::{self, Entry, File, Input, git},
    model::{Pair, Verdict},
    names,
    outcome::{KernelReport, Report, SCHEMA},
    policy::{FailOn, Policy},
    report::{self, Format, plain, terminal},
};
use foldhash::HashMap;
use std::{fmt::Write, path::PathBuf};

pub fn log(name: String, place: &Place, shared: &Shared) -> Result<bool> {
    shared.check_destinations(&[Format::Csv, Format::Html, Format::Junit, Format::Markdown, Format::Sarif], &[])?;
    let policy = Policy::find(shared.config.as_deref())?;
    let folder = place.folder(&policy);
    let mut selecting = shared.options(Policy::default(), FailOn::Never);
    let options =
        engine::Options { is_gate: false, kernels: Vec::new(), reading: input::Reading::default(), ..selecting.clone() };
    selecting.kernels = vec![name.clone().into()];
    let repository = git::Repository::around(&folder)?;
    let path = repository.relative(&folder)?;
    // Most commits leave most files alone, so each version of a file is read once.
    let mut known: HashMap<git2::Oid, Entry> = HashMap::default();
    let mut manifests = baseline::Manifests::default();
    let mut is_wanted: HashMap<String, bool> = HashMap::default();
    let (mut previous, mut steps) = ((Vec::new(), Input::default()), Vec::<(git::Commit, Report)>::new());
    for commit in repository.history(&path)? {
        let tree = repository.tree(&commit.id, &path)?;
        let (mut ids, mut input) = (Vec::new(), Input::default());
        for file in tree.as_ref().map(|tree| manifests.files(tree)).transpose()?.unwrap_or_default() {
            let Some(id) = file.blob_id().filter(|_| is_wanted.get(&*file.origin) != Some(&false)) else { continue };
            let entry = match known.entry(id) {
                std::collections::hash_map::Entry::Occupied(found) => found.into_mut(),
                std::collections::hash_map::Entry::Vacant(place) => place.insert(baseline::entry(file)?),
            };
            if *is_wanted
                .entry(file.origin.to_string())
                .or_insert_with(|| selecting.selects(entry) && selecting.reading.wants(&entry.header.arch))
            {
                ids.push(id);
                input.entries.push(entry.clone());
            }
        }
        if ids != previous.0 {
            input = input.settle(&options.reading);
            steps.push((commit, engine::compare(&previous.1, &input, &options)?));
            previous = (ids, input);
        }
    }
    if steps.is_empty() {
        return Err(Error::input(
            folder.display(),
            format!("no commit of this baseline has a kernel `{name}`. Give an id, a name, or a pattern with *"),
        ));
    }
    let touched = |kernel: &&KernelReport| kernel.verdict != Verdict::Identical;
    let rows: Vec<_> = steps
        .iter()
        .rev()
        .flat_map(|(commit, report)| report.kernels.iter().filter(touched).map(move |kernel| (commit, kernel)))
        .collect();
    output::to(shared.output.as_deref(), |out| {
        if shared.format == Format::Json {
            let row = |(commit, kernel): &(&git::Commit, &KernelReport)| serde_json::json!({ "commit": commit.id, "date": commit.date, "subject": commit.subject, "kernel": kernel });
            return report::json(
                &serde_json::json!({ "schema": SCHEMA, "history": rows.iter().map(row).collect::<Vec<_>>() }),
                out,
            );
        }
        shared.style(Format::Text, shared.output.as_deref());
        out.write_all(table(rows).as_bytes())
    })?;
    Ok(true)
}

fn table(mut rows: Vec<(&git::Commit, &KernelReport)>) -> String {
    rows.sort_by_key(|(_, kernel)| (kernel.arch.clone(), &kernel.id));
    let mut out = String::new();
    for rows in rows.chunk_by(|a, b| a.1.id == b.1.id) {
        let kernel = rows[0].1;
        _ = writeln!(
            out,
            "{}{}  {} {}",
            if out.is_empty() { "" } else { "\n" },
            plain(&names::shorten(&kernel.name, 100)),
            plain(&kernel.arch_name()),
            kernel.id
        );
        out += "  commit    date        verdict    instructions  registers  stack  shared\n";
        for (commit, kernel) in rows {
            let figures = kernel
                .new
                .as_ref()
                .map(|side| &side.metrics)
                .map(|it| [it.instructions, it.registers, it.stack_bytes, it.shared_bytes]);
            let [instructions, registers, stack, shared] =
                figures.unwrap_or_default().map(|figure| figure.map_or("-".into(), |figure| figure.to_string()));
            let verdict = terminal::verdict(kernel.verdict);
            _ = writeln!(
                out,
                "  {:.8}  {}  {verdict}  {instructions:>12}  {registers:>9}  {stack:>5}  {shared:>6}  {}",
                commit.id,
                commit.date,
                plain(&commit.subject)
            );
        }
    }
    out
}

/// Always succeeds, since git gives up on the whole diff if its driver does not. What cannot be read as
/// kernels, such as the manifest, is shown as plain lines.
pub fn git_diff(arguments: &[PathBuf], shared: &Shared) -> Result<bool> {
    let [path, old, _, _, new, ..] = arguments else {
        return output::print(shared, format!("{} is unmerged\n", plain(&arguments[0].to_string_lossy())).as_bytes());
    };
    let (files, name) =
        (Pair::new(old, new).map(|file| Some(file).filter(|&file| file != "/dev/null" && file != "nul")), path.to_string_lossy());
    let options = shared.options(Policy::default(), FailOn::Never);
    let inputs = files.map(|file| file.map_or_else(|| Ok(Input::default()), |file| engine::open(file, &options))).transpose();
    let semantic = inputs.and_then(|inputs| engine::compare(&inputs.old, &inputs.new, &options));
    let Ok(mut report) = semantic else {
        let texts =
            files.map(|file| file.map_or_else(|| Ok(String::new()), |file| File::on_disk(file, path).text())).transpose()?;
        let lines = similar::TextDiff::from_lines(&texts.old, &texts.new)
            .unified_diff()
            .header(&format!("a/{name}"), &format!("b/{name}"))
            .to_string();
        let text = if texts.as_ref().either(|text| text.contains('\0')) { format!("{name}: binary files differ") } else { lines };
        return output::print(
            shared,
            text.lines().map(|line| plain(&line.replace('\t', "    ")).into_owned() + "\n").collect::<String>().as_bytes(),
        );
    };
    (report.inputs.old.name, report.inputs.new.name) = (format!("a/{name}"), format!("b/{name}"));
    report.command = "sassdiff OLD NEW".into();
    output::reports(report, None, shared)?;
    output::print(shared, b"\n")
}
