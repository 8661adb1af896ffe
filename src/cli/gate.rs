//! `record` and `check`.

use super::{
    arguments::{Project, Shared},
    output,
};
use crate::{
    baseline::{self, Scope},
    engine::{self, Options},
    error::{Error, Result},
    input::{Input, Tree, git},
    model::{Pair, Verdict},
    outcome::counted,
    policy::{self, FailOn, Policy},
    report::{Format, plain},
};
use std::path::{Path, PathBuf};

/// A project's inputs and baseline, as the command line and `sassdiff.yaml` give them.
pub struct Gate {
    pub options: Options,
    pub folder: PathBuf,
    paths: Vec<PathBuf>,
}

impl Gate {
    pub fn new(project: &Project, shared: &Shared) -> Result<Self> {
        let policy = Policy::find(shared.config.as_deref())?;
        let paths = if project.inputs.is_empty() { expand(&policy)? } else { project.inputs.clone() };
        Ok(Self {
            folder: project.place.folder(&policy),
            paths,
            options: Options { is_gate: true, ..shared.options(policy, FailOn::Changed) },
        })
    }

    pub fn input(&self) -> Result<Input> {
        engine::open_all(&self.paths, &self.options.reading)
    }

    pub fn baseline(&self, revision: Option<&str>) -> Result<Input> {
        let tree = match revision {
            Some(revision) => {
                let repository = git::Repository::around(&self.folder)?;
                repository.tree(revision, &repository.relative(&self.folder)?)?
            }
            None => self.folder.is_dir().then(|| Tree::locate(&self.folder)).transpose()?,
        };
        let name = || format!("{}{}", revision.map(|revision| format!("{revision}:")).unwrap_or_default(), self.folder.display());
        Ok(baseline::read(&tree.ok_or_else(|| baseline::missing(name()))?)?.settle(&self.options.reading))
    }

    pub fn both(&self, revision: Option<&str>) -> Result<Pair<Input>> {
        Pair::new(true, false).par_map(|is_old| if is_old { self.baseline(revision) } else { self.input() }).transpose()
    }
}

fn expand(policy: &Policy) -> Result<Vec<PathBuf>> {
    if policy.inputs.is_empty() {
        return Err(Error::Usage(format!("give the inputs, or list them under `inputs:` in {}", policy::FILE_NAME)));
    }
    let (file, mut paths) = (policy.folder.join(policy::FILE_NAME), Vec::new());
    for pattern in &policy.inputs {
        let whole = Path::new(&glob::Pattern::escape(&policy.folder.to_string_lossy())).join(pattern);
        let found = glob::glob(&whole.to_string_lossy())
            .map_err(|why| Error::input(file.display(), format!("the input `{pattern}`: {why}")))?;
        let found: Vec<PathBuf> = found.collect::<Result<_, _>>().map_err(|why| Error::input(file.display(), why))?;
        if found.is_empty() {
            return Err(Error::input(
                file.display(),
                format!("the input `{pattern}` matches no file. Build first, or correct it"),
            ));
        }
        paths.extend(found);
    }
    // Two patterns, or a link, can lead to one file.
    let mut seen = foldhash::HashSet::default();
    paths.retain(|path| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())));
    Ok(paths)
}

pub fn command_line(command: &str, project: &Project, shared: &Shared, with_kernels: bool) -> String {
    let folder = project.place.baseline.iter().flat_map(|folder| [Path::new("--baseline"), folder]);
    let words: Vec<&Path> =
        [Path::new(command)].into_iter().chain(project.inputs.iter().map(PathBuf::as_path)).chain(folder).collect();
    shared.command_line(&words, with_kernels)
}

pub fn describe(change: &baseline::Change, folder: &Path) -> String {
    let baseline::Change { written, unchanged, removed } = change;
    format!(
        "{}: {} written, {unchanged} unchanged, {removed} removed\n",
        plain(&folder.to_string_lossy()),
        counted(*written, "kernel")
    )
}

pub fn record(project: &Project, shared: &Shared) -> Result<bool> {
    let gate = Gate::new(project, shared)?;
    let (input, options) = (gate.input()?, &gate.options);
    let is_partial = !shared.kernel.is_empty() || !shared.arch.is_empty() || shared.isa.is_some();
    let before = if is_partial && baseline::exists(&gate.folder) { gate.baseline(None)? } else { Input::default() };
    options.selection(&[&input, &before])?;
    let (old, new) = if options.kernels.is_empty() {
        (before.entries.iter().collect(), input.entries.iter().collect())
    } else {
        // A kernel that was renamed takes its old file with it.
        let pairs = engine::selected_pairs(Pair::new(&before, &input), options)?;
        (
            pairs.iter().filter_map(|pair| pair.old).collect::<Vec<_>>(),
            pairs.iter().filter_map(|pair| pair.new).collect::<Vec<_>>(),
        )
    };
    let scope = if is_partial { Scope::Only(old.iter().map(|entry| entry.path.clone()).collect()) } else { Scope::Everything };
    let change = baseline::update(&gate.folder, &input, &new, &scope, &options.disassembler())?;
    output::print(shared, describe(&change, &gate.folder).as_bytes())
}

pub fn check(project: &Project, against: Option<&str>, shared: &Shared) -> Result<bool> {
    let gate = Gate::new(project, shared)?;
    let inputs = gate.both(against)?;
    shared.check_destinations(&[Format::Csv], &[&inputs.old, &inputs.new])?;
    let mut report = engine::compare(&inputs.old, &inputs.new, &gate.options)?;
    let revision =
        against.map(|revision| format!(" --against {}", shlex::try_quote(revision).unwrap_or_default())).unwrap_or_default();
    report.command = command_line("check", project, shared, false) + &revision;
    let has_changes = report
        .kernels
        .iter()
        .any(|kernel| kernel.verdict != Verdict::Identical || kernel.findings.iter().any(|it| it.rule != "expectation"));
    report.accept = has_changes.then(|| command_line("record", project, shared, true));
    if report.kernels.iter().flat_map(|kernel| &kernel.findings).any(|finding| finding.rule == "expectation") {
        report.notices.push(format!("recording does not settle an expectation: change the code or {}", policy::FILE_NAME));
    }
    output::reports(report, None, shared)
}
