//! Seeded edits of real SASS kernels: harmful ones are always `changed`, and harmless ones never.

use crate::support::*;
use fastrand::Rng;
use regex::{Captures, Regex};
use sassdiff::{Options, Verdict};
use serde_json::Value;
use std::sync::LazyLock;

static REGISTER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\b(R|P)(\d+)\b").unwrap());
static NUMBER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(, |\+)0x([0-9a-f]+)\b").unwrap());
static COPY: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"MOV|LDC|2U?R |HFMA2|RZ, RZ|PLOP3|@!U?PT|NOP|DEPBAR").unwrap());

#[derive(Clone)]
struct Kernel {
    arch: String,
    code: Vec<Value>,
    /// The offsets at which blocks start.
    leaders: Vec<Value>,
}

fn kernels() -> Vec<Kernel> {
    let project = Project::new();
    // Calls fix registers by convention, and these dumps do not show their jump tables.
    let files = [list(case("12.8")), list(case("13.0"))]
        .concat()
        .into_iter()
        .filter(|file| !["call", "jump", "wgmma"].iter().any(|name| file.contains(&format!("{name}.sm"))));
    let kernel = |file: String| {
        let kernel = project.json(&["decode", &file])["kernels"][0].take();
        let code = items(&kernel["instructions"])[..kernel["metrics"]["instructions"].as_u64().unwrap() as usize].to_vec();
        Kernel {
            arch: string(&kernel["arch"]).into(),
            code,
            leaders: items(&kernel["blocks"]).iter().map(|block| block["offset"].clone()).collect(),
        }
    };
    files.map(kernel).filter(|kernel| kernel.code.iter().all(|it| it["exact"] == true)).collect()
}

pub fn verdict(project: &Project, old: &str, new: &str) -> Verdict {
    let options = Options::default();
    let [old, new] =
        [("old", old), ("new", new)].map(|(name, text)| sassdiff::open(project.write(name, text).path(name), &options).unwrap());
    sassdiff::compare(&old, &new, &options).unwrap().kernels.iter().map(|kernel| kernel.verdict).max().unwrap()
}

fn overlap(a: &Value, b: &Value) -> bool {
    items(a).iter().any(|register| items(b).contains(register))
}

impl Kernel {
    fn text(&self, at: usize) -> &str {
        string(&self.code[at]["text"])
    }

    fn computes(&self, at: usize) -> bool {
        !COPY.is_match(self.text(at))
    }

    fn listing(&self) -> String {
        listing(&self.arch, &self.code)
    }

    /// The instructions before `at` in its block, nearest first.
    fn before(&self, at: usize) -> impl Iterator<Item = usize> {
        (0..at).rev().take_while(|&earlier| !self.leaders.contains(&self.code[earlier + 1]["offset"]))
    }

    /// The instruction of the same block that surely computed what is in `register`.
    fn producer(&self, at: usize, register: &str) -> Option<usize> {
        let writer = self.before(at).find(|&earlier| items(&self.code[earlier]["writes"]).contains(&register.into()))?;
        Some(writer).filter(|&writer| self.computes(writer) && self.code[writer]["guarded"] == false)
    }

    fn with_text(mut self, at: usize, text: String) -> Option<Self> {
        (text != self.text(at)).then_some(())?;
        self.code[at]["text"] = text.into();
        Some(self)
    }

    /// Moves the instruction at `from` up to `to`. Addresses stay in their places.
    fn moved(mut self, from: usize, to: usize) -> Self {
        let offsets: Vec<Value> = self.code.iter().map(|it| it["offset"].clone()).collect();
        self.code[to..=from].rotate_right(1);
        self.code.iter_mut().zip(offsets).for_each(|(it, offset)| it["offset"] = offset);
        self
    }

    fn are_independent(&self, a: usize, b: usize) -> bool {
        let (a, b) = (&self.code[a], &self.code[b]);
        !overlap(&a["writes"], &b["reads"]) && !overlap(&a["reads"], &b["writes"]) && !overlap(&a["writes"], &b["writes"])
    }

