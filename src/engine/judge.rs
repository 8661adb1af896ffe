//! One pair of entries to its part of the report: load, compare, measure, run the rules, drop.

use super::{Options, callers::Called, listing};
use crate::{
    analysis::{Metrics, Subject},
    diff::{self, pairing::PairedBy, patterns::Edit},
    error::{Error, Result},
    input::{Entry, Loader},
    model::{Classes, Header, Kernel, Pair, Resources, Shown, Verdict},
    names,
    outcome::{Change, KernelReport, Side, Stage},
    policy::{FailOn, Terms},
    rules,
};
use std::sync::atomic::{AtomicUsize, Ordering};

pub struct Job<'i, 'o> {
    entries: Pair<Option<&'i Entry>>,
    paired_by: Option<PairedBy>,
    terms: Terms<'o>,
    is_selected: bool,
    /// The other side has nothing for this architecture.
    is_one_sided: bool,
}

pub struct Judged<'i> {
    pub report: KernelReport,
    pub entries: Pair<Option<&'i Entry>>,
    pub is_selected: bool,
    pub fail_on: FailOn,
    pub ignored: Classes,
    pub not_compared: Shown,
    pub edits: Vec<(Change, Edit)>,
    pub callees: Vec<String>,
    /// The parts of the policy that applied.
    pub overrides: Vec<usize>,
    pub waivers: Vec<usize>,
}

pub fn side(entry: &Entry, metrics: Metrics) -> Side {
    Side { symbol: entry.header.symbol.clone(), origin: entry.origin.clone(), path: entry.path.clone(), metrics }
}

pub fn blank_report(entry: &Entry, verdict: Verdict) -> KernelReport {
    let Header { symbol, arch, isa, is_function, .. } = &entry.header;
    KernelReport {
        id: entry.id(),
        name: if symbol.is_empty() { "(unnamed)".into() } else { names::demangle(symbol) },
        arch: (!arch.is_empty()).then(|| arch.clone()),
        isa: *isa,
        device_function: *is_function,
        verdict,
        fails: false,
        paired_by: None,
        reasons: Vec::new(),
        came_in: None,
        old: None,
        new: None,
        changes: Vec::new(),
        findings: Vec::new(),
        changed_instructions: 0,
        listing: None,
    }
}

/// The reported figures that `other` reports too: a derived figure is never set against a reported one.
pub fn comparable(own: Resources, other: Resources, block_size: Option<u32>) -> Resources {
    Resources {
        registers: other.registers.and(own.registers),
        stack_bytes: other.stack_bytes.and(own.stack_bytes),
        shared_bytes: other.shared_bytes.and(own.shared_bytes),
        block_size: other.block_size.and(own.block_size).or(block_size),
        ..own
    }
}

impl<'i, 'o> Job<'i, 'o> {
    pub fn new(entries: Pair<Option<&'i Entry>>, paired_by: Option<PairedBy>, is_one_sided: bool, options: &'o Options) -> Self {
        let present: Vec<&Entry> = entries.into_iter().flatten().collect();
        let is_selected = present.iter().any(|entry| options.selects(entry));
        Self { entries, paired_by, terms: options.policy.terms(&present), is_selected, is_one_sided }
    }

    /// Whether the options select it, or it is needed for its callers' sake.
    pub fn is_wanted(&self, called: &Called) -> bool {
        self.is_selected || self.entries.into_iter().flatten().all(|entry| called.has(entry))
    }

    fn has_same_bytes(&self) -> bool {
        self.entries.complete().is_some_and(|Pair { old, new }| {
            old.digest.is_some() && old.digest == new.digest && new.header.agrees_with(&old.header)
        })
    }

