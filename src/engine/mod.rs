//! Ties the stages together: open the inputs, pair their kernels, and judge each pair in parallel.
//!
//! One architecture is in hand at a time, and within it one pair for each thread, so memory follows the
//! largest kernel and not the input.

mod callers;
pub mod decode;
mod judge;
mod listing;

use crate::{
    baseline,
    diff::pairing::{self, Body, Candidate, PairedBy},
    error::{Error, Result},
    input::{self, Disassembler, Entry, Input, Loader, Reading, Tree},
    model::{Class, Pair, Shown},
    names,
    outcome::{Pattern, Report, SCHEMA, Source},
    policy::{FailOn, Policy, Selector},
};
use callers::Called;
use foldhash::{HashMap, HashSet};
use judge::{Job, Judged};
use rayon::prelude::*;
use std::{path::Path, sync::atomic::AtomicUsize};

/// How much of each kernel a report needs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Detail {
    /// The rows that have a class.
    pub changes: bool,
    /// Every row, if no more than this many kernels differ.
    pub listings: usize,
    /// With the listings, what waits for what and which value is in each register.
    pub threads: bool,
}

/// How to read and compare. The default compares everything and fails on any difference.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// What to read of the inputs.
    pub reading: Reading,
    /// Only kernels that one of these selects. Empty means all.
    pub kernels: Vec<Selector>,
    /// Classes to leave out of verdicts.
    pub ignore: Vec<Class>,
    /// The mildest outcome that fails.
    pub fail_on: FailOn,
    /// Threads in a block, for kernels without launch bounds.
    pub block_size: Option<u32>,
    pub(crate) policy: Policy,
    pub(crate) detail: Detail,
    /// The old side is a baseline, and nothing may pass for want of being compared.
    pub(crate) is_gate: bool,
}

impl Default for Options {
    fn default() -> Self {
        let (reading, kernels, ignore, fail_on, block_size, policy) = Default::default();
        Self {
            reading,
            kernels,
            ignore,
            fail_on,
            block_size,
            policy,
            detail: Detail { changes: true, ..Detail::default() },
            is_gate: false,
        }
    }
}

impl Options {
    pub(crate) fn selects(&self, entry: &Entry) -> bool {
        self.kernels.is_empty() || self.kernels.iter().any(|selector| selector.matches(entry))
    }

    pub(crate) fn disassembler(&self) -> Disassembler {
        Disassembler::find(self.reading.nvdisasm.clone())
    }

    /// The kernels that the options leave, which must be some.
    pub(crate) fn selection<'i>(&self, inputs: &[&'i Input]) -> Result<Vec<&'i Entry>> {
        let all: Vec<&Entry> = inputs.iter().flat_map(|input| &input.entries).collect();
        let selected: Vec<&Entry> = all.par_iter().with_min_len(64).copied().filter(|entry| self.selects(entry)).collect();
        let place = inputs.iter().map(|input| &*input.name).collect::<Vec<_>>().join(" and ");
        let unmatched_arch =
            self.reading.archs.iter().find(|wanted| !all.iter().any(|entry| names::takes_in(wanted, &entry.header.arch)));
        if let Some(arch) = unmatched_arch {
            let mut present: Vec<&str> = inputs
                .iter()
                .flat_map(|input| &input.other_archs)
                .map(|arch| if arch.is_empty() { "no named architecture" } else { arch })
                .collect();
            present.sort_by_key(|arch| (arch.len(), *arch));
            present.dedup();
            return Err(Error::input(place, format!("--arch {arch} selects nothing. There is {}", present.join(", "))));
        }
        match (self.kernels.iter().find(|selector| !selected.iter().any(|entry| selector.matches(entry))), all.first()) {
            (_, None) => Err(Error::input(place, "there is no kernel to read. Leave out --isa, or give another input")),
            (Some(selector), Some(first)) => {
                let example = names::base_of(&first.header.symbol);
                Err(Error::input(
                    place,
                    format!("--kernel '{selector}' selects nothing. Give an id, a name such as '{example}', or a pattern with *"),
                ))
            }
            _ => Ok(selected),
        }
    }
}

/// Indexes a dump, a binary, a baseline or a folder, on disk or as `REV:PATH` in git; or `-`.
pub fn open(path: impl AsRef<Path>, options: &Options) -> Result<Input> {
    Ok(read(&Tree::locate(path.as_ref())?, &options.reading)?.require_code()?.settle(&options.reading))
}

pub(crate) fn read(tree: &Tree, reading: &Reading) -> Result<Input> {
    if baseline::is_one(tree) { baseline::read(tree) } else { input::read(&baseline::left_out_of(tree), reading) }
}

