//! Proposes which instruction became which. It may be wrong: that costs a noisier listing, never a verdict.
//!
//! Instructions are matched by a *signature*: their operation and what they read, traced back some number
//! of steps or as far as a match already made. Deep signatures go first. Each match lets its neighbours
//! be matched, so one edit does not unsettle what follows it. What is left is aligned by position.

use super::{check::combine, sequence};
use crate::{
    analysis::{
        NONE, Subject,
        values::{Node, Value},
    },
    model::{Pair, hash},
};
use foldhash::HashMap;

/// For each instruction of each side, its partner or `NONE`.
pub type Partners = Pair<Vec<u32>>;

/// How far a signature looks back.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    All,
    /// As `All`, and into the same registers.
    Place,
    Steps(usize),
    Operation,
    Opcode,
}

/// Passes allowed for matches to spread after each stage.
const MOST_PASSES: usize = 6;

struct Side<'a> {
    subject: &'a Subject<'a>,
    partners: Vec<u32>,
    /// Unmatched instructions, each after those that it reads.
    open: Vec<u32>,
    /// For a matched instruction, a number that its partner shares. For others, the latest signature.
    signatures: Vec<u64>,
}

impl<'a> Side<'a> {
    fn new(subject: &'a Subject<'a>) -> Self {
        let graph = &subject.graph;
        let all = graph.order.iter().flat_map(|&block| graph.blocks[block as usize].range.clone());
        let open = all.filter(|&index| !subject.at(index).form.is_timing() && !is_transparent(subject, index)).collect();
        Self { subject, partners: vec![NONE; subject.len() as usize], open, signatures: vec![0; subject.len() as usize] }
    }

    #[inline]
    fn value(&self, value: Value, look_past_phis: bool) -> u64 {
        let values = self.subject.values();
        match *values.node(value) {
            Node::Leaf(leaf) => leaf.0,
            Node::Result { instruction, result } | Node::Select { instruction, result, .. } => {
                self.signatures[instruction as usize].wrapping_add(result.into())
            }
            Node::Phi { ref arguments, .. } if look_past_phis => {
                let earlier = values.arguments(arguments).iter().filter(|&&(_, argument)| argument < value).take(4);
                earlier.fold(1, |sum, &(_, argument)| hash::mix(0, self.value(argument, false)).wrapping_add(sum))
            }
            Node::Entry(register) if register < self.subject.kernel.first_undefined => hash::mix(2, register.into()),
            _ => 1,
        }
    }

    fn signature(&self, index: u32, look_past_phis: bool) -> u64 {
        let (form, reads) = (&self.subject.at(index).form, self.subject.values().reads(index));
        let guard =
            form.guard.map_or(0, |guard| self.value(reads[form.inputs.len()].value, look_past_phis) ^ u64::from(guard.negated));
        hash::mix(combine(form, |at| self.value(reads[at].value, look_past_phis)), guard)
    }

    /// The open instructions with their signatures, in order of address.
    fn sign(&mut self, reach: Reach) -> Vec<(u32, u64)> {
        self.open.retain(|&index| self.partners[index as usize] == NONE);
        for &index in &self.open {
            let form = &self.subject.at(index).form;
            self.signatures[index as usize] = match reach {
                Reach::All => self.signature(index, true),
                Reach::Place => {
                    self.subject.kernel.writes(self.subject.at(index)).map(u64::from).fold(self.signature(index, true), hash::mix)
                }
                Reach::Opcode => hash::text(form.opcode()),
                _ => form.operation,
            };
        }
        // Going backwards, each instruction sees what its producers had in the step before.
        for _ in 0..if let Reach::Steps(steps) = reach { steps } else { 0 } {
            for &index in self.open.iter().rev() {
                self.signatures[index as usize] = self.signature(index, false);
            }
        }
        let mut signed: Vec<_> = self.open.iter().map(|&index| (index, self.signatures[index as usize])).collect();
        signed.sort_by_key(|&(index, _)| index);
        signed
    }
}

