//! One kernel's differences as *edits*, worded without registers or addresses so that the same edit in
//! another kernel reads the same.

use super::{Comparison, Row, matcher::is_transparent, timing};
use crate::{
    analysis::{NONE, Subject},
    model::{Class, Classes, Kind, Pair, Verdict, hash},
};
use foldhash::HashMap;
use std::collections::BTreeSet;

pub struct Edit {
    pub summary: String,
    /// The best verdict that it allows.
    pub severity: Verdict,
    pub sites: usize,
    /// The first row that shows it.
    pub row: usize,
}

/// The most opcodes that an edit's summary names on a side.
const MOST_NAMED: usize = 5;

const GUARDED_MOVES: &str = "guarded moves";

#[derive(Default)]
struct Edits {
    all: Vec<Edit>,
    known: HashMap<u64, usize>,
}

impl Edits {
    /// Wording is dear, so it is done once for each `key`.
    fn add(&mut self, key: u64, row: usize, severity: Verdict, summary: impl FnOnce() -> String) {
        let at = *self.known.entry(key).or_insert_with(|| {
            self.all.push(Edit { summary: summary(), severity, sites: 0, row });
            self.all.len() - 1
        });
        self.all[at].sites += 1;
    }
}

pub fn edits(subjects: Pair<&Subject>, comparison: &Comparison, ignored: Classes) -> Vec<Edit> {
    let mut edits = Edits::default();
    let mut rewrites = Vec::new();
    for (number, row) in comparison.rows.iter().enumerate() {
        let classes = row.classes.without(ignored);
        if classes.at_best() < Verdict::Retimed {
            continue;
        }
        if [Class::Added, Class::Removed, Class::Opcode].into_iter().any(|class| classes.contains(class)) {
            rewrites.push(number);
        } else if let Some(at) = row.at.complete() {
            in_place(subjects, comparison, at, classes, number, &mut edits);
        } else if let Some((subject, index)) = subjects.zip(row.at).map(|(subject, at)| Some((subject, at?))).latest()
            && comparison.verdict < Verdict::Changed
            && subject.at(index).form.is_timing()
        {
            let (mnemonic, is_new) = (&subject.at(index).form.mnemonic, row.at.new.is_some());
            edits.add(hash::mix(hash::text(&**mnemonic), is_new.into()), number, Verdict::Retimed, || {
                format!("`{mnemonic}` {}", if is_new { "added" } else { "removed" })
            });
        }
    }
    for group in connected(subjects, &comparison.rows, &rewrites) {
        let summary = rewrite(subjects, group.iter().map(|&number| &comparison.rows[number]));
        edits.add(hash::text(&summary), group[0], Verdict::Changed, || summary);
    }
    edits.all
}

/// The mnemonic. The first instruction keeps its result too: it sets up the stack pointer in every kernel.
fn name(subject: &Subject, index: u32) -> String {
    match index {
        0 => subject.text(0).split(',').next().unwrap_or_default().to_owned(),
        _ => subject.at(index).form.mnemonic.to_string(),
    }
}

fn in_place(subjects: Pair<&Subject>, comparison: &Comparison, at: Pair<u32>, classes: Classes, row: usize, edits: &mut Edits) {
    let instructions = subjects.zip(at).map(|(subject, index)| subject.at(index));
    let mnemonics = instructions.map(|instruction| &*instruction.form.mnemonic);
    let key = |class: Class| hash::all([class as u64, hash::text(mnemonics.old), hash::text(mnemonics.new)]);
    let Pair { old, new } = mnemonics;
    let worst = classes.iter().rfind(|&class| class != Class::Moved).filter(|&class| class >= Class::Idiom);
    match worst {
        Some(class @ (Class::Idiom | Class::Modifier)) if old != new => edits.add(key(class), row, class.at_best(), || {
            format!("`{old}` became `{new}`{}", if class == Class::Idiom { ", with the same result" } else { "" })
        }),
        Some(Class::Idiom) | None => {}
        Some(class) => edits.add(key(class), row, Verdict::Changed, || {
            format!("`{new}` has another {}", if class == Class::Predicate { "guard" } else { class.name() })
        }),
    }
    // Barriers are shuffled by any rescheduling, and are worth a line only where little else happened.
    if classes.contains(Class::Barrier) && (comparison.verdict < Verdict::Reordered || at.old == 0) {
        for words in timing::explain(subjects, &comparison.alignment, at, name)
            .into_iter()
            .filter(|words| words.contains(" sets ") || !words.contains(&name(subjects.old, 0)))
        {
            let summary = format!("`{}` {words}", name(subjects.new, at.new));
            edits.add(hash::text(&summary), row, Verdict::Retimed, || summary);
        }
    }
}

