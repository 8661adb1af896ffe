//! Order: which matches kept theirs, what lies between them, and how two short sequences line up.

use crate::{
    analysis::NONE,
    model::{Form, Pair},
};
use similar::{Algorithm, DiffOp};
use smallvec::SmallVec;

/// Instructions with their signatures, in order of address.
pub type Signed<'a> = &'a [(u32, u64)];

/// The longest run of matches that is in the same order on both sides. O(n log n).
pub fn backbone(partners: &[u32]) -> Vec<(u32, u32)> {
    let mut before = vec![NONE; partners.len()];
    let mut ends: Vec<(u32, u32)> = Vec::new();
    for (old, &new) in (0..).zip(partners).filter(|&(_, &new)| new != NONE) {
        let length = if ends.last().is_none_or(|&(_, last)| last < new) {
            ends.len()
        } else {
            ends.partition_point(|&(_, end)| end < new)
        };
        before[old as usize] = length.checked_sub(1).map_or(NONE, |shorter| ends[shorter].0);
        if length == ends.len() { ends.push((old, new)) } else { ends[length] = (old, new) }
    }
    let chain =
        std::iter::successors(ends.last().map(|&(old, _)| old), |&old| Some(before[old as usize]).filter(|&it| it != NONE));
    let mut backbone: Vec<_> = chain.map(|old| (old, partners[old as usize])).collect();
    backbone.reverse();
    backbone
}

/// Cuts both sides at the anchors. A cut needs `clearance` anchors in a row with nothing between them.
pub fn gaps<'a>(anchors: &[(u32, u32)], mut rest: Pair<Signed<'a>>, clearance: usize) -> Vec<Pair<Signed<'a>>> {
    let mut gaps = Vec::new();
    let (mut taken, mut quiet) = (Pair::new(0, 0), 0);
    for &(old, new) in anchors {
        let before = taken;
        for (taken, (rest, anchor)) in taken.as_mut().zip(rest.zip(Pair::new(old, new))) {
            *taken += rest[*taken..].iter().take_while(|&&(index, _)| index < anchor).count();
        }
        quiet = if taken == before { quiet + 1 } else { 0 };
        if quiet == clearance {
            gaps.extend(taken.both(|taken| taken > 0).then(|| rest.zip(taken).map(|(rest, taken)| &rest[..taken])));
            (rest, taken) = (rest.zip(taken).map(|(rest, taken)| &rest[taken..]), Pair::new(0, 0));
        }
    }
    gaps.extend(rest.both(|rest| !rest.is_empty()).then_some(rest));
    gaps
}

/// Myers's algorithm is quadratic on unrelated text, so longer stretches are aligned piece by piece.
const PIECE: usize = 512;

/// The instructions of a longest common subsequence of signatures.
pub fn common(gap: Pair<Signed>) -> Vec<(u32, u32)> {
    if gap.old.len() == gap.new.len() && gap.old.iter().zip(gap.new).all(|(old, new)| old.1 == new.1) {
        return gap.old.iter().zip(gap.new).map(|(old, new)| (old.0, new.0)).collect();
    }
    let pieces = gap.old.len().max(gap.new.len()).div_ceil(PIECE);
    let mut pairs = Vec::new();
    for piece in 0..pieces {
        let part = gap.map(|side| &side[side.len() * piece / pieces..side.len() * (piece + 1) / pieces]);
        let keys = part.map(|side| side.iter().map(|&(_, signature)| signature).collect::<Vec<_>>());
        if keys.old.len() < 8 && !keys.old.iter().any(|key| keys.new.contains(key)) {
            continue;
        }
        for step in similar::capture_diff_slices(Algorithm::Myers, &keys.old, &keys.new) {
            if let DiffOp::Equal { old_index, new_index, len } = step {
                pairs.extend((0..len).map(|at| (part.old[old_index + at].0, part.new[new_index + at].0)));
            }
        }
    }
    pairs
}

/// For each input of the old form, the input of the new one that it corresponds to, with commuting
/// operands in the order that scores best.
pub fn best_order(forms: Pair<&Form>, score: impl Fn(usize, usize) -> u32) -> SmallVec<[usize; 8]> {
    let straight = 0..forms.old.inputs.len().min(forms.new.inputs.len());
    let (operands, width) = (usize::from(forms.old.commute.operands), usize::from(forms.old.commute.width));
    if operands < 2 || forms.old.commute != forms.new.commute {
        return straight.collect();
    }
    const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [2, 1, 0], [1, 2, 0], [2, 0, 1]];
    let place = |order: &[usize; 3], at: usize| if at < operands * width { order[at / width] * width + at % width } else { at };
    let total = |order: &&[usize; 3]| std::cmp::Reverse((0..operands * width).map(|at| score(at, place(order, at))).sum::<u32>());
    let best = ORDERS[..if operands == 2 { 2 } else { 6 }].iter().min_by_key(total).unwrap_or(&ORDERS[0]);
    straight.map(|at| place(best, at)).collect()
}

#[test]
fn of_two_that_swap_one_stays() {
    assert_eq!(backbone(&[0, 2, 1, NONE, 3]).len(), 3);
}