    /// One harmful edit of the given kind at `at`, if that instruction lends itself to it.
    fn harmed(&self, kind: usize, at: usize, random: &mut Rng) -> Option<Self> {
        let (text, it) = (self.text(at), &self.code[at]);
        let results = text.find(", ").filter(|_| !items(&it["writes"]).is_empty()).unwrap_or(0);
        let sources: Vec<_> =
            REGISTER.find_iter(text).filter(|found| found.start() > results && found.as_str().starts_with('R')).collect();
        let is_branch =
            text.contains("BRA") || text.contains("SSY") || text.contains("CAL") || text.contains("RET") || text.contains("PBK");
        self.computes(at).then_some(())?;
        let replaced = |range: std::ops::Range<usize>, with: &str| {
            self.clone().with_text(at, format!("{}{with}{}", &text[..range.start], &text[range.end..]))
        };
        match kind {
            0 => {
                let (source, other) = (random.choice(&sources)?, format!("R{}", random.u32(..24)));
                (self.producer(at, source.as_str())? != self.producer(at, &other)?).then(|| replaced(source.range(), &other))?
            }
            1 => {
                let [.., b, c] = sources[..] else { return None };
                let is_ordered = ["FFMA", "DFMA", "SEL", "SHF", "ST"].iter().any(|opcode| text.contains(opcode))
                    && (sources.len() == 3 || !text.contains("FMA"));
                let differs = self.producer(at, b.as_str())? != self.producer(at, c.as_str())?;
                (is_ordered && differs).then(|| {
                    replaced(b.start()..c.end(), &format!("{}{}{}", c.as_str(), &text[b.end()..c.start()], b.as_str()))
                })?
            }
            2 => text.find(" -R").and_then(|minus| replaced(minus..minus + 2, " ")),
            3 => {
                let number = NUMBER.captures(text).filter(|_| !is_branch && !text.contains("LOP3"))?.get(2)?;
                replaced(number.range(), &format!("{:x}", u64::from_str_radix(number.as_str(), 16).unwrap() ^ 4))
            }
            4 => replaced(
                0..if text.starts_with("@!") { 2 } else { text.find('@')? + 1 },
                if text.starts_with("@!") { "@" } else { "@!" },
            ),
            5 => {
                let (target, other) = (text.rfind("0x").filter(|_| text.contains("BRA"))?, random.usize(..self.code.len()));
                let old = self.code.iter().position(|it| format!("{:#x}", it["offset"].as_u64().unwrap()) == text[target..])?;
                let skips_an_effect = self.code[old.min(other)..old.max(other)].iter().any(|it| !it["effect"].is_null());
                skips_an_effect
                    .then(|| replaced(target..text.len(), &format!("{:#x}", self.code[other]["offset"].as_u64().unwrap())))?
            }
            6 => sources
                .iter()
                .any(|source| self.producer(at, source.as_str()).is_some_and(|producer| producer + 1 == at))
                .then(|| self.clone().moved(at, at - 1)),
            7 => {
                let space = ["LDG", "LDS"].into_iter().find(|load| text.contains(load))?.replace("LD", "ST");
                let store = self
                    .before(at)
                    .take_while(|&earlier| self.are_independent(earlier, at))
                    .find(|&earlier| self.text(earlier).contains(&space));
                // Stores come after loads far more often, so try the other way round as well.
                store
                    .filter(|&store| space == "STS" || !overlap(&self.code[store]["reads"], &it["reads"]))
                    .map(|store| self.clone().moved(at, store))
            }
            8 => {
                let load = self
                    .before(at)
                    .filter(|_| text.contains("STS"))
                    .find(|&earlier| self.text(earlier).contains("LDS") && self.computes(earlier))?;
                Some(self.clone().moved(at, load))
            }
            _ => {
                let hidden = items(&it["reads"])
                    .iter()
                    .map(string)
                    .find(|&register| register.starts_with('R') && sources.iter().all(|source| source.as_str() != register))?;
                let producer = self.producer(at, hidden).filter(|&producer| {
                    items(&self.code[producer]["writes"]).iter().filter(|it| string(it).starts_with('R')).count() == 1
                })?;
                self.clone().with_text(producer, self.text(producer).replacen(&format!("{hidden},"), "R250,", 1))
            }
        }
    }

