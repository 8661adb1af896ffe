//! From matches to the rows of a listing.

use super::{
    matcher::Partners,
    sequence::{self, Signed},
};
use crate::{
    analysis::{NONE, Subject},
    model::{Classes, Pair},
};

/// An instruction and its counterpart. One that moved has its row where the new side has it.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub at: Pair<Option<u32>>,
    pub classes: Classes,
}

pub struct Alignment {
    pub partners: Partners,
    /// The matches that kept their order.
    pub anchors: Vec<(u32, u32)>,
}

impl Alignment {
    /// For kernels with the same text: the nth computing instruction on each side.
    pub fn in_lockstep(subjects: Pair<&Subject>) -> Self {
        let mut partners = subjects.map(|subject| vec![NONE; subject.len() as usize]);
        for (old, new) in subjects.old.kernel.computing().zip(subjects.new.kernel.computing()) {
            (partners.old[old], partners.new[new]) = (new as u32, old as u32);
        }
        Self::new(subjects, partners)
    }

    /// Finds what moved, and lines up the delays and waits between the instructions that did not.
    pub fn new(subjects: Pair<&Subject>, mut partners: Partners) -> Self {
        let mut anchors = sequence::backbone(&partners.old);
        let timing = subjects.map(|subject| {
            let timing = (0..).zip(&subject.kernel.instructions).filter(|(_, instruction)| instruction.form.is_timing());
            timing.map(|(index, instruction)| (index, instruction.form.kind as u64)).collect::<Vec<_>>()
        });
        let gaps: Vec<Pair<Signed>> = sequence::gaps(&anchors, timing.as_ref().map(Vec::as_slice), 0);
        for gap in gaps {
            let is_uniform = gap.old.iter().chain(gap.new).all(|&(_, kind)| kind == gap.old[0].1);
            let shared = gap.old.len().min(gap.new.len());
            // Of a run of delays it is the last that takes up the slack, so runs are lined up from the end.
            for (old, new) in sequence::common(if is_uniform { gap.map(|side| &side[side.len() - shared..]) } else { gap }) {
                (partners.old[old as usize], partners.new[new as usize]) = (new, old);
                anchors.push((old, new));
            }
        }
        anchors.sort();
        Self { partners, anchors }
    }

    pub fn swapped(self) -> Self {
        Self { partners: self.partners.swapped(), anchors: self.anchors.into_iter().map(|(old, new)| (new, old)).collect() }
    }

    /// The rows, each with whether it moved.
    pub fn rows(&self) -> Vec<(Pair<Option<u32>>, bool)> {
        let ends = self.partners.as_ref().map(|partners| partners.len() as u32);
        let (mut rows, mut next) = (Vec::with_capacity(ends.new as usize), Pair::new(0, 0));
        for &(old, new) in self.anchors.iter().chain(&[(ends.old, ends.new)]) {
            rows.extend(
                (next.old..old).filter(|&at| self.partners.old[at as usize] == NONE).map(|at| (Pair::new(Some(at), None), false)),
            );
            rows.extend(
                (next.new..new).map(|at| (Pair::new(self.partner_of_new(at), Some(at)), self.partner_of_new(at).is_some())),
            );
            rows.extend((old < ends.old).then_some((Pair::new(Some(old), Some(new)), false)));
            next = Pair::new(old + 1, new + 1);
        }
        rows
    }

    pub fn partner_of_new(&self, new: u32) -> Option<u32> {
        Some(self.partners.new[new as usize]).filter(|&old| old != NONE)
    }

    pub fn partner_of_old(&self, old: u32) -> Option<u32> {
        Some(self.partners.old[old as usize]).filter(|&new| new != NONE)
    }
}
