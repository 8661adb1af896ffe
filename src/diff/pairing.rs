//! Which kernel became which.
//!
//! Each step groups what is still unpaired by a key, from the symbol itself down to the bare function
//! name. Hashing makes every step linear, but for the last, which compares within one small group.

use super::instances::{self, Arguments};
use crate::{
    error::Result,
    model::{Header, Pair, hash},
    names,
};
use foldhash::HashMap;
use rayon::prelude::*;
use serde::Serialize;

/// Why two kernels were taken for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum PairedBy {
    /// The symbols are equal, per-build hashes aside.
    Symbol,
    /// The names are equal without version tags, or without parameters.
    Name,
    /// The names differ and the code is equal.
    Body,
    /// The base names are equal, and the arguments and code are the closest.
    Similarity,
    /// Each input has just this kernel, and one of them does not name it.
    Position,
}

/// What pairing needs of a kernel's code.
pub struct Body {
    pub digest: u64,
    /// The operation of each instruction, sorted.
    pub operations: Vec<u64>,
}

pub struct Candidate<'a> {
    pub header: &'a Header,
    pub origin: &'a str,
    /// Equal for equal bytes, where the index knows.
    pub digest: Option<u64>,
}

pub struct Pairing {
    pub at: Pair<Option<usize>>,
    pub by: Option<PairedBy>,
}

/// Loads the bodies of these kernels of each side.
pub type Bodies<'a> = &'a dyn Fn(Pair<&[usize]>) -> Result<Pair<Vec<Body>>>;

/// Pairs of one group that are scored against each other. A larger group is first split by its numbers.
const MOST_COMPARISONS: usize = 1 << 14;
const LEAST_SIMILARITY: f64 = 0.55;

type Group = Pair<Vec<usize>>;

struct Pairer<'a> {
    sides: Pair<&'a [Candidate<'a>]>,
    partners: Pair<Vec<Option<(usize, PairedBy)>>>,
    bodies: Pair<HashMap<usize, Body>>,
    load: Bodies<'a>,
}

/// The candidates are all of one architecture. The result follows the new side's order.
pub fn pair<'a>(sides: Pair<&'a [Candidate<'a>]>, load: Bodies<'a>) -> Result<Vec<Pairing>> {
    let mut pairer = Pairer { sides, partners: sides.map(|side| vec![None; side.len()]), bodies: Pair::default(), load };
    if sides.both(|side| side.len() == 1)
        && sides.either(|side| {
            !side[0].header.symbol.starts_with(|c: char| c.is_ascii_graphic()) || side[0].header.symbol.ends_with(')')
        })
    {
        pairer.join(0, 0, if sides.agree(|side| &side[0].header.symbol) { PairedBy::Symbol } else { PairedBy::Position });
    }
    // Inserting a lambda renumbers its siblings, so among them a body says more than a symbol.
    let siblings = pairer.groups(|it| names::lambda_family(&it.header.symbol));
    pairer
        .by_body(siblings.into_iter().filter(|group| group.as_ref().either(|side| side.len() > 1)).collect(), PairedBy::Body)?;
    pairer.twins(pairer.groups(|it| Some(it.header.symbol.clone())), PairedBy::Symbol)?;
    pairer.twins(pairer.groups(|it| Some(names::without_hashes(&it.header.symbol).into_owned())), PairedBy::Symbol)?;
    pairer.twins(pairer.groups(|it| Some(names::without_versions(&it.header.symbol))), PairedBy::Name)?;
    // Overloads share this key, so it counts only where it is unique.
    for group in pairer.groups(|it| Some(names::without_parameters(&names::without_versions(&it.header.symbol)).into())) {
        pairer.by_key(&group, PairedBy::Name, true, |_, _| Some(0));
    }
    pairer.by_similarity()?;
    pairer.by_rename()?;
    let Pair { old, new } = pairer.partners;
    let kept = new
        .iter()
        .enumerate()
        .map(|(new, partner)| Pairing { at: Pair::new(partner.map(|it| it.0), Some(new)), by: partner.map(|it| it.1) });
    let removed = (0..old.len()).filter(|&at| old[at].is_none()).map(|old| Pairing { at: Pair::new(Some(old), None), by: None });
    Ok(kept.chain(removed).collect())
}

