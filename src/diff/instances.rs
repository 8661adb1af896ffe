//! Tells the instances of a template apart, when a new release has changed how they are spelled.
//!
//! A word that only one side uses, such as a renamed policy class, says nothing. A word that both sides
//! use somewhere in the family, such as `double`, tells instances apart.

use super::pairing::sorted;
use crate::{
    isa::operands,
    model::{Pair, hash},
    names,
};
use foldhash::HashSet;

pub struct Arguments {
    /// Every word of the name and its parameters, sorted.
    pub all: Vec<u64>,
    /// The words of each of the template's arguments, and whether each is a number or a built-in type.
    own: Vec<Vec<(u64, bool)>>,
    /// Those words that both sides use.
    shared: Vec<u64>,
    /// The words of the arguments that have no others.
    settled: Vec<u64>,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

impl Arguments {
    pub fn new(symbol: &str) -> Self {
        const PLAIN: &str = "float double int char short long bool signed unsigned true false __half __nv_bfloat16";
        let name = names::without_versions(symbol);
        let arguments = names::without_parameters(&name).split_once('<').map_or("", |(_, arguments)| arguments);
        let is_plain = |word: &str| word.starts_with(char::is_numeric) || operands::is_among(word, PLAIN);
        let argument = |text: &str| {
            // Scopes come and go between releases, so only the last part of a qualified name counts.
            let is_scope = |word: &str| text[word.as_ptr().addr() - text.as_ptr().addr() + word.len()..].starts_with("::");
            words(text).filter(|word| !is_scope(word)).map(|word| (hash::text(word), is_plain(word))).collect()
        };
        let own = operands::split(arguments).map(argument).collect();
        Self { all: sorted(words(&name).map(hash::text)), own, shared: Vec::new(), settled: Vec::new() }
    }

    /// Two ways to group instances that are likely to be one, the stricter first.
    pub fn keys(&self) -> [u64; 2] {
        [&self.shared, &self.settled].map(|words| hash::all(words.iter().copied()))
    }

    /// Arguments may have been added or dropped, but none replaced: `k<16>` is not `k<32>`.
    pub fn could_be(&self, other: &Self) -> bool {
        let is_replaced = |(a, b): (&(u64, bool), &(u64, bool))| a == b || a.1 && b.1;
        let (own, others) = (self.own.iter().flatten(), other.own.iter().flatten());
        let is_sibling =
            self.own != other.own && own.clone().count() == others.clone().count() && own.zip(others).all(is_replaced);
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
        let words = side.iter().flat_map(|(base, it)| it.own.iter().flatten().map(|&(word, _)| in_family(base, word)));
        words.collect::<HashSet<u64>>()
    });
    kernels.zip(used.swapped()).map(|(side, elsewhere)| {
        let mark = |(base, it): (String, Arguments)| {
            let is_shared = |&&(word, _): &&(u64, bool)| elsewhere.contains(&in_family(&base, word));
            let shared = it.own.iter().flatten().filter(is_shared).map(|&(word, _)| word).collect();
            let settled = it
                .own
                .iter()
                .filter(|words| words.iter().all(|word| is_shared(&word)))
                .flatten()
                .map(|&(word, _)| word)
                .collect();
            Arguments { shared, settled, ..it }
        };
        side.into_iter().map(mark).collect()
    })
}
