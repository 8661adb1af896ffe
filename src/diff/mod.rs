//! Two kernels: match, classify and check. Then, across kernels: pair by name, and find patterns.
//!
//! The matcher proposes and the checker decides. A verdict is the worse of what the classes allow and
//! what the checker proves, so a clever but wrong alignment cannot make different code pass.

mod alignment;
mod check;
mod classify;
mod header;
mod instances;
mod matcher;
pub mod pairing;
pub mod patterns;
mod sequence;
pub mod timing;

pub use alignment::{Alignment, Row};

use crate::{
    analysis::Subject,
    model::{Class, Classes, Kernel, Pair, Verdict},
};
use classify::Classifier;

pub struct Comparison {
    pub verdict: Verdict,
    pub alignment: Alignment,
    /// With every class, ignored or not.
    pub rows: Vec<Row>,
    /// What differs that is on no row.
    pub reasons: Vec<String>,
    pub has_same_text: bool,
}

pub fn compare(subjects: Pair<&Subject>, ignored: Classes) -> Comparison {
    let has_same_text = check::has_same_text(subjects);
    let (alignment, check) = if has_same_text {
        (Alignment::in_lockstep(subjects), check::Check { is_same: true, numbers: None })
    } else {
        let check = check::check(subjects);
        (align(subjects, &check), check)
    };
    let proven = check.numbers.as_ref().filter(|_| check.is_same);
    let mut rows = Classifier { subjects, alignment: &alignment, has_same_text, proven, origins: Default::default() }.rows();
    let all = |rows: &[Row]| rows.iter().fold(Classes::default(), |all, row| all.with(row.classes));
    let mut reasons = header::differences(subjects.map(|subject| subject.kernel), has_same_text, ignored);
    let mut is_same = check.is_same;
    if !is_same && all(&rows).at_best() < Verdict::Changed {
        let is_marked = check.numbers.as_ref().is_some_and(|numbers| mark_first_difference(subjects, &mut rows, numbers));
        reasons.extend((!is_marked).then(|| unproven(subjects).to_owned()));
    }
    let verdict = all(&rows).without(ignored).at_best();
    if !is_same && verdict < Verdict::Changed && reasons.is_empty() {
        is_same = is_same_but_for(subjects, &rows, ignored);
        reasons.extend((!is_same).then(|| unproven(subjects).to_owned()));
    }
    let verdict = if reasons.is_empty() { verdict } else { Verdict::Changed };
    Comparison { verdict, alignment, rows, reasons, has_same_text }
}

/// The matcher always sees the two sides the same way round, so that swapping them mirrors the result.
fn align(subjects: Pair<&Subject>, check: &check::Check) -> Alignment {
    let digests = subjects.map(|subject| (subject.len(), subject.kernel.text_digest()));
    if digests.old <= digests.new {
        return Alignment::new(subjects, matcher::propose(subjects, check.numbers.as_ref().map(Pair::as_ref), check.is_same));
    }
    let numbers = check.numbers.as_ref().map(|numbers| numbers.as_ref().swapped());
    Alignment::new(subjects.swapped(), matcher::propose(subjects.swapped(), numbers, check.is_same)).swapped()
}

/// The classes found nothing, but the checker did: shows where a value first differs.
fn mark_first_difference(subjects: Pair<&Subject>, rows: &mut [Row], numbers: &Pair<Vec<u64>>) -> bool {
    let differs =
        |at: Pair<u32>| numbers.old[at.old as usize] != numbers.new[at.new as usize] && !subjects.old.at(at.old).form.is_copy;
    let first = rows
        .iter_mut()
        .filter(|row| row.at.complete().is_some_and(differs))
        .min_by_key(|row| row.at.into_iter().flatten().sum::<u32>());
    // An effect that is in another order has the right operands, and `moved` is already on its row or another.
    first.filter(|row| !row.classes.contains(Class::Moved)).map(|row| row.classes.set(Class::Operand, true)).is_some()
}

fn unproven(subjects: Pair<&Subject>) -> &'static str {
    if subjects.either(|subject| subject.kernel.instructions.iter().any(|instruction| instruction.form.opaque)) {
        "it has instructions whose effects are not known exactly, so only equal text counts as the same"
    } else if subjects.either(|subject| subject.graph.is_approximate) {
        "its jump tables are not in the input, so only one renaming of all registers counts as the same"
    } else {
        "the same instructions are in an order that could not be shown to be safe"
    }
}

/// Checks again, with the old side of every row that has an ignored change put in place of the new.
fn is_same_but_for(subjects: Pair<&Subject>, rows: &[Row], ignored: Classes) -> bool {
    let mut patched: Kernel = subjects.new.kernel.clone();
    for row in rows.iter().filter(|row| row.classes.at_best() == Verdict::Changed) {
        // Leaving out what is added, removed or redirected leaves nothing that could be checked.
        let Some(at) = row.at.complete().filter(|_| !row.classes.contains(Class::Target)) else { return true };
        let (old, new) = (subjects.old.at(at.old), &mut patched.instructions[at.new as usize]);
        if old.holes.len() != new.holes.len() || (old.form.spelling == new.form.spelling && ignored.contains(Class::Operand)) {
            return true;
        }
        new.form = old.form.clone();
    }
    let patched = Subject::new(&patched);
    let subjects = Pair::new(subjects.old, &patched);
    check::has_same_text(subjects) || check::check(subjects).is_same
}