/// Several arguments as one input.
pub(crate) fn open_all(paths: &[impl AsRef<Path> + Sync], reading: &Reading) -> Result<Input> {
    let parts: Vec<Result<Input>> = paths.par_iter().map(|path| read(&Tree::locate(path.as_ref())?, reading)).collect();
    let shown: Vec<_> = paths.iter().take(2).map(|path| path.as_ref().to_string_lossy()).collect();
    let more = if paths.len() > 2 { format!(" and {} more", paths.len() - 2) } else { String::new() };
    let all = Input { name: shown.join(", ") + &more, ..Input::gather(parts)? };
    Ok(all.require_code()?.settle(reading))
}

/// Compares two inputs, kernel by kernel.
pub fn compare(old: &Input, new: &Input, options: &Options) -> Result<Report> {
    Ok(compare_entries(Pair::new(old, new), options)?.0)
}

/// With the report, the entries that each of its kernels stands for.
pub(crate) fn compare_entries<'i>(inputs: Pair<&'i Input>, options: &Options) -> Result<(Report, Vec<Pair<Option<&'i Entry>>>)> {
    let selected = options.selection(&[inputs.old, inputs.new])?;
    let mut report = Report {
        schema: SCHEMA,
        inputs: inputs.map(|input| Source { name: input.name.clone(), toolchain: input.toolchain.clone() }),
        fail_on: options.fail_on,
        ..Report::default()
    };
    let newer_ptx = inputs.new.newer_ptx.iter().max_by_key(|arch| (arch.len(), *arch));
    report
        .notices
        .extend(newer_ptx.map(|arch| format!("GPUs from {arch} on run PTX that was not compared. Compare it with --isa ptx")));
    let called = Called::new(inputs.new);
    let (disassembler, opened) = (options.disassembler(), AtomicUsize::new(0));
    let mut judged: Vec<Judged> = Vec::new();
    for group in groups(inputs, &selected, &called, options, &mut report.notices)? {
        let is_one_sided = group.as_ref().either(Vec::is_empty) && options.kernels.is_empty();
        let jobs: Vec<Job> = pair(&group, &disassembler)?
            .into_iter()
            .map(|(entries, by)| Job::new(entries, by, is_one_sided, options))
            .filter(|job| job.is_wanted(&called))
            .collect();
        let loader = Loader::new(jobs.iter().flat_map(Job::needs), &disassembler)?;
        let results: Vec<Result<Judged>> =
            jobs.into_par_iter().with_max_len(1).map(|job| job.judge(&loader, options, &opened)).collect();
        let mut results = results.into_iter().collect::<Result<Vec<_>>>()?;
        callers::blame(&mut results);
        judged.extend(results.into_iter().filter(|it| it.is_selected));
    }
    if options.kernels.is_empty() && options.reading.archs.is_empty() {
        let is_used = |at| judged.iter().any(|it| it.overrides.contains(&at));
        options.policy.require_expectations(is_used)?;
        report.notices.extend(options.policy.unused_overrides(is_used));
        report.notices.extend(options.policy.unused_waivers(|at| judged.iter().any(|it| it.waivers.contains(&at))));
    }
    // Which kernels got the few listings that were allowed depends on timing, so it is all or none.
    if opened.into_inner() > options.detail.listings {
        judged.iter_mut().for_each(|it| it.report.listing = None);
    }
    judged.iter_mut().for_each(|it| it.report.fails = it.fail_on.fails(it.report.verdict, &it.report.findings));
    report.not_compared = judged.iter().fold(Shown::empty(), |missing, it| missing | it.not_compared).names();
    report.ignored = judged.iter().fold(Default::default(), |all, it| it.ignored.with(all));
    report.passed = !judged.iter().any(|it| it.report.fails);
    report.patterns = patterns(&mut judged);
    let entries;
    (report.kernels, entries) = judged.into_iter().map(|it| (it.report, it.entries)).unzip();
    Ok((report, entries))
}

/// The selected kernels with their counterparts, without comparing them.
pub(crate) fn selected_pairs<'i>(inputs: Pair<&'i Input>, options: &Options) -> Result<Vec<Pair<Option<&'i Entry>>>> {
    let mut pairs = Vec::new();
    let selected = options.selection(&[inputs.old, inputs.new])?;
    for group in groups(inputs, &selected, &Called::new(inputs.new), options, &mut Vec::new())? {
        pairs.extend(pair(&group, &options.disassembler())?.into_iter().map(|(entries, _)| entries));
    }
    pairs.retain(|entries| entries.into_iter().flatten().any(|entry| options.selects(entry)));
    Ok(pairs)
}

