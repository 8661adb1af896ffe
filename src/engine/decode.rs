//! One version alone: `decode` and `lint`.

use super::{Options, judge, listing};
use crate::{
    analysis::{Metrics, Subject},
    error::{Error, Result},
    input::{self, Entry, Input, Loader},
    isa,
    model::{Effect, Flow, Isa, Pair, Register, Shown, Verdict},
    outcome::*,
    rules,
};
use rayon::prelude::*;

/// Kernels in hand at once. Threads idle at the end of each batch, so it is not smaller.
const BATCH: usize = 160;

/// Runs `work` on each selected kernel in parallel, and hands the results to `take` in order.
pub fn each<T: Send>(
    input: &Input,
    options: &Options,
    work: impl Fn(&Entry, &Subject) -> T + Sync,
    mut take: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let disassembler = options.disassembler();
    for group in input::by_architecture(options.selection(&[input])?.into_iter()).into_values() {
        let loader = Loader::new(group.iter().copied(), &disassembler)?;
        for batch in group.chunks(BATCH) {
            let results: Vec<Result<T>> = batch
                .par_iter()
                .with_max_len(1)
                .map(|entry| Ok(work(entry, &Subject::new(&loader.load(entry, Shown::all())?))))
                .collect();
            results.into_iter().try_for_each(|result| take(result?))?;
        }
    }
    Ok(())
}

fn metrics(subject: &Subject, options: &Options) -> Metrics {
    let resources = subject.kernel.header.resources;
    Metrics::new(subject, judge::comparable(resources, resources, options.block_size))
}

/// The tables have no use for the names of registers, which are most of the work.
pub fn kernel(entry: &Entry, subject: &Subject, options: &Options, with_registers: bool) -> DecodedKernel {
    let (kernel, graph, syntax) = (subject.kernel, &subject.graph, isa::syntax(entry.header.isa));
    let names = |registers: &mut dyn Iterator<Item = Register>| {
        let mut registers: Vec<Register> = registers.take(if with_registers { usize::MAX } else { 0 }).collect();
        // General registers are what a reader looks for.
        registers.sort_by_key(|&register| (register < syntax.first_general(), register));
        registers.dedup();
        registers.into_iter().map(|register| syntax.register_name(kernel, register)).collect()
    };
    let instruction = |index: usize| {
        let (instruction, form) = (kernel.at(index), &kernel.at(index).form);
        let schedule = instruction.schedule;
        DecodedInstruction {
            offset: instruction.offset,
            text: isa::display(kernel, instruction),
            stall: schedule.map(|it| it.stall),
            yield_bit: schedule.map(|it| it.yield_bit),
            write_barrier: schedule.and_then(|it| it.write_barrier),
            read_barrier: schedule.and_then(|it| it.read_barrier),
            wait: schedule.map(|it| it.waits().collect()),
            writes: names(&mut kernel.writes(instruction)),
            reads: names(&mut kernel.reads(instruction)),
            guarded: form.guard.is_some(),
            effect: match form.effect {
                Effect::NONE | Effect::PINNED => None,
                Effect::FENCE => Some("fence"),
                effect => Some(if effect.writes.is_empty() { "reads" } else { "writes" }),
            },
            flow: Some(form.flow).filter(|&flow| flow != Flow::Next),
            exact: !form.opaque,
            encoding: syntax.describe_encoding(kernel, instruction),
            source: kernel.source(index).cloned(),
        }
    };
    let start = |block: u32| graph.blocks[block as usize].range.start;
    let block = |block: u32| DecodedBlock {
        offset: subject.at(start(block)).offset,
        successors: graph.exits(block).map(|edge| subject.at(start(edge.to)).offset).collect(),
        loop_depth: subject.depth(start(block)),
    };
    let has_calls = kernel.instructions.iter().any(|instruction| instruction.form.flow == Flow::Call);
    let convention = has_calls.then(|| syntax.convention()).flatten();
    let KernelReport { id, name, arch, .. } = judge::blank_report(entry, Verdict::Identical);
    DecodedKernel {
        id,
        symbol: entry.header.symbol.clone(),
        name,
        arch,
        device_function: kernel.header.is_function,
        metrics: metrics(subject, options),
        blocks: (0..graph.blocks.len() as u32).map(block).collect(),
        convention: convention
            .map(|it| DecodedConvention { reads: names(&mut it.reads.into_iter()), writes: names(&mut it.writes.into_iter()) }),
        instructions: (0..kernel.instructions.len() + kernel.padding.len()).map(instruction).collect(),
        findings: None,
    }
}

/// The hazards as a report with no old side and, if `with_code`, the decoded kernels too.
pub fn lint(input: &Input, options: &Options, with_code: bool) -> Result<(Report, Decoded)> {
    if let Some(entry) = options.selection(&[input])?.into_iter().find(|entry| !entry.header.shown.contains(Shown::CONTROL_CODES))
    {
        return Err(Error::input(
            &entry.path,
            "there are no control codes to check. Give the binary, or dump it with `cuobjdump -sass` or `nvdisasm -hex`",
        ));
    }
    let source = Source { name: input.name.clone(), toolchain: input.toolchain.clone() };
    let mut report = Report {
        schema: SCHEMA,
        inputs: Pair::new(Source::default(), source),
        fail_on: options.fail_on,
        is_lint: true,
        ..Report::default()
    };
    let mut decoded = Decoded { schema: SCHEMA, kernels: Vec::new() };
    let work = |entry: &Entry, subject: &Subject| {
        let mut findings = rules::hazard::lint(subject);
        options.policy.terms(&[entry]).apply(&mut findings);
        let code = with_code.then(|| DecodedKernel { findings: Some(findings.clone()), ..kernel(entry, subject, options, true) });
        let row = |index| Change {
            old: None,
            new: Some(listing::cell(subject, index)),
            classes: Default::default(),
            explanation: None,
        };
        let listing = (options.detail.threads && !findings.is_empty()).then(|| Listing {
            rows: (0..subject.len()).map(row).collect(),
            sides: Pair::new(Threads::default(), listing::threads(subject, true)),
        });
        let fails = options.fail_on.fails(Verdict::Identical, &findings);
        let new = Some(judge::side(entry, metrics(subject, options)));
        (KernelReport { fails, new, findings, listing, ..judge::blank_report(entry, Verdict::Identical) }, code)
    };
    each(input, options, work, |(kernel, code)| {
        report.kernels.push(kernel);
        decoded.kernels.extend(code);
        Ok(())
    })?;
    let unchecked = report.kernels.iter().map(|kernel| kernel.isa).find(|isa| !matches!(isa, Isa::Sass | Isa::Amdgcn));
    report.notices.extend(unchecked.map(|isa| format!("{isa} has no register scoreboard, so there is nothing to check in it")));
    report.passed = !report.kernels.iter().any(|kernel| kernel.fails);
    Ok((report, decoded))
}
