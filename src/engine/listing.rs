//! Rows with their text, for the reports that show code.

use crate::{
    analysis::{NONE, Subject, scoreboard::COUNTERS},
    diff::{Comparison, Row, timing},
    isa,
    model::{Class, Pair, Place, Source, Verdict},
    outcome::{Cell, Change, Listing, Threads},
};
use foldhash::HashMap;

pub fn cell(subject: &Subject, index: u32) -> Cell {
    let instruction = subject.at(index);
    Cell {
        offset: instruction.offset,
        text: subject.text(index),
        control: instruction.schedule,
        index,
        depth: subject.depth(index),
    }
}

pub fn change(subjects: Pair<&Subject>, comparison: &Comparison, row: &Row) -> Change {
    let Pair { old, new } = subjects.zip(row.at).map(|(subject, at)| at.map(|at| cell(subject, at)));
    let mut words = Vec::new();
    if let Some(at) = row.at.complete().filter(|_| row.classes.contains(Class::Barrier)) {
        let name = |subject: &Subject, index| subject.text(index).split(',').next().unwrap_or_default().to_owned();
        words = timing::explain(subjects, &comparison.alignment, at, name);
    }
    if let Some(at) = row.at.complete().filter(|_| row.classes.contains(Class::Encoding)) {
        let described = subjects.zip(at).map(|(subject, index)| {
            let (kernel, instruction) = (subject.kernel, subject.at(index));
            let bits = instruction
                .encoding
                .map(|it| format!("{} bytes, {:#x}", it.bytes, u128::from(it.words[1]) << 64 | u128::from(it.words[0])));
            isa::syntax(kernel.header.isa).describe_encoding(kernel, instruction).or(bits).unwrap_or_default()
        });
        words.push(format!("{} → {}", described.old, described.new));
    }
    Change { old, new, classes: row.classes, explanation: (!words.is_empty()).then(|| words.join("; ")) }
}

pub fn whole(subjects: Pair<&Subject>, comparison: &Comparison, with_threads: bool) -> Listing {
    let mut sides = subjects.map(|subject| threads(subject, with_threads));
    if with_threads {
        share_values(subjects, comparison, &mut sides);
    }
    Listing { rows: comparison.rows.iter().map(|row| change(subjects, comparison, row)).collect(), sides }
}

pub fn threads(subject: &Subject, in_full: bool) -> Threads {
    let (kernel, syntax) = (subject.kernel, isa::syntax(subject.kernel.header.isa));
    let mut threads = Threads { sources: kernel.sources.clone(), ..Threads::default() };
    if !in_full {
        return threads;
    }
    threads.waits = subject.waits().all().map(|(waiter, cover)| (cover.producer, waiter, cover.counter)).collect();
    threads.counters = (0..COUNTERS as u8).map(|counter| syntax.counter_name(counter)).collect();
    for index in (0..subject.len()).filter(|&index| !subject.at(index).form.is_timing()) {
        let registers = (0..).zip(kernel.holes(subject.at(index)));
        threads.values.extend(
            registers.filter_map(|(hole, &register)| {
                Some((index, syntax.register_name(kernel, register), value(subject, index, hole)?))
            }),
        );
    }
    threads
}

/// The value that a register operand is read for or given.
fn value(subject: &Subject, index: u32, hole: u16) -> Option<u32> {
    let (form, values, place) = (&subject.at(index).form, subject.values(), Place::Hole { hole, lane: 0 });
    let reads = values.reads(index);
    if let Some(output) = form.outputs.iter().find(|output| output.place == place) {
        let made = values.made[index as usize].clone().find(|&made| values.producer(made) == Some((index, output.result)));
        return made.or_else(|| Some(reads.get(usize::from(output.result))?.value));
    }
    let at =
        form.inputs.iter().position(|input| input.source == Source::Register(place)).or(form.guard.map(|_| form.inputs.len()))?;
    // A guarded result and the choice that it leaves are one value to a reader.
    let made = values
        .producer(reads[at].value)
        .and_then(|by| values.made[by.0 as usize].clone().find(|&made| values.producer(made) == Some(by)));
    Some(made.unwrap_or(reads[at].value))
}

/// Numbers values in order of appearance, and gives the new side's the numbers of the old side's.
fn share_values(subjects: Pair<&Subject>, comparison: &Comparison, sides: &mut Pair<Threads>) {
    let mut counterparts: HashMap<u32, u32> = HashMap::default();
    for row in &comparison.rows {
        let Some(at) = row.at.complete().filter(|at| !subjects.old.at(at.old).form.is_timing()) else { continue };
        let is_alike = row.classes.at_best() < Verdict::Changed && !row.classes.contains(Class::Idiom);
        let holes = subjects.zip(at).map(|(subject, index)| {
            let (instruction, count) = (subject.at(index), subject.at(index).holes.len() as u16);
            let is_result =
                move |&hole: &u16| instruction.form.outputs.iter().any(|output| output.place == Place::Hole { hole, lane: 0 });
            (0..count)
                .filter(move |hole| is_alike || is_result(hole) && !instruction.form.is_copy)
                .map(move |hole| value(subject, index, hole))
        });
        holes
            .old
            .zip(holes.new)
            .filter_map(|(old, new)| new.zip(old))
            .for_each(|(new, old)| _ = counterparts.entry(new).or_insert(old));
    }
    sides.new.values.iter_mut().for_each(|(.., value)| *value = counterparts.get(value).copied().unwrap_or(NONE - *value));
    let mut numbers: HashMap<u32, u32> = HashMap::default();
    for (.., value) in sides.old.values.iter_mut().chain(&mut sides.new.values) {
        let next = numbers.len() as u32;
        *value = *numbers.entry(*value).or_insert(next);
    }
}
