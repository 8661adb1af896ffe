//! `sassdiff.yaml`: what fails the gate, for which kernels, and what has been waived.

use crate::{
    error::{Error, Result},
    input::{Entry, File},
    model::{Class, Classes, Level, Verdict},
    names,
    rules::{self, Finding, Rule, Threshold, expectation::Expectation},
};
use serde::{Deserialize, Deserializer, Serialize, de};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

pub const FILE_NAME: &str = "sassdiff.yaml";

/// The mildest outcome that fails. A regression fails at every level but `Never`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the variants are the verdicts of the same name")]
pub enum FailOn {
    Identical,
    #[default]
    Renamed,
    Retimed,
    Reordered,
    #[value(aliases = ["added", "removed"])]
    Changed,
    Regression,
    Never,
}

impl FailOn {
    pub(crate) fn fails(self, verdict: Verdict, findings: &[Finding]) -> bool {
        self != Self::Never
            && (verdict.rank() as u8 >= self as u8 || findings.iter().any(|finding| finding.level == Level::Regression))
    }
}

impl std::fmt::Display for FailOn {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// Picks kernels by id, symbol or name, in which `*` and `?` are wildcards.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "String")]
pub struct Selector {
    text: String,
    glob: Option<globset::GlobMatcher>,
}

impl From<String> for Selector {
    fn from(text: String) -> Self {
        let glob = globset::GlobBuilder::new(&text).backslash_escape(true).build().ok().map(|glob| glob.compile_matcher());
        Self { text, glob }
    }
}

impl std::fmt::Display for Selector {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.pad(&self.text)
    }
}

