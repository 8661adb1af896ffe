//! Tells the instances of a template apart, when a new release has changed how they are spelled.
//!
//! A word that only one side uses, such as a renamed policy class, says nothing. A word that both sides
//! use somewhere in the family, such as `double`, tells instances apart.

use super::pairing::sorted;
use crate::{
    model::{Pair, hash},
    names,
};
use foldhash::HashSet;

pub struct Arguments {
    /// Every word of the name and its parameters, sorted.
    pub all: Vec<u64>,
    /// The words of the template's arguments in order, and whether each is a number or a built-in type.
    own: Vec<(u64, bool)>,
    /// Those of them that both sides use.
    shared: Vec<u64>,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

impl Arguments {
    pub fn new(symbol: &str) -> Self {
        const PLAIN: &str = "float double int char short long bool signed unsigned true false __half __nv_bfloat16";
        let name = names::without_versions(symbol);
        let arguments = names::without_parameters(&name).split_once('<').map_or("", |(_, arguments)| arguments);
        // Scopes come and go between releases, so only the last part of a qualified name counts.
        let is_scope = |word: &&str| arguments[word.as_ptr().addr() - arguments.as_ptr().addr() + word.len()..].starts_with("::");
        let is_plain = |word: &str| word.starts_with(char::is_numeric) || PLAIN.split(' ').any(|known| known == word);
        let own = words(arguments).filter(|word| !is_scope(word)).map(|word| (hash::text(word), is_plain(word))).collect();
        Self { all: sorted(words(&name).map(hash::text)), own, shared: Vec::new() }
    }

    pub fn key(&self) -> u64 {
        hash::all(self.shared.iter().copied())
    }

    /// Arguments may have been added or dropped, but none replaced: `k<16>` is not `k<32>`.
    pub fn could_be(&self, other: &Self) -> bool {
        let is_replaced = |(a, b): (&(u64, bool), &(u64, bool))| a == b || a.1 && b.1;
        let is_sibling =
            self.own != other.own && self.own.len() == other.own.len() && self.own.iter().zip(&other.own).all(is_replaced);
        let contains = |long: &[u64], short: &[u64]| {
            let mut long = long.iter();
            short.iter().all(|word| long.any(|other| other == word))
        };
        !is_sibling && (contains(&self.shared, &other.shared) || contains(&other.shared, &self.shared))
    }
}

/// Takes every kernel of each side, with its base name.
pub fn mark_shared(kernels: Pair<Vec<(String, Arguments)>>) -> Pair<Vec<Arguments>> {
    let in_family = |base: &str, word: u64| hash::mix(hash::text(base), word);
    let used = kernels.as_ref().map(|side| {
        side.iter().flat_map(|(base, it)| it.own.iter().map(|&(word, _)| in_family(base, word))).collect::<HashSet<u64>>()
    });
    kernels.zip(used.swapped()).map(|(side, elsewhere)| {
        let mark = |(base, it): (String, Arguments)| {
            let shared =
                it.own.iter().map(|&(word, _)| word).filter(|&word| elsewhere.contains(&in_family(&base, word))).collect();
            Arguments { shared, ..it }
        };
        side.into_iter().map(mark).collect()
    })
}