/// The kernels that may pair with each other.
fn groups<'i>(
    inputs: Pair<&'i Input>,
    selected: &[&Entry],
    called: &Called,
    options: &Options,
    notices: &mut Vec<String>,
) -> Result<Vec<Pair<Vec<&'i Entry>>>> {
    // A selected kernel's partner may have another name, but not another base name; and its callees count.
    let base = |entry: &Entry| names::base_of(&entry.header.symbol);
    let bases: HashSet<String> = selected.iter().filter(|_| !options.kernels.is_empty()).map(|entry| base(entry)).collect();
    let mut sides = inputs.map(|input| {
        let matters =
            |entry: &&Entry| bases.is_empty() || input.entries.len() <= 16 || called.has(entry) || bases.contains(&base(entry));
        input::by_architecture(input.entries.iter().filter(matters))
    });
    let isas = sides.as_ref().map(|side| side.keys().map(|key| key.0).collect::<Vec<_>>());
    if let Some(first) =
        isas.as_ref().map(|isas| isas.first()).complete().filter(|_| !isas.old.iter().any(|isa| isas.new.contains(isa)))
    {
        let (old, new) = (&inputs.old.name, &inputs.new.name);
        return Err(Error::Usage(format!(
            "{old} is {} and {new} is {}. Give two inputs of one instruction set",
            first.old, first.new
        )));
    }
    let only = sides.as_ref().map(|side| side.keys().next().copied().filter(|_| side.len() == 1)).complete();
    if let Some(keys) = only.filter(|keys| keys.old != keys.new && !options.is_gate) {
        notices.extend(
            keys.both(|key| !key.2.is_empty())
                .then(|| format!("comparing across architectures: {} with {}", keys.old.2, keys.new.2)),
        );
        return Ok(vec![sides.map(|side| side.into_values().flatten().collect())]);
    }
    let keys: std::collections::BTreeSet<_> = sides.as_ref().into_iter().flat_map(|side| side.keys().copied()).collect();
    Ok(keys.into_iter().map(|key| sides.as_mut().map(|side| side.remove(&key).unwrap_or_default())).collect())
}

type Paired<'i> = (Pair<Option<&'i Entry>>, Option<PairedBy>);

fn pair<'i>(group: &Pair<Vec<&'i Entry>>, disassembler: &Disassembler) -> Result<Vec<Paired<'i>>> {
    let candidate = |entry: &&'i Entry| Candidate { header: &entry.header, origin: &entry.origin, digest: entry.digest };
    let candidates = group.as_ref().map(|entries| entries.iter().map(candidate).collect::<Vec<_>>());
    let bodies = |wanted: Pair<&[usize]>| {
        let entries =
            group.as_ref().zip(wanted).map(|(entries, wanted)| wanted.iter().map(|&at| entries[at]).collect::<Vec<_>>());
        let loader = Loader::new(entries.as_ref().into_iter().flatten().copied(), disassembler)?;
        let shown = group.as_ref().into_iter().flatten().fold(Shown::all(), |shown, entry| shown & entry.header.shown);
        let body = |entry: &&Entry| {
            let kernel = loader.load(entry, shown)?;
            Ok(Body {
                digest: kernel.text_digest(),
                operations: pairing::sorted(kernel.computing().map(|at| kernel.instructions[at].form.operation)),
            })
        };
        entries
            .par_map(|entries| entries.par_iter().map(body).collect::<Vec<_>>().into_iter().collect::<Result<Vec<_>>>())
            .transpose()
    };
    let pairings = pairing::pair(candidates.as_ref().map(Vec::as_slice), &bodies)?;
    Ok(pairings.into_iter().map(|it| (group.as_ref().zip(it.at).map(|(entries, at)| at.map(|at| entries[at])), it.by)).collect())
}

fn patterns(judged: &mut [Judged]) -> Vec<Pattern> {
    let (mut patterns, mut known): (Vec<Pattern>, HashMap<String, usize>) = Default::default();
    for it in judged {
        let mut seen = HashSet::default();
        for (example, edit) in std::mem::take(&mut it.edits) {
            let at = *known.entry(edit.summary).or_insert_with_key(|summary| {
                patterns.push(Pattern {
                    summary: summary.clone(),
                    kernels: 0,
                    sites: 0,
                    at_best: edit.severity,
                    example_kernel: it.report.id.clone(),
                    example,
                });
                patterns.len() - 1
            });
            patterns[at].kernels += usize::from(seen.insert(at));
            patterns[at].sites += edit.sites;
        }
    }
    patterns.sort_by_key(|pattern| std::cmp::Reverse((pattern.kernels, pattern.sites)));
    patterns
}