impl Pairer<'_> {
    fn join(&mut self, old: usize, new: usize, by: PairedBy) {
        if self.partners.old[old].is_none() && self.partners.new[new].is_none() {
            let is_same =
                Pair::new(&self.sides.old[old], &self.sides.new[new]).agree(|it| names::without_hashes(&it.header.symbol));
            let by = if is_same { PairedBy::Symbol } else { by };
            (self.partners.old[old], self.partners.new[new]) = (Some((new, by)), Some((old, by)));
        }
    }

    fn unpaired(&self, group: &Group) -> Group {
        group
            .as_ref()
            .zip(self.partners.as_ref())
            .map(|(members, partners)| members.iter().copied().filter(|&at| partners[at].is_none()).collect())
    }

    /// Unpaired kernels that share a key, where both sides have some.
    fn groups(&self, key: impl Fn(&Candidate) -> Option<String> + Sync) -> Vec<Group> {
        let open = self.unpaired(&self.sides.map(|side| (0..side.len()).collect()));
        if open.as_ref().either(Vec::is_empty) {
            return Vec::new();
        }
        let keys = open.as_ref().zip(self.sides).map(|(open, side)| {
            let key = |&at: &usize| Some((at, hash::text(key(&side[at])?)));
            open.par_iter().with_min_len(64).filter_map(key).collect::<Vec<_>>()
        });
        split(keys)
    }

    /// Pairs, in order, the members of a group that have the same key.
    fn by_key(
        &mut self,
        group: &Group,
        by: PairedBy,
        must_be_unique: bool,
        key: impl Fn(&Candidate, Option<&Body>) -> Option<u64>,
    ) {
        let sides = self.unpaired(group).zip(self.sides.zip(self.bodies.as_ref()));
        let keys = sides.map(|(members, (side, bodies))| {
            members.into_iter().filter_map(|at| Some((at, key(&side[at], bodies.get(&at))?))).collect()
        });
        for equal in split(keys).into_iter().filter(|equal| !must_be_unique || equal.as_ref().both(|side| side.len() == 1)) {
            equal.old.into_iter().zip(equal.new).for_each(|(old, new)| self.join(old, new, by));
        }
    }

    fn load(&mut self, groups: &[Group]) -> Result<()> {
        let mut wanted = Group::default();
        for group in groups.iter().map(|group| self.unpaired(group)).filter(|group| group.as_ref().both(|side| !side.is_empty()))
        {
            wanted
                .as_mut()
                .zip(group)
                .zip(self.bodies.as_ref())
                .map(|((all, own), known)| all.extend(own.into_iter().filter(|at| !known.contains_key(at))));
        }
        if wanted.as_ref().either(|side| !side.is_empty()) {
            let loaded = (self.load)(wanted.as_ref().map(Vec::as_slice))?;
            self.bodies
                .as_mut()
                .zip(wanted.zip(loaded))
                .map(|(bodies, (wanted, loaded))| bodies.extend(wanted.into_iter().zip(loaded)));
        }
        Ok(())
    }

    fn by_body(&mut self, groups: Vec<Group>, by: PairedBy) -> Result<()> {
        let named = |it: &Candidate, digest: Option<u64>| Some(hash::mix(digest?, hash::text(&it.header.symbol)));
        for group in &groups {
            self.by_key(group, by, false, |it, _| named(it, it.digest));
            self.by_key(group, by, false, |it, _| it.digest);
        }
        self.load(&groups)?;
        for group in &groups {
            self.by_key(group, by, false, |it, body| named(it, body.map(|body| body.digest)));
            self.by_key(group, by, false, |_, body| body.map(|body| body.digest));
        }
        Ok(())
    }

    /// Kernels of one name pair by origin, then by equal body, then in order.
    fn twins(&mut self, groups: Vec<Group>, by: PairedBy) -> Result<()> {
        let is_plain = |group: &Group| group.as_ref().both(|side| side.len() == 1);
        groups
            .iter()
            .filter(|group| !is_plain(group))
            .for_each(|group| self.by_key(group, by, true, |it, _| Some(hash::text(it.origin))));
        self.by_body(groups.iter().map(|group| self.unpaired(group)).filter(|group| !is_plain(group)).collect(), by)?;
        for group in groups {
            let open = self.unpaired(&group);
            open.old.into_iter().zip(open.new).for_each(|(old, new)| self.join(old, new, by));
        }
        Ok(())
    }

    /// Instances of one template, whose arguments a new release may have added to, dropped or renamed.
    fn by_similarity(&mut self) -> Result<()> {
        let families = self.groups(|it| Some(names::base_of(&it.header.symbol)));
        if families.is_empty() {
            return Ok(());
        }
        let everyone = self.sides.map(|side| {
            side.par_iter().map(|it| (names::base_of(&it.header.symbol), Arguments::new(&it.header.symbol))).collect::<Vec<_>>()
        });
        let arguments = instances::mark_shared(everyone);
        let by_key = |key: usize| {
            let keys =
                |(members, all): (&Vec<usize>, &Vec<Arguments>)| members.iter().map(|&at| (at, all[at].keys()[key])).collect();
            families.iter().flat_map(|family| split(family.as_ref().zip(arguments.as_ref()).map(keys))).collect::<Vec<Group>>()
        };
        for groups in [by_key(0), by_key(1), families.clone()] {
            let open = groups.iter().map(|group| self.unpaired(group));
            let groups: Vec<Group> =
                open.filter(|group| (1..=MOST_COMPARISONS).contains(&(group.old.len() * group.new.len()))).collect();
            self.load(&groups)?;
            groups.iter().for_each(|group| self.closest(group, arguments.as_ref()));
        }
        Ok(())
    }

    fn closest(&mut self, group: &Group, arguments: Pair<&Vec<Arguments>>) {
        let mut scores = Vec::new();
        for &old in &group.old {
            for &new in group.new.iter().filter(|&&new| arguments.old[old].could_be(&arguments.new[new])) {
                let code = overlap(&self.bodies.old[&old].operations, &self.bodies.new[&new].operations);
                scores.push(((overlap(&arguments.old[old].all, &arguments.new[new].all) + code) / 2.0, old, new));
            }
        }
        scores.sort_by(|a, b| b.0.total_cmp(&a.0));
        let likely = scores.into_iter().take_while(|&(score, ..)| score >= LEAST_SIMILARITY);
        likely.for_each(|(_, old, new)| self.join(old, new, PairedBy::Similarity));
    }

    /// A kernel that was only given another name: nothing else is left with that body.
    fn by_rename(&mut self) -> Result<()> {
        let resources = |it: &Candidate| {
            Some(format!(
                "{:?}",
                it.header.resources.registers.filter(|_| it.digest.is_some() && self.sides.both(|side| side[0].digest.is_some()))
            ))
        };
        let groups: Vec<Group> =
            self.groups(resources).into_iter().filter(|group| group.old.len() * group.new.len() <= MOST_COMPARISONS).collect();
        groups.iter().for_each(|group| self.by_key(group, PairedBy::Body, true, |it, _| it.digest));
        self.load(&groups)?;
        groups.iter().for_each(|group| self.by_key(group, PairedBy::Body, true, |_, body| body.map(|body| body.digest)));
        Ok(())
    }
}