impl Selector {
    pub(crate) fn matches(&self, entry: &Entry) -> bool {
        let test = |name: &str| name == self.text || self.glob.as_ref().is_some_and(|glob| glob.is_match(name));
        let symbol = &entry.header.symbol;
        let is_named = |name: String| {
            let bare = names::without_parameters(&name);
            [&name, bare, bare.strip_prefix("void ").unwrap_or(bare), names::base(&name)].into_iter().any(test)
        };
        // A mangled name in a policy goes on matching when only its hashes or version tags change.
        let is_respelled =
            || self.text.starts_with("_Z") && names::without_versions(&self.text) == names::without_versions(symbol);
        entry.id() == self.text
            || test(symbol)
            || is_named(names::demangle(symbol))
            || is_named(names::without_versions(symbol))
            || is_respelled()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct RuleName(&'static str);

impl<'de> Deserialize<'de> for RuleName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;
        impl de::Visitor<'_> for Visitor {
            type Value = RuleName;

            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str("a rule's name")
            }

            fn visit_str<E: de::Error>(self, name: &str) -> Result<RuleName, E> {
                let known = || rules::ALL.map(|rule| rule.name).join(", ");
                rules::rank(name)
                    .map(|at| RuleName(rules::ALL[at].name))
                    .ok_or_else(|| E::custom(format!("unknown rule `{name}`, expected one of {}", known())))
            }
        }
        deserializer.deserialize_str(Visitor)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum RuleLevel {
    Regression,
    Note,
    Off,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct RuleSetting {
    level: Option<RuleLevel>,
    percent: Option<u32>,
    minimum: Option<u32>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Override {
    kernel: Selector,
    arch: Option<String>,
    fail_on: Option<FailOn>,
    #[serde(default)]
    ignore: Vec<Class>,
    block_size: Option<u32>,
    #[serde(default)]
    rules: BTreeMap<RuleName, RuleSetting>,
    expect: Option<Expectation>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Waiver {
    kernel: Selector,
    arch: Option<String>,
    rule: RuleName,
    /// The worst new figure that is accepted.
    bound: u64,
    reason: String,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Policy {
    pub inputs: Vec<String>,
    pub baseline: Option<PathBuf>,
    pub fail_on: Option<FailOn>,
    pub ignore: Vec<Class>,
    pub block_size: Option<u32>,
    rules: BTreeMap<RuleName, RuleSetting>,
    kernels: Vec<Override>,
    waivers: Vec<Waiver>,
    /// Paths are relative to this.
    #[serde(skip)]
    pub folder: PathBuf,
}

/// The policy as it applies to one kernel.
pub struct Terms<'p> {
    pub fail_on: Option<FailOn>,
    pub ignored: Classes,
    pub block_size: Option<u32>,
    pub expectations: Vec<&'p Expectation>,
    /// The overrides that apply.
    pub overrides: Vec<usize>,
    settings: Vec<&'p BTreeMap<RuleName, RuleSetting>>,
    waivers: Vec<(usize, &'p Waiver)>,
}

impl Policy {
    /// The named file, or the nearest one from the working folder up. With neither, nothing is set.
    pub fn find(named: Option<&Path>) -> Result<Self> {
        let depth = std::env::current_dir().map_err(Error::io("the working folder"))?.ancestors().count();
        let upward = (0..depth).map(|levels| PathBuf::from("../".repeat(levels)).join(FILE_NAME));
        let Some(path) = named.map(PathBuf::from).or_else(|| upward.into_iter().find(|path| path.is_file())) else {
            return Ok(Self::default());
        };
        let policy: Option<Self> =
            serde_yaml::from_str(&File::on_disk(&path, &path).text()?).map_err(|why| Error::yaml(path.display(), &why))?;
        let policy = Self { folder: path.parent().unwrap_or(&path).into(), ..policy.unwrap_or_default() };
        if let Some(waiver) = policy.waivers.iter().find(|waiver| waiver.reason.trim().is_empty()) {
            return Err(Error::input(path.display(), format!("the waiver for `{}` needs a reason", waiver.kernel)));
        }
        if policy
            .kernels
            .iter()
            .map(|it| it.block_size)
            .chain([policy.block_size])
            .flatten()
            .any(|threads| !(1..=1024).contains(&threads))
        {
            return Err(Error::input(path.display(), "`block_size` must be from 1 to 1024"));
        }
        Ok(policy)
    }

    /// For when the command line sets the level for every kernel.
    pub fn without_levels(mut self) -> Self {
        self.kernels.iter_mut().for_each(|it| it.fail_on = None);
        self
    }

    /// `entries` are the kernel's sides: naming either of them is enough.
    pub fn terms(&self, entries: &[&Entry]) -> Terms<'_> {
        let applies = |selector: &Selector, arch: &Option<String>| {
            entries.iter().any(|entry| {
                arch.as_ref().is_none_or(|arch| names::takes_in(arch, &entry.header.arch)) && selector.matches(entry)
            })
        };
        let overrides: Vec<usize> =
            (0..self.kernels.len()).filter(|&at| applies(&self.kernels[at].kernel, &self.kernels[at].arch)).collect();
        let all = || overrides.iter().map(|&at| &self.kernels[at]);
        Terms {
            fail_on: all().filter_map(|it| it.fail_on).next_back(),
            ignored: self.ignore.iter().chain(all().flat_map(|it| &it.ignore)).copied().collect(),
            block_size: all().filter_map(|it| it.block_size).next_back().or(self.block_size),
            expectations: all().filter_map(|it| it.expect.as_ref()).collect(),
            settings: [&self.rules].into_iter().chain(all().map(|it| &it.rules)).collect(),
            waivers: self.waivers.iter().enumerate().filter(|(_, it)| applies(&it.kernel, &it.arch)).collect(),
            overrides,
        }
    }

    /// Waivers that excused nothing, in words.
    pub fn unused_waivers(&self, is_used: impl Fn(usize) -> bool) -> Vec<String> {
        let unused = self.waivers.iter().enumerate().filter(|&(at, _)| !is_used(at));
        unused
            .map(|(_, it)| {
                format!("the waiver of {} for `{}` excuses nothing any more: remove it from {FILE_NAME}", it.rule.0, it.kernel)
            })
            .collect()
    }

    /// Settings for kernels that are not there, in words.
    pub fn unused_overrides(&self, is_used: impl Fn(usize) -> bool) -> Vec<String> {
        let unused = self.kernels.iter().enumerate().filter(|&(at, _)| !is_used(at));
        unused.map(|(_, it)| format!("`{}` in {FILE_NAME} matches no kernel: correct it or remove it", it.kernel)).collect()
    }

    /// An expectation that applies to no kernel would hold for ever, so it is an error.
    pub fn require_expectations(&self, is_used: impl Fn(usize) -> bool) -> Result<()> {
        match self.kernels.iter().enumerate().find(|&(at, it)| it.expect.is_some() && !is_used(at)) {
            Some((_, it)) => Err(Error::input(
                self.folder.join(FILE_NAME).display(),
                format!("`{}` has expectations but matches no kernel", it.kernel),
            )),
            None => Ok(()),
        }
    }
}

impl Terms<'_> {
    fn setting<T>(&self, rule: &'static str, field: impl Fn(&RuleSetting) -> Option<T>) -> Option<T> {
        self.settings.iter().rev().find_map(|settings| field(settings.get(&RuleName(rule))?))
    }

    pub fn threshold(&self, rule: &Rule) -> Option<Threshold> {
        let percent = self.setting(rule.name, |it| it.percent).unwrap_or(rule.threshold.percent);
        let minimum = self.setting(rule.name, |it| it.minimum).unwrap_or(rule.threshold.minimum);
        (self.setting(rule.name, |it| it.level) != Some(RuleLevel::Off)).then_some(Threshold { percent, minimum })
    }

    /// Applies levels and waivers. Returns the waivers that matched a regression, within their bound or not.
    pub fn apply(&self, findings: &mut Vec<Finding>) -> Vec<usize> {
        findings.retain(|finding| self.setting(finding.rule, |it| it.level) != Some(RuleLevel::Off));
        let mut used = Vec::new();
        for finding in findings.iter_mut() {
            finding.level = match (finding.level, self.setting(finding.rule, |it| it.level)) {
                (Level::Regression, Some(RuleLevel::Note)) => Level::Note,
                (Level::Note, Some(RuleLevel::Regression)) if finding.rule == "special-registers" => Level::Regression,
                (level, _) => level,
            };
            let is_regression = finding.level == Level::Regression;
            for &(at, waiver) in self.waivers.iter().filter(|(_, waiver)| is_regression && waiver.rule.0 == finding.rule) {
                used.push(at);
                let figure = finding.new.unwrap_or(1);
                if if finding.old.is_some_and(|old| figure < old) { figure >= waiver.bound } else { figure <= waiver.bound } {
                    (finding.level, finding.waived) = (Level::Note, Some(waiver.reason.clone()));
                    break;
                }
                finding.message += &format!("; past the waiver's bound of {}", waiver.bound);
            }
        }
        findings.sort_by_key(|finding| (finding.level, rules::rank(finding.rule)));
        used
    }
}
