//! One offline page. The data goes in as compressed JSON, a block for each kernel, and a listing is
//! inflated only when it is opened. Base64 also means that nothing from a user's file can end the script.

use super::plain;
use crate::{
    model::{Class, Level, Pair, Schedule, Verdict},
    outcome::{Cell, KernelReport, Listing, Report, Threads},
    rules::Finding,
};
use askama::Template;
use base64::Engine;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};
use std::io;

#[derive(Template)]
#[template(path = "report.html")]
struct Page {
    title: String,
    style: &'static str,
    scripts: [&'static str; 4],
    overview: String,
    listings: Vec<String>,
}

fn pack(value: &impl Serialize) -> io::Result<String> {
    let mut deflated = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::new(4));
    io::Write::write_all(&mut deflated, &serde_json::to_vec(value)?)?;
    Ok(base64::engine::general_purpose::STANDARD.encode(deflated.finish()?))
}

pub fn write(report: &Report, out: &mut dyn io::Write) -> io::Result<()> {
    let listings =
        report.kernels.par_iter().map(|kernel| kernel.listing.as_ref().map_or(Ok(String::new()), |it| pack(&listing(it))));
    let page = Page {
        title: report.summary(),
        style: include_str!("report.css"),
        scripts: [include_str!("dom.js"), include_str!("overview.js"), include_str!("listing.js"), include_str!("main.js")],
        overview: pack(&overview(report))?,
        listings: listings.collect::<io::Result<_>>()?,
    };
    page.write_into(out)
}

fn finding(finding: &Finding) -> Value {
    json!({ "rule": finding.rule, "level": finding.level, "message": plain(&finding.message), "waived": finding.waived, "at": finding.at })
}

fn overview(report: &Report) -> Value {
    let kernel = |kernel: &KernelReport| {
        json!({
            "id": kernel.id,
            "name": plain(&kernel.name),
            "short": plain(&crate::names::shorten(&kernel.name, 110)),
            "arch": kernel.arch_name(),
            "verdict": kernel.verdict,
            "deviceFunction": kernel.device_function,
            "changed": kernel.changed_instructions,
            "figures": kernel.figures().into_iter().map(|(name, figures)| (name, figures.old, figures.new)).collect::<Vec<_>>(),
            "remarks": kernel.remarks(),
            "findings": kernel.findings.iter().map(finding).collect::<Vec<_>>(),
        })
    };
    let patterns = report.patterns.iter().map(|it| {
        let at = super::rows::cells(&it.example).map(|cell| cell.map(|cell| cell.index));
        json!({ "summary": it.summary, "kernels": it.kernels, "sites": it.sites, "atBest": it.at_best, "kernel": it.example_kernel, "at": at })
    });
    let regressions =
        report.findings(Level::Regression).into_iter().map(|(kernel, it)| json!({ "kernel": kernel.id, "finding": finding(it) }));
    let mut order: Vec<usize> = (0..report.kernels.len()).collect();
    order.sort_by_key(|&at| report.kernels[at].severity());
    json!({
        "passed": report.passed,
        "isLint": report.is_lint,
        "summary": report.summary(),
        "inputs": report.inputs,
        "caveats": report.caveats(),
        "ignored": report.ignored,
        "verdicts": Verdict::ALL.iter().map(|it| (it.name(), it.meaning())).collect::<Vec<_>>(),
        "classes": Class::ALL.iter().map(|it| (it.name(), it.at_best(), it.meaning())).collect::<Vec<_>>(),
        "architectures": report.verdicts(),
        "regressions": regressions.collect::<Vec<_>>(),
        "patterns": patterns.collect::<Vec<_>>(),
        "kernels": report.kernels.iter().map(kernel).collect::<Vec<_>>(),
        "order": order,
    })
}

/// One side in columns, which compress far better than rows. Numbers that grow are stored as steps.
#[derive(Default, Serialize)]
struct Columns<'a> {
    /// For each row, the step to its instruction's index; `null` where the row has none.
    rows: Vec<Option<i64>>,
    offsets: Vec<i64>,
    /// Empty on the new side where it is the same as on the old.
    texts: Vec<&'a str>,
    controls: Vec<Option<u32>>,
    depths: Vec<u32>,
    sources: Vec<(u32, String)>,
    /// Waiter as a step, how far before it the producer is, and counter.
    waits: Vec<i64>,
    counters: &'a [String],
    /// For each instruction: the place and length of each register in its text, and a step to its value.
    values: Vec<Vec<i64>>,
}

/// The hardware's own layout.
fn control(schedule: Schedule) -> u32 {
    let barrier = |barrier: Option<u8>| u32::from(barrier.unwrap_or(7));
    u32::from(schedule.stall & 15)
        | u32::from(schedule.yield_bit) << 4
        | barrier(schedule.write_barrier) << 5
        | barrier(schedule.read_barrier) << 8
        | u32::from(schedule.wait) << 11
}

fn step(last: &mut i64, next: u32) -> i64 {
    i64::from(next) - std::mem::replace(last, next.into())
}

fn columns<'a>(cells: Vec<Option<(&'a Cell, bool)>>, threads: &'a Threads) -> Columns<'a> {
    let mut last = [0; 4];
    let mut columns = Columns { counters: &threads.counters, ..Columns::default() };
    columns.rows = cells.iter().map(|cell| cell.map(|(cell, _)| step(&mut last[0], cell.index))).collect();
    let mut cells: Vec<_> = cells.into_iter().flatten().collect();
    cells.sort_by_key(|(cell, _)| cell.index);
    let mut values = threads.values.iter().peekable();
    for (cell, is_repeat) in cells {
        columns.offsets.push(step(&mut last[1], cell.offset));
        columns.texts.push(if is_repeat { "" } else { &cell.text });
        columns.controls.push(cell.control.map(control));
        columns.depths.push(cell.depth);
        let (mut marks, mut from) = (Vec::new(), 0);
        while let Some((_, name, value)) = values.next_if(|(index, ..)| *index == cell.index) {
            if let Some(span) = crate::isa::operands::find_register(&cell.text, from, name).filter(|_| cell.text.is_ascii()) {
                marks.extend([(span.start - from) as i64, span.len() as i64, step(&mut last[2], *value)]);
                from = span.end;
            }
        }
        columns.values.push(marks);
    }
    columns.sources = threads.sources.iter().map(|(from, source)| (*from, source.to_string())).collect();
    let wait = |&(producer, waiter, counter): &(u32, u32, u8)| {
        [step(&mut last[3], waiter), i64::from(waiter) - i64::from(producer), counter.into()]
    };
    columns.waits = threads.waits.iter().flat_map(wait).collect();
    columns
}

fn listing(listing: &Listing) -> impl Serialize {
    let repeats =
        |row: &crate::outcome::Change| super::rows::cells(row).complete().is_some_and(|cells| cells.agree(|cell| &cell.text));
    let old = listing.rows.iter().map(|row| row.old.as_ref().map(|cell| (cell, false))).collect();
    let new = listing.rows.iter().map(|row| row.new.as_ref().map(|cell| (cell, repeats(row)))).collect();
    let sides = Pair::new(old, new).zip(listing.sides.as_ref()).map(|(cells, threads)| columns(cells, threads));
    let classes: Vec<u32> = listing.rows.iter().map(|row| row.classes.bits()).collect();
    let explanations: Vec<_> =
        listing.rows.iter().enumerate().filter_map(|(at, row)| Some((at, row.explanation.as_ref()?))).collect();
    (sides.old, sides.new, classes, explanations)
}