/// Groups by key, in order of first appearance, keeping those that both sides have.
fn split(keys: Pair<Vec<(usize, u64)>>) -> Vec<Group> {
    let (mut groups, mut numbers): (Vec<Group>, HashMap<u64, usize>) = Default::default();
    for (at, key) in keys.old {
        let number = *numbers.entry(key).or_insert(groups.len());
        groups.resize_with(numbers.len(), Group::default);
        groups[number].old.push(at);
    }
    keys.new.into_iter().for_each(|(at, key)| numbers.get(&key).into_iter().for_each(|&number| groups[number].new.push(at)));
    groups.retain(|group| !group.new.is_empty());
    groups
}

pub fn sorted(items: impl Iterator<Item = u64>) -> Vec<u64> {
    let mut items: Vec<u64> = items.collect();
    items.sort_unstable();
    items
}

/// The share of two sorted multisets that they have in common.
fn overlap(a: &[u64], b: &[u64]) -> f64 {
    let (mut i, mut j, mut common) = (0, 0, 0);
    while let (Some(x), Some(y)) = (a.get(i), b.get(j)) {
        (i, j, common) = (i + usize::from(x <= y), j + usize::from(y <= x), common + usize::from(x == y));
    }
    2.0 * common as f64 / (a.len() + b.len()).max(1) as f64
}