/// A copy that its readers see straight through.
pub fn is_transparent(subject: &Subject, index: u32) -> bool {
    subject.at(index).form.is_copy && subject.values().made[index as usize].is_empty()
}

struct Matcher<'a> {
    sides: Pair<Side<'a>>,
    /// Matches whose producers have not been looked at.
    fresh: Vec<(u32, u32)>,
    count: usize,
}

pub fn propose(subjects: Pair<&Subject>, exact: Option<Pair<&Vec<u64>>>, is_same: bool) -> Partners {
    let mut matcher = Matcher { sides: subjects.map(Side::new), fresh: Vec::new(), count: 0 };
    if let Some(numbers) = exact {
        let signed = matcher.sides.as_mut().zip(numbers).map(|(side, numbers)| {
            side.sign(Reach::Operation).into_iter().map(|(index, _)| (index, numbers[index as usize])).collect::<Vec<_>>()
        });
        matcher.by_signature(signed.as_ref().map(Vec::as_slice), is_same);
    }
    matcher.spread();
    for reach in [Reach::Steps(4), Reach::Steps(2), Reach::Steps(1)] {
        matcher.in_gaps(reach, false);
        matcher.spread();
    }
    for reach in [Reach::Steps(2), Reach::Steps(1), Reach::Operation] {
        matcher.in_gaps(reach, true);
        matcher.spread();
    }
    matcher.in_gaps(Reach::Opcode, true);
    matcher.copies(is_same);
    matcher.rewritten();
    matcher.sides.map(|side| side.partners)
}

