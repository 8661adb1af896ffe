//! Says how the two instructions of a row differ. A change is reported where it starts.

use super::{
    alignment::{Alignment, Row},
    matcher::is_transparent,
    sequence, timing,
};
use crate::{
    analysis::{
        NONE, Subject,
        values::{Node, Read, Value},
    },
    model::{Class, Classes, Kind, Pair, Source, hash},
};
use std::cell::OnceCell;

pub struct Classifier<'a> {
    pub subjects: Pair<&'a Subject<'a>>,
    pub alignment: &'a Alignment,
    /// The texts are equal, so no value needs following.
    pub has_same_text: bool,
    /// The checker's numbers, if it accepted the kernels.
    pub proven: Option<&'a Pair<Vec<u64>>>,
    /// For each value, a 64-bit sketch of the matched instructions and constants that it can come from.
    pub origins: OnceCell<Pair<Vec<u64>>>,
}

/// How many new instructions may stand between a value and a reader that used to take it directly.
const WRAPPING: usize = 4;

impl Classifier<'_> {
    pub fn rows(&self) -> Vec<Row> {
        let same_barriers = self.has_same_text && timing::has_same_barriers(self.subjects);
        let classify = |(at, has_moved): (Pair<Option<u32>>, bool)| {
            let mut classes = match at.complete() {
                Some(at) => self.computation(at).with(timing::classes(self.subjects, self.alignment, at, same_barriers)),
                None => self.unmatched(at),
            };
            classes.set(Class::Moved, has_moved);
            Row { at, classes }
        };
        self.alignment.rows().into_iter().map(classify).collect()
    }

    fn unmatched(&self, at: Pair<Option<u32>>) -> Classes {
        let Some((subject, index)) = self.subjects.zip(at).map(|(subject, at)| Some((subject, at?))).latest() else {
            return Classes::default();
        };
        let instruction = subject.at(index);
        let mut classes = Classes::from(match instruction.form.kind {
            Kind::Delay => Class::Stall,
            Kind::Wait => Class::Barrier,
            _ if is_transparent(subject, index) => Class::Idiom,
            _ if at.old.is_some() => Class::Removed,
            _ => Class::Added,
        });
        classes.set(Class::Barrier, instruction.form.kind == Kind::Delay && instruction.schedule.is_some_and(|it| it.wait != 0));
        classes
    }

    fn computation(&self, at: Pair<u32>) -> Classes {
        let sides = self.subjects.zip(at);
        let instructions = sides.map(|(subject, index)| subject.at(index));
        let forms = instructions.map(|instruction| &*instruction.form);
        let mut classes = Classes::default();
        if forms.old.is_timing() {
            return classes;
        }
        let same_spelling = forms.agree(|form| form.spelling);
        let same_registers = sides.agree(|(subject, index)| subject.kernel.holes(subject.at(index)));
        if same_spelling && same_registers {
            let is_fixed = sides.both(|(subject, index)| subject.kernel.has_fixed_encoding(subject.at(index)));
            classes.set(
                Class::Encoding,
                is_fixed && instructions.map(|it| it.encoding).complete().is_some_and(|it| it.old != it.new),
            );
        }
        let names = |(subject, index): (&Subject, u32)| {
            let names = &subject.kernel.register_names;
            hash::all(
                subject
                    .kernel
                    .holes(subject.at(index))
                    .iter()
                    .filter_map(|&register| names.get(register as usize))
                    .map(|name| hash::text(&**name)),
            )
        };
        let same_names = if self.subjects.old.kernel.register_names.is_empty() { same_registers } else { sides.agree(names) };
        if self.has_same_text {
            classes.set(Class::Register, !same_names);
            return classes;
        }
        let is_proven = self.proven.is_some_and(|numbers| numbers.old[at.old as usize] == numbers.new[at.new as usize]);
        let mut changes = if is_proven { Classes::default() } else { self.changes(at) };
        if forms.both(|form| form.source_location) && !same_spelling && forms.agree(|form| &form.mnemonic) && changes.is_empty() {
            changes.set(Class::SourceLocation, true);
        }
        if changes.is_empty() {
            classes.set(Class::Idiom, !same_spelling || self.is_commuted(at));
            classes.set(Class::Register, !same_names && (same_spelling || !self.same_results(at)));
        } else {
            classes.set(Class::Register, forms.agree(|form| form.outputs.len()) && !self.same_results(at));
        }
        classes.with(changes)
    }

    fn same_results(&self, at: Pair<u32>) -> bool {
        let written = self.subjects.zip(at).map(|(subject, index)| {
            subject
                .kernel
                .writes(subject.at(index))
                .map(|register| subject.kernel.register_names.get(register as usize).ok_or(register))
        });
        written.old.eq(written.new)
    }

    fn order(&self, at: Pair<u32>) -> smallvec::SmallVec<[usize; 8]> {
        let forms = self.subjects.zip(at).map(|(subject, index)| &*subject.at(index).form);
        let reads = self.subjects.zip(at).map(|(subject, index)| subject.values().reads(index));
        sequence::best_order(forms, |a, b| {
            let values = Pair::new(reads.old[a].value, reads.new[b].value);
            let is_same = self.identity(0, values.old).is_some() && self.identity(0, values.old) == self.identity(1, values.new);
            u32::from(forms.old.inputs[a].tag == forms.new.inputs[b].tag)
                * (u32::from(self.agree(Pair::new(reads.old[a], reads.new[b]))) * 2 + u32::from(is_same))
        })
    }

    fn is_commuted(&self, at: Pair<u32>) -> bool {
        self.subjects.old.at(at.old).form.commute.operands > 0 && self.order(at).into_iter().enumerate().any(|(a, b)| a != b)
    }

    fn changes(&self, at: Pair<u32>) -> Classes {
        let sides = self.subjects.zip(at);
        let (forms, reads) =
            (sides.map(|(subject, index)| &*subject.at(index).form), sides.map(|(subject, index)| subject.values().reads(index)));
        let mut classes = Classes::default();
        let guards = forms.map(|form| form.guard.map(|guard| guard.negated));
        let same_guard =
            guards.old == guards.new && (guards.old.is_none() || self.agree(reads.map(|reads| reads[reads.len() - 1])));
        classes.set(Class::Predicate, !same_guard);
        classes.set(Class::Target, !self.same_targets(at));
        if forms.old.operation != forms.new.operation {
            let class = match (forms.agree(|form| form.opcode()), forms.agree(|form| &form.mnemonic)) {
                (false, _) => Class::Opcode,
                (true, false) => Class::Modifier,
                (true, true) => Class::Operand,
            };
            return classes.with(class.into());
        }
        classes.set(Class::Operand, !forms.agree(|form| form.inputs.len()));
        for (a, b) in self.order(at).into_iter().enumerate() {
            let (inputs, reads) = (Pair::new(forms.old.inputs[a], forms.new.inputs[b]), Pair::new(reads.old[a], reads.new[b]));
            if !self.agree(reads) {
                let is_slot = inputs.both(|input| matches!(input.source, Source::Leaf(leaf) if leaf.is_slot()));
                classes.set(
                    if is_slot && !forms.either(|form| form.flow != crate::model::Flow::Next) {
                        Class::Constant
                    } else {
                        Class::Operand
                    },
                    true,
                );
            }
            classes.set(Class::Operand, inputs.old.tag != inputs.new.tag);
        }
        classes
    }

    /// Two targets are one place if they lie between the same two instructions that kept their order.
    fn same_targets(&self, at: Pair<u32>) -> bool {
        let targets = self.subjects.zip(at).map(|(subject, index)| subject.kernel.targets(subject.at(index)));
        let anchors = &self.alignment.anchors;
        let same = |(old, new): (&crate::model::Target, &crate::model::Target)| {
            let gaps = Pair::new(anchors.partition_point(|it| it.0 < old.index), anchors.partition_point(|it| it.1 < new.index));
            // Work that crossed the label is a move. The branch still leads to the same effects.
            let between = &anchors[gaps.old.min(gaps.new)..gaps.old.max(gaps.new)];
            between.len() <= 64
                && between.iter().all(|&(old, _)| self.subjects.old.at(old).form.is_pure())
                && (between.is_empty() || self.could_have_moved_past(between))
        };
        targets.agree(<[_]>::len) && targets.old.iter().zip(targets.new).all(same)
    }

    /// Whether these instructions may have crossed a label, and not been skipped by a branch with another target.
    /// It is a guess from the rest of the kernel, and decides a class but never a verdict.
    fn could_have_moved_past(&self, between: &[(u32, u32)]) -> bool {
        self.proven.is_some()
            || self.subjects.old.len() != self.subjects.new.len()
            || between.iter().all(|&(old, _)| self.subjects.old.at(old).form.is_timing())
    }

    fn side(&self, side: usize) -> (&Subject<'_>, &[u32]) {
        if side == 0 {
            (self.subjects.old, &self.alignment.partners.old)
        } else {
            (self.subjects.new, &self.alignment.partners.new)
        }
    }

    /// A name for a constant or a matched instruction's result that both sides share.
    fn identity(&self, side: usize, value: Value) -> Option<u64> {
        let (subject, partners) = self.side(side);
        match *subject.values().node(value) {
            Node::Leaf(leaf) => Some(leaf.0),
            Node::Entry(register) => Some(hash::mix(2, register.min(subject.kernel.first_undefined).into())),
            Node::Result { instruction, result } | Node::Select { instruction, result, .. } => {
                let old = if side == 0 { instruction } else { partners[instruction as usize] };
                (partners[instruction as usize] != NONE).then(|| hash::mix(u64::from(old) << 16, result.into()))
            }
            Node::Phi { .. } => None,
        }
    }

    /// Whether two reads take the same value, or differ only through a change that is reported earlier.
    fn agree(&self, reads: Pair<Read>) -> bool {
        let names = Pair::new(self.identity(0, reads.old.value), self.identity(1, reads.new.value));
        if names.old.is_some() && names.old == names.new {
            return true;
        }
        let nodes = self.subjects.zip(reads).map(|(subject, read)| subject.values().node(read.value));
        let via_one_copy = reads.old.via != NONE && self.alignment.partner_of_old(reads.old.via) == Some(reads.new.via);
        if via_one_copy && !self.same_lane(reads.map(|read| read.via), reads) {
            return false;
        }
        let is_phi = nodes.map(|node| matches!(node, Node::Phi { .. }));
        let is_rewritten = Pair::new(names.old.is_none() && !is_phi.old, names.new.is_none() && !is_phi.new);
        match (is_rewritten.old, is_rewritten.new) {
            _ if via_one_copy => true,
            (true, true) => true,
            (true, false) => self.wraps(0, reads.old.value, names.new, WRAPPING),
            (false, true) => self.wraps(1, reads.new.value, names.old, WRAPPING),
            _ if is_phi.either(|is_phi| is_phi) => {
                let origins = self.origins.get_or_init(|| Pair::new(self.sketch(0), self.sketch(1)));
                let (old, new) = (origins.old[reads.old.value as usize], origins.new[reads.new.value as usize]);
                // Where a source was rewritten, the rest need only overlap.
                old == new || (old | new) & REWRITTEN != 0 && (old & new != 0 || old == REWRITTEN || new == REWRITTEN)
            }
            _ => false,
        }
    }

    /// Whether two reads take the same part of a wide copy.
    fn same_lane(&self, copies: Pair<u32>, reads: Pair<Read>) -> bool {
        self.subjects
            .zip(copies.zip(reads))
            .agree(|(subject, (copy, read))| subject.values().reads(copy).iter().position(|it| it.value == read.value))
    }

    /// Whether `value` comes, through unmatched instructions, from the value named `inner`, or from a phi if that is `None`.
    fn wraps(&self, side: usize, value: Value, inner: Option<u64>, depth: usize) -> bool {
        let (subject, partners) = self.side(side);
        let values = subject.values();
        match values.producer(value) {
            Some((producer, _)) if partners[producer as usize] == NONE => {
                let kept = if let Node::Select { otherwise, .. } = *values.node(value) { Some(otherwise) } else { None };
                let mut sources = values.reads(producer).iter().take(8).map(|read| read.value).chain(kept);
                depth > 0 && sources.any(|source| self.wraps(side, source, inner, depth - 1))
            }
            _ => self.identity(side, value) == inner,
        }
    }

    fn sketch(&self, side: usize) -> Vec<u64> {
        let values = self.side(side).0.values();
        let own = |value| match (self.identity(side, value), values.node(value)) {
            (_, Node::Phi { .. }) => 0,
            (name, _) => name.map_or(REWRITTEN, |name| 2 << (hash::mix(0, name) % 63)),
        };
        let mut sketch: Vec<u64> = (0..values.nodes.len() as u32).map(own).collect();
        for _ in 0..3 {
            for (value, node) in values.nodes.iter().enumerate() {
                if let Node::Phi { arguments, .. } = node {
                    sketch[value] = values
                        .arguments(arguments)
                        .iter()
                        .fold(sketch[value], |all, &(_, argument)| all | sketch[argument as usize]);
                }
            }
        }
        sketch
    }
}

/// The bit of a sketch that stands for any unmatched instruction.
const REWRITTEN: u64 = 1;