    /// Registers move in groups of eight, which keeps wide operands whole. Barriers are rotated.
    fn renamed(mut self, random: &mut Rng) -> Self {
        let (mut groups, mut predicates): (Vec<u32>, Vec<u32>) = ((0..24).collect(), (0..7).collect());
        random.shuffle(&mut groups[1..]);
        if !self.code.iter().any(|it| string(&it["text"]).contains(" PR")) {
            random.shuffle(&mut predicates);
        }
        let turn = if self.code.iter().any(|it| string(&it["text"]).contains("DEPBAR")) { 0 } else { random.u64(..6) };
        let rename = |found: &Captures| match (&found[1], found[2].parse::<u32>().unwrap()) {
            ("P", number) => format!("P{}", predicates[number as usize]),
            (_, number) => format!("R{}", groups.get(number as usize / 8).map_or(number, |group| group * 8 + number % 8)),
        };
        for it in &mut self.code {
            it["text"] = REGISTER.replace_all(string(&it["text"]), rename).into();
            let turned = |barrier: &Value| barrier.as_u64().map(|barrier| (barrier + turn) % 6).into();
            (it["write_barrier"], it["read_barrier"]) = (turned(&it["write_barrier"]), turned(&it["read_barrier"]));
            it["wait"] = items(&it["wait"]).iter().map(turned).collect::<Vec<Value>>().into();
        }
        self
    }
}

#[test]
fn harmful_edits_never_escape() {
    const EDITS: usize = 10_000;
    let (project, kernels, mut random) = (Project::new(), kernels(), Rng::with_seed(3));
    let originals: Vec<String> = kernels.iter().map(Kernel::listing).collect();
    let mut made = [0; 10];
    while made.iter().sum::<usize>() < EDITS {
        let (kind, which) = (random.usize(..made.len()), random.usize(..kernels.len()));
        let kernel = &kernels[which];
        let Some(mut harmed) = (0..20).find_map(|_| kernel.harmed(kind, random.usize(..kernel.code.len()), &mut random)) else {
            continue;
        };
        let edit = harmed
            .code
            .iter()
            .zip(&kernel.code)
            .find(|(new, old)| new != old)
            .map(|(new, old)| format!("{} became {}", prefixed(old), prefixed(new)));
        if random.bool() {
            harmed = harmed.renamed(&mut random);
        }
        assert_eq!(
            verdict(&project, &originals[which], &harmed.listing()),
            Verdict::Changed,
            "kind {kind} on {}: {edit:?}",
            kernel.arch
        );
        made[kind] += 1;
    }
    assert!(made[..7].iter().chain([&(made[7] + made[8]), &made[9]]).all(|&count| count >= 100), "{made:?}");
}

#[test]
fn renamings_are_renamed() {
    let (project, mut random) = (Project::new(), Rng::with_seed(4));
    for kernel in kernels() {
        for _ in 0..10 {
            let renamed = kernel.clone().renamed(&mut random).listing();
            assert!(verdict(&project, &kernel.listing(), &renamed) <= Verdict::Renamed, "{}", project.run(&["old", "new"]).out);
        }
    }
}

#[test]
fn independent_instructions_may_swap() {
    let (project, mut random, mut swaps) = (Project::new(), Rng::with_seed(5), 0);
    for kernel in kernels() {
        for at in std::iter::repeat_with(|| random.usize(1..kernel.code.len())).take(40).collect::<Vec<_>>() {
            let is_free = |at: usize| kernel.code[at]["effect"].is_null() && !items(&kernel.code[at]["writes"]).is_empty();
            let is_load = |at: usize| kernel.code[at]["effect"] == "reads";
            if kernel.before(at).next().is_some()
                && kernel.are_independent(at - 1, at)
                && [at - 1, at].into_iter().all(|at| is_free(at) || is_load(at))
            {
                let swapped = kernel.clone().moved(at, at - 1).renamed(&mut random).listing();
                assert!(
                    verdict(&project, &kernel.listing(), &swapped) <= Verdict::Reordered,
                    "{}",
                    project.run(&["old", "new"]).out
                );
                swaps += 1;
            }
        }
    }
    assert!(swaps > 500, "only {swaps} swaps");
}
