use super::{Finding, Rule, Threshold};
use crate::{
    analysis::{Metrics, Subject},
    model::Level,
};
use serde::Deserialize;

pub const RULE: Rule = Rule {
    name: "expectation",
    meaning: "An expectation in sassdiff.yaml does not hold.",
    threshold: Threshold::ANY,
    check: |_, _| Vec::new(),
};

/// What must be true of a kernel, whatever its baseline says.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Expectation {
    contains: Vec<String>,
    never: Vec<String>,
    max_registers: Option<u32>,
    max_stack_bytes: Option<u32>,
    max_shared_bytes: Option<u32>,
}

/// The opcode must be the same, and each suffix of the pattern present: `LDG.128` matches `LDG.E.128.CONSTANT`.
fn matches(pattern: &str, mnemonic: &str) -> bool {
    let (mut wanted, mut parts) = (pattern.split('.'), mnemonic.split('.'));
    let is_opcode = wanted.next().zip(parts.next()).is_some_and(|(wanted, opcode)| wanted.eq_ignore_ascii_case(opcode));
    is_opcode && wanted.all(|suffix| parts.clone().any(|part| part.eq_ignore_ascii_case(suffix)))
}

impl Expectation {
    pub fn check(&self, subject: &Subject, metrics: &Metrics) -> Vec<Finding> {
        let broken = |message| Finding::new(&RULE, Level::Regression, message);
        let places =
            |pattern: &str| (0..subject.len()).filter(|&at| matches(pattern, &subject.at(at).form.mnemonic)).collect::<Vec<_>>();
        let missing = self.contains.iter().filter(|pattern| places(pattern).is_empty());
        let mut findings: Vec<_> =
            missing.map(|pattern| Finding { new: Some(0), ..broken(format!("expected `{pattern}`, and found none")) }).collect();
        for (pattern, places) in
            self.never.iter().map(|pattern| (pattern, places(pattern))).filter(|(_, places)| !places.is_empty())
        {
            let finding = broken(format!("expected no `{pattern}`, and found {}", places.len()));
            findings.push(Finding { new: Some(places.len() as u64), ..finding }.at(subject, Some(places[0])));
        }
        let limits = [
            ("registers", self.max_registers, metrics.registers),
            ("stack bytes", self.max_stack_bytes, metrics.stack_bytes),
            ("shared bytes", self.max_shared_bytes, metrics.shared_bytes),
        ];
        for (name, most, found) in limits {
            let Some(most) = most.filter(|&most| found.is_none_or(|found| found > most)) else { continue };
            let outcome = found.map_or("the input does not say how many there are".into(), |found| format!("found {found}"));
            findings
                .push(Finding { new: found.map(u64::from), ..broken(format!("expected at most {most} {name}, and {outcome}")) });
        }
        findings
    }
}
