//! What can be reached from where, for blocks, symbols and data alike.

use foldhash::HashSet;

/// `roots` and all that `next` leads to from them, each once, nearest first.
pub fn reachable<T: Copy + Eq + std::hash::Hash, I: IntoIterator<Item = T>>(
    roots: impl IntoIterator<Item = T>,
    next: impl Fn(T) -> I,
) -> Vec<T> {
    let mut seen = HashSet::default();
    let (mut reached, mut at): (Vec<T>, _) = (roots.into_iter().filter(|&root| seen.insert(root)).collect(), 0);
    while let Some(&item) = reached.get(at) {
        reached.extend(next(item).into_iter().filter(|&item| seen.insert(item)));
        at += 1;
    }
    reached
}