/// Groups rows whose instructions feed each other, or feed the same reader on the two sides.
fn connected(subjects: Pair<&Subject>, rows: &[Row], members: &[usize]) -> Vec<Vec<usize>> {
    if members.is_empty() {
        return Vec::new();
    }
    let mut member_at = subjects.map(|subject| vec![NONE; subject.len() as usize]);
    for (member, &number) in (0..).zip(members) {
        member_at.as_mut().zip(rows[number].at).map(|(members, at)| at.map(|at| members[at as usize] = member));
    }
    let mut parents: Vec<u32> = (0..members.len() as u32).collect();
    fn root(parents: &mut [u32], mut member: u32) -> u32 {
        while parents[member as usize] != member {
            parents[member as usize] = parents[parents[member as usize] as usize];
            member = parents[member as usize];
        }
        member
    }
    for row in rows {
        let sides = subjects.zip(row.at).zip(member_at.as_ref());
        let own = sides.map(|((_, at), members)| at.map(|at| members[at as usize]).filter(|&member| member != NONE)).latest();
        let feeders = sides.map(|((subject, at), members)| {
            let reads = at
                .filter(|&at| !subject.at(at).form.is_timing() && !is_transparent(subject, at))
                .map_or(&[][..], |at| subject.values().reads(at));
            reads
                .iter()
                .map(move |read| subject.values().producer(read.value).map_or(NONE, |(producer, _)| members[producer as usize]))
        });
        let mut join = |a: u32, b: u32| {
            if a != NONE && b != NONE {
                let (a, b) = (root(&mut parents, a), root(&mut parents, b));
                parents[a.max(b) as usize] = a.min(b);
            }
        };
        match own {
            // Where both sides read something rewritten, that is an edit of its own.
            Some(own)
                if row.at.complete().is_none() || !feeders.clone().both(|mut feeders| feeders.any(|feeder| feeder != NONE)) =>
            {
                feeders.into_iter().flatten().for_each(|feeder| join(own, feeder));
            }
            _ => {
                let feeders = feeders.map(|feeders| feeders.filter(|&feeder| feeder != NONE));
                feeders.old.zip(feeders.new).for_each(|(old, new)| join(old, new));
            }
        }
    }
    let mut groups = vec![Vec::new(); members.len()];
    for (member, &number) in (0..).zip(members) {
        groups[root(&mut parents, member) as usize].push(number);
    }
    groups.retain(|group| !group.is_empty());
    groups
}

fn rewrite<'r>(subjects: Pair<&Subject>, rows: impl Iterator<Item = &'r Row>) -> String {
    let mut names: Pair<BTreeSet<&str>> = Pair::default();
    for row in rows {
        for ((names, subject), at) in names.as_mut().zip(subjects).zip(row.at) {
            let form = at.map(|at| &subject.at(at).form);
            // An approximation is named by its suffix; for the rest the opcode says enough.
            names.extend(form.map(|form| match form.kind {
                _ if form.is_copy && form.guard.is_some() => GUARDED_MOVES,
                Kind::Transcendental => &form.mnemonic,
                _ => form.opcode(),
            }));
        }
    }
    let lists = names.as_ref().map(|names| {
        let list = names
            .iter()
            .take(MOST_NAMED)
            .map(|&name| if name == GUARDED_MOVES { name.into() } else { format!("`{name}`") })
            .collect::<Vec<_>>()
            .join(", ");
        if names.len() > MOST_NAMED { list + " and more" } else { list }
    });
    match (names.old.is_empty(), names.new.is_empty()) {
        (true, _) => format!("{} added", lists.new),
        (_, true) => format!("{} removed", lists.old),
        _ if names.old == names.new => format!("{} rearranged", lists.old),
        _ => format!("{} became {}", lists.old, lists.new),
    }
}