    /// The entries whose code will be read. Nothing is disassembled only to be counted.
    pub fn needs(&self) -> Vec<&'i Entry> {
        let has_expectations = !self.terms.expectations.is_empty() && self.entries.new.is_some();
        let mut present = self.entries.into_iter().flatten();
        match self.entries.complete() {
            Some(_) if self.has_same_bytes() => {
                present.min_by_key(|entry| entry.is_raw()).filter(|_| has_expectations).into_iter().collect()
            }
            Some(_) => present.collect(),
            None => present.find(|entry| has_expectations || !entry.is_raw()).into_iter().collect(),
        }
    }

    pub fn judge(self, loader: &Loader, options: &Options, opened: &AtomicUsize) -> Result<Judged<'i>> {
        let (entries, terms) = (self.entries, &self.terms);
        let named = entries.map(|entry| entry.filter(|entry| !entry.header.symbol.is_empty())).latest();
        let entry = named.or(entries.latest()).ok_or_else(|| Error::Usage("a kernel has no side".into()))?;
        let verdict = match (entries.old, entries.new, self.paired_by) {
            (None, ..) => Verdict::Added,
            (_, None, _) => Verdict::Removed,
            (.., Some(PairedBy::Symbol | PairedBy::Position)) => Verdict::Identical,
            _ => Verdict::Renamed,
        };
        let mut judged = Judged {
            report: KernelReport { paired_by: self.paired_by, ..blank_report(entry, verdict) },
            entries,
            is_selected: self.is_selected,
            fail_on: terms.fail_on.unwrap_or(options.fail_on),
            ignored: terms.ignored.with(options.ignore.iter().copied().collect()),
            not_compared: Shown::empty(),
            edits: Vec::new(),
            callees: entry.header.callees.clone(),
            overrides: terms.overrides.clone(),
            waivers: Vec::new(),
        };
        match entries.complete().filter(|_| !self.has_same_bytes()) {
            Some(entries) => self.compare(load(entries, loader, options)?.as_ref(), entries, options, opened, &mut judged),
            None => self.describe(loader, options, &mut judged.report)?,
        }
        if entries.new.is_none() {
            let header = Header { is_function: judged.report.device_function, ..entry.header.clone() };
            judged.report.findings.push(rules::kernel_removed::finding(&header, self.is_one_sided));
        }
        judged.waivers = terms.apply(&mut judged.report.findings);
        Ok(judged)
    }

    fn block_size(&self, options: &Options) -> Option<u32> {
        options.block_size.or(self.terms.block_size)
    }

    fn expect(&self, subject: &Subject, options: &Options, report: &mut KernelReport) {
        for expectation in &self.terms.expectations {
            let resources = subject.kernel.header.resources;
            report.findings.extend(
                expectation.check(subject, &Metrics::new(subject, comparable(resources, resources, self.block_size(options)))),
            );
        }
    }

    /// A kernel with one side, or with the same bytes on both.
    fn describe(&self, loader: &Loader, options: &Options, report: &mut KernelReport) -> Result<()> {
        let resources = |entry: &Entry| comparable(entry.header.resources, entry.header.resources, self.block_size(options));
        let mut metrics =
            self.entries.map(|entry| entry.map(|entry| Metrics::of_header(&entry.header, resources(entry), entry.instructions)));
        if let Some(entry) = self.needs().pop() {
            let kernel = loader.load(entry, Shown::all())?;
            let subject = Subject::new(&kernel);
            if options.is_gate && self.entries.old.is_none() {
                entry.require_linked(&kernel)?;
            }
            report.device_function = kernel.header.is_function;
            metrics = metrics.map(|side| side.map(|_| Metrics::new(&subject, resources(entry))));
            self.entries.new.into_iter().for_each(|_| self.expect(&subject, options, report));
        }
        Pair { old: report.old, new: report.new } =
            self.entries.zip(metrics).map(|(entry, metrics)| Some(side(entry?, metrics?)));
        Ok(())
    }

    fn compare(
        &self,
        kernels: Pair<&Kernel>,
        entries: Pair<&Entry>,
        options: &Options,
        opened: &AtomicUsize,
        judged: &mut Judged,
    ) {
        let (subjects, report) = (kernels.map(Subject::new), &mut judged.report);
        let subjects = subjects.as_ref();
        let mut comparison = diff::compare(subjects, judged.ignored);
        let resources = kernels.map(|kernel| kernel.header.resources);
        let resources = resources.zip(resources.swapped()).map(|(own, other)| comparable(own, other, self.block_size(options)));
        let metrics = subjects.zip(resources).map(|(subject, resources)| Metrics::new(subject, resources));
        (report.verdict, report.device_function) = (report.verdict.max(comparison.verdict), kernels.new.header.is_function);
        report.reasons = std::mem::take(&mut comparison.reasons);
        let has_classes = comparison.rows.iter().any(|row| !row.classes.is_empty());
        if has_classes || resources.old != resources.new {
            report.findings = rules::run(subjects, &comparison, metrics.as_ref(), |rule| self.terms.threshold(rule));
        }
        self.expect(subjects.new, options, report);
        let changed = comparison.rows.iter().filter(|row| row.classes.without(judged.ignored).at_best() == Verdict::Changed);
        report.changed_instructions = changed.flat_map(|row| row.at).flatten().count() as u32;
        let change = |row: &diff::Row| listing::change(subjects, &comparison, row);
        let edits = diff::patterns::edits(subjects, &comparison, judged.ignored);
        judged.edits = edits.into_iter().map(|edit| (change(&comparison.rows[edit.row]), edit)).collect();
        if options.detail.changes {
            report.changes = comparison.rows.iter().filter(|row| !row.classes.is_empty()).map(change).collect();
        }
        if self.is_selected
            && (has_classes || !report.findings.is_empty())
            && opened.fetch_add(1, Ordering::Relaxed) < options.detail.listings
        {
            report.listing = Some(listing::whole(subjects, &comparison, options.detail.threads));
        }
        if comparison.verdict > Verdict::Identical {
            report.came_in = stage(entries);
        }
        judged.not_compared = (kernels.old.header.shown & kernels.new.header.shown).complement();
        let calls = kernels.new.instructions.iter().filter(|instruction| instruction.targets.is_empty());
        judged.callees.extend(calls.filter_map(|call| call.form.callee.as_deref()).map(String::from));
        Pair { old: report.old, new: report.new } = entries.zip(metrics).map(|(entry, metrics)| Some(side(entry, metrics)));
    }
}

/// Both kernels, with only what both inputs show.
fn load(entries: Pair<&Entry>, loader: &Loader, options: &Options) -> Result<Pair<Kernel>> {
    let lacking = entries.old.header.shown - entries.new.header.shown;
    if options.is_gate && !lacking.is_empty() {
        let advice = "Give the same kind of input that was recorded: best of all, the binary";
        return Err(Error::input(
            &entries.new.path,
            format!("the baseline has {}, and this input does not. {advice}", lacking.names().join(", ")),
        ));
    }
    let kernels = entries.map(|entry| loader.load(entry, entries.old.header.shown & entries.new.header.shown)).transpose()?;
    if options.is_gate {
        entries.new.require_linked(&kernels.new)?;
    }
    Ok(kernels)
}

fn stage(entries: Pair<&Entry>) -> Option<Stage> {
    let sources = entries.map(|entry| entry.ptx.as_ref()).complete()?;
    let kernels = sources.zip(entries).map(|(source, entry)| source(&entry.header.symbol)).complete()?;
    let subjects = kernels.as_ref().map(Subject::new);
    Some(if diff::compare(subjects.as_ref(), Classes::default()).verdict <= Verdict::Renamed {
        Stage::Ptxas
    } else {
        Stage::BeforePtxas
    })
}