impl Matcher<'_> {
    fn pair(&mut self, old: u32, new: u32) {
        let Pair { old: a, new: b } = &mut self.sides;
        if a.partners[old as usize] == NONE && b.partners[new as usize] == NONE {
            (a.partners[old as usize], b.partners[new as usize]) = (new, old);
            let name = hash::mix(4, old.into());
            (a.signatures[old as usize], b.signatures[new as usize]) = (name, name);
            self.fresh.push((old, new));
            self.count += 1;
        }
    }

    fn is_done(&self) -> bool {
        self.sides.as_ref().either(|side| side.open.is_empty())
    }

    /// Pairs equal signatures in order, where both sides have as many of them or `even_if_unequal`.
    fn by_signature(&mut self, signed: Pair<&[(u32, u64)]>, even_if_unequal: bool) {
        // For each signature: how many more the new side has, and its first instruction there.
        let mut groups: HashMap<u64, (i32, u32)> = HashMap::with_capacity_and_hasher(signed.new.len(), Default::default());
        let mut next = vec![NONE; signed.new.len()];
        for (at, &(_, signature)) in signed.new.iter().enumerate().rev() {
            let group = groups.entry(signature).or_insert((0, NONE));
            (next[at], *group) = (group.1, (group.0 + 1, at as u32));
        }
        signed.old.iter().for_each(|(_, signature)| groups.get_mut(signature).into_iter().for_each(|group| group.0 -= 1));
        for (old, signature) in signed.old {
            if let Some((_, first)) =
                groups.get_mut(signature).filter(|(surplus, first)| *first != NONE && (*surplus == 0 || even_if_unequal))
            {
                self.pair(*old, signed.new[*first as usize].0);
                *first = next[*first as usize];
            }
        }
    }

    /// Lets matches spread: forwards to instructions that read the same things, and back to producers.
    fn spread(&mut self) {
        for _ in 0..MOST_PASSES {
            self.producers();
            let before = self.count;
            let signed = self.sides.as_mut().map(|side| side.sign(Reach::All));
            self.by_signature(signed.as_ref().map(Vec::as_slice), false);
            if self.count == before || self.is_done() {
                break;
            }
        }
        self.producers();
    }

    /// The values that two instructions read in the same places.
    fn operands(&self, old: u32, new: u32) -> impl Iterator<Item = Pair<crate::analysis::values::Read>> + use<> {
        let sides = self.sides.as_ref().zip(Pair::new(old, new));
        let (forms, reads) = (
            sides.map(|(side, index)| &side.subject.at(index).form),
            sides.map(|(side, index)| side.subject.values().reads(index)),
        );
        let likeness = |a: usize, b: usize| {
            let both = self.sides.as_ref().zip(Pair::new(reads.old[a].value, reads.new[b].value));
            let producers = both.map(|(side, value)| {
                side.subject
                    .values()
                    .producer(value)
                    .map(|(at, _)| (side.partners[at as usize], side.subject.at(at).form.operation))
            });
            let is_open_twin = producers.complete().is_some_and(|it| it.old == it.new && it.old.0 == NONE);
            2 * u32::from(both.agree(|(side, value)| side.value(value, false))) + u32::from(is_open_twin)
        };
        let order = sequence::best_order(forms.map(|form| &**form), likeness);
        let guards = forms.both(|form| form.guard.is_some()).then(|| reads.map(|reads| reads[reads.len() - 1]));
        let inputs = order.into_iter().enumerate().map(|(a, b)| Pair::new(reads.old[a], reads.new[b]));
        inputs.chain(guards).collect::<smallvec::SmallVec<[_; 8]>>().into_iter()
    }

    fn open_producers(&self, values: Pair<Value>) -> Option<Pair<u32>> {
        let open = |(side, value): (&Side, Value)| {
            side.subject.values().producer(value).map(|(at, _)| at).filter(|&at| side.partners[at as usize] == NONE)
        };
        self.sides.as_ref().zip(values).map(open).complete()
    }

    fn producers(&mut self) {
        while let Some((old, new)) = self.fresh.pop() {
            let has_open_producer = |(side, index): (&Side, u32)| {
                let values = side.subject.values();
                values
                    .reads(index)
                    .iter()
                    .filter_map(|read| values.producer(read.value))
                    .any(|(at, _)| side.partners[at as usize] == NONE)
            };
            if !self.sides.as_ref().zip(Pair::new(old, new)).both(has_open_producer) {
                continue;
            }
            for reads in self.operands(old, new) {
                if let Some(producers) = self.open_producers(reads.map(|read| read.value))
                    && self.sides.as_ref().zip(producers).agree(|(side, index)| side.subject.at(index).form.operation)
                {
                    self.pair(producers.old, producers.new);
                }
            }
        }
    }

    /// Matches within each stretch between two matches that kept their order.
    fn in_gaps(&mut self, reach: Reach, by_position: bool) {
        if self.is_done() {
            return;
        }
        let signed = self.sides.as_mut().map(|side| side.sign(reach));
        let anchors = sequence::backbone(&self.sides.old.partners);
        for gap in sequence::gaps(&anchors, signed.as_ref().map(Vec::as_slice), if by_position { 0 } else { 24 }) {
            if by_position {
                sequence::common(gap).into_iter().for_each(|(old, new)| self.pair(old, new));
            } else {
                self.by_signature(gap, false);
            }
        }
    }

    /// Copies follow their readers. The rest are matched by what they copy and where they are.
    fn copies(&mut self, is_same: bool) {
        let matched: Vec<(u32, u32)> =
            (0..).zip(self.sides.old.partners.iter().copied()).filter(|&(_, new)| new != NONE).collect();
        self.fresh = matched.into_iter().rev().collect();
        while let Some((old, new)) = self.fresh.pop() {
            let sides = self.sides.as_ref().zip(Pair::new(old, new));
            if !sides.both(|(side, index)| {
                side.subject.values().reads(index).iter().any(|read| read.via != NONE && side.partners[read.via as usize] == NONE)
            }) {
                continue;
            }
            for reads in self.operands(old, new).filter(|reads| reads.both(|read| read.via != NONE)) {
                let copies = self.sides.as_ref().zip(reads.map(|read| read.via));
                let is_alike = copies.agree(|(side, copy)| side.signature(copy, false))
                    || !is_same
                        && copies.agree(|(side, copy)| {
                            (side.subject.at(copy).form.inputs.len(), side.subject.kernel.operands(side.subject.at(copy)).count())
                        });
                if is_alike && copies.both(|(side, copy)| is_transparent(side.subject, copy)) {
                    self.pair(reads.old.via, reads.new.via);
                }
            }
        }
        for side in self.sides.as_mut() {
            let copies = (0..side.subject.len()).filter(|&index| is_transparent(side.subject, index));
            side.open = copies.collect();
        }
        self.in_gaps(Reach::Place, true);
        self.in_gaps(Reach::All, true);
        self.in_gaps(Reach::All, false);
        // A copy that nothing reads shows a change only by where it stands.
        for side in self.sides.as_mut() {
            let values = side.subject.values();
            let mut is_read = vec![false; side.partners.len()];
            (0..side.subject.len())
                .flat_map(|index| values.reads(index))
                .filter(|read| read.via != NONE)
                .for_each(|read| is_read[read.via as usize] = true);
            side.open.retain(|&copy| !is_read[copy as usize]);
        }
        let signed = self.sides.as_mut().map(|side| {
            let kernel = side.subject.kernel;
            let place = |(index, _)| (index, hash::all(kernel.writes(&kernel.instructions[index as usize]).map(u64::from)));
            side.sign(Reach::Operation).into_iter().map(place).collect::<Vec<_>>()
        });
        if signed.as_ref().both(|signed| !signed.is_empty()) {
            let anchors = sequence::backbone(&self.sides.old.partners);
            for gap in sequence::gaps(&anchors, signed.as_ref().map(Vec::as_slice), 0)
                .into_iter()
                .filter(|gap| !is_same || gap.both(|it| it.len() == 1))
            {
                sequence::common(gap).into_iter().for_each(|(old, new)| self.pair(old, new));
            }
        }
    }

    /// One operation that gave way to another: it feeds the same reader, or stands alone in the same place.
    fn rewritten(&mut self) {
        for old in 0..self.sides.old.subject.len() {
            let new = self.sides.old.partners[old as usize];
            let (values, partners) = (self.sides.old.subject.values(), &self.sides.old.partners);
            if new == NONE
                || !values
                    .reads(old)
                    .iter()
                    .filter_map(|read| values.producer(read.value))
                    .any(|(at, _)| partners[at as usize] == NONE)
            {
                continue;
            }
            for producers in
                self.operands(old, new).filter_map(|reads| self.open_producers(reads.map(|read| read.value))).collect::<Vec<_>>()
            {
                let sides = self.sides.as_ref().zip(producers);
                let inputs = sides.map(|(side, index)| {
                    let computed =
                        side.subject.values().reads(index).iter().filter_map(|read| side.subject.values().producer(read.value));
                    computed.map(|(at, _)| side.signatures[at as usize]).collect::<Vec<_>>()
                });
                let shares = inputs.old.iter().any(|input| inputs.new.contains(input));
                if shares && (sides.agree(|(side, index)| side.subject.at(index).form.kind) || inputs.old == inputs.new) {
                    self.pair(producers.old, producers.new);
                }
            }
        }
        let signed = self.sides.as_ref().map(|side| {
            let is_open = |&index: &u32| {
                side.partners[index as usize] == NONE
                    && !side.subject.at(index).form.is_timing()
                    && !is_transparent(side.subject, index)
            };
            (0..side.subject.len())
                .filter(is_open)
                .map(|index| (index, side.subject.at(index).form.is_pure().into()))
                .collect::<Vec<_>>()
        });
        if signed.as_ref().both(|signed| !signed.is_empty()) {
            let anchors = sequence::backbone(&self.sides.old.partners);
            for gap in sequence::gaps(&anchors, signed.as_ref().map(Vec::as_slice), 0) {
                if let ([(old, is_pure)], [(new, is_also_pure)]) = (gap.old, gap.new)
                    && is_pure == is_also_pure
                {
                    self.pair(*old, *new);
                }
            }
        }
    }
}
